//! The trait that a game implements, and the values that its methods speak in.

mod outcome;
mod run;
mod shape;
mod side;

use std::fmt::Debug;
use std::hash::Hash;

pub use outcome::{GameKind, Mode, Nimber, Outcome, Player};
pub use run::Run;
pub use shape::{Ends, Lengths};
pub use side::Side;

use crate::arith::Product;
use crate::error::Result;
use crate::shortcuts::{self, Shortcuts};

/// The most winning moves that are listed.
pub(crate) const MAX_WINNING_MOVES: usize = 1_000_000;

/// A position of a finite game. Write [`moves`](Self::moves) and [`play`](Self::play), and the
/// game can be counted, listed, ranked, sampled and solved.
///
/// A *play* is a whole sequence of moves, to a position that has none.
///
/// ```
/// use playcount::{Error, Position, Result};
///
/// /// Climb down a staircase, one or two steps at a time.
/// #[derive(Clone, Debug, PartialEq, Eq, Hash)]
/// struct Stairs(u32);
///
/// impl Position for Stairs {
///     type Move = u32;
///
///     fn moves(&self) -> impl Iterator<Item = u32> {
///         1..=self.0.min(2)
///     }
///
///     fn play(&self, &steps: &u32) -> Result<Self> {
///         if !(1..=self.0.min(2)).contains(&steps) {
///             return Err(Error::illegal_move("take one or two of the steps that are left"));
///         }
///         Ok(Stairs(self.0 - steps))
///     }
/// }
///
/// assert_eq!(playcount::count(&Stairs(10))?, 89u32.into());
/// # Ok::<(), Error>(())
/// ```
///
/// Every other method is optional. [`kind`](Self::kind) and [`ending`](Self::ending) are rules too, and
/// the rest are facts about the rules that only save work. To test the ones that you write, call
/// [`check_laws`](crate::check_laws).
pub trait Position: Clone + Eq + Hash + Debug + Send + Sync + 'static {
    /// One move.
    type Move: Clone + Eq + Debug + Send + Sync + 'static;

    /// The legal moves, each once, lazily, in a fixed order. That order defines ranks.
    fn moves(&self) -> impl Iterator<Item = Self::Move>;

    /// The position after `mv`.
    ///
    /// # Errors
    /// [`Error::illegal_move`](crate::Error::illegal_move), saying why, for any move that
    /// [`moves`](Self::moves) does not list.
    fn play(&self, mv: &Self::Move) -> Result<Self>;

    /// Whether no move is left.
    fn is_finished(&self) -> bool {
        self.moves().next().is_none()
    }

    /// How the players share the moves. The default is [`GameKind::Impartial`].
    fn kind(&self) -> GameKind {
        GameKind::Impartial
    }

    /// How the game stands for the player who would move next, in a game that is won, lost or drawn
    /// by a rule of its own. It counts only where no move is left. The default, `None`, is the usual
    /// rule: who cannot move loses.
    ///
    /// In tic-tac-toe it is [`Outcome::Loss`] if the board has a line, which the other player has
    /// just made, and otherwise [`Outcome::Draw`]. Give such a game the kind [`GameKind::Partisan`],
    /// so that no shortcut goes by who moves last.
    ///
    /// # Errors
    /// Any of your own.
    fn ending(&self) -> Result<Option<Outcome>> {
        Ok(None)
    }

    /// A position with the same game tree, up to renaming moves; `None` stands for this one.
    ///
    /// Search stores counts, lengths and winners under it, so the more positions share one, the
    /// less there is to search. It is never used for end positions or reported moves.
    ///
    /// The ends of the two trees must agree in their [`ending`](Self::ending). A function that you
    /// give with a question, such as a goal or a label, meets the form only if you ask for that.
    fn canonical(&self) -> Option<Self> {
        None
    }

    /// The games that this position is, played side by side: a move is a move in any one of them.
    /// `None` means that it does not split.
    ///
    /// With this alone, counts, lengths, nim-values, winning moves, ranks and samples take time
    /// polynomial in the number of different components. Misère play searches their multisets.
    ///
    /// Equal components are told apart: the same move in another copy is another move. They may
    /// come in any order, finished ones may be left out, and each may split further.
    ///
    /// The parts of a [partisan](GameKind::Partisan) game share one turn, so their plays do not
    /// interleave freely. Its components are used by [`fold_sums`](crate::fold_sums) alone.
    ///
    /// ```
    /// use playcount::{Position, Result};
    ///
    /// /// Kayles: knock down one pin, or two neighbours. These are the rows that still stand.
    /// #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    /// struct Kayles(Vec<u32>);
    ///
    /// impl Position for Kayles {
    ///     /// The row, and the pins left on each side.
    ///     type Move = (usize, u32, u32);
    ///
    ///     fn moves(&self) -> impl Iterator<Item = Self::Move> {
    ///         self.0.iter().enumerate().flat_map(|(row, &pins)| {
    ///             let rests = pins.saturating_sub(2)..pins;
    ///             rests.flat_map(move |rest| (0..=rest).map(move |left| (row, left, rest - left)))
    ///         })
    ///     }
    ///
    ///     fn play(&self, &(row, left, right): &Self::Move) -> Result<Self> {
    ///         if !self.0.get(row).is_some_and(|pins| (1..=2).any(|hit| left + hit + right == *pins)) {
    ///             return Err(playcount::Error::illegal_move("hit one pin, or two neighbours"));
    ///         }
    ///         let mut rows = self.0.clone();
    ///         rows.splice(row..=row, [left, right].into_iter().filter(|&pins| pins > 0));
    ///         Ok(Kayles(rows))
    ///     }
    ///
    ///     fn components(&self) -> Option<Vec<Self>> {
    ///         (self.0.len() > 1).then(|| self.0.iter().map(|&pins| Kayles(vec![pins])).collect())
    ///     }
    /// }
    ///
    /// playcount::check_laws(&Kayles(vec![6]))?;
    /// assert_eq!(playcount::nim_value(&Kayles(vec![200]))?.get(), 1);
    /// assert_eq!(playcount::count(&Kayles(vec![200]))?.to_string().len(), 376);
    /// # Ok::<(), playcount::Error>(())
    /// ```
    fn components(&self) -> Option<Vec<Self>> {
        None
    }

    /// A guess at how good this position is for the player to move. The search for who wins tries
    /// first the moves that leave the lowest, added up over their [components](Self::components).
    /// Without it, that search tries first those that leave the fewest moves.
    ///
    /// It changes only the time: no answer, no order of reported moves and no rank.
    fn solver_hint(&self) -> Option<i32> {
        None
    }

    /// About how many bytes this position owns outside itself, for the memory limit.
    /// The default guesses 64 for a type that needs dropping, and 0 for any other.
    fn heap_bytes(&self) -> usize {
        if std::mem::needs_drop::<Self>() { 64 } else { 0 }
    }

    /// The number of plays as factorials and powers. From it come the count, its size and its
    /// residues, and [`count_in_decimal`](crate::count_in_decimal) needs no change of base.
    /// [`Product`] has an example.
    fn closed_form(&self) -> Option<Product> {
        None
    }

    /// The game's own ways to answer without a search. A game that implements [`Shortcuts`]
    /// returns `self`; the default is none.
    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        shortcuts::none(self)
    }
}
