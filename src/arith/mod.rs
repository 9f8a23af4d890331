//! The tuned arithmetic. `docs/arithmetic.md` gives the methods and why they are exact.

mod decimal;
mod factored;
pub(crate) mod field;
pub(crate) mod lanes;
mod multiply;
mod primes;
mod product;
pub(crate) mod residues;
mod word;

pub(crate) use decimal::Decimal;
pub(crate) use multiply::mul;
pub(crate) use product::{Product, log2_factorial};
