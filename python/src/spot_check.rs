//! Tries a game's `canonical` and `components` on a few positions, before they are trusted.
//!
//! Few users call `check_laws`, and a false form gives a wrong number with no sign of it. So seeded
//! random plays are followed to their ends, where the games that remain are small enough to search
//! by their moves alone. A state's canonical form, and its components side by side, must then have
//! the same plays as the state. This finds most mistakes, and proves nothing.

use std::fmt::Debug;
use std::num::Wrapping;
use std::rc::Rc;

use playcount::{Error, ErrorKind, Outcome};
use pyo3::prelude::*;
use rustc_hash::FxHashMap;

use crate::error::exception;
use crate::rules::Rule;
use crate::state::State;

/// The most moves that remain from a position that is searched.
const HEIGHT: u64 = 8;
/// The most moves of a play that takes shortcuts, which a false form can make endless.
const MOVES_WITH_SHORTCUTS: u64 = 100;
/// Going back from the end of one play stops once it has cost so many states, to leave some for others.
const STATES_PER_END: i64 = 150;

/// The functions of a game, in Python or compiled. Their answers are not remembered.
pub trait Functions {
    /// Whether the game has this function, and counts go by it.
    fn relies_on(&self, rule: Rule) -> bool;

    /// Appends what `rule` gives for `state`.
    fn call_function(
        &self,
        py: Python<'_>,
        rule: Rule,
        state: &State,
        to: &mut Vec<State>,
    ) -> PyResult<()>;

    /// How a finished state stands for the player who would move next.
    fn call_ending(&self, py: Python<'_>, state: &State) -> PyResult<Outcome>;
}

/// Calls the game's functions until they have given `allowance` states, and never for a state that
/// is `horizon` or more moves from `start`.
pub fn spot_check(
    py: Python<'_>,
    rules: &dyn Functions,
    start: &State,
    allowance: u64,
    horizon: u64,
) -> PyResult<()> {
    let (moves, trees, unchecked) = Default::default();
    // Each check of a question has another allowance, and so follows other plays.
    let (random, allowance) = (allowance, allowance as i64);
    let mut check = SpotCheck { py, rules, allowance, horizon, random, moves, trees, unchecked };
    // The first play takes shortcuts, since a large game may have no allowance for a second.
    for takes_shortcuts in [true, false].into_iter().cycle() {
        match check.follow_a_play(start, takes_shortcuts) {
            Err(Stop::Failed(error)) => return Err(error),
            Err(Stop::Spent) => break,
            _ if check.trees.contains_key(start) => break,
            Ok(()) | Err(Stop::TooDeep) => {}
        }
    }
    Ok(())
}

enum Stop {
    /// The allowance is used up.
    Spent,
    /// A play is longer than the search may go.
    TooDeep,
    Failed(PyErr),
}

impl From<PyErr> for Stop {
    fn from(error: PyErr) -> Self {
        Self::Failed(error)
    }
}

/// Counts that are equal stay equal when they wrap, so no true law is ever reported as broken.
type Plays = Wrapping<u128>;

/// What a search by the moves alone finds of a small game.
#[derive(Default)]
struct Tree {
    /// The plays of 0, 1, 2, … moves, up to the longest.
    by_length: Vec<Plays>,
    /// The plays that the player to move wins, draws and loses.
    by_outcome: [Plays; 3],
    nim_value: usize,
}

struct SpotCheck<'a, 'py> {
    py: Python<'py>,
    rules: &'a dyn Functions,
    allowance: i64,
    horizon: u64,
    random: u64,
    moves: FxHashMap<State, Rc<[State]>>,
    trees: FxHashMap<State, Rc<Tree>>,
    /// The states that have been searched, but not yet compared with their forms and components.
    unchecked: Vec<State>,
}

impl SpotCheck<'_, '_> {
    fn follow_a_play(&mut self, start: &State, takes_shortcuts: bool) -> Result<(), Stop> {
        let (mut play, mut state) = (Vec::new(), start.clone());
        let most_moves = if takes_shortcuts { MOVES_WITH_SHORTCUTS } else { u64::MAX };
        loop {
            self.spend(1)?;
            if play.len() as u64 >= self.horizon.min(most_moves) {
                return Err(Stop::TooDeep);
            }
            play.push(state.clone());
            if takes_shortcuts {
                state = self.shortcut(state)?;
            }
            let moves = self.moves(&state)?;
            if moves.is_empty() {
                break;
            }
            state = self.choose(&moves);
        }
        let enough = self.allowance - STATES_PER_END;
        for (made, state) in play.iter().enumerate().rev() {
            let searched = self.tree(state, HEIGHT.min(self.horizon - made as u64));
            // The smallest first, so that a fault is reported where it starts.
            for state in std::mem::take(&mut self.unchecked) {
                self.check_laws(&state)?;
            }
            searched?;
            if self.allowance < enough {
                break;
            }
        }
        Ok(())
    }

    /// The form of one component of `state`, as an engine would go on from it. Even where the game is
    /// too large to search, the numbers of moves can be compared.
    fn shortcut(&mut self, mut state: State) -> Result<State, Stop> {
        for rule in [Rule::Components, Rule::Canonical] {
            let Some(parts) = self.stand_ins(rule, &state)? else { continue };
            let (mut claimed, mut unfinished) = (0, Vec::new());
            for part in &parts {
                let moves = self.moves(part)?.len();
                claimed += moves;
                unfinished.extend((moves > 0).then(|| part.clone()));
            }
            let found = self.moves(&state)?.len();
            Claim { rule, state: &state, parts: &parts }.compare(
                "number of moves",
                claimed,
                found,
            )?;
            if !unfinished.is_empty() {
                state = self.choose(&unfinished);
            }
        }
        Ok(state)
    }

    fn check_laws(&mut self, state: &State) -> Result<(), Stop> {
        let found = Rc::clone(&self.trees[state]);
        for rule in [Rule::Components, Rule::Canonical] {
            let Some(parts) = self.stand_ins(rule, state)? else { continue };
            let claim = Claim { rule, state, parts: &parts };
            let (mut by_length, mut nim_value) = (vec![Wrapping(1)], 0);
            for part in &parts {
                let tree = match self.tree(part, found.by_length.len() as u64) {
                    Err(Stop::TooDeep) => return Err(claim.broken("that has longer plays")),
                    tree => tree?,
                };
                by_length = interleaved(&by_length, &tree.by_length);
                nim_value ^= tree.nim_value;
            }
            claim.compare("plays by length", &by_length, &found.by_length)?;
            claim.compare("nim-value", nim_value, found.nim_value)?;
            if rule == Rule::Canonical {
                let claimed = self.trees[&parts[0]].by_outcome;
                claim.compare("plays won, drawn and lost", claimed, found.by_outcome)?;
            }
        }
        Ok(())
    }

    /// Searches the game from `state`, if all its plays have fewer than `depth` moves.
    fn tree(&mut self, state: &State, depth: u64) -> Result<Rc<Tree>, Stop> {
        if let Some(known) = self.trees.get(state) {
            return Ok(Rc::clone(known));
        }
        let depth = depth.checked_sub(1).ok_or(Stop::TooDeep)?;
        let (moves, mut tree, mut values) = (self.moves(state)?, Tree::default(), Vec::new());
        for next in moves.iter() {
            let after = self.tree(next, depth)?;
            tree.by_length.resize(tree.by_length.len().max(after.by_length.len() + 1), Wrapping(0));
            for (plays, more) in tree.by_length[1..].iter_mut().zip(&after.by_length) {
                *plays += more;
            }
            for (plays, more) in tree.by_outcome.iter_mut().zip(after.by_outcome.iter().rev()) {
                *plays += more;
            }
            values.push(after.nim_value);
        }
        while values.contains(&tree.nim_value) {
            tree.nim_value += 1;
        }
        if moves.is_empty() {
            let ending = self.rules.call_ending(self.py, state)?;
            tree.by_length.push(Wrapping(1));
            tree.by_outcome = [Outcome::Win, Outcome::Draw, Outcome::Loss]
                .map(|it| Wrapping((it == ending).into()));
        }
        let tree = Rc::new(tree);
        self.trees.insert(state.clone(), Rc::clone(&tree));
        self.unchecked.push(state.clone());
        Ok(tree)
    }

    /// What `rule` would put in the place of `state`, unless that is just the state.
    fn stand_ins(&mut self, rule: Rule, state: &State) -> Result<Option<Vec<State>>, Stop> {
        if !self.rules.relies_on(rule) {
            return Ok(None);
        }
        Ok(Some(self.call(rule, state)?).filter(|parts| parts != std::slice::from_ref(state)))
    }

    fn moves(&mut self, state: &State) -> Result<Rc<[State]>, Stop> {
        if let Some(known) = self.moves.get(state) {
            return Ok(Rc::clone(known));
        }
        let moves: Rc<[State]> = self.call(Rule::Successors, state)?.into();
        self.moves.insert(state.clone(), Rc::clone(&moves));
        Ok(moves)
    }

    fn call(&mut self, rule: Rule, state: &State) -> Result<Vec<State>, Stop> {
        self.spend(1)?;
        let mut states = Vec::new();
        self.rules.call_function(self.py, rule, state, &mut states)?;
        self.allowance -= states.len() as i64;
        Ok(states)
    }

    fn spend(&mut self, states: i64) -> Result<(), Stop> {
        self.allowance -= states;
        if self.allowance < 0 { Err(Stop::Spent) } else { Ok(()) }
    }

    /// By Knuth's linear congruential generator, whose high bits are the good ones.
    fn choose(&mut self, states: &[State]) -> State {
        self.random = self
            .random
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        states[(self.random >> 33) as usize % states.len()].clone()
    }
}

/// The plays by length of two games side by side: plays of i and j moves interleave in C(i + j, i) ways.
fn interleaved(first: &[Plays], second: &[Plays]) -> Vec<Plays> {
    let mut both = vec![Wrapping(0); first.len() + second.len() - 1];
    // C(i + j, i) for each j. The next i has the running sums of these.
    let mut ways = vec![Wrapping(1); second.len()];
    for (i, plays) in first.iter().enumerate() {
        for (j, others) in second.iter().enumerate() {
            if i > 0 && j > 0 {
                ways[j] = ways[j] + ways[j - 1];
            }
            both[i + j] += plays * others * ways[j];
        }
    }
    both
}

/// That `parts`, which `rule` gave, are the same game as `state`.
struct Claim<'a> {
    rule: Rule,
    state: &'a State,
    parts: &'a [State],
}

impl Claim<'_> {
    fn compare<T: Debug + PartialEq>(&self, what: &str, claimed: T, found: T) -> Result<(), Stop> {
        if claimed == found {
            return Ok(());
        }
        Err(self
            .broken(&format!("that has the {what} {claimed:?}, where the moves give {found:?}")))
    }

    fn broken(&self, fault: &str) -> Stop {
        let Self { state, parts, .. } = self;
        let message = match self.rule {
            Rule::Canonical => {
                format!("at {state:?}, `canonical` gives {:?}, but {fault}", parts[0])
            }
            _ => format!(
                "at {state:?}, `components` gives {parts:?}, but side by side {fault}; \
                if the players have different moves, say partisan=True"
            ),
        };
        Stop::Failed(exception(Error::new(ErrorKind::BrokenLaw, message)))
    }
}
