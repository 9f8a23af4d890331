//! In how many ways can this game be played? This crate answers exactly, at any size. Each game is a
//! small [`Position`] type, with a memoized recursion that is checked against its closed form, where one
//! is known. The same rules then list, rank, sample and solve it.
//!
//! ```
//! use playcount::games::{chocolate, sprouts::Sprouts};
//!
//! assert_eq!(chocolate::plays(4, 4), Ok(63_352_393_728u64.into()));
//!
//! let start = Sprouts::new(6).unwrap();
//! assert_eq!(start.count_by_recursion(), playcount::count(&start)); // 1296 both ways
//! assert_eq!(playcount::sample(&start, 1).unwrap().len(), 5); // a uniformly random play
//! ```
//!
//! | game | module | recursion | closed form | OEIS |
//! | --- | --- | --- | --- | --- |
//! | tailless vectors, of sum k with j entries | [`numbers::tailless`] | ν(k,j) = ν(k−1,j−1) + ν(k−1,j) | C(k−1, j−1) | A007318 |
//! | splitting piles of n chips | [`games::piles`] | the sum over all splits | none known | A002846 |
//! | the same, with labelled chips | [`games::distinct_chips`] | ½ Σ C(n,i) C(n−2,i−1) a(i) a(n−i) | n!(n−1)!/2ⁿ⁻¹ | A006472 |
//! | Chocolate Break, m×n | [`games::chocolate`] | Σ C(mn−2, in−1) A(i,n) A(m−i,n), over rows and columns | none known | A261964 |
//! | Planted Brussel Sprouts | [`games::sprouts`] | (n/2) Σ C(n−2,i−1) a(i) a(n−i) | nⁿ⁻² | A000272 |
//! | Mozes' game of numbers | [`games::mozes`] | the sum over negative vertices | C(2km, ma), for the ring (−a, 2k+1, a−2k, 0, …) of m + 2 | A007318 |
//! | Binary Fusion, i zeros and 2k ones | [`games::fusion`] | f(i,n) = f(i−1,n) + f(i+1,n−2) | (i+1)/(i+k+1) · C(i+2k, k): the Catalan numbers at i = 0 | A009766, A000108 |
//!
//! FootSteps and the Nim family are in [`games`] too. An identity is a property test:
//!
//! ```
//! use playcount::{games::fusion, numbers::binomial};
//!
//! proptest::proptest!(|(k in 1..200u64)| {
//!     let catalan = binomial(2 * k, k)? / (k + 1);
//!     proptest::prop_assert_eq!(fusion::plays(0, 2 * k)?, catalan);
//! });
//! ```
//!
//! For a game of your own, give the states after each move. `docs/guide.md` follows such a game from its
//! rules to its formula, and `docs/python.md` does the same in Python.
//!
//! ```
//! // Go down 50 stairs, one or two at a time.
//! let stairs = playcount::FnGame::new(50u32, |&n| (1..=n.min(2)).map(move |step| n - step));
//! assert_eq!(playcount::count(&stairs), Ok(20_365_011_074u64.into()));
//! ```
//!
//! # Where things are
//!
//! | to | use |
//! | --- | --- |
//! | define a game | [`Position`], [`FnGame`] or [`TokenGame`], and [`check_laws`] to test it |
//! | make it fast | [`Position::canonical`], [`Position::components`], [`Position::closed_form`], [`Shortcuts`] |
//! | play two games side by side | [`Sum`] |
//! | count | [`count`], [`count_mod`], [`count_by_length`], [`count_by_end`], [`census`], [`lengths`], [`ends`] |
//! | count with a goal, weights or a statistic | [`paths`], and [`layers`] or [`distances`] for the positions on the way |
//! | prove a generating function, or cut a game down to a goal | [`Paths::generating_function`], [`Paths::solutions`] |
//! | reach single plays | [`list`], [`rank`], [`unrank`], [`sample`], [`replay`], [`solutions`] |
//! | play perfectly | [`winner`], [`winning_moves`], [`nim_value`], [`fixed_winner`], [`choose_move`] |
//! | allow for draws | [`outcome`], [`best_moves`], [`count_by_outcome`], and [`retrograde`] if positions repeat |
//! | play for points | [`score`] |
//! | find the value of a partisan game | [`value`], [`partisan`] |
//! | ask a question of your own | [`fold`], [`fold_sums`] |
//! | set limits, cancel, or share work | the methods of the same names on a [`Context`], and [`Budget`] |
//! | use a built-in game | [`games`] |
//! | get OEIS tables, or check facts | [`sequences`], [`identities`] |
//! | find a formula for some terms | [`guess`] |
//! | read positions and numbers as people type them | [`typed`] |
//! | print a huge number quickly | [`count_in_decimal`], [`numbers::to_decimal`] |
//!
//! # Conventions
//!
//! - Sizes, indices of sequences and seeds are `u64`, places in a list `usize`, lengths of plays
//!   `u128`, and counts and ranks [`BigUint`].
//! - The position comes first among the arguments. Anything that can be asked for too much returns a
//!   [`Result`]; work past a limit is refused before it starts, where it can be estimated.
//! - A function without a [`Context`] makes its own, with a memory limit of 2 GiB.
//! - Large jobs run on [rayon](https://docs.rs/rayon)'s current pool. No result depends on its size.
//! - The order of moves, ranks and seeded samples are part of the API, and do not change.
//!
//! # Features
//!
//! With `default-features = false` the crate is its core: the built-in games, your own games, and
//! the questions about them. The first five features are on by default.
//!
//! | feature | adds |
//! | --- | --- |
//! | `footsteps` | FootSteps' strategies, equilibrium and tournaments |
//! | `guess` | formulas from terms, and proved generating functions |
//! | `partisan` | Conway's values of partisan games |
//! | `tokens` | games whose rules are data, and tilings and labellings |
//! | `sequences` | `AnyPosition`, the catalogue, templates, terms and identities, with `guess` and `tokens` |
//! | `serde` | serialising of positions, moves and results, and `LongRun`, which counts in a work folder |
//! | `cluster` | `Cluster`, for a `LongRun` on several machines |
//! | `proptest` | the module `strategies` |
//! | `cli` | the `playcount` program, with `serde` and `cluster` |

// Some private code serves only one feature. Without that feature it is not compiled to machine code.
#![cfg_attr(
    not(all(feature = "footsteps", feature = "partisan", feature = "sequences")),
    allow(dead_code, unused_imports, reason = "the default features check for unused code")
)]

mod analysis;
mod arith;
#[cfg(feature = "tokens")]
pub mod arrangements;
mod budget;
mod context;
mod engines;
mod error;
pub mod games;
#[cfg(feature = "guess")]
pub mod guess;
#[cfg(feature = "sequences")]
pub mod identities;
mod lazy;
#[cfg(feature = "serde")]
mod long_run;
pub mod numbers;
#[cfg(feature = "partisan")]
pub mod partisan;
mod position;
mod random;
mod recursion;
#[cfg(feature = "sequences")]
pub mod sequences;
#[cfg(feature = "serde")]
mod serial;
mod shortcuts;
mod sort;
#[cfg(feature = "proptest")]
pub mod strategies;
mod time_limit;
#[cfg(feature = "sequences")]
pub mod typed;

#[doc(no_inline)]
pub use num_bigint::{self, BigInt, BigUint};
#[doc(no_inline)]
pub use num_rational::{self, BigRational};

pub use analysis::{
    CensusRow, ChosenMove, Paths, Plays, Retrograde, Samples, Search, Solutions, best_moves,
    census, check_label, check_laws, choose_move, count, count_by_end, count_by_length,
    count_by_length_mod, count_by_outcome, count_in_decimal, count_mod, distances, end_positions,
    ends, fixed_winner, fold, fold_sums, layers, lengths, list, list_from, nim_value, outcome,
    paths, rank, replay, retrograde, sample, solutions, unrank, winner, winning_move,
    winning_moves,
};
pub use analysis::{Score, score};
pub use budget::{Budget, Cancel, Progress};
pub use context::Context;
#[doc(hidden)]
pub use context::Engine;
#[cfg(feature = "cluster")]
pub use engines::long::cluster::Cluster;
#[cfg(feature = "serde")]
pub use engines::long::store::LayerReport;
pub use error::{Error, ErrorKind, Result};
pub use games::fn_game::{FnGame, Step};
pub use games::sum::{Sum, SumMove};
#[cfg(feature = "tokens")]
pub use games::tokens::TokenGame;
#[cfg(feature = "serde")]
pub use long_run::{LongRun, Storable};
#[cfg(feature = "partisan")]
pub use partisan::value;
pub use position::{Ends, GameKind, Lengths, Mode, Nimber, Outcome, Player, Position, Run, Side};
pub use shortcuts::Shortcuts;

/// The Rust examples of the manual are tests. Each page has an item, so that a failure names it.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;

    #[doc = include_str!("../docs/games.md")]
    struct Games;

    #[doc = include_str!("../docs/own-games.md")]
    struct OwnGames;

    #[cfg(feature = "cluster")]
    #[doc = include_str!("../docs/questions.md")]
    struct Questions;

    #[doc = include_str!("../docs/partisan.md")]
    struct Partisan;

    #[doc = include_str!("../docs/sequences.md")]
    struct Sequences;

    /// The guide's steps build on each other, so they run as one program.
    #[doc = concat!("```\n", include_str!("../examples/polygon.rs"), "```")]
    ///
    /// That program must be the guide's code, line for line.
    ///
    /// ~~~
    /// let guide = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/guide.md"));
    /// let program = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/polygon.rs"));
    /// let steps = guide.split("```").filter_map(|block| block.strip_prefix("rust"));
    /// let shown: Vec<_> = steps.flat_map(str::lines).map(str::trim).filter(|line| !line.is_empty()).collect();
    /// let frame = ["//!", "fn main", "print!", "Ok(())"];
    /// let is_step = |line: &&str| !line.is_empty() && !frame.iter().any(|start| line.starts_with(start));
    /// let run: Vec<_> = program.lines().filter(|&line| line != "}").map(str::trim).filter(is_step).collect();
    /// assert_eq!(shown, run);
    /// ~~~
    struct Guide;
}
