//! Conway's canonical values for Domineering, by a fold that adds up the regions of a board. Left lays
//! dominoes upright, and Right flat. The theory is in Siegel, *Combinatorial Game Theory*, chapter II.
//!
//! `cargo run --release --example domineering 5` goes up to five rows and columns.

use std::cell::RefCell;
use std::collections::HashMap;

use playcount::{BigRational, Error, Position, Result};

/// The free squares, a byte for each row. It has the moves of both players, Left's first.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Board(u64);

impl Position for Board {
    type Move = u64;

    fn moves(&self) -> impl Iterator<Item = u64> {
        let dominoes = (0..56).map(|at| 0x101 << at).chain((0..63).map(|at| 0b11 << at));
        dominoes.filter(|domino| domino & !self.0 == 0)
    }

    fn play(&self, domino: &u64) -> Result<Self> {
        (domino & !self.0 == 0)
            .then_some(Self(self.0 ^ domino))
            .ok_or_else(|| Error::illegal_move("no room there"))
    }

    fn components(&self) -> Option<Vec<Self>> {
        let (mut region, mut before) = (self.0 & self.0.wrapping_neg(), 0);
        while region != before {
            before = region;
            region |= (region << 1 | region >> 1 | region << 8 | region >> 8) & self.0;
        }
        (region != self.0).then(|| vec![Self(region), Self(self.0 ^ region)])
    }
}

/// The place of a game among the [`Values`].
type Value = usize;
/// Left's options, and Right's.
type Options = [Vec<Value>; 2];

#[derive(Default)]
struct Values {
    options: Vec<Options>,
    places: HashMap<Options, Value>,
    order: HashMap<[Value; 2], bool>,
    sums: HashMap<[Value; 2], Value>,
}

impl Values {
    fn intern(&mut self, options: Options) -> Value {
        *self.places.entry(options).or_insert_with_key(|options| {
            self.options.push(options.clone());
            self.options.len() - 1
        })
    }

    /// Whether `a` is at most as good as `b` for the player on `side`.
    fn at_most(&mut self, side: usize, a: Value, b: Value) -> bool {
        let [low, high] = if side == 0 { [a, b] } else { [b, a] };
        if let Some(&known) = self.order.get(&[low, high]) {
            return known;
        }
        let found = !(0..self.options[low][0].len())
            .any(|it| self.at_most(0, high, self.options[low][0][it]))
            && !(0..self.options[high][1].len())
                .any(|it| self.at_most(0, self.options[high][1][it], low));
        self.order.insert([low, high], found);
        found
    }

    /// Drops dominated options and bypasses reversible ones, until none is left.
    fn canonical(&mut self, mut options: Options) -> Value {
        for (side, own) in options.iter_mut().enumerate() {
            own.sort_unstable();
            own.dedup();
            let all = own.clone();
            own.retain(|&a| !all.iter().any(|&b| a != b && self.at_most(side, a, b)));
        }
        let game = self.intern(options.clone());
        for side in [0, 1] {
            for (at, &option) in options[side].iter().enumerate() {
                let replies = self.options[option][1 - side].clone();
                if let Some(reply) = replies.into_iter().find(|&it| self.at_most(side, it, game)) {
                    options[side].splice(at..=at, self.options[reply][side].clone());
                    return self.canonical(options);
                }
            }
        }
        game
    }

    fn add(&mut self, a: Value, b: Value) -> Value {
        if let Some(&sum) = self.sums.get(&[a.min(b), a.max(b)]) {
            return sum;
        }
        let options = [0, 1].map(|side| {
            let moves =
                [[a, b], [b, a]].map(|[moved, kept]| (self.options[moved][side].clone(), kept));
            let after =
                moves.iter().flat_map(|(options, kept)| options.iter().map(|&it| (it, *kept)));
            after.map(|(moved, kept)| self.add(moved, kept)).collect()
        });
        let sum = self.canonical(options);
        self.sums.insert([a.min(b), a.max(b)], sum);
        sum
    }

    fn number(&self, game: Value) -> Option<BigRational> {
        let [left, right] = self.options[game]
            .each_ref()
            .map(|side| side.iter().map(|&it| self.number(it)).collect::<Option<Vec<_>>>());
        let whole = |n: i32| BigRational::from_integer(n.into());
        match (&left?[..], &right?[..]) {
            ([], []) => Some(whole(0)),
            ([low], []) => Some(low + whole(1)),
            ([], [high]) => Some(high - whole(1)),
            ([low], [high]) if low < high => Some((low + high) / whole(2)),
            _ => None,
        }
    }

    fn show(&self, game: Value) -> String {
        let list = |side: usize| {
            Vec::from_iter(self.options[game][side].iter().map(|&it| self.show(it))).join(", ")
        };
        self.number(game)
            .map_or_else(|| format!("{{{} | {}}}", list(0), list(1)), |it| it.to_string())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let Ok(largest @ 1..=7) = std::env::args().nth(1).map_or(Ok(4), |text| text.parse()) else {
        return Err("give a side from 1 to 7".into());
    };
    let values = RefCell::new(Values::default());
    let value_of = |board: &Board, after: &[Value]| {
        let (left, right) = after.split_at((board.0 & board.0 >> 8).count_ones() as usize);
        values.borrow_mut().canonical([left.into(), right.into()])
    };
    for (rows, columns) in (1..=largest).flat_map(|rows| (1..=rows).map(move |it| (rows, it))) {
        let board = Board((0..rows).map(|row| ((1 << columns) - 1) << (8 * row)).sum());
        let value = playcount::fold_sums(&board, value_of, |&a, &b| values.borrow_mut().add(a, b))?;
        println!("{rows}x{columns}: {}", values.borrow().show(value));
    }
    Ok(())
}
