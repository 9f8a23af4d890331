//! Perfect play: winners, winning moves and nim-values.

use num_bigint::BigUint;

use super::outcome::{check_turns, direct_fixed_winner, final_outcome, is_decided_by_length};
use crate::context::Context;
use crate::engines::choice::{self, ForLargeGames, Reducible};
use crate::engines::question::{GivesUp, Question};
use crate::engines::solver::shortcuts::{direct_nim_value, no_nim_value};
use crate::engines::solver::{self, Theory};
use crate::engines::sums;
use crate::error::{Error, Result};
use crate::position::{
    GameKind, Lengths, MAX_WINNING_MOVES, Mode, Nimber, Outcome, Player, Position,
};
use crate::shortcuts::Shortcuts;

/// Who wins with perfect play.
///
/// Immediate where the game is solved; otherwise it is an alpha-beta search on all cores, whose table
/// fills the memory allowed and then forgets.
///
/// # Errors
/// Those of [`count`](crate::count), and [`Unsupported`](crate::ErrorKind::Unsupported) if both
/// players [move at once](GameKind::Simultaneous), or perfect play draws: see
/// [`outcome`](crate::outcome).
///
/// ```
/// use playcount::{Mode, Player, games::chocolate::Chocolate};
///
/// assert_eq!(playcount::winner(&Chocolate::new(2, 3)?, Mode::Normal)?, Player::First);
/// assert_eq!(playcount::winner(&Chocolate::new(2, 3)?, Mode::Misere)?, Player::Second);
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn winner<P: Position>(position: &P, mode: Mode) -> Result<Player> {
    Context::new().winner(position, mode)
}

/// The winner of a *game of no strategy*, who wins every play, so that the moves chosen cannot
/// matter. `None` for any other game. It costs as much as [`lengths`](crate::lengths).
///
/// # Errors
/// Those of [`outcome`](crate::outcome).
pub fn fixed_winner<P: Position>(position: &P, mode: Mode) -> Result<Option<Player>> {
    Context::new().fixed_winner(position, mode)
}

/// Every move that wins, in order. It costs up to one [`winner`] for each move.
///
/// # Errors
/// Those of [`outcome`](crate::outcome), and [`TooLarge`](crate::ErrorKind::TooLarge) if more than a
/// million win.
///
/// ```
/// # use playcount::{Mode, games::piles::Piles};
/// assert_eq!(playcount::winning_moves(&Piles::new([6])?, Mode::Normal)?.len(), 3);
/// assert!(playcount::winning_moves(&Piles::new([7])?, Mode::Normal)?.is_empty());
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn winning_moves<P: Position>(position: &P, mode: Mode) -> Result<Vec<P::Move>> {
    Context::new().winning_moves(position, mode)
}

/// The first move that wins, if any does. It costs up to one [`winner`] for each move tried.
///
/// # Errors
/// Those of [`outcome`](crate::outcome).
pub fn winning_move<P: Position>(position: &P, mode: Mode) -> Result<Option<P::Move>> {
    Context::new().winning_move(position, mode)
}

/// The nim-value (Sprague-Grundy value) in normal play: zero just when the first player loses.
///
/// Immediate where the game is solved; otherwise it searches as [`winner`] does, for each value in
/// turn. Values past 31 need a visit to every position, or every component.
///
/// # Errors
/// Those of [`count`](crate::count), and [`Unsupported`](crate::ErrorKind::Unsupported) unless the
/// game is [impartial](GameKind::Impartial) and has no [ending](Position::ending) of its own.
pub fn nim_value<P: Position>(position: &P) -> Result<Nimber> {
    Context::new().nim_value(position)
}

impl Context {
    /// [`winner`], with this context's budget and tables.
    ///
    /// # Errors
    /// Those of [`winner`], and [`Cancelled`](crate::ErrorKind::Cancelled).
    pub fn winner<P: Position>(&mut self, position: &P, mode: Mode) -> Result<Player> {
        self.outcome(position, mode)?.winner().ok_or_else(|| {
            Error::unsupported(
                "perfect play draws this game, so it has no winner; ask for its `outcome`",
            )
        })
    }

    /// [`fixed_winner`], with this context's budget and tables.
    ///
    /// # Errors
    /// Those of [`Context::winner`].
    pub fn fixed_winner<P: Position>(
        &mut self,
        position: &P,
        mode: Mode,
    ) -> Result<Option<Player>> {
        check_turns(position)?;
        let is_impartial = position.kind() == GameKind::Impartial;
        let question = AnyPlay { mode, is_impartial };
        let possible = choice::answer(question, ForLargeGames::Search, position, self)?;
        let always_wins = |&player: &Player| possible == Possible::only(Outcome::won_by(player));
        Ok([Player::First, Player::Second].into_iter().find(always_wins))
    }

    /// [`winning_moves`], with this context's budget and tables.
    ///
    /// # Errors
    /// Those of [`winning_moves`], and [`Cancelled`](crate::ErrorKind::Cancelled).
    pub fn winning_moves<P: Position>(&mut self, position: &P, mode: Mode) -> Result<Vec<P::Move>> {
        let moves = self.moves_that_bring(Outcome::Win, position, mode, MAX_WINNING_MOVES + 1)?;
        if moves.len() > MAX_WINNING_MOVES {
            return Err(Error::too_large("more than a million moves win: too many to list"));
        }
        Ok(moves)
    }

    /// [`winning_move`], with this context's budget and tables.
    ///
    /// # Errors
    /// Those of [`Context::winner`].
    pub fn winning_move<P: Position>(
        &mut self,
        position: &P,
        mode: Mode,
    ) -> Result<Option<P::Move>> {
        Ok(self.moves_that_bring(Outcome::Win, position, mode, 1)?.into_iter().next())
    }

    /// [`nim_value`], with this context's budget and tables.
    ///
    /// # Errors
    /// Those of [`Context::winner`].
    pub fn nim_value<P: Position>(&mut self, position: &P) -> Result<Nimber> {
        check_turns(position)?;
        if position.kind() == GameKind::Partisan {
            return Err(no_nim_value("this game is partisan"));
        }
        let solve = |position: &P, _, context: &mut Self| solver::nim_value(position, context);
        choice::answer(NimValue, ForLargeGames::Solver(Theory::NimValues, solve), position, self)
    }
}

/// The outcomes that some play brings the player to move.
#[derive(Clone, Copy, Default, PartialEq)]
struct Possible {
    win: bool,
    draw: bool,
    loss: bool,
}

impl Possible {
    fn only(outcome: Outcome) -> Self {
        let is = |other| outcome == other;
        Self { win: is(Outcome::Win), draw: is(Outcome::Draw), loss: is(Outcome::Loss) }
    }

    fn of(lengths: Lengths, mode: Mode) -> Self {
        let either = Self { win: true, draw: false, loss: true };
        lengths.fixed_winner(mode).map_or(either, |winner| Self::only(Outcome::won_by(winner)))
    }
}

/// Which outcomes are [`Possible`], however badly both sides play.
struct AnyPlay {
    mode: Mode,
    is_impartial: bool,
}

impl<P: Position> Question<P> for AnyPlay {
    type Answer = Possible;
    type Partial = Possible;

    fn name(&self) -> &'static str {
        "fixed_winner"
    }

    fn by_residual(&self, game: &dyn Reducible, context: &mut Context) -> Result<Possible> {
        Ok(Possible::of(game.parities(context)?, self.mode))
    }

    fn by_components(
        &self,
        position: &P,
        _: GivesUp,
        context: &mut Context,
    ) -> Result<Option<Possible>> {
        Ok(Some(Possible::of(sums::parities(position, context)?, self.mode)))
    }

    fn uses_components(&self) -> bool {
        self.is_impartial
    }

    fn variant(&self) -> u64 {
        (self.mode == Mode::Misere).into()
    }

    fn shortcut(&mut self, position: &P, context: &mut Context) -> Result<Option<Possible>> {
        Ok(match position.shortcuts().lengths(context)? {
            Some(lengths) if is_decided_by_length(position)? => {
                Some(Possible::of(lengths, self.mode))
            }
            _ => direct_fixed_winner(position, self.mode, context)?
                .map(|winner| Possible::only(Outcome::won_by(winner))),
        })
    }

    fn absorb(&mut self, seen: &mut Possible, child: &Possible, _: &BigUint) -> bool {
        seen.win |= child.loss;
        seen.draw |= child.draw;
        seen.loss |= child.win;
        false
    }

    fn finish(&mut self, seen: Possible, position: &P, _: &mut Context) -> Result<Possible> {
        if seen != Possible::default() {
            return Ok(seen);
        }
        Ok(Possible::only(final_outcome(position, self.mode)?))
    }
}

/// The least nim-value that no child has.
struct NimValue;

impl<P: Position> Question<P> for NimValue {
    type Answer = Nimber;
    type Partial = Vec<Nimber>;

    fn name(&self) -> &'static str {
        "nim_value"
    }

    fn by_residual(&self, game: &dyn Reducible, context: &mut Context) -> Result<Nimber> {
        game.nim_value(context)
    }

    fn uses_components(&self) -> bool {
        true
    }

    fn by_components(
        &self,
        position: &P,
        gives_up: GivesUp,
        context: &mut Context,
    ) -> Result<Option<Nimber>> {
        sums::try_nim_value(position, gives_up, context)
    }

    fn shortcut(&mut self, position: &P, context: &mut Context) -> Result<Option<Nimber>> {
        direct_nim_value(position, context)
    }

    fn absorb(&mut self, values: &mut Vec<Nimber>, child: &Nimber, _: &BigUint) -> bool {
        values.push(*child);
        false
    }

    fn finish(&mut self, values: Vec<Nimber>, position: &P, _: &mut Context) -> Result<Nimber> {
        if values.is_empty() && position.ending()?.is_some() {
            return Err(no_nim_value("this game ends by a rule of its own"));
        }
        Ok(Nimber::mex(values))
    }
}
