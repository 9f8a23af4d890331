//! Games that fall apart, written as a user would, against search and published terms.

mod built_in;
mod failing_rules;
mod true_facts;

use std::ops::ControlFlow;
use std::sync::Arc;

use playcount::Shortcuts;
use playcount::games::{AnyPosition, chocolate::Chocolate, grundy::Grundy, nim::Nim, piles::Piles};
use playcount::numbers::{Product, to_decimal};
use playcount::{
    BigUint, Budget, Cancel, Context, Error, ErrorKind, Mode, Position, Result, Search, Sum,
    check_laws, count, count_by_length, count_mod, lengths, nim_value, rank, sample, winner,
    winning_moves,
};
use proptest::prelude::*;

use crate::support::{position, published, rows, seeded, sha256};

/// For each kind of token, what it can turn into.
type Table = Vec<Vec<Vec<usize>>>;

/// How a game reports its components.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Style {
    Singles,
    /// Even of one token, or of none.
    Always,
    FirstAndRest,
    /// Wrongly: without the last token.
    Lossy,
    /// Wrongly: with equal tokens as one.
    Merged,
}

/// Tokens side by side. A move replaces one by a list of its table.
#[derive(Clone, Debug, Eq)]
struct Tokens {
    table: Arc<Table>,
    style: Style,
    tokens: Vec<usize>,
}

/// No context here sees two tables.
impl PartialEq for Tokens {
    fn eq(&self, other: &Self) -> bool {
        self.tokens == other.tokens
    }
}

impl std::hash::Hash for Tokens {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.tokens.hash(state);
    }
}

impl Tokens {
    fn new(table: Table, style: Style, tokens: &[usize]) -> Self {
        Self { table: Arc::new(table), style, tokens: tokens.to_vec() }
    }

    fn with(&self, tokens: &[usize]) -> Self {
        Self { tokens: tokens.to_vec(), table: self.table.clone(), style: self.style }
    }
}

impl Position for Tokens {
    type Move = (usize, usize);

    fn moves(&self) -> impl Iterator<Item = Self::Move> {
        let places = self.tokens.iter().enumerate();
        places.flat_map(|(place, &kind)| (0..self.table[kind].len()).map(move |to| (place, to)))
    }

    fn play(&self, &(place, to): &Self::Move) -> Result<Self> {
        let parts = self.tokens.get(place).and_then(|&kind| self.table[kind].get(to));
        let parts = parts.ok_or_else(|| Error::illegal_move("no such move"))?;
        Ok(self.with(&[&self.tokens[..place], parts, &self.tokens[place + 1..]].concat()))
    }

    fn canonical(&self) -> Option<Self> {
        let mut sorted = self.clone();
        sorted.tokens.sort_unstable();
        Some(sorted)
    }

    fn components(&self) -> Option<Vec<Self>> {
        let mut singles: Vec<Self> = self.tokens.chunks(1).map(|one| self.with(one)).collect();
        match self.style {
            Style::Always => {}
            _ if singles.len() < 2 => return None,
            Style::Singles => {}
            Style::FirstAndRest => {
                return Some(vec![singles.remove(0), self.with(&self.tokens[1..])]);
            }
            Style::Lossy => drop(singles.pop()),
            Style::Merged => singles.dedup(),
        }
        Some(singles)
    }
}

fn kayles(pins: usize) -> Tokens {
    let options = |n: usize| {
        let rests = n.saturating_sub(2)..n;
        rests.flat_map(|rest| (0..=rest).map(move |left| vec![left, rest - left])).collect()
    };
    Tokens::new((0..=pins).map(options).collect(), Style::Singles, &[pins])
}

/// Every part of a token is smaller, and all together no larger, so that search stays small.
fn random_game() -> impl Strategy<Value = Tokens> {
    let options = prop::collection::vec(prop::collection::vec(0..100usize, 0..4), 0..4);
    let table = prop::collection::vec(options, 10).prop_map(|mut table| {
        table[0].clear();
        for (kind, options) in table.iter_mut().enumerate() {
            for parts in options {
                let mut left = kind;
                for part in parts {
                    *part = (*part % kind).min(left);
                    left -= *part;
                }
            }
        }
        table
    });
    let style = prop::sample::select(vec![Style::Singles, Style::Always, Style::FirstAndRest]);
    (table, style, prop::collection::vec(0..10usize, 0..4))
        .prop_map(|(table, style, tokens)| Tokens::new(table, style, &tokens))
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_engine_equals_search(
        game in random_game(),
        modulus in prop_oneof![1..400u64, 1..=u64::MAX],
        seed: u64,
    ) {
        let plain = Search::with_canonical(game.clone());
        // One context, so that each question also meets what the others left.
        let mut context = Context::new();
        prop_assert_eq!(context.count_mod(&game, modulus)?, count_mod(&plain, modulus)?);
        prop_assert_eq!(context.count(&game)?, count(&plain)?);
        prop_assert_eq!(context.count_by_length(&game)?, count_by_length(&plain)?);
        prop_assert_eq!(context.lengths(&game)?, lengths(&plain)?);
        prop_assert_eq!(context.nim_value(&game)?, nim_value(&plain)?);
        for mode in [Mode::Normal, Mode::Misere] {
            prop_assert_eq!(context.winning_moves(&game, mode)?, winning_moves(&plain, mode)?);
        }
        let play = context.sample(&game, seed)?;
        prop_assert_eq!(&play, &sample(&plain, seed)?);
        prop_assert_eq!(rank(&game, &play)?, rank(&plain, &play)?);
    }
}

#[test]
fn counts_past_a_word_are_ranked_as_search_ranks_them() {
    // Plays of many lengths, then plays of one length, and then both.
    let steps: Table = (0..=60).map(|n| (n - n.min(3)..n).map(|to| vec![to]).collect()).collect();
    let twins: Table = (0..=60).map(|n| vec![vec![n.max(1) - 1]; 3 * n.min(1)]).collect();
    let mixed: Table = [&steps[..=9], &twins[10..]].concat();
    for (table, tokens) in [(steps, &[60, 41, 4][..]), (twins, &[30, 30, 9]), (mixed, &[60, 59, 8])]
    {
        let game = Tokens::new(table, Style::Singles, tokens);
        let plain = Search::with_canonical(game.clone());
        let plays = count(&plain).unwrap();
        assert!(plays.bits() > 128);
        assert_eq!(count(&game).as_ref(), Ok(&plays));
        assert_eq!(count_by_length(&game), count_by_length(&plain));
        for modulus in [7, 1 << 40, 1_000_000_007, u64::MAX] {
            assert_eq!(count_mod(&game, modulus).map(BigUint::from), Ok(&plays % modulus));
        }
        let play = sample(&game, 3).unwrap();
        assert_eq!(Ok(&play), sample(&plain, 3).as_ref());
        assert_eq!(rank(&game, &play), rank(&plain, &play));
    }
}

#[test]
fn splitting_a_pile_into_any_number_gives_a327698() {
    fn partitions(n: usize, largest: usize) -> Vec<Vec<usize>> {
        let with = |part| {
            partitions(n - part, part).into_iter().map(move |rest| [vec![part], rest].concat())
        };
        if n == 0 { vec![vec![]] } else { (1..=largest.min(n)).flat_map(with).collect() }
    }
    let terms = published("A327698");
    let last = terms.last().unwrap().0;
    let table = (0..=last as usize).map(|n| if n < 2 { vec![] } else { partitions(n, n - 1) });
    let game = Tokens::new(table.collect(), Style::Singles, &[]);
    let mut found = Vec::new();
    let keep = |n, plays| {
        found.push((n, plays));
        ControlFlow::Continue(())
    };
    Context::new().count_each(1..=last, |n| Ok(game.with(&[n as usize])), None, keep).unwrap();
    assert_eq!(found, terms);
}

#[test]
fn kayles_has_the_published_nim_values_and_plays() {
    let (game, mut context) = (kayles(200), Context::new());
    for (pins, value) in published("A002186") {
        let found = context.nim_value(&game.with(&[pins as usize])).unwrap();
        assert_eq!(BigUint::from(found.get()), value);
    }
    let row = rows("heap-digests.tsv").into_iter().find(|row| row[0] == "kayles:200").unwrap();
    assert_eq!(sha256(to_decimal(&context.count(&game).unwrap())), row[2]);
}

fn check_residues(is_wanted: impl Fn(&str) -> bool) {
    for row in rows("residues.tsv").iter().filter(|row| is_wanted(&row[0])) {
        let residue = count_mod(&position(&row[0]), row[1].parse().unwrap()).unwrap();
        assert_eq!(residue.to_string(), row[2], "{row:?}");
    }
}

#[test]
fn residues_match_an_independent_program() {
    check_residues(|start| start.starts_with("chocolate") && !start.contains("1000x"));
}

#[test]
#[ignore = "slow"]
fn large_residues_and_counts_match_an_independent_program() {
    check_residues(|start| start.starts_with("grundy") || start.contains("1000x"));
    let row = &rows("heap-digests.tsv")[0];
    let digits = to_decimal(&count(&position(&row[0])).unwrap());
    assert_eq!([digits.len().to_string(), sha256(digits)], row[1..]);
}

#[test]
fn the_laws_catch_a_wrong_decomposition() {
    check_laws(&kayles(5)).unwrap();
    for style in [Style::Lossy, Style::Merged] {
        let error = check_laws(&Tokens { style, ..kayles(5) }).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BrokenLaw);
        assert!(error.to_string().contains("`components`"), "{error}");
    }

    /// Equal piles are not told apart in this game, so it is no sum.
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    struct NoSum(Piles);
    impl Position for NoSum {
        type Move = <Piles as Position>::Move;
        fn moves(&self) -> impl Iterator<Item = Self::Move> {
            self.0.moves()
        }
        fn play(&self, mv: &Self::Move) -> Result<Self> {
            self.0.play(mv).map(Self)
        }
        fn components(&self) -> Option<Vec<Self>> {
            Some(self.0.sizes().map(|size| Self(Piles::new([size]).unwrap())).collect())
        }
    }
    check_laws(&NoSum(Piles::new([3]).unwrap())).unwrap();
    let error = check_laws(&NoSum(Piles::new([4]).unwrap())).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BrokenLaw);
}

#[test]
fn two_different_games_add() {
    let sum = |left: &str, right: &str| Sum::new(position(left), position(right));
    for (left, right) in
        [("grundy:7", "nim:2,1"), ("piles:4", "chocolate:2x2"), ("sprouts:3", "footsteps:2")]
    {
        check_laws(&sum(left, right)).unwrap();
    }
    // Far past search, where one game can hold both.
    let apart = Sum::new(Nim::new([40, 30]).unwrap(), Nim::new([50, 7]).unwrap());
    assert_eq!(count(&apart), count(&Nim::new([40, 30, 50, 7]).unwrap()));
    let bars = Sum::new(Chocolate::new(9, 9).unwrap(), Chocolate::new(1, 300).unwrap());
    assert_eq!(count(&bars), count(&position("chocolate:9x9,1x300")));
    let mixed = Sum::new(Grundy::new([60]).unwrap(), Chocolate::new(1, 400).unwrap());
    let exact = count(&mixed).unwrap();
    assert_eq!(count_mod(&mixed, 1_000_003).map(BigUint::from), Ok(&exact % 1_000_003u32));
    assert_eq!(
        winner(&sum("footsteps:2", "nim:1"), Mode::Normal).unwrap_err().kind(),
        ErrorKind::Unsupported
    );
}

#[test]
fn built_in_sums_agree_with_their_recursions_and_their_residues() {
    for text in [
        "nim:30,29,28",
        "nim:300,3,2",
        "nim:9,8,8,7,1",
        "nim:70,90",
        "nim:1*12,2",
        "grundy:30,20,3*3",
        "wythoff:90,3",
        "wythoff:130,14",
        "distinct-piles:2*40,90",
        "chocolate:2x2*20,7x9",
    ] {
        let start: AnyPosition = position(text);
        let plays = count(&start).unwrap();
        assert_eq!(start.count_by_recursion().as_ref(), Ok(&plays), "{text}");
        for modulus in [1, 4, 7, 30_030, 1_000_000_007, u64::MAX] {
            assert_eq!(
                count_mod(&start, modulus).map(BigUint::from),
                Ok(&plays % modulus),
                "{text}"
            );
        }
    }
    for text in [
        "nim:60*5",
        "nim:900,40,3",
        "nim:1*300,2*9",
        "nim:500,499",
        "nim:2500,2500",
        "grundy:4*50,3*400,70",
    ] {
        let (start, modulus) = (position(text), 3 * 1_000_000_007u64);
        let plays: BigUint = count_by_length(&start).unwrap().into_values().sum();
        assert_eq!(count(&start).as_ref(), Ok(&plays), "{text}");
        assert_eq!(count_mod(&start, modulus).map(BigUint::from), Ok(plays % modulus), "{text}");
    }
}

#[test]
fn skipping_whole_components_changes_no_rank() {
    /// The same runs and counts, one by one.
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    struct Unskipped(AnyPosition);
    impl Position for Unskipped {
        type Move = <AnyPosition as Position>::Move;
        fn moves(&self) -> impl Iterator<Item = Self::Move> {
            self.0.moves()
        }
        fn play(&self, mv: &Self::Move) -> Result<Self> {
            self.0.play(mv).map(Self)
        }
        fn shortcuts(&self) -> &impl Shortcuts<Self> {
            self
        }
    }
    impl Shortcuts for Unskipped {
        fn runs(&self) -> impl Iterator<Item = playcount::Run<<Self as Position>::Move>> {
            self.0.shortcuts().runs()
        }
        fn count(&self, _: Option<u64>, context: &mut Context) -> Result<Option<BigUint>> {
            self.0.shortcuts().count(None, context)
        }
    }
    for text in ["sprouts:70/1-21,21-41", "chocolate:6x7,3x3*2", "distinct-piles:40,9,9"] {
        let (start, mut context) = (position(text), Context::new());
        let last = context.count(&start).unwrap() - 1u32;
        for rank in [BigUint::ZERO, &last / 3u32, &last * 5u32 / 7u32, last] {
            let play = context.unrank(&start, &rank).unwrap();
            assert_eq!(
                context.rank(&Unskipped(start.clone()), &play).as_ref(),
                Ok(&rank),
                "{text}"
            );
            assert_eq!(context.rank(&start, &play), Ok(rank), "{text}");
        }
    }
}

#[test]
fn a_game_that_returns_to_a_component_is_reported() {
    let game = Tokens::new(vec![vec![], vec![vec![0, 2]], vec![vec![1, 1]]], Style::Singles, &[2]);
    assert_eq!(count(&game).unwrap_err().kind(), ErrorKind::Cycle);
    assert_eq!(nim_value(&game).unwrap_err().kind(), ErrorKind::Cycle);
}

#[test]
fn the_engine_obeys_the_budget_and_goes_on() {
    let (game, cancel) = (kayles(120), Cancel::new());
    let mut context = Context::with_budget(Budget::new().with_memory(100_000));
    assert_eq!(context.count(&game).unwrap_err().kind(), ErrorKind::MemoryLimit);
    let flag = cancel.clone();
    context.set_budget(Budget::new().with_cancel(cancel).with_progress(move |_| flag.cancel()));
    assert_eq!(context.count(&game).unwrap_err().kind(), ErrorKind::Cancelled);
    context.set_budget(Budget::new());
    assert_eq!(context.count(&game), count(&game));
}

#[test]
fn a_closed_form_that_is_not_whole_is_an_error() {
    let (one, budget, big) = (Product::one, Budget::new(), BigUint::from(7u32).pow(40));
    for product in [
        one().power(0, -1),
        one().power(0, 1).power(0, -1),
        one().factorial(5, 1).power(7, -1),
        one().power(2, i64::MAX).power(3, i64::MIN),
        one().big_power(&big, 1).power(7, -41),
        one().big_power(&big, 1).power(3, -1),
    ] {
        assert_eq!(
            product.evaluate(&budget).unwrap_err().kind(),
            ErrorKind::Invalid,
            "{product:?}"
        );
        assert_eq!(product.modulo(10, &budget).unwrap_err().kind(), ErrorKind::Invalid);
    }
    assert_eq!(one().big_power(&big, 1).power(7, -39).evaluate(&budget), Ok(7u32.into()));
    let huge = Product::side_by_side([(0, one().power(3, i64::MAX), u64::MAX)]);
    assert_eq!(huge.modulo(10, &budget).unwrap_err().kind(), ErrorKind::TooLarge);
}
