//! A token game's layers: ranked while that pays, and from then on in the sweep's tables.

use super::distances::Distances;
use super::{MayHoldTokens, TokenGame};
use crate::budget::Budget;
use crate::engines::ranked::{
    self, Effect, Handed, PathProblem, Ranked, Settings, Step, Transition,
};
use crate::engines::sweep::{
    BatchVisitor, Encoding, Factor, Goal, LayerKey, Layers, ProgressHook, Reading, Request, Row,
    Subset, Tables, Watch,
};
use crate::error::Result;

/// The moves of `game`, with only those weights and statistics that are read.
pub(super) fn transitions(game: &TokenGame, reading: Reading) -> Vec<Transition> {
    let weighed = |mv: &Transition| Transition {
        effects: mv.effects.clone(),
        weight: if reading.weighted { mv.weight.clone() } else { 1.into() },
        statistic: if reading.by_statistic { mv.statistic } else { 0 },
    };
    game.net.transitions.iter().map(weighed).collect()
}

/// All the paths from `game`, whose moves are `transitions`.
pub(super) fn from_start<'a>(game: &TokenGame, transitions: &'a [Transition]) -> PathProblem<'a> {
    PathProblem {
        transitions,
        starts: vec![game.tokens.to_vec()],
        multiplicities: Vec::new(),
        goal: None,
        modulus: None,
        settings: Settings::new(&Request::new(game, Reading::default())),
    }
}

pub(super) fn begin<P: MayHoldTokens, S: LayerKey>(
    encoding: Encoding<P, S>,
    request: &Request<P>,
    budget: &Budget,
) -> Result<Box<dyn Layers<P> + Send + Sync>> {
    let settings = Settings::new(request);
    if request.reading.first_visits {
        return Ok(Box::new(Distances::new(request, settings, budget)?));
    }
    Ok(Box::new(TokenLayers::new(encoding, request, settings, budget)?))
}

/// What the sweep needs in order to take over.
type HandOver<P, S> = Box<(Encoding<P, S>, Request<P>)>;

pub(super) enum TokenLayers<P, S> {
    Ranked(Ranked, Option<HandOver<P, S>>),
    Swept(Box<Tables<P, S>>),
}

impl<P: MayHoldTokens, S: LayerKey> TokenLayers<P, S> {
    pub fn new(
        encoding: Encoding<P, S>,
        request: &Request<P>,
        settings: Settings,
        budget: &Budget,
    ) -> Result<Self> {
        Ok(match rank(request, settings, budget)? {
            Some(ranked) => Self::Ranked(ranked, Some(Box::new((encoding, request.clone())))),
            None => Self::Swept(Tables::new(encoding, request, budget)?.into()),
        })
    }
}

/// `None` if the request is not one for ranked layers.
fn rank<P: MayHoldTokens>(
    request: &Request<P>,
    settings: Settings,
    budget: &Budget,
) -> Result<Option<Ranked>> {
    let starts: Vec<&TokenGame> = request.starts.iter().filter_map(P::token_game).collect();
    let goal = request.goal.as_ref().map(|goal| regions(goal, &request.starts[0]));
    let unsuited = match goal {
        _ if request.reading.positions => Some("the question needs the positions themselves"),
        Some(None) => Some("the goal is a function, and not bounds"),
        _ => None,
    };
    if let Some(reason) = unsuited {
        ranked::log_hand_over("hash tables", 0, reason, budget);
        return Ok(None);
    }
    let goal = goal.flatten();
    let transitions = &transitions(starts[0], request.reading);
    let starts = starts.iter().map(|start| start.tokens.to_vec()).collect();
    let multiplicities = request.weighted_starts().map(|(_, times)| times).collect();
    let modulus = request.modulus;
    Ranked::new(
        &PathProblem { transitions, starts, multiplicities, goal, modulus, settings },
        budget,
    )
}

/// The goal as bounds on the places of `start`, unless it is a test.
pub(super) fn regions<P: MayHoldTokens>(goal: &Goal<P>, start: &P) -> Option<Vec<Vec<Effect>>> {
    let exactly = |position: &TokenGame| {
        let tokens = position.tokens.iter().enumerate();
        tokens.map(|(place, &held)| Effect { place, least: held, most: held, change: 0 }).collect()
    };
    match goal {
        Goal::Test(_) => None,
        Goal::Bounds { is_about, .. } if !is_about(start) => Some(Vec::new()),
        Goal::Bounds { regions, .. } => Some(regions.clone()),
        Goal::Positions(positions) => {
            let game = start.token_game()?;
            let own = positions.iter().filter_map(P::token_game).filter(|it| it.has_rules_of(game));
            Some(own.map(exactly).collect())
        }
    }
}

fn take_over<P: MayHoldTokens, S: LayerKey>(
    layer: &Handed,
    (encoding, request): (Encoding<P, S>, Request<P>),
    budget: &Budget,
) -> Result<Tables<P, S>> {
    let mut lease = budget.lease();
    lease.resize(layer.bytes(), budget)?;
    let game = request.starts[0].token_game().expect("the starts hold tokens");
    let (view, moves, one) = (encoding.view.clone(), encoding.moves.clone(), encoding.carry.one());
    Tables::seeded(encoding, &request, layer.positions() as usize, budget, &mut |outbox| {
        layer.for_each(&mut |tokens, statistic, weight| {
            let state = view.hold(&game.holding(tokens.into()).into()).expect("a start reaches it");
            let bytes = moves.heap_bytes(std::slice::from_ref(&state)) as usize;
            outbox.sender(one).send_times(state, bytes, Factor::new(&weight, statistic))
        })
    })
}

impl<P: MayHoldTokens, S: LayerKey> Layers<P> for TokenLayers<P, S> {
    fn positions(&self) -> u64 {
        match self {
            Self::Ranked(ranked, _) => ranked.positions(),
            Self::Swept(tables) => tables.positions(),
        }
    }

    fn read(&mut self, expands: bool, budget: &Budget, progress: &ProgressHook<'_>) -> Result<Row> {
        loop {
            match self {
                Self::Swept(tables) => return tables.read(expands, budget, progress),
                Self::Ranked(ranked, spare) => match ranked.step(expands, budget)? {
                    Step::Row(row) => return Ok(row),
                    Step::HandOver(layer) => {
                        let spare = *spare.take().expect("there is one hand-over");
                        *self = Self::Swept(take_over(&layer, spare, budget)?.into());
                    }
                },
            }
        }
    }

    fn revisits_often(&self, watch: &mut Watch, moves: u64) -> bool {
        matches!(self, Self::Swept(tables) if tables.revisits_often(watch, moves))
    }

    fn visit(&mut self, subset: Subset, visitor: &mut BatchVisitor<'_, P>) -> Result<()> {
        let Self::Swept(tables) = self else { unreachable!("a request for positions is swept") };
        tables.visit(subset, visitor)
    }
}
