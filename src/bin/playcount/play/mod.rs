//! `playcount play`: every game of the library, against a perfect opponent, with vim's keys.
//!
//! Keys go into [`state`], which holds a [`game`], keeps files in [`storage`], and leaves the
//! [`thinking`] to the [`thinker`]'s thread. [`view`] draws the state, and [`terminal`] ties it all
//! to a real screen.

mod arguments;
mod formats;
mod game;
mod input;
mod layout;
mod pages;
mod state;
mod storage;
mod terminal;
#[cfg(test)]
mod tests;
mod thinker;
mod thinking;
mod view;

use std::hash::{BuildHasher, RandomState};
use std::io::{IsTerminal, Write, stdin, stdout};

pub use arguments::{Args, rewrite_arguments};
use game::Game;
use state::App;
use storage::Storage;
use thinker::{Limits, Thinker};
use view::Abilities;

use crate::shared::text::printable;
use crate::shared::{Failure, Fallible, Job, bail};

pub fn run(args: Args, job: &mut Job) -> Fallible {
    let storage = Storage::of_user();
    if args.hall_of_fame {
        for line in storage.hall().map_err(Failure::new)?.table() {
            writeln!(job.out, "{}", printable(&line))?;
        }
        return Ok(());
    }
    let setup = args.setup().map_err(Failure::new)?;
    if !stdin().is_terminal() || !stdout().is_terminal() {
        bail!(
            "play needs a terminal: run it with no pipe or redirection, or use `playcount solve`"
        );
    }
    let wants_tutorial = storage.is_first_run() || args.tutor;
    let memory = Limits::USUAL.memory.min(job.context.budget().memory());
    let thinker = Thinker::start(Limits { memory, ..Limits::USUAL });
    let mut app = App::new(Game::new(setup), RandomState::new().hash_one(0), storage, thinker);
    if wants_tutorial {
        app.start_tutorial();
    }
    app.use_scheme(args.colorscheme.as_deref().unwrap_or("default"));
    terminal::play(&mut app, Abilities::detect(args.ascii))
        .map_err(|error| Failure::new(format_args!("the terminal failed: {error}")))
}
