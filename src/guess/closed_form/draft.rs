//! From the ratio of neighbouring terms to the product that a person would write.
//!
//! Take the Catalan numbers, with the ratio 4(n − ½)/(n + 1). Counted modulo 1, its roots are those
//! of the ratio of (2n)!/n!², and what is left is the ratio of 1/(n + 1). The three factorials make a
//! binomial. Last, each factorial's argument is moved up or down if that swallows linear factors.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, Zero};

use super::super::factors::{Linear, Linears};
use super::product::{Base, Factor, Quotient};

/// How far the argument of a factorial may be moved.
const LARGEST_MOVE: i64 = 40;

/// top! or, with a bottom, a binomial; to the power `sign`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Group {
    pub top: Linear,
    pub bottom: Option<Linear>,
    pub sign: i64,
}

impl Group {
    fn factorials(self) -> impl Iterator<Item = (Linear, i64)> {
        let parts =
            self.bottom.into_iter().flat_map(move |bottom| [bottom, self.top.minus(bottom)]);
        std::iter::once((self.top, self.sign)).chain(parts.map(move |part| (part, -self.sign)))
    }
}

/// A rational function, as a number times linear factors.
#[derive(Clone)]
pub(super) struct Ratio {
    pub number: BigRational,
    pub linears: Linears,
}

impl Ratio {
    /// Multiplies by a power of the ratio of (slope·n)!.
    pub fn multiply_by_step(&mut self, slope: i64, exponent: i64) {
        for down in 0..slope {
            let common = self.linears.multiply(Linear::new(slope, -down), exponent);
            self.number *= BigRational::from_integer(common.into()).pow(exponent as i32);
        }
    }
}

/// constant · baseⁿ · linears · groups · Π (line)^(exponent·n) · Π polynomial^exponent
#[derive(Clone)]
pub(super) struct Draft {
    pub constant: BigRational,
    base: BigRational,
    linears: Linears,
    groups: Vec<Group>,
    pub towers: Vec<(Linear, i64)>,
    pub polynomials: Vec<(Vec<BigInt>, i64)>,
}

impl Draft {
    pub fn of_linears(linears: Linears) -> Self {
        let (constant, base) = (BigRational::one(), BigRational::one());
        Self { constant, base, linears, groups: vec![], towers: vec![], polynomials: vec![] }
    }

    /// A product with this ratio, if factorials can give it.
    pub fn with_ratio(mut ratio: Ratio) -> Option<Self> {
        let mut exponents = BTreeMap::new();
        // The ratio of (αn)! has one root in each class j/α, so the largest denominator goes first.
        while let Some((slope, exponent)) = steepest_class(&ratio.linears) {
            if exponents.insert(slope, exponent).is_some() {
                return None;
            }
            ratio.multiply_by_step(slope, -exponent);
        }
        // Now each class adds up to nothing, and so is the ratio of a product of linear factors.
        let mut linears = Linears::default();
        for (factor, &exponent) in &ratio.linears.0 {
            let Linear { slope, offset } = *factor;
            let least = offset.rem_euclid(slope);
            let sign = (offset - least).signum();
            for offset in (offset.min(least) + slope..=offset.max(least)).step_by(slope as usize) {
                linears.multiply(Linear::new(slope, offset), sign * exponent);
            }
        }
        Some(Self { base: ratio.number, groups: grouped(exponents), ..Self::of_linears(linears) })
    }

    pub fn is_polynomial(&self) -> bool {
        self.base.is_one() && self.groups.is_empty() && self.towers.is_empty()
    }

    /// Moves the arguments of factorials while that makes it shorter. It should have a value at
    /// `start`.
    pub fn tidy(&mut self, start: i64) {
        let mut improved = true;
        while std::mem::take(&mut improved) {
            for place in 0..self.groups.len() {
                let (best, cost) = (self.best_move(place, start), self.cost(start));
                if best.cost(start) < cost {
                    (*self, improved) = (best, true);
                }
            }
        }
        while let Some(shorter) = self.with_run_as_binomial(start) {
            *self = shorter;
        }
    }

    fn best_move(&self, place: usize, start: i64) -> Self {
        let group = self.groups[place];
        let reach = |line: Linear| {
            let far = self.linears.0.keys().map(|f| f.offset.abs() * line.slope / f.slope).max();
            let far = (far.unwrap_or(0) + 2).min(LARGEST_MOVE);
            (-far..=far).map(move |offset| Linear::new(line.slope, offset))
        };
        let bottoms: Vec<_> = group.bottom.map_or(vec![None], |b| reach(b).map(Some).collect());
        // A stand-in for the constant keeps the trials cheap, however long the real one is.
        let is_short = self.constant.numer().bits().max(self.constant.denom().bits()) < 256;
        let constant = if is_short { self.constant.clone() } else { BigRational::zero() };
        let trial = Self { constant, ..self.clone() };
        let moves = reach(group.top)
            .flat_map(|top| bottoms.iter().map(move |&bottom| Group { top, bottom, ..group }));
        let best = moves.min_by_key(|&moved| trial.moved(place, moved).cost(start));
        self.moved(place, best.unwrap_or(group))
    }

    /// The same value, with other offsets in one group.
    fn moved(&self, place: usize, group: Group) -> Self {
        let (mut draft, mut sides) = (self.clone(), [BigInt::one(), BigInt::one()]);
        for ((old, sign), (new, _)) in self.groups[place].factorials().zip(group.factorials()) {
            let exponent = sign * (old.offset - new.offset).signum();
            for offset in old.offset.min(new.offset) + 1..=old.offset.max(new.offset) {
                let common = draft.linears.multiply(Linear::new(old.slope, offset), exponent);
                sides[usize::from(exponent < 0)] *= common;
            }
        }
        let [above, below] = sides;
        draft.constant *= BigRational::new(above, below);
        draft.groups[place] = group;
        draft
    }

    /// How much there is to read, and then how large the offsets are.
    fn cost(&self, start: i64) -> (i64, i64) {
        let in_tower = |factor: &Linear| self.towers.iter().any(|(base, _)| base == factor);
        let loose = self.linears.0.iter().filter(|(factor, _)| !in_tower(factor));
        let lines =
            || self.groups.iter().flat_map(|group| group.bottom.into_iter().chain([group.top]));
        let has_pole =
            self.linears.0.iter().any(|(f, &k)| k < 0 && f.at(start) == 0 && !in_tower(f));
        let is_undefined = has_pole || self.groups.iter().any(|group| group.top.at(start) < 0);
        let has_constant = self.base.abs().is_one() && !self.constant.abs().is_one();
        let length = loose
            .map(|(f, k)| k.abs() * (4 + i64::from(f.offset != 0) + i64::from(f.slope != 1)))
            .sum::<i64>()
            + lines().filter(|line| line.offset != 0).count() as i64
            + 3 * i64::from(has_constant)
            + 12 * i64::from(is_undefined);
        (length, lines().map(|line| line.offset.abs()).sum())
    }

    /// Writes the longest run of consecutive linear factors, such as 3n(3n − 1)(3n − 2), as a binomial.
    fn with_run_as_binomial(&self, start: i64) -> Option<Self> {
        let has = |line: Linear| self.linears.0.get(&line.split().1).is_some_and(|&k| k > 0);
        let run = |&inside: &Linear| {
            let line = |offset| Linear::new(inside.slope, inside.offset + offset);
            let above = (1..).take_while(|&up| has(line(up))).count() as i64;
            (above + (0..).take_while(|&down| has(line(-down))).count() as i64, line(above))
        };
        let runs = self.linears.0.keys().filter(|&&factor| has(factor)).map(run);
        let (length, top) = runs.filter(|(_, top)| top.at(start) >= 0).max()?;
        let mut draft = self.clone();
        for down in 0..length {
            let common = draft.linears.multiply(Linear::new(top.slope, top.offset - down), -1);
            draft.constant *= BigRational::new((down + 1).into(), common.into());
        }
        draft.groups.push(Group { top, bottom: Some(Linear::new(0, length)), sign: 1 });
        (length > 3 || (length == 3 && draft.constant.is_one())).then_some(draft)
    }

    pub fn written(&self) -> Quotient {
        let (mut constant, mut linears) = (self.constant.abs(), self.linears.clone());
        let mut quotient =
            Quotient { negative: self.constant.is_negative(), ..Quotient::default() };
        let number = |number: &BigInt| Base::Polynomial(vec![number.clone()]);
        let mut factors = Vec::new();
        if self.base.is_negative() {
            let offset = std::mem::take(&mut quotient.negative).into();
            factors.push((number(&(-1).into()), Linear::new(1, offset)));
        }
        for (base, sign) in [(self.base.numer().abs(), 1), (self.base.denom().clone(), -1)] {
            if !base.is_one() {
                let (base, slope) = root_for(base, &constant);
                let offset = take_powers(&mut constant, &base);
                factors.push((number(&base), Linear::new(sign * slope, offset)));
            }
        }
        let constants = [(constant.numer(), 1), (constant.denom(), -1)].into_iter();
        let constants = constants.filter(|(c, _)| !c.is_one());
        factors.splice(0..0, constants.map(|(c, sign)| (number(c), Linear::new(0, sign))));
        let mut towers = Vec::new();
        for &(base, slope) in &self.towers {
            let exponent = Linear::new(slope, linears.0.remove(&base).unwrap_or(0));
            towers.push((Base::Polynomial(base.polynomial()), exponent));
        }
        let mut loose: Vec<_> = linears.0.into_iter().collect();
        crate::sort::by_key(&mut loose, |(factor, _)| {
            (factor.offset != 0, factor.slope, factor.offset.abs())
        });
        let polynomials = loose.into_iter().map(|(factor, k)| (factor.polynomial(), k));
        let polynomials = polynomials.chain(self.polynomials.iter().cloned());
        factors.extend(polynomials.map(|(p, k)| (Base::Polynomial(p), Linear::new(0, k))));
        factors.extend(towers);
        let mut groups = self.groups.clone();
        crate::sort::by_key(&mut groups, |g| {
            (g.bottom.is_some(), -g.top.slope, g.top.offset.abs(), g.top, g.bottom, g.sign)
        });
        for same in groups.chunk_by(|a, b| a == b) {
            let Group { top, bottom, sign } = same[0];
            let base = bottom.map_or(Base::Factorial(top), |bottom| Base::Binomial(top, bottom));
            factors.push((base, Linear::new(0, sign * same.len() as i64)));
        }
        for (base, exponent) in factors {
            if exponent > Linear::new(0, 0) {
                quotient.above.push(Factor { base, exponent });
            } else {
                quotient.below.push(Factor { base, exponent: Linear::new(0, 0).minus(exponent) });
            }
        }
        quotient
    }
}

/// The largest denominator of a class of roots modulo 1 whose exponents do not cancel, and their sum.
fn steepest_class(linears: &Linears) -> Option<(i64, i64)> {
    let mut classes = BTreeMap::new();
    for (factor, exponent) in &linears.0 {
        *classes.entry((factor.slope, factor.offset.rem_euclid(factor.slope))).or_insert(0) +=
            exponent;
    }
    classes.into_iter().rfind(|&(_, sum)| sum != 0).map(|((slope, _), sum)| (slope, sum))
}

/// Π (slope·n)!^exponent, with as many binomials as there are.
fn grouped(mut exponents: BTreeMap<i64, i64>) -> Vec<Group> {
    let mut groups = Vec::new();
    while let Some((slope, exponent)) = exponents.pop_last() {
        let sign = exponent.signum();
        for _ in 0..exponent.abs() {
            let opposed = |part: i64| -sign * exponents.get(&part).unwrap_or(&0);
            let is_split = |&part: &i64| {
                opposed(part) > i64::from(2 * part == slope) && opposed(slope - part) > 0
            };
            let bottom = (1..=slope / 2).find(is_split);
            for part in bottom.into_iter().flat_map(|part| [part, slope - part]) {
                *exponents.entry(part).or_default() += sign;
            }
            let line = |slope| Linear::new(slope, 0);
            groups.push(Group { top: line(slope), bottom: bottom.map(line), sign });
        }
    }
    groups
}

/// `base` as a power of the largest number whose powers swallow `constant`, so that 4ⁿ/2 becomes
/// 2^(2n−1). Failing that, it is its own first power.
fn root_for(base: BigInt, constant: &BigRational) -> (BigInt, i64) {
    let swallows = |(root, k): &(BigInt, i64)| {
        let mut left = constant.clone();
        root.pow(*k as u32) == base && {
            take_powers(&mut left, root);
            left.is_one()
        }
    };
    let root = (1..=16).map(|k| (base.nth_root(k), k.into())).find(swallows);
    root.unwrap_or((base, 1))
}

/// Divides `constant` by the power of `base` that it holds, and returns the exponent.
fn take_powers(constant: &mut BigRational, base: &BigInt) -> i64 {
    let (mut sides, mut exponent) = ([constant.numer().clone(), constant.denom().clone()], 0);
    for (side, step) in sides.iter_mut().zip([1, -1]) {
        while side.is_multiple_of(base) {
            *side /= base;
            exponent += step;
        }
    }
    let [above, below] = sides;
    *constant = BigRational::new_raw(above, below);
    exponent
}
