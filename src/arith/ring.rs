//! Arithmetic on the coefficients of exponential generating functions, which multiply when games
//! stand side by side.
//!
//! The coefficient for a count of plays of k moves is that count over k!.
//!
//! Modulo a number M, k! may have no inverse. So write k! = u(k)·s(k), where s(k) is made of the
//! primes of M and u(k) is prime to M, and let the coefficient be the count over u(k). For two games
//! side by side, of i and j moves, it is then the product of their coefficients times
//! s(i + j) / (s(i)·s(j)). That is a whole number: for each prime of M, a power no larger than i + j
//! (Kummer's theorem). For a prime M above the longest play, it is 1.

use num_integer::Integer;

use super::field::Field;
use super::lanes::Lanes;
use super::vector::Vector;
use super::word::{Binary, Divisor, Radix, wide};

/// What a recurrence for coefficients computes in: large primes, or one modulus of any kind.
pub(crate) trait Ring: Copy {
    type Coefficient: Copy;

    /// Whether one run is the whole job, and so should report its progress.
    const RUNS_ONCE: bool;

    fn one(self) -> Self::Coefficient;

    /// A sum, which after a few more must go through [`Ring::mul`].
    fn add(self, a: Self::Coefficient, b: Self::Coefficient) -> Self::Coefficient;

    fn mul(self, a: Self::Coefficient, b: Self::Coefficient) -> Self::Coefficient;

    /// The coefficient of `moves`! plays of that many moves, from that for one move fewer.
    fn next_factorial(self, before: Self::Coefficient, moves: usize) -> Self::Coefficient;

    /// The coefficient of two games side by side, each given with its moves.
    fn beside(
        self,
        a: (Self::Coefficient, usize),
        b: (Self::Coefficient, usize),
    ) -> Self::Coefficient;

    /// The sum of `line[i]` beside `line[len - 1 - i]` over the first `count` places, where place i
    /// has (i + 1) · `step` − 1 moves.
    fn fold(self, line: &[Self::Coefficient], count: usize, step: usize) -> Self::Coefficient;

    /// What a coefficient is multiplied by when a move in front makes its plays each of `moves` long.
    fn lengthen(self, moves: &[f64], factors: &mut [Self::Coefficient]);
}

impl<L: Lanes> Ring for Field<L> {
    type Coefficient = L::Vector;

    const RUNS_ONCE: bool = false;

    #[inline(always)]
    fn one(self) -> L::Vector {
        L::Vector::one()
    }

    #[inline(always)]
    fn add(self, a: L::Vector, b: L::Vector) -> L::Vector {
        Field::add(self, a, b)
    }

    #[inline(always)]
    fn mul(self, a: L::Vector, b: L::Vector) -> L::Vector {
        Field::mul(self, a, b)
    }

    #[inline(always)]
    fn next_factorial(self, before: L::Vector, _: usize) -> L::Vector {
        before
    }

    #[inline(always)]
    fn beside(self, (a, _): (L::Vector, usize), (b, _): (L::Vector, usize)) -> L::Vector {
        Field::mul(self, a, b)
    }

    #[inline(always)]
    fn fold(self, line: &[L::Vector], count: usize, _: usize) -> L::Vector {
        let (front, back) = (&line[..count], &line[line.len() - count..]);
        // From the middle out, since the last entry is the one most lately computed.
        self.dot(
            count,
            #[inline(always)]
            |i| (front[count - 1 - i], back[i]),
        )
    }

    #[inline(always)]
    fn lengthen(self, moves: &[f64], factors: &mut [L::Vector]) {
        self.invert_all(moves, factors);
    }
}

/// Coefficients modulo any number, for plays up to some length.
pub(crate) struct Modular {
    modulus: u64,
    divisor: Divisor,
    /// The primes of the modulus that are no larger than that length.
    small: Vec<SmallPrime>,
}

struct SmallPrime {
    prime: u64,
    /// Its exponent in each factorial.
    exponents: Vec<u32>,
    /// Its powers up to the length. No higher one divides a binomial coefficient (Kummer).
    powers: Vec<u64>,
}

impl Modular {
    /// The most bytes for each move of the longest play: a word has at most 15 primes.
    pub const BYTES_PER_MOVE: f64 = 60.0;

    /// For plays of up to `longest` moves, which is below 2³².
    pub fn new(modulus: u64, longest: u64) -> Self {
        let (mut rest, mut small) = (modulus, Vec::new());
        for prime in 2..=longest.min(modulus) {
            if !rest.is_multiple_of(prime) {
                continue;
            }
            remove(prime, &mut rest);
            let mut exponents = vec![0; longest as usize + 1];
            for k in 1..exponents.len() {
                exponents[k] = (k as u64 / prime) as u32 + exponents[k / prime as usize];
            }
            let powers = (0..=longest.ilog(prime)).map(|exponent| prime.pow(exponent)).collect();
            small.push(SmallPrime { prime, exponents, powers });
        }
        Self { modulus, divisor: Divisor::new(modulus), small }
    }

    /// `k`, which is positive, without the primes of the modulus.
    pub fn coprime_part(&self, mut k: u64) -> u64 {
        self.small.iter().for_each(|small| _ = remove(small.prime, &mut k));
        k
    }

    /// What turns the coefficient of plays of 0, 1, 2, … moves into their count.
    pub fn factorials(&self) -> impl Iterator<Item = u64> {
        (1..).scan(self.one(), |factorial, k| {
            Some(std::mem::replace(factorial, self.mul(*factorial, self.coprime_part(k))))
        })
    }

    /// A bound on the bits of the factor that [`Ring::beside`] puts back.
    pub fn carry_bits(&self) -> f64 {
        self.small
            .iter()
            .flat_map(|small| small.powers.last())
            .map(|&top| (top as f64).log2())
            .sum()
    }
}

impl Ring for &Modular {
    type Coefficient = u64;

    const RUNS_ONCE: bool = true;

    fn one(self) -> u64 {
        1 % self.modulus
    }

    #[inline]
    fn add(self, a: u64, b: u64) -> u64 {
        add_residues(a, b, self.modulus)
    }

    /// `b` may be any word.
    #[inline]
    fn mul(self, a: u64, b: u64) -> u64 {
        self.divisor.mul(a, b)
    }

    fn next_factorial(self, before: u64, moves: usize) -> u64 {
        self.mul(before, moves as u64 / self.coprime_part(moves as u64))
    }

    #[inline]
    fn beside(self, (a, i): (u64, usize), (b, j): (u64, usize)) -> u64 {
        self.small.iter().fold(self.mul(a, b), |product, SmallPrime { exponents, powers, .. }| {
            self.mul(product, powers[(exponents[i + j] - exponents[i] - exponents[j]) as usize])
        })
    }

    fn fold(self, line: &[u64], count: usize, step: usize) -> u64 {
        let pairs = line[..count].iter().zip(line.iter().rev());
        if !self.small.is_empty() {
            let moves = |place: usize| (place + 1) * step - 1;
            // Counts tend to be multiples of small primes.
            let terms = pairs.enumerate().filter(|&(_, (&a, &b))| a != 0 && b != 0);
            return terms.fold(0, |sum, (i, (&a, &b))| {
                self.add(sum, self.beside((a, moves(i)), (b, moves(line.len() - 1 - i))))
            });
        }
        let (mut low, mut high) = (0u128, 0u64);
        for (&a, &b) in pairs {
            let overflow;
            (low, overflow) = low.overflowing_add(wide(a, b));
            high += u64::from(overflow);
        }
        self.divisor.rem::<Binary>([low as u64, Binary::split(low).0, high].into_iter())
    }

    fn lengthen(self, moves: &[f64], factors: &mut [u64]) {
        let mut product = self.one();
        for (factor, &k) in factors.iter_mut().zip(moves) {
            *factor = product;
            product = self.mul(product, self.coprime_part(k as u64));
        }
        let mut inverse = invert(product, self.modulus);
        for (factor, &k) in factors[..moves.len()].iter_mut().zip(moves).rev() {
            *factor = self.mul(*factor, inverse);
            inverse = self.mul(inverse, self.coprime_part(k as u64));
        }
    }
}

#[inline]
pub(crate) fn add_residues(a: u64, b: u64, modulus: u64) -> u64 {
    a.checked_sub(modulus - b).unwrap_or_else(|| a + b)
}

/// The inverse of `a`, which is prime to `modulus`.
pub(super) fn invert(a: u64, modulus: u64) -> u64 {
    let modulus = i128::from(modulus);
    i128::from(a).extended_gcd(&modulus).x.rem_euclid(modulus) as u64
}

/// Divides `number`, which is positive, by `prime` as often as it goes, and says how often.
pub(super) fn remove(prime: u64, number: &mut u64) -> u32 {
    let mut exponent = 0;
    while number.is_multiple_of(prime) {
        (*number, exponent) = (*number / prime, exponent + 1);
    }
    exponent
}
