//! The framed parts of the screen: history, board, assistant, lesson and pages.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Widget};

use super::boards;
use super::paint::Paint;
use crate::play::formats::{Role, Side, clock};
use crate::play::game::{Outcome, bidding::bids};
use crate::play::layout::{counted, page_columns, wrap};
use crate::play::pages::Page;
use crate::play::state::App;
use crate::play::state::tutorial::LESSONS;
use crate::play::state::window::Window;
use crate::shared::text::shortened;

/// From this width on, the last move and whose turn it is share a line.
const WIDE_BOARD: u16 = 52;
const PADDING: Margin = Margin::new(1, 0);

/// Draws a frame with a title and a note at its foot, and returns its inside.
pub fn frame(title: &str, note: &str, paint: &Paint, area: Rect, buffer: &mut Buffer) -> Rect {
    let spaced = |text: &str| if text.is_empty() { String::new() } else { format!(" {text} ") };
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(paint.style(Role::Border))
        .title(paint.span(spaced(title), Role::Body).patch_style(paint.style(Role::Title)))
        .title_bottom(paint.marked(&spaced(note), Role::Muted).right_aligned());
    let inside = block.inner(area);
    block.render(area, buffer);
    inside
}

pub fn write_lines(
    lines: impl IntoIterator<Item = Line<'static>>,
    area: Rect,
    buffer: &mut Buffer,
) {
    for (line, row) in lines.into_iter().zip(area.rows()) {
        line.render(row, buffer);
    }
}

/// Cuts up to `rows` off the top of an area, and returns them.
fn cut_top(area: &mut Rect, rows: usize) -> Rect {
    let top = Rect { height: rows.min(area.height.into()) as u16, ..*area };
    (area.y, area.height) = (area.y + top.height, area.height - top.height);
    top
}

fn prose(text: &str, role: Role, paint: &Paint, width: u16) -> Vec<Line<'static>> {
    wrap(text, width.into()).iter().map(|line| paint.marked(line, role)).collect()
}

pub fn history(app: &App, paint: &Paint, area: Rect, buffer: &mut Buffer) {
    let turns = app.game.turns();
    let rows = usize::from(area.height.saturating_sub(2));
    let above = turns.len().saturating_sub(rows).saturating_sub(app.history_scroll);
    let below = turns.len().saturating_sub(above + rows);
    let more = [('▲', above), ('▼', below)].into_iter().filter(|side| side.1 > 0);
    let more: Vec<String> = more.map(|(arrow, count)| format!("{arrow} {count}")).collect();
    let inside = frame("History", &more.join(" "), paint, area, buffer);
    let digits = turns.len().to_string().len().max(2);
    let room = usize::from(inside.width).saturating_sub(digits + 5);
    let lines = turns.iter().enumerate().skip(above).map(|(place, turn)| {
        let mut line = Line::from(paint.span(format!("{:digits$} ", place + 1), Role::Muted));
        let (own, other) = match (bids(&turn.mv), turn.side) {
            (Some([own, other]), _) => (Some(format!("{own:<2} ")), Some(other.to_string())),
            (None, Side::Person) => (Some(turn.text.clone()), None),
            (None, Side::Computer) => (None, Some(turn.text.clone())),
        };
        for (name, role, text) in [("you ", Role::Person, own), ("cpu ", Role::Computer, other)] {
            let Some(text) = text else { continue };
            line.extend([paint.span(name, role), paint.span(shortened(&text, room), Role::Body)]);
        }
        line
    });
    write_lines(lines, inside, buffer);
}

pub fn board(app: &App, paint: &Paint, area: Rect, buffer: &mut Buffer) -> Window {
    let title = app.game.setup.aim();
    let mut inside = frame(&title, "", paint, area, buffer).inner(PADDING);
    let mut foot = Vec::new();
    for (text, role) in caption(app, inside.width < WIDE_BOARD) {
        foot.extend(prose(&text, role, paint, inside.width).into_iter().map(Line::centered));
    }
    let rows = usize::from(inside.height);
    foot.truncate(rows / 2);
    if rows > 12 {
        foot.insert(0, Line::default());
    }
    let mut canvas = cut_top(&mut inside, rows - foot.len());
    write_lines(foot, inside, buffer);
    if let Some(outcome) = app.game.outcome().filter(|_| !app.result_seen && app.tutorial.is_none())
    {
        result(outcome, app, paint, cut_top(&mut canvas, 5), buffer);
    }
    let picture = boards::picture(app, canvas.width.into(), canvas.height.into());
    let window = picture.draw(app.window, paint, canvas, buffer);
    let futility = if app.game.setup.has_no_strategy { "no move matters" } else { "" };
    let note = format!("{futility} {}", hidden_sides(window));
    frame(&title, note.trim(), paint, area, buffer);
    window
}

/// An arrow for each side on which there is more of the board.
fn hidden_sides(Window { across, down, .. }: Window) -> String {
    let sides = [
        (down.start > 0, "▲ `Ctrl-u`"),
        (down.end() < down.total, "▼ `Ctrl-d`"),
        (across.start > 0, "`◀`"),
        (across.end() < across.total, "`▶`"),
    ];
    sides.iter().filter(|side| side.0).map(|side| side.1).collect::<Vec<_>>().join(" ")
}

/// What just happened, and what to do next.
fn caption(app: &App, is_narrow: bool) -> Vec<(String, Role)> {
    let guess = ("Past the solver's limit: the computer guessed.".into(), Role::Loss);
    let mut caption = Vec::from_iter(app.guessed.then_some(guess));
    let news = match app.game.turns().last().map(|turn| (turn, bids(&turn.mv))) {
        Some((_, Some([own, other]))) => format!("You bid {own}, the computer {other}."),
        Some((turn, _)) if turn.side == Side::Computer => {
            format!("The computer played `{}`.", shortened(&turn.text, 30))
        }
        _ => String::new(),
    };
    // Even with no news its line is kept, so that the board does not jump when there is some.
    let news = news + if is_narrow { "\n" } else { " " };
    let again = "`n` plays again, `u` undoes, `:new` changes the game";
    let (state, next) = match app.game.outcome() {
        Some(outcome) => (verdict(outcome).0, again),
        None if app.is_thinking() => ("The computer is thinking...", &*app.reminder),
        None => ("Your move.", &*app.reminder),
    };
    caption.extend([(news + state, Role::Body), (next.into(), Role::Muted)]);
    caption
}

fn verdict(outcome: Outcome) -> (&'static str, Role) {
    match outcome {
        Outcome::Won => ("You win!", Role::Win),
        Outcome::Lost => ("You lose.", Role::Loss),
        Outcome::Drawn => ("A draw.", Role::Key),
    }
}

fn result(outcome: Outcome, app: &App, paint: &Paint, area: Rect, buffer: &mut Buffer) {
    let (headline, role) = verdict(outcome);
    let width = area.width.min(36);
    let area = Rect { x: area.x + (area.width - width) / 2, width, ..area };
    let block = Block::bordered().border_type(BorderType::Rounded).border_style(paint.style(role));
    let inside = block.inner(area);
    block.render(area, buffer);
    let moves = counted(app.game.own_moves(), "move", "moves");
    let remark = match outcome {
        Outcome::Won if app.game.helped => "with help",
        Outcome::Won => "all by yourself",
        _ if app.game.setup.has_no_strategy => "no move could change that",
        _ => "`?` shows how it is done",
    };
    let lines = [
        Line::from(paint.span(headline.to_uppercase(), role)),
        paint.marked(&format!("{moves} in {}", clock(app.game.milliseconds())), Role::Body),
        paint.marked(remark, Role::Muted),
    ];
    write_lines(lines.map(Line::centered), inside, buffer);
}

pub fn assistant(app: &App, paint: &Paint, area: Rect, buffer: &mut Buffer) {
    let inside = frame("Assistant", "`?` closes", paint, area, buffer).inner(PADDING);
    let text = |text: &str, role| prose(text, role, paint, inside.width);
    let Some(advice) = &app.advice else {
        return write_lines(text("Thinking...", Role::Muted), inside, buffer);
    };
    let mut summary = text(&advice.verdict, Role::Body);
    summary.extend(text(app.plays.as_deref().unwrap_or("Counting the plays..."), Role::Muted));
    let mut theory = text(&advice.theory, Role::Muted);
    let mut table: Vec<Line> =
        advice.table.iter().map(|row| paint.marked(row, Role::Body)).collect();

    // Short of rows, the theory goes first, then the middle of the table: its totals are last.
    let room = usize::from(inside.height).saturating_sub(summary.len() + 1);
    if table.len().min(8) + 1 + theory.len() > room || advice.theory.is_empty() {
        theory.clear();
    } else {
        theory.push(Line::default());
    }
    let room = room - theory.len();
    if table.len() > room && room >= 4 {
        table.splice(room - 3..table.len() - 2, [paint.marked("…", Role::Muted)]);
    }
    table.truncate(room);
    table.extend((!table.is_empty()).then(Line::default));
    write_lines([table, theory, summary].concat(), inside, buffer);
}

/// Draws the tutorial's lesson at the top, if there is one, and returns the rest of the area.
pub fn lesson(app: &App, paint: &Paint, mut area: Rect, buffer: &mut Buffer) -> Rect {
    if let Some(tutorial) = &app.tutorial {
        let lines = prose(tutorial.lesson().text, Role::Body, paint, area.width.saturating_sub(4));
        let title = format!("Tutorial {}/{}", tutorial.lesson + 1, LESSONS.len());
        let top = cut_top(&mut area, lines.len().max(2) + 2);
        let inside = frame(&title, "`Esc` leaves", paint, top, buffer);
        write_lines(lines, inside.inner(PADDING), buffer);
    }
    area
}

pub fn page(page: Page, app: &App, paint: &Paint, area: Rect, buffer: &mut Buffer) {
    let lines = page.lines(&app.game, page_columns(area.width));
    let hidden = lines.len().saturating_sub(area.height.saturating_sub(2).into());
    let above = app.page_scroll.min(hidden);
    let note = if above < hidden { "▼ `j` for more, `Esc` closes" } else { "`Esc` closes" };
    let mut inside = frame(page.title(), note, paint, area, buffer).inner(PADDING);
    let lines = lines.iter().skip(above).map(|line| paint.marked(line, Role::Body));
    if matches!(page, Page::Pause) {
        let margin = usize::from(inside.height).saturating_sub(lines.len()) / 2;
        cut_top(&mut inside, margin);
        write_lines(lines.map(Line::centered), inside, buffer);
    } else {
        write_lines(lines, inside, buffer);
    }
}
