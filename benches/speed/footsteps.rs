//! Counting, solving and playing out FootSteps.

use criterion::Criterion;
use playcount::games::footsteps::{Arena, Entrant, Equilibrium, FootSteps, Format, Games};
use playcount::{Context, Result};

pub fn benches(criterion: &mut Criterion) {
    let each = |counters| FootSteps::new(counters, counters).expect("within the limits");
    let (arena, classic) = (Arena::new(each(50)), Entrant::classic());
    // A fresh context each time, or its tables would answer.
    let mut time = |name: &str, work: &dyn Fn(&mut Context) -> Result<()>| {
        criterion.bench_function(&format!("footsteps/{name}"), |bencher| {
            bencher.iter(|| work(&mut Context::new()).expect("within the limits"));
        });
    };
    time("count", &|context| Games::count(&each(500), context).map(drop));
    time("sample", &|context| context.sample(&each(50), 1).map(drop));
    time("solve", &|context| Equilibrium::solve(&each(50), context).map(drop));
    time("solve exactly", &|context| Equilibrium::solve_exactly(&each(16), context).map(drop));
    time("exact duel", &|context| arena.exact_duel(&classic[0], &classic[34], context).map(drop));
    time("best response", &|context| arena.best_response(&classic[0], context).map(drop));
    for (name, format) in [("sampled", Format::sampled(4, 1)), ("expected", Format::expected(4))] {
        time(name, &|context| arena.tournament(&classic, format, context).map(drop));
    }
}
