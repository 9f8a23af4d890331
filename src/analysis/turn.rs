//! One step of ranking: the plays that follow each move of a position.

use num_bigint::BigUint;

use crate::arith::mul;
use crate::context::Context;
use crate::engines::path::{bad_runs, play_listed};
use crate::engines::plays_left::PlaysLeft;
use crate::engines::sums::{self, fixed};
use crate::error::Result;
use crate::position::Position;
use crate::shortcuts::Shortcuts;

/// A position along a play, with its number of plays.
pub(super) struct Turn<'a, P> {
    pub position: &'a P,
    plays: &'a BigUint,
    /// A table that has the plays after each move, and the moves that will then have been made.
    pub table: Option<(&'a dyn PlaysLeft<P>, u64)>,
    is_sum: Option<bool>,
    /// The plays after each run, if the position is a sum, for which they come all together.
    after_runs: Option<Vec<BigUint>>,
}

/// The run that is sought: by its first move, or by the rank of a play that starts in it.
pub(super) enum Goal<'a, M> {
    Run(&'a M),
    Rank(&'a BigUint),
}

impl<'a, P: Position> Turn<'a, P> {
    pub fn new(position: &'a P, plays: &'a BigUint) -> Self {
        Self { position, plays, table: None, is_sum: None, after_runs: None }
    }

    /// The plays after `mv`, which is in the run at `place`.
    pub fn count_after(
        &mut self,
        place: usize,
        mv: &P::Move,
        context: &mut Context,
    ) -> Result<BigUint> {
        let Self { position, plays, .. } = *self;
        context.budget().check_cancelled()?;
        if let Some((table, made)) = self.table {
            return table.count(&play_listed(position, mv)?, made, context.budget());
        }
        if self.after_runs.is_none() {
            if let Some(after) = position.shortcuts().count_after(mv, plays, context)? {
                return Ok(after);
            }
            let child = play_listed(position, mv)?;
            if !*self.is_sum.get_or_insert_with(|| sums::suits(position, context)) {
                return context.count_and_keep(&child);
            }
            if plays.bits() <= 128
                && let Some(after) = sums::recall(child, context)?
            {
                return Ok(after);
            }
            self.after_runs = Some(sums::count_after_runs(position, plays, context)?);
        } else {
            // The caller lists the moves apart from the engine, and the rules may have failed there.
            play_listed(position, mv)?;
        }
        let after = self.after_runs.as_mut().and_then(|counts| counts.get_mut(place));
        after.map(std::mem::take).ok_or_else(|| bad_runs(position))
    }

    /// Some of the runs before `goal`, and their plays: those that the game's blocks let it pass over.
    pub fn skip_towards(
        &self,
        goal: Goal<'_, P::Move>,
        context: &mut Context,
    ) -> Result<(usize, BigUint)> {
        // With few plays there are few runs, and each is quick.
        let Some(blocks) =
            (self.plays.bits() > 64).then(|| self.position.shortcuts().blocks_of_runs()).flatten()
        else {
            return Ok((0, BigUint::ZERO));
        };
        // A block starts the same fraction of the plays as it has of the moves.
        let all: u64 = blocks.iter().map(|&(_, moves, _)| moves).sum();
        let (most_runs, most_moves) = match goal {
            Goal::Run(first) => {
                let place = self.position.shortcuts().runs().position(|run| run.first() == first);
                (place.ok_or_else(|| bad_runs(self.position))?, all)
            }
            Goal::Rank(rank) => (usize::MAX, (rank * all / self.plays).try_into().unwrap_or(all)),
        };
        let (mut runs, mut moves, mut inside) = (0, 0, None);
        for (own_runs, own_moves, alone) in blocks {
            if runs + own_runs > most_runs || moves + own_moves > most_moves {
                inside = alone.map(|alone| (alone, own_moves));
                break;
            }
            (runs, moves) = (runs + own_runs, moves + own_moves);
        }
        let before = self.plays * moves / all;
        let Some((alone, own_moves)) = inside else { return Ok((runs, before)) };

        // Within the block, each play of the component alone stands for `scale` whole plays.
        let own_plays = context.count_and_keep(&alone)?;
        let scale = fixed::around(self.plays, all, own_moves, &own_plays);
        let most_plays = match goal {
            Goal::Run(_) => own_plays.clone(),
            Goal::Rank(rank) => (rank - &before) / &scale,
        };
        let (mut turn, mut passed) = (Turn::new(&alone, &own_plays), BigUint::ZERO);
        for (place, run) in alone.shortcuts().runs().enumerate().take(most_runs - runs) {
            let more = turn.count_after(place, run.first(), context)? * run.length() + &passed;
            if more > most_plays {
                break;
            }
            (runs, passed) = (runs + 1, more);
        }
        Ok((runs, before + mul(&passed, &scale)))
    }
}
