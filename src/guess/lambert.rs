//! Terms that are sums over divisors, a(n) = Σ b(d), so that their generating function is a Lambert
//! series. The Möbius transform gives b.

use num_bigint::BigInt;

use super::answer::Guess;
use super::euler::Summand;
use super::evidence::{Evidence, MARGIN};
use super::formula::{self, Formula, Rule, Shape};
use crate::budget::Budget;
use crate::error::Result;

/// b(1), b(2), … from a(1), a(2), …
fn mobius_transform(terms: &[BigInt]) -> Vec<BigInt> {
    let mut summands = terms.to_vec();
    for d in 1..=terms.len() {
        let own = summands[d - 1].clone();
        summands.iter_mut().skip(2 * d - 1).step_by(d).for_each(|multiple| *multiple -= &own);
    }
    summands
}

/// The first term may be one apart, as a theta series' constant is.
pub(super) fn find(evidence: &Evidence) -> Result<Option<Formula>> {
    for skipped in (0..2).filter(|skipped| evidence.len() > skipped + MARGIN) {
        let summands = mobius_transform(&evidence.terms[skipped..]);
        let found = Guess::of_simple_shapes(&Evidence::new(1, &summands, evidence.budget))?;
        let Some(Summand { expression, remark, spare }) = Summand::new(&found, &summands) else {
            continue;
        };
        let Some(fit) = evidence.fit(skipped, spare, 0) else { continue };
        let from = evidence.index(skipped);
        let multiple = if from == 1 { "n".into() } else { format!("n{:+}", 1 - from) };
        let text = match remark {
            None => format!("a(n) = Sum_{{k|{multiple}}} ({expression}) for n >= {from}"),
            Some(remark) => {
                format!("a(n) = Sum_{{k|{multiple}}} b(k) for n >= {from}, where b {remark}")
            }
        };
        let (expression, rule) =
            (Some(format!("sumdiv({multiple}, k, {expression})")), Rule::Lambert(found.into()));
        return Ok(Some(Formula { shape: Shape::DivisorSum, text, expression, fit, rule }));
    }
    Ok(None)
}

pub(super) fn extend(
    found: &Guess,
    terms: &mut Vec<BigInt>,
    count: usize,
    budget: &Budget,
) -> Result<()> {
    let known = found.last_index() as usize;
    let mut summands = mobius_transform(&terms[terms.len() - known..]);
    summands.extend(found.predict(count, &budget.quiet())?);
    formula::extend(1 + known as i64 - terms.len() as i64, terms, count, budget, &mut |n, _| {
        let n = n as usize;
        let small = (1..=n.isqrt()).filter(|&d| n.is_multiple_of(d));
        let divisors = small.flat_map(|d| [d, n / d].into_iter().take(1 + usize::from(d * d < n)));
        Ok(Some(divisors.map(|d| &summands[d - 1]).sum()))
    })
}
