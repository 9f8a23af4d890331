//! Exact counts by multi-modular arithmetic: the graph's generating functions modulo as many primes
//! as the counts need, joined by the Chinese remainder theorem.

use num_bigint::BigUint;

use super::graph::{Body, Graph, Id};
use super::spectrum::{self, Spectrum, points_for, transform_products};
use crate::arith::evaluation::Evaluation;
use crate::arith::field::Field;
use crate::arith::lanes::Lanes;
use crate::arith::primes::Group;
use crate::arith::residues::{self, Cost, Kernel, Term};
use crate::arith::vector::Vector;
use crate::budget::Budget;
use crate::error::Result;

/// The plays of each length of each of `wanted`, end to end.
pub(super) fn by_length(graph: &Graph, wanted: &[Id], budget: &Budget) -> Result<Vec<BigUint>> {
    WantedCounts::new(graph, wanted, &[])?.counts(residues::exact, budget)
}

/// The plays of each of `pairs`, whose lengths are much the same. Neighbouring pairs with the same
/// first game reuse one transform.
pub(super) fn totals(graph: &Graph, pairs: &[[Id; 2]], budget: &Budget) -> Result<Vec<BigUint>> {
    WantedCounts::new(graph, &[], pairs)?.counts(residues::exact, budget)
}

/// [`residues::exact`], or in tests the same on chosen lanes.
type Run<K> = fn(&K, Cost, &[Term], &Budget) -> Result<Vec<BigUint>>;

pub(super) struct WantedCounts<'a> {
    graph: &'a Graph,
    by_length: &'a [Id],
    totals: &'a [[Id; 2]],
    total_bits: Vec<f64>,
    /// The shortest and longest play among the totals.
    window: (u64, u64),
    points: usize,
    /// The longest play of a node that is known, and of one that is made by moves.
    longest_known: u64,
    longest_made: u64,
    /// The 32-bit digits of the longest known count.
    digits: usize,
    /// The numbers from 1 that coefficients are divided by.
    divisors: Vec<f64>,
}

impl<'a> WantedCounts<'a> {
    pub fn new(graph: &'a Graph, by_length: &'a [Id], totals: &'a [[Id; 2]]) -> Result<Self> {
        let measures =
            totals.iter().map(|&pair| graph.measure(pair)).collect::<Result<Vec<_>>>()?;
        let shortest = measures.iter().map(|measure| measure.0).min().unwrap_or(0);
        let longest = measures.iter().map(|measure| measure.1).max().unwrap_or(0);
        let (mut width, mut longest_known, mut longest_made) = (longest - shortest + 1, 0, 0);
        let mut digits = 0;
        for node in &graph.nodes {
            width = width.max(node.width());
            match node.body {
                Body::Known(..) => {
                    longest_known = longest_known.max(node.longest);
                    digits = digits.max(node.bits as usize / 32 + 2);
                }
                Body::Moves => longest_made = longest_made.max(node.longest),
                Body::Beside => {}
            }
        }
        Ok(Self {
            graph,
            by_length,
            totals,
            total_bits: measures.iter().map(|measure| measure.2 + 1.0).collect(),
            window: (shortest, longest),
            points: points_for(width),
            longest_known,
            longest_made,
            digits,
            divisors: Vec::new(),
        })
    }

    pub fn counts(mut self, run: Run<Self>, budget: &Budget) -> Result<Vec<BigUint>> {
        let wanted = || self.by_length.iter().map(|&id| self.graph.node(id));
        let results = wanted().map(|node| node.width() as f64).sum::<f64>();
        let divisors = self.longest_known.max(self.longest_made);
        let longest = wanted().map(|node| node.longest).fold(self.window.1, u64::max);
        let known = self.graph.nodes.iter().filter(|node| node.known_plays().is_some());
        let (nodes, totals) = (self.graph.nodes.len() as f64, self.totals.len() as f64);
        let cost = Cost {
            entries: results + totals + 2.0 * divisors as f64 + nodes * self.points as f64,
            products: spectrum::products(self.graph, self.points)
                + known.map(|node| node.width() as f64 * node.bits / 32.0).sum::<f64>()
                + 8.0 * (divisors as f64 + longest as f64)
                + totals * self.points as f64
                + self.by_length.len() as f64 * transform_products(self.points),
        };
        budget.check_memory(48.0 * cost.entries + 128.0 * results, "the count")?;

        let lengths =
            wanted().flat_map(|node| (node.shortest..=node.longest).map(|k| (k, node.bits + 1.0)));
        let terms = lengths.chain(self.total_bits.iter().map(|&bits| (0, bits))).enumerate();
        let terms: Vec<Term> =
            terms.map(|(place, (moves, bits))| Term { place, moves, bits }).collect();
        cost.check(terms.iter().map(|term| term.bits), None, budget, "the count")?;
        self.divisors = (1..=divisors).map(|k| k as f64).collect();
        run(&self, cost, &terms, budget)
    }

    /// Finds the values of every node, in order.
    #[inline(always)]
    fn fill<L: Lanes>(
        &self,
        spectrum: &mut Spectrum<'_, L>,
        scratch: &mut [L::Vector],
        budget: &Budget,
    ) -> Result<()> {
        let field = spectrum.evaluation.field;
        // Place k − 1 holds 1/k in the first, and 1/k! in the second.
        let (inverses, inverse_factorials) = scratch.split_at_mut(self.divisors.len());
        field.invert_all(&self.divisors, inverses);
        let mut product = L::Vector::one();
        for place in 0..self.longest_known as usize {
            product = field.mul(product, inverses[place]);
            inverse_factorials[place] = product;
        }
        let mut powers = vec![L::Vector::one(); self.digits];
        for place in 1..self.digits {
            powers[place] = field.mul(powers[place - 1], L::Vector::splat((1u64 << 32) as f64));
        }

        let (mut line, mut sums) =
            (vec![L::Vector::one(); self.points], vec![L::Vector::one(); self.points]);
        let mut digits = Vec::new();
        spectrum.store(0, &line);
        for (id, node) in self.graph.nodes.iter().enumerate().skip(1) {
            budget.check_cancelled()?;
            let lengths = node.shortest as usize..node.longest as usize + 1;
            let mask = self.points - 1;
            match &node.body {
                Body::Beside => spectrum.multiply(node, &mut line),
                Body::Known(plays) => {
                    line.fill(L::Vector::default());
                    for (k, plays) in lengths.zip(plays.iter()) {
                        let count = residue(field, plays, &powers, &mut digits);
                        line[k & mask] = field.mul(count, inverse_factorials[k - 1]);
                    }
                    spectrum.evaluation.evaluate(&mut line);
                }
                Body::Moves => {
                    let sums = &mut sums[..points_for(node.width())];
                    spectrum.sum_options(node, 0, sums);
                    spectrum.evaluation.interpolate(sums);
                    line.fill(L::Vector::default());
                    // A move in front integrates the series.
                    for k in lengths {
                        line[k & mask] =
                            field.mul(sums[(k - 1) & (sums.len() - 1)], inverses[k - 1]);
                    }
                    spectrum.evaluation.evaluate(&mut line);
                }
            }
            spectrum.store(id, &line);
        }
        Ok(())
    }

    /// The count is Σ k! times the coefficient of x^k. With the first game of a pair held still,
    /// that is a weight for each length of the second, and so one short dot product.
    #[inline(always)]
    fn find_totals<L: Lanes>(&self, spectrum: &Spectrum<'_, L>, totals: &mut [L::Vector]) {
        let field = spectrum.evaluation.field;
        let (shortest, longest) = self.window;
        let mut weights = vec![L::Vector::default(); points_for(longest - shortest + 1)];
        let (mut factorial, mask) = (L::Vector::one(), weights.len() - 1);
        for k in 0..longest + 1 {
            if k >= shortest {
                weights[k as usize & mask] = factorial;
            }
            factorial = field.mul(factorial, L::Vector::splat((k + 1) as f64));
        }
        spectrum.evaluation.evaluate_at_inverses(&mut weights);

        let mut coefficients = vec![Vec::new(); self.graph.nodes.len()];
        let (mut held, mut line) = (None, weights.clone());
        for (total, &[first, second]) in totals.iter_mut().zip(self.totals) {
            if held.replace(first) != Some(first) {
                for (point, weighted) in line.iter_mut().enumerate() {
                    *weighted = field.mul(weights[point], spectrum.value(point, first));
                }
                spectrum.evaluation.interpolate(&mut line);
            }
            let coefficients = &mut coefficients[second as usize];
            if coefficients.is_empty() {
                spectrum.append_coefficients(second, coefficients);
            }
            let shortest = self.graph.node(second).shortest as usize;
            *total = field.dot(
                coefficients.len(),
                #[inline(always)]
                |place| (line[(shortest + place).wrapping_neg() & mask], coefficients[place]),
            );
        }
    }
}

impl Kernel for WantedCounts<'_> {
    fn points(&self) -> usize {
        self.points
    }

    #[inline(always)]
    fn run<L: Lanes>(
        &self,
        lanes: L,
        groups: &[Group],
        table: &mut [L::Vector],
        budget: &Budget,
    ) -> Result<()> {
        let (rest, values) = table.split_at_mut(table.len() - self.graph.nodes.len() * self.points);
        let (results, scratch) = rest.split_at_mut(rest.len() - 2 * self.divisors.len());
        let evaluation = Evaluation::new(lanes, groups, self.points);
        let mut spectrum = Spectrum::new(evaluation, self.graph, values);
        self.fill(&mut spectrum, scratch, budget)?;

        let mut coefficients = Vec::new();
        for &id in self.by_length {
            spectrum.append_coefficients(id, &mut coefficients);
        }
        let (by_length, totals) = results.split_at_mut(coefficients.len());
        by_length.copy_from_slice(&coefficients);
        self.find_totals(&spectrum, totals);
        Ok(())
    }
}

/// The residue of `number`, given the `powers` of 2³².
#[inline(always)]
fn residue<L: Lanes>(
    field: Field<L>,
    number: &BigUint,
    powers: &[L::Vector],
    digits: &mut Vec<f64>,
) -> L::Vector {
    digits.clear();
    for word in number.iter_u64_digits() {
        digits.extend([f64::from(word as u32), f64::from((word >> 32) as u32)]);
    }
    let powers = &powers[..digits.len()];
    field.dot(
        digits.len(),
        #[inline(always)]
        |place| (powers[place], L::Vector::splat(digits[place])),
    )
}
