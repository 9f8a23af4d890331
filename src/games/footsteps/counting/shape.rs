//! How long the games are, and where they end.

use crate::games::footsteps::FootSteps;
use crate::position::{Ends, Lengths, Player, Position};

/// Both players can bid all they have at any turn, so every length up to the longest occurs.
///
/// Two bounds give the longest. Each turn costs the richer player a counter. It also costs the
/// poorer player a counter, or else takes the ball a step toward the richer's end. The smaller of
/// the two is reached by ties of one counter each, and then by single steps.
pub fn lengths(start: &FootSteps) -> Lengths {
    if start.is_finished() {
        return Lengths::fixed(0);
    }
    let richer = start.seen_by(Player::first_if(start.first >= start.second));
    let cells_to_go = richer.reach.abs_diff(richer.ball);
    Lengths::between(1, richer.first.min(richer.second + cells_to_go).into())
}

/// An end is a cell and what both have left: anything at the edge, and nothing in a draw.
pub fn ends(start: &FootSteps) -> Ends<FootSteps> {
    if start.is_finished() {
        return Ends::single(start.clone());
    }
    let (mut count, mut last) = (0, start.clone());
    for player in [Player::First, Player::Second] {
        let own = start.seen_by(player);
        for spent in 0..=own.second {
            let alone = (spent == own.second).then(|| least_alone(&own, own.reach)).flatten();
            // A winner who can win with some counters can also win with more.
            let least = least_together(&own, own.reach, spent).into_iter().chain(alone).min();
            if let Some(spare) = least.and_then(|least| own.first.checked_sub(least)) {
                count += spare + 1;
                last = own.with(own.reach, spare, own.second - spent).seen_by(player);
            }
        }
    }
    for ball in (1 - start.reach..start.reach).filter(|&ball| can_draw_at(start, ball)) {
        (count, last) = (count + 1, start.with(ball, 0, 0));
    }
    if count == 1 { Ends::single(last) } else { Ends::several(count) }
}

/// The least that the first player spends to take the ball to `ball` in turns where both bid, while
/// the second spends `spent`.
///
/// A step costs its winner at least 2 and its loser 1, and a tie costs both the same. If the board
/// has room for a step each way, that pair costs both 3, and can use up anything more on either side.
fn least_together(start: &FootSteps, ball: i64, spent: u64) -> Option<u64> {
    let steps = ball.abs_diff(start.ball);
    if ball < start.ball {
        return (spent >= 2 * steps).then_some(steps);
    }
    let straight = (spent >= steps).then_some(spent + steps);
    let with_a_pair = (start.reach > 1 && spent >= steps + 3).then_some(2 * steps + 3);
    straight.into_iter().chain(with_a_pair).min()
}

/// The least that the first player spends to take the ball to `ball`, with its last steps after
/// the second has spent all.
fn least_alone(start: &FootSteps, ball: i64) -> Option<u64> {
    let from = |cell| Some(least_together(start, cell, start.second)? + ball.abs_diff(cell));
    (1 - start.reach..ball).filter_map(from).min()
}

fn can_draw_at(start: &FootSteps, ball: i64) -> bool {
    [(Player::First, ball), (Player::Second, -ball)].into_iter().any(|(player, ball)| {
        let own = start.seen_by(player);
        let affords = |least: Option<u64>| least.is_some_and(|least| least <= own.first);
        let together = match ball.cmp(&own.ball) {
            std::cmp::Ordering::Greater => affords(least_together(&own, ball, own.second)),
            // With no step in all, only a pair of steps can use up more on one side.
            std::cmp::Ordering::Equal => {
                own.first == own.second || (own.reach > 1 && own.first.min(own.second) >= 3)
            }
            std::cmp::Ordering::Less => false,
        };
        together || affords(least_alone(&own, ball))
    })
}
