//! What every walk along a game's moves needs: playing, growing its buffers, and noticing a loop.

use num_bigint::BigUint;
use num_traits::Zero;

use crate::arith::residue;
use crate::context::Context;
use crate::error::{Error, ErrorKind, Result};
use crate::position::Position;
use crate::shortcuts::Shortcuts;

/// What an allocator adds to each block, roughly.
const BLOCK_OVERHEAD: u64 = 16;
/// Most games are shallower than this, and skip the test for a cycle.
pub(crate) const SHALLOW: usize = 16;

/// Plays a move that the position itself listed, so that a refusal is the game's own fault.
#[inline(always)]
pub(crate) fn play_listed<P: Position>(position: &P, mv: &P::Move) -> Result<P> {
    position.play(mv).map_err(|error| match error.kind() {
        ErrorKind::IllegalMove => Error::broken_law(format_args!(
            "{position:?} lists the move {mv:?}, but `play` rejects it: {error}"
        )),
        _ => error,
    })
}

/// The error of rules that fail at `position`, if they do. `moves` cannot return one, so a failure
/// is listed as a move that `play` refuses, in place of the true moves.
pub(crate) fn check_rules<P: Position>(position: &P) -> Result<()> {
    position.shortcuts().runs().try_for_each(|run| play_listed(position, run.first()).map(drop))
}

/// The first `most` moves, for a caller that hands them on without playing them. It plays the
/// first hundred and the last, which is where [failed rules](check_rules) show in a short list.
pub(crate) fn first_moves<P: Position>(position: &P, most: usize) -> Result<Vec<P::Move>> {
    let moves: Vec<P::Move> = position.moves().take(most).collect();
    for mv in moves.iter().take(100).chain(moves.last()) {
        play_listed(position, mv)?;
    }
    Ok(moves)
}

/// The number of `items`, counted no further than `most`.
///
/// It is a plain loop because rustc 1.95 crashes when it optimises `take(most).count()` over some
/// ordinary iterators of moves, such as that of Chomp in the solver's tests.
#[inline]
pub(crate) fn count_up_to(mut items: impl Iterator, most: usize) -> usize {
    let mut count = 0;
    while count < most && items.next().is_some() {
        count += 1;
    }
    count
}

/// Runs `find`, which lists the moves again in search of one that was listed before. If that move
/// is missing, the rules have [failed](check_rules) for good, or failed once, or are inconsistent.
pub(crate) fn find_again<P: Position, T>(position: &P, find: impl Fn() -> Option<T>) -> Result<T> {
    if let Some(found) = find() {
        return Ok(found);
    }
    check_rules(position)?;
    find().ok_or_else(|| bad_runs(position))
}

/// [`Shortcuts::place_in_run`] for a legal move.
pub(crate) fn place_in_run<P: Position>(position: &P, mv: &P::Move) -> Result<(P::Move, BigUint)> {
    let is_consistent = |(first, index): &(P::Move, BigUint)| (first == mv) == index.is_zero();
    find_again(position, || position.shortcuts().place_in_run(mv).filter(is_consistent))
}

#[cold]
pub(crate) fn bad_runs(position: &dyn std::fmt::Debug) -> Error {
    Error::broken_law(format_args!(
        "the runs and counts of {position:?} do not fit its moves; `check_laws` can say why"
    ))
}

/// The count modulo `modulus`, if the game has a shortcut for it.
pub(crate) fn direct_residue<P: Position>(
    position: &P,
    modulus: u64,
    context: &mut Context,
) -> Result<Option<u64>> {
    Ok(position.shortcuts().count(Some(modulus), context)?.map(|plays| residue(&plays, modulus)))
}

/// Brent's test: compares `next` with one ancestor, at a depth that doubles. A descent that never
/// ends among finitely many positions becomes periodic, so this finds it, at no cost in memory.
#[inline]
pub(crate) fn check_no_cycle<T, P: Position>(
    path: &[T],
    position: impl Fn(&T) -> &P,
    next: &P,
) -> Result<()> {
    if path.len() >= SHALLOW && position(&path[(1 << path.len().ilog2()) - 1]) == next {
        return Err(cycle(next));
    }
    Ok(())
}

#[cold]
pub(crate) fn cycle(position: &dyn std::fmt::Debug) -> Error {
    Error::new(
        ErrorKind::Cycle,
        format_args!(
            "the game can return to {position:?}, so its plays need not end; `retrograde` solves such a game"
        ),
    )
}

/// Makes sure that `buffer` can take one more item, and charges for its growth.
#[inline]
pub(crate) fn make_room<T>(buffer: &mut Vec<T>, context: &mut Context) -> Result<()> {
    if buffer.len() < buffer.capacity() { Ok(()) } else { grow(buffer, context) }
}

#[cold]
fn grow<T>(buffer: &mut Vec<T>, context: &mut Context) -> Result<()> {
    context.budget().check_cancelled()?;
    let more = buffer.capacity().max(16);
    context.charge(more as u64 * item_bytes::<T>())?;
    buffer.try_reserve_exact(more).map_err(|_| context.budget().exhausted())
}

/// An item that needs dropping probably owns a block of its own.
fn item_bytes<T>() -> u64 {
    size_of::<T>() as u64 + if std::mem::needs_drop::<T>() { 2 * BLOCK_OVERHEAD } else { 0 }
}

/// The bytes of a heap block that holds `bytes`.
#[inline]
pub(crate) fn block(bytes: usize) -> u64 {
    if bytes == 0 { 0 } else { (bytes as u64).saturating_add(BLOCK_OVERHEAD).max(32) }
}
