//! What a catalogue entry or a template fills: a range of indices, and someone waiting for the terms.

use std::ops::{ControlFlow, RangeInclusive};

use num_bigint::BigUint;

use super::term::Term;
use crate::analysis::check_table_size;
use crate::context::Context;
use crate::error::Result;
use crate::games::AnyPosition;

/// The indices `first..=last` of a sequence: never empty, and never before its offset.
pub(super) struct Table<'a> {
    pub first: u64,
    pub last: u64,
    /// Never 0. An entry may use it to save work, and [`Table::emit`] reduces in any case.
    pub modulus: Option<u64>,
    pub receive: &'a mut dyn FnMut(u64, Term) -> ControlFlow<()>,
}

impl Table<'_> {
    pub fn indices(&self) -> RangeInclusive<u64> {
        self.first..=self.last
    }

    /// Hands over a term, unless it is before the range. Terms must come in order. On `Break` the
    /// entry stops: the range is done, or the receiver wants no more.
    pub fn emit(&mut self, index: u64, term: impl Into<Term>) -> ControlFlow<()> {
        if self.indices().contains(&index) {
            let term = term.into();
            (self.receive)(index, if let Some(m) = self.modulus { term.reduced(m) } else { term })?;
        }
        if index >= self.last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Refuses the table if terms of up to `bits` bits, or their residues, put it past a limit.
    pub fn check_size(&self, bits: f64, context: &Context) -> Result<()> {
        let bits = if self.modulus.is_some() { 64.0 } else { bits };
        context.budget().check_result_bits(bits, "the last term")?;
        check_table_size(&self.indices(), bits, context.budget())
    }

    /// Fills the table by calling `term` on each index in order, and reports progress.
    pub fn each<T: Into<Term>>(
        &mut self,
        context: &mut Context,
        mut term: impl FnMut(u64, &mut Context) -> Result<T>,
    ) -> Result<()> {
        let total = self.last - self.first + 1;
        for index in self.indices() {
            let done = index - self.first;
            if done < 1 << 16 || done.is_multiple_of(1 << 8) {
                context.budget().report(done, Some(total))?;
            }
            if self.emit(index, term(index, context)?).is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Fills the table with the number of plays of `position(index)`, in one pass.
    pub fn counts<P: Into<AnyPosition>>(
        &mut self,
        context: &mut Context,
        position: impl Fn(u64) -> Result<P>,
    ) -> Result<()> {
        self.counts_of(context, &|index| position(index).map(Into::into))
    }

    /// With one type of position, the engines are compiled once for the whole catalogue.
    pub fn counts_of(
        &mut self,
        context: &mut Context,
        position: &dyn Fn(u64) -> Result<AnyPosition>,
    ) -> Result<()> {
        let receive = |index, plays: BigUint| (self.receive)(index, plays.into());
        context.count_each(self.first..=self.last, position, self.modulus, receive)
    }
}

/// The row and column, from 0, of entry `index` (from 0) of a triangle read by rows. For a square
/// array read by antidiagonals, they are the antidiagonal and the place on it.
pub(super) fn triangle_place(index: u64) -> (u64, u64) {
    let index = u128::from(index);
    let row = ((8 * index + 1).isqrt() - 1) / 2;
    (row as u64, (index - row * (row + 1) / 2) as u64)
}
