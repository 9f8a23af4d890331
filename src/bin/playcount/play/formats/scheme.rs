//! Colour schemes: a strict subset of CSS, described in `docs/formats.md`.

use ratatui::style::{Color, Modifier, Style};

use super::{document, quoted};

macro_rules! roles {
    ($($role:ident $selector:literal,)*) => {
        /// What a part of the screen is. A scheme styles each by its selector.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Role { $($role),* }

        pub const SELECTORS: &[&str] = &[$($selector),*];
    };
}

roles! {
    Body "body",
    Border "border",
    Title "title",
    Muted "muted",
    Key "key",
    Person "person",
    Computer "computer",
    Bar "bar",
    Badge "badge",
    Error "error",
    Selected "selected",
    Match "match",
    Head "head",
    Ghost "ghost",
    Takeable "takeable",
    Chosen "chosen",
    Flame "flame",
    Crown "crown",
    Skull "skull",
    Chip "chip",
    Chocolate "chocolate",
    Win "win",
    Loss "loss",
}

/// What ends a list of selectors, or a declaration.
const MARKS: [char; 3] = ['{', ';', '}'];

/// The terminal's own first eight colours; `bright-` before a name gives the next eight.
const COLOUR_NAMES: [&str; 8] =
    ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scheme([Style; SELECTORS.len()]);

impl Scheme {
    pub fn style(&self, role: Role) -> Style {
        self.0[role as usize]
    }

    /// This scheme with the rules of a file on top. An error gives the line and the cause.
    pub fn with_rules(mut self, bytes: &[u8]) -> Result<Self, String> {
        let css = without_comments(&document::text(bytes))?;
        let mut next_line = 1;
        // The line on which the open rule starts, and the roles that it styles.
        let mut rule: Option<(usize, Vec<usize>)> = None;
        for piece in css.split_inclusive(MARKS) {
            next_line += newlines(piece);
            let line = next_line - newlines(piece.trim_start());
            let text = piece.trim_end_matches(MARKS).trim();
            match (&rule, piece.chars().last()) {
                (None, Some('{')) => {
                    let roles: Result<_, _> = text.split(',').map(str::trim).map(role).collect();
                    rule = Some((line, roles.map_err(|cause| at(line, cause))?));
                }
                (None, _) if piece.trim().is_empty() => {}
                (None, _) => return Err(at(line, format!("expected `{{` after {}", quoted(text)))),
                (Some((_, roles)), Some(end @ (';' | '}'))) => {
                    for &role in roles.iter().filter(|_| !text.is_empty()) {
                        declare(&mut self.0[role], text).map_err(|cause| at(line, cause))?;
                    }
                    rule = rule.filter(|_| end == ';');
                }
                (Some(_), _) => break,
            }
        }
        rule.map_or(Ok(self), |(opened, _)| Err(at(opened, "this rule has no closing `}`")))
    }
}

fn newlines(text: &str) -> usize {
    text.matches('\n').count()
}

fn at(line: usize, cause: impl std::fmt::Display) -> String {
    format!("line {line}: {cause}")
}

/// Drops the comments but keeps their line ends, so that line numbers hold.
fn without_comments(mut css: &str) -> Result<String, String> {
    let mut kept = String::new();
    while let Some((before, rest)) = css.split_once("/*") {
        kept += before;
        let (comment, after) = rest
            .split_once("*/")
            .ok_or_else(|| at(newlines(&kept) + 1, "this comment has no closing `*/`"))?;
        kept.extend(comment.matches('\n').chain([" "]));
        css = after;
    }
    Ok(kept + css)
}

fn role(selector: &str) -> Result<usize, String> {
    let name = selector.strip_prefix('.').unwrap_or(selector);
    SELECTORS.iter().position(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
        format!("{} is no selector (:help colorscheme lists them)", quoted(selector))
    })
}

fn declare(style: &mut Style, declaration: &str) -> Result<(), String> {
    let declaration = declaration.to_lowercase();
    let Some((property, value)) = declaration.split_once(':') else {
        return Err(format!("expected `property: value`, not {}", quoted(&declaration)));
    };
    let (property, value) = (property.trim(), value.trim());
    if value.contains(':') {
        return Err(format!("a `;` is missing after the value of {}", quoted(property)));
    }
    // Turns on the one of `modifiers` that the value names. The last of `values` turns on none.
    let mut choose = |values: &[&str], modifiers: &[Modifier]| {
        if !values.contains(&value) {
            return Err(format!("{property} takes {}, not {}", values.join(" or "), quoted(value)));
        }
        for (&name, &modifier) in values.iter().zip(modifiers) {
            style.add_modifier.set(modifier, name == value);
        }
        Ok(())
    };
    let known = "color, background, font-weight, font-style or text-decoration";
    match property {
        "color" => style.fg = Some(colour(value)?),
        "background" | "background-color" => style.bg = Some(colour(value)?),
        "font-weight" => choose(&["bold", "lighter", "normal"], &[Modifier::BOLD, Modifier::DIM])?,
        "font-style" => choose(&["italic", "normal"], &[Modifier::ITALIC])?,
        "text-decoration" => choose(&["underline", "none"], &[Modifier::UNDERLINED])?,
        _ => return Err(format!("{} is no property: use {known}", quoted(property))),
    }
    Ok(())
}

fn colour(value: &str) -> Result<Color, String> {
    let colour = named_colour(value).or_else(|| hex_colour(value)).or_else(|| called_colour(value));
    let known = "#rrggbb, rgb(r, g, b), ansi(n) or red, blue...";
    colour.ok_or_else(|| format!("{} is no colour: use {known}", quoted(value)))
}

fn named_colour(name: &str) -> Option<Color> {
    let (base, name) = match name {
        "default" => return Some(Color::Reset),
        "gray" | "grey" => (8, "black"),
        _ => name.strip_prefix("bright-").map_or((0, name), |name| (8, name)),
    };
    (base..).zip(COLOUR_NAMES).find(|entry| entry.1 == name).map(|entry| Color::Indexed(entry.0))
}

fn hex_colour(value: &str) -> Option<Color> {
    let digits = value.strip_prefix('#')?.chars().map(|c| c.to_digit(16).map(|digit| digit as u8));
    match digits.collect::<Option<Vec<u8>>>()?[..] {
        [r, g, b] => Some(Color::Rgb(17 * r, 17 * g, 17 * b)),
        [r1, r0, g1, g0, b1, b0] => Some(Color::Rgb(16 * r1 + r0, 16 * g1 + g0, 16 * b1 + b0)),
        _ => None,
    }
}

fn called_colour(value: &str) -> Option<Color> {
    let (function, arguments) = value.strip_suffix(')')?.split_once('(')?;
    let numbers = arguments.split([',', ' ']).filter(|number| !number.is_empty());
    match (function, &numbers.map(|n| n.parse::<u8>().ok()).collect::<Option<Vec<_>>>()?[..]) {
        ("rgb", &[r, g, b]) => Some(Color::Rgb(r, g, b)),
        ("ansi", &[index]) => Some(Color::Indexed(index)),
        _ => None,
    }
}
