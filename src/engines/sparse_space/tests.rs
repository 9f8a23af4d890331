use pulp::Arch;

use super::tuning::Tuning;
use super::*;

/// `code` is its digits, from the one before the point.
fn octal(code: &str) -> Rule {
    Rule::octal(code.bytes().map(|digit| digit - b'0').enumerate())
}

/// Carries `values` on to `end` heaps by the definition.
fn by_mex(rule: &Rule, mut values: Vec<u16>, end: usize) -> Vec<u16> {
    for heap in values.len()..end {
        let mut seen = [false; 4096];
        seen[0] = rule.leaving_none.contains(&heap);
        for taken in rule.leaving_one.iter().filter(|&&taken| taken < heap) {
            seen[usize::from(values[heap - taken])] = true;
        }
        for left in rule.leaving_two.iter().filter_map(|&taken| heap.checked_sub(taken)) {
            for part in 1..left / 2 + 1 {
                if !rule.is_unequal || 2 * part < left {
                    seen[usize::from(values[part] ^ values[left - part])] = true;
                }
            }
        }
        values.push(seen.iter().position(|seen| !seen).unwrap() as u16);
    }
    values
}

fn by_kernels(rule: &Rule, start: &[u16], end: usize, tuning: Tuning) -> Table {
    let mut table = Table::new(rule.clone());
    table.tuning = tuning;
    start.iter().for_each(|&value| table.push(value));
    _ = table.extend(end, None, &Budget::new(), &mut |_| ControlFlow::Continue(())).unwrap();
    table
}

fn small_tunings() -> Vec<Tuning> {
    // On a processor with AVX-512, the best is not AVX2.
    #[cfg(target_arch = "x86_64")]
    let avx2 = pulp::x86::V3::try_new().map(Arch::V3);
    #[cfg(not(target_arch = "x86_64"))]
    let avx2 = None;
    let vectors = avx2.into_iter().chain([Arch::new()]).map(|arch| (arch, 700, 2000, 5000));
    let all = [(Arch::Scalar, 100, 70, 300)].into_iter().chain(vectors);
    all.map(|(arch, stretch, reach, window)| Tuning { arch, stretch, reach, window }).collect()
}

#[test]
fn kernels_stay_exact_while_rare_heaps_keep_appearing() {
    for rule in [Rule::unequal_splits(), octal("06"), octal("0376"), octal("0127"), octal("0104")] {
        let expected = by_mex(&rule, Vec::new(), 5000);
        for tuning in small_tunings() {
            assert_eq!(by_kernels(&rule, &[], 5000, tuning).values, expected, "{rule:?}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn kernels_agree_with_the_definition_for_every_code_of_three_places() {
    for code in (0..0o1000).chain(0o4000..0o5000) {
        let rule = octal(&format!("{code:04o}"));
        let expected = by_mex(&rule, Vec::new(), 3000);
        for tuning in small_tunings() {
            assert_eq!(by_kernels(&rule, &[], 3000, tuning).values, expected, "{code:04o}");
        }
    }
}

#[test]
fn each_game_finds_its_own_classes() {
    let space = |rule| by_kernels(&rule, &[], 15_000, Tuning::default()).space;
    assert_eq!(space(Rule::unequal_splits()).classes.mask, !1);
    assert!(space(octal("016")).rare.len() < 60);
    let alternating = space(octal("0104"));
    assert!(alternating.classes.swapped.is_some() && alternating.rare.len() < 60);
}

/// Real values take many heaps to outgrow a bound, so the same rule is run from others.
#[test]
fn kernels_stay_exact_under_each_bound_and_past_it() {
    let rule = octal("0044");
    for bound in tuning::BOUNDS {
        let mut state = 1u32;
        let scattered = (0..9000).map(|heap| {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let spread = if heap % 200 == 0 { 2 * bound } else { bound };
            // Few heaps have even values, so those are the rare ones.
            ((state >> 16) as usize % spread) as u16 & !1 | u16::from(heap > 2 * bound)
        });
        let start: Vec<u16> = scattered.collect();
        assert_eq!(tuning::bound_for(&start, 64), Some(bound));
        let expected = by_mex(&rule, start.clone(), 9300);
        assert!(expected[9000..].iter().any(|&value| usize::from(value) >= bound / 2));
        for tuning in small_tunings() {
            assert_eq!(by_kernels(&rule, &start, 9300, tuning).values, expected);
        }
    }
}

#[test]
fn a_table_that_was_stopped_holds_only_exact_values() {
    let (rule, budget) = (Rule::unequal_splits(), Budget::new());
    let mut table = by_kernels(&rule, &[], 0, small_tunings()[0]);
    let mut stop = |values: &[u16]| match values.len() {
        ..5000 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    assert!(table.extend(9000, None, &budget, &mut stop).unwrap().is_break());
    assert_eq!(table.values, by_mex(&rule, Vec::new(), table.values.len()));
    _ = table.extend(7000, None, &budget, &mut |_| ControlFlow::Continue(())).unwrap();
    assert_eq!(table.values, by_mex(&rule, Vec::new(), 7000));
}

#[test]
fn a_proved_period_holds_far_beyond_its_proof_and_is_least() {
    let mut proved = 0;
    for code in (0..0o100).chain(0o400..0o500) {
        let rule = octal(&format!("{code:03o}"));
        let (values, most_taken) = (by_mex(&rule, Vec::new(), 600), rule.most_taken());
        let holds = |from: usize, period: usize| {
            values[from..].iter().zip(&values[from + period..]).all(|(a, b)| a == b)
        };
        let first =
            (0..300).find_map(|end| Some((end, Period::prove(&values[..end], most_taken)?)));
        let Some((end, found)) = first else { continue };
        let (from, period) = (found.preperiod as usize, found.period as usize);
        assert!(holds(from, period) && (from == 0 || !holds(from - 1, period)), "{code:03o}");
        assert!((1..period).all(|shorter| !holds(from, shorter)), "{code:03o}");
        assert_eq!(found.last_heap_needed(most_taken), end as u64 - 1, "{code:03o}");
        proved += 1;
    }
    assert!(proved > 80);
}
