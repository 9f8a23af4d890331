//! Proofs that the nim-values of an octal game repeat.

/// How the nim-values of single heaps repeat: G(n + period) = G(n) for every n ≥ preperiod.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Period {
    /// The first heap from which the values repeat.
    pub preperiod: u64,
    /// The least distance at which they repeat.
    pub period: u64,
}

impl Period {
    /// The least heap that is worth the same as `heap` by this period.
    #[inline]
    pub(super) fn reduce(self, heap: u64) -> u64 {
        heap.checked_sub(self.preperiod).map_or(heap, |past| self.preperiod + past % self.period)
    }

    /// The largest heap that [`Period::prove`] needs to find this period.
    pub(super) fn last_heap_needed(self, most_taken: usize) -> u64 {
        2 * (self.preperiod.max(1) + self.period) + most_taken as u64 - 1
    }

    /// The period that `values` prove, in a game whose moves take at most t = `most_taken` matches.
    ///
    /// By Guy and Smith's theorem, if G(n + p) = G(n) for 1 ≤ s ≤ n < 2s + p + t, it is so for ever.
    /// With s + p as large as the values allow, that says that their later half also occurs p earlier.
    pub(super) fn prove(values: &[u16], most_taken: usize) -> Option<Self> {
        let middle =
            Some(values.len().checked_sub(most_taken)? / 2).filter(|&middle| middle > 1)?;
        let later: &[u8] = bytemuck::cast_slice(&values[middle..]);
        let mut earlier: &[u8] = bytemuck::cast_slice(&values[1..values.len() - 1]);
        let finder = memchr::memmem::FinderRev::new(later);
        let start = loop {
            match finder.rfind(earlier)? {
                byte if byte % 2 == 0 => break 1 + byte / 2,
                byte => earlier = &earlier[..byte + later.len() - 1],
            }
        };
        let period = middle - start;
        let last_exception = (0..start).rfind(|&heap| values[heap] != values[heap + period]);
        let preperiod = last_exception.map_or(0, |heap| heap + 1);
        Some(Self { preperiod: preperiod as u64, period: period as u64 })
    }
}
