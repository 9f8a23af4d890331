//! Games with a score. The margin is found by a series of null-window searches, each of which asks
//! only whether some margin can be forced. They share one table of bounds (Plaat's MTD).

use super::known::{Goal, Known, MOST_POINTS};
use super::nodes::{GameTree, Root, Sink, Start};
use super::options::{Gain, in_range};
use super::table::TranspositionTable;
use crate::context::Context;
use crate::engines::path::play_listed;
use crate::error::Result;
use crate::position::Position;

type OfMove<'a, P, T> = Box<dyn Fn(&P, &<P as Position>::Move) -> T + Send + Sync + 'a>;

/// A game with the rules of its score, as the solver sees it.
pub(crate) struct Scoring<'a, P: Position> {
    pub points: OfMove<'a, P, i64>,
    pub again: Option<OfMove<'a, P, bool>>,
    pub by_canonical: bool,
}

impl<P: Position> Scoring<'_, P> {
    /// The position that stands for the one after `mv`, and what that move brings.
    #[inline]
    fn play(&self, position: &P, mv: &P::Move) -> Result<(P, Gain)> {
        let child = play_listed(position, mv)?;
        let points = in_range((self.points)(position, mv))?;
        let again = self.again.as_ref().is_some_and(|again| again(position, mv));
        let canonical = self.by_canonical.then(|| child.canonical()).flatten();
        Ok((canonical.unwrap_or(child), Gain { points, again }))
    }
}

impl<P: Position> GameTree for Scoring<'_, P> {
    type Node = P;

    fn shortcut(&self, _: &P, _: &mut Context) -> Result<Known> {
        Ok(Known::default())
    }

    fn expand(&self, position: &P, sink: &mut Sink<'_, P>) -> Result<Option<Known>> {
        let mut end = Some(Known::NO_POINTS);
        for mv in position.moves() {
            let (child, gain) = self.play(position, &mv)?;
            sink.add_part(child)?;
            sink.end_move(gain)?;
            end = None;
        }
        Ok(end)
    }

    // Moves are ordered by what they gain, so neither of these is asked.

    fn hint(&self, _: &P) -> Option<i32> {
        None
    }

    fn count_moves(&self, _: &P, _: usize) -> usize {
        0
    }

    fn heap_bytes(position: &P) -> usize {
        position.heap_bytes()
    }
}

/// The bounds that have been found for the positions of one [`Scoring`].
#[derive(Default)]
pub(crate) struct Margins(TranspositionTable);

impl Margins {
    /// The best margin that the player to move can force.
    pub fn best<P: Position>(
        &mut self,
        scoring: &Scoring<'_, P>,
        position: &P,
        context: &mut Context,
    ) -> Result<i32> {
        self.narrow(&mut Start::new(scoring, position), context)
    }

    /// Whether the player who makes `mv` can then force `margin`.
    pub fn is_forced_by<P: Position>(
        &mut self,
        scoring: &Scoring<'_, P>,
        (position, mv): (&P, &P::Move),
        margin: i32,
        context: &mut Context,
    ) -> Result<bool> {
        let (child, gain) = scoring.play(position, mv)?;
        let goal = gain.goal_after(margin)?;
        let known = self.0.solve(&mut Start::new(scoring, &child), goal, context)?;
        Ok(known.result(goal, 0) == Some(gain.again))
    }

    /// The first tests are next to the latest bound, since a margin is often small. The stride then
    /// doubles, so that a large one takes few.
    fn narrow(&mut self, root: &mut dyn Root, context: &mut Context) -> Result<i32> {
        let ((mut least, mut most), mut asked) = (Known::default().margins(), 0);
        for tests in 0u32.. {
            let found = self.0.solve(root, Goal::AtLeast(asked), context)?.margins();
            (least, most) = (least.max(found.0), most.min(found.1));
            if least >= most {
                break;
            }
            let stride = (1 << tests.saturating_sub(2).min(30)).min((most - least + 1) / 2);
            let next = if least >= asked.into() { least + stride } else { most + 1 - stride };
            let limit = i64::from(MOST_POINTS);
            asked = in_range(next.clamp(-limit, limit).clamp(least + 1, most))?;
        }
        in_range(least)
    }
}
