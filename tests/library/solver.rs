//! The solver and retrograde analysis, against the exhaustive walk and published results.

use std::collections::BTreeMap;

use playcount::Shortcuts;
use playcount::{Budget, Context, Engine, ErrorKind, FnGame, Mode, Nimber, Outcome, Position};
use proptest::collection::vec;
use proptest::prelude::*;
use test_games::solving::{BoundedDomineering, ConnectFour, Domineering, Grid};

use crate::support::{on_threads, position, seeded};

fn by<T>(engine: Engine, question: impl FnOnce(&mut Context) -> playcount::Result<T>) -> T {
    let mut context = Context::new();
    let answer = question(context.choose_engine(engine)).unwrap();
    assert_eq!(context.latest_engine(), Some(engine));
    answer
}

/// For each size of heap from 1, the heaps that each move leaves, which are all smaller.
fn heap_rules() -> impl Strategy<Value = Vec<Vec<Vec<usize>>>> {
    (1..7usize).map(|size| vec(vec(0..size, 0..3), 0..4)).collect::<Vec<_>>()
}

fn heap_game(rules: Vec<Vec<Vec<usize>>>, start: Vec<usize>) -> FnGame<Vec<usize>> {
    let sorted = |mut heaps: Vec<usize>| {
        heaps.retain(|&size| size > 0);
        heaps.sort_unstable();
        heaps
    };
    FnGame::new(sorted(start), move |heaps| {
        let options =
            (0..heaps.len()).flat_map(|at| rules[heaps[at] - 1].iter().map(move |it| (at, it)));
        Vec::from_iter(
            options.map(|(at, left)| sorted([&heaps[..at], left, &heaps[at + 1..]].concat())),
        )
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_solver_equals_the_walk(
        (rules, start) in (heap_rules(), vec(1..7usize, 1..4)),
        threads in prop::sample::select(vec![1, 2, 7]),
    ) {
        let plain = heap_game(rules, start);
        let split = plain.clone().with_components(|heaps| heaps.chunks(1).map(Vec::from).collect::<Vec<_>>());
        let hinted = split.clone().with_solver_hint(|heaps| -(heaps.len() as i32));
        let ending = |heaps: &Vec<usize>| [Outcome::Loss, Outcome::Draw, Outcome::Win][heaps.iter().sum::<usize>() % 3];
        let drawn = plain.clone().with_ending(ending);
        let states = |steps: Vec<playcount::Step<Vec<usize>>>| Vec::from_iter(steps.iter().map(|it| it.state().clone()));
        for (game, whole) in [(&plain, &plain), (&split, &plain), (&hinted, &plain), (&drawn, &drawn)] {
            for mode in [Mode::Normal, Mode::Misere] {
                let ask = |engine, game: &FnGame<Vec<usize>>| {
                    let best = Context::new().choose_engine(engine).best_moves(game, mode).unwrap();
                    (by(engine, |it| it.outcome(game, mode)), states(best))
                };
                let walked = ask(Engine::Search, whole);
                prop_assert_eq!(&on_threads(threads, || ask(Engine::Solver, game)), &walked);
                prop_assert_eq!(playcount::outcome(game, mode), Ok(walked.0));
            }
        }
        let walked = by(Engine::Search, |it| it.nim_value(&plain));
        for game in [&plain, &split, &hinted] {
            prop_assert_eq!(on_threads(threads, || by(Engine::Solver, |it| it.nim_value(game))), walked);
        }
    }

    #[test]
    fn a_game_that_repeats_gets_true_answers(edges in vec(vec(0..8usize, 0..3), 8), is_misere: bool) {
        let mode = if is_misere { Mode::Misere } else { Mode::Normal };
        // Who has won within 0, 1, 2, … moves.
        let mut expected = [(Outcome::Draw, None); 8];
        for moves in 0..9 {
            let before = expected;
            for (node, after) in edges.iter().enumerate().filter(|(node, _)| before[*node].1.is_none()) {
                if after.iter().any(|&it| before[it].0 == Outcome::Loss) || after.is_empty() && is_misere {
                    expected[node] = (Outcome::Win, Some(moves));
                } else if after.iter().all(|&it| before[it].0 == Outcome::Win) {
                    expected[node] = (Outcome::Loss, Some(moves));
                }
            }
        }
        let game = FnGame::new(vec![0], move |at: &Vec<usize>| Vec::from_iter(edges[at[0]].iter().map(|&it| vec![it])));
        let table = playcount::retrograde(&game, mode).unwrap();
        prop_assert_eq!(table.len() as u64, playcount::distances(&game).map(Result::unwrap).sum::<u64>());
        for (at, outcome, moves) in table.iter() {
            prop_assert_eq!((outcome, moves), expected[at.state()[0]]);
            let keeps = |step: &playcount::Step<Vec<usize>>| {
                expected[step.state()[0]] == (outcome.for_opponent(), moves.map(|it| it - 1))
            };
            prop_assert_eq!(table.best_moves(at), Ok(at.moves().filter(keeps).collect()));
        }
        let walked = Context::new().choose_engine(Engine::Search).outcome(&game, mode);
        match Context::new().choose_engine(Engine::Solver).outcome(&game, mode) {
            Ok(outcome) => prop_assert_eq!(outcome, expected[0].0),
            Err(error) => prop_assert!(error.kind() == ErrorKind::Cycle && error.to_string().contains("retrograde")),
        }
        prop_assert!(walked.is_err() || playcount::outcome(&game, mode) == walked);
    }
}

#[test]
fn a_table_that_forgets_gives_the_same_answers_on_any_threads() {
    let start = ConnectFour::<4, 5>::default();
    let best = by(Engine::Search, |it| it.best_moves(&start, Mode::Normal));
    let small = || Context::with_budget(Budget::new().with_memory(400 << 10));
    let walked = small().choose_engine(Engine::Search).outcome(&start, Mode::Normal);
    assert_eq!(walked.unwrap_err().kind(), ErrorKind::MemoryLimit);
    for threads in [1, 2, 7] {
        let mut context = small();
        assert_eq!(
            on_threads(threads, || context.best_moves(&start, Mode::Normal)),
            Ok(best.clone())
        );
        assert_eq!(context.latest_engine(), Some(Engine::Solver));
    }
}

#[test]
fn a_search_whose_threads_lack_room_starts_afresh_on_one() {
    let start = ConnectFour::<4, 4>::default();
    let best = by(Engine::Search, |it| it.best_moves(&start, Mode::Normal));
    for kibibytes in (140..400).step_by(40) {
        let mut context = Context::with_budget(Budget::new().with_memory(kibibytes << 10));
        context.choose_engine(Engine::Solver);
        let found = on_threads(7, || context.best_moves(&start, Mode::Normal));
        assert_eq!(found, Ok(best.clone()), "{kibibytes} KiB");
    }
}

fn solved(start: &impl Position) -> Outcome {
    playcount::outcome(start, Mode::Normal).unwrap()
}

#[test]
#[ignore = "slow"]
fn published_results_hold() {
    assert_eq!(solved(&ConnectFour::<5, 5>::default()), Outcome::Draw);
    assert_eq!(solved(&ConnectFour::<6, 4>::default()), Outcome::Loss);
    assert_eq!(solved(&Domineering::new(5, 5)), Outcome::Loss);
    assert_eq!(solved(&Domineering::new(6, 6)), Outcome::Win);
    assert_eq!(
        [5, 6].map(|rows| playcount::nim_value(&Grid::<true>::new(rows, 5)).unwrap()),
        [0, 2]
    );
}

#[test]
fn bounds_and_hints_change_no_outcome() {
    for (rows, columns) in (1..=5).flat_map(|rows| (1..=6).map(move |columns| (rows, columns))) {
        let bounded = BoundedDomineering::new(rows, columns);
        let best = playcount::best_moves(&Domineering::new(rows, columns), Mode::Normal);
        let mut context = Context::new();
        assert_eq!(context.choose_engine(Engine::Solver).best_moves(&bounded, Mode::Normal), best);
    }
}

#[test]
fn a_game_with_many_shortcuts_still_goes_to_the_solver() {
    let mut context = Context::new();
    assert_eq!(context.outcome(&BoundedDomineering::new(6, 6), Mode::Normal), Ok(Outcome::Win));
    assert_eq!(context.latest_engine(), Some(Engine::Solver));
}

#[test]
fn misere_heaps_equal_the_walk_over_their_moves() {
    for start in [
        "kayles:13",
        "kayles:4,5,5",
        "dawson:17",
        "grundy:22",
        "grundy:13,8",
        "octal:0.16@11,6",
        "octal:4.7@9,4",
    ] {
        let whole = FnGame::new(position(start), |at| {
            Vec::from_iter(at.moves().map(|mv| at.play(&mv).unwrap()))
        });
        for step in whole.moves() {
            let walked =
                by(Engine::Search, |it| it.outcome(&whole.at(step.state().clone()), Mode::Misere));
            assert_eq!(playcount::outcome(step.state(), Mode::Misere), Ok(walked), "{step:?}");
        }
    }
}

#[test]
fn a_game_of_fixed_length_adds_its_parity_to_a_misere_sum() {
    for (bar, pins) in (2..5).flat_map(|bar| (1..7).map(move |pins| (bar, pins))) {
        let [bar, pins] = [format!("chocolate:1x{bar}"), format!("kayles:{pins}")];
        let sum = playcount::Sum::new(position(&bar), position(&pins));
        let whole = FnGame::new(sum.clone(), |at| {
            Vec::from_iter(at.moves().map(|mv| at.play(&mv).unwrap()))
        });
        let walked = by(Engine::Search, |it| it.outcome(&whole, Mode::Misere));
        assert_eq!(by(Engine::Search, |it| it.outcome(&sum, Mode::Misere)), walked, "{sum:?}");
    }
}

/// Rows of Kayles, which know the values of the shortest.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Pins(Vec<u8>);

impl Position for Pins {
    type Move = (usize, [u8; 2]);

    fn moves(&self) -> impl Iterator<Item = Self::Move> {
        let left = |pins: u8| (1..=pins.min(2)).map(move |taken| pins - taken);
        let splits =
            move |pins| left(pins).flat_map(|all| (0..=all / 2).map(move |it| [it, all - it]));
        self.0
            .iter()
            .enumerate()
            .flat_map(move |(row, &pins)| splits(pins).map(move |it| (row, it)))
    }

    fn play(&self, (row, left): &Self::Move) -> playcount::Result<Self> {
        Ok(Self([&self.0[..*row], left, &self.0[row + 1..]].concat()))
    }

    fn components(&self) -> Option<Vec<Self>> {
        Some(self.0.iter().filter(|&&pins| pins > 0).map(|&pins| Self(vec![pins])).collect())
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

impl Shortcuts for Pins {
    fn nim_value(&self, _: &mut Context) -> playcount::Result<Option<Nimber>> {
        Ok(if let [pins @ ..=3] = self.0[..] { Some(Nimber::new(pins.into())) } else { None })
    }
}

#[test]
fn the_solver_adds_the_values_that_components_know() {
    let value = |pins| playcount::nim_value(&position(&format!("kayles:{pins}"))).unwrap();
    for pins in 4..30 {
        assert_eq!(by(Engine::Solver, |it| it.nim_value(&Pins(vec![pins]))), value(pins));
        for other in [1, 2, 3, 5, 11] {
            let outcome =
                by(Engine::Solver, |it| it.outcome(&Pins(vec![pins, other]), Mode::Normal));
            assert_eq!(outcome == Outcome::Loss, value(pins) == value(other), "{pins}, {other}");
        }
    }
}

#[test]
fn a_fold_of_sums_finds_nim_values() {
    let mex = |_: &Grid<true>, after: &[Nimber]| Nimber::mex(after.iter().copied());
    assert_eq!(playcount::fold_sums(&Grid::<true>::new(4, 5), mex, |&a, &b| a ^ b).unwrap(), 2);
}

/// The white king and rook and the black king, by their squares, and whether White is to move. A rook
/// that has been taken shares the black king's square.
type Endgame = ([i8; 3], bool);

fn neighbours(square: i8, reach: i8, blocker: i8) -> impl Iterator<Item = i8> {
    let steps = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    steps.into_iter().take(if reach == 1 { 8 } else { 4 }).flat_map(move |(down, right)| {
        let line = (1..=reach).map(move |k| (square / 8 + k * down, square % 8 + k * right));
        let line =
            line.take_while(|&(row, column)| (0..8).contains(&row) && (0..8).contains(&column));
        line.map(|(row, column)| 8 * row + column).take_while(move |&it| it != blocker)
    })
}

fn is_attacked(square: i8, [king, rook, _]: [i8; 3]) -> bool {
    neighbours(king, 1, -1).chain(neighbours(rook, 7, king)).any(|it| it == square)
}

#[test]
#[ignore = "slow"]
fn king_and_rook_against_king_is_as_published() {
    let moves = |&(pieces @ [king, rook, black], is_white): &Endgame| -> Vec<Endgame> {
        if rook == black {
            return vec![];
        } else if !is_white {
            let safe = neighbours(black, 1, -1).filter(|&it| !is_attacked(it, pieces));
            return safe.map(|it| ([king, rook, it], true)).collect();
        }
        let steps =
            neighbours(king, 1, rook).filter(|&it| neighbours(black, 1, -1).all(|near| near != it));
        let slides = neighbours(rook, 7, king).map(|it| [king, it, black]);
        steps.map(|it| [it, rook, black]).chain(slides).map(|it| (it, false)).collect()
    };
    let least_image = |&(pieces, is_white): &Endgame| {
        let mirrors = [0, 7, 56, 63].map(|flip| pieces.map(|it| it ^ flip));
        let images =
            mirrors.into_iter().flat_map(|it| [it, it.map(|square| square % 8 * 8 + square / 8)]);
        (images.min().unwrap(), is_white)
    };
    // Some positions follow no move, so the start leads to them all.
    let start = ([-1; 3], true);
    let is_legal = |&[king, rook, black]: &[i8; 3]| {
        king != rook
            && rook != black
            && king != black
            && neighbours(king, 1, -1).all(|it| it != black)
    };
    let placings = (0..1 << 18)
        .map(|it: i32| [12, 6, 0].map(|shift| (it >> shift & 63) as i8))
        .filter(is_legal);
    let game = FnGame::new(start, move |at| {
        if *at == start { placings.clone().map(|it| (it, false)).collect() } else { moves(at) }
    })
    .with_canonical(move |at| if *at == start { start } else { least_image(at) })
    .with_ending(|&(pieces @ [_, rook, black], _)| {
        if rook != black && is_attacked(black, pieces) { Outcome::Loss } else { Outcome::Draw }
    });
    let mut by_depth = BTreeMap::new();
    let table = Context::new().canonical_retrograde(&game, Mode::Normal).unwrap();
    for (_, _, moves) in table.iter().filter(|(at, ..)| !at.state().1) {
        *by_depth.entry(moves).or_insert(0) += 1;
    }
    // The table of Bain and van Hoff, in the UCI repository: the draws, and the losses by depth.
    let expected = [
        2796, 27, 78, 246, 81, 198, 471, 592, 683, 1433, 1712, 1985, 2854, 3597, 4194, 4553, 2166,
        390,
    ];
    assert_eq!(Vec::from_iter(by_depth.into_values()), expected);
}

#[test]
fn a_table_is_used_again_with_no_limit_on_memory() {
    let (mut context, start) =
        (Context::with_budget(Budget::new().with_memory(u64::MAX)), Domineering::new(4, 4));
    let walked = by(Engine::Search, |it| it.best_moves(&start, Mode::Normal));
    assert_eq!(context.choose_engine(Engine::Solver).best_moves(&start, Mode::Normal), Ok(walked));
    assert_eq!(context.latest_engine(), Some(Engine::Solver));
}

/// Chomp, as the length of each row. rustc 1.95 crashes if it optimises `take(n).count()` over
/// these moves, so a release build of this test shows that the solver does without.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Chomp([u8; 16]);

impl Position for Chomp {
    type Move = (u8, u8);

    fn moves(&self) -> impl Iterator<Item = (u8, u8)> {
        (0..16u8)
            .take_while(|&r| self.0[r as usize] > 0)
            .flat_map(|r| ((r == 0) as u8..self.0[r as usize]).map(move |c| (r, c)))
    }

    fn play(&self, &(row, column): &(u8, u8)) -> playcount::Result<Self> {
        let mut rows = self.0;
        rows[row as usize..].iter_mut().for_each(|length| *length = column.min(*length));
        Ok(Self(rows))
    }
}

#[test]
fn the_solver_plays_chomp() {
    // Gale (1974): a square is won by leaving two equal arms, and two rows by taking one corner.
    for (rows, columns, only) in [(5, 5, (1, 1)), (2, 9, (1, 8))] {
        let bar = Chomp(std::array::from_fn(|row| if row < rows { columns } else { 0 }));
        for mode in [Mode::Normal, Mode::Misere] {
            let [solved, searched] = [Engine::Solver, Engine::Search]
                .map(|engine| by(engine, |it| it.winner(&bar, mode)));
            assert_eq!(solved, searched);
        }
        assert_eq!(by(Engine::Solver, |it| it.winning_moves(&bar, Mode::Normal)), [only]);
    }
}
