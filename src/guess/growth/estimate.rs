//! Numbers that are shown only to their stable digits.

use std::f64::consts::LN_10;
use std::fmt;

use num_rational::BigRational;

/// The most digits that are shown.
const MOST_DIGITS: i32 = 10;
/// An exponent that is known this well, and is that close to a simple fraction, is taken to be it.
const SNAP: f64 = 0.004;
/// Every such fraction is a multiple of one over this.
pub(super) const TWELFTHS: i64 = 12;

/// A number, and a generous guess at how far off it is.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub value: f64,
    pub error: f64,
}

impl Reading {
    pub fn twelfths(self) -> Option<i64> {
        let nearest = (self.value * TWELFTHS as f64).round();
        let is_near = (self.value - nearest / TWELFTHS as f64).abs() <= self.error + 1e-12;
        (self.error < SNAP && is_near && nearest.abs() < 1e6).then_some(nearest as i64)
    }
}

/// A number, to its stable digits. The last of them may be off by one.
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    /// The number, rounded as it is displayed.
    pub value: f64,
    text: String,
}

impl Estimate {
    /// What its last digit is worth. One with no point is exact, or has lost a long row of zeros.
    pub(super) fn unit(&self) -> f64 {
        let (digits, power) = self.text.split_once('e').unwrap_or((&self.text, "0"));
        let decimals = digits.split_once('.').map_or(6, |(_, decimals)| decimals.len() as i32);
        10f64.powi(power.parse::<i32>().unwrap_or(0) - decimals)
    }

    /// Whether it could stand for `exact`. An exponent that shows as 0.01 cannot stand for 0.
    pub(super) fn admits(&self, exact: f64) -> bool {
        (self.value - exact).abs()
            <= if exact == 0.0 { 0.0 } else { self.unit() + 1e-9 * exact.abs() }
    }

    pub(super) fn of_twelfths(twelfths: i64) -> Self {
        let text = BigRational::new(twelfths.into(), TWELFTHS.into()).to_string();
        Self { value: twelfths as f64 / TWELFTHS as f64, text }
    }

    /// An exponent, if its first decimal is stable.
    pub(super) fn of_exponent(reading: Reading) -> Option<Self> {
        let decimals = stable_decimals(reading.error).min(MOST_DIGITS - 1);
        Self::rounded(reading.value, usize::try_from(decimals).ok().filter(|&d| d > 0)?)
    }

    /// A number from its logarithm, if two digits are stable.
    pub(super) fn of_logarithm(reading: Reading, negative: bool) -> Option<Self> {
        // A hair is added so that 0.999… counts as having the digits of 1.
        let power = (reading.value / LN_10 + 1e-12).floor();
        let mantissa = (reading.value - power * LN_10).exp();
        let error = reading.error + 1e-15 * reading.value.abs();
        let decimals = stable_decimals(mantissa * error.exp_m1()).min(MOST_DIGITS - 1);
        let (power, signed) = (power as i32, if negative { -mantissa } else { mantissa });
        if decimals < 1 || power.abs() > 300 {
            return None;
        }
        if (-5..=decimals).contains(&power) {
            return Self::rounded(signed * 10f64.powi(power), (decimals - power) as usize);
        }
        let text = format!("{}e{power}", Self::rounded(signed, decimals as usize)?.text);
        Some(Self { value: text.parse().ok()?, text })
    }

    fn rounded(value: f64, decimals: usize) -> Option<Self> {
        let rounds_to_zero = value.abs() * 10f64.powi(decimals as i32) < 0.5;
        let mut text = format!("{:.decimals$}", if rounds_to_zero { 0.0 } else { value });
        // Zeros at the end are stable digits too, but a long row of them is no use to a reader.
        if decimals >= 6 && text.ends_with("0000") {
            text = text.trim_end_matches('0').trim_end_matches('.').into();
        }
        Some(Self { value: text.parse().ok()?, text })
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

fn stable_decimals(error: f64) -> i32 {
    (-(2.0 * error).log10()).floor() as i32
}
