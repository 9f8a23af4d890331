use std::fmt::Write;
use std::ops::ControlFlow;

use playcount::sequences::find;
use playcount::{BigUint, Context};

use crate::support::{published, rows, sha256};

const ENTRIES: [&str; 13] = [
    "A000073", "A002188", "A036685", "A036686", "A000201", "A001950", "A003987", "A004481",
    "A035002", "A051708", "A144045", "A132439", "A132595",
];

fn b_file(id: &str, first: u64, last: u64) -> String {
    let mut text = String::new();
    let write = |index, term| {
        writeln!(text, "{index} {term}").unwrap();
        ControlFlow::Continue(())
    };
    find(id).unwrap().for_each_term(first..=last, None, &mut Context::new(), write).unwrap();
    text
}

#[test]
fn entries_match_the_oeis_from_any_start() {
    for id in ENTRIES {
        let (indices, terms): (Vec<u64>, Vec<BigUint>) = published(id).into_iter().unzip();
        let sequence = find(id).unwrap();
        assert_eq!(sequence.offset(), indices[0], "{id}");
        for skip in [0, 1, 7] {
            let found = sequence.terms(indices[skip]..=indices[indices.len() - 1]).unwrap();
            assert_eq!(found, terms[skip..], "{id}");
        }
        assert_eq!(sequence.terms(indices[0]..=indices[0]).unwrap(), terms[..1], "{id}");
    }
}

#[test]
fn whole_b_files_match_their_hashes() {
    let files = rows("bfile-hashes.tsv");
    let ours: Vec<_> = files.iter().filter(|row| ENTRIES.contains(&&*row[0])).collect();
    assert_eq!(ours.len(), 2);
    for row in ours {
        let [first, last, feeds] = [1, 2, 3].map(|field| row[field].parse::<u64>().unwrap());
        let text = b_file(&row[0], first, last) + &"\n".repeat(feeds as usize);
        assert_eq!(sha256(text), row[4], "{}", row[0]);
    }
}

#[test]
fn entries_without_a_number_count_plays() {
    assert_eq!(find("marienbad").unwrap().terms(4..=4).unwrap(), [212_100_984u32.into()]);
    assert_eq!(b_file("grundy", 1, 7), "1 1\n2 1\n3 1\n4 1\n5 2\n6 3\n7 8\n");
}

#[test]
#[ignore = "slow"]
fn losing_heaps_go_on_past_the_published_ones() {
    assert_eq!(b_file("A036686", 16, 19), "16 94\n17 100\n18 103\n19 106\n");
    assert!(b_file("A036685", 1, u64::MAX).ends_with(" 1222\n"));
}

#[test]
#[ignore = "slow"]
fn misere_losing_heaps_reach_125() {
    assert_eq!(b_file("A036686", 20, u64::MAX), "20 112\n21 115\n22 118\n23 121\n24 124\n");
}

#[test]
fn wythoff_pairs_outgrow_64_bits() {
    let n = BigUint::from(u64::MAX);
    let lower = (&n + (&n * &n * 5u32).sqrt()) / 2u32;
    assert_eq!(find("A001950").unwrap().terms(u64::MAX..=u64::MAX).unwrap(), [&lower + n]);
    assert_eq!(find("A000201").unwrap().terms(u64::MAX..=u64::MAX).unwrap(), [lower]);
}

#[test]
#[ignore = "slow"]
fn grundy_values_to_ten_million() {
    let mut values: Vec<u16> = Vec::new();
    let keep = |_, term| {
        values.push(BigUint::from(term).try_into().unwrap());
        ControlFlow::Continue(())
    };
    let mut context = Context::new();
    find("A002188").unwrap().for_each_term(0..=10_000_000, None, &mut context, keep).unwrap();
    assert!(context.memory_used() <= 4 * 10_000_000);
    assert_eq!(values.iter().position(|&value| value > 255), Some(7_250_049));
    assert_eq!(values[7_250_049], 256);
    let last = |keep: fn(u16) -> bool| values.iter().rposition(|&value| keep(value));
    assert_eq!(last(|value| value == 0), Some(1222));
    assert_eq!(last(|value| (value >> 1).count_ones().is_multiple_of(2)), Some(82_860));
    for heap in (7_250_049..values.len()).step_by(49_999) {
        let mut seen = [false; 512];
        for part in 1..heap.div_ceil(2) {
            seen[usize::from(values[part] ^ values[heap - part])] = true;
        }
        assert_eq!(seen.iter().position(|seen| !seen), Some(values[heap].into()), "{heap}");
    }
}
