//! The trivial game, Nim, Wythoff's game and Grundy's game.

mod catalogue;
mod counts;
mod limits;
mod notation;
mod perfect_play;

/// Runs `$body` with `$position` read from `$text`, if that names a game of the family.
macro_rules! with_position {
    ($text:expr, |$position:ident| $body:expr) => {{
        use playcount::games::{grundy::Grundy, nim::Nim, trivial::Trivial, wythoff::Wythoff};
        let text: &str = &$text;
        match text.split(':').next().unwrap() {
            "trivial" => text.parse().map(|$position: Trivial| Some($body)).unwrap(),
            "nim" | "marienbad" => text.parse().map(|$position: Nim| Some($body)).unwrap(),
            "wythoff" => text.parse().map(|$position: Wythoff| Some($body)).unwrap(),
            "grundy" => text.parse().map(|$position: Grundy| Some($body)).unwrap(),
            _ => None,
        }
    }};
}
use with_position;
