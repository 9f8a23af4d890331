//! Property-test identities, as a user of the crate would. Needs the feature `proptest`.

use playcount::games::sprouts::ParkingFunction;
use playcount::games::{chocolate, distinct_chips, merge};
use playcount::strategies::{self, reachable, with_play};
use playcount::{Position, count, identities};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

fn runner() -> TestRunner {
    TestRunner::new(Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    runner().run(&(1..200u64), |n| {
        prop_assert_eq!(merge::plays(n)?, distinct_chips::plays(n)?);
        Ok(())
    })?;
    println!("holds: merge and distinct-chips have equally many plays");

    runner().run(&reachable(strategies::chocolate(6), 10), |pieces| {
        let after_each = pieces.moves().map(|mv| count(&pieces.play(&mv)?));
        let sum: playcount::BigUint = after_each.sum::<playcount::Result<_>>()?;
        prop_assert_eq!(count(&pieces)?, sum.max(1u32.into()));
        Ok(())
    })?;
    println!("holds: the plays of chocolate are the sum over its moves");

    runner().run(&with_play(strategies::sprouts(40)), |(_, play)| {
        prop_assert_eq!(ParkingFunction::from_play(&play)?.to_play(), play);
        Ok(())
    })?;
    println!("holds: a play of Sprouts is determined by its parking function");

    // A false guess shrinks to a smallest counterexample.
    let guess = runner().run(&(3..100u64), |n| {
        prop_assert_eq!(chocolate::plays(2, n)? % 3u32, 0u32.into(), "3 does not divide it");
        Ok(())
    });
    match guess {
        Err(proptest::test_runner::TestError::Fail(_, n)) => {
            println!("fails at n = {n}: 3 divides the plays of chocolate:2xn");
        }
        _ => return Err("a false guess went unnoticed".into()),
    }

    let known = identities::find("chocolate-11")?;
    println!("{}: {}", known.check(100)?, known.statement());
    Ok(())
}
