//! Where each place lies in the words of a packed position. Work folders hold those words, so a change
//! here needs a new version of their format.

use crate::engines::ranked::Transition;

/// The bits of one place. It lies within one word.
#[derive(Clone, Copy)]
pub(super) struct BitField {
    pub word: usize,
    pub shift: u32,
    /// The most tokens that it has room for: all ones.
    pub most: u32,
    pub may_overflow: bool,
}

impl BitField {
    #[inline]
    pub fn read(self, words: &[u64]) -> u32 {
        (words[self.word] >> self.shift) as u32 & self.most
    }

    pub fn placed(self, tokens: u32) -> u64 {
        u64::from(tokens) << self.shift
    }
}

/// A field for each place, wide enough for all that follows a start with at most these `tokens`, unless
/// that is more bits than its one of `widths`. Places past the end of those have no such limit.
pub(super) fn fields(transitions: &[Transition], tokens: &[u32], widths: &[u32]) -> Vec<BitField> {
    let (mut word, mut used) = (0, 0);
    let field = |(place, bound): (usize, u64)| {
        let width = widths.get(place).copied().unwrap_or(u32::BITS);
        let bits = (u64::BITS - bound.leading_zeros()).clamp(1, width);
        if used + bits > u64::BITS {
            (word, used) = (word + 1, 0);
        }
        used += bits;
        let most = u32::MAX >> (u32::BITS - bits);
        BitField { word, shift: used - bits, most, may_overflow: bound > most.into() }
    };
    bounds(transitions, tokens).into_iter().enumerate().map(field).collect()
}

/// For each place, the least of three bounds on its tokens: by the limits that the moves into it put
/// on it, by how often those can be made, and by the tokens of its group, if they never grow.
fn bounds(transitions: &[Transition], tokens: &[u32]) -> Vec<u64> {
    let start: Vec<u64> = tokens.iter().copied().map(u64::from).collect();
    let gains = || {
        transitions
            .iter()
            .flat_map(|mv| mv.effects.iter().map(move |it| (mv, it)))
            .filter(|(_, it)| it.change > 0)
    };
    let mut can_gain = vec![false; start.len()];
    gains().for_each(|(_, effect)| can_gain[effect.place] = true);

    let (mut by_limits, mut by_times) = (start.clone(), start.clone());
    for (mv, effect) in gains() {
        let spent = mv.effects.iter().filter(|it| it.change < 0 && !can_gain[it.place]);
        let times = spent.map(|it| start[it.place] / it.change.unsigned_abs()).min();
        let (place, gain) = (effect.place, effect.change.unsigned_abs());
        by_limits[place] = by_limits[place].max(u64::from(effect.most) + gain);
        by_times[place] = by_times[place].saturating_add(times.map_or(u64::MAX, |it| it * gain));
    }

    // Union-find, over the places that one move changes.
    let mut parents: Vec<usize> = (0..start.len()).collect();
    let changed = |mv: &Transition| -> Vec<usize> {
        mv.effects.iter().filter(|it| it.change != 0).map(|it| it.place).collect()
    };
    for places in transitions.iter().map(changed) {
        for &place in &places {
            let [own, first] = [place, places[0]].map(|place| root(&mut parents, place));
            parents[own] = first;
        }
    }
    let mut totals = vec![0u64; start.len()];
    (0..start.len()).for_each(|place| totals[root(&mut parents, place)] += start[place]);
    for mv in transitions.iter().filter(|mv| mv.effects.iter().map(|it| it.change).sum::<i64>() > 0)
    {
        totals[root(&mut parents, changed(mv)[0])] = u64::MAX;
    }
    let least =
        |place| totals[root(&mut parents, place)].min(by_limits[place]).min(by_times[place]);
    (0..start.len()).map(least).collect()
}

fn root(parents: &mut [usize], mut place: usize) -> usize {
    while parents[place] != place {
        parents[place] = parents[parents[place]];
        place = parents[place];
    }
    place
}
