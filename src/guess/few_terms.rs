//! A holonomic recurrence with more unknowns than there are equations. The true one has far shorter
//! coefficients than the accidental solutions, so lattice reduction finds it (Kauers and Koutschan,
//! *Guessing with little data*).

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{ToPrimitive, Zero};
use rayon::prelude::*;

use super::evidence::{Evidence, WHOLE_TERMS, WITHHELD};
use super::factors::{evaluate, trimmed};
use super::formula::{Formula, Rule, Shape};
use super::lattice::Lattice;
use super::recurrence::Recurrence;
use crate::arith::primes::is_prime;
use crate::error::Result;

/// The order and degree of each search, by rounds. A search also finds all that are smaller.
const ROUNDS: [&[(usize, usize)]; 3] = [
    &[(2, 5), (3, 4), (5, 3), (8, 2), (10, 1), (12, 0), (16, 0), (24, 0), (32, 0)],
    &[(2, 12), (3, 10), (4, 9), (6, 6), (8, 4), (12, 2), (16, 1)],
    &[(5, 13), (8, 11)],
];
/// A search needs so many bits in the terms for each unknown.
const BITS_PER_UNKNOWN: [u64; 3] = [6, 10, 20];
/// The first equations, which a search leaves out since first terms are often exceptions.
const EXCEPTIONS: usize = 2;
/// The operations on one entry that a search may take: about a second.
const MOST_WORK: u64 = 2_000_000_000;
/// The withheld terms have at least so many bits in all.
const WITHHELD_BITS: u64 = 48;
const LARGEST_PRIME: u64 = 1 << 20;

pub(super) fn find(evidence: &Evidence) -> Result<Option<Formula>> {
    let Some(shown) = evidence.len().checked_sub(WITHHELD) else { return Ok(None) };
    let bits = |terms: &[BigInt]| terms.iter().map(BigInt::bits).sum::<u64>();
    if shown < 4 || bits(&evidence.terms[shown..]) < WITHHELD_BITS {
        return Ok(None);
    }
    for (round, bits_per_unknown) in ROUNDS.into_iter().zip(BITS_PER_UNKNOWN) {
        let is_open = |&&(order, degree): &&(usize, usize)| {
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

fn search(evidence: &Evidence, (order, degree): (usize, usize)) -> Result<Option<Formula>> {
    // Coefficients are shortest in powers of the index at the middle of the recurrence.
    let centre = evidence.first - evidence.first.clamp(0, 2) + order as i64 / 2;
    let row = |place: usize, residues: &[u64], modulus: u64| -> Vec<u64> {
        let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64;
        let point = (evidence.index(place) - centre).rem_euclid(modulus as i64) as u64;
        let powers = |back| {
            std::iter::successors(Some(residues[place - back]), move |&it| Some(times(it, point)))
        };
        (0..=order).flat_map(|back| powers(back).take(degree + 1)).collect()
    };
    let (places, large) = (order + EXCEPTIONS..evidence.len() - WITHHELD, evidence.first_prime);
    let large_residues = evidence.residues(0..evidence.len(), large);
    let large_rows: Vec<_> =
        places.clone().map(|place| row(place, &large_residues, large.value())).collect();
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
            match lattice.shortest().filter(|_| lattice.work < MOST_WORK) {
                None => return Ok(None),
                Some(vector) if solves(vector) => {
                    return Ok(judged(vector, degree, centre, evidence));
                }
                Some(_) => {}
            }
        }
    }
    Ok(None)
}

/// The recurrence of `vector`, if it meets the rule of evidence.
fn judged(vector: &[i64], degree: usize, centre: i64, evidence: &Evidence) -> Option<Formula> {
    let rows: Vec<&[i64]> = vector.chunks(degree + 1).collect();
    let is_filled = |row: &&[i64]| row.iter().any(|&c| c != 0);
    let (first, last) = (rows.iter().position(is_filled)?, rows.iter().rposition(is_filled)?);
    let mut coefficients: Vec<_> =
        rows[first..=last].iter().map(|row| shifted(row, first as i64 - centre)).collect();
    let length = coefficients.iter().map(|p| trimmed(p).len()).max()?;
    let common = coefficients.iter().flatten().fold(BigInt::ZERO, |common, c| common.gcd(c));
    coefficients.iter_mut().for_each(|p| *p = p[..length].iter().map(|c| c / &common).collect());

    let (terms, order) = (evidence.terms, last - first);
    let gives = |&place: &usize| {
        let values: Vec<_> =
            coefficients.iter().map(|p| evaluate(p, evidence.index(place))).collect();
        let total: BigInt =
            values.iter().zip(terms[..=place].iter().rev()).map(|(p, a)| p * a).sum();
        total.is_zero() && (!values[0].is_zero() || place < order + EXCEPTIONS + WITHHELD)
    };
    let skipped = terms.len() - order - (order..terms.len()).rev().take_while(gives).count();
    let own_bits: u64 =
        vector.iter().map(|c| u64::from(u64::BITS - c.unsigned_abs().leading_zeros())).sum();
    let term_bits: u64 = terms[skipped + order..].iter().map(BigInt::bits).sum();
    let most_skipped = (EXCEPTIONS + rows.len() - 1 - last).min(terms.len() / 3);
    if skipped > most_skipped || 3 * own_bits > 2 * term_bits {
        return None;
    }
    let fit = evidence.fit_of_few_terms(skipped, [own_bits, term_bits]);
    let recurrence = Recurrence::new(coefficients, terms, fit);
    recurrence.further_terms().take(WHOLE_TERMS).try_for_each(|term| term.ok().map(drop))?;
    let text = recurrence.to_string();
    Some(Formula {
        shape: Shape::FewTermRecurrence,
        text,
        expression: None,
        fit,
        rule: Rule::Recurrence(recurrence),
    })
}

/// p(n + by), by Horner's rule.
fn shifted(polynomial: &[i64], by: i64) -> Vec<BigInt> {
    let mut result = Vec::<BigInt>::new();
    for &c in polynomial.iter().rev() {
        result.insert(0, c.into());
        for power in 1..result.len() {
            let product = &result[power] * by;
            result[power - 1] += product;
        }
    }
    result
}
