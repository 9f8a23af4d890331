//! Terms that are sums over divisors, a(n) = Σ b(d), so that their generating function is a Lambert
//! series. The Möbius transform gives b.

use num_bigint::BigInt;

use super::evidence::{Evidence, MARGIN};
use super::formula::{Formula, Shape};
use super::rule::Rule;
use super::summand::{self, Summand};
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
        let found = summand::find(&summands, evidence.budget)?;
        let Some(Summand { expression, remark, formula }) = found else { continue };
        let Some(fit) = evidence.fit(skipped, formula.fit.spare, 0) else { continue };
        let from = evidence.index(skipped);
        let multiple = if from == 1 { "n".into() } else { format!("n{:+}", 1 - from) };
        let text = match remark {
            None => format!("a(n) = Sum_{{k|{multiple}}} ({expression}) for n >= {from}"),
            Some(remark) => {
                format!("a(n) = Sum_{{k|{multiple}}} b(k) for n >= {from}, where b {remark}")
            }
        };
        let expression = format!("sumdiv({multiple}, k, {expression})");
        let rule = rule(summands, formula.rule);
        return Ok(Some(Formula { shape: Shape::DivisorSum, fit, text, expression, rule }));
    }
    Ok(None)
}

/// Runs on from the `summands` of the terms. The later summands follow `later`.
fn rule(mut summands: Vec<BigInt>, later: Rule) -> Rule {
    Rule::new(move |_, _, budget| {
        let n = summands.len() + 1;
        let small = (1..=n.isqrt()).filter(|&d| n.is_multiple_of(d));
        let divisors = small.flat_map(|d| [d, n / d].into_iter().take(1 + usize::from(d * d < n)));
        let last = later.push(n as i64, &mut summands, budget)?;
        Ok(last.map(|_| divisors.map(|d| &summands[d - 1]).sum()))
    })
}
