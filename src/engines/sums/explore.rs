//! Finds the distinct components of a game, and each one's options, once. This is the only part of
//! the engine that is compiled for each game.

use super::graph::{Parts, too_long};
use super::values::{self, Asked, Shortcut, Summands, ValueTable};
use crate::budget::Budget;
use crate::context::{Context, TableKey};
use crate::engines::answers::Answers;
use crate::engines::path::{block, check_no_cycle, find_again, make_room, play_listed};
use crate::engines::question::GivesUp;
use crate::engines::split::{Part, has_independent_components};
use crate::error::{Error, Result};
use crate::position::{Lengths, Position};
use crate::shortcuts::Shortcuts;

/// Moves between two progress reports.
const REPORT_EVERY: u64 = 1 << 12;

/// The components of games of type `P` that a context has met.
pub(super) struct Explored<P> {
    /// The value of each, by what was asked.
    values: [Answers<P, u64>; Asked::ALL.len()],
    pub table: ValueTable,
    /// How often the engine has been called on.
    pub uses: u64,
    /// The explorers now at work on it: a shortcut may start one inside another.
    pub explorers: u32,
    /// How many positions have split in two or more.
    splits: u64,
}

impl<P> Default for Explored<P> {
    fn default() -> Self {
        let (values, table) = Default::default();
        Self { values, table, uses: 0, explorers: 0, splits: 0 }
    }
}

impl<P: Position> Explored<P> {
    /// The positions that have split in two or more, and the components that have been valued.
    pub fn splits_and_components(&self) -> (u64, u64) {
        (self.splits, self.values.iter().map(|values| values.len() as u64).sum())
    }

    pub fn has(&self, asked: Asked, component: &P) -> bool {
        let canonical = component.canonical();
        self.values[asked as usize].get(canonical.as_ref().unwrap_or(component)).is_some()
    }
}

/// A component whose options are being found, and where its part of each buffer starts.
struct Frame<P: Position> {
    component: P,
    /// How many of its moves have been played, and the last of them.
    played: usize,
    latest: Option<P::Move>,
    pending: usize,
    found: usize,
    ends: usize,
}

pub(super) struct Explorer<P> {
    pub explored: Box<Explored<P>>,
    spare: Option<Box<Explored<P>>>,
    key: TableKey<Explored<P>>,
    asked: Asked,
    modulus: Option<u64>,
    /// Parts that have no value yet.
    pending: Vec<Part<P>>,
    /// The values of all open options, end to end, and where each finished option ends.
    found: Vec<(u64, u64)>,
    ends: Vec<usize>,
    steps: u64,
    pub gives_up: GivesUp,
    pub has_given_up: bool,
}

impl<P: Position> Explorer<P> {
    /// Takes the components out of the context, until [`Explorer::close`].
    pub fn open(asked: Asked, modulus: Option<u64>, context: &mut Context) -> Self {
        let key = context.table_key(modulus.unwrap_or(0));
        let mut explored: Box<Explored<P>> = context.take(key);
        explored.explorers += 1;
        let (pending, found, ends) = Default::default();
        Self {
            explored,
            spare: None,
            key,
            asked,
            modulus,
            pending,
            found,
            ends,
            steps: 0,
            gives_up: |_, _| false,
            has_given_up: false,
        }
    }

    pub fn close(mut self, context: &mut Context) {
        self.explored.uses += 1;
        self.explored.explorers -= 1;
        context.put(self.key, self.explored);
    }

    /// The values of the components of `position`.
    pub fn summands(&mut self, position: P, context: &mut Context) -> Result<&Summands> {
        self.found.clear();
        self.split(Part::whole(position), context.budget())?;
        let known = self.explored.values[self.asked as usize].len();
        let mut stack: Vec<Frame<P>> = Vec::new();
        loop {
            let unknown = match stack.last_mut() {
                Some(frame) => self.next_unknown(frame, context)?,
                None => self.evaluate_pending(0, context)?,
            };
            if let Some(component) = unknown {
                let found = self.explored.values[self.asked as usize].len() - known;
                self.has_given_up =
                    (self.gives_up)(found as u64, self.steps) || context.steps_for_sums == Some(0);
                if self.has_given_up {
                    return Err(Error::too_large("this game has too many components to visit"));
                }
                check_no_cycle(&stack, |frame| &frame.component, &component)?;
                make_room(&mut stack, context)?;
                context.charge(block(component.heap_bytes()))?;
                let (pending, found, ends) =
                    (self.pending.len(), self.found.len(), self.ends.len());
                stack.push(Frame { component, played: 0, latest: None, pending, found, ends });
                continue;
            }
            let Some(frame) = stack.pop() else { return Ok(&self.found) };
            context.refund(block(frame.component.heap_bytes()));
            let mut start = frame.found;
            let mut options = (self.ends[frame.ends..].iter())
                .map(|&end| &self.found[std::mem::replace(&mut start, end)..end]);
            let value = self.explored.table.record(self.asked, &mut options, context)?;
            self.found.truncate(frame.found);
            self.ends.truncate(frame.ends);
            self.explored.values[self.asked as usize].insert(frame.component, value, 0, context)?;
        }
    }

    /// The nodes of the components of `position`, if plays are what is asked.
    pub fn parts(&mut self, position: P, context: &mut Context) -> Result<Parts> {
        values::parts(self.summands(position, context)?)
    }

    /// Plays the remaining moves of a component, until one leaves a part with no value yet.
    fn next_unknown(&mut self, frame: &mut Frame<P>, context: &mut Context) -> Result<Option<P>> {
        // The iterator borrows the component, so it cannot wait on the stack, and is made again.
        let (component, played, latest) = (&frame.component, frame.played, frame.latest.take());
        let mut moves = find_again(component, || {
            let mut moves = component.moves();
            (played == 0 || moves.nth(played - 1) == latest).then_some(moves)
        })?;
        frame.latest = latest;
        loop {
            if let Some(unknown) = self.evaluate_pending(frame.pending, context)? {
                return Ok(Some(unknown));
            }
            if self.ends.len() < frame.ends + frame.played {
                make_room(&mut self.ends, context)?;
                self.ends.push(self.found.len());
            }
            let Some(mv) = moves.next() else { return Ok(None) };
            frame.played += 1;
            self.split(Part::whole(play_listed(component, &mv)?), context.budget())?;
            frame.latest = Some(mv);
        }
    }

    /// Adds the components of `part` to those pending, or else the part itself.
    fn split(&mut self, part: Part<P>, budget: &Budget) -> Result<()> {
        if matches!(self.asked, Asked::NimValue | Asked::Misere)
            && part.position.ending()?.is_some()
        {
            return Err(Error::unsupported(
                "this game ends by a rule of its own, so its components have no nim-values; give it \
                 the kind `Partisan`, and ask for its `outcome`",
            ));
        }
        let before = self.pending.len();
        if !has_independent_components(&part.position) {
            self.pending.push(part.unsplit());
        } else if let Some(single) = part.split_onto(&mut self.pending, budget)? {
            self.pending.push(single);
        } else {
            self.explored.splits += u64::from(self.pending.len() > before);
        }
        Ok(())
    }

    /// Looks up the values of the parts that are pending from `first` on. It stops at, and gives,
    /// the first whose options must be explored.
    fn evaluate_pending(&mut self, first: usize, context: &mut Context) -> Result<Option<P>> {
        while self.pending.len() > first
            && let Some(part) = self.pending.pop()
        {
            let values = &self.explored.values[self.asked as usize];
            self.steps += 1;
            context.steps_for_sums = context.steps_for_sums.map(|left| left.saturating_sub(1));
            if self.steps.is_multiple_of(REPORT_EVERY) {
                context.budget().report(values.len() as u64, None)?;
                let waiting = self.pending.len() * (size_of::<P>() + part.position.heap_bytes());
                context.budget().check_memory(waiting as f64, "splitting into components")?;
            }
            let (canonical, copies) = (part.position.canonical(), part.copies);
            if copies == u64::MAX {
                return Err(too_long());
            }
            let value = match values.get(canonical.as_ref().unwrap_or(&part.position)) {
                Some(&value) => value,
                None if part.may_split => {
                    self.split(part, context.budget())?;
                    continue;
                }
                None => {
                    let mut part = part;
                    part.position = canonical.unwrap_or(part.position);
                    let Some(value) = self.value_by_shortcut(&part.position, context)? else {
                        let component = part.position.clone();
                        self.pending.push(part);
                        return Ok(Some(component));
                    };
                    value
                }
            };
            make_room(&mut self.found, context)?;
            self.found.push((value, copies));
        }
        Ok(None)
    }

    fn value_by_shortcut(&mut self, component: &P, context: &mut Context) -> Result<Option<u64>> {
        let (asked, modulus) = (self.asked, self.modulus);
        let ask = |context: &mut Context| shortcut(component, asked, modulus, context);
        let shortcut =
            context.with_table_put_back(self.key, &mut self.explored, &mut self.spare, ask)?;
        let Some(shortcut) = shortcut else { return Ok(None) };
        let value = self.explored.table.record_shortcut(shortcut, context)?;
        self.explored.values[asked as usize].insert(component.clone(), value, 0, context)?;
        Ok(Some(value))
    }
}

fn shortcut<P: Position>(
    component: &P,
    asked: Asked,
    modulus: Option<u64>,
    context: &mut Context,
) -> Result<Option<Shortcut>> {
    if let Asked::NimValue = asked
        && let Some(value) = component.shortcuts().nim_value(context)?
    {
        return Ok(Some(Shortcut::Value(value.get())));
    }
    let lengths = component.shortcuts().lengths(context)?;
    Ok(match asked {
        // In either mode, it equals the Nim heap of 1 if every play is odd,
        // and of 0 if every play is even.
        Asked::NimValue | Asked::Misere => (lengths.filter(|it| it.has_one_parity()))
            .map(|lengths| Shortcut::Value((lengths.shortest() % 2) as u64)),
        Asked::Lengths => lengths.map(Shortcut::Lengths),
        Asked::Parities => lengths.map(Lengths::parities).map(Shortcut::Lengths),
        Asked::Plays => {
            if let Some(length) = lengths.and_then(Lengths::only)
                && let Some(plays) = component.shortcuts().count(modulus, context)?
            {
                let plays = modulus.into_iter().fold(plays, |plays, modulus| plays % modulus);
                return Ok(Some(Shortcut::Plays([(length, plays)].into())));
            }
            component.shortcuts().count_by_length(context)?.map(Shortcut::Plays)
        }
    })
}
