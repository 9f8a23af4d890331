//! A canonical form that stands by itself, and what can be asked of it.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Neg, Sub};
use std::sync::Arc;

use num_bigint::BigUint;
use num_rational::BigRational;
use rustc_hash::FxHashMap;

use super::dyadic::Dyadic;
use super::name::Name;
use super::store::{Id, List, Options, Store};
use crate::budget::Budget;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::position::{Nimber, Side};

/// The value of a finite game in normal play, held as its canonical form.
///
/// Two values are equal just when either can stand for the other in any sum. The order is partial:
/// `g > h` says that Left wins `g - h` whoever starts, and if the first player wins it, no comparison
/// holds. A sum may be far larger than its parts, so `+` and `-` give a [`Result`].
///
/// ```
/// use playcount::{Side, partisan::{OutcomeClass, Value}};
///
/// let [up, star]: [Value; 2] = ["{0|*}".parse()?, "{0|0}".parse()?];
/// assert!(up > Value::from(0) && up.partial_cmp(&star).is_none());
/// let both = (&up + &star)?;
/// assert_eq!((both.to_string().as_str(), both.outcome()), ("^*", OutcomeClass::First));
/// assert_eq!(both.options(Side::Left)?, [Value::from(0), star]);
/// # Ok::<(), playcount::Error>(())
/// ```
///
/// # Notation
///
/// | text | value |
/// | --- | --- |
/// | `3`, `-5/8` | a number, whose denominator is a power of two |
/// | `*`, `*5` | a nimber |
/// | `^`, `^^`, `^3`, `v`, `vv`, `v3` | ups and downs |
/// | `1*`, `-1/2v*3` | the sum of a number, ups and a nimber |
/// | `+-2` | the switch `{2\|-2}` |
/// | `{1,{2\|0}\|*}` | Left's options, and Right's |
///
/// Parsing also takes sums and differences, `↑`, `↓` and `±`, and more bars in place of inner braces, as
/// in `{2||1|0}`. A subposition is printed each time that it occurs, so the text of a deep value can be
/// exponentially long. `{:?}` cuts it short.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Value {
    /// Each subposition once, as far as names. They are sorted by height and then as [`Form`]s, so
    /// equal values have equal lists, and the value itself is the last.
    pub(super) forms: Arc<[Form]>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Form {
    Named(Name),
    /// The places of earlier forms, sorted.
    Unnamed(Options),
}

/// Who wins a game with perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OutcomeClass {
    /// Left, whoever starts: the value is positive.
    Left,
    /// Right, whoever starts: the value is negative.
    Right,
    /// Who starts: the value is confused with 0.
    First,
    /// Who does not start: the value is 0.
    Second,
}

impl fmt::Display for OutcomeClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::First => "first",
            Self::Second => "second",
        })
    }
}

impl Value {
    /// The value of the game with these options.
    ///
    /// # Errors
    /// [`MemoryLimit`](crate::ErrorKind::MemoryLimit) past the default limit.
    pub fn from_options(left: &[Self], right: &[Self]) -> Result<Self> {
        Context::new().value_from_options(left, right)
    }

    /// The options that `side` has in the canonical form.
    ///
    /// # Errors
    /// [`MemoryLimit`](crate::ErrorKind::MemoryLimit) for a nimber with too many to list.
    pub fn options(&self, side: Side) -> Result<Vec<Self>> {
        let store = &mut Store::new(&Budget::new());
        let root = store.import(self)?;
        let options = store.options(root, side)?.into_iter().map(|option| store.export(option));
        options.collect()
    }

    /// Who wins.
    pub fn outcome(&self) -> OutcomeClass {
        match self.partial_cmp(&Self::from(0)) {
            Some(Ordering::Greater) => OutcomeClass::Left,
            Some(Ordering::Less) => OutcomeClass::Right,
            Some(Ordering::Equal) => OutcomeClass::Second,
            None => OutcomeClass::First,
        }
    }

    /// The number that it equals, if any.
    pub fn to_number(&self) -> Option<BigRational> {
        self.number().map(Dyadic::to_rational)
    }

    pub(super) fn number(&self) -> Option<&Dyadic> {
        match &*self.forms {
            [Form::Named(name)] if name.is_number() => Some(&name.number),
            _ => None,
        }
    }

    /// The first number that is reached if `side` starts, and each player wants the best.
    pub fn stop(&self, side: Side) -> BigRational {
        without_limits(|store| {
            let root = store.import(self)?;
            Ok(store.number(store.stop(root, side)).to_rational())
        })
    }

    /// The height of the canonical form's game tree.
    pub fn birthday(&self) -> BigUint {
        let mut days: Vec<BigUint> = Vec::new();
        for form in self.forms.iter() {
            days.push(match form {
                Form::Named(name) => name.birthday(),
                Form::Unnamed(options) => {
                    let latest = options.iter().flatten().map(|&it| &days[it as usize]).max();
                    latest.expect("a form has options") + 1u32
                }
            });
        }
        days.pop().expect("a value has a form")
    }

    fn of_name(name: Name) -> Self {
        Self { forms: Arc::new([Form::Named(name)]) }
    }
}

/// Runs `work` that cannot be asked for too much, since the sizes of its values bound it.
fn without_limits<T>(work: impl FnOnce(&mut Store) -> Result<T>) -> T {
    work(&mut Store::new(&Budget::new().with_memory(u64::MAX))).expect("there is no limit to meet")
}

impl Store {
    pub fn import(&mut self, value: &Value) -> Result<Id> {
        let mut ids = Vec::with_capacity(value.forms.len());
        for form in value.forms.iter() {
            let placed = |list: &List| list.iter().map(|&it| ids[it as usize]).collect();
            ids.push(match form {
                Form::Named(name) => self.named(name.clone())?,
                Form::Unnamed(options) => self.unnamed(options.each_ref().map(placed))?,
            });
        }
        Ok(ids[ids.len() - 1])
    }

    pub fn export(&mut self, root: Id) -> Result<Value> {
        let (mut levels, mut heights) = (Vec::<Vec<Id>>::new(), FxHashMap::default());
        for id in self.subpositions(root)? {
            let options = self.name(id).is_none().then(|| self.form(id).iter().flatten());
            let height = options.and_then(|all| all.map(|it| heights[it] + 1).max()).unwrap_or(0);
            heights.insert(id, height);
            levels.resize(levels.len().max(height + 1), Vec::new());
            levels[height].push(id);
        }
        self.spend(0, (heights.len() * size_of::<Form>()) as u64)?;
        let (mut forms, mut places) = (Vec::new(), FxHashMap::default());
        for level in levels {
            let placed = |list: &List| {
                let mut list: List = list.iter().map(|it| places[it]).collect();
                list.sort_unstable();
                list
            };
            let form = |id| match self.name(id) {
                Some(name) => Form::Named(name.clone()),
                None => Form::Unnamed(self.form(id).each_ref().map(placed)),
            };
            let mut level: Vec<_> = level.into_iter().map(|id| (form(id), id)).collect();
            level.sort_unstable();
            for (form, id) in level {
                places.insert(id, forms.len() as Id);
                forms.push(form);
            }
        }
        Ok(Value { forms: forms.into() })
    }

    fn compare(&mut self, first: &Value, second: &Value) -> Result<Option<Ordering>> {
        let (first, second) = (self.import(first)?, self.import(second)?);
        Ok(if first == second {
            Some(Ordering::Equal)
        } else if self.is_as_good(Side::Left, first, second)? {
            Some(Ordering::Greater)
        } else {
            self.is_as_good(Side::Right, first, second)?.then_some(Ordering::Less)
        })
    }
}

impl Context {
    /// [`Value::from_options`], with this context's budget.
    ///
    /// # Errors
    /// [`MemoryLimit`](crate::ErrorKind::MemoryLimit) or [`Cancelled`](crate::ErrorKind::Cancelled).
    pub fn value_from_options(&mut self, left: &[Value], right: &[Value]) -> Result<Value> {
        let store = &mut Store::new(self.budget());
        let mut import =
            |all: &[Value]| all.iter().map(|it| store.import(it)).collect::<Result<_>>();
        let options = [import(left)?, import(right)?];
        let value = store.simplify(options)?;
        store.export(value)
    }

    /// `first + second`, with this context's budget.
    ///
    /// # Errors
    /// Those of [`Context::value_from_options`], and [`TooLarge`](crate::ErrorKind::TooLarge) for a sum
    /// that needs each option of a nimber past `*1024`, or has 2⁶³ ups.
    pub fn add_values(&mut self, first: &Value, second: &Value) -> Result<Value> {
        let store = &mut Store::new(self.budget());
        let (first, second) = (store.import(first)?, store.import(second)?);
        let sum = store.add(first, second)?;
        store.export(sum)
    }

    /// `first.partial_cmp(second)`, with this context's budget. The work is at most the product of
    /// their numbers of options and subpositions.
    ///
    /// # Errors
    /// Those of [`Context::value_from_options`].
    pub fn compare_values(&mut self, first: &Value, second: &Value) -> Result<Option<Ordering>> {
        Store::new(self.budget()).compare(first, second)
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        without_limits(|store| store.compare(self, other))
    }
}

impl Neg for &Value {
    type Output = Value;

    fn neg(self) -> Value {
        without_limits(|store| {
            let root = store.import(self)?;
            let negative = store.negative(root)?;
            store.export(negative)
        })
    }
}

impl Add for &Value {
    type Output = Result<Value>;

    fn add(self, other: Self) -> Result<Value> {
        Context::new().add_values(self, other)
    }
}

impl Sub for &Value {
    type Output = Result<Value>;

    fn sub(self, other: Self) -> Result<Value> {
        self + &-other
    }
}

impl From<i64> for Value {
    fn from(integer: i64) -> Self {
        Self::of_name(Name::of_number(Dyadic::new(integer, 0)))
    }
}

impl From<Nimber> for Value {
    fn from(nimber: Nimber) -> Self {
        Self::of_name(Name::default().with(0, nimber.get()))
    }
}

/// Refuses a fraction whose denominator is no power of two.
impl TryFrom<BigRational> for Value {
    type Error = Error;

    fn try_from(number: BigRational) -> Result<Self> {
        let number = Dyadic::of_fraction(number.numer().clone(), number.denom().magnitude());
        let refusal = || Error::invalid("the denominator of a value must be a power of two");
        number.map(|number| Self::of_name(Name::of_number(number))).ok_or_else(refusal)
    }
}
