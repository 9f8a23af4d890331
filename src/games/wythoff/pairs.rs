//! The losing pairs. Misère play has (0,1), (1,0) and (2,2) in place of (0,0), (1,2) and (2,1).

use num_bigint::BigUint;

use crate::position::Mode;

/// ⌊nφ⌋ = (n + ⌊√(5n²)⌋) div 2, for n up to 2^64.
pub(crate) fn times_phi(n: u128) -> u128 {
    let root = match n.checked_mul(5 * n) {
        Some(square) => square.isqrt(),
        None => (BigUint::from(n) * (5 * n)).sqrt().try_into().expect("it is below 2^66"),
    };
    (n + root) / 2
}

/// The one heap that makes a losing pair with `heap`.
pub(super) fn partner(heap: u64, mode: Mode) -> u128 {
    let heap = u128::from(heap);
    if mode == Mode::Misere && heap <= 2 {
        return [1, 0, 2][heap as usize];
    }
    // This many of ⌊φ⌋, ⌊2φ⌋, … are at most `heap`. If `heap` is not the last of them, it is the
    // larger of the pair whose difference is `heap − lower`.
    let lower = times_phi(heap + 1) - (heap + 1);
    if times_phi(lower) == heap { heap + lower } else { lower }
}

/// The one losing pair, smaller heap first, whose heaps are `difference` apart.
pub(super) fn with_difference(difference: u64, mode: Mode) -> [u128; 2] {
    let smaller = match (mode, difference) {
        (Mode::Misere, 0) => 2,
        (Mode::Misere, 1) => 0,
        _ => times_phi(difference.into()),
    };
    [smaller, smaller + u128::from(difference)]
}
