//! What a context keeps: after a failure, and for the questions that a shortcut asks in turn.

use std::cell::Cell;

use playcount::Shortcuts;
use playcount::{
    Budget, Cancel, Context, Engine, Error, ErrorKind, Nimber, Position, Result, lengths, nim_value,
};

use crate::support::published;

thread_local! {
    static PLAYED: Cell<u64> = const { Cell::new(0) };
}

/// A walk down to the corner, which counts each move played.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Grid([u32; 2]);

impl Position for Grid {
    type Move = usize;

    fn moves(&self) -> impl Iterator<Item = usize> {
        (0..2).filter(|&axis| self.0[axis] > 0)
    }

    fn play(&self, &axis: &usize) -> Result<Self> {
        PLAYED.set(PLAYED.get() + 1);
        let mut next = self.0;
        next[axis] -= 1;
        Ok(Self(next))
    }
}

/// The moves that finding the lengths of `start` plays.
fn moves_played(context: &mut Context, start: &Grid) -> u64 {
    PLAYED.set(0);
    let found = context.lengths(start).unwrap();
    assert_eq!(found.longest(), (start.0[0] + start.0[1]).into());
    PLAYED.get()
}

#[test]
fn a_stopped_search_goes_on_from_its_finished_answers() {
    let start = Grid([200, 200]);
    let whole = moves_played(&mut Context::new(), &start);
    let cancel = Cancel::new();
    let flag = cancel.clone();
    let late = Budget::new().with_cancel(cancel).with_progress(move |progress| {
        if progress.done() > 20_000 {
            flag.cancel();
        }
    });
    let small = Budget::new().with_memory(4 << 20);
    for (budget, kind) in [(late, ErrorKind::Cancelled), (small, ErrorKind::MemoryLimit)] {
        let mut context = Context::with_budget(budget);
        context.choose_engine(Engine::Search);
        assert_eq!(context.lengths(&start).unwrap_err().kind(), kind);
        context.set_budget(Budget::new());
        assert!(moves_played(&mut context, &start) < whole * 3 / 4, "{kind:?}");
    }
}

#[test]
fn a_search_reports_progress_while_it_only_descends() {
    let cancel = Cancel::new();
    let flag = cancel.clone();
    let budget = Budget::new().with_cancel(cancel).with_progress(move |_| flag.cancel());
    PLAYED.set(0);
    let error = Context::with_budget(budget).lengths(&Grid([50_000, 0])).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    assert!((1000..10_000).contains(&PLAYED.get()), "{}", PLAYED.get());
}

#[test]
fn what_a_failed_search_left_makes_room_for_later_work() {
    let mut context = Context::with_budget(Budget::new().with_memory(1 << 20));
    assert_eq!(context.lengths(&Grid([900, 900])).unwrap_err().kind(), ErrorKind::MemoryLimit);
    let wide = Grid([1500, 0]);
    assert_eq!(context.lengths(&wide), lengths(&wide));
}

/// A walk whose shortcut for its ends tries a search that is too large, and does without.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Hopeful(Grid);

impl Position for Hopeful {
    type Move = usize;

    fn moves(&self) -> impl Iterator<Item = usize> {
        self.0.moves()
    }

    fn play(&self, axis: &usize) -> Result<Self> {
        self.0.play(axis).map(Self)
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

impl Shortcuts for Hopeful {
    fn ends(&self, context: &mut Context) -> Result<Option<playcount::Ends<Self>>> {
        assert!(context.lengths(&Grid([1 << 30, 0])).is_err());
        Ok(None)
    }
}

#[test]
fn making_room_leaves_work_in_progress_alone() {
    let mut context = Context::with_budget(Budget::new().with_memory(1 << 20));
    assert_eq!(context.end_positions(&Hopeful(Grid([3, 2]))), Ok(vec![Hopeful(Grid([0, 0]))]));
}

/// Kayles with no `components`: its shortcut asks the context about each row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Rows(Vec<u32>);

impl Position for Rows {
    type Move = (usize, u32, u32);

    fn moves(&self) -> impl Iterator<Item = Self::Move> {
        self.0.iter().enumerate().flat_map(|(row, &pins)| {
            let rests = pins.saturating_sub(2)..pins;
            rests.flat_map(move |rest| (0..=rest).map(move |left| (row, left, rest - left)))
        })
    }

    fn play(&self, &(row, left, right): &Self::Move) -> Result<Self> {
        PLAYED.set(PLAYED.get() + 1);
        if PLAYED.get() > 1_000_000 {
            return Err(Error::new(ErrorKind::TooLarge, "the work is not polynomial"));
        }
        Ok(Self([&self.0[..row], &[left, right], &self.0[row + 1..]].concat()))
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

impl Shortcuts for Rows {
    fn nim_value(&self, context: &mut Context) -> Result<Option<Nimber>> {
        let rows = self.0.iter().map(|&pins| context.nim_value(&Self(vec![pins])));
        (self.0.len() > 1).then(|| rows.sum()).transpose()
    }
}

#[test]
fn a_nested_question_reuses_what_is_known() {
    let (pins, value) = published("A002186").pop().unwrap();
    PLAYED.set(0);
    assert_eq!(nim_value(&Rows(vec![pins as u32])).map(|found| found.get().into()), Ok(value));
}

/// Take one or two, where the shortcut is the whole recursion.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Recursive(u64);

impl Position for Recursive {
    type Move = u64;

    fn moves(&self) -> impl Iterator<Item = u64> {
        1..=self.0.min(2)
    }

    fn play(&self, take: &u64) -> Result<Self> {
        Ok(Self(self.0 - take))
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

impl Shortcuts for Recursive {
    fn nim_value(&self, context: &mut Context) -> Result<Option<Nimber>> {
        let after = self.moves().map(|take| context.nim_value(&Self(self.0 - take)));
        Ok(Some(Nimber::mex(after.collect::<Result<Vec<_>>>()?)))
    }
}

#[test]
fn shortcuts_that_ask_each_other_are_neither_exponential_nor_bound_by_the_stack() {
    assert_eq!(nim_value(&Recursive(20_000)), Ok(Nimber::new(20_000 % 3)));
    let mut small = Context::with_budget(Budget::new().with_memory(16 << 20));
    assert_eq!(small.nim_value(&Recursive(u64::MAX)).unwrap_err().kind(), ErrorKind::MemoryLimit);
}
