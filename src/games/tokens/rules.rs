//! The rules of a token game as a user states them, and as the engines read them.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::Move;
use super::sides::TURN;
use crate::engines::ranked::{Effect, Transition};
use crate::error::{Error, Result, quoted};
use crate::position::Side;

const MAX_ELEMENTS: usize = 1_000_000;

/// Places by name, each with a number of tokens. A name may come more than once.
pub(super) type Amounts = Vec<(String, u32)>;

/// The positions in which some places hold at least, and some at most, so many tokens.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Bounds {
    pub(super) at_least: Amounts,
    pub(super) at_most: Amounts,
}

impl Bounds {
    /// Every position.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps those with at least `tokens` on `place`.
    pub fn at_least(mut self, place: impl Display, tokens: u32) -> Self {
        self.at_least.push((place.to_string(), tokens));
        self
    }

    /// Keeps those with at most `tokens` on `place`.
    pub fn at_most(mut self, place: impl Display, tokens: u32) -> Self {
        self.at_most.push((place.to_string(), tokens));
        self
    }
}

/// The builder of one move of a [`TokenGame`](super::TokenGame).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Rule {
    pub(super) name: Option<Arc<String>>,
    pub(super) take: Amounts,
    pub(super) give: Amounts,
    pub(super) bounds: Bounds,
    pub(super) weight: Option<BigInt>,
    pub(super) statistic: Option<i64>,
    pub(super) side: Option<Side>,
}

impl Rule {
    /// A move that is always legal, and changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// It takes `tokens` more from `place`, which must hold them before any are given.
    pub fn take(mut self, place: impl Display, tokens: u32) -> Self {
        self.take.push((place.to_string(), tokens));
        self
    }

    /// It gives `tokens` more to `place`.
    pub fn give(mut self, place: impl Display, tokens: u32) -> Self {
        self.give.push((place.to_string(), tokens));
        self
    }

    /// It needs at least `tokens` on `place` beforehand.
    pub fn at_least(self, place: impl Display, tokens: u32) -> Self {
        Self { bounds: self.bounds.at_least(place, tokens), ..self }
    }

    /// It needs at most `tokens` on `place` beforehand.
    pub fn at_most(self, place: impl Display, tokens: u32) -> Self {
        Self { bounds: self.bounds.at_most(place, tokens), ..self }
    }

    /// It displays as `name`, and not as its number. Rules may share a name. Where several of them
    /// are legal at once, the first keeps it, and each of the others adds its number, as in `up#3`.
    pub fn name(self, name: impl Display) -> Self {
        Self { name: Some(Arc::new(name.to_string())), ..self }
    }

    /// In [`paths`](fn@crate::paths), and no other question, it counts `weight` times.
    pub fn weight(self, weight: impl Into<BigInt>) -> Self {
        Self { weight: Some(weight.into()), ..self }
    }

    /// It adds `statistic` to the sum of [`Paths::by_statistic`](crate::Paths::by_statistic).
    pub fn statistic(self, statistic: i64) -> Self {
        Self { statistic: Some(statistic), ..self }
    }

    /// Only this player may make it.
    ///
    /// If any rule has a side, the game is partisan, and gets one more place, `right_to_move`. That holds
    /// a token during Right's turns, so Left starts unless the start puts one there. A rule without a side
    /// is then for both: it stays as Left's, and Right's copy comes after all the rules.
    pub fn side(self, side: Side) -> Self {
        Self { side: Some(side), ..self }
    }

    /// Leaves each place once in each list, in the order of the game's places.
    fn settle(&mut self, net: &Net) -> Result<()> {
        type Join = fn(u32, u32) -> Option<u32>;
        let Bounds { at_least, at_most } = &mut self.bounds;
        let lists: [(_, Join); 4] = [
            (&mut self.take, u32::checked_add),
            (&mut self.give, u32::checked_add),
            (at_least, |a, b| Some(a.max(b))),
            (at_most, |a, b| Some(a.min(b))),
        ];
        for (amounts, join) in lists {
            let mut joined = BTreeMap::new();
            for (name, tokens) in amounts.drain(..) {
                let place = net.place(&name)?;
                let all = joined.get(&place).map_or(Some(tokens), |(_, old)| join(*old, tokens));
                joined.insert(place, (name, all.ok_or_else(|| net.overflow(place))?));
            }
            amounts.extend(joined.into_values());
        }
        Ok(())
    }
}

/// A rule that displays as an earlier one does.
#[derive(PartialEq)]
pub(super) struct Namesake {
    /// The latest of those earlier rules.
    earlier: usize,
    /// A name that nothing else in the game displays as.
    own_name: Arc<String>,
}

/// The places and the rules of a game, which all its positions share.
#[derive(PartialEq)]
pub(super) struct Net {
    pub places: Vec<String>,
    numbers: FxHashMap<String, usize>,
    pub rules: Vec<Rule>,
    /// One for each rule.
    pub transitions: Vec<Transition>,
    namesakes: Vec<Option<Namesake>>,
    /// The place of the turn, if the moves have sides. Then all of them have.
    pub turn: Option<usize>,
}

impl Net {
    pub fn new(places: Vec<String>, rules: Vec<Rule>) -> Result<Self> {
        let mut numbers = FxHashMap::default();
        for (number, name) in places.iter().enumerate() {
            if numbers.insert(name.clone(), number).is_some() {
                return Err(Error::invalid(format_args!(
                    "the place {} is given twice",
                    quoted(name)
                )));
            }
        }
        let namesakes = namesakes(&rules);
        let turn = rules.first().and_then(|rule| rule.side.and(numbers.get(TURN).copied()));
        let mut net =
            Self { places, numbers, rules: Vec::new(), transitions: Vec::new(), namesakes, turn };
        for (number, mut rule) in rules.into_iter().enumerate() {
            let in_move = |error: Error| error.at(format_args!("move {number}"));
            rule.settle(&net).map_err(in_move)?;
            let mut effects = net.effects(&rule.bounds, &rule.take, &rule.give)?;
            net.add_turn(&rule, &mut effects).map_err(in_move)?;
            net.transitions.push(Transition {
                effects,
                weight: rule.weight.clone().unwrap_or_else(|| 1.into()),
                statistic: rule.statistic.unwrap_or(0),
            });
            net.rules.push(rule);
        }
        Ok(net)
    }

    /// The move by rule `number`, under the name that it has in the position with these `tokens`.
    pub fn move_at(&self, number: usize, tokens: &[u32]) -> Move {
        let namesake = |number: usize| self.namesakes[number].as_ref();
        let is_name_taken = std::iter::successors(namesake(number), |it| namesake(it.earlier))
            .any(|it| self.transitions[it.earlier].is_enabled(tokens));
        let name = match namesake(number) {
            Some(namesake) if is_name_taken => Some(Arc::clone(&namesake.own_name)),
            _ => self.rules[number].name.clone(),
        };
        Move { number, name }
    }

    pub fn place(&self, name: &str) -> Result<usize> {
        self.numbers.get(name).copied().ok_or_else(|| {
            Error::invalid(format_args!("there is no place {} in the start", quoted(name)))
        })
    }

    /// `take` has each place once.
    pub fn effects(&self, bounds: &Bounds, take: &Amounts, give: &Amounts) -> Result<Vec<Effect>> {
        type Amend = fn(&mut Effect, u32);
        let lists: [(_, Amend); 4] = [
            (take, |effect, tokens| (effect.least, effect.change) = (tokens, -i64::from(tokens))),
            (give, |effect, tokens| effect.change += i64::from(tokens)),
            (&bounds.at_least, |effect, tokens| effect.least = effect.least.max(tokens)),
            (&bounds.at_most, |effect, tokens| effect.most = effect.most.min(tokens)),
        ];
        let mut effects = BTreeMap::new();
        for (amounts, amend) in lists {
            for (name, tokens) in amounts {
                let place = self.place(name)?;
                amend(effects.entry(place).or_insert(Effect::idle(place)), *tokens);
            }
        }
        Ok(effects.into_values().collect())
    }

    #[cold]
    pub fn overflow(&self, place: usize) -> Error {
        let (name, most) = (quoted(&self.places[place]), u32::MAX);
        Error::too_large(format_args!("the place {name} would hold more than {most} tokens"))
    }
}

/// For each rule, whether an earlier one displays as it does.
fn namesakes(rules: &[Rule]) -> Vec<Option<Namesake>> {
    let word = |number: usize| Move { number, name: rules[number].name.clone() }.to_string();
    let mut latest = FxHashMap::default();
    let earlier: Vec<_> =
        (0..rules.len()).map(|number| latest.insert(word(number), number)).collect();
    let namesake = |(number, earlier): (usize, Option<usize>)| {
        let earlier = earlier?;
        let mut own_name = format!("{}#{number}", word(number));
        while latest.contains_key(&own_name) {
            own_name.push('#');
        }
        Some(Namesake { earlier, own_name: own_name.into() })
    };
    earlier.into_iter().enumerate().map(namesake).collect()
}

/// An element's place holds a token until the element is listed.
pub(super) fn of_poset(
    elements: usize,
    relations: &mut dyn Iterator<Item = (usize, usize)>,
) -> Result<Vec<Rule>> {
    if elements > MAX_ELEMENTS {
        return Err(Error::too_large("a poset has at most a million elements"));
    }
    let mut rules: Vec<Rule> = (0..elements).map(|element| Rule::new().take(element, 1)).collect();
    let (mut above, mut waits_for) = (vec![Vec::new(); elements], vec![0usize; elements]);
    for (lower, upper) in relations {
        if lower.max(upper) >= elements {
            return Err(Error::invalid(format_args!(
                "the relation {lower} < {upper} is not among the {elements} elements from 0"
            )));
        }
        if lower == upper {
            continue;
        }
        rules[upper].bounds.at_most.push((lower.to_string(), 0));
        above[lower].push(upper);
        waits_for[upper] += 1;
    }
    let mut ready: Vec<usize> = (0..elements).filter(|&element| waits_for[element] == 0).collect();
    while let Some(lower) = ready.pop() {
        for &upper in &above[lower] {
            waits_for[upper] -= 1;
            ready.extend((waits_for[upper] == 0).then_some(upper));
        }
    }
    match waits_for.iter().position(|&waiting| waiting > 0) {
        None => Ok(rules),
        Some(stuck) => {
            Err(Error::invalid(format_args!("the relations have a cycle, at or below {stuck}")))
        }
    }
}
