//! From options to the canonical form: drop those that are dominated, and bypass those that are
//! reversible. A number is found first, by the simplicity theorem, and so is any other name.

use std::ops::Bound;

use rustc_hash::FxHashSet;

use super::dyadic::Dyadic;
use super::name::{Name, add_ups, up_for};
use super::store::{Id, List, Options, Store};
use crate::error::Result;
use crate::position::{Nimber, Side};

impl Store {
    /// The value of the game with these options, which are canonical themselves.
    pub fn simplify(&mut self, mut options: Options) -> Result<Id> {
        options.iter_mut().for_each(sort_and_dedup);
        // Nimbers dominate nothing, and comparing all pairs of many would be slow.
        if let Some(nimber) = self.as_nimber(&options) {
            return self.named(nimber);
        }
        for side in Side::BOTH {
            self.drop_dominated(&mut options[side as usize], side)?;
        }
        if let Some(&known) = self.forms.get(&options) {
            return Ok(known);
        }
        let value = match self.as_number(&options)? {
            Some(number) => self.named(Name::of_number(number))?,
            None => self.simplify_non_number(&options)?,
        };
        self.remember_form(options, value)
    }

    fn simplify_non_number(&mut self, options: &Options) -> Result<Id> {
        let form = self.push_form(options.clone())?;
        let simple = [self.bypass(form, Side::Left)?, self.bypass(form, Side::Right)?];
        match self.as_ups(&simple)?.or_else(|| self.as_nimber(&simple)) {
            Some(name) => self.named(name),
            None if simple == *options => Ok(form),
            None => self.unnamed(simple),
        }
    }

    /// Keeps the order of `options`, which must all differ.
    fn drop_dominated(&mut self, options: &mut List, side: Side) -> Result<()> {
        let mut best = List::new();
        'options: for &option in options.iter() {
            self.spend(best.len(), 0)?;
            let mut at = 0;
            while let Some(&rival) = best.get(at) {
                if self.is_as_good(side, rival, option)? {
                    continue 'options;
                }
                if self.is_as_good(side, option, rival)? {
                    best.remove(at);
                } else {
                    at += 1;
                }
            }
            best.push(option);
        }
        *options = best;
        Ok(())
    }

    /// The canonical options of `side`. An option is reversible if the opponent has a reply that is
    /// as good for them as the whole `form`, and then the options of that reply take its place.
    fn bypass(&mut self, form: Id, side: Side) -> Result<List> {
        let (mut pending, mut kept) = (self.options(form, side)?, List::new());
        let mut bypassed = FxHashSet::default();
        'options: while let Some(option) = pending.pop() {
            for reply in self.options_against(option, side.other(), form)? {
                if self.is_as_good(side.other(), reply, form)? {
                    if bypassed.insert(reply) {
                        pending.extend(self.options(reply, side)?);
                    }
                    continue 'options;
                }
            }
            kept.push(option);
        }
        sort_and_dedup(&mut kept);
        if !bypassed.is_empty() {
            self.drop_dominated(&mut kept, side)?;
        }
        Ok(kept)
    }

    /// The simplest number that no option of Left's is at least, and none of Right's at most.
    fn as_number(&mut self, options: &Options) -> Result<Option<Dyadic>> {
        let stops = Side::BOTH.map(|side| self.best_stop(&options[side as usize], side));
        if let [Some(left), Some(right)] = stops
            && self.number(left) > self.number(right)
        {
            return Ok(None);
        }
        let mut bounds = [Bound::Unbounded; 2];
        for (side, stop) in Side::BOTH.into_iter().zip(stops) {
            let Some(stop) = stop else { continue };
            bounds[side as usize] = Bound::Included(stop);
            for &option in &options[side as usize] {
                if self.is_as_good(side, option, stop)? {
                    bounds[side as usize] = Bound::Excluded(stop);
                }
            }
        }
        let [low, high] = bounds.map(|bound| bound.map(|stop| self.number(stop)));
        Ok(Dyadic::simplest(low, high))
    }

    /// The mex rule, if both players have the same options, and those are one number plus nimbers.
    fn as_nimber(&self, [left, right]: &Options) -> Option<Name> {
        let first = self.name(*left.first()?).filter(|_| left == right)?;
        let star = |&option: &Id| {
            let name = self.name(option).filter(|it| it.ups == 0 && it.number == first.number)?;
            Some(Nimber::new(name.star))
        };
        let stars: Vec<Nimber> = left.iter().map(star).collect::<Option<_>>()?;
        Some(first.with(0, Nimber::mex(stars).get()))
    }

    /// The name with ups or downs that has just these options, if there is one.
    fn as_ups(&self, options: &Options) -> Result<Option<Name>> {
        for side in Side::BOTH {
            // The player whom the ups do not favour has one option, with one up less.
            let [only] = options[side.other() as usize][..] else { continue };
            let Some(less) = self.name(only).filter(|it| it.ups * up_for(side) >= 0) else {
                continue;
            };
            let name = less.with(add_ups(less.ups, up_for(side))?, less.star ^ 1);
            let (own, wanted) = (&options[side as usize], name.options(side));
            let is_wanted = |&option: &Id| self.name(option).is_some_and(|it| wanted.contains(it));
            if own.len() == wanted.len() && own.iter().all(is_wanted) {
                return Ok(Some(name));
            }
        }
        Ok(None)
    }
}

fn sort_and_dedup(options: &mut List) {
    options.sort_unstable();
    options.dedup();
}
