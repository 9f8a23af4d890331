//! The regions of a position, and the order of the moves in them.
//!
//! One run holds the moves with one gap in all regions of one size.

use smallvec::SmallVec;

use super::Move;
use super::chord::Chord;
use crate::position::Run;

/// The regions in which a move remains, by rising size and then by lowest end.
pub(super) struct Regions {
    /// The ends of each region, rising, one region after another.
    ends: SmallVec<[u32; 12]>,
    spans: SmallVec<[Span; 6]>,
}

#[derive(Clone, Copy)]
struct Span {
    size: u32,
    lowest: u32,
    start: u32,
}

/// A move: from the end at place `from` of a region to the one `gap` places on.
#[derive(Clone, Copy)]
struct Place {
    region: usize,
    gap: usize,
    from: usize,
}

impl Regions {
    /// Takes the chords from the inside out. The region of each is made of the ends that it encloses
    /// and that are still *loose*, which means in no region yet.
    pub fn of(chords: &[Chord], rim: Chord) -> Self {
        let mut regions = Self { ends: SmallVec::new(), spans: SmallVec::new() };
        // Most positions that a listing meets are finished: all their chords have been drawn.
        if chords.len() + 2 == rim.high as usize {
            return regions;
        }
        // The loose ends from `next` up, falling.
        let (mut loose, mut next) = (SmallVec::<[u32; 12]>::new(), rim.high);
        for chord in chords.iter().rev().chain([&rim]) {
            loose.extend((chord.low..next).rev());
            next = chord.low;
            let size = loose.iter().rev().take_while(|&&end| end < chord.high).count();
            let (start, outside, size) = (regions.ends.len(), loose.len() - size, size as u32);
            if size > 1 {
                regions.ends.extend(loose[outside..].iter().rev().copied());
                regions.spans.push(Span { size, lowest: regions.ends[start], start: start as u32 });
            }
            loose.truncate(outside);
        }
        regions
            .spans
            .sort_unstable_by_key(|span| u64::from(span.size) << 32 | u64::from(span.lowest));
        regions
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.spans.len()).map(|region| self.region(region))
    }

    fn region(&self, region: usize) -> &[u32] {
        let Span { size, start, .. } = self.spans[region];
        &self.ends[start as usize..][..size as usize]
    }

    /// The regions as large as `region`.
    fn peers(&self, region: usize) -> std::ops::Range<usize> {
        let size = self.spans[region].size;
        self.spans.partition_point(|span| span.size < size)
            ..self.spans.partition_point(|span| span.size <= size)
    }

    /// The moves with this gap in this region. Opposite ends would otherwise be counted twice.
    fn moves_with_gap(&self, Place { region, gap, .. }: Place) -> usize {
        let size = self.spans[region].size as usize;
        if 2 * gap == size { gap } else { size }
    }

    fn move_at(&self, Place { region, gap, from }: Place) -> Move {
        let ends = self.region(region);
        let to = if from + gap < ends.len() { from + gap } else { from + gap - ends.len() };
        Move::joining(ends[from].into(), ends[to].into())
    }

    fn place_of(&self, chord: Chord) -> Option<Place> {
        let (region, ends) =
            self.iter().enumerate().find(|(_, ends)| ends.binary_search(&chord.low).is_ok())?;
        let (low, high) =
            (ends.binary_search(&chord.low).ok()?, ends.binary_search(&chord.high).ok()?);
        let (gap, from) = if 2 * (high - low) <= ends.len() {
            (high - low, low)
        } else {
            (ends.len() + low - high, high)
        };
        Some(Place { region, gap, from })
    }

    /// The start of the run after the one that holds `place`.
    fn next_run(&self, Place { region, gap, .. }: Place) -> Place {
        let peers = self.peers(region);
        if 2 * (gap + 1) <= self.spans[region].size as usize {
            Place { region: peers.start, gap: gap + 1, from: 0 }
        } else {
            Place { region: peers.end, gap: 1, from: 0 }
        }
    }

    pub fn into_moves(self) -> impl Iterator<Item = Move> {
        let mut next = Place { region: 0, gap: 1, from: 0 };
        std::iter::from_fn(move || {
            let place = next;
            let size = self.spans.get(place.region)?.size;
            next = match self.spans.get(place.region + 1) {
                _ if place.from + 1 < self.moves_with_gap(place) => {
                    Place { from: place.from + 1, ..place }
                }
                Some(peer) if peer.size == size => {
                    Place { region: place.region + 1, from: 0, ..place }
                }
                _ => self.next_run(place),
            };
            Some(self.move_at(place))
        })
    }

    pub fn into_runs(self) -> impl Iterator<Item = Run<Move>> {
        let mut next = Place { region: 0, gap: 1, from: 0 };
        std::iter::from_fn(move || {
            let place = Some(next).filter(|place| place.region < self.spans.len())?;
            next = self.next_run(place);
            Some(Run::new(
                self.move_at(place),
                self.peers(place.region).len() * self.moves_with_gap(place),
            ))
        })
    }

    pub fn move_in_run(&self, first: Chord, index: usize) -> Option<Move> {
        let first = self.place_of(first)?;
        let each = self.moves_with_gap(first);
        let region = self.peers(first.region).nth(index / each)?;
        Some(self.move_at(Place { region, from: index % each, ..first }))
    }

    pub fn place_in_run(&self, chord: Chord) -> Option<(Move, usize)> {
        let place = self.place_of(chord)?;
        let region = self.peers(place.region).start;
        let index = (place.region - region) * self.moves_with_gap(place) + place.from;
        Some((self.move_at(Place { region, from: 0, ..place }), index))
    }
}
