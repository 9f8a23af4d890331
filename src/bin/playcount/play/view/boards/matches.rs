//! The games of matches: taken ones stay as ghosts, and those that can be taken stand out.

use std::ops::Range;

use playcount::games::{AnyPosition, octal};

use super::{Picture, Role, Scene, piece_role};
use crate::play::formats::{Goal, Side};
use crate::play::game::Stage;
use crate::play::game::heaps::{Family, Heaps, is_live};

/// The height of a match, and the columns from one to the next.
type Scale = (usize, usize);

/// From the largest down.
const SCALES: [Scale; 7] = [(6, 3), (4, 3), (3, 3), (3, 2), (2, 2), (1, 2), (1, 1)];

/// How a match is drawn: its head, and its stick.
type Look = [(char, Role); 2];

const STANDING: Look = [('●', Role::Head), ('│', Role::Match)];
const TAKEABLE: Look = [('●', Role::Head), ('┃', Role::Takeable)];
/// The move being typed takes it.
const CHOSEN: Look = [('●', Role::Chosen), ('┃', Role::Chosen)];
/// The computer has just taken it.
const FRESH: Look = [('·', Role::Computer), ('╎', Role::Computer)];
const GHOST: Look = [('·', Role::Ghost), ('╎', Role::Ghost)];

fn draw_match(picture: &mut Picture, x: usize, y: usize, height: usize, [head, stick]: Look) {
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
        let before = sizes(&if by_computer { &game.previous } else { &game.stage }.position)?;
        let after =
            sizes(&scene.preview.as_ref().map_or(&game.stage, |step| &step.after).position)?;
        let heap = |(place, &now)| Self {
            start: start[place],
            before: before[place],
            now,
            after: after[place],
            least: 0,
        };
        Some(heaps.sizes.iter().enumerate().map(heap).collect())
    }

    fn look(self, index: u64) -> Look {
        match index {
            _ if index >= self.before => GHOST,
            _ if index >= self.now => FRESH,
            _ if index >= self.after => CHOSEN,
            _ if index >= self.least => TAKEABLE,
            _ => STANDING,
        }
    }

    /// Its matches in lines of `across`, if they take at most `rows`.
    fn picture(self, across: usize, (height, step): Scale, rows: usize) -> Option<Picture> {
        let pitch = height + usize::from(height > 1);
        let lines = self.start.div_ceil(across.max(1) as u64);
        if across == 0 || lines > (rows / height) as u64 {
            return None;
        }
        let mut picture = Picture::default();
        for index in 0..self.start as usize {
            let (x, y) = (index % across * step, index / across * pitch);
            draw_match(&mut picture, x, y, height, self.look(index as u64));
        }
        Some(picture)
    }
}

pub fn trivial(scene: &Scene) -> Option<Picture> {
    let heaps =
        Heaps::of(&scene.game.stage.position).filter(|heaps| heaps.family == Family::Trivial)?;
    // A move takes 1, 2 or 3.
    let heap =
        Heap { least: heaps.sizes[0].saturating_sub(3), ..*Heap::all(scene, &heaps)?.first()? };
    // The matches burn when one move takes them all or, if the last one loses, all but that.
    let (emblem, role, burning) = match scene.game.setup.goal {
        Goal::TakeTheLast => ('♛', Role::Crown, 1..=3),
        Goal::LetTheLast => ('☠', Role::Skull, 2..=4),
    };
    let drawn = |heap: Heap, scale: Scale, tally: &Picture| {
        let across = scene.line.saturating_sub(2).div_ceil(scale.1);
        // Whole fours make the pattern of the game easy to see.
        let across = if across > 4 && heap.start > across as u64 { across / 4 * 4 } else { across };
        let mut picture = Picture::default();
        picture.paste(1, 2, &heap.picture(across, scale, scene.height)?);
        let flames = if burning.contains(&heaps.sizes[0]) { heap.now as usize } else { 0 };
        for index in 0..flames {
            let lean = (index as u64 + scene.game.milliseconds() / 400) % 2;
            let flame = if lean == 0 { "(\n▲" } else { ")\n▲" };
            picture.put(1 + index * scale.1, 0, flame, Role::Flame);
        }
        if heap.now > 0 {
            picture.set(1, usize::from(flames == 0), emblem, role);
        }
        Some(picture.above(1, tally)).filter(|picture| scene.fits(picture))
    };
    let change =
        if heap.after == heap.now { String::new() } else { format!(" → {}", heap.after) };
    let tally = Picture::of_text(&format!("{}{change} left", heap.now), Role::Body);
    scene.scales(SCALES).find_map(|scale| drawn(heap, scale, &tally)).or_else(|| {
        // Too many to draw: show the end of the row, where the play is.
        let shown = (scene.line as u64 / 2).saturating_sub(2);
        let hidden = heap.before.saturating_sub(shown);
        let cut = |size: u64| size.saturating_sub(hidden).min(shown);
        let sizes = [heap.start, heap.before, heap.now, heap.after, heap.least];
        let [start, before, now, after, least] = sizes.map(cut);
        let end = Heap { start, before, now, after, least };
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
    let heaps = Heaps::of(&scene.game.stage.position)?;
    if !matches!(heaps.family, Family::Nim | Family::Wythoff) {
        return None;
    }
    let rows = Heap::all(scene, &heaps)?;
    let name_width = heaps.row_name(rows.len().saturating_sub(1)).len();
    let longest = rows.iter().map(|row| row.start).max()?;
    let left = name_width + longest.to_string().len() + 5;
    let drawn = |(scale, gap, wraps): (Scale, usize, bool)| {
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
    let stage = &scene.game.stage;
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
    let drawn = |(height, step): Scale| {
        let across = if scene.scrolls { (scene.line / 10).max(1) * 10 } else { scene.width.max(1) };
        let lines = if scene.scrolls { scene.height / height } else { 1 };
        let pictures = bundles.iter().map(|heap| {
            let size = usize::try_from(heap.size).ok().filter(|&size| size <= across * lines)?;
            let rest = if heap.is_live { TAKEABLE } else { STANDING };
            let mut picture = Picture::default();
            if has_rulers && size > 3 {
                picture.put_ruler(0, 0, step, size.min(across), Role::Muted);
            }
            let top = picture.height();
            for index in 0..size {
                let look = if heap.chosen.contains(&(index as u64)) { CHOSEN } else { rest };
                let (x, y) = (index % across * step, top + index / across * height);
                draw_match(&mut picture, x, y, height, look);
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
