//! Writing files so that a failure never harms what was there.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, Write};
#[cfg(unix)]
use std::os::{fd::AsFd, unix::fs::MetadataExt};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// The name that `path` stands for, and whether it is a stream, which is added to and never
/// replaced: a device, a pipe, or a descriptor that the shell has opened.
///
/// `fs::canonicalize` alone would fail on a free name, and go through a descriptor to its file.
fn resolve(path: &Path) -> io::Result<(PathBuf, bool)> {
    const MAX_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
        let parts = path.parent().zip(path.file_name()).filter(|_| !is_folder);
        let (folder, name) = parts.ok_or(io::ErrorKind::IsADirectory)?;
        let folder = fs::canonicalize(folder)?;
        path = folder.join(name);
        let is_descriptor = folder.ends_with("fd")
            && (folder.starts_with("/proc") || folder == Path::new("/dev/fd"));
        let is_stream = is_descriptor || (path.exists() && !path.is_file());
        match fs::read_link(&path) {
            Ok(next) if !is_descriptor => path = folder.join(next),
            _ => return Ok((path, is_stream)),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

fn open_stream(path: &Path) -> io::Result<File> {
    // Opened anew, these would not share their place in a file with the shell's other commands.
    #[cfg(unix)]
    for (name, stream) in [("1", io::stdout().as_fd()), ("2", io::stderr().as_fd())] {
        if fs::canonicalize("/dev/fd").is_ok_and(|folder| path == folder.join(name)) {
            return stream.try_clone_to_owned().map(File::from);
        }
    }
    File::options().append(true).open(path)
}

fn temporary_beside(target: &Path) -> io::Result<NamedTempFile> {
    // Made as any new file is, so that it gets the usual permissions and not private ones.
    let folder = target.parent().unwrap_or(target);
    tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
}

/// Readies `file` to replace `target`: on the disk, and with the same permissions.
fn settle(file: &File, target: &Path) -> io::Result<()> {
    if let Ok(old) = fs::metadata(target) {
        file.set_permissions(old.permissions())?;
    }
    file.sync_all()
}

/// Replaces the file at `path` with `bytes`, wholly or not at all.
pub fn write_atomic(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (target, is_stream) = resolve(path)?;
    if is_stream {
        return open_stream(&target)?.write_all(bytes);
    }
    let mut temporary = temporary_beside(&target)?;
    temporary.as_file_mut().write_all(bytes)?;
    settle(temporary.as_file(), &target)?;
    temporary.persist(target).map(drop).map_err(|error| error.error)
}

/// Fails now, before long work, if [`write_atomic`] to `path` is bound to fail. Gives the file
/// that it would replace, which a stream does not have.
pub fn check_writable(path: &Path) -> io::Result<Option<PathBuf>> {
    let (target, is_stream) = resolve(path)?;
    if is_stream { Ok(None) } else { temporary_beside(&target).map(|_| Some(target)) }
}

/// A file that grows as `NAME.partial`, and takes the place of `NAME` once it is whole.
/// A lock keeps other runs out for as long as it lives.
pub struct PartialFile {
    file: File,
    path: PathBuf,
    /// `None` for a stream, which is written directly, and once the file has taken its place.
    target: Option<PathBuf>,
    /// The first write empties the file, so that a refused run leaves an earlier one alone.
    is_begun: bool,
}

impl PartialFile {
    pub fn new(path: &Path) -> io::Result<Self> {
        let target = check_writable(path)?;
        let mut path = resolve(path)?.0;
        let file = if target.is_some() {
            path.as_mut_os_string().push(".partial");
            open_alone(&path)?
        } else {
            open_stream(&path)?
        };
        Ok(Self { file, path, target, is_begun: false })
    }

    /// Adds all of `bytes` or, on a full disk, only whole lines: half a term is a wrong term.
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.target.is_none() {
            return self.file.write_all(bytes);
        }
        if !self.is_begun {
            self.file.set_len(0)?;
            self.is_begun = true;
        }
        let before = self.file.stream_position()?;
        self.file.write_all(bytes).or_else(|error| {
            let written = &bytes[..(self.file.stream_position()? - before) as usize];
            let whole = written.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
            _ = self.file.set_len(before + whole as u64);
            Err(error)
        })
    }

    /// Where the terms so far are, if any were written.
    pub fn leftover(&self) -> Option<&Path> {
        (self.is_begun && self.is_in_place()).then_some(&self.path)
    }

    pub fn commit(&mut self) -> io::Result<()> {
        let Some(target) = self.target.clone() else { return Ok(()) };
        // A table with no terms must not inherit those of an earlier run.
        self.append(&[])?;
        settle(&self.file, &target)?;
        if !self.is_in_place() {
            return Err(trouble(&self.path, "was moved or replaced during the run"));
        }
        fs::rename(&self.path, target).map(|()| self.target = None)
    }

    fn is_in_place(&self) -> bool {
        self.target.is_some() && is_named(&self.file, &self.path)
    }
}

impl Drop for PartialFile {
    fn drop(&mut self) {
        if self.is_in_place() && self.file.metadata().is_ok_and(|found| found.len() == 0) {
            _ = fs::remove_file(&self.path);
        }
    }
}

/// Opens or makes the file at `path`, unchanged and locked, unless another name or run has it.
fn open_alone(path: &Path) -> io::Result<File> {
    let found = fs::symlink_metadata(path).ok();
    if found.as_ref().is_some_and(|found| !found.is_file() || identity(found).1 > 1) {
        return Err(trouble(path, "is a link, or not a plain file; move it away"));
    }
    let in_use = trouble(path, "is being written by another run");
    let file = match File::options().write(true).create_new(found.is_none()).open(path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => return Err(in_use),
        opened => opened?,
    };
    // A file system that has no locks is no reason to refuse. The name is checked after the lock,
    // since the last holder may have just renamed the file.
    let is_held = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
    if is_held || !is_named(&file, path) { Err(in_use) } else { Ok(file) }
}

fn trouble(path: &Path, what: &str) -> io::Error {
    io::Error::other(format!("{} {what}", path.display()))
}

/// Whether `path` itself, and not a link there, is the open `file`.
fn is_named(file: &File, path: &Path) -> bool {
    let (Ok(open), Ok(named)) = (file.metadata(), fs::symlink_metadata(path)) else { return false };
    named.is_file() && identity(&open).0 == identity(&named).0
}

/// A file's device and inode, and how many names it has. Only Unix tells.
fn identity(_found: &fs::Metadata) -> ([u64; 2], u64) {
    #[cfg(unix)]
    return ([_found.dev(), _found.ino()], _found.nlink());
    #[cfg(not(unix))]
    ([0, 0], 1)
}
