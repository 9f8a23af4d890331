//! FootSteps: a track with a ball, and the two purses.

use playcount::Player;
use playcount::games::footsteps::FootSteps;

use super::{Picture, Role, Scene};

pub fn footsteps(scene: &Scene) -> Option<Picture> {
    let board = scene.position::<FootSteps>()?;
    let start = scene.game.setup.start.downcast_ref::<FootSteps>()?;
    let full = start.counters(Player::First).max(start.counters(Player::Second)).max(1);
    let digits = full.to_string().len();
    let length = scene.line.saturating_sub(digits + 5).min(if scene.scrolls { 12 } else { 40 });
    let mut purses = Picture::default();
    let seats = [("you", Player::First, Role::Person), ("cpu", Player::Second, Role::Computer)];
    for (y, (name, player, role)) in seats.into_iter().enumerate() {
        let counters = board.counters(player);
        let filled = (u128::from(counters) * length as u128).div_ceil(full.into()) as usize;
        purses.put(digits + 5, y, &"·".repeat(length), Role::Ghost);
        purses.put(0, y, &format!("{name} {counters:digits$} {}", "▆".repeat(filled)), role);
    }
    let words = format!("ball {:+} on {} cells", board.ball(), board.cells());
    let words = Picture::of_text(&words, Role::Body);
    let Some(track) = scene.scales([5, 3, 1]).find_map(|inside| track(scene, board, inside)) else {
        return scene.scrolls.then(|| words.above(1, &purses));
    };
    if !scene.scrolls {
        return Some(track.above(1, &purses)).filter(|whole| scene.fits(whole));
    }
    // The figures go by the ball, so that a window on the one shows the other.
    let (ball, figures) = (2 * cell_of(board) + 1, words.above(0, &purses));
    let mut whole = track;
    whole.paste(ball.saturating_sub(figures.width() / 2), whole.height(), &figures);
    whole.focus_on(ball, 2);
    Some(whole)
}

fn cell_of(board: &FootSteps) -> usize {
    (board.cells() as i64 / 2 - board.ball()) as usize
}

/// The person's end is at the left.
fn track(scene: &Scene, board: &FootSteps, inside: usize) -> Option<Picture> {
    let cells =
        usize::try_from(board.cells()).ok().filter(|&cells| cells < scene.width / (inside + 1))?;
    let line = |ends: [char; 2], fill: &str, joint| {
        format!("{}{}{}", ends[0], vec![fill.repeat(inside); cells].join(joint), ends[1])
    };
    let frame =
        [line(['╭', '╮'], "─", "┬"), line(['│', '│'], " ", "│"), line(['╰', '╯'], "─", "┴")];
    let mut picture = Picture::default();
    picture.put(0, 1, &frame.join("\n"), Role::Border);
    let middle = |cell: usize| cell * (inside + 1) + 1 + inside / 2;
    for (cell, name, arrow, role) in
        [(0, "you", '◀', Role::Person), (cells - 1, "cpu", '▶', Role::Computer)]
    {
        picture.put_centred(middle(cell), 0, name, role);
        picture.set(middle(cell), 2, arrow, role);
    }
    let before = scene.game.previous.position.downcast_ref()?;
    picture.set(middle(cell_of(before)), 2, '·', Role::Muted);
    let ball = if inside > 1 { "(●)" } else { "●" };
    picture.put_centred(middle(cell_of(board)), 2, ball, Role::Flame);
    Some(picture)
}
