//! Runs a recurrence modulo many primes on all cores, and rebuilds its terms from their residues.
//!
//! Each [`Term`] comes with a proved bound on its bits, which fixes the number of primes. For
//! chocolate and `distinct-piles`, induction on the recurrence shows that a count is at most the
//! factorial of its moves. For a sum the bound is carried through the table: two games side by side
//! have at most the product of their plays times the interleavings of their longest plays. The
//! primes themselves are [proved prime](primes::is_prime).
//!
//! Eight lanes are used where they pay. Garner's method stays on four, and so does a recurrence
//! that needs few primes, or whose doubled tables would pass the memory limit.

use std::sync::atomic::{AtomicU64, Ordering};

use num_bigint::BigUint;
use rayon::prelude::*;

use super::field::{Field, MAX_FACTOR};
use super::garner::rebuild;
use super::lanes::{Lanes, with_four_lanes, with_widest_lanes};
use super::log2_factorial;
use super::primes::{self, Group, groups_for};
use super::ring::{Modular, Ring};
use super::vector::{LANES, Quad, Vector};
use crate::budget::Budget;
use crate::error::{Error, Result};

/// Work of fewer products than this, about a third of a millisecond, stays on the calling thread.
const PARALLEL_STEPS: f64 = 3e5;

/// A recurrence for [coefficients](super::ring) that are at most 1, which runs in any ring.
pub(crate) trait EgfRecurrence: Sync {
    /// Fills `table` with coefficients. Must be `#[inline(always)]`.
    fn fill<R: Ring>(&self, ring: R, table: &mut [R::Coefficient], budget: &Budget) -> Result<()>;
}

/// Work that fills a table with coefficients modulo a group of primes in each quad.
pub(crate) trait Kernel: Sync {
    /// The primes have roots of unity of this order, a power of two.
    fn points(&self) -> usize {
        1
    }

    /// Must be `#[inline(always)]`.
    fn run<L: Lanes>(
        &self,
        lanes: L,
        groups: &[Group],
        table: &mut [L::Vector],
        budget: &Budget,
    ) -> Result<()>;
}

impl<S: EgfRecurrence> Kernel for S {
    #[inline(always)]
    fn run<L: Lanes>(
        &self,
        lanes: L,
        groups: &[Group],
        table: &mut [L::Vector],
        budget: &Budget,
    ) -> Result<()> {
        self.fill(Field::new(lanes, |quad| groups[quad].primes), table, budget)
    }
}

/// A count that is wanted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Term {
    /// Where its coefficient is in the table.
    pub place: usize,
    pub moves: u64,
    /// A bound on its bits.
    pub bits: f64,
}

impl Term {
    /// A count whose coefficient is at most 1.
    pub fn new(place: usize, moves: u64) -> Self {
        Self { place, moves, bits: Self::most_bits(moves as f64) }
    }

    pub fn most_bits(moves: f64) -> f64 {
        log2_factorial(moves) + 1.0
    }
}

/// The size of a recurrence.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    /// The length of the table.
    pub entries: f64,
    /// The multiplications that fill it once.
    pub products: f64,
}

impl Cost {
    /// Refuses `what` if it is past a limit, given the bits of each wanted count.
    pub fn check(
        self,
        bits: impl Iterator<Item = f64>,
        modulus: Option<u64>,
        budget: &Budget,
        what: &str,
    ) -> Result<()> {
        if modulus.is_some() {
            budget.check_steps(LANES as f64 * self.products, what)?;
            return budget.check_memory((16.0 + Modular::BYTES_PER_MOVE) * self.entries, what);
        }
        let (mut most, mut sum, mut squares) = (0.0, 0.0, 0.0);
        for groups in bits.map(groups_for) {
            (most, sum, squares) = (groups.max(most), sum + groups, squares + groups * groups);
        }
        budget.check_steps(LANES as f64 * (most * self.products + 4.0 * squares), what)?;
        // One table, its layout, and each count as residues, as digits and as a number.
        budget.check_memory(48.0 * self.entries + 96.0 * sum, what)
    }
}

/// The counts `terms` of a recurrence whose `cost` has been checked, modulo `modulus` if given.
pub(crate) fn counts(
    coefficients: &impl EgfRecurrence,
    cost: Cost,
    terms: &[Term],
    modulus: Option<u64>,
    budget: &Budget,
) -> Result<Vec<BigUint>> {
    let Some(longest) = terms.iter().map(|term| term.moves).max() else { return Ok(Vec::new()) };
    let Some(modulus) = modulus else {
        return exact(coefficients, cost, terms, budget);
    };
    if u32::try_from(longest).is_err() {
        return Err(Error::too_large("plays of more than 2^32 moves are past the limit"));
    }
    let ring = Modular::new(modulus, longest);
    let mut table = vec![0; cost.entries as usize];
    coefficients.fill(&ring, &mut table, budget)?;
    let factorials: Vec<u64> = ring.factorials().take(longest as usize + 1).collect();
    let count = |term: &Term| ring.mul(table[term.place], factorials[term.moves as usize]).into();
    Ok(terms.iter().map(count).collect())
}

/// The exact counts `terms` of a kernel whose `cost` has been checked.
pub(crate) fn exact(
    kernel: &impl Kernel,
    cost: Cost,
    terms: &[Term],
    budget: &Budget,
) -> Result<Vec<BigUint>> {
    // Wide lanes double a table, which must then still fit on every thread.
    let groups = || terms.iter().map(|term| groups_for(term.bits));
    let is_large = groups().fold(0.0, f64::max) * cost.products > PARALLEL_STEPS
        && groups().any(|groups| groups >= 4.0);
    let tables = || 80.0 * cost.entries * rayon::current_num_threads() as f64;
    let is_wide = is_large && budget.has_room_for(96.0 * groups().sum::<f64>() + tables());
    with_widest_lanes!(if is_wide, lanes => exact_on(lanes, kernel, cost, terms, budget))
}

/// [`exact`] on the given lanes.
pub(crate) fn exact_on<L: Lanes>(
    lanes: L,
    kernel: &impl Kernel,
    cost: Cost,
    terms: &[Term],
    budget: &Budget,
) -> Result<Vec<BigUint>> {
    from_rounds(L::Vector::QUADS, kernel.points(), cost, terms, budget, &|| {
        let mut table = vec![L::Vector::default(); cost.entries as usize];
        Box::new(move |groups, terms, rows| {
            lanes.enter(
                #[inline(always)]
                || kernel.run(lanes, groups, &mut table, budget),
            )?;
            times_factorials(Field::new(lanes, |quad| groups[quad].primes), &table, terms, rows);
            Ok(())
        })
    })
}

/// One run of a kernel: for each of some groups, it fills a row with the residues of some terms.
type Round<'a> = Box<dyn FnMut(&[Group], &[Term], &mut [Vec<Quad>]) -> Result<()> + 'a>;

/// Shares out rounds of `width` groups among threads, each of which calls `start` once.
fn from_rounds<'a>(
    width: usize,
    points: usize,
    cost: Cost,
    terms: &[Term],
    budget: &Budget,
    start: &(dyn Fn() -> Round<'a> + Sync),
) -> Result<Vec<BigUint>> {
    let needs: Vec<usize> = terms.iter().map(|term| groups_for(term.bits) as usize).collect();
    let rounds = needs.iter().copied().max().unwrap_or(0).div_ceil(width);
    let groups = primes::groups(rounds * width, points, budget)?;
    let by_moves = crate::sort::order(terms.len(), &|a, b| terms[a].moves.cmp(&terms[b].moves));
    // The terms that are long enough to need a round.
    let needing = |round: usize| {
        let needs = &needs;
        by_moves.iter().copied().filter(move |&index| needs[index] > round * width)
    };

    // Each thread has a table, so as many work as the memory limit has room for.
    let parallel = groups.len() as f64 * cost.products > PARALLEL_STEPS;
    let mut threads = if parallel { rayon::current_num_threads() } else { 1 };
    let held = 96.0 * needs.iter().sum::<usize>() as f64;
    let table = (16 + 32 * width) as f64 * cost.entries;
    while threads > 1 && !budget.has_room_for(held + table * threads as f64) {
        threads -= 1;
    }

    let mut rows = vec![Vec::new(); groups.len()];
    let done = AtomicU64::new(0);
    let mut by_round: Vec<&mut [Vec<Quad>]> = rows.chunks_mut(width).collect();
    each_part(&mut by_round, threads, &|first, by_round| {
        let mut run = start();
        for (round, rows) in (first..).zip(by_round) {
            let terms: Vec<Term> = needing(round).map(|index| terms[index]).collect();
            run(&groups[round * width..][..width], &terms, rows)?;
            budget.report(done.fetch_add(1, Ordering::Relaxed) + 1, Some(rounds as u64))?;
        }
        Ok(())
    })?;

    // Dealt out in turn, so that each thread has long and short counts alike.
    let threads = threads.min(terms.len()).max(1);
    let mut hands = vec![Vec::new(); threads];
    for (index, &need) in needs.iter().enumerate() {
        hands[index % threads].push(Vec::with_capacity(need));
    }
    for (group, row) in rows.into_iter().enumerate() {
        for (index, residue) in needing(group / width).zip(row) {
            if needs[index] > group {
                hands[index % threads][index / threads].push(residue);
            }
        }
    }
    let mut hands: Vec<_> = hands.into_iter().map(|residues| (residues, Vec::new())).collect();
    each_part(&mut hands, threads, &|_, hand| {
        let residues = std::mem::take(&mut hand[0].0);
        hand[0].1 = with_four_lanes!(lanes => rebuild(lanes, &groups, residues, budget))?;
        Ok(())
    })?;
    let count = |index: usize| std::mem::take(&mut hands[index % threads].1[index / threads]);
    Ok((0..terms.len()).map(count).collect())
}

type PartWork<'a, T> = dyn Fn(usize, &mut [T]) -> Result<()> + Sync + 'a;

/// Cuts `items` into at most `threads` parts, and gives each to `work` with its first index.
pub(crate) fn each_part<T: Send>(
    items: &mut [T],
    threads: usize,
    work: &PartWork<'_, T>,
) -> Result<()> {
    if threads == 1 {
        return work(0, items);
    }
    let size = items.len().div_ceil(threads);
    items.par_chunks_mut(size).enumerate().try_for_each(|(part, items)| work(part * size, items))
}

/// Fills a row for each quad with the residues of `terms`, which are in order of their moves.
fn times_factorials<L: Lanes>(
    field: Field<L>,
    table: &[L::Vector],
    terms: &[Term],
    rows: &mut [Vec<Quad>],
) {
    rows.iter_mut().for_each(|row| row.reserve_exact(terms.len()));
    field.lanes.enter(
        #[inline(always)]
        || {
            let (mut factorial, mut reached) = (L::Vector::one(), 0);
            for term in terms {
                while reached < term.moves {
                    // As many factors at a time as one multiplication takes.
                    let mut factors = 1u64;
                    while reached < term.moves && factors.saturating_mul(reached + 1) <= MAX_FACTOR
                    {
                        reached += 1;
                        factors *= reached;
                    }
                    factorial = field.mul(factorial, L::Vector::splat(factors as f64));
                }
                let residues = field.mul(factorial, table[term.place]);
                for (quad, row) in rows.iter_mut().enumerate() {
                    row.push(residues.quad(quad));
                }
            }
        },
    );
}
