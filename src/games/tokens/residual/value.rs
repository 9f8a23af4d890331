//! The value of a token game, from components whose forms say whose each move is.

use std::fmt;

use super::Residual;
use super::form::{Form, Kind, Style};
use super::graph::Graph;
use super::net::Net;
use crate::context::Context;
use crate::error::Result;
use crate::games::tokens::TokenGame;
use crate::partisan::{PartisanGame, TwoSided, Value, value_of};
use crate::position::{Position, Side};

/// If its moves have no [sides](crate::games::tokens::Rule::side), its value is its nim-value.
impl PartisanGame for TokenGame {
    fn value_in(&self, context: &mut Context) -> Result<Value> {
        if self.net.turn.is_none() {
            return context.nim_value(self).map(Value::from);
        }
        value_of(Residual::new(self, Style { keeps_sides: true, ..Style::default() }), context)
    }
}

impl TwoSided for Residual {
    fn options(&self, side: Side, add: &mut dyn FnMut(Self)) -> Result<()> {
        let rights = self.forms().iter().flat_map(legal_rights);
        let mut own = self.moves().zip(rights).filter(|&(_, it)| it == (side == Side::Right));
        own.try_for_each(|(mv, _)| self.play(&mv).map(&mut *add))
    }

    /// A form has forgotten the names of its places.
    fn show(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a position")
    }
}

/// Whether each legal move of `form` is Right's.
fn legal_rights(form: &Form) -> Vec<bool> {
    if form.kind() == Kind::Net {
        return Net::read(form).rights[..form.legal_moves()].to_vec();
    }
    let graph = Graph::read(form);
    (0..form.legal_moves()).map(|mv| graph.is_rights(mv)).collect()
}
