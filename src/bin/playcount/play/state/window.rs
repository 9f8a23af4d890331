//! The part of a large board that shows, and the keys that move it.

use crate::play::input::Key::{self, *};
use crossterm::event::KeyCode::*;

/// The columns or the rows that show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stretch {
    pub start: usize,
    /// How many the pane holds.
    pub shown: usize,
    /// How many the board has.
    pub total: usize,
}

impl Stretch {
    pub fn end(self) -> usize {
        self.start + self.shown
    }

    /// Starts there, or as near to it as keeps the pane full.
    pub fn starting_at(self, start: usize) -> Self {
        Self { start: start.min(self.total.saturating_sub(self.shown)), ..self }
    }

    /// Moves only if `place` is hidden, or under the first `covered`, and then centres it.
    pub fn showing(self, place: usize, covered: usize) -> Self {
        if (self.start + covered..self.end()).contains(&place) {
            return self;
        }
        self.starting_at(place.saturating_sub((covered + self.shown) / 2))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Window {
    pub across: Stretch,
    pub down: Stretch,
    /// Whether the person has just scrolled. If not, the window follows the move being typed.
    pub is_steered: bool,
}

impl Window {
    /// Scrolls, if this is a key that does.
    pub fn press(&mut self, key: Key) -> bool {
        // Steps of at most half the pane skip nothing that a pinned ruler covers.
        let columns = (self.across.shown as isize / 3).max(1);
        let rows = (self.down.shown as isize / 2).max(1);
        let (stretch, step) = match key {
            Plain(Left) => (&mut self.across, -columns),
            Plain(Right) => (&mut self.across, columns),
            Ctrl(Char('u')) => (&mut self.down, -rows),
            Ctrl(Char('d')) => (&mut self.down, rows),
            Ctrl(Char('y' | 'k') | Up) => (&mut self.down, -1),
            Ctrl(Char('e' | 'j') | Down) => (&mut self.down, 1),
            _ => return false,
        };
        *stretch = stretch.starting_at(stretch.start.saturating_add_signed(step));
        self.is_steered = true;
        true
    }
}
