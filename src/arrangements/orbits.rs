//! Plays up to symmetry. By Burnside's lemma, their number is the mean, over the group, of the plays
//! that a symmetry leaves as they are. Those are the plays of a smaller arrangement, with a cell for
//! each cycle of the symmetry.

use std::sync::Arc;

use num_bigint::BigInt;
use rustc_hash::{FxHashMap, FxHashSet};

use super::automaton::Automata;
use super::constraint::{Factor, Rule};
use super::{Arrangement, Kind, Piece};
use crate::error::{Error, Result, quoted};

/// Each element of the group takes a count.
const MAX_GROUP: usize = 50_000;

impl Arrangement {
    /// [`Self::count`], where plays are the same if the group that `symmetries` generate maps one to the
    /// other. A symmetry gives the number of the image of each cell.
    ///
    /// ```
    /// use playcount::arrangements::Arrangement;
    ///
    /// // Necklaces of six beads in two colours.
    /// let beads = Arrangement::labellings(&[0, 1, 2, 3, 4, 5], 2, Vec::<(Vec<_>, _)>::new())?;
    /// assert_eq!(beads.orbits(&[vec![1, 2, 3, 4, 5, 0]])?, 14.into());
    /// # Ok::<(), playcount::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid) for a map that is not one to one, or that does not take
    /// each piece or rule to one like it. [`TooLarge`](crate::ErrorKind::TooLarge) for a group of over
    /// 50,000 elements, and those of [`Self::count`].
    pub fn orbits(&self, symmetries: &[Vec<usize>]) -> Result<BigInt> {
        for (number, image) in symmetries.iter().enumerate() {
            self.check_symmetry(image).map_err(|it| it.at(format_args!("symmetry {number}")))?;
        }
        let mut group = vec![Vec::from_iter(0..self.names.len())];
        let (mut known, mut done) = (FxHashSet::from_iter(group.clone()), 0);
        while done < group.len() {
            for image in symmetries {
                let product = Vec::from_iter(group[done].iter().map(|&cell| image[cell]));
                group.extend(known.insert(product.clone()).then_some(product));
            }
            if group.len() > MAX_GROUP {
                return Err(Error::too_large(format_args!(
                    "the group has over {MAX_GROUP} elements"
                )));
            }
            self.budget
                .check_memory(16.0 * (group.len() * self.names.len()) as f64, "the group")?;
            done += 1;
        }
        let fixed = group.iter().map(|image| self.fixed_by(image)?.count());
        Ok(fixed.sum::<Result<BigInt>>()? / group.len())
    }

    fn check_symmetry(&self, image: &[usize]) -> Result<()> {
        let (cells, mut images) = (Vec::from_iter(0..self.names.len()), image.to_vec());
        images.sort_unstable();
        if images != cells {
            return Err(Error::invalid("it does not map the cells to the cells, one to one"));
        }
        let fault = |what: &str, cells: &[usize]| {
            let names = Vec::from_iter(cells.iter().map(|&cell| &self.names[cell][..])).join(" ");
            Err(Error::invalid(format_args!(
                "it takes the {what} {} to none like it",
                quoted(&names)
            )))
        };
        match &self.kind {
            Kind::Tilings { pieces, is_optional } => {
                let all = FxHashSet::from_iter(pieces.iter());
                if let Some(piece) = pieces.iter().find(|it| !all.contains(&it.moved(image))) {
                    return fault("piece", &piece.cells);
                }
                let changed = cells.iter().find(|&&it| is_optional[it] != is_optional[image[it]]);
                changed.map_or(Ok(()), |&cell| fault("cell", &[cell]))
            }
            Kind::Labellings { values, rules } => {
                // The least automaton for the cells in rising order is the same however a rule is put.
                let (mut automata, mut copies) =
                    (Automata::new(*values, false, &self.budget), FxHashMap::default());
                for rule in rules.iter() {
                    *copies.entry(automata.of(rule, &cells)?).or_insert(0) += 1;
                }
                for rule in rules.iter() {
                    let (own, moved) = (automata.of(rule, &cells)?, automata.of(rule, image)?);
                    // A test means the same twice as once, but a weight does not.
                    let is_test = own.1.factors.iter().all(|factor| *factor == Factor::one());
                    if !copies.get(&moved).is_some_and(|&times| is_test || times == copies[&own]) {
                        return fault("rule on", &rule.cells);
                    }
                }
                Ok(())
            }
        }
    }

    /// The plays that the symmetry `image` leaves as they are.
    fn fixed_by(&self, image: &[usize]) -> Result<Self> {
        let (mut cycle_of, mut leaders) = (vec![usize::MAX; image.len()], Vec::new());
        for first in 0..image.len() {
            if cycle_of[first] == usize::MAX {
                let mut cell = first;
                while std::mem::replace(&mut cycle_of[cell], leaders.len()) == usize::MAX {
                    cell = image[cell];
                }
                leaders.push(first);
            }
        }
        let cycles = |cells: &[usize]| Vec::from_iter(cells.iter().map(|&cell| cycle_of[cell]));
        let kind = match &self.kind {
            Kind::Tilings { pieces, is_optional } => {
                let mut joined = Vec::new();
                for piece in pieces.iter() {
                    if let Some(factor) = piece.with_its_images(image)? {
                        let mut cells = cycles(&piece.cells);
                        cells.sort_unstable();
                        cells.dedup();
                        joined.push(Piece { cells, factor });
                    }
                }
                let is_optional = leaders.iter().map(|&cell| is_optional[cell]).collect();
                Kind::Tilings { pieces: joined.into(), is_optional }
            }
            Kind::Labellings { values, rules } => {
                let joined = |rule: &Rule| Rule { cells: cycles(&rule.cells), ..rule.clone() };
                Kind::Labellings {
                    values: *values,
                    rules: Arc::new(rules.iter().map(joined).collect()),
                }
            }
        };
        let names = leaders.iter().map(|&cell| self.names[cell].clone()).collect();
        Ok(Self { names, kind, modulus: None, ..self.clone() })
    }
}

impl Piece {
    fn moved(&self, image: &[usize]) -> Self {
        let mut cells = Vec::from_iter(self.cells.iter().map(|&cell| image[cell]));
        cells.sort_unstable();
        Self { cells, factor: self.factor.clone() }
    }

    /// The factor of this piece and all its images together. `None` if two of them overlap, or if
    /// this one is not the least of them, which stands for all.
    fn with_its_images(&self, image: &[usize]) -> Result<Option<Factor>> {
        let (mut other, mut factor) = (self.moved(image), self.factor.clone());
        while other != *self {
            let overlaps = other.cells.iter().any(|cell| self.cells.binary_search(cell).is_ok());
            if overlaps || other.cells < self.cells {
                return Ok(None);
            }
            (factor, other) = (factor.times(&other.factor)?, other.moved(image));
        }
        Ok(Some(factor))
    }
}
