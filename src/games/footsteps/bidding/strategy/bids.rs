//! A distribution over bids, to draw from or to compute with.

use chacha20::rand_core::Rng;
use num_bigint::BigUint;
use num_rational::BigRational;

use crate::error::{Error, Result};
use crate::games::footsteps::bidding::number::Number;
use crate::random::{self, Generator};

/// What a [`Strategy`](super::Strategy) may bid, with exact chances.
///
/// ```
/// use playcount::Context;
/// use playcount::games::footsteps::{Arena, Bids, Entrant, FootSteps, Strategy, View};
///
/// /// Mostly bids 1 or 2, and one time in four bids all.
/// struct Lurker;
///
/// impl Strategy for Lurker {
///     fn bids(&self, view: &View, _: u64) -> playcount::Result<Bids> {
///         Bids::mix([(3, Bids::between(1, 2)), (1, Bids::only(view.own()))])
///     }
/// }
///
/// // On 3 cells one step wins, and only the bid of all beats 5.
/// let (arena, context) = (Arena::new(FootSteps::on_board(9, 9, 3, 0)?), &mut Context::new());
/// let chances = arena.exact_duel(&Entrant::new("lurker", Lurker), &"constant:5".parse()?, context)?;
/// assert_eq!(chances.win().to_string(), "1/4");
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bids(Distribution);

#[derive(Clone, Debug)]
enum Distribution {
    Uniform { low: u64, high: u64 },
    Mix { depth: u32, parts: Vec<(u64, Bids)> },
    Exact(Vec<(u64, BigRational)>),
    Rounded(Vec<(u64, f64)>),
}

impl Bids {
    /// Always `bid`.
    pub fn only(bid: u64) -> Self {
        Self::between(bid, bid)
    }

    /// Each bid from one bound to the other, both included, with the same chance.
    pub fn between(low: u64, high: u64) -> Self {
        Self(Distribution::Uniform { low: low.min(high), high: low.max(high) })
    }

    /// One of `parts`, chosen in proportion to its weight.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid) if no weight is positive, and
    /// [`TooLarge`](crate::ErrorKind::TooLarge) for mixes nested more than 32 deep.
    pub fn mix(parts: impl IntoIterator<Item = (u64, Self)>) -> Result<Self> {
        const MAX_DEPTH: u32 = 32;
        let parts: Vec<_> = parts.into_iter().filter(|(weight, _)| *weight > 0).collect();
        let depths = parts.iter().map(|(_, part)| match part.0 {
            Distribution::Mix { depth, .. } => depth + 1,
            _ => 1,
        });
        match depths.max() {
            None => Err(Error::invalid("a mix of bids needs a part with a positive weight")),
            Some(depth @ ..=MAX_DEPTH) => Ok(Self(Distribution::Mix { depth, parts })),
            Some(_) => Err(Error::too_large(format_args!(
                "mixes of bids nest at most {MAX_DEPTH} deep; list the parts in one mix"
            ))),
        }
    }

    pub(super) fn exact(chances: &[(u64, BigRational)]) -> Self {
        Self(Distribution::Exact(chances.to_vec()))
    }

    pub(super) fn rounded(chances: &[(u64, f64)]) -> Self {
        Self(Distribution::Rounded(chances.to_vec()))
    }

    /// A bid from a purse of `counters`.
    pub(crate) fn draw(&self, counters: u64, generator: &mut Generator) -> u64 {
        let bid = match &self.0 {
            Distribution::Uniform { low, high } => {
                low + below(generator, u128::from(high - low) + 1) as u64
            }
            Distribution::Mix { parts, .. } => {
                return choose(parts, generator).draw(counters, generator);
            }
            Distribution::Exact(chances) => spin(chances, f64::from_exact, generator),
            Distribution::Rounded(chances) => spin(chances, |chance| *chance, generator),
        };
        clamp(bid, counters)
    }

    /// Each bid that can come from a purse of `counters`, in rising order, with its chance.
    pub(in crate::games::footsteps::bidding) fn chances<N: Number>(
        &self,
        counters: u64,
    ) -> Result<Vec<(u64, N)>> {
        Ok(match &self.0 {
            &Distribution::Uniform { low, high } => {
                let (least, most) = (clamp(low, counters), clamp(high, counters));
                let each = N::one() / N::integer(i128::from(high - low) + 1);
                let chance = |bid| {
                    // The lowest and the highest bid also stand for all that are clamped to them.
                    let from = if bid == least { low } else { bid };
                    let to = if bid == most { high } else { bid };
                    match to - from {
                        0 => each.clone(),
                        more => N::integer(i128::from(more) + 1) * &each,
                    }
                };
                (least..=most).map(|bid| (bid, chance(bid))).collect()
            }
            Distribution::Mix { parts, .. } => {
                let total = N::integer(parts.iter().map(|(weight, _)| i128::from(*weight)).sum());
                let mut all: Vec<(u64, N)> = Vec::new();
                for (weight, part) in parts {
                    let share = N::integer((*weight).into()) / &total;
                    let chances = part.chances::<N>(counters)?.into_iter();
                    all.extend(chances.map(|(bid, chance)| (bid, chance * &share)));
                }
                crate::sort::by_key(&mut all, |(bid, _)| *bid);
                all.dedup_by(|(bid, chance), (kept, sum)| {
                    let same = bid == kept;
                    if same {
                        *sum += &*chance;
                    }
                    same
                });
                all
            }
            Distribution::Exact(chances) => {
                chances.iter().map(|(bid, chance)| (*bid, N::from_exact(chance))).collect()
            }
            Distribution::Rounded(chances) => chances
                .iter()
                .map(|&(bid, chance)| Some((bid, N::from_rounded(chance)?)))
                .collect::<Option<_>>()
                .ok_or_else(|| Error::unsupported("rounded chances cannot give an exact result"))?,
        })
    }
}

fn clamp(bid: u64, counters: u64) -> u64 {
    bid.max(1).min(counters)
}

/// A uniform number below `bound`. A sure thing uses no randomness.
fn below(generator: &mut Generator, bound: u128) -> u128 {
    if bound == 1 {
        return 0;
    }
    random::below(generator, &BigUint::from(bound)).try_into().expect("it is below a u128")
}

/// One of `parts`, which are not empty, in proportion to its weight.
pub(super) fn choose<'a, T>(parts: &'a [(u64, T)], generator: &mut Generator) -> &'a T {
    let drawn = below(generator, parts.iter().map(|(weight, _)| u128::from(*weight)).sum());
    let mut passed = 0;
    let chosen = parts.iter().find(|(weight, _)| {
        passed += u128::from(*weight);
        drawn < passed
    });
    &chosen.expect("the draw is below the sum of the weights").1
}

/// One of the bids, by 53 random bits. The last takes up any rounding.
fn spin<N>(chances: &[(u64, N)], round: impl Fn(&N) -> f64, generator: &mut Generator) -> u64 {
    let mut left = (generator.next_u64() >> 11) as f64 / (1u64 << 53) as f64;
    let chosen = chances.iter().find(|(_, chance)| {
        left -= round(chance);
        left < 0.0
    });
    chosen.or(chances.last()).map_or(0, |(bid, _)| *bid)
}
