//! Mozes' game on a graph in words, and its positions and moves as text.

use std::fmt;
use std::str::FromStr;

use super::{Graph, Move, MozesGraph};
use crate::error::{Error, Result};
use crate::games::game::{Game, GameInfo};
use crate::games::notation;

impl Game for MozesGraph {
    const INFO: &'static [GameInfo] = &[GameInfo {
        name: "mozes-graph",
        example: "mozes-graph:d4",
        summary: "add a negative number to its neighbours in a graph, and negate it",
        rules: "Integers stand on the vertices of a graph. A move picks a negative one, adds it to \
                each neighbour once for each edge, and changes its sign. A double or triple edge \
                with an arrow counts as one against the arrow. The game ends when none is negative.",
        move_help: "`2` plays the negative number at vertex 2 (they count from 0)",
    }];
}

impl fmt::Display for MozesGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rules, numbers) = (self.0.rules(), self.0.numbers());
        write!(f, "mozes-graph:{}", rules.text)?;
        if rules.family.is_some() && numbers.iter().all(|&number| number == -1) {
            return Ok(());
        }
        f.write_str("@")?;
        notation::write_list(f, numbers, ",")
    }
}

impl FromStr for MozesGraph {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let body = notation::body(text, "mozes-graph:d4")?;
        let Some((graph, numbers)) = body.split_once('@') else {
            let graph: Graph = body.parse()?;
            return Self::new(&graph, std::iter::repeat_n(-1, graph.vertices()));
        };
        let number = |text: &str| notation::number::<i64>(text, "a vertex's number");
        Self::new(&graph.parse()?, notation::repeated(numbers, number)?)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.vertex)
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        notation::number(text, "a vertex").map(|vertex| Self { vertex })
    }
}

impl fmt::Debug for MozesGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{self}`")
    }
}
