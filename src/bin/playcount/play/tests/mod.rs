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

use super::driver::Driver;
use super::game::{Game, Setup};
use super::state::App;
use super::state::key::Key;
use super::state::window::Window;
use super::storage::Storage;
use super::thinker::{Limits, Thinker};
use super::view::{self, Abilities, Colours};

/// Only memory limits the solver, so that no test depends on the speed of the machine.
const LIMITS: Limits = Limits { memory: 64 << 20, time: Duration::from_secs(3600) };

const NAMED_KEYS: [(&str, Key); 28] = [
    ("Esc", Key::Esc),
    ("Tab", Key::Tab),
    ("S-Tab", Key::BackTab),
    ("BS", Key::Backspace),
    ("Del", Key::Delete),
    ("Left", Key::Left),
    ("Right", Key::Right),
    ("Up", Key::Up),
    ("Down", Key::Down),
    ("C-Up", Key::CtrlUp),
    ("C-Down", Key::CtrlDown),
    ("PageUp", Key::PageUp),
    ("PageDown", Key::PageDown),
    ("Home", Key::Home),
    ("End", Key::End),
    ("F1", Key::F1),
    ("F8", Key::F8),
    ("A-k", Key::Alt('k')),
    ("A-j", Key::Alt('j')),
    ("A-:", Key::Alt(':')),
    ("C-k", Key::Ctrl('k')),
    ("C-j", Key::Ctrl('j')),
    ("C-u", Key::Ctrl('u')),
    ("C-d", Key::Ctrl('d')),
    ("C-e", Key::Ctrl('e')),
    ("C-y", Key::Ctrl('y')),
    ("C-c", Key::Ctrl('c')),
    ("CR", Key::Enter),
];

/// Keys as vim writes them, with a newline for Enter.
fn keys(mut text: &str) -> Vec<Key> {
    let mut keys = Vec::new();
    while let Some(letter) = text.chars().next() {
        let (key, length) = match letter {
            '\n' => (Key::Enter, 1),
            '<' => {
                let name = &text[1..text.find('>').unwrap()];
                (NAMED_KEYS.iter().find(|entry| entry.0 == name).unwrap().1, name.len() + 2)
            }
            _ => (Key::Char(letter), letter.len_utf8()),
        };
        keys.push(key);
        text = &text[length..];
    }
    keys
}

struct Rig {
    driver: Driver,
    home: TempDir,
    abilities: Abilities,
}

impl Rig {
    fn new(description: &str) -> Self {
        Self::with_limits(description, LIMITS)
    }

    fn with_limits(description: &str, limits: Limits) -> Self {
        let home = TempDir::new().unwrap();
        let app = App::new(Game::new(Setup::described(description).unwrap()), 1);
        let driver = Driver::new(app, Storage::inside(home.path()), Thinker::start(limits));
        let abilities = Abilities { colours: Colours::All, unicode: true };
        let mut rig = Self { driver, home, abilities };
        rig.driver.listen(Duration::MAX);
        rig
    }

    /// Presses each key, and lets the computer answer it.
    fn press(&mut self, text: &str) -> &mut Self {
        for key in keys(text) {
            self.driver.press(key);
            self.driver.listen(Duration::MAX);
        }
        self
    }

    /// Presses the keys before any answer is heard.
    fn hurry(&mut self, text: &str) -> &mut Self {
        keys(text).into_iter().for_each(|key| self.driver.press(key));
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
        &self.driver.app
    }

    fn position(&self) -> String {
        self.app().game.stage().position.to_string()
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
        Storage::inside(self.home.path())
    }

    /// Presses each key after a frame, as the real terminal does: scrolling starts from what shows.
    fn watch(&mut self, text: &str) -> &mut Self {
        for key in keys(text) {
            self.driver.app.window = self.frame().1;
            self.driver.press(key);
            self.driver.listen(Duration::MAX);
        }
        self.driver.app.window = self.frame().1;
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
            window = view::draw(frame, self.app(), &self.driver.scheme, self.abilities);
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
