//! The bar at the bottom, and the completion box above it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::paint::Paint;
use super::panes::{frame, write_lines};
use crate::play::formats::{Role, clock};
use crate::play::layout::wrap;
use crate::play::state::App;
use crate::shared::text::shortened;

const HINT: &str = "? assistant   :help   ZZ quit";

/// Draws the bar at the foot of `area`. Returns the rest, and the cursor's place if it shows.
pub fn draw(app: &App, paint: &Paint, area: Rect, buffer: &mut Buffer) -> (Rect, Option<Position>) {
    let width = usize::from(area.width);
    let mut badge = format!(" {} ", shortened(&app.game.setup.title, width / 3));
    let keys = app.pending.clone() + &String::from_iter(app.prefix);
    let time = clock(app.game.milliseconds());
    let mode = shortened(app.game.setup.mode_name(), width / 5);
    let mut status = format!(" {} │ {mode} │ {time} ", tail(&keys, width / 4));
    // On a narrow screen, the line being typed matters more.
    if app.line.is_some() && width < 60 {
        (badge, status) = Default::default();
    }
    let room = width.saturating_sub(badge.chars().count() + status.chars().count());
    let message = app.message.as_ref().map(|message| message.text.replace('`', "'"));
    let is_error = app.message.as_ref().is_some_and(|message| message.is_error);
    let role = if is_error { Role::Error } else { Role::Bar };

    // A message too long for the room between badge and status gets rows of its own.
    let long = message.as_ref().filter(|text| text.chars().count() + 1 > room);
    let overflow = long.map_or(Vec::new(), |text| wrap(text, width.saturating_sub(2)));
    let height = Constraint::Length(1 + overflow.len().min(5) as u16);
    let [rest, foot] = Layout::vertical([Constraint::Fill(1), height]).areas(area);
    let Some(bar) = foot.rows().next_back() else { return (rest, None) };
    for (text, row) in overflow.iter().zip(foot.rows().filter(|&row| row != bar)) {
        let line = Line::from(paint.span(format!(" {text}"), role));
        line.style(paint.style(role)).render(row, buffer);
    }

    let badge = paint.span(badge, Role::Badge);
    let mut cursor = None;
    let middle = match (&app.line, message) {
        (Some(line), _) => {
            let before = format!(" {}", tail(&format!(":{}", line.before), room.saturating_sub(2)));
            let x = (badge.width() + Span::raw(&before).width()) as u16;
            cursor = Some(Position::new(x.min(bar.right().saturating_sub(1)), bar.y));
            paint.span(before + &line.after, Role::Bar)
        }
        (None, Some(text)) if overflow.is_empty() => paint.span(format!(" {text} "), role),
        (None, None) if HINT.len() < room => paint.span(format!(" {HINT}"), Role::Muted),
        _ => Span::default(),
    };
    Line::from(vec![badge, middle]).style(paint.style(Role::Bar)).render(bar, buffer);
    Line::from(paint.span(status, Role::Bar)).right_aligned().render(bar, buffer);
    (rest, cursor)
}

/// The end of the text, if it is wider than `width`.
fn tail(text: &str, width: usize) -> String {
    shortened(&text.chars().rev().collect::<String>(), width).chars().rev().collect()
}

pub fn completions(app: &App, paint: &Paint, above: Rect, buffer: &mut Buffer) {
    let Some(line) = app.line.as_ref().filter(|line| !line.choices.is_empty()) else { return };
    let labels = line.choices.iter().map(|choice| choice.label.chars().count());
    let label_width = labels.max().unwrap_or(0).min(30);
    let help_width = line.choices.iter().map(|choice| choice.help.len()).max().unwrap_or(0);
    let height = (line.choices.len() + 2).min(above.height.into()) as u16;
    let width = (label_width + help_width + 6).min(above.width.into()) as u16;
    let area = Rect { y: above.bottom() - height, width, height, ..above };
    Clear.render(area, buffer);
    buffer.set_style(area, paint.style(Role::Body));
    let inside = frame("", "", paint, area, buffer);
    let hidden = (line.chosen + 1).saturating_sub(inside.height.into());
    let rows = line.choices.iter().enumerate().skip(hidden).map(|(place, choice)| {
        let roles =
            if place == line.chosen { [Role::Selected; 2] } else { [Role::Key, Role::Body] };
        let mark = if place == line.chosen { '▶' } else { ' ' };
        let label = format!("{mark}{:label_width$}  ", shortened(&choice.label, label_width));
        let room = usize::from(inside.width).saturating_sub(label_width + 4);
        let help = format!("{:room$} ", shortened(choice.help, room));
        Line::from(vec![paint.span(label, roles[0]), paint.span(help, roles[1])])
    });
    write_lines(rows, inside, buffer);
}
