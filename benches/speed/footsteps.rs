//! Benchmarks.

pub fn benches(_: &mut criterion::Criterion) {}
