//! The rules of a labelling, as a user states them and as tables.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use num_bigint::BigInt;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::engines::sweep::statistic_overflow;
use crate::error::{Error, Result};

const MAX_VALUES: usize = 1 << 16;
/// The most entries in one table, and in all the tables of a labelling.
const MAX_ENTRIES: usize = 1 << 22;
const MAX_ALL_ENTRIES: usize = 1 << 27;

/// What a piece, or a rule that is met, does to a play's weight and statistic.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Factor {
    pub weight: BigInt,
    pub statistic: i64,
}

impl Factor {
    pub fn one() -> Self {
        Self { weight: 1.into(), statistic: 0 }
    }

    pub fn times(&self, other: &Self) -> Result<Self> {
        let statistic =
            self.statistic.checked_add(other.statistic).ok_or_else(statistic_overflow)?;
        Ok(Self { weight: &self.weight * &other.weight, statistic })
    }
}

impl From<(BigInt, i64)> for Factor {
    fn from((weight, statistic): (BigInt, i64)) -> Self {
        Self { weight, statistic }
    }
}

/// What a rule of [`Arrangement::labellings`](super::Arrangement::labellings) asks of the values of
/// its cells.
///
/// A function is called once for each tuple of values, however many rules share it. There may be
/// 2²² tuples.
#[derive(Clone)]
pub struct Constraint(Statement);

#[derive(Clone)]
enum Statement {
    Function(Arc<Function>),
    Total(Arc<[i64]>, RangeInclusive<i64>),
}

/// It gives `None` for the values that it forbids.
type Function = dyn Fn(&[usize]) -> Option<Factor> + Send + Sync;

impl Constraint {
    /// The values must pass `test`.
    pub fn test(test: impl Fn(&[usize]) -> bool + Send + Sync + 'static) -> Self {
        Self(Statement::Function(Arc::new(move |values| test(values).then(Factor::one))))
    }

    /// It forbids nothing, but gives a weight and a statistic, as in
    /// [`Arrangement::weighted`](super::Arrangement::weighted).
    pub fn weighted(of: impl Fn(&[usize]) -> (BigInt, i64) + Send + Sync + 'static) -> Self {
        Self(Statement::Function(Arc::new(move |values| Some(of(values).into()))))
    }

    /// The values must add up to a number in `allowed`, where each stands for its entry in `amounts`.
    /// It needs no table of the tuples.
    ///
    /// ```
    /// use playcount::arrangements::{Arrangement, Constraint};
    ///
    /// // The ways to throw 70 with twenty dice.
    /// let (dice, seventy) = (Vec::from_iter(0..20), Constraint::total(1..=6, 70..=70));
    /// let throws = Arrangement::labellings(&dice, 6, [(&dice, &seventy)])?;
    /// assert_eq!(throws.count()?, 189456975899496u64.into());
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn total(amounts: impl IntoIterator<Item = i64>, allowed: RangeInclusive<i64>) -> Self {
        Self(Statement::Total(amounts.into_iter().take(MAX_VALUES + 1).collect(), allowed))
    }
}

impl fmt::Debug for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Constraint").finish_non_exhaustive()
    }
}

/// A constraint on numbered cells, which may repeat.
#[derive(Clone)]
pub(super) struct Rule {
    pub cells: Vec<usize>,
    pub table: Arc<Table>,
}

/// Either kind makes a number of a tuple, by adding a term for each cell, and judges that number.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Table {
    /// The number is the tuple's place in dictionary order. Its entry is a place in `verdicts`.
    Tuples {
        values: usize,
        entries: Vec<u32>,
        verdicts: Vec<Option<Factor>>,
    },
    Total {
        amounts: Arc<[i64]>,
        allowed: RangeInclusive<i64>,
    },
}

impl Table {
    /// The term for `value`, on a cell that has so many `later` ones in its rule.
    pub fn term(&self, value: usize, later: usize) -> i128 {
        match self {
            Self::Tuples { values, .. } => (value * values.pow(later as u32)) as i128,
            Self::Total { amounts, .. } => amounts[value].into(),
        }
    }

    pub fn verdict(&self, sum: i128) -> Option<Factor> {
        match self {
            Self::Tuples { entries, verdicts, .. } => {
                verdicts[entries[sum as usize] as usize].clone()
            }
            Self::Total { allowed, .. } => {
                i64::try_from(sum).is_ok_and(|sum| allowed.contains(&sum)).then(Factor::one)
            }
        }
    }
}

impl Rule {
    /// A rule for each of so many cells, which gives the factor of its value.
    pub fn on_each_cell(cells: usize, factors: Vec<Factor>) -> impl Iterator<Item = Self> {
        let (values, verdicts) = (factors.len(), factors.into_iter().map(Some).collect());
        let table =
            Arc::new(Table::Tuples { values, entries: (0..values as u32).collect(), verdicts });
        (0..cells).map(move |cell| Self { cells: vec![cell], table: table.clone() })
    }
}

/// Makes the tables of one labelling. Equal ones are shared, and so are their automata later.
pub(super) struct Tables {
    values: usize,
    /// By the address of a function and its number of cells. The function is kept, so that no other
    /// can take its address.
    of_functions: FxHashMap<(usize, usize), (Arc<Function>, Arc<Table>)>,
    distinct: FxHashSet<Arc<Table>>,
    entries: usize,
}

impl Tables {
    pub fn new(values: usize) -> Result<Self> {
        if values > MAX_VALUES {
            return Err(Error::too_large(format_args!("there may be at most {MAX_VALUES} values")));
        }
        Ok(Self {
            values,
            of_functions: Default::default(),
            distinct: Default::default(),
            entries: 0,
        })
    }

    pub fn rule(&mut self, cells: Vec<usize>, constraint: &Constraint) -> Result<Rule> {
        let table = match &constraint.0 {
            Statement::Total(amounts, _) if amounts.len() != self.values => {
                let (amounts, values) = (amounts.len(), self.values);
                return Err(Error::invalid(format_args!(
                    "{amounts} amounts are for {values} values"
                )));
            }
            Statement::Total(amounts, allowed) => {
                self.shared(Table::Total { amounts: amounts.clone(), allowed: allowed.clone() })
            }
            Statement::Function(function) => {
                let key = (Arc::as_ptr(function).addr(), cells.len());
                if !self.of_functions.contains_key(&key) {
                    let table = self.tabulate(&**function, cells.len())?;
                    self.of_functions.insert(key, (function.clone(), table));
                }
                self.of_functions[&key].1.clone()
            }
        };
        Ok(Rule { cells, table })
    }

    fn shared(&mut self, table: Table) -> Arc<Table> {
        let table = self.distinct.get(&table).cloned().unwrap_or_else(|| table.into());
        self.distinct.insert(table.clone());
        table
    }

    fn tabulate(&mut self, function: &Function, cells: usize) -> Result<Arc<Table>> {
        let values = self.values;
        let size = values.checked_pow(cells as u32).filter(|&size| size <= MAX_ENTRIES);
        let size = size.ok_or_else(|| {
            Error::too_large(format_args!(
                "a table of {values}^{cells} tuples is too large: use smaller rules, or a total"
            ))
        })?;
        self.entries += size;
        if self.entries > MAX_ALL_ENTRIES {
            return Err(Error::too_large("the tables are too many: let rules share one function"));
        }
        let (mut tuple, mut entries) = (vec![0; cells], Vec::new());
        let (mut verdicts, mut places) = (Vec::new(), FxHashMap::default());
        for _ in 0..size {
            entries.push(*places.entry(function(&tuple)).or_insert_with_key(|verdict| {
                verdicts.push(verdict.clone());
                verdicts.len() as u32 - 1
            }));
            if let Some(last) = tuple.iter().rposition(|&value| value + 1 < values) {
                tuple[last] += 1;
                tuple[last + 1..].fill(0);
            }
        }
        Ok(self.shared(Table::Tuples { values, entries, verdicts }))
    }
}
