use playcount::games::footsteps::{Entrant, Format, Standing, Tournament};
use playcount::{Context, ErrorKind};

use super::{arena, assert_close, named};
use crate::support::on_threads;
use crate::support::rows;

fn hold(entrants: &[Entrant], format: Format) -> Tournament {
    arena("50").tournament(entrants, format, &mut Context::new()).unwrap()
}

fn order(tournament: &Tournament) -> Vec<usize> {
    tournament.standings().iter().map(|line| line.entrant()).collect()
}

/// Spearman's coefficient, with tied values sharing their mean rank.
fn rank_correlation(a: &[f64], b: &[f64]) -> f64 {
    let centred_ranks = |values: &[f64]| -> Vec<f64> {
        let rank =
            |value: &f64| values.iter().map(|other| value.total_cmp(other) as i32).sum::<i32>();
        values.iter().map(|value| rank(value).into()).collect()
    };
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let (a, b) = (centred_ranks(a), centred_ranks(b));
    dot(&a, &b) / (dot(&a, &a) * dot(&b, &b)).sqrt()
}

#[test]
#[ignore = "slow"]
fn expected_points_rank_like_the_published_ones() {
    let mut ours = [0.0; 64];
    for line in hold(&Entrant::classic(), Format::expected(4)).standings() {
        ours[line.entrant()] = line.points();
    }
    let published: Vec<f64> =
        rows("footsteps-table.tsv").iter().map(|row| row[2].parse().unwrap()).collect();
    let correlation = rank_correlation(&ours, &published);
    println!("rank correlation {correlation:.4}");
    assert!(correlation >= 0.95);
}

#[test]
fn expected_points_are_the_mean_of_sampled_ones() {
    const SEEDS: u64 = 2000;
    let pair = ["inner-mix:1", "random-fractor:3"].map(named);
    let expected = hold(&pair, Format::expected(3)).matches[0].points;
    let sampled = (0..SEEDS).map(|seed| hold(&pair, Format::sampled(3, seed)).matches[0].points);
    let totals = sampled.fold([0.0; 2], |sum, points| [sum[0] + points[0], sum[1] + points[1]]);
    for side in 0..2 {
        assert_close(totals[side] / SEEDS as f64, expected[side], 0.035);
    }
    // In two games, a point takes two wins, or a win and a draw.
    let chances = arena("50").duel(&pair[0], &pair[1], &mut Context::new()).unwrap();
    let by_hand = chances.win() * (chances.win() + 2.0 * chances.draw);
    assert_close(hold(&pair, Format::expected(2)).points_against(0, 1).unwrap(), by_hand, 1e-14);
}

#[test]
fn a_seed_gives_one_tournament_on_any_number_of_threads() {
    let entrants = &Entrant::classic()[20..40];
    let format = |seed| Format::sampled(4, seed).with_elimination(true);
    let single = on_threads(1, || hold(entrants, format(7)));
    assert_eq!(single, on_threads(5, || hold(entrants, format(7))));
    assert_ne!(single, hold(entrants, format(8)));
    assert_eq!(single.matches, hold(entrants, Format::sampled(4, 7)).matches);
}

#[test]
fn elimination_drops_the_last_of_each_smaller_tournament() {
    let all: Vec<Entrant> = Entrant::classic().into_iter().skip(1).take(22).collect();
    let eliminated = order(&hold(&all, Format::expected(4).with_elimination(true)));
    assert_ne!(eliminated, order(&hold(&all, Format::expected(4))));
    let mut left: Vec<usize> = (0..all.len()).collect();
    for &dropped in eliminated[1..].iter().rev() {
        let entrants: Vec<Entrant> = left.iter().map(|&entrant| all[entrant].clone()).collect();
        assert_eq!(
            left.remove(*order(&hold(&entrants, Format::expected(4))).last().unwrap()),
            dropped
        );
    }
    // These never draw lots, so sampling must give the same.
    assert_eq!(eliminated, order(&hold(&all, Format::sampled(4, 1).with_elimination(true))));
}

#[test]
fn ties_go_to_more_games_won_and_then_to_the_earlier_entry() {
    let twins = ["adhoc", "adhoc", "adhoc"].map(named);
    assert_eq!(order(&hold(&twins, Format::sampled(4, 0).with_elimination(true))), [0, 1, 2]);
    let tournament = hold(&Entrant::classic(), Format::sampled(4, 0));
    assert_eq!(tournament.matches.len(), 2016);
    let key = |line: &Standing| (-line.points(), -line.wins, line.entrant());
    assert!(tournament.standings().is_sorted_by_key(key));
}

#[test]
fn triples_are_the_circles_of_three() {
    let entrants =
        ["script:10,10,10,10,10", "script:15,15,15,1,1", "script:20,5,5,5,5,5,5", "constant:50"];
    let arena = arena("50").with_last_step(false);
    let tournament =
        arena.tournament(&entrants.map(named), Format::expected(1), &mut Context::new());
    let tournament = tournament.unwrap();
    assert_eq!(tournament.triples().collect::<Vec<_>>(), [[0, 2, 1]]);
    assert_eq!(tournament.points_against(2, 2), None);
    assert_eq!(tournament.points_against(0, usize::MAX), None);
}

#[test]
fn impossible_tournaments_are_refused() {
    let refusal = |entrants, format| {
        let entrants = vec![named("random"); entrants];
        arena("50").tournament(&entrants, format, &mut Context::new()).unwrap_err().kind()
    };
    assert_eq!(refusal(1, Format::expected(4)), ErrorKind::Invalid);
    assert_eq!(refusal(2, Format::sampled(0, 0)), ErrorKind::Invalid);
    assert_eq!(refusal(2, Format::sampled(u64::MAX, 0)), ErrorKind::TooLarge);
    assert_eq!(refusal(2, Format::expected(1001)), ErrorKind::TooLarge);
    assert_eq!(refusal(1001, Format::expected(4)), ErrorKind::TooLarge);
    assert_eq!(refusal(1000, Format::sampled(1_000_000, 0)), ErrorKind::TooLarge);
}
