//! What `guess` finds for small families. `docs/records/findings.md` has the one proof.

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;

use super::routes::{fast, terms};
use super::{Identity, equal};
use crate::context::Context;
use crate::error::Result;
use crate::games::AnyPosition;
use crate::games::chocolate::Chocolate;
use crate::games::mozes::Mozes;
use crate::numbers::factorial;

pub(super) const IDENTITIES: &[Identity] = &[
    Identity {
        name: "kayles-recurrence",
        statement: "the plays a(n) of kayles:n satisfy a(n) = (n-2) a(n-1) + (2n-1) a(n-2) + (n-1) a(n-3)",
        proved: false,
        sizes: (3, 200),
        check: |n, context| {
            let mut plays =
                |pins: u64| context.count(&format!("kayles:{pins}").parse::<AnyPosition>()?);
            let (all, one, two, three) = (plays(n)?, plays(n - 1)?, plays(n - 2)?, plays(n - 3)?);
            equal("the count", all, one * (n - 2) + two * (2 * n - 1) + three * (n - 1))
        },
    },
    Identity {
        name: "chocolate-riccati",
        statement: "the sum A of B(n) x^n/(2n-1)!, over the plays B(n) of chocolate:2xn, satisfies 2x A' = A + A^2 + x/(1-x)",
        proved: true,
        sizes: (1, 100),
        check: |n, context| {
            let mut coefficients = vec![BigRational::default(); n as usize + 1];
            for k in (1..=n).rev() {
                let plays = context.count(&fast(Chocolate::new(2, k)?))?;
                coefficients[k as usize] =
                    BigRational::new(plays.into(), factorial(2 * k - 1)?.into());
            }
            let square: BigRational =
                coefficients.iter().zip(coefficients.iter().rev()).map(|(a, b)| a * b).sum();
            let own = &coefficients[n as usize];
            let right = own + square + BigInt::from(1);
            equal("the coefficient of x^n", own * BigInt::from(2 * n), right)
        },
    },
    Identity {
        name: "chocolate-residues",
        statement: "if n is an odd prime and r the least root of r^2 = r + 1 modulo n, then n divides the plays of \
            chocolate:2xk from exactly k = (n+1)/2 on if r is even, and (n^2+1)/2 if not; with no root, their \
            residues come to have the period n(n-1), or half that if n = 3 mod 4",
        proved: false,
        sizes: (3, 50),
        check: |p, context| {
            if (2..p).any(|divisor| p % divisor == 0) {
                return Ok(());
            }
            let bars = |k| Chocolate::new(2, k).map(fast);
            let residues = terms(2 * p * p, &bars, Some(p), context)?;
            if let Some(root) = (0..p).find(|r| r * r % p == (r + 1) % p) {
                let last = residues.iter().rposition(|it| *it != BigUint::ZERO);
                let zero_from = last.map(|last| last as u64 + 2);
                let expected = p.pow(1 + root as u32 % 2).div_ceil(2);
                return equal("the first zero for good", zero_from, Some(expected));
            }
            let later = &residues[p as usize / 2..];
            let period = (1..).find(|&shift| later[shift..].iter().zip(later).all(|(a, b)| a == b));
            let expected = p * (p - 1) / if p % 4 == 1 { 1 } else { 2 };
            equal("the period", period, Some(expected as usize))
        },
    },
    Identity {
        name: "mozes-square-opposite",
        statement: "mozes:-n,0,n+1,0 has 2^(2n-1) plays",
        proved: false,
        sizes: (1, 300),
        check: |n, context| {
            let plays = ring(&[-(n as i64), 0, n as i64 + 1, 0], context)?;
            equal("the count", plays, BigUint::from(2u32).pow(2 * n as u32 - 1))
        },
    },
    Identity {
        name: "mozes-square-with-one",
        statement: "mozes:-n,0,n,1 has 4^(n-1) plays",
        proved: false,
        sizes: (1, 300),
        check: |n, context| {
            let plays = ring(&[-(n as i64), 0, n as i64, 1], context)?;
            equal("the count", plays, BigUint::from(4u32).pow(n as u32 - 1))
        },
    },
    Identity {
        name: "mozes-pentagon",
        statement: "the plays a(n) of mozes:-n,0,0,n+1,0 satisfy a(n) = 18 a(n-1) - a(n-2)",
        proved: false,
        sizes: (2, 200),
        check: |n, context| {
            let mut plays = |n: u64| ring(&[-(n as i64), 0, 0, n as i64 + 1, 0], context);
            equal("a(n) + a(n-2)", plays(n)? + plays(n - 2)?, plays(n - 1)? * 18u32)
        },
    },
];

#[inline]
fn ring(numbers: &[i64], context: &mut Context) -> Result<BigUint> {
    context.count(&fast(Mozes::new(numbers.iter().copied())?))
}
