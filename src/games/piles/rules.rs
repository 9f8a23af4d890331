//! The rules, and the shortcuts that answer questions about them.

use num_bigint::BigUint;

use super::{Move, Piles, count};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::row::Row;
use crate::position::{Ends, Lengths, Position};
use crate::shortcuts::Shortcuts;

impl Position for Piles {
    type Move = Move;
    const CANONICAL_KEEPS_LABELS: bool = false;

    fn moves(&self) -> impl Iterator<Item = Move> {
        let splits =
            |size: u64| (1..=size / 2).map(move |smaller| Move { smaller, larger: size - smaller });
        self.splittable().iter().flat_map(move |&(size, _)| splits(size))
    }

    fn play(&self, mv: &Move) -> Result<Self> {
        let whole = u128::from(mv.smaller) + u128::from(mv.larger);
        let groups = self.sizes.groups();
        let Some(&(split, _)) = groups.iter().find(|&&(size, _)| u128::from(size) == whole) else {
            return Err(Error::illegal_move(format_args!("there is no pile of {whole} chips")));
        };
        let rest = groups.iter().map(|&(size, copies)| (size, copies - u64::from(size == split)));
        Ok(Self { sizes: Row::sorted(rest.chain([(mv.smaller, 1), (mv.larger, 1)])) })
    }

    fn canonical(&self) -> Option<Self> {
        let splittable = self.splittable();
        (1..self.sizes.groups().len())
            .contains(&splittable.len())
            .then(|| Self { sizes: Row::from_groups(splittable.iter().copied()) })
    }

    fn heap_bytes(&self) -> usize {
        self.sizes.heap_bytes()
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

impl Shortcuts for Piles {
    fn prepare(
        &self,
        positions: &[Self],
        modulus: Option<u64>,
        context: &mut Context,
    ) -> Result<()> {
        count::prepare(positions, modulus, context)
    }

    fn prepare_ranking(&self, context: &mut Context) -> Result<()> {
        count::prepare_ranking(self, context)
    }

    fn count(&self, modulus: Option<u64>, context: &mut Context) -> Result<Option<BigUint>> {
        count::count(self, modulus, context).map(Some)
    }

    fn count_after(
        &self,
        mv: &Move,
        _: &BigUint,
        context: &mut Context,
    ) -> Result<Option<BigUint>> {
        count::count_child(self, &self.play(mv)?, context).map(Some)
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        Ok(Some(Lengths::fixed((self.sizes.total() - self.sizes.len()).into())))
    }

    fn ends(&self, _: &mut Context) -> Result<Option<Ends<Self>>> {
        Ok(Some(Ends::single(Self { sizes: Row::from_groups([(1, self.sizes.total())]) })))
    }
}
