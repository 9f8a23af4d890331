//! Carries out the state machine's effects, on storage and on the thread that thinks.

use std::time::Duration;

use super::formats::scheme::Scheme;
use super::state::command::Names;
use super::state::key::Key;
use super::state::{App, Effect};
use super::storage::{Storage, default_scheme};
use super::thinker::Thinker;

pub struct Driver {
    pub app: App,
    pub scheme: Scheme,
    pub has_quit: bool,
    pub wants_suspending: bool,
    storage: Storage,
    thinker: Thinker,
}

impl Driver {
    pub fn new(app: App, storage: Storage, thinker: Thinker) -> Self {
        let mut driver = Self {
            app,
            scheme: default_scheme(),
            has_quit: false,
            wants_suspending: false,
            storage,
            thinker,
        };
        driver.app.names = driver.names();
        driver.carry_out();
        driver
    }

    pub fn press(&mut self, key: Key) {
        self.app.press(key);
        self.carry_out();
    }

    pub fn expects_answers(&self) -> bool {
        self.thinker.is_busy()
    }

    /// Passes on the answers that have come, waiting up to `wait` for each one that is due.
    pub fn listen(&mut self, wait: Duration) {
        while let Some((epoch, answer)) = self.thinker.answer(wait) {
            self.app.hear(epoch, answer);
            self.carry_out();
        }
    }

    pub fn use_scheme(&mut self, name: &str) {
        self.scheme = self.storage.scheme(name).unwrap_or_else(|fault| {
            self.app.complain(format!("{fault}. The default is in use"));
            default_scheme()
        });
    }

    fn names(&self) -> Names {
        Names { saves: self.storage.save_names(), schemes: self.storage.scheme_names() }
    }

    fn carry_out(&mut self) {
        let effects = self.app.take_effects();
        if effects.is_empty() {
            return;
        }
        for effect in effects {
            match effect {
                Effect::StopThinking => self.thinker.stop(),
                Effect::Think(question) => self.thinker.ask(*question),
                Effect::ListNames => self.app.names = self.names(),
                Effect::Save { name, replaces, then_quit } => {
                    let result = self.storage.save(&name, &self.app.game, replaces);
                    self.has_quit |= then_quit && result.is_ok();
                    self.app.saved(name, result);
                }
                Effect::Open(name) => {
                    let result = self.storage.open(&name);
                    self.app.opened(name, result);
                }
                Effect::Record(win) => self.app.recorded(self.storage.record(win)),
                Effect::UseScheme(name) => self.use_scheme(&name),
                Effect::Suspend => self.wants_suspending = true,
                Effect::Quit => self.has_quit = true,
            }
        }
        // The result of one effect may have led to more.
        self.carry_out();
    }
}
