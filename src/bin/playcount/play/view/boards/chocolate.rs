//! Pieces of chocolate.

use playcount::games::chocolate::{Chocolate, Move};

use super::{Picture, Role, Scene, piece_role};

/// One square at each scale, with the columns and rows that it takes.
const SQUARES: [(&str, usize, usize); 3] = [("████\n▀▀▀▀", 5, 2), ("▆▆", 3, 1), ("■", 2, 1)];

pub fn chocolate(scene: &Scene) -> Option<Picture> {
    let pieces = scene.visible(scene.position::<Chocolate>()?.pieces().enumerate());
    let break_of = |place| scene.previewed::<Move>().copied().filter(|mv| mv.piece == place);
    let drawn = |square| {
        let bars =
            pieces.iter().map(|&(place, size)| bar(scene, place, size, break_of(place), square));
        scene.arranged(bars, square.1.max(3))
    };
    scene.scales(SQUARES).find_map(drawn).or_else(|| {
        // Single squares allow no move, so they give way to the pieces that do.
        let live = pieces.iter().filter(|(_, size)| *size != (1, 1));
        scene.listed(live.map(|&(place, (rows, columns))| {
            let role = piece_role(break_of(place).is_some(), true, Role::Chocolate);
            (format!("#{place}:{rows}×{columns}"), role)
        }))
    })
}

fn bar(
    scene: &Scene,
    place: usize,
    (rows, columns): (u64, u64),
    chosen: Option<Move>,
    (square, across, down): (&str, usize, usize),
) -> Option<Picture> {
    if rows > scene.height as u64 || columns > (scene.width / across) as u64 {
        return None;
    }
    let is_live = (rows, columns) != (1, 1);
    let (left, top) =
        (if rows > 1 { (rows - 1).to_string().len() + 1 } else { 0 }, usize::from(columns > 1));
    let mut picture = Picture::default();
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let comes_off = chosen.is_some_and(|mv| mv.line > if mv.horizontal { row } else { column });
        let role = piece_role(comes_off, is_live, Role::Chocolate);
        picture.put(left + column as usize * across, top + row as usize * down, square, role);
    }
    // A line's number stands by the gap that follows its column, or the foot of its row.
    let x_of = |line: u64| left + line as usize * across - 1;
    let y_of = |line: u64| top + line as usize * down - 1;
    picture.put_ruler(x_of(1), 0, across, columns as usize - 1, Role::Muted);
    for line in 1..rows {
        picture.put(0, y_of(line), &format!("{line:0$}", left - 1), Role::Muted);
    }
    picture.pin(left, top);
    match chosen {
        Some(mv) if mv.horizontal => picture.focus_on(left, y_of(mv.line)),
        Some(mv) => picture.focus_on(x_of(mv.line), top),
        None => {}
    }
    let name = if is_live { format!("#{place}") } else { " ".into() };
    Some(scene.labelled(&picture, &Picture::of_text(&name, Role::Key)))
}
