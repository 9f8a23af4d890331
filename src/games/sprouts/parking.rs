//! The bijections from plays to cycle factorisations and parking functions.

use super::{Move, Sprouts};
use crate::analysis::replay;
use crate::error::{Error, Result};

/// Checks a whole play of `sprouts:n`, where n is one more than its length, and gives its end.
pub(super) fn end_of(play: &[Move]) -> Result<Sprouts> {
    replay(&Sprouts::new(play.len() as u64 + 1)?, play)
}

/// n−1 transpositions of 1..n that, applied first to last, give the cycle x → x−1 (and 1 → n).
///
/// These are exactly the pairs joined by a play of `sprouts:n`.
///
/// ```
/// use playcount::games::sprouts::{Factorisation, Move};
///
/// let factors = Factorisation::new([(1, 2), (2, 3)])?;
/// assert_eq!(factors.to_play(), [Move { low: 1, high: 2 }, Move { low: 2, high: 3 }]);
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Factorisation {
    transpositions: Vec<(u64, u64)>,
}

impl Factorisation {
    /// These transpositions, where n is one more than their number. Time O(n).
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid) unless their product is the cycle.
    pub fn new(transpositions: impl IntoIterator<Item = (u64, u64)>) -> Result<Self> {
        let transpositions: Vec<_> =
            transpositions.into_iter().map(|(a, b)| (a.min(b), a.max(b))).collect();
        let n = transpositions.len() as u64 + 1;
        // `source[y − 1]` is the x that the product so far sends to y.
        let mut source: Vec<u64> = (1..=n).collect();
        for &(a, b) in &transpositions {
            if !(0 < a && a < b && b <= n) {
                return Err(Error::invalid(format_args!(
                    "({a} {b}) is no transposition of 1 to {n}"
                )));
            }
            source.swap(a as usize - 1, b as usize - 1);
        }
        match (1..=n).zip(source).find(|&(y, x)| x != y % n + 1) {
            None => Ok(Self { transpositions }),
            Some((y, x)) => Err(Error::invalid(format_args!(
                "the product sends {x} to {y}, so it is not the cycle from each number to the one before"
            ))),
        }
    }

    /// The transpositions, each smaller number first.
    pub fn transpositions(&self) -> &[(u64, u64)] {
        &self.transpositions
    }

    /// The pairs of a whole play of `sprouts:n`, where n is one more than its length. Time O(n²).
    ///
    /// # Errors
    /// [`IllegalMove`](crate::ErrorKind::IllegalMove), naming the move at fault.
    pub fn from_play(play: &[Move]) -> Result<Self> {
        end_of(play)?;
        Self::new(play.iter().map(|mv| mv.ends()))
    }

    /// The play that joins these pairs. Time O(n).
    pub fn to_play(&self) -> Vec<Move> {
        self.transpositions.iter().map(|&(a, b)| Move::joining(a, b)).collect()
    }
}

/// A list of positive numbers whose k-th smallest is at most k.
///
/// The lower ends of the moves of a play of `sprouts:n` form one of length n−1, and determine the play.
///
/// ```
/// use playcount::games::sprouts::{Move, ParkingFunction};
///
/// let cars = ParkingFunction::new([1, 1])?;
/// assert_eq!(cars.to_play(), [Move { low: 1, high: 3 }, Move { low: 1, high: 2 }]);
/// assert_eq!(ParkingFunction::from_play(&cars.to_play())?, cars);
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ParkingFunction {
    pub(super) values: Vec<u64>,
}

impl ParkingFunction {
    /// These values. Time O(n log n).
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid), naming a value that is 0 or too large.
    pub fn new(values: impl IntoIterator<Item = u64>) -> Result<Self> {
        let values: Vec<u64> = values.into_iter().collect();
        let mut sorted = values.clone();
        sorted.sort_unstable();
        match (1..).zip(sorted).find(|(k, value)| !(1..=*k).contains(value)) {
            None => Ok(Self { values }),
            Some((k, value)) => Err(Error::invalid(format_args!(
                "in rising order, value {k} of a parking function is from 1 to {k}, not {value}"
            ))),
        }
    }

    /// The values.
    pub fn values(&self) -> &[u64] {
        &self.values
    }

    /// The lower ends of a whole play of `sprouts:n`, where n is one more than its length. Time O(n²).
    ///
    /// # Errors
    /// [`IllegalMove`](crate::ErrorKind::IllegalMove), naming the move at fault.
    pub fn from_play(play: &[Move]) -> Result<Self> {
        end_of(play)?;
        Self::new(play.iter().map(|mv| mv.low))
    }

    /// The one play with these lower ends. Time O(n²) at worst.
    pub fn to_play(&self) -> Vec<Move> {
        let n = self.values.len() + 1;
        let mut later = vec![0; n];
        self.values.iter().for_each(|&value| later[value as usize - 1] += 1);
        // Each region is a ring of ends, from 0 here.
        let mut next: Vec<usize> = (0..n).map(|end| (end + 1) % n).collect();
        let mut previous: Vec<usize> = (0..n).map(|end| (end + n - 1) % n).collect();
        let join = |&value: &u64| {
            // The region cut off has one more end than it has moves, and no shorter stretch does.
            let low = value as usize - 1;
            later[low] -= 1;
            let (mut high, mut owed) = (low, 1usize);
            while owed > 0 {
                (owed, high) = (owed + later[high] - 1, next[high]);
            }
            next.swap(previous[low], previous[high]);
            previous.swap(low, high);
            Move::joining(value, high as u64 + 1)
        };
        self.values.iter().map(join).collect()
    }
}
