//! Drawing: a screen from the state, which it never changes.

mod bar;
mod boards;
pub mod paint;
mod panes;
mod picture;

use ratatui::Frame;
use ratatui::layout::Layout;

use super::formats::Role;
use super::layout::columns;
use super::state::App;
use super::state::window::Window;
pub use paint::Abilities;
use paint::Paint;

const HISTORY_WIDTH: u16 = 20;
const ASSISTANT_WIDTH: u16 = 27;
/// The board keeps this much, even if the history must go.
const BOARD_WIDTH: u16 = 30;

/// Returns the part of the board that shows, from which the next key scrolls.
pub fn draw(frame: &mut Frame, app: &App, abilities: Abilities) -> Window {
    let paint = &Paint { scheme: &app.scheme, abilities };
    let screen = frame.area();
    let buffer = frame.buffer_mut();
    buffer.set_style(screen, paint.style(Role::Body));
    let (main, cursor) = bar::draw(app, paint, screen, buffer);
    let mut window = app.window;
    if let Some(page) = app.page {
        panes::page(page, app, paint, main, buffer);
    } else {
        let main = panes::lesson(app, paint, main, buffer);
        let assistant = assistant_width(app, main.width);
        let spare = (main.width - assistant).saturating_sub(BOARD_WIDTH);
        let history = if spare < HISTORY_WIDTH { 0 } else { (spare / 4).clamp(HISTORY_WIDTH, 32) };
        let widths = [history, main.width - history - assistant, assistant];
        let [left, middle, right] = Layout::horizontal(widths).areas(main);
        panes::history(app, paint, left, buffer);
        window = panes::board(app, paint, middle, buffer);
        panes::assistant(app, paint, right, buffer);
    }
    bar::completions(app, paint, main, buffer);
    paint.finish(buffer);
    if let Some(cursor) = cursor {
        frame.set_cursor_position(cursor);
    }
    window
}

/// The assistant widens for a wide table, as far as the board can spare.
fn assistant_width(app: &App, screen: u16) -> u16 {
    if !app.assistant {
        return 0;
    }
    let rows = app.advice.iter().flat_map(|advice| &advice.table);
    let wanted = rows.map(|row| columns(row) + 4).max().unwrap_or(0);
    (wanted.min(screen.saturating_sub(BOARD_WIDTH).into()) as u16).max(ASSISTANT_WIDTH).min(screen)
}
