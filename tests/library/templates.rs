//! Arithmetic in templates, and tables of each quantity.

use std::ops::ControlFlow;

use playcount::sequences::{self, Quantity, Source, Template};
use playcount::{BigUint, Context, ErrorKind, Search};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn table(source: &Source, last: u64, modulus: Option<u64>) -> Vec<BigUint> {
    let mut terms = Vec::new();
    let push = |_, term: sequences::Term| {
        terms.push(term.into());
        ControlFlow::Continue(())
    };
    source.for_each_term(source.offset()..=last, modulus, &mut Context::new(), push).unwrap();
    terms
}

#[test]
fn arithmetic_fills_a_position() {
    for (template, position) in [
        ("mozes:-n,2n+1,-n", "mozes:-4,9,-4"),
        ("fusion:0, 2 N", "fusion:0,8"),
        (
            "nim:n,n^2,2n^2,2^n,mn,n(n+1),(m*n),(n-1)(n-2),(7/2),2^m^2",
            "nim:4,16,32,16,12,20,12,6,3,512",
        ),
        ("mozes:-n^2,n-m-1,(-1)^m,1_000n", "mozes:-16,0,-1,4000"),
        // A quotient is rounded down, below zero too.
        ("mozes:(-m/2),-(m/2),(0-m/2),(-m*m/2),((1-n)/2),(+m/2),30", "mozes:-2,-1,-1,-5,-2,1,30"),
        // Signs that the games use keep their meaning.
        ("nim:2*n", "nim:2,2,2,2"),
        ("nim:n*m,1*(n-2)", "nim:4,4,4,1,1"),
        ("chocolate:2×n+1,mxn*2", "chocolate:2x5,3x4,3x4"),
        ("footsteps:n,m@+n/11", "footsteps:4,3@4/11"),
        ("merge:[n,1e2]", "merge:[4,100]"),
        ("nim:1en,ne2,10^n", "nim:10000,400,10000"),
    ] {
        let filled = template.parse::<Template>().and_then(|template| template.position(3, 4));
        assert_eq!(filled, Ok(position.parse().unwrap()), "{template}");
    }
}

#[test]
fn a_template_starts_at_its_first_position() {
    for (template, offset) in [("nim:n-3", 3), ("nim:1*(n-1),2^(n-2)", 2), ("nim:(6/n)", 1)] {
        assert_eq!(template.parse::<Template>().unwrap().offset(), offset, "{template}");
    }
}

#[test]
fn bad_templates_name_the_cause() {
    let deep = format!("nim:{}n", "(".repeat(100_000));
    for (template, cause) in [
        ("nim:n2", "`2` is out of place"),
        ("nim:n+", "ends too soon"),
        ("nim:(n,1)", "`,1)` is out of place"),
        ("nim:n)", "`)` is out of place"),
        ("nim:2^2n", "where the exponent ends"),
        ("nim:(n/2n)", "where the divisor ends"),
        ("nim:02n", "leading zero"),
        ("nim:n+2^200", "too large"),
        ("nim:3,4", "one position"),
        ("nim:k,n", "whole number"),
        ("nim", "is not a template"),
        (&deep, "longer than"),
    ] {
        let error = template.parse::<Template>().unwrap_err().to_string();
        assert!(error.contains(cause), "{template:.20}: {error}");
    }
    let sequence = "Catalan:n".parse::<Source>().unwrap_err().to_string();
    assert_eq!(sequence, "`catalan` is a sequence, not a game; write its name alone");
    assert!("fusion:m,n".parse::<Source>().is_err());
}

#[test]
fn templates_give_the_catalogue_terms() {
    let known = |name, last| table(&sequences::find(name).unwrap(), last, None);
    assert_eq!(table(&"fusion:0,2n".parse().unwrap(), 20, None), known("A000108", 20));
    let values = "grundy:n".parse::<Source>().unwrap().of(Quantity::NimValue).unwrap();
    assert_eq!(table(&values, 3000, None), known("A002188", 3000)[1..]);
    // These heaps rise, and then fall to the last one.
    let arch = "grundy:n(100-n)".parse::<Source>().unwrap().of(Quantity::NimValue).unwrap();
    let all = known("A002188", 2500);
    let expected: Vec<_> = (1..=90).map(|n| all[n * (100 - n)].clone()).collect();
    assert_eq!(table(&arch, 90, None), expected);
}

#[test]
fn the_triangles_are_those_read_by_rows_or_antidiagonals() {
    let triangles = sequences::all().filter(Source::is_triangle).map(|it| it.to_string());
    let expected = ["A261964", "A009766", "A007318", "A003987", "A035002", "A004481", "A132439"];
    assert_eq!(triangles.collect::<Vec<_>>(), expected);
}

#[test]
fn each_quantity_is_what_a_search_finds() {
    for text in ["grundy:n+2", "nim:n,2", "sprouts:n", "wythoff:n,2n"] {
        let template: Template = text.parse().unwrap();
        for &quantity in Quantity::ALL {
            let searched = (template.offset()..=5).map(|n| {
                let start = Search::new(template.position(n, n).unwrap());
                match quantity.name() {
                    "plays" => playcount::count(&start).unwrap(),
                    "nim-value" => playcount::nim_value(&start).unwrap().get().into(),
                    "shortest" => playcount::lengths(&start).unwrap().shortest().into(),
                    "longest" => playcount::lengths(&start).unwrap().longest().into(),
                    _ => playcount::end_positions(&start).unwrap().len().into(),
                }
            });
            let expected: Vec<BigUint> = searched.collect();
            let source = text.parse::<Source>().unwrap().of(quantity).unwrap();
            assert_eq!(table(&source, 5, None), expected, "{quantity} of {text}");
            let residues: Vec<_> = expected.iter().map(|term| term % 3u32).collect();
            assert_eq!(table(&source, 5, Some(3)), residues, "{quantity} of {text}");
        }
    }
}

#[test]
fn a_table_that_cannot_be_had_is_refused_before_its_first_term() {
    for (text, kind) in
        [("grundy:10^n", ErrorKind::TooLarge), ("footsteps:n", ErrorKind::Unsupported)]
    {
        let source = text.parse::<Source>().unwrap().of(Quantity::NimValue).unwrap();
        let refused = source.for_each_term(1..=15, None, &mut Context::new(), |_, _| panic!());
        assert_eq!(refused.unwrap_err().kind(), kind);
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::with_cases(500) })]

    #[test]
    fn polynomials_have_their_values([a, b, c, m, n] in [0u64..50, 0..50, 0..50, 0..50, 0..50]) {
        let template: Template = format!("trivial:{a}n^2+{b}m(n+{c})+(m-n)^2").parse().unwrap();
        let value = a * n * n + b * m * (n + c) + m.abs_diff(n).pow(2);
        prop_assert_eq!(template.position(m, n), format!("trivial:{value}").parse());
    }

    #[test]
    fn no_template_panics(body in "[mn0-9e()^+*/_,é-]{1,9}", n in any::<u64>()) {
        if let Ok(template) = format!("wythoff:1,{body}").parse::<Template>() {
            _ = template.position(n, n);
            prop_assert_eq!(template.to_string().parse(), Ok(template));
        }
    }
}
