//! Chinese remaindering by Garner's method: residues become the digits of a mixed radix of the
//! primes. The top digit is a spare prime's, and must come out as zero.

use num_bigint::BigUint;

use super::field::Field;
use super::lanes::FourLanes;
use super::multiply::from_limbs;
use super::primes::Group;
use super::vector::{LANES, Quad, Vector};
use super::word::{Binary, Divisor, mul_add, wide};
use crate::budget::Budget;
use crate::error::{Error, Result};

/// The numbers with the given residues: for each, one for each of the first so many `groups`.
pub(super) fn rebuild<L: FourLanes>(
    lanes: L,
    groups: &[Group],
    mut numbers: Vec<Vec<Quad>>,
    budget: &Budget,
) -> Result<Vec<BigUint>> {
    let needed = numbers.iter().map(Vec::len).max().unwrap_or(0);
    for group in 0..needed {
        budget.report(group as u64, Some(needed as u64))?;
        lanes.enter(
            #[inline(always)]
            || {
                let stage = Stage::new(lanes, &groups[..=group]);
                for number in numbers.iter_mut().filter(|number| number.len() > group) {
                    stage.find_digits(number);
                }
            },
        );
    }
    let from_digits = |digits: Vec<Quad>| {
        budget.check_cancelled()?;
        let mut limbs = Vec::new();
        for (radix, digit) in from_the_top(groups, &digits)? {
            mul_add::<Binary>(&mut limbs, radix.into(), digit);
        }
        Ok(from_limbs(&limbs))
    };
    numbers.into_iter().map(from_digits).collect()
}

/// Each digit with its radix, once they have been checked. The spare digit shows that the digits
/// add up to the right number as floats, and their ranges that they still do as unsigned integers.
pub(super) fn from_the_top(
    groups: &[Group],
    digits: &[Quad],
) -> Result<impl Iterator<Item = (u64, u64)>> {
    let are_in_range = digits.iter().zip(groups).all(|(digits, group)| {
        (0..LANES).all(|lane| (0.0..group.primes[lane] as i64 as f64).contains(&digits.0[lane]))
    });
    if !are_in_range || digits.last().is_some_and(|top| top.0[LANES - 1] != 0.0) {
        return Err(Error::broken_law("a count failed its check; please report this"));
    }
    Ok((0..digits.len() * LANES).rev().map(|place| {
        let (group, lane) = (place / LANES, place % LANES);
        (groups[group].primes[lane], digits[group].0[lane] as u64)
    }))
}

/// Takes numbers of a few words from their residues to their residue modulo one more number.
pub(crate) struct Reduction<'a, L: FourLanes> {
    groups: &'a [Group],
    stages: Vec<Stage<L>>,
    modulus: Divisor,
}

impl<'a, L: FourLanes> Reduction<'a, L> {
    pub fn new(lanes: L, groups: &'a [Group], modulus: u64) -> Self {
        let stages = (1..=groups.len()).map(|end| Stage::new(lanes, &groups[..end])).collect();
        Self { groups, stages, modulus: Divisor::new(modulus) }
    }

    /// `residues` has one for each group, and is used up.
    #[inline(always)]
    pub fn reduce(&self, residues: &mut [Quad]) -> Result<u64> {
        for stage in &self.stages {
            stage.find_digits(residues);
        }
        Ok(from_the_top(self.groups, residues)?.fold(0, |rest, (radix, digit)| {
            self.modulus.div_rem(wide(rest, radix) + u128::from(digit)).1
        }))
    }
}

/// What turns the residues at one group into digits, given the digits before them.
struct Stage<L: FourLanes> {
    field: Field<L>,
    /// What each digit is worth, modulo this group's primes.
    weights: Vec<Quad>,
    inverses: Quad,
}

impl<L: FourLanes> Stage<L> {
    /// For the last of `groups`.
    #[inline(always)]
    fn new(lanes: L, groups: &[Group]) -> Self {
        let field = Field::new(lanes, |_| groups[groups.len() - 1].primes);
        let mut weights = vec![Quad::one(); groups.len() * LANES];
        for place in 1..weights.len() {
            let radix = groups[(place - 1) / LANES].primes[(place - 1) % LANES];
            weights[place] = field.mul(weights[place - 1], Quad::splat(radix as f64));
        }
        let own = &weights[weights.len() - LANES..];
        let inverses = field.invert(Quad(std::array::from_fn(|lane| own[lane].0[lane])));
        Self { field, weights, inverses }
    }

    #[inline(always)]
    fn find_digits(&self, number: &mut [Quad]) {
        let (field, known) = (self.field, self.weights.len() - LANES);
        let (before, own) = self.weights.split_at(known);
        let so_far = field.dot(
            known,
            #[inline(always)]
            |place| (before[place], Quad::splat(number[place / LANES].0[place % LANES])),
        );
        let mut rest = field.sub(number[known / LANES], so_far);
        for (lane, &weight) in own.iter().enumerate() {
            let digit = field.least(field.mul(rest, self.inverses), lane);
            rest = field.sub(rest, field.mul(weight, Quad::splat(digit)));
            number[known / LANES].0[lane] = digit;
        }
    }
}
