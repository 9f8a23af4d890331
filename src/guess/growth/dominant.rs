//! The fastest growth that a recurrence allows, by the theorems of Poincaré and Perron: γ is a slope of
//! its Newton polygon, and μ a root of that edge's characteristic polynomial.

use std::f64::consts::LN_2;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::super::factors::trimmed;
use super::logarithm::rough_ln;

/// Each doubles the logarithm of every root.
const SQUARINGS: i32 = 40;
const HIGHEST_DEGREE: usize = 64;

/// γ, and ln |μ| unless the order is too high.
pub(super) fn growth(coefficients: &[Vec<BigInt>]) -> Option<(f64, Option<f64>)> {
    let polynomials: Vec<_> = coefficients.iter().map(|p| trimmed(p)).collect();
    let top = |back: usize| Some((polynomials[back].last()?, polynomials[back].len() as i64));
    let (_, lead) = top(0)?;
    let slopes =
        (1..coefficients.len()).filter_map(|back| Some((top(back)?.1 - lead, back as i64)));
    let (rise, run) = slopes.max_by(|a, b| (a.0 * b.1).cmp(&(b.0 * a.1)))?;
    let on_edge =
        |back: usize| top(back).filter(|(_, len)| (len - lead) * run == rise * back as i64);
    let edge: Vec<BigInt> = (0..coefficients.len())
        .map(|back| on_edge(back).map_or(BigInt::ZERO, |(c, _)| c.clone()))
        .collect();
    let edge = trimmed(&edge);
    let ln_mu = (edge.len() <= HIGHEST_DEGREE).then(|| ln_of_largest_root(edge.to_vec()));
    Some((rise as f64 / run as f64, ln_mu))
}

/// Graeffe's root squaring, on coefficients from the highest power down. They are kept long enough for
/// a root of any multiplicity.
fn ln_of_largest_root(mut polynomial: Vec<BigInt>) -> f64 {
    let (len, precision) = (polynomial.len(), 48 * polynomial.len() as i64);
    let (mut logarithm, mut weight) = (0.0, 1.0);
    for _ in 0..SQUARINGS {
        // The largest root is within a factor of twice the degree of 2 to this power (Fujiwara).
        let ln = |c: &BigInt| rough_ln(c.magnitude());
        let bounds = (1..len)
            .filter(|&j| !polynomial[j].is_zero())
            .map(|j| (ln(&polynomial[j]) - ln(&polynomial[0])) / j as f64);
        let power = (bounds.fold(f64::MIN, f64::max) / LN_2).round().clamp(-1e6, 1e6) as i64;
        logarithm += weight * power as f64 * LN_2;
        let spare = polynomial[0].bits() as i64 - precision;
        for (j, c) in (0..).zip(&mut polynomial) {
            let shift = spare + j * power;
            *c = if shift < 0 { &*c << -shift } else { c.signum() * (c.abs() >> shift) };
        }
        let squared = |k: usize| {
            let pairs = ((2 * k).saturating_sub(len - 1)..=(2 * k).min(len - 1))
                .map(|i| (i, &polynomial[i] * &polynomial[2 * k - i]));
            pairs.map(|(i, product)| if i % 2 == 0 { product } else { -product }).sum()
        };
        (polynomial, weight) = ((0..len).map(squared).collect(), weight / 2.0);
    }
    logarithm
}
