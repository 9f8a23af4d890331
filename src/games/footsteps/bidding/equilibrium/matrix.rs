//! Zero-sum matrix games, in which the row player maximises.

use crate::games::footsteps::bidding::number::{Number, add_multiple, least};

/// Payoffs from −1 to 1, row by row. There is at least one.
#[derive(Clone, Debug)]
pub(super) struct Matrix<N> {
    pub width: usize,
    pub entries: Vec<N>,
}

/// Rows or columns with their chances, which are positive and add up to 1.
pub(super) type Mix<N> = Vec<(usize, N)>;

impl<N: Number> Matrix<N> {
    pub fn rows(&self) -> std::slice::ChunksExact<'_, N> {
        self.entries.chunks_exact(self.width)
    }

    pub fn row(&self, index: usize) -> &[N] {
        &self.entries[index * self.width..][..self.width]
    }

    /// Drops each row that a neighbour is at least as good as, and lists the rows kept. Neighbours
    /// catch the long runs of repeated and hopeless bids, in one pass.
    pub fn without_dominated_rows(&self) -> (Vec<usize>, Self) {
        let covers = |a: usize, b: usize| self.row(a).iter().zip(self.row(b)).all(|(a, b)| a >= b);
        let mut kept: Vec<usize> = Vec::new();
        for row in 0..self.rows().len() {
            if !kept.last().is_some_and(|&last| covers(last, row)) {
                while kept.pop_if(|last| covers(row, *last)).is_some() {}
                kept.push(row);
            }
        }
        let entries = kept.iter().flat_map(|&row| self.row(row)).cloned().collect();
        (kept, Self { width: self.width, entries })
    }

    /// The same game with the players exchanged.
    pub fn for_the_other(&self) -> Self {
        let column = |index: usize| self.rows().map(move |row| -row[index].clone());
        Self { width: self.rows().len(), entries: (0..self.width).flat_map(column).collect() }
    }

    /// The least that `mix` of the rows earns.
    pub fn guarantee(&self, mix: &Mix<N>) -> N {
        let mut payoffs = vec![N::zero(); self.width];
        mix.iter().for_each(|(row, chance)| add_multiple(&mut payoffs, chance, self.row(*row)));
        least(&payoffs).clone()
    }
}
