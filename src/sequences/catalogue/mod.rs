//! The entries, a file for each family of games. Adding a sequence is adding one entry.

mod nim_family;

use super::Sequence;

pub(super) const FAMILIES: [&[Sequence]; 1] = [nim_family::ENTRIES];
