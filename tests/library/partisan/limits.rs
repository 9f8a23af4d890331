//! Large and deep values, the memory limit and cancelling.

use playcount::partisan::{OutcomeClass, Partisan, Value};
use playcount::{BigUint, Budget, Cancel, Context, ErrorKind, Side};
use test_games::partisan::domineering;

use super::parsed;

fn within(bytes: u64) -> Context {
    Context::with_budget(Budget::new().with_memory(bytes))
}

#[test]
fn large_integers_nimbers_and_ups_take_no_room() {
    let (big, context) = (format!("1{}", "0".repeat(40)), &mut within(64 << 10));
    let star = "*1000000000000";
    for (text, printed) in [
        (format!("{big} + {{1|-1}} - {big}"), "+-1".to_string()),
        (format!("{{{big}|}} - {big}"), "1".into()),
        (format!("{star} + *1000000000001"), "*".into()),
        (format!("{star} + {{1|-1}}"), format!("{{1{star}|-1{star}}}")),
        (format!("{{0|{star}}}"), "^*1000000000001".into()),
        (format!("{{{star}|{star}}}"), "0".into()),
        (format!("{{1|{star}}}"), format!("{{1|{star}}}")),
        ("^1000000000000 + v999999999999".into(), "^".into()),
    ] {
        assert_eq!(context.parse_value(&text).map(|it| it.to_string()), Ok(printed), "{text}");
    }
    let tiny = parsed("{0||0|-1}");
    assert_eq!(context.compare_values(&parsed(star), &tiny), Ok(None));
    assert!(parsed("^1000000000000") > tiny);
    assert_eq!(parsed(star).birthday(), BigUint::from(10u32).pow(12));
    assert_eq!(context.thermograph(&parsed(star)), parsed("*").thermograph());
    assert_eq!(parsed(star).options(Side::Left).unwrap_err().kind(), ErrorKind::MemoryLimit);
    assert_eq!((&parsed(star) + &tiny).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn depth_costs_no_call_stack() {
    const DEPTH: usize = 5000;
    let work = || {
        // At each step Left can take 1, and Right can go on.
        let chain = |end: &str| format!("{}{end}{}", "{1|".repeat(DEPTH), "}".repeat(DEPTH));
        let [high, low] = ["-1", "-2"].map(|end| parsed(&chain(end)));
        assert_eq!(high.to_string(), chain("-1").replace("{1|-1}", "+-1"));
        assert_eq!((high.birthday(), high.outcome()), ((DEPTH + 1).into(), OutcomeClass::Left));
        assert!(high != low && -&-&high == high);
        assert_eq!((&(&high + &Value::from(3)).unwrap() - &Value::from(3)), Ok(high.clone()));
        assert_eq!(high.thermograph().unwrap().mean.to_string(), "1");
        assert!(format!("{high:?}").len() < 2000);

        let line = Partisan::new(DEPTH, |n| n.checked_sub(1), |_| []);
        assert_eq!(playcount::value(&line), Ok(Value::from(DEPTH as i64)));
        assert_eq!("{".repeat(DEPTH).parse::<Value>().unwrap_err().kind(), ErrorKind::Invalid);
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(work).unwrap().join().unwrap();
}

#[test]
fn the_tables_obey_the_memory_limit_and_are_freed() {
    let context = &mut within(200 << 10);
    assert_eq!(context.value(&domineering(4, 5)).unwrap_err().kind(), ErrorKind::MemoryLimit);
    // Here the positions are few, and it is the values that take the room.
    let switches = Vec::from_iter((0..12).map(|k| format!("+-{}", 1 << k))).join(" + ");
    assert_eq!(context.parse_value(&switches).unwrap_err().kind(), ErrorKind::MemoryLimit);
    let sum = context.add_values(&parsed("^1000000000"), &parsed("+-1"));
    assert_eq!(sum.unwrap_err().kind(), ErrorKind::MemoryLimit);
    assert_eq!(context.memory_used(), 0);
    assert_eq!(context.value(&domineering(2, 2)), Ok(parsed("+-1")));
}

#[test]
fn a_long_sum_or_search_can_be_cancelled() {
    let stopping = || {
        let (cancel, budget) = (Cancel::new(), Budget::new());
        Context::with_budget(
            budget.with_cancel(cancel.clone()).with_progress(move |_| cancel.cancel()),
        )
    };
    let sum = stopping().add_values(&parsed("^1000000000"), &parsed("+-1"));
    assert_eq!(sum.unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(stopping().value(&domineering(7, 7)).unwrap_err().kind(), ErrorKind::Cancelled);
}
