//! The computer's play, judged by plain search that uses none of the library's solvers.

use std::collections::{HashMap, HashSet};

use playcount::games::AnyPosition;
use playcount::games::fusion::Fusion;
use playcount::{Context, Player, Position};

use super::{LIMITS, Rig};
use crate::play::formats::{Goal, Side};
use crate::play::game::{Game, Outcome, Setup};
use crate::play::thinker::Limits;
use crate::play::thinking::{Answer, reply};

fn mover_wins(position: &AnyPosition, goal: Goal, known: &mut HashMap<AnyPosition, bool>) -> bool {
    if position.is_finished() {
        // In Binary Fusion the player who started wins with a 0. Elsewhere, who cannot move loses.
        let fusion = position.downcast_ref::<Fusion>();
        let wins = fusion.is_some_and(|end| (end.zeros() == 1) == (end.turn() == Player::First));
        return wins == (goal == Goal::TakeTheLast);
    }
    if !known.contains_key(position) {
        let wins =
            position.moves().any(|mv| !mover_wins(&position.play(&mv).unwrap(), goal, known));
        known.insert(position.clone(), wins);
    }
    known[position]
}

/// Tries every line of the person's against the computer, which must win them all.
fn try_every_line(mut game: Game, seen: &mut HashSet<AnyPosition>, context: &mut Context) {
    if game.to_move() == Some(Side::Computer) {
        if !seen.insert(game.stage.position.clone()) {
            return;
        }
        let Answer::Reply(Ok(reply)) = reply(&game, context) else { panic!("no reply") };
        assert!(!reply.is_guess);
        game.reply(&reply.text, None).unwrap();
    }
    assert_ne!(game.outcome(), Some(Outcome::Won), "{:?}", game.to_save());
    for mv in game.stage.position.moves() {
        let mut line = game.clone();
        line.play(game.stage.read(&game.stage.write(&mv)).unwrap());
        try_every_line(line, seen, context);
    }
}

#[test]
fn the_computer_wins_every_small_position_that_can_be_won() {
    let mut starts: Vec<String> = (1..=30).map(|n| format!("trivial:{n}")).collect();
    starts.extend((1..=4).map(|rows| format!("marienbad:{rows}")));
    starts.extend((0..216).map(|n| format!("nim:{},{},{}", n / 36, n / 6 % 6, n % 6)));
    starts.extend((0..169).map(|n| format!("wythoff:{},{}", n / 13, n % 13)));
    starts.extend((1..=16).map(|n| format!("grundy:{n}")));
    starts.extend((0..49).map(|n| format!("grundy:{},{}", 1 + n / 7, 1 + n % 7)));
    starts.extend(
        ["kayles:7", "dawson:9", "octal:0.16@9,3", "subtraction:2,5@9,6"].map(String::from),
    );
    let others = "piles:6 distinct-piles:5 distinct-chips:4 merge:4 chocolate:2x3 sprouts:5 \
                  mozes:-2,5,-2,0 fusion:3,4";
    starts.extend(others.split(' ').map(String::from));
    for goal in [Goal::TakeTheLast, Goal::LetTheLast] {
        let (mut known, mut seen, mut context) = (HashMap::new(), HashSet::new(), Context::new());
        for (seed, start) in (0..).zip(&starts) {
            let mut setup = Setup::new(start, goal, Side::Person, None).unwrap();
            // The computer gets whichever seat wins.
            if mover_wins(&setup.start, goal, &mut known) {
                setup.first = Side::Computer;
            }
            let mut game = Game::new(setup);
            game.seed = seed;
            try_every_line(game, &mut seen, &mut context);
        }
        assert!(seen.len() > 1000, "only {} positions", seen.len());
    }
}

#[test]
fn when_lost_it_leaves_the_most_room_for_a_mistake() {
    // From two heaps of 5, taking one match leaves 1 winning move in 9, and taking five 1 in 5.
    let reply = Rig::new("-nim:5,5").history()[0].to_owned();
    assert!(reply == "0-1" || reply == "1-1", "{reply}");
}

#[test]
fn past_the_solvers_limit_it_says_so_and_plays_on() {
    let small = Limits { memory: 1 << 16, ..LIMITS };
    let mut rig = Rig::with_limits("-grundy;300;ltl", small);
    rig.shows("Past the solver's limit");
    assert_eq!(rig.history().len(), 1);
    assert!(rig.press(":tip\n").message().contains("past the solver's limit"));
    rig.press(":new footsteps:100000 ttl\n7\n").shows("Past the solver's limit");
    assert_eq!(rig.history().len(), 1);
}
