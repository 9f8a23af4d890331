//! Numbers the vertices of a connected graph by its shape, so that alike graphs nearly always agree.
//!
//! Some rounds of colour refinement give each vertex a hash of its surroundings. A breadth-first walk
//! from a vertex of a rare colour then numbers them, the neighbours of each in the order of their
//! colours. It never backtracks, so the time is about linear, and a tie may be broken either way.

pub(super) const ROUNDS: usize = 4;
const UNSEEN: u32 = u32::MAX;

/// Two vertices, and an odd number that says how they are joined.
pub(super) type Edge = (u32, u32, u32);

#[inline]
pub(super) fn mix(word: u64) -> u32 {
    (word.wrapping_add(0x2d35_8dcc_aa6c_78a5).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

/// The colour of a vertex after a round, from its own and the sum of its neighbours'.
#[inline]
pub(super) fn next_colour(colour: u32, sum: u32) -> u32 {
    let mixed = (colour.rotate_left(13) ^ sum).wrapping_mul(0x9e37_79b9);
    mixed ^ mixed >> 15
}

/// The vertices in their new order, and the new number of each.
pub(super) struct Numbering {
    pub order: Vec<u32>,
    pub numbers: Vec<u32>,
}

impl Numbering {
    /// Each vertex begins with one of `colours`. If they are to `collide`, none tells any two apart.
    pub fn new(mut colours: Vec<u32>, edges: &[Edge], collide: bool) -> Self {
        refine(&mut colours, edges);
        if collide {
            colours.fill(0);
        }
        let (ends, neighbours) = neighbours(colours.len(), edges);
        let (mut order, mut numbers) = (vec![0; colours.len() + 1], vec![UNSEEN; colours.len()]);
        let (start, mut seen) = (rarest(colours.iter().copied()), 1);
        (order[0], numbers[start]) = (start as u32, 0);
        for at in 0..colours.len() {
            assert!(at < seen, "the graph is connected");
            let (vertex, first) = (order[at] as usize, seen);
            for &next in &neighbours[ends[vertex] as usize..ends[vertex + 1] as usize] {
                // It is written in any case, and kept only if it is new, which spares a branch.
                order[seen] = next;
                seen += usize::from(numbers[next as usize] == UNSEEN);
                // Mirror images differ in which numbered vertices they are next to.
                colours[next as usize] = colours[next as usize].wrapping_add(mix(at as u64));
            }
            order[first..seen].sort_unstable_by_key(|&next| colours[next as usize]);
            (first..seen).for_each(|number| numbers[order[number] as usize] = number as u32);
        }
        order.pop();
        Self { order, numbers }
    }
}

fn refine(colours: &mut [u32], edges: &[Edge]) {
    let mut sums = vec![0u32; colours.len()];
    for _ in 0..ROUNDS {
        for &(a, b, label) in edges {
            let (a, b) = (a as usize, b as usize);
            sums[a] = sums[a].wrapping_add(colours[b].wrapping_mul(label));
            sums[b] = sums[b].wrapping_add(colours[a].wrapping_mul(label));
        }
        for (colour, sum) in colours.iter_mut().zip(&mut sums) {
            *colour = next_colour(*colour, std::mem::take(sum));
        }
    }
}

/// The neighbours of all vertices, end to end, and where each one's begin, with the end of the last.
fn neighbours(vertices: usize, edges: &[Edge]) -> (Vec<u32>, Vec<u32>) {
    let (mut bounds, mut all) = (vec![0; vertices + 1], vec![0; 2 * edges.len()]);
    for &(a, b, _) in edges {
        bounds[a as usize] += 1;
        bounds[b as usize] += 1;
    }
    (0..vertices).for_each(|vertex| bounds[vertex + 1] += bounds[vertex]);
    for (from, to) in edges.iter().flat_map(|&(a, b, _)| [(a, b), (b, a)]) {
        bounds[from as usize] -= 1;
        all[bounds[from as usize] as usize] = to;
    }
    (bounds, all)
}

/// A vertex whose colour few others have. The vertices in the middle of a long path all have one
/// colour, so a walk from one of those would name the path in many ways.
#[inline]
pub(super) fn rarest(colours: impl Iterator<Item = u32> + Clone) -> usize {
    let mut tally = [0u8; 256];
    let bucket = |colour: u32| usize::from(colour as u8);
    colours.clone().for_each(|it| tally[bucket(it)] = tally[bucket(it)].saturating_add(1));
    let rarity = |colour: u32| u64::from(tally[bucket(colour)]) << 32 | u64::from(colour);
    colours.map(rarity).enumerate().min_by_key(|&(_, rarity)| rarity).expect("there is a vertex").0
}
