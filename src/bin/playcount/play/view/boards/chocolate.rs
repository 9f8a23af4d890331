//! Pieces of chocolate.

use playcount::games::chocolate::{Chocolate, Move};

use super::{Picture, Role, Scene, piece_role};

/// One square at each scale, with the columns and rows that it takes.
const SQUARES: [(&str, usize, usize); 3] = [("████\n▀▀▀▀", 5, 2), ("▆▆", 3, 1), ("■", 2, 1)];

pub fn chocolate(scene: &Scene) -> Option<Picture> {
    let pieces = scene.visible(scene.position::<Chocolate>()?.pieces().enumerate());
    let break_of = |place| scene.previewed::<Move>().copied().filter(|mv| mv.piece() == place);
    let drawn = |square| {
        let bars =
            pieces.iter().map(|&(place, size)| bar(scene, place, size, break_of(place), square));
        scene.arranged(bars, square.1.max(3))
    };
    Some(SQUARES.into_iter().find_map(drawn).unwrap_or_else(|| {
        // Single squares allow no move, so they give way to the pieces that do.
        let live = pieces.iter().filter(|(_, size)| *size != (1, 1));
        scene.listed(live.map(|&(place, (rows, columns))| {
            let role = piece_role(break_of(place).is_some(), true, Role::Chocolate);
            (format!("#{place}:{rows}×{columns}"), role)
        }))
    }))
}

fn bar(
    scene: &Scene,
    place: usize,
    (rows, columns): (u64, u64),
    chosen: Option<Move>,
    (square, across, down): (&str, usize, usize),
) -> Option<Picture> {
    if rows > scene.height as u64 || columns > scene.width as u64 {
        return None;
    }
    let is_live = (rows, columns) != (1, 1);
    let mut picture = Picture::default();
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let comes_off =
            chosen.is_some_and(|mv| mv.line() > if mv.is_horizontal() { row } else { column });
        let role = piece_role(comes_off, is_live, Role::Chocolate);
        picture.put(column as usize * across, row as usize * down, square, role);
    }
    let name = if is_live { format!("#{place}") } else { " ".into() };
    Some(picture.above(0, &Picture::of_text(&name, Role::Key)))
}
