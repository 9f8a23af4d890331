//! Sequences of the Nim family.

use crate::sequences::Sequence;

pub(super) const ENTRIES: &[Sequence] = &[];
