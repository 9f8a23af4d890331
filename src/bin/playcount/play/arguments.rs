//! The arguments of `playcount play`.

use std::ffi::OsString;

use super::formats::Goal;
use super::formats::descriptor::{is_descriptor, variant};
use super::game::Setup;
use crate::shared::typed;

const EXAMPLES: &str = "\
Examples:
  playcount play                        16 matches; take 1, 2 or 3
  playcount play -v marienbad -w ltl    rows of 1, 3, 5 and 7; the last move loses
  playcount play '-wythoff;8;ttl'       a descriptor; the - lets the computer start
  playcount play chocolate:4x5          any position of `playcount list`
  playcount play footsteps:50 --against die:8

In the game, :help lists the keys and ZZ quits.";

/// Play a game against a perfect opponent, in the terminal
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, version, display_name = "playcount")]
pub struct Args {
    /// A position, or a descriptor: who starts (+ you, - the computer), variant, size and mode
    #[arg(value_name = "GAME")]
    game: Vec<String>,

    /// The size [default: 16; 4 for marienbad]
    #[arg(short, long, value_name = "N", value_parser = typed::number::<u64>, allow_negative_numbers = true)]
    number: Option<u64>,

    /// trivial (the default), marienbad, grundy or wythoff
    #[arg(short, long, alias = "varient", value_name = "NAME", value_parser = variant)]
    variant: Option<&'static str>,

    /// ttl or take-the-last (the default): the last move wins; ltl or let-the-last: it loses
    #[arg(short = 'w', value_name = "MODE", value_parser = Goal::read)]
    goal: Option<Goal>,

    /// The computer's strategy in FootSteps [default: optimal]
    #[arg(long, value_name = "STRATEGY")]
    against: Option<String>,

    /// default, light, molokai, or one of your own
    #[arg(short, long, aliases = ["colorsheme", "color-sheme", "color-scheme"], value_name = "NAME")]
    pub(super) colorscheme: Option<String>,

    /// Draw in plain ASCII, as happens anyway where the locale is not UTF-8
    #[arg(long)]
    pub(super) ascii: bool,

    /// Start with the tutorial
    #[arg(long)]
    pub(super) tutor: bool,

    /// Print your best wins, and play nothing
    #[arg(long)]
    pub(super) hall_of_fame: bool,

    // Replaces the flag of every command, because `-v` is the variant here.
    /// Tell which engine is chosen and why, if standard error is redirected
    #[arg(long)]
    verbose: bool,
}

impl Args {
    pub(super) fn setup(&self) -> Result<Setup, String> {
        // Each flag is one more part of the descriptor.
        let mut parts = vec![self.game.join(" ")];
        parts.extend(self.variant.map(String::from));
        parts.extend(self.number.map(|size| size.to_string()));
        parts.extend(self.goal.map(|goal| goal.name().to_owned()));
        parts.extend(self.against.iter().map(|strategy| format!("against {strategy}")));
        Setup::described(&parts.join(";"), None)
    }
}

/// Hides the `-` that starts a descriptor behind a space, so that it is not read as a flag.
pub fn rewrite_arguments(arguments: Vec<OsString>) -> Vec<OsString> {
    let rewrite = |argument: OsString| match argument.to_str() {
        Some(text) if text.starts_with('-') && is_descriptor(text) => format!(" {text}").into(),
        _ => argument,
    };
    arguments.into_iter().map(rewrite).collect()
}
