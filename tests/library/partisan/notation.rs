//! Printing and parsing.

use playcount::ErrorKind;
use playcount::partisan::Value;
use proptest::prelude::*;

use super::{Graph, graphs, parsed};
use crate::support::seeded;

/// The whole tree of a position, in braces alone.
fn in_braces(graph: &Graph, position: usize) -> String {
    let [left, right] = graph.0[position].each_ref().map(|options| {
        Vec::from_iter(options.iter().map(|&option| in_braces(graph, option))).join(",")
    });
    format!("{{{left}|{right}}}")
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn printing_and_parsing_agree(graph in graphs(3, 12)) {
        let values = graph.values();
        prop_assert_eq!(&parsed(&in_braces(&graph, 7)), &values[7]);
        for value in values {
            prop_assert_eq!(parsed(&value.to_string()), value);
        }
    }

    #[test]
    fn any_text_is_refused_or_read_as_it_prints(text in "[-+{}{}|||,*^v0123/ ]{0,12}") {
        match text.parse::<Value>() {
            Ok(value) => prop_assert_eq!(parsed(&value.to_string()), value),
            Err(error) => prop_assert!(error.to_string().starts_with("in the value")),
        }
    }
}

#[test]
fn the_usual_notation_is_read_and_the_shortest_printed() {
    for (text, printed) in [
        ("{|}", "0"),
        (" { 0 , * | 0 } ", "^*"),
        ("{0|^*}", "^^"),
        ("↓↓↓∗2", "v3*2"),
        ("{-1|-1}", "-1*"),
        ("-1^", "-1^"),
        ("2 - 1^", "1v"),
        ("- 1^", "-1v"),
        ("1/2 + ^3", "1/2+^3"),
        ("6/8 + *5 + *6", "3/4*3"),
        ("{1|-1}", "+-1"),
        ("3 ± 1", "{4|2}"),
        ("3 + +-1", "{4|2}"),
        ("+-{2|1}", "{{2|1}|{-1|-2}}"),
        ("-{2|−1/2}", "{1/2|-2}"),
        ("2|-1/2", "{2|-1/2}"),
        ("{0||0|-2}", "{0|{0|-2}}"),
        ("{4|3||2|||1}", "{{{4|3}|2}|1}"),
        ("{1,2,*|}", "3"),
    ] {
        assert_eq!(parsed(text).to_string(), printed, "{text}");
    }
    let value = parsed("{2|-1/2}");
    assert_eq!(format!("{value:>9} {value:.3} {value:.8}"), " {2|-1/2} {2|... {2|-1/2}");
}

#[test]
fn a_refusal_names_its_cause() {
    for (text, cause) in [
        ("", "expected Left's options"),
        ("{1,2}", "expected Left's options"),
        ("1,2", "expected Left's options"),
        ("{1|0", "at its end: expected `}`"),
        ("1}", "at `}`: expected a sign"),
        ("{1,|0}", "after the comma"),
        ("{,1|0}", "expected a number"),
        ("{2|1|0}", "equally long"),
        ("1/3", "power of two"),
        ("1/0", "power of two"),
        ("0.5", "at `.5`"),
        ("1/2^3", "looks like a power"),
        ("3+-1", "a switch or a negative"),
        ("1 2", "expected a sign"),
        ("1 +", "expected a number"),
    ] {
        let error = text.parse::<Value>().unwrap_err();
        assert!(error.kind() == ErrorKind::Invalid && error.to_string().contains(cause), "{error}");
    }
    let most = i64::MAX;
    for text in ["*18446744073709551616".into(), format!("v{most} + v"), "9".repeat(100_001)] {
        assert_eq!(text.parse::<Value>().unwrap_err().kind(), ErrorKind::TooLarge);
    }
}
