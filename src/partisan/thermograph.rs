//! Thermographs, means and temperatures (Siegel, section II.5).
//!
//! Cooling by t charges t for each move. Left's *scaffold* is the best that she gets by moving: the
//! highest right wall of her options, less t. Right's is the mirror image. The walls follow the
//! scaffolds up to the temperature, where they meet, and are a vertical mast from there.
//!
//! Here each line is seen by its own player, so Right's are negated, and one rule serves both.

use num_rational::BigRational;
use rustc_hash::FxHashMap;

use super::dyadic::Dyadic;
use super::store::{Id, Store};
use super::value::Value;
use crate::budget::Budget;
use crate::context::Context;
use crate::error::Result;
use crate::position::Side;

/// The stops of a value as it is cooled, for each temperature from −1 on.
///
/// ```
/// use playcount::partisan::Value;
///
/// let graph = "{2|-1/2}".parse::<Value>()?.thermograph()?;
/// let corners: Vec<_> = graph.left.iter().map(|(t, stop)| format!("{stop} at {t}")).collect();
/// assert_eq!(corners, ["3 at -1", "3/4 at 5/4"]);
/// assert!(graph.to_svg().starts_with("<svg"));
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Thermograph {
    /// The corners of the left wall, each a temperature and the left stop there. The first is at −1,
    /// and the last is the foot of the mast. The wall is straight between them.
    pub left: Vec<(BigRational, BigRational)>,
    /// The same for the right wall.
    pub right: Vec<(BigRational, BigRational)>,
    /// Where the mast stands.
    pub mean: BigRational,
    /// Where the mast begins.
    pub temperature: BigRational,
}

impl Value {
    /// What each of many copies is worth on average.
    ///
    /// # Errors
    /// [`MemoryLimit`](crate::ErrorKind::MemoryLimit) past the default limit.
    pub fn mean(&self) -> Result<BigRational> {
        Ok(walls(self, Base::Zero, &Budget::new())?.mast.worth.to_rational())
    }

    /// How urgent it is to move: −1/2^k for a number whose denominator is 2^k, and so −1 for an
    /// integer. Any other value has 0 or more.
    ///
    /// # Errors
    /// Those of [`Value::mean`].
    pub fn temperature(&self) -> Result<BigRational> {
        if let Some(number) = self.number() {
            return Ok(number.temperature().to_rational());
        }
        Ok(walls(self, Base::Zero, &Budget::new())?.mast.heat.to_rational())
    }

    /// Its thermograph.
    ///
    /// # Errors
    /// Those of [`Value::mean`].
    pub fn thermograph(&self) -> Result<Thermograph> {
        Context::new().thermograph(self)
    }
}

impl Context {
    /// [`Value::thermograph`], with this context's budget.
    ///
    /// # Errors
    /// [`MemoryLimit`](crate::ErrorKind::MemoryLimit) or [`Cancelled`](crate::ErrorKind::Cancelled).
    pub fn thermograph(&mut self, value: &Value) -> Result<Thermograph> {
        let Walls { lines, mast } = walls(value, Base::MinusOne, self.budget())?;
        let (temperature, mean) = (mast.heat.to_rational(), mast.worth.to_rational());
        let [left, right] = Side::BOTH.map(|side| {
            let below = lines[side as usize].iter().take_while(|corner| corner.heat < mast.heat);
            let point =
                |it: &Corner| (it.heat.to_rational(), seen_by(side, &it.worth).to_rational());
            below.map(point).chain([(temperature.clone(), mean.clone())]).collect()
        });
        Ok(Thermograph { left, right, mean, temperature })
    }
}

/// The lowest temperature that is wanted. From 0 on, every name is a bare mast.
#[derive(Clone, Copy, PartialEq)]
enum Base {
    Zero,
    MinusOne,
}

/// From this `heat` to the next corner's, the line stays at `worth`, or falls as fast as the heat rises.
#[derive(Clone)]
struct Corner {
    heat: Dyadic,
    worth: Dyadic,
    falls: bool,
}

type Line = Vec<Corner>;

struct Walls {
    lines: [Line; 2],
    /// The foot of the mast, as Left sees it.
    mast: Corner,
}

fn seen_by(side: Side, worth: &Dyadic) -> Dyadic {
    if side == Side::Left { worth.clone() } else { -worth }
}

fn walls(value: &Value, base: Base, budget: &Budget) -> Result<Walls> {
    let store = &mut Store::new(budget);
    let (root, mut known) = (store.import(value)?, FxHashMap::<Id, Walls>::default());
    let mut pending = vec![root];
    while let Some(&id) = pending.last() {
        if known.contains_key(&id) {
            pending.pop();
            continue;
        }
        let walls = match store.name(id) {
            Some(name) if base == Base::Zero || name.is_number() && name.number.is_integer() => {
                let heat = Dyadic::new(if base == Base::Zero { 0 } else { -1 }, 0);
                let mast = Corner { heat, worth: name.number.clone(), falls: false };
                Walls::below(Default::default(), mast)
            }
            name => {
                // More than two ups, or a nimber past *2, change nothing in the walls.
                let small = name.map(|name| name.with(name.ups.clamp(-2, 2), name.star.min(2)));
                let alike = small.map_or(Ok(id), |name| store.named(name))?;
                let options =
                    [store.options(alike, Side::Left)?, store.options(alike, Side::Right)?];
                let waiting = pending.len();
                pending.extend(options.iter().flatten().filter(|it| !known.contains_key(it)));
                if pending.len() > waiting {
                    continue;
                }
                Walls::between(Side::BOTH.map(|side| {
                    let replies = options[side as usize].iter().map(|it| &known[it].lines);
                    let each = replies.map(|lines| scaffold(&lines[side.other() as usize]));
                    each.reduce(|a, b| highest(&a, &b)).expect("only an integer lacks options")
                }))
            }
        };
        let corners = walls.lines.iter().flatten();
        let bytes = |it: &Corner| {
            2 * size_of::<Corner>() as u64 + it.worth.heap_bytes() + it.heat.heap_bytes()
        };
        store.spend(corners.clone().count(), corners.map(bytes).sum())?;
        known.insert(id, walls);
    }
    Ok(known.remove(&root).expect("the root comes last"))
}

impl Walls {
    /// The walls that follow `scaffolds` until those meet.
    fn between(scaffolds: [Line; 2]) -> Self {
        let meeting = stretches(&scaffolds[0], &scaffolds[1]).find_map(|(left, right, end)| {
            let gap = &left.worth + &right.worth;
            let rise = match (left.falls, right.falls) {
                _ if gap == Dyadic::default() => gap,
                (false, false) => return None,
                (true, true) => gap.half(),
                _ => gap,
            };
            let heat = &left.heat + &rise;
            end.is_none_or(|end| heat <= *end).then(|| left.at(&heat))
        });
        let mast = Corner { falls: false, ..meeting.expect("both scaffolds fall in the end") };
        Self::below(scaffolds, mast)
    }

    /// The walls that follow `lines` up to `mast`.
    fn below(mut lines: [Line; 2], mast: Corner) -> Self {
        for (side, line) in Side::BOTH.into_iter().zip(&mut lines) {
            line.retain(|corner| corner.heat < mast.heat);
            turn(line, Corner { worth: seen_by(side, &mast.worth), ..mast.clone() });
        }
        Self { lines, mast }
    }
}

impl Corner {
    /// The point of its stretch at `heat`.
    fn at(&self, heat: &Dyadic) -> Self {
        let worth =
            if self.falls { &self.worth - &(heat - &self.heat) } else { self.worth.clone() };
        Self { heat: heat.clone(), worth, falls: self.falls }
    }
}

/// Adds `corner`, unless the line goes straight on there.
fn turn(line: &mut Line, corner: Corner) {
    if line.last().is_none_or(|last| last.falls != corner.falls) {
        line.push(corner);
    }
}

/// What a player gets by a move to an option in which the opponent has this `wall`.
fn scaffold(wall: &Line) -> Line {
    let taxed = |Corner { heat, worth, falls }: &Corner| Corner {
        heat: heat.clone(),
        worth: -&(worth + heat),
        falls: !falls,
    };
    wall.iter().map(taxed).collect()
}

fn highest(first: &Line, second: &Line) -> Line {
    let mut line = Line::new();
    for (mut high, mut low, end) in stretches(first, second) {
        if (&high.worth, !high.falls) < (&low.worth, !low.falls) {
            std::mem::swap(&mut high, &mut low);
        }
        let crossing = &high.heat + &(&high.worth - &low.worth);
        let crosses = high.falls && !low.falls && end.is_none_or(|end| crossing < *end);
        turn(&mut line, high);
        if crosses {
            turn(&mut line, low.at(&crossing));
        }
    }
    line
}

/// Each stretch on which both lines are straight: their points at its start, and its end if it has one.
fn stretches<'a>(
    first: &'a Line,
    second: &'a Line,
) -> impl Iterator<Item = (Corner, Corner, Option<&'a Dyadic>)> {
    let mut heats: Vec<&Dyadic> = first.iter().chain(second).map(|corner| &corner.heat).collect();
    heats.sort_unstable();
    heats.dedup();
    (0..heats.len()).map(move |at| {
        let heat = heats[at];
        let point = |line: &Line| line[line.partition_point(|it| it.heat <= *heat) - 1].at(heat);
        (point(first), point(second), heats.get(at + 1).copied())
    })
}
