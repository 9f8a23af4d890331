//! What a board is drawn from, and the ways of laying one out that boards share.

use playcount::Position;

use super::{Picture, Role, wrap};
use crate::play::game::{Game, Step};

/// The columns and rows of a board that scrolls: a row for each of the most heaps that a game may
/// have, yet few enough cells to draw afresh for each frame.
const LARGEST: (usize, usize) = (500, 1200);

pub struct Scene<'a> {
    pub game: &'a Game,
    /// The move being typed, if it is legal as it stands.
    pub preview: Option<Step>,
    /// The most that the board may take.
    pub width: usize,
    pub height: usize,
    /// The width of the pane, at which lines break.
    pub line: usize,
    pub scrolls: bool,
}

impl Scene<'_> {
    pub fn scrolling(self) -> Self {
        let (width, height) = (self.width.max(LARGEST.0), self.height.max(LARGEST.1));
        Self { width, height, scrolls: true, ..self }
    }

    pub fn position<P: Position>(&self) -> Option<&P> {
        self.game.stage.position.downcast_ref()
    }

    pub fn previewed<M: 'static>(&self) -> Option<&M> {
        self.preview.as_ref()?.mv.downcast_ref()
    }

    pub fn fits(&self, picture: &Picture) -> bool {
        picture.width() <= self.width && picture.height() <= self.height
    }

    /// Of scales from the largest down, those worth trying: a board that scrolls takes the last.
    pub fn scales<S>(&self, scales: impl IntoIterator<Item = S>) -> impl Iterator<Item = S> {
        let scales: Vec<S> = scales.into_iter().collect();
        let skipped = if self.scrolls { scales.len().saturating_sub(1) } else { 0 };
        scales.into_iter().skip(skipped)
    }

    /// The first items: one more than could ever show, so that too many is never taken for all.
    pub fn visible<T>(&self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        items.into_iter().take((self.line / 2 + 1) * self.height + 1).collect()
    }

    /// A piece with its name below it; or, where that could be out of sight, at its top left.
    pub fn labelled(&self, piece: &Picture, label: &Picture) -> Picture {
        if !self.scrolls {
            return piece.above(0, label);
        }
        let mut both = label.clone();
        both.paste(0, label.height(), piece);
        both
    }

    /// The pictures side by side, if there are all of them and they fit.
    pub fn arranged(
        &self,
        pictures: impl IntoIterator<Item = Option<Picture>>,
        gap: usize,
    ) -> Option<Picture> {
        let mut room = (self.line + gap) * self.height;
        let mut kept = Vec::new();
        for picture in pictures {
            let picture = picture?;
            room = room.checked_sub((picture.width().min(self.line) + gap) * picture.height())?;
            kept.push(picture);
        }
        let spaced = |line_gap| Picture::flow(&kept, self.line, gap, line_gap);
        [1, 0].into_iter().map(spaced).find(|whole| self.fits(whole))
    }

    /// For a board too big to draw even by scrolling: its parts in words, as many as fit.
    pub fn listed(&self, parts: impl IntoIterator<Item = (String, Role)>) -> Option<Picture> {
        if !self.scrolls {
            return None;
        }
        let mut picture = Picture::default();
        let (mut x, mut y) = (0, 0);
        let lines = parts.into_iter().flat_map(|(text, role)| {
            wrap(&text, self.line).into_iter().map(move |line| (line, role))
        });
        for (text, role) in lines {
            if x > 0 && x + text.chars().count() > self.line {
                (x, y) = (0, y + 1);
            }
            if y + 1 >= self.height {
                picture.put(0, y, "… and more", Role::Muted);
                break;
            }
            picture.put(x, y, &text, role);
            x += text.chars().count() + 2;
        }
        Some(picture)
    }
}

/// The role of a piece: picked by the move being typed, open to a move, or finished with.
pub fn piece_role(is_chosen: bool, is_live: bool, live: Role) -> Role {
    match (is_chosen, is_live) {
        (true, _) => Role::Chosen,
        (false, true) => live,
        (false, false) => Role::Muted,
    }
}
