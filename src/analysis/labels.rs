//! Plays counted by how they end.

use std::collections::BTreeMap;
use std::fmt::Debug;

use num_bigint::BigUint;
use num_traits::Zero;

use super::lengths::digit_bytes;
use super::outcome::{check_turns, direct_fixed_winner, final_outcome, is_decided_by_length};
use crate::context::Context;
use crate::engines::choice::{self, ForLargeGames};
use crate::engines::path::{block, play_listed};
use crate::engines::question::{GivesUp, Question};
use crate::engines::sweep::{self, Reading, Request, Watch};
use crate::error::{Error, Result};
use crate::games::FnGame;
use crate::position::{GameKind, Mode, Outcome, Position};
use crate::shortcuts::Shortcuts;

/// The number of plays for each `label` that an end position has. It costs one
/// [`count`](crate::count) with no shortcuts.
///
/// `label` sees the ends that the moves reach. If the [canonical form](Position::canonical) preserves
/// your label, [`Context::canonical_count_by_end`] saves work.
///
/// # Errors
/// Those of [`count`](crate::count).
///
/// ```
/// // Throw a die until the total passes 5. Where does it land?
/// let game = playcount::FnGame::new(0, |&sum| (1..=6).filter(move |_| sum <= 5).map(move |k| sum + k));
/// let by_total = playcount::count_by_end(&game, |end| *end.state())?;
/// assert_eq!((&by_total[&6], &by_total[&11]), (&32u32.into(), &16u32.into()));
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn count_by_end<P: Position, L: Ord>(
    position: &P,
    label: impl FnMut(&P) -> L,
) -> Result<BTreeMap<L, BigUint>> {
    Context::new().count_by_end(position, label)
}

/// The number of plays that the player to move wins, draws and loses. All three are in the map.
///
/// It costs one [`count_by_length`](crate::count_by_length).
///
/// # Errors
/// Those of [`outcome`](crate::outcome).
///
/// ```
/// # use playcount::{Mode, Outcome, games::nim::Nim};
/// let results = playcount::count_by_outcome(&Nim::new([1, 2])?, Mode::Normal)?;
/// assert_eq!(results[&Outcome::Win], 3u32.into());
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn count_by_outcome<P: Position>(
    position: &P,
    mode: Mode,
) -> Result<BTreeMap<Outcome, BigUint>> {
    Context::new().count_by_outcome(position, mode)
}

/// Checks the law that [`Context::canonical_count_by_end`] and [`Context::canonical_solutions`] rely
/// on: `position`, and each one reachable from it, has as many plays with each `label` as its canonical
/// form has. Call it on a few small positions in your tests, beside [`check_laws`](crate::check_laws).
///
/// # Errors
/// Those of [`check_laws`](crate::check_laws).
pub fn check_label<P: Position, L: Ord + Clone + Debug>(
    position: &P,
    label: impl FnMut(&P) -> L,
) -> Result<()> {
    Context::new().check_label(position, label)
}

impl Context {
    /// [`count_by_end`], with this context's budget.
    ///
    /// # Errors
    /// Those of [`Context::count`].
    pub fn count_by_end<P: Position, L: Ord>(
        &mut self,
        position: &P,
        mut label: impl FnMut(&P) -> L,
    ) -> Result<BTreeMap<L, BigUint>> {
        self.count_labels(position, false, &mut label)
    }

    /// [`Context::count_by_end`], with the positions that share a [canonical form](Position::canonical)
    /// counted as one.
    ///
    /// A position and its form must have equally many plays with each label, which [`check_label`]
    /// tests. A mirror image keeps "one peg, in the centre", but not "one peg, on the left".
    ///
    /// # Errors
    /// Those of [`Context::count`].
    pub fn canonical_count_by_end<P: Position, L: Ord>(
        &mut self,
        position: &P,
        mut label: impl FnMut(&P) -> L,
    ) -> Result<BTreeMap<L, BigUint>> {
        self.count_labels(position, true, &mut label)
    }

    fn count_labels<P: Position, L: Ord>(
        &mut self,
        position: &P,
        by_canonical: bool,
        label: &mut dyn FnMut(&P) -> L,
    ) -> Result<BTreeMap<L, BigUint>> {
        // If all plays end in one position, they have one label, and a plain count will do.
        if let Ok(Some(ends)) = position.shortcuts().ends(self)
            && let Some(end) = ends.only()
        {
            return Ok([(label(end), self.count(position)?)].into());
        }
        let mut numbers = BTreeMap::new();
        let owned = block(if std::mem::needs_drop::<L>() { 64 } else { 0 });
        let mut number = |end: &P, context: &mut Context| {
            let next = numbers.len();
            let number = *numbers.entry(label(end)).or_insert(next);
            if number == next {
                context.charge(2 * size_of::<(L, usize, BigUint)>() as u64 + owned)?;
            }
            Ok(number)
        };
        let mut counts =
            ByLabel { number: &mut number, by_canonical, alternates: false, by_length: None }
                .count(position, self)?;
        let counted = numbers
            .into_iter()
            .filter_map(|(label, number)| Some((label, std::mem::take(counts.get_mut(number)?))));
        Ok(counted.filter(|(_, plays)| !plays.is_zero()).collect())
    }

    /// [`count_by_outcome`], with this context's budget and tables.
    ///
    /// # Errors
    /// Those of [`Context::outcome`].
    pub fn count_by_outcome<P: Position>(
        &mut self,
        position: &P,
        mode: Mode,
    ) -> Result<BTreeMap<Outcome, BigUint>> {
        check_turns(position)?;
        if let Some(winner) = direct_fixed_winner(position, mode, self)? {
            let mut counts = BTreeMap::from(OUTCOMES.map(|outcome| (outcome, BigUint::ZERO)));
            counts.insert(Outcome::won_by(winner), self.count(position)?);
            return Ok(counts);
        }
        let by_length = (position.kind() == GameKind::Impartial).then_some(mode);
        let mut number = |end: &P, _: &mut Context| Ok(final_outcome(end, mode)? as usize);
        let question =
            ByLabel { number: &mut number, by_canonical: true, alternates: true, by_length };
        let mut counts = match position.shortcuts().lengths(self)? {
            Some(_) if is_decided_by_length(position)? => {
                spread(question.by_lengths(position, self)?)
            }
            _ => question.count(position, self)?,
        };
        counts.resize(OUTCOMES.len(), BigUint::ZERO);
        Ok(OUTCOMES.into_iter().zip(counts).collect())
    }

    /// [`check_label`], with this context's budget.
    ///
    /// # Errors
    /// Those of [`Context::check_laws`].
    pub fn check_label<P: Position, L: Ord + Clone + Debug>(
        &mut self,
        position: &P,
        mut label: impl FnMut(&P) -> L,
    ) -> Result<()> {
        // A position under test gets one more child: its canonical form, which is not under test.
        let form = |position: &P, is_tested: bool| position.canonical().filter(|_| is_tested);
        let game = FnGame::try_new((position.clone(), true), move |&(ref position, is_tested)| {
            let children = position.moves().map(|mv| Ok((play_listed(position, &mv)?, is_tested)));
            children
                .chain(form(position, is_tested).map(|form| Ok((form, false))))
                .collect::<Result<Vec<_>>>()
        });
        let checked = self.try_fold(&game, |game, after: &[BTreeMap<L, BigUint>], context| {
            let &(ref position, is_tested) = game.state();
            let forms = usize::from(form(position, is_tested).is_some());
            let (children, form) = after.split_at(after.len() - forms);
            let mut counts = BTreeMap::new();
            for (label, plays) in children.iter().flatten() {
                *counts.entry(label.clone()).or_default() += plays;
            }
            if children.is_empty() {
                counts.insert(label(position), 1u32.into());
            }
            context.charge((counts.len().max(6) * 2 * size_of::<(L, BigUint)>()) as u64)?;
            match form {
                [claimed] if *claimed != counts => Err(Error::broken_law(format_args!(
                    "at {position:?}, the canonical form gives the labels {claimed:?}, but the moves give {counts:?}"
                ))),
                _ => Ok(counts),
            }
        });
        checked.map(drop)
    }
}

/// In the order of their numbers, which read backwards for the opponent.
const OUTCOMES: [Outcome; 3] = [Outcome::Loss, Outcome::Draw, Outcome::Win];

/// Plays, each lot with the number of its label.
type Labelled = Box<[(usize, BigUint)]>;

/// Labels are numbered from 0, so that the engines are compiled once for all types of label.
struct ByLabel<'a, P> {
    number: &'a mut dyn FnMut(&P, &mut Context) -> Result<usize>,
    by_canonical: bool,
    /// Whether the labels are outcomes, which each move turns around.
    alternates: bool,
    /// The mode, if they are outcomes in an impartial game, which may follow from the lengths.
    by_length: Option<Mode>,
}

impl<P: Position> ByLabel<'_, P> {
    /// The plays with each number.
    fn count(self, start: &P, context: &mut Context) -> Result<Vec<BigUint>> {
        choice::answer_once(self, ForLargeGames::Sweep(Self::sweep), start, context).map(spread)
    }

    fn by_lengths(&self, start: &P, context: &mut Context) -> Result<Labelled> {
        let stuck = if self.by_length == Some(Mode::Misere) { Outcome::Win } else { Outcome::Loss };
        let number = |length: u128| self.earlier(stuck as usize, (length % 2) as u64);
        let counts = context.count_by_length(start)?;
        Ok(counts.into_iter().map(|(length, plays)| (number(length), plays)).collect())
    }

    /// What the label `number` is, seen from `moves` moves earlier.
    fn earlier(&self, number: usize, moves: u64) -> usize {
        if self.alternates && moves % 2 == 1 { OUTCOMES.len() - 1 - number } else { number }
    }

    fn sweep(
        &mut self,
        start: &P,
        watch: &mut Watch,
        context: &mut Context,
    ) -> Result<Option<Labelled>> {
        let mut counts = Vec::new();
        let mut request = Request::new(start, Reading { positions: true, ..Reading::default() });
        request.merging.by_canonical = self.by_canonical;
        let is_whole = sweep::run(&request, watch, context, &mut |moves, _, layers, context| {
            layers.for_each_ended(|end, paths| {
                let number = (self.number)(end, context)?;
                add(&mut counts, self.earlier(number, moves), paths.count());
                context.budget().check_cancelled()
            })
        })?;
        Ok(is_whole.then(|| counts.into_iter().enumerate().collect()))
    }
}

fn spread(labelled: Labelled) -> Vec<BigUint> {
    let mut counts = Vec::new();
    labelled.into_iter().for_each(|(number, plays)| add(&mut counts, number, plays));
    counts
}

fn add(counts: &mut Vec<BigUint>, number: usize, plays: BigUint) {
    if counts.len() <= number {
        counts.resize(number + 1, BigUint::ZERO);
    }
    counts[number] += plays;
}

impl<P: Position> Question<P> for ByLabel<'_, P> {
    type Answer = Labelled;
    type Partial = BTreeMap<usize, BigUint>;

    fn name(&self) -> &'static str {
        if self.alternates { "count_by_outcome" } else { "count_by_end" }
    }

    fn uses_canonical(&self) -> bool {
        self.by_canonical
    }

    fn uses_components(&self) -> bool {
        self.by_length.is_some()
    }

    fn by_components(
        &self,
        start: &P,
        _: GivesUp,
        context: &mut Context,
    ) -> Result<Option<Labelled>> {
        self.by_lengths(start, context).map(Some)
    }

    fn absorb(&mut self, counts: &mut Self::Partial, child: &Self::Answer, _: &BigUint) -> bool {
        for (number, plays) in child {
            *counts.entry(self.earlier(*number, 1)).or_default() += plays;
        }
        false
    }

    fn finish(
        &mut self,
        counts: Self::Partial,
        position: &P,
        context: &mut Context,
    ) -> Result<Self::Answer> {
        if counts.is_empty() {
            return Ok([((self.number)(position, context)?, 1u32.into())].into());
        }
        Ok(counts.into_iter().collect())
    }

    fn heap_bytes(counts: &Self::Answer) -> usize {
        size_of_val(&**counts) + counts.iter().map(|(_, plays)| digit_bytes(plays)).sum::<usize>()
    }
}
