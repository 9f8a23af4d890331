//! Writing files so that a failure never harms what was there.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Replaces the file at `path` with `bytes`, wholly or not at all.
pub fn write_atomic(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let Some(target) = replaceable(path)? else { return fs::write(path, bytes) };
    let mut temporary = temporary_beside(&target)?;
    temporary.as_file_mut().write_all(bytes)?;
    settle(temporary.as_file(), &target)?;
    temporary.persist(target).map(drop).map_err(|error| error.error)
}

/// Fails now, before long work, if [`write_atomic`] to `path` is bound to fail.
pub fn check_writable(path: &Path) -> io::Result<()> {
    replaceable(path)?.map_or(Ok(()), |target| temporary_beside(&target).map(drop))
}

/// A file that grows as `NAME.partial`, and takes the place of `NAME` once it is whole.
pub struct PartialFile {
    /// `None` for a device or a pipe, which is written directly.
    target: Option<PathBuf>,
    path: PathBuf,
    /// Opened at the first write, so that a refused run leaves an earlier partial file alone.
    file: Option<File>,
    length: u64,
}

impl PartialFile {
    pub fn new(path: &Path) -> io::Result<Self> {
        check_writable(path)?;
        let target = replaceable(path)?;
        let path =
            target.as_ref().map_or(path.into(), |target| target.with_added_extension("partial"));
        Ok(Self { target, path, file: None, length: 0 })
    }

    fn file(&mut self) -> io::Result<&mut File> {
        let file = self.file.take().map_or_else(|| File::create(&self.path), Ok)?;
        Ok(self.file.insert(file))
    }

    /// Adds all of `bytes` or, on a full disk, only whole lines: half a term is a wrong term.
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        let before = self.length;
        let file = self.file()?;
        if let Err(error) = file.write_all(bytes) {
            let written = file.metadata()?.len().saturating_sub(before).min(bytes.len() as u64);
            let whole = bytes[..written as usize].iter().rposition(|&byte| byte == b'\n');
            _ = file.set_len(before + whole.map_or(0, |end| end as u64 + 1));
            return Err(error);
        }
        self.length += bytes.len() as u64;
        Ok(())
    }

    /// Where the terms so far are, if any were written.
    pub fn leftover(&self) -> Option<&Path> {
        (self.file.is_some() && self.target.is_some()).then_some(&self.path)
    }

    pub fn commit(&mut self) -> io::Result<()> {
        let Some(target) = self.target.clone() else { return Ok(()) };
        settle(self.file()?, &target)?;
        fs::rename(&self.path, target)
    }
}

/// The regular file that `path` names, through any links; `None` for a device or a pipe.
fn replaceable(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(found) if found.is_file() => fs::canonicalize(path).map(Some),
        Ok(_) => Ok(None),
        Err(_) if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) => {
            Err(io::ErrorKind::IsADirectory.into())
        }
        Err(_) => std::path::absolute(path).map(Some),
    }
}

fn temporary_beside(target: &Path) -> io::Result<tempfile::NamedTempFile> {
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
