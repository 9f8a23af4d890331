//! Every key and command.

use std::mem::discriminant;
use std::time::Duration;

use super::Rig;
use crate::play::formats::{Goal, Side};
use crate::play::game::Outcome;
use crate::play::input::Key::Ctrl;
use crate::play::pages::Page;
use crate::play::state::command::{COMMANDS, find};
use crate::play::state::tutorial::LESSONS;
use crossterm::event::KeyCode::*;

#[test]
fn a_move_is_pending_until_enter_and_esc_drops_it() {
    let mut rig = Rig::new("");
    rig.press("=14<BS>3").shows("=13 │ ttl");
    assert_eq!(rig.press("<Esc>\n").position(), "trivial:16");
    assert_eq!(rig.press("1\n").history(), ["1", "3"]);
}

#[test]
fn undo_and_redo_take_a_move_with_its_reply() {
    let mut rig = Rig::new("trivial:20");
    rig.press("u").complains("nothing to undo");
    assert!(!rig.app().game.helped);
    rig.press("1\n2\n3\n1\n");
    for (keys, left) in [("u", 8), ("3u", 20), ("r", 16), ("3r", 4), ("99999999999999999999u", 20)]
    {
        assert_eq!(rig.press(keys).position(), format!("trivial:{left}"), "{keys}");
    }
    assert!(rig.app().game.helped);
    rig.press("2\nr").complains("nothing to redo");
    rig.press("=3u").complains("only a count");
    assert_eq!(rig.history(), ["2", "2"]);
}

#[test]
fn the_computers_opening_move_stays() {
    let mut rig = Rig::new("-trivial;10");
    assert_eq!(rig.press("1\n9u").history(), ["2"]);
}

#[test]
fn keys_work_while_the_computer_thinks_and_late_answers_are_dropped() {
    let mut rig = Rig::new("");
    rig.hurry("1\n").shows("thinking");
    assert_eq!(rig.hurry("2\n").app().pending, "2");
    assert!(rig.hurry("<Esc>u").press("<Esc>").history().is_empty());
    assert_eq!(rig.press("r").history(), ["1", "3"]);
    assert!(rig.hurry("1\n:new grundy\n").press("<Esc>").history().is_empty());
}

#[test]
fn n_starts_the_same_game_again() {
    let mut rig = Rig::new("marienbad 3 ltl");
    rig.app.tick(Duration::from_secs(5));
    assert_eq!(rig.press("2-1\nun").position(), "nim:1,3,5");
    rig.shows("ltl │ 00:00");
    assert!(!rig.app().game.helped);
}

#[test]
fn the_clock_stops_in_a_pause_and_at_the_end() {
    let mut rig = Rig::new("trivial:3");
    for (keys, time) in
        [("", "01:01"), ("p", "01:01"), ("1\n", "02:02"), ("pp", "03:03"), ("3\n", "03:03")]
    {
        rig.press(keys).app.tick(Duration::from_secs(61));
        rig.shows(time);
    }
    assert_eq!(rig.history(), ["3"], "a pause takes no moves");
}

#[test]
fn the_assistant_and_tips_count_as_help() {
    for key in ["<F8>", "?"] {
        let mut rig = Rig::new("marienbad");
        rig.press(key).shows("sums   2 2 4");
        assert!(!rig.press(key).app().assistant && rig.app().game.helped);
        assert!(rig.press(key).press("n").app().game.helped, "it is still open");
    }
    let mut rig = Rig::new("trivial:10");
    assert_eq!(rig.press(":tip\n").message(), "2 wins.");
    assert!(rig.app().game.helped);
    assert!(rig.press(":new 8\n:tip\n").message().starts_with("No move wins."));
}

#[test]
fn up_and_k_go_to_earlier_commands() {
    for (up, down) in [("k", "j"), ("<Up>", "<Down>")] {
        let mut rig = Rig::new("");
        assert_eq!(rig.press(up).line(), None);
        rig.press(":new 5\n:new 6\n");
        assert_eq!(rig.press(up).line().unwrap(), "new 6");
        assert_eq!(rig.press(up).press(up).line().unwrap(), "new 5");
        assert_eq!(rig.press(down).line().unwrap(), "new 6");
        assert_eq!(rig.press(down).line(), None);
        assert_eq!(rig.press(up).press(up).press("\n").position(), "trivial:5");
    }
    let mut rig = Rig::new("");
    assert_eq!(rig.press(":tip\n:w kj<Up>").line().unwrap(), "tip");
    assert_eq!(rig.press("<Down>").line().unwrap(), "w kj");
}

#[test]
fn the_history_scrolls() {
    let mut rig = Rig::new("trivial:200");
    rig.press(&"1\n".repeat(30)).shows("60 cpu");
    for (up, down) in [("<PageUp>", "<PageDown>"), ("<A-k>", "<A-j>")] {
        rig.press(up).shows("▲ 27 ▼ 12");
        rig.press(down).shows("60 cpu");
    }
    for (top, bottom) in [("<Home>", "<End>"), ("K", "J"), ("gg", "G")] {
        rig.press(top).shows("│ 1 you");
        rig.press("<PageUp><PageDown>").shows("▲ 12 ▼ 27");
        rig.press(bottom).shows("60 cpu");
    }
}

#[test]
fn the_completion_box_offers_commands_and_their_arguments() {
    let mut rig = Rig::new("");
    rig.press(":<Tab>");
    COMMANDS.iter().for_each(|command| rig.shows(command.summary));
    for (down, up) in [("<C-Down>", "<C-Up>"), ("<C-j>", "<C-k>"), ("<Tab>", "<S-Tab>")] {
        assert_eq!(rig.press(down).line().unwrap(), "saveas ");
        assert_eq!(rig.press(up).line().unwrap(), "new ");
    }
    assert!(rig.press("<Esc>").app().line.as_ref().unwrap().choices.is_empty());
    assert_eq!(rig.press("<Esc>").line(), None);
    rig.press(":w first\n");
    for (typed, whole) in [
        ("ne<Tab>-WY<Tab>", "new -wythoff"),
        ("new 5 lt<Tab>", "new 5 ltl"),
        ("c mo<Tab>", "c molokai"),
        ("op<Tab><Tab>", "open first"),
        ("h ru<Tab>", "h rules"),
    ] {
        assert_eq!(rig.press("<Esc><Esc>:").press(typed).line().unwrap(), whole);
    }
}

#[test]
fn the_command_line_can_be_edited() {
    let mut rig = Rig::new("");
    assert_eq!(rig.press(":xew 7<Home><Del>n<Right><End><Left>1").line().unwrap(), "new 17");
    assert_eq!(rig.press("<End><C-u><BS>").line(), None);
    assert_eq!(rig.press("12<A-:>").line().unwrap(), "", "Esc and a colon, typed fast");
}

#[test]
fn the_first_letters_of_a_command_will_do() {
    for command in COMMANDS {
        let name = command.names[0];
        for length in 2..=name.len() {
            assert_eq!(find(&name[..length]).unwrap().names, command.names);
        }
    }
    assert_ne!(Rig::new("").press(":colo molokai\n").app.scheme, Rig::new("").app.scheme);
}

#[test]
fn control_keys_ignore_case() {
    for letter in 'a'..='z' {
        let after = |letter| {
            let mut rig = Rig::new("");
            rig.press(":<Tab>").app.press(Ctrl(Char(letter)));
            (rig.line(), rig.app.has_quit, rig.app.wants_suspending)
        };
        assert_eq!(after(letter.to_ascii_uppercase()), after(letter));
    }
}

#[test]
fn esc_before_k_or_j_still_drops_what_was_typed() {
    for key in ["<A-k>", "<A-j>"] {
        assert!(Rig::new("").press("1").press(key).press("\n").history().is_empty());
    }
    assert_eq!(Rig::new("").press(":q<A-j>").line(), None);
}

#[test]
fn there_are_several_ways_to_quit() {
    for keys in
        ["ZZ", ":q\n", ":q!\n", ":qu\n", ":wq\n", ":x\n", ":quit\n", "<C-c>", "pZZ", ":tutor\nZZ"]
    {
        assert!(Rig::new("").press(keys).app.has_quit, "{keys}");
    }
    assert!(!Rig::new("").press("Z1Z").app.has_quit);
}

#[test]
fn new_keeps_what_is_left_out() {
    let (ttl, ltl) = (Goal::TakeTheLast, Goal::LetTheLast);
    let mut rig = Rig::new("");
    for (command, title, goal, first) in [
        ("new marienbad 5 ltl", "marienbad:5", ltl, Side::Person),
        ("n whythoff", "wythoff:5,5", ltl, Side::Person),
        ("n 9", "wythoff:9,9", ltl, Side::Person),
        ("n -Grundy;12;ttl", "grundy:12", ttl, Side::Computer),
        ("new let-the-last", "grundy:12", ltl, Side::Computer),
        ("new trivial;7", "trivial:7", ltl, Side::Person),
        ("new chocolate:2x3 ttl", "chocolate:2x3", ttl, Side::Person),
        ("new sprouts", "sprouts:8", ttl, Side::Person),
        ("new 5", "sprouts:5", ttl, Side::Person),
        ("new footsteps:9 against die:3", "footsteps:9", ttl, Side::Person),
        ("new marienbad", "marienbad:4", ttl, Side::Person),
    ] {
        let setup = &rig.press(&format!(":{command}\n")).app().game.setup;
        assert_eq!((setup.title.as_str(), setup.goal, setup.first), (title, goal, first));
    }
}

#[test]
fn pages_open_scroll_and_close() {
    let mut rig = Rig::new("");
    for (keys, page) in [
        (":h\n", Page::Help),
        (":help\n", Page::Help),
        ("<F1>", Page::Help),
        (":rules\n", Page::Rules),
        (":about\n", Page::About),
    ] {
        assert_eq!(discriminant(&rig.press(keys).app().page.unwrap()), discriminant(&page));
        assert!(rig.press("<Esc>").app().page.is_none());
    }
    for command in COMMANDS {
        for name in command.names {
            rig.press(&format!(":help {name}\n")).shows(command.summary);
        }
    }
    rig.app.size = (80, 10);
    rig.press(":help\nG").shows(":quit");
    assert_eq!(rig.press("ggjjk").app().page_scroll, 1);
}

#[test]
fn a_bad_command_gives_a_message_and_loses_nothing() {
    let mut rig = Rig::new("");
    rig.press("1\n");
    for (command, words) in [
        ("rulse", "did you mean :rules?"),
        ("t", "did you mean :tip or :tutor?"),
        ("!", ":help lists them"),
        ("xyzzy", ":help lists them"),
        ("help xyzzy", "is no command"),
        ("quit now", "takes nothing"),
        ("new marienbda", "marienbad"),
        ("new 3 4", "the size is given twice"),
        ("new chocolate:0x5", "at least 1"),
        ("new marienbad 5000", "at most 1000 heaps"),
        ("new grundy against die:3", "only FootSteps"),
        ("new footsteps ltl", "no ltl mode"),
        ("open nothing", "no saved game"),
        ("c nothing", "try default, light, molokai"),
    ] {
        rig.press(&format!(":{command}\n")).complains(words);
        assert_eq!(rig.history(), ["1", "3"]);
    }
}

#[test]
fn the_tutorial_has_the_player_make_real_moves() {
    let mut rig = Rig::new("wythoff");
    let lesson = |rig: &Rig| rig.app().tutorial.as_ref().map(|tutorial| tutorial.lesson);
    rig.press(":tutor\n3\n").complains("this lesson wants 1");
    for (done, keys) in (1..).zip(["-1\n", "u", "=8\n", "", "?", "2-3\n", ":tip\n", ""]) {
        if keys.is_empty() {
            rig.follow_tips();
        }
        assert_eq!(lesson(rig.press(keys)), Some(done));
    }
    assert_eq!(lesson(&rig), Some(LESSONS.len() - 1));
    assert_eq!(rig.app().game.outcome(), Some(Outcome::Won));
    assert_eq!(lesson(rig.press("\n")), None);
    assert_eq!(rig.position(), "wythoff:16,16");
    assert!(!rig.app().game.helped && rig.storage().hall().unwrap().wins.is_empty());
}

#[test]
fn esc_leaves_the_tutorial_for_the_game_that_waited() {
    let mut rig = Rig::new("");
    rig.press("2\n:tutor\n1\nun").shows("Tutorial 1/");
    assert_eq!(rig.press("1\n:tutor\n<Esc>").history(), ["2", "2"]);
}
