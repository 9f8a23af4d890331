//! Saved games, the hall of fame and colour schemes, on disk.

use std::fs;
use std::time::Duration;

use ratatui::style::Color;

use super::Rig;
use crate::play::formats::{Document, Hall, Role};
use crate::play::storage::default_scheme;

macro_rules! stored {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/stored/", $name))
    };
}

const SAVE: &str = stored!("save-v1.json");
const HALL: &str = stored!("hall-of-fame-v1.json");
const SCHEME: &str = stored!("scheme-v1.css");

/// The same text as it is, and as various editors save it.
fn resaved(text: &str) -> [Vec<u8>; 4] {
    let text = text.replace("\r\n", "\n");
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    [text.replace('\n', "\r").into(), text.into(), windows.into(), utf16]
}

#[test]
fn a_saved_game_comes_back_as_it_was() {
    let mut rig = Rig::new("-wythoff;9;ltl");
    rig.app.tick(Duration::from_secs(75));
    let save = rig.press("A-1\nur:saveas my game\n").app().game.to_save();
    assert_eq!(rig.press(":new trivial ttl +\n:open my game\n").app().game.to_save(), save);
    rig.shows("wythoff:9,9");
    rig.shows("ltl │ 01:15");
    assert_eq!(rig.press("u:w\n").message(), "Saved as my game.");
    assert_eq!(rig.press("n:o\n").history().len(), 1);
}

#[test]
fn saving_over_another_game_takes_a_bang() {
    let mut rig = Rig::new("");
    let moves = |rig: &Rig| rig.storage().open("one").unwrap().to_save().moves;
    assert_eq!(rig.press("1\n:w one\n:w two\n2\n:w one\n").message(), "Saved as one.");
    let by_path = format!(":w {}\n", rig.home.path().join("saves/one.json").display());
    for keys in
        ["n:w one\n", ":w\n", ":saveas one.json\n", ":wq one\n", ":o two\n:w one\n", &by_path]
    {
        rig.press(keys).complains("holds another game: :w! ");
        assert_eq!(moves(&rig), ["1", "3", "2", "2"]);
    }
    assert!(!rig.app.has_quit);
    assert_eq!(moves(rig.press("n3\n:w! one\n")), ["3", "1"]);

    // Another running game has taken the name since.
    rig.put("saves/one.json", SAVE);
    rig.press(":w\n").complains("holds another game");
    assert!(rig.press(":wq!\n").app.has_quit);
    assert_eq!(moves(&rig), ["3", "1"]);
}

#[test]
fn files_of_version_1_open_however_an_editor_saved_them() {
    let mut rig = Rig::new("");
    for ((save, hall), scheme) in resaved(SAVE).into_iter().zip(resaved(HALL)).zip(resaved(SCHEME))
    {
        rig.put("saves/old.json", save);
        assert_eq!(rig.press("n:o old\n").history(), ["11+5", "0:4+7", "0.1:3+4"]);
        assert_eq!(rig.app().game.to_save().write(), SAVE.replace("\r\n", "\n"));

        rig.put("hall-of-fame.json", hall);
        let table = [
            "footsteps:50 against die:8",
            "  1. 1:00:05   11 moves",
            "trivial:3 ltl",
            "  1. 00:03    1 move",
            "trivial:17 ttl",
            "  1. 00:41    5 moves",
            "  2. 00:12    5 moves  (helped)",
        ];
        assert_eq!(rig.storage().hall().unwrap().table(), table);

        rig.put("schemes/own.css", scheme);
        let scheme = &rig.press(":c default\n:c own\n").app.scheme;
        assert_eq!(scheme.style(Role::Head).fg, Some(Color::Rgb(0xff, 0x00, 0x88)));
        assert_eq!(scheme.style(Role::Ghost).fg, Some(Color::Indexed(12)));
        assert_eq!(scheme.style(Role::Chip), default_scheme().style(Role::Chip));
    }
}

#[test]
fn a_damaged_or_newer_save_is_reported_and_never_overwritten() {
    let mut rig = Rig::new("");
    rig.press("1\n");
    for (contents, words) in [
        (SAVE[..60].to_owned(), "is damaged"),
        (String::new(), "is damaged"),
        (SAVE.replace("\"version\": 1", "\"version\": 2"), "newer playcount"),
        (SAVE.replace("\"ltl\"", "\"\\u001b[2J\""), "is damaged"),
        (SAVE.replace("0:4+7", "0:4+8"), "move 2"),
        (SAVE.replace("grundy:16", "chess:16"), "chess"),
        (HALL.to_owned(), "is not a playcount save"),
    ] {
        let path = rig.put("saves/bad.json", &contents);
        rig.press(":o bad\n").complains(words);
        assert!(!rig.screen().contains('\u{1b}'));
        rig.press(":w bad\n").complains(words);
        rig.press(":w! bad\n").complains(words);
        assert_eq!(fs::read_to_string(path).unwrap(), contents);
        assert_eq!(rig.history(), ["1", "3"]);
    }
}

#[test]
fn a_win_is_recorded_once_and_marked_if_helped() {
    let mut rig = Rig::new("trivial:5");
    rig.app.tick(Duration::from_secs(7));
    rig.press("1\n=0\n").shows("hall of fame");
    rig.press("ur:w\n:o\nu=0\n");
    rig.press("n").follow_tips().press(":new 4\n1\n");
    let table = ["trivial:5 ttl", "  1. 00:07    2 moves", "  2. 00:00    2 moves  (helped)"];
    assert_eq!(rig.storage().hall().unwrap().table(), table);
}

#[test]
fn games_that_end_at_once_are_all_recorded() {
    let (rig, win) = (Rig::new(""), &Hall::read(HALL.as_bytes()).unwrap().wins[0]);
    std::thread::scope(|scope| {
        for storage in [(); 8].map(|()| rig.storage()) {
            scope.spawn(move || storage.record(win.clone()).unwrap());
        }
    });
    assert_eq!(rig.storage().hall().unwrap().wins.len(), 8);
}

#[test]
fn a_damaged_hall_of_fame_is_left_alone() {
    let mut rig = Rig::new("trivial:1");
    let path = rig.put("hall-of-fame.json", &HALL[..100]);
    rig.press("1\n").complains("not recorded");
    assert_eq!(fs::read_to_string(path).unwrap(), HALL[..100]);
}

#[test]
fn a_home_that_cannot_be_written_does_not_stop_play() {
    let mut rig = Rig::new("trivial:5");
    // A file in the place of the folder stops even a user who may write anywhere.
    fs::remove_dir(rig.home.path()).unwrap();
    fs::write(rig.home.path(), "").unwrap();
    assert!(!rig.storage().is_first_run());
    rig.press("1\n:w\n").complains("not saved");
    assert_eq!(rig.press(":c light\n").message(), "");
    rig.press("=0\n").complains("not recorded");
    rig.shows("YOU WIN");
    fs::remove_file(rig.home.path()).unwrap();
}

#[test]
fn a_broken_scheme_gives_its_line_and_the_default_is_used() {
    let mut rig = Rig::new("");
    rig.put("schemes/broken.css", "body { color: red }\n.head { colour: red }");
    rig.press(":c molokai\n:c broken\n").complains("broken.css, line 2: `colour` is no property");
    assert_eq!(rig.app.scheme, default_scheme());
}
