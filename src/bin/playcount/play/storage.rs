//! The files: saved games, the hall of fame, colour schemes and the mark of the first run.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf, is_separator};
use std::thread::sleep;
use std::time::Duration;

use etcetera::BaseStrategy;

use super::formats::{Document, Hall, Save, Scheme, Win, quoted};
use super::game::Game;
use crate::shared::files;

/// Far more than a lifetime of wins, and little enough to read between two keys.
const LARGEST_FILE: u64 = 16 << 20;

const BUILT_IN_SCHEMES: [(&str, &str); 3] = [
    ("default", include_str!("schemes/default.css")),
    ("light", include_str!("schemes/light.css")),
    ("molokai", include_str!("schemes/molokai.css")),
];

pub fn default_scheme() -> Scheme {
    let rules = BUILT_IN_SCHEMES[0].1.as_bytes();
    Scheme::default().with_rules(rules).expect("the tests read every built-in scheme")
}

/// The user's folders. Where there is no home, only what needs them fails.
pub struct Storage {
    pub data: Option<PathBuf>,
    pub schemes: Option<PathBuf>,
}

impl Storage {
    pub fn of_user() -> Self {
        let base = etcetera::choose_base_strategy().ok();
        let data = base.as_ref().map(|base| base.data_dir().join("playcount"));
        Self { data, schemes: base.map(|base| base.config_dir().join("playcount").join("schemes")) }
    }

    fn data(&self, name: &str) -> Result<PathBuf, String> {
        let folder = self.data.as_ref().ok_or("there is no home folder to keep files in")?;
        Ok(folder.join(name))
    }

    /// True only once. Where that cannot be noted it is never true, rather than always.
    pub fn is_first_run(&self) -> bool {
        self.data("tutorial-seen")
            .is_ok_and(|mark| self.make_parent(&mark).and_then(|()| File::create_new(mark)).is_ok())
    }

    /// Folders for the game's own data are private, as XDG asks. One that exists keeps its mode.
    fn make_parent(&self, path: &Path) -> io::Result<()> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        if self.data.as_ref().is_some_and(|data| path.starts_with(data)) {
            std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        }
        path.parent().map_or(Ok(()), |folder| builder.recursive(true).create(folder))
    }

    fn write(&self, path: &Path, text: &str) -> Result<(), String> {
        self.make_parent(path)
            .and_then(|()| files::write_atomic(path, text.as_bytes()))
            .map_err(|error| cannot("write", path, &error))
    }

    /// A name with a separator in it is a path; any other is in the folder of saves.
    fn save_path(&self, name: &str) -> Result<PathBuf, String> {
        if name.contains(char::is_control) {
            return Err("a name cannot hold control characters".into());
        }
        if name.contains(is_separator) {
            return Ok(typed_path(name));
        }
        Ok(self.data("saves")?.join(format!("{}.json", name.trim_end_matches(".json"))))
    }

    /// Writes the game, unless that would lose another one and `replaces` is not set.
    pub fn save(&self, name: &str, game: &Game, replaces: bool) -> Result<(), String> {
        let (path, save) = (self.save_path(name)?, game.to_save());
        let found = read_as(&path, replayed)
            .map_err(|fault| format!("{fault}. It is left alone: use another name"))?;
        let is_own = |found: Save| found == save || game.stored.get(name) == Some(&found);
        if !replaces && !found.is_none_or(|found| is_own(found.to_save())) {
            return Err(format!("{} holds another game: :w! {name} replaces it", quoted(name)));
        }
        self.write(&path, &save.write())
    }

    pub fn open(&self, name: &str) -> Result<Game, String> {
        read_as(&self.save_path(name)?, replayed)?.ok_or_else(|| {
            format!("there is no saved game {}: Tab after :open lists them", quoted(name))
        })
    }

    pub fn save_names(&self) -> Vec<String> {
        stems(self.data("saves").ok(), "json")
    }

    pub fn hall(&self) -> Result<Hall, String> {
        Ok(read_as(&self.data("hall-of-fame.json")?, Hall::read)?.unwrap_or_default())
    }

    pub fn record(&self, win: Win) -> Result<(), String> {
        // The hall itself is replaced by each write, so the lock needs a file that stays.
        let path = self.data("hall-of-fame.lock")?;
        let locked = self.make_parent(&path).and_then(|()| lock(&path));
        let _lock = locked.map_err(|error| cannot("lock", &path, &error))?;
        let mut hall = self.hall()?;
        hall.wins.push(win);
        self.write(&self.data("hall-of-fame.json")?, &hall.write())
    }

    /// The user's own scheme of this name, else the built-in one. A name may also be a path.
    pub fn scheme(&self, name: &str) -> Result<Scheme, String> {
        let stem = name.trim_end_matches(".css");
        let path = match name.contains(is_separator) {
            true => Some(typed_path(name)),
            false => self.schemes.as_ref().map(|folder| folder.join(format!("{stem}.css"))),
        };
        let built_in = BUILT_IN_SCHEMES.iter().find(|entry| entry.0.eq_ignore_ascii_case(stem));
        let rules = match (path.as_deref().map_or(Ok(None), read), built_in) {
            (Ok(Some(own)), _) => own,
            (_, Some((_, rules))) => rules.as_bytes().into(),
            (Err(fault), None) => return Err(fault),
            (Ok(None), None) => {
                let known = self.scheme_names().join(", ");
                return Err(format!("there is no colour scheme {}: try {known}", quoted(name)));
            }
        };
        default_scheme().with_rules(&rules).map_err(|fault| format!("{stem}.css, {fault}"))
    }

    pub fn scheme_names(&self) -> Vec<String> {
        let mut names = stems(self.schemes.clone(), "css");
        names.extend(BUILT_IN_SCHEMES.map(|entry| entry.0.to_owned()));
        names.sort();
        names.dedup();
        names
    }
}

/// No shell has seen the command line of the game, so `~/` is expanded here.
fn typed_path(name: &str) -> PathBuf {
    match (name.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => name.into(),
    }
}

fn cannot(verb: &str, path: &Path, error: &io::Error) -> String {
    format!("cannot {verb} {}: {error}", path.display())
}

/// The bytes of a file, or `None` if there is no such file.
fn read(path: &Path) -> Result<Option<Vec<u8>>, String> {
    let contents = || {
        // Opening a pipe would wait for ever.
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() || metadata.len() > LARGEST_FILE {
            return Err(io::Error::other("it is not a plain file of at most 16 MiB"));
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(LARGEST_FILE).read_to_end(&mut bytes)?;
        Ok(bytes)
    };
    match contents() {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(cannot("read", path, &error)),
    }
}

/// What `parse` makes of a file, if there is one. Its error continues the sentence "the file ...".
fn read_as<T>(path: &Path, parse: fn(&[u8]) -> Result<T, String>) -> Result<Option<T>, String> {
    let parsed = read(path)?.as_deref().map(parse).transpose();
    parsed.map_err(|fault| format!("{} {fault}", path.display()))
}

/// A save is sound only if its moves also replay.
fn replayed(bytes: &[u8]) -> Result<Game, String> {
    Game::restore(&Save::read(bytes)?).map_err(|fault| format!("is damaged: {fault}"))
}

/// Waits for the lock, but not for ever: its holder may be a suspended game.
fn lock(path: &Path) -> io::Result<File> {
    let file = File::options().create(true).append(true).read(true).open(path)?;
    for _ in 0..500 {
        match file.try_lock() {
            Err(fs::TryLockError::WouldBlock) => sleep(Duration::from_millis(10)),
            locked => return Ok(locked.map(|()| file)?),
        }
    }
    Err(io::Error::other("another game holds it"))
}

fn stems(folder: Option<PathBuf>, extension: &str) -> Vec<String> {
    let entries = folder.and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten();
    let mut names: Vec<String> = entries
        .filter_map(|entry| Some(entry.ok()?.path()))
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned()))
        .filter(|name| !name.contains(char::is_control))
        .collect();
    names.sort();
    names
}
