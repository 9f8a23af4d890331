//! From a game of your own to its conjecture, and on to an identity that anyone can check.
//!
//! A king walks to the corner of a board, a step at a time: west, south, or both at once. Its plays
//! from the square (n, n) are the central Delannoy numbers, OEIS A001850.

use playcount::identities::{Identity, equal};
use playcount::sequences::guess::Guesser;
use playcount::{BigInt, Context, Error, Position, Result};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct King(u64, u64);

impl Position for King {
    /// How far it goes west, and how far south.
    type Move = (u64, u64);

    fn moves(&self) -> impl Iterator<Item = (u64, u64)> {
        [(0, 1), (1, 0), (1, 1)]
            .into_iter()
            .filter(|&(west, south)| west <= self.0 && south <= self.1)
    }

    fn play(&self, step: &(u64, u64)) -> Result<Self> {
        if !self.moves().any(|legal| legal == *step) {
            return Err(Error::illegal_move("step one square toward the corner"));
        }
        Ok(Self(self.0 - step.0, self.1 - step.1))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let plays = |n, context: &mut Context| context.count(&King(n, n));

    let guess = Guesser::new().computed(0, &mut Context::new(), plays)?;
    println!("{guess}");

    // The recurrence runs on, far past the terms that it was found from.
    let recurrence = guess.recurrence().ok_or("no recurrence fits")?;
    let (next, last) = (guess.last_index() as u64 + 1, 200);
    let predicted: Vec<BigInt> =
        recurrence.further_terms().take((last + 1 - next) as usize).collect::<Result<_>>()?;

    let identity = Identity::new(
        "king",
        "the king's plays follow the recurrence",
        next..=last,
        |n, context| {
            equal("the search", &BigInt::from(plays(n, context)?), &predicted[(n - next) as usize])
        },
    );
    println!("{}: {}", identity.statement(), identity.check(last)?);
    Ok(())
}
