//! `check`, `identify` and `plot`.

use crate::support::{assert_refused, output, run, run_with};

#[test]
fn check_reads_spreadsheets() {
    for text in [
        "3 5\n4 14\n5 42\n",
        "3,5\r\n4,14\r\n5,42",
        "\u{feff}n;a(n)\n3;5\n4;14\n5;42\n;\n",
        "\"n\",\"a(n)\"\n\"3\",\"5\"\n\"4\",\"14\"\n\"5\",\"42\"\n",
        "sep=;\nCatalan numbers, a few;;\n;3;5\n;4;14\n;5;42\n",
        "5, 42\r4, 14\r3, 5 # last\r",
        "\"3\"\t\"5\"\n\"4\"\t\"14\"\n\"5\"\t\"42\"\n",
        "3,'5\n4,=\"14\"\n5,42\n",
        "# 1, 2, 5\n3 5\n4 14 # 14,0\n5 42\n",
    ] {
        let ran = run_with("check - --seq catalan", text);
        assert_eq!(
            (ran.code, ran.out.as_str()),
            (0, "A000108: indices 3 to 5 agree\n"),
            "{text:?}: {}",
            ran.err
        );
    }
}

#[test]
fn check_refuses_what_it_cannot_read_exactly() {
    for (text, cause) in [
        ("n,a\n3,5\n5,42\n", "line 3: index 5 follows 3"),
        ("3;5\n4;1,4E+01\n", "line 2: the term `1,4E+01` has been rounded"),
        ("8,\"1,430\"\n", "line 1: the term `1,430`"),
        ("7,429\n8,1,430\n", "line 2: a row needs 2 filled columns"),
        ("3,\n4,14\n", "line 1: a row needs 2 filled columns"),
        ("3.0,5.0\n4,14\n", "line 1: the index `3.0`"),
        ("n,a(n)\nNaN,5\n4,14\n", "line 2: the index `NaN`"),
        ("n,a(n)\n#REF!,5\n4,14\n", "line 2: the index `?REF!`"),
        ("a(n),n\n5,3\n14,4\n", "the index must be the first column"),
        ("n,a(n)\n", "no terms"),
    ] {
        let ran = run_with("check - --seq catalan", text);
        assert!(ran.code == 2 && ran.err.contains(cause), "{text:?}: {}{}", ran.out, ran.err);
    }
    assert_refused("check terms.txt", "add --seq");
    assert_refused("check b000108.txt", "cannot read b000108.txt");
}

#[test]
fn check_says_where_a_file_differs() {
    let wrong = run_with("check - --seq A000272", "5 125\n6 2196\n7 16807\n");
    assert_eq!(
        (wrong.code, wrong.out.as_str()),
        (1, "A000272: index 6 differs\n  file:     2196\n  computed: 1296\n")
    );
    assert_eq!(run_with("check - --seq A000272", "5 -125\n").code, 1);
    for text in ["0 1\n1 1\n2 1\n3 2\n4 4\n", "3 2\n4 4\n5 11\n"] {
        let shifted = run_with("check - --seq piles", text);
        assert!(
            shifted.code == 1 && shifted.out.contains("indices shifted by +1"),
            "{}",
            shifted.out
        );
    }
}

#[test]
fn check_does_the_start_of_a_file_past_the_limits() {
    let mut text = output("table piles --to 60");
    text.extend((61..=400).map(|index| format!("{index} 1\n")));
    let ran = run_with("check - --seq piles --max-memory 2MiB", text);
    assert!(
        ran.code == 2 && ran.out.starts_with("A002846: indices 1 to "),
        "{}{}",
        ran.out,
        ran.err
    );
    assert!(ran.err.contains("to 400 were not checked"), "{}", ran.err);
}

/// Each record's file names its sequence, and its start is computed again.
#[test]
fn the_records_begin_as_the_program_does() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/records");
    let scratch = tempfile::tempdir().unwrap();
    let files = [
        "b002846",
        "b036686",
        "b257281",
        "b261746",
        "b261747",
        "b261964",
        "footsteps",
        "grundy",
        "marienbad",
    ];
    for name in files {
        let text = std::fs::read_to_string(folder.join(name).with_extension("txt")).unwrap();
        let lines = if name == "b036686" { 16 } else { 50 };
        let start = scratch.path().join(name).with_extension("txt");
        std::fs::write(&start, text.split_inclusive('\n').take(lines).collect::<String>()).unwrap();
        let sequence = if name.starts_with('b') { String::new() } else { format!("--seq {name}") };
        assert!(
            output(&format!("check {} {sequence}", start.display())).ends_with(" agree\n"),
            "{name}"
        );
    }
}

#[test]
fn identify_finds_a_run_and_its_place() {
    let found = output("identify 4,~56, 1712,...");
    assert_eq!(found, "A261747 at indices 2 to 4: plays of chocolate:2xn\n");
    assert!(output("identify 45 50 94").starts_with("A036686 at indices 14 to 16"));
    let missing = run("identify 1,1,2,4,11,33,142");
    assert_eq!((missing.code, missing.out.as_str()), (1, ""));
}

#[test]
fn plots_hold_terms_past_floating_point() {
    let linear = output("plot sprouts:n --to 200 -o -");
    assert!(linear.contains("plays of sprouts:n") && linear.contains("a(n) / 10^455"), "{linear}");
    let log = output("plot sprouts:n --to 200 --log -o -");
    assert!(log.contains("10^400") && !log.contains("NaN"));
    assert_eq!(log.matches("<circle").count(), 200);
}
