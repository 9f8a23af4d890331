//! A move for a computer opponent: perfect, varied by a seed, and awkward to answer when it loses.

use super::outcome::is_decided_by_length;
use crate::context::Context;
use crate::engines::path::{count_up_to, first_moves, play_listed};
use crate::error::{ErrorKind, Result};
use crate::position::{Mode, Outcome, Position};
use crate::shortcuts::Shortcuts;

/// How many moves take part in a choice. It bounds only the variety of play: the best outcome is
/// sought among all of them.
const CANDIDATES: usize = 100;

/// With more moves than this, the answers to each are too many to count.
const MOST_TO_WEIGH: usize = 1000;

/// What [`choose_move`] chose.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ChosenMove<M> {
    mv: M,
    outcome: Option<Outcome>,
}

impl<M> ChosenMove<M> {
    /// The move.
    pub fn mv(&self) -> &M {
        &self.mv
    }

    /// What perfect play brings the player who makes it. `None` if the move is a guess.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }
}

/// The move of a perfect opponent, or `None` if the game is over.
///
/// | in a position that is | it plays |
/// | --- | --- |
/// | won | a winning move, by lot |
/// | drawn or lost | the one of the [`best_moves`](crate::best_moves) that leaves the other player the smallest share of right answers |
/// | past a limit | any move, by lot, with no [outcome](ChosenMove::outcome) |
///
/// The seed draws the lots and breaks ties, the same on every platform. Give each turn its own.
/// It costs up to one [`outcome`](crate::outcome) for each move, and one for each answer to it.
/// So a won position with over 100 moves gets the first that wins; otherwise only the first 100 of
/// the best moves are weighed, and none in a position with over 1,000.
///
/// # Errors
/// Those of [`outcome`](crate::outcome), except that a limit gives a guess. For FootSteps, where
/// both move at once, use [`Arena::opponent`](crate::games::footsteps::Arena::opponent).
///
/// ```
/// use playcount::{Mode, Outcome, Position, games::nim::Nim};
///
/// // Two equal heaps are lost. Taking one match leaves 1 winning answer in 9, the smallest share.
/// let mut position = Nim::new([5, 5])?;
/// let chosen = playcount::choose_move(&position, Mode::Normal, 0)?.unwrap();
/// assert_eq!((chosen.mv().take, chosen.outcome()), (1, Some(Outcome::Loss)));
///
/// // When both sides play so, the second makes the last move.
/// let mut turns = 0;
/// while let Some(chosen) = playcount::choose_move(&position, Mode::Normal, turns)? {
///     position = position.play(chosen.mv())?;
///     turns += 1;
/// }
/// assert_eq!(turns, 10);
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn choose_move<P: Position>(
    position: &P,
    mode: Mode,
    seed: u64,
) -> Result<Option<ChosenMove<P::Move>>> {
    Context::new().choose_move(position, mode, seed)
}

impl Context {
    /// [`choose_move`], with this context's budget and tables. Keep one context for a whole game, so
    /// that it is solved once.
    ///
    /// Cancelling counts as a limit, so a [`Cancel`](crate::Cancel) can serve as a clock: the move
    /// then comes from what is known so far.
    ///
    /// # Errors
    /// Those of [`choose_move`].
    pub fn choose_move<P: Position>(
        &mut self,
        position: &P,
        mode: Mode,
        seed: u64,
    ) -> Result<Option<ChosenMove<P::Move>>> {
        let perfect =
            self.log_as_one_question(|context| context.perfect_move(position, mode, seed));
        let (mv, outcome) = match within_limits(perfect)? {
            Some((mv, outcome)) => (mv, Some(outcome)),
            None => (by_lot(first_moves(position, CANDIDATES)?, seed), None),
        };
        Ok(mv.map(|mv| ChosenMove { mv, outcome }))
    }

    fn perfect_move<P: Position>(
        &mut self,
        position: &P,
        mode: Mode,
        seed: u64,
    ) -> Result<(Option<P::Move>, Outcome)> {
        if let Some(first) = self.winning_move(position, mode)? {
            let all = match position.moves().nth(CANDIDATES) {
                None => within_limits(self.winning_moves(position, mode))?,
                Some(_) => None,
            };
            return Ok((all.and_then(|all| by_lot(all, seed)).or(Some(first)), Outcome::Win));
        }
        let by_length = is_decided_by_length(position)?;
        let outcome = if by_length { Outcome::Loss } else { self.outcome(position, mode)? };
        let moves = match outcome {
            Outcome::Draw => self.moves_that_bring(outcome, position, mode, CANDIDATES)?,
            _ => first_moves(position, CANDIDATES)?,
        };
        // Where every play has one length, the other player cannot go wrong.
        let lengths = within_limits(position.shortcuts().lengths(self))?.flatten();
        let is_fixed = by_length && lengths.is_some_and(|it| it.shortest() == it.longest());
        let is_worth_weighing = !is_fixed && position.moves().nth(MOST_TO_WEIGH).is_none();
        let hardest = least_by_lot(moves.len(), seed, &mut |place| {
            if !is_worth_weighing {
                return Ok(None);
            }
            let after = play_listed(position, &moves[place])?;
            let right = match outcome {
                Outcome::Draw => self.best_moves(&after, mode)?,
                _ => self.winning_moves(&after, mode)?,
            };
            let mut replies = after.moves().peekable();
            // Only `play` can tell of rules that have failed.
            replies.peek().map(|first| play_listed(&after, first)).transpose()?;
            Ok((1_000_000 * right.len() as u64)
                .checked_div(count_up_to(replies, usize::MAX) as u64))
        })?;
        Ok((hardest.map(|place| moves[place].clone()), outcome))
    }
}

/// `None` for work that was past a limit, or cancelled.
fn within_limits<T>(result: Result<T>) -> Result<Option<T>> {
    result.map(Some).or_else(|error| match error.kind() {
        ErrorKind::TooLarge | ErrorKind::MemoryLimit | ErrorKind::Cancelled => Ok(None),
        _ => Err(error),
    })
}

fn by_lot<M>(mut moves: Vec<M>, seed: u64) -> Option<M> {
    shuffled(moves.len(), seed).pop().map(|place| moves.swap_remove(place))
}

/// The place with the least weight, with ties broken by lot. Those that have none come last.
fn least_by_lot(
    places: usize,
    seed: u64,
    weigh: &mut dyn FnMut(usize) -> Result<Option<u64>>,
) -> Result<Option<usize>> {
    let mut weighed = Vec::new();
    for place in shuffled(places, seed) {
        weighed.push((within_limits(weigh(place))?.flatten().unwrap_or(u64::MAX), place));
    }
    Ok(weighed.into_iter().min_by_key(|&(weight, _)| weight).map(|(_, place)| place))
}

/// The numbers below `places`, in the order of SplitMix64's mixing of each with the seed.
fn shuffled(places: usize, seed: u64) -> Vec<usize> {
    let mut order: Vec<usize> = (0..places).collect();
    crate::sort::by_key(&mut order, |&place| {
        let bits = seed.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(place as u64);
        let bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        bits ^ bits >> 31
    });
    order
}
