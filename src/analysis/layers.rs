//! The positions after each number of moves.

use std::collections::HashMap;

use num_bigint::BigUint;

use super::lengths::digit_bytes;
use super::paths::{Item, Paths};
use crate::budget::Budget;
use crate::context::Context;
use crate::engines::path::block;
use crate::engines::sweep::{Layers, Reading, Request};
use crate::error::Result;
use crate::position::Position;

/// For each number of moves, from 0: the positions reached, each with the paths to it.
///
/// The layers come lazily, and stop after the longest play or at [`Paths::to`]. An item is an error,
/// and the last, for the reasons of [`count`](crate::count).
///
/// ```
/// let walk = playcount::FnGame::new(0i32, |&at| [at - 1, at + 1]);
/// let fourth = playcount::layers(&walk).to(4).last().unwrap()?;
/// assert_eq!((fourth.len(), &fourth[&walk.at(0)]), (5, &6u32.into()));
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn layers<P: Position>(position: &P) -> Paths<P, Context, HashMap<P, BigUint>> {
    layers_in(Context::new(), position)
}

impl Context {
    /// [`layers`], with this context's budget.
    pub fn layers<P: Position>(
        &mut self,
        position: &P,
    ) -> Paths<P, &mut Self, HashMap<P, BigUint>> {
        layers_in(self, position)
    }
}

fn layers_in<P: Position, C>(context: C, start: &P) -> Paths<P, C, HashMap<P, BigUint>> {
    let request = Request::new(start, Reading { positions: true, ..Reading::default() });
    Paths::new(context, request, Item::FromLayer(copy_layer))
}

/// Copies the current layer into a map, unless the map would pass the memory limit.
fn copy_layer<P: Position>(
    layers: &mut dyn Layers<P>,
    budget: &Budget,
) -> Result<HashMap<P, BigUint>> {
    let slots = (layers.positions() * 8 / 7).next_power_of_two();
    let mut bytes = slots as f64 * (size_of::<(P, BigUint)>() + 1) as f64;
    budget.check_memory(bytes, "the copy of a layer")?;
    let mut copy = HashMap::with_capacity(layers.positions() as usize);
    layers.for_each(|position, paths| {
        let paths = paths.count();
        bytes += block(position.heap_bytes()) as f64 + digit_bytes(&paths) as f64;
        copy.insert(position.clone(), paths);
        budget.check_memory(bytes, "the copy of a layer").and(budget.check_cancelled())
    })?;
    Ok(copy)
}
