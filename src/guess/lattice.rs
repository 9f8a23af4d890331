//! Short integer vectors that satisfy congruences, by the lattice reduction of Lenstra, Lenstra and
//! Lovász (LLL).
//!
//! The congruences come one at a time, each modulo a small prime, and the basis is reduced after each
//! (gradual feeding: van Hoeij and Novocin). So its entries fit a word, and its Gram-Schmidt
//! coordinates a double. Rounding can only miss a short vector: the caller checks what it gets.

use crate::arith::word::Divisor;

/// Lovász's constant.
const DELTA: f64 = 0.9;
/// A vector this far from the span of those before it is part of no vector that is sought.
const LONGEST: f64 = (1u64 << 54) as f64;
/// The work on one congruence, for each entry of the basis, past which rounding must have gone astray.
const MOST_SWAPS: u64 = 400;

pub(super) struct Lattice {
    /// Entries wrap around while a vector is long, and are right again once it is short.
    basis: Vec<Vec<i64>>,
    /// Each vector in the orthonormal basis of those up to it: a triangle.
    coordinates: Vec<Vec<f64>>,
    /// Operations on one entry, so far.
    pub work: u64,
}

impl Lattice {
    /// All integer vectors of this length.
    pub fn new(length: usize) -> Self {
        let basis =
            (0..length).map(|row| (0..length).map(|at| (at == row).into()).collect()).collect();
        Self { basis, coordinates: Vec::new(), work: 0 }
    }

    /// The first `count` vectors of the basis, or all if it has fewer. They are about the shortest.
    pub fn shortest(&self, count: usize) -> &[Vec<i64>] {
        &self.basis[..count.min(self.basis.len())]
    }

    /// Keeps the vectors whose product with `row` is 0 modulo `prime`, which is below 2^24.
    pub fn restrict(&mut self, row: &[u64], prime: u64) {
        let modulus = i128::from(prime);
        let residue = |vector: &Vec<i64>| {
            let products =
                vector.iter().zip(row).map(|(&a, &b)| i128::from(a) * i128::from(b as i64));
            products.sum::<i128>().rem_euclid(modulus) as u64
        };
        let residues: Vec<u64> = self.basis.iter().map(residue).collect();
        let Some(pivot) = residues.iter().position(|&residue| residue != 0) else { return };
        self.orthogonalise();
        let inverse = Divisor::new(prime).pow(residues[pivot], (prime - 2).into());
        for (later, residue) in residues.iter().enumerate().skip(pivot + 1) {
            self.subtract(later, pivot, (residue * inverse % prime) as f64);
        }
        self.basis[pivot].iter_mut().for_each(|entry| *entry = entry.wrapping_mul(prime as i64));
        self.coordinates[pivot].iter_mut().for_each(|entry| *entry *= prime as f64);
        // The later vectors lie beside the old pivot, so the triangle is kept.
        self.reduce(pivot);
        while let Some(last) = self.basis.len().checked_sub(1)
            && (self.coordinates[last][last].abs() > LONGEST
                || !self.coordinates[last][last].is_normal())
        {
            self.basis.pop();
        }
    }

    /// The modified Gram-Schmidt process, which wipes out the rounding errors so far.
    fn orthogonalise(&mut self) {
        let (rank, mut units) = (self.basis.len(), Vec::<Vec<f64>>::new());
        self.coordinates.clear();
        for vector in &self.basis {
            let mut rest: Vec<f64> = vector.iter().map(|&entry| entry as f64).collect();
            let mut coordinates = vec![0.0; rank];
            for (coordinate, unit) in coordinates.iter_mut().zip(&units) {
                *coordinate = dot(&rest, unit);
                rest.iter_mut().zip(unit).for_each(|(entry, part)| *entry -= *coordinate * part);
            }
            let length = dot(&rest, &rest).sqrt();
            coordinates[units.len()] = length;
            units.push(rest.iter().map(|entry| entry / length).collect());
            self.coordinates.push(coordinates);
            self.work += (units.len() * vector.len()) as u64;
        }
    }

    /// Takes a whole `multiple` of the vector `earlier` from the vector `later`.
    #[inline]
    fn subtract(&mut self, later: usize, earlier: usize, multiple: f64) {
        let [target, source] =
            self.coordinates.get_disjoint_mut([later, earlier]).expect("they differ");
        let pairs = target.iter_mut().zip(&source[..=earlier]);
        pairs.for_each(|(entry, part)| *entry -= multiple * part);
        let [target, source] = self.basis.get_disjoint_mut([later, earlier]).expect("they differ");
        let pairs = target.iter_mut().zip(&*source);
        match multiple as i64 {
            1 => pairs.for_each(|(entry, part)| *entry = entry.wrapping_sub(*part)),
            -1 => pairs.for_each(|(entry, part)| *entry = entry.wrapping_add(*part)),
            multiple => pairs
                .for_each(|(entry, part)| *entry = entry.wrapping_sub(part.wrapping_mul(multiple))),
        }
        self.work += source.len() as u64;
    }

    #[inline]
    fn size_reduce(&mut self, later: usize, earlier: usize) {
        let (along, length) =
            (self.coordinates[later][earlier], self.coordinates[earlier][earlier]);
        if along.abs() > 0.51 * length.abs() {
            let quotient = along / length;
            self.subtract(later, earlier, (quotient + 0.5f64.copysign(quotient)) as i64 as f64);
        }
    }

    fn reduce(&mut self, from: usize) {
        let rank = self.basis.len();
        let (mut k, mut swaps_left) = (from.max(1), MOST_SWAPS * (rank * rank) as u64);
        while k < rank {
            self.size_reduce(k, k - 1);
            let (along, across) = (self.coordinates[k][k - 1], self.coordinates[k][k]);
            let squared = along * along + across * across;
            if squared >= DELTA * self.coordinates[k - 1][k - 1].powi(2) {
                (0..k - 1).rev().for_each(|earlier| self.size_reduce(k, earlier));
                k += 1;
                continue;
            }
            let Some(left) = swaps_left.checked_sub(1) else { return self.basis.clear() };
            self.basis.swap(k - 1, k);
            self.coordinates.swap(k - 1, k);
            // A Givens rotation restores the triangle.
            let (cos, sin) = (along / squared.sqrt(), across / squared.sqrt());
            for row in &mut self.coordinates[k - 1..] {
                (row[k - 1], row[k]) =
                    (cos * row[k - 1] + sin * row[k], cos * row[k] - sin * row[k - 1]);
            }
            self.coordinates[k - 1][k] = 0.0;
            self.work += 2 * rank as u64;
            (k, swaps_left) = ((k - 1).max(1), left);
        }
    }
}

/// In four sums, which the compiler may not choose for itself.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<4>(), b.as_chunks::<4>());
    let mut sums = [0.0; 4];
    a.iter().zip(b).for_each(|(a, b)| (0..4).for_each(|lane| sums[lane] += a[lane] * b[lane]));
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}
