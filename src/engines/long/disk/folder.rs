//! The work folder: its lock, its state, and the order of writes that survives a power cut.

use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Once;

use serde::{Deserialize, Serialize};

use super::blocks::{Name, Seal, VERSION, damaged, failed};
use crate::engines::long::Warn;
use crate::engines::long::job::Job;
use crate::engines::long::record::checksum;
use crate::engines::long::store::Findings;
use crate::error::{Error, ErrorKind, Result, quoted};

const LOCK: &str = "playcount.lock";
const STATE: &str = "playcount.state";
const TITLE: &str = "playcount work folder ";

/// The extensions of a whole layer's files, of children that wait to be merged, and of the state
/// before it takes effect.
pub(super) const SHARD: &str = "shard";
pub(super) const SPILL: &str = "spill";
const DRAFT: &str = "draft";

/// A whole layer on the disk.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Stored {
    pub positions: u64,
    /// The files, by number.
    pub shards: Vec<Seal>,
}

impl Stored {
    pub fn bytes(&self) -> u64 {
        self.shards.iter().fold(0, |sum, seal| sum.saturating_add(seal.bytes))
    }
}

/// What `playcount.state` holds: all that a run needs in order to go on.
#[derive(Serialize, Deserialize)]
pub(super) struct Checkpoint {
    pub job: Job,
    pub findings: Findings,
    pub layer: Stored,
}

/// A file whose name some job gives out.
struct Entry {
    name: Name,
    extension: &'static str,
}

pub(super) struct Folder<'a> {
    path: PathBuf,
    job: u64,
    warn: Warn<'a>,
    sync_warning: Once,
    /// The system lets go of it however the process ends.
    _lock: File,
}

impl<'a> Folder<'a> {
    /// Takes the folder for `job`, and gives its state unless it is new. It deletes nothing.
    pub fn open(path: &Path, job: &Job, warn: Warn<'a>) -> Result<(Self, Option<Checkpoint>)> {
        let path = std::path::absolute(path).map_err(failed("find the work folder", path))?;
        let missing = path.ancestors().take_while(|folder| !folder.exists()).count();
        fs::create_dir_all(&path).map_err(failed("make the work folder", &path))?;

        let lock_path = path.join(LOCK);
        let lock = File::options().append(true).create(true).open(&lock_path);
        let lock = lock.map_err(failed("open", &lock_path))?;
        let locked = lock.try_lock();
        let mut folder = Self { path, job: job.id(), warn, sync_warning: Once::new(), _lock: lock };
        match locked {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(folder.refusal("is in use by another run")),
            Err(TryLockError::Error(error)) => warn(&format!(
                "{}; see to it that no other run uses this folder",
                failed("lock", &lock_path)(error)
            )),
        }

        let state = read_state(&folder.path.join(STATE))?;
        if let Some(other) = state.as_ref().and_then(|state| job.contrast(&state.job)) {
            let why = format_args!("belongs to another job, {other}; choose another");
            return Err(folder.refusal(why));
        }
        // A folder keeps the id that it began with, since its shards have it in their headers.
        if state.is_some() {
            let (entries, sorted) = (folder.entries()?, job.id_with_sorted_keys());
            let newest = |id| {
                let shards = entries.iter().filter(|it| (it.name.job, it.extension) == (id, SHARD));
                shards.map(|shard| shard.name.layer).max()
            };
            if newest(sorted) > newest(folder.job) {
                folder.job = sorted;
            }
        }
        folder.check_age(state.as_ref())?;
        // The folder may be new, or a run that was killed may have renamed its state and not waited
        // for the disk.
        folder.path.ancestors().take(1 + missing).try_for_each(|path| folder.sync(path))?;
        Ok((folder, state))
    }

    fn refusal(&self, why: impl Display) -> Error {
        let message = format_args!("the work folder {} {why}", self.path.display());
        Error::new(ErrorKind::Storage, message)
    }

    /// Refuses a state that is missing, or older than the shards. A stopped run leaves no shard past
    /// the layer that it was making.
    fn check_age(&self, state: Option<&Checkpoint>) -> Result<()> {
        let mut shards = self.entries()?;
        shards.retain(|file| file.extension == SHARD);
        shards.retain(|file| state.is_none() || file.name.job == self.job);
        let Some(newest) = shards.iter().map(|file| file.name.layer).max() else { return Ok(()) };
        let has_layer = |layer| shards.iter().any(|file| file.name.layer == layer);
        let fault = match state.map(|state| state.findings.moves) {
            None if newest > 0 => format!("no {STATE}"),
            Some(moves) if newest > moves && (newest - moves > 1 || !has_layer(moves)) => {
                format!("an older {STATE}, of layer {moves}")
            }
            _ => return Ok(()),
        };
        Err(self.refusal(format_args!(
            "has shards of layer {newest} but {fault}; put back the state that goes with them, or \
             start in an empty folder"
        )))
    }

    pub fn name(&self, layer: u64, number: usize, extension: &str) -> Name {
        self.name_in_job(self.job, layer, number as u64, extension)
    }

    fn name_in_job(&self, job: u64, layer: u64, number: u64, extension: &str) -> Name {
        let path = self.path.join(format!("{job:016x}-{layer}-{number}.{extension}"));
        Name { path, job, layer, number }
    }

    /// Makes `state` the one to resume from. Its shards are on the disk already.
    pub fn commit(&self, state: &Checkpoint) -> Result<()> {
        let json = serde_json::to_string(state).expect("the state has only strings for keys");
        let body = format!("{TITLE}{VERSION}\n{json}\n");
        let text = format!("{body}{:016x}\n", checksum(0, body.as_bytes()));
        let draft = self.name(state.findings.moves, 0, DRAFT).path;
        let write = || {
            let mut file = File::create_new(&draft)?;
            file.write_all(text.as_bytes())?;
            file.sync_all()
        };
        write().map_err(failed("write", &draft))?;
        self.sync(&self.path)?;
        fs::rename(&draft, self.path.join(STATE)).map_err(failed("rename", &draft))?;
        self.sync(&self.path)?;
        self.tidy(Some(state.findings.moves))
    }

    /// Deletes the files whose names this job gives out, but for the shards of layer `kept`.
    pub fn tidy(&self, kept: Option<u64>) -> Result<()> {
        for Entry { name, extension } in self.entries()? {
            if name.job == self.job && (extension, Some(name.layer)) != (SHARD, kept) {
                fs::remove_file(&name.path).map_err(failed("delete", &name.path))?;
            }
        }
        Ok(())
    }

    fn entries(&self) -> Result<Vec<Entry>> {
        let parse = |path: PathBuf| {
            let (stem, extension) = path.file_name()?.to_str()?.split_once('.')?;
            let extension = [SHARD, SPILL, DRAFT].into_iter().find(|known| *known == extension)?;
            let (job, rest) = stem.split_once('-')?;
            let (job, (layer, number)) =
                (u64::from_str_radix(job, 16).ok()?, rest.split_once('-')?);
            let name = self.name_in_job(job, layer.parse().ok()?, number.parse().ok()?, extension);
            (name.path == path).then_some(Entry { name, extension })
        };
        let mut entries = Vec::new();
        for entry in fs::read_dir(&self.path).map_err(failed("list", &self.path))? {
            entries.extend(parse(entry.map_err(failed("list", &self.path))?.path()));
        }
        Ok(entries)
    }

    /// Returns once the list of names in `folder` is on the disk, where there is a way to ask.
    fn sync(&self, folder: &Path) -> Result<()> {
        use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
        if !cfg!(unix) {
            return Ok(());
        }
        match File::open(folder).and_then(|folder| folder.sync_all()) {
            Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => {
                let error = failed("sync", folder)(error);
                let warn = || (self.warn)(&format!("{error}; a power cut may lose the work"));
                self.sync_warning.call_once(warn);
                Ok(())
            }
            synced => synced.map_err(failed("sync", folder)),
        }
    }
}

fn read_state(path: &Path) -> Result<Option<Checkpoint>> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        read => read.map_err(failed("read", path))?,
    };
    let (body, sum) = bytes.split_at(bytes.len().saturating_sub(17));
    if sum != format!("{:016x}\n", checksum(0, body)).as_bytes() {
        return Err(damaged(path, "its checksum fails"));
    }
    let parts =
        str::from_utf8(body).ok().and_then(|body| body.strip_prefix(TITLE)?.split_once('\n'));
    let (version, json) = parts.ok_or_else(|| damaged(path, "it has no title"))?;
    if version != VERSION.to_string() {
        let (path, version) = (path.display(), quoted(version));
        let message = format_args!("{path} has version {version}, which needs a later playcount");
        return Err(Error::new(ErrorKind::Storage, message));
    }
    serde_json::from_str(json).map(Some).map_err(|error| damaged(path, error))
}
