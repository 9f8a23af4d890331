//! The number of plays.

use std::ops::{ControlFlow, RangeInclusive};

use num_bigint::BigUint;
use num_traits::One;

pub(crate) use crate::arith::check_modulus;
use crate::arith::residue;
use crate::budget::Budget;
use crate::context::Context;
use crate::engines::choice::{self, ForLargeGames, Reducible};
use crate::engines::question::{GivesUp, Question};
use crate::engines::sums;
use crate::engines::sweep::{self, Merging, Reading, Request, Watch};
use crate::error::{Error, Result};
use crate::numbers::to_decimal;
use crate::position::Position;
use crate::shortcuts::Shortcuts;

/// The number of plays from `position`. A finished position has one, the empty play.
///
/// It uses the game's formula where there is one. Otherwise the time is proportional to the moves of
/// all reachable positions. A large game is swept on all cores, in the memory of the positions at
/// two consecutive depths; one that is small, or whose positions recur at many depths, is searched.
///
/// # Errors
/// [`TooLarge`](crate::ErrorKind::TooLarge) or [`MemoryLimit`](crate::ErrorKind::MemoryLimit) past
/// a limit, and [`Cycle`](crate::ErrorKind::Cycle) if the game can repeat a position.
///
/// ```
/// use playcount::games::{AnyPosition, chocolate::Chocolate};
///
/// assert_eq!(playcount::count(&Chocolate::new(2, 3)?)?, 56u32.into());
/// assert_eq!(playcount::count(&"piles:8".parse::<AnyPosition>()?)?, 116u32.into());
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn count<P: Position>(position: &P) -> Result<BigUint> {
    Context::new().count(position)
}

/// The decimal digits of [`count`]. A [closed form](Position::closed_form) is multiplied out in
/// decimal, which for a long one is several times as fast as counting and then printing.
///
/// # Errors
/// Those of [`count`].
///
/// ```
/// # use playcount::games::sprouts::Sprouts;
/// let digits = playcount::count_in_decimal(&Sprouts::new(2001)?)?;
/// assert!(digits.len() == 6600 && digits.ends_with("8001"));
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn count_in_decimal<P: Position>(position: &P) -> Result<String> {
    Context::new().count_in_decimal(position)
}

/// The number of plays modulo `modulus`, which need not be prime.
///
/// It takes the route that [`count`] takes, with a few words in place of each large number.
///
/// # Errors
/// Those of [`count`], and [`Invalid`](crate::ErrorKind::Invalid) for a modulus of 0.
///
/// ```
/// # use playcount::games::sprouts::Sprouts;
/// assert_eq!(playcount::count_mod(&Sprouts::new(6)?, 1000)?, 296);
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn count_mod<P: Position>(position: &P, modulus: u64) -> Result<u64> {
    Context::new().count_mod(position, modulus)
}

impl Context {
    /// [`count`], with this context's budget and tables.
    ///
    /// # Errors
    /// Those of [`count`], and [`Cancelled`](crate::ErrorKind::Cancelled).
    pub fn count<P: Position>(&mut self, position: &P) -> Result<BigUint> {
        self.check_count_size(position)?;
        self.count_plays(position, None, ForLargeGames::Sweep(Count::sweep))
    }

    /// [`count_in_decimal`], with this context's budget and tables.
    ///
    /// # Errors
    /// Those of [`Context::count`].
    pub fn count_in_decimal<P: Position>(&mut self, position: &P) -> Result<String> {
        let Some(form) = position.closed_form() else {
            return self.count(position).map(|plays| to_decimal(&plays));
        };
        self.budget().check_result_bits(form.bits(), "the count")?;
        Ok(form.decimal(self.budget())?.text())
    }

    /// [`Context::count`] with no sweep, for a caller that will want the counts further on too.
    pub(crate) fn count_and_keep<P: Position>(&mut self, position: &P) -> Result<BigUint> {
        self.check_count_size(position)?;
        self.count_plays(position, None, ForLargeGames::Search)
    }

    /// The same for [`Context::count_mod`].
    pub(crate) fn count_mod_and_keep<P: Position>(
        &mut self,
        position: &P,
        modulus: u64,
    ) -> Result<u64> {
        check_modulus(Some(modulus))?;
        Ok(residue(&self.count_plays(position, Some(modulus), ForLargeGames::Search)?, modulus))
    }

    /// The number of plays or, with a modulus, a number with the same residue.
    fn count_plays<P: Position>(
        &mut self,
        position: &P,
        modulus: Option<u64>,
        large: ForLargeGames<P, Count>,
    ) -> Result<BigUint> {
        choice::answer(Count { modulus }, large, position, self).map(Total::into_big)
    }

    pub(crate) fn check_count_size(&self, position: &impl Position) -> Result<()> {
        let bits = position.shortcuts().estimated_bits();
        bits.map_or(Ok(()), |bits| self.budget().check_result_bits(bits, "the count"))
    }

    /// [`count_mod`], with this context's budget and tables.
    ///
    /// # Errors
    /// Those of [`count_mod`], and [`Cancelled`](crate::ErrorKind::Cancelled).
    pub fn count_mod<P: Position>(&mut self, position: &P, modulus: u64) -> Result<u64> {
        check_modulus(Some(modulus))?;
        let plays =
            self.count_plays(position, Some(modulus), ForLargeGames::Sweep(Count::sweep))?;
        Ok(residue(&plays, modulus))
    }

    /// Counts `position(n)` for each `n` of `indices`, modulo `modulus` if there is one, and hands
    /// the counts to `receive` in order until it breaks.
    ///
    /// The positions share one pass over their game's tables, so this is faster than a loop over
    /// [`Context::count`]. The last position is taken to be about the largest.
    ///
    /// # Errors
    /// Those of `position` and of [`Context::count_mod`]. A table past a limit is refused before
    /// its first count.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use playcount::{Context, games::chocolate::Chocolate};
    ///
    /// let mut terms = Vec::new();
    /// Context::new().count_each(1..=4, |n| Chocolate::new(2, n), None, |_, plays| {
    ///     terms.push(plays.to_string());
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(terms, ["1", "4", "56", "1712"]);
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn count_each<P: Position>(
        &mut self,
        indices: RangeInclusive<u64>,
        position: impl Fn(u64) -> Result<P>,
        modulus: Option<u64>,
        mut receive: impl FnMut(u64, BigUint) -> ControlFlow<()>,
    ) -> Result<()> {
        self.log_as_one_question(|it| {
            it.count_in_batches(indices, &position, modulus, &mut receive)
        })
    }

    fn count_in_batches<P: Position>(
        &mut self,
        indices: RangeInclusive<u64>,
        position: &dyn Fn(u64) -> Result<P>,
        modulus: Option<u64>,
        receive: &mut dyn FnMut(u64, BigUint) -> ControlFlow<()>,
    ) -> Result<()> {
        /// Bytes of positions prepared at once.
        const BATCH_BYTES: usize = 32 << 20;

        check_modulus(modulus)?;
        let (first, last) = (*indices.start(), *indices.end());
        if indices.is_empty() {
            return Ok(());
        }
        let largest = position(last)?;
        let bits = if modulus.is_some() {
            64.0
        } else {
            largest.shortcuts().estimated_bits().unwrap_or(0.0)
        };
        check_table_size(&indices, bits, self.budget())?;
        self.budget().check_result_bits(bits, "the last term")?;
        let batch_size = (BATCH_BYTES / (size_of::<P>() + largest.heap_bytes() + 1)).max(1);
        for start in indices.step_by(batch_size) {
            let batch = start..=last.min(start.saturating_add(batch_size as u64 - 1));
            let mut positions = batch.clone().map(position).collect::<Result<Vec<P>>>()?;
            // With the largest in every batch, tables are built once and refused at once.
            positions.push(largest.clone());
            largest.shortcuts().prepare(&positions, modulus, self)?;
            let mut unused = Some(sums::uses::<P>(modulus, self));
            for (place, (index, position)) in batch.zip(&positions).enumerate() {
                // Once the game has been seen to fall apart, one pass serves all the rest. If that
                // is past a limit, the terms before the limit still come one by one.
                if unused.take_if(|uses| *uses != sums::uses::<P>(modulus, self)).is_some() {
                    _ = sums::prepare(&positions[place..], modulus, self);
                }
                let plays = match modulus {
                    Some(modulus) => self.count_mod(position, modulus)?.into(),
                    None => self.count(position)?,
                };
                if receive(index, plays).is_break() {
                    return Ok(());
                }
                self.budget().report(index - first + 1, Some(last - first + 1))?;
            }
        }
        Ok(())
    }
}

/// Refuses a table with too many terms, or too much work if its terms reach `bits` bits.
pub(crate) fn check_table_size(
    indices: &RangeInclusive<u64>,
    bits: f64,
    budget: &Budget,
) -> Result<()> {
    const MAX_TERMS: u64 = 1_000_000_000;
    /// Word operations to compute and print one bit of a large term.
    const STEPS_PER_BIT: f64 = 8.0;

    let span = indices.end().saturating_sub(*indices.start());
    if span > MAX_TERMS {
        return Err(Error::too_large(format_args!(
            "a table has at most 10^9 terms after its first, not {span}"
        )));
    }
    budget.check_steps((span + 1) as f64 * bits * STEPS_PER_BIT, "the table")
}

/// The number of plays: the sum over the moves, or 1 where there is none.
///
/// With a modulus m, each answer is reduced to the range from 1 to m. So no answer is 0 in either
/// case, and a sum of 0 shows that a position has no move.
struct Count {
    modulus: Option<u64>,
}

impl Count {
    fn reduced(&self, plays: Total) -> Total {
        let Some(modulus) = self.modulus else { return plays };
        let rest = match plays {
            Total::Small(Packed(plays)) => (plays % u128::from(modulus)) as u64,
            Total::Big(plays) => residue(&plays, modulus),
        };
        Total::Small(Packed(if rest == 0 { modulus } else { rest }.into()))
    }

    fn sweep<P: Position>(
        &mut self,
        start: &P,
        watch: &mut Watch,
        context: &mut Context,
    ) -> Result<Option<Total>> {
        let mut plays = BigUint::ZERO;
        let request = plays_request(start, self.modulus);
        let is_whole = sweep::run(&request, watch, context, &mut |_, row, layers, context| {
            plays += row.ended.into_count();
            layers.take_shortcuts(|position, paths| {
                let Some(each) = self.shortcut(position, context)? else { return Ok(false) };
                plays += each.into_big() * paths.count();
                context.budget().check_cancelled().map(|()| true)
            })
        })?;
        Ok(is_whole.then(|| self.reduced(Total::Big(plays))))
    }
}

impl<P: Position> Question<P> for Count {
    type Answer = Total;
    type Partial = Total;

    const BY_RUNS: bool = true;

    fn name(&self) -> &'static str {
        "count"
    }

    fn by_residual(&self, game: &dyn Reducible, context: &mut Context) -> Result<Total> {
        Ok(self.reduced(Total::Big(game.count(self.modulus, context)?)))
    }

    fn modulus(&self) -> u64 {
        self.modulus.unwrap_or(0)
    }

    fn shortcut(&mut self, position: &P, context: &mut Context) -> Result<Option<Total>> {
        let plays = position.shortcuts().count(self.modulus, context)?;
        Ok(plays.map(|plays| self.reduced(Total::Big(plays))))
    }

    fn uses_components(&self) -> bool {
        true
    }

    fn by_components(
        &self,
        position: &P,
        _: GivesUp,
        context: &mut Context,
    ) -> Result<Option<Total>> {
        Ok(Some(self.reduced(Total::Big(sums::count_modulo(position, self.modulus, context)?))))
    }

    #[inline]
    fn absorb(&mut self, sum: &mut Total, child: &Total, copies: &BigUint) -> bool {
        if let (Total::Small(sum), &Total::Small(Packed(child))) = (&mut *sum, child)
            && copies.is_one()
            && let Some(total) = child.checked_add(sum.0)
        {
            *sum = Packed(total);
        } else {
            sum.add_large(child, copies);
        }
        false
    }

    fn finish(&mut self, sum: Total, _: &P, _: &mut Context) -> Result<Total> {
        Ok(if matches!(sum, Total::Small(Packed(0))) {
            Total::Small(Packed(1))
        } else {
            self.reduced(sum)
        })
    }

    fn heap_bytes(answer: &Total) -> usize {
        match answer {
            Total::Small(_) => 0,
            // Sums grow by doubling their buffer.
            Total::Big(value) => value.bits().div_ceil(6) as usize,
        }
    }
}

/// The pass that counts plays.
pub(crate) fn plays_request<P: Position>(start: &P, modulus: Option<u64>) -> Request<P> {
    let merging = Merging { by_canonical: true, by_runs: true };
    Request {
        merging,
        modulus,
        ..Request::new(start, Reading { ended: true, ..Reading::default() })
    }
}

/// A count that stays out of the heap while it is small, as most in a search are.
#[derive(Clone)]
enum Total {
    Small(Packed),
    Big(BigUint),
}

/// A `u128` that is aligned to 8 bytes and not 16, so that a `Total` is no larger than a `BigUint`.
#[derive(Clone, Copy)]
#[repr(Rust, packed(8))]
struct Packed(u128);

impl Default for Total {
    fn default() -> Self {
        Self::Small(Packed(0))
    }
}

impl Total {
    fn add_large(&mut self, child: &Self, copies: &BigUint) {
        let total = std::mem::take(self).into_big();
        *self = Self::Big(match child {
            Self::Big(child) if copies.is_one() => total + child,
            Self::Big(child) => total + child * copies,
            &Self::Small(Packed(child)) => total + copies * child,
        });
    }

    fn into_big(self) -> BigUint {
        match self {
            Self::Small(Packed(value)) => value.into(),
            Self::Big(value) => value,
        }
    }
}
