//! Games defined outside the crate: search, its limits, and the laws catching broken shortcuts.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use playcount::Shortcuts;
use playcount::numbers::Product;
use playcount::{
    BigUint, Budget, Cancel, Context, Ends, Error, ErrorKind, Lengths, Mode, Nimber, Player,
    Position, Result, Run,
};

use crate::support::published;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Fault {
    None,
    ClosedForm,
    Count,
    CountMod,
    CountAfter,
    Estimate,
    Canonical,
    UnequalRun,
    ShortRuns,
    RejectedMove,
    AcceptedMove,
    RepeatedMove,
    Lengths,
    ByLength,
    Ends,
    Winner,
    WinningMoves,
    NimValue,
}

/// Take one or two. Every shortcut is absent, except that one may be wrong at a heap of 4.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Heap(u64, Fault);

impl Heap {
    fn wrong<T>(&self, fault: Fault, value: T) -> Option<T> {
        (*self == Heap(4, fault)).then_some(value)
    }
}

impl Position for Heap {
    type Move = u64;

    fn moves(&self) -> impl Iterator<Item = u64> {
        (1..=self.0.min(2)).chain(self.wrong(Fault::RepeatedMove, 1))
    }

    fn play(&self, &take: &u64) -> Result<Self> {
        let legal = (1..=self.0.min(2)).contains(&take) || self.1 == Fault::AcceptedMove;
        if !legal || self.wrong(Fault::RejectedMove, 2) == Some(take) {
            return Err(Error::illegal_move("no"));
        }
        Ok(Heap(self.0.saturating_sub(take), self.1))
    }

    fn canonical(&self) -> Option<Self> {
        self.wrong(Fault::Canonical, Heap(3, self.1))
    }

    fn closed_form(&self) -> Option<Product> {
        self.wrong(Fault::ClosedForm, Product::one().factorial(3, 1))
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

impl Shortcuts for Heap {
    fn runs(&self) -> impl Iterator<Item = Run<u64>> {
        let wrong = self
            .wrong(Fault::UnequalRun, Run::new(1, 2u32))
            .or(self.wrong(Fault::ShortRuns, Run::single(1)));
        wrong.map_or_else(|| self.moves().map(Run::single).collect(), |run| vec![run]).into_iter()
    }

    fn estimated_bits(&self) -> Option<f64> {
        self.wrong(Fault::Estimate, 0.5)
    }

    fn count(&self, modulus: Option<u64>, _: &mut Context) -> Result<Option<BigUint>> {
        Ok(self.wrong(if modulus.is_some() { Fault::CountMod } else { Fault::Count }, 6u32.into()))
    }

    fn count_after(&self, _: &u64, _: &BigUint, _: &mut Context) -> Result<Option<BigUint>> {
        Ok(self.wrong(Fault::CountAfter, 3u32.into()))
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        Ok(self.wrong(Fault::Lengths, Lengths::with_one_parity(2, 4)))
    }

    fn count_by_length(&self, _: &mut Context) -> Result<Option<BTreeMap<u128, BigUint>>> {
        Ok(self.wrong(Fault::ByLength, [(3, 5u32.into())].into()))
    }

    fn ends(&self, _: &mut Context) -> Result<Option<Ends<Self>>> {
        Ok(self.wrong(Fault::Ends, Ends::several(2u32)))
    }

    fn winner(&self, _: Mode, _: &mut Context) -> Result<Option<Player>> {
        Ok(self.wrong(Fault::Winner, Player::First))
    }

    fn winning_moves(&self, _: Mode, _: &mut Context) -> Result<Option<Vec<u64>>> {
        Ok(self.wrong(Fault::WinningMoves, vec![2]))
    }

    fn nim_value(&self, _: &mut Context) -> Result<Option<Nimber>> {
        Ok(self.wrong(Fault::NimValue, Nimber::new(2)))
    }
}

#[test]
fn the_laws_catch_each_broken_game() {
    assert_eq!(playcount::check_laws(&Heap(7, Fault::None)), Ok(()));
    for (fault, blamed) in [
        (Fault::ClosedForm, "`closed_form` gives 6, but the moves give 5"),
        (Fault::Count, "`count` gives 6, but the moves give 5"),
        (Fault::CountMod, "`count` with a modulus"),
        (Fault::CountAfter, "`count_after`"),
        (Fault::Estimate, "`estimated_bits`"),
        (Fault::Canonical, "the canonical form"),
        (Fault::UnequalRun, "share a run"),
        (Fault::ShortRuns, "fewer moves"),
        (Fault::RejectedMove, "`play` rejects it"),
        (Fault::AcceptedMove, "is accepted"),
        (Fault::RepeatedMove, "repeats 1"),
        (Fault::Lengths, "`lengths`"),
        (Fault::ByLength, "`count_by_length`"),
        (Fault::Ends, "`ends`"),
        (Fault::Winner, "`winner`"),
        (Fault::WinningMoves, "`winning_moves`"),
        (Fault::NimValue, "`nim_value`"),
    ] {
        let error = playcount::check_laws(&Heap(7, fault)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::BrokenLaw, "{fault:?}");
        assert!(error.to_string().contains(blamed), "{fault:?}: {error}");
    }
}

#[test]
fn search_answers_every_question() {
    let heap = Heap(5, Fault::None);
    assert_eq!(playcount::count(&heap), Ok(8u32.into()));
    assert_eq!(playcount::count_mod(&heap, 5), Ok(3));
    assert_eq!(playcount::count_mod(&heap, 0).unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(playcount::lengths(&heap), Ok(Lengths::between(3, 5)));
    assert_eq!(
        playcount::count_by_length(&heap),
        Ok([(3, 3u32), (4, 4), (5, 1)].map(|(length, plays)| (length, plays.into())).into())
    );
    assert_eq!(playcount::ends(&heap), Ok(Ends::single(Heap(0, Fault::None))));
    assert_eq!(playcount::nim_value(&heap), Ok(Nimber::new(2)));
    assert_eq!(playcount::winning_moves(&heap, Mode::Normal), Ok(vec![2]));
    assert_eq!(playcount::winning_move(&heap, Mode::Misere), Ok(Some(1)));
    assert_eq!(playcount::fixed_winner(&heap, Mode::Normal), Ok(None));
    // Past 2^128 a count leaves its small form. This is the 201st Fibonacci number.
    let large = playcount::count(&Heap(200, Fault::None)).unwrap();
    assert_eq!(large.to_string(), "453973694165307953197296969697410619233826");
}

/// Sort a list by swapping neighbours that are out of order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Sorting(Vec<u64>);

impl Position for Sorting {
    type Move = usize;

    fn moves(&self) -> impl Iterator<Item = usize> {
        (1..self.0.len()).filter(|&place| self.0[place - 1] > self.0[place])
    }

    fn play(&self, &place: &usize) -> Result<Self> {
        let mut next = self.clone();
        next.0.swap(place - 1, place);
        Ok(next)
    }
}

#[test]
fn sorting_a_reversed_list_gives_a005118() {
    for (items, plays) in published("A005118").into_iter().take(8) {
        assert_eq!(playcount::count(&Sorting((0..items).rev().collect())), Ok(plays));
    }
}

/// Counts down to 0, with `MOVES` ways to take each step. From 1 it goes to `LOOP`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Walk<const MOVES: u64, const LOOP: u64>(u64);

impl<const MOVES: u64, const LOOP: u64> Position for Walk<MOVES, LOOP> {
    type Move = u64;

    fn moves(&self) -> impl Iterator<Item = u64> {
        0..if self.0 == 0 { 0 } else { MOVES }
    }

    fn play(&self, _: &u64) -> Result<Self> {
        Ok(Self(if self.0 == 1 { LOOP } else { self.0 - 1 }))
    }
}

#[test]
fn depth_costs_no_call_stack() {
    let deep = || {
        let start = Walk::<1, 0>(300_000);
        assert_eq!(playcount::count(&start), Ok(1u32.into()));
        assert_eq!(playcount::winner(&start, Mode::Normal), Ok(Player::Second));
        assert_eq!(playcount::list(&start).next().unwrap().unwrap().len(), 300_000);
        assert_eq!(playcount::sample(&start, 0).unwrap().len(), 300_000);
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(deep).unwrap().join().unwrap();
}

#[test]
fn listing_passes_the_buffered_moves() {
    for (rank, play) in (0..).zip(playcount::list(&Walk::<600, 0>(2)).take(1300)) {
        assert_eq!(play, Ok(vec![rank / 600, rank % 600]));
    }
    assert_eq!(playcount::list(&Walk::<256, 0>(1)).count(), 256);
    assert_eq!(playcount::list(&Walk::<512, 0>(1)).count(), 512);
}

#[test]
fn a_game_that_repeats_is_an_error() {
    fn check(start: &impl Position) {
        let kinds = [
            playcount::count(start).unwrap_err(),
            playcount::lengths(start).unwrap_err(),
            playcount::ends(start).unwrap_err(),
            playcount::winner(start, Mode::Misere).unwrap_err(),
            playcount::sample(start, 0).unwrap_err(),
            playcount::check_laws(start).unwrap_err(),
            playcount::list(start).last().unwrap().unwrap_err(),
        ];
        assert_eq!(kinds.map(|error| error.kind()), [ErrorKind::Cycle; 7]);
    }
    check(&Walk::<2, 1>(1));
    check(&Walk::<2, 37>(1000));
}

#[test]
fn search_stops_at_the_memory_limit_and_leaves_the_context_usable() {
    fn check(start: &impl Position) {
        let mut context = Context::with_budget(Budget::new().with_memory(1 << 20));
        let error = context.count(start).unwrap_err();
        assert_eq!(error.to_string(), "the work stopped at the memory limit of 1 MiB");
        assert_eq!(error.kind(), ErrorKind::MemoryLimit);
        assert!(context.memory_used() <= 1 << 20);
        assert_eq!(context.count(&Heap(10, Fault::None)), Ok(89u32.into()));
    }
    check(&Sorting((0..12).rev().collect()));
    check(&Walk::<1, 0>(u64::MAX));
    check(&Walk::<{ u64::MAX }, 0>(1));

    let mut context = Context::with_budget(Budget::new().with_memory(1 << 20));
    let mut plays = context.list_from(&Walk::<1, 0>(u64::MAX), &BigUint::ZERO).unwrap();
    assert_eq!(plays.next().unwrap().unwrap_err().kind(), ErrorKind::MemoryLimit);
    assert!(plays.next().is_none());
}

#[test]
fn a_context_keeps_what_it_found_and_charges_for_it() {
    let (mut context, start) = (Context::new(), Sorting((0..7).rev().collect()));
    context.count(&start).unwrap();
    let held = context.memory_used();
    // 5,040 positions, each a vector of 56 bytes and an entry of about as many.
    assert!((5040 * 112..5040 * 300).contains(&held), "{held}");
    context.count(&start.play(&3).unwrap()).unwrap();
    context.end_positions(&start).unwrap();
    assert_eq!(context.memory_used(), held);
}

#[test]
fn search_reports_progress_and_can_be_cancelled() {
    let (cancel, seen) = (Cancel::new(), Arc::new(AtomicU64::new(0)));
    let (flag, latest) = (cancel.clone(), Arc::clone(&seen));
    let budget = Budget::new().with_cancel(cancel).with_progress(move |progress| {
        latest.store(progress.done(), Ordering::Relaxed);
        if progress.done() > 5000 {
            flag.cancel();
        }
    });
    let error = Context::with_budget(budget).count(&Sorting((0..12).rev().collect())).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
    assert!((5000..10_000).contains(&seen.load(Ordering::Relaxed)));
}

#[test]
fn large_answers_are_charged_too() {
    let mut context = Context::new();
    context.count(&Heap(5000, Fault::None)).unwrap();
    // The counts are Fibonacci numbers, of 217 bytes on average.
    assert!((5000 * 217..5000 * 500).contains(&context.memory_used()), "{}", context.memory_used());

    let mut context = Context::new();
    context.count_by_length(&Heap(200, Fault::None)).unwrap();
    // A heap of n has n/2 + 1 lengths, each with a key and a count.
    assert!(
        (10_000 * 40..10_000 * 200).contains(&context.memory_used()),
        "{}",
        context.memory_used()
    );

    let mut context = Context::new();
    context.count_by_length(&Walk::<16, 0>(6000)).unwrap();
    // Each position has one length, with a count of 1,500 bytes on average.
    assert!(context.memory_used() > 6000 * 1500, "{}", context.memory_used());
}
