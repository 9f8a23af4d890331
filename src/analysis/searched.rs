//! The table of a game's solutions, found by a search of every position.

use std::sync::Arc;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::fold::Fold;
use super::lengths::digit_bytes;
use crate::budget::Budget;
use crate::context::Context;
use crate::engines::path::{block, check_rules, make_room};
use crate::engines::plays_left::{PlaysLeft, Table};
use crate::error::Result;
use crate::position::Position;

pub(super) struct Searched<P> {
    /// The solutions from each position that has any.
    counts: FxHashMap<P, BigUint>,
    /// Whether its keys are canonical forms.
    by_canonical: bool,
}

impl<P: Position> Searched<P> {
    /// For the plays from `start` whose end passes `test`.
    pub fn new(
        start: &P,
        by_canonical: bool,
        test: &mut dyn FnMut(&P) -> bool,
        context: &mut Context,
    ) -> Result<Self> {
        // Most positions are dead ends, so the search keeps for each only its place among the live
        // ones, if it has one.
        let mut live: Vec<(P, BigUint)> = Vec::new();
        let mut combine = |position: &P, after: &[Option<u32>], context: &mut Context| {
            let plays: BigUint = match after {
                [] => u32::from(test(position)).into(),
                _ => after.iter().flatten().map(|&place| &live[place as usize].1).sum(),
            };
            if plays == BigUint::ZERO {
                return Ok(None);
            }
            let place = u32::try_from(live.len()).map_err(|_| context.budget().exhausted())?;
            make_room(&mut live, context)?;
            context
                .charge(block(position.heap_bytes()).saturating_add(digit_bytes(&plays) as u64))?;
            live.push((position.clone(), plays));
            Ok(Some(place))
        };
        Fold::new("solutions", &mut combine, by_canonical).run(start, context)?;
        let bytes = 3.0 * size_of_val(&live[..]) as f64;
        context.budget().check_memory(bytes, "the table of solutions")?;
        Ok(Self { counts: live.into_iter().collect(), by_canonical })
    }

    fn get(&self, position: &P) -> Result<Option<&BigUint>> {
        let canonical = || self.by_canonical.then(|| position.canonical()).flatten();
        let Some(form) = canonical() else { return Ok(self.counts.get(position)) };
        if let Some(plays) = self.counts.get(&form) {
            return Ok(Some(plays));
        }
        // The table lacks a dead end, but also what a failed `canonical` gives, which is never
        // the same twice.
        let Some(again) = canonical().filter(|again| *again != form) else { return Ok(None) };
        check_rules(&form).or_else(|_| check_rules(&again))?;
        Ok(self.counts.get(&again))
    }
}

impl<P: Position> PlaysLeft<P> for Searched<P> {
    fn is_live(&self, position: &P, _: u64) -> Result<bool> {
        Ok(self.get(position)?.is_some())
    }

    fn count(&self, position: &P, _: u64, _: &Budget) -> Result<BigUint> {
        Ok(self.get(position)?.cloned().unwrap_or_default())
    }

    fn layers(&self) -> u64 {
        1
    }
}

/// A game that is stopped after so many more moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Countdown<P> {
    position: P,
    left: u64,
}

impl<P: Position> Countdown<P> {
    /// The table for the paths of just so many `moves` from `start`, to a position that passes `test`.
    pub fn search(
        start: &P,
        moves: u64,
        by_canonical: bool,
        test: &mut dyn FnMut(&P) -> bool,
        context: &mut Context,
    ) -> Result<Table<P>> {
        let test = &mut |end: &Self| end.left == 0 && test(&end.position);
        let start = Self { position: start.clone(), left: moves };
        let searched = Searched::new(&start, by_canonical, test, context)?;
        Ok(Arc::new(OfLength { searched, moves }))
    }
}

impl<P: Position> Position for Countdown<P> {
    type Move = P::Move;

    fn moves(&self) -> impl Iterator<Item = P::Move> {
        (self.left > 0).then(|| self.position.moves()).into_iter().flatten()
    }

    fn play(&self, mv: &P::Move) -> Result<Self> {
        Ok(Self { position: self.position.play(mv)?, left: self.left - 1 })
    }

    fn canonical(&self) -> Option<Self> {
        Some(Self { position: self.position.canonical()?, left: self.left })
    }

    fn heap_bytes(&self) -> usize {
        self.position.heap_bytes()
    }
}

struct OfLength<P> {
    searched: Searched<Countdown<P>>,
    moves: u64,
}

impl<P: Position> OfLength<P> {
    fn get(&self, position: &P, made: u64) -> Result<Option<&BigUint>> {
        let Some(left) = self.moves.checked_sub(made) else { return Ok(None) };
        self.searched.get(&Countdown { position: position.clone(), left })
    }
}

impl<P: Position> PlaysLeft<P> for OfLength<P> {
    fn is_live(&self, position: &P, made: u64) -> Result<bool> {
        Ok(self.get(position, made)?.is_some())
    }

    fn count(&self, position: &P, made: u64, _: &Budget) -> Result<BigUint> {
        Ok(self.get(position, made)?.cloned().unwrap_or_default())
    }

    fn layers(&self) -> u64 {
        self.moves.saturating_add(1)
    }
}
