//! Games with draws, and partisan games.

use std::collections::BTreeMap;

use playcount::Shortcuts;
use playcount::{
    BigUint, Context, ErrorKind, FnGame, Lengths, Mode, Outcome, Player, Position, Result, Search,
};

use crate::support::{published, small_positions};
use test_games::tic_tac_toe::{self, Board};

fn results([win, draw, loss]: [u32; 3]) -> BTreeMap<Outcome, BigUint> {
    [(Outcome::Win, win.into()), (Outcome::Draw, draw.into()), (Outcome::Loss, loss.into())].into()
}

fn assert_unsupported<T: std::fmt::Debug>(answer: Result<T>, cause: &str) {
    let error = answer.unwrap_err();
    let message = error.to_string();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
    assert!(message.contains(cause) && message.contains("`outcome`"), "{message}");
}

#[test]
fn tic_tac_toe_has_the_published_plays() {
    fn check<const N: u32>() {
        let term = |id| published(id).swap_remove(N as usize - 1).1;
        let start = Board::<N>::default();
        let ids =
            [(Outcome::Win, "A061527"), (Outcome::Loss, "A061528"), (Outcome::Draw, "A061529")];
        let expected = ids.map(|(outcome, id)| (outcome, term(id))).into();
        assert_eq!(playcount::count(&start), Ok(term("A061526")));
        assert_eq!(playcount::count_by_outcome(&start, Mode::Normal), Ok(expected));
    }
    check::<2>();
    check::<3>();
    let misere = playcount::count_by_outcome(&Board::<3>::default(), Mode::Misere);
    assert_eq!(misere, Ok(results([77_904, 46_080, 131_184])));
}

#[test]
fn tic_tac_toe_is_a_draw() {
    let (mut context, start) = (Context::new(), Board::<3>::default());
    let after = |moves: &[u32]| playcount::replay(&start, moves).unwrap();
    assert_eq!(context.outcome(&start, Mode::Normal), Ok(Outcome::Draw));
    assert_eq!(context.best_moves(&start, Mode::Normal), Ok((0..9).collect()));
    assert_eq!(context.best_moves(&after(&[0]), Mode::Normal), Ok(vec![4]));
    assert_eq!(context.best_moves(&after(&[4]), Mode::Normal), Ok(vec![0, 2, 6, 8]));
    // Who must avoid a line draws only from the centre.
    assert_eq!(context.best_moves(&start, Mode::Misere), Ok(vec![4]));
    assert_eq!(context.winning_moves(&start, Mode::Normal), Ok(vec![]));
    assert_eq!(context.fixed_winner(&start, Mode::Normal), Ok(None));
    assert_unsupported(context.winner(&start, Mode::Normal), "draws");
    assert_unsupported(context.nim_value(&start), "partisan");

    assert_eq!(context.winner(&after(&[0, 1]), Mode::Normal), Ok(Player::First));
    assert_eq!(context.winning_moves(&after(&[0, 1]), Mode::Normal), Ok(vec![3, 4, 6]));
    assert_eq!(context.best_moves(&after(&[0, 1, 4]), Mode::Normal).unwrap().len(), 6);
    context.check_laws(&after(&[0, 4, 8])).unwrap();
}

#[test]
fn random_tic_tac_toe_has_exact_chances() {
    let [x, o] = tic_tac_toe::chances(&Board::default()).unwrap();
    let drawn = -&x - o + playcount::BigInt::from(1);
    assert_eq!([x.to_string(), drawn.to_string()], ["737/1260", "8/63"]);
}

#[test]
fn domineering_has_a_winner_and_no_nim_value() {
    // The free squares, eight bits to a row, and whether the player to move lays upright.
    let board = |rows: u32, columns: u32, upright: bool| {
        let free = (0..rows).map(|row| ((1u64 << columns) - 1) << (8 * row)).sum();
        let lay = |&(free, upright): &(u64, bool)| {
            let dominoes = (0..48).map(move |at| (if upright { 0x101u64 } else { 3 }) << at);
            dominoes.filter(move |d| free & d == *d).map(move |d| (free ^ d, !upright))
        };
        FnGame::new((free, upright), lay).partisan()
    };
    let winners = |rows, columns| {
        [true, false]
            .map(|upright| playcount::winner(&board(rows, columns, upright), Mode::Normal).unwrap())
    };
    assert_eq!(winners(3, 3), [Player::First; 2]);
    assert_eq!(winners(4, 4), [Player::First; 2]);
    assert_eq!(winners(1, 4), [Player::Second, Player::First]);
    assert_unsupported(playcount::nim_value(&board(3, 3, true)), "partisan");
}

/// Two moves, each a bit. The play 0, 0 is drawn, and the game forgets to say that it is partisan.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Bits<const KNOWS_LENGTHS: bool>(Vec<bool>);

impl<const KNOWS_LENGTHS: bool> Position for Bits<KNOWS_LENGTHS> {
    type Move = bool;

    fn moves(&self) -> impl Iterator<Item = bool> {
        [false, true].into_iter().filter(|_| self.0.len() < 2)
    }

    fn play(&self, &bit: &bool) -> Result<Self> {
        if self.is_finished() {
            return Err(playcount::Error::illegal_move("the game is over"));
        }
        Ok(Self([&self.0[..], &[bit]].concat()))
    }

    fn ending(&self) -> Result<Option<Outcome>> {
        Ok((self.0 == [false, false]).then_some(Outcome::Draw))
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

impl<const KNOWS_LENGTHS: bool> Shortcuts for Bits<KNOWS_LENGTHS> {
    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        Ok(KNOWS_LENGTHS.then(|| Lengths::fixed(2 - self.0.len() as u128)))
    }
}

#[test]
fn an_ending_counts_without_the_kind_unless_a_shortcut_hides_it() {
    let start = Bits::<false>(vec![]);
    assert_eq!(playcount::count_by_outcome(&start, Mode::Normal), Ok(results([0, 1, 3])));
    assert_eq!(playcount::fixed_winner(&start, Mode::Normal), Ok(None));
    assert_unsupported(playcount::nim_value(&start), "a rule of its own");
    assert_eq!(playcount::check_laws(&start), Ok(()));
    let error = playcount::check_laws(&Bits::<true>(vec![])).unwrap_err();
    assert!(error.to_string().contains("needs the kind `Partisan`"), "{error}");
    let drawn = Bits::<true>(vec![false; 2]);
    assert_eq!(playcount::outcome(&drawn, Mode::Normal), Ok(Outcome::Draw));
    assert_eq!(playcount::fixed_winner(&drawn, Mode::Normal), Ok(None));
    let error = playcount::Sum::new(drawn, start).ending().unwrap_err();
    assert!(error.to_string().contains("no ending of their own"), "{error}");
}

#[test]
fn the_laws_catch_a_canonical_form_that_changes_an_ending() {
    let game = FnGame::new(0, |&n| if n == 0 { vec![1, 2] } else { vec![] })
        .with_ending(|&n| if n == 1 { Outcome::Draw } else { Outcome::Win });
    assert_eq!(playcount::check_laws(&game), Ok(()));
    let error = playcount::check_laws(&game.with_canonical(|&n| n.min(1))).unwrap_err();
    assert!(error.to_string().contains("the canonical form"), "{error}");
}

#[test]
fn built_in_games_are_never_drawn() {
    for start in small_positions().filter(|start| start.info().name() != "footsteps") {
        let (mut context, plain) = (Context::new(), Search::new(start.clone()));
        for mode in [Mode::Normal, Mode::Misere] {
            let results = context.count_by_outcome(&start, mode).unwrap();
            assert_eq!(results[&Outcome::Draw], BigUint::ZERO);
            assert_eq!(context.count_by_outcome(&plain, mode), Ok(results), "{start}");
            assert_eq!(
                context.best_moves(&start, mode),
                context.best_moves(&plain, mode),
                "{start}"
            );
            assert_eq!(context.fixed_winner(&start, mode), context.fixed_winner(&plain, mode));
        }
    }
}
