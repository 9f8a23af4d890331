//! An estimate of the growth, as C·(n!)^γ·μⁿ·n^α.
//!
//! By Stirling's formula, ln a(n) is then γ·(n ln n − n + ½ ln n) + n ln μ + α ln n + a constant, plus
//! a series in 1/n. Multiplying by nᴷ and taking K-th differences removes K terms of that series, and
//! four neighbouring equations give the four unknowns. This is done at several places near the end,
//! and a digit is stable if it is far above the drift between them.

mod dominant;
mod estimate;
mod logarithm;

use std::f64::consts::TAU;
use std::fmt;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};
use rustc_hash::FxHashMap;

use super::evidence::Evidence;
use super::recurrence::Recurrence;
use crate::error::Result;
pub use estimate::Estimate;
use estimate::{Reading, TWELFTHS};
use logarithm::{PRECISION, ln, rough_ln};

const FEWEST_TERMS: usize = 10;
/// The terms that a recurrence adds, where those given are too few to show their growth.
const FURTHER_TERMS: usize = 2000;

/// The estimate that a(n) ~ C·(n!)^γ·μⁿ·n^α. It is no conjecture: nothing about it is exact.
///
/// Each number rests on those before it in the order γ, μ, α, C, and is `None` if it or one of those
/// has no stable digits.
///
/// The four numbers are fitted to the logarithms of the terms by Richardson's extrapolation, at four
/// places in the last quarter of the range. A digit is shown only if it is far above both the drift
/// between those places and the noise of the terms, and the last one may be off by one. At most 10
/// are shown. An exponent that is known to 0.004, and is a multiple of 1/12 within that error, is
/// taken to be that fraction. Where there is a recurrence, it settles γ and the candidates for μ, and
/// the estimate must agree with it.
///
/// There is no estimate for fewer than 10 terms, for periodic terms, or for zeros or irregular signs
/// in the later half. Growth of another kind, such as that of the partition numbers, usually gets no
/// digits. A factor that changes very slowly, such as log n, can pass for a small power of n.
#[derive(Clone, Debug, PartialEq)]
pub struct Growth {
    /// γ, the exponent of n!.
    pub gamma: Estimate,
    /// μ, the base of the power. It is negative if the signs alternate.
    pub mu: Option<Estimate>,
    /// α, the exponent of n.
    pub alpha: Option<Estimate>,
    /// C.
    pub constant: Option<Estimate>,
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown =
            |estimate: Option<&Estimate>, name: &str| match estimate.map(Estimate::to_string) {
                Some(text) if text.contains(['-', '/', 'e']) => format!("({text})"),
                Some(text) => text,
                None => name.into(),
            };
        let factors = [
            self.constant.as_ref().map_or("C".into(), Estimate::to_string),
            format!("n!^{}", shown(Some(&self.gamma), "")),
            format!("{}^n", shown(self.mu.as_ref(), "mu")),
            format!("n^{}", shown(self.alpha.as_ref(), "alpha")),
        ];
        let needed = factors.iter().filter(|f| !["1", "n!^0", "1^n", "n^0"].contains(&f.as_str()));
        let needed: Vec<_> = needed.map(|f| f.strip_suffix("^1").unwrap_or(f)).collect();
        write!(f, "a(n) ~ {}", if needed.is_empty() { "1".into() } else { needed.join(" * ") })?;
        match (&self.mu, &self.alpha, &self.constant) {
            (None, ..) => f.write_str(", where mu, alpha and C have no stable digits"),
            (_, None, _) => f.write_str(", where alpha and C have no stable digits"),
            (.., None) => f.write_str(", where C has no stable digits"),
            _ => Ok(()),
        }
    }
}

/// The coefficients of γ, ln μ, α and the constant, and then the right side.
type Equation = [BigInt; 5];
/// One way to take the differences: its four equations, at each of several places.
type Scheme = Vec<[Equation; 4]>;
const GAMMA: usize = 0;
const MU: usize = 1;
const ALPHA: usize = 2;
const CONSTANT: usize = 3;

/// An estimate that `recurrence`, if there is one, bears out.
pub(super) fn find(evidence: &Evidence, recurrence: Option<&Recurrence>) -> Result<Option<Growth>> {
    let Some(growth) = estimate(evidence)? else { return Ok(None) };
    let fastest = recurrence.and_then(|it| dominant::growth(&it.coefficients));
    let Some((recurrence, (gamma, mu))) = recurrence.zip(fastest) else {
        return Ok(Some(growth).filter(Growth::has_credible_gamma));
    };
    let is_dominant = |growth: &Growth| {
        let is_root = |(own, ln): (&Estimate, f64)| own.admits(ln.exp().copysign(own.value));
        growth.gamma.admits(gamma) && growth.mu.as_ref().zip(mu).is_none_or(is_root)
    };
    if is_dominant(&growth) {
        return Ok(Some(growth));
    }
    // A slower solution still hides the fastest, or the recurrence has solutions that the terms lack.
    let (first, budget) = (evidence.first, &evidence.budget.quiet());
    let Ok(further) = recurrence.rule().run(first, evidence.terms, FURTHER_TERMS, budget) else {
        return budget.check_cancelled().map(|()| None);
    };
    let terms: Vec<_> = evidence.terms.iter().cloned().chain(further).collect();
    let agrees = |later: &Growth| {
        let is_same = |(own, later): (&Estimate, &Estimate)| own.admits(later.value);
        growth.gamma.admits(later.gamma.value)
            && growth.mu.as_ref().zip(later.mu.as_ref()).is_some_and(is_same)
    };
    Ok(match estimate(&Evidence::new(evidence.first, &terms, evidence.budget))? {
        Some(later) if is_dominant(&later) => Some(later),
        Some(later) if agrees(&later) => Some(growth),
        _ => None,
    })
}

impl Growth {
    /// A factor such as c^√n, or a second exponential, passes for an odd power of n! to a digit or two.
    fn has_credible_gamma(&self) -> bool {
        let gamma = self.gamma.value;
        self.gamma.unit() < 0.005 || gamma == (2.0 * gamma).round() / 2.0
    }
}

fn estimate(evidence: &Evidence) -> Result<Option<Growth>> {
    let (len, terms) = (evidence.len(), evidence.terms);
    let flips = |place: usize| terms[place].is_negative() != terms[place - 1].is_negative();
    let is_regular = |&place: &usize| {
        !terms[place].is_zero()
            && evidence.index(place) > 0
            && (place + 1 == len || flips(place + 1) == flips(len - 1))
    };
    let usable = (0..len).rev().take_while(is_regular).count();
    if usable < FEWEST_TERMS.max(len / 2) {
        return Ok(None);
    }
    let last = evidence.index(len - 1);
    let backs = [0, 1, usable / 8 + 1, usable / 4 + 1];
    // Enough to cover all the drift that is still to come, if it dies away like n^(−1/3).
    let safety = 3.0 * last as f64 / backs[3] as f64;
    let schemes = schemes(evidence, usable, backs)?;
    let (noise, mut known) = (roughness(&terms[len - usable..]), [None; 4]);
    let read = |known: &[Option<i64>; 4], unknown: usize| {
        let reading = |places: &Scheme| {
            let values: Vec<f64> =
                places.iter().map(|system| solve(system, known, unknown)).collect::<Option<_>>()?;
            let drift = values.iter().map(|value| (value - values[0]).abs()).fold(0.0, f64::max);
            let floor = if unknown < ALPHA { noise / usable as f64 } else { noise };
            Some(Reading { value: values[0], error: safety * drift.max(floor) })
        };
        schemes.iter().filter_map(reading).min_by(|a, b| a.error.total_cmp(&b.error))
    };
    let exponent = |known: &mut [Option<i64>; 4], unknown: usize| {
        let reading = read(known, unknown)?;
        known[unknown] = reading.twelfths();
        let snapped =
            known[unknown].map(Estimate::of_twelfths).map(|simple| (simple.value, simple));
        snapped.or_else(|| Some((reading.value, Estimate::of_exponent(reading)?)))
    };
    let Some((exact_gamma, gamma)) = exponent(&mut known, GAMMA) else { return Ok(None) };
    let alternates = flips(len - 1);
    let mu = read(&known, MU).and_then(|reading| Estimate::of_logarithm(reading, alternates));
    let alpha = mu.as_ref().and_then(|_| exponent(&mut known, ALPHA)).map(|(_, alpha)| alpha);
    let constant = alpha.as_ref().and_then(|_| read(&known, CONSTANT)).and_then(|reading| {
        let value = reading.value - exact_gamma * TAU.ln() / 2.0;
        let negative = terms[len - 1].is_negative() ^ (alternates && last % 2 == 1);
        Estimate::of_logarithm(Reading { value, ..reading }, negative)
    });
    let differs =
        |estimate: &Option<Estimate>, plain| estimate.as_ref().is_some_and(|e| e.value != plain);
    let says_something =
        gamma.value != 0.0 || differs(&mu, 1.0) || differs(&alpha, 0.0) || constant.is_some();
    Ok(says_something.then_some(Growth { gamma, mu, alpha, constant }))
}

/// How far the logarithms of the last quarter stray from a smooth curve. The equations sample only a
/// few terms, and may miss that by chance.
fn roughness(terms: &[BigInt]) -> f64 {
    let (mut least, judged) = (f64::INFINITY, terms.len() / 4 + 1);
    for stride in [1, 2] {
        let latest = terms.iter().rev().take(judged + 10 * stride);
        let mut curve: Vec<f64> = latest.map(|term| rough_ln(term.magnitude())).collect();
        while curve.len() >= judged + stride {
            curve = curve.iter().zip(&curve[stride..]).map(|(a, b)| (a - b) / 2.0).collect();
            least = least.min(curve[..judged].iter().fold(0.0, |most, step| step.abs().max(most)));
        }
    }
    least
}

/// For each depth K and each stride, the four equations that end `backs` terms before the last.
fn schemes(evidence: &Evidence, usable: usize, backs: [usize; 4]) -> Result<Vec<Scheme>> {
    let mut samples = FxHashMap::<usize, Equation>::default();
    let mut equation = |back: usize, depth: usize, stride: usize| {
        let (mut total, mut binomial) = (Equation::default(), 1i64);
        for k in 0..=depth {
            let place = evidence.len() - 1 - back - k * stride;
            let n = evidence.index(place);
            let sample = samples.entry(place).or_insert_with(|| {
                let (one, ln_n) = (BigInt::one() << PRECISION, ln(&(n as u64).into()));
                let stirling = (&ln_n - &one) * n + (&ln_n >> 1);
                [stirling, &one * n, ln_n, one, ln(evidence.terms[place].magnitude())]
            });
            let weight = BigInt::from(n).pow(depth as u32) * binomial;
            total.iter_mut().zip(&*sample).for_each(|(sum, entry)| *sum += entry * &weight);
            binomial = -binomial * (depth - k) as i64 / (k as i64 + 1);
        }
        total
    };
    let mut schemes = Vec::new();
    for depth in [0, 1, 2, 4, 6, 9, 14] {
        evidence.budget.check_cancelled()?;
        // Long strides smooth out noise, and even ones any wobble between odd and even terms.
        let long = usable / 2 / (depth + 3) / 2 * 2;
        for stride in [1, 2].into_iter().chain((long > 2).then_some(long)) {
            if backs[3] + (depth + 3) * stride < usable {
                let system =
                    |back| std::array::from_fn(|row| equation(back + row * stride, depth, stride));
                schemes.push(backs.map(system).into());
            }
        }
    }
    Ok(schemes)
}

/// One unknown, given those that are `known` in twelfths.
fn solve(system: &[Equation; 4], known: &[Option<i64>; 4], unknown: usize) -> Option<f64> {
    let others: Vec<usize> = (0..4).filter(|&i| known[i].is_none() && i != unknown).collect();
    let mut rows = system[..=others.len()].to_vec();
    for row in &mut rows {
        let part: BigInt = row.iter().zip(known).filter_map(|(c, k)| Some(c * (*k)?)).sum();
        row[4] -= part / TWELFTHS;
    }
    for other in others.into_iter().rev() {
        let pivot = rows.pop()?;
        for row in &mut rows {
            *row = std::array::from_fn(|i| {
                (&row[i] * &pivot[other] - &pivot[i] * &row[other]) >> PRECISION
            });
        }
    }
    let [above, below] = [4, unknown].map(|i| std::mem::take(&mut rows[0][i]));
    let value = (!below.is_zero()).then(|| BigRational::new_raw(above, below))?;
    value.to_f64().filter(|value| value.is_finite())
}
