//! Formulas as the OEIS writes them, and as PARI/GP reads them.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::factors::{Factored, trimmed};
use crate::numbers::to_decimal;

/// Past this degree, a few linear factors make a polynomial no easier to read.
const MOST_FACTORED: usize = 16;

/// A product with a sign. Each factor can stand beside a `*` as it is.
#[derive(Clone, Default)]
pub(super) struct Monomial {
    pub negative: bool,
    pub factors: Vec<String>,
}

impl Monomial {
    pub fn number(number: &BigInt) -> Self {
        let digits = (!number.magnitude().is_one()).then(|| to_decimal(number.magnitude()));
        Self { negative: number.is_negative(), factors: digits.into_iter().collect() }
    }

    /// A polynomial that is not zero, in factors. Powers of x rise, and powers of n fall.
    pub fn factored(polynomial: &[BigInt], variable: &str) -> Self {
        let is_short = trimmed(polynomial).len() <= MOST_FACTORED + 1;
        let Factored { content, linears, rest } =
            if is_short { Factored::new(polynomial) } else { Factored::content_of(polynomial) };
        let mut parts: Vec<_> = linears.0.iter().map(|(f, &k)| (f.polynomial(), k)).collect();
        crate::sort::by_key(&mut parts, |(part, _)| {
            (!part[0].is_zero(), part[1].clone(), part[0].abs())
        });
        parts.extend((rest.len() > 1).then_some((rest, 1)));
        let mut product = Self::number(&content);
        for (mut part, exponent) in parts {
            if variable == "x" && part[0].is_negative() {
                part.iter_mut().for_each(|c| *c = -std::mem::take(c));
                product.negative ^= exponent % 2 == 1;
            }
            product = product.times_power(&operand(expanded(&part, variable)), exponent);
        }
        product
    }

    pub fn times(mut self, factor: String) -> Self {
        self.factors.push(factor);
        self
    }

    pub fn times_power(self, base: &str, exponent: i64) -> Self {
        match exponent {
            0 => self,
            1 => self.times(base.into()),
            _ => self.times(format!("{base}^{}", operand(exponent.to_string()))),
        }
    }

    /// Multiplies by what `name` calls each of `factors`. Equal neighbours make a power.
    pub fn times_each(self, factors: &[usize], name: &dyn Fn(usize) -> String) -> Self {
        let powers = factors.chunk_by(|a, b| a == b);
        powers.fold(self, |product, same| product.times_power(&name(same[0]), same.len() as i64))
    }

    /// Multiplies by a power of x, which goes after the number and before all else.
    pub fn shifted(mut self, power: i64) -> Self {
        let is_number = |factor: &&String| factor.bytes().all(|byte| byte.is_ascii_digit());
        let place = self.factors.iter().take_while(is_number).count();
        self.factors.splice(place..place, Self::default().times_power("x", power).factors);
        self
    }

    pub fn negated(self) -> Self {
        Self { negative: !self.negative, ..self }
    }

    fn unsigned(&self) -> String {
        if self.factors.is_empty() { "1".into() } else { self.factors.join("*") }
    }

    pub fn over(&self, below: &Self) -> String {
        let sign = if self.negative == below.negative { "" } else { "-" };
        let above = self.unsigned();
        match below.factors.len() {
            0 => format!("{sign}{above}"),
            1 => format!("{sign}{above}/{}", below.unsigned()),
            _ => format!("{sign}{above}/({})", below.unsigned()),
        }
    }
}

/// A sum, with `gap` on each side of its signs.
pub(super) fn sum(monomials: impl IntoIterator<Item = Monomial>, gap: &str) -> String {
    let mut text = String::new();
    for monomial in monomials {
        match (text.is_empty(), monomial.negative) {
            (true, false) => {}
            (true, true) => text.push('-'),
            (false, negative) => text.extend([gap, if negative { "-" } else { "+" }, gap]),
        }
        text += &monomial.unsigned();
    }
    if text.is_empty() { "0".into() } else { text }
}

/// A polynomial as a sum. Powers of x rise, and powers of n fall.
pub(super) fn expanded(polynomial: &[BigInt], variable: &str) -> String {
    let filled = (0..).zip(polynomial).filter(|(_, c)| !c.is_zero());
    let mut monomials: Vec<_> =
        filled.map(|(power, c)| Monomial::number(c).times_power(variable, power)).collect();
    if variable != "x" {
        monomials.reverse();
    }
    sum(monomials, "")
}

/// The text in brackets, unless it is one number or one letter.
pub(super) fn operand(text: String) -> String {
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric()) { text } else { format!("({text})") }
}

/// `a(n)`, `a(n-1)` and so on.
pub(super) fn earlier_term(steps: usize) -> String {
    if steps == 0 { "a(n)".into() } else { format!("a(n-{steps})") }
}
