//! A grid of symbols with roles, on which boards are drawn.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::paint::Paint;
use crate::play::formats::scheme::Role;

/// It grows to hold what is put on it, and is drawn in the middle of its pane.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    rows: Vec<Vec<Option<(char, Role)>>>,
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

    pub fn paste(&mut self, x: usize, y: usize, other: &Self) {
        for (column, row, symbol, role) in other.cells() {
            self.set(x + column, y + row, symbol, role);
        }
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
            row.iter()
                .enumerate()
                .filter_map(move |(x, cell)| cell.map(|(c, role)| (x, y, c, role)))
        })
    }

    pub fn draw(&self, paint: &Paint, area: Rect, buffer: &mut Buffer) {
        let (width, height) = (usize::from(area.width), usize::from(area.height));
        let left = width.saturating_sub(self.width()) / 2;
        let top = height.saturating_sub(self.height()) / 2;
        for (x, y, symbol, role) in self.cells().filter(|cell| cell.0 < width && cell.1 < height) {
            let place = (area.x + (left + x) as u16, area.y + (top + y) as u16);
            if let Some(cell) = buffer.cell_mut(place) {
                cell.set_char(symbol).set_style(paint.style(role));
            }
        }
    }
}
