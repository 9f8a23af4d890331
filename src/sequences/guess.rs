//! Formulas for a sequence or a template: all of [`crate::guess`], and [`Guesser::source`].

use num_bigint::BigUint;

use super::source::Source;
use crate::context::Context;
use crate::error::Result;
#[doc(no_inline)]
pub use crate::guess::*;

impl Guesser {
    /// The conjectures for a sequence or template, from the index `first` on.
    ///
    /// # Errors
    /// Those of [`Guesser::terms`] and [`Source::for_each_term`]. Without a last index, a term that
    /// cannot be had is an error only if it is the first; otherwise see [`Guess::stopped`].
    pub fn source(self, first: u64, source: &Source, context: &mut Context) -> Result<Guess> {
        self.gather(first, context, &mut |indices, context, receive| {
            let receive = |_, term| receive(BigUint::from(term).into());
            source.for_each_term(indices, self.modulus, context, receive)
        })
    }
}
