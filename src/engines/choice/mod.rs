//! Chooses the engine for a question. No answer depends on the choice, only time and memory.
//!
//! | engine | holds | cores | suits |
//! | --- | --- | --- | --- |
//! | [`search`] | every position, with its answer | one | any question; small or narrow games |
//! | [`sums`] | every distinct component | one to find them, all for large counts | games that often fall apart |
//! | [`sweep`](super::sweep) | the positions at two consecutive depths | all | counts of large, wide games |
//! | [`solver`] | what fits | all | who wins a large game, and its nim-value |
//!
//! # Why it probes
//!
//! Rules do not say how large their game is, how wide, or how often it splits. The cheap way to learn
//! that is to start searching, since a small game is then solved already. So an answer from the memo
//! or from the game's own shortcut comes first, and every other question begins as a search with a
//! [`Probe`] beside it. The probe stops the search if the game often splits, and the engine of sums
//! takes over. It also stops it if the game is large and wide, and then the engine that the question
//! names for [large games](ForLargeGames) does. Either starts again from the root. A question for the
//! solver skips the probe if the solver has a table from an earlier one.
//!
//! The probe judges by a sample, so it can be wrong. Then the engine that was chosen gives up or runs
//! out of memory, and another one gets its turn. [`fallback`] has those steps in order. Each hand-over
//! is logged with its reason.
//!
//! A token game states no components, but they can be found in its rules. Once the probe has called
//! it large, [`residual`] decides whether that is worth doing.
//!
//! Paths, censuses, layers and distances need no choice, since only the sweep answers them. Within a
//! sweep, a token game starts on ranked layers, which are arrays indexed by position, or for distances
//! on their diagrams alone. If it has to move to hash tables, that is logged with its reason too.

mod fallback;
mod probe;
mod residual;

use std::any::TypeId;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use self::fallback::{Engines, Facts};
use self::probe::Probe;
pub(crate) use self::residual::Reducible;
#[cfg(feature = "tokens")]
pub(crate) use self::residual::{Sample, Trial};
use super::question::{Cacheable, GivesUp, Question};
use super::search::{self, Monitor};
use super::solver::{self, Theory};
use super::sums;
use super::sweep::Watch;
use crate::context::{Context, Engine};
use crate::error::Result;
use crate::position::Position;
use crate::shortcuts::Shortcuts;

/// The engine that answers a question `Q` if the game proves large and wide, and how to call it.
pub(crate) enum ForLargeGames<P: Position, Q: Question<P>> {
    /// Search goes on: no other engine can answer, or the caller wants an answer for every position.
    Search,
    /// The function gives `None` if the [`Watch`] sees too many positions come back.
    Sweep(fn(&mut Q, &P, &mut Watch, &mut Context) -> Found<P, Q>),
    Solver(Theory, fn(&P, Theory, &mut Context) -> Result<Q::Answer>),
}

/// An answer, or `None` from an engine that stopped before it had one.
type Found<P, Q> = Result<Option<<Q as Question<P>>::Answer>>;

/// Answers `question`, and keeps what it can in the context for later ones.
pub(crate) fn answer<P: Position, Q: Cacheable<P>>(
    mut question: Q,
    large: ForLargeGames<P, Q>,
    root: &P,
    context: &mut Context,
) -> Result<Q::Answer> {
    if let Some(answer) = search::recall(&question, root, context) {
        return Ok(answer);
    }
    context.ask(|context| {
        let asked = context.questions_asked();
        if let Some(answer) = question.shortcut(root, context)? {
            log_shortcut(question.name(), context);
            // A shortcut that asks questions in turn is a recursion, and would take exponential time
            // without the memo. So a failure to cache is ignored only in the outermost question.
            if context.questions_asked() > asked {
                let stored = search::remember(&question, root, answer.clone(), context);
                stored.or_else(|error| if context.is_nested() { Err(error) } else { Ok(()) })?;
            }
            return Ok(answer);
        }
        let revisits_key = FxBuildHasher.hash_one((TypeId::of::<(P, Q)>(), question.variant()));
        let job = Job {
            question: &mut question,
            large: &large,
            root,
            search: search::with_cached_memo,
            forget_memo: search::forget,
            reducible: root.shortcuts().reducible(),
            answer: None,
        };
        let (answer, engine) = job.run(Some(revisits_key), context)?;
        if matches!(engine, Engine::Sweep | Engine::Solver) {
            // Caching the answer is optional, so a lack of room is no error.
            _ = search::remember(&question, root, answer.clone(), context);
        }
        Ok(answer)
    })
}

/// Answers a question that borrows the caller's functions, and so cannot be kept in the context. The
/// caller has tried the root's own shortcut.
pub(crate) fn answer_once<P: Position, Q: Question<P>>(
    mut question: Q,
    large: ForLargeGames<P, Q>,
    root: &P,
    context: &mut Context,
) -> Result<Q::Answer> {
    let job = Job {
        question: &mut question,
        large: &large,
        root,
        search: search::with_own_memo,
        forget_memo: |_, _| {},
        reducible: None,
        answer: None,
    };
    context.ask_once(|context| job.run(None, context)).map(|(answer, _)| answer)
}

pub(crate) fn log_shortcut(question: &str, context: &Context) {
    context.budget().log(format_args!("{question}: by the game's own shortcut"));
}

/// One question about one position. It hides their types from [`fallback`], so that the logic there
/// is compiled once and not for each game.
struct Job<'a, P: Position, Q: Question<P>> {
    question: &'a mut Q,
    large: &'a ForLargeGames<P, Q>,
    root: &'a P,
    search: fn(&mut Q, &P, &mut Monitor<'_, P>, &mut Context) -> Found<P, Q>,
    forget_memo: fn(&Q, &mut Context),
    reducible: Option<&'a dyn Reducible>,
    answer: Option<Q::Answer>,
}

impl<P: Position, Q: Question<P>> Job<'_, P, Q> {
    /// The answer, and the engine that found it.
    fn run(
        mut self,
        revisits_key: Option<u64>,
        context: &mut Context,
    ) -> Result<(Q::Answer, Engine)> {
        let (for_large_games, has_solver_table) = match *self.large {
            ForLargeGames::Search => (Engine::Search, false),
            ForLargeGames::Sweep(_) => (Engine::Sweep, false),
            ForLargeGames::Solver(theory, _) => {
                (Engine::Solver, solver::has_table::<P>(theory, context))
            }
        };
        let facts = Facts {
            name: self.question.name(),
            for_large_games,
            uses_components: self.question.uses_components(),
            modulus: self.question.modulus(),
            has_solver_table,
            revisits_key,
            reducible: self.reducible,
        };
        let engine = fallback::run(&mut self, facts, context)?;
        Ok((self.answer.expect("an engine has answered"), engine))
    }

    fn keep(&mut self, answer: Option<Q::Answer>) -> bool {
        self.answer = answer;
        self.answer.is_some()
    }
}

impl<P: Position, Q: Question<P>> Engines for Job<'_, P, Q> {
    fn search(&mut self, probe: &mut Probe, context: &mut Context) -> Result<bool> {
        let found = (self.search)(self.question, self.root, &mut probe.monitor(), context)?;
        Ok(self.keep(found))
    }

    fn sums(&mut self, gives_up: GivesUp, context: &mut Context) -> Result<bool> {
        let found = self.question.by_components(self.root, gives_up, context)?;
        Ok(self.keep(found))
    }

    fn sweep(&mut self, watch: &mut Watch, context: &mut Context) -> Result<bool> {
        let ForLargeGames::Sweep(sweep) = self.large else { return Ok(false) };
        let found = sweep(self.question, self.root, watch, context)?;
        Ok(self.keep(found))
    }

    fn solve(&mut self, context: &mut Context) -> Result<()> {
        if let ForLargeGames::Solver(theory, solve) = *self.large {
            self.answer = Some(solve(self.root, theory, context)?);
        }
        Ok(())
    }

    fn residual(&mut self, game: &dyn Reducible, context: &mut Context) -> Result<()> {
        self.answer = Some(self.question.by_residual(game, context)?);
        Ok(())
    }

    fn forget_search_and_sums(&mut self, context: &mut Context) {
        (self.forget_memo)(self.question, context);
        sums::forget::<P>(self.question.modulus(), context);
    }

    fn forget_solver(&mut self, context: &mut Context) {
        if let ForLargeGames::Solver(theory, _) = *self.large {
            solver::forget::<P>(theory, context);
        }
    }
}
