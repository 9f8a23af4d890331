//! The tuned arithmetic beside plain big-number arithmetic.

use num_bigint::BigUint;
use num_traits::{One, Pow};

use super::field::Field;
use super::lanes::{PORTABLE, Portable, with_widest_lanes};
use super::long_product::{Transformed, add_product};
use super::multiply::add_by_columns;
use super::transform::PRIMES;
use super::vector::{Octet, Quad, Vector};
use super::word::{Binary, Denary, Radix};
use super::{Decimal, Product, log2_factorial, mul};
use crate::random::{below, generator};
use crate::{Budget, Cancel, ErrorKind};

fn random(limbs: usize, seed: u64) -> BigUint {
    below(&mut generator(seed), &(BigUint::one() << (64 * limbs)))
}

fn factorial(n: u64) -> BigUint {
    (1..=n).product()
}

fn transforms_agree_with_columns<R: Radix>() {
    let top = (R::BASE - 1) as u64;
    for (m, n) in [(4, 5), (7, 7), (64, 64), (64, 65), (96, 96), (96, 97), (5, 700), (2100, 2000)] {
        let mixed = |len| random(len, len as u64).iter_u64_digits().map(|x| x % top).collect();
        for (a, b) in [(vec![top; m], vec![top; n]), (mixed(m), mixed(n))] {
            let mut expected = [b.clone(), vec![0; m]].concat();
            let mut found = [(); 4].map(|()| expected.clone());
            add_by_columns::<R>(&a, &b, &mut expected);
            add_product::<R, _>(PORTABLE, (&a, &b), None, &mut found[0]);
            add_product::<R, _>(Portable::<Octet>::default(), (&a, &b), None, &mut found[1]);
            for (is_wide, limbs) in [false, true].into_iter().zip(&mut found[2..]) {
                with_widest_lanes!(if is_wide, lanes => add_product::<R, _>(lanes, (&a, &b), None, limbs));
            }
            assert!(found.iter().all(|limbs| *limbs == expected), "{m} by {n} limbs");
        }
    }
}

#[test]
fn all_lanes_multiply_in_both_bases() {
    transforms_agree_with_columns::<Binary>();
    transforms_agree_with_columns::<Denary>();
}

#[test]
fn products_and_squares_agree_with_num_bigint() {
    for (m, n) in [(0, 200), (99, 101), (101, 101), (1000, 1048), (150, 40_000), (9000, 7000)] {
        let (a, b) = (random(m, 1), random(n, 2));
        assert!(mul(&a, &b) == &a * &b && mul(&a, &a) == &a * &a, "{m} by {n} limbs");
    }
}

#[test]
#[ignore = "slow"]
fn the_largest_columns_survive_a_long_transform() {
    let bits = 64u64 << 22;
    let ones = (BigUint::one() << bits) - 1u32;
    assert!(mul(&ones, &ones) == (((BigUint::one() << bits) - 2u32) << bits) + 1u32);
}

#[test]
fn sums_of_products_are_exact_at_their_bounds() {
    let field = Field::new(PORTABLE, |_| PRIMES);
    for (len, sign) in [(1, 1), (127, 1), (128, -1), (129, 1), (1000, -1), (1000, 1)] {
        let a = |i: usize, p: u64| sign * i128::from(p / 2 * 3 - 977 * i as u64);
        let b = |i: usize| (3i128 << 43) - 1 - (i * i) as i128;
        let pair = |i| (Quad(PRIMES.map(|p| a(i, p) as f64)), Quad::splat(b(i) as f64));
        let sum = field.dot(len, pair);
        for (lane, p) in PRIMES.into_iter().enumerate() {
            let expected = (0..len).map(|i| a(i, p) * b(i)).sum::<i128>().rem_euclid(p.into());
            assert_eq!(field.least(sum, lane) as i128, expected);
        }
    }
}

#[test]
fn every_reduced_residue_has_its_least_form() {
    let field = Field::new(PORTABLE, |_| PRIMES);
    let p = PRIMES[0] as i64;
    for residue in [-p - p / 2, -p - 1, -p, -1, 0, p - 1, p, p + p / 2] {
        assert_eq!(field.least(Quad::splat(residue as f64), 0), residue.rem_euclid(p) as f64);
    }
}

#[test]
fn a_digit_outside_its_radix_fails_the_check() {
    let groups = super::primes::groups(1, 1, &Budget::new()).unwrap();
    let passes = |digits| super::garner::from_the_top(&groups, &[Quad(digits)]).is_ok();
    assert!(passes([5.0, 1.0, 0.0, 0.0]));
    for digit in [-5.0, groups[0].primes[0] as f64, f64::NAN] {
        assert!(!passes([digit, 1.0, 0.0, 0.0]), "{digit}");
    }
    assert!(!passes([5.0, 1.0, 0.0, 1.0]));
}

#[test]
#[should_panic(expected = "a long product failed its check")]
fn a_wrong_long_product_fails_the_check() {
    // The transform that is kept for `b` is used with another number.
    let (a, b, other, kept) = ([7; 8], [8; 8], [9; 8], Transformed::default());
    add_product::<Denary, _>(PORTABLE, (&a, &b), Some(&kept), &mut [0; 16]);
    add_product::<Denary, _>(PORTABLE, (&a, &other), Some(&kept), &mut [0; 16]);
}

#[test]
fn a_closed_form_displays_as_its_formula() {
    let one = Product::one;
    let cases = [
        (one(), "1"),
        (one().binomial(10, 3), "10! / (7! * 3!)"),
        (one().binomial(10, 5).power(6, -1), "10! / ((5!)^2 * 6)"),
        (one().binomial(4, 1).power(2, 3).power(2, 2), "4! * 2^5 / 3!"),
        (one().binomial(9, 0).power(3, -2), "1 / 3^2"),
        (one().big_power(&(BigUint::one() << 64), 2), "18446744073709551616^2"),
        (one().binomial(3, 4).factorial(5, 1), "0"),
        (one().power(0, -1), "1 / 0"),
        (one().multinomial([(u64::MAX, 2)]), "(too large to write)"),
    ];
    for (product, formula) in cases {
        assert_eq!(product.to_string(), formula);
    }
}

#[test]
fn decimals_round_trip_and_print_as_num_bigint_does() {
    let tens = [1u32, 18, 19, 20, 38, 600, 5000].map(|digits| BigUint::from(10u32).pow(digits));
    let twos = [64, 64 * 31, 64 * 62, 64 * 992].map(|bits| BigUint::one() << bits);
    let edges = tens.into_iter().chain(twos).flat_map(|power| [&power - 1u32, power]);
    for number in edges.chain([0, 1, 2, 31, 32, 63, 125, 1000, 4000].map(|len| random(len, 3))) {
        let (decimal, text) = (Decimal::from(&number), number.to_string());
        assert_eq!(decimal.to_string(), text);
        assert_eq!(decimal.to_biguint(), number);
        for modulus in [1, 10, 1_000_003, u64::MAX] {
            assert_eq!(BigUint::from(decimal.rem(modulus)), &number % modulus);
        }
    }
    // Every group of four digits, in both halves of a group of eight.
    for four in 0..10_000u64 {
        let number = 10u128.pow(19) + u128::from(four * 10_001);
        assert_eq!(Decimal::from(&BigUint::from(number)).to_string(), number.to_string());
    }
}

#[test]
fn scaling_multiplies_and_then_divides() {
    let (mut decimal, mut number) = (Decimal::from(u64::MAX), BigUint::from(u64::MAX));
    for n in (1..200).chain(u64::MAX - 50..u64::MAX) {
        decimal.scale(&[n, n + 1, u64::MAX, 7], &[2, u64::MAX]);
        number = number * n * (n + 1) * 7u32 / 2u32;
        assert_eq!(decimal, Decimal::from(&number));
    }
    decimal.scale(&[0], &[3]);
    assert_eq!(decimal, Decimal::from(0));
}

#[test]
fn closed_forms_have_the_right_value_size_and_residues() {
    let (one, budget) = (Product::one, Budget::new());
    let (huge, big) = (10u64.pow(18), random(3, 4) * 6u32);
    let falling = |n: u64, k: u64| (0..k).map(|i| n - i).product::<BigUint>();
    let cases = [
        (one(), BigUint::one()),
        (one().power(0, 0).power(1, i64::MAX).factorial(1, i64::MIN), BigUint::one()),
        (one().binomial(3, 4).factorial(huge, 1), BigUint::ZERO),
        (one().factorial(9000, 2).power(2, -8999), factorial(9000).pow(2u32) >> 8999),
        (one().power(1234, 1232), BigUint::from(1234u32).pow(1232u32)),
        (one().power(2, 70_001), BigUint::one() << 70_001),
        (one().power(10, 19 * 1500), BigUint::from(10u32).pow(19 * 1500u32)),
        (one().power(u64::MAX, 1300), BigUint::from(u64::MAX).pow(1300u32)),
        (one().binomial(huge, 3), falling(huge, 3) / 6u32),
        (one().binomial(u64::MAX, u64::MAX - 40), falling(u64::MAX, 40) / factorial(40)),
        (one().binomial(huge, 5).power(huge - 1, -1), falling(huge, 5) / 120u32 / (huge - 1)),
        (one().power(1_000_003 * 77, 3).power(1_000_003 * 7, -2), (1_000_003u64 * 9317).into()),
        (one().multinomial([(2, 3), (huge, 1), (0, u64::MAX)]), falling(huge + 6, 6) / 8u32),
        (one().big_power(&big, 5).factorial(5, 1), big.clone().pow(5u32) * 120u32),
        (one().big_power(&big, 2).power(6, -1), &big * &big / 6u32),
    ];
    for (product, value) in cases {
        assert_eq!(product.evaluate(&budget).unwrap(), value, "{product:?}");
        assert_eq!(product.decimal(&budget).unwrap().text(), value.to_string(), "{product:?}");
        let slack = product.bits() - value.bits() as f64;
        assert!((0.0..8.0).contains(&slack), "{product:?} is off by {slack} bits");
        for modulus in [1, 2, 360, 1_000_003, 1 << 63, u64::MAX] {
            let residue = product.modulo(modulus, &budget).unwrap();
            assert_eq!(BigUint::from(residue), &value % modulus, "{product:?} mod {modulus}");
        }
    }
}

#[test]
fn logarithms_of_factorials_are_just_above_the_sums() {
    for n in 0..=1000 {
        let sum: f64 = (1..=n).map(|k| f64::from(k).log2()).sum();
        let excess = log2_factorial(n.into()) - sum;
        assert!((-1e-9..0.004).contains(&excess), "{n}! is off by {excess}");
    }
}

#[test]
fn closed_forms_keep_to_the_budget() {
    let kind = |product: Product, budget| {
        let error = product.evaluate(&budget).unwrap_err();
        assert_eq!(product.decimal(&budget).as_ref(), Err(&error));
        error.kind()
    };
    assert_eq!(
        kind(Product::one().factorial(50, 1).power(53, -1), Budget::new()),
        ErrorKind::Invalid
    );
    let large = || Product::one().factorial(1_000_000, 1);
    assert_eq!(kind(large(), Budget::new().with_memory(1 << 20)), ErrorKind::MemoryLimit);
    let cancel = Cancel::new();
    cancel.cancel();
    assert_eq!(kind(large(), Budget::new().with_cancel(cancel)), ErrorKind::Cancelled);
    let overflowed = Product::one().multinomial([(u64::MAX, 2)]);
    assert_eq!(kind(overflowed, Budget::new()), ErrorKind::TooLarge);
    // Wilson's theorem, and a residue of a number that no memory could hold.
    assert_eq!(
        Product::one().factorial(1_000_002, 1).modulo(1_000_003, &Budget::new()),
        Ok(1_000_002)
    );
    assert_eq!(Product::one().power(3, i64::MAX).modulo(4, &Budget::new()), Ok(3));
    assert!(Product::one().binomial(u64::MAX, 1 << 63).modulo(7, &Budget::new()).is_err());
}
