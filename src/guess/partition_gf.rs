//! A polynomial over factors 1 − xᵏ, as the generating functions of restricted partitions are. Each
//! factor is one unknown, where a denominator of any form would have k.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::evidence::{Evidence, MARGIN};
use super::formula::{Formula, Shape};
use super::rule::Rule;
use super::text::Monomial;
use crate::error::Result;

const MOST_FACTORS: usize = 10;
const MOST_TERMS: usize = 400;
/// The partial products that the search keeps after each factor.
const BEAM: usize = 24;

/// The product of (1 − xᵏ)^e, for each (k, e).
pub(super) fn factors(powers: &[(usize, i64)]) -> Monomial {
    let base = |k: usize| if k == 1 { "(1-x)".into() } else { format!("(1-x^{k})") };
    powers.iter().fold(Monomial::default(), |product, &(k, e)| product.times_power(&base(k), e))
}

fn times_factor(series: &[i128], k: usize) -> Vec<i128> {
    let earlier = std::iter::repeat_n(&0, k).chain(series);
    series.iter().zip(earlier).map(|(term, earlier)| term - earlier).collect()
}

/// A beam search for the factors that leave the later terms smallest. It never sees the last ones.
pub(super) fn find(evidence: &Evidence) -> Result<Option<Formula>> {
    let zeros = evidence.leading_zeros();
    let small = evidence.terms[zeros..].iter().map(|term| term.to_i64().map(i128::from));
    let series: Option<Vec<_>> = small.collect();
    let series = series.filter(|it| (3 * MARGIN..=MOST_TERMS).contains(&it.len()));
    let Some(series) = series else { return Ok(None) };
    let (len, mut beam) = (series.len(), vec![(0, Vec::new(), series)]);
    let judged = len / 2..len - MARGIN;
    for _ in 0..MOST_FACTORS {
        evidence.budget.check_cancelled()?;
        let mut next = Vec::new();
        for (_, chosen, series) in &beam {
            for k in 1..=len / 3 {
                let (mut chosen, product) = ([&chosen[..], &[k]].concat(), times_factor(series, k));
                chosen.sort_unstable();
                let size: i128 = product[judged.clone()].iter().map(|c| c.abs()).sum();
                next.push((size, chosen, product));
            }
        }
        crate::sort::by_key(&mut next, |(size, chosen, _)| {
            (*size, chosen.iter().sum::<usize>(), chosen.clone())
        });
        next.dedup_by(|a, b| a.1 == b.1);
        next.truncate(BEAM);
        if let Some((0, chosen, numerator)) = next.first() {
            return Ok(written(chosen, numerator, evidence));
        }
        beam = next;
    }
    Ok(None)
}

/// The formula, if the zeros after the numerator span the longest factor twice, as a period's must.
fn written(chosen: &[usize], product: &[i128], evidence: &Evidence) -> Option<Formula> {
    let numerator: Vec<BigInt> =
        product[..=product.iter().rposition(|&c| c != 0)?].iter().map(|&c| c.into()).collect();
    let (degree, longest) = (chosen.iter().sum::<usize>(), chosen.last()?);
    let exceptions = (evidence.leading_zeros() + numerator.len()).saturating_sub(degree);
    let spare = (product.len() - numerator.len()).saturating_sub(chosen.len());
    let fit =
        evidence.fit(0, spare, MARGIN.max(2 * longest).max(numerator.len() / 2) + exceptions)?;
    let mut denominator = vec![0; degree + 1];
    denominator[0] = 1;
    let denominator = chosen.iter().fold(denominator, |product, &k| times_factor(&product, k));
    let powers: Vec<_> =
        chosen.chunk_by(|a, b| a == b).map(|same| (same[0], same.len() as i64)).collect();
    let above =
        Monomial::factored(&numerator, "x").shifted(evidence.index(evidence.leading_zeros()));
    let expression = above.over(&factors(&powers));
    let rule = Rule::of_denominator(denominator.into_iter().map(BigInt::from).collect());
    Some(Formula::of_series(Shape::Denominator, fit, expression, rule))
}
