//! Descriptors such as `+Marienbad;26;ttl`, which also serve as the arguments of `:new`.

use super::{Goal, Side, quoted};
use crate::shared::typed;

/// The four games of Open Allumette, each with one number for its size.
const VARIANTS: [&str; 4] = ["trivial", "marienbad", "grundy", "wythoff"];

/// The name of the variant that `word` spells.
pub fn variant(word: &str) -> Result<&'static str, String> {
    let name = word.trim().to_lowercase().replace("whythoff", "wythoff");
    VARIANTS.into_iter().find(|&variant| variant == name).ok_or_else(|| {
        format!("{} is no variant: type trivial, marienbad, grundy or wythoff", quoted(word))
    })
}

/// The start of this game and size, in the library's notation.
pub fn sized(name: &str, size: u64) -> String {
    if name == "wythoff" { format!("wythoff:{size},{size}") } else { format!("{name}:{size}") }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameChoice {
    /// A variant, or any other word, which may be the name of one of the library's games.
    Name(String),
    Position(String),
}

/// What was said about a game; the rest is left to defaults or to the game before.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Descriptor {
    pub first: Option<Side>,
    pub game: Option<GameChoice>,
    pub size: Option<u64>,
    pub goal: Option<Goal>,
    pub against: Option<String>,
}

/// Whether a program argument is a descriptor, or part of one, even if it looks like a flag.
pub fn is_descriptor(argument: &str) -> bool {
    let signed_game = matches!(split_sign(argument), (Some(_), rest)
        if rest.is_empty() || variant(rest).is_ok() || is_position(rest));
    signed_game || argument.contains(';')
}

fn is_position(word: &str) -> bool {
    word.split_once(':').is_some_and(|(name, _)| {
        name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphabetic() || c == '-')
    })
}

fn split_sign(word: &str) -> (Option<Side>, &str) {
    match (word.strip_prefix('+'), word.strip_prefix(['-', '−'])) {
        (Some(rest), _) => (Some(Side::Person), rest),
        (_, Some(rest)) => (Some(Side::Computer), rest),
        _ => (None, word),
    }
}

impl Descriptor {
    /// Reads parts in any order and case, between semicolons or spaces.
    pub fn read(text: &str) -> Result<Self, String> {
        let mut descriptor = Self::default();
        for field in text.split(';') {
            let field = field.split(':').map(str::trim).collect::<Vec<_>>().join(":");
            let mut words = field.split_whitespace().peekable();
            while let Some(word) = words.next() {
                if is_against(word) {
                    let strategy = words.by_ref().collect::<Vec<_>>().join(" ");
                    fill(&mut descriptor.against, strategy, "the strategy")?;
                    continue;
                }
                let (sign, word) = split_sign(word);
                if let Some(side) = sign {
                    fill(&mut descriptor.first, side, "who starts")?;
                }
                if word.contains(':') {
                    // A position may have spaces around its separators.
                    let mut position = word.to_owned();
                    while let Some(more) = words.next_if(|word| !ends_position(word)) {
                        position.extend([" ", more]);
                    }
                    fill(&mut descriptor.game, GameChoice::Position(position), "the game")?;
                } else if word.starts_with(|c: char| c.is_ascii_digit()) {
                    let size = typed::number(word).map_err(|error| error.to_string())?;
                    fill(&mut descriptor.size, size, "the size")?;
                } else if !word.is_empty() {
                    descriptor.take_word(word)?;
                }
            }
        }
        if text.contains(';') {
            descriptor.first.get_or_insert_default();
        }
        Ok(descriptor)
    }

    fn take_word(&mut self, word: &str) -> Result<(), String> {
        if let Ok(goal) = Goal::read(word) {
            return fill(&mut self.goal, goal, "the mode");
        }
        let name = variant(word).map_or(word.to_lowercase(), String::from);
        let unknown = match &self.game {
            Some(_) if variant(&name).is_err() => quoted(&name),
            Some(GameChoice::Name(earlier)) if variant(earlier).is_err() => quoted(earlier),
            _ => return fill(&mut self.game, GameChoice::Name(name), "the game"),
        };
        Err(format!("{unknown} does not fit: give one game, a size and a mode (ttl or ltl)"))
    }
}

fn is_against(word: &str) -> bool {
    word.trim_start_matches("--").eq_ignore_ascii_case("against")
}

fn ends_position(word: &str) -> bool {
    is_against(word) || Goal::read(word).is_ok() || split_sign(word).1.is_empty()
}

fn fill<T: PartialEq>(slot: &mut Option<T>, value: T, what: &str) -> Result<(), String> {
    if slot.as_ref().is_some_and(|earlier| *earlier != value) {
        return Err(format!("{what} is given twice: keep one, as in +Marienbad;26;ttl"));
    }
    *slot = Some(value);
    Ok(())
}
