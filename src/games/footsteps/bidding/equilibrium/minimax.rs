//! The value of a matrix game, and an optimal mix for each player.

use super::matrix::{Matrix, Mix};
use super::simplex;
use crate::games::footsteps::bidding::number::{Number, greatest, least};

pub(super) struct Solution<N> {
    pub value: N,
    pub rows: Mix<N>,
    pub columns: Mix<N>,
}

/// What the two players' guarantees may differ by in a rounded solution. The errors of a game's
/// turns add up in its certificate.
const GAP: f64 = 1e-13;

impl<N: Number> Matrix<N> {
    pub fn solve(&self) -> Solution<N> {
        if let Some(saddle) = self.saddle_point() {
            return saddle;
        }
        let (rows, reduced) = self.without_dominated_rows();
        let (columns, reduced) = reduced.for_the_other().without_dominated_rows();
        let Solution { value, rows: column_mix, columns: row_mix } = reduced.solve_by_simplex();
        let renumber = |mix: Mix<N>, kept: &[usize]| {
            mix.into_iter().map(|(index, chance)| (kept[index], chance)).collect()
        };
        Solution {
            value: -value,
            rows: renumber(row_mix, &rows),
            columns: renumber(column_mix, &columns),
        }
    }

    /// The first best row and the last best column, if neither player needs to mix.
    fn saddle_point(&self) -> Option<Solution<N>> {
        let floors: Vec<&N> = self.rows().map(least).collect();
        let mut ceilings = self.row(0).to_vec();
        for row in self.rows() {
            for (ceiling, entry) in ceilings.iter_mut().zip(row) {
                *ceiling = if entry > ceiling { entry } else { &*ceiling }.clone();
            }
        }
        let (floor, ceiling) = (greatest(floors.iter().copied()), least(&ceilings));
        if *ceiling > floor.plus(&N::tolerance(GAP / 100.0)) {
            return None;
        }
        Some(Solution {
            value: floor.clone(),
            rows: vec![(floors.iter().position(|other| *other == floor)?, N::one())],
            columns: vec![(ceilings.iter().rposition(|other| other == ceiling)?, N::one())],
        })
    }

    /// Rounding can spoil a run of the simplex method, so its mixes are measured against the
    /// matrix, and it is run in other ways until the best mixes of the two players agree.
    fn solve_by_simplex(&self) -> Solution<N> {
        let games = [self.clone(), self.for_the_other()];
        let mut best = [(); 2].map(|()| (N::integer(i128::MIN), Mix::new()));
        let gap = |best: &[(N, Mix<N>); 2]| -best[0].0.plus(&best[1].0);
        for (tolerances, side) in simplex::TOLERANCES.iter().flat_map(|way| [(way, 0), (way, 1)]) {
            for (player, mix) in [side, 1 - side].into_iter().zip(tolerances.run(&games[side])) {
                let guarantee = games[player].guarantee(&mix);
                if guarantee > best[player].0 {
                    best[player] = (guarantee, mix);
                }
            }
            if gap(&best) <= N::tolerance(GAP) {
                break;
            }
        }
        let value = gap(&best).over(&N::integer(2)).plus(&best[0].0);
        let [(_, rows), (_, columns)] = best;
        Solution { value, rows, columns }
    }
}

#[cfg(test)]
mod tests {
    use chacha20::rand_core::Rng;
    use num_rational::BigRational;

    use super::*;
    use crate::random;

    /// Few different payoffs, and rows and columns drawn with repeats, make the games degenerate.
    fn degenerate_game(seed: u64) -> Matrix<BigRational> {
        let mut generator = random::generator(seed);
        let mut below = |bound: usize| generator.next_u32() as usize % bound;
        let (side, levels) = (1 + below(12), 1 + below(6) as i128);
        let payoff =
            |level: usize| BigRational::new((level as i128 - levels).into(), levels.into());
        let base: Vec<_> =
            (0..side * side).map(|_| payoff(below(2 * levels as usize + 1))).collect();
        let [rows, columns] =
            [(); 2].map(|()| (0..1 + below(16)).map(|_| below(side)).collect::<Vec<_>>());
        let entries =
            rows.iter().flat_map(|row| columns.iter().map(move |column| row * side + column));
        Matrix { width: columns.len(), entries: entries.map(|index| base[index].clone()).collect() }
    }

    /// The value, once both mixes are seen to guarantee it.
    fn checked_value<N: Number>(game: &Matrix<N>) -> N {
        let Solution { value, rows, columns } = game.solve();
        let close = |a: N, b: &N| (a - b).abs() <= N::tolerance(1e-12);
        assert!(close(game.guarantee(&rows), &value));
        assert!(close(-game.for_the_other().guarantee(&columns), &value));
        for mix in [rows, columns] {
            assert!(mix.iter().all(|(_, chance)| *chance > N::zero()));
            assert!(close(mix.iter().fold(N::zero(), |sum, (_, chance)| sum + chance), &N::one()));
        }
        value
    }

    #[test]
    fn degenerate_games_are_solved_in_both_kinds_of_number() {
        let mut mixed = 0;
        for seed in 0..500 {
            let exact = degenerate_game(seed);
            let entries = exact.entries.iter().map(f64::from_exact).collect();
            let rounded = Matrix { width: exact.width, entries };
            let value = f64::from_exact(&checked_value(&exact));
            assert!((checked_value(&rounded) - value).abs() < 1e-12, "seed {seed}");
            mixed += usize::from(exact.saddle_point().is_none());
        }
        assert!(mixed > 150, "only {mixed} games needed the simplex method");
    }
}
