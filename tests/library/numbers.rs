//! Factorials and their kin, decimal output, and tailless vectors.

use std::collections::HashSet;

use playcount::numbers::tailless::{self, BitWord, Vector, Vectors};
use playcount::numbers::{
    Product, binomial, catalan, catalan_triangle, factorial, multinomial, to_decimal,
};
use playcount::{BigRational, BigUint, Budget, ErrorKind};
use proptest::prelude::*;

use crate::support::{position, published, rows, seeded, sha256};

const MAX: u64 = u64::MAX;

fn plain_factorial(n: u64) -> BigUint {
    (1..=n).product()
}

/// The plays of games side by side, each given as its moves and its plays.
fn interleavings(games: &[(u64, BigUint)]) -> playcount::Result<BigUint> {
    let games = games.iter().map(|(moves, plays)| (*moves, Product::one().big_power(plays, 1), 1));
    Product::side_by_side(games).evaluate(&Budget::new())
}

#[test]
fn published_terms_agree() {
    for (n, term) in published("A000108") {
        assert_eq!(catalan(n).unwrap(), term);
    }
    let triangle = || (0..).flat_map(|row| (0..=row).map(move |k| (row, k)));
    for ((_, term), (row, k)) in published("A007318").into_iter().zip(triangle()) {
        assert_eq!(binomial(row, k).unwrap(), term);
    }
    for ((_, term), (row, k)) in published("A009766").into_iter().zip(triangle()) {
        assert_eq!(catalan_triangle(row, k).unwrap(), term);
    }
    for (k, term) in published("A000225") {
        assert_eq!(tailless::total(k, k).unwrap(), term);
    }
}

#[test]
fn the_millionth_catalan_number_has_the_right_digits() {
    let row = rows("digests.tsv").into_iter().find(|row| row[0] == "fusion:0,2000000").unwrap();
    assert_eq!(sha256(to_decimal(&catalan(1_000_000).unwrap())), row[2]);
    assert_eq!(sha256(playcount::count_in_decimal(&position(&row[0])).unwrap()), row[2]);
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn multinomials_are_ratios_of_factorials(parts in prop::collection::vec(0..700u64, 0..6)) {
        let sum = parts.iter().sum();
        prop_assert_eq!(factorial(sum)?, plain_factorial(sum));
        let ratio = parts.iter().fold(plain_factorial(sum), |all, &n| all / plain_factorial(n));
        prop_assert_eq!(to_decimal(&multinomial(&parts)?), ratio.to_string());
        let games: Vec<_> = parts.iter().map(|&n| (n, plain_factorial(n))).collect();
        prop_assert_eq!(interleavings(&games)?, plain_factorial(sum));
    }

    #[test]
    fn triangles_obey_their_recurrences_far_out(n in 200..MAX / 2, shift in 0..60u32, k in 1..90u64) {
        let n = (n >> shift).max(k + 1);
        prop_assert_eq!(binomial(n, k)?, binomial(n - 1, k - 1)? + binomial(n - 1, n - 1 - k)?);
        let sum = catalan_triangle(n - 1, k)? + catalan_triangle(n, k - 1)?;
        prop_assert_eq!(catalan_triangle(n, k)?, sum);
    }

    #[test]
    fn large_vectors_rank_and_unrank(len in 1..40u64, sum: u64, shift in 0..64u32, seed: u64) {
        let vectors = Vectors::new(len, (sum >> shift).max(1));
        let vector = vectors.sample(seed)?;
        let rank = vectors.rank(&vector)?;
        prop_assert_eq!(vectors.unrank(&rank)?, vector);
        if let Some(next) = vectors.list_from(&rank)?.nth(1) {
            prop_assert_eq!(vectors.rank(&next)?, rank + 1u32);
        }
    }
}

#[test]
fn extreme_arguments_give_an_answer_or_an_error() {
    let small = |result: playcount::Result<BigUint>| u64::try_from(result.unwrap()).unwrap();
    assert_eq!(small(binomial(MAX, MAX)), 1);
    assert_eq!(small(multinomial(&[MAX - 1, 0, 1])), MAX);
    assert_eq!(small(catalan_triangle(MAX, 0)), 1);
    assert_eq!(small(catalan_triangle(MAX - 1, 1)), MAX - 1);
    assert_eq!(small(interleavings(&[(MAX, 0u32.into())])), 0);
    assert_eq!(small(tailless::nu(MAX, MAX)), 1);
    assert_eq!(small(tailless::nu_by_recursion(9, MAX)), 0);
    assert_eq!(small(tailless::total(1, MAX)), MAX);
    assert_eq!(small(tailless::total(MAX, 1)), 1);
    assert_eq!(Vectors::new(1, MAX).unrank(&(MAX - 1).into()).unwrap().entries(), [MAX]);
    let vector = Vector::new([1]).unwrap();
    let refused = [
        factorial(MAX).err(),
        binomial(MAX, MAX / 2).err(),
        multinomial(&[MAX, 1]).err(),
        catalan(MAX).err(),
        catalan(MAX / 2).err(),
        tailless::nu_by_recursion(MAX, 1).err(),
        tailless::total(MAX, MAX).err(),
        tailless::total(MAX / 2, MAX).err(),
        tailless::n3(MAX).err(),
        tailless::mean_entries(MAX).err(),
        tailless::mean_sum(MAX).err(),
        Vectors::new(MAX, 1).list().err(),
        Vectors::new(MAX, MAX).sample(MAX).err(),
        Vector::new([MAX, 1]).err(),
        vector.to_word(MAX).err(),
        vector.to_word(1).unwrap().to_vector(MAX).err(),
    ];
    for (place, error) in refused.into_iter().enumerate() {
        assert_eq!(error.map(|error| error.kind()), Some(ErrorKind::TooLarge), "case {place}");
    }
}

/// Tries every tuple against the definition, and sorts those that pass into the documented order.
fn brute_force(len: u64, max_sum: u64) -> Vec<Vector> {
    let tuples = (0..(max_sum + 1).pow(len as u32)).map(|code| -> Vec<u64> {
        (0..len as u32).rev().map(|place| code / (max_sum + 1).pow(place) % (max_sum + 1)).collect()
    });
    let mut found = Vec::new();
    for tuple in tuples.filter(|tuple| tuple.iter().sum::<u64>() <= max_sum) {
        let tail_is_zero = tuple.iter().skip_while(|&&entry| entry > 0).all(|&entry| entry == 0);
        let is_tailless = tail_is_zero && tuple.iter().any(|&entry| entry > 0);
        let vector = Vector::new(tuple);
        assert_eq!(vector.is_ok(), is_tailless);
        found.extend(vector);
    }
    found.sort_by_key(|vector| vector.non_zero().len());
    found
}

#[test]
fn vectors_are_counted_listed_and_ranked_as_brute_force_finds_them() {
    for (len, max_sum) in
        (0..=6).flat_map(|len| (0..=6).map(move |sum| (len, sum))).chain([(2, 70)])
    {
        let (vectors, all) = (Vectors::new(len, max_sum), brute_force(len, max_sum));
        assert_eq!(vectors.count().unwrap(), all.len().into());
        assert_eq!(vectors.list().unwrap().collect::<Vec<_>>(), all);
        for (rank, vector) in all.iter().enumerate() {
            assert_eq!(vectors.rank(vector).unwrap(), rank.into());
            assert_eq!(&vectors.unrank(&rank.into()).unwrap(), vector);
        }
        assert_eq!(vectors.unrank(&all.len().into()).unwrap_err().kind(), ErrorKind::OutOfRange);
    }
}

#[test]
fn the_formulas_and_the_bijection_agree_with_brute_force() {
    for k in 1..=6 {
        let all = brute_force(k, k);
        for j in 0..=k + 1 {
            let count =
                all.iter().filter(|v| v.sum() == k && v.non_zero().len() as u64 == j).count();
            assert_eq!(tailless::nu(k, j).unwrap(), count.into());
            assert_eq!(tailless::nu_by_recursion(k, j).unwrap(), count.into());
        }
        let long: Vec<_> = all.iter().filter(|vector| vector.non_zero().len() >= 3).collect();
        assert_eq!(tailless::n3(k).unwrap(), long.len().into());
        let mean = |sum: u64| (k >= 3).then(|| BigRational::new(sum.into(), long.len().into()));
        let entries = long.iter().map(|vector| vector.non_zero().len() as u64).sum();
        assert_eq!(tailless::mean_entries(k).ok(), mean(entries));
        assert_eq!(tailless::mean_sum(k).ok(), mean(long.iter().map(|v| v.sum()).sum()));

        let mut words = HashSet::new();
        for vector in &all {
            let word = vector.to_word(k).unwrap().to_string();
            assert_eq!(&word.parse::<BitWord>().unwrap().to_vector(k).unwrap(), vector);
            assert_eq!(&vector.to_string().parse::<Vector>().unwrap(), vector);
            words.insert(word);
        }
        assert_eq!(words, (1..1 << k).map(|n| format!("{n:0k$b}", k = k as usize)).collect());
    }
}

#[test]
fn vectors_and_words_that_do_not_fit_are_refused() {
    for text in ["", "0", "1,,2", "1,0,1", "-1", "x"] {
        assert_eq!(text.parse::<Vector>().unwrap_err().kind(), ErrorKind::Invalid);
        assert_eq!(text.parse::<BitWord>().unwrap_err().kind(), ErrorKind::Invalid);
    }
    let vector = Vector::new([2, 2]).unwrap();
    assert!(vector.to_word(3).is_err() && vector.to_word(4).unwrap().to_vector(1).is_err());
    assert!(Vectors::new(2, 3).rank(&vector).is_err() && Vectors::new(3, 4).rank(&vector).is_err());
    assert!(Vectors::new(0, 3).sample(0).is_err());
}

#[test]
fn samples_are_uniform() {
    let vectors = Vectors::new(3, 5);
    let mut seen = [0.0f64; 25];
    for seed in 0..5000 {
        let rank = vectors.rank(&vectors.sample(seed).unwrap()).unwrap();
        seen[usize::try_from(rank).unwrap()] += 1.0;
    }
    // The 99.9th percentile of chi-squared with 24 degrees of freedom.
    assert!(seen.iter().map(|count| (count - 200.0).powi(2) / 200.0).sum::<f64>() < 51.2);
}
