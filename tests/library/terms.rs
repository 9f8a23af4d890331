//! The reader of terms. The fixtures hold the Catalan numbers, A000108 of the OEIS.

use playcount::sequences::{Terms, bfile};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn terms(first: Option<i64>, values: &[i64]) -> Terms {
    Terms::new(first, values.iter().copied()).unwrap()
}

#[test]
fn every_pasted_form_gives_the_catalan_numbers() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/pasted-terms");
    let files: Vec<_> = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap()).collect();
    assert_eq!(files.len(), 13);
    for file in files {
        let name = file.file_name().into_string().unwrap();
        let first = ["oeis-internal.txt", "oeis-json.txt", "own-json.txt"].contains(&&*name);
        let expected = terms(first.then_some(0), &[1, 1, 2, 5, 14, 42, 132, 429, 1430, 4862]);
        let text = std::fs::read_to_string(file.path()).unwrap();
        for text in [format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")), text] {
            assert_eq!(Terms::from_bytes(text.as_bytes()), Ok(expected.clone()), "{name}");
        }
    }
}

#[test]
fn every_printed_form_gives_the_catalan_numbers() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/printed-terms");
    for (name, first) in [
        ("maxima", None),
        ("numpy-2", None),
        ("pari-column", None),
        ("named-terms", Some(0)),
        ("python-dict", Some(0)),
        ("python-pairs", Some(0)),
    ] {
        let text = std::fs::read(format!("{folder}/{name}.txt")).unwrap();
        let catalan = [1, 1, 2, 5, 14, 42, 132, 429, 1430, 4862, 16796, 58786];
        assert_eq!(Terms::from_bytes(&text), Ok(terms(first, &catalan)), "{name}");
        let argument = String::from_utf8(text).unwrap();
        assert_eq!(Terms::typed(&argument), Ok(terms(first, &catalan)), "{name}");
    }
}

#[test]
fn pairs_read_in_any_one_form() {
    for text in [
        "Out[3]: {-1: 5,\n 0: -14,\n 1: 420}",
        "{\n  \"-1\": \"5\",\n  \"0\": -14,\n  \"1\": 420\n}",
        "{np.int64(-1): mpz(5), np.int64(0): mpz(-14), np.int64(1): mpz(420)}",
        "Out[1]= {{-1, 5}, {0, -14}, {1, 42\\\n0}}",
        "{-1 -> 5, 0 -> -14, 1 -> 420, ...}",
        "(%o2) [[1, 420], [0, -14], [-1, 5]]",
        "(-1, 5)\n(0, -14)\n(1, 420)",
        "The terms:\nf[-1] := 5;\nf[0] := -14;\nf[1] := 420;",
        "a(-1) = 5, a(0) = −14, a(1) = 420.",
        "-1: 5\n0: -14\n1: 420\n...",
    ] {
        assert_eq!(text.parse(), Ok(terms(Some(-1), &[5, -14, 420])), "{text}");
    }
    assert_eq!("{5: 42}".parse(), Ok(terms(Some(5), &[42])));
    assert_eq!("(5, 42)".parse(), Ok(terms(None, &[5, 42])));
}

#[test]
fn lists_read_as_they_are_printed() {
    for text in [
        "5, -14, 420",
        "5;−14;420",
        "5\t-14\t420",
        "5,\n-14, 420, …",
        "# a note\nThe terms:\n5, -14, 420 # more to come",
        "a := [5, -14, 420];",
        "Out[3]: ['5', '-14', '420']",
        "[\n  \"5\",\n  \"-14\",\n  \"420\"\n]",
        "[  5 -14\n 420]",
        "np.array([5, -14, 420], dtype=object)",
        "Out[1]= {5, -14, 42\\\n   0}",
        "a(n)\n5\n-14\n420\n...",
        "\"5\",\n\n\"-14\",\n\n\"420\"",
        "%S 5,14,\n%T 420\n%V 5,-14,\n%W 420",
    ] {
        assert_eq!(text.parse(), Ok(terms(None, &[5, -14, 420])), "{text}");
    }
    assert_eq!("7".parse(), Ok(terms(None, &[7])));
    assert_eq!("[5, 42]".parse(), Ok(terms(None, &[5, 42])));
    assert_eq!("n,a(n)\n5,42".parse(), Ok(terms(Some(5), &[42])));
    assert_eq!(Terms::from_rows(b"5 42"), Ok(terms(Some(5), &[42])));
    let entry = r#"{"results": [{"data": "1,-2", "offset": "-1,2"}]}"#;
    assert_eq!(entry.parse(), Ok(terms(Some(-1), &[1, -2])));
    let typed = Terms::typed("1e3 −2,10^2; 1_000 ...");
    assert_eq!(typed, Ok(terms(None, &[1000, -2, 100, 1000])));
}

#[test]
fn damage_and_doubt_are_refused() {
    for (text, cause) in [
        ("1, 1, 2, ..., 42", "left out"),
        ("1, 1,, 5", "missing after `1`"),
        ("1, 1, x, 5", "item 3 of the list: the term `x`"),
        ("l, 1, 2, 5", "the term `l`"),
        ("x, y, 2,\n5, 14, 42", "line 1"),
        ("{1, 1, <<5>>, 429}", "`<<5>>`"),
        ("[1, 1, 2, 5, 14, 4", "cut short"),
        ("[1, 42\n9, 1430]", "the term `42\\n9`"),
        ("[1, 1, 2]\n[5, 14, 42]", "line 1"),
        ("[[0, 1], [1, 1]]", "several lists"),
        ("[1, 1, 2] 5", "follows the end"),
        ("429,\"1,430\",4862", "item 2"),
        ("[1., 1., 2.]", "`1.`"),
        ("1, 2, 1.2e+15", "rounded"),
        ("132, 429, 1,430", "`1,430` could be one term or several"),
        ("132 429 1,430", "`132 429 1`"),
        ("1,000,2,000", "leading zero"),
        ("132\n429\n1,430", "line 3: the term `1,430`"),
        ("1\n1\n\n5\n14", "line 3: a term may be missing"),
        ("1\n1\n#N/A\n5", "line 3: the term `#N/A` is a spreadsheet's error"),
        ("#N/A\n1\n2\n5", "line 1"),
        ("NaN\n1\n2\n5", "line 1: the term `NaN`"),
        ("4z\n132\n429", "line 1: the term `4z`"),
        ("5 42", "could be an index and its term, or two terms"),
        ("0,1,7,\n1,1,8,\n2,2,9,", "could be one list, or rows"),
        ("0 1 7\n1 1 8", "line 1"),
        ("%S A000001 1,2\n%S A000002 1,2", "several OEIS entries"),
        ("%S A000001 1,2\n%T A000001 3,4", "the term `2\\n3`"),
        (r#"[{"n": 0, "term": "1"}, {"n": 2, "term": "2"}]"#, "item 2 of the JSON: index 2"),
        (r#"[{"n": 0, "term": 123456789012345678901234567890}]"#, "in quotes"),
        (r#"[{"m": 0, "n": 0, "term": "1"}]"#, "a grid"),
        (r#"[{"n": 0, "term": "1"}, {"n": 1,"#, "damaged"),
        ("{0: 1, 1: 1, 3: 5}", "item 3 of the list: index 3 follows 1"),
        ("{0: 1, 1: 1, 2: 2, 3: 1", "cut short"),
        ("{0: 1, 1: 1, 2: 4\n2}", "the term `4\\n2`"),
        ("a(0) = ?\na(1) = 1\na(2) = 2", "item 1"),
        ("a(O) = 1\na(1) = 1\na(2) = 2", "line 1"),
        ("a(0) = 1\nb(1) = 1\na(2) = 2", "`b(1) = 1` is not"),
        ("a(6) = 132\na(7) = 429\na(8) = 1,430", "`430` is not"),
        ("a(0) >= 1\na(1) >= 1\na(2) >= 2", "line 1"),
        ("[(0, 1, 7), (1, 1, 7), (2, 2, 7)]", "several lists"),
        ("[Mod(0, 7), Mod(1, 7), Mod(2, 7)]", "`Mod(0`"),
        ("[sqrt(2), sqrt(3), sqrt(5)]", "line 1"),
        ("[np.float64(1.0), np.float64(2.0)]", "line 1"),
        ("[mpz(1)mpz(2), mpz(5), mpz(14)]", "item 1"),
        ("[]", "no terms"),
        ("", "no terms"),
    ] {
        let error = text.parse::<Terms>().expect_err(text).to_string();
        assert!(error.contains(cause), "{text:?}: {error}");
    }
    for text in ["1,2,...,42", "1,,2", "1,000", "1 two", "-2^3+1", ""] {
        assert!(Terms::typed(text).is_err(), "{text}");
    }
}

#[test]
fn a_damaged_first_row_is_no_title() {
    let damaged = [
        "0 = 999",
        "0 -> 999",
        "0 is 999",
        "0 = not known",
        "0 ? ?",
        "O = 999",
        "a(0) = 999",
        "n=0 a=999",
        "index 0 term 999",
        "(0: 999)",
        "#REF! 999",
        "#REF! #REF!",
        "0 #DIV/0!",
    ];
    let titles = [
        "Table of n, a(n) for n = 0..30",
        "3 terms of A000108",
        "Catalan numbers from 1 to 3",
        "Report of 2024-01-05",
        "n = 1..3",
        "Terms 0 to 3",
        "n C(n,2)",
        "# 0 999",
    ];
    for rows in ["1 1\n2 2\n3 5", "1,1\n2,2\n3,5"] {
        for first in damaged {
            let text = format!("{first}\n{rows}");
            let error = text.parse::<Terms>().expect_err(&text).to_string();
            assert!(error.starts_with("line 1: "), "{text:?}: {error}");
            assert!(Terms::from_rows(text.as_bytes()).is_err(), "{text:?}");
        }
        for title in titles {
            let text = format!("{title}\n{rows}");
            assert_eq!(text.parse(), Ok(terms(Some(1), &[1, 2, 5])), "{text:?}");
        }
    }
    assert!(Terms::from_rows(b"1 1\n2 2\n#N/A 5").is_err());
}

#[test]
fn selecting_numbers_a_list_and_cuts_rows() {
    let list = terms(None, &[1, 2, 5]);
    assert_eq!(list.clone().select(None, None), Ok(list.clone()));
    assert_eq!(list.clone().select(None, Some(1)), Ok(terms(Some(0), &[1, 2])));
    assert_eq!(list.clone().select(Some(-1), Some(9)), Ok(terms(Some(-1), &[1, 2, 5])));
    assert!(list.select(Some(i64::MAX), None).is_err());
    let rows = terms(Some(1), &[1, 2, 5]);
    assert_eq!(rows.clone().select(Some(2), None), Ok(terms(Some(2), &[2, 5])));
    assert!(rows.select(Some(4), None).is_err());
}

/// Ways to print terms: what opens, what is between two terms, and what closes.
const LAYOUTS: [[&str; 3]; 7] = [
    ["", ", ", "\n"],
    ["", " ", ""],
    ["", "\r\n", ""],
    ["%1 = [", ", ", "]"],
    ["array([", ",\n   ", "])"],
    ["A000001 ,", ",", ","],
    ["%S A000001 ", ",", ""],
];

/// The same for pairs, with the form of one whose index is `I` and whose term is `T`.
const PAIR_LAYOUTS: [[&str; 4]; 5] = [
    ["{", "I: T", ", ", "}"],
    ["[", "(I, np.int64(T))", ",\n ", "]"],
    ["", "(I, T)", "\n", ""],
    ["", "a(I) = T", "\n", "\n"],
    ["", "I -> T", "\n", ""],
];

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(2000) })]

    #[test]
    fn a_list_reads_back_and_no_damaged_term_is_skipped(
        values in prop::collection::vec(-2000i64..2000, 4..9),
        [open, gap, close] in prop::sample::select(&LAYOUTS[..]),
        place in any::<prop::sample::Index>(),
        damage in prop::sample::select(&["1x2", "?", "NaN", "#REF!", "1.5", "1e+20", "--3", "1'000"][..]),
    ) {
        let mut words: Vec<String> = values.iter().map(i64::to_string).collect();
        let read = |words: &[String]| format!("{open}{}{close}", words.join(gap)).parse::<Terms>();
        prop_assert_eq!(read(&words), Ok(terms(None, &values)));
        *place.get_mut(&mut words) = damage.into();
        prop_assert!(read(&words).is_err(), "{words:?}");
    }

    #[test]
    fn pairs_read_back_and_no_damaged_one_is_skipped(
        values in prop::collection::vec(-2000i64..2000, 4..9),
        [open, form, gap, close] in prop::sample::select(&PAIR_LAYOUTS[..]),
        place in any::<prop::sample::Index>(),
        part in prop::sample::select(&["I", "T"][..]),
        damage in prop::sample::select(&["1x2", "?", "NaN", "#REF!", "1.5", "--3", ""][..]),
    ) {
        let read = |damaged: Option<usize>| {
            let item = |(at, value): (usize, &i64)| {
                let form = if damaged == Some(at) { form.replace(part, damage) } else { form.into() };
                form.replace('I', &at.to_string()).replace('T', &value.to_string())
            };
            let items: Vec<_> = values.iter().enumerate().map(item).collect();
            format!("{open}{}{close}", items.join(gap)).parse::<Terms>()
        };
        prop_assert_eq!(read(None), Ok(terms(Some(0), &values)));
        prop_assert!(read(Some(place.index(values.len()))).is_err());
    }

    #[test]
    fn no_text_panics_and_rows_are_written_and_read_back(
        text in r#"([0-9]{1,2}|[0-9] [0-9]\n|[-−,;|.…#\\"=: \n\r\[\]{}()é]|%S |A000001|"n":|array|mpz\(|\(%o1\)|→|#N/A){0,14}"#,
    ) {
        _ = (Terms::typed(&text), text.parse::<Terms>());
        if let Ok(rows) = Terms::from_rows(text.as_bytes()) {
            let mut clean = Vec::new();
            bfile::write(&mut clean, rows.first_index().unwrap(), rows.values().to_vec()).unwrap();
            prop_assert_eq!(Terms::from_rows(&clean), Ok(rows));
        }
    }
}
