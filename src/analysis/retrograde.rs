//! Games that repeat positions, solved by retrograde analysis: backwards from their ends, as endgame
//! tables are (Thompson, *Retrograde analysis of certain endgames*).

use std::fmt;

use super::outcome::check_turns;
use crate::budget::Budget;
use crate::context::Context;
use crate::engines::answers::Answers;
use crate::engines::path::{check_rules, make_room, play_listed};
use crate::engines::solver::shortcuts::final_outcome;
use crate::error::{Error, Result};
use crate::position::{Mode, Outcome, Position};

/// Positions between two progress reports.
const REPORT_EVERY: usize = 1 << 10;

/// What perfect play brings at every position that `position` can reach, and how soon. The game may
/// repeat positions: endless play is a draw. It visits and stores them all, with their moves.
///
/// # Errors
/// Those of the budget and of the rules, and [`Unsupported`](crate::ErrorKind::Unsupported) if both
/// players [move at once](crate::GameKind::Simultaneous).
///
/// ```
/// use playcount::{FnGame, Mode, Outcome};
///
/// // Take one or two from a heap. A heap of 6 may also be left as it is.
/// let game = FnGame::new(7u32, |&n| (1..=n.min(2)).map(move |k| n - k).chain((n == 6).then_some(6)));
/// let table = playcount::retrograde(&game, Mode::Normal)?;
/// assert_eq!(table.get(&game.at(5)), Some((Outcome::Win, Some(3))));
/// assert_eq!(table.get(&game), Some((Outcome::Draw, None)));
/// assert_eq!(table.best_moves(&game)?[0].state(), &6);
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn retrograde<P: Position>(position: &P, mode: Mode) -> Result<Retrograde<P>> {
    Context::new().retrograde(position, mode)
}

impl Context {
    /// [`retrograde`], with this context's budget.
    ///
    /// # Errors
    /// Those of [`retrograde`].
    pub fn retrograde<P: Position>(&mut self, position: &P, mode: Mode) -> Result<Retrograde<P>> {
        Retrograde::new(position, mode, false, self)
    }

    /// The same, with one entry for all the positions that share a [canonical form](Position::canonical).
    ///
    /// # Errors
    /// Those of [`retrograde`].
    pub fn canonical_retrograde<P: Position>(
        &mut self,
        position: &P,
        mode: Mode,
    ) -> Result<Retrograde<P>> {
        Retrograde::new(position, mode, true, self)
    }
}

/// An outcome for the player to move and, unless it is a draw, the moves to the end.
type Verdict = (Outcome, Option<u32>);

/// The table that [`retrograde`] gives. The winner ends the game as soon as possible, and the loser as
/// late. Moves are counted for both players.
pub struct Retrograde<P> {
    /// The number of each position, in breadth-first order.
    numbers: Answers<P, u32>,
    verdicts: Vec<Verdict>,
    by_canonical: bool,
}

impl<P: Position> Retrograde<P> {
    fn new(start: &P, mode: Mode, by_canonical: bool, context: &mut Context) -> Result<Self> {
        check_turns(start)?;
        let mut table = Self { numbers: Answers::default(), verdicts: Vec::new(), by_canonical };
        let solved = context.ask_once(|context| table.solve(start, mode, context));
        table.numbers.end_lease();
        solved.map(|()| table)
    }

    fn solve(&mut self, start: &P, mode: Mode, context: &mut Context) -> Result<()> {
        self.numbers.insert(self.key(start.clone()), 0, 0, context)?;
        // Each move, as the position after it and the one before.
        let mut moves: Vec<(u32, u32)> = Vec::new();
        while let Some(position) = self.numbers.position(self.verdicts.len()).cloned() {
            let (number, listed) = (self.verdicts.len(), moves.len());
            if number.is_multiple_of(REPORT_EVERY) {
                context.budget().report(number as u64, None)?;
            }
            for mv in position.moves() {
                let (child, next) =
                    (self.key(play_listed(&position, &mv)?), self.numbers.len() as u32);
                let known = self.numbers.get(&child).copied();
                if known.is_none() {
                    self.numbers.insert(child, next, 0, context)?;
                }
                make_room(&mut moves, context)?;
                moves.push((known.unwrap_or(next), number as u32));
            }
            let outcome =
                if moves.len() == listed { final_outcome(&position, mode)? } else { Outcome::Draw };
            make_room(&mut self.verdicts, context)?;
            self.verdicts.push((outcome, (outcome != Outcome::Draw).then_some(0)));
        }
        propagate(&mut self.verdicts, moves, context.budget())
    }

    fn key(&self, position: P) -> P {
        if self.by_canonical { position.canonical().unwrap_or(position) } else { position }
    }

    /// The number of positions.
    #[expect(clippy::len_without_is_empty, reason = "it holds the start")]
    pub fn len(&self) -> usize {
        self.verdicts.len()
    }

    /// The outcome for the player to move, and the moves to the end unless it is a draw. `None` for a
    /// position that was not reached.
    pub fn get(&self, position: &P) -> Option<(Outcome, Option<u64>)> {
        let &number = self.numbers.get(&self.key(position.clone()))?;
        let (outcome, moves) = self.verdicts[number as usize];
        Some((outcome, moves.map(u64::from)))
    }

    /// Every position with what [`get`](Self::get) gives, in breadth-first order from the start.
    pub fn iter(&self) -> impl Iterator<Item = (&P, Outcome, Option<u64>)> {
        let numbered = self.verdicts.iter().enumerate();
        numbered.filter_map(|(number, &(outcome, moves))| {
            Some((self.numbers.position(number)?, outcome, moves.map(u64::from)))
        })
    }

    /// The moves, in order, that win soonest, keep the draw or lose latest.
    ///
    /// # Errors
    /// [`OutOfRange`](crate::ErrorKind::OutOfRange) for a position that was not reached, and those of
    /// the rules.
    pub fn best_moves(&self, position: &P) -> Result<Vec<P::Move>> {
        let (outcome, moves) = self.verdict(position.clone())?;
        let wanted = (outcome.for_opponent(), moves.map(|moves| moves.saturating_sub(1)));
        let best = |mv| Ok((self.verdict(play_listed(position, &mv)?)? == wanted).then_some(mv));
        position.moves().filter_map(|mv| best(mv).transpose()).collect()
    }

    fn verdict(&self, position: P) -> Result<Verdict> {
        let key = self.key(position);
        let Some(&number) = self.numbers.get(&key) else {
            if self.by_canonical {
                check_rules(&key)?;
            }
            return Err(Error::out_of_range(format_args!(
                "{key:?} was not reached from the start"
            )));
        };
        Ok(self.verdicts[number as usize])
    }
}

/// Decides positions in the order of their moves to the end. What is never decided stays a draw.
fn propagate(verdicts: &mut [Verdict], mut moves: Vec<(u32, u32)>, budget: &Budget) -> Result<()> {
    budget.check_memory(20.0 * verdicts.len() as f64, "the retrograde analysis")?;
    let (mut undecided, mut firsts) = (vec![0u32; verdicts.len()], vec![0; verdicts.len() + 1]);
    for &(after, before) in &moves {
        let left = undecided[before as usize].checked_add(1);
        undecided[before as usize] = left.ok_or_else(|| budget.exhausted())?;
        firsts[after as usize + 1] += 1;
    }
    (0..verdicts.len()).for_each(|number| firsts[number + 1] += firsts[number]);
    moves.sort_unstable();
    let mut queue: Vec<u32> =
        (0..verdicts.len() as u32).filter(|&it| verdicts[it as usize].1.is_some()).collect();
    let mut done = 0;
    while let Some(after) = queue.get(done).map(|&it| it as usize) {
        budget.check_cancelled()?;
        let (outcome, distance) = verdicts[after];
        for &(_, before) in &moves[firsts[after]..firsts[after + 1]] {
            let (verdict, left) = (&mut verdicts[before as usize], &mut undecided[before as usize]);
            *left -= 1;
            if verdict.1.is_none() && (outcome == Outcome::Loss || *left == 0) {
                *verdict = (outcome.for_opponent(), distance.map(|moves| moves + 1));
                queue.push(before);
            }
        }
        done += 1;
    }
    Ok(())
}

impl<P> fmt::Debug for Retrograde<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Retrograde")
            .field("positions", &self.verdicts.len())
            .finish_non_exhaustive()
    }
}
