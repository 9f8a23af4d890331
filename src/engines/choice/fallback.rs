//! The order in which engines are tried, and the reason for each hand-over.

use std::fmt::Display;

use super::probe::{Probe, suits_solver};
use super::residual::{Reducible, Trial};
use crate::budget::is_out_of_memory;
use crate::context::{Context, Engine};
use crate::engines::question::GivesUp;
use crate::engines::sweep::{Revisits, Watch};
use crate::error::{ErrorKind, Result};

/// For the engine of sums, where no other engine would do better however many components it finds.
const NEVER_GIVES_UP: GivesUp = |_, _| false;

/// The engines, set up for one question about one position. The implementor keeps the answer, and a
/// method gives `false` if its engine stopped without one.
pub(super) trait Engines {
    fn search(&mut self, probe: &mut Probe, context: &mut Context) -> Result<bool>;
    fn sums(&mut self, gives_up: GivesUp, context: &mut Context) -> Result<bool>;
    fn sweep(&mut self, watch: &mut Watch, context: &mut Context) -> Result<bool>;
    fn solve(&mut self, context: &mut Context) -> Result<()>;
    fn residual(&mut self, game: &dyn Reducible, context: &mut Context) -> Result<()>;
    /// These two free the tables of some engines, to make room for another.
    fn forget_search_and_sums(&mut self, context: &mut Context);
    fn forget_solver(&mut self, context: &mut Context);
}

/// What is known of the question before any engine runs.
pub(super) struct Facts<'a> {
    pub name: &'static str,
    pub for_large_games: Engine,
    pub uses_components: bool,
    pub modulus: u64,
    /// Whether the solver has worked on this game before, in this context.
    pub has_solver_table: bool,
    /// For a question whose answers are cached: names the context's record of its earlier sweeps.
    pub revisits_key: Option<u64>,
    pub reducible: Option<&'a dyn Reducible>,
}

/// Tries engines until one answers, and says which did. The engine of sums counts as search.
pub(super) fn run(
    engines: &mut dyn Engines,
    facts: Facts<'_>,
    context: &mut Context,
) -> Result<Engine> {
    let (large, forced) = (facts.for_large_games, context.chosen_engine);
    let mut choice = Choice { engines, facts, context };
    let engine = match (large, forced) {
        (_, None) if choice.has_used_residual() && choice.try_residual()? => Engine::Residual,
        (Engine::Search, None) if choice.facts.reducible.is_some() => choice.search_or_reduce()?,
        (Engine::Sweep, None) => choice.search_or_sweep()?,
        (Engine::Solver, None) => choice.search_or_solve()?,
        // Tests can force an engine.
        (Engine::Sweep, Some(Engine::Sweep)) => match choice.sweep_to_the_end()? {
            true => Engine::Sweep,
            false => choice.search_to_the_end()?,
        },
        (Engine::Solver, Some(Engine::Solver)) => choice.solve()?,
        (_, Some(Engine::Residual)) if choice.insist_on_residual()? => Engine::Residual,
        _ => {
            choice.log("by search");
            choice.search_to_the_end()?
        }
    };
    if large != Engine::Search {
        context.latest_engine = Some(engine);
    }
    Ok(engine)
}

struct Choice<'a> {
    engines: &'a mut dyn Engines,
    facts: Facts<'a>,
    context: &'a mut Context,
}

impl<'a> Choice<'a> {
    /// For counts, and the other questions that a sweep can answer.
    fn search_or_sweep(&mut self) -> Result<Engine> {
        self.log("by search");
        let mut probe = self.probe(Engine::Sweep);
        let mut searched = self.search(&mut probe, NEVER_GIVES_UP);
        if searched == Ok(false) {
            if probe.is_wide() && self.try_residual()? {
                return Ok(Engine::Residual);
            }
            self.log_large(&probe, "the sweep");
            let swept = self.sweep_unless_wasteful(probe.most_moves());
            if is_out_of_memory(&swept) && self.rescue_by_residual()? {
                return Ok(Engine::Residual);
            }
            if is_out_of_memory(&swept) && probe.splits > 0 {
                // `search_to_the_end` switches to components at the first split.
                self.hand_over(
                    "the sweep",
                    "search",
                    "it ran out of memory, and the game can split",
                );
                return self.search_to_the_end();
            }
            if swept? {
                return Ok(Engine::Sweep);
            }
            let reason = match probe.is_wide() {
                true => "the same positions keep coming back",
                false => "the game may never end",
            };
            self.hand_over("the sweep", "search", reason);
            searched = self.search_to_the_end().map(|_| true);
        }
        if is_out_of_memory(&searched) && probe.is_wide() {
            // A sweep needs less memory, and one that repeats work is better than no answer.
            self.hand_over("search", "the sweep", "it ran out of memory");
            self.engines.forget_search_and_sums(self.context);
            if self.sweep_to_the_end()? {
                return Ok(Engine::Sweep);
            }
        }
        searched.map(|_| Engine::Search)
    }

    /// For outcomes and nim-values.
    fn search_or_solve(&mut self) -> Result<Engine> {
        if self.facts.has_solver_table {
            if self.try_residual()? {
                return Ok(Engine::Residual);
            }
            self.log("by the solver, which has a table from an earlier question");
        } else {
            self.log("by search");
            let mut probe = self.probe(Engine::Solver);
            match self.search(&mut probe, suits_solver) {
                Ok(true) => return Ok(Engine::Search),
                Ok(false) if probe.has_chosen_sums => {
                    self.hand_over(
                        "the engine of sums",
                        "the solver",
                        "the components are too many",
                    );
                }
                Ok(false) if self.try_residual()? => return Ok(Engine::Residual),
                Ok(false) => self.log_large(&probe, "the solver"),
                // The solver's table can forget, so it may fit. If not, the first error says why.
                Err(error) if error.kind() == ErrorKind::MemoryLimit => {
                    self.hand_over("search", "the solver", "it ran out of memory");
                    let is_cancelled = |kind| kind == ErrorKind::Cancelled;
                    return self
                        .solve()
                        .map_err(|it| if is_cancelled(it.kind()) { it } else { error });
                }
                Err(error) => return Err(error),
            }
        }
        match self.solve() {
            // Search takes nim-values of any size. It also keeps the moves in their own order, which
            // may stay clear of a cycle, an endless play or a failing rule that the solver met.
            Err(error) if error.kind() != ErrorKind::Cancelled => {
                self.hand_over("the solver", "search", error);
                self.engines.forget_solver(self.context);
                self.search_to_the_end()
            }
            solved => solved,
        }
    }

    /// For a question that only search can answer, about a game that has a residual.
    fn search_or_reduce(&mut self) -> Result<Engine> {
        self.log("by search");
        if self.search(&mut self.probe(Engine::Sweep), NEVER_GIVES_UP)? {
            return Ok(Engine::Search);
        }
        if self.try_residual()? { Ok(Engine::Residual) } else { self.search_to_the_end() }
    }

    fn trial(&self) -> Option<Trial<'a>> {
        let Facts { name, for_large_games, modulus, reducible, .. } = self.facts;
        let is_for_solver = for_large_games == Engine::Solver;
        Some(Trial { game: reducible?, name, is_for_solver, modulus })
    }

    fn has_used_residual(&mut self) -> bool {
        self.trial().and_then(|trial| trial.verdict(self.context)) == Some(true)
    }

    /// Asks the residual, if there is one and it seems to be the quicker way.
    fn try_residual(&mut self) -> Result<bool> {
        let Some(trial) = self.trial() else { return Ok(false) };
        trial.run(&mut |context| self.engines.residual(trial.game, context), self.context)
    }

    fn insist_on_residual(&mut self) -> Result<bool> {
        let Some(trial) = self.trial() else { return Ok(false) };
        trial.insist(&mut |context| self.engines.residual(trial.game, context), self.context)
    }

    /// After the sweep has run out of memory, a game that splits has nothing to lose by its residual.
    fn rescue_by_residual(&mut self) -> Result<bool> {
        let Some(game) = self.facts.reducible else { return Ok(false) };
        if !game.sample(self.context.budget())?.splits_often() {
            return Ok(false);
        }
        self.hand_over("the sweep", "the engine of sums", "it ran out of memory");
        self.engines.forget_search_and_sums(self.context);
        self.insist_on_residual()
    }

    /// Searches a game of any size, but leaves it to the engine of sums at its first split.
    fn search_to_the_end(&mut self) -> Result<Engine> {
        if !self.search(&mut self.probe(Engine::Search), NEVER_GIVES_UP)? {
            self.hand_over("the engine of sums", "search", "the components are no help");
            let mut never_stops = Probe::new(Engine::Search, false, 0, self.context);
            self.engines.search(&mut never_stops, self.context)?;
        }
        Ok(Engine::Search)
    }

    /// Searches until `probe` stops that, and runs the engine of sums if the probe chose it.
    fn search(&mut self, probe: &mut Probe, gives_up: GivesUp) -> Result<bool> {
        let is_answered = self.engines.search(probe, self.context)?;
        if is_answered || !probe.has_chosen_sums {
            return Ok(is_answered);
        }
        self.hand_over("search", "the engine of sums", "the game splits into components");
        self.engines.sums(gives_up, self.context)
    }

    /// Sweeps, but stops if positions come back so often that search is cheaper, or after `most_moves`.
    ///
    /// Positions from earlier sweeps for the same question count too. So a caller who asks about one
    /// position after another soon gets a search, whose memo answers the rest.
    fn sweep_unless_wasteful(&mut self, most_moves: Option<u64>) -> Result<bool> {
        let key = self.facts.revisits_key.map(|key| self.context.table_key::<Revisits>(key));
        let mut watch = Watch::default();
        watch.most_moves = most_moves;
        watch.history = Some(key.map(|key| *self.context.take(key)).unwrap_or_default());
        let is_answered = self.engines.sweep(&mut watch, self.context)?;
        if let (true, Some(key), Some(history)) = (is_answered, key, watch.history) {
            self.context.put(key, Box::new(history));
        }
        Ok(is_answered)
    }

    /// Sweeps, and stops only if the game seems to have a cycle.
    fn sweep_to_the_end(&mut self) -> Result<bool> {
        self.engines.sweep(&mut Watch::default(), self.context)
    }

    fn solve(&mut self) -> Result<Engine> {
        if self.context.budget().room() < self.context.budget().memory() / 2 {
            self.engines.forget_search_and_sums(self.context);
        }
        self.engines.solve(self.context).map(|()| Engine::Solver)
    }

    fn probe(&self, for_large_games: Engine) -> Probe {
        Probe::new(for_large_games, self.facts.uses_components, self.facts.modulus, self.context)
    }

    fn log(&self, message: impl Display) {
        self.context.budget().log(format_args!("{}: {message}", self.facts.name));
    }

    fn hand_over(&self, from: &str, to: &str, reason: impl Display) {
        self.log(format_args!("{from} hands over to {to}, because {reason}"));
    }

    fn log_large(&self, probe: &Probe, to: &str) {
        let Probe { positions, depth, .. } = probe;
        let kind =
            if probe.is_wide() { "the game is large and wide" } else { "the positions are large" };
        let reason = format_args!("{kind}: {positions} positions within {depth} moves");
        self.hand_over("search", to, reason);
    }
}
