//! From a short polynomial to its values at roots of unity and back, modulo any primes that have
//! those roots.
//!
//! The blocks are those of [`transform`](super::transform). So the first n values of a longer
//! transform are the polynomial modulo xⁿ − 1, for every power of two n. The bound on entries that is
//! proved there holds here too, for up to 40 levels.

use super::field::Field;
use super::lanes::Lanes;
use super::primes::Group;
use super::vector::{Quad, Vector};

pub(crate) struct Evaluation<L: Lanes> {
    pub field: Field<L>,
    /// The root of each block, and its inverse.
    roots: [Vec<L::Vector>; 2],
    /// The inverse of each power of two.
    halves: Vec<L::Vector>,
}

impl<L: Lanes> Evaluation<L> {
    /// For up to `points` values: a power of two that `groups`, one a quad, have the roots for.
    #[inline(always)]
    pub fn new(lanes: L, groups: &[Group], points: usize) -> Self {
        let field = Field::new(lanes, |quad| groups[quad].primes);
        let (mut roots, mut halves) =
            ([vec![L::Vector::one()], vec![L::Vector::one()]], vec![L::Vector::one()]);
        if points == 1 {
            return Self { field, roots, halves };
        }
        let top = L::Vector::from_quads(|quad| Quad(groups[quad].roots.map(|root| root as f64)));
        let top = field.reduce(top);
        for (roots, top) in roots.iter_mut().zip([top, field.invert(top)]) {
            // Roots of unity of falling order, down to 4.
            let mut orders = vec![top];
            for level in 2..groups[0].levels as usize {
                orders.push(field.mul(orders[level - 2], orders[level - 2]));
            }
            for &factor in orders.iter().rev().take(points.ilog2() as usize - 1) {
                for place in 0..roots.len() {
                    roots.push(field.mul(roots[place], factor));
                }
            }
        }
        let half = |quad: usize| Quad(groups[quad].primes.map(|prime| -((prime / 2) as f64)));
        let half = L::Vector::from_quads(half);
        for level in 0..points.ilog2() as usize {
            halves.push(field.mul(halves[level], half));
        }
        Self { field, roots, halves }
    }

    /// Turns reduced coefficients into reduced values.
    #[inline(always)]
    pub fn evaluate(&self, line: &mut [L::Vector]) {
        self.split(line, &self.roots[0]);
    }

    /// [`Evaluation::evaluate`], at the inverse of each point.
    #[inline(always)]
    pub fn evaluate_at_inverses(&self, line: &mut [L::Vector]) {
        self.split(line, &self.roots[1]);
    }

    #[inline(always)]
    fn split(&self, line: &mut [L::Vector], roots: &[L::Vector]) {
        let (field, mut half) = (self.field, line.len() / 2);
        if half == 0 {
            return;
        }
        while half > 0 {
            for (block, &root) in line.chunks_exact_mut(2 * half).zip(roots) {
                let (lows, highs) = block.split_at_mut(half);
                for (low, high) in lows.iter_mut().zip(highs) {
                    let turned = field.mul(*high, root);
                    (*low, *high) = (field.add(*low, turned), field.sub(*low, turned));
                }
            }
            half /= 2;
        }
        for value in line {
            *value = field.reduce(*value);
        }
    }

    /// Turns reduced values into reduced coefficients.
    #[inline(always)]
    pub fn interpolate(&self, line: &mut [L::Vector]) {
        let (field, mut half) = (self.field, 1);
        if line.len() == 1 {
            return;
        }
        while half < line.len() {
            for (block, &root) in line.chunks_exact_mut(2 * half).zip(&self.roots[1]) {
                let (lows, highs) = block.split_at_mut(half);
                for (low, high) in lows.iter_mut().zip(highs) {
                    let difference = field.sub(*low, *high);
                    *low = field.reduce(field.add(*low, *high));
                    *high = field.mul(difference, root);
                }
            }
            half *= 2;
        }
        let scale = self.halves[line.len().ilog2() as usize];
        for coefficient in line {
            *coefficient = field.mul(*coefficient, scale);
        }
    }
}
