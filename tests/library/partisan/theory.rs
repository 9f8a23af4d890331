//! The order, sums and canonical forms.

use std::collections::{HashMap, HashSet};

use playcount::partisan::{OutcomeClass, Value};
use playcount::{BigUint, Nimber, Side};
use proptest::prelude::*;

use super::{Graph, graphs, parsed};
use crate::support::seeded;

fn assert_order_is_that_of_search(graph: &Graph, first: usize) {
    let (values, known) = (graph.values(), &mut HashMap::new());
    for (g, h) in (first..graph.len()).flat_map(|g| (0..graph.len()).map(move |h| (g, h))) {
        let difference = vec![(h, false), (g, true)];
        let [left_wins, right_wins] = Side::BOTH.map(|side| graph.wins(&difference, side, known));
        let (g, h) = (&values[g], &values[h]);
        assert_eq!([g <= h, g >= h], [!right_wins, !left_wins], "{g} and {h}");
        assert_eq!(g == h, !left_wins && !right_wins, "{g} and {h}");
    }
}

/// The height of the tree of options.
fn height(value: &Value) -> BigUint {
    let options = Side::BOTH.map(|side| value.options(side).unwrap()).concat();
    options.iter().map(|option| height(option) + 1u32).max().unwrap_or_default()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_order_says_who_wins_the_difference(graph in graphs(1, 16)) {
        assert_order_is_that_of_search(&graph, 0);
    }

    #[test]
    fn large_nimbers_compare_as_their_heaps_do(graph in graphs(24, 8)) {
        assert_order_is_that_of_search(&graph, 24);
    }

    #[test]
    fn sums_and_negatives_are_those_of_the_games(graph in graphs(1, 14)) {
        let values = graph.values();
        for (g, h) in [(14, 13), (12, 14), (11, 7), (13, 13)] {
            prop_assert_eq!((&values[g] + &values[h])?, graph.value(&[(g, false), (h, false)]));
            prop_assert_eq!((&values[g] - &values[h])?, graph.value(&[(g, false), (h, true)]));
            prop_assert_eq!(-&values[g], graph.value(&[(g, true)]));
        }
    }

    #[test]
    fn a_large_nimber_adds_as_its_heap_does(graph in graphs(20, 6), heap in 17..20usize) {
        let sum = (&graph.value(&[(25, false)]) + &Nimber::new(heap as u64).into())?;
        prop_assert_eq!(sum, graph.value(&[(25, false), (heap, false)]));
    }

    #[test]
    fn no_option_is_dominated_or_reversible(graph in graphs(3, 10)) {
        for value in graph.values() {
            let [left, right] = Side::BOTH.map(|side| value.options(side).unwrap());
            prop_assert_eq!(&Value::from_options(&left, &right)?, &value);
            prop_assert_eq!(value.birthday(), height(&value));
            for value in [-&value, value] {
                let options = value.options(Side::Left)?;
                for option in &options {
                    prop_assert_eq!(options.iter().filter(|&other| other >= option).count(), 1);
                    prop_assert!(!option.options(Side::Right)?.iter().any(|reply| *reply <= value));
                }
            }
        }
    }
}

/// The sets of `values` in which no two are comparable.
fn antichains(values: &[Value]) -> Vec<Vec<Value>> {
    values.iter().fold(vec![Vec::new()], |mut all, value| {
        let fits = |set: &&Vec<Value>| set.iter().all(|other| other.partial_cmp(value).is_none());
        let grown = all.iter().filter(fits).map(|set| [set, std::slice::from_ref(value)].concat());
        all.extend(grown.collect::<Vec<_>>());
        all
    })
}

/// OEIS A065401.
#[test]
fn as_many_values_are_born_by_each_day_as_is_published() {
    let mut born = Vec::new();
    for (day, expected) in [1, 4, 22, 1474].into_iter().enumerate() {
        let sets = antichains(&born);
        let pairs = sets.iter().flat_map(|left| sets.iter().map(move |right| (left, right)));
        let values: HashSet<_> = pairs.map(|(a, b)| Value::from_options(a, b).unwrap()).collect();
        assert_eq!(values.len(), expected);
        assert!(values.iter().all(|value| value.birthday() <= day.into()));
        born = values.into_iter().collect();
    }
}

#[test]
fn names_have_the_birthdays_and_options_of_their_forms() {
    for number in ["0", "-2", "3/8"] {
        for (ups, star) in (-3..=3i32).flat_map(|ups| (0..4).map(move |star| (ups, star))) {
            let arrows = if ups > 0 { "{0|*}" } else { "{*|0}" };
            let terms = format!("+{arrows}").repeat(ups.unsigned_abs() as usize);
            let value = parsed(&format!("{number}{terms}+*{star}"));
            assert!(!value.to_string().contains('{'), "{value}");
            assert_eq!(value.birthday(), height(&value), "{value}");
            let [left, right] = Side::BOTH.map(|side| value.options(side).unwrap());
            assert_eq!(Value::from_options(&left, &right), Ok(value));
        }
    }
}

#[test]
fn outcome_classes_and_numbers() {
    use OutcomeClass::{First, Left, Right, Second};
    for (text, class) in [("0", Second), ("^", Left), ("^*", First), ("vv*", Right), ("+-9", First)]
    {
        assert_eq!(parsed(text).outcome(), class, "{text}");
    }
    let fraction = |text: &str| text.parse::<playcount::BigRational>().unwrap();
    assert_eq!(parsed("{1/4|1}").to_number(), Some(fraction("1/2")));
    assert_eq!(parsed("1*").to_number(), None);
    assert_eq!(Value::try_from(fraction("-6/16")), Ok(parsed("{-1/2|-1/4}")));
    assert!(Value::try_from(fraction("1/3")).is_err());
}
