//! Runs a recurrence modulo many primes on all cores, and rebuilds its terms from their residues.

use std::sync::atomic::{AtomicU64, Ordering};

use num_bigint::BigUint;
use rayon::prelude::*;

use super::field::{Field, ONE, PRIME_BITS};
use super::lanes::{LANES, Lanes, Vector};
use super::log2_factorial;
use super::multiply::from_limbs;
use super::primes::is_prime;
use super::word::{Binary, mul_add};
use crate::budget::Budget;
use crate::error::{Error, Result};

/// Work of fewer products than this, about a millisecond, stays on the calling thread.
const PARALLEL_STEPS: f64 = 1e6;
/// Less than the binary logarithm of every prime in use.
const BITS_PER_PRIME: f64 = PRIME_BITS as f64 - 0.001;

/// A recurrence for the *shares* of some counts: each count over the factorial of its moves.
/// No share is above 1.
pub(crate) trait Shares: Sync {
    /// Fills `table` with shares modulo the field's primes. Must be `#[inline(always)]`.
    fn fill<L: Lanes>(&self, field: Field<L>, table: &mut [Vector], budget: &Budget) -> Result<()>;
}

/// A count that is wanted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Term {
    /// Where its share is in the table.
    pub place: usize,
    pub moves: u64,
}

/// The size of a recurrence.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    /// The length of the table.
    pub entries: f64,
    /// The multiplications that fill it once.
    pub products: f64,
}

/// The groups of primes that hold a count of plays of this length, with one prime to spare.
fn groups_for(moves: f64) -> f64 {
    ((((log2_factorial(moves) + 1.0) / BITS_PER_PRIME).ceil() + 1.0) / LANES as f64).ceil()
}

impl Cost {
    /// Refuses `what` if it is past a limit, given the moves of each wanted count.
    pub fn check(
        self,
        moves: impl Iterator<Item = f64>,
        budget: &Budget,
        what: &str,
    ) -> Result<()> {
        let (mut most, mut sum, mut squares) = (0.0, 0.0, 0.0);
        for groups in moves.map(groups_for) {
            (most, sum, squares) = (groups.max(most), sum + groups, squares + groups * groups);
        }
        budget.check_steps(LANES as f64 * (most * self.products + 4.0 * squares), what)?;
        // One table, its layout, and each count as residues, as digits and as a number.
        budget.check_memory(48.0 * self.entries + 96.0 * sum, what)
    }
}

/// The counts `terms` of a recurrence whose `cost` has been checked.
pub(crate) fn counts<L: Lanes>(
    lanes: L,
    shares: &impl Shares,
    cost: Cost,
    terms: &[Term],
    budget: &Budget,
) -> Result<Vec<BigUint>> {
    let mut order: Vec<usize> = (0..terms.len()).collect();
    order.sort_by_key(|&index| terms[index].moves);
    let sorted: Vec<Term> = order.iter().map(|&index| terms[index]).collect();
    let needs: Vec<usize> = sorted.iter().map(|term| groups_for(term.moves as f64) as _).collect();
    let groups = needs.last().copied().unwrap_or(0);
    let candidates = (0..1u64 << PRIME_BITS).rev().step_by(2);
    let primes: Vec<u64> = candidates.filter(|&n| is_prime(n)).take(groups * LANES).collect();
    let fields: Vec<_> = primes.as_chunks().0.iter().map(|&four| Field::new(lanes, four)).collect();

    // Each thread has a table, so as many work as the memory limit has room for.
    let parallel = groups as f64 * cost.products > PARALLEL_STEPS;
    let mut threads = if parallel { rayon::current_num_threads() } else { 1 };
    let held = 96.0 * needs.iter().sum::<usize>() as f64;
    let bytes = |threads: usize| held + 48.0 * cost.entries * threads as f64;
    while threads > 1 && budget.check_memory(bytes(threads), "").is_err() {
        threads -= 1;
    }

    // Row g holds the residues, modulo group g, of the terms long enough to need it.
    let mut rows = vec![Vec::new(); groups];
    let done = AtomicU64::new(0);
    each_part(&mut rows, threads, |first, rows| {
        let mut table = vec![Vector::default(); cost.entries as usize];
        for (group, row) in (first..).zip(rows) {
            let (field, terms) = (fields[group], &sorted[needs.partition_point(|&n| n <= group)..]);
            lanes.enter(
                #[inline(always)]
                || shares.fill(field, &mut table, budget),
            )?;
            *row = lanes.enter(
                #[inline(always)]
                || times_factorials(field, &table, terms),
            );
            budget.report(done.fetch_add(1, Ordering::Relaxed) + 1, Some(groups as u64))?;
        }
        Ok(())
    })?;

    // Dealt out in turn, so that each thread has long and short counts alike.
    let threads = threads.min(terms.len()).max(1);
    let mut hands = vec![Vec::new(); threads];
    each_part(&mut hands, threads, |first, hand| {
        let dealt = (first..terms.len()).step_by(threads);
        let residues = |term: usize| -> Vec<Vector> {
            rows[..needs[term]].iter().map(|row| row[row.len() - (terms.len() - term)]).collect()
        };
        hand[0] = rebuild(&fields, &primes, dealt.map(residues).collect(), budget)?;
        Ok(())
    })?;
    let mut counts = vec![BigUint::ZERO; terms.len()];
    for (rank, &index) in order.iter().enumerate() {
        counts[index] = std::mem::take(&mut hands[rank % threads][rank / threads]);
    }
    Ok(counts)
}

/// Cuts `items` into at most `threads` parts, and gives each to `work` with its first index.
fn each_part<T: Send>(
    items: &mut [T],
    threads: usize,
    work: impl Fn(usize, &mut [T]) -> Result<()> + Sync,
) -> Result<()> {
    if threads == 1 {
        return work(0, items);
    }
    let size = items.len().div_ceil(threads);
    items.par_chunks_mut(size).enumerate().try_for_each(|(part, items)| work(part * size, items))
}

/// The residues of `terms`, which are in order of their moves.
#[inline(always)]
fn times_factorials<L: Lanes>(field: Field<L>, table: &[Vector], terms: &[Term]) -> Vec<Vector> {
    let mut residues = Vec::with_capacity(terms.len());
    let (mut factorial, mut reached) = (ONE, 0);
    for term in terms {
        while reached < term.moves {
            // As many factors at a time as one multiplication takes.
            let mut factors = 1u64;
            while reached < term.moves && factors.saturating_mul(reached + 1) <= 1 << 50 {
                reached += 1;
                factors *= reached;
            }
            factorial = field.mul(factorial, Vector::splat(factors as f64));
        }
        residues.push(field.mul(factorial, table[term.place]));
    }
    residues
}

/// The numbers with the given residues, by Garner's method: the residues become the digits of a
/// mixed radix of the primes. The top digit is the spare prime's, and must come out as zero.
fn rebuild<L: Lanes>(
    fields: &[Field<L>],
    primes: &[u64],
    mut numbers: Vec<Vec<Vector>>,
    budget: &Budget,
) -> Result<Vec<BigUint>> {
    let groups = numbers.iter().map(Vec::len).max().unwrap_or(0);
    for (group, &field) in fields[..groups].iter().enumerate() {
        budget.report(group as u64, Some(groups as u64))?;
        field.lanes.enter(
            #[inline(always)]
            || find_digits(field, group, primes, &mut numbers),
        );
    }
    let from_digits = |digits: Vec<Vector>| {
        budget.check_cancelled()?;
        if digits.last().is_some_and(|top| top.0[LANES - 1] != 0.0) {
            return Err(Error::broken_law("a count failed its check; please report this"));
        }
        let mut limbs = Vec::new();
        for place in (0..digits.len() * LANES).rev() {
            let digit = digits[place / LANES].0[place % LANES];
            mul_add::<Binary>(&mut limbs, primes[place].into(), digit as u64);
        }
        Ok(from_limbs(&limbs))
    };
    numbers.into_iter().map(from_digits).collect()
}

/// Turns each number's residues at `group` into digits, given the digits before them.
#[inline(always)]
fn find_digits<L: Lanes>(
    field: Field<L>,
    group: usize,
    primes: &[u64],
    numbers: &mut [Vec<Vector>],
) {
    let known = group * LANES;
    // What each digit is worth, modulo this group's primes.
    let mut weights = vec![ONE; known + LANES];
    for place in 1..weights.len() {
        weights[place] = field.mul(weights[place - 1], Vector::splat(primes[place - 1] as f64));
    }
    let (before, own) = weights.split_at(known);
    let inverses = field.invert(Vector(std::array::from_fn(|lane| own[lane].0[lane])));
    for number in numbers.iter_mut().filter(|number| number.len() > group) {
        let digit = |place: usize| Vector::splat(number[place / LANES].0[place % LANES]);
        let so_far = field.dot(
            known,
            #[inline(always)]
            |place| (before[place], digit(place)),
        );
        let mut rest = field.sub(number[group], so_far);
        for (lane, &weight) in own.iter().enumerate() {
            let digit = field.least(field.mul(rest, inverses), lane);
            rest = field.sub(rest, field.mul(weight, Vector::splat(digit)));
            number[group].0[lane] = digit;
        }
    }
}
