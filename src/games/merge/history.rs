//! The bijection between plays of `merge:n` and of `distinct-chips:n`.

use super::{Merge, Move};
use crate::analysis::replay;
use crate::error::Result;
use crate::games::distinct_chips::{self, DistinctChips};

/// How n labelled items came together, one join at a time: a play of `merge:n`, and, read
/// backwards, a play of `distinct-chips:n`. Each conversion takes time O(n²).
///
/// ```
/// use playcount::games::merge::History;
///
/// let history = History::from_merges(&["2+3".parse()?, "1+2".parse()?])?;
/// assert_eq!(history.to_splits(), ["2+3".parse()?, "3".parse()?]);
/// assert_eq!(History::from_splits(&history.to_splits())?, history);
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct History {
    merges: Vec<Move>,
}

impl History {
    /// The history of a whole play of `merge:n`, where n is one more than its length.
    ///
    /// # Errors
    /// [`IllegalMove`](crate::ErrorKind::IllegalMove), naming the move at fault.
    pub fn from_merges(play: &[Move]) -> Result<Self> {
        replay(&Merge::new(play.len() as u64 + 1)?, play)?;
        Ok(Self { merges: play.to_vec() })
    }

    /// The history of a whole play of `distinct-chips:n`, where n is one more than its length.
    ///
    /// # Errors
    /// [`IllegalMove`](crate::ErrorKind::IllegalMove), naming the move at fault.
    pub fn from_splits(play: &[distinct_chips::Move]) -> Result<Self> {
        replay(&DistinctChips::new([play.len() as u64 + 1])?, play)?;
        // Entries stand in the order of their lowest chips, as piles do.
        let mut lowest = vec![1; play.len() + 2];
        let mut piles = vec![1];
        let mut merges = Vec::with_capacity(play.len());
        for chips in play.iter().map(|mv| &mv.chips) {
            let kept = piles.partition_point(|&low| low < lowest[chips[0] as usize]);
            let removed = piles.partition_point(|&low| low < chips[0]);
            piles.insert(removed, chips[0]);
            chips.iter().for_each(|&chip| lowest[chip as usize] = chips[0]);
            merges.push(Move { kept: kept as u64 + 1, removed: removed as u64 + 1 });
        }
        merges.reverse();
        Ok(Self { merges })
    }

    /// The play of `merge:n`.
    pub fn to_merges(&self) -> Vec<Move> {
        self.merges.clone()
    }

    /// The play of `distinct-chips:n`.
    pub fn to_splits(&self) -> Vec<distinct_chips::Move> {
        let mut piles: Vec<Vec<u64>> =
            (1..=self.merges.len() as u64 + 1).map(|chip| vec![chip]).collect();
        let joins = self.merges.iter().map(|mv| {
            let mut chips = piles.remove(mv.removed as usize - 1);
            piles[mv.kept as usize - 1].extend(&chips);
            chips.sort_unstable();
            distinct_chips::Move { chips }
        });
        let mut splits: Vec<_> = joins.collect();
        splits.reverse();
        splits
    }
}
