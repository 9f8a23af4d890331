//! The four `footsteps` commands.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

/// Runs `playcount footsteps` in `folder`, and gives the exit code, the output and the errors.
fn run_in(folder: &TempDir, arguments: &str) -> (i32, String, String) {
    let mut command = cargo_bin_cmd!("playcount");
    let output =
        command.current_dir(folder).arg("footsteps").args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn printed(arguments: &str) -> String {
    let (code, output, errors) = run_in(&TempDir::new().unwrap(), arguments);
    assert_eq!(code, 0, "{arguments}: {errors}");
    output
}

fn parsed(arguments: &str) -> Value {
    serde_json::from_str(&printed(&format!("{arguments} --json"))).unwrap()
}

#[test]
fn count_splits_the_games_by_result() {
    assert_eq!(parsed("count")["games"], "37384499686968283803006181284");
    let on_five_cells =
        json!({"games": "133510", "first": "20058", "draws": "93394", "second": "20058"});
    assert_eq!(parsed("count --counters 1e1 --cells 5"), on_five_cells);
    assert_eq!(printed("count --counters 0,3"), "games: 4\nfirst: 0\ndraws: 3\nsecond: 1\n");
}

#[test]
fn solve_gives_numbers_or_fractions() {
    let rounded = parsed("solve --counters 25,20 --ball -1");
    assert!((rounded["value"].as_f64().unwrap() - 0.117_220_86).abs() < 1e-8);
    assert!(rounded["exploitability"].as_f64().unwrap() < 1e-9);
    let chances =
        rounded["bids"].as_object().unwrap().values().map(|chance| chance.as_f64().unwrap());
    assert!((chances.sum::<f64>() - 1.0).abs() < 1e-12);

    let exact = json!({"value": "18/53", "bids": {"1": "18/53", "3": "3/53", "4": "32/53"}, "exploitability": 0});
    assert_eq!(parsed("solve --counters 10 --ball +1 --exact"), exact);
    assert_eq!(printed("solve --counters 3,0"), "value: 1\nexploitability: 0\nbids:\n    1  1\n");
    assert_eq!(printed("solve --counters 0"), "value: 0\nexploitability: 0\nbids: none\n");
}

#[test]
fn duel_computes_the_chances() {
    let exact = json!({"win": "21/80", "draw": "113/240", "loss": "4/15"});
    assert_eq!(parsed("duel Mixed-Fractor 4 --exact"), exact);
    assert_eq!(
        printed("duel 64 fractor:4"),
        "win: 0.2625\ndraw: 0.470833333333\nloss: 0.266666666667\n"
    );
    assert_eq!(
        parsed("duel inner(1e3*fractor:4+1_000*die:8) adhoc"),
        parsed("duel inner-mix:2 adhoc")
    );
    // Two steps ahead with 6 counters against 5, the script lets the win slip.
    let scripts = "duel script:2,2,1,5 script:1,1,4,1 --counters 10,7";
    assert_eq!(parsed(scripts)["win"], 1.0);
    assert_eq!(parsed(&format!("{scripts} --no-last-step"))["draw"], 1.0);
}

#[test]
fn a_seed_fixes_every_byte_of_a_tournament() {
    let folder = TempDir::new().unwrap();
    let hold = |threads: u32| {
        let arguments = format!("tournament --seed 1 --log log --svg map.svg --threads {threads}");
        let (code, standings, notes) = run_in(&folder, &arguments);
        assert_eq!((code, notes.as_str()), (0, ""));
        let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
        (standings, read("log"), read("map.svg"))
    };
    let (standings, log, map) = hold(1);
    assert_eq!((standings.lines().count(), log.lines().count()), (1 + 64, 2016));
    // The background, three squares in the key, and one for each match from either side.
    assert_eq!(map.matches("<rect").count(), 1 + 3 + 64 * 63);
    // Seeded results are kept from version to version.
    assert_eq!(Sha256::digest(&log)[..6], [0x34, 0xd0, 0xd9, 0x81, 0x48, 0x88]);
    assert_eq!(hold(3), (standings, log, map));
}

#[test]
fn a_fresh_seed_is_given_in_a_note() {
    let (_, standings, note) = run_in(&TempDir::new().unwrap(), "tournament");
    let seed = note.split(' ').nth(2).unwrap();
    assert_eq!(printed(&format!("tournament --seed {seed}")), standings);
}

#[test]
fn tournaments_are_expected_eliminated_or_searched_for_circles() {
    let entries = "tournament constant:2 constant:4 constant:3";
    let line =
        |bid: u32, points: Value| json!({"name": format!("constant:{bid}"), "points": points});
    let standings = |points: [Value; 3]| {
        [4, 3, 2].into_iter().zip(points).map(|(bid, points)| line(bid, points)).collect::<Value>()
    };
    assert_eq!(parsed(entries), standings([2, 1, 0].map(Value::from)));
    assert_eq!(
        parsed(&format!("{entries} --expected")),
        standings([2.0, 1.0, 0.0].map(Value::from))
    );
    assert_eq!(parsed(&format!("{entries} --eliminate")), standings([1, 0, 0].map(Value::from)));

    let circle = ["script:10,10,10,10,10", "script:20,5,5,5,5,5,5", "script:15,15,15,1,1"];
    assert_eq!(
        parsed(&format!("tournament {} --no-last-step --triples", circle.join(" "))),
        json!([circle])
    );
    assert_eq!(parsed("tournament classic optimal --counters 9").as_array().unwrap().len(), 65);
}

#[test]
fn bad_input_exits_with_its_cause_and_writes_nothing() {
    let folder = TempDir::new().unwrap();
    for (arguments, cause) in [
        ("count --cells 6", "odd number of cells"),
        ("count --counters -1", "negative"),
        ("count --counters 1,2,3", "40,35"),
        ("count --counters 10^9", "at most 100000 counters"),
        ("solve --ball 4", "from -3 to 3"),
        ("solve --exact", "up to 16 counters"),
        ("solve --counters 5000", "past the limit"),
        ("duel optimal random --exact", "up to 16 counters"),
        ("duel mountain random --cells 9", "only on 7 cells"),
        ("duel copykat:1 random", "did you mean `copycat`"),
        ("tournament random --log log", "at least two"),
        ("tournament --games 0", "at least 1"),
        ("tournament --log log --svg missing/map.svg", "cannot write"),
        ("tournament --log same --svg same", "the same file"),
    ] {
        let (code, output, errors) = run_in(&folder, arguments);
        assert_eq!((code, output.as_str()), (2, ""), "{arguments}");
        assert!(errors.contains(cause), "{arguments}: {errors}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn every_help_has_examples() {
    for command in ["count", "solve", "duel", "tournament"] {
        let examples = format!("Examples:\n  playcount footsteps {command}");
        assert!(printed(&format!("{command} --help")).contains(&examples));
    }
}
