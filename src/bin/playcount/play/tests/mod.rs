//! Tests that press keys on the whole game, short of a real terminal.

mod damage;
mod files;
mod keys;
mod moves;
mod opponent;
mod random;
mod reading;
mod screens;
mod scrolling;

use std::path::PathBuf;
use std::time::Duration;

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use tempfile::TempDir;

use super::game::{Game, Setup};
use super::state::App;
use super::state::window::Window;
use super::storage::Storage;
use super::thinker::{Limits, Thinker};
use super::view::{self, Abilities, paint::Colours};
use crate::play::input::Key::{self, *};
use crossterm::event::KeyCode::*;

/// Only memory limits the solver, so that no test depends on the speed of the machine.
const LIMITS: Limits = Limits { memory: 64 << 20, time: Duration::from_secs(3600) };

const NAMED_KEYS: [(&str, Key); 28] = [
    ("Esc", Plain(Esc)),
    ("Tab", Plain(Tab)),
    ("S-Tab", Plain(BackTab)),
    ("BS", Plain(Backspace)),
    ("Del", Plain(Delete)),
    ("Left", Plain(Left)),
    ("Right", Plain(Right)),
    ("Up", Plain(Up)),
    ("Down", Plain(Down)),
    ("C-Up", Ctrl(Up)),
    ("C-Down", Ctrl(Down)),
    ("PageUp", Plain(PageUp)),
    ("PageDown", Plain(PageDown)),
    ("Home", Plain(Home)),
    ("End", Plain(End)),
    ("F1", Plain(F(1))),
    ("F8", Plain(F(8))),
    ("A-k", Alt('k')),
    ("A-j", Alt('j')),
    ("A-:", Alt(':')),
    ("C-k", Ctrl(Char('k'))),
    ("C-j", Ctrl(Char('j'))),
    ("C-u", Ctrl(Char('u'))),
    ("C-d", Ctrl(Char('d'))),
    ("C-e", Ctrl(Char('e'))),
    ("C-y", Ctrl(Char('y'))),
    ("C-c", Ctrl(Char('c'))),
    ("CR", Plain(Enter)),
];

/// Keys as vim writes them, with a newline for Enter.
fn keys(mut text: &str) -> Vec<Key> {
    let mut keys = Vec::new();
    while let Some(letter) = text.chars().next() {
        let (key, length) = match letter {
            '\n' => (Plain(Enter), 1),
            '<' => {
                let name = &text[1..text.find('>').unwrap()];
                (NAMED_KEYS.iter().find(|entry| entry.0 == name).unwrap().1, name.len() + 2)
            }
            _ => (Plain(Char(letter)), letter.len_utf8()),
        };
        keys.push(key);
        text = &text[length..];
    }
    keys
}

fn storage_in(home: &TempDir) -> Storage {
    Storage { data: Some(home.path().into()), schemes: Some(home.path().join("schemes")) }
}

struct Rig {
    app: App,
    home: TempDir,
    abilities: Abilities,
}

impl Rig {
    fn new(description: &str) -> Self {
        Self::with_limits(description, LIMITS)
    }

    fn with_limits(description: &str, limits: Limits) -> Self {
        let home = TempDir::new().unwrap();
        let game = Game::new(Setup::described(description, None).unwrap());
        let app = App::new(game, 1, storage_in(&home), Thinker::start(limits));
        let abilities = Abilities { colours: Colours::All, unicode: true };
        let mut rig = Self { app, home, abilities };
        rig.app.listen(Duration::MAX);
        rig
    }

    /// Presses each key, and lets the computer answer it.
    fn press(&mut self, text: &str) -> &mut Self {
        for key in keys(text) {
            self.app.press(key);
            self.app.listen(Duration::MAX);
        }
        self
    }

    /// Presses the keys before any answer is heard.
    fn hurry(&mut self, text: &str) -> &mut Self {
        keys(text).into_iter().for_each(|key| self.app.press(key));
        self
    }

    /// Plays the moves that `:tip` gives, until the game or the lesson ends.
    fn follow_tips(&mut self) -> &mut Self {
        let start = self.app().game.setup.title.clone();
        while self.app().game.outcome().is_none() && self.app().game.setup.title == start {
            let tip = self.press(":tip\n").message().to_owned();
            self.press(&format!("{}\n", tip.strip_suffix(" wins.").expect(&tip)));
        }
        self
    }

    fn app(&self) -> &App {
        &self.app
    }

    fn position(&self) -> String {
        self.app().game.stage.position.to_string()
    }

    fn history(&self) -> Vec<&str> {
        self.app().game.turns().iter().map(|turn| turn.text.as_str()).collect()
    }

    fn line(&self) -> Option<String> {
        self.app().line.as_ref().map(|line| line.text())
    }

    fn message(&self) -> &str {
        self.app().message.as_ref().map_or("", |message| &message.text)
    }

    #[track_caller]
    fn complains(&self, words: &str) {
        let message = self.app().message.as_ref().expect("no message");
        assert!(message.is_error && message.text.contains(words), "{message:?} lacks {words:?}");
    }

    /// Writes a file among the user's own.
    fn put(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.home.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    fn storage(&self) -> Storage {
        storage_in(&self.home)
    }

    /// Presses each key after a frame, as the real terminal does: scrolling starts from what shows.
    fn watch(&mut self, text: &str) -> &mut Self {
        for key in keys(text) {
            self.app.window = self.frame().1;
            self.app.press(key);
            self.app.listen(Duration::MAX);
        }
        self.app.window = self.frame().1;
        self
    }

    fn buffer(&self) -> Buffer {
        self.frame().0
    }

    fn frame(&self) -> (Buffer, Window) {
        let mut window = Window::default();
        let (width, height) = self.app().size;
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        let draw = |frame: &mut ratatui::Frame| {
            window = view::draw(frame, self.app(), self.abilities);
        };
        let buffer = terminal.draw(draw).unwrap().buffer.clone();
        (buffer, window)
    }

    fn screen(&self) -> String {
        let buffer = self.buffer();
        let rows = buffer.content.chunks(buffer.area.width.max(1).into());
        let text = |row: &[ratatui::buffer::Cell]| {
            row.iter().map(|cell| cell.symbol()).collect::<String>()
        };
        rows.map(|row| text(row).trim_end().to_owned() + "\n").collect()
    }

    #[track_caller]
    fn shows(&self, words: &str) {
        let screen = self.screen();
        assert!(screen.contains(words), "no {words:?} in\n{screen}");
    }
}
