//! Sums and negatives. A move in a sum is a move in either part.

use rustc_hash::FxHashMap;

use super::name::Name;
use super::store::{Id, List, Options, PAIR_BYTES, Store};
use crate::error::{Error, Result};
use crate::position::Side;

/// The largest nimber whose own moves are tried in a sum. The work may grow as its cube.
const MOST_STAR: u64 = 1 << 10;

impl Store {
    pub fn negative(&mut self, root: Id) -> Result<Id> {
        let mut negatives = FxHashMap::default();
        for id in self.subpositions(root)? {
            let negative = match self.name(id) {
                Some(name) => self.named(name.negative())?,
                None => {
                    let [left, right] = self.form(id);
                    let negated = |list: &List| list.iter().map(|it| negatives[it]).collect();
                    self.unnamed([negated(right), negated(left)])?
                }
            };
            negatives.insert(id, negative);
        }
        Ok(negatives[&root])
    }

    pub fn add(&mut self, first: Id, second: Id) -> Result<Id> {
        self.sum(first, second, true)
    }

    /// The test that avoids moves in a large nimber takes a sum itself. That one does without the
    /// test, or there would be no bound on the call stack.
    fn sum(&mut self, first: Id, second: Id, avoids_nimbers: bool) -> Result<Id> {
        let root = pair(first, second);
        if let Some(&sum) = self.sums.get(&root) {
            return Ok(sum);
        }
        // A sum is tried once to find the sums that it needs, and again when those are known.
        let mut pending = vec![root];
        while let Some(&parts) = pending.last() {
            if self.sums.contains_key(&parts) {
                pending.pop();
            } else if let Some(sum) = self.try_sum(parts, avoids_nimbers, &mut pending)? {
                self.spend(1, PAIR_BYTES)?;
                self.sums.insert(parts, sum);
            }
        }
        Ok(self.sums[&root])
    }

    /// The sum of `parts`, unless it needs others that are not known. Those go onto `pending`.
    fn try_sum(
        &mut self,
        parts @ [first, second]: [Id; 2],
        avoids_nimbers: bool,
        pending: &mut Vec<[Id; 2]>,
    ) -> Result<Option<Id>> {
        match parts.map(|part| self.name(part)) {
            [Some(first), Some(second)] => return self.named(first.plus(second)?).map(Some),
            [Some(name), _] if *name == Name::default() => return Ok(Some(second)),
            [_, Some(name)] if *name == Name::default() => return Ok(Some(first)),
            _ => {}
        }
        let (mut options, waiting) = (Options::default(), pending.len());
        for side in Side::BOTH {
            for (moved, kept) in [(first, second), (second, first)] {
                // Beside a game that is no number, a move in a number is never needed.
                if self.is_number(moved) {
                    continue;
                }
                if let Some(nimber) = self.large_nimber(moved) {
                    if avoids_nimbers && self.beats_moves_in_nimbers(kept, side)? {
                        continue;
                    }
                    if nimber.star > MOST_STAR {
                        return Err(Error::too_large(format_args!(
                            "this sum needs each option of {nimber}, and the limit is *{MOST_STAR}"
                        )));
                    }
                }
                for option in self.options(moved, side)? {
                    match self.sums.get(&pair(option, kept)) {
                        Some(&sum) => options[side as usize].push(sum),
                        None => pending.push(pair(option, kept)),
                    }
                }
            }
        }
        self.spend(1, 8 * (pending.len() - waiting) as u64)?;
        (pending.len() == waiting).then(|| self.simplify(options)).transpose()
    }

    /// Whether `side` has a move in `game` that gains at least as much as any move in a nimber. Those
    /// gain *1, *2 and so on.
    fn beats_moves_in_nimbers(&mut self, game: Id, side: Side) -> Result<bool> {
        let negative = self.negative(game)?;
        'options: for option in self.options(game, side)? {
            let gain = self.sum(option, negative, false)?;
            for star in self.critical_stars(gain)? {
                let nimber = self.named(Name::default().with(0, star.max(1)))?;
                if !self.is_as_good(side, gain, nimber)? {
                    continue 'options;
                }
            }
            return Ok(true);
        }
        Ok(false)
    }
}

fn pair(first: Id, second: Id) -> [Id; 2] {
    [first.min(second), first.max(second)]
}
