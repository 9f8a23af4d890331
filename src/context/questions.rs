//! What a context does around each question.
//!
//! A game's shortcut may ask questions of its own, so questions nest. The outermost one is the
//! user's. Only it is logged, and only it may drop all the engines' tables at once, since around any
//! other there is work in progress that relies on them.
//!
//! A question that meets the memory limit leaves its finished answers in the tables, so that it can
//! go on under a larger budget. If the user asks something else instead, those answers are only in
//! the way. So the context remembers the failure, and drops the tables when another question runs out of
//! memory, or before one that cannot be run twice.

use super::Context;
use crate::budget::{Log, is_out_of_memory};
use crate::error::Result;

/// Nested questions that share one call stack, and the size of each further stack.
const QUESTIONS_PER_STACK: u32 = 128;
const STACK_BYTES: u64 = 4 << 20;

/// A question with its answer's type hidden, so that the code around it is compiled once.
type AnyQuestion<'a> = dyn FnMut(&mut Context) -> Result<()> + Send + 'a;

impl Context {
    /// Runs a question. If it runs out of memory while an earlier failure's answers fill the
    /// tables, they are dropped, and it runs a second time.
    pub(crate) fn ask<R: Send>(
        &mut self,
        mut question: impl FnMut(&mut Self) -> Result<R> + Send,
    ) -> Result<R> {
        let mut answer = None;
        self.ask_any(&mut |context| question(context).map(|found| answer = Some(found)))?;
        Ok(answer.expect("the question succeeded"))
    }

    fn ask_any(&mut self, question: &mut AnyQuestion<'_>) -> Result<()> {
        self.questions_asked += 1;
        let may_retry = self.is_idle() && self.has_run_out_of_memory;
        let result = self.run_question(|context| {
            if context.open_questions.is_multiple_of(QUESTIONS_PER_STACK) {
                context.on_new_stack(question)
            } else {
                question(context)
            }
        });
        if !may_retry || !is_out_of_memory(&result) {
            return result;
        }
        self.budget.log(format_args!("out of memory: dropping earlier answers, to start again"));
        self.make_room_after_failure();
        self.run_question(question)
    }

    /// Runs a question that cannot run twice, because it calls the user's functions. So room is made
    /// beforehand. What it [charges](Self::charge) is refunded at the end.
    pub(crate) fn ask_once<R>(
        &mut self,
        question: impl FnOnce(&mut Self) -> Result<R>,
    ) -> Result<R> {
        self.make_room_after_failure();
        self.run_question(|context| context.with_scratch(question))
    }

    /// Runs `work`, which asks one question of many positions, without repeating a line of the log.
    pub(crate) fn log_as_one_question<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        if !matches!(self.budget.log, Log::Everything) {
            return work(self);
        }
        self.budget.log = Log::EachOnce(Default::default());
        let result = work(self);
        self.budget.log = Log::Everything;
        result
    }

    /// Drops the engines' tables if a question has run out of memory, and nothing now relies on them.
    pub(crate) fn make_room_after_failure(&mut self) {
        if self.is_idle() && std::mem::take(&mut self.has_run_out_of_memory) {
            self.tables.drop_those_of_engines();
        }
    }

    /// The questions asked so far, nested ones too.
    pub(crate) fn questions_asked(&self) -> u64 {
        self.questions_asked
    }

    /// Whether the question now open was asked by another.
    pub(crate) fn is_nested(&self) -> bool {
        self.open_questions > 1
    }

    /// Whether no work is in progress, so that a question asked now is the outermost.
    fn is_idle(&self) -> bool {
        self.open_questions == 0 && self.open_scopes == 0
    }

    fn run_question<R>(&mut self, question: impl FnOnce(&mut Self) -> Result<R>) -> Result<R> {
        let is_nested = !self.is_idle();
        let outer_log = is_nested.then(|| std::mem::replace(&mut self.budget.log, Log::Nothing));
        self.open_questions += 1;
        let result = question(self);
        self.open_questions -= 1;
        match outer_log {
            Some(log) => self.budget.log = log,
            None => self.has_run_out_of_memory |= is_out_of_memory(&result),
        }
        result
    }

    /// Shortcuts that ask each other recurse on the call stack. To go deeper than one stack allows,
    /// this runs `question` on a new thread, and waits for it.
    #[cold]
    fn on_new_stack(&mut self, question: &mut AnyQuestion<'_>) -> Result<()> {
        self.with_scratch(|context| {
            // Only the part of a stack that is used takes memory.
            context.charge(STACK_BYTES / 4)?;
            let no_thread = context.budget.exhausted();
            std::thread::scope(|scope| {
                let thread = std::thread::Builder::new().stack_size(STACK_BYTES as usize);
                let thread = thread.spawn_scoped(scope, || question(context)).or(Err(no_thread))?;
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })
    }
}
