//! How the places of a net become the levels of a diagram.
//!
//! Level 0 holds the sum of the statistic. Each other level is a place or a [chain](super::chains).
//! A place that never changes has none.

use super::chains::{self, Chain, Switch};
use super::net::{Effect, Transition};
use super::order;

enum Level {
    Place(usize),
    /// Its value is the number of the chain's moves that have been made.
    Chain(Chain),
}

/// Where a place's tokens are found.
#[derive(Clone, Copy)]
enum Home {
    Constant(u32),
    Level(usize),
    Link { level: usize, index: u32, switch: Switch },
}

pub(super) struct Layout {
    /// Those after level 0.
    levels: Vec<Level>,
    homes: Vec<Home>,
}

impl Layout {
    /// There is at least one start.
    pub fn new(transitions: &[Transition], starts: &[Vec<u32>]) -> Self {
        let agreed = |place: usize| {
            Some(starts[0][place]).filter(|&first| starts.iter().all(|start| start[place] == first))
        };
        let start: Vec<Option<u32>> = (0..starts[0].len()).map(agreed).collect();
        let moves = possible_moves(transitions, &start);
        let chains = chains::cover(&moves, &start);

        let mut needs_level: Vec<bool> = start.iter().map(Option::is_none).collect();
        for effect in moves.iter().copied().flatten() {
            needs_level[effect.place] |= effect.change != 0;
        }
        chains.iter().flatten().flatten().for_each(|switch| needs_level[switch.place] = false);
        let mut levels: Vec<Level> = chains.into_iter().map(Level::Chain).collect();
        levels.extend((0..start.len()).filter(|&place| needs_level[place]).map(Level::Place));
        crate::sort::by_key(&mut levels, |level| match level {
            Level::Place(place) => *place,
            Level::Chain(chain) => chain[0][0].place,
        });

        let given = Self::with_levels(levels, &starts[0]);
        let touched =
            |effects: Vec<Effect>| effects.iter().map(|effect| effect.place - 1).collect();
        let touched: Vec<Vec<usize>> =
            moves.iter().filter_map(|effects| given.translate(effects)).map(touched).collect();
        let mut levels: Vec<Option<Level>> = given.levels.into_iter().map(Some).collect();
        let order = order::choose(levels.len(), &touched);
        let mut levels: Vec<_> =
            order.into_iter().filter_map(|level| levels[level].take()).collect();
        if levels.is_empty() {
            // A move that touches nothing still needs a level to be made on.
            levels.push(Level::Chain(Vec::new()));
        }
        Self::with_levels(levels, &starts[0])
    }

    pub fn levels(&self) -> usize {
        self.levels.len()
    }

    fn with_levels(levels: Vec<Level>, start: &[u32]) -> Self {
        let mut homes: Vec<Home> = start.iter().copied().map(Home::Constant).collect();
        for (level, content) in (1..).zip(&levels) {
            match content {
                Level::Place(place) => homes[*place] = Home::Level(level),
                Level::Chain(chain) => {
                    for (index, switches) in (0..).zip(chain) {
                        for &switch in switches {
                            homes[switch.place] = Home::Link { level, index, switch };
                        }
                    }
                }
            }
        }
        Self { levels, homes }
    }

    /// The same effects on levels, from the top. `None` if no position admits them.
    pub fn translate(&self, effects: &[Effect]) -> Option<Vec<Effect>> {
        let mut on_levels: Vec<Effect> = Vec::new();
        for effect in effects {
            match self.homes[effect.place] {
                Home::Constant(tokens) if effect.admits(tokens) => {}
                Home::Constant(_) => return None,
                Home::Level(level) => on_levels.push(Effect { place: level, ..*effect }),
                Home::Link { level, index, switch } => on_levels.push(Effect {
                    place: level,
                    least: if effect.admits(switch.before) { 0 } else { index + 1 },
                    most: if effect.admits(switch.after) { u32::MAX } else { index },
                    change: (effect.change != 0).into(),
                }),
            }
        }
        crate::sort::by_key(&mut on_levels, |effect| effect.place);
        on_levels.dedup_by(|next, kept| {
            let is_one_chain = next.place == kept.place;
            if is_one_chain {
                (kept.least, kept.most) = (kept.least.max(next.least), kept.most.min(next.most));
                kept.change |= next.change;
            }
            is_one_chain
        });
        on_levels.iter().all(|effect| effect.least <= effect.most).then_some(on_levels)
    }

    /// The value of each level at a position that the starts can reach.
    pub fn values(&self, tokens: &[u32]) -> Vec<u32> {
        let is_made = |switches: &&Vec<Switch>| tokens[switches[0].place] == switches[0].after;
        let value = |level: &Level| match level {
            Level::Place(place) => tokens[*place],
            Level::Chain(chain) => chain.iter().take_while(is_made).count() as u32,
        };
        [0].into_iter().chain(self.levels.iter().map(value)).collect()
    }

    /// The inverse of [`Self::values`].
    pub fn tokens(&self, values: &[u32]) -> Vec<u32> {
        let mut tokens = self.constants();
        (1..values.len()).for_each(|level| self.write(level, values[level], &mut tokens));
        tokens
    }

    /// Tokens that are right for the places that never change.
    pub fn constants(&self) -> Vec<u32> {
        let tokens = |home: &Home| if let Home::Constant(tokens) = home { *tokens } else { 0 };
        self.homes.iter().map(tokens).collect()
    }

    /// Sets the places of `level`, which is not 0.
    pub fn write(&self, level: usize, value: u32, tokens: &mut [u32]) {
        match &self.levels[level - 1] {
            Level::Place(place) => tokens[*place] = value,
            Level::Chain(chain) => {
                for (index, switches) in (0..).zip(chain) {
                    for switch in switches {
                        tokens[switch.place] =
                            if index < value { switch.after } else { switch.before };
                    }
                }
            }
        }
    }
}

/// Leaves out the moves that need a place to go where no move takes it.
fn possible_moves<'a>(transitions: &'a [Transition], start: &[Option<u32>]) -> Vec<&'a [Effect]> {
    let mut reach: Vec<(u32, u32)> = start
        .iter()
        .map(|tokens| tokens.map_or((0, u32::MAX), |tokens| (tokens, tokens)))
        .collect();
    for effect in transitions.iter().flat_map(|mv| &mv.effects) {
        match effect.change {
            ..0 => reach[effect.place].0 = 0,
            0 => {}
            1.. => reach[effect.place].1 = u32::MAX,
        }
    }
    let is_reached = |effect: &Effect| {
        let (least, most) = reach[effect.place];
        effect.least.max(least) <= effect.most.min(most)
    };
    let moves = transitions.iter().map(|mv| &mv.effects[..]);
    moves.filter(|effects| effects.iter().all(is_reached)).collect()
}
