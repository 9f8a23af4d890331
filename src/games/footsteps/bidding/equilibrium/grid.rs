//! Something for each position that either player can see in a game.

use crate::games::footsteps::FootSteps;

/// The positions on one board whose purses fit those of a start, in either order.
#[derive(Clone, Debug)]
pub(super) struct Region {
    /// The start with the larger purse first.
    pub top: FootSteps,
}

impl Region {
    pub fn of(start: &FootSteps) -> Self {
        Self { top: start.with(0, start.first.max(start.second), start.first.min(start.second)) }
    }

    pub fn holds(&self, position: &FootSteps) -> bool {
        let other = Self::of(position).top;
        other.reach == self.top.reach
            && other.first <= self.top.first
            && other.second <= self.top.second
    }

    /// The number of pairs of purses.
    fn purses(&self) -> u64 {
        self.row_start(self.top.first + 1)
    }

    pub fn size(&self) -> u64 {
        self.purses() * self.top.cells()
    }

    /// The rows up to the smaller purse are long, and the rest short.
    fn row_start(&self, first: u64) -> u64 {
        let long_rows = first.min(self.top.second + 1);
        long_rows * (self.top.first + 1) + (first - long_rows) * (self.top.second + 1)
    }

    /// Where `position` is kept. Those that differ only in the second purse are neighbours.
    pub fn index(&self, position: &FootSteps) -> usize {
        let cell = (position.ball + self.top.reach) as u64;
        (cell * self.purses() + self.row_start(position.first) + position.second) as usize
    }

    /// The positions in layers of equally many counters in all, so that a move always leads to an
    /// earlier layer. Of a position and its mirror image, one is listed.
    pub fn layers(&self) -> impl Iterator<Item = Vec<FootSteps>> {
        let top = &self.top;
        (0..=top.first + top.second).map(move |total| {
            let seconds = total.saturating_sub(top.first)..=top.second.min(total / 2);
            let positions = seconds.flat_map(|second| {
                let lowest = if 2 * second == total { 0 } else { -top.reach };
                (lowest..=top.reach).map(move |ball| top.with(ball, total - second, second))
            });
            positions.collect()
        })
    }

    /// Appends what `values` holds after the first player's `bid` and each bid of the second from
    /// the highest down.
    pub fn outcomes<N: Clone>(
        &self,
        values: &[N],
        position: &FootSteps,
        bid: u64,
        to: &mut Vec<N>,
    ) {
        let second = position.second as usize;
        let row = |step: i64| {
            &values[self.index(&position.with(position.ball + step, position.first - bid, 0))..]
        };
        if second == 0 {
            return to.push(row(1)[0].clone());
        }
        // The second player keeps `tie` counters on matching the bid.
        let Some(tie) = second.checked_sub(bid as usize) else {
            return to.extend_from_slice(&row(1)[..second]);
        };
        to.extend_from_slice(&row(-1)[..tie]);
        if bid > 0 {
            to.push(row(0)[tie].clone());
            to.extend_from_slice(&row(1)[tie + 1..second]);
        }
    }
}
