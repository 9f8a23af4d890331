//! What each key does.

use super::App;
use super::line::CommandLine;
use super::tutorial::Task;
use crate::play::input::Key::{self, *};
use crate::play::{layout, pages::Page};
use crossterm::event::KeyCode::*;

/// Room for a move that names a pile of labelled chips, or a deeply split heap.
const LONGEST_MOVE: usize = 400;

/// A distance to scroll, in rows, toward the top if negative.
type Rows = isize;

impl App {
    pub fn press(&mut self, key: Key) {
        let is_typing = self.line.is_some() || !self.pending.is_empty();
        let key = match key {
            // Caps Lock and Shift make no difference to a control key.
            Ctrl(Char(letter)) => match letter.to_ascii_lowercase() {
                'c' => return self.has_quit = true,
                'z' => return self.wants_suspending = true,
                'h' => Plain(Backspace),
                '[' => Plain(Esc),
                letter => Ctrl(Char(letter)),
            },
            Plain(Char(letter)) if letter.is_control() => return,
            // A terminal sends the same bytes for Esc and a key typed quickly after it. Where there
            // is something for Esc to drop, it must not be lost.
            Alt('k') if !is_typing => Plain(PageUp),
            Alt('j') if !is_typing => Plain(PageDown),
            Alt(letter) => {
                self.press(Plain(Esc));
                Plain(Char(letter))
            }
            _ => key,
        };
        self.message = None;
        if let Some(mut line) = self.line.take() {
            if key == Plain(Enter) {
                self.run(&line.text());
            } else if line.press(key, &self.commands, &self.storage) {
                self.line = Some(line);
            }
            return;
        }
        match (self.prefix.take(), key) {
            (Some('Z'), Plain(Char('Z'))) => self.has_quit = true,
            (Some('g'), Plain(Char('g'))) | (_, Plain(Home | Char('K'))) => self.scroll(-Rows::MAX),
            (Some(_), Plain(Esc)) if self.pending.is_empty() => {}
            (_, Plain(Char(first @ ('g' | 'Z')))) => self.prefix = Some(first),
            (_, Plain(End | Char('J' | 'G'))) => self.scroll(Rows::MAX),
            (_, Plain(PageUp)) => self.scroll(-self.half_screen()),
            (_, Plain(PageDown)) => self.scroll(self.half_screen()),
            (_, Plain(F(1))) => self.show(Page::Help),
            (_, Plain(Char(':'))) if !self.colon_continues_move() => {
                self.open_line(CommandLine::default());
            }
            (_, Plain(Tab)) => {
                self.open_line(CommandLine::default());
                self.press(Plain(Tab));
            }
            _ if self.page.is_some() => self.press_on_page(key),
            _ => self.press_on_board(key),
        }
    }

    fn press_on_page(&mut self, key: Key) {
        match key {
            Plain(Esc | Enter | Char('q' | 'p')) => self.page = None,
            Plain(Up | Char('k')) => self.scroll(-1),
            Plain(Down | Char('j')) => self.scroll(1),
            Plain(Char(' ')) => self.scroll(self.half_screen()),
            Plain(Char('n')) => self.new_game(""),
            _ => {}
        }
    }

    fn press_on_board(&mut self, key: Key) {
        if self.window.press(key) {
            return;
        }
        match key {
            Plain(Enter) if self.pending.is_empty() => self.did(Task::Enter),
            Plain(Enter) => self.enter_move(),
            Plain(Esc) => self.escape(),
            Plain(Backspace) => {
                self.pending.pop();
                self.window.is_steered = false;
            }
            Plain(F(8) | Char('?')) => self.toggle_assistant(),
            Plain(Char('n')) => self.new_game(""),
            Plain(Char('p')) => self.show(Page::Pause),
            Plain(Char('u')) => self.travel(true),
            Plain(Char('r')) | Ctrl(Char('r')) => self.travel(false),
            Plain(Up | Char('k')) if self.commands.is_empty() => {
                self.say("No earlier command. A colon starts one.");
            }
            Plain(Up | Char('k')) => self.open_line(CommandLine::recalling(&self.commands)),
            Plain(Down | Char('j')) => self.say("No later command."),
            Plain(Char(' ')) => {}
            Plain(Char('q')) => self.say("Type ZZ or :q to quit."),
            Plain(Char(letter)) if self.pending.len() < LONGEST_MOVE => {
                self.pending.push(letter);
                self.window.is_steered = false;
            }
            _ => {}
        }
    }

    /// Closes the innermost thing that is open.
    fn escape(&mut self) {
        if !self.pending.is_empty() {
            self.pending.clear();
        } else if self.tutorial.is_some() {
            self.leave_tutorial();
        } else if self.game.outcome().is_some() && !self.result_seen {
            self.result_seen = true;
        } else {
            self.assistant = false;
        }
    }

    fn colon_continues_move(&self) -> bool {
        self.page.is_none() && self.game.stage.takes_colon_after(&self.pending)
    }

    fn open_line(&mut self, line: CommandLine) {
        self.pending.clear();
        self.line = Some(line);
    }

    fn half_screen(&self) -> Rows {
        (self.size.1 as Rows / 2).max(1)
    }

    /// Scrolls the page if one is open, and else the history.
    fn scroll(&mut self, rows: Rows) {
        let shown = layout::pane_rows(self.size.1);
        let step = |from: usize, rows, total: usize| {
            let most = total.saturating_sub(shown);
            from.min(most).saturating_add_signed(rows).min(most)
        };
        match self.page {
            Some(page) => {
                let total = page.lines(&self.game, layout::page_columns(self.size.0)).len();
                self.page_scroll = step(self.page_scroll, rows, total);
            }
            None => self.history_scroll = step(self.history_scroll, -rows, self.game.turns().len()),
        }
    }
}
