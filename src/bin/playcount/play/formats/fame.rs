//! The hall of fame: every game that the person has won.

use serde::{Deserialize, Serialize};

use super::{Document, Goal, Side, clock};

/// How many wins the table shows for each game, size and mode.
const BEST: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hall {
    pub wins: Vec<Win>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Win {
    /// The starting position, which gives the game and its size.
    pub start: String,
    pub mode: Goal,
    pub first: Side,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub against: Option<String>,
    pub milliseconds: u64,
    /// The winner's own moves.
    pub moves: u64,
    pub helped: bool,
}

impl Win {
    fn title(&self) -> String {
        match &self.against {
            Some(strategy) => format!("{} against {strategy}", self.start),
            None => format!("{} {}", self.start, self.mode.name()),
        }
    }
}

impl Document for Hall {
    const FORMAT: &str = "playcount hall of fame";
}

impl Hall {
    /// The best wins of each game and size: those without help first, then the fastest.
    pub fn table(&self) -> Vec<String> {
        if self.wins.is_empty() {
            return vec!["No wins yet. Start a game with `playcount play`.".into()];
        }
        let mut wins: Vec<&Win> = self.wins.iter().collect();
        wins.sort_by_cached_key(|win| {
            let game = win.start.split(':').next();
            // Shorter sizes first, so that 9 comes before 16.
            (game, win.start.len(), win.title(), win.helped, win.milliseconds, win.moves)
        });
        let mut lines = Vec::new();
        for group in wins.chunk_by(|a, b| a.title() == b.title()) {
            lines.push(group[0].title());
            for (place, win) in (1..).zip(group.iter().take(BEST)) {
                let (time, moves) = (clock(win.milliseconds), win.moves);
                let unit = if moves == 1 { "move " } else { "moves" };
                let mark = if win.helped { "  (helped)" } else { "" };
                lines.push(format!("  {place}. {time} {moves:>4} {unit}{mark}").trim_end().into());
            }
        }
        lines
    }
}
