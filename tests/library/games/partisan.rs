//! Games in which Left and Right have different moves.

use playcount::partisan::Partisan;

/// Domineering on up to 7×7, in which Left lays dominoes upright. A state is the free squares, with a
/// byte for each row.
pub fn domineering(rows: u32, columns: u32) -> Partisan<u64> {
    let board = (0..rows).map(|row| ((1 << columns) - 1) << (8 * row)).sum();
    Partisan::new(board, |&free| lay(free, 8), |&free| lay(free, 1))
}

/// The same, with its regions, and with their shifts and mirror images merged.
pub fn domineering_with_facts(rows: u32, columns: u32) -> Partisan<u64> {
    domineering(rows, columns).with_components(|&free| regions(free)).with_canonical(|&free| {
        let images =
            [free, free.swap_bytes(), free.reverse_bits(), free.reverse_bits().swap_bytes()];
        images.map(in_corner).into_iter().fold(u64::MAX, u64::min)
    })
}

/// The boards after covering a square and the one `step` further on.
#[inline]
fn lay(free: u64, step: u32) -> impl Iterator<Item = u64> {
    let mut starts = free & free >> step;
    std::iter::from_fn(move || {
        let square = starts & starts.wrapping_neg();
        starts ^= square;
        (square != 0).then_some(free ^ square ^ square << step)
    })
}

/// The regions of more than one square.
#[inline]
pub fn regions(mut free: u64) -> Vec<u64> {
    let mut regions = Vec::new();
    while free != 0 {
        let (mut region, mut before) = (free & free.wrapping_neg(), 0);
        while region != before {
            before = region;
            region |= (region << 1 | region >> 1 | region << 8 | region >> 8) & free;
        }
        regions.extend((region.count_ones() > 1).then_some(region));
        free ^= region;
    }
    regions
}

#[inline]
fn in_corner(free: u64) -> u64 {
    let columns = free.to_le_bytes().into_iter().fold(0, |all, row| all | row);
    if free == 0 { 0 } else { free >> (free.trailing_zeros() / 8 * 8 + columns.trailing_zeros()) }
}

/// Toads and Frogs, from a strip such as `TT..FF`. Toads are Left's, and step or jump to the right.
pub fn toads_and_frogs(strip: &str) -> Partisan<String> {
    let moves = |patterns: [(&'static str, &'static str); 2]| {
        move |strip: &String| {
            let with = |(before, after): (&str, &str)| {
                let places = (0..strip.len()).filter(|&at| strip[at..].starts_with(before));
                Vec::from_iter(
                    places.map(|at| [&strip[..at], after, &strip[at + after.len()..]].concat()),
                )
            };
            patterns.map(with).concat()
        }
    };
    Partisan::new(
        strip.into(),
        moves([("T.", ".T"), ("TF.", ".FT")]),
        moves([(".F", "F."), (".TF", "FT.")]),
    )
}
