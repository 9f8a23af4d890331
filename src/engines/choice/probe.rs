//! Watches a search, and stops it once another engine looks better. Its thresholds are the constants below.

use crate::context::{Context, Engine};
use crate::engines::search::SearchStats;
use crate::engines::split::is_sum;
use crate::engines::sums;
use crate::position::Position;

/// Past this many positions, a wide game goes to the sweep. Up to it search is preferred, because its
/// memo serves later questions.
const SMALL_GAME: u64 = 50_000;
/// The same limit where that memo is worth less: after [`Context::for_one_question`], or if the other
/// engine is the solver, whose table is kept too.
const TINY_GAME: u64 = 4_000;
/// A game is *wide* if it has more positions than this for each move of the greatest depth searched
/// so far. In a narrow one, there is too little to share among cores, and a sweep saves little memory.
const LEAST_WIDTH: u64 = 16;
/// A narrow game is swept all the same if its positions have this many bytes, do not grow, and fill
/// the search's share of the memory. Such is the token game of a long chain.
const HEAVY_BYTES: usize = 1024;
/// That game may be endless, so its sweep stops at this many times the depth that was searched.
const NARROW_REACH: u64 = 256;
/// The solver gains by skipping moves. Where each position has more than this, as in a game of one
/// heap, nearly every position is needed anyway.
const MOST_MOVES_TO_SOLVE: u64 = 100;
/// A sum with more moves than this is never searched as a whole.
const MANY_MOVES: usize = 1 << 12;
/// Added to the positions searched, so that a few early splits do not count as "often".
const FEW_POSITIONS: u64 = 64;

/// Whether more than one position in eight has components. Most positions that follow a sum are sums,
/// so where they are rarer, splitting saves less than the use of all cores does.
pub(super) fn splits_often(splits: u64, positions: u64) -> bool {
    8 * splits > positions
}

/// Whether a game that has shown so many `positions` or components, in so many `steps`, is better
/// left to the solver.
pub(super) fn suits_solver(positions: u64, steps: u64) -> bool {
    positions > TINY_GAME && steps < MOST_MOVES_TO_SOLVE * positions
}

pub(super) struct Probe {
    /// The engine for a large game. If that is search itself, only a split can stop it.
    for_large_games: Engine,
    uses_components: bool,
    modulus: u64,
    /// A game also counts as large once the search has used an eighth of the free memory, since
    /// the next engine may need the rest.
    most_bytes: u64,
    /// The heap bytes of the root.
    root_bytes: usize,
    /// The positions searched, those of them that have components, and the greatest depth.
    pub positions: u64,
    pub splits: u64,
    pub depth: u64,
    /// Whether it stopped the search for the engine of sums, and not because the game is large.
    pub has_chosen_sums: bool,
}

impl Probe {
    pub fn new(
        for_large_games: Engine,
        uses_components: bool,
        modulus: u64,
        context: &Context,
    ) -> Self {
        Self {
            for_large_games,
            uses_components,
            modulus,
            most_bytes: context.memory_used() + context.budget().room() / 8,
            root_bytes: 0,
            positions: 0,
            splits: 0,
            depth: 0,
            has_chosen_sums: false,
        }
    }

    /// The search's [`Monitor`](crate::engines::search::Monitor).
    pub fn monitor<P: Position>(&mut self) -> impl FnMut(&P, SearchStats, &mut Context) -> bool {
        |position, stats, context| {
            self.has_chosen_sums =
                self.uses_components && self.suits_sums(position, stats, context);
            if self.has_chosen_sums || stats.depth == 0 {
                self.root_bytes = position.heap_bytes();
                return self.has_chosen_sums;
            }
            self.positions += 1;
            self.depth = self.depth.max(stats.depth);
            if self.is_wide() {
                return self.is_large(stats, context);
            }
            self.for_large_games == Engine::Sweep
                && context.memory_used() > self.most_bytes
                && (HEAVY_BYTES..=self.root_bytes).contains(&position.heap_bytes())
        }
    }

    /// The most moves that a sweep should make, after this probe has stopped a search for it.
    pub fn most_moves(&self) -> Option<u64> {
        (!self.is_wide()).then_some(self.depth * NARROW_REACH)
    }

    pub fn is_wide(&self) -> bool {
        self.positions > LEAST_WIDTH * self.depth
    }

    fn is_large(&self, stats: SearchStats, context: &Context) -> bool {
        let fills_memory = || context.memory_used() > self.most_bytes;
        match self.for_large_games {
            Engine::Search | Engine::Residual => false,
            Engine::Solver => suits_solver(self.positions, stats.steps) || fills_memory(),
            // A game that its shortcuts often cut short stays with search, which tries them at
            // less cost than a sweep can.
            Engine::Sweep => {
                let small = if context.is_for_one_question { TINY_GAME } else { SMALL_GAME };
                (self.positions > small || fills_memory()) && self.positions > 8 * stats.shortcuts
            }
        }
    }

    /// Counts `position` if it splits, and says whether the engine of sums should take over.
    fn suits_sums<P: Position>(
        &mut self,
        position: &P,
        stats: SearchStats,
        context: &mut Context,
    ) -> bool {
        if is_sum(position) {
            self.splits += 1;
            // One split is enough at the root, and where neither the sweep nor the solver could take over.
            if stats.depth == 0
                || self.for_large_games == Engine::Search
                || splits_often(self.splits, self.positions + FEW_POSITIONS)
                || position.moves().nth(MANY_MOVES).is_some()
            {
                return true;
            }
        }
        // The game may be known to split from an earlier question, such as the previous term of a
        // table. Without this test, each term would be searched down to its first splits again.
        let mut has_met = |modulus| sums::has_met(position, modulus, splits_often, context);
        stats.depth <= 1 && (has_met(self.modulus) || self.modulus != 0 && has_met(0))
    }
}
