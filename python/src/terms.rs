//! One question at many positions of a game, in one context, so that each gains from those before it.

use playcount::{BigUint, Context, ErrorKind, Mode, Player, Position, Result};
use pyo3::prelude::*;

use crate::error::invalid;
use crate::subject::{Reach, Subject, count_in_memory};

type Question<P> = fn(&P, &mut Context, Option<u64>) -> Result<BigUint>;

/// The quantity named `of`, at each of `starts`. A winner is 1 for the first player, and 2 for the second.
pub fn at_each<S: Subject>(
    subject: &S,
    py: Python<'_>,
    starts: Vec<Bound<'_, PyAny>>,
    of: &str,
    modulus: Option<u64>,
) -> PyResult<Vec<BigUint>> {
    let (reach, question) = question(of)?;
    let starts: Vec<_> = starts.into_iter().map(|it| subject.read(it)).collect::<PyResult<_>>()?;
    subject.ask(py, reach, move |context, _| {
        let term = |(earlier, start)| match question(start, context, modulus) {
            // Asked again, the context drops what the earlier terms have left in it.
            Err(error) if earlier > 0 && error.kind() == ErrorKind::MemoryLimit => {
                question(start, context, modulus)
            }
            term => term,
        };
        starts.iter().enumerate().map(term).collect()
    })
}

fn question<P: Position>(of: &str) -> PyResult<(Reach, Question<P>)> {
    Ok(match of {
        "plays" => (Reach::COUNT, count_in_memory),
        "shortest" => (Reach::COUNT, |it, context, _| Ok(context.lengths(it)?.shortest().into())),
        "longest" => (Reach::COUNT, |it, context, _| Ok(context.lengths(it)?.longest().into())),
        "ends" => (Reach::SEARCH, |it, context, _| Ok(context.ends(it)?.count().clone())),
        "nim-value" => (Reach::SEARCH, |it, context, _| Ok(context.nim_value(it)?.get().into())),
        "winner" => (Reach::SEARCH, |it, context, _| {
            Ok(if context.winner(it, Mode::Normal)? == Player::First { 1u32 } else { 2 }.into())
        }),
        _ => return Err(invalid(format_args!("there is no quantity {of:?}"))),
    })
}
