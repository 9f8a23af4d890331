//! What Mozes' game on a ring can answer without a search.

use num_bigint::BigUint;

use super::{Mozes, formulas, plays_on_ring};
use crate::context::Context;
use crate::error::Result;
use crate::position::{Ends, Lengths, Position};
use crate::shortcuts::Shortcuts;

impl Shortcuts for Mozes {
    fn count(&self, modulus: Option<u64>, context: &mut Context) -> Result<Option<BigUint>> {
        if let Some(formula) = plays_on_ring(&self.numbers, context)? {
            return formula.value(modulus, context.budget()).map(Some);
        }
        // A search holds a whole play on its stack. This bound on its length costs only O(m).
        let lowest = self.numbers.iter().min().map_or(0, |&y| y.min(0)) as f64;
        let moves = -lowest / formulas::sum(&self.numbers) as f64;
        let bytes = moves * (size_of::<Self>() + self.heap_bytes()) as f64;
        if bytes > context.budget().memory() as f64 {
            context.budget().check_memory(bytes, "no formula fits this position, and a search")?;
        }
        Ok(None)
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        Ok(Some(Lengths::fixed(self.length())))
    }

    fn ends(&self, _: &mut Context) -> Result<Option<Ends<Self>>> {
        Ok(Some(Ends::single(self.end())))
    }
}
