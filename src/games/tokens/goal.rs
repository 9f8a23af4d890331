//! Goals that are bounds on places, which the engines can read, unlike a test.

use std::sync::Arc;

use super::{Bounds, MayHoldTokens, TokenGame};
use crate::analysis::{PathTerm, Paths};
use crate::engines::ranked::Effect;
use crate::engines::sweep::Goal;
use crate::error::{Error, Result};
#[cfg(feature = "sequences")]
use crate::games::AnyPosition;

#[expect(private_bounds, reason = "sealed")]
impl<C, T: PathTerm> Paths<TokenGame, C, T> {
    /// Counts only the paths that end within one of `bounds`, in place of a [test](Self::goal).
    ///
    /// ```
    /// use playcount::games::tokens::{Bounds, Rule, TokenGame};
    ///
    /// // Motzkin paths, with level steps of two colours.
    /// let steps = [Rule::new().give("height", 1), Rule::new().weight(2), Rule::new().take("height", 1)];
    /// let walk = TokenGame::new([("height", 0)], steps)?;
    /// let returns = playcount::paths(&walk).to(4).goal_bounds([Bounds::new().at_most("height", 0)])?;
    /// assert_eq!(returns.collect::<Result<Vec<_>, _>>()?, [1, 2, 5, 14, 42].map(Into::into));
    /// # Ok::<(), playcount::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid), naming a place that the game lacks.
    pub fn goal_bounds(self, bounds: impl IntoIterator<Item = Bounds>) -> Result<Self> {
        self.try_with_goal(|start| within(start, &mut bounds.into_iter()))
    }
}

#[cfg(feature = "sequences")]
#[expect(private_bounds, reason = "sealed")]
impl<C, T: PathTerm> Paths<AnyPosition, C, T> {
    /// The same for a position that holds a [`TokenGame`].
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid) for any other game, or a place that it lacks.
    pub fn goal_bounds(self, bounds: impl IntoIterator<Item = Bounds>) -> Result<Self> {
        self.try_with_goal(|start| within(start, &mut bounds.into_iter()))
    }
}

fn within<P: MayHoldTokens>(
    start: &P,
    bounds: &mut dyn Iterator<Item = Bounds>,
) -> Result<Goal<P>> {
    let game = start.token_game().ok_or_else(|| Error::invalid("only a token game has places"))?;
    let effects = |bounds| game.net.effects(&bounds, &Vec::new(), &Vec::new());
    let regions: Vec<Vec<Effect>> = bounds.map(effects).collect::<Result<_>>()?;
    let (game, copy) = (game.clone(), regions.clone());
    let is_about =
        move |position: &P| position.token_game().is_some_and(|it| it.has_rules_of(&game));
    let is_own = is_about.clone();
    let test = move |position: &P| {
        position.token_game().filter(|_| is_own(position)).is_some_and(|it| {
            copy.iter()
                .any(|region| region.iter().all(|effect| effect.admits(it.tokens[effect.place])))
        })
    };
    Ok(Goal::Bounds { regions, test: Arc::new(test), is_about: Arc::new(is_about) })
}
