//! What a position says of perfect play without a search.

use crate::context::Context;
use crate::error::{Error, Result};
use crate::position::{GameKind, Mode, Nimber, Outcome, Player, Position};
use crate::shortcuts::Shortcuts;

/// How the finished `position` stands for the player who would move next.
pub(crate) fn final_outcome(position: &impl Position, mode: Mode) -> Result<Outcome> {
    let outcome = position.ending()?.unwrap_or(Outcome::Loss);
    Ok(if mode == Mode::Misere { outcome.for_opponent() } else { outcome })
}

/// Whether the length of a play says who has won it.
pub(crate) fn is_decided_by_length(position: &impl Position) -> Result<bool> {
    Ok(position.kind() == GameKind::Impartial && position.ending()?.is_none())
}

/// The winner, if the game's own lengths and ends show that the moves chosen cannot matter.
pub(crate) fn direct_fixed_winner(
    position: &impl Position,
    mode: Mode,
    context: &mut Context,
) -> Result<Option<Player>> {
    let shortcuts = position.shortcuts();
    let Some(lengths) = shortcuts.lengths(context)?.filter(|it| it.has_one_parity()) else {
        return Ok(None);
    };
    if position.kind() != GameKind::Partisan {
        return Ok(if is_decided_by_length(position)? { lengths.fixed_winner(mode) } else { None });
    }
    // The game may have an ending of its own. If all plays share one end, that end decides.
    let ends = shortcuts.ends(context)?;
    let Some(end) = ends.as_ref().and_then(|ends| ends.only()) else { return Ok(None) };
    let at_end = final_outcome(end, mode)?;
    Ok(if lengths.shortest().is_multiple_of(2) { at_end } else { at_end.for_opponent() }.winner())
}

/// `is_nim` says that a nim-value settles the outcome, as in normal play of an impartial game.
pub(crate) fn direct_outcome(
    position: &impl Position,
    mode: Mode,
    is_nim: bool,
    context: &mut Context,
) -> Result<Option<Outcome>> {
    if let Some(winner) = position.shortcuts().winner(mode, context)? {
        return Ok(Some(Outcome::won_by(winner)));
    }
    if is_nim && let Some(value) = position.shortcuts().nim_value(context)? {
        return Ok(Some(value.outcome()));
    }
    Ok(direct_fixed_winner(position, mode, context)?.map(Outcome::won_by))
}

pub(crate) fn direct_nim_value(
    position: &impl Position,
    context: &mut Context,
) -> Result<Option<Nimber>> {
    if let Some(value) = position.shortcuts().nim_value(context)? {
        return Ok(Some(value));
    }
    // With one parity, all children are worth 0 or all are worth 1.
    let winner = direct_fixed_winner(position, Mode::Normal, context)?;
    Ok(winner.map(|winner| Nimber::new(u64::from(winner == Player::First))))
}

pub(crate) fn no_nim_value(reason: &str) -> Error {
    Error::unsupported(format_args!("{reason}, so it has no nim-value; ask for its `outcome`"))
}
