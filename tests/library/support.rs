//! Reading the fixtures, and the settings that keep property tests seeded and quick.

use std::path::Path;

use playcount::BigUint;
use proptest::test_runner::{Config, RngSeed};
use sha2::{Digest, Sha256};

/// The whitespace-separated fields of each line of a fixture, comments left out.
pub fn rows(name: &str) -> Vec<Vec<String>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name);
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{name}: {error}"));
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let rows: Vec<_> =
        lines.map(|line| line.split_whitespace().map(String::from).collect()).collect();
    assert!(!rows.is_empty(), "{name} is empty");
    rows
}

/// The indices and terms that the OEIS publishes for `id`.
pub fn published(id: &str) -> Vec<(u64, BigUint)> {
    let rows = rows(&format!("oeis/{id}.txt"));
    rows.iter().map(|row| (row[0].parse().unwrap(), row[1].parse().unwrap())).collect()
}

pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// `cases` cases from a fixed seed.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1986), failure_persistence: None, ..Config::default() }
}
