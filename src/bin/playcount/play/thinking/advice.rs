//! What the assistant says. Backticks mark what should catch the eye.

use playcount::games::{footsteps::FootSteps, fusion::Fusion};
use playcount::games::{grundy::Grundy, octal::Octal, wythoff::Wythoff};
use playcount::{Context, Mode, Nimber, Position, Result};

use super::{Answer, bids, scrambled, turn_seed};
use crate::play::game::heaps::{Family, Heaps, is_live};
use crate::play::game::{Game, Stage, bidding, fixed_length};
use crate::play::layout::counted;
use crate::shared::text::shortened;

const LISTED_MOVES: usize = 6;
const PAST_LIMIT: &str = "This position is past the solver's limit.";

#[derive(Clone, Debug, Default)]
pub struct Advice {
    /// Figures in columns, with any totals in the last two rows.
    pub table: Vec<String>,
    /// How to read them.
    pub theory: String,
    /// The winning moves, or the value of the position.
    pub verdict: String,
    /// What `:tip` says.
    pub tip: String,
}

pub fn advise(game: &Game, context: &mut Context) -> Answer {
    let mut advice =
        Advice { verdict: PAST_LIMIT.into(), tip: PAST_LIMIT.into(), ..Advice::default() };
    if game.stage.position.is_finished() {
        advice.verdict = "The game is over. `u` goes back to see why.".into();
    } else if let Some(board) = bidding::board(&game.stage.position) {
        advice = footsteps(board, turn_seed(game), context).unwrap_or(advice);
    } else {
        (advice.table, advice.theory) =
            figures(&game.stage, game.mode(), context).unwrap_or_default();
        if let Ok(found) = winning_moves(game, context) {
            (advice.verdict, advice.tip) = found;
        }
    }
    Answer::Advice(advice)
}

/// The verdict and the tip.
fn winning_moves(game: &Game, context: &mut Context) -> Result<(String, String)> {
    let (stage, position, mode) = (&game.stage, &game.stage.position, game.mode());
    let first = context.winning_move(position, mode)?;
    if game.setup.has_no_strategy {
        let winner = if first.is_some() { "you win" } else { "the computer wins" };
        let verdict = format!("No move matters: {winner} every play.");
        return Ok((verdict.clone(), verdict));
    }
    let Some(first) = first else {
        let chosen = context.choose_move(position, mode, turn_seed(game))?;
        let hope = chosen.map(|it| format!(" {} is as good as any.", stage.write(it.mv())));
        let tip = format!("No move wins.{}", hope.unwrap_or_default());
        return Ok(("No move wins against perfect play.".into(), tip));
    };
    let tip = format!("{} wins.", stage.write(&first));
    let moves = context.winning_moves(position, mode).unwrap_or_else(|_| vec![first]);
    let listed: Vec<String> = moves.iter().take(LISTED_MOVES).map(|mv| stage.write(mv)).collect();
    let more = match moves.len() - listed.len() {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    Ok((format!("Winning: `{}`{more}", listed.join(" ")), tip))
}

/// The table and its theory.
fn figures(stage: &Stage, mode: Mode, context: &mut Context) -> Option<(Vec<String>, String)> {
    let position = &stage.position;
    let Some(Heaps { family, sizes }) = Heaps::of(position) else {
        if let Some(board) = position.downcast_ref::<Fusion>() {
            let theory =
                "A game of no strategy: ones go in pairs, so their number decides the last digit.";
            return Some((vec![format!("last digit: `{}`", board.ones() % 2)], theory.into()));
        }
        let length = fixed_length(position, context)?;
        let parity = if length % 2 == 1 { "odd: you make" } else { "even: the computer makes" };
        let theory = format!(
            "A game of no strategy: every play from here has that length. It is {parity} the last move."
        );
        return Some((vec![format!("moves left: `{length}`")], theory));
    };
    let table = match family {
        Family::Trivial => {
            vec![format!("{} = 4 × {} + `{}`", sizes[0], sizes[0] / 4, sizes[0] % 4)]
        }
        Family::Nim => binary_table(&sizes),
        Family::Grundy => {
            let values = position.downcast_ref::<Grundy>()?.heap_values(context).ok()?;
            let live = stage.named.iter().filter(|heap| heap.can_split());
            value_table(live.map(|heap| (heap.name.clone(), heap.size, values[heap.place])))
        }
        Family::Octal => {
            let octal = position.downcast_ref::<Octal>()?;
            let heaps = sizes.iter().zip(octal.heap_values(context).ok()?).enumerate();
            let live = heaps.filter(|&(_, (&size, _))| is_live(octal, size));
            value_table(live.map(|(place, (&size, value))| (place.to_string(), size, value)))
        }
        Family::Wythoff => pair_table(position.downcast_ref()?, mode),
    };
    let theory = match (family, mode == Mode::Normal) {
        (Family::Trivial, true) => {
            "Leave a multiple of 4. Then answer 1 with 3, 2 with 2, and 3 with 1."
        }
        (Family::Trivial, false) => {
            "Leave one more than a multiple of 4. Then answer 1 with 3, 2 with 2, and 3 with 1."
        }
        (Family::Nim, true) => "Leave every sum even.",
        (Family::Nim, false) => {
            "Leave every sum even, unless only rows of 1 remain: leave an odd number of those."
        }
        (Family::Grundy | Family::Octal, true) => "Leave values whose nim-sum (exclusive or) is 0.",
        (Family::Grundy | Family::Octal, false) => {
            "These values decide ttl. For ltl no rule is known, so the moves come from search."
        }
        (Family::Wythoff, true) => {
            "Leave a losing pair. Their ratio nears the golden ratio, 1.618."
        }
        (Family::Wythoff, false) => "Leave a losing pair. In ltl the smallest are 0,1 and 2,2.",
    };
    Some((table, theory.into()))
}

/// The rows in binary, and the sum of each column.
fn binary_table(sizes: &[u64]) -> Vec<String> {
    let bits = sizes.iter().max().map_or(0, |most| most.checked_ilog2().unwrap_or(0)) + 1;
    let digit = |size: u64, bit: u32| size >> bit & 1;
    let sums: Vec<u64> =
        (0..bits).rev().map(|bit| sizes.iter().map(|&size| digit(size, bit)).sum()).collect();
    let width = sums.iter().max().map_or(1, |most| most.to_string().len());
    let label = |place: usize| format!("{place} ({})", sizes[place]);
    let left = (0..sizes.len()).map(|place| label(place).len()).max().unwrap_or(0) + 1;
    let row = |place: usize| {
        let digits = (0..bits).rev().map(|bit| format!(" {:width$}", digit(sizes[place], bit)));
        format!("{:left$}{}", label(place), digits.collect::<String>())
    };
    let total = |sum: &u64| {
        if sum % 2 == 1 { format!(" `{sum:width$}`") } else { format!(" {sum:width$}") }
    };
    let rule = format!("{:left$} {}", "", "─".repeat(sums.len() * (width + 1) - 1));
    let totals = format!("{:left$}{}", "sums", sums.iter().map(total).collect::<String>());
    (0..sizes.len()).map(row).chain([rule, totals]).collect()
}

/// The name, size and nim-value of each heap that has a move, and their nim-sum.
fn value_table(heaps: impl Iterator<Item = (String, u64, Nimber)>) -> Vec<String> {
    let (mut table, mut values) = (vec!["heap      size  value".to_owned()], Vec::new());
    for (name, size, value) in heaps {
        table.push(format!("{:9}{size:5}{:7}", shortened(&name, 9), value.get()));
        values.push(value);
    }
    let sum: Nimber = values.into_iter().sum();
    table.extend(["─".repeat(21), format!("nim-sum`{:14}`", sum.get())]);
    table
}

fn pair_table(heaps: &Wythoff, mode: Mode) -> Vec<String> {
    let row = |[a, b]: [u64; 2]| match [a, b] {
        pair if pair == heaps.heaps() => format!("`{a:4} {b:4}`  you are here"),
        _ if a <= heaps.heaps()[0] && b <= heaps.heaps()[1] => format!("`{a:4} {b:4}`  in reach"),
        _ => format!("{a:4} {b:4}"),
    };
    let heading = ["nearest losing pairs", "   A    B"].map(String::from);
    heading.into_iter().chain(heaps.nearest_losing_pairs(mode).into_iter().map(row)).collect()
}

fn footsteps(board: &FootSteps, seed: u64, context: &mut Context) -> Result<Advice> {
    let (value, mut mix) = bids::solve(board, context)?;
    let mut lot = scrambled(seed, 0) as f64 / u64::MAX as f64;
    let drawn = mix.iter().find(|(_, chance)| {
        lot -= chance;
        lot <= 0.0
    });
    let bid = drawn.or(mix.last()).map_or(0, |entry| entry.0);
    mix.retain(|&(_, chance)| chance >= 0.0005);
    let cell = |(bid, chance): &(u64, f64)| format!("`{bid:3}`{:6.1}% ", 100.0 * chance);
    let (left, right) = mix.split_at(mix.len().div_ceil(2));
    let row = |(place, entry)| cell(entry) + &right.get(place).map_or(String::new(), cell);
    let heading = "bid, and how often".to_owned();
    // Adding zero turns a rounded -0 into 0.
    let value = (value * 1000.0).round() / 1000.0 + 0.0;
    Ok(Advice {
        table: [heading].into_iter().chain(left.iter().enumerate().map(row)).collect(),
        theory: "Draw your bid by these odds, and nobody can read you.".into(),
        verdict: format!("Value `{value:+.3}` (a win is +1, a loss -1)"),
        tip: format!("Bid {bid}: it is drawn from the optimal mix."),
    })
}

pub fn count_plays(game: &Game, context: &mut Context) -> Answer {
    /// Turning more into decimal could not be cancelled, and nobody reads the digits.
    const MOST_BITS: u64 = 100_000;
    Answer::Plays(match context.count(&game.stage.position) {
        Err(_) => "Counting the plays is past the solver's limit.".into(),
        Ok(count) if count.bits() > MOST_BITS => format!("About 2^{} plays remain.", count.bits()),
        Ok(count) => plays_in_words(&count.to_string()),
    })
}

fn plays_in_words(digits: &str) -> String {
    match digits.parse() {
        Ok(small) if digits.len() <= 15 => counted(small, "play remains.", "plays remain."),
        _ => format!("About {}.{}e{} plays remain.", &digits[..1], &digits[1..3], digits.len() - 1),
    }
}
