//! Where strategies meet, and games played out from a seed.

use std::fmt;
use std::sync::Arc;

use super::strategy::Ready;
use super::{Bids, Entrant, FootSteps, Move, Strategy, View};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::position::{Player, Position};
use crate::random::{self, Generator};

/// The terms on which strategies meet: the start, and whether the last-step rule holds.
///
/// Under the *last-step rule*, a player who is one step from winning and has more counters than the
/// other bids them all, whatever the strategy says.
///
/// ```
/// use playcount::{Context, games::footsteps::{Arena, FootSteps}};
///
/// let arena = Arena::new(FootSteps::new(50, 50)?);
/// let chances = arena.duel(&"random".parse()?, &"die:8".parse()?, &mut Context::new())?;
/// assert!(chances.loss > chances.win);
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Arena {
    pub(super) start: FootSteps,
    last_step: bool,
}

impl Arena {
    /// Games from `start`, with the last-step rule.
    pub fn new(start: FootSteps) -> Self {
        Self { start, last_step: true }
    }

    /// Turns the last-step rule on or off.
    #[must_use]
    pub fn with_last_step(self, last_step: bool) -> Self {
        Self { last_step, ..self }
    }

    /// One whole game. A seed gives the same game on every platform.
    ///
    /// # Errors
    /// [`Unsupported`](crate::ErrorKind::Unsupported) for a strategy that is not defined on this
    /// board, those of [`Equilibrium::solve`](super::Equilibrium::solve) for `optimal`, and those
    /// of your own strategies.
    ///
    /// ```
    /// # use playcount::{Context, Player, games::footsteps::{Arena, FootSteps}};
    /// let start = FootSteps::new(50, 50)?;
    /// let (first, second) = ("constant:9".parse()?, "die:8".parse()?);
    /// let game = Arena::new(start.clone()).simulate(&first, &second, 7, &mut Context::new())?;
    /// assert_eq!(playcount::replay(&start, &game)?.winner(), Some(Player::First));
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn simulate(
        &self,
        first: &Entrant,
        second: &Entrant,
        seed: u64,
        context: &mut Context,
    ) -> Result<Vec<Move>> {
        let first = first.ready(&self.start, false, context)?;
        let second = second.ready(&self.start, false, context)?;
        let mut moves = Vec::new();
        self.play_out([&first, &second], &mut random::generator(seed), |mv| moves.push(mv))?;
        Ok(moves)
    }

    /// Seats `entrant` as `player` for one game against someone else, such as a person.
    ///
    /// # Errors
    /// Those of [`Self::simulate`].
    pub fn opponent(
        &self,
        entrant: &Entrant,
        player: Player,
        seed: u64,
        context: &mut Context,
    ) -> Result<Opponent> {
        let ready = entrant.ready(&self.start, false, context)?;
        let strategy = ready.draw(&mut random::generator(seed)).clone();
        Ok(Opponent { arena: self.clone(), strategy, player, seed })
    }

    /// What `strategy` bids in this arena.
    pub(super) fn bids(&self, strategy: &dyn Strategy, view: &View, memory: u64) -> Result<Bids> {
        let last_step = self.last_step && view.distance() == 1 && view.own() > view.other();
        if last_step || view.own() == 0 {
            return Ok(Bids::only(view.own()));
        }
        strategy.bids(view, memory)
    }

    /// Plays one game, shows each move to `watch`, and gives the end position.
    pub(super) fn play_out(
        &self,
        entrants: [&Ready; 2],
        generator: &mut Generator,
        mut watch: impl FnMut(Move),
    ) -> Result<FootSteps> {
        let strategies = entrants.map(|entrant| entrant.draw(generator).as_ref());
        let (mut position, mut memories) = (self.start.clone(), [0; 2]);
        while !position.is_finished() {
            let views = views(&position);
            let mut draw = |seat: usize| -> Result<u64> {
                let bids = self.bids(strategies[seat], &views[seat], memories[seat])?;
                Ok(bids.draw(views[seat].own(), generator))
            };
            let (first, second) = (draw(0)?, draw(1)?);
            memories = remember(strategies, &views, memories, first, second);
            position = position.after(first, second);
            watch(Move { first, second });
        }
        Ok(position)
    }
}

pub(super) fn views(position: &FootSteps) -> [View; 2] {
    [Player::First, Player::Second].map(|player| View::new(position, player))
}

/// Both players' memories after the bids `first` and `second`.
pub(super) fn remember(
    strategies: [&dyn Strategy; 2],
    views: &[View; 2],
    memories: [u64; 2],
    first: u64,
    second: u64,
) -> [u64; 2] {
    [
        strategies[0].remember(&views[0], memories[0], first, second),
        strategies[1].remember(&views[1], memories[1], second, first),
    ]
}

/// A strategy seated for one game by [`Arena::opponent`].
///
/// ```
/// use playcount::{Context, Player, games::footsteps::{Arena, FootSteps, Move}};
///
/// // The copycat opens with 1, and then bids what the other last bid.
/// let arena = Arena::new(FootSteps::new(50, 50)?);
/// let copycat = arena.opponent(&"copycat:1".parse()?, Player::Second, 0, &mut Context::new())?;
/// let first_turn = Move { first: 9, second: copycat.bid(&[])? };
/// assert_eq!(first_turn.to_string(), "9-1");
/// assert_eq!(copycat.bid(&[first_turn])?, 9);
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone)]
pub struct Opponent {
    arena: Arena,
    strategy: Arc<dyn Strategy>,
    player: Player,
    seed: u64,
}

impl Opponent {
    /// Its bid after `moves` from the start. The same moves always get the same bid, so a turn can
    /// be undone and played again.
    ///
    /// # Errors
    /// [`IllegalMove`](crate::ErrorKind::IllegalMove) if the moves are illegal or finish the game.
    pub fn bid(&self, moves: &[Move]) -> Result<u64> {
        if crate::replay(&self.arena.start, moves)?.is_finished() {
            return Err(Error::illegal_move("the game is over"));
        }
        let (mut view, mut memory) = (View::new(&self.arena.start, self.player), 0);
        for mv in moves {
            let (own, other) = match self.player {
                Player::First => (mv.first, mv.second),
                Player::Second => (mv.second, mv.first),
            };
            memory = self.strategy.remember(&view, memory, own, other);
            view = View(view.0.after(own, other));
        }
        // Stream 0 chose the part of an outer mix. Each turn of each seat has its own.
        let mut generator = random::generator(self.seed);
        generator.set_stream(1 + 2 * moves.len() as u64 + self.player as u64);
        Ok(self.arena.bids(self.strategy.as_ref(), &view, memory)?.draw(view.own(), &mut generator))
    }
}

impl fmt::Debug for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opponent")
            .field("arena", &self.arena)
            .field("player", &self.player)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
