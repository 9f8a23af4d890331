//! A strategy with a name.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::named::classic_names;
use super::recipe::Recipe;
use super::{Strategy, parse};
use crate::error::{Error, Result};

/// A strategy with a name, to enter in an [`Arena`](crate::games::footsteps::Arena): your own, or
/// one read from text. It displays as its name.
///
/// Below, x and y are one's own and the other's counters, and d is the ball's distance from one's
/// own end. Divisions round down, and k is at least 1.
///
/// | text | bid |
/// | --- | --- |
/// | `random` | uniform in 1..=x |
/// | `fractor:k` | x/k |
/// | `constant:k` | k |
/// | `cautious:k` | max(x − y, k) |
/// | `copycat:k` | max(the other's last bid, k) |
/// | `mountain` | 2, 3, 4, 3, 2 by d (7 cells only) |
/// | `die:k` | uniform in 1..=k |
/// | `inner-mix:1`, `inner-mix:2` | a coin between `fractor:4` and `constant:8` (1) or `die:8` (2) |
/// | `adhoc` | 20, then 5 ever after |
/// | `linear:1` to `linear:4` | 2d; 12 − 2d; 2d − 1; 11 − 2d (7 cells only) |
/// | `random-fractor:k` | uniform in 1..=max(1, x/k) |
/// | `bigger-fractor:k` | x − x/k |
/// | `mixed-fractor` | uniform in x/4..=x/3 |
/// | `script:20,5,5` | those bids, then the minimum |
/// | `optimal` | by the [`Equilibrium`](crate::games::footsteps::Equilibrium), which is exact where it can be |
/// | `inner(1*fractor:4+3*die:8)` | by a part drawn anew each turn |
/// | `outer(1*fractor:4+3*die:8)` | by a part drawn once a game |
/// | `1` to `64` | by that one of the [classic](Self::classic) strategies |
///
/// A script has at most 1,000 bids. Mixes nest at most 8 deep, with at most 256 parts in all and
/// weights from 1 to 10^9, and an inner mix cannot hold an outer one.
///
/// ```
/// use playcount::games::footsteps::Entrant;
///
/// let entrant: Entrant = "Inner(Fractor:4 + 3 * 35)".parse()?;
/// assert_eq!(entrant.to_string(), "inner(1*fractor:4+3*die:8)");
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone)]
pub struct Entrant {
    pub(super) name: Arc<str>,
    pub(super) recipe: Recipe,
}

impl Entrant {
    /// Your own strategy, under `name`.
    ///
    /// ```
    /// use playcount::games::footsteps::{Bids, Entrant, Strategy, View};
    ///
    /// struct Spread;
    /// impl Strategy for Spread {
    ///     fn bids(&self, view: &View, _: u64) -> playcount::Result<Bids> {
    ///         Ok(Bids::only(view.own() / view.distance()))
    ///     }
    /// }
    /// assert_eq!(Entrant::new("spread", Spread).name(), "spread");
    /// ```
    pub fn new(name: &str, strategy: impl Strategy) -> Self {
        Self { name: name.into(), recipe: Recipe::Custom(Arc::new(strategy)) }
    }

    /// The 64 strategies of the Nomignolov project's tournament, in the order of their numbers.
    ///
    /// ```
    /// let classic = playcount::games::footsteps::Entrant::classic();
    /// assert_eq!((classic[0].name(), classic[63].name()), ("random", "mixed-fractor"));
    /// ```
    pub fn classic() -> Vec<Self> {
        classic_names().map(|name| name.parse().expect("the classic names are valid")).collect()
    }

    /// The name. For an entrant read from text, it reads back as the same strategy.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl FromStr for Entrant {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse::strategy(text)
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entrant").field(&self.name).finish()
    }
}
