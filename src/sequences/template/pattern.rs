//! A game's notation with arithmetic in place of some numbers. It knows no game's notation.

use std::fmt::Write;

use crate::error::Result;
use crate::typed::{self, Expression};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pattern {
    /// Each expression, after the text that comes before it.
    pieces: Vec<(String, Expression)>,
    ending: String,
}

impl Pattern {
    /// `text` is tidy, and its arithmetic starts no earlier than `body`.
    ///
    /// A stretch of digits, signs and brackets is arithmetic only if it has `m`, `n` or a bracket. So
    /// the edge `0-1` and the code `0.07` stay as they are, and `an` is `a` and then `n`.
    pub fn parse(text: &str, body: usize) -> Result<Self> {
        let (mut pieces, mut copied, mut place) = (Vec::new(), 0, body);
        while let Some(next) = text[place..].chars().next() {
            let stretch = &text[place..place + arithmetic_length(&text[place..])];
            if stretch.contains(['m', 'n', '(', ')']) {
                pieces.push((typed::notation(&text[copied..place])?, Expression::parse(stretch)?));
                copied = place + stretch.len();
            }
            place += stretch.len().max(next.len_utf8());
        }
        Ok(Self { pieces, ending: typed::notation(&text[copied..])? })
    }

    /// The only expression, if it is all that follows the game's name, or its `@`.
    pub fn sole_size(&self) -> Option<&Expression> {
        let [(before, size)] = &self.pieces[..] else { return None };
        (before.ends_with([':', '@']) && self.ending.is_empty()).then_some(size)
    }

    /// The strict notation at these indices.
    pub fn fill(&self, m: u64, n: u64) -> Result<String> {
        let mut text = String::new();
        for (before, expression) in &self.pieces {
            _ = write!(text, "{before}{}", expression.value(m, n)?);
        }
        Ok(text + &self.ending)
    }
}

/// How much of the start of `text` could be arithmetic. Outside brackets `*` and `/` belong to the
/// game, and so does an `e` that follows no number.
fn arithmetic_length(text: &str) -> usize {
    let (mut depth, mut after_number) = (0usize, false);
    let end = text.find(|character: char| {
        let is_number = character.is_ascii_digit() || "mn".contains(character);
        let belongs = is_number
            || depth > 0
            || "+-^_()".contains(character)
            || character == 'e' && after_number;
        depth = (depth + usize::from(character == '(')).saturating_sub((character == ')').into());
        after_number = is_number;
        !belongs
    });
    end.unwrap_or(text.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_keeps_its_own_letters_points_and_signs() {
        for (template, filled) in [
            ("octal:0.6@n", "octal:0.6@7"),
            ("octal:0.07@n,11", "octal:0.07@7,11"),
            ("octal:.007@2n,1e1", "octal:.007@14,10"),
            ("subtraction:2,5,7@n", "subtraction:2,5,7@7"),
            ("subtraction:1,m,m+1@n", "subtraction:1,3,4@7"),
            ("dawson:n", "dawson:7"),
            ("mozes-graph:an", "mozes-graph:a7"),
            ("mozes-graph:dn", "mozes-graph:d7"),
            ("mozes-graph:en", "mozes-graph:e7"),
            ("mozes-graph:b(n+1)", "mozes-graph:b8"),
            ("mozes-graph:a2n", "mozes-graph:a14"),
            ("mozes-graph:e8@-n,1*7", "mozes-graph:e8@-7,1*7"),
            ("mozes-graph:a3@-n,2n,-1", "mozes-graph:a3@-7,14,-1"),
            ("mozes-graph:0-1,1-2,2-0@-n,2n+1,-n", "mozes-graph:0-1,1-2,2-0@-7,15,-7"),
            ("mozes:-1,0*(n-1),2,0*(n-1)", "mozes:-1,0*6,2,0*6"),
        ] {
            let pattern = Pattern::parse(template, template.find(':').unwrap()).unwrap();
            assert_eq!(pattern.fill(3, 7).unwrap(), filled);
        }
    }
}
