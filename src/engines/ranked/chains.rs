//! Moves that are made at most once, and each only after the one before. One counter can stand for
//! all the places that such a chain alone changes, which makes diagrams far shallower.

use super::net::Effect;

/// Each chain takes a pass over the moves. What is left after so many keeps a level for each place.
const MOST_CHAINS: usize = 1024;

/// A place that one move alone changes, and only once.
#[derive(Clone, Copy)]
pub(super) struct Switch {
    pub place: usize,
    pub before: u32,
    pub after: u32,
}

/// The switches of each move of a chain, in order.
pub(super) type Chain = Vec<Vec<Switch>>;

/// Covers with chains the moves that can be made only once, the longest chain first. `start` has
/// the tokens of each place on which all starts agree.
pub(super) fn cover(moves: &[&[Effect]], start: &[Option<u32>]) -> Vec<Chain> {
    let mut switches = switches(moves, start);
    let mut switched_by = vec![None; start.len()];
    for (mv, own) in switches.iter().enumerate() {
        own.iter().for_each(|switch| switched_by[switch.place] = Some((mv, switch.before)));
    }
    let mut followers = vec![Vec::new(); moves.len()];
    let mut waits_for = vec![0; moves.len()];
    for (mv, effects) in moves.iter().enumerate().filter(|&(mv, _)| !switches[mv].is_empty()) {
        for effect in *effects {
            if let Some((earlier, before)) = switched_by[effect.place]
                && !effect.admits(before)
            {
                followers[earlier].push(mv);
                waits_for[mv] += 1;
            }
        }
    }

    // A topological order. Moves that wait for each other are never made, and are left out.
    let mut left: Vec<usize> =
        (0..moves.len()).filter(|&mv| !switches[mv].is_empty() && waits_for[mv] == 0).collect();
    let mut done = 0;
    while let Some(&mv) = left.get(done) {
        done += 1;
        for &follower in &followers[mv] {
            waits_for[follower] -= 1;
            if waits_for[follower] == 0 {
                left.push(follower);
            }
        }
    }

    let mut chains = Vec::new();
    while !left.is_empty() && chains.len() < MOST_CHAINS {
        let mut length = vec![0usize; moves.len()];
        for &mv in left.iter().rev() {
            length[mv] = 1 + followers[mv].iter().map(|&next| length[next]).max().unwrap_or(0);
        }
        let longest = |among: &[usize]| {
            among.iter().rev().copied().max_by_key(|&mv| length[mv]).filter(|&mv| length[mv] > 0)
        };
        let links = std::iter::successors(longest(&left), |&mv| longest(&followers[mv]));
        chains.push(links.map(|mv| std::mem::take(&mut switches[mv])).collect());
        left.retain(|&mv| !switches[mv].is_empty());
    }
    chains
}

/// For each move, the places that it alone changes, if one of them then forbids it for good.
fn switches(moves: &[&[Effect]], start: &[Option<u32>]) -> Vec<Vec<Switch>> {
    let mut changers = vec![0usize; start.len()];
    for effect in moves.iter().copied().flatten() {
        changers[effect.place] += usize::from(effect.change != 0);
    }
    let of_move = |effects: &&[Effect]| {
        let (mut own, mut is_once) = (Vec::new(), false);
        for effect in
            effects.iter().filter(|effect| effect.change != 0 && changers[effect.place] == 1)
        {
            if let Some(before) = start[effect.place]
                && let Some(after) = effect.after(before)
            {
                own.push(Switch { place: effect.place, before, after });
                is_once |= !effect.admits(after);
            }
        }
        if is_once { own } else { Vec::new() }
    };
    moves.iter().map(of_move).collect()
}
