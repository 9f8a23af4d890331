//! Mozes' game on graphs, and the rings and paths that are counted with no search.

use std::collections::HashMap;

use playcount::Shortcuts;
use playcount::games::mozes::Mozes;
use playcount::games::mozes_graph::{Graph, Move, MozesGraph};
use playcount::{BigUint, Budget, Context, ErrorKind, Position, Search, count, count_mod};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::{position, published, rows, seeded};

fn start(text: &str) -> MozesGraph {
    format!("mozes-graph:{text}").parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn searched<P: Position>(position: &P) -> BigUint {
    count(&Search::new(position.clone())).unwrap()
}

/// The count, if the position's shortcut gives one.
fn direct(position: &impl Position) -> Option<BigUint> {
    position.shortcuts().count(None, &mut Context::new()).unwrap()
}

#[test]
fn the_reference_positions_have_their_lengths_and_plays() {
    for row in rows("graphs.tsv") {
        let start = position(&row[0]);
        assert_eq!(start.to_string(), row[0]);
        assert_eq!(playcount::lengths(&start).unwrap().longest().to_string(), row[1], "{start}");
        assert_eq!(count(&start).unwrap().to_string(), row[2], "{start}");
        assert_eq!(searched(&start).to_string(), row[2], "{start}");
    }
}

#[test]
fn the_a_and_b_diagrams_give_the_published_terms() {
    for (n, term) in published("A005118").into_iter().filter(|(n, _)| *n > 1) {
        assert_eq!(direct(&start(&format!("a{}", n - 1))), Some(term));
    }
    for (n, term) in published("A039622").into_iter().skip(1) {
        assert_eq!(direct(&start(&format!("b{n}"))), Some(term));
    }
    assert_eq!(count_mod(&start("a1000"), 1000), Ok(0));
}

#[test]
fn a_census_of_a_path_sums_to_a246865() {
    for (n, term) in published("A246865").into_iter().filter(|(n, _)| (2..=8).contains(n)) {
        let rows = playcount::census(&start(&format!("a{}", n - 1)));
        assert_eq!(rows.map(|row| row.unwrap().paths().clone()).sum::<BigUint>(), term);
    }
}

#[test]
#[ignore = "sweeps 2.9 million positions"]
fn e7_has_its_plays() {
    assert_eq!(count(&start("e7")).unwrap().to_string(), "1200213973739822008453989255900");
}

#[test]
fn a_ring_counts_the_tableaux_of_a_rectangle() {
    let ring = |a: u64, b: u64| position(&format!("mozes:-1,0*{},2,0*{}", a - 1, b - 1));
    for (n, term) in published("A039622").into_iter().skip(1) {
        assert_eq!(direct(&ring(n, n)), Some(term));
    }
    for (n, term) in published("A000108").into_iter().skip(1) {
        assert_eq!(direct(&ring(2, n)), Some(term));
    }
    assert_eq!(direct(&ring(3, 4)), Some(searched(&ring(3, 4))));
}

#[test]
fn a_zigzag_path_counts_alternating_permutations() {
    // Each vertex is played once, the odd ones before their neighbours: Euler's number A000111(15).
    let path = zigzag(15);
    assert_eq!(
        (playcount::lengths(&path).unwrap().longest(), direct(&path)),
        (15, Some(1_903_757_312u32.into()))
    );
}

fn zigzag(vertices: usize) -> MozesGraph {
    start(&format!("a{vertices}@2,-3{},2", ",5,-3".repeat((vertices - 3) / 2)))
}

#[test]
fn search_takes_over_from_transitions_that_do_not_fit() {
    let small = || Context::with_budget(Budget::new().with_memory(300_000));
    assert_eq!(zigzag(15).shortcuts().count(None, &mut small()), Ok(None));
    assert_eq!(small().count(&zigzag(15)), Ok(1_903_757_312u32.into()));
}

#[test]
fn a_ring_with_many_formulas_in_reach_is_counted_rightly() {
    let ring = position("mozes:-1*7,9");
    assert_eq!(direct(&ring), None);
    assert_eq!(count(&ring), Ok(searched(&ring)));
}

#[test]
fn the_laws_hold() {
    let starts = "a1 a3 b3 d4 g2 f4@0,0,0,-1 e6@-1,0*5 d4@-100,1,-90,-3 0-1,2-3 0-2@-1,-1,-1 \
                  0-1,0-1@-7,10 0-1,1-2,2-0@0,0,0 2-0,1-3,3-0,2-1@-2,0,5,-2 d18@-1,0*17";
    for text in starts.split_whitespace() {
        playcount::check_laws(&start(text)).unwrap();
    }
}

#[test]
fn each_fault_is_named() {
    use ErrorKind::{Invalid, TooLarge};
    for (text, kind, cause) in [
        ("0-1,1-2,2-0,2-3@-1,3,2,-4", TooLarge, "never end"),
        ("0-1,1-2,2-0", TooLarge, "does not end within 1000000 moves"),
        ("e9", TooLarge, "does not end"),
        ("0-1,0-1,0-1", TooLarge, "2^63"),
        ("a1@-9223372036854775808", TooLarge, "2^63"),
        ("a3@-1,5,9223372036854775807", TooLarge, "2^63"),
        ("a1001", TooLarge, "at most 1000 vertices"),
        ("0-18446744073709551615", TooLarge, ""),
        ("a3@-1*99999999999", Invalid, "that is 3, not more"),
        ("a3@-1,2", Invalid, "that is 3, not 2"),
        ("a3@", Invalid, "is missing"),
        ("", Invalid, "the graph is missing"),
        ("0-1,1", Invalid, "`1` is not an edge"),
        ("0-1,1-1", Invalid, "to itself"),
        ("f5", Invalid, "no diagram `f5`"),
        ("a0", Invalid, "no diagram"),
        ("é8", Invalid, "no diagram"),
    ] {
        let error = format!("mozes-graph:{text}").parse::<MozesGraph>().unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{text}: {error}");
    }
    for (vertex, cause) in [(1, "holds 2"), (3, "from 0 to 2"), (99, "from 0 to 2")] {
        let error = start("a3@-1,2,-1").play(&Move { vertex }).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_position_is_three_words_and_knows_its_graph() {
    assert!(size_of::<MozesGraph>() <= 24 && start("e8").heap_bytes() == 0);
    assert_ne!(start("a4"), start("d4"));
    assert_ne!(start("a20"), start("d20"));
    assert_eq!(start("a20"), start("A20@-1*20"));
}

/// The rules as they are stated, or `None` for a play of over `depth` moves.
fn by_the_rules(
    edges: &[(usize, usize)],
    numbers: Vec<i128>,
    depth: u32,
    known: &mut HashMap<Vec<i128>, u128>,
) -> Option<u128> {
    if let Some(&plays) = known.get(&numbers) {
        return Some(plays);
    }
    let mut plays = 0;
    for vertex in (0..numbers.len()).filter(|&vertex| numbers[vertex] < 0) {
        let mut next = numbers.clone();
        next[vertex] = -numbers[vertex];
        for &(a, b) in edges.iter().filter(|&&(a, b)| a == vertex || b == vertex) {
            next[a + b - vertex] += numbers[vertex];
        }
        plays += by_the_rules(edges, next, depth.checked_sub(1)?, known)?;
    }
    known.insert(numbers, plays.max(1));
    Some(plays.max(1))
}

proptest! {
    #![proptest_config(seeded(300))]

    /// A scale of 20 moves positions in and out of the form with a byte for each number.
    #[test]
    fn any_graph_follows_the_rules(
        edges in vec((0..5usize, 1..5usize), 1..6),
        numbers in vec(-3..6i64, 5),
        scale in prop_oneof![Just(1), Just(20), Just(1 << 40)],
    ) {
        let edges: Vec<_> = edges.into_iter().map(|(a, step)| (a, (a + step) % 5)).collect();
        let graph = Graph::from_edges(edges.clone())?;
        let numbers: Vec<i64> = numbers[..graph.vertices()].iter().map(|y| y * scale).collect();
        let wide = numbers.iter().map(|&y| y.into()).collect();
        let Some(plays) = by_the_rules(&edges, wide, 25, &mut HashMap::new()) else { return Ok(()) };
        let start = MozesGraph::new(&graph, numbers)?;
        prop_assert_eq!(count(&start)?, plays.into());
        prop_assert_eq!(searched(&start), plays.into());
        let mut position = start.clone();
        for mv in playcount::sample(&start, 1)? {
            position = position.play(&mv)?;
            prop_assert_eq!(position.to_string().parse(), Ok(position.clone()));
        }
        prop_assert_eq!(playcount::Ends::single(position), playcount::ends(&start)?);
    }

    #[test]
    fn every_path_is_counted_with_no_search(sums in vec(0..12i64, 2..9), modulus in 1..5000u64) {
        let graph = format!("a{}", sums.len() - 1).parse()?;
        let path = MozesGraph::new(&graph, sums.windows(2).map(|pair| pair[1] - pair[0]))?;
        let plays = searched(&path);
        prop_assert_eq!(&plays % modulus, count_mod(&path, modulus)?.into());
        prop_assert_eq!(direct(&path), Some(plays));
    }

    #[test]
    fn so_is_every_ring_with_a_vertex_never_played(sums in vec(0..12i64, 3..7), total in 4..12i64) {
        let around: Vec<i64> = sums.iter().copied().chain([sums[0] + total]).collect();
        let ring = Mozes::new(around.windows(2).map(|pair| pair[1] - pair[0]))?;
        let play = playcount::list(&ring).next().expect("a play")?;
        let is_idle = |vertex| play.iter().all(|mv| mv.vertex != vertex);
        let plays = searched(&ring);
        prop_assert_eq!(&count(&ring)?, &plays);
        if (0..sums.len()).any(is_idle) {
            prop_assert_eq!(direct(&ring), Some(plays));
        }
    }
}
