//! The secret that the processes of a cluster share, and the private file that holds it.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use crate::error::{Error, ErrorKind, Result};

/// A shorter key could be guessed from one overheard handshake.
const FEWEST_CHARACTERS: usize = 32;

pub(super) struct Key {
    /// The file that it came from, for messages.
    pub path: PathBuf,
    hmac: Hmac<Sha256>,
}

impl Key {
    /// Reads the key in `path`, or else the one in the user's data folder. If the file is missing,
    /// it is made with a new random key.
    pub fn load(path: Option<&Path>) -> Result<Self> {
        let path = match path {
            Some(path) => std::path::absolute(path),
            None => etcetera::choose_base_strategy()
                .map(|base| base.data_dir().join("playcount").join("cluster.key"))
                .map_err(io::Error::other),
        };
        let storage = |message| Error::new(ErrorKind::Storage, message);
        let path =
            path.map_err(|error| storage(format!("cannot find the cluster's key: {error}")))?;
        let failed = |action, error| {
            storage(format!("cannot {action} the cluster's key {}: {error}", path.display()))
        };
        if !path.exists() {
            create(&path).map_err(|error| failed("make", error))?;
        }
        let secret = read(&path).map_err(|error| failed("use", error))?;
        let hmac = Hmac::new_from_slice(secret.as_bytes()).expect("HMAC takes a key of any length");
        Ok(Self { path, hmac })
    }

    /// The keyed hash of `message`, which only a holder of the key can work out.
    pub fn sign(&self, message: &[u8]) -> [u8; 32] {
        self.hmac.clone().chain_update(message).finalize().into_bytes().into()
    }

    /// Whether `signature` is that of `message`. The time taken does not show how close it came.
    pub fn verifies(&self, message: &[u8], signature: &[u8]) -> bool {
        self.hmac.clone().chain_update(message).verify_slice(signature).is_ok()
    }
}

/// Bytes from the operating system's generator.
pub(super) fn random_bytes() -> io::Result<[u8; 32]> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(io::Error::other)?;
    Ok(bytes)
}

/// Makes the file, unless another process does so first. The key is written under a temporary name,
/// readable by its owner alone, and then moved in a way that never replaces a file. So processes
/// that start together all read the same key, and never a part of one.
fn create(path: &Path) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    let text: String = random_bytes()?.iter().map(|byte| format!("{byte:02x}")).collect();
    writeln!(draft, "{text}")?;
    draft.as_file().sync_all()?;
    match draft.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != io::ErrorKind::AlreadyExists => Err(failure.error),
        _ => Ok(()),
    }
}

/// The text of the file, without what an editor may put around it.
fn read(path: &Path) -> io::Result<String> {
    let (mut file, mut text) = (File::open(path)?, String::new());
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&file.metadata()?) & 0o077 != 0 {
        return Err(io::Error::other("other users have access to it; run `chmod 600` on it"));
    }
    file.read_to_string(&mut text)?;
    let secret = text.trim_start_matches('\u{feff}').trim();
    if secret.chars().count() < FEWEST_CHARACTERS {
        return Err(io::Error::other(format!(
            "it has fewer than {FEWEST_CHARACTERS} characters; delete it to have a new one made"
        )));
    }
    Ok(secret.into())
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn those_who_start_together_get_one_private_key() {
        let (folder, barrier) = (tempfile::tempdir().unwrap(), Barrier::new(8));
        let signed = |name: &str| Key::load(Some(&folder.path().join(name))).unwrap().sign(b"");
        let signatures = std::thread::scope(|scope| {
            let start = || {
                barrier.wait();
                signed("new/hosts.key")
            };
            [(); 8].map(|()| scope.spawn(start)).map(|thread| thread.join().unwrap())
        });
        assert_eq!(signatures, [signed("new/hosts.key"); 8]);
        assert_ne!(signatures[0], signed("other.key"));
        assert_eq!(fs::read_dir(folder.path().join("new")).unwrap().count(), 1);
    }

    #[test]
    fn a_key_reads_as_people_save_it_but_not_if_short_or_public() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let load = |text: &str| {
            fs::write(&file, text).unwrap();
            Key::load(Some(file.path()))
                .map(|key| key.sign(b"message"))
                .map_err(|it| it.to_string())
        };
        let secret = "0123456789abcdef".repeat(2);
        // From Python's `hmac.digest(secret, b"message", "sha256")`.
        assert_eq!(load(&secret).unwrap()[..4], [206, 184, 34, 206]);
        assert_eq!(load(&format!("\u{feff} {secret}\r\n\r\n")), load(&secret));
        assert!(load(&secret[1..]).unwrap_err().contains("fewer than 32"));
        #[cfg(unix)]
        {
            use std::os::unix::fs::PermissionsExt;
            fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
            assert!(load(&secret).unwrap_err().contains("chmod 600"));
        }
    }
}
