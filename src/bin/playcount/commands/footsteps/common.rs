//! What the commands of `footsteps` share: options, the list of strategies, and rounded figures.

use playcount::games::footsteps::{Arena, Entrant, FootSteps};

use crate::shared::{Fallible, typed};

pub const STRATEGIES: &str =
    "Strategies (x: own counters, y: the other's, d: steps from the ball to own end):
  random                 uniform in 1..x
  constant:K             K
  fractor:K              x/K
  bigger-fractor:K       x - x/K
  random-fractor:K       uniform in 1..x/K
  mixed-fractor          uniform in x/4..x/3
  die:K                  uniform in 1..K
  cautious:K             x - y, and at least K
  copycat:K              the other's last bid, and at least K
  mountain               2, 3, 4, 3, 2 by d
  linear:1 to linear:4   2d; 12 - 2d; 2d - 1; 11 - 2d
  adhoc                  20, then 5 ever after
  inner-mix:1, :2        a coin between fractor:4 and constant:8 (1) or die:8 (2)
  script:20,5,5          those bids, then the minimum
  optimal                the equilibrium
  'inner(1*A+3*B)'       A or B by these weights, drawn each turn
  'outer(1*A+3*B)'       the same, drawn once a game
  1 to 64                a strategy of the published tournament, by its number";

#[derive(clap::Args)]
pub struct BoardOptions {
    /// The counters of each player, or of the first and the second
    #[arg(long, value_name = "A[,B]", default_value = "50", value_parser = purses, allow_hyphen_values = true)]
    counters: [u64; 2],
    /// The cells of the board: an odd number from 3
    #[arg(long, value_name = "C", default_value_t = FootSteps::STANDARD_CELLS, value_parser = typed::number::<u64>, allow_hyphen_values = true)]
    cells: u64,
}

impl BoardOptions {
    pub fn with_ball(&self, ball: i64) -> Fallible<FootSteps> {
        Ok(FootSteps::on_board(self.counters[0], self.counters[1], self.cells, ball)?)
    }
}

fn purses(text: &str) -> Result<[u64; 2], String> {
    let purses: playcount::Result<Vec<u64>> = text.split(',').map(typed::number).collect();
    match purses.map_err(|error| error.to_string())?[..] {
        [each] => Ok([each; 2]),
        [first, second] => Ok([first, second]),
        _ => Err("give one purse for both, as in 50, or two, as in 40,35".into()),
    }
}

#[derive(clap::Args)]
pub struct ArenaOptions {
    #[command(flatten)]
    board: BoardOptions,
    /// Drop the rule that a player one step from winning, with more counters, bids them all
    #[arg(long)]
    no_last_step: bool,
}

impl ArenaOptions {
    pub fn arena(&self) -> Fallible<Arena> {
        Ok(Arena::new(self.board.with_ball(0)?).with_last_step(!self.no_last_step))
    }
}

pub fn entrant(text: &str) -> Fallible<Entrant> {
    Ok(typed::notation(text)?.parse()?)
}

/// A figure as it is for JSON, or else for reading: without the last digits, which are noise.
pub fn figure(figure: f64, as_json: bool) -> serde_json::Value {
    match format!("{figure:.12}").trim_end_matches('0').trim_end_matches('.') {
        _ if as_json => figure.into(),
        "-0" => "0".into(),
        trimmed => trimmed.into(),
    }
}
