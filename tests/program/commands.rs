//! What each command prints, and what bad input gets.

use crate::support::{assert_refused, output, run, run_with};

#[test]
fn commands_print_their_results() {
    for (line, expected) in [
        ("count chocolate:2x3", "56\n"),
        ("count ~Chocolate~:~2~×~3 --method recursion", "56\n"),
        ("count CHOCOLATE:2X3 --method search --mod 10 --threads 1 --quiet", "6\n"),
        ("count mozes:−2,~5,~−2", "6\n"),
        ("count sprouts:10^6 --mod 10^6-1", "1\n"),
        ("count piles:1e1 --mod 2^64-1", "1832\n"),
        ("count piles:2*10^18", "1\n"),
        ("count nim:1*3", "6\n"),
        ("count nim:1,2 --by-length", "2 2\n3 3\n"),
        ("count nim:1,2 --by-length --method search --mod 3", "2 2\n3 0\n"),
        ("census nim:1,2", "moves positions paths ended\n0 1 1 0\n1 3 3 0\n2 3 5 2\n3 1 3 3\n"),
        ("census nim:2,2 --to 1 --canonical", "moves positions paths ended\n0 1 1 0\n1 2 4 0\n"),
        (
            "census piles:1 --to 5 --json",
            "[{\"moves\":\"0\",\"positions\":\"1\",\"paths\":\"1\",\"ended\":\"1\"}]\n",
        ),
        ("count merge:1_000 --mod 1", "0\n"),
        ("table a2846 --from 7 --to 8", "7 33\n8 116\n"),
        ("table sprouts --to 4 --format data", "1, 1, 1, 3, 16\n"),
        ("table chocolate:2xn --to 2 --format csv", "n,a(n)\n1,1\n2,4\n"),
        (
            "table nim:n,n --to 1 --format markdown",
            "| n | a(n) |\n| ---: | ---: |\n| 0 | 1 |\n| 1 | 2 |\n",
        ),
        (
            "table catalan --from 3 --to 4 --format json",
            "[\n  {\"n\": 3, \"term\": \"5\"},\n  {\"n\": 4, \"term\": \"14\"}\n]\n",
        ),
        ("table catalan --max-digits 2 --format data", "1, 1, 2, 5, 14, 42\n"),
        ("table catalan --from 9 --max-digits 2 --format json", "[]\n"),
        ("table piles:n --from 7 --to 9 --mod 10 --format data", "3, 6, 5\n"),
        (
            "table chocolate:mxn --to 2",
            "| m \\ n | 1 | 2 |\n| ---: | ---: | ---: |\n| 1 | 1 | 1 |\n| 2 | 1 | 4 |\n",
        ),
        ("table fusion:m,n --from 3 --to 4 --format csv", "m\\n,3,4\n3,4,14\n4,5,20\n"),
        ("info sprouts:6", "shortest: 5\nlongest: 5\nno_strategy: yes\nwinner: first\nends: 273\n"),
        (
            "info nim:2,1 --json",
            "{\"shortest\":\"2\",\"longest\":\"3\",\"no_strategy\":false,\"winner\":null,\"ends\":\"1\",\"end\":\"nim:0,0\"}\n",
        ),
        ("plays piles:4", "1+3 1+2 1+1\n2+2 1+1 1+1\n"),
        ("plays piles:1", "\n"),
        ("plays piles:5 --from 1 --limit 1", "1+4 2+2 1+1 1+1\n"),
        ("unrank piles:4 1", "2+2 1+1 1+1\n"),
        ("unrank piles:4 --threads 1 1", "2+2 1+1 1+1\n"),
        ("rank piles:4 2+2~1+1~1+1", "1\n"),
        ("rank trivial:3 -2~=0", "2\n"),
        ("solve nim:3,4,5", "winner: first\nmoves: 0-2\nnim_value: 2\n"),
        (
            "solve nim:1,1,1 --misere --json",
            "{\"winner\":\"second\",\"moves\":[],\"nim_value\":null}\n",
        ),
    ] {
        assert_eq!(output(line), expected, "{line}");
    }
}

#[test]
fn a_grid_is_valid_json() {
    let cells: serde_json::Value =
        serde_json::from_str(&output("table chocolate:mxn --to 3 --format json")).unwrap();
    assert_eq!(cells[5], serde_json::json!({"m": 2, "n": 3, "term": "56"}));
}

#[test]
fn samples_are_the_same_on_any_threads_and_rank_from_standard_input() {
    let play = output("sample sprouts:60 --seed 7 --threads 1");
    assert!(output("sample sprouts:60 --seed 7 --threads 3 -n 2").starts_with(&play));
    let rank = run_with("rank sprouts:60 -", play.replace('\n', "\r\n")).out;
    assert_eq!(output(&format!("unrank sprouts:60 {rank}")), play);

    let unseeded = run("sample sprouts:60");
    let seed = unseeded.err.split_whitespace().nth(2).unwrap();
    assert_eq!(output(&format!("sample sprouts:60 --seed {seed}")), unseeded.out);
}

#[test]
fn notes_go_to_standard_error_once() {
    let long = run("table A000272 --from 388 --to 392");
    assert_eq!((long.code, long.out.lines().count(), long.err.lines().count()), (0, 5, 1));
    assert!(long.err.contains("term 389 has over 1000 digits"), "{}", long.err);
    assert_eq!(output("table A000272 --from 388 --to 392 --quiet"), long.out);

    let finite = run("table A036685 --to 100");
    assert!(
        finite.out.ends_with("\n42 1222\n") && finite.err.contains("the search covered"),
        "{}",
        finite.err
    );
}

#[test]
fn bad_input_names_the_cause() {
    for (line, cause) in [
        ("count chocolate:0x5", "at least 1"),
        ("count sprouts:-3", "cannot be negative"),
        ("count mozes:5", "at least two numbers"),
        ("count mozes:-1,1", "must be positive"),
        ("count piles:1,000", "write a thousand as 1000"),
        ("count piles:1~000", "whole number"),
        ("count sprouds:4", "did you mean `sprouts`?"),
        ("count tailless:50", "use `playcount table tailless --from 50 --to 50`"),
        ("count Catalan:~5", "use `playcount table catalan --from 5 --to 5`"),
        ("solve A000108", "is a sequence, not a game; use `playcount table a000108`"),
        ("count piles", "piles:"),
        ("table catalan:5", "write its name alone"),
        ("count piles:4 --mod 0", "at least 1"),
        ("count piles:4 --mod 2^64", "too large"),
        ("count piles:4 --max-memory lots", "512MiB"),
        ("count piles:4 --threads 0", "at least 1"),
        ("count piles:99 --method recursion", "at most 55 chips"),
        ("table A005470", "A002846"),
        ("table catalin", "did you mean `catalan`?"),
        ("table wythoff:3,4", "put n in place of a number"),
        ("table chocolate", "like `chocolate:4x5`"),
        ("table sprouts:n2", "is out of place"),
        ("table A002846 --from 0", "starts at index 1"),
        ("table catalan --from 5 --to 4", "--to cannot be 4"),
        ("table catalan --to -1", "cannot be negative"),
        ("table catalan --to 1,000", "whole number"),
        ("table catalan --mod 7 --max-digits 3", "give --to"),
        ("table fusion:m,n --format bfile", "one index"),
        ("unrank piles:4 2", "from 0 to 1"),
        ("rank piles:4 2+2~1+2", "move 2, `1+2`: there is no pile of 3"),
        ("rank piles:4 2+2", "move 2 is missing"),
        ("solve footsteps:5", "move at once"),
        ("plot catalan --to 5 -o picture.png", ".svg"),
        ("identify 1,two", "the term `two`"),
    ] {
        assert_refused(line, cause);
    }
}

#[test]
fn absurd_sizes_are_refused() {
    for line in [
        "count chocolate:100000x100000",
        "count chocolate:2000x2000",
        "count sprouts:10^15",
        "count piles:10^18",
        "count distinct-piles:10^7",
        "count mozes:-10^15,7,999999999999994",
        "table A002846 --to 400",
        "table piles:n --to 400",
        "table A257281 --to 10^5",
        "table A261964 --to 10^8",
        "table A261746 --to 10^8",
        "table catalan --to 10^9",
        "table fusion:m,n --to 10^9",
        "sample sprouts:10^7",
        "sample footsteps:30000",
        "sample wythoff:10^5,10^5",
        "sample piles:130",
        "sample chocolate:600x600",
        "count piles:3*10^9",
        "count nim:1*10^18",
        "unrank mozes:-10^15,1000000000000001 0",
        "verify --to 10^18",
        "plot catalan --to 10^12 -o -",
    ] {
        // With a limit of its own, the verdict does not depend on the machine.
        assert_refused(&format!("{line} --max-memory 1GiB"), "; ");
    }
    assert_refused("count piles:100 --method search --max-memory 8MiB", "memory limit");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    for line in [
        "count \u{1b}[2J:3",
        "table \u{1b}[2J",
        "check \u{1b}[2J --seq piles",
        "\u{1b}[2J",
        "rank piles:2 \u{1b}[2J",
        "table piles --to \u{7}",
    ] {
        let ran = run(line);
        assert_eq!(ran.code, 2);
        assert!(!ran.err.contains(['\u{1b}', '\u{7}']), "{:?}", ran.err);
    }
}

#[test]
fn every_command_has_examples_and_completions() {
    let script = output("completions bash");
    for command in "list count table info plays unrank rank sample solve verify check identify plot footsteps play completions".split(' ') {
        assert!(output(&format!("{command} --help")).contains(&format!("playcount {command}")), "{command}");
        assert!(output(&format!("{command} --help")).contains("Examples:"), "{command}");
        assert!(script.contains(command));
    }
    let list = output("list");
    assert!(playcount::games::all().all(|game| list.contains(game.example())));
    assert!(playcount::sequences::all().all(|sequence| list.contains(&sequence.description())));
}

#[test]
fn verify_gives_each_range_and_verdict() {
    let report = output("verify --to 6");
    assert!(report.contains("sprouts-count: holds for n = 2 to 6\n"), "{report}");
    assert!(report.contains("chocolate-5: not checked: it starts at n = 13\n"));
    assert!(report.contains("chocolate:2xn, for n >= 13\n"), "a theorem needs no remark");
}
