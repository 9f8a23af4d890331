//! The thread that thinks, so that the keyboard never waits.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::Duration;

use playcount::{Budget, Cancel, Context};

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
    questions: Sender<(Question, Cancel)>,
    answers: Receiver<(u64, Answer)>,
    /// One for each question not yet answered, oldest first.
    open: Vec<Cancel>,
}

impl Thinker {
    pub fn start(limits: Limits) -> Self {
        let (questions, inbox) = channel::<(Question, Cancel)>();
        let (outbox, answers) = channel();
        thread::spawn(move || {
            // One context for all questions, so that a game is solved once.
            let mut context = Context::new();
            for (question, cancel) in inbox {
                if context.memory_used() > limits.memory / 4 * 3 {
                    context = Context::new();
                }
                context.set_budget(
                    Budget::new().with_memory(limits.memory).with_cancel(cancel.clone()),
                );
                let answer = within(limits.time, &cancel, || question.answer(&mut context));
                if outbox.send((question.epoch, answer)).is_err() {
                    return;
                }
            }
        });
        Self { questions, answers, open: Vec::new() }
    }

    pub fn ask(&mut self, question: Question) {
        let cancel = Cancel::new();
        self.open.push(cancel.clone());
        self.questions.send((question, cancel)).expect("only a panic ends the thinking thread");
    }

    /// Cuts short the questions asked so far. Their answers still come.
    pub fn stop(&self) {
        self.open.iter().for_each(Cancel::cancel);
    }

    pub fn is_busy(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn answer(&mut self, wait: Duration) -> Option<(u64, Answer)> {
        self.open.first()?;
        match self.answers.recv_timeout(wait) {
            Ok(answer) => {
                self.open.remove(0);
                Some(answer)
            }
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => panic!("the thinking thread has stopped"),
        }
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
