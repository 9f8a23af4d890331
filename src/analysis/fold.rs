//! A question of your own, over any game.

use std::fmt;

use num_bigint::BigUint;

use crate::budget::Budget;
use crate::context::Context;
use crate::engines::choice::{self, ForLargeGames};
use crate::engines::path::{block, play_listed};
use crate::engines::question::Question;
use crate::engines::split::for_each_component;
use crate::error::Result;
use crate::games::FnGame;
use crate::position::Position;

/// The answer to a question that follows from the answers after each move.
///
/// `combine` gets a position, and its children's answers in the order of its moves: none if it is
/// finished. It is called once for each reachable position, and depth costs no call stack.
///
/// It sees the positions that the moves reach. If your answer is the same for a position and its
/// [canonical form](Position::canonical), [`Context::canonical_try_fold`] saves work.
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
/// It is the one question that splits a [partisan](crate::GameKind::Partisan) game, since it is `add`
/// that says what a sum is worth.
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
    fn new(position: P, by_canonical: bool, budget: &Budget) -> Result<Self> {
        let mut parts = Vec::new();
        for_each_component(position.clone(), &mut Vec::new(), budget, |part| {
            parts.push(by_canonical.then(|| part.canonical()).flatten().unwrap_or(part));
            Ok(())
        })?;
        Ok(if parts.len() > 1 {
            Self::Sum(parts)
        } else {
            Self::Whole(parts.pop().unwrap_or(position))
        })
    }

    fn children(&self, by_canonical: bool, budget: &Budget) -> Result<Vec<Self>> {
        match self {
            Self::Sum(parts) => Ok(parts.iter().cloned().map(Self::Whole).collect()),
            Self::Whole(position) => {
                let child = |mv| Self::new(play_listed(position, &mv)?, by_canonical, budget);
                position.moves().map(child).collect()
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
        self.fold_components(position, false, &mut combine, &mut add)
    }

    /// [`Context::try_fold_sums`], with each component in its [canonical form](Position::canonical).
    /// Your answer must be the same for both.
    ///
    /// # Errors
    /// Those of [`Context::try_fold_sums`].
    pub fn canonical_try_fold_sums<P: Position, T: Clone>(
        &mut self,
        position: &P,
        mut combine: impl FnMut(&P, &[T], &mut Self) -> Result<T>,
        mut add: impl FnMut(&T, &T, &mut Self) -> Result<T>,
    ) -> Result<T> {
        self.fold_components(position, true, &mut combine, &mut add)
    }

    fn fold_components<P: Position, T: Clone>(
        &mut self,
        position: &P,
        by_canonical: bool,
        combine: &mut Combine<'_, P, T>,
        add: &mut Add<'_, T>,
    ) -> Result<T> {
        let budget = self.budget().clone();
        let start = Node::new(position.clone(), by_canonical, &budget)?;
        let game = FnGame::try_new(start, move |node| node.children(by_canonical, &budget));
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
        Fold::new("fold", &mut combine, false).run(position, self)
    }

    /// [`Context::try_fold`], with each position in its [canonical form](Position::canonical), so that
    /// `combine` is called once for all that share one. Your answer must be the same for them all.
    ///
    /// # Errors
    /// Those of [`Context::try_fold`].
    pub fn canonical_try_fold<P: Position, T: Clone>(
        &mut self,
        position: &P,
        mut combine: impl FnMut(&P, &[T], &mut Self) -> Result<T>,
    ) -> Result<T> {
        Fold::new("fold", &mut combine, true).run(position, self)
    }
}

type Combine<'a, P, T> = dyn FnMut(&P, &[T], &mut Context) -> Result<T> + 'a;
type Add<'a, T> = dyn FnMut(&T, &T, &mut Context) -> Result<T> + 'a;

/// Another position with the same answer, which has no moves.
type EndOf<P> = fn(&P, &mut Context) -> Result<Option<P>>;

/// The question whose answers come from a closure.
pub(super) struct Fold<'a, P, T> {
    name: &'static str,
    pub combine: &'a mut Combine<'a, P, T>,
    by_canonical: bool,
    /// The shortcut: where this gives an end, `combine` sees that in place of the position.
    pub end_of: Option<EndOf<P>>,
    /// The answers of the children so far, for all open positions, end to end.
    children: Vec<T>,
}

impl<'a, P: Position, T: Clone> Fold<'a, P, T> {
    pub fn new(name: &'static str, combine: &'a mut Combine<'a, P, T>, by_canonical: bool) -> Self {
        Self { name, combine, by_canonical, end_of: None, children: Vec::new() }
    }

    /// Shows `combine` each position from `root` on, once, after all of its children.
    pub fn run(self, root: &P, context: &mut Context) -> Result<T> {
        choice::answer_once(self, ForLargeGames::Search, root, context)
    }
}

impl<P: Position, T: Clone> Question<P> for Fold<'_, P, T> {
    type Answer = T;
    /// How many of the last `children` are this position's.
    type Partial = usize;

    fn name(&self) -> &'static str {
        self.name
    }

    fn uses_canonical(&self) -> bool {
        self.by_canonical
    }

    fn shortcut(&mut self, position: &P, context: &mut Context) -> Result<Option<T>> {
        let Some(end_of) = self.end_of else { return Ok(None) };
        end_of(position, context)?.map(|end| (self.combine)(&end, &[], context)).transpose()
    }

    fn absorb(&mut self, children: &mut usize, child: &T, _: &BigUint) -> bool {
        self.children.push(child.clone());
        *children += 1;
        false
    }

    fn finish(&mut self, children: usize, position: &P, context: &mut Context) -> Result<T> {
        let first = self.children.len() - children;
        let answer = (self.combine)(position, &self.children[first..], context);
        self.children.truncate(first);
        answer
    }
}
