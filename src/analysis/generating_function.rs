//! The generating function of a game with finitely many positions, from its transfer matrix.

use std::borrow::BorrowMut;
use std::collections::hash_map::Entry;

use num_bigint::BigInt;
use num_rational::BigRational;
use rustc_hash::FxHashMap;

use super::paths::{PathTerm, Paths};
use super::rows::Rows;
use crate::context::Context;
use crate::engines::answers::Answers;
use crate::engines::path::{block, make_room, play_listed};
use crate::error::{Error, ErrorKind, Result};
use crate::guess::{Edge, GeneratingFunction, TransferMatrix};
use crate::position::Position;
use crate::shortcuts::Shortcuts;

/// Positions between two progress reports.
const REPORT_EVERY: usize = 1 << 10;

#[expect(private_bounds, reason = "sealed")]
impl<P: Position, C: BorrowMut<Context>, T: PathTerm> Paths<P, C, T> {
    /// The sum of term k times xᵏ, for all k, as a quotient of polynomials in lowest terms. It is
    /// proved, not guessed. The game must have finitely many positions, which may repeat.
    ///
    /// It holds every position and move. For a function of order d it then takes some d passes over
    /// the moves for each word of the coefficients.
    ///
    /// ```
    /// // Words in 0 and 1 with no two 1s side by side. The state is the last letter.
    /// let words = playcount::FnGame::new(0, |&last| 0..2 - last);
    /// let function = playcount::paths(&words).generating_function()?;
    /// assert_eq!(function.to_string(), "G.f.: (1+x)/(1-x-x^2)");
    /// # Ok::<(), playcount::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`MemoryLimit`](ErrorKind::MemoryLimit) for too many positions, or endlessly many;
    /// [`TooLarge`](ErrorKind::TooLarge) past the order 20,000; and
    /// [`Unsupported`](ErrorKind::Unsupported) with a depth, a statistic or a modulus.
    pub fn generating_function(mut self) -> Result<GeneratingFunction> {
        let (request, context) = (&self.rows.request, self.context.borrow_mut());
        if request.depth.is_some() || request.modulus.is_some() || request.reading.by_statistic {
            let why = "a generating function takes no depth, statistic or modulus";
            return Err(Error::unsupported(why));
        }
        if request.starts.is_empty() {
            return Err(Error::invalid("there is no start"));
        }
        context.ask_once(|context| {
            let matrix = explore(&self.rows, context).map_err(|error| match error.kind() {
                ErrorKind::MemoryLimit => error.at("the positions are too many, or endless"),
                _ => error,
            })?;
            matrix.generating_function(context.budget())
        })
    }
}

/// Numbers the positions that the starts reach, in breadth-first order, and lists their moves.
fn explore<P: Position>(rows: &Rows<P>, context: &mut Context) -> Result<TransferMatrix> {
    let (request, is_goal) = (&rows.request, rows.request.goal_test());
    let whole = rows.weights.weight.clone().or(request.starts[0].shortcuts().own_weights().weight);
    let weight_of = |position: &P, mv: &P::Move| match (&rows.fractions, &whole) {
        (Some(fractions), _) => (fractions.weight)(position, mv).into_raw(),
        (None, Some(weight)) => (weight(position, mv), 1.into()),
        (None, None) => (1.into(), 1.into()),
    };
    let (mut numbers, mut matrix) = (Answers::<P, u32>::default(), TransferMatrix::default());
    let number = |numbers: &mut Answers<P, u32>, position: P, context: &Context| {
        let (key, next) = (request.merging.key(position), numbers.len() as u32);
        match numbers.get(&key) {
            Some(&known) => Ok(known),
            None => numbers.insert(key, next, 0, context).map(|()| next),
        }
    };
    for (start, times) in request.weighted_starts() {
        matrix.starts.push((number(&mut numbers, start.clone(), context)?, times.into()));
    }
    let mut weights = FxHashMap::<(BigInt, BigInt), u32>::default();
    while let Some(position) = numbers.position(matrix.is_goal.len()).cloned() {
        let from = matrix.is_goal.len();
        if from.is_multiple_of(REPORT_EVERY) {
            context.budget().report(from as u64, None)?;
        }
        for mv in position.moves() {
            let to = number(&mut numbers, play_listed(&position, &mv)?, context)?;
            let weight = match weights.entry(weight_of(&position, &mv)) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    let (numerator, denominator) = new.key().clone();
                    let digits = (numerator.bits() + denominator.bits()) as usize / 8;
                    context.charge(256 + 3 * block(digits))?;
                    matrix.weights.push(BigRational::new(numerator, denominator));
                    *new.insert(matrix.weights.len() as u32 - 1)
                }
            };
            make_room(&mut matrix.edges, context)?;
            matrix.edges.push(Edge { from: from as u32, to, weight });
        }
        make_room(&mut matrix.is_goal, context)?;
        matrix.is_goal.push(is_goal(&position));
    }
    Ok(matrix)
}
