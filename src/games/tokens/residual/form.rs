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

/// The engines copy it several times for each move, so it is three whole words.
#[derive(Clone, Debug)]
pub(super) struct Form {
    /// A header, the key, and then any notes, which take no part in comparisons.
    bytes: Arc<[u8]>,
    /// A hash of the key in the high half, and the number of legal moves in the low one.
    digest: u64,
}

/// The bytes of a header: four that say where the key ends, the kind, and the three flags of the style.
const HEADER: usize = 8;

impl Form {
    /// Makes `bytes` ready for a key to be appended.
    pub fn begin(bytes: &mut Vec<u8>, kind: Kind, style: Style) {
        bytes.clear();
        bytes.extend([0, 0, 0, 0, kind as u8, style.merges_moves.into(), style.collides.into()]);
        bytes.push(style.keeps_sides.into());
    }

    /// The form with these `bytes`, whose key ends at `end`, and with so many `legal` moves.
    pub fn new(bytes: &mut [u8], end: usize, legal: usize) -> Self {
        let length = u32::try_from(end).expect("rules of that size would not fit in memory");
        bytes[..4].copy_from_slice(&length.to_le_bytes());
        let mut form = Self { bytes: (&*bytes).into(), digest: legal as u64 };
        if !form.style().collides {
            form.digest |= FxBuildHasher.hash_one(&bytes[..end]) << 32;
        }
        form
    }

    #[inline]
    fn end(&self) -> usize {
        u32::from_le_bytes(*self.bytes.first_chunk().expect("it has a header")) as usize
    }

    pub fn kind(&self) -> Kind {
        [Kind::Net, Kind::Conflicts, Kind::Order][usize::from(self.bytes[4])]
    }

    pub fn style(&self) -> Style {
        let [merges_moves, collides, keeps_sides] = [5, 6, 7].map(|at| self.bytes[at] == 1);
        Style { merges_moves, keeps_sides, collides }
    }

    pub fn key(&self) -> &[u8] {
        &self.bytes[HEADER..self.end()]
    }

    pub fn notes(&self) -> &[u8] {
        &self.bytes[self.end()..]
    }

    pub fn digest(&self) -> u64 {
        self.digest
    }

    pub fn legal_moves(&self) -> usize {
        self.digest as u32 as usize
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
        self.digest == other.digest
            && (self.is_copy_of(other) || self.bytes[..self.end()] == other.bytes[..other.end()])
    }
}

impl Eq for Form {}

impl Hash for Form {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.digest);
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
