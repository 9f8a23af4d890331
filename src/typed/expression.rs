//! The one parser of whole-number arithmetic: for typed numbers, and for templates in `m` and `n`.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::error::{Error, Result, quoted};

/// This bounds the depth of the tree too.
const MAX_LENGTH: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Expression {
    Number(i128),
    M,
    N,
    Pair(Box<Self>, Operation, Box<Self>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operation {
    Plus,
    Minus,
    Times,
    Over,
    Power,
}

impl Expression {
    pub fn parse(text: &str) -> Result<Self> {
        let mut parser = Parser { rest: text };
        let parsed = if text.len() > MAX_LENGTH {
            Err(Error::invalid(format_args!("it is longer than {MAX_LENGTH} characters")))
        } else {
            parser.sum().and_then(|sum| match parser.rest {
                "" => Ok(sum),
                _ => Err(parser.unexpected()),
            })
        };
        parsed.map_err(|error| error.at(format_args!("cannot read {}", quoted(text))))
    }

    pub fn value(&self, m: u64, n: u64) -> Result<i128> {
        let (left, operation, right) = match self {
            Self::Number(value) => return Ok(*value),
            Self::M => return Ok(m.into()),
            Self::N => return Ok(n.into()),
            Self::Pair(left, operation, right) => {
                (left.value(m, n)?, operation, right.value(m, n)?)
            }
        };
        let value = match operation {
            Operation::Plus => left.checked_add(right),
            Operation::Minus => left.checked_sub(right),
            Operation::Times => left.checked_mul(right),
            Operation::Over if right <= 0 => {
                return Err(Error::invalid("a divisor must be positive"));
            }
            Operation::Over => Some(left.div_euclid(right)),
            Operation::Power if right < 0 => {
                return Err(Error::invalid("an exponent cannot be negative"));
            }
            // Past 128 only the parity matters: any base but 0, 1 and −1 overflows.
            Operation::Power => left.checked_pow(right.min(128 + right % 2) as u32),
        };
        value.ok_or_else(past_127_bits)
    }

    /// The value, of any size, of a sum of powers and of numbers like `3e6`. It is `None` if a power
    /// has more than `most_digits` digits, and for other arithmetic.
    pub fn constant(&self, most_digits: f64) -> Option<BigInt> {
        let Self::Pair(left, operation, right) = self else {
            return if let Self::Number(value) = *self { Some(value.into()) } else { None };
        };
        let (left, right) = (left.constant(most_digits)?, right.constant(most_digits)?);
        match operation {
            Operation::Plus => Some(left + right),
            Operation::Minus => Some(left - right),
            Operation::Times => Some(left * right),
            Operation::Over => None,
            Operation::Power => {
                let digits = left.to_f64()?.max(1.0).log10() * right.to_f64()?;
                right.to_u32().filter(|_| digits <= most_digits).map(|exponent| left.pow(exponent))
            }
        }
    }

    fn with(self, operation: Operation, right: Self) -> Self {
        Self::Pair(Box::new(self), operation, Box::new(right))
    }
}

fn past_127_bits() -> Error {
    Error::too_large("a number is too large, past 127 bits")
}

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    fn take(&mut self, sign: char) -> bool {
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn at_factor(&self) -> bool {
        self.rest.starts_with(['m', 'n', '('])
    }

    fn unexpected(&self) -> Error {
        match self.rest {
            "" => Error::invalid("it ends too soon; write arithmetic like `2n+1` or `(n-1)^2`"),
            rest => Error::invalid(format_args!(
                "{} is out of place; write arithmetic like `2n+1` or `(n-1)^2`",
                quoted(rest)
            )),
        }
    }

    fn sum(&mut self) -> Result<Expression> {
        // A leading sign belongs to the first factor, so that `-n/2` rounds −n/2 down.
        let is_negative = !self.take('+') && self.take('-');
        let first = self.power()?;
        let first =
            if is_negative { Expression::Number(0).with(Operation::Minus, first) } else { first };
        let mut sum = self.product(first)?;
        loop {
            let operation = match () {
                () if self.take('+') => Operation::Plus,
                () if self.take('-') => Operation::Minus,
                () => return Ok(sum),
            };
            let first = self.power()?;
            sum = sum.with(operation, self.product(first)?);
        }
    }

    fn product(&mut self, first: Expression) -> Result<Expression> {
        let mut product = first;
        loop {
            let operation = match () {
                () if self.take('*') || self.at_factor() => Operation::Times,
                () if self.take('/') => Operation::Over,
                () => return Ok(product),
            };
            product = product.with(operation, self.power()?);
            if operation == Operation::Over && self.at_factor() {
                return Err(Error::invalid("brackets must show where the divisor ends"));
            }
        }
    }

    fn power(&mut self) -> Result<Expression> {
        let base = self.atom()?;
        if self.take('e') {
            let scale = Expression::Number(10).with(Operation::Power, self.atom()?);
            return Ok(base.with(Operation::Times, scale));
        }
        if !self.take('^') {
            return Ok(base);
        }
        let exponent = self.power()?;
        if self.rest.starts_with(['m', 'n']) {
            return Err(Error::invalid(
                "brackets must show where the exponent ends, as in `2^(2n)`",
            ));
        }
        Ok(base.with(Operation::Power, exponent))
    }

    fn atom(&mut self) -> Result<Expression> {
        if self.take('m') {
            return Ok(Expression::M);
        }
        if self.take('n') {
            return Ok(Expression::N);
        }
        if self.take('(') {
            let inner = self.sum()?;
            return if self.take(')') { Ok(inner) } else { Err(self.unexpected()) };
        }
        let rest = self.rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '_');
        match &self.rest[..self.rest.len() - rest.len()] {
            "" => Err(self.unexpected()),
            digits => {
                self.rest = rest;
                let number = super::plain_digits(digits)?.parse().map_err(|_| past_127_bits());
                number.map(Expression::Number)
            }
        }
    }
}
