//! Token games: rules as data. A position is a number of tokens on each of some places. A move takes
//! and gives tokens, and may need places to hold at least or at most so many beforehand: a Petri net
//! with inhibitor arcs.
//!
//! Since the engines can read such rules, counts, censuses and paths reach billions of positions. They
//! also find where a game falls into independent components, and which of those are alike.
//!
//! ```
//! use playcount::games::tokens::{Rule, TokenGame};
//!
//! // Cram: take turns to lay dominoes on a board of four by four.
//! let cells = (0..16).map(|cell| (cell, 1));
//! let across = (0..16).filter(|cell| cell % 4 < 3).map(|cell| (cell, cell + 1));
//! let pairs = across.chain((0..12).map(|cell| (cell, cell + 4)));
//! let cram = TokenGame::new(cells, pairs.map(|(a, b)| Rule::new().take(a, 1).take(b, 1)))?;
//!
//! // A play of eight moves lays one of the 36 tilings, in some order.
//! assert_eq!(playcount::count_by_length(&cram)?[&8], (36u32 * 40320).into());
//! assert_eq!(TokenGame::from_json(&cram.to_json())?, cram);
//! # Ok::<(), playcount::Error>(())
//! ```
//!
//! A position displays as a JSON object of the places that hold tokens, and with `{:#}` as its whole
//! rules file, which is also what it parses from. A move displays as its name, or else its number;
//! [`Rule::name`] says how two moves with one name are told apart.

mod distances;
mod file;
mod goal;
mod json;
mod layers;
mod packed;
mod packing;
mod remaining;
mod residual;
mod rules;
mod sides;
#[cfg(test)]
mod tests;

use std::fmt::{self, Display};
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use num_bigint::BigUint;

pub(super) use self::packed::with_encoding;
pub(super) use self::remaining::plays_left;
use self::rules::Net;
pub use self::rules::{Bounds, Rule};
#[cfg(feature = "sequences")]
use super::AnyPosition;
use super::game::{Game, GameInfo};
use crate::context::Context;
use crate::engines::choice::Reducible;
use crate::engines::plays_left::{Table, Wanted};
use crate::engines::sweep::{Request, Weights, WithEncoding};
use crate::error::{Error, Result, quoted};
use crate::position::{GameKind, Position};
use crate::shortcuts::Shortcuts;

/// A position of a [token game](self), with its rules.
#[derive(Clone)]
pub struct TokenGame {
    net: Arc<Net>,
    tokens: Box<[u32]>,
}

/// A move of a [`TokenGame`]: one of its rules.
#[derive(Clone)]
pub struct Move {
    number: usize,
    name: Option<Arc<String>>,
}

impl TokenGame {
    /// The game at `start`, which names every place. The order of `rules` is the order of the moves.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid), naming a place that is given twice, or that a rule has
    /// and `start` lacks.
    pub fn new<N: Display>(
        start: impl IntoIterator<Item = (N, u32)>,
        rules: impl IntoIterator<Item = Rule>,
    ) -> Result<Self> {
        let mut start = start.into_iter().map(|(place, held)| (place.to_string(), held)).collect();
        let mut rules = rules.into_iter().collect();
        sides::complete(&mut start, &mut rules);
        let (places, tokens): (_, Vec<_>) = start.into_iter().unzip();
        let net = Arc::new(Net::new(places, rules)?);
        net.check_turn(&tokens)?;
        Ok(Self { net, tokens: tokens.into() })
    }

    /// The game whose plays are the linear extensions of a poset on `0..elements`. Each pair of
    /// `relations` has the lower element first; the covers are enough, and a pair (x, x) says nothing.
    /// Move `k` lists element `k`.
    ///
    /// ```
    /// // The subsets of three things.
    /// let covers = (0..8).flat_map(|set| [1, 2, 4].map(|one| (set, set | one)));
    /// let game = playcount::TokenGame::linear_extensions(8, covers)?;
    /// assert_eq!(playcount::count(&game)?, 48u32.into());
    /// # Ok::<(), playcount::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid) for a relation outside the elements or on a cycle, and
    /// [`TooLarge`](crate::ErrorKind::TooLarge) past a million elements.
    pub fn linear_extensions(
        elements: usize,
        relations: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self> {
        let rules = rules::of_poset(elements, &mut relations.into_iter())?;
        Self::new((0..elements).map(|element| (element, 1)), rules)
    }

    /// The names of the places, in the order given.
    pub fn places(&self) -> &[String] {
        &self.net.places
    }

    /// The tokens on each of the [places](Self::places).
    pub fn tokens(&self) -> &[u32] {
        &self.tokens
    }

    /// The same game in another position. A place that is left out holds nothing.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid), naming a place that the game lacks.
    pub fn at<N: Display>(&self, position: impl IntoIterator<Item = (N, u32)>) -> Result<Self> {
        let mut tokens = vec![0; self.tokens.len()];
        for (place, number) in position {
            tokens[self.net.place(&place.to_string())?] = number;
        }
        self.net.check_turn(&tokens)?;
        Ok(self.holding(tokens.into()))
    }

    fn holding(&self, tokens: Box<[u32]>) -> Self {
        Self { net: Arc::clone(&self.net), tokens }
    }

    fn has_rules_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.net, &other.net) || self.net == other.net
    }

    pub(super) fn count_by_recursion(&self) -> Result<BigUint> {
        Err(Error::unsupported("a token game has no textbook recursion; search it instead"))
    }
}

/// A position that may be one of a token game.
pub(super) trait MayHoldTokens: Position + From<TokenGame> {
    fn token_game(&self) -> Option<&TokenGame>;
}

impl MayHoldTokens for TokenGame {
    fn token_game(&self) -> Option<&TokenGame> {
        Some(self)
    }
}

#[cfg(feature = "sequences")]
impl MayHoldTokens for AnyPosition {
    fn token_game(&self) -> Option<&TokenGame> {
        self.downcast_ref()
    }
}

impl Position for TokenGame {
    type Move = Move;

    fn moves(&self) -> impl Iterator<Item = Move> {
        let transitions = self.net.transitions.iter().enumerate();
        let legal = transitions.filter(|(_, transition)| transition.is_enabled(&self.tokens));
        legal.map(|(number, _)| self.net.move_at(number, &self.tokens))
    }

    fn play(&self, mv: &Move) -> Result<Self> {
        let Some(transition) = self.net.transitions.get(mv.number) else {
            return Err(Error::illegal_move(format_args!("the game has no move {}", mv.number)));
        };
        if let Some(effect) = transition.effects.iter().find(|it| !it.admits(self.tokens[it.place]))
        {
            let (place, held) = (quoted(&self.net.places[effect.place]), self.tokens[effect.place]);
            let (side, bound) =
                if held < effect.least { ("least", effect.least) } else { ("most", effect.most) };
            return Err(Error::illegal_move(format_args!(
                "that needs at {side} {bound} on {place}, which holds {held}"
            )));
        }
        let mut tokens = self.tokens.clone();
        for effect in &transition.effects {
            let after = effect.after(tokens[effect.place]);
            tokens[effect.place] = after.ok_or_else(|| self.net.overflow(effect.place))?;
        }
        Ok(self.holding(tokens))
    }

    fn kind(&self) -> GameKind {
        if self.net.turn.is_some() { GameKind::Partisan } else { GameKind::Impartial }
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&*self.tokens)
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

impl Shortcuts for TokenGame {
    #[expect(private_bounds, private_interfaces, reason = "as in the trait")]
    fn with_encoding<W: WithEncoding<Self>>(
        &self,
        request: &Request<Self>,
        work: W,
    ) -> Result<W::Output> {
        with_encoding(request, work)
    }

    #[expect(private_interfaces, reason = "as in the trait")]
    fn plays_left(
        &self,
        wanted: Wanted<'_, Self>,
        context: &mut Context,
    ) -> Result<Option<Table<Self>>> {
        plays_left(self, wanted, context)
    }

    #[expect(private_interfaces, reason = "as in the trait")]
    fn own_weights(&self) -> Weights<Self> {
        self.weights(|mv| Some(mv))
    }

    /// A residual knows nothing of whose move is whose.
    #[expect(private_interfaces, reason = "as in the trait")]
    fn reducible(&self) -> Option<&dyn Reducible> {
        (self.kind() == GameKind::Impartial).then_some(self)
    }
}

impl TokenGame {
    /// Its rules' weights and statistics, for moves in which `inside` finds one of its own.
    pub(super) fn weights<P: Position>(&self, inside: fn(&P::Move) -> Option<&Move>) -> Weights<P> {
        let number = move |mv: &P::Move| inside(mv).expect("the game listed it").number;
        let (net, same) = (Arc::clone(&self.net), Arc::clone(&self.net));
        let weight = move |_: &P, mv: &P::Move| net.transitions[number(mv)].weight.clone();
        let statistic = move |_: &P, mv: &P::Move| same.transitions[number(mv)].statistic;
        Weights { weight: Some(Arc::new(weight)), statistic: Some(Arc::new(statistic)) }
    }
}

impl Game for TokenGame {
    const INFO: &'static [GameInfo] = &[GameInfo {
        name: "tokens",
        example: r#"{"start": {"heap": 10}, "moves": [{"take": {"heap": 1}}, {"take": {"heap": 2}}]}"#,
        summary: "take and give tokens, by rules of your own",
        rules: "Each place holds some tokens. A move takes and gives tokens, and may need places to \
            hold at least or at most so many beforehand.",
        move_help: "a move's name, or else its number, from 0",
    }];
    const IS_LISTED: bool = false;

    /// A move that is not legal is read too, so that `play` can say why it is not.
    fn read_move(&self, text: &str) -> Result<Move> {
        let all = (0..self.net.rules.len())
            .map(|number| Move { number, name: self.net.rules[number].name.clone() });
        let named = self.moves().chain(all).find(|mv| mv.to_string() == text);
        named.ok_or_else(|| Error::invalid(format_args!("the game has no move {}", quoted(text))))
    }
}

impl PartialEq for TokenGame {
    fn eq(&self, other: &Self) -> bool {
        self.tokens == other.tokens && self.has_rules_of(other)
    }
}

impl Eq for TokenGame {}

impl Hash for TokenGame {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.tokens.hash(hasher);
    }
}

impl Display for TokenGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            return f.write_str(&self.to_json());
        }
        let held = self.places().iter().zip(self.tokens.iter().copied());
        f.write_str(&json::object(held.filter(|&(_, tokens)| tokens > 0)))
    }
}

impl fmt::Debug for TokenGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{self}`")
    }
}

impl FromStr for TokenGame {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_json(text)
    }
}

impl Move {
    /// The place of its rule among the game's, from 0.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The [name](Rule::name) of its rule, with its number if an earlier legal move has that name too.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref().map(String::as_str)
    }
}

impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl Eq for Move {}

impl Hash for Move {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.number.hash(hasher);
    }
}

/// One word, with `_` for a name's spaces. `{:#}` gives `number:name`, which is what parses.
impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            None | Some("") => write!(f, "{}", self.number),
            Some(name) if f.alternate() => write!(f, "{}:{name}", self.number),
            Some(name) => {
                f.write_str(&name.replace(|c: char| c.is_whitespace() || c.is_control(), "_"))
            }
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{self}`")
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (number, name) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
        let number = number.parse().map_err(|_| {
            Error::invalid(format_args!("{} does not begin with a rule's number", quoted(text)))
        })?;
        Ok(Self { number, name: name.map(|name| Arc::new(name.into())) })
    }
}
