//! A position and the paths to it, as bytes.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::budget::Budget;
use crate::engines::sweep::{Arrival, Carry, Codec, LayerKey, Ring, Values, View, hash_of};
use crate::error::{Error, Result};

/// Stands for a length of this many bytes or more, which follows in four bytes.
const LONG: u8 = u8::MAX;

pub(crate) fn checksum(seed: u64, bytes: &[u8]) -> u64 {
    twox_hash::XxHash64::oneshot(seed, bytes)
}

/// The codec of any position that serialises.
pub(crate) struct Postcard;

impl<S: LayerKey + Serialize + DeserializeOwned> Codec<S> for Postcard {
    #[inline]
    fn write(&self, position: &S, out: &mut Vec<u8>) -> Result<()> {
        *out = postcard::to_extend(position, std::mem::take(out)).map_err(|error| {
            Error::unsupported(format_args!("postcard cannot write {position:?}: {error}"))
        })?;
        Ok(())
    }

    #[inline]
    fn read(&self, bytes: &mut &[u8]) -> Result<S> {
        let (position, rest) = postcard::take_from_bytes(bytes).map_err(|error| {
            Error::invalid(format_args!("postcard cannot read a position: {error}"))
        })?;
        *bytes = rest;
        Ok(position)
    }
}

/// The codec of states whose positions serialise.
pub(crate) struct AsPositions<P, S>(pub std::sync::Arc<dyn View<P, S>>);

impl<P: LayerKey + Serialize + DeserializeOwned, S: LayerKey> Codec<S> for AsPositions<P, S> {
    fn write(&self, state: &S, out: &mut Vec<u8>) -> Result<()> {
        self.0.show(std::slice::from_ref(state), &mut |shown| Postcard.write(&shown[0], out))
    }

    fn read(&self, bytes: &mut &[u8]) -> Result<S> {
        let state = self.0.hold(&Postcard.read(bytes)?);
        state.ok_or_else(|| Error::invalid("a record holds a position of another game"))
    }
}

/// How the two halves of a record are written.
pub(super) type Format<'a, S> = (&'a dyn Codec<S>, Carry);

#[inline]
pub(super) fn write<S: LayerKey>(
    (codec, carry): Format<'_, S>,
    position: &S,
    paths: &[u64],
    out: &mut Vec<u8>,
) -> Result<()> {
    codec.write(position, out)?;
    if has_end_mark(carry) {
        let row = if carry.by_statistic { paths } else { carry.ring.trimmed(paths) };
        write_paths(&[row, &[1]].concat(), out);
    } else {
        write_paths(paths, out);
    }
    Ok(())
}

/// Zero bytes at the top of a row are not stored. Where they have a meaning, a 1 is put above them.
fn has_end_mark(carry: Carry) -> bool {
    carry.by_statistic || carry.ring == Ring::Integers
}

#[inline]
fn write_paths(paths: &[u64], out: &mut Vec<u8>) {
    let words = paths.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
    let spare = paths[..words].last().map_or(0, |word| word.leading_zeros() as usize / 8);
    match 8 * words - spare {
        length if length < LONG.into() => out.push(length as u8),
        length => {
            out.push(LONG);
            out.extend((length as u32).to_le_bytes());
        }
    }
    paths[..words].iter().for_each(|word| out.extend_from_slice(&word.to_le_bytes()));
    out.truncate(out.len() - spare);
}

/// Writes a batch from an outbox, and empties it.
pub(super) fn write_arrivals<S: LayerKey>(
    format: Format<'_, S>,
    batch: &mut Vec<Arrival<S>>,
    paths: &Values,
    out: &mut Vec<u8>,
) -> Result<()> {
    batch.drain(..).try_for_each(|it| write(format, &it.state, paths.row(it.row as usize), out))
}

/// Shows each record of `bytes` to `take`.
#[inline]
pub(super) fn read<S: LayerKey>(
    (codec, carry): Format<'_, S>,
    mut bytes: &[u8],
    mut take: impl FnMut(S, &[u64]) -> Result<()>,
) -> Result<()> {
    let mut words = Vec::new();
    while !bytes.is_empty() {
        let position = codec.read(&mut bytes)?;
        let is_whole = read_paths(&mut bytes, &mut words).is_some()
            && (!has_end_mark(carry) || words.pop() == Some(1));
        if !is_whole || !carry.is_valid(&words) {
            return Err(Error::invalid("a record has no valid number of paths"));
        }
        take(position, &words)?;
    }
    Ok(())
}

/// Reads records for the merge step, leaving out those whose hash `keep` rejects.
pub(super) fn read_arrivals<S: LayerKey>(
    format: Format<'_, S>,
    bytes: &[u8],
    paths: &mut Values,
    budget: &Budget,
    keep: impl Fn(u64) -> Result<bool>,
) -> Result<Vec<Arrival<S>>> {
    let mut arrivals = Vec::with_capacity(bytes.len() / 16);
    paths.set_len(0);
    read(format, bytes, |state, words| {
        let hash = hash_of(&state);
        if keep(hash)? {
            paths.push(words, budget)?;
            arrivals.push(Arrival { state, hash: hash as u32, row: arrivals.len() as u32 });
        }
        Ok(())
    })?;
    Ok(arrivals)
}

#[inline]
fn read_paths(bytes: &mut &[u8], words: &mut Vec<u64>) -> Option<()> {
    let length = match *bytes.split_off_first()? {
        LONG => u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?) as usize,
        length => length.into(),
    };
    let (whole, part) = bytes.split_off(..length)?.as_chunks();
    words.clear();
    words.extend(whole.iter().map(|&word| u64::from_le_bytes(word)));
    if !part.is_empty() {
        words.push(part.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)));
    }
    Some(())
}
