//! How long the plays are.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use crate::arith::{check_modulus, residue};
use crate::context::Context;
use crate::engines::choice::{self, ForLargeGames, Reducible};
use crate::engines::path::block;
use crate::engines::question::{GivesUp, Question};
use crate::engines::sums;
use crate::engines::sweep::{self, Reading, Request, Watch};
use crate::error::Result;
use crate::position::{Lengths, Position};
use crate::shortcuts::Shortcuts;

/// The shortest and longest play, and whether all plays have one parity.
///
/// Immediate where the game has a formula; otherwise it costs one [`count`](crate::count).
///
/// # Errors
/// Those of [`count`](crate::count).
pub fn lengths<P: Position>(position: &P) -> Result<Lengths> {
    Context::new().lengths(position)
}

/// The number of plays of each length that occurs.
///
/// It costs one [`count`](crate::count) if the game is swept, or all plays have one length, and
/// otherwise up to one for each length.
///
/// # Errors
/// Those of [`count`](crate::count).
///
/// ```
/// # use playcount::games::trivial::Trivial;
/// // Four matches go as 1+3, 2+2, 3+1, as 1+1+2 in three orders, or as 1+1+1+1.
/// let by_length = playcount::count_by_length(&Trivial::new(4)?)?;
/// assert_eq!(by_length, [(2, 3u32.into()), (3, 3u32.into()), (4, 1u32.into())].into());
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn count_by_length<P: Position>(position: &P) -> Result<BTreeMap<u128, BigUint>> {
    Context::new().count_by_length(position)
}

/// [`count_by_length`] modulo `modulus`. A length that occurs is there even if its residue is 0.
///
/// # Errors
/// Those of [`count_mod`](crate::count_mod).
pub fn count_by_length_mod<P: Position>(position: &P, modulus: u64) -> Result<BTreeMap<u128, u64>> {
    Context::new().count_by_length_mod(position, modulus)
}

impl Context {
    /// [`lengths`], with this context's budget and tables.
    ///
    /// # Errors
    /// Those of [`Context::count`].
    pub fn lengths<P: Position>(&mut self, position: &P) -> Result<Lengths> {
        choice::answer(LengthRange, ForLargeGames::Sweep(LengthRange::sweep), position, self)
    }

    /// [`count_by_length`], with this context's budget and tables.
    ///
    /// # Errors
    /// Those of [`Context::count`].
    pub fn count_by_length<P: Position>(
        &mut self,
        position: &P,
    ) -> Result<BTreeMap<u128, BigUint>> {
        choice::answer(
            ByLength { modulus: None },
            ForLargeGames::Sweep(ByLength::sweep),
            position,
            self,
        )
    }

    /// [`count_by_length_mod`], with this context's budget and tables.
    ///
    /// # Errors
    /// Those of [`Context::count_mod`].
    pub fn count_by_length_mod<P: Position>(
        &mut self,
        position: &P,
        modulus: u64,
    ) -> Result<BTreeMap<u128, u64>> {
        check_modulus(Some(modulus))?;
        let question = ByLength { modulus: Some(modulus) };
        let counts =
            choice::answer(question, ForLargeGames::Sweep(ByLength::sweep), position, self)?;
        Ok(counts.iter().map(|(&length, plays)| (length, residue(plays, modulus))).collect())
    }
}

/// The shortest and the longest play.
struct LengthRange;

impl LengthRange {
    fn sweep<P: Position>(
        &mut self,
        start: &P,
        watch: &mut Watch,
        context: &mut Context,
    ) -> Result<Option<Lengths>> {
        let mut all: Option<Lengths> = None;
        let mut add = |more: Lengths| all = Some(all.map_or(more, |all| all.union(more)));
        let mut request = Request::new(start, Reading { ended: true, ..Reading::default() });
        // The numbers of paths are not wanted, and modulo 1 they never grow.
        (request.merging.by_canonical, request.modulus) = (true, Some(1));
        let is_whole = sweep::run(&request, watch, context, &mut |moves, row, layers, context| {
            if !row.ended.0.is_empty() {
                add(Lengths::fixed(moves.into()));
            }
            layers.take_shortcuts(|position, _| {
                let Some(rest) = position.shortcuts().lengths(context)? else { return Ok(false) };
                add(rest.beside(Lengths::fixed(u128::from(moves) + 1))?);
                Ok(true)
            })
        })?;
        Ok(all.filter(|_| is_whole))
    }
}

impl<P: Position> Question<P> for LengthRange {
    type Answer = Lengths;
    type Partial = Option<Lengths>;

    fn name(&self) -> &'static str {
        "lengths"
    }

    fn by_residual(&self, game: &dyn Reducible, context: &mut Context) -> Result<Lengths> {
        game.lengths(context)
    }

    fn uses_components(&self) -> bool {
        true
    }

    fn by_components(
        &self,
        position: &P,
        _: GivesUp,
        context: &mut Context,
    ) -> Result<Option<Lengths>> {
        sums::lengths(position, context).map(Some)
    }

    fn shortcut(&mut self, position: &P, context: &mut Context) -> Result<Option<Lengths>> {
        position.shortcuts().lengths(context)
    }

    fn absorb(&mut self, seen: &mut Option<Lengths>, child: &Lengths, _: &BigUint) -> bool {
        *seen = Some(seen.map_or(*child, |seen| seen.union(*child)));
        false
    }

    fn finish(&mut self, seen: Option<Lengths>, _: &P, _: &mut Context) -> Result<Lengths> {
        seen.map_or(Ok(Lengths::fixed(0)), Lengths::one_longer)
    }
}

/// The entries that one node of a `BTreeMap` has room for.
const NODE_ENTRIES: usize = 11;

/// With a modulus, an answer is any number with the right residue.
struct ByLength {
    modulus: Option<u64>,
}

impl ByLength {
    /// Apart from the trait, so that it is compiled once.
    fn one_longer(&self, counts: BTreeMap<u128, BigUint>) -> Result<BTreeMap<u128, BigUint>> {
        if counts.is_empty() {
            return Ok([(0, 1u32.into())].into());
        }
        let reduced =
            |plays| self.modulus.into_iter().fold(plays, |plays, modulus| plays % modulus);
        let longer = |(length, plays)| Ok((Lengths::add(length, 1)?, reduced(plays)));
        counts.into_iter().map(longer).collect()
    }
}

impl<P: Position> Question<P> for ByLength {
    type Answer = BTreeMap<u128, BigUint>;
    type Partial = Self::Answer;

    fn name(&self) -> &'static str {
        "count_by_length"
    }

    fn by_residual(&self, game: &dyn Reducible, context: &mut Context) -> Result<Self::Answer> {
        game.count_by_length(context)
    }

    fn uses_components(&self) -> bool {
        true
    }

    fn by_components(
        &self,
        position: &P,
        _: GivesUp,
        context: &mut Context,
    ) -> Result<Option<Self::Answer>> {
        sums::count_by_length(position, context).map(Some)
    }

    fn modulus(&self) -> u64 {
        self.modulus.unwrap_or(0)
    }

    fn shortcut(&mut self, position: &P, context: &mut Context) -> Result<Option<Self::Answer>> {
        if let Some(counts) = position.shortcuts().count_by_length(context)? {
            return Ok(Some(counts));
        }
        match position.shortcuts().lengths(context)? {
            Some(lengths) if lengths.shortest() == lengths.longest() => {
                let plays = match self.modulus {
                    Some(modulus) => context.count_mod(position, modulus)?.into(),
                    None => context.count(position)?,
                };
                Ok(Some([(lengths.longest(), plays)].into()))
            }
            _ => Ok(None),
        }
    }

    fn absorb(&mut self, counts: &mut Self::Answer, child: &Self::Answer, _: &BigUint) -> bool {
        for (length, plays) in child {
            *counts.entry(*length).or_default() += plays;
        }
        false
    }

    fn finish(&mut self, counts: Self::Answer, _: &P, _: &mut Context) -> Result<Self::Answer> {
        self.one_longer(counts)
    }

    fn heap_bytes(counts: &Self::Answer) -> usize {
        let nodes = counts.len().div_ceil(NODE_ENTRIES) + usize::from(counts.len() > NODE_ENTRIES);
        let node_bytes = NODE_ENTRIES * (size_of::<u128>() + size_of::<BigUint>()) + 40;
        nodes * node_bytes + counts.values().map(digit_bytes).sum::<usize>()
    }
}

/// What a sum owns outside itself. One word lies inline, and a longer buffer grows by doubling.
pub(super) fn digit_bytes(sum: &BigUint) -> usize {
    if sum.bits() <= 64 { 0 } else { block(sum.bits().div_ceil(6) as usize) as usize }
}

impl ByLength {
    fn sweep<P: Position>(
        &mut self,
        start: &P,
        watch: &mut Watch,
        context: &mut Context,
    ) -> Result<Option<BTreeMap<u128, BigUint>>> {
        let mut counts = BTreeMap::<u128, BigUint>::new();
        let mut add = |length: u128, plays: BigUint, context: &mut Context| {
            if !counts.contains_key(&length) {
                context
                    .charge(2 * size_of::<(u128, BigUint)>() as u64 + digit_bytes(&plays) as u64)?;
            }
            *counts.entry(length).or_default() += plays;
            context.budget().check_cancelled()
        };
        let mut request = Request::new(start, Reading { ended: true, ..Reading::default() });
        (request.merging.by_canonical, request.modulus) = (true, self.modulus);
        let is_whole = sweep::run(&request, watch, context, &mut |moves, row, layers, context| {
            if !row.ended.0.is_empty() {
                add(moves.into(), row.ended.into_count(), context)?;
            }
            layers.take_shortcuts(|position, paths| {
                let Some(rest) = self.shortcut(position, context)? else { return Ok(false) };
                for (length, each) in rest {
                    add(
                        Lengths::add(length, u128::from(moves) + 1)?,
                        each * paths.count(),
                        context,
                    )?;
                }
                Ok(true)
            })
        })?;
        Ok(is_whole.then_some(counts))
    }
}
