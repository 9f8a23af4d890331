use std::ops::ControlFlow;

use playcount::games::octal::{Code, Octal};
use playcount::sequences::{Quantity, Source, Term};
use playcount::{Context, Mode, Nimber, Position};

use crate::support::{position, published, rows};

fn proved(code: &str, last_heap: Option<u64>, context: &mut Context) -> Option<[u64; 2]> {
    let found = code.parse::<Code>().unwrap().period(last_heap, context).unwrap().proved()?;
    Some([found.preperiod, found.period])
}

fn check_periods(preperiods: std::ops::Range<u64>) {
    for row in rows("octal-periods.tsv") {
        let expected = [1, 2].map(|field| row[field].parse().unwrap());
        if preperiods.contains(&expected[0]) {
            assert_eq!(proved(&row[0], None, &mut Context::new()), Some(expected), "{}", row[0]);
        }
    }
}

#[test]
fn short_periods_are_the_published_ones() {
    check_periods(0..4000);
    assert_eq!(proved("subtraction:2,5,7", None, &mut Context::new()), Some([0, 22]));
}

#[test]
#[ignore = "slow"]
fn long_periods_are_the_published_ones() {
    check_periods(4000..1_000_000);
}

#[test]
fn a_proof_needs_the_same_heaps_whatever_was_asked_before() {
    let context = &mut Context::new();
    for _ in 0..2 {
        assert_eq!(proved("kayles", Some(166), context), None);
        assert_eq!(proved("kayles", Some(167), context), Some([71, 12]));
    }
    assert_eq!(proved("0.6", Some(2000), context), None);
    assert_eq!(proved("0.0", Some(0), context), None);
}

#[test]
fn a_period_solves_huge_heaps() {
    let known = published("A002186");
    for size in 10u64.pow(18)..10u64.pow(18) + 12 {
        let value = playcount::nim_value(&position(&format!("kayles:{size}"))).unwrap();
        assert_eq!(known[(72 + size % 12) as usize].1, value.get().into());
    }
    let start = position(&format!("dawson:{}", u64::MAX));
    let mv = playcount::winning_move(&start, Mode::Normal).unwrap().unwrap();
    assert_eq!(playcount::nim_value(&start.play(&mv).unwrap()), Ok(Nimber::ZERO));
}

#[test]
fn winning_moves_that_repeat_are_those_that_leave_zero() {
    let context = &mut Context::new();
    for text in [
        "kayles:700,27",
        "dawson:611,3,611,611,16",
        "octal:0.77@701",
        "octal:4.7@500,3",
        "subtraction:2,5,7@900,12",
    ] {
        let start: Octal = text.parse().unwrap();
        let wins = |mv: &_| context.nim_value(&start.play(mv).unwrap()) == Ok(Nimber::ZERO);
        let expected: Vec<_> = start.moves().filter(wins).collect();
        assert!(!expected.is_empty(), "{text}");
        assert_eq!(context.winning_moves(&start, Mode::Normal), Ok(expected), "{text}");
    }
}

#[test]
fn a_template_of_values_agrees_with_its_positions() {
    for (template, heap) in [
        ("dawson:n", (|n| n) as fn(u64) -> u64),
        ("dawson:10^18+3n", |n| 10u64.pow(18) + 3 * n),
        ("dawson:n^7", |n| n.pow(7)),
        ("dawson:400-n", |n| 400 - n),
    ] {
        let source = template.parse::<Source>().unwrap().of(Quantity::NimValue).unwrap();
        let context = &mut Context::new();
        let value = |n| context.nim_value(&position(&format!("dawson:{}", heap(n)))).unwrap();
        let expected: Vec<_> = (0..=400).map(value).map(|value| value.get().to_string()).collect();
        let mut found = Vec::new();
        let keep = |_, term: Term| {
            found.push(term.to_string());
            ControlFlow::Continue(())
        };
        source.for_each_term(0..=400, None, &mut Context::new(), keep).unwrap();
        assert_eq!(found, expected, "{template}");
    }
}
