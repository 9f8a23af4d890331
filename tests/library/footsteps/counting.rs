use std::ops::ControlFlow;

use playcount::games::footsteps::{FootSteps, Games, plays};
use playcount::{BigUint, Budget, Cancel, Context, ErrorKind, Position, Search};

use super::{position, small_positions};
use crate::support::rows;

fn split(position: &FootSteps) -> [BigUint; 3] {
    let games = Games::count(position, &mut Context::new()).unwrap();
    [games.first, games.draws, games.second]
}

#[test]
fn counts_match_the_reference() {
    for row in rows("footsteps-games.tsv") {
        let start = position(&format!("{}/{}", row[0], row[1]));
        assert_eq!(playcount::count(&start).unwrap().to_string(), row[2]);
        assert_eq!(split(&start).map(|games| games.to_string()), row[3..]);
    }
}

#[test]
fn results_match_every_game_played_out() {
    fn play_out(position: &FootSteps, tally: &mut [u32; 3]) {
        if position.is_finished() {
            tally[position.winner().map_or(1, |winner| 2 * winner as usize)] += 1;
        }
        position.moves().for_each(|mv| play_out(&position.play(&mv).unwrap(), tally));
    }
    for start in small_positions(6) {
        let mut tally = [0; 3];
        play_out(&start, &mut tally);
        assert_eq!(split(&start), tally.map(BigUint::from), "{start}");
    }
}

#[test]
fn the_shortcuts_agree_with_search_and_the_recursion() {
    for start in ["20", "23,9@-1", "3,30@2", "14/3", "12,17/5", "15@3/21"].map(position) {
        let (plain, count) = (Search::new(start.clone()), playcount::count(&start));
        assert_eq!(count, playcount::count(&plain));
        assert_eq!(count, start.count_by_recursion());
        assert_eq!(playcount::lengths(&start), playcount::lengths(&plain));
        assert_eq!(playcount::count_by_length(&start), playcount::count_by_length(&plain));
        assert_eq!(
            playcount::ends(&start).unwrap().count(),
            playcount::ends(&plain).unwrap().count()
        );
    }
}

#[test]
fn a_table_has_the_terms_of_single_counts() {
    for modulus in [None, Some(1), Some(1000), Some(u64::MAX)] {
        let mut terms = Vec::new();
        let receive = |_, term| {
            terms.push(term);
            ControlFlow::Continue(())
        };
        let context = &mut Context::new();
        context.count_each(0..=45, |n| FootSteps::new(n, 45 - n / 9), modulus, receive).unwrap();
        let single = |n| plays(n, 45 - n / 9).unwrap();
        let reduced = |n| modulus.map_or(single(n), |modulus| single(n) % modulus);
        assert_eq!(terms, (0..=45).map(reduced).collect::<Vec<_>>());
        assert_eq!(context.count(&position("45,40")), Ok(single(45)));
    }
}

#[test]
fn the_standard_game_is_ranked_and_sampled() {
    let (start, context) = (position("50"), &mut Context::new());
    let last = context.count(&start).unwrap() - 1u32;
    assert_eq!(context.unrank(&start, &last).unwrap(), ["50-50".parse().unwrap()]);
    assert_eq!(context.unrank(&start, &BigUint::ZERO).unwrap(), ["1-1".parse().unwrap(); 50]);
    for seed in 0..20 {
        let play = context.sample(&start, seed).unwrap();
        let rank = context.rank(&start, &play).unwrap();
        assert_eq!(context.unrank(&start, &rank).unwrap(), play);
    }
}

#[test]
fn work_past_a_limit_is_refused() {
    let most = 100_000;
    assert_eq!(plays(most, most).unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(position("101").count_by_recursion().unwrap_err().kind(), ErrorKind::TooLarge);
    let small = &mut Context::with_budget(Budget::new().with_memory(1 << 20));
    assert_eq!(small.sample(&position("100"), 1).unwrap_err().kind(), ErrorKind::MemoryLimit);

    let cancel = Cancel::new();
    let budget = Budget::new().with_cancel(cancel.clone()).with_progress(move |_| cancel.cancel());
    let error = Games::count(&position("3000"), &mut Context::with_budget(budget)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);
}
