use std::fmt;

use num_bigint::BigUint;

use crate::arith::Decimal;
use crate::numbers::to_decimal;

/// One term of a table, in whichever base it was computed. It displays in decimal, much faster
/// than a large [`BigUint`] does, and converts to one with [`From`].
#[derive(Clone, Debug)]
pub struct Term(Form);

#[derive(Clone, Debug)]
enum Form {
    Word(u64),
    Binary(BigUint),
    Decimal(Decimal),
}

impl Term {
    pub(super) fn decimal(value: Decimal) -> Self {
        Self(Form::Decimal(value))
    }

    pub(super) fn reduced(self, modulus: u64) -> Self {
        Self(match self.0 {
            Form::Word(value) => Form::Word(value % modulus),
            Form::Binary(value) => Form::Binary(value % modulus),
            Form::Decimal(value) => Form::Word(value.rem(modulus)),
        })
    }
}

impl From<u64> for Term {
    fn from(value: u64) -> Self {
        Self(Form::Word(value))
    }
}

impl From<BigUint> for Term {
    fn from(value: BigUint) -> Self {
        Self(Form::Binary(value))
    }
}

impl From<Term> for BigUint {
    fn from(term: Term) -> Self {
        match term.0 {
            Form::Word(value) => value.into(),
            Form::Binary(value) => value,
            Form::Decimal(value) => value.to_biguint(),
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Form::Word(value) => value.fmt(f),
            Form::Binary(value) => f.pad_integral(true, "", &to_decimal(value)),
            Form::Decimal(value) => value.fmt(f),
        }
    }
}
