//! A position as the player sees it, and moves as the player types them.
//!
//! That is the library's notation, except in Grundy's game. There the library counts heaps from the
//! left, and the terminal names each after the heap that it came from: 0.1 gives 0.1.0 and 0.1.1.

use playcount::Position;
use playcount::games::grundy::{self, Grundy};
use playcount::games::{AnyMove, AnyPosition};

use super::heaps::{Family, Heaps};
use crate::play::formats::quoted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedHeap {
    pub name: String,
    pub size: u64,
    /// Its place in the library's position, which has the smaller part of each split first.
    pub place: usize,
}

impl NamedHeap {
    pub fn can_split(&self) -> bool {
        Grundy::new([self.size]).is_ok_and(|alone| !alone.is_finished())
    }

    fn split_text(&self, part: u64) -> String {
        let colon = if self.name.is_empty() { "" } else { ":" };
        format!("{}{colon}{part}+{}", self.name, self.size - part)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    pub position: AnyPosition,
    /// The heaps of Grundy's game, in the order of their names; empty in other games.
    pub named: Vec<NamedHeap>,
}

/// A legal move, and where it leads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub mv: AnyMove,
    /// Its one spelling for the history and for saves.
    pub text: String,
    pub after: Stage,
}

impl Stage {
    pub fn new(position: AnyPosition) -> Self {
        let heaps = Heaps::of(&position).filter(|heaps| heaps.family == Family::Grundy);
        let sizes = heaps.map_or(Vec::new(), |heaps| heaps.sizes);
        let name = |place: usize| if sizes.len() == 1 { String::new() } else { place.to_string() };
        let heap = |(place, &size)| NamedHeap { name: name(place), size, place };
        Self { named: sizes.iter().enumerate().map(heap).collect(), position }
    }

    /// Whether a colon after these keys belongs to the move, and so opens no command line.
    pub fn takes_colon_after(&self, keys: &str) -> bool {
        let has_colons = self.position.info().move_help().contains(':');
        has_colons && !keys.is_empty() && !keys.contains(':')
    }

    pub fn read(&self, text: &str) -> Result<Step, String> {
        let text = text.replace('−', "-");
        if !self.named.is_empty() {
            return self.read_split(&text);
        }
        let (mv, position) = self.play(&text)?;
        Ok(Step { text: mv.to_string(), mv, after: Self { position, named: Vec::new() } })
    }

    pub fn write(&self, mv: &AnyMove) -> String {
        let named = mv.downcast_ref::<grundy::Move>().and_then(|mv| {
            Some(self.named.iter().find(|heap| heap.place == mv.heap)?.split_text(mv.part))
        });
        named.unwrap_or_else(|| mv.to_string())
    }

    fn play(&self, text: &str) -> Result<(AnyMove, AnyPosition), String> {
        let played = |mv: AnyMove| self.position.play(&mv).map(|after| (mv, after));
        self.position.parse_move(text).and_then(played).map_err(|error| error.to_string())
    }

    fn read_split(&self, text: &str) -> Result<Step, String> {
        let (name, parts) = text.split_once(':').unwrap_or(("", text));
        let Some(index) = self.named.iter().position(|heap| heap.name == name) else {
            let example = self.named.iter().find(|heap| heap.can_split());
            let example =
                example.map_or(String::new(), |heap| format!(": try {}", heap.split_text(1)));
            return Err(match name {
                "" => format!("name the heap, then a colon, then the part{example}"),
                _ => format!("there is no heap {}{example}", quoted(name)),
            });
        };
        let heap = &self.named[index];
        let (mv, position) = self.play(&format!("{}:{parts}", heap.place))?;
        let first = parts.split('+').next().and_then(|part| part.trim().parse::<u64>().ok());
        let first = first.ok_or_else(|| format!("{} is not the size of a part", quoted(parts)))?;

        let sizes = [first, heap.size - first];
        let dot = if name.is_empty() { "" } else { "." };
        let part = |digit: usize| NamedHeap {
            name: format!("{name}{dot}{digit}"),
            size: sizes[digit],
            place: heap.place + usize::from(sizes[digit] > sizes[1 - digit]),
        };
        let mut named = self.named.clone();
        for other in &mut named {
            other.place += usize::from(other.place > heap.place);
        }
        named.splice(index..=index, [part(0), part(1)]);
        Ok(Step { mv, text: heap.split_text(first), after: Self { position, named } })
    }
}
