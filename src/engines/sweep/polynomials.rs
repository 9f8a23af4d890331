//! A sparse polynomial for each position: the coefficient of x^k is the paths whose statistic is k.
//!
//! A row is the width of its coefficients, and then each term as an exponent and a coefficient. The
//! exponents rise, and no coefficient is 0. The empty row is 0 too.

use std::cmp::Ordering;

use super::ring::{Factor, Ring, Transfer};
use crate::budget::{Budget, Lease};
use crate::engines::path::block;
use crate::error::{Error, Result};

pub(crate) struct Polynomials {
    rows: Vec<Box<[u64]>>,
    /// What the rows own.
    heap_bytes: u64,
    pub(super) ring: Ring,
    /// The row being made.
    draft: Vec<u64>,
    lease: Lease,
}

#[cold]
pub(crate) fn statistic_overflow() -> Error {
    Error::too_large("the statistic of a path leaves the range of a 64-bit integer")
}

fn width(row: &[u64]) -> usize {
    row.first().map_or(1, |&width| width as usize)
}

/// The exponent and the coefficient of each term.
pub(super) fn terms(row: &[u64]) -> impl DoubleEndedIterator<Item = (i64, &[u64])> {
    let terms = row.get(1..).unwrap_or_default().chunks_exact(1 + width(row));
    terms.map(|term| (term[0] as i64, &term[1..]))
}

/// Whether `row`, which comes from outside, has the form of one.
#[cfg(feature = "serde")]
pub(super) fn is_valid(row: &[u64], is_coefficient: impl Fn(&[u64]) -> bool) -> bool {
    row.len() < 2
        || (1..row.len()).contains(&width(row))
            && (row.len() - 1).is_multiple_of(1 + width(row))
            && terms(row).all(|(_, coefficient)| is_coefficient(coefficient))
            && terms(row).is_sorted_by(|a, b| a.0 < b.0)
}

/// Makes `out` the sum of two rows, with coefficients of `width` words. `false` if one overflows.
fn add_rows(ring: Ring, rows: [&[u64]; 2], width: usize, out: &mut Vec<u64>) -> bool {
    out.clear();
    out.push(width as u64);
    let [mut left, mut right] = rows.map(|row| terms(row).peekable());
    loop {
        let order = match (left.peek(), right.peek()) {
            (Some(a), Some(b)) => a.0.cmp(&b.0),
            (Some(_), None) => Ordering::Less,
            (None, _) => Ordering::Greater,
        };
        let lowest = if order.is_le() { left.next() } else { right.next() };
        let Some((exponent, coefficient)) = lowest else { return true };
        let start = out.len();
        out.push(exponent as u64);
        ring.extend(coefficient, width, out);
        if let Some((_, other)) = right.next_if(|_| order.is_eq()) {
            if ring.add(&mut out[start + 1..], other).is_some() {
                return false;
            }
            if out[start + 1..].iter().all(|&word| word == 0) {
                out.truncate(start);
            }
        }
    }
}

/// Makes `out` the product of `row` and a weight, with coefficients of `width` words. If one needs
/// more, it gives their number.
fn scale(ring: Ring, row: &[u64], by: Factor, width: usize, out: &mut Vec<u64>) -> Option<usize> {
    out.clear();
    out.push(width as u64);
    let mut product = Vec::new();
    for (exponent, coefficient) in terms(row) {
        ring.multiply(coefficient, by, &mut product);
        if product.len() > width {
            return Some(product.len());
        }
        if product.iter().any(|&word| word != 0) {
            out.push(exponent as u64);
            ring.extend(&product, width, out);
        }
    }
    None
}

impl Polynomials {
    pub fn new(ring: Ring, budget: &Budget) -> Self {
        Self { rows: Vec::new(), heap_bytes: 0, ring, draft: Vec::new(), lease: budget.lease() }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.rows[..]) + self.heap_bytes as usize
    }

    pub fn row(&self, row: usize) -> &[u64] {
        &self.rows[row]
    }

    pub fn move_row(&mut self, from: usize, to: usize) {
        self.rows.swap(from, to);
    }

    pub fn set_capacity(&mut self, rows: usize, budget: &Budget) -> Result<()> {
        self.set_len(rows.min(self.rows.len()));
        self.draft = Vec::new();
        self.charge(rows, 0, budget)?;
        self.rows.shrink_to(rows);
        self.rows.try_reserve_exact(rows - self.rows.len()).map_err(|_| budget.exhausted())
    }

    pub fn set_len(&mut self, rows: usize) {
        let dropped = self.rows.iter().skip(rows).map(|row| block(size_of_val(&**row)));
        self.heap_bytes -= dropped.sum::<u64>();
        self.rows.resize_with(rows, Box::default);
    }

    pub fn push(&mut self, row: &[u64], budget: &Budget) -> Result<()> {
        self.rows.push(Box::default());
        self.set_row(self.rows.len() - 1, row, budget)
    }

    pub fn push_product(&mut self, row: &[u64], factor: Factor, budget: &Budget) -> Result<()> {
        if factor.is_negative || !num_traits::One::is_one(factor.magnitude) {
            let (mut draft, mut width) = (std::mem::take(&mut self.draft), width(row));
            while let Some(needed) = scale(self.ring, row, factor, width, &mut draft) {
                budget.check_memory((terms(row).count() * needed) as f64 * 8.0, "a polynomial")?;
                width = needed;
            }
            self.push(&draft, budget)?;
            self.draft = draft;
        } else {
            self.push(row, budget)?;
        }
        let product = self.rows.last_mut().expect("a row was just pushed");
        let stride = 1 + width(product);
        for exponent in product.iter_mut().skip(1).step_by(stride) {
            let sum =
                (*exponent as i64).checked_add(factor.statistic).ok_or_else(statistic_overflow)?;
            *exponent = sum as u64;
        }
        Ok(())
    }

    pub(super) fn add(
        &mut self,
        source: &Self,
        transfers: &[Transfer],
        budget: &Budget,
    ) -> Result<()> {
        let mut draft = std::mem::take(&mut self.draft);
        for &Transfer { from, to } in transfers {
            let rows = [self.row(to as usize), source.row(from as usize)];
            if rows[0].is_empty() {
                self.set_row(to as usize, source.row(from as usize), budget)?;
                continue;
            }
            let mut width = width(rows[0]).max(width(rows[1]));
            while !add_rows(self.ring, rows, width, &mut draft) {
                width += 1;
            }
            self.set_row(to as usize, &draft, budget)?;
        }
        self.draft = draft;
        Ok(())
    }

    fn set_row(&mut self, row: usize, words: &[u64], budget: &Budget) -> Result<()> {
        if self.rows[row].len() == words.len() {
            self.rows[row].copy_from_slice(words);
            return Ok(());
        }
        let bytes = block(size_of_val(words));
        self.charge(self.rows.capacity(), bytes, budget)?;
        let old = std::mem::replace(&mut self.rows[row], words.into());
        self.heap_bytes = self.heap_bytes + bytes - block(size_of_val(&*old));
        Ok(())
    }

    fn charge(&mut self, rows: usize, more: u64, budget: &Budget) -> Result<()> {
        let inline = (rows as u64).saturating_mul(size_of::<Box<[u64]>>() as u64);
        self.lease.resize_with_holes(inline.saturating_add(self.heap_bytes + more), budget)
    }
}
