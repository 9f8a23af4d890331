//! Exact rows in one word for each position: a pass for each of several moduli, joined by the
//! Chinese remainder theorem. A first pass, which rounds up, proves how many are enough.

use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;

use super::Settings;
use super::cells::Numbers;
use super::layers::survey;
use super::model::Model;
use super::pass::RankedPass;
use super::sets::Stop;
use crate::budget::Budget;
use crate::engines::sweep::Row;

/// The bytes of an entry of a row, without its digits.
const ENTRY_BYTES: u64 = 128;

/// Every row, from the start.
pub(super) fn rows(
    model: &Arc<Model>,
    settings: Settings,
    budget: &Budget,
) -> Result<Vec<Row>, Stop> {
    let (mut moves, mut before) = (0, 0.0);
    let check_size = &mut |size: u64| {
        let what = format_args!("even with a word for each count, the layer after {moves} moves");
        budget.check_memory(8.0 * (before + size as f64), what)?;
        (moves, before) = (moves + 1, size as f64);
        Ok(())
    };
    // Without their dead ends, the layers may be far smaller than a survey finds.
    if !settings.skips_dead_ends(model) {
        model.stack.run(&mut || survey(model, settings, budget, check_size))?;
    }
    let run = |numbers| {
        let (mut pass, mut rows) = (RankedPass::new(model, numbers, settings, budget)?, Vec::new());
        let (mut lease, mut bytes) = (budget.lease(), 0);
        while pass.positions() > 0 {
            let mut row = [pass.next_row(settings.depth != Some(rows.len() as u64), budget)?];
            bytes += self::numbers(&mut row).map(|it| ENTRY_BYTES + it.bits() / 8).sum::<u64>();
            lease.resize(bytes, budget)?;
            rows.extend(row);
        }
        Ok::<_, Stop>((rows, lease))
    };
    let (mut rows, mut lease) = run(Numbers::Bounds)?;
    let bound: BigInt = numbers(&mut rows).map(std::mem::take).max().unwrap_or_default();
    // On its way, a negative number grows as long as the product of the moduli.
    let entries = numbers(&mut rows).count() as u64;
    lease.resize(entries.saturating_mul(ENTRY_BYTES + bound.bits() / 8), budget)?;
    let (mut product, mut modulus) = (BigInt::from(1), u64::MAX);
    while product <= 2 * &bound {
        let inverse = loop {
            let found = (&product % modulus).extended_gcd(&modulus.into());
            if found.gcd == 1.into() {
                break found.x;
            }
            modulus -= 1;
        };
        for (number, residue) in
            numbers(&mut rows).zip(numbers(&mut run(Numbers::Modulo(modulus))?.0))
        {
            *number += &product * ((&*residue - &*number) * &inverse).mod_floor(&modulus.into());
        }
        product *= modulus;
    }
    numbers(&mut rows).filter(|number| **number > bound).for_each(|number| *number -= &product);
    Ok(rows)
}

/// All passes list theirs in one order, since the sums of the statistic come from the diagrams.
fn numbers(rows: &mut [Row]) -> impl Iterator<Item = &mut BigInt> {
    rows.iter_mut().flat_map(|row| row.paths.0.values_mut().chain(row.ended.0.values_mut()))
}
