//! The drawing of each game. A new game needs one function and its line in [`BOARDS`].

mod chocolate;
mod circles;
mod matches;
mod numbers;
mod piles;
mod scene;
mod track;

use super::picture::Picture;
use crate::play::formats::Role;
use crate::play::game::Entered;
use crate::play::layout::wrap;
use crate::play::state::App;
use crate::shared::text::shortened;
use scene::{Scene, piece_role};

/// Each returns `None` for another game, or if it cannot fit. It is then asked again, with a scene
/// far larger than the pane, which scrolls. If it fails again, the position shows as text.
const BOARDS: &[fn(&Scene) -> Option<Picture>] = &[
    matches::trivial,
    matches::rows,
    matches::grundy,
    matches::octal,
    piles::piles,
    piles::distinct_piles,
    piles::distinct_chips,
    piles::merge,
    piles::fusion,
    chocolate::chocolate,
    circles::sprouts,
    numbers::ring,
    numbers::graph,
    track::footsteps,
];

pub fn picture(app: &App, width: usize, height: usize) -> Picture {
    let preview = match app.game.read(&app.pending) {
        Ok(Entered::Move(step)) if !app.is_thinking() => Some(step),
        _ => None,
    };
    let drawn = |scene: &Scene| BOARDS.iter().find_map(|board| board(scene));
    let scene = Scene { game: &app.game, preview, width, height, line: width, scrolls: false };
    drawn(&scene).unwrap_or_else(|| {
        let scene = scene.scrolling();
        drawn(&scene).unwrap_or_else(|| as_text(&scene))
    })
}

fn as_text(scene: &Scene) -> Picture {
    let text = shortened(&scene.game.stage.position.to_string(), scene.line * scene.height);
    Picture::of_text(&wrap(&text, scene.line).join("\n"), Role::Body)
}
