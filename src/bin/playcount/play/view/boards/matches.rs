//! The games of matches: taken ones stay as ghosts, and those that can be taken stand out.

use playcount::Position;
use playcount::games::AnyPosition;

use super::{Picture, Role, Scene, piece_role};
use crate::play::formats::{Goal, Side};
use crate::play::game::Stage;
use crate::play::game::heaps::{Family, Heaps};

/// The height of a match, and the columns from one to the next, from the largest scale down.
const SCALES: [(usize, usize); 7] = [(6, 3), (4, 3), (3, 3), (3, 2), (2, 2), (1, 2), (1, 1)];

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Standing,
    Takeable,
    /// The move being typed takes it.
    Chosen,
    /// The computer has just taken it.
    Fresh,
    Ghost,
}

fn draw_match(picture: &mut Picture, x: usize, y: usize, height: usize, state: State) {
    let (head, stick) = match state {
        State::Standing => (('●', Role::Head), ('│', Role::Match)),
        State::Takeable => (('●', Role::Head), ('┃', Role::Takeable)),
        State::Chosen => (('●', Role::Chosen), ('┃', Role::Chosen)),
        State::Fresh => (('·', Role::Computer), ('╎', Role::Computer)),
        State::Ghost => (('·', Role::Ghost), ('╎', Role::Ghost)),
    };
    for row in 0..height {
        let (symbol, role) = if row == 0 && height > 1 { head } else { stick };
        picture.set(x, y + row, symbol, role);
    }
}

/// One heap through time. Its matches go from the right.
#[derive(Clone, Copy)]
struct Heap {
    start: u64,
    /// Before the computer's move, if that was the last.
    before: u64,
    now: u64,
    /// After the move being typed.
    after: u64,
    /// The fewest that one move can leave.
    least: u64,
}

impl Heap {
    fn all(scene: &Scene, heaps: &Heaps) -> Option<Vec<Self>> {
        let sizes = |position: &AnyPosition| Some(Heaps::of(position)?.sizes);
        let game = scene.game;
        let by_computer = game.turns().last().is_some_and(|turn| turn.side == Side::Computer);
        let start = sizes(&game.setup.start)?;
        let before = sizes(&if by_computer { game.previous() } else { game.stage() }.position)?;
        let after =
            sizes(&scene.preview.as_ref().map_or(game.stage(), |step| &step.after).position)?;
        let heap = |(place, &now)| Self {
            start: start[place],
            before: before[place],
            now,
            after: after[place],
            least: 0,
        };
        Some(heaps.sizes.iter().enumerate().map(heap).collect())
    }

    fn state(self, index: u64) -> State {
        match index {
            _ if index >= self.before => State::Ghost,
            _ if index >= self.now => State::Fresh,
            _ if index >= self.after => State::Chosen,
            _ if index >= self.least => State::Takeable,
            _ => State::Standing,
        }
    }

    /// Its matches in lines of `across`, if they take at most `rows`.
    fn picture(
        self,
        across: usize,
        (height, step): (usize, usize),
        rows: usize,
    ) -> Option<Picture> {
        let pitch = height + usize::from(height > 1);
        let lines = self.start.div_ceil(across.max(1) as u64);
        if across == 0 || lines > (rows / height) as u64 {
            return None;
        }
        let mut picture = Picture::default();
        for index in 0..self.start as usize {
            let (x, y) = (index % across * step, index / across * pitch);
            draw_match(&mut picture, x, y, height, self.state(index as u64));
        }
        Some(picture)
    }

    fn tally(self) -> String {
        if self.after == self.now {
            self.now.to_string()
        } else {
            format!("{} → {}", self.now, self.after)
        }
    }
}

fn children(position: &AnyPosition) -> impl Iterator<Item = AnyPosition> {
    position.moves().filter_map(|mv| position.play(&mv).ok())
}

/// Whether one move ends the game in the mover's favour, or leaves only moves that do.
fn is_win_at_hand(position: &AnyPosition, goal: Goal) -> bool {
    children(position).any(|child| match goal {
        Goal::TakeTheLast => child.is_finished(),
        Goal::LetTheLast => !child.is_finished() && children(&child).all(|end| end.is_finished()),
    })
}

pub fn trivial(scene: &Scene) -> Option<Picture> {
    let (position, goal) = (&scene.game.stage().position, scene.game.setup.goal);
    let heaps = Heaps::of(position).filter(|heaps| heaps.family == Family::Trivial)?;
    let least = children(position).filter_map(|child| Heaps::of(&child)?.sizes.pop()).min();
    let heap = Heap { least: least.unwrap_or(0), ..*Heap::all(scene, &heaps)?.first()? };
    let (emblem, role) = match goal {
        Goal::TakeTheLast => ('♛', Role::Crown),
        Goal::LetTheLast => ('☠', Role::Skull),
    };
    let drawn = |heap: Heap, scale: (usize, usize), tally: &Picture| {
        let across = scene.width.saturating_sub(2).div_ceil(scale.1);
        // Whole fours make the pattern of the game easy to see.
        let across = if across > 4 && heap.start > across as u64 { across / 4 * 4 } else { across };
        let mut picture = Picture::default();
        picture.paste(1, 2, &heap.picture(across, scale, scene.height)?);
        let flames = if is_win_at_hand(position, goal) { heap.now as usize } else { 0 };
        for index in 0..flames {
            let lean = (index as u64 + scene.game.milliseconds() / 400) % 2;
            picture.put(
                1 + index * scale.1,
                0,
                if lean == 0 { "(\n▲" } else { ")\n▲" },
                Role::Flame,
            );
        }
        if heap.now > 0 {
            picture.set(1, usize::from(flames == 0), emblem, role);
        }
        Some(picture.above(1, tally)).filter(|picture| scene.fits(picture))
    };
    let tally = Picture::of_text(&format!("{} left", heap.tally()), Role::Body);
    SCALES.into_iter().find_map(|scale| drawn(heap, scale, &tally)).or_else(|| {
        // Too many to draw: show the end of the row, where the play is.
        let shown = (scene.width as u64 / 2).saturating_sub(2);
        let hidden = heap.before.saturating_sub(shown);
        let cut = |size: u64| size.saturating_sub(hidden).min(shown);
        let Heap { start, before, now, after, least } = heap;
        let end = Heap {
            start: cut(start),
            before: cut(before),
            now: cut(now),
            after: cut(after),
            least: cut(least),
        };
        if hidden == 0 {
            return drawn(end, (3, 2), &tally);
        }
        let mut picture = Picture::of_text("\n\n…", Role::Muted);
        picture.set(0, 0, emblem, role);
        picture.paste(2, 1, &end.picture(shown as usize, (3, 2), scene.height)?);
        Some(picture.above(1, &tally)).filter(|picture| scene.fits(picture))
    })
}

/// Nim, Marienbad and Wythoff's game: a row for each heap.
pub fn rows(scene: &Scene) -> Option<Picture> {
    let heaps = Heaps::of(&scene.game.stage().position)?;
    if !matches!(heaps.family, Family::Nim | Family::Wythoff) {
        return None;
    }
    let rows = Heap::all(scene, &heaps)?;
    let name_width = heaps.row_name(rows.len().saturating_sub(1)).len();
    let tally_width = rows.iter().map(|row| row.start).max()?.to_string().len();
    let left = name_width + tally_width + 5;
    let label = |picture: &mut Picture, x: usize, y: usize, place: usize| {
        let Heap { now, after, .. } = rows[place];
        picture.put(x, y, &format!("{:>name_width$}", heaps.row_name(place)), Role::Key);
        let role = piece_role(after != now, now > 0, Role::Body);
        picture.put(x + name_width + 1, y, &format!("({after})"), role);
    };
    let drawn = |(scale, gap, wraps): ((usize, usize), usize, bool)| {
        let across = scene.width.checked_sub(left)?.div_ceil(scale.1);
        let mut picture = Picture::default();
        let mut y = 0;
        for (place, row) in rows.iter().enumerate() {
            let room = if wraps { scene.height } else { scale.0 };
            let matches = row.picture(across, scale, room).filter(|_| y < scene.height)?;
            label(&mut picture, 0, y + scale.0 / 2, place);
            picture.paste(left, y, &matches);
            y += matches.height().max(scale.0) + gap;
        }
        Some(picture).filter(|picture| scene.fits(picture))
    };
    let tall =
        [1, 0].into_iter().flat_map(|gap| SCALES[1..5].iter().map(move |&it| (it, gap, false)));
    let low = [
        ((2, 1), 1, false),
        ((2, 2), 1, true),
        ((1, 2), 0, false),
        ((1, 1), 0, false),
        ((1, 1), 1, true),
    ];
    // Too many rows, or too long: set them in columns, and cut each short.
    let cut_short = || {
        let columns = rows.len().div_ceil(scene.height.max(1));
        let (depth, span) = (rows.len().div_ceil(columns), scene.width / columns);
        let room = span.checked_sub(left + 1).filter(|&room| room >= 2)? as u64;
        let mut picture = Picture::default();
        for (place, row) in rows.iter().enumerate() {
            let (x, y) = (place / depth * span, place % depth);
            label(&mut picture, x, y, place);
            for index in 0..row.start.min(room) {
                draw_match(&mut picture, x + left - 1 + index as usize, y, 1, row.state(index));
            }
            if row.now > room {
                picture.set(x + left - 1 + room as usize, y, '…', Role::Muted);
            }
        }
        Some(picture)
    };
    Some(tall.chain(low).find_map(drawn).or_else(cut_short).unwrap_or_else(|| {
        let live = rows.iter().enumerate().filter(|(_, row)| row.now > 0);
        scene.listed(live.map(|(place, row)| {
            let role = piece_role(row.after != row.now, true, Role::Takeable);
            (format!("{} ({})", heaps.row_name(place), row.tally()), role)
        }))
    }))
}

pub fn grundy(scene: &Scene) -> Option<Picture> {
    let stage = scene.game.stage();
    Heaps::of(&stage.position).filter(|heaps| heaps.family == Family::Grundy)?;
    // The move being typed replaces one heap by two, at the first place where the lists differ.
    let lifted = |place: usize| {
        let after: &Stage = &scene.preview.as_ref()?.after;
        let split = stage.named.iter().zip(&after.named).position(|(old, new)| old != new)?;
        (split == place).then(|| after.named[place].size)
    };
    let drawn = |(height, step): (usize, usize)| {
        let bundles = stage.named.iter().enumerate().map(|(place, heap)| {
            let size = usize::try_from(heap.size).ok().filter(|&size| size <= scene.width)?;
            let lifted = lifted(place).unwrap_or(0) as usize;
            let mut picture = Picture::default();
            for index in 0..size {
                let rest = if heap.can_split() { State::Takeable } else { State::Standing };
                let state = if index < lifted { State::Chosen } else { rest };
                draw_match(&mut picture, index * step, 0, height, state);
            }
            // A heap that no move can name needs no name, and leaves its room to the others.
            let name = if heap.can_split() { &heap.name } else { "" };
            let mut label = Picture::of_text(name, Role::Key);
            let x = if name.is_empty() { 0 } else { name.len() + 1 };
            label.put(x, 0, &format!("({size})"), piece_role(false, heap.can_split(), Role::Body));
            Some(picture.above(0, &label))
        });
        scene.arranged(bundles, step + 2)
    };
    Some([(4, 2), (3, 2), (3, 1), (2, 1), (1, 1)].into_iter().find_map(drawn).unwrap_or_else(
        || {
            let live = stage.named.iter().enumerate().filter(|(_, heap)| heap.can_split());
            scene.listed(live.map(|(place, heap)| {
                (
                    format!("{} ({})", heap.name, heap.size),
                    piece_role(lifted(place).is_some(), true, Role::Takeable),
                )
            }))
        },
    ))
}
