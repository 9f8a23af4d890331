//! One pass over all positions that adds something up over each one's moves, by prefix sums.
//!
//! With purses x and y, the moves fall into three regions: the first bids higher, both bid the
//! same, the second bids higher. Raising both bids by one keeps a move in its region and takes the
//! moves of (x − 1, y − 1) to those of (x, y), with the same children. So the sum at (x, y) is the
//! sum at (x − 1, y − 1) plus the moves in which someone bids 1: one tie, and a running sum for
//! each of the other regions.

use crate::arith::tally::Tally;
use crate::budget::Budget;
use crate::error::Result;
use crate::games::footsteps::FootSteps;
use crate::games::tables::Top;
use crate::position::Position;

impl Top for FootSteps {
    fn pass<T: Tally>(
        &self,
        tally: &T,
        budget: &Budget,
        visit: impl FnMut(&Self, &T::Plays),
    ) -> Result<()> {
        sweep(self, tally, None, budget, visit)
    }

    /// All the positions on its board with no more counters than it has.
    fn visits(&self) -> f64 {
        (self.first + 1) as f64 * (self.second + 1) as f64 * self.cells() as f64
    }

    fn place_of(&self, position: &Self) -> Option<usize> {
        let Self { reach, ball, first, second } = *position;
        let place = (first * (self.second + 1) + second) * self.cells() + (ball + reach) as u64;
        (reach == self.reach && first <= self.first && second <= self.second)
            .then_some(place as usize)
    }

    fn bytes(&self, tally: &impl Tally) -> f64 {
        tally.bytes((self.first + self.second) as f64, self.first.max(self.second) as f64)
    }
}

/// Hands `visit` the value of each position below `top`: in rising order of the first purse, then
/// the second, then the ball. With a `score`, only the games that end with it for the first player
/// are counted.
fn sweep<T: Tally>(
    top: &FootSteps,
    tally: &T,
    score: Option<i64>,
    budget: &Budget,
    mut visit: impl FnMut(&FootSteps, &T::Plays),
) -> Result<()> {
    /// What a position costs apart from its arithmetic, in word operations.
    const OVERHEAD: f64 = 100.0;
    let (cells, width) = (top.cells() as usize, top.second as usize + 1);
    let (bytes, what) = (top.bytes(tally), format!("a pass over the positions of {top}"));
    budget.check_steps(top.visits() * (OVERHEAD + 0.375 * bytes), &what)?;
    budget.check_memory(4.0 * (width * cells) as f64 * bytes, &what)?;

    let empty = T::Plays::default();
    let zeros = |length| vec![empty.clone(); length];
    // All by y and cell: the values at x and at x − 1, and their sums over the rows before x − 1.
    let [mut row, mut previous, mut columns] = [(); 3].map(|()| zeros(width * cells));
    // The sum over the moves of (x, y), kept in one place all along its diagonal.
    let mut diagonals = zeros(width * cells);

    for x in 0..=top.first {
        // By cell: the values at x − 1 before y − 1. In the row x = 0, its own values before y.
        let mut along = zeros(cells);
        for y in 0..width {
            if y % 1024 == 0 {
                budget.report(x, Some(top.first + 1))?;
            }
            let diagonal = (y + width - x as usize % width) % width * cells;
            for cell in 0..cells {
                let position = top.with(cell as i64 - top.reach, x, y as u64);
                let (here, sum) = (y * cells + cell, &mut diagonals[diagonal + cell]);
                let value = &mut row[here];
                if position.is_finished() {
                    sum.clone_from(&empty);
                    *value = at_end(&position, tally, score);
                } else {
                    if x == 0 {
                        value.clone_from(&along[cell - 1]);
                    } else if y == 0 {
                        sum.clone_from(&empty);
                        value.clone_from(&columns[here + 1]);
                        tally.add(value, &previous[here + 1]);
                    } else {
                        tally.add(sum, &previous[here - cells]);
                        tally.add(sum, &columns[here - cells + 1]);
                        tally.add(sum, &along[cell - 1]);
                        value.clone_from(sum);
                    }
                    tally.lengthen(value);
                }
                visit(&position, value);
            }
            for (cell, along) in along.iter_mut().enumerate() {
                if x == 0 {
                    tally.add(along, &row[y * cells + cell]);
                } else if y > 0 {
                    let before = (y - 1) * cells + cell;
                    tally.add(along, &previous[before]);
                    tally.add(&mut columns[before], &previous[before]);
                }
            }
        }
        if width == 1 {
            // The loop above adds a column on reaching the next one, and here there is none.
            columns.iter_mut().zip(&previous).for_each(|(sum, value)| tally.add(sum, value));
        }
        std::mem::swap(&mut row, &mut previous);
    }
    Ok(())
}

fn at_end<T: Tally>(end: &FootSteps, tally: &T, score: Option<i64>) -> T::Plays {
    if score.is_none_or(|score| score == end.score()) { tally.one() } else { T::Plays::default() }
}

/// The value of one position.
pub fn value_of<T: Tally>(
    position: &FootSteps,
    tally: &T,
    score: Option<i64>,
    budget: &Budget,
) -> Result<T::Plays> {
    if position.is_finished() {
        return Ok(at_end(position, tally, score));
    }
    let mut found = T::Plays::default();
    sweep(position, tally, score, budget, |visited, value| {
        if visited == position {
            found.clone_from(value);
        }
    })?;
    Ok(found)
}
