//! Who beats whom, as an SVG picture: a row and a column for each entrant, in order of standing.

use playcount::games::footsteps::{Entrant, Tournament};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::shared::text::shortened;

const CELL: i32 = 14;
const MARGIN: i32 = 16;
/// The room of the title and the key.
const HEADER: i32 = 92;
const LEAST_WIDTH: i32 = 520;
/// An upper estimate of a label's width for each character.
const CHARACTER: i32 = 7;
const LONGEST_NAME: usize = 40;
/// Blue and orange stay apart for colour-blind readers.
const WINS: [f64; 3] = [33.0, 102.0, 172.0];
const LOSES: [f64; 3] = [224.0, 130.0, 20.0];
const LEVEL: f64 = 244.0;

pub fn draw(
    tournament: &Tournament,
    entrants: &[Entrant],
    expected: bool,
) -> Result<String, Box<dyn std::error::Error>> {
    let order: Vec<usize> = tournament.standings().iter().map(|line| line.entrant()).collect();
    let name = |entrant: usize| shortened(entrants[entrant].name(), LONGEST_NAME);
    let longest = order.iter().map(|&entrant| name(entrant).chars().count()).max().unwrap_or(0);
    let (room, side) = (CHARACTER * longest as i32, CELL * order.len() as i32);
    let (left, top) = (MARGIN + 28 + room, HEADER + room);
    let size = ((left + side + MARGIN).max(LEAST_WIDTH) as u32, (top + side + MARGIN) as u32);

    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
    let font = |size, end| TextStyle::from(("sans-serif", size)).pos(Pos::new(end, VPos::Center));
    let square = |x, y, lead| {
        area.draw(&Rectangle::new([(x, y), (x + CELL - 1, y + CELL - 1)], colour(lead).filled()))
    };
    area.fill(&WHITE)?;
    let subtitle = match expected {
        true => "The row's chance of winning the match, less the column's, in order of standing",
        false => "The result of each match, in order of standing",
    };
    area.draw_text("FootSteps: who beats whom", &font(22, HPos::Left), (MARGIN, 24))?;
    area.draw_text(subtitle, &font(15, HPos::Left), (MARGIN, 46))?;
    let key = [(0, 1.0, "the row wins"), (115, 0.0, "level"), (185, -1.0, "the column wins")];
    for (x, lead, meaning) in key {
        square(MARGIN + x, 62, lead)?;
        area.draw_text(meaning, &font(15, HPos::Left), (MARGIN + x + CELL + 5, 69))?;
    }
    let (label, upright) = (font(14, HPos::Right), font(14, HPos::Left));
    let upright = upright.transform(FontTransform::Rotate270);
    for (row, &entrant) in (0..).zip(&order) {
        let middle = CELL * row + CELL / 2;
        area.draw_text(&(row + 1).to_string(), &label, (MARGIN + 20, top + middle))?;
        area.draw_text(&name(entrant), &label, (left - 5, top + middle))?;
        area.draw_text(&name(entrant), &upright, (left + middle, top - 5))?;
        for (column, &other) in (0..).zip(&order) {
            let taken = tournament.points_against(entrant, other);
            if let Some((taken, given)) = taken.zip(tournament.points_against(other, entrant)) {
                square(left + CELL * column, top + CELL * row, taken - given)?;
            }
        }
    }
    area.present()?;
    drop(area);
    Ok(svg)
}

/// For a lead from −1 to 1.
fn colour(lead: f64) -> RGBColor {
    let full = if lead > 0.0 { WINS } else { LOSES };
    let [red, green, blue] = full.map(|full| (LEVEL + (full - LEVEL) * lead.abs()).round() as u8);
    RGBColor(red, green, blue)
}
