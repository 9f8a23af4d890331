//! The peer for Grundy's nim-values: a plain scalar sparse-space loop, on one thread.
//!
//! Build it with `rustc -O sparse_space.rs`. `sparse_space N` prints the b-file of A002188 from 0 to N.

use std::io::{self, BufWriter, Write};

/// Above every value that is known to occur. As a power of two, it makes bounds checks free.
const VALUES: usize = 1024;

fn is_rare(value: usize) -> bool {
    (value >> 1).count_ones() % 2 == 0
}

fn main() -> io::Result<()> {
    let Some(last) = std::env::args().nth(1).and_then(|text| text.parse::<usize>().ok()) else {
        eprintln!("usage: sparse_space N");
        std::process::exit(2);
    };
    let mut out = BufWriter::new(io::stdout().lock());
    let mut values: Vec<u16> = Vec::with_capacity(last + 1);
    let mut rare: Vec<(usize, u16)> = Vec::new();
    for heap in 0..=last {
        // Every split with a common value has a rare part.
        let mut seen = [false; VALUES];
        for &(part, value) in &rare {
            if 2 * part != heap {
                seen[usize::from(value ^ values[heap - part]) % VALUES] = true;
            }
        }
        let common = (0..VALUES).find(|&value| !seen[value] && !is_rare(value));
        let common = common.expect("every value is below VALUES");

        // Try the other splits until every smaller value has turned up.
        let mut missing = seen[..common].iter().filter(|&&seen| !seen).count();
        seen[common..].fill(true);
        let parts = values.iter().take((heap + 1) / 2).skip(1);
        for (part, rest) in parts.zip(values.iter().rev()) {
            let value = usize::from(part ^ rest) % VALUES;
            if !seen[value] {
                seen[value] = true;
                missing -= 1;
            }
            if missing == 0 {
                break;
            }
        }
        let value = seen.iter().position(|&seen| !seen).unwrap_or(common);
        if heap > 0 && is_rare(value) {
            rare.push((heap, value as u16));
        }
        values.push(value as u16);
        writeln!(out, "{heap} {value}")?;
    }
    out.flush()
}
