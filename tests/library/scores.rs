//! Perfect play for points, against plain minimax and known results.

use std::sync::Arc;

use playcount::{Budget, Cancel, Context, Engine, Error, ErrorKind, FnGame, Position, Result};
use proptest::prelude::*;
use proptest::sample::Index;
use test_games::scoring::{DotsAndBoxes, Kalah};

use crate::support::{on_threads, position, seeded};

/// For each position its moves: an earlier position, the points, and whether the player goes again.
type Moves = Vec<Vec<(usize, i64, bool)>>;

#[derive(Clone, Debug, PartialEq, Eq)]
struct Listed(usize, Arc<Moves>);

impl std::hash::Hash for Listed {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

impl Position for Listed {
    type Move = usize;

    fn moves(&self) -> impl Iterator<Item = usize> {
        0..self.1[self.0].len()
    }

    fn play(&self, &mv: &usize) -> Result<Self> {
        let listed = self.1[self.0].get(mv).ok_or_else(|| Error::illegal_move("no such move"))?;
        Ok(Self(listed.0, Arc::clone(&self.1)))
    }
}

fn games(positions: usize) -> impl Strategy<Value = Moves> {
    let mv = (any::<Index>(), -5..9i64, prop::bool::weighted(0.3));
    let all = prop::collection::vec(prop::collection::vec(mv, 0..8), 1..positions);
    (all, prop::sample::select(&[1, 1, 10_007][..])).prop_map(|(all, unit)| {
        let moves = all.into_iter().enumerate().map(|(before, moves)| {
            let to = |index: Index| before - index.index((before + 1).min(60));
            moves
                .into_iter()
                .map(|(index, points, again)| (to(index), points * unit, again))
                .collect()
        });
        [Vec::new()].into_iter().chain(moves).collect()
    })
}

/// The margin after each move of the last position.
fn minimax(moves: &Moves) -> Vec<i64> {
    let (mut margins, mut after) = (Vec::<i64>::new(), Vec::new());
    for own in moves {
        let brings = |&(to, points, again): &(usize, i64, bool)| {
            if again { points + margins[to] } else { points - margins[to] }
        };
        after = own.iter().map(brings).collect();
        margins.push(after.iter().copied().max().unwrap_or(0));
    }
    after
}

fn listed_score(moves: &Moves, budget: Budget) -> playcount::Score<'static, Listed> {
    let start = Listed(moves.len() - 1, Arc::new(moves.clone()));
    let score = playcount::score(&start, |at, &mv| at.1[at.0][mv].1);
    score.again(|at, &mv| at.1[at.0][mv].2).with_budget(budget)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn margins_and_best_moves_are_those_of_minimax(moves in games(900)) {
        let after = minimax(&moves);
        let margin = after.iter().copied().max().unwrap_or(0);
        let best = Vec::from_iter((0..after.len()).filter(|&mv| after[mv] == margin));
        for threads in [1, 2, 7] {
            let mut score = listed_score(&moves, Budget::new());
            let found = on_threads(threads, || (score.margin(), score.best_moves()));
            prop_assert_eq!(found, (Ok(margin), Ok(best.clone())));
        }
    }
}

fn kalah<const PITS: usize>(seeds: u8, context: &mut Context) -> Result<i64> {
    context.score(&Kalah::<PITS>::new(seeds), Kalah::points).again(Kalah::again).margin()
}

#[test]
fn known_margins_come_out_on_any_number_of_threads() {
    for threads in [1, 2, 7] {
        on_threads(threads, || {
            let context = &mut Context::new();
            let boxes = context.score(&DotsAndBoxes::<2, 2>::START, DotsAndBoxes::boxes_closed);
            assert_eq!(boxes.again(|at, line| at.boxes_closed(line) > 0).margin(), Ok(2));
            assert_eq!(context.latest_engine(), Some(Engine::Solver));
            assert_eq!(kalah::<4>(4, context), Ok(2));
            assert_eq!(context.memory_used(), 0);
        });
    }
}

#[test]
fn a_table_that_forgets_gives_the_same_margin() {
    let small = &mut Context::with_budget(Budget::new().with_memory(1 << 20));
    assert_eq!(kalah::<4>(4, small), Ok(2));
    let tiny = &mut Context::with_budget(Budget::new().with_memory(100));
    assert_eq!(kalah::<4>(3, tiny).unwrap_err().kind(), ErrorKind::MemoryLimit);
}

#[test]
fn the_canonical_form_is_used_only_on_request() {
    // The two heaps have one game tree, but a match from the first is worth more.
    let game = FnGame::new([2u32, 3], |&[a, b]| {
        [a.checked_sub(1).map(|a| [a, b]), b.checked_sub(1).map(|b| [a, b])].into_iter().flatten()
    });
    let game = game.with_canonical(|&[a, b]| [a.max(b), a.min(b)]);
    let score =
        || playcount::score(&game, |at, to| if at.state()[0] > to.state()[0] { 10 } else { 1 });
    assert_eq!(score().margin(), Ok(1));
    assert_ne!(score().canonical().margin(), Ok(1));
}

#[test]
fn large_margins_are_exact_or_refused() {
    let chain = |points: &[i64]| {
        let moves = points.iter().enumerate().map(|(to, &points)| vec![(to, points, true)]);
        listed_score(&[Vec::new()].into_iter().chain(moves).collect(), Budget::new()).margin()
    };
    for sign in [1, -1] {
        assert_eq!(chain(&[sign << 28, sign << 28]), Ok(sign << 29));
        for points in [&[sign << 30; 5][..], &[sign * i64::MAX], &[sign << 32]] {
            assert_eq!(chain(points).unwrap_err().kind(), ErrorKind::TooLarge);
        }
    }
    assert_eq!(chain(&[1; 30_000]), Ok(30_000));
}

#[test]
fn cycles_simultaneous_moves_and_cancelling_are_errors() {
    let round =
        listed_score(&vec![vec![(1, 1, false)], vec![(0, 2, true)]], Budget::new()).margin();
    assert_eq!(round.unwrap_err().kind(), ErrorKind::Cycle);
    let bids = playcount::score(&position("footsteps:4"), |_, _| 1).margin();
    assert_eq!(bids.unwrap_err().kind(), ErrorKind::Unsupported);
    let cancel = Cancel::new();
    let budget = Budget::new().with_cancel(cancel.clone()).with_progress(move |_| cancel.cancel());
    let stopped = kalah::<4>(6, &mut Context::with_budget(budget));
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Cancelled);
}
