//! Moves that carry a weight and a statistic, from the caller's closures.

use std::sync::Arc;

use num_bigint::BigInt;

use super::encoding::Encoding;
use super::request::Request;
use super::ring::Factor;
use super::values::Carry;
use crate::engines::path::play_listed;
use crate::position::Position;
use crate::shortcuts::Shortcuts;

pub(crate) type OfMove<P, T> = Arc<dyn Fn(&P, &<P as Position>::Move) -> T + Send + Sync>;

#[derive(Clone)]
pub(crate) struct Weights<P: Position> {
    pub weight: Option<OfMove<P, BigInt>>,
    pub statistic: Option<OfMove<P, i64>>,
}

impl<P: Position> Weights<P> {
    pub const NONE: Self = Self { weight: None, statistic: None };

    pub fn is_empty(&self) -> bool {
        self.weight.is_none() && self.statistic.is_none()
    }

    /// The closures see moves, so the positions are held as they are. Each takes the place of the
    /// game's own.
    pub fn encoding(mut self, request: &Request<P>) -> Encoding<P, P> {
        let own = request.starts[0].shortcuts().own_weights();
        self.weight = self.weight.or(own.weight);
        self.statistic = self.statistic.or(own.statistic.filter(|_| request.reading.by_statistic));
        let carry = Carry::new(request.modulus, self.weight.is_some(), self.statistic.is_some());
        let one = BigInt::from(1);
        let encoding = Encoding::sending(request, move |position: &P, merging, mut sender| {
            let mut is_finished = true;
            for mv in position.moves() {
                let child = merging.key(play_listed(position, &mv)?);
                let weight = self.weight.as_ref().map(|weight| weight(position, &mv));
                let statistic = self.statistic.as_ref().map_or(0, |of| of(position, &mv));
                let (factor, bytes) =
                    (Factor::new(weight.as_ref().unwrap_or(&one), statistic), child.heap_bytes());
                sender.send_times(child, bytes, factor)?;
                is_finished = false;
            }
            Ok(is_finished)
        });
        Encoding { carry, ..encoding }
    }
}
