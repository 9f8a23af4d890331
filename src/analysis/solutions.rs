//! The plays whose end passes a test, as a game of their own.

use std::borrow::BorrowMut;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use num_bigint::BigUint;

use super::paths::Paths;
use super::searched::{Countdown, Searched};
use crate::context::Context;
use crate::engines::plays_left::{Table, Wanted};
use crate::engines::sweep::{Encoding, OfMove, Request, Weights, WithEncoding};
use crate::error::{Error, Result};
use crate::position::{GameKind, Outcome, Position};
use crate::shortcuts::Shortcuts;

/// The game cut down to the plays whose end passes `test`: a puzzle's solutions. `None` if there is
/// none.
///
/// The result is a [`Position`] with the same moves in the same order, so [`count`](crate::count),
/// [`list`](crate::list), [`rank`](fn@crate::rank), [`unrank`](crate::unrank) and
/// [`sample`](crate::sample) work on the solutions alone, with no further search.
///
/// It searches every reachable position, and keeps those that lead to a solution. To count only,
/// [`count_by_end`](crate::count_by_end) needs far less. If the [canonical form](Position::canonical)
/// preserves `test`, [`Context::canonical_solutions`] saves work.
///
/// A token game is not searched, but counted backward on ranked layers, and its moves keep their
/// weights and statistics. [`Paths::solutions`] takes other goals, and a number of moves.
///
/// # Errors
/// Those of [`count`](crate::count).
///
/// ```
/// // Add 3 or 5 until the total is 30 or more. A solution hits 30.
/// let game = playcount::FnGame::new(0, |&n| if n < 30 { vec![n + 3, n + 5] } else { vec![] });
/// let hits = playcount::solutions(&game, |end| *end.state() == 30)?.expect("10 threes do");
/// assert_eq!(playcount::count(&hits)?, 58u32.into());
/// assert_eq!(playcount::sample(&hits, 1)?.last().map(|step| *step.state()), Some(30));
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn solutions<P: Position>(
    position: &P,
    test: impl FnMut(&P) -> bool,
) -> Result<Option<Solutions<P>>> {
    Context::new().solutions(position, test)
}

impl Context {
    /// [`solutions`], with this context's budget. The result owns its table. That of a token game
    /// fills as it is read, so it counts against this budget for as long as it lives.
    ///
    /// # Errors
    /// Those of [`Context::count`].
    pub fn solutions<P: Position>(
        &mut self,
        position: &P,
        mut test: impl FnMut(&P) -> bool,
    ) -> Result<Option<Solutions<P>>> {
        self.find_solutions(position, false, &mut test)
    }

    /// [`Context::solutions`], with one entry for all the positions that share a
    /// [canonical form](Position::canonical). The form must preserve `test`, which
    /// [`check_label`](crate::check_label) checks.
    ///
    /// # Errors
    /// Those of [`Context::count`].
    pub fn canonical_solutions<P: Position>(
        &mut self,
        position: &P,
        mut test: impl FnMut(&P) -> bool,
    ) -> Result<Option<Solutions<P>>> {
        self.find_solutions(position, true, &mut test)
    }

    fn find_solutions<P: Position>(
        &mut self,
        position: &P,
        by_canonical: bool,
        test: &mut dyn FnMut(&P) -> bool,
    ) -> Result<Option<Solutions<P>>> {
        let wanted = Wanted { test: Some(&mut *test), ..Wanted::default() };
        let table = match position.shortcuts().plays_left(wanted, self)? {
            Some(table) => table,
            None => Arc::new(Searched::new(position, by_canonical, test, self)?),
        };
        Solutions::new(position, None, table)
    }
}

impl<P: Position, C: BorrowMut<Context>> Paths<P, C> {
    /// The paths to the goal, as a game that can be counted, listed, ranked and sampled. `None` if
    /// there is no such path.
    ///
    /// With a [depth](Self::to) they are the paths of just that many moves, and the game may be
    /// endless. Without one they are the whole plays that end in the goal, as for [`solutions`].
    ///
    /// ```
    /// use playcount::{FnGame, paths};
    ///
    /// // The Dyck paths of 20 steps.
    /// let walk = FnGame::new(0u32, |&height| height.checked_sub(1).into_iter().chain([height + 1]));
    /// let dyck = paths(&walk).goal_positions([walk.at(0)]).to(20).solutions()?.expect("there are some");
    /// assert_eq!(playcount::count(&dyck)?, 16796u32.into());
    /// assert_eq!(playcount::sample(&dyck, 1)?.len(), 20);
    /// # Ok::<(), playcount::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`count`](crate::count), and [`Unsupported`](crate::ErrorKind::Unsupported) with a
    /// weight, a modulus or several starts.
    pub fn solutions(mut self) -> Result<Option<Solutions<P>>> {
        let (request, context) = (&self.rows.request, self.context.borrow_mut());
        let is_plain = self.rows.weights.is_empty() && request.modulus.is_none();
        let is_once = request.multiplicities.iter().all(|times| *times == 1u32.into());
        let ([start], true) = (&request.starts[..], is_plain && is_once) else {
            return Err(Error::unsupported("solutions have one start, and no weight or modulus"));
        };
        let (is_goal, moves) = (request.goal_test(), request.depth);
        let test = &mut |position: &P| is_goal(position);
        let wanted = match &request.goal {
            None => Wanted { moves, ..Wanted::default() },
            Some(goal) => Wanted { test: Some(&mut *test), goal: Some(goal), moves },
        };
        let by_canonical = request.merging.by_canonical;
        let table = match (start.shortcuts().plays_left(wanted, context)?, moves) {
            (Some(table), _) => table,
            (None, None) => Arc::new(Searched::new(start, by_canonical, test, context)?),
            (None, Some(moves)) => Countdown::search(start, moves, by_canonical, test, context)?,
        };
        Solutions::new(start, moves, table)
    }
}

/// A position, with only the moves that can still lead to one of its [`solutions`].
#[derive(Clone)]
pub struct Solutions<P> {
    position: P,
    /// The moves that were made to reach it, by which the table finds it.
    made: u64,
    /// The moves of every solution, if those were fixed.
    length: Option<u64>,
    table: Table<P>,
}

impl<P: Position> Solutions<P> {
    fn new(start: &P, length: Option<u64>, table: Table<P>) -> Result<Option<Self>> {
        let is_live = table.is_live(start, 0)?;
        Ok(is_live.then(|| Self { position: start.clone(), made: 0, length, table }))
    }

    /// The position inside.
    pub fn position(&self) -> &P {
        &self.position
    }

    /// The moves that remain, if the solutions were asked for with a number of moves.
    pub fn moves_left(&self) -> Option<u64> {
        self.length.map(|length| length - self.made)
    }

    /// The same solutions, from another position of the game, with the same [moves left](Self::moves_left).
    /// `None` if no solution goes through it.
    ///
    /// # Errors
    /// Those of the game's rules.
    pub fn at(&self, position: P) -> Result<Option<Self>> {
        let depths =
            if self.length.is_some() { self.made..self.made + 1 } else { 0..self.table.layers() };
        for made in depths {
            if self.table.is_live(&position, made)? {
                return Ok(Some(self.holding(position, made)));
            }
        }
        Ok(None)
    }

    fn holding(&self, position: P, made: u64) -> Self {
        Self { position, made, length: self.length, table: Arc::clone(&self.table) }
    }
}

impl<P: Position> Position for Solutions<P> {
    type Move = P::Move;

    fn moves(&self) -> impl Iterator<Item = P::Move> {
        // A move that fails stays, so that `play` can say why.
        let is_dead = |child| self.table.is_live(&child, self.made + 1) == Ok(false);
        let moves = (self.moves_left() != Some(0)).then(|| self.position.moves());
        moves.into_iter().flatten().filter(move |mv| !self.position.play(mv).is_ok_and(is_dead))
    }

    fn play(&self, mv: &P::Move) -> Result<Self> {
        let (after, made) = (self.position.play(mv)?, self.made + 1);
        if self.moves_left() == Some(0) || !self.table.is_live(&after, made)? {
            return Err(Error::illegal_move("no solution follows this move"));
        }
        Ok(self.holding(after, made))
    }

    fn kind(&self) -> GameKind {
        self.position.kind()
    }

    fn ending(&self) -> Result<Option<Outcome>> {
        self.position.ending()
    }

    fn heap_bytes(&self) -> usize {
        self.position.heap_bytes()
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

impl<P: Position> Shortcuts for Solutions<P> {
    fn count(&self, _: Option<u64>, context: &mut Context) -> Result<Option<BigUint>> {
        self.table.count(&self.position, self.made, context.budget()).map(Some)
    }

    #[expect(private_bounds, private_interfaces, reason = "as in the trait")]
    fn with_encoding<W: WithEncoding<Self>>(
        &self,
        request: &Request<Self>,
        work: W,
    ) -> Result<W::Output> {
        let is_weighted = request.reading.weighted && !self.own_weights().is_empty();
        work.run(if is_weighted {
            Weights::NONE.encoding(request)
        } else {
            Encoding::plain(request)
        })
    }

    #[expect(private_interfaces, reason = "as in the trait")]
    fn own_weights(&self) -> Weights<Self> {
        fn inherited<P: Position, T: 'static>(of_move: OfMove<P, T>) -> OfMove<Solutions<P>, T> {
            Arc::new(move |solutions, mv| of_move(&solutions.position, mv))
        }
        let Weights { weight, statistic } = self.position.shortcuts().own_weights();
        Weights { weight: weight.map(inherited), statistic: statistic.map(inherited) }
    }
}

/// Two tests give different games, which must not share answers in a context.
impl<P: Position> PartialEq for Solutions<P> {
    fn eq(&self, other: &Self) -> bool {
        (&self.position, self.moves_left()) == (&other.position, other.moves_left())
            && Arc::ptr_eq(&self.table, &other.table)
    }
}

impl<P: Position> Eq for Solutions<P> {}

impl<P: Position> Hash for Solutions<P> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.position, self.moves_left()).hash(state);
    }
}

impl<P: fmt::Debug> fmt::Debug for Solutions<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.position.fmt(f)
    }
}
