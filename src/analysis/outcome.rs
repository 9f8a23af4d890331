//! Perfect play in games that may be drawn.

use num_bigint::BigUint;

use crate::context::Context;
use crate::engines::choice::{self, ForLargeGames, Reducible};
use crate::engines::path::{first_moves, play_listed};
use crate::engines::question::{GivesUp, Question};
pub(super) use crate::engines::solver::shortcuts::{
    direct_fixed_winner, final_outcome, is_decided_by_length,
};
use crate::engines::solver::{self, Theory, shortcuts};
use crate::engines::sums;
use crate::error::{Error, ErrorKind, Result};
use crate::position::{GameKind, MAX_WINNING_MOVES, Mode, Nimber, Outcome, Player, Position};
use crate::shortcuts::Shortcuts;

/// What perfect play brings the player to move: [`winner`](crate::winner), for a game that may be
/// [drawn](Position::ending). It costs the same.
///
/// # Errors
/// Those of [`count`](crate::count), and [`Unsupported`](crate::ErrorKind::Unsupported) if both
/// players [move at once](GameKind::Simultaneous).
///
/// ```
/// use playcount::{FnGame, Mode, Outcome};
///
/// // Add 2 or 3 to a total. Who makes just 10 wins; past that it is a draw.
/// let game = FnGame::new(0, |&total| if total < 10 { vec![total + 2, total + 3] } else { vec![] })
///     .with_ending(|&total| if total == 10 { Outcome::Loss } else { Outcome::Draw });
/// assert_eq!(playcount::outcome(&game, Mode::Normal)?, Outcome::Loss);
/// assert_eq!(playcount::outcome(&game.at(1), Mode::Normal)?, Outcome::Draw);
/// assert_eq!(playcount::best_moves(&game.at(2), Mode::Normal)?[0].state(), &5);
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn outcome<P: Position>(position: &P, mode: Mode) -> Result<Outcome> {
    Context::new().outcome(position, mode)
}

/// Every move that keeps the [`outcome`], in order: all of them in a lost position. It costs up to
/// one [`outcome`] for each move.
///
/// # Errors
/// Those of [`outcome`], and [`TooLarge`](crate::ErrorKind::TooLarge) past a million moves.
pub fn best_moves<P: Position>(position: &P, mode: Mode) -> Result<Vec<P::Move>> {
    Context::new().best_moves(position, mode)
}

impl Context {
    /// [`outcome`], with this context's budget and tables.
    ///
    /// # Errors
    /// Those of [`outcome`], and [`Cancelled`](crate::ErrorKind::Cancelled).
    pub fn outcome<P: Position>(&mut self, position: &P, mode: Mode) -> Result<Outcome> {
        check_turns(position)?;
        let is_impartial = position.kind() == GameKind::Impartial;
        let question = Perfect { mode, is_impartial };
        let theory = if question.is_nim() { Theory::NimValues } else { Theory::Outcomes(mode) };
        choice::answer(question, ForLargeGames::Solver(theory, solver::outcome), position, self)
    }

    /// [`best_moves`], with this context's budget and tables.
    ///
    /// # Errors
    /// Those of [`best_moves`], and [`Cancelled`](crate::ErrorKind::Cancelled).
    pub fn best_moves<P: Position>(&mut self, position: &P, mode: Mode) -> Result<Vec<P::Move>> {
        let moves =
            self.log_as_one_question(|context| match context.outcome(position, mode)? {
                Outcome::Loss => first_moves(position, MAX_WINNING_MOVES + 1),
                best => context.moves_that_bring(best, position, mode, MAX_WINNING_MOVES + 1),
            })?;
        if moves.len() > MAX_WINNING_MOVES {
            return Err(Error::too_large("more than a million moves are best: too many to list"));
        }
        Ok(moves)
    }

    /// At least the first `wanted` moves that bring `goal` to who makes them, or all that there are.
    pub(super) fn moves_that_bring<P: Position>(
        &mut self,
        goal: Outcome,
        position: &P,
        mode: Mode,
        wanted: usize,
    ) -> Result<Vec<P::Move>> {
        check_turns(position)?;
        if goal == Outcome::Win {
            if let Some(moves) = position.shortcuts().winning_moves(mode, self)? {
                choice::log_shortcut("winning_moves", self);
                return Ok(moves);
            }
            match direct_fixed_winner(position, mode, self)? {
                Some(Player::First) => return first_moves(position, wanted),
                Some(Player::Second) => return Ok(Vec::new()),
                None => {}
            }
        }
        self.log_as_one_question(|context| {
            let mut moves = Vec::new();
            for mv in position.moves() {
                context.budget().check_cancelled()?;
                if context.outcome(&play_listed(position, &mv)?, mode)?.for_opponent() == goal {
                    moves.push(mv);
                    if moves.len() == wanted {
                        break;
                    }
                }
            }
            Ok(moves)
        })
    }
}

pub(super) fn check_turns(position: &impl Position) -> Result<()> {
    match position.kind() {
        GameKind::Impartial | GameKind::Partisan => Ok(()),
        GameKind::Simultaneous => Err(Error::unsupported(
            "both players of this game move at once, so it has no winner by turns and no nim-value",
        )),
    }
}

/// The outcome of perfect play: the best that a move brings.
struct Perfect {
    mode: Mode,
    is_impartial: bool,
}

impl Perfect {
    /// Whether a nim-value settles the outcome.
    fn is_nim(&self) -> bool {
        self.is_impartial && self.mode == Mode::Normal
    }
}

/// Whether a search of whole positions might do without it.
fn is_avoidable(error: &Error) -> bool {
    use ErrorKind::{Cycle, MemoryLimit, TooLarge, Unsupported};
    matches!(error.kind(), Cycle | MemoryLimit | TooLarge | Unsupported)
}

impl<P: Position> Question<P> for Perfect {
    type Answer = Outcome;
    /// The best that a move has brought; `None` before the first.
    type Partial = Option<Outcome>;

    fn name(&self) -> &'static str {
        "outcome"
    }

    fn by_residual(&self, game: &dyn Reducible, context: &mut Context) -> Result<Outcome> {
        game.outcome(self.mode, context)
    }

    fn uses_components(&self) -> bool {
        self.is_impartial
    }

    fn by_components(
        &self,
        position: &P,
        gives_up: GivesUp,
        context: &mut Context,
    ) -> Result<Option<Outcome>> {
        if self.is_nim() {
            return Ok(sums::try_nim_value(position, gives_up, context)?.map(Nimber::outcome));
        }
        match sums::misere_outcome(&[(position.clone(), 1)], context) {
            Err(error) if is_avoidable(&error) => Ok(None),
            found => found.map(Some),
        }
    }

    fn variant(&self) -> u64 {
        (self.mode == Mode::Misere).into()
    }

    fn shortcut(&mut self, position: &P, context: &mut Context) -> Result<Option<Outcome>> {
        shortcuts::direct_outcome(position, self.mode, self.is_nim(), context)
    }

    fn absorb(&mut self, best: &mut Option<Outcome>, child: &Outcome, _: &BigUint) -> bool {
        *best = (*best).max(Some(child.for_opponent()));
        *best == Some(Outcome::Win)
    }

    fn finish(&mut self, best: Option<Outcome>, position: &P, _: &mut Context) -> Result<Outcome> {
        best.map_or_else(|| final_outcome(position, self.mode), Ok)
    }
}
