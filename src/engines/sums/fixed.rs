//! Games side by side whose plays each have one length, for a game with a kernel or formula of its
//! own for a single one.

use num_bigint::BigUint;

use crate::arith::{Product, mul};
use crate::budget::Budget;
use crate::context::Context;
use crate::error::Result;

/// The whole plays that go with each play of one component and start in it. The position has
/// `plays` of `moves` moves, and the component `own_plays` of `own_moves`.
pub(crate) fn around(plays: &BigUint, moves: u64, own_moves: u64, own_plays: &BigUint) -> BigUint {
    plays * own_moves / (own_plays * moves)
}

/// The plays after `whole` splits into `parts`, given the `plays` of `moves` moves before it. Each
/// component is its moves and its plays.
pub(crate) fn count_after<K: Copy + PartialEq + Send + Sync + 'static>(
    (plays, moves): (&BigUint, u64),
    whole: K,
    parts: [K; 2],
    own: impl Fn(&K) -> (u64, Product),
    context: &mut Context,
) -> Result<BigUint> {
    /// Ranking tries the moves of one component in turn, and they share a long division.
    struct Last<K>(Option<((K, BigUint, u64), BigUint)>);
    impl<K> Default for Last<K> {
        fn default() -> Self {
            Self(None)
        }
    }

    let parts = parts.each_ref().map(&own).map(|(moves, plays)| (moves, plays, 1));
    let after = Product::side_by_side(parts).evaluate(context.budget())?;
    let find = |budget: &Budget| {
        let (own_moves, own_plays) = own(&whole);
        own_plays.evaluate(budget).map(|own_plays| around(plays, moves, own_moves, &own_plays))
    };
    if plays.bits() < 1024 {
        return Ok(find(context.budget())? * after);
    }
    context.with_table(|Last::<K>(last), context| {
        let same = |((was, had, left), _): &mut ((K, BigUint, u64), _)| {
            *was == whole && *left == moves && had == plays
        };
        let known = match last.take_if(same) {
            Some(known) => known,
            None => {
                context.recharge(plays.bits() / 4)?;
                ((whole, plays.clone(), moves), find(context.budget())?)
            }
        };
        Ok(mul(&last.insert(known).1, &after))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::numbers::{binomial, factorial};

    #[test]
    fn what_is_remembered_of_one_move_serves_no_other_position() {
        // A game of k moves has k + 1 plays, and stands beside one that makes up the rest.
        let own = |&k: &u64| (k, Product::one().power(k + 1, 1));
        let (all, mut context) = (factorial(400).unwrap().pow(2), Context::new());
        for (times, moves, whole) in
            [(1u32, 90, 9), (1, 90, 9), (1, 90, 12), (1, 80, 12), (7, 80, 12)]
        {
            let plays = &all * times;
            let other = &plays / binomial(moves, whole).unwrap() / (whole + 1);
            let orders = binomial(moves - 1, whole - 1).unwrap() * binomial(whole - 1, 3).unwrap();
            let found = count_after((&plays, moves), whole, [3, whole - 4], own, &mut context);
            assert_eq!(found, Ok(other * orders * 4u32 * (whole - 3)));
        }
    }
}
