//! Closed forms, kept symbolic until their value or a residue is wanted.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::f64::consts::{LOG2_E, TAU};
use std::fmt::{self, Display};

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};
use smallvec::SmallVec;

use super::decimal::Decimal;
use super::factored::{self, FallingFactorial};
use super::powers::Powers;
use super::word::{Binary, Divisor, check_modulus};
use crate::budget::Budget;
use crate::error::{Error, Result};

/// An estimate of log₂ n!, from above but for rounding, and within 0.004.
pub(crate) fn log2_factorial(n: f64) -> f64 {
    if n < 2.0 {
        return 0.0;
    }
    (n * (n.ln() - 1.0) + 0.5 * (TAU * n).ln() + 1.0 / (12.0 * n)) * LOG2_E
}

/// A closed form: a product of factorials and powers, whose value is a whole number. Exponents may
/// be negative.
///
/// Nothing is multiplied until the value or a residue is asked for. Factorials then cancel, and the
/// rest is factored into primes and multiplied out on all cores. One method gives a game of your
/// own all of that:
///
/// ```
/// use playcount::{Error, Position, Result, numbers::Product};
///
/// /// Walk down to (0, 0), one step of one coordinate at a time.
/// #[derive(Clone, Debug, PartialEq, Eq, Hash)]
/// struct Walk([u64; 2]);
///
/// impl Position for Walk {
///     type Move = usize;
///
///     fn moves(&self) -> impl Iterator<Item = usize> {
///         (0..2).filter(|&axis| self.0[axis] > 0)
///     }
///
///     fn play(&self, &axis: &usize) -> Result<Self> {
///         let mut next = self.0;
///         let steps = next.get_mut(axis).filter(|steps| **steps > 0);
///         *steps.ok_or_else(|| Error::illegal_move("no step is left that way"))? -= 1;
///         Ok(Walk(next))
///     }
///
///     fn closed_form(&self) -> Option<Product> {
///         Some(Product::one().binomial(self.0[0] + self.0[1], self.0[0]))
///     }
/// }
///
/// playcount::check_laws(&Walk([3, 4]))?;
/// assert_eq!(playcount::count_mod(&Walk([1_000_000_000_000, 2]), 1000)?, 1);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Product {
    factorials: SmallVec<[(u64, i128); 4]>,
    powers: SmallVec<[(u64, i128); 2]>,
    big_powers: Vec<(BigUint, u64)>,
    is_zero: bool,
    divides_by_zero: bool,
    /// Whether a sum of parts, or an exponent, is more than a word.
    overflowed: bool,
}

enum Factored {
    /// The whole value.
    Small(u128),
    /// All but the powers of big bases.
    Powers(Powers),
}

impl Product {
    /// The empty product.
    pub fn one() -> Self {
        Self::default()
    }

    /// The plays of independent games side by side, where a turn is a move in any one of them.
    /// Each item is one game: the length of every play, the number of plays, and how many copies there are.
    ///
    /// ```
    /// use playcount::{Budget, numbers::Product};
    ///
    /// // Two 2×2 chocolate bars: each has 4 plays of 3 moves.
    /// let bars = Product::side_by_side([(3, Product::one().power(4, 1), 2)]);
    /// assert_eq!(bars.evaluate(&Budget::new())?, 320u32.into());
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn side_by_side(games: impl IntoIterator<Item = (u64, Self, u64)>) -> Self {
        let (mut all, mut parts) = (Self::one(), SmallVec::<[(u64, u64); 4]>::new());
        for (moves, plays, copies) in games.into_iter().filter(|&(_, _, copies)| copies > 0) {
            parts.push((moves, copies));
            all.absorb(plays, copies);
        }
        all.multinomial(parts)
    }

    /// Multiplies by `other` to the power `times`, which is positive.
    fn absorb(&mut self, other: Self, times: u64) {
        let mut overflowed = other.overflowed;
        let mut raised = |exponent: u128| {
            let raised = u64::try_from(exponent).ok().and_then(|own| own.checked_mul(times));
            overflowed |= raised.is_none();
            raised.unwrap_or(0)
        };
        let mut signed = |(base, exponent): (u64, i128)| {
            (base, exponent.signum() * i128::from(raised(exponent.unsigned_abs())))
        };
        self.factorials.extend(other.factorials.into_iter().map(&mut signed));
        self.powers.extend(other.powers.into_iter().map(&mut signed));
        let big = other.big_powers.into_iter();
        self.big_powers.extend(big.map(|(base, exponent)| (base, raised(exponent.into()))));
        self.is_zero |= other.is_zero;
        self.divides_by_zero |= other.divides_by_zero;
        self.overflowed |= overflowed;
    }

    /// Multiplies by n! to the power `exponent`.
    pub fn factorial(mut self, n: u64, exponent: i64) -> Self {
        self.factorials.push((n, exponent.into()));
        self
    }

    /// Multiplies by `base` to the power `exponent`, where 0⁰ is 1.
    pub fn power(self, base: u64, exponent: i64) -> Self {
        self.word_power(base, exponent.into())
    }

    /// Multiplies by `base` to the power `exponent`, where 0⁰ is 1.
    pub fn big_power(mut self, base: &BigUint, exponent: u64) -> Self {
        match base.to_u64() {
            Some(word) => return self.word_power(word, exponent.into()),
            None if exponent > 0 => self.big_powers.push((base.clone(), exponent)),
            None => {}
        }
        self
    }

    fn word_power(mut self, base: u64, exponent: i128) -> Self {
        match (base, exponent) {
            (1, _) | (_, 0) => {}
            (0, ..0) => self.divides_by_zero = true,
            (0, _) => self.is_zero = true,
            _ => self.powers.push((base, exponent)),
        }
        self
    }

    /// Multiplies by C(n, k), which is zero if k > n.
    pub fn binomial(self, n: u64, k: u64) -> Self {
        match n.checked_sub(k) {
            Some(rest) => self.factorial(n, 1).factorial(k, -1).factorial(rest, -1),
            None => self.power(0, 1),
        }
    }

    /// Multiplies by the multinomial coefficient of `parts`, each a size and its copies.
    pub fn multinomial(mut self, parts: impl IntoIterator<Item = (u64, u64)>) -> Self {
        let mut total = Some(0u64);
        for (size, copies) in parts {
            total = total.and_then(|total| total.checked_add(size.checked_mul(copies)?));
            self.factorials.push((size, -i128::from(copies)));
        }
        self.overflowed |= total.is_none();
        self.factorial(total.unwrap_or(0), 1)
    }

    /// An estimate from above of the value's length in bits.
    pub fn bits(&self) -> f64 {
        match (self.is_zero, self.overflowed) {
            (true, _) => 0.0,
            (_, true) => f64::INFINITY,
            _ => self.bits_of(&self.falling_factorials()),
        }
    }

    /// The value, in time nearly proportional to its length.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid) if it is not a whole number, and those of the budget.
    pub fn evaluate(&self, budget: &Budget) -> Result<BigUint> {
        match self.factor(budget)? {
            Factored::Small(value) => Ok(value.into()),
            Factored::Powers(powers) => powers.binary(&self.big_powers, budget),
        }
    }

    /// [`Product::evaluate`], for a value that is to be printed.
    pub(crate) fn decimal(&self, budget: &Budget) -> Result<Decimal> {
        match self.factor(budget)? {
            Factored::Small(value) => Ok(Decimal::from(&BigUint::from(value))),
            Factored::Powers(powers) => powers.decimal(&self.big_powers, budget),
        }
    }

    fn factor(&self, budget: &Budget) -> Result<Factored> {
        if self.is_zero && !self.divides_by_zero {
            return Ok(Factored::Small(0));
        }
        self.check_defined()?;
        let factors = self.falling_factorials();
        if let Some(value) = factored::in_two_words(&factors).filter(|_| self.big_powers.is_empty())
        {
            return Ok(Factored::Small(value));
        }
        budget.check_result_bits(self.bits_of(&factors), "the result")?;
        let mut powers = Powers::default();
        factored::each_power(&factors, budget, |base, exponent| powers.push(base, exponent))?;
        Ok(Factored::Powers(powers))
    }

    /// The value, modulo `modulus` if there is one.
    pub(crate) fn value(&self, modulus: Option<u64>, budget: &Budget) -> Result<BigUint> {
        match modulus {
            None => self.evaluate(budget),
            Some(modulus) => self.modulo(modulus, budget).map(BigUint::from),
        }
    }

    /// The value modulo `modulus`, in time about proportional to the largest factorial that does
    /// not cancel.
    ///
    /// # Errors
    /// Those of [`Product::evaluate`], and [`Invalid`](crate::ErrorKind::Invalid) for a modulus of 0.
    pub fn modulo(&self, modulus: u64, budget: &Budget) -> Result<u64> {
        check_modulus(Some(modulus))?;
        if (self.is_zero || modulus == 1) && !self.divides_by_zero {
            return Ok(0);
        }
        self.check_defined()?;
        let factors = self.falling_factorials();
        if factored::is_plain_multiple(&factors, modulus) {
            return Ok(0);
        }
        let divisor = Divisor::new(modulus);
        let (mut residue, mut is_whole) = (1, true);
        factored::each_power(&factors, budget, |base, exponent| match exponent {
            ..=0 => is_whole = false,
            1 => residue = divisor.mul(residue, base),
            _ => residue = divisor.mul(residue, divisor.pow(base, exponent.unsigned_abs())),
        })?;
        if !is_whole {
            // Only a big base can cancel what is left of the denominator.
            return Ok(divisor.rem::<Binary>(self.evaluate(budget)?.iter_u64_digits()));
        }
        Ok(self.big_powers.iter().fold(residue, |residue, (base, exponent)| {
            let base = divisor.rem::<Binary>(base.iter_u64_digits());
            divisor.mul(residue, divisor.pow(base, (*exponent).into()))
        }))
    }

    fn check_defined(&self) -> Result<()> {
        if self.divides_by_zero {
            return Err(Error::invalid("the product divides by zero"));
        }
        if self.overflowed {
            return Err(Error::too_large(format_args!(
                "the parts, or an exponent, add up to more than the limit of {}",
                u64::MAX
            )));
        }
        Ok(())
    }

    /// The factorials and powers as falling factorials, highest first. What the factorials share
    /// cancels here, so C(n, 3) is two short ones however large n is.
    fn falling_factorials(&self) -> SmallVec<[FallingFactorial; 6]> {
        let mut factorials = self.factorials.clone();
        factorials.sort_unstable_by_key(|&(n, _)| Reverse(n));
        let mut factors = SmallVec::<[FallingFactorial; 6]>::new();
        let mut exponent = 0;
        for (place, &(high, change)) in factorials.iter().enumerate() {
            exponent += change;
            let low = factorials.get(place + 1).map_or(1, |&(next, _)| next.max(1));
            if low < high && !exponent.is_zero() {
                factors.push(FallingFactorial { low, high, exponent });
            }
        }
        let single =
            |&(high, exponent): &(u64, i128)| FallingFactorial { low: high - 1, high, exponent };
        factors.extend(self.powers.iter().map(single));
        factors.sort_unstable_by_key(|factor| Reverse(factor.high));
        factors
    }

    fn bits_of(&self, factors: &[FallingFactorial]) -> f64 {
        let big = self.big_powers.iter().map(|(base, times)| base.bits() as f64 * *times as f64);
        let logs = factors.iter().map(FallingFactorial::log2).chain(big);
        // Each logarithm is pushed up by more than its error.
        logs.map(|log| log + log.abs() * 1e-9).sum::<f64>().max(0.0) + 1.0
    }
}

/// The formula, not multiplied out, with equal factors gathered into one power.
///
/// ```
/// let catalan = playcount::numbers::Product::one().binomial(10, 5).power(6, -1);
/// assert_eq!(catalan.to_string(), "10! / ((5!)^2 * 6)");
/// ```
impl Display for Product {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self { divides_by_zero: true, .. } => return f.pad("1 / 0"),
            Self { is_zero: true, .. } => return f.pad("0"),
            Self { overflowed: true, .. } => return f.pad("(too large to write)"),
            _ => {}
        }
        let factorials = self.factorials.iter().map(|&(n, times)| (true, n.into(), times));
        let powers = self.powers.iter().map(|&(base, times)| (false, base.into(), times));
        let big =
            self.big_powers.iter().map(|(base, times)| (false, base.clone(), (*times).into()));
        let mut exponents = BTreeMap::<(bool, BigUint), i128>::new();
        for (is_factorial, base, times) in factorials.chain(powers).chain(big) {
            *exponents.entry((is_factorial, base)).or_default() += times;
        }
        exponents.retain(|(_, base), times| base.bits() > 1 && *times != 0);

        let (mut above, mut below) = (Vec::new(), Vec::new());
        for ((is_factorial, base), times) in exponents.into_iter().rev() {
            let base = Decimal::from(&base);
            let side = if times > 0 { &mut above } else { &mut below };
            side.push(match (is_factorial, times.unsigned_abs()) {
                (true, 1) => format!("{base}!"),
                (true, times) => format!("({base}!)^{times}"),
                (false, 1) => base.text(),
                (false, times) => format!("{base}^{times}"),
            });
        }
        let above = if above.is_empty() { "1".into() } else { above.join(" * ") };
        f.pad(&match &below[..] {
            [] => above,
            [only] => format!("{above} / {only}"),
            several => format!("{above} / ({})", several.join(" * ")),
        })
    }
}
