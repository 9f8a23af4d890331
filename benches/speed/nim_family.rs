//! Counting, sampling and solving in the Nim family.

use criterion::Criterion;
use playcount::games::grundy::{self, Grundy};
use playcount::games::nim::Nim;
use playcount::games::trivial::{self, Trivial};
use playcount::games::wythoff::{self, Wythoff};
use playcount::{Mode, Result, count, nim_value, sample, winner};

fn bench<T>(criterion: &mut Criterion, name: &str, work: impl Fn() -> Result<T>) {
    criterion.bench_function(name, |bencher| bencher.iter(|| work().expect("within the limits")));
}

pub fn benches(criterion: &mut Criterion) {
    bench(criterion, "trivial/count", || trivial::plays(1_000_000));
    bench(criterion, "trivial/sample", || sample(&Trivial::new(10_000)?, 1));
    bench(criterion, "nim/count", || count(&Nim::marienbad(26)?));
    bench(criterion, "nim/sample", || sample(&Nim::marienbad(8)?, 1));
    bench(criterion, "wythoff/count", || wythoff::plays(1000, 1000));
    bench(criterion, "wythoff/sample", || sample(&Wythoff::new(100, 100)?, 1));
    bench(criterion, "wythoff/nim-value", || nim_value(&Wythoff::new(1000, 1000)?));
    bench(criterion, "grundy/count", || grundy::plays([200]));
    bench(criterion, "grundy/sample", || sample(&Grundy::new([60])?, 1));
    bench(criterion, "grundy/nim-values", || nim_value(&Grundy::new([1_000_000])?));
    bench(criterion, "grundy/misere", || winner(&Grundy::new([125])?, Mode::Misere));
}
