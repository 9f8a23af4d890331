//! Identities of Mozes' game and Binary Fusion.

use rustc_hash::FxHashSet;

use super::routes::by_rules;
use super::{Checked, Identity, equal};
use crate::analysis::list;
use crate::context::Context;
use crate::games::fusion::{Ballot, Fusion};
use crate::games::mozes::Mozes;
use crate::numbers::{binomial, catalan, catalan_triangle};
use crate::position::{Ends, Lengths};

pub(super) const IDENTITIES: &[Identity] = &[
    Identity {
        name: "mozes-2-gon",
        statement: "mozes:-n,n+k has one play, of ceil(n/k) moves, for 1 <= k <= n+1",
        proved: true,
        sizes: (0, 200),
        check: |n, context| {
            (1..=n + 1).try_for_each(|k| {
                let ring = by_rules(Mozes::new([-(n as i64), (n + k) as i64])?);
                let expected = [(n.div_ceil(k).into(), 1u32.into())].into();
                equal(ring.position(), context.count_by_length(&ring)?, expected)
            })
        },
    },
    Identity {
        name: "mozes-length-and-end",
        statement: "on 3 or 4 vertices with numbers from -n to n, all plays have the length given by the negative arcs, and the end given by the sorted partial sums",
        proved: true,
        sizes: (1, 5),
        check: |n, context| {
            let base = 2 * n as i64 + 1;
            let digits = |code: i64, vertices| {
                (0..vertices).map(move |place| code / base.pow(place) % base - n as i64)
            };
            let rings = (3..=4).flat_map(|vertices| {
                (0..base.pow(vertices)).map(move |code| digits(code, vertices))
            });
            rings.flat_map(Mozes::new).try_for_each(|ring| length_and_end(&ring, context))
        },
    },
    Identity {
        name: "mozes-binomial",
        statement: "(-a, 2k+1, a-2k, 0, ..., 0) on m+2 vertices takes 2k(m+1) moves and has C(2km,ma) plays, for 0 <= a <= 2k and m+k = n",
        proved: true,
        sizes: (2, 12),
        check: |n, context| {
            let mut cases = (1..n).flat_map(|k| (0..=2 * k).map(move |a| (n - k, k, a)));
            cases.try_for_each(|(m, k, a)| {
                let start = [-(a as i64), 2 * k as i64 + 1, a as i64 - 2 * k as i64];
                let ring = by_rules(Mozes::new(start.into_iter().chain((1..m).map(|_| 0)))?);
                let expected = [((2 * k * (m + 1)).into(), binomial(2 * k * m, m * a)?)].into();
                equal(ring.position(), context.count_by_length(&ring)?, expected)
            })
        },
    },
    Identity {
        name: "fusion-length-and-end",
        statement: "from n digits, every play of fusion has n-1 moves, and the last digit is the number of ones modulo 2",
        proved: true,
        sizes: (1, 60),
        check: |n, context| {
            (0..=n).try_for_each(|ones| {
                let board = by_rules(Fusion::new(n - ones, ones)?);
                equal(board.position(), context.lengths(&board)?, Lengths::fixed((n - 1).into()))?;
                let ends = context.ends(&board)?;
                let end = ends.only().and_then(|end| end.position().downcast_ref::<Fusion>());
                let last = end.map(|end| (end.zeros(), end.ones()));
                equal(board.position(), last, Some((1 - ones % 2, ones % 2)))
            })
        },
    },
    Identity {
        name: "fusion-count",
        statement: "fusion:i,2k and fusion:i,2k+1 have (i+1)/(i+k+1) C(i+2k,k) plays, the entry T(n,k) of Catalan's triangle, for i+k = n",
        proved: true,
        sizes: (0, 300),
        check: |n, context| {
            (0..=2 * n + 1).try_for_each(|ones| {
                let (i, k) = (n - ones / 2, ones / 2);
                let board = by_rules(Fusion::new(i, ones)?);
                let plays = context.count(&board)?;
                let formula = binomial(i + 2 * k, k)? * (i + 1) / (i + k + 1);
                equal(board.position(), &plays, &formula)?;
                equal(board.position(), plays, catalan_triangle(n, k)?)
            })
        },
    },
    Identity {
        name: "fusion-catalan",
        statement: "fusion:0,2n and fusion:1,2n-2 each have the n-th Catalan number of plays",
        proved: true,
        sizes: (1, 500),
        check: |n, context| {
            [Fusion::new(0, 2 * n)?, Fusion::new(1, 2 * n - 2)?]
                .into_iter()
                .try_for_each(|board| equal(board, context.count(&by_rules(board))?, catalan(n)?))
        },
    },
    Identity {
        name: "fusion-ballot",
        statement: "the plays of fusion:i,2k and of fusion:i,2k+1 correspond to the ballot strings of n = i+k X's and k Y's",
        proved: true,
        sizes: (0, 9),
        check: |n, _| {
            (0..=2 * n + 1).try_for_each(|ones| {
                let board = Fusion::new(n - ones / 2, ones)?;
                let mut strings = FxHashSet::default();
                for play in list(&board) {
                    let play = play?;
                    let ballot = Ballot::from_play(&board, &play)?;
                    equal(board, ballot.to_play(&board)?, play)?;
                    strings.insert(ballot);
                }
                equal(board, strings.len().into(), catalan_triangle(n, ones / 2)?)
            })
        },
    },
];

#[inline]
fn length_and_end(ring: &Mozes, context: &mut Context) -> Checked {
    let played = by_rules(ring.clone());
    equal(ring, context.lengths(&played)?, Lengths::fixed(ring.length()))?;
    equal(ring, context.ends(&played)?, Ends::single(by_rules(ring.end())))
}
