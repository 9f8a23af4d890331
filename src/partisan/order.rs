//! The partial order: G ≤ H unless H ≤ G^L for some option of Left's, or H^R ≤ G for one of Right's.

use smallvec::SmallVec;

use super::name::Name;
use super::store::{Id, List, PAIR_BYTES, SMALL_STAR, Store};
use crate::error::Result;
use crate::position::Side;

type Pairs = SmallVec<[[Id; 2]; 32]>;

impl Store {
    /// Whether `better` is at least as good for `side` as `worse` is.
    #[inline]
    pub fn is_as_good(&mut self, side: Side, better: Id, worse: Id) -> Result<bool> {
        let pair = if side == Side::Left { [worse, better] } else { [better, worse] };
        self.known_order(pair).map_or_else(|| self.search_order(pair), Ok)
    }

    /// Whether `low` ≤ `high`, if that needs no look at their options.
    #[inline]
    fn known_order(&self, [low, high]: [Id; 2]) -> Option<bool> {
        let ([low_left, low_right], [high_left, high_right]) =
            (self.stop_keys(low), self.stop_keys(high));
        if low == high || low_left < high_right {
            return Some(true);
        }
        if low_left > high_left || low_right > high_right {
            return Some(false);
        }
        match (self.name(low), self.name(high)) {
            (Some(low), Some(high)) => Some(low.is_at_most(high)),
            _ => self.order.get(&[low, high]).copied(),
        }
    }

    fn search_order(&mut self, root: [Id; 2]) -> Result<bool> {
        // Each open pair has a stretch of `objections`: pairs of which any that holds refutes it.
        let (mut open, mut objections) = (SmallVec::<[_; 8]>::new(), Pairs::new());
        open.push((root, 0));
        self.list_objections(root, &mut objections)?;
        while let Some(&(pair, start)) = open.last() {
            match objections[start..].last().map(|&last| (last, self.known_order(last))) {
                Some((_, Some(false))) => _ = objections.pop(),
                Some((objection, None)) => {
                    open.push((objection, objections.len()));
                    self.list_objections(objection, &mut objections)?;
                }
                refutation => {
                    self.order.insert(pair, refutation.is_none());
                    objections.truncate(start);
                    open.pop();
                }
            }
        }
        Ok(self.order[&root])
    }

    /// Adds what could refute `low` ≤ `high`. One that is known to do so comes last.
    fn list_objections(&mut self, [low, high]: [Id; 2], objections: &mut Pairs) -> Result<()> {
        self.spend(1, PAIR_BYTES)?;
        for (side, game, other) in [(Side::Left, low, high), (Side::Right, high, low)] {
            // Beside a game that is no number, a move in a number is never needed.
            if self.is_number(game) {
                continue;
            }
            for option in self.options_against(game, side, other)? {
                let objection = if side == Side::Left { [high, option] } else { [option, low] };
                let known = self.known_order(objection);
                objections.extend((known != Some(false)).then_some(objection));
                if known == Some(true) {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Enough of the options of `game` to tell whether any is at least `other`, or at most.
    #[inline]
    pub fn options_against(&mut self, game: Id, side: Side, other: Id) -> Result<List> {
        let Some(name) = self.large_nimber(game) else { return self.options(game, side) };
        let smaller = self.critical_stars(other)?.into_iter().filter(|&star| star < name.star);
        smaller.map(|star| self.named(name.with(0, star))).collect()
    }

    /// The name of `game`, if it is a number plus a large nimber.
    #[inline]
    pub fn large_nimber(&self, game: Id) -> Option<Name> {
        self.name(game).filter(|name| name.ups == 0 && name.star > SMALL_STAR).cloned()
    }

    /// Every k at which x + *k may begin to compare otherwise with `game`, for any number x, in order.
    ///
    /// For a name with the nimber *m, a change can come only at m and just after, or with an up, at
    /// m xor 1 and just after. A form adds none. For let A be the k with no G^L ≥ x + *k, and B those
    /// with no G^R ≤ x + *k. If A starts first, G ≤ x + *k just for the k of A, and G ≥ x + *k for
    /// none; likewise if B does; and if they start together, G equals the nimber there.
    pub fn critical_stars(&mut self, game: Id) -> Result<Vec<u64>> {
        let mut stars = vec![0];
        for id in self.subpositions(game)? {
            let even = self.name(id).map_or(0, |name| name.star & !1);
            stars.extend([even, even + 1, even.saturating_add(2)]);
        }
        stars.sort_unstable();
        stars.dedup();
        Ok(stars)
    }
}
