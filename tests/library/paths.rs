//! Paths, layers and distances: equal to a list of every path, and to the OEIS.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use num_integer::Integer;
use playcount::{BigInt, BigUint, Budget, Context, Engine, ErrorKind, FnGame, Result};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{on_threads, position, published, seeded};

const NODES: usize = 7;

/// A directed graph, with cycles and repeated edges. Weights and statistics go by an edge's ends.
#[derive(Clone, Debug)]
struct Graph {
    edges: Vec<Vec<usize>>,
    weights: Vec<Vec<i128>>,
    statistics: Vec<Vec<i64>>,
}

fn graphs() -> impl Strategy<Value = Graph> {
    let weight = prop_oneof![4 => -2..4i128, 1 => any::<i128>()];
    let edges = vec(vec(0..NODES, 0..4), NODES);
    (edges, vec(vec(weight, NODES), NODES), vec(vec(-2..3i64, NODES), NODES))
        .prop_map(|(edges, weights, statistics)| Graph { edges, weights, statistics })
}

impl Graph {
    fn game(&self) -> FnGame<usize> {
        let edges = self.edges.clone();
        FnGame::new(0, move |&node: &usize| edges[node].clone())
    }

    /// The nodes of every path, by its number of moves.
    fn listed(&self, starts: &[usize], depth: u64) -> Vec<Vec<Vec<usize>>> {
        let longer = |paths: &Vec<Vec<usize>>| {
            let after = |path: &Vec<usize>| -> Vec<_> {
                let nodes = self.edges[path[path.len() - 1]].iter();
                nodes.map(|&node| [path, &[node][..]].concat()).collect()
            };
            Some(paths.iter().flat_map(after).collect())
        };
        let first = starts.iter().map(|&start| vec![start]).collect();
        std::iter::successors(Some(first), longer).take(depth as usize + 1).collect()
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn each_option_equals_the_listed_paths(
        graph in graphs(),
        (depth, starts) in (0..7u64, vec(0..NODES, 1..4)),
        (goal, is_test) in (prop::option::of(vec(0..NODES, 0..4)), any::<bool>()),
        (is_weighted, by_statistic) in any::<(bool, bool)>(),
        modulus in prop::option::of(prop_oneof![1..9u64, Just(u64::MAX), 1..=u64::MAX]),
        threads in prop::sample::select(vec![1, 2, 7]),
    ) {
        let term = |paths: Vec<Vec<usize>>| {
            let mut term = BTreeMap::<i64, BigInt>::new();
            for path in paths.iter().filter(|it| goal.as_ref().is_none_or(|goal| goal.contains(&it[it.len() - 1]))) {
                let sum = path.windows(2).filter(|_| by_statistic).map(|it| graph.statistics[it[0]][it[1]]);
                let product = path.windows(2).filter(|_| is_weighted).map(|it| graph.weights[it[0]][it[1]]);
                *term.entry(sum.sum()).or_default() += product.product::<BigInt>();
            }
            term.values_mut().for_each(|it| *it = modulus.map_or(it.clone(), |by| it.mod_floor(&by.into())));
            term.retain(|_, paths| *paths != BigInt::ZERO);
            term
        };
        let expected: Vec<_> = graph.listed(&starts, depth).into_iter().map(term).collect();

        let (game, Graph { weights, statistics, .. }) = (graph.game(), graph.clone());
        let mut paths = playcount::paths(&game).to(depth).starts(starts.iter().map(|&it| game.at(it)));
        paths = modulus.into_iter().fold(paths, playcount::Paths::modulus);
        paths = match goal {
            Some(goal) if is_test => paths.goal(move |end| goal.contains(end.state())),
            Some(goal) => paths.goal_positions(goal.into_iter().map(|it| game.at(it))),
            None => paths,
        };
        if is_weighted {
            paths = paths.weight(move |at, step| weights[*at.state()][*step.state()]);
        }
        let found: Result<Vec<_>> = on_threads(threads, || match by_statistic {
            true => paths.statistic(move |at, step| statistics[*at.state()][*step.state()]).collect(),
            false => paths.map(|it| Ok([(0, it?)].into_iter().filter(|it| it.1 != BigInt::ZERO).collect())).collect(),
        });
        prop_assert_eq!(found, Ok(expected));
    }

    #[test]
    fn a_start_counts_as_often_as_its_multiplicity(
        graph in graphs(),
        starts in vec((0..NODES, prop_oneof![0..3u128, any::<u128>()]), 0..4),
        modulus in 1..=u64::MAX,
    ) {
        let (game, starts) = (graph.game(), [&starts[..], &[(0, 1)]].concat());
        let mut layers = vec![HashMap::<_, BigUint>::new(); 5];
        for &(start, times) in starts.iter().filter(|it| it.1 > 0) {
            for path in graph.listed(&[start], 4).concat() {
                *layers[path.len() - 1].entry(game.at(path[path.len() - 1])).or_default() += times;
            }
        }
        let totals = || layers.iter().map(|layer| BigInt::from(layer.values().sum::<BigUint>()));
        let weighted = || starts.iter().map(|&(start, times)| (game.at(start), times.into()));
        let paths = || playcount::paths(&game).to(4).weighted_starts(weighted());
        prop_assert!(totals().eq(all(paths())));
        prop_assert!(totals().map(|it| it % modulus).eq(all(paths().modulus(modulus))));
        let signed = all(paths().weight(|_, _| -1).statistic(|_, _| 1));
        prop_assert_eq!(signed[3].get(&3).cloned().unwrap_or_default(), -totals().nth(3).unwrap());
        layers.retain(|layer| !layer.is_empty());
        prop_assert_eq!(all(playcount::layers(&game).to(4).weighted_starts(weighted())), layers);
    }

    #[test]
    fn layers_and_distances_equal_the_listed_paths(graph in graphs()) {
        let (game, mut seen) = (graph.game(), BTreeSet::new());
        let (mut layers, mut distances) = (Vec::new(), Vec::new());
        for paths in graph.listed(&[0], NODES as u64).into_iter().filter(|it| !it.is_empty()) {
            let mut layer = HashMap::<_, BigUint>::new();
            paths.iter().for_each(|path| *layer.entry(game.at(path[path.len() - 1])).or_default() += 1u32);
            let new = layer.keys().filter(|it| seen.insert(*it.state())).count() as u64;
            distances.extend((new > 0).then_some(new));
            layers.push(layer);
        }
        prop_assert_eq!(playcount::layers(&game).to(NODES as u64).collect::<Result<_>>(), Ok(layers));
        prop_assert_eq!(playcount::distances(&game).collect::<Result<_>>(), Ok(distances));
    }
}

/// Wide enough that threads share a layer, which the graphs above are not.
#[test]
fn wide_layers_carry_everything_on_any_threads() {
    let steps = |&at: &u32| [3 * at + 1, 5 * at + 2, at / 2].map(|it| it % 20_011);
    let weight = |at: u32, to: u32| i64::from(at % 5) * i64::from(to) - 20_000;
    let mut layer = HashMap::from([((0, 0), BigInt::from(1))]);
    for _ in 0..13 {
        for ((at, sum), paths) in std::mem::take(&mut layer) {
            for to in steps(&at) {
                *layer.entry((to, sum + i64::from(to % 2))).or_default() += &paths * weight(at, to);
            }
        }
    }
    let mut expected = BTreeMap::<i64, BigInt>::new();
    let ends = layer.into_iter().filter(|((at, _), _)| at % 3 == 0);
    ends.for_each(|((_, sum), paths)| *expected.entry(sum).or_default() += paths);
    for threads in [1, 2, 7] {
        let game = FnGame::new(0, steps);
        let paths = playcount::paths(&game).to(13).goal(|end| end.state() % 3 == 0);
        let paths = paths.weight(move |at, step| weight(*at.state(), *step.state()));
        let paths = paths.statistic(|_, step| (step.state() % 2).into());
        assert_eq!(on_threads(threads, || paths.last()), Some(Ok(expected.clone())));
    }
}

fn assert_published<T: ToString>(id: &str, terms: impl IntoIterator<Item = T>, compared: usize) {
    let terms: Vec<_> = terms.into_iter().take(compared).map(|it| it.to_string()).collect();
    let expected: Vec<_> = published(id)[..compared].iter().map(|it| it.1.to_string()).collect();
    assert_eq!(terms, expected, "{id}");
}

fn all<T>(terms: impl Iterator<Item = Result<T>>) -> Vec<T> {
    terms.map(Result::unwrap).collect()
}

#[test]
fn gessels_walks_and_excursions() {
    let walk = FnGame::new(vec![0i32, 0], |at| {
        let near = [(1, 0), (-1, 0), (1, 1), (-1, -1)].map(|(x, y)| vec![at[0] + x, at[1] + y]);
        near.into_iter().filter(|to| to[0] >= 0 && to[1] >= 0)
    });
    assert_published("A060900", all(playcount::paths(&walk).to(26)), 27);
    let returns = all(playcount::paths(&walk).to(42).goal_positions([walk.clone()]));
    assert_published("A135404", returns.iter().step_by(2), 22);
}

#[test]
fn linear_extensions_of_boxes() {
    let stacks = FnGame::new(vec![0i32; 4], |at| {
        let grows = [true, at[1] < at[0], at[2] < at[0], at[3] < at[1].min(at[2])];
        let grown = |stack| Vec::from_iter((0..4).map(|it| at[it] + i32::from(it == stack)));
        Vec::from_iter((0..4).filter(|&stack| grows[stack]).map(grown))
    });
    let boxes = playcount::paths(&stacks).to(60).goal(|end| end.state()[0] == end.state()[3]);
    assert_published("A114714", all(boxes).iter().step_by(4), 16);
}

#[test]
fn domino_tilings_leave_dead_ends_out() {
    let tilings = |n: i32| {
        // The column, and the columns whose next cell is covered.
        let board = FnGame::new(vec![0, 0], move |at: &Vec<i32>| {
            let lies_flat = at[0] + 1 < n && at[1] >> at[0] & 0b11 == 0;
            let after = [1, 2].map(|cell| vec![(at[0] + 1) % n, at[1] ^ cell << at[0]]);
            after.into_iter().take(1 + usize::from(lies_flat))
        });
        let whole = playcount::paths(&board).to((n * n) as u64).goal_positions([board.clone()]);
        whole.last().unwrap().unwrap()
    };
    assert_published("A004003", (0..).step_by(2).map(tilings), 6);
    assert_eq!(tilings(5), BigInt::ZERO);
}

#[test]
fn dyck_paths_by_area() {
    let walk = FnGame::new(0usize, |&at| at.checked_sub(1).into_iter().chain([at + 1]));
    let paths = playcount::paths(&walk).to(16).goal_positions([walk.clone()]);
    let area = |from: usize, to: usize| if to > from { from as i64 } else { 0 };
    let rows = all(paths.statistic(move |at, step| area(*at.state(), *step.state())));
    assert_published("A227543", rows.into_iter().flat_map(BTreeMap::into_values), 64);
}

#[test]
fn maximal_chains_of_the_bruhat_order() {
    let covers = |items: &Vec<i32>| {
        let pairs = (0..items.len()).flat_map(|j| (0..j).map(move |i| (i, j)));
        let is_cover = |&(i, j): &(usize, usize)| {
            items[i] < items[j]
                && !items[i + 1..j].iter().any(|it| (items[i]..items[j]).contains(it))
        };
        let swapped = |(i, j)| {
            let mut items = items.clone();
            items.swap(i, j);
            items
        };
        Vec::from_iter(pairs.filter(is_cover).map(swapped))
    };
    let chains =
        |n| playcount::paths(&FnGame::new((0..n).collect(), covers)).last().unwrap().unwrap();
    assert_published("A061710", (1..).map(chains), 7);
}

#[test]
fn saturated_chains_of_dyck_paths_start_anywhere() {
    let chains = |n: i32| {
        // The rows of a diagram inside a staircase.
        let grown = move |rows: &Vec<i32>| {
            let fits = |&row: &usize| {
                rows[row] < n - 1 - row as i32 && (row == 0 || rows[row] < rows[row - 1])
            };
            let grow =
                |row| Vec::from_iter((0..rows.len()).map(|it| rows[it] + i32::from(it == row)));
            Vec::from_iter((0..rows.len()).filter(fits).map(grow))
        };
        let game = FnGame::new(vec![0; n as usize], grown);
        let everywhere = all(playcount::layers(&game)).into_iter().flat_map(HashMap::into_keys);
        all(playcount::paths(&game).starts(everywhere)).iter().sum::<BigInt>()
    };
    assert_published("A166860", (0..).map(chains), 9);
}

#[test]
fn the_eight_puzzle() {
    // Four bits for each square, from the blank in a corner.
    let puzzle = FnGame::new(0x8_7654_3210usize, |&tiles| {
        let tile = move |square: usize| tiles >> (4 * square) & 15;
        let blank = (0..9).find(|&square| tile(square) == 0).unwrap();
        let beside =
            move |&it: &usize| (it / 3).abs_diff(blank / 3) + (it % 3).abs_diff(blank % 3) == 1;
        (0..9).filter(beside).map(move |it| tiles ^ tile(it) << (4 * it) ^ tile(it) << (4 * blank))
    });
    assert_published("A089473", all(playcount::distances(&puzzle)), 32);
}

#[test]
fn a_modulus_reduces_a_census_and_the_counts_by_length() {
    for start in ["kayles:9", "nim:5,6,3", "piles:14", "mozes:-7,10"].map(position) {
        let rows = all(playcount::census(&start));
        let residues = all(playcount::census(&start).modulus(97));
        let reduced =
            rows.iter().map(|it| (it.positions(), it.paths() % 97u32, it.ended() % 97u32));
        let found =
            residues.iter().map(|it| (it.positions(), it.paths().clone(), it.ended().clone()));
        assert!(reduced.eq(found));
        for engine in [Engine::Search, Engine::Sweep] {
            let by_length =
                Context::new().choose_engine(engine).count_by_length_mod(&start, 97).unwrap();
            let exact = playcount::count_by_length(&start).unwrap().into_iter();
            assert!(
                exact
                    .map(|(moves, it)| (moves, it % 97u32))
                    .eq(by_length.into_iter().map(|(moves, it)| (moves, it.into())))
            );
        }
    }
}

#[test]
fn what_cannot_be_answered_is_an_error() {
    fn kind<T>(terms: impl Iterator<Item = Result<T>>) -> Option<ErrorKind> {
        terms.last()?.err().map(|error| error.kind())
    }
    let (ring, line) =
        (FnGame::new(0usize, |&at| [(at + 1) % 3]), FnGame::new(0usize, |&at| [at + 1]));
    let small = &mut Context::with_budget(Budget::new().with_memory(1 << 20));
    assert_eq!(kind(playcount::paths(&ring)), Some(ErrorKind::Cycle));
    assert_eq!(kind(small.paths(&line)), Some(ErrorKind::MemoryLimit));
    assert_eq!(kind(small.distances(&line)), Some(ErrorKind::MemoryLimit));
    assert_eq!(kind(playcount::paths(&ring).to(u64::MAX)), Some(ErrorKind::MemoryLimit));
    assert_eq!(kind(playcount::paths(&ring).to(3).modulus(0)), Some(ErrorKind::Invalid));
    assert_eq!(kind(playcount::paths(&ring).to(3).starts([])), Some(ErrorKind::Invalid));
    assert_eq!(
        kind(playcount::paths(&ring).to(3).starts([ring, line.clone()])),
        Some(ErrorKind::Invalid)
    );
    assert_eq!(
        kind(playcount::paths(&line).to(3).statistic(|_, _| i64::MAX)),
        Some(ErrorKind::TooLarge)
    );
}

#[test]
fn a_depth_may_be_raised_after_the_last_term() {
    let line = FnGame::new(0usize, |&at| [at + 1; 2]);
    let (mut paths, mut census) = (playcount::paths(&line).to(2), playcount::census(&line).to(2));
    assert_eq!((paths.by_ref().take(3).count(), census.by_ref().take(3).count()), (3, 3));
    assert_eq!(all(paths.to(4)), [8.into(), 16.into()]);
    assert!(all(census.to(4)).iter().map(|row| row.moves()).eq([3, 4]));
}
