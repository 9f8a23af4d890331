//! Closed forms and decimal output, at sizes on both sides of their thresholds.

use criterion::{BenchmarkId, Criterion};
use playcount::BigUint;
use playcount::numbers::{binomial, catalan, factorial, to_decimal};

pub fn benches(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("arithmetic");
    group.bench_function("closed_form/small_binomial", |bencher| bencher.iter(|| binomial(40, 10)));
    for n in [1_000, 30_000, 1_000_000] {
        let id = |name| BenchmarkId::new(name, n);
        group.bench_function(id("closed_form/factorial"), |bencher| bencher.iter(|| factorial(n)));
        group.bench_function(id("closed_form/catalan"), |bencher| bencher.iter(|| catalan(n)));
    }
    for limbs in [4, 120, 500, 4_000, 500_000] {
        let number = (BigUint::from(1u32) << (64 * limbs)) / 1_000_003u32;
        let id = BenchmarkId::new("to_decimal", limbs);
        group.bench_function(id, |bencher| bencher.iter(|| to_decimal(&number)));
    }
    group.finish();
}
