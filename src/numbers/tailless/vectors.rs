//! All the tailless vectors of one length and bound: count, list, rank, unrank and sample.

use num_bigint::BigUint;

use super::vector::{Vector, checked_len};
use super::{binomials, check_passes, total};
use crate::error::{Error, Result};
use crate::numbers::binomial;
use crate::random;

/// Finding C(n, k) by bisection costs about as much as this many steps for each unit of k.
const STEPS_PER_BISECTION: u64 = 16;

/// The tailless vectors with a given number of entries and a bounded sum.
///
/// They are ordered by their number of non-zero entries, and then lexicographically. Ranks start
/// at 0. Ranking, unranking and sampling take a number of passes over the count that is about the
/// smaller of the bound and the square of the length.
///
/// ```
/// use playcount::numbers::tailless::Vectors;
///
/// let vectors = Vectors::new(50, 50);
/// assert_eq!(vectors.count()?, ((1u64 << 50) - 1).into());
/// let bids = vectors.sample(7)?;
/// assert_eq!(vectors.unrank(&vectors.rank(&bids)?)?, bids);
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Vectors {
    len: u64,
    max_sum: u64,
}

impl Vectors {
    /// The vectors of `len` entries with a sum of at most `max_sum`. If either is 0 there are none.
    pub fn new(len: u64, max_sum: u64) -> Self {
        Self { len, max_sum }
    }

    /// How many there are, which is [`total`].
    ///
    /// # Errors
    /// Those of [`total`].
    pub fn count(&self) -> Result<BigUint> {
        total(self.len, self.max_sum)
    }

    /// Lists them lazily, in rank order.
    ///
    /// # Errors
    /// If they have more than 2²⁴ entries.
    pub fn list(&self) -> Result<impl Iterator<Item = Vector> + use<>> {
        let zeros = vec![0; checked_len(self.len, "entries")?];
        Ok(onward(successor(&zeros, self.max_sum), self.max_sum))
    }

    /// Lists them lazily, from the one of the given rank.
    ///
    /// # Errors
    /// Those of [`unrank`](Self::unrank).
    pub fn list_from(&self, rank: &BigUint) -> Result<impl Iterator<Item = Vector> + use<>> {
        Ok(onward(Some(self.unrank(rank)?), self.max_sum))
    }

    /// The number of vectors before this one.
    ///
    /// # Errors
    /// If it has another length or too large a sum, or the work would take over 10¹⁰ steps.
    pub fn rank(&self, vector: &Vector) -> Result<BigUint> {
        let Self { len, max_sum } = *self;
        let (own_len, sum) = (vector.entries().len() as u64, vector.sum());
        if own_len != len || sum > max_sum {
            return Err(Error::invalid(format_args!(
                "the vector has {own_len} entries and a sum of {sum}, \
                 but these have {len} and a sum of at most {max_sum}"
            )));
        }
        self.check_work()?;
        let used = vector.non_zero().len() as u64;
        let mut rank = total(used, max_sum)? - 1u32;
        let mut later = Binomial::new(max_sum, used)?;
        for &entry in vector.non_zero() {
            // Take away the vectors that agree so far and have a larger entry here.
            let n = later.n - (entry - 1);
            if entry > later.k {
                later = Binomial::new(n, later.k)?;
            }
            while later.n > n {
                later.lower();
            }
            rank -= later.choose();
        }
        Ok(rank)
    }

    /// The vector with `rank` others before it.
    ///
    /// # Errors
    /// If the rank is not below the count, the vectors have more than 2²⁴ entries, or the work
    /// would take over 10¹⁰ steps.
    pub fn unrank(&self, rank: &BigUint) -> Result<Vector> {
        let len = checked_len(self.len, "entries")?;
        self.check_work()?;
        let mut so_far = BigUint::ZERO;
        let used = (1..=self.len).zip(binomials(self.max_sum).skip(1)).find(|(_, more)| {
            so_far += more;
            so_far > *rank
        });
        let Some((used, _)) = used else {
            return Err(Error::out_of_range("the rank must be below the number of vectors"));
        };
        let mut after = so_far - 1u32 - rank;
        let mut later = Binomial::new(self.max_sum, used)?;
        let mut entries = vec![0; len];
        for entry in &mut entries[..used as usize] {
            let room = later.n;
            later.lower_to_least_above(&after)?;
            *entry = room - later.n + 1;
            after -= later.choose();
        }
        Ok(Vector { entries })
    }

    /// One of them, each with exactly the same chance. A seed gives the same vector everywhere.
    ///
    /// # Errors
    /// If there are none, they have more than 2²⁴ entries, or the work would take over 10¹⁰ steps.
    pub fn sample(&self, seed: u64) -> Result<Vector> {
        if self.len == 0 || self.max_sum == 0 {
            return Err(Error::invalid("to sample, the length and the sum must be at least 1"));
        }
        self.check_work()?;
        self.unrank(&random::below(&mut random::generator(seed), &self.count()?))
    }

    fn check_work(&self) -> Result<()> {
        let used = self.len.min(self.max_sum);
        let bisecting = STEPS_PER_BISECTION as f64 * (used as f64).powi(2);
        check_passes(2.0 * bisecting.min(self.max_sum as f64), used, self.max_sum)
    }
}

/// C(n, k) with 1 ≤ k ≤ n: the ways to fill k more entries with a sum of at most n.
struct Binomial {
    n: u64,
    k: u64,
    value: BigUint,
}

impl Binomial {
    fn new(n: u64, k: u64) -> Result<Self> {
        Ok(Self { n, k, value: binomial(n, k)? })
    }

    /// C(n − 1, k).
    fn below(&self) -> BigUint {
        &self.value * (self.n - self.k) / self.n
    }

    fn lower(&mut self) {
        self.value = self.below();
        self.n -= 1;
    }

    /// Fixes the next entry, which leaves C(n − 1, k − 1) ways, and returns the other ways.
    fn choose(&mut self) -> BigUint {
        let others = self.below();
        self.value -= &others;
        (self.n, self.k) = (self.n - 1, self.k - 1);
        others
    }

    /// Lowers n as far as the value stays above `bound`: by steps, and if that is far, by bisection.
    fn lower_to_least_above(&mut self, bound: &BigUint) -> Result<()> {
        for _ in 0..STEPS_PER_BISECTION * self.k {
            let below = self.below();
            if below <= *bound {
                return Ok(());
            }
            (self.n, self.value) = (self.n - 1, below);
        }
        let mut too_low = self.k - 1;
        while self.n - too_low > 1 {
            let middle = Self::new(too_low.midpoint(self.n), self.k)?;
            if middle.value > *bound { *self = middle } else { too_low = middle.n }
        }
        Ok(())
    }
}

fn onward(first: Option<Vector>, max_sum: u64) -> impl Iterator<Item = Vector> {
    std::iter::successors(first, move |vector| successor(&vector.entries, max_sum))
}

/// The next vector in rank order, if there is one. After all zeros comes the first.
fn successor(entries: &[u64], max_sum: u64) -> Option<Vector> {
    let (mut entries, used) = (entries.to_vec(), entries.partition_point(|&entry| entry > 0));
    let mut spare = max_sum - entries[..used].iter().sum::<u64>();
    for entry in entries[..used].iter_mut().rev() {
        if spare > 0 {
            *entry += 1;
            return Some(Vector { entries });
        }
        spare += std::mem::replace(entry, 1) - 1;
    }
    *entries.get_mut(used).filter(|_| spare > 0)? = 1;
    Some(Vector { entries })
}
