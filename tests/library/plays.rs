//! The laws for every built-in game, and listing, ranking and sampling.

use std::collections::{BTreeSet, HashMap};

use playcount::Shortcuts;
use playcount::games::chocolate::Chocolate;
use playcount::games::sprouts::Sprouts;
use playcount::games::{self, AnyPosition};
use playcount::{
    BigUint, Context, ErrorKind, Mode, Position, count, list, list_from, rank, sample, unrank,
};

use crate::support::{position, rows, small_positions, spelled};

#[test]
fn every_game_obeys_the_laws() {
    let mut seen = BTreeSet::new();
    for start in small_positions() {
        assert_eq!(playcount::check_laws(&start), Ok(()), "{start}");
        seen.insert(start.to_string().split(':').next().unwrap().to_owned());
    }
    let missing: Vec<_> =
        games::all().map(|game| game.name()).filter(|name| !seen.contains(*name)).collect();
    assert!(missing.iter().all(|name| *name == "marienbad"), "{missing:?}");
}

/// Everything that the trait offers, in a form that can be compared across types.
fn profile<P: Position<Move: ToString> + ToString>(start: &P) -> String {
    let context = &mut Context::new();
    let named = |moves: Vec<P::Move>| spelled(&moves);
    let last = start.moves().last().unwrap();
    let (first, index) = start.shortcuts().place_in_run(&last).unwrap();
    let plays = count(start).unwrap();
    let rules = (
        named(start.moves().collect()),
        (
            start.play(&last).unwrap().to_string(),
            start.is_finished(),
            start.kind(),
            start.heap_bytes(),
        ),
        start.canonical().map(|canonical| canonical.to_string()),
        start
            .shortcuts()
            .runs()
            .map(|run| (run.first().to_string(), run.length().clone()))
            .collect::<Vec<_>>(),
        (
            start.shortcuts().move_in_run(&first, &index).map(|mv| mv.to_string()),
            first.to_string(),
            index,
        ),
    );
    let counts = (
        (
            start.shortcuts().estimated_bits(),
            start.shortcuts().count(None, context),
            start.shortcuts().count(Some(7), context),
        ),
        (start.shortcuts().count_after(&last, &plays, context), start.shortcuts().lengths(context)),
        start.shortcuts().count_by_length(context),
        start
            .shortcuts()
            .ends(context)
            .unwrap()
            .map(|ends| (ends.count().clone(), ends.only().map(P::to_string))),
    );
    let perfect_play = [Mode::Normal, Mode::Misere].map(|mode| {
        let moves = start.shortcuts().winning_moves(mode, context).unwrap().map(named);
        (start.shortcuts().winner(mode, context), moves, start.shortcuts().nim_value(context))
    });
    format!("{rules:?} {counts:?} {perfect_play:?}")
}

#[test]
fn wrapping_a_position_changes_nothing() {
    macro_rules! compare {
        ($($module:ident::$game:ident),*) => {
            for game in games::all() {
                let wrapped = position(game.example());
                let inner = [$(wrapped.downcast_ref::<games::$module::$game>().map(profile)),*];
                assert_eq!(inner.into_iter().flatten().collect::<Vec<_>>(), [profile(&wrapped)], "{wrapped}");
            }
        };
    }
    compare!(
        piles::Piles,
        distinct_piles::DistinctPiles,
        distinct_chips::DistinctChips,
        merge::Merge,
        chocolate::Chocolate,
        sprouts::Sprouts,
        mozes::Mozes,
        mozes_graph::MozesGraph,
        fusion::Fusion,
        trivial::Trivial,
        nim::Nim,
        wythoff::Wythoff,
        grundy::Grundy,
        octal::Octal,
        footsteps::FootSteps
    );
    let foreign = position("fusion:2,2").moves().next().unwrap();
    assert_eq!(position("piles:4").play(&foreign).unwrap_err().kind(), ErrorKind::IllegalMove);
}

#[test]
fn ranks_and_seeded_samples_are_pinned() {
    for row in rows("pinned-plays.tsv") {
        let (start, place) = (position(&row[0]), row[2].parse::<BigUint>().unwrap());
        let play = sample(&start, row[1].parse().unwrap()).unwrap();
        assert_eq!(spelled(&play), row[3..].join(" "), "{start}");
        assert_eq!(rank(&start, &play), Ok(place));
    }
}

#[test]
fn moves_come_in_the_documented_order() {
    for (start, moves) in [
        ("piles:2,5", "1+4 2+3 1+1"),
        ("distinct-piles:2,1,4", "0/1 2/1 2/2"),
        ("distinct-chips:1+3+4+6/2+5", "3 4 6 3+4 3+6 4+6 3+4+6 5"),
        ("merge:4", "1+2 1+3 1+4 2+3 2+4 3+4"),
        ("chocolate:2x5,1x2", "0h1 0v1 0v4 0v2 0v3 1v1"),
        ("sprouts:8/1-3,7-8", "1-2 3-4 4-5 5-6 6-8 3-8 3-5 4-6 5-8 3-6 4-8"),
        ("mozes:-1,5,-2", "0 2"),
        ("fusion:1,2", "X Y"),
    ] {
        assert_eq!(spelled(&position(start).moves().collect::<Vec<_>>()), moves);
    }
}

#[test]
fn samples_of_a_small_bar_pass_a_chi_squared_test() {
    const EACH: usize = 200;
    let bar = Chocolate::new(2, 3).unwrap();
    let mut seen: HashMap<_, f64> = list(&bar).map(|play| (play.unwrap(), 0.0)).collect();
    assert_eq!(seen.len(), 56);
    for play in Context::new().samples(&bar, 2015).unwrap().take(56 * EACH) {
        *seen.get_mut(&play.unwrap()).unwrap() += 1.0;
    }
    let chi_squared: f64 =
        seen.values().map(|seen| (seen - EACH as f64).powi(2) / EACH as f64).sum();
    // With 55 degrees of freedom, 0.1% of fair runs fall on each side of this range.
    assert!((28.2..93.2).contains(&chi_squared), "{chi_squared}");
}

#[test]
fn large_games_rank_their_own_samples() {
    for start in [
        "chocolate:7x9",
        "sprouts:120",
        "distinct-chips:200",
        "merge:200",
        "fusion:300,301",
        "piles:30,7",
        "piles:3*12,2*30",
        "distinct-piles:60,60",
    ] {
        let (start, context) = (position(start), &mut Context::new());
        let plays = context.count(&start).unwrap();
        for place in [BigUint::ZERO, &plays / 3u32, &plays - 1u32] {
            let play = context.unrank(&start, &place).unwrap();
            assert_eq!(context.rank(&start, &play), Ok(place), "{start}");
        }
        let held = context.memory_used();
        context.sample(&start, 1).unwrap();
        assert!(
            context.memory_used() == held || start.info().name() == "piles",
            "{start} rebuilt a table"
        );
    }
}

#[test]
fn listing_goes_on_from_any_rank() {
    // The last three have more moves than are buffered at a time.
    for start in ["sprouts:5", "chocolate:2x3", "distinct-chips:200", "merge:40", "sprouts:40"] {
        let start = position(start);
        let plays = count(&start).unwrap();
        for from in [BigUint::ZERO, &plays / 2u32 - 3u32, &plays - 7u32] {
            let expected = (0..9u32).map_while(|ahead| unrank(&start, &(&from + ahead)).ok());
            assert!(
                list_from(&start, &from).unwrap().take(9).map(Result::unwrap).eq(expected),
                "{start}"
            );
        }
    }
}

#[test]
fn ends_are_counted_by_equality() {
    let start = Sprouts::new(6).unwrap();
    let ends = playcount::end_positions(&start).unwrap();
    assert_eq!(ends.len(), 273);
    assert_eq!(ends[0], playcount::replay(&start, &list(&start).next().unwrap().unwrap()).unwrap());
    assert_eq!(
        playcount::end_positions(&Sprouts::new(40).unwrap()).unwrap_err().kind(),
        ErrorKind::MemoryLimit
    );
}

#[test]
fn bad_ranks_and_plays_name_the_fault() {
    let start: AnyPosition = position("piles:4");
    let play =
        |text: &str| text.split(' ').map(|mv| start.parse_move(mv).unwrap()).collect::<Vec<_>>();
    let described = |error: playcount::Error| (error.kind(), error.to_string());
    assert_eq!(
        described(unrank(&start, &2u32.into()).unwrap_err()),
        (ErrorKind::OutOfRange, "there is no play of rank 2: the ranks run from 0 to 1".into())
    );
    assert_eq!(
        described(rank(&start, &play("2+2 1+2")).unwrap_err()),
        (ErrorKind::IllegalMove, "move 2, `1+2`: there is no pile of 3 chips".into())
    );
    assert_eq!(
        described(rank(&start, &play("2+2 1+1")).unwrap_err()),
        (
            ErrorKind::UnfinishedPlay,
            "the play is unfinished: move 3 is missing, and could be `1+1`".into()
        )
    );
    let far = unrank(&start, &BigUint::from(10u32).pow(100)).unwrap_err();
    assert!(far.to_string().contains("1000000000...0000000000 (101 digits)"), "{far}");
}

/// A circle of up to 11 notches finds its moves another way than its runs.
#[test]
fn sprouts_moves_follow_the_runs_on_both_sides_of_that_size() {
    for (notches, seed) in (9..=13).flat_map(|notches| (0..20).map(move |seed| (notches, seed))) {
        let mut circle = Sprouts::new(notches).unwrap();
        for mv in sample(&circle, seed).unwrap() {
            let mut by_runs = Vec::new();
            for run in circle.shortcuts().runs() {
                let length = u32::try_from(run.length()).unwrap();
                by_runs.extend(
                    (0..length).flat_map(|index| {
                        circle.shortcuts().move_in_run(run.first(), &index.into())
                    }),
                );
            }
            assert_eq!(circle.moves().collect::<Vec<_>>(), by_runs, "{circle}");
            circle = circle.play(&mv).unwrap();
            assert_eq!(circle.to_string().parse(), Ok(circle.clone()));
        }
    }
}
