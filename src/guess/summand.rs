//! A simple formula for b(1), b(2), …, where b is a transform of the terms.

use num_bigint::BigInt;
use num_traits::Zero;

use super::classic;
use super::evidence::{Evidence, MARGIN};
use super::formula::{Formula, Shape};
use crate::budget::Budget;
use crate::error::Result;

pub(super) struct Summand {
    /// b(k), for PARI/GP.
    pub expression: String,
    /// In words, unless the expression reads as well.
    pub remark: Option<String>,
    pub formula: Formula,
}

/// A polynomial, a period or a generating function that gives all the `values`, from b(1) on. There
/// is none if they end in zeros, which sparse ones do too.
pub(super) fn find(values: &[BigInt], budget: &Budget) -> Result<Option<Summand>> {
    let found = classic::find_simple(&Evidence::new(1, values, budget), &mut Vec::new())?;
    let [period, polynomial, rational] = found.map(|it| it.filter(|it| it.fit.from == 1));
    let is_cycle = period.as_ref().is_some_and(|it| it.shape != Shape::Period { length: 1 });
    let is_sparse = !is_cycle && values.iter().rev().take(MARGIN).all(Zero::is_zero);
    let Some(formula) = polynomial.or(period).or(rational).filter(|_| !is_sparse) else {
        return Ok(None);
    };
    let own = &formula.expression;
    let (expression, remark) = match formula.shape {
        Shape::Polynomial { .. } => (own.replace('n', "k"), None),
        Shape::Period { length } => {
            let cycle: Vec<_> = values[..length].iter().map(BigInt::to_string).collect();
            let remark = format!("has period {length}: [{}]", cycle.join(", "));
            (format!("[{}][(k-1)%{length}+1]", cycle.join(",")), Some(remark))
        }
        _ => (format!("polcoef({own}+O(x^(k+1)),k)"), Some(format!("has the g.f. {own}"))),
    };
    Ok(Some(Summand { expression, remark, formula }))
}
