//! The least relation p₀·v₀ + … + pᵣ·vᵣ = 0 between some columns v, with polynomials p, modulo a
//! prime. This is Hermite-Padé approximation, by the order basis of Beckermann and Labahn,
//! in (r + 1)·E² steps for E equations.
//!
//! It keeps r + 1 relations that generate all those of the equations met so far, each with its
//! *errors* on the equations to come. At the next equation, the least relation with an error cancels
//! the errors of the others, and is then multiplied by a linear factor that cancels its own.
//!
//! A relation is one list, in which entry j·(r + 1) + i is the coefficient of xʲ in pᵢ. The shorter
//! of two lists is the lesser, and no two of the basis are equally long. So the least relation is
//! unique up to a factor, and is the image of one and the same relation modulo almost every prime.

use num_bigint::BigInt;

use super::evidence::Evidence;
use super::prime::Prime;
use crate::budget::Budget;
use crate::error::Result;

/// Equations, in the order in which they are to be met.
pub(super) struct System {
    pub prime: Prime,
    pub columns: Vec<Vec<u64>>,
    /// The value of x in each equation. Without them the columns are power series in x.
    pub points: Option<Vec<u64>>,
}

/// The size of a relation, and the number of equations that settled it.
#[derive(Clone, Copy)]
pub(super) struct RelationSize {
    pub len: usize,
    pub used: usize,
}

/// A relation between neighbouring terms, so far only seen modulo one prime.
pub(super) struct Candidate {
    pub len: usize,
    /// Where the equations that settled it end.
    pub places: Vec<usize>,
}

impl Candidate {
    /// The least relation that reaches `order` terms back, holds on the later half of the terms, and
    /// predicts the last ones unseen. `system` gives the equations that end at some places.
    ///
    /// The last `window` equations are used. The very last are held out, and the others are met from
    /// the latest down, so that exceptions at the start cost nothing.
    pub fn find(
        evidence: &Evidence,
        order: usize,
        window: usize,
        system: &dyn Fn(&[usize]) -> System,
    ) -> Result<Option<Self>> {
        let (len, equations) = (evidence.len(), evidence.len().saturating_sub(order).min(window));
        let held_out = evidence.held_out(order).filter(|&held| held < equations);
        let Some(held) = held_out else { return Ok(None) };
        let places: Vec<_> = (len - equations..len - held).rev().chain(len - held..len).collect();
        let needed = (len / 2).saturating_sub(held);
        let size = system(&places).least_size(needed, held, evidence.budget)?;
        Ok(size.map(|size| Self { len: size.len, places: places[..size.used].to_vec() }))
    }

    /// Its coefficients, with all `width` polynomials filled to one degree, less one for the scale.
    pub fn unknowns(&self, width: usize) -> usize {
        self.len.next_multiple_of(width) - 1
    }
}

struct Row {
    len: usize,
    errors: Vec<u64>,
    /// Empty while only the size is wanted.
    coefficients: Vec<u64>,
}

impl System {
    /// Meets equations until the least relation satisfies the first `needed`, and also the last
    /// `held_out`, which it is never shown.
    pub fn least_size(
        &self,
        needed: usize,
        held_out: usize,
        budget: &Budget,
    ) -> Result<Option<RelationSize>> {
        let Some(usable) = self.columns[0].len().checked_sub(held_out) else { return Ok(None) };
        let mut rows = self.rows();
        for used in 0..=usable {
            let Row { len, errors, .. } = &rows[0];
            let unmet = &errors[used..needed.clamp(used, usable)];
            if errors[usable..].iter().chain(unmet).all(|&error| error == 0) {
                return Ok(Some(RelationSize { len: *len, used }));
            }
            if used < usable {
                budget.check_cancelled()?;
                self.meet(&mut rows, used);
            }
        }
        Ok(None)
    }

    /// The least relation of all the equations. Its last coefficient is 1.
    pub fn solve(&self, budget: &Budget) -> Result<Vec<u64>> {
        let mut rows = self.rows();
        for row in &mut rows {
            row.coefficients.resize(row.len - 1, 0);
            row.coefficients.push(1);
        }
        for equation in 0..self.columns[0].len() {
            budget.check_cancelled()?;
            self.meet(&mut rows, equation);
        }
        Ok(rows.swap_remove(0).coefficients)
    }

    fn rows(&self) -> Vec<Row> {
        let row = |(len, errors)| Row { len, errors, coefficients: Vec::new() };
        (1..).zip(self.columns.iter().cloned()).map(row).collect()
    }

    /// Makes every row satisfy `equation`, and keeps the rows in order.
    fn meet(&self, rows: &mut [Row], equation: usize) {
        let (prime, width, later) = (self.prime, rows.len(), equation + 1);
        let Some(least) = rows.iter().position(|row| row.errors[equation] != 0) else { return };
        let (lesser, greater) = rows.split_at_mut(least + 1);
        let pivot = &mut lesser[least];
        let inverse = prime.sub(0, prime.invert(pivot.errors[equation]));
        for row in greater.iter_mut().filter(|row| row.errors[equation] != 0) {
            let factor = prime.mul(row.errors[equation], inverse);
            prime.add_multiple(&mut row.errors[later..], &pivot.errors[later..], factor);
            prime.add_multiple(&mut row.coefficients, &pivot.coefficients, factor);
        }
        let root = self.points.as_ref().map_or(0, |points| points[equation]);
        match &self.points {
            Some(points) => {
                for (error, &point) in pivot.errors[later..].iter_mut().zip(&points[later..]) {
                    *error = prime.mul(*error, prime.sub(point, root));
                }
            }
            None => pivot.errors[equation..].rotate_right(1),
        }
        pivot.len += width;
        if !pivot.coefficients.is_empty() {
            let mut product = [&vec![0; width][..], &pivot.coefficients].concat();
            prime.add_multiple(&mut product, &pivot.coefficients, prime.sub(0, root));
            pivot.coefficients = product;
        }
        crate::sort::by_key(rows, |row| row.len);
    }
}

/// The polynomials of a relation between `width` columns, all padded to one length.
pub(super) fn polynomials<T: Clone + Default>(relation: &[T], width: usize) -> Vec<Vec<T>> {
    let entry = |place: usize| relation.get(place).cloned().unwrap_or_default();
    let powers = relation.len().div_ceil(width);
    (0..width).map(|i| (0..powers).map(|j| entry(j * width + i)).collect()).collect()
}

/// Changes every sign.
pub(super) fn negate(polynomials: &mut [Vec<BigInt>]) {
    polynomials.iter_mut().flatten().for_each(|number| *number = -std::mem::take(number));
}
