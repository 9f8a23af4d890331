//! [`proptest`](mod@proptest) strategies for your own property tests. Needs the feature `proptest`.
//!
//! Each gives valid values only, is bounded by `size`, and shrinks toward smaller ones. A game's
//! strategy gives starting positions; put it in [`reachable`] for positions from the middle of a
//! game, or in [`with_play`] for whole plays. (FootSteps' bidding strategies are something else: see
//! [`games::footsteps`](crate::games::footsteps).)
//!
//! ```
//! use playcount::strategies::{chocolate, with_play};
//! use proptest::prelude::*;
//!
//! proptest!(|((bar, play) in with_play(chocolate(4)))| {
//!     let rank = playcount::rank(&bar, &play)?;
//!     prop_assert_eq!(playcount::unrank(&bar, &rank)?, play);
//! });
//! ```

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::engines::path::count_up_to;
use crate::error::Result;
#[cfg(feature = "sequences")]
use crate::games::AnyPosition;
use crate::games::chocolate::Chocolate;
use crate::games::distinct_chips::DistinctChips;
use crate::games::distinct_piles::DistinctPiles;
use crate::games::footsteps::FootSteps;
use crate::games::fusion::Fusion;
use crate::games::grundy::Grundy;
use crate::games::merge::Merge;
use crate::games::mozes::Mozes;
use crate::games::mozes_graph::{Graph, MozesGraph};
use crate::games::nim::Nim;
use crate::games::octal::Octal;
use crate::games::piles::Piles;
use crate::games::sprouts::Sprouts;
#[cfg(feature = "tokens")]
use crate::games::tokens::{Rule, TokenGame};
use crate::games::trivial::Trivial;
use crate::games::wythoff::Wythoff;
use crate::position::Position;

/// A larger `size` counts as this, which every game allows.
const MAX_SIZE: u64 = 500;
/// The most piles, heaps or vertices.
const MAX_PARTS: usize = 4;

/// Defines the strategy of each game from a strategy of arguments, and [`any_position`].
macro_rules! game_strategies {
    ($($(#[$doc:meta])* $name:ident -> $game:ty = |$size:ident| $arguments:expr => $build:expr;)*) => {
        $(
            $(#[$doc])*
            ///
            /// A `size` of 0 counts as 1, and one over 500 as 500.
            pub fn $name(size: u64) -> impl Strategy<Value = $game> {
                let $size = size.clamp(1, MAX_SIZE);
                $arguments.prop_filter_map("a valid position", |arguments| Result::ok($build(arguments)))
            }
        )*

        /// A starting position of any built-in game, from its own strategy with this `size`.
#[cfg(feature = "sequences")]
        pub fn any_position(size: u64) -> impl Strategy<Value = AnyPosition> {
            proptest::strategy::Union::new([$($name(size).prop_map_into().boxed()),*])
        }
    };
}

/// A token game of up to four places and six moves, with at most `size` tokens on a place at the start.
/// Each move gives fewer tokens than it takes, so every play ends.
#[cfg(feature = "tokens")]
pub fn token_game(size: u64) -> impl Strategy<Value = TokenGame> {
    let most = size.clamp(1, MAX_SIZE) as u32;
    let amount = || (0..MAX_PARTS, 0..=most.min(2));
    let rule =
        (amount(), 0..MAX_PARTS, proptest::option::of(amount()), proptest::option::of(amount()));
    (vec(0..=most, 1..=MAX_PARTS), vec(rule, 0..=6)).prop_filter_map(
        "a valid game",
        |(start, rules)| {
            let place = |number: usize| number % start.len();
            let rules = rules.into_iter().map(|((from, moved), to, at_least, at_most)| {
                let rule = Rule::new().take(place(from), moved + 1).give(place(to), moved);
                let rule = at_least
                    .into_iter()
                    .fold(rule, |rule, (it, tokens)| rule.at_least(place(it), tokens));
                at_most.into_iter().fold(rule, |rule, (it, tokens)| rule.at_most(place(it), tokens))
            });
            TokenGame::new(start.iter().copied().enumerate(), rules).ok()
        },
    )
}

game_strategies! {
    /// Up to four piles, with at most `size` chips in all.
    piles -> Piles = |size| parts(size) => Piles::new;
    /// Up to four piles, with at most `size` chips in all.
    distinct_piles -> DistinctPiles = |size| parts(size) => DistinctPiles::new;
    /// Up to four piles, with at most `size` chips in all.
    distinct_chips -> DistinctChips = |size| parts(size) => DistinctChips::new;
    /// The list 1 to n, for n at most `size`.
    merge -> Merge = |size| (1..=size) => Merge::new;
    /// A bar whose sides are at most `size`.
    chocolate -> Chocolate = |size| (1..=size, 1..=size) => |(rows, columns)| Chocolate::new(rows, columns);
    /// A circle of at most `size` notches.
    sprouts -> Sprouts = |size| (1..=size) => Sprouts::new;
    /// Two to four numbers from `-size` to `size`, or their negatives if those have the positive sum.
    mozes -> Mozes = |size| vec(-(size as i64)..=size as i64, 2..=MAX_PARTS) => ring;
    /// Up to four vertices, as edges or as a diagram, with plays of at most `size` moves, and 20.
    mozes_graph -> MozesGraph = |size| (graph(), vec(0..=size as i64, MAX_PARTS), vec(0..MAX_PARTS, 0..=size.min(20) as usize)) => unplayed;
    /// At most `size` zeros, and at most `size` ones.
    fusion -> Fusion = |size| (0..=size, 0..=size) => |(zeros, ones)| Fusion::new(zeros, ones);
    /// A heap of at most `size`.
    trivial -> Trivial = |size| (0..=size) => Trivial::new;
    /// Up to four heaps, each of at most `size`.
    nim -> Nim = |size| vec(0..=size, 1..=MAX_PARTS) => Nim::new;
    /// Two heaps, each of at most `size`.
    wythoff -> Wythoff = |size| (0..=size, 0..=size) => |(a, b)| Wythoff::new(a, b);
    /// Up to four heaps, with at most `size` matches in all.
    grundy -> Grundy = |size| parts(size) => Grundy::new;
    /// Any take-and-break game that takes at most four, on up to four heaps of at most `size` in all.
    octal -> Octal = |size| (code(), parts(size)) => |(code, heaps): (String, _)| Octal::new(&code.parse()?, heaps);
    /// The standard board, with at most `size` counters for each player.
    footsteps -> FootSteps = |size| (0..=size, 0..=size) => |(first, second)| FootSteps::new(first, second);
}

fn code() -> impl Strategy<Value = String> {
    prop_oneof![
        4 => r"octal(-rows)?:[04]\.[0-7]{1,4}",
        1 => "subtraction:[1-4](,[1-4]){0,2}",
        1 => "kayles|dawson",
    ]
}

/// Positive parts, each cut down to what the earlier ones leave of `total`.
fn parts(total: u64) -> impl Strategy<Value = Vec<u64>> {
    vec(1..=total, 1..=MAX_PARTS).prop_map(move |wanted| {
        let mut left = total;
        let cut = wanted.into_iter().map(|part| {
            let part = part.min(left);
            left -= part;
            part
        });
        cut.filter(|&part| part > 0).collect()
    })
}

fn ring(numbers: Vec<i64>) -> Result<Mozes> {
    let sign = numbers.iter().sum::<i64>().signum();
    Mozes::new(numbers.iter().map(|number| sign * number))
}

fn graph() -> impl Strategy<Value = Result<Graph>> {
    let edge =
        (0..MAX_PARTS, 1..MAX_PARTS).prop_map(|(from, step)| (from, (from + step) % MAX_PARTS));
    let names = proptest::sample::select(&["a1", "a4", "b3", "b4", "d4", "f4", "g2"][..]);
    prop_oneof![names.prop_map(str::parse), vec(edge, 1..=5).prop_map(Graph::from_edges)]
}

/// Takes moves back from an end, so that the game is sure to have one.
fn unplayed(
    (graph, mut numbers, moves): (Result<Graph>, Vec<i64>, Vec<usize>),
) -> Result<MozesGraph> {
    let graph = graph?;
    numbers.truncate(graph.vertices());
    for vertex in moves.into_iter().map(|vertex| vertex % graph.vertices()) {
        // Large numbers stay as they are, so that none overflows.
        if let number @ 1..=0xFFFF_FFFF = numbers[vertex] {
            numbers[vertex] = -number;
            graph
                .neighbours(vertex)
                .for_each(|(to, times)| numbers[to] += number * i64::from(times));
        }
    }
    MozesGraph::new(&graph, numbers)
}

/// Plays `choices`, each among the first moves of its position, for as long as there are moves.
fn follow<P: Position>(
    start: &P,
    choices: impl Iterator<Item = Option<Index>>,
) -> (Vec<P::Move>, P) {
    const FIRST_MOVES: usize = 1000;
    let (mut moves, mut position) = (Vec::new(), start.clone());
    for choice in choices {
        let wanted = choice
            .map_or(0, |choice| choice.index(count_up_to(position.moves(), FIRST_MOVES).max(1)));
        let Some(mv) = position.moves().nth(wanted) else { break };
        let Ok(next) = position.play(&mv) else { break };
        moves.push(mv);
        position = next;
    }
    (moves, position)
}

/// A position up to `moves` moves after one of `starts`, which may be your own game's. It shrinks
/// toward fewer and earlier moves, and chooses each among the first thousand.
///
/// ```
/// use playcount::strategies::{reachable, sprouts};
/// # use proptest::prelude::*;
///
/// proptest!(|(circle in reachable(sprouts(9), 4))| {
///     prop_assert!(circle.joined().count() <= 4);
/// });
/// ```
pub fn reachable<P: Position>(
    starts: impl Strategy<Value = P>,
    moves: u64,
) -> impl Strategy<Value = P> {
    (starts, vec(any::<Index>(), 0..=moves.min(MAX_SIZE) as usize))
        .prop_map(|(start, choices)| follow(&start, choices.into_iter().map(Some)).1)
}

/// One of `starts`, which may be your own game's, with a whole play from it. The play shrinks toward
/// the first one. It is not uniform: for that, use [`sample`](crate::sample).
///
/// Its first 500 moves are each chosen among the first thousand, and any later one is the first. A
/// start whose play passes 100,000 moves is rejected.
pub fn with_play<P: Position>(
    starts: impl Strategy<Value = P>,
) -> impl Strategy<Value = (P, Vec<P::Move>)> {
    const LONGEST: usize = 100_000;
    (starts, vec(any::<Index>(), 0..=MAX_SIZE as usize)).prop_filter_map(
        "a whole play",
        |(start, choices)| {
            let choices = choices.into_iter().map(Some).chain(std::iter::repeat(None));
            let (play, end) = follow(&start, choices.take(LONGEST));
            end.is_finished().then_some((start, play))
        },
    )
}
