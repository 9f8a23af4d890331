//! A question of your own, over any game.

use std::fmt;

use num_bigint::BigUint;

use crate::context::Context;
use crate::engines::path::{block, play_listed};
use crate::engines::search::{self, Question};
use crate::engines::solver::split;
use crate::error::Result;
use crate::games::FnGame;
use crate::position::Position;

/// The answer to a question that follows from the answers after each move.
///
/// `combine` gets a position, and its children's answers in the order of its moves: none if it is
/// finished. It is called once for each reachable position, and depth costs no call stack.
///
/// A position is shown in its [canonical form](Position::canonical), so the answer must be the same
/// for both. If it is not, fold over [`Search::new(position)`](crate::Search::new).
///
/// # Errors
/// Those of [`count`](crate::count). An answer that needs dropping is taken to own 64 bytes; for
/// larger ones, and for a `combine` that can fail, use [`Context::try_fold`].
///
/// ```
/// use playcount::{BigInt, BigRational, games::nim::Nim};
///
/// // The chance that the player to move takes the last match, if both move at random.
/// let chance = playcount::fold(&Nim::new([1, 2])?, |_, after: &[BigRational]| {
///     let wins: BigRational = after.iter().map(|theirs| -theirs + BigInt::from(1)).sum();
///     wins / BigInt::from(after.len().max(1))
/// })?;
/// assert_eq!(chance.to_string(), "1/2");
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn fold<P: Position, T: Clone>(position: &P, combine: impl FnMut(&P, &[T]) -> T) -> Result<T> {
    Context::new().fold(position, combine)
}

/// [`fold`] for a game that falls apart: `combine` sees only positions that do not split, and the
/// answer for [components](Position::components) side by side comes from `add`, in any order.
///
/// # Errors
/// Those of [`fold`].
///
/// ```
/// use playcount::games::grundy::Grundy;
///
/// // The longest play, from 300 heaps and not from trillions of partitions.
/// let longest = |_: &Grundy, after: &[u32]| after.iter().max().map_or(0, |moves| moves + 1);
/// assert_eq!(playcount::fold_sums(&Grundy::new([300])?, longest, |a, b| a + b)?, 298);
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn fold_sums<P: Position, T: Clone>(
    position: &P,
    mut combine: impl FnMut(&P, &[T]) -> T,
    mut add: impl FnMut(&T, &T) -> T,
) -> Result<T> {
    let bytes = block(if std::mem::needs_drop::<T>() { 64 } else { 0 });
    let combine = |position: &P, after: &[T], context: &mut Context| {
        context.charge(bytes).map(|()| combine(position, after))
    };
    Context::new()
        .try_fold_sums(position, combine, |a, b, context| context.charge(bytes).map(|()| add(a, b)))
}

/// A position whose moves lead to its components, if it has several, or to its options.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Node<P> {
    Sum(Vec<P>),
    Whole(P),
}

impl<P: Position> Node<P> {
    fn new(position: P) -> Result<Self> {
        let mut parts = Vec::new();
        split(position.clone(), &mut |part| {
            parts.push(part);
            Ok(())
        })?;
        Ok(if parts.len() > 1 {
            Self::Sum(parts)
        } else {
            Self::Whole(parts.pop().unwrap_or(position))
        })
    }

    fn children(&self) -> Result<Vec<Self>> {
        match self {
            Self::Sum(parts) => Ok(parts.iter().cloned().map(Self::Whole).collect()),
            Self::Whole(position) => {
                position.moves().map(|mv| Self::new(play_listed(position, &mv)?)).collect()
            }
        }
    }

    fn heap_bytes(&self) -> usize {
        match self {
            Self::Sum(parts) => {
                size_of_val(&parts[..]) + parts.iter().map(P::heap_bytes).sum::<usize>()
            }
            Self::Whole(position) => position.heap_bytes(),
        }
    }
}

impl<P: fmt::Debug> fmt::Debug for Node<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sum(parts) => parts.fmt(f),
            Self::Whole(position) => position.fmt(f),
        }
    }
}

impl Context {
    /// [`fold_sums`], as [`Context::try_fold`] is [`fold`].
    ///
    /// # Errors
    /// Those of `combine` and `add`, and of [`Context::count`].
    pub fn try_fold_sums<P: Position, T: Clone>(
        &mut self,
        position: &P,
        mut combine: impl FnMut(&P, &[T], &mut Self) -> Result<T>,
        mut add: impl FnMut(&T, &T, &mut Self) -> Result<T>,
    ) -> Result<T> {
        let game = FnGame::try_new(Node::new(position.clone())?, Node::children);
        self.try_fold(&game.with_heap_bytes(Node::heap_bytes), |node, after, context| {
            match node.state() {
                Node::Whole(position) => combine(position, after, context),
                Node::Sum(_) => after[1..]
                    .iter()
                    .try_fold(after[0].clone(), |sum, next| add(&sum, next, context)),
            }
        })
    }

    /// [`fold`], with this context's budget. The answers are not kept for later calls.
    ///
    /// # Errors
    /// Those of [`Context::count`].
    pub fn fold<P: Position, T: Clone>(
        &mut self,
        position: &P,
        mut combine: impl FnMut(&P, &[T]) -> T,
    ) -> Result<T> {
        let bytes = block(if std::mem::needs_drop::<T>() { 64 } else { 0 });
        self.try_fold(position, |position, children, context| {
            context.charge(bytes)?;
            Ok(combine(position, children))
        })
    }

    /// [`Context::fold`], where `combine` may fail, ask other questions, and should
    /// [charge](Context::charge) for what its answer owns. The charges are refunded at the end.
    ///
    /// # Errors
    /// Those of `combine`, and of [`Context::count`].
    pub fn try_fold<P: Position, T: Clone>(
        &mut self,
        position: &P,
        mut combine: impl FnMut(&P, &[T], &mut Self) -> Result<T>,
    ) -> Result<T> {
        let answer = search::visit(&mut Fold(&mut combine), position, None, self)?;
        Ok(answer.expect("only a trial gives up"))
    }
}

type Combine<'a, P, T> = dyn FnMut(&P, &[T], &mut Context) -> Result<T> + 'a;

struct Fold<'a, P, T>(&'a mut Combine<'a, P, T>);

impl<P: Position, T: Clone> Question<P> for Fold<'_, P, T> {
    type Answer = T;
    type Partial = Vec<T>;

    fn direct(&mut self, _: &P, _: &mut Context) -> Result<Option<T>> {
        Ok(None)
    }

    fn absorb(&self, children: &mut Vec<T>, child: &T, _: &BigUint) -> bool {
        children.push(child.clone());
        false
    }

    fn finish(&mut self, children: Vec<T>, position: &P, context: &mut Context) -> Result<T> {
        self.0(position, &children, context)
    }
}
