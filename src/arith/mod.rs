//! Fast exact arithmetic on large numbers. Each module proves its own part exact.
//!
//! | job | method | module |
//! | --- | --- | --- |
//! | Closed forms | Factorials cancel symbolically, and Legendre's formula gives each prime's exponent. The primes are grouped by the bits of their exponents, multiplied in parallel trees, and share their squarings. A value that is to be printed is multiplied in base 10¹⁹ from the start. | [`product`], [`factored`], [`powers`] |
//! | Long products | From 100 limbs, a number-theoretic transform modulo four primes of 44 bits, one in each vector lane. | [`multiply`], [`long_product`], [`transform`], [`columns`] |
//! | From binary to decimal | Both halves are converted, and joined by one multiplication in base 10¹⁹. Nothing long is divided. | [`decimal`] |
//! | Recurrences, such as those of chocolate and of sums | The recurrence for count / moves! runs modulo as many primes as the result needs, four or eight at a time on each core. Garner's method rebuilds the counts. | [`residues`], [`evaluation`], [`garner`] |
//! | Counts modulo any M | Nothing is ever divided by a factor of M. Closed forms multiply their prime powers modulo M, tables keep the exponents of M's primes apart, and passes that only add keep one word for each count. | [`ring`], [`stepped`], [`tally`] |
//!
//! The lanes hold integers in doubles. [`field`] proves that no rounding changes a residue, in any
//! of the processor's rounding modes. The mode belongs to a thread, other code in the process may
//! change it, and safe Rust cannot set it, so nothing here may count on rounding to nearest.
//!
//! # Checks at run time
//!
//! Exactness does not rest on these. They catch a fault in the code or in the machine.
//!
//! | result | check |
//! | --- | --- |
//! | Every product by the transform | Modulo the base minus 1, it equals the product of its factors ("casting out nines"). |
//! | A closed form of over 1,024 limbs (in binary, its odd part) | Its residue modulo 2⁶⁴ − 59 equals that of its factors. |
//! | A change of base of over 900 limbs | The residue modulo 2⁶⁴ − 59 is the same in both bases. |
//! | A count rebuilt from residues | Each digit is in the range of its radix. At least one prime is spare, and its digit is zero. |
//! | A step between terms | The division leaves no remainder. |

mod columns;
mod decimal;
pub(crate) mod evaluation;
mod factored;
pub(crate) mod field;
pub(crate) mod garner;
pub(crate) mod lanes;
mod long_product;
mod multiply;
mod powers;
pub(crate) mod primes;
mod product;
pub(crate) mod recurrence;
pub(crate) mod residues;
pub(crate) mod ring;
mod stepped;
pub(crate) mod tally;
#[cfg(test)]
mod tests;
mod transform;
pub(crate) mod vector;
pub(crate) mod word;

pub(crate) use decimal::Decimal;
pub(crate) use multiply::mul;
pub use product::Product;
pub(crate) use product::log2_factorial;
pub(crate) use stepped::Stepped;
pub(crate) use word::{check_modulus, residue};
