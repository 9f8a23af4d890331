use super::*;

/// Carries `values` on to `end` heaps by the definition.
fn by_mex(mut values: Vec<u16>, end: usize) -> Vec<u16> {
    for heap in values.len()..end {
        let mut seen = [false; 2048];
        for part in 1..heap.div_ceil(2) {
            seen[usize::from(values[part] ^ values[heap - part])] = true;
        }
        values.push(seen.iter().position(|seen| !seen).unwrap() as u16);
    }
    values
}

fn by_kernels(start: &[u16], end: usize, tuning: Tuning) -> Vec<u16> {
    let mut table = Values { tuning, ..Values::default() };
    start.iter().for_each(|&value| table.push(value));
    table.extend(end, &Budget::new(), |_| ControlFlow::Continue(())).unwrap();
    table.values
}

fn small_tunings() -> impl Iterator<Item = Tuning> {
    [Arch::Scalar, Arch::new()].into_iter().flat_map(|arch| {
        [(100, 70, 300), (700, 2000, 5000)].map(|(stretch, reach, window)| Tuning {
            arch,
            stretch,
            reach,
            window,
        })
    })
}

#[test]
fn kernels_stay_exact_while_rare_heaps_keep_appearing() {
    let expected = by_mex(Vec::new(), 9000);
    assert!(expected[4100..].iter().any(|&value| is_rare(value.into())));
    for tuning in small_tunings() {
        assert_eq!(by_kernels(&[], 9000, tuning), expected);
    }
}

/// The real values pass 255 only after millions of heaps, so the same rule is run from others.
#[test]
fn kernels_stay_exact_with_wide_values() {
    let mut state = 1u32;
    let scattered = (0..6000).map(|_| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 23) as u16
    });
    let start: Vec<u16> = scattered.collect();
    let expected = by_mex(start.clone(), 6200);
    assert!(expected[6000..].iter().any(|&value| value > 255));
    assert!(expected[6000..].iter().any(|&value| value < 256));
    for tuning in small_tunings() {
        assert_eq!(by_kernels(&start, 6200, tuning), expected);
    }
}

#[test]
fn a_table_that_was_stopped_holds_only_exact_values() {
    let mut table = Values { tuning: small_tunings().next().unwrap(), ..Values::default() };
    let stop = |values: &[u16]| match values.len() {
        ..5000 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    table.extend(9000, &Budget::new(), stop).unwrap();
    assert_eq!(table.values, by_mex(Vec::new(), table.values.len()));
    table.extend(7000, &Budget::new(), |_| ControlFlow::Continue(())).unwrap();
    assert_eq!(table.values, by_mex(Vec::new(), 7000));
}
