use num_traits::ToPrimitive;
use playcount::games::footsteps::{Arena, Bids, Entrant, FootSteps, Move, Strategy, View};
use playcount::{BigRational, Budget, Context, Error, ErrorKind, Player, Position, Result};

use super::{arena, assert_close, named, position};
use crate::support::rows;

fn exact(arena: &Arena, first: &str, second: &str) -> [BigRational; 3] {
    let chances = arena.exact_duel(&named(first), &named(second), &mut Context::new()).unwrap();
    [&chances.win, &chances.draw, &chances.loss].map(Clone::clone)
}

fn fraction(text: &str) -> BigRational {
    text.parse().unwrap()
}

#[test]
fn chances_match_the_reference() {
    let arena = arena("50");
    for row in rows("footsteps-duels.tsv") {
        let rounded = arena.duel(&named(&row[0]), &named(&row[1]), &mut Context::new()).unwrap();
        let exact = exact(&arena, &row[0], &row[1]);
        assert_eq!(exact.iter().sum::<BigRational>(), fraction("1"));
        for (index, rounded) in [&rounded.win, &rounded.draw, &rounded.loss].iter().enumerate() {
            assert_close(**rounded, row[2 + index].parse().unwrap(), 1e-12);
            assert_close(**rounded, exact[index].to_f64().unwrap(), 1e-13);
        }
    }
}

#[test]
fn two_random_players_win_as_the_game_tree_says() {
    fn win(position: &FootSteps) -> BigRational {
        let moves: Vec<Move> = position.moves().collect();
        if moves.is_empty() {
            return BigRational::from_integer((position.winner() == Some(Player::First)).into());
        }
        let sum: BigRational = moves.iter().map(|mv| win(&position.play(mv).unwrap())).sum();
        sum / BigRational::from_integer(moves.len().into())
    }
    for start in ["8,6", "7@1/5", "5,0", "0", "4@3"] {
        let arena = arena(start).with_last_step(false);
        assert_eq!(exact(&arena, "random", "random")[0], win(&position(start)), "{start}");
    }
}

#[test]
fn three_scripts_beat_each_other_in_a_circle() {
    let circle = ["script:10,10,10,10,10", "script:20,5,5,5,5,5,5", "script:15,15,15,1,1"];
    let arena = arena("50").with_last_step(false);
    for index in 0..3 {
        assert_eq!(exact(&arena, circle[index], circle[(index + 1) % 3])[0], fraction("1"));
    }
}

#[test]
fn an_outer_mix_wins_by_the_mean_of_its_parts() {
    let win = |strategy| exact(&arena("20"), strategy, "outer(die:5+random)")[0].clone();
    let mean = (win("fractor:4") + win("die:8") * fraction("3")) / fraction("4");
    assert_eq!(win("outer(1*fractor:4+3*die:8)"), mean);
    assert_eq!(win("outer(outer(fractor:4+die:8)+die:8)"), mean);
    assert_eq!(win("inner(fractor:4+die:8)"), win("inner-mix:2"));
}

#[test]
fn an_inner_mix_can_win_where_neither_part_does() {
    let win = |strategy| exact(&arena("50"), strategy, "fractor:4")[0].to_string();
    assert_eq!(["fractor:4", "constant:8", "inner-mix:1"].map(win), ["0", "0", "49/128"]);
}

#[test]
fn simulated_games_follow_the_computed_chances() {
    const GAMES: u64 = 3000;
    let (start, context) = (position("24,22"), &mut Context::new());
    let arena = Arena::new(start.clone());
    for (first, second) in
        [("outer(3*copycat:2+inner-mix:2)", "mixed-fractor"), ("die:9", "optimal")]
    {
        let (first, second) = (named(first), named(second));
        let (mut wins, mut turns) = (0.0, 0.0);
        for seed in 0..GAMES {
            let game = arena.simulate(&first, &second, seed, context).unwrap();
            let end = playcount::replay(&start, &game).unwrap();
            assert!(end.is_finished());
            wins += f64::from(end.winner() == Some(Player::First));
            turns += game.len() as f64;
        }
        let chances = arena.duel(&first, &second, context).unwrap();
        assert_close(wins / GAMES as f64, *chances.win(), 0.03);
        assert_close(turns / GAMES as f64, chances.turns, 0.2);
    }
}

#[test]
fn a_best_response_earns_its_value_and_no_rival_earns_more() {
    let (arena, context) = (arena("18,20"), &mut Context::new());
    for victim in ["random", "inner(copycat:2+die:6)", "inner(adhoc+mixed-fractor)"].map(named) {
        let response = arena.best_response(&victim, context).unwrap();
        let mut score = |rival: &Entrant| {
            let chances = arena.duel(rival, &victim, context).unwrap();
            chances.win() - chances.loss()
        };
        assert_close(score(&response.entrant), response.value, 1e-12);
        assert!(Entrant::classic().iter().all(|rival| score(rival) <= response.value + 1e-12));
        assert!(response.gain() > response.value, "the poorer player's fair value is negative");
    }
    let outer = arena.best_response(&named("outer(random+adhoc)"), context);
    assert_eq!(outer.unwrap_err().kind(), ErrorKind::Unsupported);
}

/// Bids anything at all, remembers the whole game, and gives up when it has one counter.
struct Wild;

impl Strategy for Wild {
    fn bids(&self, view: &View, _: u64) -> Result<Bids> {
        if view.own() == 1 && view.cells() == 5 {
            return Err(Error::new(ErrorKind::Unsupported, "I give up"));
        }
        Bids::mix([(u64::MAX, Bids::between(u64::MAX, 0)), (u64::MAX, Bids::between(0, 9))])
    }

    fn remember(&self, _: &View, memory: u64, own_bid: u64, other_bid: u64) -> u64 {
        memory.wrapping_mul(1_000_003).wrapping_add(64 * own_bid + other_bid)
    }
}

#[test]
fn a_wild_strategy_stays_within_the_rules_and_the_budget() {
    let (wild, context) = (Entrant::new("wild", Wild), &mut Context::new());
    let chances = arena("5").exact_duel(&wild, &wild, context).unwrap();
    assert_eq!(chances.win() + &chances.draw + chances.loss(), fraction("1"));
    let game = arena("50").simulate(&wild, &wild, u64::MAX, context).unwrap();
    assert!(playcount::replay(&position("50"), &game).unwrap().is_finished());
    assert_eq!(arena("5/5").duel(&wild, &wild, context).unwrap_err().to_string(), "I give up");

    let small = &mut Context::with_budget(Budget::new().with_memory(1 << 20));
    assert_eq!(arena("50").duel(&wild, &wild, small).unwrap_err().kind(), ErrorKind::MemoryLimit);
    assert_eq!(arena("50").best_response(&wild, small).unwrap_err().kind(), ErrorKind::MemoryLimit);
    assert_eq!(arena("1001").duel(&wild, &wild, small).unwrap_err().kind(), ErrorKind::TooLarge);
}
