//! Writes a FootSteps strategy, enters it against the 64 classic ones, and finds its weakness.
//!
//! Run it with `cargo run --release --example own_strategy`.

use playcount::games::footsteps::{Arena, Bids, Entrant, FootSteps, Format, Strategy, View};
use playcount::{Context, Result};

/// Opens with about a quarter of its purse, and then outbids the other's last bid by one or two.
struct Outbid;

impl Strategy for Outbid {
    fn bids(&self, view: &View, last_bid: u64) -> Result<Bids> {
        Ok(match last_bid {
            // Either the game has just begun, or the other has nothing left.
            0 if view.other() == 0 => Bids::only(1),
            0 => Bids::between(view.own() / 5, view.own() / 4),
            _ if last_bid > view.other() => Bids::only(view.other() + 1),
            _ => Bids::between(last_bid + 1, last_bid + 2),
        })
    }

    fn remember(&self, _: &View, _: u64, _own_bid: u64, other_bid: u64) -> u64 {
        other_bid
    }
}

fn main() -> Result<()> {
    let (arena, mut context) = (Arena::new(FootSteps::new(50, 50)?), Context::new());
    let outbid = Entrant::new("outbid", Outbid);
    let mut entrants = vec![outbid.clone()];
    entrants.extend(Entrant::classic());

    let tournament = arena.tournament(&entrants, Format::expected(4), &mut context)?;
    for (place, line) in (1..).zip(tournament.standings()) {
        if place <= 5 || line.entrant() == 0 {
            println!("{place:>2}. {:<16} {:.2} points", entrants[line.entrant()], line.points());
        }
    }

    let chances = arena.duel(&outbid, &"optimal".parse()?, &mut context)?;
    println!("Against optimal play it wins {:.3} and loses {:.3}.", chances.win(), chances.loss());
    let response = arena.best_response(&outbid, &mut context)?;
    println!("An opponent who knows it gains {:.3} a game.", response.gain());
    Ok(())
}
