//! Comparing and identifying terms, and stopping in time.

use std::ops::ControlFlow;
use std::time::Duration;

use playcount::sequences::{self, Searched, Source, Term, Terms, Verdict};
use playcount::{BigUint, Budget, Cancel, Context, ErrorKind};

/// Far more than any search here needs, so that no result depends on the machine's speed.
const AMPLE: Duration = Duration::from_secs(3600);

fn run_of(name: &str, first: u64, last: u64) -> Terms {
    let terms = sequences::find(name).unwrap().terms(first..=last).unwrap();
    Terms::new(None, terms).unwrap()
}

fn search(terms: &Terms, name: &str, time: Duration, budget: &Budget) -> Searched {
    let searches = sequences::identify(terms, time, budget).unwrap();
    searches.into_iter().find(|search| search.sequence.oeis() == Some(name)).unwrap()
}

#[test]
fn a_run_is_found_wherever_it_starts() {
    for (name, first, last) in
        [("A002846", 1, 25), ("A000073", 0, 30), ("A007318", 200, 205), ("A036685", 20, 22)]
    {
        let found = search(&run_of(name, first, last), name, AMPLE, &Budget::new());
        assert_eq!((&found.starts[..], found.stopped_before), (&[first][..], None), "{name}");
    }
}

#[test]
#[ignore = "slow"]
fn late_terms_of_a_dear_sequence_are_found() {
    let found = search(&run_of("A002846", 78, 80), "A002846", AMPLE, &Budget::new());
    assert_eq!(&found.starts[..], [78]);
}

#[test]
fn a_list_is_not_searched_for_what_it_cannot_hold() {
    // With no time at all, only a sequence that is ruled out beforehand is finished.
    let is_ruled_out = |text: &str, name| {
        let found = search(&text.parse().unwrap(), name, Duration::ZERO, &Budget::new());
        found.stopped_before.is_none()
    };
    assert!(is_ruled_out("125,1296,16807", "A036686") && is_ruled_out("100,99,98", "A036686"));
    assert!(!is_ruled_out("45,50,94", "A036686"));
    for list in sequences::all().filter(|sequence| sequence.search_limit().is_some()) {
        assert!(is_ruled_out("1000000000000", list.oeis().unwrap()), "{}", list.name());
    }
}

#[test]
fn a_search_that_could_never_finish_stops_and_says_so() {
    let (run, time) = (run_of("A000108", 999, 1000), Duration::from_millis(300));
    assert!(search(&run, "A002846", time, &Budget::new()).stopped_before.is_some());

    let cancel = Cancel::new();
    let flag = cancel.clone();
    let budget = Budget::new().with_cancel(cancel).with_progress(move |_| flag.cancel());
    assert_eq!(sequences::identify(&run, AMPLE, &budget).unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn terms_come_right_up_to_a_limit() {
    let piles: Source = "A002846".parse().unwrap();
    let mut context = Context::with_budget(Budget::new().with_memory(2 << 20));
    let mut terms = Vec::new();
    let keep = &mut |_, term: Term| {
        terms.push(BigUint::from(term));
        ControlFlow::Continue(())
    };
    let stop = piles.for_each_term_as_needed(1..=400, None, &mut context, keep).unwrap_err();
    let next = terms.len() as u64 + 1;
    assert!(next > 20 && stop.kind() == ErrorKind::MemoryLimit, "{next}: {stop}");
    assert_eq!(terms, piles.terms(1..=next - 1).unwrap());
    let refused = piles.for_each_term(next..=next, None, &mut context, |_, _| panic!());
    assert_eq!(refused.unwrap_err().kind(), ErrorKind::MemoryLimit);
}

#[test]
fn terms_with_no_index_start_at_the_offset() {
    let compare = |text: &str, name: &str| {
        sequences::compare(&text.parse().unwrap(), &name.parse().unwrap(), &mut Context::new())
            .unwrap()
    };
    let right = compare("1, 1, 1, 2, 4", "A002846");
    assert_eq!((right.indices.clone(), right.verdict()), (1..=5, &Verdict::Agrees));
    let early = compare("0 1\n1 1\n2 1\n3 2", "A002846");
    assert_eq!((early.verdict(), early.matching_start), (&Verdict::StartsEarly, Some(1)));
    // Some shifts leave this template with no position.
    let wrong = compare("4, 2, 9", "nim:3-n");
    let Verdict::Differs { index, computed, .. } = wrong.verdict() else { panic!("{wrong:?}") };
    assert_eq!((*index, computed), (2, &1u32.into()));
}
