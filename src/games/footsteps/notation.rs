//! Positions and moves as text.

use std::fmt;
use std::str::FromStr;

use super::{FootSteps, Move};
use crate::error::{Error, Result};
use crate::games::game::{Game, GameInfo};
use crate::games::notation::{body, expected, number, numbers, pair};

const EXAMPLE: &str = "footsteps:50";

impl Game for FootSteps {
    const INFO: &'static [GameInfo] = &[GameInfo {
        name: "footsteps",
        example: EXAMPLE,
        summary: "both bid in secret to pull a ball to their end",
        rules: "A ball stands in the middle of a track. Each turn both players bid counters in \
                secret: at least 1, or 0 when they have none left. Both bids are spent, and the \
                ball steps toward the higher bidder's end, or stays on a tie. A player wins when \
                it reaches their end. If both run out of counters first, the game is a draw.",
        move_help: "`3-5` has the first player bid 3 and the second 5",
    }];
}

impl fmt::Display for FootSteps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "footsteps:{}", self.first)?;
        if self.second != self.first {
            write!(f, ",{}", self.second)?;
        }
        if self.ball != 0 {
            write!(f, "@{}", self.ball)?;
        }
        if self.cells() != Self::STANDARD_CELLS {
            write!(f, "/{}", self.cells())?;
        }
        Ok(())
    }
}

impl fmt::Debug for FootSteps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for FootSteps {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let rest = body(text, EXAMPLE)?;
        let (rest, cells) = match rest.split_once('/') {
            Some((rest, cells)) => (rest, number(cells, "the number of cells")?),
            None => (rest, Self::STANDARD_CELLS),
        };
        let (purses, ball) = rest.split_once('@').unwrap_or((rest, "0"));
        let unsigned = ball.trim().strip_prefix('+').filter(|digits| !digits.contains('-'));
        let ball = number(unsigned.unwrap_or(ball), "the ball's place")?;
        match numbers(purses, "a number of counters")?[..] {
            [each] => Self::on_board(each, each, cells, ball),
            [first, second] => Self::on_board(first, second, cells, ball),
            _ => Err(expected(text, "a position with one or two purses", "footsteps:40,35")),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.first, self.second)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let names = ["the first bid", "the second bid"];
        let (first, second) = pair(text, '-', names, ("a pair of bids", "3-5"))?;
        Ok(Self { first, second })
    }
}
