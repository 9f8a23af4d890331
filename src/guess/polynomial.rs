//! A polynomial in n.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::One;

use super::evidence::{Evidence, MARGIN};
use super::factors::{evaluate, multiply_add, trimmed};
use super::formula::{Formula, Shape};
use super::prime::{LONGEST_BITS, Prime};
use super::rule::Rule;
use super::text::{expanded, operand};
use crate::error::Result;

const MAX_DEGREE: usize = 200;

pub(super) fn find(evidence: &Evidence) -> Result<Option<Formula>> {
    let Some(degree) = likely_degree(evidence) else { return Ok(None) };
    let len = evidence.len();
    let (numerator, denominator) = interpolate(evidence, len - 1 - degree);
    if numerator.iter().any(|c| c.bits() > LONGEST_BITS) {
        return Ok(None);
    }
    let skipped = evidence.skipped(0, &|place| {
        evaluate(&numerator, evidence.index(place)) == &evidence.terms[place] * &denominator
    })?;
    let Some(fit) = evidence.fit(skipped, (len - skipped).saturating_sub(degree + 1), 0) else {
        return Ok(None);
    };
    let mut expression = expanded(&numerator, "n");
    if !denominator.is_one() {
        expression = format!("{}/{denominator}", operand(expression));
    }
    let shape =
        Shape::Polynomial { numerator: numerator.clone(), denominator: denominator.clone() };
    // It is whole at so many neighbouring indices that it is whole at all.
    let rule = Rule::new(move |n, _, _| Ok(Some(evaluate(&numerator, n) / &denominator)));
    Ok(Some(Formula::of_term(shape, fit, expression, rule)))
}

/// The least degree whose next differences vanish, modulo a prime, on the later half of the terms.
fn likely_degree(evidence: &Evidence) -> Option<usize> {
    let (len, prime) = (evidence.len(), Prime::FIRST);
    let mut differences = evidence.residues(len.saturating_sub(4 * MAX_DEGREE)..len, prime);
    (0..=MAX_DEGREE).find(|_| {
        differences = differences.windows(2).map(|pair| prime.sub(pair[1], pair[0])).collect();
        let zeros = differences.iter().rev().take_while(|&&step| step == 0).count();
        zeros >= MARGIN.max(differences.len() / 2)
    })
}

/// Newton's polynomial through the terms from `start` on, as a numerator and a denominator.
fn interpolate(evidence: &Evidence, start: usize) -> (Vec<BigInt>, BigInt) {
    let mut differences = evidence.terms[start..].to_vec();
    for done in 1..differences.len() {
        for place in (done..differences.len()).rev() {
            differences[place] = &differences[place] - &differences[place - 1];
        }
    }
    let (mut numerator, mut denominator) = (Vec::<BigInt>::new(), BigInt::one());
    for (k, difference) in differences.iter().enumerate().rev() {
        // Multiplies by n minus the k-th index, and adds the k-th difference over k!.
        multiply_add(&mut numerator, -evidence.index(start + k), difference * &denominator);
        denominator *= k.max(1);
    }
    let common = numerator.iter().fold(denominator.clone(), |common, c| (c % &common).gcd(&common));
    (trimmed(&numerator).iter().map(|c| c / &common).collect(), denominator / common)
}

pub(super) fn ruled_out(terms: usize) -> String {
    format!("a polynomial of degree up to {}", (terms - 1 - MARGIN).min(MAX_DEGREE))
}
