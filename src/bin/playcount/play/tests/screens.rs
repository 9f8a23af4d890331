//! Each screen at 80×24. `cargo insta review` shows and accepts changes.

use ratatui::style::Color;

use super::Rig;
use crate::play::view::paint::Colours;

/// A name, a game, and the keys that lead to the screen.
const SCREENS: &[(&str, &str, &str)] = &[
    ("trivial", "trivial", "2\n"),
    ("trivial_burning", "trivial 4 ltl", "?"),
    ("trivial_huge", "trivial 1000000", "1\n"),
    ("marienbad", "marienbad", "?"),
    ("marienbad_huge", "marienbad 26", "?"),
    ("grundy", "grundy", "5\n?"),
    ("kayles", "kayles:12,5", "?0-2:3"),
    ("octal", "octal:0.16@14,3", "0-2:5\n?"),
    ("wythoff", "wythoff:8,12", "?"),
    ("piles", "piles:7,4", "2+5\n?"),
    ("distinct_piles", "distinct-piles:7", "0/2\n"),
    ("distinct_chips", "distinct-chips:6", "2+4\n"),
    ("merge", "merge:6", "1+3\n"),
    ("chocolate", "chocolate:4x5", "0v2\n"),
    ("chocolate_scrolled", "chocolate:40x50", "0v33"),
    ("sprouts", "sprouts:8", "1-5\n"),
    ("mozes", "mozes:-2,5,-2,0", ""),
    ("mozes_diagram", "mozes-graph:e6", "2\n?"),
    ("mozes_graph", "mozes-graph:0-1,0-1,1-2,2-3,3-0,0-4@-1,4,2,3,-1", ""),
    ("fusion", "fusion:3,4", ""),
    ("footsteps", "footsteps:12 against constant:2", "3\n?"),
    ("win", "trivial 5", "1\n=0\n"),
    ("loss", "trivial 4", "1\n"),
    ("pause", "trivial", "p"),
    ("help", "trivial", ":help\n"),
    ("help_on_new", "trivial", ":help new\n"),
    ("rules", "marienbad", ":rules\n"),
    ("about", "trivial", ":about\n"),
    ("tutorial", "trivial", ":tutor\n"),
    ("completion", "trivial", ":new <Tab>"),
    ("error", "marienbad", "7-1\n"),
];

#[test]
fn each_screen_is_as_recorded() {
    let mut settings = insta::Settings::clone_current();
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let _bound = settings.bind_to_scope();
    for &(name, game, keys) in SCREENS {
        let screen = Rig::new(game).press(keys).screen();
        insta::assert_snapshot!(name, screen.replace(env!("CARGO_PKG_VERSION"), "x.y.z"));
    }
    let mut rig = Rig::new("trivial");
    rig.abilities.unicode = false;
    insta::assert_snapshot!("ascii", rig.press("2\n?").screen());
}

#[test]
fn each_screen_works_without_colour_and_in_ascii() {
    for &(name, game, keys) in SCREENS {
        let mut rig = Rig::new(game);
        let questions = rig.press(keys).screen().matches('?').count();
        (rig.abilities.colours, rig.abilities.unicode) = (Colours::None, false);
        let screen = rig.screen();
        assert!(screen.is_ascii(), "{name}");
        assert_eq!(screen.matches('?').count(), questions, "a symbol lacks a stand-in\n{screen}");
        let cells = rig.buffer().content;
        assert!(cells.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
    }
}

#[test]
fn the_last_match_wears_its_emblem_and_burns_when_a_win_is_one_move_away() {
    for (mode, emblem, burning) in [("ttl", '♛', 1..=3), ("ltl", '☠', 2..=4)] {
        for left in 1..=6 {
            let screen = Rig::new(&format!("trivial {left} {mode}")).screen();
            assert!(screen.contains(emblem));
            assert_eq!(screen.contains('▲'), burning.contains(&left), "{screen}");
        }
    }
}

#[test]
fn boards_carry_the_marks_that_moves_and_rules_speak_of() {
    Rig::new("marienbad").shows("1  2  3  4  5  6  7");
    Rig::new("chocolate:3x4").shows("1    2    3");
    Rig::new("chocolate:3x4").shows("2 ▀▀▀▀");
    Rig::new("grundy:7").press("1\n").shows("0 (1)");
    let screen = Rig::new("sprouts:8").press("1-5\n").screen();
    assert_eq!(screen.matches(['┼', '╳']).count(), 2, "{screen}");
}

#[test]
fn ghosts_and_takeable_matches_differ_even_without_colour() {
    Rig::new("trivial 12").press("1\n").shows("│  │  │  │  │  ┃  ┃  ┃  ╎  ╎  ╎  ╎");
}

#[test]
fn a_scheme_colours_the_screen_as_far_as_the_terminal_allows() {
    let mut rig = Rig::new("");
    for (keys, colours, background) in [
        (":c molokai\n", Colours::All, Color::Rgb(0x1b, 0x1d, 0x1e)),
        ("", Colours::Palette, Color::Indexed(234)),
        (":colorscheme light\n", Colours::All, Color::Indexed(231)),
        (":colorsheme default\n", Colours::All, Color::Reset),
    ] {
        rig.abilities.colours = colours;
        assert_eq!(rig.press(keys).buffer()[(5, 5)].bg, background);
    }
}
