//! A grid of symbols with roles, on which boards are drawn.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::paint::Paint;
use crate::play::formats::Role;
use crate::play::state::window::{Stretch, Window};

/// A part of a picture whose first columns and rows stay in sight while the rest of it scrolls.
#[derive(Clone, Copy, Debug)]
struct Pinned {
    /// Each of these is across, then down.
    corner: [usize; 2],
    size: [usize; 2],
    heading: [usize; 2],
}

/// It grows to hold what is put on it. It is drawn in the middle of its pane, or scrolls there.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    rows: Vec<Vec<Option<(char, Role)>>>,
    pinned: Vec<Pinned>,
    /// Where the move being typed acts, if not at the first chosen cell.
    focus: Option<[usize; 2]>,
}

impl Picture {
    pub fn of_text(text: &str, role: Role) -> Self {
        let mut picture = Self::default();
        picture.put(0, 0, text, role);
        picture
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// Writes text, of one line or more, from this column and row.
    pub fn put(&mut self, x: usize, y: usize, text: &str, role: Role) {
        for (y, line) in (y..).zip(text.split('\n')) {
            for (x, symbol) in (x..).zip(line.chars()) {
                self.set(x, y, symbol, role);
            }
        }
    }

    /// Writes one line with its middle at this column.
    pub fn put_centred(&mut self, x: usize, y: usize, text: &str, role: Role) {
        self.put(x.saturating_sub(text.chars().count() / 2), y, text, role);
    }

    pub fn set(&mut self, x: usize, y: usize, symbol: char, role: Role) {
        self.rows.resize(self.rows.len().max(y + 1), Vec::new());
        let row = &mut self.rows[y];
        row.resize(row.len().max(x + 1), None);
        row[x] = Some((symbol, role));
    }

    /// Sets one dot, on a grid of two across and four down in each cell: a Braille pattern.
    pub fn dot(&mut self, x: usize, y: usize, role: Role) {
        const BLANK: u32 = 0x2800;
        const BITS: [[u32; 4]; 2] = [[0x01, 0x02, 0x04, 0x40], [0x08, 0x10, 0x20, 0x80]];
        let old = self.rows.get(y / 4).and_then(|row| *row.get(x / 2)?).map(|cell| cell.0.into());
        let old = old.filter(|code: &u32| code & !0xFF == BLANK).unwrap_or(BLANK);
        self.set(x / 2, y / 4, char::from_u32(old | BITS[x % 2][y % 4]).unwrap_or('·'), role);
    }

    /// Numbers `count` columns from 1, the first at `x` and the others `step` apart: all of them,
    /// or as many as leave a gap between the numbers.
    pub fn put_ruler(&mut self, x: usize, y: usize, step: usize, count: usize, role: Role) {
        let digits = count.to_string().len();
        let stride = [1, 2, 5].into_iter().find(|stride| stride * step > digits).unwrap_or(10);
        let is_marked =
            |&number: &usize| number % stride == 0 || number == 1 && (stride - 1) * step > 1;
        for number in (1..=count).filter(is_marked) {
            self.put(x + (number - 1) * step, y, &number.to_string(), role);
        }
    }

    /// Keeps the first `columns` and `rows` of what is drawn so far in sight, as the rest scrolls.
    pub fn pin(&mut self, columns: usize, rows: usize) {
        let size = [self.width(), self.height()];
        self.pinned.push(Pinned { corner: [0, 0], size, heading: [columns, rows] });
    }

    pub fn focus_on(&mut self, x: usize, y: usize) {
        self.focus = Some([x, y]);
    }

    pub fn paste(&mut self, x: usize, y: usize, other: &Self) {
        for (column, row, symbol, role) in other.cells() {
            self.set(x + column, y + row, symbol, role);
        }
        let moved = |[column, row]: [usize; 2]| [x + column, y + row];
        let pinned = other.pinned.iter().map(|part| Pinned { corner: moved(part.corner), ..*part });
        self.pinned.extend(pinned);
        self.focus = self.focus.or(other.focus.map(moved));
    }

    /// This picture with another below it, after `gap` empty rows, both centred.
    pub fn above(&self, gap: usize, other: &Self) -> Self {
        let width = self.width().max(other.width());
        let mut both = Self::default();
        both.paste((width - self.width()) / 2, 0, self);
        both.paste((width - other.width()) / 2, self.height() + gap, other);
        both
    }

    /// Sets pictures side by side like words, on a common baseline, in lines of at most `width`.
    pub fn flow(pictures: &[Self], width: usize, gap: usize, line_gap: usize) -> Self {
        let mut whole = Self::default();
        let mut rest = pictures;
        while !rest.is_empty() {
            let mut used = 0;
            let fitting = rest.iter().take_while(|picture| {
                used += picture.width() + gap;
                used <= width + gap
            });
            let line;
            (line, rest) = rest.split_at(fitting.count().max(1));
            let top = if whole.height() == 0 { 0 } else { whole.height() + line_gap };
            let bottom = top + line.iter().map(Self::height).max().unwrap_or(0);
            let mut x = 0;
            for picture in line {
                whole.paste(x, bottom - picture.height(), picture);
                x += picture.width() + gap;
            }
        }
        whole
    }

    fn cells(&self) -> impl Iterator<Item = (usize, usize, char, Role)> {
        self.rows.iter().enumerate().flat_map(|(y, row)| {
            let cells = row.iter().enumerate();
            cells.filter_map(move |(x, cell)| cell.map(|(symbol, role)| (x, y, symbol, role)))
        })
    }

    /// Draws the part that `window` asks for, as far as there is one, and returns the part drawn.
    pub fn draw(&self, window: Window, paint: &Paint, area: Rect, buffer: &mut Buffer) -> Window {
        let stretch = |old: Stretch, shown: u16, total| {
            Stretch { start: 0, shown: shown.into(), total }.starting_at(old.start)
        };
        let mut view = [
            stretch(window.across, area.width, self.width()),
            stretch(window.down, area.height, self.height()),
        ];
        if let Some(place) = self.worth_showing(view).filter(|_| !window.is_steered) {
            let covered = self.part_at(place).map_or([0; 2], |part| part.heading_in(view));
            view = [0, 1].map(|axis| view[axis].showing(place[axis], covered[axis]));
        }
        let [left, top] = view.map(|side| (side.shown.saturating_sub(side.total) / 2) as u16);
        for (place, (symbol, role)) in self.seen(view) {
            let place = (area.x + left + place[0] as u16, area.y + top + place[1] as u16);
            if let Some(cell) = buffer.cell_mut(place) {
                cell.set_char(symbol).set_style(paint.style(role));
            }
        }
        Window { across: view[0], down: view[1], ..window }
    }

    /// The place of the move being typed; or, if the view is empty, the first thing drawn.
    fn worth_showing(&self, view: [Stretch; 2]) -> Option<[usize; 2]> {
        let chosen = || self.cells().find(|cell| cell.3 == Role::Chosen);
        let first = || self.cells().next().filter(|_| self.seen(view).next().is_none());
        self.focus.or_else(|| chosen().or_else(first).map(|(x, y, ..)| [x, y]))
    }

    fn part_at(&self, place: [usize; 2]) -> Option<&Pinned> {
        self.pinned.iter().find(|part| part.holds(place))
    }

    /// The cells that show, by their places in the view.
    fn seen(&self, view: [Stretch; 2]) -> impl Iterator<Item = ([usize; 2], (char, Role))> {
        let places = (0..view[1].shown).flat_map(move |y| (0..view[0].shown).map(move |x| [x, y]));
        // Only a part that starts outside the view has a heading to bring in.
        let is_cut = |part: &&Pinned| (0..2).any(|axis| part.corner[axis] < view[axis].start);
        let is_level = |part: &&Pinned| part.corner[1] + part.size[1] > view[1].start;
        let cut: Vec<&Pinned> = self.pinned.iter().filter(is_cut).filter(is_level).collect();
        places.filter_map(move |place| {
            let mut source = [0, 1].map(|axis| view[axis].start + place[axis]);
            let mut edge = view[0].start;
            if let Some(part) = cut.iter().find(|part| part.holds(source)) {
                if part.corner[0] < edge {
                    let heading = part.heading_in(view)[0];
                    edge = if place[0] < heading { part.corner[0] } else { edge + heading };
                }
                for axis in (0..2).filter(|&axis| place[axis] < part.heading_in(view)[axis]) {
                    source[axis] = source[axis].min(part.corner[axis] + place[axis]);
                }
            }
            let row = self.rows.get(source[1])?;
            let cell = (*row.get(source[0])?)?;
            (!is_in_cut_number(row, source[0], edge..view[0].end())).then_some((place, cell))
        })
    }
}

/// Part of a number would read as another number, so none of it is shown.
fn is_in_cut_number(row: &[Option<(char, Role)>], x: usize, shown: Range<usize>) -> bool {
    let is_figure = |x: usize| matches!(row.get(x), Some(Some(('0'..='9' | '-' | '.', _))));
    shown.start > 0 && (shown.start - 1..=x).rev().all(is_figure) || (x..=shown.end).all(is_figure)
}

impl Pinned {
    fn holds(&self, place: [usize; 2]) -> bool {
        (0..2)
            .all(|axis| (0..self.size[axis]).contains(&place[axis].wrapping_sub(self.corner[axis])))
    }

    /// A heading that would take over half the view scrolls like the rest.
    fn heading_in(&self, view: [Stretch; 2]) -> [usize; 2] {
        let fits = |axis: usize| 2 * self.heading[axis] <= view[axis].shown;
        [0, 1].map(|axis| if fits(axis) { self.heading[axis] } else { 0 })
    }
}
