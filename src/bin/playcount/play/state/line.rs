//! The command line: editing, earlier commands and the completion box.

use super::command::{Completion, completions};
use crate::play::input::Key::{self, *};
use crate::play::storage::Storage;
use crossterm::event::KeyCode::*;

const LONGEST_LINE: usize = 1000;

#[derive(Clone, Debug, Default)]
pub struct CommandLine {
    /// The text before the cursor.
    pub before: String,
    pub after: String,
    pub choices: Vec<Completion>,
    /// The place in `choices` of the one that the line shows.
    pub chosen: usize,
    /// How many commands ago the one shown was typed; 0 for a new one.
    age: usize,
    /// What was being typed before an earlier command replaced it.
    draft: String,
    /// `k` and `j` step through commands until the line is edited; then they are letters.
    browsing: bool,
}

impl CommandLine {
    /// The line as `k` opens it, on the latest command.
    pub fn recalling(earlier: &[String]) -> Self {
        let mut line = Self { browsing: true, ..Self::default() };
        line.recall(1, earlier);
        line
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.before, self.after)
    }

    /// Takes any key but Enter, and returns whether the line stays open.
    pub fn press(&mut self, key: Key, earlier: &[String], storage: &Storage) -> bool {
        let box_is_open = !self.choices.is_empty();
        match key {
            Plain(Esc) if box_is_open => self.choices.clear(),
            Plain(Esc) => return false,
            Plain(Backspace) if self.text().is_empty() => return false,
            Plain(Tab) | Ctrl(Down | Char('j')) => self.complete(true, storage),
            Plain(BackTab) | Ctrl(Up | Char('k')) => self.complete(false, storage),
            Plain(Up | Down) if box_is_open => self.complete(key == Plain(Down), storage),
            Plain(Up | Char('k')) if key == Plain(Up) || self.browsing => {
                self.recall(self.age + 1, earlier);
            }
            Plain(Down | Char('j')) if key == Plain(Down) || self.browsing => {
                self.recall(self.age.saturating_sub(1), earlier);
                return !self.browsing || self.age > 0;
            }
            _ => self.edit(key),
        }
        true
    }

    fn edit(&mut self, key: Key) {
        self.browsing = false;
        self.choices.clear();
        match key {
            // A space after a completed command is already there.
            Plain(Char(' ')) if self.before.ends_with(' ') => {}
            Plain(Char(letter)) if self.text().len() < LONGEST_LINE => self.before.push(letter),
            Plain(Backspace) => _ = self.before.pop(),
            Plain(Delete) => self.after = self.after.chars().skip(1).collect(),
            Plain(Left) => self.after.insert_str(0, &String::from_iter(self.before.pop())),
            Plain(Right) if !self.after.is_empty() => self.before.push(self.after.remove(0)),
            Plain(Home) => (self.after, self.before) = (self.text(), String::new()),
            Plain(End) => self.show(self.text()),
            Ctrl(Char('u')) => self.before.clear(),
            _ => {}
        }
    }

    fn show(&mut self, text: String) {
        (self.before, self.after) = (text, String::new());
    }

    fn recall(&mut self, age: usize, earlier: &[String]) {
        if self.age == 0 {
            self.draft = self.text();
        }
        self.age = age.min(earlier.len());
        self.show(earlier.get(earlier.len() - self.age).unwrap_or(&self.draft).clone());
    }

    fn complete(&mut self, forward: bool, storage: &Storage) {
        self.browsing = false;
        // With one choice there is nowhere to move, so go on to complete its argument.
        if self.choices.len() <= 1 {
            self.choices = completions(&self.text(), storage);
            self.chosen = if forward { 0 } else { self.choices.len().saturating_sub(1) };
        } else {
            let count = self.choices.len();
            self.chosen = (self.chosen + if forward { 1 } else { count - 1 }) % count;
        }
        if let Some(choice) = self.choices.get(self.chosen) {
            self.show(choice.line.clone());
        }
    }
}
