//! Thermographs, against cooling by each temperature of a fine grid.

use num_traits::{Signed, ToPrimitive};
use playcount::partisan::Value;
use playcount::{BigInt, BigRational, Side};
use proptest::prelude::*;

use super::{graphs, parsed};
use crate::support::seeded;

/// The grid has so many steps to a unit, from the temperature −1 to 7.
const STEPS: i64 = 256;
const HEATS: std::ops::Range<i64> = -STEPS..7 * STEPS;

fn in_steps(number: &BigRational) -> i64 {
    let steps = number * BigInt::from(STEPS);
    assert!(steps.is_integer(), "{number} is off the grid");
    steps.to_i64().unwrap()
}

/// The left and right stops at each temperature, by the definition.
fn cooled(value: &Value) -> Vec<[i64; 2]> {
    if let Some(integer) = value.to_number().filter(BigRational::is_integer) {
        return HEATS.map(|_| [in_steps(&integer); 2]).collect();
    }
    let [left, right] =
        Side::BOTH.map(|side| Vec::from_iter(value.options(side).unwrap().iter().map(cooled)));
    let mut mast = None;
    let stops = |(at, heat): (usize, i64)| {
        let left = left.iter().map(|option| option[at][1] - heat).max().unwrap();
        let right = right.iter().map(|option| option[at][0] + heat).min().unwrap();
        mast = mast.or((left == right).then_some(left));
        mast.map_or([left, right], |mean| [mean; 2])
    };
    HEATS.enumerate().map(stops).collect()
}

fn assert_thermograph_is_that_of_cooling(value: &Value) {
    let (graph, stops) = (value.thermograph().unwrap(), cooled(value));
    for (side, wall) in Side::BOTH.into_iter().zip([&graph.left, &graph.right]) {
        let corners = Vec::from_iter(wall.iter().map(|(t, stop)| (in_steps(t), in_steps(stop))));
        for (heat, stops) in HEATS.zip(&stops) {
            let next = corners.partition_point(|corner| corner.0 <= heat);
            let (t, stop) = corners[next - 1];
            let slope = corners.get(next).map_or(0, |next| (next.1 - stop) / (next.0 - t));
            assert_eq!(stop + slope * (heat - t), stops[side as usize], "{value} at {heat}");
        }
        assert_eq!(in_steps(&value.stop(side)), stops[STEPS as usize][side as usize], "{value}");
    }
    let frozen = HEATS.zip(&stops).find(|(_, stops)| stops[0] == stops[1]).unwrap();
    assert_eq!([&graph.temperature, &graph.mean].map(in_steps), [frozen.0, frozen.1[0]], "{value}");
    assert_eq!((value.temperature(), value.mean()), (Ok(graph.temperature), Ok(graph.mean)));
}

/// Hot games with several options, whose walls have many corners.
fn hot_games() -> impl Strategy<Value = Value> {
    (-8..8).prop_map(|halves| parsed(&format!("{halves}/2"))).prop_recursive(3, 16, 4, |inner| {
        let options = |shift: i64| {
            prop::collection::vec(
                inner.clone().prop_map(move |it| (&it + &shift.into()).unwrap()),
                1..3,
            )
        };
        (options(1), options(-1)).prop_map(|(a, b)| Value::from_options(&a, &b).unwrap())
    })
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_walls_are_the_stops_of_the_cooled_game(graph in graphs(1, 8), hot in hot_games()) {
        assert_thermograph_is_that_of_cooling(&graph.value(&[(8, false)]));
        assert_thermograph_is_that_of_cooling(&hot);
    }

    #[test]
    fn many_copies_are_within_the_temperature_of_their_mean(value in hot_games()) {
        let three = (&(&value + &value)? + &value)?;
        for side in Side::BOTH {
            let error = (three.stop(side) - value.mean()? * BigInt::from(3)).abs();
            prop_assert!(error <= value.temperature()?.max(BigInt::ZERO.into()));
        }
    }
}

#[test]
fn names_have_the_thermographs_of_their_forms() {
    for number in ["0", "-3", "1/2", "-11/16"] {
        for rest in ["0", "*", "*2", "*4", "^", "^*", "^*3", "vv", "v3*", "^4*2"] {
            assert_thermograph_is_that_of_cooling(&parsed(&format!("{number} + {rest}")));
        }
    }
    assert_eq!(parsed("-11/16").temperature().unwrap().to_string(), "-1/16");
}

#[test]
fn the_picture_labels_the_mast_and_the_stops() {
    let svg = parsed("{{5|3}|-1/2}").thermograph().unwrap().to_svg();
    for label in ["7/4", "9/4", "3", "-1/2"] {
        assert!(svg.contains(&format!(">{label}</text>")), "{label} in {svg}");
    }
    for text in ["0", "*", &format!("+-1{}", "0".repeat(400))] {
        let svg = parsed(text).thermograph().unwrap().to_svg();
        assert!(svg.matches("<polyline").count() == 3 && !svg.contains("NaN"), "{svg}");
    }
}
