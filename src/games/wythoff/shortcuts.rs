//! What Wythoff's game can answer without a search, which is everything.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::{Move, Source, Wythoff, count, pairs, values};
use crate::arith::check_modulus;
use crate::context::Context;
use crate::error::Result;
use crate::games::heaps::lattice::{Mover, Square};
use crate::games::tables;
use crate::position::{Ends, Lengths, Mode, Nimber, Player, Position};
use crate::shortcuts::Shortcuts;

impl Shortcuts for Wythoff {
    fn estimated_bits(&self) -> Option<f64> {
        let square = self.square();
        Some(if square.short == 0 { square.long as f64 } else { square.bits() })
    }

    fn prepare(
        &self,
        positions: &[Self],
        modulus: Option<u64>,
        context: &mut Context,
    ) -> Result<()> {
        let squares: Vec<_> =
            positions.iter().map(Self::square).filter(|it| it.short > 0).collect();
        tables::keep_chosen(
            &squares,
            squares.iter().copied().reduce(Square::hull),
            modulus,
            context,
        )
    }

    fn prepare_ranking(&self, context: &mut Context) -> Result<()> {
        let square = self.square();
        if square.short == 0 { Ok(()) } else { tables::keep_all(&square, context) }
    }

    fn count(&self, modulus: Option<u64>, context: &mut Context) -> Result<Option<BigUint>> {
        check_modulus(modulus)?;
        count::plays(self.square(), modulus, context).map(Some)
    }

    fn count_after(
        &self,
        mv: &Move,
        _: &BigUint,
        context: &mut Context,
    ) -> Result<Option<BigUint>> {
        self.prepare_ranking(context)?;
        self.play(mv)?.shortcuts().count(None, context)
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        let Square { long, short, .. } = self.square();
        let shortest = u128::from(short > 0) + u128::from(long > short);
        Ok(Some(Lengths::between(shortest, u128::from(long) + u128::from(short))))
    }

    fn count_by_length(&self, context: &mut Context) -> Result<Option<BTreeMap<u128, BigUint>>> {
        count::by_length(self.square(), context.budget()).map(Some)
    }

    fn ends(&self, _: &mut Context) -> Result<Option<Ends<Self>>> {
        Ok(Some(Ends::single(Self { a: 0, b: 0 })))
    }

    fn winner(&self, mode: Mode, _: &mut Context) -> Result<Option<Player>> {
        Ok(Some(Player::first_if(!self.is_lost(mode))))
    }

    fn winning_moves(&self, mode: Mode, _: &mut Context) -> Result<Option<Vec<Move>>> {
        let reach = |[a, b]: [u64; 2]| match (self.a.checked_sub(a)?, self.b.checked_sub(b)?) {
            (0, 0) => None,
            (take, 0) => Some(Move { source: Source::A, take }),
            (0, take) => Some(Move { source: Source::B, take }),
            (take, _) => Some(Move { source: Source::Both, take }),
        };
        Ok(Some(self.nearest_losing_pairs(mode).into_iter().filter_map(reach).collect()))
    }

    fn nim_value(&self, context: &mut Context) -> Result<Option<Nimber>> {
        if self.is_lost(Mode::Normal) {
            return Ok(Some(Nimber::ZERO));
        }
        values::value(self.a, self.b, context).map(|value| Some(Nimber::new(value)))
    }
}

impl Wythoff {
    fn square(&self) -> Square {
        Square::new(Mover::Queen, self.a, self.b)
    }

    fn is_lost(&self, mode: Mode) -> bool {
        pairs::partner(self.a, mode) == self.b.into()
    }
}
