//! Every route against published terms and independently computed counts.

use std::ops::ControlFlow;

use playcount::numbers::to_decimal;
use playcount::sequences::{self, bfile};
use playcount::{
    BigUint, Context, ErrorKind, Lengths, Mode, Player, Position, Search, count, count_in_decimal,
    count_mod, games,
};

use crate::support::{position, published, rows, sha256};

#[test]
fn counts_match_the_reference() {
    for row in rows("counts.tsv") {
        let (start, plays): (_, BigUint) = (position(&row[0]), row[1].parse().unwrap());
        assert_eq!(count(&start).unwrap(), plays, "{start}");
        assert_eq!(count_in_decimal(&start).unwrap(), row[1], "{start}");
        assert_eq!(
            BigUint::from(count_mod(&start, 720_720).unwrap()),
            &plays % 720_720u32,
            "{start}"
        );
        if !["marienbad:8", "footsteps:50"].contains(&&*row[0]) {
            assert_eq!(start.count_by_recursion().unwrap(), plays, "{start}");
            assert_eq!(count(&Search::with_canonical(start.clone())).unwrap(), plays, "{start}");
        }
    }
}

#[test]
fn mozes_matches_the_reference() {
    for row in rows("mozes.tsv") {
        let start = position(&row[0]);
        assert_eq!(
            playcount::lengths(&start),
            Ok(Lengths::fixed(row[1].parse().unwrap())),
            "{start}"
        );
        assert_eq!(playcount::ends(&start).unwrap().only(), Some(&position(&row[2])));
        assert_eq!(count(&start).unwrap().to_string(), row[3], "{start}");
        assert_eq!(start.count_by_recursion().unwrap().to_string(), row[3], "{start}");
    }
}

#[test]
fn sequences_match_the_oeis() {
    for sequence in sequences::all() {
        let Some(id) = sequence.oeis() else { continue };
        let (indices, terms): (Vec<u64>, Vec<BigUint>) = published(id).into_iter().unzip();
        assert_eq!(sequence.offset(), indices[0], "{id}");
        assert_eq!(sequence.terms(indices[0]..=indices[indices.len() - 1]).unwrap(), terms, "{id}");
    }
}

#[test]
fn a_term_does_not_depend_on_the_range_asked_for() {
    for sequence in sequences::all().filter(|sequence| sequence.search_limit().is_none()) {
        let (first, name) = (sequence.offset(), sequence.name());
        let terms = sequence.terms(first..=first + 24).unwrap();
        for place in [0, 1, 7, 13, 24] {
            let index = first + place as u64;
            assert_eq!(sequence.terms(index..=index).unwrap(), terms[place..=place], "{name}");
        }
        let mut reduced = Vec::new();
        let keep = |_, term| {
            reduced.push(BigUint::from(term));
            ControlFlow::Continue(())
        };
        sequence
            .for_each_term(first + 8..=first + 20, Some(1001), &mut Context::new(), keep)
            .unwrap();
        assert!(terms[8..=20].iter().map(|term| term % 1001u32).eq(reduced), "{name}");
    }
}

#[test]
fn sorted_chocolate_numbers_miss_no_bar() {
    let terms = sequences::find("A261746").unwrap().terms(1..=120).unwrap();
    let bars = (1..=14).flat_map(|m| (m..=200 / m).map(move |n| (m, n)));
    let mut all: Vec<_> = bars.map(|(m, n)| games::chocolate::plays(m, n).unwrap()).collect();
    all.sort();
    all.dedup();
    assert_eq!(terms, all[..120]);
}

#[test]
#[ignore = "slow"]
fn whole_bfiles_match_their_hashes() {
    for row in rows("bfile-hashes.tsv") {
        let [first, last, line_feeds] = [1, 2, 3].map(|column| row[column].parse::<u64>().unwrap());
        let mut file = Vec::new();
        let terms = sequences::find(&row[0]).unwrap().terms(first..=last).unwrap();
        bfile::write(&mut file, first as i64, terms).unwrap();
        file.extend(vec![b'\n'; line_feeds as usize]);
        assert_eq!(sha256(file), row[4], "{}", row[0]);
    }
}

#[test]
#[ignore = "slow"]
fn huge_counts_match_their_digests() {
    for row in rows("digests.tsv") {
        let start = position(&row[0]);
        let digits = count_in_decimal(&start).unwrap();
        if start.closed_form().is_some() {
            assert!(to_decimal(&count(&start).unwrap()) == digits, "{start}");
        }
        assert_eq!([digits.len().to_string(), sha256(digits)], row[1..], "{start}");
    }
}

#[test]
fn printed_values_that_the_rules_contradict_are_corrected() {
    for (start, plays) in [
        ("piles:8", 116u32),
        ("sprouts:6", 1296),
        ("fusion:8,8", 1260),
        ("fusion:8,9", 1260),
        ("mozes:-3,3,1", 1),
    ] {
        assert_eq!(count(&position(start)), Ok(plays.into()), "{start}");
    }
    let error = sequences::find("A005470").unwrap_err();
    assert!(error.to_string().contains("A002846"), "{error}");
}

/// A suite that only compares routes cannot see a winner that is inverted in all of them.
#[test]
fn some_winners_by_name() {
    use Player::{First, Second};
    let cases = [
        ("piles:1", Second),
        ("piles:2", First),
        ("chocolate:2x2", First),
        ("chocolate:3x3", Second),
        ("sprouts:2", First),
        ("mozes:-7,10", First),
        ("fusion:3,4", First),
    ];
    for (start, winner) in cases {
        let start = position(start);
        assert_eq!(playcount::fixed_winner(&start, Mode::Normal), Ok(Some(winner)), "{start}");
        assert_eq!(playcount::winner(&Search::new(start.clone()), Mode::Normal), Ok(winner));
        assert_eq!(playcount::winner(&Search::new(start), Mode::Misere), Ok(winner.other()));
    }
    assert_eq!(playcount::fixed_winner(&position("nim:2"), Mode::Normal), Ok(None));
    let at_once = position("footsteps:3");
    assert_eq!(
        playcount::winner(&at_once, Mode::Normal).unwrap_err().kind(),
        ErrorKind::Unsupported
    );
    assert_eq!(
        playcount::fixed_winner(&at_once, Mode::Normal).unwrap_err().kind(),
        ErrorKind::Unsupported
    );
    assert_eq!(playcount::nim_value(&at_once).unwrap_err().kind(), ErrorKind::Unsupported);

    let puzzle = |zeros, ones| games::fusion::Fusion::new(zeros, ones).unwrap().puzzle_winner();
    assert_eq!([puzzle(0, 0), puzzle(2, 2), puzzle(2, 3)], [None, Some(First), Some(Second)]);
}

#[test]
fn formulas_answer_for_huge_positions() {
    // The sum is 1, and the negative arcs sum to −10^12, 7 − 10^12 and −6.
    let ring = position("mozes:-1000000000000,7,999999999994");
    assert_eq!(playcount::lengths(&ring), Ok(Lengths::fixed(1_999_999_999_999)));
    assert_eq!(
        playcount::ends(&position("piles:1000000000000")).unwrap().only(),
        Some(&position("piles:1*1000000000000"))
    );
    let trees = playcount::ends(&position("sprouts:1000")).unwrap();
    assert_eq!(trees.count(), &sequences::find("A001764").unwrap().terms(999..=999).unwrap()[0]);
    // Forty piles of 3 would be past reach by layers. Their plays are the ballot strings.
    assert_eq!(count(&position("piles:3*40")), playcount::numbers::catalan(40));
}

#[test]
fn tables_of_positions_equal_single_counts() {
    let templates = [
        "piles:#",
        "piles:#,4",
        "piles:2*#",
        "distinct-piles:#,3",
        "chocolate:3x#",
        "sprouts:#",
        "nim:#,#",
        "grundy:#",
    ];
    for (template, modulus) in
        templates.into_iter().flat_map(|template| [(template, None), (template, Some(97))])
    {
        let start = |n: u64| template.replace('#', &n.to_string()).parse::<games::AnyPosition>();
        let (mut context, mut seen) = (Context::new(), 0);
        let compare = |n, plays| {
            let alone = count(&start(n).unwrap()).unwrap();
            assert_eq!(
                plays,
                modulus.map_or(alone.clone(), |modulus| alone % modulus),
                "{template} at {n}"
            );
            seen += 1;
            ControlFlow::Continue(())
        };
        context.count_each(1..=14, start, modulus, compare).unwrap();
        assert_eq!(seen, 14);
        // Tables kept for one modulus must not answer another question.
        let last = start(14).unwrap();
        assert_eq!(context.count(&last), count(&last));
        assert_eq!(context.count_mod(&last, 1000), count_mod(&last, 1000));
    }
}

#[test]
fn a_ring_that_is_accepted_stays_in_range() {
    let most = i64::MAX;
    for numbers in [[most, 0, 0], [0, most, 1 - most], [most, most, most], [-5, most / 2, most / 2]]
    {
        let mut ring = games::mozes::Mozes::new(numbers).unwrap();
        for _ in 0..20 {
            let Some(mv) = playcount::Position::moves(&ring).next() else { break };
            ring = playcount::Position::play(&ring, &mv).unwrap();
            assert_eq!(games::mozes::Mozes::new(ring.numbers().to_vec()).as_ref(), Ok(&ring));
        }
    }
    for numbers in [[-most, most, most], [i64::MIN, most, 2]] {
        assert_eq!(games::mozes::Mozes::new(numbers).unwrap_err().kind(), ErrorKind::TooLarge);
    }
}

#[test]
fn a_prepared_table_answers_without_more_work() {
    for template in ["piles:#", "piles:#,4", "chocolate:3x#", "distinct-piles:#"] {
        let start = |n: u64| template.replace('#', &n.to_string()).parse::<games::AnyPosition>();
        let mut context = Context::new();
        context.count_each(1..=20, start, None, |_, _| ControlFlow::Continue(())).unwrap();
        // A kernel that ran again would need more memory than this.
        context.set_budget(playcount::Budget::new().with_memory(context.memory_used() + 2000));
        assert_eq!(context.count(&start(19).unwrap()), count(&start(19).unwrap()), "{template}");
    }
}

#[test]
fn no_line_of_a_record_is_longer_than_the_oeis_advises() {
    let records = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/records");
    for entry in std::fs::read_dir(records).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|kind| kind == "txt") {
            let longest = std::fs::read_to_string(&path).unwrap().lines().map(str::len).max();
            assert!(longest.unwrap() <= 1000, "{}", path.display());
        }
    }
}
