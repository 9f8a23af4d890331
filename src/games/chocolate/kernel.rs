//! Chocolate numbers modulo many primes, or one number.
//!
//! The coefficient b(m,n) = A(m,n)/(mn−1)! needs no binomials:
//! (mn−1) b(m,n) = Σ b(i,n) b(m−i,n) + Σ b(m,i) b(m,n−i). There are m+n−2 ≤ mn−1 terms, so b ≤ 1.

use num_bigint::BigUint;

use crate::arith::Product;
use crate::arith::residues::{self, Cost, EgfRecurrence, Term};
use crate::arith::ring::Ring;
use crate::budget::Budget;
use crate::error::Result;

/// An estimate from above of the bits of A(m,n).
pub(crate) fn bits(m: u64, n: u64) -> f64 {
    Term::most_bits(m as f64 * n as f64 - 1.0)
}

/// A(m,n) for each wanted bar, modulo `modulus` if there is one, all from one pass.
pub(crate) fn bars(
    wanted: &[(u64, u64)],
    modulus: Option<u64>,
    budget: &Budget,
) -> Result<Vec<BigUint>> {
    let upright = wanted.iter().map(|&(m, n)| (m.min(n), m.max(n)));
    let wide: Vec<_> = upright.clone().filter(|&(m, _)| m > 1).collect();
    let corners = corners(&wide);
    let cost = cost(&corners);
    let what = "counting the plays of chocolate";
    cost.check(wide.iter().map(|&(m, n)| bits(m, n)), modulus, budget, what)?;
    if modulus.is_none() {
        let all_bits = upright.clone().map(|(m, n)| bits(m, n));
        budget.check_result_bits(all_bits.clone().fold(0.0, f64::max), "the result")?;
        budget.check_memory(all_bits.sum::<f64>() / 8.0, "the table")?;
    }

    let staircase = Staircase::new(&corners);
    let place = |m: u64, n: u64| staircase.starts[m as usize - 1] + n as usize - 1;
    let terms: Vec<Term> = wide.iter().map(|&(m, n)| Term::new(place(m, n), m * n - 1)).collect();
    let mut counts = residues::counts(&staircase, cost, &terms, modulus, budget)?.into_iter();
    let count = |(m, n): (u64, u64)| match m {
        1 => Product::one().factorial(n - 1, 1).value(modulus, budget),
        _ => Ok(counts.next().expect("each wide bar has a count")),
    };
    upright.map(count).collect()
}

/// The bars, each with m ≤ n, that fit inside no other, by rising m and so by falling n.
fn corners(bars: &[(u64, u64)]) -> Vec<(u64, u64)> {
    let mut corners = bars.to_vec();
    corners.sort_unstable_by(|a, b| b.cmp(a));
    corners.dedup_by(|bar, wider| bar.1 <= wider.1);
    corners.reverse();
    corners
}

fn cost(corners: &[(u64, u64)]) -> Cost {
    let (mut cells, mut products, mut below) = (0.0, 0.0, 0.0);
    for &(m, n) in corners {
        let (m, n) = (m as f64, n as f64);
        // Rows `below` to m reach out to n. A cell costs half the sum of its sides, and a little.
        let area = (m - below) * (n - (m + below - 1.0) / 2.0);
        cells += area;
        products += area * ((m + n) / 4.0 + (m + below) / 8.0 + 16.0);
        below = m;
    }
    Cost { entries: 3.0 * cells, products }
}

/// The bars that fit inside a wanted one. Line m of the table holds b(m,1), b(m,2) and so on, so
/// a bar is kept both ways round and both of its sums run along a line.
struct Staircase {
    /// Where each line starts, and where the last one ends.
    starts: Vec<usize>,
    /// mn−1 for each bar with 2 ≤ m ≤ n, in the order of filling.
    moves: Vec<f64>,
}

impl Staircase {
    fn new(corners: &[(u64, u64)]) -> Self {
        let turned = corners.iter().rev().map(|&(m, n)| (n, m));
        let (mut starts, mut moves) = (vec![0], Vec::new());
        for (last_line, length) in corners.iter().copied().chain(turned) {
            for m in starts.len() as u64..=last_line {
                starts.push(starts[starts.len() - 1] + length as usize);
                moves.extend((m..=length).filter(|_| m > 1).map(|n| (m * n - 1) as f64));
            }
        }
        Self { starts, moves }
    }
}

impl EgfRecurrence for Staircase {
    #[inline(always)]
    fn fill<R: Ring>(&self, ring: R, table: &mut [R::Coefficient], budget: &Budget) -> Result<()> {
        let lines = self.starts.len() - 1;
        let (coefficients, inverses) = table.split_at_mut(self.starts[lines]);
        ring.lengthen(&self.moves, inverses);
        coefficients[0] = ring.one();
        for line in 1..lines {
            let strip = ring.next_factorial(coefficients[line - 1], line);
            (coefficients[line], coefficients[self.starts[line]]) = (strip, strip);
        }
        let mut filled = 0;
        // Here m and n are one less than the sides.
        for m in 1..lines {
            let row = self.starts[m];
            if R::RUNS_ONCE {
                budget.report(filled as u64, Some(self.moves.len() as u64))?;
            }
            for n in m..self.starts[m + 1] - row {
                budget.check_cancelled()?;
                let column = self.starts[n];
                let down = breaks(ring, &coefficients[column..column + m], n + 1);
                let across = breaks(ring, &coefficients[row..row + n], m + 1);
                let coefficient = ring.mul(ring.add(down, across), inverses[filled]);
                (coefficients[row + n], coefficients[column + m]) = (coefficient, coefficient);
                filled += 1;
            }
        }
        Ok(())
    }
}

/// The sum over the breaks in one direction, given the coefficients of the possible pieces in order, all
/// with one `side`.
#[inline(always)]
fn breaks<R: Ring>(ring: R, pieces: &[R::Coefficient], side: usize) -> R::Coefficient {
    let middle = pieces.len() / 2;
    let half = ring.fold(pieces, middle, side);
    let uneven = ring.add(half, half);
    if pieces.len().is_multiple_of(2) {
        return uneven;
    }
    let even = (pieces[middle], (middle + 1) * side - 1);
    ring.add(uneven, ring.beside(even, even))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;
    use crate::numbers::binomial;

    /// The recurrence as published, on whole numbers.
    fn plain(rows: usize, columns: usize) -> Vec<Vec<BigUint>> {
        let mut a = vec![vec![BigUint::from(1u32); columns + 1]; rows + 1];
        for (m, n) in (1..=rows).flat_map(|m| (1..=columns).map(move |n| (m, n))).skip(1) {
            let orders = |area: usize| binomial((m * n - 2) as u64, area as u64 - 1).unwrap();
            let down = (1..m).map(|i| orders(i * n) * &a[i][n] * &a[m - i][n]);
            let across = (1..n).map(|i| orders(i * m) * &a[m][i] * &a[m][n - i]);
            a[m][n] = down.chain(across).sum();
        }
        a
    }

    #[test]
    fn exact_counts_and_residues_agree_with_the_plain_recurrence_on_any_staircase() {
        let a = plain(14, 30);
        let all: Vec<_> = (1..=14).flat_map(|m| (1..=30).map(move |n| (m, n))).collect();
        let mixed = vec![(9, 3), (2, 30), (1, 1), (7, 7), (3, 9), (5, 11), (14, 1), (2, 2)];
        for wanted in [all, mixed, vec![(2, 2)], vec![(13, 6)], vec![(1, 6)], vec![]] {
            let expected: Vec<_> =
                wanted.iter().map(|&(m, n)| a[m as usize][n as usize].clone()).collect();
            assert_eq!(bars(&wanted, None, &Budget::new()).unwrap(), expected);
            for modulus in [1, 2, 13, 3 << 60, 419 * 421, 1_000_000_007, u64::MAX] {
                let residues: Vec<_> = expected.iter().map(|plays| plays % modulus).collect();
                assert_eq!(bars(&wanted, Some(modulus), &Budget::new()).unwrap(), residues);
            }
            assert!(wanted.iter().zip(expected).all(|(&(m, n), a)| a.bits() as f64 <= bits(m, n)));
        }
    }

    #[test]
    fn impossible_bars_are_refused() {
        let kind = |m, n| bars(&[(m, n)], None, &Budget::new()).unwrap_err().kind();
        for (m, n) in [(1, u64::MAX), (2, u64::MAX), (u64::MAX, u64::MAX), (2000, 2000)] {
            assert_eq!(kind(m, n), ErrorKind::TooLarge);
        }
    }
}
