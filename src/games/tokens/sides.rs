//! Token games whose moves have [sides](Rule::side). The turn is kept on a place like any other, so no
//! engine needs to know of it.

use super::rules::{Bounds, Net, Rule};
use crate::engines::ranked::Effect;
use crate::error::{Error, Result};
use crate::position::Side;

/// The place that holds a token while Right is to move.
pub(super) const TURN: &str = "right_to_move";

/// If any rule has a side, adds the place of the turn, and gives each other rule to both players.
pub(super) fn complete(start: &mut Vec<(String, u32)>, rules: &mut Vec<Rule>) {
    if rules.iter().all(|rule| rule.side.is_none()) {
        return;
    }
    if start.iter().all(|(place, _)| place != TURN) {
        start.push((TURN.into(), 0));
    }
    for number in 0..rules.len() {
        if rules[number].side.is_none() {
            rules[number].side = Some(Side::Left);
            let copy = rules[number].clone().side(Side::Right);
            let is_named = copy.name.as_ref().is_some_and(|name| !name.is_empty());
            rules.push(if is_named { copy } else { copy.name(number) });
        }
    }
}

impl Net {
    /// Adds to a rule's `effects` that it waits for its player's turn, and passes it on.
    pub fn add_turn(&self, rule: &Rule, effects: &mut Vec<Effect>) -> Result<()> {
        let Some(side) = rule.side else { return Ok(()) };
        let Rule { take, give, bounds: Bounds { at_least, at_most }, .. } = rule;
        if [take, give, at_least, at_most].into_iter().flatten().any(|(place, _)| place == TURN) {
            return Err(Error::invalid(format_args!("the place `{TURN}` is kept for the turn")));
        }
        let (held, change) = if side == Side::Left { (0, 1) } else { (1, -1) };
        effects.push(Effect { place: self.place(TURN)?, least: held, most: held, change });
        effects.sort_by_key(|effect| effect.place);
        Ok(())
    }

    /// Refuses a position in which it is no player's turn.
    pub fn check_turn(&self, tokens: &[u32]) -> Result<()> {
        if self.turn.is_some_and(|place| tokens[place] > 1) {
            return Err(Error::invalid(format_args!("the place `{TURN}` must hold 0 or 1")));
        }
        Ok(())
    }
}
