//! The thread that thinks, so that the keyboard never waits.

use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use playcount::{Budget, Cancel, Context};

use super::game::Game;
use super::thinking::{Answer, Question};

/// What the solver may spend on one question. Past that, the screen says so.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub memory: u64,
    pub time: Duration,
}

impl Limits {
    /// Modest, since this is a game: a few seconds and little of the machine.
    pub const USUAL: Self = Self { memory: 512 << 20, time: Duration::from_secs(10) };
}

pub struct Thinker {
    questions: Sender<(Question, Game, Cancel, Sender<Answer>)>,
    /// The questions not yet answered, oldest first.
    open: VecDeque<(Cancel, Receiver<Answer>)>,
}

impl Thinker {
    pub fn start(limits: Limits) -> Self {
        let (questions, inbox) = channel();
        let thinker = Self { questions, open: VecDeque::new() };
        thread::spawn(move || {
            // One context for all questions, so that a game is solved once.
            let mut context = Context::new();
            for (question, game, cancel, outbox) in inbox {
                if context.memory_used() > limits.memory / 4 * 3 {
                    context = Context::new();
                }
                let budget = Budget::new().with_memory(limits.memory);
                context.set_budget(budget.with_cancel(cancel.clone()));
                _ = outbox.send(within(limits.time, &cancel, || question(&game, &mut context)));
            }
        });
        thinker
    }

    pub fn ask(&mut self, question: Question, game: &Game) {
        let (cancel, (outbox, answer)) = (Cancel::new(), channel());
        self.open.push_back((cancel.clone(), answer));
        let sent = self.questions.send((question, game.clone(), cancel, outbox));
        sent.expect("only a panic ends the thinking thread");
    }

    /// Cuts short the questions asked so far, and drops their answers.
    pub fn stop(&mut self) {
        self.open.drain(..).for_each(|(cancel, _)| cancel.cancel());
    }

    pub fn is_busy(&self) -> bool {
        !self.open.is_empty()
    }

    /// The answer to the oldest open question, if it comes within `wait`.
    pub fn answer(&mut self, wait: Duration) -> Option<Answer> {
        let answer = self.open.front()?.1.recv_timeout(wait);
        let has_stopped = matches!(answer, Err(RecvTimeoutError::Disconnected));
        assert!(!has_stopped, "the thinking thread has stopped");
        answer.ok().inspect(|_| _ = self.open.pop_front())
    }
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Does the work, and cancels it if it takes longer than `time`.
fn within<T>(time: Duration, cancel: &Cancel, work: impl FnOnce() -> T) -> T {
    thread::scope(|scope| {
        let (_working, finished) = channel::<()>();
        scope.spawn(move || {
            if finished.recv_timeout(time) == Err(RecvTimeoutError::Timeout) {
                cancel.cancel();
            }
        });
        work()
    })
}
