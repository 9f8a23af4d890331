//! Criterion benchmarks, for tuning. `benches/peers` times playcount beside other programs.

mod arithmetic;
mod counting;
mod footsteps;
mod nim_family;

fn main() {
    let mut criterion = criterion::Criterion::default().sample_size(10).configure_from_args();
    arithmetic::benches(&mut criterion);
    counting::benches(&mut criterion);
    nim_family::benches(&mut criterion);
    footsteps::benches(&mut criterion);
    criterion.final_summary();
}
