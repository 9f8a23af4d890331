//! The plays of one pile, with equal piles told apart, modulo many primes.
//!
//! The share b(n) = a(n)/(n−1)! needs no binomials: (n−1) b(n) = Σ b(j) b(n−j) over j ≤ n/2.
//! There are at most n−1 terms, so b ≤ 1.

use num_bigint::BigUint;

use crate::arith::field::{Field, ONE};
use crate::arith::lanes::{Lanes, Vector, with_best_lanes};
use crate::arith::log2_factorial;
use crate::arith::residues::{self, Cost, Shares, Term};
use crate::budget::Budget;
use crate::error::{Error, Result};

/// An estimate from above of the bits of a(n).
pub(crate) fn bits(n: u64) -> f64 {
    log2_factorial(n as f64 - 1.0) + 1.0
}

/// a(n) for each wanted pile, all from one pass.
pub(crate) fn piles(wanted: &[u64], budget: &Budget) -> Result<Vec<BigUint>> {
    with_best_lanes!(lanes => piles_in(lanes, wanted, budget))
}

fn piles_in(lanes: impl Lanes, wanted: &[u64], budget: &Budget) -> Result<Vec<BigUint>> {
    if wanted.contains(&0) {
        return Err(Error::invalid("a pile must have at least 1 chip"));
    }
    let largest = wanted.iter().copied().max().unwrap_or(1);
    let size = largest as f64;
    let cost = Cost { entries: size, products: size * (size / 4.0 + 16.0) };
    let moves = wanted.iter().map(|&n| n as f64 - 1.0);
    cost.check(moves, budget, "counting the plays of distinct piles")?;
    let piles = Piles { moves: (1..largest).map(|moves| moves as f64).collect() };
    let terms: Vec<_> =
        wanted.iter().map(|&n| Term { place: n as usize - 1, moves: n - 1 }).collect();
    residues::counts(lanes, &piles, cost, &terms, budget)
}

/// The piles up to some size. The table holds b(1), b(2) and so on.
struct Piles {
    /// n−1 for each pile from 2 chips up.
    moves: Vec<f64>,
}

impl Shares for Piles {
    #[inline(always)]
    fn fill<L: Lanes>(&self, field: Field<L>, table: &mut [Vector], budget: &Budget) -> Result<()> {
        table[0] = ONE;
        // Each entry holds 1/(n−1) until its share replaces that.
        field.invert_all(&self.moves, &mut table[1..]);
        for moves in 1..table.len() {
            budget.check_cancelled()?;
            table[moves] = field.mul(field.fold(&table[..moves], moves.div_ceil(2)), table[moves]);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;
    use crate::arith::lanes::Portable;
    use crate::numbers::binomial;

    #[test]
    fn both_paths_agree_with_the_plain_recurrence() {
        let mut a = vec![BigUint::from(1u32); 2];
        for n in 2..=300 {
            let orders = |j: usize| binomial(n as u64 - 2, j as u64 - 1).unwrap();
            a.push((1..=n / 2).map(|j| orders(j) * &a[j] * &a[n - j]).sum());
        }
        let wanted: Vec<u64> = (1..=300).collect();
        assert_eq!(piles(&wanted, &Budget::new()).unwrap(), a[1..]);
        assert_eq!(piles_in(Portable, &wanted, &Budget::new()).unwrap(), a[1..]);
        assert_eq!(piles(&[7, 1, 7], &Budget::new()).unwrap(), [84u32, 1, 84].map(BigUint::from));
        assert!(wanted.iter().all(|&n| a[n as usize].bits() as f64 <= bits(n)));
    }

    #[test]
    fn impossible_piles_are_refused() {
        assert_eq!(piles(&[0], &Budget::new()).unwrap_err().kind(), ErrorKind::Invalid);
        assert_eq!(piles(&[u64::MAX], &Budget::new()).unwrap_err().kind(), ErrorKind::TooLarge);
    }
}
