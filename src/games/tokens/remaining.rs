//! The plays that remain from a token game's positions, on ranked layers.

use std::sync::Arc;

use num_bigint::BigUint;

use super::{MayHoldTokens, TokenGame, layers};
use crate::budget::Budget;
use crate::context::{Context, Engine};
use crate::engines::choice::Trial;
use crate::engines::plays_left::{PlaysLeft, Table, Wanted};
use crate::engines::ranked::{PathProblem, Remaining, Settings, TokenTest};
use crate::engines::sweep::{Reading, Request};
use crate::error::Result;
use crate::position::Position;
use crate::shortcuts::Shortcuts;

/// The whole plays of a game with fewer positions are left to search, whose memo then serves the
/// context's other questions. So are those of one with room for this many bytes for each position,
/// and for eight copies of its tokens.
const SMALL_GAME: u64 = 50_000;
const SEARCH_BYTES: u64 = 1024;
/// A game with fewer positions gets a table even if it splits, since many plays then come far sooner.
const LARGE_GAME: u64 = 1 << 26;

pub(super) struct RankedTable {
    start: TokenGame,
    remaining: Remaining,
}

/// The latest start whose whole plays a context was asked to rank, with its table if it has one.
#[derive(Default)]
struct Latest(Option<(TokenGame, Option<Arc<RankedTable>>)>);

/// [`Shortcuts::plays_left`](crate::Shortcuts::plays_left), for a position that may hold tokens.
pub(in crate::games) fn plays_left<P: MayHoldTokens>(
    start: &P,
    wanted: Wanted<'_, P>,
    context: &mut Context,
) -> Result<Option<Table<P>>> {
    let Some(game) = start.token_game() else { return Ok(None) };
    let mut settings = Settings::new(&Request::new(game, Reading::default()));
    let table = if wanted.test.is_some() || wanted.moves.is_some() {
        find(start, game, wanted, settings, context.budget())?
    } else {
        context.with_table(|Latest(latest), context| {
            if let Some((_, table)) = latest.as_ref().filter(|(known, _)| known == game) {
                return Ok(table.clone());
            }
            *latest = None;
            let bytes = SEARCH_BYTES + 8 * game.heap_bytes() as u64;
            settings.fewest_positions = SMALL_GAME.min(context.budget().room() / bytes);
            let table = match is_counted_by_components(game, context)? {
                true => None,
                false => find(start, game, wanted, settings, context.budget())?,
            };
            Ok(latest.insert((game.clone(), table)).1.clone())
        })?
    };
    Ok(table.map(|table| table as Table<P>))
}

/// Whether the components of `game` give its count sooner than ranked layers would. If so, they give
/// the counts along a play too, and there is no table.
fn is_counted_by_components(game: &TokenGame, context: &mut Context) -> Result<bool> {
    let Some(game) = game.reducible() else { return Ok(false) };
    if let Some(engine) = context.chosen_engine {
        return Ok(engine == Engine::Residual);
    }
    let trial = Trial { game, name: "count", is_for_solver: false, modulus: 0 };
    trial.race(LARGE_GAME, &mut |context| game.count(None, context).map(drop), context)
}

pub(super) fn find<P: MayHoldTokens>(
    start: &P,
    game: &TokenGame,
    Wanted { test, goal, moves }: Wanted<'_, P>,
    settings: Settings,
    budget: &Budget,
) -> Result<Option<Arc<RankedTable>>> {
    let goal = goal.and_then(|goal| layers::regions(goal, start));
    let mut test = test
        .filter(|_| goal.is_none())
        .map(|test| move |tokens: &[u32]| test(&game.holding(tokens.into()).into()));
    let transitions = layers::transitions(game, Reading::default());
    let settings = Settings { depth: moves, ..settings };
    let job = PathProblem { goal, settings, ..layers::from_start(game, &transitions) };
    let test = test.as_mut().map(|test| test as &mut TokenTest<'_>);
    let remaining = Remaining::new(&job, test, budget)?;
    Ok(remaining.map(|remaining| Arc::new(RankedTable { start: game.clone(), remaining })))
}

impl RankedTable {
    fn tokens<'a>(&self, position: &'a impl MayHoldTokens) -> Option<&'a [u32]> {
        position.token_game().filter(|it| it.has_rules_of(&self.start)).map(TokenGame::tokens)
    }
}

impl<P: MayHoldTokens> PlaysLeft<P> for RankedTable {
    fn is_live(&self, position: &P, made: u64) -> Result<bool> {
        Ok(self.tokens(position).and_then(|tokens| self.remaining.rank(tokens, made)).is_some())
    }

    fn count(&self, position: &P, made: u64, budget: &Budget) -> Result<BigUint> {
        let Some(tokens) = self.tokens(position) else { return Ok(BigUint::ZERO) };
        self.remaining.count(tokens, made, budget)
    }

    fn layers(&self) -> u64 {
        self.remaining.layers()
    }
}
