//! Sums whose components have formulas of their own, or come in odd groups.

use std::collections::BTreeMap;

use playcount::Shortcuts;
use playcount::numbers::binomial;
use playcount::{
    BigUint, Budget, Context, ErrorKind, Lengths, Nimber, Position, Result, Search, count,
    count_by_length, count_mod, lengths, nim_value, rank, sample,
};

/// A move lowers a number. Formulas stand in for all the moves of those from [`Self::HUGE`] on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Heap {
    /// By one or by two.
    Steps(u64),
    /// By one, in either of two ways.
    Twins(u64),
}

impl Heap {
    const HUGE: u64 = 100;

    fn options(self) -> Vec<Self> {
        match self {
            Self::Steps(n) => (n.saturating_sub(2)..n).map(Self::Steps).collect(),
            Self::Twins(n) => n.checked_sub(1).map_or(vec![], |n| vec![Self::Twins(n); 2]),
        }
    }

    fn by_length(self) -> BTreeMap<u128, BigUint> {
        match self {
            Self::Steps(n) => {
                (n.div_ceil(2)..=n).map(|k| (k.into(), binomial(k, n - k).unwrap())).collect()
            }
            Self::Twins(n) => [(n.into(), BigUint::from(1u32) << n)].into(),
        }
    }
}

/// Heaps that report themselves in groups of `GROUP`, so that one move may change every group.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Heaps<const GROUP: usize = 1>(Vec<Heap>);

impl<const GROUP: usize> Heaps<GROUP> {
    fn huge(&self) -> Option<Heap> {
        let [heap @ (Heap::Steps(Heap::HUGE..) | Heap::Twins(Heap::HUGE..))] = self.0[..] else {
            return None;
        };
        Some(heap)
    }
}

impl<const GROUP: usize> Position for Heaps<GROUP> {
    type Move = (usize, usize);

    fn moves(&self) -> impl Iterator<Item = Self::Move> {
        assert_eq!(self.huge(), None, "its formula was passed over");
        let places = self.0.iter().enumerate();
        places.flat_map(|(place, heap)| (0..heap.options().len()).map(move |to| (place, to)))
    }

    fn play(&self, &(place, to): &Self::Move) -> Result<Self> {
        let mut heaps = self.0.clone();
        heaps[place] = heaps[place].options()[to];
        heaps.retain(|heap| !heap.options().is_empty());
        Ok(Self(heaps))
    }

    fn components(&self) -> Option<Vec<Self>> {
        (self.0.len() > GROUP).then(|| self.0.chunks(GROUP).map(|all| Self(all.into())).collect())
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

impl<const GROUP: usize> Shortcuts for Heaps<GROUP> {
    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        Ok(self.huge().map(|heap| match heap {
            Heap::Steps(n) => Lengths::between(n.div_ceil(2).into(), n.into()),
            Heap::Twins(n) => Lengths::fixed(n.into()),
        }))
    }

    fn count(&self, _: Option<u64>, _: &mut Context) -> Result<Option<BigUint>> {
        Ok(self.huge().map(|heap| heap.by_length().values().sum()))
    }

    fn count_by_length(&self, _: &mut Context) -> Result<Option<BTreeMap<u128, BigUint>>> {
        Ok(self.huge().filter(|heap| matches!(heap, Heap::Steps(_))).map(Heap::by_length))
    }

    fn nim_value(&self, _: &mut Context) -> Result<Option<Nimber>> {
        Ok(if let Some(Heap::Steps(n)) = self.huge() { Some(Nimber::new(n % 3)) } else { None })
    }
}

/// Plays of i and of j moves interleave in C(i + j, i) ways.
fn interleaved(heaps: &[Heap]) -> BTreeMap<u128, BigUint> {
    heaps.iter().fold([(0, 1u32.into())].into(), |before, heap| {
        let mut both = BTreeMap::<u128, BigUint>::new();
        for (j, theirs) in heap.by_length() {
            for (i, ours) in &before {
                let orders = binomial((i + j) as u64, j as u64).unwrap();
                *both.entry(i + j).or_default() += orders * ours * &theirs;
            }
        }
        both
    })
}

#[test]
fn components_with_formulas_are_interleaved_and_never_played() {
    use Heap::{Steps, Twins};
    for heaps in [
        &[Steps(100), Steps(3)][..],
        &[Steps(100), Steps(100), Steps(2)],
        &[Steps(101), Steps(30)],
        &[Twins(101), Twins(101), Twins(4)],
        &[Twins(301), Steps(8), Steps(8)],
        &[Steps(170), Twins(100), Steps(4), Twins(3)],
    ] {
        let (game, expected) = (Heaps::<1>(heaps.into()), interleaved(heaps));
        let plays: BigUint = expected.values().sum();
        assert_eq!(count(&game).as_ref(), Ok(&plays), "{heaps:?}");
        assert_eq!(count_by_length(&game).as_ref(), Ok(&expected), "{heaps:?}");
        // The second is the product of the primes up to 47.
        for modulus in [u64::MAX - 58, 614_889_782_588_491_410] {
            assert_eq!(count_mod(&game, modulus).map(BigUint::from), Ok(&plays % modulus));
        }
        let found = lengths(&game).unwrap();
        assert!((found.shortest()..=found.longest()).eq(expected.into_keys()));
        let value = |heap: &Heap| match *heap {
            Steps(n) => n % 3,
            Twins(n) => n % 2,
        };
        assert_eq!(nim_value(&game), Ok(heaps.iter().map(value).map(Nimber::new).sum()));
    }
}

#[test]
fn ranks_do_not_depend_on_how_components_are_grouped() {
    use Heap::{Steps, Twins};
    for heaps in [
        &[Steps(1), Steps(2), Steps(2), Steps(2), Steps(2), Steps(3)][..],
        &[Steps(2), Steps(3), Steps(4), Twins(2), Steps(3)],
        &[Twins(1), Twins(2), Twins(2), Twins(2), Twins(2), Twins(3)],
        &[Twins(1), Twins(2), Twins(3), Twins(4), Twins(1)],
    ] {
        let (game, plain) = (Heaps::<2>(heaps.into()), Search::new(Heaps::<2>(heaps.into())));
        let mut context = Context::new();
        for seed in 0..6 {
            let play = context.sample(&plain, seed).unwrap();
            assert_eq!(sample(&game, seed).as_ref(), Ok(&play));
            assert_eq!(rank(&game, &play), context.rank(&plain, &play));
        }
    }
}

#[test]
fn the_counts_of_components_are_charged_for() {
    let game = Heaps::<1>(vec![Heap::Steps(1600), Heap::Steps(2)]);
    let bytes: u64 = game.0[0].by_length().values().map(|plays| 24 + plays.bits() / 8).sum();
    let mut context = Context::new();
    context.count_by_length(&game).unwrap();
    assert!((bytes..2 * bytes).contains(&context.memory_used()), "{}", context.memory_used());
    let mut small = Context::with_budget(Budget::new().with_memory(bytes));
    assert_eq!(small.count_by_length(&game).unwrap_err().kind(), ErrorKind::MemoryLimit);
}
