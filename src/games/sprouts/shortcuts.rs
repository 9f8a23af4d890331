//! What Sprouts can answer without a search.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::chord::Chord;
use super::{Move, Sprouts, formula, times_noncrossing_trees};
use crate::arith::Product;
use crate::context::Context;
use crate::engines::sums::fixed;
use crate::error::Result;
use crate::position::{Ends, Lengths, Mode, Player, Position, Run};
use crate::shortcuts::Shortcuts;

impl Shortcuts for Sprouts {
    fn runs(&self) -> impl Iterator<Item = Run<Move>> {
        self.laid_out().into_runs()
    }

    fn move_in_run(&self, first: &Move, index: &BigUint) -> Option<Move> {
        self.laid_out().move_in_run(self.chord(first)?, index.to_usize()?)
    }

    fn place_in_run(&self, mv: &Move) -> Option<(Move, BigUint)> {
        let (first, index) = self.laid_out().place_in_run(self.chord(mv)?)?;
        Some((first, index.into()))
    }

    fn blocks_of_runs(&self) -> Option<Vec<(usize, u64, Option<Self>)>> {
        let block = |(ends, copies): (u64, u64)| {
            // A small region has so few runs that ranking within it would save nothing.
            let alone = (ends > 16).then(|| Self::circle(ends));
            (ends as usize / 2, (ends - 1) * copies, alone)
        };
        Some(self.region_groups().into_iter().map(block).collect())
    }

    /// Only the region that is split changes its factor in the formula.
    fn count_after(
        &self,
        mv: &Move,
        plays: &BigUint,
        context: &mut Context,
    ) -> Result<Option<BigUint>> {
        let chord = self.legal_chord(mv)?;
        let around = self.chords.iter().copied().rfind(|outer| outer.encloses(chord.low));
        let (size, gap) = (self.free_ends(around.unwrap_or(self.rim())), self.free_ends(chord));
        let (before, own) = ((plays, self.moves_left()), |&ends: &u64| (ends - 1, formula(ends)));
        fixed::count_after(before, size, [gap, size - gap], own, context).map(Some)
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        Ok(Some(Lengths::fixed(self.moves_left().into())))
    }

    /// This never gives moves: it only checks that listing them fits in memory. If the player to move
    /// wins then every move does, and `None` leaves the listing to the caller.
    fn winning_moves(&self, mode: Mode, context: &mut Context) -> Result<Option<Vec<Move>>> {
        let wins =
            Lengths::fixed(self.moves_left().into()).fixed_winner(mode) == Some(Player::First);
        if wins {
            context.budget().check_memory(24.0 * self.notches as f64, "listing the moves")?;
        }
        Ok(None)
    }

    /// Counts the final positions, which are not the free ends of the notches.
    fn ends(&self, context: &mut Context) -> Result<Option<Ends<Self>>> {
        let sizes = self.region_sizes();
        if sizes.iter().all(|&size| size == 2) {
            let pairs = self.joined().chain(self.moves().map(Move::ends));
            return Ok(Some(Ends::single(Self::with_joined(self.notches(), pairs)?)));
        }
        let trees =
            sizes.iter().fold(Product::one(), |all, size| times_noncrossing_trees(all, size - 1));
        Ok(Some(Ends::several(trees.evaluate(context.budget())?)))
    }
}

impl Sprouts {
    /// The ends that `span` encloses and no chord inside it does.
    fn free_ends(&self, span: Chord) -> u64 {
        let (mut free, mut covered_to) = (span.high - span.low, span.low);
        let from = self.chords.partition_point(|chord| chord.order() <= span.order());
        for chord in self.chords[from..].iter().take_while(|chord| chord.low < span.high) {
            if chord.low >= covered_to {
                (free, covered_to) = (free - (chord.high - chord.low), chord.high);
            }
        }
        free.into()
    }
}
