//! A component as a string of bytes. Two are equal only if they spell out the same rules and tokens.

use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

/// How a component is named, and all that follow from it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Style {
    /// Whether one of two alike moves stands for both. That keeps who wins, but not the counts.
    pub merges_moves: bool,
    /// Whether the key also says which moves are Right's. No moves are then merged.
    pub keeps_sides: bool,
    /// For tests: all colours and all hashes collide.
    pub collides: bool,
}

/// What a key spells out: any [net](super::net), or one of the two kinds of [graph](super::graph).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Net,
    Conflicts,
    Order,
}

#[derive(Clone, Debug)]
pub(super) struct Form {
    /// The key, and then any notes, which take no part in comparisons.
    bytes: Arc<[u8]>,
    key_length: u32,
    digest: u32,
    legal_moves: u32,
    kind: Kind,
    style: Style,
}

impl Form {
    pub fn new(kind: Kind, bytes: &[u8], key_length: usize, legal: usize, style: Style) -> Self {
        let digest = if style.collides { 0 } else { FxBuildHasher.hash_one(&bytes[..key_length]) };
        let (key_length, digest, legal_moves) = (key_length as u32, digest as u32, legal as u32);
        Self { bytes: bytes.into(), key_length, digest, legal_moves, kind, style }
    }

    pub fn key(&self) -> &[u8] {
        &self.bytes[..self.key_length as usize]
    }

    pub fn notes(&self) -> &[u8] {
        &self.bytes[self.key_length as usize..]
    }

    pub fn digest(&self) -> u32 {
        self.digest
    }

    pub fn legal_moves(&self) -> usize {
        self.legal_moves as usize
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn style(&self) -> Style {
        self.style
    }

    #[inline]
    pub fn is_copy_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.bytes, &other.bytes)
    }

    pub fn heap_bytes(&self) -> usize {
        self.bytes.len() + 2 * size_of::<usize>()
    }
}

impl PartialEq for Form {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let head = |form: &Self| (form.digest, form.kind, form.style);
        self.is_copy_of(other) || head(self) == head(other) && self.key() == other.key()
    }
}

impl Eq for Form {}

impl Hash for Form {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(self.digest);
    }
}

/// Appends `number`, seven bits to a byte from the lowest. A byte's top bit says that more follow.
#[inline]
pub(super) fn write(bytes: &mut Vec<u8>, mut number: u128) {
    while number > 0x7f {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

/// Takes a number that [`write()`] wrote off the front of `bytes`.
#[inline]
pub(super) fn read(bytes: &mut &[u8]) -> u128 {
    let last = bytes.iter().position(|&byte| byte <= 0x7f).expect("a number ends");
    let own = bytes.split_off(..=last).expect("it is within the bytes");
    own.iter().rfold(0, |number, &byte| number << 7 | u128::from(byte & 0x7f))
}
