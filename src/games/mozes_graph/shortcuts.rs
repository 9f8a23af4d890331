//! What Mozes' game on a graph can answer without a search, and how a sweep holds its positions.

use num_bigint::BigUint;

use super::MozesGraph;
use super::graph::Shape;
use super::state::{Numbers, State};
use crate::arith::Product;
use crate::context::Context;
use crate::engines::sweep::{Encoding, Request, WithEncoding};
use crate::error::Result;
use crate::games::mozes;
use crate::position::{Ends, Lengths, Position};
use crate::shortcuts::Shortcuts;

impl Shortcuts for MozesGraph {
    #[expect(private_bounds, private_interfaces, reason = "as in the trait")]
    fn with_encoding<W: WithEncoding<Self>>(
        &self,
        request: &Request<Self>,
        work: W,
    ) -> Result<W::Output> {
        work.run(Self::amend(Encoding::plain(request), &Vec::from_iter(&request.starts)))
    }

    #[inline]
    fn count(&self, modulus: Option<u64>, context: &mut Context) -> Result<Option<BigUint>> {
        self.formula(context)?.map(|formula| formula.value(modulus, context.budget())).transpose()
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        Ok(Some(Lengths::fixed(self.course().length.into())))
    }

    fn ends(&self, _: &mut Context) -> Result<Option<Ends<Self>>> {
        Ok(Some(Ends::single(Self(State::new(self.graph(), self.course().end)))))
    }
}

impl MozesGraph {
    /// The plays, if they need no search. A sweep asks this of every position.
    #[inline]
    fn formula(&self, context: &mut Context) -> Result<Option<Product>> {
        let rules = self.0.rules();
        let along = |order: &[usize]| -> Numbers {
            let numbers = self.0.numbers();
            order.iter().map(|&vertex| numbers[vertex]).collect()
        };
        let size = rules.neighbours.len();
        match &rules.shape {
            Shape::Paths(paths) => {
                mozes::sorting::plays_on_paths(paths.iter().map(|path| along(path)), context)
            }
            Shape::Ring(order) => mozes::plays_on_ring(&along(order), context),
            // Haiman's theorem: the longest element of Bₙ has a word for each square tableau.
            Shape::Other if rules.family == Some('b') && self.moves().count() == size => {
                Ok(Some(mozes::transition::tableaux(&vec![size; size])))
            }
            Shape::Other => Ok(None),
        }
    }

    /// Tells a sweep from `starts` whether any position may have a formula, and how to store one.
    pub(in crate::games) fn amend<P>(
        encoding: Encoding<P, Self>,
        starts: &[&Self],
    ) -> Encoding<P, Self> {
        let may_have_formula = |start: &&Self| {
            !matches!(start.0.rules().shape, Shape::Other) || start.0.rules().family == Some('b')
        };
        Encoding {
            has_shortcuts: starts.iter().any(may_have_formula),
            // The notation of a position repeats the graph, and reading it follows a whole play.
            #[cfg(feature = "serde")]
            codec: (starts.iter().all(|start| start.graph() == starts[0].graph()))
                .then(|| std::sync::Arc::new(starts[0].graph()) as _),
            ..encoding
        }
    }
}
