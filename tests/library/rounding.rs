//! Exact results under each floating-point rounding mode, which other code in a process may set.

#![expect(unsafe_code, reason = "only the C library can set the rounding mode")]

use std::hint::black_box;

use playcount::games::AnyPosition;
use playcount::numbers::{factorial, to_decimal};
use playcount::{BigUint, Result};

unsafe extern "C" {
    fn fesetround(mode: std::ffi::c_int) -> std::ffi::c_int;
}

/// Runs `check` once for each mode but the usual one, on a pool whose threads all have that mode.
fn in_each_directed_mode(check: impl Fn() + Sync) {
    let shift = if cfg!(target_arch = "x86_64") { 10 } else { 22 };
    for mode in [1, 2, 3] {
        // SAFETY: it changes only this thread, which runs nothing but `check`.
        let set_mode = move |_| assert_eq!(unsafe { fesetround(mode << shift) }, 0);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(2).start_handler(set_mode);
        pool.build().unwrap().install(|| {
            let (one, tiny) = (black_box(1.0), black_box(1e-30));
            assert!(one + tiny != one || one - tiny != one, "mode {mode} rounds to nearest");
            check();
        });
    }
}

#[test]
fn long_products_and_decimals_are_right_in_every_rounding_mode() {
    let all_ones = (BigUint::from(1u32) << (64 * 1100)) - 1u32;
    let numbers =
        [BigUint::from(7u32).pow(10_000), BigUint::from(10u32).pow(9000) - 1u32, all_ones];
    let digits = numbers.each_ref().map(BigUint::to_string);
    let product: BigUint = (1..=9000u32).product();
    in_each_directed_mode(|| {
        assert!(numbers.each_ref().map(to_decimal) == digits);
        assert!(factorial(9000).unwrap() == product);
    });
}

#[test]
fn counts_from_residues_are_right_in_every_rounding_mode() {
    let games = ["kayles:75", "chocolate:9x31", "distinct-piles:300", "grundy:70"];
    let games = games.map(|game| game.parse::<AnyPosition>().unwrap());
    let counts = || -> Result<_> {
        let exact = games.iter().map(playcount::count).collect::<Result<Vec<_>>>()?;
        let kayles = "kayles:45".parse::<AnyPosition>()?;
        Ok((exact, playcount::count_by_length(&kayles)?, playcount::count_mod(&kayles, 1 << 63)?))
    };
    let expected = counts().unwrap();
    in_each_directed_mode(|| assert_eq!(counts().unwrap(), expected));
}
