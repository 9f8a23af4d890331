//! Alpha-beta search with a transposition table, on all cores: who wins, nim-values and [`scores`],
//! without a visit to every position.
//!
//! It differs from the [exhaustive search](super::search) in three ways. It stores bounds and not
//! only answers, its table may forget, and it chooses the order of moves. What it stores rests on
//! finite strategies alone, so its answers are true also of a game that can repeat a position.
//!
//! The table's keys are whole positions, never hashes alone, and when it is full the entry that took
//! the least work gives way. For a sum, all components but the hardest are valued, and that one is
//! only asked whether it has the one value that matters (Lemoine and Viennot). Nim-values of 32 or
//! more are left to the exhaustive search.
//!
//! All of a position's options are looked up before any is searched. Every thread searches the whole
//! tree, but puts off an option that another is in (Weill's ABDADA). In [`misere`] play, components
//! with the same options are merged, a component whose options are Nim heaps becomes one by Conway's
//! rule, and two heaps of one cancel.

mod index;
mod known;
pub(crate) mod misere;
mod moves;
mod nodes;
mod options;
pub(crate) mod scores;
mod search;
pub(crate) mod shortcuts;
mod table;

use std::marker::PhantomData;

use self::known::{Goal, Known, TESTS};
use self::moves::Moves;
pub(crate) use self::moves::Theory;
use self::nodes::Start;
use self::shortcuts::direct_nim_value;
use self::table::TranspositionTable;
use super::path::count_up_to;
use super::split::for_each_component;
use crate::context::{Context, TableKey};
use crate::error::Result;
use crate::position::{Mode, Nimber, Outcome, Position};

/// The table that a context keeps for positions of type `P`.
struct TableOf<P>(TranspositionTable, PhantomData<P>);

impl<P> Default for TableOf<P> {
    fn default() -> Self {
        Self(TranspositionTable::default(), PhantomData)
    }
}

fn table_key<P: Position>(theory: Theory, context: &mut Context) -> TableKey<TableOf<P>> {
    context.table_key(match theory {
        Theory::Outcomes(mode) => (mode == Mode::Misere).into(),
        Theory::NimValues => 2,
    })
}

/// Whether `context` has a table from an earlier question of this kind.
pub(crate) fn has_table<P: Position>(theory: Theory, context: &mut Context) -> bool {
    let key = table_key::<P>(theory, context);
    context.peek(key).is_some_and(|table| !table.0.is_empty())
}

/// Frees the table.
pub(crate) fn forget<P: Position>(theory: Theory, context: &mut Context) {
    let key = table_key::<P>(theory, context);
    drop(context.take(key));
}

pub(crate) fn outcome<P: Position>(
    position: &P,
    theory: Theory,
    context: &mut Context,
) -> Result<Outcome> {
    if theory == Theory::NimValues {
        return nim_sum(position, false, context).map(Nimber::outcome);
    }
    let canonical = position.canonical();
    Ok(solve(canonical.as_ref().unwrap_or(position), theory, Goal::Outcome, context)?.outcome())
}

pub(crate) fn nim_value<P: Position>(position: &P, context: &mut Context) -> Result<Nimber> {
    nim_sum(position, true, context)
}

/// The nim-value. Unless it `is_exact`, only whether it is zero can be relied on.
fn nim_sum<P: Position>(position: &P, is_exact: bool, context: &mut Context) -> Result<Nimber> {
    let mut parts = Vec::new();
    for_each_component(position.clone(), &mut Vec::new(), context.budget(), |part| {
        parts.push(part.canonical().unwrap_or(part));
        Ok(())
    })?;
    // The component with the most moves is left for last.
    let (mut sum, mut hardest) = (Nimber::ZERO, None::<(usize, &P)>);
    let value_of = |part: &P, goal: Goal, context: &mut Context| {
        Ok(solve(part, Theory::NimValues, goal, context)?.nim_value().map(u64::from))
    };
    for part in &parts {
        if let Some(value) = direct_nim_value(part, context)? {
            sum += value;
            continue;
        }
        let mut easier = (count_up_to(part.moves(), 1 << 10), part);
        let Some(hardest) = &mut hardest else {
            hardest = Some(easier);
            continue;
        };
        if easier.0 > hardest.0 {
            std::mem::swap(&mut easier, hardest);
        }
        sum += value_of(easier.1, Goal::NimValue, context)?.expect("the goal is reached").into();
    }
    let Some((_, part)) = hardest else { return Ok(sum) };
    let goal = match u32::try_from(sum.get()) {
        Ok(sum) if sum < TESTS && !is_exact => Goal::Equals(sum),
        _ => Goal::NimValue,
    };
    Ok(value_of(part, goal, context)?.map_or(Nimber::new(1), |value| sum + value.into()))
}

fn solve<P: Position>(
    node: &P,
    theory: Theory,
    goal: Goal,
    context: &mut Context,
) -> Result<Known> {
    let key = table_key::<P>(theory, context);
    let mut table = context.take(key);
    let known = table.0.solve(&mut Start::new(&Moves(theory, PhantomData), node), goal, context);
    context.put(key, table);
    known
}
