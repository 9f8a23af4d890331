//! From roles to styles, and from a finished screen to what this terminal can show.

use std::env;

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};

use crate::play::formats::{Role, Scheme};

/// Each symbol that the game draws, above its stand-in.
const SYMBOLS: &str = "─━│╭╮╰╯┬┴┃╎●·▲▼◀▶█▆▀■░♛☠…×−→┼╳";
const STAND_INS: &str = "-=|++++++I:O.^v<>##\"#.WX~x->+x";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colours {
    None,
    Palette,
    All,
}

#[derive(Clone, Copy, Debug)]
pub struct Abilities {
    pub colours: Colours,
    pub unicode: bool,
}

impl Abilities {
    pub fn detect(wants_ascii: bool) -> Self {
        let variable = |name: &str| env::var(name).ok().filter(|value| !value.is_empty());
        let is_dumb = variable("TERM").is_some_and(|name| name == "dumb");
        let colours = match variable("COLORTERM").as_deref() {
            _ if is_dumb || variable("NO_COLOR").is_some() => Colours::None,
            Some("truecolor" | "24bit") => Colours::All,
            _ => Colours::Palette,
        };
        // No locale at all is usual on Windows and in containers, whose terminals show UTF-8.
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        let is_utf8 = locale.is_none_or(|name| name.to_lowercase().contains("utf"));
        Self { colours, unicode: is_utf8 && !is_dumb && !wants_ascii }
    }
}

pub struct Paint<'a> {
    pub scheme: &'a Scheme,
    pub abilities: Abilities,
}

impl Paint<'_> {
    pub fn style(&self, role: Role) -> Style {
        let style = self.scheme.style(role);
        let nearest = |colour| match colour {
            Color::Rgb(r, g, b) => Color::Indexed(nearest_index([r, g, b])),
            other => other,
        };
        let plain = Style { fg: None, bg: None, ..style };
        match (self.abilities.colours, role) {
            (Colours::All, _) => style,
            (Colours::Palette, _) => {
                Style { fg: style.fg.map(nearest), bg: style.bg.map(nearest), ..style }
            }
            (_, Role::Badge | Role::Error | Role::Selected | Role::Chosen) => plain.reversed(),
            (_, Role::Ghost) => plain.dim(),
            _ => plain,
        }
    }

    pub fn span(&self, text: impl AsRef<str>, role: Role) -> Span<'static> {
        Span::styled(crate::shared::text::printable(text.as_ref()), self.style(role))
    }

    /// A line in which backticks mark keys, and `# ` a heading.
    pub fn marked(&self, text: &str, role: Role) -> Line<'static> {
        let (text, role) = text.strip_prefix("# ").map_or((text, role), |rest| (rest, Role::Title));
        let roles = [role, Role::Key].into_iter().cycle();
        text.split('`').zip(roles).map(|(piece, role)| self.span(piece, role)).collect()
    }

    /// Replaces what the terminal cannot show.
    pub fn finish(&self, buffer: &mut Buffer) {
        if self.abilities.unicode {
            return;
        }
        for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
            let mut pairs = SYMBOLS.chars().zip(STAND_INS.chars());
            let found = pairs.find(|pair| cell.symbol().starts_with(pair.0));
            let is_dots = cell.symbol().starts_with(|symbol| ('⠀'..='⣿').contains(&symbol));
            cell.set_char(found.map_or(if is_dots { '.' } else { '?' }, |pair| pair.1));
        }
    }
}

/// The closest of the 240 colours that every 256-colour terminal defines alike.
fn nearest_index(wanted: [u8; 3]) -> u8 {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let rgb = |index: u8| match index - 16 {
        cube @ 0..216 => [cube / 36, cube / 6 % 6, cube % 6].map(level),
        grey => [8 + 10 * (grey - 216); 3],
    };
    let distance = |&index: &u8| -> u32 {
        rgb(index).into_iter().zip(wanted).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    };
    (16..=255).min_by_key(distance).unwrap_or_default()
}
