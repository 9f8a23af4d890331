//! Peg solitaire as a long run.
//!
//! `long_pegs` prints its plays: in memory, or with `folder DIR BYTES`, or with `cluster FILE I`.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use playcount::{Budget, Cluster, LongRun};

use test_games::pegs::START;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let plays = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => playcount::count(&START)?,
        ["folder", folder, bytes] => {
            let budget = Budget::new().with_memory(bytes.parse()?);
            LongRun::in_folder(folder, "pegs").with_budget(budget).count(&START)?
        }
        ["cluster", hosts, process] => {
            let cluster = Cluster::new(&std::fs::read_to_string(hosts)?, process.parse()?)?;
            let positions = AtomicU64::new(0);
            let run = LongRun::on_cluster(cluster, "pegs").with_report(move |layer| {
                let earlier = positions.fetch_add(layer.positions, Relaxed);
                if layer.positions == 0 {
                    eprintln!("{:.1} bytes for each", layer.sent_bytes as f64 / earlier as f64);
                }
            });
            run.count(&START)?
        }
        _ => return Err("give nothing, `folder DIR BYTES` or `cluster FILE I`".into()),
    };
    println!("{plays}");
    Ok(())
}
