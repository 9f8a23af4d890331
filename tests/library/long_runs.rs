//! Work folders and clusters, within one process. `tests/program` kills real ones.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use playcount::Shortcuts;
use playcount::{BigUint, Budget, Cancel, ErrorKind, LongRun, Position, Result, census};
use serde::{Deserialize, Serialize};
use tempfile::tempdir;

use crate::support::{on_threads, position, small_positions};

/// A move clears from 1 to `AT_ONCE` neighbouring bits.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Bits<const AT_ONCE: u32 = 1>(u32);

impl<const AT_ONCE: u32> Position for Bits<AT_ONCE> {
    type Move = u32;

    fn moves(&self) -> impl Iterator<Item = u32> {
        let masks = (1..=AT_ONCE).flat_map(|bits| (0..16).map(move |at| ((1 << bits) - 1) << at));
        masks.filter(|mask| self.0 & mask == *mask)
    }

    fn play(&self, mask: &u32) -> Result<Self> {
        Ok(Self(self.0 ^ mask))
    }
}

/// A position is a row and a number. Each row has as many moves as `WIDTHS` says, to any number.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Burst(usize, u32);

impl Burst {
    const WIDTHS: [u32; 4] = [2, 60_000, 1, 0];
}

impl Position for Burst {
    type Move = u32;

    fn moves(&self) -> impl Iterator<Item = u32> {
        0..Self::WIDTHS[self.0]
    }

    fn play(&self, &number: &u32) -> Result<Self> {
        Ok(Self(self.0 + 1, number))
    }
}

fn factorial(n: u32) -> BigUint {
    (1..=n).map(BigUint::from).product()
}

fn run_in(folder: &Path) -> LongRun {
    LongRun::in_folder(folder, "test")
}

/// A run that is cancelled once the layer after `moves` moves is stored.
fn stopping_at(moves: u64, folder: &Path) -> LongRun {
    let cancel = Cancel::new();
    run_in(folder).with_budget(Budget::new().with_cancel(cancel.clone())).with_report(
        move |layer| {
            if layer.moves == moves {
                cancel.cancel();
            }
        },
    )
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> =
        fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    files.sort();
    files
}

fn assert_refused<T: std::fmt::Debug>(result: Result<T>, kind: ErrorKind, cause: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(cause), "{error:#?}");
}

#[test]
fn every_game_counts_as_in_memory() {
    for (number, start) in small_positions().enumerate() {
        let folder = tempdir().unwrap();
        let run = run_in(folder.path());
        let (plays, rows) = (playcount::count(&start).unwrap(), census(&start));
        match number % 4 {
            0 => assert_eq!(run.count(&start), Ok(plays), "{start}"),
            1 => {
                assert_eq!(run.count_mod(&start, 97).map(Into::into), Ok(plays % 97u32), "{start}")
            }
            2 => assert_eq!(run.collect(census(&start)), rows.collect(), "{start}"),
            _ => {
                assert_eq!(
                    run.collect(census(&start).canonical()),
                    rows.canonical().collect(),
                    "{start}"
                )
            }
        }
    }
}

#[test]
fn numbers_of_any_size_on_any_graph_are_stored() {
    let star = (1..20).map(|tip| format!("0-{tip}")).collect::<Vec<_>>().join(",");
    for graph in
        ["d4@-1,-50,-1,-2", "d4@-1000000,-1,-300,-2", &format!("{star}@120,-1,-9,-99,0*16")]
    {
        let (folder, start) = (tempdir().unwrap(), position(&format!("mozes-graph:{graph}")));
        let rows = census(&start).collect();
        assert_eq!(run_in(folder.path()).collect(census(&start)), rows, "{start}");
    }
}

#[test]
fn layers_far_wider_than_the_memory_are_counted() {
    let budget = Budget::new().with_memory(256 << 10);
    let in_memory = playcount::Context::with_budget(budget.clone()).count(&Burst(0, 0));
    assert_eq!(in_memory.unwrap_err().kind(), ErrorKind::MemoryLimit);
    for threads in [1, 2] {
        let (first, second) = (tempdir().unwrap(), tempdir().unwrap());
        on_threads(threads, || {
            let run = run_in(first.path()).with_budget(budget.clone());
            let rows = run.collect(census(&Burst(0, 0))).unwrap();
            assert!(rows.iter().map(|row| row.positions()).eq([1, 2, 60_000, 1]));
            assert_eq!(*rows[3].ended(), 120_000u32.into());
            let run = run_in(second.path()).with_budget(budget.clone());
            assert_eq!(run.count(&Bits::<1>(0x7fff)), Ok(factorial(15)));
        });
    }
}

#[test]
fn counts_of_hundreds_of_bytes_are_stored_whole() {
    #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    struct Many(u32);

    impl Position for Many {
        type Move = ();

        fn moves(&self) -> impl Iterator<Item = ()> {
            (self.0 > 0).then_some(()).into_iter()
        }

        fn play(&self, (): &()) -> Result<Self> {
            Ok(Self(self.0 - 1))
        }

        fn shortcuts(&self) -> &impl Shortcuts<Self> {
            self
        }
    }

    impl Shortcuts for Many {
        fn runs(&self) -> impl Iterator<Item = playcount::Run<()>> {
            self.moves().map(|()| playcount::Run::new((), BigUint::from(3u32).pow(107)))
        }
    }
    let folder = tempdir().unwrap();
    // The twelfth layer's count has just 255 bytes, where the form of its length changes.
    assert_eq!(run_in(folder.path()).count(&Many(14)), Ok(BigUint::from(3u32).pow(107 * 14)));
}

#[test]
fn a_run_goes_on_from_its_last_layer_on_other_threads() {
    let (folder, start) = (tempdir().unwrap(), Bits::<1>(0x1fff));
    let (folder, seen) = (folder.path(), Arc::new(Mutex::new(Vec::new())));
    for (threads, moves) in [(3, 6), (1, 7)] {
        let stopped = on_threads(threads, || stopping_at(moves, folder).count(&start));
        assert_refused(stopped, ErrorKind::Cancelled, "");
    }
    let reports = Arc::clone(&seen);
    let run = run_in(folder).with_report(move |layer| reports.lock().unwrap().push(layer));
    assert_eq!(on_threads(2, || run.count(&start)), Ok(factorial(13)));
    let first = seen.lock().unwrap()[0];
    assert_eq!((first.moves, first.positions), (7, 1716));
    assert!(first.disk_bytes > 1716);
    assert_eq!(run.count(&start), Ok(factorial(13)));
}

#[test]
fn a_run_goes_on_in_far_less_memory_than_it_began_with() {
    let start = position("piles:40");
    let rows = census(&start).to(7).collect();
    for (threads, memory) in [(2, 1 << 20), (1, 128 << 10)] {
        let folder = tempdir().unwrap();
        run_in(folder.path()).collect(census(&start).to(6)).unwrap();
        let run = run_in(folder.path()).with_budget(Budget::new().with_memory(memory));
        assert_eq!(on_threads(threads, || run.collect(census(&start).to(7))), rows);
    }
}

#[test]
fn nothing_is_deleted_for_a_state_that_does_not_fit_the_shards() {
    let start = Bits::<1>(0xff);
    let stopped_at = |moves| {
        let folder = tempdir().unwrap();
        stopping_at(moves, folder.path()).count(&start).unwrap_err();
        folder
    };
    let copy = |from: &Path, to: &Path, extension: &str| {
        for file in files(from).iter().filter(|file| file.extension().unwrap() == extension) {
            fs::copy(file, to.join(file.file_name().unwrap())).unwrap();
        }
    };
    let assert_kept = |folder: &Path, cause: &str| {
        let before = files(folder);
        assert_refused(run_in(folder).count(&start), ErrorKind::Storage, cause);
        assert_eq!(files(folder), before);
    };
    let (folder, backup) = (stopped_at(5), stopped_at(5));
    let folder = folder.path();

    fs::remove_file(folder.join("playcount.state")).unwrap();
    assert_kept(folder, "has shards of layer 5 but no playcount.state");
    assert_refused(
        run_in(folder).collect(census(&start)),
        ErrorKind::Storage,
        "no playcount.state",
    );
    for moves in [4, 2] {
        copy(stopped_at(moves).path(), folder, "state");
        assert_kept(folder, &format!("an older playcount.state, of layer {moves}"));
    }
    copy(stopped_at(2).path(), folder, "shard");
    assert_kept(folder, "an older playcount.state, of layer 2");
    copy(stopped_at(6).path(), folder, "state");
    assert_kept(folder, "cannot read");

    // A state whose own shard has the right name and length, but is damaged.
    let older = stopped_at(4);
    let shard = files(older.path()).into_iter().find(|file| file.extension().unwrap() == "shard");
    let (shard, mut bytes) = shard.map(|shard| (shard.clone(), fs::read(shard).unwrap())).unwrap();
    *bytes.last_mut().unwrap() ^= 1;
    fs::write(shard, bytes).unwrap();
    copy(older.path(), folder, "shard");
    copy(older.path(), folder, "state");
    assert_kept(folder, "is damaged");

    copy(backup.path(), folder, "state");
    assert_eq!(run_in(folder).count(&start), Ok(factorial(8)));
}

#[test]
fn a_census_can_be_taken_deeper_or_shallower() {
    let (folder, start) = (tempdir().unwrap(), position("grundy:10"));
    for depth in [0, 3, 7, 2, 50] {
        let rows = census(&start).to(depth).collect();
        assert_eq!(run_in(folder.path()).collect(census(&start).to(depth)), rows);
    }
}

#[test]
fn any_other_job_is_refused_and_changes_nothing() {
    let (folder, start) = (tempdir().unwrap(), Bits::<1>(0xff));
    let (folder, run) = (folder.path(), run_in(folder.path()));
    stopping_at(3, folder).count_mod(&start, 1009).unwrap_err();
    let before = files(folder);
    for result in [
        run.count(&start).map(drop),
        run.count_mod(&start, 1013).map(drop),
        run.collect(census(&start)).map(drop),
        run.count_mod(&Bits::<1>(0x7f), 1009).map(drop),
        run.count_mod(&Bits::<2>(0xff), 1009).map(drop),
        LongRun::in_folder(folder, "test 2").count_mod(&start, 1009).map(drop),
    ] {
        assert_refused(result, ErrorKind::Storage, "the count modulo 1009 of `Bits(255)`");
    }
    assert_eq!(files(folder), before);
    assert_eq!(run.count_mod(&start, 1009), Ok(40_320 % 1009));

    let folder = tempdir().unwrap();
    run_in(folder.path()).collect(census(&start).to(1)).unwrap();
    let canonical = run_in(folder.path()).collect(census(&start).canonical());
    assert_refused(canonical, ErrorKind::Storage, "another job, the census");
}

#[test]
fn multiplicities_are_stored_and_are_part_of_the_job() {
    let large = BigUint::from(1u32) << 64u32;
    let starts = |times: &BigUint| [(Bits::<1>(0xf), times + 1u32), (Bits(0x7), 5u32.into())];
    let paths = |times| playcount::paths(&Bits(0)).weighted_starts(starts(times));
    let term = |(four, three): (u32, u32)| ((&large + 1u32) * four + 5 * three).into();
    let terms = [(1, 1), (4, 3), (12, 6), (24, 6), (24, 0)].map(term);
    let (folder, other) = (tempdir().unwrap(), "with other starts");
    let run = run_in(folder.path());
    assert_eq!(run.collect(paths(&large).to(1)).unwrap(), terms[..2]);
    // These multiplicities agree in their lowest 64 bits.
    assert_refused(run.collect(paths(&BigUint::ZERO)), ErrorKind::Storage, other);
    assert_eq!(run.collect(paths(&large)).unwrap(), terms);

    let (folder, start) = (tempdir().unwrap(), Bits(0xf));
    let (run, rows) = (run_in(folder.path()), || census(&start).weighted_starts(starts(&large)));
    assert_eq!(run.collect(rows()), rows().collect());
    assert_refused(run.collect(census(&start)), ErrorKind::Storage, other);
    assert_refused(run.collect(playcount::layers(&start)), ErrorKind::Unsupported, "positions");

    let folder = tempdir().unwrap();
    let distances = playcount::distances(&start).weighted_starts(starts(&large));
    assert_eq!(run_in(folder.path()).collect(distances), Ok(vec![2, 6, 6, 2]));
}

#[test]
fn every_flipped_byte_and_every_cut_is_caught() {
    let (folder, start) = (tempdir().unwrap(), Bits::<1>(0x3f));
    let (folder, run) = (folder.path(), run_in(folder.path()));
    stopping_at(3, folder).count(&start).unwrap_err();
    assert_eq!(files(folder).len(), 3, "a shard, the lock and the state");
    for file in files(folder) {
        let (whole, name) = (fs::read(&file).unwrap(), file.file_name().unwrap().to_str().unwrap());
        for at in 0..whole.len() {
            let mut flipped = whole.clone();
            flipped[at] ^= 1 << (at % 8);
            for damaged in [&flipped, &whole[..at]] {
                fs::write(&file, damaged).unwrap();
                assert_refused(
                    run.count(&start),
                    ErrorKind::Storage,
                    &format!("{name} is damaged"),
                );
            }
        }
        if name.ends_with(".shard") {
            fs::remove_file(&file).unwrap();
            assert_refused(run.count(&start), ErrorKind::Storage, name);
        }
        fs::write(&file, whole).unwrap();
    }
    assert_eq!(run.count(&start), Ok(factorial(6)));
}

#[test]
fn only_its_own_files_are_deleted() {
    let (folder, start) = (tempdir().unwrap(), Bits::<1>(0x3f));
    let folder = folder.path();
    stopping_at(2, folder).count(&start).unwrap_err();
    let shard =
        files(folder).into_iter().find(|file| file.extension().unwrap() == "shard").unwrap();
    let job = &shard.file_name().unwrap().to_str().unwrap()[..16];
    let foreign =
        ["notes.txt", "0123456789abcdef-1-0.shard", "JOB-2-0.shard.bak", "JOB-01-0.shard"];
    let left_by_a_kill = ["JOB-1-0.shard", "JOB-3-0.shard", "JOB-3-5.spill", "JOB-3-0.draft"];
    let path = |name: &str| folder.join(name.replace("JOB", job));
    foreign.iter().chain(&left_by_a_kill).for_each(|name| fs::write(path(name), name).unwrap());
    assert_eq!(run_in(folder).count(&start), Ok(factorial(6)));
    assert!(foreign.iter().all(|name| fs::read(path(name)).unwrap() == name.as_bytes()));
    assert!(left_by_a_kill.iter().all(|name| !path(name).exists()));
}

#[test]
fn a_lossy_position_and_a_cycle_are_refused() {
    #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    struct Ring<const LOSES: bool>(u8, #[serde(skip)] bool);

    impl<const LOSES: bool> Position for Ring<LOSES> {
        type Move = ();

        fn moves(&self) -> impl Iterator<Item = ()> {
            std::iter::once(())
        }

        fn play(&self, (): &()) -> Result<Self> {
            Ok(Self((self.0 + 1) % 3, LOSES))
        }
    }
    let folder = tempdir().unwrap();
    let run = run_in(folder.path());
    assert_refused(run.count(&Ring::<true>(0, false)), ErrorKind::BrokenLaw, "serialising");
    assert_refused(run.count(&Ring::<false>(0, false)), ErrorKind::Cycle, "return");
    assert_refused(run.count(&position("trivial:1000000000000")), ErrorKind::MemoryLimit, "long");
}

#[cfg(feature = "cluster")]
mod cluster {
    use std::net::TcpListener;
    use std::time::Duration;

    use playcount::Cluster;

    use super::*;

    /// What `ask` gives in each process. Process `i` has `i + 1` threads.
    fn on_each<T: Send>(processes: usize, ask: impl Fn(usize, LongRun) -> T + Sync) -> Vec<T> {
        let ports: Vec<_> = (0..processes).map(|_| TcpListener::bind("127.0.0.1:0")).collect();
        let line =
            |port: std::io::Result<TcpListener>| port?.local_addr().map(|at| format!("{at}\n"));
        let hosts: String = ports.into_iter().map(|port| line(port).unwrap()).collect();
        let (hosts, ask, folder) = (&hosts, &ask, tempdir().unwrap());
        std::thread::scope(|scope| {
            let start = |process| {
                let cluster =
                    Cluster::new(hosts, process).unwrap().with_key_file(folder.path().join("key"));
                let run =
                    LongRun::on_cluster(cluster.with_patience(Duration::from_secs(3)), "test");
                scope.spawn(move || on_threads(process + 1, || ask(process, run)))
            };
            let started: Vec<_> = (0..processes).map(start).collect();
            started.into_iter().map(|process| process.join().unwrap()).collect()
        })
    }

    #[test]
    fn every_process_gets_the_answer_over_many_rounds() {
        let budget = Budget::new().with_memory(2 << 20);
        let count = |_, run: LongRun| run.with_budget(budget.clone()).count(&Bits::<1>(0x7fff));
        assert_eq!(on_each(3, count), vec![Ok(factorial(15)); 3]);
        let rows = census(&Burst(0, 0)).collect::<Result<Vec<_>>>();
        assert_eq!(on_each(2, |_, run| run.collect(census(&Burst(0, 0)))), vec![rows; 2]);
    }

    #[test]
    fn a_busy_process_is_not_taken_for_dead() {
        let answers = on_each(2, |process, run| {
            let run = run.with_report(move |layer| {
                if (process, layer.moves) == (1, 2) {
                    std::thread::sleep(Duration::from_secs(4));
                }
            });
            run.count(&Bits::<1>(0x1f))
        });
        assert_eq!(answers, vec![Ok(factorial(5)); 2]);
    }

    #[test]
    fn a_process_that_fails_takes_the_others_with_it() {
        let mut answers = on_each(3, |process, run| {
            let memory = if process == 1 { 20 << 10 } else { 1 << 30 };
            run.with_budget(Budget::new().with_memory(memory)).count(&Bits::<1>(0xffff))
        });
        assert_refused(answers.remove(1), ErrorKind::MemoryLimit, "");
        for lost in answers {
            assert_refused(lost, ErrorKind::Network, "process 1 at");
        }
    }

    #[test]
    fn hosts_read_as_people_save_them() {
        let clean = Cluster::new("node1:2101\n[::1]:2102\n", 1);
        assert!(clean.is_ok());
        assert_eq!(Cluster::new("# ours\r\n Node1:2101 # first\r\n\r\n[::1]:2102", 1), clean);
        for bad in ["node1", "node1:0", "node1:70000", ":80", "a:1 b:2", "a:1"] {
            assert_refused(Cluster::new(&format!("a:1\n{bad}"), 0), ErrorKind::Invalid, "line 2");
        }
        assert_refused(Cluster::new("\n", 0), ErrorKind::Invalid, "no `host:port`");
        assert_refused(Cluster::new("a:1", 1), ErrorKind::OutOfRange, "no process 1");
    }
}
