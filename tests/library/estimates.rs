//! Estimates of size decide what is refused and how work is batched, so they must be near the truth.

use std::ops::ControlFlow;

use playcount::Shortcuts;
use playcount::games::piles::Piles;
use playcount::{BigUint, Context, Error, ErrorKind, Lengths, Position, Result, count};

use crate::support::position;

#[test]
fn rows_of_pieces_know_about_how_long_their_counts_are() {
    for text in ["chocolate:2x1*3000", "distinct-piles:3*500,2*900", "chocolate:9x9,4x7*20"] {
        let row = position(text);
        let (estimate, bits) =
            (row.shortcuts().estimated_bits().unwrap(), count(&row).unwrap().bits() as f64);
        assert!((bits..1.25 * bits).contains(&estimate), "{text}: {estimate} for {bits} bits");
    }
}

#[test]
fn a_table_of_single_piles_keeps_no_table_of_partitions() {
    let mut context = Context::new();
    context
        .count_each(1..=40, |n| Piles::new([n]), None, |_, _| ControlFlow::Continue(()))
        .unwrap();
    // The 37,338 partitions of 40 would take a word each at least.
    assert!(context.memory_used() < 37_338, "{}", context.memory_used());
}

/// A game that is over, but claims the given size. Its count is the size of its batch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Claims {
    bytes: usize,
    bits: u32,
    turns: u128,
}

#[derive(Default)]
struct Batch(usize);

impl Position for Claims {
    type Move = ();

    fn moves(&self) -> impl Iterator<Item = ()> {
        std::iter::empty()
    }

    fn play(&self, (): &()) -> Result<Self> {
        Err(Error::illegal_move("the game is over"))
    }

    fn heap_bytes(&self) -> usize {
        self.bytes
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

impl Shortcuts for Claims {
    fn estimated_bits(&self) -> Option<f64> {
        Some(self.bits.into())
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        Ok(Some(Lengths::between(0, self.turns)))
    }

    fn prepare(&self, positions: &[Self], _: Option<u64>, context: &mut Context) -> Result<()> {
        context.with_table(|batch: &mut Batch, _| {
            batch.0 = positions.len();
            Ok(())
        })
    }

    fn count(&self, _: Option<u64>, context: &mut Context) -> Result<Option<BigUint>> {
        context.with_table(|batch: &mut Batch, _| Ok(Some(batch.0.into())))
    }
}

#[test]
fn large_positions_are_counted_in_batches_that_skip_no_index() {
    let batches = |bytes, indices| {
        let mut seen = Vec::new();
        let receive = |index, batch: BigUint| {
            seen.push((index, u32::try_from(batch).unwrap()));
            ControlFlow::Continue(())
        };
        let position = |_| Ok(Claims { bytes, ..Claims::default() });
        Context::new().count_each(indices, position, None, receive).unwrap();
        seen
    };
    // Each batch also holds the table's last position.
    assert_eq!(batches(1000, 5..=7), [(5, 4), (6, 4), (7, 4)]);
    assert_eq!(batches(15 << 20, 5..=9), [(5, 3), (6, 3), (7, 3), (8, 3), (9, 2)]);
    assert_eq!(batches(1 << 30, u64::MAX - 1..=u64::MAX), [(u64::MAX - 1, 2), (u64::MAX, 2)]);
}

#[test]
fn ranking_is_refused_for_a_long_count_or_a_large_position_alike() {
    let refusal = |bytes, bits, turns| {
        let error = Context::new().sample(&Claims { bytes, bits, turns }, 0).err()?;
        (error.kind() == ErrorKind::TooLarge).then(|| error.to_string())
    };
    for (bytes, bits) in [(1_000_000, 0), (0, 1_000_000)] {
        assert!(refusal(bytes, bits, 1_000_000).unwrap().contains("following one play"));
        assert_eq!(refusal(bytes, bits, 1000), None);
    }
}

#[test]
fn positions_of_no_size_make_a_table() {
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    struct Over;

    impl Position for Over {
        type Move = ();

        fn moves(&self) -> impl Iterator<Item = ()> {
            std::iter::empty()
        }

        fn play(&self, (): &()) -> Result<Self> {
            Err(Error::illegal_move("the game is over"))
        }
    }

    let mut total = BigUint::ZERO;
    let receive = |_, plays| {
        total += plays;
        ControlFlow::Continue(())
    };
    Context::new().count_each(1..=3, |_| Ok(Over), None, receive).unwrap();
    assert_eq!(total, 3u32.into());
}
