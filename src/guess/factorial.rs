//! The factorials that terms are divided by, before a shape is sought in what is left.

use std::fmt;

use num_bigint::BigInt;

use super::prime::Prime;
use super::text::{expanded, operand};

/// ((a·n² + b·n)/2 + c)!, to a power.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Factorial {
    halves: [i64; 2],
    constant: i64,
    power: u32,
}

impl Factorial {
    pub const ONE: Self = Self::linear(0, 0, 1);

    /// For generating functions: ordinary, exponential, and of odd or even functions.
    pub const OF_SERIES: [Self; 6] = [
        Self::linear(1, 0, 1),
        Self::ONE,
        Self::linear(2, -1, 1),
        Self::linear(2, 0, 1),
        Self::linear(2, 1, 1),
        Self::linear(1, 0, 2),
    ];

    const fn linear(slope: i64, constant: i64, power: u32) -> Self {
        Self { halves: [0, 2 * slope], constant, power }
    }

    /// For hook length formulas: the cells of a triangle, a square or an oblong, of a side near n.
    pub fn of_diagrams() -> impl Iterator<Item = Self> {
        [0, 1, -1, 2].into_iter().flat_map(|k: i64| {
            // (n + k)(n + k − 1)/2, (n + k)² and (n + k)(n + k − 1).
            let triangle = ([1, 2 * k - 1], k * (k - 1) / 2);
            let cells = [triangle, ([2, 4 * k], k * k), ([2, 4 * k - 2], k * (k - 1))];
            cells.map(|(halves, constant)| Self { halves, constant, power: 1 })
        })
    }

    pub fn argument(self, n: i64) -> i64 {
        (self.halves[0] * n + self.halves[1]) * n / 2 + self.constant
    }

    /// Whether it is defined at `n`, and divides all its later values.
    pub fn starts_by(self, n: i64) -> bool {
        self == Self::ONE
            || (0..=100).contains(&n) && (0..=self.argument(n + 1)).contains(&self.argument(n))
    }

    /// The numbers whose product is its value at n over that at n − 1.
    fn step(self, n: i64) -> impl Iterator<Item = i64> {
        let numbers = self.argument(n - 1).max(0) + 1..=self.argument(n);
        std::iter::repeat_n(numbers, self.power as usize).flatten()
    }

    pub fn ratio(self, n: i64) -> BigInt {
        self.step(n).map(BigInt::from).product()
    }

    pub fn ratio_modulo(self, n: i64, prime: Prime) -> u64 {
        self.step(n).fold(1, |product, number| prime.mul(product, number as u64))
    }

    /// About the length of its value at `n`, by Stirling's formula.
    pub fn bits(self, n: i64) -> f64 {
        let argument = self.argument(n).max(3) as f64;
        f64::from(self.power) * argument * (argument / std::f64::consts::E).log2()
    }

    pub fn value(self, n: i64) -> BigInt {
        (1..=self.argument(n)).map(BigInt::from).product::<BigInt>().pow(self.power)
    }
}

impl fmt::Display for Factorial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let doubled = [2 * self.constant, self.halves[1], self.halves[0]];
        let argument = match doubled.iter().all(|c| c % 2 == 0) {
            true => expanded(&doubled.map(|c| BigInt::from(c / 2)), "n"),
            false => format!("({})/2", expanded(&doubled.map(BigInt::from), "n")),
        };
        write!(f, "{}!", operand(argument))?;
        if self.power > 1 { write!(f, "^{}", self.power) } else { Ok(()) }
    }
}
