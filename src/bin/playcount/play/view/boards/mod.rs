//! The drawing of each game. A new game needs one function and its line in [`BOARDS`].

mod chocolate;
mod circles;
mod matches;
mod piles;
mod track;

use playcount::Position;
use playcount::games::AnyMove;

use super::picture::Picture;
use crate::play::formats::scheme::Role;
use crate::play::game::{Entered, Game, Step};
use crate::play::layout::{shortened, wrap};
use crate::play::state::App;

/// Each returns `None` for another game, or if it cannot fit. Then the position shows as text.
const BOARDS: &[fn(&Scene) -> Option<Picture>] = &[
    matches::trivial,
    matches::rows,
    matches::grundy,
    piles::piles,
    piles::distinct_piles,
    piles::distinct_chips,
    piles::merge,
    piles::fusion,
    chocolate::chocolate,
    circles::sprouts,
    circles::mozes,
    track::footsteps,
];

pub struct Scene<'a> {
    game: &'a Game,
    /// The move being typed, if it is legal as it stands.
    preview: Option<Step>,
    width: usize,
    height: usize,
}

pub fn picture(app: &App, width: usize, height: usize) -> Picture {
    let preview = match app.game.read(&app.pending) {
        Ok(Entered::Move(step)) if !app.is_thinking() => Some(step),
        _ => None,
    };
    let scene = Scene { game: &app.game, preview, width, height };
    BOARDS.iter().find_map(|board| board(&scene)).unwrap_or_else(|| as_text(&scene))
}

fn as_text(scene: &Scene) -> Picture {
    let text = shortened(&scene.game.stage().position.to_string(), scene.width * scene.height);
    Picture::of_text(&wrap(&text, scene.width).join("\n"), Role::Body)
}

impl Scene<'_> {
    fn position<P: Position>(&self) -> Option<&P> {
        self.game.stage().position.downcast_ref()
    }

    fn previewed<M: 'static>(&self) -> Option<&M> {
        self.preview.as_ref()?.mv.downcast_ref()
    }

    fn last_move<M: 'static>(&self) -> Option<&M> {
        self.game.turns().last().map(|turn| &turn.mv).and_then(AnyMove::downcast_ref)
    }

    fn fits(&self, picture: &Picture) -> bool {
        picture.width() <= self.width && picture.height() <= self.height
    }

    /// The first items: one more than could ever show, so that too many is never taken for all.
    fn visible<T>(&self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        items.into_iter().take(self.width * self.height + 1).collect()
    }

    /// The pictures side by side, if there are all of them and they fit.
    fn arranged(
        &self,
        pictures: impl IntoIterator<Item = Option<Picture>>,
        gap: usize,
    ) -> Option<Picture> {
        let mut room = self.width * self.height;
        let mut kept = Vec::new();
        for picture in pictures {
            let picture = picture?;
            room = room.checked_sub(picture.width() * picture.height())?;
            kept.push(picture);
        }
        let spaced = |line_gap| Picture::flow(&kept, self.width, gap, line_gap);
        [1, 0].into_iter().map(spaced).find(|whole| self.fits(whole))
    }

    /// For a board too big to draw: its parts in words, as many as fit.
    fn listed(&self, parts: impl IntoIterator<Item = (String, Role)>) -> Picture {
        let mut picture = Picture::default();
        let (mut x, mut y) = (0, 0);
        for (text, role) in parts {
            let text = shortened(&text, self.width);
            if x > 0 && x + text.chars().count() > self.width {
                (x, y) = (0, y + 1);
            }
            if y + 1 >= self.height.max(2) {
                picture.put(0, y, "… and more", Role::Muted);
                break;
            }
            picture.put(x, y, &text, role);
            x += text.chars().count() + 2;
        }
        picture
    }
}

/// The role of a piece: picked by the move being typed, open to a move, or finished with.
fn piece_role(is_chosen: bool, is_live: bool, live: Role) -> Role {
    match (is_chosen, is_live) {
        (true, _) => Role::Chosen,
        (false, true) => live,
        (false, false) => Role::Muted,
    }
}
