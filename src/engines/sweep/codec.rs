//! States as bytes, for layers that live in files or on other machines.

use super::index::LayerKey;
use crate::error::{Error, Result};

/// How the positions of one game are written.
pub(crate) trait Codec<S: LayerKey>: Send + Sync {
    fn write(&self, position: &S, out: &mut Vec<u8>) -> Result<()>;

    /// Takes a position off the front of `bytes`.
    fn read(&self, bytes: &mut &[u8]) -> Result<S>;

    /// The bytes of `position`, which must read back as itself.
    fn checked(&self, position: &S) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write(position, &mut bytes)?;
        let mut rest = &bytes[..];
        let fault = match self.read(&mut rest) {
            Ok(read) if read == *position && rest.is_empty() => return Ok(bytes),
            Ok(read) => format!("it reads as {read:?}"),
            Err(error) => error.to_string(),
        };
        Err(Error::broken_law(format_args!("{position:?} does not survive serialising: {fault}")))
    }
}
