//! A dense simplex method for matrix games.
//!
//! With the payoffs moved into [1, 2], the column player's problem is to maximise Σq subject to
//! Mq ≤ 1 and q ≥ 0, for which q = 0 is a feasible start. Scaled to add up to 1, the solution is the
//! column player's mix, and the dual solution the row player's.

use super::matrix::{Matrix, Mix};
use crate::games::footsteps::bidding::number::{Number, add_multiple, greatest, least};

/// One way to cope with rounding. In exact arithmetic all are the same.
pub(super) struct Tolerances {
    /// How far a constraint may be broken for the sake of a larger pivot.
    slack: f64,
    /// The smallest entry to pivot on.
    pivot: f64,
}

pub(super) const TOLERANCES: [Tolerances; 3] = [
    Tolerances { slack: 1e-14, pivot: 1e-11 },
    Tolerances { slack: 1e-12, pivot: 1e-9 },
    Tolerances { slack: 1e-10, pivot: 1e-7 },
];

/// A gain below this is rounding error.
const LEAST_GAIN: f64 = 1e-14;

impl Tolerances {
    /// The mixes of the row player and of the column player.
    pub fn run<N: Number>(&self, game: &Matrix<N>) -> [Mix<N>; 2] {
        let mut tableau = Tableau::new(game);
        // Far more pivots than a run needs unless it is cycling. Bland's rule then ends an exact
        // run; a rounded one is given up.
        let patience = 10 * (tableau.basic.len() + tableau.free.len());
        for pivots in 0.. {
            let bland = pivots > patience;
            if bland && !N::EXACT {
                break;
            }
            let Some(column) = tableau.entering(bland) else { break };
            let Some(row) = tableau.leaving(column, self, bland) else { break };
            tableau.pivot(row, column);
        }
        tableau.mixes()
    }
}

/// A row for each basic variable and then the objective; a column for each free variable and then
/// the right-hand side. The game's columns are the first variables, and its rows' slacks the rest.
struct Tableau<N> {
    cells: Matrix<N>,
    basic: Vec<usize>,
    free: Vec<usize>,
}

impl<N: Number> Tableau<N> {
    fn new(game: &Matrix<N>) -> Self {
        let (height, width) = (game.rows().len(), game.width);
        // Filling the interval keeps rounded payoffs apart, but would lengthen exact ones.
        let limits = [-N::one(), N::one()];
        let spread = if N::EXACT { &limits[..] } else { &game.entries };
        let lowest = least(spread);
        let range = greatest(spread).clone() - lowest;
        let scale = if range.is_zero() { N::one() } else { N::one() / range };
        let (shift, one) = (-lowest.clone(), N::one());
        let mut entries = Vec::with_capacity((height + 1) * (width + 1));
        for row in game.rows() {
            entries.extend(row.iter().map(|entry| entry.plus(&shift).times(&scale).plus(&one)));
            entries.push(N::one());
        }
        entries.extend(std::iter::repeat_n(-N::one(), width).chain([N::zero()]));
        Self {
            cells: Matrix { width: width + 1, entries },
            basic: (width..width + height).collect(),
            free: (0..width).collect(),
        }
    }

    fn at(&self, row: usize, column: usize) -> &N {
        &self.cells.entries[row * self.cells.width + column]
    }

    fn cost(&self, column: usize) -> &N {
        self.at(self.basic.len(), column)
    }

    fn bound(&self, row: usize) -> &N {
        self.at(row, self.free.len())
    }

    /// The column that gains fastest, if any gains.
    fn entering(&self, bland: bool) -> Option<usize> {
        let threshold = -N::tolerance(LEAST_GAIN);
        let gaining = (0..self.free.len()).filter(|&column| *self.cost(column) < threshold);
        if bland {
            return gaining.min_by_key(|&column| self.free[column]);
        }
        gaining.reduce(|best, next| if self.cost(next) < self.cost(best) { next } else { best })
    }

    /// Harris's ratio test: of the rows that bind first, give or take the slack, the one with the
    /// largest pivot.
    fn leaving(&self, column: usize, tolerances: &Tolerances, bland: bool) -> Option<usize> {
        let (slack, smallest) = (N::tolerance(tolerances.slack), N::tolerance(tolerances.pivot));
        let entry = |row: usize| self.at(row, column);
        let rows = (0..self.basic.len()).filter(|&row| *entry(row) > smallest);
        let room = |row: usize| greatest([self.bound(row), &N::zero()]).clone();
        let steps = rows.clone().map(|row| room(row).plus(&slack).over(entry(row)));
        let step = steps.reduce(|a, b| if b < a { b } else { a })?;
        let binding = rows.filter(|&row| room(row).over(entry(row)) <= step);
        if bland {
            return binding.min_by_key(|&row| self.basic[row]);
        }
        binding.reduce(|best, next| if entry(next) > entry(best) { next } else { best })
    }

    fn pivot(&mut self, row: usize, column: usize) {
        let width = self.cells.width;
        let (above, rest) = self.cells.entries.split_at_mut(row * width);
        let (pivot_row, below) = rest.split_at_mut(width);
        if pivot_row[width - 1].is_negative() {
            pivot_row[width - 1] = N::zero();
        }
        let inverse = N::one().over(&std::mem::replace(&mut pivot_row[column], N::one()));
        pivot_row.iter_mut().for_each(|entry| *entry = entry.times(&inverse));
        for other in above.chunks_exact_mut(width).chain(below.chunks_exact_mut(width)) {
            let factor = -std::mem::replace(&mut other[column], N::zero());
            if !factor.is_zero() {
                add_multiple(other, &factor, pivot_row);
            }
        }
        std::mem::swap(&mut self.basic[row], &mut self.free[column]);
    }

    fn mixes(&self) -> [Mix<N>; 2] {
        let width = self.free.len();
        let slacks = self.free.iter().enumerate().filter(|&(_, &variable)| variable >= width);
        let columns = self.basic.iter().enumerate().filter(|&(_, &variable)| variable < width);
        [
            normalised(slacks.map(|(column, variable)| (variable - width, self.cost(column)))),
            normalised(columns.map(|(row, &variable)| (variable, self.bound(row)))),
        ]
    }
}

/// The positive weights, in order and scaled to add up to 1. A spoilt run still gives a legal mix.
fn normalised<'a, N: Number>(weights: impl Iterator<Item = (usize, &'a N)>) -> Mix<N> {
    let noise = N::tolerance(1e-16);
    let mut weights: Vec<_> = weights.filter(|(_, weight)| **weight > noise).collect();
    if weights.is_empty() {
        return vec![(0, N::one())];
    }
    crate::sort::by_key(&mut weights, |(index, _)| *index);
    let total = weights.iter().fold(N::zero(), |total, (_, weight)| total.plus(weight));
    weights.into_iter().map(|(index, weight)| (index, weight.over(&total))).collect()
}
