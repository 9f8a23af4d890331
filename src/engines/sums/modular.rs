//! The graph's generating functions modulo any one number M, in a few words for each coefficient.
//!
//! k! need not be invertible modulo M. So write it as a *smooth part*, made of the primes of M, times
//! a part coprime to M, and keep each count divided by the coprime part only, modulo M. A node's sum
//! over its options is then an integer of a few words, which one or two groups of large primes give
//! exactly, and which is reduced again. The smooth parts are divided out modulo those primes, where
//! they are invertible, and return as the smooth part of each binomial coefficient.

use num_bigint::BigUint;

use super::graph::{Body, Graph, Id, Node};
use super::spectrum::{self, Spectrum, points_for};
use crate::arith::evaluation::Evaluation;
use crate::arith::garner::Reduction;
use crate::arith::lanes::FourLanes;
use crate::arith::primes::{self, groups_for};
use crate::arith::residue;
use crate::arith::residues::each_part;
use crate::arith::ring::{Modular, Ring};
use crate::arith::vector::{LANES, Quad, Vector};
use crate::budget::Budget;
use crate::error::{Error, Result};

/// A node with fewer products than this stays on one thread.
const PARALLEL_PRODUCTS: usize = 1 << 16;

/// The residues of the plays of each length, for each of `wanted`.
pub(super) fn by_length<L: FourLanes>(
    lanes: L,
    graph: &Graph,
    wanted: &[Id],
    modulus: u64,
    budget: &Budget,
) -> Result<Vec<Vec<BigUint>>> {
    let longest = graph.nodes.iter().map(|node| node.longest).max().unwrap_or(0);
    if u32::try_from(longest).is_err() {
        return Err(Error::too_large("plays of more than 2^32 moves are past the limit"));
    }
    budget.check_memory((Modular::BYTES_PER_MOVE + 32.0) * longest as f64, "the count")?;
    let ring = &Modular::new(modulus, longest);
    let points = points_for(graph.nodes.iter().map(Node::width).max().unwrap_or(1));
    let moves =
        |node| graph.options(node).map(|(each, pairs)| each as f64 * pairs.len() as f64).sum();
    let terms = graph.nodes.iter().map(moves).fold(1.0, f64::max) * points as f64;
    let groups = groups_for(2.0 * (modulus as f64).log2() + ring.carry_bits() + terms.log2() + 1.0);
    let entries = graph.nodes.len() as f64 * points as f64;
    budget.check_steps(LANES as f64 * groups * spectrum::products(graph, points), "the count")?;
    let bytes = (32.0 * groups + 8.0) * (entries + 3.0 * longest as f64);
    budget.check_memory(bytes, "the count")?;

    let groups = primes::groups(groups as usize, points, budget)?;
    let mut tables = vec![vec![Quad::default(); entries as usize]; groups.len()];
    let steps: Vec<f64> = (1..=longest).map(|k| k as f64).collect();
    let mut lengthen = vec![0; steps.len()];
    ring.lengthen(&steps, &mut lengthen);
    let mut lifts: Vec<Lift<'_, L>> = (groups.chunks(1).zip(&mut tables))
        .map(|(group, table)| {
            let spectrum = Spectrum::new(Evaluation::new(lanes, group, points), graph, table);
            Lift::new(spectrum, ring, longest, points)
        })
        .collect();
    let reduction = Reduction::new(lanes, &groups, modulus);
    let mut inverse_factorials = vec![ring.one()];
    for (k, &factor) in lengthen.iter().enumerate() {
        inverse_factorials.push(ring.mul(inverse_factorials[k], factor));
    }

    let mut all: Vec<Vec<u64>> = Vec::with_capacity(graph.nodes.len());
    for (id, node) in graph.nodes.iter().enumerate() {
        budget.report(id as u64, Some(graph.nodes.len() as u64))?;
        let lengths = node.shortest as usize..node.longest as usize + 1;
        let coefficients = if let Body::Known(plays) = &node.body {
            let coefficient = |(k, plays)| ring.mul(residue(plays, modulus), inverse_factorials[k]);
            lengths.zip(plays.iter()).map(coefficient).collect()
        } else {
            lifts.iter_mut().try_for_each(|lift| lift.sum_options(graph, node))?;
            let first = usize::from(matches!(node.body, Body::Moves));
            let mut coefficients = Vec::with_capacity(lengths.len());
            let mut residues = vec![Quad::one(); lifts.len()];
            lanes.enter(
                #[inline(always)]
                || {
                    for k in lengths {
                        for (residue, lift) in residues.iter_mut().zip(&lifts) {
                            *residue = lift.whole_sum(k - first);
                        }
                        let sum = reduction.reduce(&mut residues)?;
                        coefficients.push(if first == 1 {
                            ring.mul(sum, lengthen[k - 1])
                        } else {
                            sum
                        });
                    }
                    Ok::<(), Error>(())
                },
            )?;
            coefficients
        };
        lifts.iter_mut().for_each(|lift| lift.store(id, node.shortest as usize, &coefficients));
        all.push(coefficients);
    }

    let factorials: Vec<u64> = ring.factorials().take(longest as usize + 1).collect();
    let counts = |&id: &Id| {
        let coefficients =
            all[id as usize].iter().zip(&factorials[graph.node(id).shortest as usize..]);
        coefficients
            .map(|(&coefficient, &factorial)| ring.mul(coefficient, factorial).into())
            .collect()
    };
    Ok(wanted.iter().map(counts).collect())
}

/// The coefficients, as they are seen in one group of large primes.
struct Lift<'a, L: FourLanes> {
    spectrum: Spectrum<'a, L>,
    points: usize,
    /// The part of each factorial that is made of the primes of M, and its inverse.
    smooth_parts: Vec<Quad>,
    inverse_smooth_parts: Vec<Quad>,
    line: Vec<Quad>,
}

impl<'a, L: FourLanes> Lift<'a, L> {
    fn new(spectrum: Spectrum<'a, L>, ring: &Modular, longest: u64, points: usize) -> Self {
        let field = spectrum.evaluation.field;
        let part = |k: usize| Quad::splat((k as u64 / ring.coprime_part(k as u64)) as f64);
        let longest = longest as usize;
        let (mut smooth_parts, mut inverse_smooth_parts) =
            (vec![Quad::one(); longest + 1], vec![Quad::one(); longest + 1]);
        field.lanes.enter(
            #[inline(always)]
            || {
                for k in 1..longest + 1 {
                    smooth_parts[k] = field.mul(smooth_parts[k - 1], part(k));
                }
                inverse_smooth_parts[longest] = field.invert(smooth_parts[longest]);
                for k in (1..longest + 1).rev() {
                    inverse_smooth_parts[k - 1] = field.mul(inverse_smooth_parts[k], part(k));
                }
            },
        );
        Self { spectrum, points, smooth_parts, inverse_smooth_parts, line: Vec::new() }
    }

    /// Finds the coefficients of the sum over the options of `node`.
    fn sum_options(&mut self, graph: &Graph, node: &Node) -> Result<()> {
        let Self { spectrum, line, .. } = self;
        let (spectrum, lanes) = (&*spectrum, spectrum.evaluation.field.lanes);
        line.resize(points_for(node.width()), Quad::one());
        let pairs: usize = graph.options(node).map(|(_, pairs)| pairs.len()).sum();
        let parallel = pairs * line.len() > PARALLEL_PRODUCTS;
        let threads = if parallel { rayon::current_num_threads() } else { 1 };
        each_part(line, threads, &|first, line| {
            lanes.enter(
                #[inline(always)]
                || spectrum.sum_options(node, first, line),
            );
            Ok(())
        })?;
        lanes.enter(
            #[inline(always)]
            || spectrum.evaluation.interpolate(line),
        );
        Ok(())
    }

    /// The residue of the whole number that stands for the options' plays of `moves` moves.
    #[inline(always)]
    fn whole_sum(&self, moves: usize) -> Quad {
        let sum = self.line[moves & (self.line.len() - 1)];
        self.spectrum.evaluation.field.mul(sum, self.smooth_parts[moves])
    }

    fn store(&mut self, id: usize, shortest: usize, coefficients: &[u64]) {
        let Self { spectrum, line, points, inverse_smooth_parts, .. } = self;
        let field = spectrum.evaluation.field;
        line.clear();
        line.resize(*points, Quad::default());
        field.lanes.enter(
            #[inline(always)]
            || {
                for (k, &coefficient) in (shortest..).zip(coefficients) {
                    line[k & (*points - 1)] =
                        field.mul(field.residue(|_| coefficient), inverse_smooth_parts[k]);
                }
                spectrum.evaluation.evaluate(line);
                spectrum.store(id, line);
            },
        );
    }
}
