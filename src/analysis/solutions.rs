//! The plays whose end passes a test, as a game of their own.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::lengths::digit_bytes;
use crate::context::Context;
use crate::engines::path::{block, check_rules, make_room};
use crate::engines::search::{self, Question};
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
/// [`count_by_end`](crate::count_by_end) needs far less. As there, **the canonical form must preserve
/// `test`**, which [`check_label`](crate::check_label) checks. A built-in game's form is not used.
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
    /// [`solutions`], with this context's budget. The result owns its table, and is not charged.
    ///
    /// # Errors
    /// Those of [`Context::count`].
    pub fn solutions<P: Position>(
        &mut self,
        position: &P,
        mut test: impl FnMut(&P) -> bool,
    ) -> Result<Option<Solutions<P>>> {
        let mut question = LivePositions { test: &mut test, live: Vec::new() };
        let root = search::visit(&mut question, position, None, self)?.flatten();
        let live = question.live;
        let bytes = 3.0 * size_of_val(&live[..]) as f64;
        self.budget().check_memory(bytes, "the table of solutions")?;
        let counts = Arc::new(live.into_iter().collect());
        Ok(root.map(|_| Solutions { position: position.clone(), counts }))
    }
}

/// Finds the positions that lead to a solution, each with the number of its solutions.
struct LivePositions<'a, P> {
    test: &'a mut dyn FnMut(&P) -> bool,
    live: Vec<(P, BigUint)>,
}

impl<P: Position> Question<P> for LivePositions<'_, P> {
    /// Most positions are dead ends, so the search keeps only a place among the live ones.
    type Answer = Option<u32>;
    /// `None` before the first move.
    type Partial = Option<BigUint>;

    const BY_CANONICAL: bool = P::CANONICAL_KEEPS_LABELS;

    fn direct(&mut self, _: &P, _: &mut Context) -> Result<Option<Self::Answer>> {
        Ok(None)
    }

    fn absorb(&self, plays: &mut Self::Partial, child: &Self::Answer, _: &BigUint) -> bool {
        let plays = plays.get_or_insert_default();
        if let Some(place) = *child {
            *plays += &self.live[place as usize].1;
        }
        false
    }

    fn finish(
        &mut self,
        plays: Self::Partial,
        position: &P,
        context: &mut Context,
    ) -> Result<Self::Answer> {
        let plays = plays.unwrap_or_else(|| u32::from((self.test)(position)).into());
        if plays == BigUint::ZERO {
            return Ok(None);
        }
        let place = u32::try_from(self.live.len()).map_err(|_| context.budget().exhausted())?;
        make_room(&mut self.live, context)?;
        context.charge(block(position.heap_bytes()).saturating_add(digit_bytes(&plays) as u64))?;
        self.live.push((position.clone(), plays));
        Ok(Some(place))
    }
}

/// A position, with only the moves that can still lead to one of its [`solutions`].
#[derive(Clone)]
pub struct Solutions<P> {
    position: P,
    /// The solutions from each position that has any, by canonical form.
    counts: Arc<FxHashMap<P, BigUint>>,
}

impl<P: Position> Solutions<P> {
    /// The position inside.
    pub fn position(&self) -> &P {
        &self.position
    }

    fn count_from(&self, position: &P) -> Result<Option<&BigUint>> {
        let canonical = || P::CANONICAL_KEEPS_LABELS.then(|| position.canonical()).flatten();
        let Some(form) = canonical() else { return Ok(self.counts.get(position)) };
        if let Some(plays) = self.counts.get(&form) {
            return Ok(Some(plays));
        }
        // The table lacks a dead end, but also what a failed `canonical` gives, which is never
        // the same twice.
        let Some(again) = canonical().filter(|again| *again != form) else { return Ok(None) };
        check_rules(&form).or_else(|_| check_rules(&again))?;
        Ok(self.counts.get(&again))
    }
}

impl<P: Position> Position for Solutions<P> {
    type Move = P::Move;

    fn moves(&self) -> impl Iterator<Item = P::Move> {
        // A move that fails stays, so that `play` can say why.
        let is_dead = |child| self.count_from(&child) == Ok(None);
        self.position.moves().filter(move |mv| !self.position.play(mv).is_ok_and(is_dead))
    }

    fn play(&self, mv: &P::Move) -> Result<Self> {
        let position = self.position.play(mv)?;
        if self.count_from(&position)?.is_none() {
            return Err(Error::illegal_move("no solution follows this move"));
        }
        Ok(Self { position, counts: Arc::clone(&self.counts) })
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
    fn count(&self, _: Option<u64>, _: &mut Context) -> Result<Option<BigUint>> {
        Ok(self.count_from(&self.position)?.cloned())
    }
}

/// Two tests give different games, which must not share answers in a context.
impl<P: PartialEq> PartialEq for Solutions<P> {
    fn eq(&self, other: &Self) -> bool {
        self.position == other.position && Arc::ptr_eq(&self.counts, &other.counts)
    }
}

impl<P: Eq> Eq for Solutions<P> {}

impl<P: Hash> Hash for Solutions<P> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.position.hash(state);
    }
}

impl<P: fmt::Debug> fmt::Debug for Solutions<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.position.fmt(f)
    }
}
