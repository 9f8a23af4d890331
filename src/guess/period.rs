//! An eventual period.

use num_bigint::BigInt;

use super::evidence::{Evidence, MARGIN};
use super::formula::{Formula, Shape};
use super::rule::Rule;
use super::text::earlier_term;

/// Read backwards, the terms start with their periodic part. So the longest border of each prefix
/// (Knuth, Morris and Pratt) is the number of terms that its least period predicts.
fn borders(terms: &[BigInt]) -> Vec<usize> {
    let len = terms.len();
    let term = |back: usize| &terms[len - 1 - back];
    let mut borders = vec![0; len + 1];
    for end in 1..len {
        let mut border = borders[end];
        while border > 0 && term(border) != term(end) {
            border = borders[border];
        }
        borders[end + 1] = border + usize::from(term(border) == term(end));
    }
    borders
}

pub(super) fn find(evidence: &Evidence, modulus: Option<u64>) -> Option<Formula> {
    let (len, borders) = (evidence.len(), borders(evidence.terms));
    // Three whole periods: sequences with none, such as the Fibonacci word, often show two.
    let periods = (1..=len).filter_map(|covered| {
        let length = covered - borders[covered];
        Some((length, evidence.fit(len - covered, borders[covered], 2 * length)?))
    });
    let (length, fit) = periods.max_by_key(|(_, fit)| fit.spare)?;
    let (earlier, from) = (earlier_term(length), fit.from + length as i64);
    let text = match modulus {
        Some(modulus) => format!("a(n) == {earlier} (mod {modulus}) for n >= {from}"),
        None => format!("a(n) = {earlier} for n >= {from}"),
    };
    let rule = Rule::new(move |_, earlier, _| Ok(Some(earlier[earlier.len() - length].clone())));
    Some(Formula { shape: Shape::Period { length }, fit, text, expression: String::new(), rule })
}

/// The terms say little of a period that starts late, so this names any that they end in.
pub(super) fn ruled_out(first: i64, terms: &[BigInt], modulus: Option<u64>) -> String {
    let (len, borders) = (terms.len(), borders(terms));
    let modulo = modulus.map(|modulus| format!(" modulo {modulus}")).unwrap_or_default();
    let early =
        format!("a period of up to {}{modulo} from the first term on", (len / 3).min(len - MARGIN));
    let is_seen_twice =
        |&covered: &usize| borders[covered] >= MARGIN.max(covered - borders[covered]);
    let covered = (1..=len).filter(is_seen_twice).max_by_key(|&covered| borders[covered]);
    let Some(covered) = covered else { return early };
    let (length, from) = (covered - borders[covered], first + (len - covered) as i64);
    format!("{early}; one of {length} from n = {from} fits, but needs more terms")
}
