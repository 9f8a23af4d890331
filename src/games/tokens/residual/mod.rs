//! What is left of a token game: its components, each under a form that forgets its names.
//!
//! Model counters treat a formula in this way (Thurley's sharpSAT; van Bremen and others, *Symmetric
//! component caching*). After each move, [`net`] drops the moves that can never be made again and the
//! places that no longer matter, and the rest falls into components. One whose moves only rule each
//! other out, as in Cram, or only wait for each other, becomes a [`graph`], which is far quicker.
//!
//! Each component gets a [`numbering`] that depends on its shape, and is written out in that order as
//! a [`form`]. Equal forms are therefore the same game. Two forms for one game only cost time.
//!
//! A [`Residual`] is a position like any other, so the engine of sums and the solver do the rest. Its
//! moves are not the user's, and are never reported. [`questions`] offers it to the choice of engine.

mod form;
mod graph;
mod net;
mod numbering;
mod questions;
#[cfg(test)]
mod tests;
#[cfg(feature = "partisan")]
mod value;

use std::cell::RefCell;

use self::form::{Form, Kind, Style};
use self::graph::Graph;
use self::net::Net;
use super::TokenGame;
use crate::error::Result;
use crate::position::Position;

/// Components side by side.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Residual {
    One(Form),
    /// None, or several in the order of their hashes.
    Sum(Vec<Form>),
}

/// A form, read so that its moves can be made.
enum Opened {
    Net(Net),
    Graph(Box<Graph>),
}

thread_local! {
    /// The engines play all the moves of a component in a row, so it is read just once for them.
    static LATEST: RefCell<Option<(Form, Opened)>> = const { RefCell::new(None) };
}

impl TokenGame {
    /// The numbers of the rules that may yet be played, in order, for each independent component.
    ///
    /// No move of one component changes whether a move of another is legal, now or later. A rule that
    /// is in none can never be played again. Only what the rules take, give and need is looked at.
    pub(super) fn live_components(&self) -> Vec<Vec<usize>> {
        let mut components = Vec::new();
        Net::of(self).split(&self.tokens, &mut |component| components.push(component.rules()));
        components
    }
}

impl Residual {
    fn new(game: &TokenGame, style: Style) -> Self {
        let mut all = Self::Sum(Vec::new());
        Net::of(game).split(&game.tokens, &mut |component| component.name(style, &mut all));
        all
    }

    fn forms(&self) -> &[Form] {
        match self {
            Self::One(form) => std::slice::from_ref(form),
            Self::Sum(forms) => forms,
        }
    }

    #[inline]
    fn add(&mut self, form: Form) {
        match self {
            Self::Sum(forms) if forms.is_empty() => *self = Self::One(form),
            Self::Sum(forms) => forms.push(form),
            Self::One(first) => *self = Self::Sum(vec![first.clone(), form]),
        }
    }
}

impl Position for Residual {
    /// A component, and one of its legal moves.
    type Move = (usize, usize);

    fn moves(&self) -> impl Iterator<Item = Self::Move> {
        let forms = self.forms().iter().enumerate();
        forms.flat_map(|(part, form)| (0..form.legal_moves()).map(move |mv| (part, mv)))
    }

    fn play(&self, &(part, mv): &Self::Move) -> Result<Self> {
        let (forms, mut after) = (self.forms(), Self::Sum(Vec::new()));
        let form = &forms[part];
        LATEST.with_borrow_mut(|latest| {
            latest.take_if(|(known, _)| !known.is_copy_of(form));
            let open = || match form.kind() {
                Kind::Conflicts | Kind::Order => Opened::Graph(Graph::read(form)),
                Kind::Net => Opened::Net(Net::read(form)),
            };
            match &latest.get_or_insert_with(|| (form.clone(), open())).1 {
                Opened::Graph(graph) => graph.play(mv, &mut after),
                Opened::Net(net) => net.play(mv, form.style(), &mut after)?,
            }
            Ok(())
        })?;
        forms[..part].iter().chain(&forms[part + 1..]).for_each(|other| after.add(other.clone()));
        if let Self::Sum(forms) = &mut after {
            forms.sort_unstable_by_key(Form::digest);
        }
        Ok(after)
    }

    fn components(&self) -> Option<Vec<Self>> {
        let Self::Sum(forms) = self else { return None };
        Some(forms.iter().cloned().map(Self::One).collect())
    }

    /// By squares, so that a move which leaves several small components goes before one that leaves
    /// a large one.
    fn solver_hint(&self) -> Option<i32> {
        let squares = self.forms().iter().map(|form| form.legal_moves().min(1 << 12).pow(2) as i32);
        Some(squares.fold(0, i32::saturating_add))
    }

    fn heap_bytes(&self) -> usize {
        let list = if let Self::Sum(forms) = self { size_of_val(&forms[..]) } else { 0 };
        list + self.forms().iter().map(Form::heap_bytes).sum::<usize>()
    }
}
