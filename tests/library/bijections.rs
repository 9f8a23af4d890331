//! Each bijection from its other side: every object of the target, found by brute force.

use std::collections::HashSet;

use playcount::games::distinct_chips::DistinctChips;
use playcount::games::fusion::{self, Ballot, Fusion};
use playcount::games::merge::{self, History};
use playcount::games::sprouts::{
    Factorisation, LabelledTree, Move, NoncrossingTree, ParkingFunction, Sprouts,
};
use playcount::{ErrorKind, Position, list};

/// Every list of `length` items.
fn words<T: Copy>(items: &[T], length: u64) -> Vec<Vec<T>> {
    (0..length).fold(vec![vec![]], |words, _| {
        words
            .iter()
            .flat_map(|word| items.iter().map(move |&item| [word, &[item][..]].concat()))
            .collect()
    })
}

fn plays<P: Position<Move: std::hash::Hash>>(start: &P) -> HashSet<Vec<P::Move>> {
    list(start).map(Result::unwrap).collect()
}

/// `objects` and the plays of `start` correspond by these maps.
fn assert_bijection<P: Position<Move: std::hash::Hash>, T: PartialEq + std::fmt::Debug>(
    start: &P,
    objects: impl IntoIterator<Item = T>,
    to_play: impl Fn(&T) -> Vec<P::Move>,
    from_play: impl Fn(&[P::Move]) -> playcount::Result<T>,
) {
    let mut unmatched = plays(start);
    for object in objects {
        let play = to_play(&object);
        assert!(unmatched.remove(&play), "{object:?} gives {play:?}");
        assert_eq!(from_play(&play), Ok(object));
    }
    assert!(unmatched.is_empty(), "{unmatched:?}");
}

#[test]
fn sprouts_plays_are_factorisations_parking_functions_and_trees() {
    for n in 1..=5 {
        let start = Sprouts::new(n).unwrap();
        let pairs: Vec<_> = (1..=n).flat_map(|a| (a + 1..=n).map(move |b| (a, b))).collect();
        let edge_lists = words(&pairs, n - 1);

        let factorisations = edge_lists.iter().cloned().flat_map(Factorisation::new);
        assert_bijection(&start, factorisations, Factorisation::to_play, Factorisation::from_play);
        let cars = words(&Vec::from_iter(0..=n), n - 1).into_iter().flat_map(ParkingFunction::new);
        assert_bijection(&start, cars, ParkingFunction::to_play, ParkingFunction::from_play);
        let trees: HashSet<_> = edge_lists.iter().cloned().flat_map(LabelledTree::new).collect();
        assert_bijection(&start, trees, LabelledTree::to_play, LabelledTree::from_play);

        let noncrossing: HashSet<_> =
            edge_lists.into_iter().flat_map(NoncrossingTree::new).collect();
        let reached =
            plays(&start).iter().map(|play| NoncrossingTree::from_play(play).unwrap()).collect();
        assert_eq!(noncrossing, reached);
        assert_eq!(noncrossing.len(), [1, 1, 3, 12, 55][n as usize - 1]);
    }
}

/// Users store these, so the choice of bijection is fixed. The differences 2, 3, 1 modulo 5 are the
/// Prüfer code 3, 4, 2.
#[test]
fn a_parking_function_has_pollaks_tree() {
    let tree = LabelledTree::from(&ParkingFunction::new([1, 3, 1, 2]).unwrap());
    assert_eq!(tree.edges(), [(1, 3), (2, 4), (2, 5), (3, 4)]);
}

#[test]
fn fusion_plays_are_ballot_strings() {
    for (zeros, ones) in (0..4).flat_map(|zeros| (0..8).map(move |ones| (zeros, ones))) {
        let start = Fusion::new(zeros, ones).unwrap();
        let strings = words(&[fusion::Move::X, fusion::Move::Y], zeros + ones / 2 * 2);
        let ballots = strings
            .into_iter()
            .flat_map(Ballot::new)
            .filter(|ballot| ballot.to_play(&start).is_ok());
        assert_bijection(
            &start,
            ballots,
            |ballot| ballot.to_play(&start).unwrap(),
            |play| Ballot::from_play(&start, play),
        );
    }
}

#[test]
fn splits_are_merges_backwards() {
    for n in 1..=5 {
        let merges = plays(&merge::Merge::new(n).unwrap());
        let histories = merges.iter().map(|play| History::from_merges(play).unwrap());
        assert_bijection(
            &DistinctChips::new([n]).unwrap(),
            histories,
            History::to_splits,
            History::from_splits,
        );
    }
}

#[test]
fn bad_plays_name_the_move_at_fault() {
    let error =
        ParkingFunction::from_play(&[2, 3].map(|end| Move { low: 1, high: end })).unwrap_err();
    assert!(error.to_string().starts_with("move 2"), "{error}");
    let unfinished = Ballot::from_play(&Fusion::new(3, 0).unwrap(), &[fusion::Move::X]);
    assert_eq!(unfinished.unwrap_err().kind(), ErrorKind::UnfinishedPlay);
    assert_eq!("XYY".parse::<Ballot>().unwrap_err().to_string(), "Y leads X at letter 3");
}
