//! The plays whose end passes a test, as a game of their own.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::fold::Fold;
use super::lengths::digit_bytes;
use crate::context::Context;
use crate::engines::path::{block, check_rules, make_room};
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
/// The moves of a token game keep their weights and statistics, for [`paths`](crate::paths).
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
        // Most positions are dead ends, so the search keeps for each only its place among the live
        // ones, if it has one.
        let mut live: Vec<(P, BigUint)> = Vec::new();
        let mut combine = |position: &P, after: &[Option<u32>], context: &mut Context| {
            let plays: BigUint = match after {
                [] => u32::from(test(position)).into(),
                _ => after.iter().flatten().map(|&place| &live[place as usize].1).sum(),
            };
            if plays == BigUint::ZERO {
                return Ok(None);
            }
            let place = u32::try_from(live.len()).map_err(|_| context.budget().exhausted())?;
            make_room(&mut live, context)?;
            context
                .charge(block(position.heap_bytes()).saturating_add(digit_bytes(&plays) as u64))?;
            live.push((position.clone(), plays));
            Ok(Some(place))
        };
        let root = Fold::new("solutions", &mut combine, by_canonical).run(position, self)?;
        let bytes = 3.0 * size_of_val(&live[..]) as f64;
        self.budget().check_memory(bytes, "the table of solutions")?;
        let counts = Arc::new(live.into_iter().collect());
        Ok(root.map(|_| Solutions { position: position.clone(), counts, by_canonical }))
    }
}

/// A position, with only the moves that can still lead to one of its [`solutions`].
#[derive(Clone)]
pub struct Solutions<P> {
    position: P,
    /// The solutions from each position that has any.
    counts: Arc<FxHashMap<P, BigUint>>,
    /// Whether the keys of `counts` are canonical forms.
    by_canonical: bool,
}

impl<P: Position> Solutions<P> {
    /// The position inside.
    pub fn position(&self) -> &P {
        &self.position
    }

    /// The same solutions, from another position of the game. `None` if no solution goes through it.
    ///
    /// # Errors
    /// Those of the game's rules.
    pub fn at(&self, position: P) -> Result<Option<Self>> {
        let is_live = self.count_from(&position)?.is_some();
        Ok(is_live.then(|| Self { position, counts: Arc::clone(&self.counts), ..*self }))
    }

    fn count_from(&self, position: &P) -> Result<Option<&BigUint>> {
        let canonical = || self.by_canonical.then(|| position.canonical()).flatten();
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
        let after = self.at(self.position.play(mv)?)?;
        after.ok_or_else(|| Error::illegal_move("no solution follows this move"))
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
