//! The state of the terminal game, which keys and the thinker's answers change.
//!
//! It draws nothing and reads no clock.

mod actions;
pub mod command;
mod keyboard;
pub mod line;
pub mod tutorial;
pub mod window;

use std::time::Duration;

use super::formats::{Scheme, Side};
use super::game::{Game, reminder};
use super::pages::Page;
use super::storage::{Storage, default_scheme};
use super::thinker::Thinker;
use super::thinking::{self, Advice, Answer};
use line::CommandLine;
use tutorial::{Task, Tutorial};
use window::Window;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub text: String,
    pub is_error: bool,
}

pub struct App {
    pub game: Game,
    /// The keys of a move or a count, not yet entered.
    pub pending: String,
    /// The first key of `gg` or `ZZ`.
    pub prefix: Option<char>,
    pub line: Option<CommandLine>,
    pub message: Option<Message>,
    pub page: Option<Page>,
    /// Rows hidden above the page.
    pub page_scroll: usize,
    /// Rows hidden below the history.
    pub history_scroll: usize,
    /// The part of the board that showed in the last frame.
    pub window: Window,
    /// How to type a move that is legal now. Kept, since a huge position is slow to find one in.
    pub reminder: String,
    pub assistant: bool,
    pub advice: Option<Advice>,
    /// How many plays remain, in words.
    pub plays: Option<String>,
    pub tutorial: Option<Tutorial>,
    /// The person's sealed bid, while the computer chooses its own.
    pub bid: Option<u64>,
    /// Whether the computer's last move was made past the solver's limit.
    pub guessed: bool,
    /// Whether the panel that announces the result has been closed.
    pub result_seen: bool,
    pub scheme: Scheme,
    pub has_quit: bool,
    pub wants_suspending: bool,
    /// Columns and rows, which decide how far things scroll.
    pub size: (u16, u16),
    commands: Vec<String>,
    save_name: String,
    wants_tip: bool,
    storage: Storage,
    pub thinker: Thinker,
}

impl App {
    pub fn new(mut game: Game, seed: u64, storage: Storage, thinker: Thinker) -> Self {
        game.seed = seed;
        let mut app = Self {
            game,
            pending: String::new(),
            prefix: None,
            line: None,
            message: None,
            page: None,
            page_scroll: 0,
            history_scroll: 0,
            window: Window::default(),
            reminder: String::new(),
            assistant: false,
            advice: None,
            plays: None,
            tutorial: None,
            bid: None,
            guessed: false,
            result_seen: false,
            scheme: default_scheme(),
            has_quit: false,
            wants_suspending: false,
            size: (80, 24),
            commands: Vec::new(),
            save_name: "game".into(),
            wants_tip: false,
            storage,
            thinker,
        };
        app.position_changed();
        app
    }

    /// Runs the clock, unless the game is over or a page hides it.
    pub fn tick(&mut self, passed: Duration) {
        if self.page.is_none() && self.game.outcome().is_none() {
            self.game.elapsed = self.game.elapsed.saturating_add(passed);
        }
    }

    pub fn is_thinking(&self) -> bool {
        self.bid.is_some() || self.game.to_move() == Some(Side::Computer)
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.message = Some(Message { text: text.into(), is_error: false });
    }

    pub fn complain(&mut self, text: impl Into<String>) {
        self.message = Some(Message { text: text.into(), is_error: true });
    }

    /// Takes in the answers that have come, waiting up to `wait` for each one that is due.
    pub fn listen(&mut self, wait: Duration) {
        while let Some(answer) = self.thinker.answer(wait) {
            self.hear(answer);
        }
    }

    fn hear(&mut self, answer: Answer) {
        match answer {
            Answer::Reply(Ok(reply)) => match self.game.reply(&reply.text, self.bid.take()) {
                Ok(()) => {
                    self.moved();
                    self.guessed = reply.is_guess;
                }
                Err(fault) => self.complain(fault),
            },
            Answer::Reply(Err(fault)) => {
                self.bid = None;
                self.complain(format!("the computer cannot move: {fault}"));
            }
            Answer::Advice(advice) => {
                if std::mem::take(&mut self.wants_tip) {
                    self.say(&advice.tip);
                }
                self.advice = Some(advice);
            }
            Answer::Plays(plays) => self.plays = Some(plays),
        }
    }

    fn begin(&mut self, mut game: Game) {
        game.seed = self.game.seed.wrapping_add(1);
        self.game = game;
        self.page = None;
        (self.window.across.start, self.window.down.start) = (0, 0);
        self.pending.clear();
        self.position_changed();
    }

    fn moved(&mut self) {
        self.position_changed();
        let Some(win) = self.game.claim_win() else { return };
        if self.tutorial.is_some() {
            return self.did(Task::Win);
        }
        match self.storage.record(win) {
            Ok(()) => self.say("Your win is in the hall of fame."),
            Err(fault) => self.complain(format!("your win is not recorded: {fault}")),
        }
    }

    fn position_changed(&mut self) {
        (self.advice, self.plays, self.bid) = (None, None, None);
        (self.wants_tip, self.guessed, self.result_seen) = (false, false, false);
        self.history_scroll = 0;
        self.window.is_steered = false;
        self.reminder = reminder(&self.game);
        self.thinker.stop();
        if self.is_thinking() {
            self.thinker.ask(thinking::reply, &self.game);
        }
        self.consult_assistant();
    }

    fn consult_assistant(&mut self) {
        if !self.assistant {
            return;
        }
        self.game.helped |= self.game.outcome().is_none();
        if self.plays.is_none() && !self.is_thinking() {
            self.thinker.ask(thinking::advise, &self.game);
            self.thinker.ask(thinking::count_plays, &self.game);
        }
    }
}
