//! Finds the components of any token game: what can still happen, and what depends on what.
//!
//! A move is *live* if each place that it needs is within its bounds, or can be taken towards them by
//! a live move. No other move can ever be made. A bound *binds* if live moves can take its place
//! past it, or must bring it there. A place on which no bound binds is dropped, and the places that
//! remain join the live moves into components. All of that takes linear time.
//!
//! The key of a component's form has the tokens of each place, and then the effects of each move, with
//! the legal moves first.

use std::ops::Range;

use super::Residual;
use super::form::{self, Form, Kind, Style};
use super::graph::{Graph, MOST_MOVES, Set, for_each};
use super::numbering::{Numbering, mix};
use crate::engines::ranked::Effect;
use crate::error::{Error, Result};
use crate::games::tokens::TokenGame;
use crate::position::Side;

/// The end of a list, or no number yet.
const NONE: usize = usize::MAX;

/// Places and moves, with nothing else that a rule has but its side.
#[derive(Default)]
pub(super) struct Net {
    tokens: Vec<u32>,
    /// The effects of all moves, and the range of them that each has.
    effects: Vec<Effect>,
    moves: Vec<Range<usize>>,
    /// Lists of the effects on each place: the first, and for each effect its move and the next.
    first_uses: Vec<usize>,
    uses: Vec<(usize, usize)>,
    /// Whether each move is Right's. It is empty if the moves have no sides.
    pub rights: Vec<bool>,
}

/// What the live moves can do to a place.
#[derive(Clone, Copy, Default)]
struct Drift {
    rises: bool,
    falls: bool,
}

/// Some moves of a net, which are independent of all the others, with the places that bind them.
#[derive(Default)]
pub(super) struct Component {
    tokens: Vec<u32>,
    /// Only the bounds that bind.
    effects: Vec<Effect>,
    /// The number of each move in the net, and its effects.
    moves: Vec<(usize, Range<usize>)>,
    /// As in the net, and by its numbers.
    rights: Vec<bool>,
}

impl Net {
    fn with_tokens(tokens: Vec<u32>) -> Self {
        Self { first_uses: vec![NONE; tokens.len()], tokens, ..Self::default() }
    }

    fn add_move(&mut self, effects: impl Iterator<Item = Effect>) {
        let first = self.effects.len();
        for effect in effects {
            let next = std::mem::replace(&mut self.first_uses[effect.place], self.effects.len());
            self.uses.push((self.moves.len(), next));
            self.effects.push(effect);
        }
        self.moves.push(first..self.effects.len());
    }

    /// It leaves out the turn, so either player may move at any time.
    pub fn of(game: &TokenGame) -> Self {
        let mut net = Self::with_tokens(game.tokens.to_vec());
        for (mv, rule) in game.net.transitions.iter().zip(&game.net.rules) {
            net.add_move(mv.effects.iter().copied().filter(|it| Some(it.place) != game.net.turn));
            net.rights.extend(rule.side.map(|side| side == Side::Right));
        }
        net
    }

    /// The inverse of [`Component::form`].
    pub fn read(form: &Form) -> Self {
        let mut key = form.key();
        let mut next = || form::read(&mut key) as u32;
        let (places, moves) = (next(), next());
        let mut net = Self::with_tokens((0..places).map(|_| next()).collect());
        for _ in 0..moves {
            net.add_move((0..next()).map(|_| {
                let (place, least, most) = (next() as usize, next(), next().wrapping_sub(1));
                Effect { place, least, most, change: i64::from(next()) - i64::from(next()) }
            }));
            net.rights.extend(form.style().keeps_sides.then(|| next() == 1));
        }
        net
    }

    fn effects(&self, mv: usize) -> &[Effect] {
        &self.effects[self.moves[mv].clone()]
    }

    /// The effects on `place`, each with its move.
    fn uses(&self, place: usize) -> impl Iterator<Item = (usize, &Effect)> {
        let mut at = self.first_uses[place];
        std::iter::from_fn(move || {
            let (&(mv, next), effect) = (self.uses.get(at)?, &self.effects[at]);
            at = next;
            Some((mv, effect))
        })
    }

    /// Adds to `after` what is left after a legal move.
    pub fn play(&self, mv: usize, style: Style, after: &mut Residual) -> Result<()> {
        let mut tokens = self.tokens.clone();
        for effect in self.effects(mv) {
            let held = effect.after(tokens[effect.place]);
            tokens[effect.place] = held.ok_or_else(|| Error::too_large("a place overflows"))?;
        }
        self.split(&tokens, &mut |component| component.name(style, after));
        Ok(())
    }

    /// Whether each move is live, and what those do to each place.
    fn live(&self, tokens: &[u32]) -> (Vec<bool>, Vec<Drift>) {
        let mut unmet = vec![0usize; self.moves.len()];
        for (effect, &(mv, _)) in self.effects.iter().zip(&self.uses) {
            unmet[mv] += usize::from(!effect.admits(tokens[effect.place]));
        }
        let mut drifts = vec![Drift::default(); tokens.len()];
        let mut fresh = Vec::with_capacity(unmet.len());
        fresh.extend((0..unmet.len()).filter(|&mv| unmet[mv] == 0));
        while let Some(mv) = fresh.pop() {
            for effect in self.effects(mv).iter().filter(|effect| effect.change != 0) {
                let (Drift { rises, falls }, is_gain) =
                    (&mut drifts[effect.place], effect.change > 0);
                if std::mem::replace(if is_gain { rises } else { falls }, true) {
                    continue;
                }
                let held = tokens[effect.place];
                for (other, need) in self.uses(effect.place) {
                    let is_helped = if is_gain { held < need.least } else { held > need.most };
                    if is_helped && need.least <= need.most {
                        unmet[other] -= 1;
                        fresh.extend((unmet[other] == 0).then_some(other));
                    }
                }
            }
        }
        (unmet.into_iter().map(|unmet| unmet == 0).collect(), drifts)
    }

    /// Shows `visit` each component of the position with these `tokens`.
    pub fn split(&self, tokens: &[u32], visit: &mut dyn FnMut(&Component)) {
        // A move waits from when it is found live until it joins a component.
        let (mut is_waiting, drifts) = self.live(tokens);
        // `None` for an effect that neither binds nor changes anything.
        let binding = |effect: &Effect| {
            let (Drift { rises, falls }, held) = (drifts[effect.place], tokens[effect.place]);
            let least = if falls || held < effect.least { effect.least } else { 0 };
            let most = if rises || held > effect.most { effect.most } else { u32::MAX };
            Some(Effect { least, most, ..*effect }).filter(|it| *it != Effect::idle(it.place))
        };
        let mut is_bound = vec![false; tokens.len()];
        for (effect, &(mv, _)) in self.effects.iter().zip(&self.uses) {
            is_bound[effect.place] |= is_waiting[mv] && binding(effect).is_some_and(has_bounds);
        }
        let mut numbers = vec![NONE; tokens.len()];
        let mut part = Component {
            tokens: Vec::with_capacity(tokens.len()),
            effects: Vec::with_capacity(self.effects.len()),
            moves: Vec::with_capacity(self.moves.len()),
            rights: self.rights.clone(),
        };
        let mut found = Vec::with_capacity(self.moves.len());
        for first in 0..self.moves.len() {
            found.extend(std::mem::take(&mut is_waiting[first]).then_some(first));
            while let Some(mv) = found.pop() {
                let start = part.effects.len();
                let effects = self.effects(mv).iter().filter(|effect| is_bound[effect.place]);
                for effect in effects.filter_map(binding) {
                    if numbers[effect.place] == NONE {
                        numbers[effect.place] = part.tokens.len();
                        part.tokens.push(tokens[effect.place]);
                        for (other, effect) in self.uses(effect.place) {
                            if is_waiting[other] && binding(effect).is_some() {
                                is_waiting[other] = false;
                                found.push(other);
                            }
                        }
                    }
                    part.effects.push(Effect { place: numbers[effect.place], ..effect });
                }
                part.moves.push((mv, start..part.effects.len()));
            }
            if !part.moves.is_empty() {
                visit(&part);
                part.tokens.clear();
                part.effects.clear();
                part.moves.clear();
            }
        }
    }
}

fn has_bounds(effect: Effect) -> bool {
    (effect.least, effect.most) != (0, u32::MAX)
}

impl Component {
    /// The numbers of its moves in the net, in order.
    pub fn rules(&self) -> Vec<usize> {
        let mut rules: Vec<usize> = self.moves.iter().map(|&(rule, _)| rule).collect();
        rules.sort_unstable();
        rules
    }

    fn effects(&self, mv: usize) -> &[Effect] {
        &self.effects[self.moves[mv].1.clone()]
    }

    fn is_rights(&self, mv: usize) -> bool {
        self.rights.get(self.moves[mv].0) == Some(&true)
    }

    fn is_met(&self, effect: &Effect) -> bool {
        effect.admits(self.tokens[effect.place])
    }

    pub fn kind(&self) -> Kind {
        self.graph().map_or(Kind::Net, |(kind, _)| kind)
    }

    /// Adds it to `all`.
    pub fn name(&self, style: Style, all: &mut Residual) {
        match self.graph() {
            Some((kind, rows)) => {
                let rights =
                    (0..rows.len()).rfold(0, |all, mv| 2 * all + Set::from(self.is_rights(mv)));
                Graph::name(kind, &rows, rights, style, all);
            }
            None => all.add(self.form(style)),
        }
    }

    /// Its kind of [`Graph`], if it is one, with a row for each move.
    fn graph(&self) -> Option<(Kind, Vec<Set>)> {
        if self.moves.len() > MOST_MOVES {
            None
        } else if self.effects.iter().all(|effect| self.is_met(effect)) {
            Some((Kind::Conflicts, self.conflicts()?))
        } else {
            Some((Kind::Order, self.order()?))
        }
    }

    /// Whether `effect` is within its bounds once its place has changed by so much.
    fn is_met_after(&self, effect: &Effect, change: i64) -> bool {
        let after = i64::from(self.tokens[effect.place]) + change;
        (effect.least.into()..=effect.most.into()).contains(&after)
    }

    /// The moves that each waits for, if each is made once, and nothing else can stop it.
    fn order(&self) -> Option<Vec<Set>> {
        // Each place must belong to one move, which is the only one to change it.
        let mut owners = vec![None; self.tokens.len()];
        for mv in 0..self.moves.len() {
            let mut is_made_once = false;
            for effect in self.effects(mv).iter().filter(|effect| effect.change != 0) {
                let rival = owners[effect.place].replace((mv, effect.change));
                if rival.is_some() || !self.is_met(effect) {
                    return None;
                }
                is_made_once |= !self.is_met_after(effect, effect.change);
            }
            is_made_once.then_some(())?;
        }
        let waits_for = |mv: usize| {
            let mut needs = self.effects(mv).iter().filter(|effect| effect.change == 0);
            needs.try_fold(0, |all: Set, need| {
                let (owner, change) = owners[need.place]?;
                (!self.is_met(need) && self.is_met_after(need, change)).then_some(all | 1 << owner)
            })
        };
        (0..self.moves.len()).map(waits_for).collect()
    }

    /// The moves that each rules out for good, if that is mutual and takes in the move itself, and
    /// moves do nothing else to each other. All are legal now.
    fn conflicts(&self) -> Option<Vec<Set>> {
        let moves = 0..self.moves.len();
        // Each place must go one way only, and even its smallest step must break all the bounds on it.
        let mut steps = vec![0i64; self.tokens.len()];
        for &Effect { place, change, .. } in self.effects.iter().filter(|it| it.change != 0) {
            if steps[place].signum() == -change.signum() {
                return None;
            } else if steps[place] == 0 || change.abs() < steps[place].abs() {
                steps[place] = change;
            }
        }
        let mut bound: Vec<Set> = vec![0; self.tokens.len()];
        for mv in moves.clone() {
            for effect in self.effects(mv).iter().filter(|&&effect| has_bounds(effect)) {
                if self.is_met_after(effect, steps[effect.place]) {
                    return None;
                }
                bound[effect.place] |= 1 << mv;
            }
        }
        let ruled_out_by = |mv: usize| {
            let changes = self.effects(mv).iter().filter(|effect| effect.change != 0);
            changes.fold(0, |all, effect| all | bound[effect.place])
        };
        let rules_out: Vec<Set> = moves.clone().map(ruled_out_by).collect();
        let mut is_mutual = true;
        for mv in moves {
            for_each(rules_out[mv] | 1 << mv, |other| is_mutual &= rules_out[other] >> mv & 1 == 1);
        }
        is_mutual.then_some(rules_out)
    }

    /// It is numbered as a graph whose vertices are the places, and then the moves.
    fn form(&self, style: Style) -> Form {
        let places = self.tokens.len();
        let mut colours = Vec::with_capacity(places + self.moves.len());
        colours.extend(self.tokens.iter().map(|&held| mix(held.into())));
        colours.extend((0..self.moves.len()).map(|mv| 1 + u32::from(self.is_rights(mv))));
        let mut edges = Vec::with_capacity(self.effects.len());
        for mv in 0..self.moves.len() {
            for &Effect { place, least, most, change } in self.effects(mv) {
                let bounds = mix(u64::from(least) << 32 | u64::from(most));
                let label = mix(change.cast_unsigned() ^ u64::from(bounds) << 16) | 1;
                edges.push((place as u32, (places + mv) as u32, label));
            }
        }
        let Numbering { order, mut numbers } = Numbering::new(colours, &edges, style.collides);

        let mut key = Vec::with_capacity(6 * self.effects.len() + 2 * order.len() + 8);
        Form::begin(&mut key, Kind::Net, style);
        let mut write = |number: u32| form::write(&mut key, number.into());
        write(places as u32);
        write(self.moves.len() as u32);
        for (number, &place) in (0..).zip(order.iter().filter(|&&it| (it as usize) < places)) {
            numbers[place as usize] = number;
            write(self.tokens[place as usize]);
        }
        let moves = order.iter().filter_map(|&vertex| (vertex as usize).checked_sub(places));
        let (legal, others): (Vec<usize>, Vec<usize>) =
            moves.partition(|&mv| self.effects(mv).iter().all(|it| self.is_met(it)));
        let mut effects = Vec::new();
        for &mv in legal.iter().chain(&others) {
            effects.extend(self.effects(mv));
            effects.sort_unstable_by_key(|effect: &Effect| numbers[effect.place]);
            write(effects.len() as u32);
            for Effect { place, least, most, change } in effects.drain(..) {
                let (gain, loss) = (change.max(0) as u32, (-change).max(0) as u32);
                [numbers[place], least, most.wrapping_add(1), gain, loss]
                    .into_iter()
                    .for_each(&mut write);
            }
            if style.keeps_sides {
                write(self.is_rights(mv).into());
            }
        }
        let end = key.len();
        Form::new(&mut key, end, legal.len())
    }
}
