//! The notation of moves in each game.

use playcount::{Position, games};

use super::Rig;
use crate::play::game::Outcome;

#[test]
fn each_spelling_gives_its_move() {
    for (game, typed, played) in [
        ("trivial", "2", "2"),
        ("trivial", "-2", "2"),
        ("trivial", "=13", "3"),
        ("marienbad", "3-2", "3-2"),
        ("marienbad", "3=2", "3-5"),
        ("nim:3,4,5", "0=0", "0-3"),
        ("grundy", "5", "5+11"),
        ("grundy", "5+11", "5+11"),
        ("grundy", "11", "11+5"),
        ("grundy:6,6", "1:2", "1:2+4"),
        ("kayles", "2:4", "0-2:4"),
        ("octal", "0-2:4", "0-2:1"),
        ("wythoff", "3", "3"),
        ("wythoff", "-3", "3"),
        ("wythoff", "A-3", "A-3"),
        ("wythoff", "b=2", "B-14"),
        ("chocolate", "0h1", "0h1"),
        ("fusion", "Y", "Y"),
    ] {
        let mut rig = Rig::new(game);
        assert_eq!(rig.press(typed).press("\n").history().first(), Some(&played), "{game} {typed}");
    }
}

#[test]
fn an_illegal_move_gives_a_message_and_changes_nothing() {
    for (game, moves) in [
        ("trivial", &["4", "0", "=16", "=2", "x", "99999999999999999999999"][..]),
        ("marienbad", &["4-1", "0-2", "3=7", "3", "3-"]),
        ("grundy", &["8", "16", "0", "5+12", "0:3", "0.1:3"]),
        ("grundy:6,6", &["2", "2:1", "0:3"]),
        ("wythoff", &["17", "C-1", "A=16"]),
        ("sprouts", &["1-1", "1-9"]),
        ("footsteps:9", &["0", "10", "3-5"]),
    ] {
        let mut rig = Rig::new(game);
        for typed in moves {
            rig.press(typed).press("\n").complains("");
            assert!(rig.history().is_empty() && rig.app().pending.is_empty(), "{game} {typed}");
        }
    }
    Rig::new("trivial:1").press("1\n1\n").complains("the game is over");
}

#[test]
fn grundy_heaps_are_named_after_their_parents() {
    let mut stage = Rig::new("grundy").app().game.stage.clone();
    for typed in ["11", "0:4+7", "0.1:3", "1:4"] {
        stage = stage.read(typed).unwrap().after;
    }
    let heaps: Vec<_> = stage.named.iter().map(|heap| (heap.name.as_str(), heap.size)).collect();
    assert_eq!(heaps, [("0.0", 4), ("0.1.0", 3), ("0.1.1", 4), ("1.0", 4), ("1.1", 1)]);
    // Three heaps have four matches, and each move of the library still gets the right name.
    for mv in playcount::Position::moves(&stage.position) {
        assert_eq!(stage.read(&stage.write(&mv)).unwrap().mv, mv);
    }
}

#[test]
fn a_colon_opens_the_command_line_unless_it_follows_a_heaps_name() {
    assert_eq!(Rig::new("grundy:6,6").press("0:").app().pending, "0:");
    assert!(Rig::new("grundy:6,6").press(":").line().is_some());
    assert!(Rig::new("trivial").press("0:").line().is_some());
}

#[test]
fn every_game_can_be_played_to_its_end_by_keys() {
    for info in games::all() {
        let mut rig = Rig::new(&info.example().replace("footsteps:50", "footsteps:9"));
        while rig.app().game.outcome().is_none() {
            let stage = &rig.app().game.stage;
            let mv = playcount::Position::moves(&stage.position).last().unwrap();
            let own = crate::play::game::bidding::bids(&mv).map(|bids| bids[0].to_string());
            let (typed, before) = (own.unwrap_or_else(|| stage.write(&mv)), rig.history().len());
            assert!(rig.press(&typed).press("\n").history().len() > before, "{}", rig.screen());
        }
    }
}

#[test]
fn the_reminder_shows_only_moves_that_are_legal_now() {
    let odd = ["piles:7", "wythoff:0,5", "nim:1,0", "fusion:0,3", "sprouts:13", "footsteps:3"];
    for start in games::all().map(|game| game.example()).chain(odd) {
        let mut rig = Rig::new(&start.replace("footsteps:50", "footsteps:9"));
        while rig.app().game.outcome().is_none() {
            let reminder = rig.app().reminder.clone();
            let examples: Vec<&str> = reminder.split('`').skip(1).step_by(2).collect();
            assert!(examples.iter().all(|typed| rig.app().game.read(typed).is_ok()), "{reminder}");
            rig.shows(&format!("{} ", examples[0]));
            rig.press(examples[0]).press("\n");
        }
    }
    Rig::new("piles:7").shows("1+6 splits a pile of 7 into 1 and 6");
}

#[test]
fn the_last_move_wins_or_loses_by_the_mode() {
    for (game, keys, outcome) in [
        ("trivial 3 ttl", "3\n", Outcome::Won),
        ("trivial 3 ltl", "3\n", Outcome::Lost),
        ("trivial 3 ltl", "2\n", Outcome::Won),
        ("trivial 4 ttl", "1\n", Outcome::Lost),
        ("-trivial 4 ltl", "1\n", Outcome::Lost),
        ("footsteps:9 against constant:1", "2\n2\n2\n", Outcome::Won),
        ("footsteps:9 against constant:2", "1\n1\n1\n", Outcome::Lost),
        ("footsteps:9 against constant:9", "9\n", Outcome::Drawn),
    ] {
        assert_eq!(Rig::new(game).press(keys).app().game.outcome(), Some(outcome), "{game}");
    }
}

#[test]
fn in_fusion_the_last_digit_decides() {
    for (game, digit, outcome) in [
        ("fusion:3,4", 0, Outcome::Won),
        ("fusion:4,4", 0, Outcome::Won),
        ("fusion:3,5", 0, Outcome::Lost),
        ("-fusion:3,4", 1, Outcome::Lost),
        ("-fusion:3,5", 1, Outcome::Won),
        ("fusion:3,4 ltl", 1, Outcome::Lost),
        ("fusion:2,4@2", 1, Outcome::Lost),
    ] {
        let mut rig = Rig::new(game);
        rig.shows(&format!("You win if the last digit is {digit}"));
        while let Some(mv) = rig.app().game.stage.position.clone().moves().next() {
            rig.press(&format!("{mv}\n"));
        }
        assert_eq!(rig.app().game.outcome(), Some(outcome), "{game}");
        assert!(!rig.screen().contains("shows how"), "{game}");
    }
}

#[test]
fn where_no_move_matters_it_says_so_and_offers_no_way_to_win() {
    for game in ["fusion:3,4", "chocolate:2x3", "piles:7", "sprouts:5", "nim:1,1"] {
        let mut rig = Rig::new(game);
        rig.shows("no move matters");
        assert!(rig.press(":tip\n").message().starts_with("No move matters"), "{game}");
        assert!(!rig.press(":rules\n").screen().contains("how to win"), "{game}");
    }
    for game in ["nim:2,2", "footsteps:1"] {
        assert!(!Rig::new(game).screen().contains("no move matters"), "{game}");
    }
}

#[test]
fn a_bid_and_its_answer_are_one_turn() {
    let mut rig = Rig::new("footsteps:50 against copycat:1");
    assert_eq!(rig.press("7\n3\n").history(), ["7-1", "3-7"]);
    assert_eq!(rig.hurry("5\nu").press("<Esc>").history(), ["7-1", "3-7"], "a sealed bid");
    assert_eq!(rig.press("u").history(), ["7-1"]);
    assert_eq!(rig.press("r:w\nn:o\n1\n").history(), ["7-1", "3-7", "1-3"]);
}
