//! Tournaments in which every pair plays a match.

mod results;

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

pub use self::results::{Match, Standing, Tournament};
use super::strategy::Ready;
use super::{Arena, Chances, Entrant};
use crate::budget::Budget;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::random;

/// The most entrants, and the most games in a sampled and in an expected match.
const MAX_ENTRANTS: usize = 1000;
const MAX_SAMPLED_GAMES: u64 = 1_000_000;
const MAX_EXPECTED_GAMES: u64 = 1000;

/// How a [tournament](Arena::tournament) is held. Every pair plays a match of some games, and
/// winning more of them than the other earns a point.
///
/// ```
/// use playcount::{Context, games::footsteps::{Arena, FootSteps, Format}};
///
/// // With elimination, the winner's points are those of the final.
/// let (arena, context) = (Arena::new(FootSteps::new(50, 50)?), &mut Context::new());
/// let entrants = ["constant:2".parse()?, "constant:3".parse()?, "constant:4".parse()?];
/// let league = Format::sampled(4, 1);
/// for (format, points) in [(league, 2.0), (league.with_elimination(true), 1.0)] {
///     assert_eq!(arena.tournament(&entrants, format, context)?.standings()[0].points(), points);
/// }
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Format {
    games: u64,
    seed: Option<u64>,
    elimination: bool,
}

impl Format {
    /// Matches of `games` games, from 1 to 10^6, played out from `seed`.
    pub fn sampled(games: u64, seed: u64) -> Self {
        Self { games, seed: Some(seed), elimination: false }
    }

    /// The mean of all sampled tournaments with matches of `games` games, from 1 to 1,000, computed
    /// from each pair's [chances](Arena::duel).
    pub fn expected(games: u64) -> Self {
        Self { games, seed: None, elimination: false }
    }

    /// With elimination, the last in the standings drops out and the rest play again, until one is
    /// left.
    #[must_use]
    pub fn with_elimination(self, elimination: bool) -> Self {
        Self { elimination, ..self }
    }

    fn check(self, entrants: usize, counters: u64, budget: &Budget) -> Result<()> {
        /// Word operations in a simulated turn.
        const TURN: f64 = 500.0;
        if entrants < 2 {
            return Err(Error::invalid("a tournament needs at least two strategies"));
        }
        if self.games == 0 {
            return Err(Error::invalid("a match needs at least one game"));
        }
        if entrants > MAX_ENTRANTS {
            return Err(Error::too_large(format_args!(
                "a tournament takes at most {MAX_ENTRANTS} strategies, not {entrants}"
            )));
        }
        let (limit, kind) = match self.seed {
            Some(_) => (MAX_SAMPLED_GAMES, "a sampled"),
            None => (MAX_EXPECTED_GAMES, "an expected"),
        };
        if self.games > limit {
            return Err(Error::too_large(format_args!(
                "{kind} match has at most {limit} games, not {}",
                self.games
            )));
        }
        let pairs = (entrants * entrants / 2) as f64;
        budget.check_memory(3.0 * pairs * size_of::<Match>() as f64, "the tournament")?;
        let rounds = if self.elimination { 1.0 + entrants as f64 / 3.0 } else { 1.0 };
        let turns = self.seed.map_or(0.0, |_| rounds * (self.games * counters) as f64);
        budget.check_steps(pairs * turns * TURN, "the tournament")
    }
}

impl Arena {
    /// Holds a tournament, on all threads. In each match the earlier entrant is the first player.
    /// The result is the same on any number of threads and on every platform.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid) for fewer than 2 entrants or no games,
    /// [`TooLarge`](crate::ErrorKind::TooLarge) for more than 1,000 entrants or too many games, and
    /// those of [`Self::duel`].
    ///
    /// ```
    /// use playcount::{Context, games::footsteps::{Arena, FootSteps, Format}};
    ///
    /// let entrants = ["die:3".parse()?, "constant:9".parse()?, "constant:4".parse()?];
    /// let arena = Arena::new(FootSteps::new(50, 50)?);
    /// let tournament = arena.tournament(&entrants, Format::sampled(4, 1), &mut Context::new())?;
    /// assert_eq!(entrants[tournament.standings()[0].entrant()].name(), "constant:9");
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn tournament(
        &self,
        entrants: &[Entrant],
        format: Format,
        context: &mut Context,
    ) -> Result<Tournament> {
        format.check(entrants.len(), self.start.first.max(self.start.second), context.budget())?;
        if format.seed.is_none() {
            self.check_computable()?;
        }
        let ready = entrants.iter().map(|entrant| entrant.ready(&self.start, false, context));
        let ready = ready.collect::<Result<Vec<_>>>()?;
        let round = |left: &[usize]| self.round(&ready, left, format, context.budget());

        let mut left: Vec<usize> = (0..entrants.len()).collect();
        let first_round = round(&left)?;
        let mut standings = Standing::ranked(&left, &first_round);
        if format.elimination {
            let mut matches = first_round.clone();
            while left.len() > 2 {
                let last = standings[left.len() - 1].entrant();
                left.retain(|entrant| *entrant != last);
                match format.seed {
                    Some(_) => matches = round(&left)?,
                    None => matches.retain(|played| !played.entrants.contains(&last)),
                }
                context.budget().check_cancelled()?;
                standings[..left.len()].clone_from_slice(&Standing::ranked(&left, &matches));
            }
        }
        Ok(Tournament { matches: first_round, standings })
    }

    /// A match for each pair of the entrants `left`.
    fn round(
        &self,
        ready: &[Ready],
        left: &[usize],
        format: Format,
        budget: &Budget,
    ) -> Result<Vec<Match>> {
        let after =
            |place: usize| left[place + 1..].iter().map(move |&second| [left[place], second]);
        let pairs: Vec<[usize; 2]> = (0..left.len()).flat_map(after).collect();
        let (done, quiet) = (AtomicU64::new(0), budget.quiet());
        let matches = pairs.par_iter().enumerate().map(|(index, &entrants)| {
            let sides = entrants.map(|entrant| &ready[entrant]);
            let score = match format.seed {
                Some(seed) => {
                    // A stream for each match of each round, so that threads cannot matter.
                    let mut generator = random::generator(seed);
                    generator.set_stream(((ready.len() - left.len()) as u64) << 32 | index as u64);
                    self.sampled_match(sides, format.games, &mut generator, &quiet)?
                }
                None => self.expected_match(sides, format.games, &quiet)?,
            };
            budget.report(done.fetch_add(1, Ordering::Relaxed) + 1, Some(pairs.len() as u64))?;
            Ok(Match { number: index + 1, entrants, ..score })
        });
        matches.collect()
    }

    fn sampled_match(
        &self,
        sides: [&Ready; 2],
        games: u64,
        generator: &mut random::Generator,
        budget: &Budget,
    ) -> Result<Match> {
        let mut score = Match::default();
        for _ in 0..games {
            budget.check_cancelled()?;
            match self.play_out(sides, generator, |_| score.turns += 1.0)?.winner() {
                Some(winner) => score.wins[winner as usize] += 1.0,
                None => score.draws += 1.0,
            }
        }
        let [first, second] = score.wins;
        Ok(Match { points: [first > second, second > first].map(f64::from), ..score })
    }

    fn expected_match(&self, sides: [&Ready; 2], games: u64, budget: &Budget) -> Result<Match> {
        let Chances { win, draw, loss, turns } = self.chances::<f64>(sides[0], sides[1], budget)?;
        // The chance of each lead of the first player, from all games lost to all won.
        let mut leads = vec![1.0];
        for _ in 0..games {
            let padded = [&[0.0; 2], &leads[..], &[0.0; 2]].concat();
            leads = padded.windows(3).map(|w| w[0] * win + w[1] * draw + w[2] * loss).collect();
        }
        let (level, games) = (games as usize, games as f64);
        Ok(Match {
            points: [leads[level + 1..].iter().sum(), leads[..level].iter().sum()],
            wins: [games * win, games * loss],
            draws: games * draw,
            turns: games * turns,
            ..Match::default()
        })
    }
}
