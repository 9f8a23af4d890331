//! What moves and commands do.

use super::tutorial::{LESSONS, Task, Tutorial};
use super::{App, command};
use crate::play::game::{Entered, Game, Setup};
use crate::play::{pages::Page, storage::default_scheme, thinking};

const GAME_OVER: &str = "the game is over: n starts it again, and u takes a move back";

impl App {
    pub(super) fn run(&mut self, line: &str) {
        let line = line.trim().trim_start_matches(':');
        if line.is_empty() {
            return;
        }
        self.commands.retain(|earlier| earlier != line);
        self.commands.push(line.into());
        let (name, rest) = line.split_at(line.find([' ', '!']).unwrap_or(line.len()));
        let (insists, argument) = rest.strip_prefix('!').map_or((false, rest), |rest| (true, rest));
        match command::find(name) {
            Ok(command) if command.argument.is_empty() && !argument.is_empty() => {
                self.complain(format!(":{} takes nothing after it", command.names[0]));
            }
            Ok(command) => (command.run)(self, argument.trim(), insists),
            Err(fault) => self.complain(fault),
        }
    }

    /// Saves the game, over another one only if it `replaces`. Returns whether that worked.
    pub(super) fn save(&mut self, name: &str, replaces: bool) -> bool {
        let name = if name.is_empty() { &self.save_name } else { name }.to_owned();
        if let Err(fault) = self.storage.save(&name, &self.game, replaces) {
            self.complain(format!("not saved: {fault}"));
            return false;
        }
        self.stored_as(name, "Saved as");
        true
    }

    pub(super) fn open(&mut self, name: &str) {
        let name = if name.is_empty() { &self.save_name } else { name }.to_owned();
        match self.storage.open(&name) {
            Ok(game) => {
                self.tutorial = None;
                self.begin(game);
                self.stored_as(name, "Opened");
            }
            Err(fault) => self.complain(fault),
        }
    }

    fn stored_as(&mut self, name: String, done: &str) {
        self.say(format!("{done} {name}."));
        self.game.stored.insert(name.clone(), self.game.to_save());
        self.save_name = name;
    }

    pub(super) fn help(&mut self, name: &str) {
        match command::find(name) {
            _ if name.is_empty() => self.show(Page::Help),
            Ok(command) => self.show(Page::Command(command)),
            Err(fault) => self.complain(fault),
        }
    }

    pub fn use_scheme(&mut self, name: &str) {
        if name.is_empty() {
            let names = self.storage.scheme_names().join(", ");
            return self.say(format!("Name a colour scheme: {names}."));
        }
        self.scheme = self.storage.scheme(name).unwrap_or_else(|fault| {
            self.complain(format!("{fault}. The default is in use"));
            default_scheme()
        });
    }

    pub(super) fn show(&mut self, page: Page) {
        (self.page, self.page_scroll) = (Some(page), 0);
    }

    pub(super) fn new_game(&mut self, description: &str) {
        if let Some(tutorial) = self.tutorial.as_mut().filter(|_| description.is_empty()) {
            let begun = LESSONS[..=tutorial.lesson].iter().rposition(|it| it.start.is_some());
            tutorial.lesson = begun.unwrap_or(0);
            return self.set_up_lesson();
        }
        let current = self.tutorial.as_ref().map_or(&self.game, |tutorial| &tutorial.waiting);
        match Setup::described(description, Some(&current.setup)) {
            Ok(setup) => {
                self.assistant &= self.tutorial.take().is_none();
                self.begin(Game::new(setup));
            }
            Err(fault) => self.complain(fault),
        }
    }

    pub(super) fn enter_move(&mut self) {
        if self.is_thinking() {
            return self.say("The computer is thinking. Press Enter again when it has moved.");
        }
        let text = std::mem::take(&mut self.pending);
        if self.game.outcome().is_some() {
            return self.complain(GAME_OVER);
        }
        let task = self.tutorial.as_ref().map(|tutorial| tutorial.lesson().task);
        let step = match self.game.read(&text) {
            Err(fault) => return self.complain(fault),
            Ok(Entered::Move(step)) => step,
            Ok(Entered::Bid(bid)) => {
                self.bid = Some(bid);
                return self.thinker.ask(thinking::reply, &self.game);
            }
        };
        match task {
            Some(Task::Play(wanted)) if self.game.stage.read(wanted).as_ref() != Ok(&step) => {
                self.complain(format!("that is a legal move, but this lesson wants {wanted}"));
            }
            Some(Task::Undo | Task::Assistant | Task::Tip) => {
                self.complain("no move just now: follow the lesson, or leave it with Esc");
            }
            _ => {
                self.game.play(step);
                self.moved();
                if let Some(task @ Task::Play(_)) = task {
                    self.did(task);
                }
            }
        }
    }

    /// Undoes or redoes as many turns as the pending count says.
    pub(super) fn travel(&mut self, back: bool) {
        let count = std::mem::take(&mut self.pending);
        if !count.bytes().all(|byte| byte.is_ascii_digit()) {
            return self.complain("only a count goes before u or r, as in 3u");
        }
        let count = if count.is_empty() { 1 } else { count.parse().unwrap_or(usize::MAX) };
        let task = self.tutorial.as_ref().map(|tutorial| tutorial.lesson().task);
        if task.is_some_and(|task| task != Task::Undo && task != Task::Win) {
            return self.complain("not just now: follow the lesson, or leave it with Esc");
        }
        // A sealed bid is not in the history yet, so taking it back is the first undo.
        let unsealed = usize::from(back && count > 0 && self.bid.is_some());
        let done = if back { self.game.undo(count - unsealed) } else { self.game.redo(count) };
        if done + unsealed == 0 {
            return self.complain(if back { "nothing to undo" } else { "nothing to redo" });
        }
        self.moved();
        if back {
            self.did(Task::Undo);
        }
    }

    pub(super) fn toggle_assistant(&mut self) {
        self.assistant = !self.assistant;
        self.consult_assistant();
        self.did(Task::Assistant);
    }

    pub(super) fn tip(&mut self) {
        if self.game.outcome().is_some() {
            return self.complain(GAME_OVER);
        }
        if self.is_thinking() {
            return self.say("The computer is thinking. Ask again when it has moved.");
        }
        self.page = None;
        self.game.helped = true;
        match &self.advice {
            Some(advice) => self.say(advice.tip.clone()),
            None => {
                self.wants_tip = true;
                self.say("Thinking...");
                self.thinker.ask(thinking::advise, &self.game);
            }
        }
        self.did(Task::Tip);
    }

    pub fn start_tutorial(&mut self) {
        let waiting = self.tutorial.take().map_or_else(|| self.game.clone(), |old| old.waiting);
        self.tutorial = Some(Tutorial { lesson: 0, waiting });
        self.assistant = false;
        self.set_up_lesson();
    }

    pub(super) fn leave_tutorial(&mut self) {
        if let Some(tutorial) = self.tutorial.take() {
            self.assistant = false;
            self.begin(tutorial.waiting);
            self.say(":tutor brings the tutorial back.");
        }
    }

    /// Moves the tutorial on, if this is what it waits for.
    pub(super) fn did(&mut self, task: Task) {
        match &mut self.tutorial {
            Some(tutorial) if tutorial.lesson().task != task => {}
            Some(tutorial) if tutorial.lesson + 1 < LESSONS.len() => {
                tutorial.lesson += 1;
                self.set_up_lesson();
            }
            _ => self.leave_tutorial(),
        }
    }

    fn set_up_lesson(&mut self) {
        if let Some(start) = self.tutorial.as_ref().and_then(|tutorial| tutorial.lesson().start) {
            self.assistant = false;
            let setup = Setup::described(start, None).expect("the tests play through the tutorial");
            self.begin(Game::new(setup));
        }
    }
}
