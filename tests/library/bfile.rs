//! Writing b-files strictly, and reading them as people save them.

use playcount::BigInt;
use playcount::sequences::{Terms, bfile};

const CLEAN: &str = "-1 5\n0 -7\n1 12345678901234567890123\n";

#[test]
fn written_files_are_strict_and_read_back() {
    let terms = [5.into(), (-7).into(), "12345678901234567890123".parse::<BigInt>().unwrap()];
    let mut bytes = Vec::new();
    bfile::write(&mut bytes, -1, terms.clone()).unwrap();
    assert_eq!(bytes, CLEAN.as_bytes());
    let file = Terms::from_rows(&bytes).unwrap();
    assert_eq!((file.first_index(), file.values()), (Some(-1), &terms[..]));
}

#[test]
fn terms_of_any_length_read_back() {
    let terms = [4095, 4096, 4097, 8193, 40_000]
        .map(|digits| BigInt::from(7).pow(digits * 1183 / 1000) - BigInt::from(10).pow(digits));
    let mut bytes = Vec::new();
    bfile::write(&mut bytes, 0, terms.clone()).unwrap();
    assert_eq!(Terms::from_rows(&bytes).unwrap().values(), terms);
}

#[test]
fn ordinary_forms_give_the_clean_result() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let marked = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    let texts = [
        marked.clone(),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', " # note\n\n  # indented\n"),
        CLEAN.replace(' ', "\t"),
        CLEAN.replace(' ', " \u{a0} "),
        CLEAN.replace('-', "\u{2212}"),
        CLEAN.trim_end().into(),
        CLEAN.lines().rev().collect::<Vec<_>>().join("\n"),
        format!("Table of n, a(n) for n = -1..1\nn a(n)\n{CLEAN}"),
        format!("3 terms of A000001\n{CLEAN}\u{1a}"),
    ];
    let encoded = [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        // Two files with a byte order mark each, joined.
        format!("\u{feff}{}", CLEAN.replace("\n0", "\n\u{feff}0")).into_bytes(),
        [b"# Andr\xe9\n", CLEAN.as_bytes()].concat(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain(encoded) {
        assert_eq!(Terms::from_rows(&bytes), CLEAN.parse(), "{}", bytes.escape_ascii());
        assert_eq!(Terms::from_bytes(&bytes), CLEAN.parse(), "{}", bytes.escape_ascii());
    }
}

#[test]
fn faults_name_the_line_and_the_cause() {
    for (text, message) in [
        ("", "the file has no terms"),
        ("1\0 \x001\0", "the text has zero bytes, as UTF-16 with no byte order mark does"),
        ("# only\ntitle\n", "the file has no terms"),
        ("1 1\r\n2 1\r\n4 2", "line 3: index 4 follows 2, so index 3 is missing"),
        ("5 1\n4 1\n6 2", "line 3: index 6 follows 4, so index 3 is missing"),
        ("1 1\r2 1\r2 1", "line 3: index 2 is repeated"),
        ("1 1.2E+15", "line 1: the term `1.2E+15` has been rounded"),
        ("1 1\n2 1,2E+15", "line 2: the term `1,2E+15` has been rounded"),
        ("1 1,000", "line 1: the term `1,000` must be a whole number"),
        ("1 1 000", "line 1: `1 1 000` must be an index and a term"),
        ("1\n2 1", "line 1: `1` must be an index and a term"),
        ("l 1\n2 1", "line 1: the index `l` must be a whole number"),
        ("NaN 1\n2 1", "line 1: the index `NaN` must be a whole number"),
        ("about 1 1\n2 1", "line 1: `about 1 1` must be an index and a term"),
        ("1 1 (checked)\n2 1", "line 1: `1 1 (checked)` must be an index and a term"),
        ("1 one\n2 1", "line 1: the term `one` must be a whole number"),
        ("1 1\nthe end", "line 2: the index `the` must be a whole number"),
        ("9223372036854775808 1", "line 1: the index `9223372036854775808` is too large"),
        (
            "9223372036854775807 1\n-9223372036854775808 1",
            "line 2: index -9223372036854775808 follows",
        ),
    ] {
        let error = Terms::from_rows(text.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text:?}: {error}");
    }
}
