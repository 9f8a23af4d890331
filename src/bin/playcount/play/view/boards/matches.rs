//! The games of matches: taken ones stay as ghosts, and those that can be taken stand out.

use std::ops::Range;

use playcount::Position;
use playcount::games::{AnyPosition, octal};

use super::scene::{Scene, piece_role};
use crate::play::formats::scheme::Role;
use crate::play::formats::{Goal, Side};
use crate::play::game::Stage;
use crate::play::game::heaps::{Family, Heaps, is_live};
use crate::play::view::picture::Picture;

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
        let across = scene.line.saturating_sub(2).div_ceil(scale.1);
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
    scene.scales(SCALES).find_map(|scale| drawn(heap, scale, &tally)).or_else(|| {
        // Too many to draw: show the end of the row, where the play is.
        let shown = (scene.line as u64 / 2).saturating_sub(2);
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
    let longest = rows.iter().map(|row| row.start).max()?;
    let drawn = |(scale, gap, wraps): ((usize, usize), usize, bool)| {
        let across = scene.width.checked_sub(left)?.div_ceil(scale.1);
        // With whole tens in a line, the ruler serves the later lines too.
        let across = if wraps && across > 10 { across / 10 * 10 } else { across };
        // Even scrolling has an end, and there a row is cut short.
        let kept = if scene.scrolls { longest.min(across as u64 - 5) } else { longest };
        let mut picture = Picture::default();
        picture.put_ruler(left, 0, scale.1, kept.min(across as u64) as usize, Role::Muted);
        let mut y = 1;
        for (place, row) in rows.iter().enumerate() {
            let room = if wraps { scene.height } else { scale.0 };
            let shown = Heap { start: row.start.min(kept), ..*row };
            let matches = shown.picture(across, scale, room).filter(|_| y < scene.height)?;
            let middle = y + scale.0 / 2;
            picture.put(0, middle, &format!("{:>name_width$}", heaps.row_name(place)), Role::Key);
            let role = piece_role(row.after != row.now, row.now > 0, Role::Body);
            picture.put(name_width + 1, middle, &format!("({})", row.after), role);
            picture.paste(left, y, &matches);
            if row.now > kept {
                picture.set(left + kept as usize * scale.1, middle, '…', Role::Muted);
            }
            if row.after != row.now && scene.scrolls {
                picture.focus_on(left + row.after.min(kept) as usize * scale.1, middle);
            }
            y += matches.height().max(scale.0) + gap;
        }
        picture.pin(left, 1);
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
        // Again, as the one to scroll.
        ((1, 1), 0, false),
    ];
    scene.scales(tall.chain(low)).find_map(drawn)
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
    let bundles = stage.named.iter().enumerate().map(|(place, heap)| Bundle {
        name: heap.name.clone(),
        size: heap.size,
        is_live: heap.can_split(),
        chosen: 0..lifted(place).unwrap_or(0),
    });
    side_by_side(scene, &bundles.collect::<Vec<_>>(), false)
}

pub fn octal(scene: &Scene) -> Option<Picture> {
    let position = scene.position::<octal::Octal>()?;
    let chosen = |place: usize| {
        let mv = scene.previewed::<octal::Move>().filter(|mv| mv.heap == place)?;
        // A move that takes nothing shows the part that it splits off.
        Some(if mv.taken == 0 { 0..mv.part } else { mv.part..mv.part + mv.taken })
    };
    let bundles = position.heaps().enumerate().map(|(place, size)| Bundle {
        name: place.to_string(),
        size,
        is_live: is_live(position, size),
        chosen: chosen(place).unwrap_or(0..0),
    });
    let bundles: Vec<Bundle> = bundles.collect();
    if bundles.is_empty() {
        return Some(Picture::of_text("No match is left.", Role::Muted));
    }
    side_by_side(scene, &bundles, position.code().has_rows())
}

/// A heap of a game in which heaps split.
struct Bundle {
    name: String,
    size: u64,
    is_live: bool,
    /// The matches that the move being typed picks.
    chosen: Range<u64>,
}

/// With `has_rulers`, the places within a bundle are numbered.
fn side_by_side(scene: &Scene, bundles: &[Bundle], has_rulers: bool) -> Option<Picture> {
    let drawn = |(height, step): (usize, usize)| {
        let across = if scene.scrolls { (scene.line / 10).max(1) * 10 } else { scene.width.max(1) };
        let lines = if scene.scrolls { scene.height / height } else { 1 };
        let pictures = bundles.iter().map(|heap| {
            let size = usize::try_from(heap.size).ok().filter(|&size| size <= across * lines)?;
            let rest = if heap.is_live { State::Takeable } else { State::Standing };
            let mut picture = Picture::default();
            if has_rulers && size > 3 {
                picture.put_ruler(0, 0, step, size.min(across), Role::Muted);
            }
            let top = picture.height();
            for index in 0..size {
                let state =
                    if heap.chosen.contains(&(index as u64)) { State::Chosen } else { rest };
                let (x, y) = (index % across * step, top + index / across * height);
                draw_match(&mut picture, x, y, height, state);
            }
            let role = |live| piece_role(false, heap.is_live, live);
            let mut label = Picture::of_text(&heap.name, role(Role::Key));
            let x = if heap.name.is_empty() { 0 } else { heap.name.len() + 1 };
            label.put(x, 0, &format!("({size})"), role(Role::Body));
            Some(scene.labelled(&picture, &label))
        });
        scene.arranged(pictures, step + 2)
    };
    scene.scales([(4, 2), (3, 2), (3, 1), (2, 1), (1, 1)]).find_map(drawn).or_else(|| {
        scene.listed(bundles.iter().map(|heap| {
            let role = piece_role(!heap.chosen.is_empty(), heap.is_live, Role::Takeable);
            (format!("{} ({})", heap.name, heap.size), role)
        }))
    })
}
