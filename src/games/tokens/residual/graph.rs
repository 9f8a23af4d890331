//! A component of few moves that can each be made once, and that depend on each other in one of two
//! simple ways. A position is then a set of the vertices of a graph, and a move is a mask.
//!
//! | kind | an edge says | examples |
//! | --- | --- | --- |
//! | [`Kind::Conflicts`] | each of two moves rules out the other | Cram, Node Kayles |
//! | [`Kind::Order`] | one move must wait for the other | linear extensions |
//!
//! The key of its form has a row for each vertex: the earlier ones that it is joined to. An order has
//! a second row for the edges that point the other way. The notes say which graph it was first cut
//! from, and which vertices it had there. The same set comes up again and again, and by those notes it
//! is recognised without being numbered anew.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Residual;
use super::form::{self, Form, Kind, Style};
use super::numbering::{ROUNDS, mix, next_colour, rarest};

/// A bit for each move.
pub(super) type Set = u128;
pub(super) const MOST_MOVES: usize = Set::BITS as usize;

/// The sets whose forms a thread remembers, in a few megabytes.
const REMEMBERED: usize = 1 << 15;

/// The graphs made so far. Each one's number is its own, so that no two share a remembered set.
static GRAPHS: AtomicU64 = AtomicU64::new(0);

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

#[derive(Default)]
struct Scratch {
    /// The latest graph, set and form for each hash.
    forms: Vec<Option<(u64, Set, Form)>>,
    buffers: Buffers,
}

#[derive(Default)]
struct Buffers {
    edges: Vec<[u8; 2]>,
    /// Sets, each in two halves.
    rows: Vec<[u64; 2]>,
    bytes: Vec<u8>,
}

pub(super) struct Graph {
    number: u64,
    kind: Kind,
    style: Style,
    /// Each move with its neighbours, and those of them that it waits for.
    near: [Set; MOST_MOVES],
    below: [Set; MOST_MOVES],
    left: Set,
    legal: Vec<u8>,
    /// The moves that are Right's, if the style keeps sides.
    rights: Set,
}

/// Shows `visit` each member of `set`, from the lowest. A loop over each half is the quicker.
#[inline(always)]
pub(super) fn for_each(set: Set, mut visit: impl FnMut(usize)) {
    for (mut half, first) in [(set as u64, 0), ((set >> 64) as u64, 64)] {
        while half != 0 {
            visit(first + half.trailing_zeros() as usize);
            half &= half - 1;
        }
    }
}

impl Graph {
    fn empty(number: u64, kind: Kind, style: Style) -> Box<Self> {
        let (near, below, legal) = ([0; MOST_MOVES], [0; MOST_MOVES], Vec::new());
        Box::new(Self { number, kind, style, near, below, left: 0, legal, rights: 0 })
    }

    /// Adds the move `mv`, which rules out `others` or waits for them.
    #[inline]
    fn join(&mut self, mv: usize, others: Set) {
        for_each(others, |other| self.near[other] |= 1 << mv);
        self.near[mv] |= others | 1 << mv;
        self.below[mv] |= if self.kind == Kind::Order { others } else { 0 };
        self.left |= 1 << mv;
    }

    /// Adds to `all` the game in which each move has one of `rows`: those it rules out, or waits for.
    pub fn name(kind: Kind, rows: &[Set], rights: Set, style: Style, all: &mut Residual) {
        let mut graph = Self::empty(GRAPHS.fetch_add(1, Relaxed), kind, style);
        graph.rights = rights;
        rows.iter().enumerate().for_each(|(mv, &others)| graph.join(mv, others));
        graph.split(graph.left, all);
    }

    pub fn read(form: &Form) -> Box<Self> {
        let (number, order) = form.notes().split_first_chunk().expect("a graph has notes");
        let mut graph = Self::empty(u64::from_le_bytes(*number), form.kind(), form.style());
        let mut rows = form.key();
        for (at, &mv) in order.iter().enumerate() {
            let (earlier, mut below) = (|back: usize| usize::from(order[at - 1 - back]), 0);
            for_each(form::read(&mut rows), |back| below |= 1 << earlier(back));
            graph.join(mv.into(), below);
            if form.kind() == Kind::Order {
                for_each(form::read(&mut rows), |back| graph.join(earlier(back), 1 << mv));
            }
        }
        if form.style().keeps_sides {
            for_each(form::read(&mut rows), |at| graph.rights |= 1 << order[at]);
        }
        graph.legal = order.to_vec();
        graph.legal.retain(|&mv| graph.below[usize::from(mv)] == 0);
        graph
    }

    /// Whether a legal move is Right's.
    pub fn is_rights(&self, mv: usize) -> bool {
        self.rights >> self.legal[mv] & 1 == 1
    }

    /// Adds to `after` what is left after a legal move.
    pub fn play(&self, mv: usize, after: &mut Residual) {
        let mv = usize::from(self.legal[mv]);
        let gone = if self.kind == Kind::Order { 1 << mv } else { self.near[mv] };
        self.split(self.left & !gone, after);
    }

    fn split(&self, mut left: Set, all: &mut Residual) {
        SCRATCH.with_borrow_mut(|Scratch { forms, buffers }| {
            if forms.is_empty() {
                forms.resize(REMEMBERED, None);
            }
            while left != 0 {
                let (before, mut rim) = (left, left & left.wrapping_neg());
                left ^= rim;
                while rim != 0 && left != 0 {
                    let mut near = 0;
                    for_each(rim, |mv| near |= self.near[mv]);
                    (rim, left) = (left & near, left & !near);
                }
                let part = before ^ left;
                let high = u64::from(mix((part >> 64) as u64 ^ self.number));
                let slot = mix((part as u64 ^ (part as u64) >> 31).wrapping_add(high));
                let slot = &mut forms[(slot >> (u32::BITS - REMEMBERED.ilog2())) as usize];
                slot.take_if(|(number, set, _)| (*number, *set) != (self.number, part));
                let named = || (self.number, part, self.form(part, buffers));
                all.add(slot.get_or_insert_with(named).2.clone());
            }
        });
    }

    /// The form of a connected set of moves.
    fn form(&self, part: Set, Buffers { edges, rows, bytes }: &mut Buffers) -> Form {
        let (is_order, mut kept, mut legal) = (self.kind == Kind::Order, 0, 0);
        edges.clear();
        for_each(part, |mv| {
            let (first, near, mut has_twin) = (edges.len(), self.near[mv] & part, false);
            let below = self.below[mv] & part;
            for_each(if is_order { below } else { near & kept }, |other| {
                edges.push([other as u8, mv as u8]);
                has_twin |= self.near[other] & part == near;
            });
            // Two moves that rule out just the same ones leave the same position, whenever they are made.
            if has_twin && !is_order && self.style.merges_moves {
                return edges.truncate(first);
            }
            (kept, legal) = (kept | 1 << mv, legal + usize::from(below == 0));
        });
        let (mut order, mut numbers) = ([0; MOST_MOVES], [0; 256]);
        let order = self.number(kept, edges, &mut order, &mut numbers);

        let sides = 1 + usize::from(is_order);
        rows.clear();
        rows.resize(sides * order.len(), [0; 2]);
        for &[a, b] in &*edges {
            let (a, b) = (numbers[usize::from(a)], numbers[usize::from(b)]);
            let row = sides * usize::from(a.max(b)) + usize::from(is_order && a > b);
            let back = usize::from(a.abs_diff(b) - 1);
            rows[row][back / 64 % 2] |= 1 << (back % 64);
        }
        Form::begin(bytes, self.kind, self.style);
        rows.iter()
            .for_each(|&[low, high]| form::write(bytes, Set::from(high) << 64 | Set::from(low)));
        if self.style.keeps_sides {
            form::write(bytes, order.iter().rfold(0, |all, &mv| 2 * all + (self.rights >> mv & 1)));
        }
        let end = bytes.len();
        bytes.extend(self.number.to_le_bytes());
        bytes.extend(order);
        Form::new(bytes, end, legal)
    }

    /// The method of [`numbering`](super::numbering), with sets in place of lists. It fills in the
    /// moves of `set` in their new `order`, which it gives, and their `numbers`.
    fn number<'a>(
        &self,
        set: Set,
        edges: &[[u8; 2]],
        order: &'a mut [u8; MOST_MOVES],
        numbers: &mut [u8; 256],
    ) -> &'a [u8] {
        let mut size = 0;
        for_each(set, |mv| (order[size], size) = (mv as u8, size + 1));
        let order = &mut order[..size];
        let (mut colours, mut sums) = ([1u32; 256], [0u32; 256]);
        for_each(self.rights & set, |mv| colours[mv] = 2);
        // In an order, what comes from above must differ from what comes from below.
        let turn = if self.kind == Kind::Order { 7 } else { 0 };
        for _ in 0..if self.style.collides { 0 } else { ROUNDS } {
            for &[a, b] in edges {
                let (a, b) = (usize::from(a), usize::from(b));
                sums[a] = sums[a].wrapping_add(colours[b].rotate_left(turn));
                sums[b] = sums[b].wrapping_add(colours[a]);
            }
            for mv in order.iter().map(|&mv| usize::from(mv)) {
                colours[mv] = next_colour(colours[mv], std::mem::take(&mut sums[mv]));
            }
        }
        order.swap(0, rarest(order.iter().map(|&mv| colours[usize::from(mv)])));
        let (mut unseen, mut seen) = (set ^ 1 << order[0], 1);
        for at in 0..size {
            let (mv, first) = (usize::from(order[at]), seen);
            numbers[mv] = at as u8;
            let (fresh, numbered) = (self.near[mv] & unseen, set ^ unseen);
            // Mirror images differ in which of the vertices met so far they are next to.
            let company = |mv: u8, order: &[u8]| {
                let near = self.near[usize::from(mv)] & numbered;
                order[..first].iter().fold(0, |bits: Set, &it| 2 * bits + (near >> it & 1))
            };
            for_each(fresh, |next| {
                let mut to = seen;
                while to > first {
                    let (other, own) = (order[to - 1], colours[next]);
                    let ranks = own.cmp(&colours[usize::from(other)]);
                    let by_company = || company(next as u8, order).cmp(&company(other, order));
                    if ranks.then_with(by_company).is_ge() {
                        break;
                    }
                    (order[to], to) = (other, to - 1);
                }
                (order[to], seen) = (next as u8, seen + 1);
            });
            unseen ^= fresh;
        }
        order
    }
}
