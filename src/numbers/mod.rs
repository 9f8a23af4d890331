//! Factorials, binomials and their kin, and fast decimal output.
//!
//! Each closed form is factored into prime powers and multiplied out on all cores, in time nearly
//! proportional to the length of the result. A result past 10⁹ digits or the default memory limit
//! is refused before any work. [`Product`] does the same for a closed form of your own.

pub mod tailless;

use num_bigint::BigUint;

use crate::arith::Decimal;
pub use crate::arith::Product;
use crate::budget::Budget;
use crate::error::{Error, Result};

/// n! = 1 · 2 ⋯ n.
///
/// # Errors
/// If the result is past the limit on digits or memory.
pub fn factorial(n: u64) -> Result<BigUint> {
    Product::one().factorial(n, 1).evaluate(&Budget::new())
}

/// C(n, k), the ways to choose k things from n. It is zero if k > n, and quick for any n if k or
/// n − k is small.
///
/// # Errors
/// If the result is past the limit on digits or memory.
///
/// ```
/// use playcount::numbers::binomial;
///
/// assert_eq!(binomial(5, 2)?, 10u32.into());
/// assert_eq!(binomial(2, 5)?, 0u32.into());
/// assert_eq!(binomial(u64::MAX, 1)?, u64::MAX.into());
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn binomial(n: u64, k: u64) -> Result<BigUint> {
    Product::one().binomial(n, k).evaluate(&Budget::new())
}

/// (a + b + ⋯)! / (a! b! ⋯), the words with a copies of one letter, b of another, and so on.
///
/// # Errors
/// If the parts add up to more than `u64::MAX`, or the result is past the limit on digits or memory.
///
/// ```
/// // MISSISSIPPI
/// assert_eq!(playcount::numbers::multinomial(&[1, 4, 4, 2])?, 34_650u32.into());
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn multinomial(parts: &[u64]) -> Result<BigUint> {
    Product::one().multinomial(parts.iter().map(|&size| (size, 1))).evaluate(&Budget::new())
}

/// The plays of independent games side by side, where a turn is a move in any one of them.
///
/// Each game is given as the number of moves that all its plays have, and its number of plays.
/// The result is the [`multinomial`] of the moves times the product of the plays.
///
/// # Errors
/// If the moves add up to more than `u64::MAX`, or the result is past the limit on digits or memory.
pub(crate) fn interleavings(games: &[(u64, BigUint)]) -> Result<BigUint> {
    let games = games.iter().map(|(moves, plays)| (*moves, Product::one().big_power(plays, 1), 1));
    Product::side_by_side(games).evaluate(&Budget::new())
}

/// The Catalan number C(2n, n) / (n + 1), which is A000108.
///
/// # Errors
/// If the result is past the limit on digits or memory.
pub fn catalan(n: u64) -> Result<BigUint> {
    catalan_triangle(n, n)
}

/// Entry k of a row of Catalan's triangle, A009766: the words of `row` X's and k Y's in which Y
/// never leads X. That is C(row + k, k) · (row − k + 1) / (row + 1), and zero if k > `row`.
///
/// # Errors
/// If `row` + k is more than `u64::MAX`, or the result is past the limit on digits or memory.
pub fn catalan_triangle(row: u64, k: u64) -> Result<BigUint> {
    if k == 0 || k > row {
        return Ok(u32::from(k == 0).into());
    }
    let Some(letters) = row.checked_add(k) else {
        return Err(Error::too_large(format_args!(
            "the row and the entry of Catalan's triangle may add up to at most {}",
            u64::MAX
        )));
    };
    let words = Product::one().factorial(letters, 1).factorial(k, -1).factorial(row + 1, -1);
    words.power(row - k + 1, 1).evaluate(&Budget::new())
}

/// The decimal digits of `number`: what `to_string` gives, but far sooner for a long number.
///
/// For d digits it takes O(d log² d) time, on all cores, and O(d) memory.
///
/// ```
/// use playcount::numbers::{factorial, to_decimal};
///
/// assert_eq!(to_decimal(&factorial(20)?), "2432902008176640000");
/// assert_eq!(to_decimal(&factorial(10_000)?).len(), 35_660);
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn to_decimal(number: &BigUint) -> String {
    match u128::try_from(number) {
        Ok(small) => small.to_string(),
        Err(_) => Decimal::from(number).text(),
    }
}
