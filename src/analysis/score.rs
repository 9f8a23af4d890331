//! Perfect play for points.

use std::borrow::BorrowMut;
use std::fmt;

use super::outcome::check_turns;
use crate::budget::Budget;
use crate::context::{Context, Engine};
use crate::engines::solver::scores::{Margins, Scoring};
use crate::error::{Error, Result};
use crate::position::{MAX_WINNING_MOVES, Position};

/// Asks for perfect play in a game where each move gains `points` for the player who makes it.
///
/// The *margin* is the points of the player to move, less the opponent's, from here to the end. Points
/// that are counted at the end belong to the last move; [`Position::ending`] has no part. It is an
/// alpha-beta search on all cores, whose table fills the memory allowed and then forgets.
///
/// ```
/// use playcount::FnGame;
///
/// // Take the coin at either end of a row. The state is the range of those that are left.
/// let coins = [3, 9, 1, 2];
/// let game = FnGame::new((0, 4), |&(a, b)| if a < b { vec![(a + 1, b), (a, b - 1)] } else { vec![] });
/// let worth = |&(a, b): &(usize, usize)| coins[a..b].iter().sum::<i64>();
/// let mut score = playcount::score(&game, |row, step| worth(row.state()) - worth(step.state()));
/// assert_eq!(score.margin()?, 7);
/// assert_eq!(score.best_moves()?[0].state(), &(0, 3));
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn score<'a, P: Position>(
    position: &P,
    points: impl Fn(&P, &P::Move) -> i64 + Send + Sync + 'a,
) -> Score<'a, P> {
    Score::new(Context::new(), position, points)
}

impl Context {
    /// [`score`], with this context's budget. The table belongs to the question.
    pub fn score<'a, P: Position>(
        &mut self,
        position: &P,
        points: impl Fn(&P, &P::Move) -> i64 + Send + Sync + 'a,
    ) -> Score<'a, P, &mut Self> {
        Score::new(self, position, points)
    }
}

/// The question of [`score`], with its options. `C` is its context, owned or borrowed.
#[must_use = "it does nothing until it is asked for the margin or the best moves"]
pub struct Score<'a, P: Position, C = Context> {
    context: C,
    position: P,
    scoring: Scoring<'a, P>,
    table: Margins,
}

impl<P: Position> Score<'_, P> {
    /// Sets the limits, for a question that borrows no context.
    pub fn with_budget(mut self, budget: Budget) -> Self {
        self.context.set_budget(budget);
        self
    }
}

impl<'a, P: Position, C: BorrowMut<Context>> Score<'a, P, C> {
    fn new(
        context: C,
        position: &P,
        points: impl Fn(&P, &P::Move) -> i64 + Send + Sync + 'a,
    ) -> Self {
        let scoring = Scoring { points: Box::new(points), again: None, by_canonical: false };
        Self { context, position: position.clone(), scoring, table: Margins::default() }
    }

    /// Says after which moves the same player moves again. If the players have different moves, the
    /// position must keep the turn in the same way.
    pub fn again(mut self, again: impl Fn(&P, &P::Move) -> bool + Send + Sync + 'a) -> Self {
        self.scoring.again = Some(Box::new(again));
        Self { table: Margins::default(), ..self }
    }

    /// Merges the positions that share a [canonical form](Position::canonical). Their moves must then
    /// bring the same points and extra turns.
    pub fn canonical(mut self) -> Self {
        self.scoring.by_canonical = true;
        self
    }

    /// The best margin that the player to move can force.
    ///
    /// # Errors
    /// Those of [`Context::outcome`]. It may be [`TooLarge`](crate::ErrorKind::TooLarge) if a move, or
    /// a part of a play, is worth more than 2²⁹.
    pub fn margin(&mut self) -> Result<i64> {
        self.solve().map(i64::from)
    }

    /// Every move that keeps the [margin](Self::margin), in order. It costs one more search for each move.
    ///
    /// # Errors
    /// Those of [`Self::margin`], and [`TooLarge`](crate::ErrorKind::TooLarge) past a million moves.
    pub fn best_moves(&mut self) -> Result<Vec<P::Move>> {
        let margin = self.solve()?;
        let Self { context, position, scoring, table } = self;
        context.borrow_mut().ask_once(|context| {
            let mut best = Vec::new();
            for mv in position.moves() {
                context.budget().check_cancelled()?;
                if table.is_forced_by(scoring, (position, &mv), margin, context)? {
                    best.push(mv);
                }
                if best.len() > MAX_WINNING_MOVES {
                    return Err(Error::too_large(
                        "more than a million moves are best: too many to list",
                    ));
                }
            }
            Ok(best)
        })
    }

    fn solve(&mut self) -> Result<i32> {
        check_turns(&self.position)?;
        self.context.borrow_mut().ask_once(|context| {
            context.budget().check_cancelled()?;
            context.budget().log(format_args!("score: by the solver"));
            context.latest_engine = Some(Engine::Solver);
            self.table.best(&self.scoring, &self.position, context)
        })
    }
}

impl<P: Position, C> fmt::Debug for Score<'_, P, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Score").field("position", &self.position).finish_non_exhaustive()
    }
}
