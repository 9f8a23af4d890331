//! A holonomic recurrence with more unknowns than there are equations. The true one has far shorter
//! coefficients than the accidental solutions, so lattice reduction finds it (Kauers and Koutschan,
//! *Guessing with little data*).
//!
//! Its evidence is that it predicts some withheld terms. What that is worth cannot be read from
//! their length. Take 4ⁿ plus a random bit: a(n) − 4·a(n−1) is tiny, so a short multiple of that
//! recurrence may hit three long terms by luck. So the other short vectors that the reduction meets,
//! at this size and at some small ones, are kept as *rivals*. If a false one comes close to the
//! withheld terms, hitting them was easy.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};
use rayon::prelude::*;

use super::evidence::{Evidence, Fit, WITHHELD};
use super::factors::{common_factor, divide, multiply_add, trimmed};
use super::formula::{Formula, Shape};
use super::lattice::Lattice;
use super::prime::Prime;
use super::recurrence::{Recurrence, values};
use crate::arith::primes::is_prime;
use crate::arith::recurrence::convolution;
use crate::error::Result;

/// The order and the degree of a search. Its vectors list the coefficients of a(n), a(n−1) and so
/// on, each a polynomial in the distance of n from the [`centre`].
type Size = (usize, usize);
type Vector = Vec<i64>;

/// The size of each search, by rounds. A search also finds all that are smaller.
const ROUNDS: [&[Size]; 3] = [
    &[(2, 5), (3, 4), (5, 3), (8, 2), (10, 1), (12, 0), (16, 0), (24, 0), (32, 0)],
    &[(2, 12), (3, 10), (4, 9), (6, 6), (8, 4), (12, 2), (16, 1)],
    &[(5, 13), (8, 11)],
];
/// A search needs this many bits in the terms for each unknown.
const BITS_PER_UNKNOWN: [u64; 3] = [6, 10, 20];
/// The first equations, which a search leaves out since first terms are often exceptions.
const EXCEPTIONS: usize = 2;
/// The operations on one entry that a search may take: about a second.
const MOST_WORK: u64 = 2_000_000_000;
/// Every false rival must miss the withheld terms by at least this many bits in all.
const WITHHELD_BITS: u64 = 48;
/// The vectors that are kept as rivals after each congruence.
const RIVALS: usize = 4;
/// Among many unknowns, accidental short vectors can hide a short rival. At these sizes they cannot.
const RIVAL_SIZES: [Size; 8] = [(2, 0), (3, 0), (4, 0), (6, 0), (2, 1), (4, 1), (2, 2), (4, 2)];
/// The recurrence must go on in whole numbers for this many terms.
const WHOLE_TERMS: usize = 100;
const LARGEST_PRIME: u64 = 1 << 20;

pub(super) fn find(evidence: &Evidence) -> Result<Option<Formula>> {
    let Some(shown) = evidence.len().checked_sub(WITHHELD) else { return Ok(None) };
    let bits = |terms: &[BigInt]| terms.iter().map(BigInt::bits).sum::<u64>();
    if shown < 4 || bits(&evidence.terms[shown..]) < WITHHELD_BITS {
        return Ok(None);
    }
    for (round, bits_per_unknown) in ROUNDS.into_iter().zip(BITS_PER_UNKNOWN) {
        let is_open = |&&(order, degree): &&Size| {
            let (unknowns, equations) = ((order + 1) * (degree + 1), shown.saturating_sub(order));
            // With equations to spare, the classic search would have found it.
            (EXCEPTIONS + 3..unknowns + order + 2 * WITHHELD).contains(&equations)
                && bits(&evidence.terms[order..shown]) >= bits_per_unknown * unknowns as u64
        };
        let sizes: Vec<_> = round.iter().filter(is_open).collect();
        let found: Vec<_> =
            sizes.par_iter().map(|&&size| search(evidence, size)).collect::<Result<_>>()?;
        if let Some(formula) = found.into_iter().flatten().next() {
            return Ok(Some(formula));
        }
    }
    Ok(None)
}

/// Coefficients are shortest in powers of the index at the middle of the recurrence.
fn centre(evidence: &Evidence, order: usize) -> i64 {
    evidence.first - evidence.first.clamp(0, 2) + order as i64 / 2
}

/// A short vector that satisfies all but the first and the withheld equations, if one is found. The
/// shortest vectors on the way to it are added to `rivals`.
fn reduce(evidence: &Evidence, size: Size, rivals: &mut Vec<Vector>) -> Result<Option<Vector>> {
    let (order, degree) = size;
    let centre = centre(evidence, order);
    let row = |place: usize, residues: &[u64], modulus: u64| -> Vec<u64> {
        let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64;
        let point = (evidence.index(place) - centre).rem_euclid(modulus as i64) as u64;
        let powers = |back| {
            std::iter::successors(Some(residues[place - back]), move |&it| Some(times(it, point)))
        };
        (0..=order).flat_map(|back| powers(back).take(degree + 1)).collect()
    };
    let (places, large) = (order + EXCEPTIONS..evidence.len() - WITHHELD, Prime::FIRST);
    let large_residues = evidence.residues(0..evidence.len(), large);
    let large_rows: Vec<_> =
        places.clone().map(|place| row(place, &large_residues, large.value)).collect();
    let solves = |vector: &[i64]| {
        let times = |sum, (&c, &entry)| large.add(sum, large.mul(large.reduce_word(c), entry));
        large_rows.iter().rev().all(|row| vector.iter().zip(row).fold(0, times) == 0)
    };
    let mut lattice = Lattice::new((order + 1) * (degree + 1));
    for prime in (0..LARGEST_PRIME).rev().filter(|&it| is_prime(it)) {
        let reduce = |term: &BigInt| term.mod_floor(&prime.into()).to_u64().unwrap_or(0);
        let residues: Vec<u64> = evidence.terms.iter().map(reduce).collect();
        for place in places.clone().rev() {
            evidence.budget.check_cancelled()?;
            lattice.restrict(&row(place, &residues, prime), prime);
            rivals.extend_from_slice(lattice.shortest(RIVALS));
            match lattice.shortest(1).first().filter(|_| lattice.work < MOST_WORK) {
                None => return Ok(None),
                Some(vector) if solves(vector) => return Ok(Some(vector.clone())),
                Some(_) => {}
            }
        }
    }
    Ok(None)
}

/// The recurrence that a search of this size finds, if it meets the rule of evidence.
fn search(evidence: &Evidence, size: Size) -> Result<Option<Formula>> {
    let (terms, len, mut rivals) = (evidence.terms, evidence.len(), Vec::new());
    let Some(vector) = reduce(evidence, size, &mut rivals)? else { return Ok(None) };
    let rows: Vec<&[i64]> = vector.chunks(size.1 + 1).collect();
    let filled: Vec<_> = (0..rows.len()).filter(|&i| rows[i].iter().any(|&c| c != 0)).collect();
    let (Some(&first), Some(&last)) = (filled.first(), filled.last()) else { return Ok(None) };
    let in_n = |row: &&[i64]| shifted(row, first as i64 - centre(evidence, size.0));
    let whole: Vec<_> = rows[first..=last].iter().map(in_n).collect();
    let Some(coefficients) = without_common_factor(&whole) else { return Ok(None) };

    let order = last - first;
    let skipped = evidence.skipped(order, &|place| {
        let values = values(&coefficients, evidence.index(place));
        convolution(&values, &terms[..=place]).is_zero()
            && (!values[0].is_zero() || place < order + EXCEPTIONS + WITHHELD)
    })?;
    let own_bits: u64 = vector.iter().map(|&c| BigInt::from(c).bits()).sum();
    let term_bits: u64 = terms[skipped + order..].iter().map(BigInt::bits).sum();
    // Beyond those that the search left out, a common factor may have hidden a few exceptions.
    let most_skipped = (EXCEPTIONS + rows.len() - 1 - last + WITHHELD).min(len / 3);
    if skipped > most_skipped || 3 * own_bits > 2 * term_bits {
        return Ok(None);
    }
    let mut bits = closest_miss(evidence, size, &rivals, skipped);
    for small in RIVAL_SIZES.into_iter().filter(|it| it.0 <= size.0 && it.1 <= size.1) {
        rivals.clear();
        reduce(evidence, small, &mut rivals)?;
        bits = bits.into_iter().chain(closest_miss(evidence, small, &rivals, skipped)).min();
    }
    // A near miss has short multiples that the reduction may pass by, so the plainest is tried itself.
    let geometric = Vec::from_iter(nearest_ratio(terms).map(|ratio| vec![-1, ratio]));
    bits = bits.into_iter().chain(closest_miss(evidence, (1, 0), &geometric, skipped)).min();
    let (from, to) = (evidence.index(skipped), evidence.index(len - 1));
    let fit = Fit { from, to, spare: 0, withheld_bits: bits };
    let recurrence = Recurrence::new(coefficients, terms, fit);
    let is_sound = bits >= Some(WITHHELD_BITS)
        && recurrence.further_terms().take(WHOLE_TERMS).all(|term| term.is_ok());
    let shape = Shape::FewTermRecurrence;
    Ok(is_sound.then(|| Formula { shape, ..Formula::of_recurrence(recurrence) }))
}

/// The whole number that is nearest to the last term over the one before it.
fn nearest_ratio(terms: &[BigInt]) -> Option<i64> {
    let [.., before, last] = terms else { return None };
    (!before.is_zero()).then(|| (last * 2u32 + before).div_floor(&(before * 2u32)).to_i64())?
}

/// The fewest bits by which a false rival misses the withheld terms, in all. A rival that holds past
/// the `skipped` first terms is not false: it is a multiple of the recurrence that was found.
fn closest_miss(evidence: &Evidence, size: Size, rivals: &[Vector], skipped: usize) -> Option<u64> {
    let (terms, len, centre) = (evidence.terms, evidence.len(), centre(evidence, size.0));
    let claimed = (size.0 + skipped.max(EXCEPTIONS)).min(len - WITHHELD)..len;
    let miss = |rival: &Vector| {
        let rows: Vec<_> = rival.chunks(size.1 + 1).map(|row| shifted(row, -centre)).collect();
        let error = |at: usize| convolution(&values(&rows, evidence.index(at)), &terms[..=at]);
        claimed.clone().rfind(|&at| !error(at).is_zero())?;
        let errors: Vec<_> = (len - WITHHELD..len).map(error).filter(|it| !it.is_zero()).collect();
        // A common factor does not count. For 7ⁿ + 2ⁿ·(a random bit), the errors of a(n) = 7·a(n−1)
        // are long, but they are small multiples of 2ⁿ.
        let common = errors.iter().fold(BigInt::ZERO, |common, error| common.gcd(error));
        Some(errors.iter().map(|error| (error / &common).bits()).sum())
    };
    rivals.iter().filter_map(miss).min()
}

/// The `polynomials`, of which the first is not zero, in lowest terms and cut to one length. The
/// reduction may give a multiple of a recurrence: that by n − centre is just as short.
fn without_common_factor(polynomials: &[Vec<BigInt>]) -> Option<Vec<Vec<BigInt>>> {
    let content = polynomials.iter().flatten().fold(BigInt::ZERO, |content, c| content.gcd(c));
    let factor = polynomials.iter().fold(polynomials[0].clone(), |all, p| common_factor(&all, p));
    let factor: Vec<_> = factor.iter().map(|c| c * &content).collect();
    let length = polynomials.iter().map(|p| trimmed(p).len()).max()?;
    polynomials.iter().map(|p| divide(&p[..length], &factor).map(|[it, _]| it)).collect()
}

/// p(n + by), by Horner's rule.
fn shifted(polynomial: &[i64], by: i64) -> Vec<BigInt> {
    let mut result = Vec::new();
    polynomial.iter().rev().for_each(|&c| multiply_add(&mut result, by, c.into()));
    result
}
