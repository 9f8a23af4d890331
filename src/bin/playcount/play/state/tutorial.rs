//! The lessons of the tutorial, each of which waits for the player to do something real.

use crate::play::game::Game;

/// What ends a lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// This move, in any of its spellings. Other moves are refused.
    Play(&'static str),
    Undo,
    Win,
    Assistant,
    Tip,
    Enter,
}

pub struct Lesson {
    /// The game to set up, unless the lesson goes on with the one before.
    pub start: Option<&'static str>,
    pub text: &'static str,
    pub task: Task,
}

pub const LESSONS: &[Lesson] = &[
    Lesson {
        start: Some("trivial:10"),
        text: "Welcome! You and the computer take turns to take 1, 2 or 3 matches, and whoever \
               takes the last one wins. Take one: type `1`, then `Enter`.",
        task: Task::Play("1"),
    },
    Lesson {
        start: None,
        text: "The computer left you 8, and now it cannot lose: whatever you take, it takes \
               enough to make 4. Press `u` to undo your move and its reply.",
        task: Task::Undo,
    },
    Lesson {
        start: None,
        text: "Use its trick yourself, and leave a multiple of 4. You can say what to leave \
               instead of what to take: type `=8`, then `Enter`.",
        task: Task::Play("=8"),
    },
    Lesson {
        start: None,
        text: "Now finish the game: leave 4, then take the rest. If you slip, `u` takes it back.",
        task: Task::Win,
    },
    Lesson {
        start: Some("nim:1,3,5"),
        text: "You won! Now Nim, the game of Marienbad: take any number of matches, all from one \
               row. Press `?` (or `F8`) to call the assistant.",
        task: Task::Assistant,
    },
    Lesson {
        start: None,
        text: "It writes the rows in binary and adds up each column. Leave every sum even, and \
               you win. Take 3 from row 2: type `2-3`, then `Enter`.",
        task: Task::Play("2-3"),
    },
    Lesson {
        start: None,
        text: "Commands start with a colon, and `Tab` completes them. Ask for a good move: type \
               `:tip`, then `Enter`.",
        task: Task::Tip,
    },
    Lesson { start: None, text: "Play on, and win: keep every sum even.", task: Task::Win },
    Lesson {
        start: None,
        text: "Well played. `:new` and `Tab` list all the games, `:rules` explains each, `:help` \
               has every key, and `ZZ` quits. Press `Enter` for a real game.",
        task: Task::Enter,
    },
];

#[derive(Clone, Debug)]
pub struct Tutorial {
    pub lesson: usize,
    /// The game to go back to.
    pub waiting: Game,
}

impl Tutorial {
    pub fn lesson(&self) -> &'static Lesson {
        &LESSONS[self.lesson]
    }
}
