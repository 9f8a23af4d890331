//! Work folders and clusters of real processes, which listen on the loopback address only.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::{TempDir, tempdir};

use crate::support::{PROGRAM, Ran, assert_refused, output, run, run_with};

/// It lasts far longer than any test.
const ENDLESS: &str = "count piles:200";

/// A running program, which does not outlive its test.
struct Process(Child);

impl Process {
    fn start(line: &str) -> Self {
        let mut command = Command::new(PROGRAM);
        command.args(line.split_whitespace()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Self(command.spawn().unwrap())
    }

    fn has_ended(&mut self) -> bool {
        self.0.try_wait().unwrap().is_some()
    }

    fn next_note(&mut self) -> String {
        let mut line = String::new();
        BufReader::with_capacity(1, self.0.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
        line
    }

    fn end(mut self) -> Ran {
        wait_until(|| self.has_ended());
        let (mut out, mut err) = (String::new(), String::new());
        self.0.stdout.take().unwrap().read_to_string(&mut out).unwrap();
        self.0.stderr.take().unwrap().read_to_string(&mut err).unwrap();
        Ran { code: self.0.wait().unwrap().code().unwrap_or(-1), out, err }
    }

    /// It prints no result, and one error that holds `cause`.
    fn assert_fails(self, cause: &str) {
        let Ran { code, out, err } = self.end();
        let errors: Vec<_> = err.lines().filter(|line| !line.starts_with("note:")).collect();
        assert_eq!((code, out.as_str(), errors.len()), (2, "", 1), "{err}");
        assert!(errors[0].contains(cause), "{err}");
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn wait_until(mut is_so: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < Duration::from_secs(100), "it hangs");
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn in_folder(line: &str, folder: &TempDir) -> String {
    format!("{line} --work-dir {}", folder.path().display())
}

/// A folder with a file of free loopback ports.
fn hosts(processes: usize) -> TempDir {
    let ports: Vec<_> = (0..processes).map(|_| TcpListener::bind("127.0.0.1:0").unwrap()).collect();
    hosts_on(&ports)
}

fn hosts_on(ports: &[TcpListener]) -> TempDir {
    let lines: String =
        ports.iter().map(|port| format!("{}\n", port.local_addr().unwrap())).collect();
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("hosts"), lines).unwrap();
    folder
}

fn join(line: &str, hosts: &TempDir, process: usize) -> Process {
    let hosts = hosts.path().join("hosts");
    Process::start(&format!("{line} --hosts {} --process {process}", hosts.display()))
}

/// Kills `line` in a new folder until a run ends by itself. Gives that run, and how many of all the
/// runs went on from a stored layer.
fn kill_until_done(line: &str, random: &mut ChaCha8Rng) -> (Ran, usize) {
    let folder = tempdir().unwrap();
    let line = in_folder(line, &folder);
    let state = || fs::read(folder.path().join("playcount.state")).ok();
    let mut resumed = 0;
    for kills in 0..200 {
        let before = state();
        let mut process = Process::start(&format!("{line} --threads {}", 1 + kills % 3));
        // Every other run may store a layer, so that the test ends however slow the machine is.
        wait_until(|| kills % 2 == 0 || state() != before || process.has_ended());
        std::thread::sleep(Duration::from_micros(random.next_u64() % 10_000));
        process.0.kill().unwrap();
        let ran = process.end();
        resumed += usize::from(ran.err.contains("going on from layer"));
        if ran.code != -1 {
            return (ran, resumed);
        }
    }
    panic!("the runs of `{line}` get no further");
}

#[test]
fn a_count_killed_at_random_moments_is_unchanged() {
    let (count, mut random) = (output("count mozes-graph:d6"), ChaCha8Rng::seed_from_u64(1986));
    let mut resumed = 0;
    // A quick machine may store the last layer before a kill comes, so one folder may not be enough.
    wait_until(|| {
        let (last, more) = kill_until_done("count mozes-graph:d6 --max-memory 384KiB", &mut random);
        assert_eq!((last.code, &last.out), (0, &count), "{}", last.err);
        resumed += more;
        resumed >= 20
    });
}

#[test]
fn a_finished_folder_answers_without_going_on() {
    let folder = tempdir().unwrap();
    let (line, count) = (in_folder("count piles:12", &folder), output("count piles:12"));
    assert_eq!(run(&line).out, count);
    assert_eq!(output(&line), count);
}

#[test]
fn a_count_goes_on_after_a_full_disk() {
    let folder = tempdir().unwrap();
    let line = in_folder("count piles:22", &folder);
    let script = format!("ulimit -f 1; exec \"$0\" {line}");
    let full: Ran = Command::new("sh").args(["-c", &script, PROGRAM]).output().unwrap().into();
    assert_eq!((full.code, full.out.as_str()), (2, ""));
    assert!(full.err.contains("cannot write"), "{}", full.err);
    let ran = run(&line);
    assert_eq!(ran.out, output("count piles:22"));
    assert!(ran.err.contains("going on from layer") && ran.err.contains("on disk"), "{}", ran.err);
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn a_file_system_with_no_locks_or_folder_sync_gets_warnings() {
    const MOCK: &str = "
        #include <errno.h>
        #include <sys/stat.h>
        int flock(int file, int how) { errno = ENOSYS; return -1; }
        int fsync(int file) {
            struct stat found;
            if (fstat(file, &found) == 0 && !S_ISDIR(found.st_mode)) return 0;
            errno = SYNC_ERROR;
            return -1;
        }";
    let count_with = |sync_error: &str| -> Ran {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("mock.c"), MOCK).unwrap();
        let flags = format!("-shared -fPIC -DSYNC_ERROR={sync_error} -o mock.so mock.c");
        let built = Command::new("cc").args(flags.split(' ')).current_dir(&folder).status();
        assert!(built.unwrap().success());
        let mut command = Command::new(PROGRAM);
        command.args(in_folder("count piles:12 -q", &folder).split(' '));
        command.env("LD_PRELOAD", folder.path().join("mock.so")).output().unwrap().into()
    };
    let ran = count_with("EINVAL");
    assert_eq!((ran.code, ran.out), (0, output("count piles:12")), "{}", ran.err);
    let warnings: Vec<_> = ran.err.lines().map(|line| &line[..20]).collect();
    assert_eq!(warnings, ["warning: cannot lock", "warning: cannot sync"]);
    // A disk that fails is another matter.
    let ran = count_with("EIO");
    assert!(ran.code == 2 && ran.err.contains("error: cannot sync"), "{}", ran.err);
}

#[test]
fn a_second_run_another_job_and_a_damaged_shard_are_refused() {
    let folder = tempdir().unwrap();
    let (line, mut first) =
        (in_folder(ENDLESS, &folder), Process::start(&in_folder(ENDLESS, &folder)));
    assert!(first.next_note().contains("positions"));
    assert_refused(&line, "is in use by another run");
    drop(first);
    for other in ["count piles:9", "count piles:200 --mod 7", "census piles:200"] {
        assert_refused(&in_folder(other, &folder), "another job, the count of `piles:200`");
    }

    let folder = tempdir().unwrap();
    output(&in_folder("census piles:12 --to 4 -q", &folder));
    let mut files = fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().path());
    let shard = files.find(|file| file.extension().unwrap() == "shard").unwrap();
    let mut bytes = fs::read(&shard).unwrap();
    bytes[100] ^= 1;
    for damaged in [&bytes[..], &bytes[..100]] {
        fs::write(&shard, damaged).unwrap();
        let cause = format!("{} is damaged", shard.display());
        assert_refused(&in_folder("census piles:12 -q", &folder), &cause);
    }
}

#[test]
fn stored_folders_go_on() {
    let samples =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/stored/work-folder-v1");
    for (sample, line) in [
        ("count", "count grundy:24"),
        ("census", "census chocolate:3x4 --canonical"),
        ("graph", "census mozes-graph:d4@-1,-50,-1,-2"),
        ("fusion", "count fusion:40,121"),
        ("fusion-census", "census fusion:3,9 --canonical"),
        ("tokens", "count --rules tests/fixtures/stored/rules-v1-heaps.json"),
        (
            "token-paths",
            r#"paths --rules tests/fixtures/stored/rules-v1.json --goal {"at_least":{"height":1}} --by-statistic"#,
        ),
        ("distances", "distances nim:1,2,3"),
        // The program wrote the first of each pair, and the Python package the second.
        ("paths", "paths nim:3,3 --goal nim:0,1"),
        ("paths-sorted-keys", "paths nim:3,3 --goal nim:0,1"),
        ("census-mod", "census nim:3,4 --mod 7"),
        ("census-mod-sorted-keys", "census nim:3,4 --mod 7"),
    ] {
        let folder = tempdir().unwrap();
        for file in fs::read_dir(samples.join(sample)).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
        }
        let ran = run(&in_folder(line, &folder));
        assert_eq!(ran.out, output(line), "{}", ran.err);
        assert!(ran.err.contains("going on from layer"), "{}", ran.err);
        assert_eq!(run(&in_folder(line, &folder)).out, ran.out, "{sample} opens a second time");
    }
}

#[test]
fn a_refusal_says_when_only_the_rules_differ() {
    // The start is too long for a message to show the place that differs.
    let rules = |last: u32, taken: u32| {
        let empty: String = (0..40).map(|place| format!(r#""place {place}": 1, "#)).collect();
        format!(r#"{{"start": {{{empty}"z": {last}}}, "moves": [{{"take": {{"z": {taken}}}}}]}}"#)
    };
    for command in ["count", "paths"] {
        let folder = tempdir().unwrap();
        let line = in_folder(&format!("{command} --rules -"), &folder);
        assert_eq!(run_with(&line, rules(6, 1)).code, 0);
        for (rules, has_same_start) in [(rules(6, 2), true), (rules(7, 1), false)] {
            let Ran { code, err, .. } = run_with(&line, rules);
            assert!(code == 2 && err.contains("belongs to another job"), "{err}");
            assert_eq!(err.contains("the same start but other rules"), has_same_start, "{err}");
        }
    }
}

#[test]
fn one_two_and_three_processes_agree_with_one() {
    let others =
        ["count grundy:14 --by-length", "census nim:3,4,5 --to 4", "count merge:9 --mod 1009"];
    for (processes, other) in (1..).zip(others) {
        for line in ["count mozes-graph:d6", other] {
            let hosts = hosts(processes);
            let started: Vec<_> =
                (0..processes).map(|process| join(line, &hosts, process)).collect();
            for (process, ran) in started.into_iter().map(Process::end).enumerate() {
                let expected = if process == 0 { output(line) } else { String::new() };
                assert_eq!((ran.code, ran.out), (0, expected), "{line}: {}", ran.err);
                let tells_traffic = processes > 1 && process == 0 && line.starts_with("count");
                assert_eq!(ran.err.contains("bytes for each"), tells_traffic, "{}", ran.err);
            }
        }
    }
}

#[test]
fn different_jobs_fail_everywhere() {
    for (usual, odd) in [
        ("count piles:9", "count piles:10"),
        ("count piles:9", "count piles:9 --mod 7"),
        ("census piles:9", "census piles:9 --to 3"),
    ] {
        let hosts = hosts(3);
        let started = [join(usual, &hosts, 0), join(odd, &hosts, 1), join(usual, &hosts, 2)];
        started.into_iter().for_each(|process| process.assert_fails("has another job"));
    }
}

#[test]
fn strangers_neither_stop_nor_stall_a_run() {
    let (hosts, line) = (hosts(2), "count piles:9 -q");
    let lines = fs::read_to_string(hosts.path().join("hosts")).unwrap();
    let first = join(line, &hosts, 0);
    let connect = || TcpStream::connect(lines.lines().next().unwrap());
    wait_until(|| connect().is_ok());
    // More silent ones than a process keeps waiting, a slow one, and two that send something else.
    let mut strangers: Vec<_> = (0..200).map(|_| connect().unwrap()).collect();
    for bytes in [&b"playc"[..], b"GET / HTTP/1.0\r\n\r\n", &[0xff; 5000]] {
        strangers.push(connect().unwrap());
        strangers.last_mut().unwrap().write_all(bytes).unwrap();
    }

    // Had it been believed, its other job would have ended the run.
    let elsewhere = tempdir().unwrap();
    fs::write(elsewhere.path().join("hosts"), &lines).unwrap();
    let mut stranger = join("count piles:10", &elsewhere, 1);
    let warning = stranger.next_note();
    assert!(
        warning.starts_with("warning: process 0") && warning.contains("another key"),
        "{warning}"
    );
    drop(stranger);

    fs::copy(hosts.path().join("hosts.key"), elsewhere.path().join("hosts.key")).unwrap();
    let second = join(line, &elsewhere, 1);
    let [first, second] = [first, second].map(Process::end);
    assert_eq!((first.out, second.code), (output(line), 0), "{}{}", first.err, second.err);
}

#[test]
fn processes_with_different_keys_say_which_file_to_copy() {
    let (here, there) = (hosts(2), tempdir().unwrap());
    fs::copy(here.path().join("hosts"), there.path().join("hosts")).unwrap();
    let line = "count piles:9 --patience 4";
    for process in [join(line, &here, 0), join(line, &there, 1)] {
        let Ran { code, out, err } = process.end();
        let error = err.lines().last().unwrap();
        assert_eq!((code, out.as_str()), (2, ""), "{err}");
        assert!(error.contains("has another key") && error.ends_with("hosts.key"), "{err}");
    }
}

#[test]
fn hosts_with_no_file_use_a_key_in_the_data_folder() {
    let folder = hosts(1);
    let ran: Ran = crate::support::command("count piles:9 -q --hosts - --process 0")
        .env("XDG_DATA_HOME", folder.path())
        .write_stdin(fs::read(folder.path().join("hosts")).unwrap())
        .output()
        .unwrap()
        .into();
    assert_eq!(ran.out, output("count piles:9"), "{}", ran.err);
    assert!(folder.path().join("playcount/cluster.key").exists());
}

#[test]
fn a_peer_that_never_comes_is_named() {
    join("count piles:9 --patience 1", &hosts(2), 0).assert_fails("process 1 at 127.0.0.1:");
    // The first port is held, but never answers.
    let mut ports: Vec<_> = (0..2).map(|_| TcpListener::bind("127.0.0.1:0").unwrap()).collect();
    let hosts = hosts_on(&ports);
    ports.pop();
    join("count piles:9", &hosts, 0).assert_fails("cannot listen");
    join("count piles:9 --patience 1", &hosts, 1).assert_fails("did not come within 1s");
}

#[test]
fn a_name_that_is_a_loopback_address_is_given_as_the_cause() {
    let hosts = hosts(2);
    let file = hosts.path().join("hosts");
    let named = fs::read_to_string(&file).unwrap().replacen("127.0.0.1", "localhost", 1);
    fs::write(&file, &named).unwrap();
    join("count piles:9 --patience 1", &hosts, 1).assert_fails("may be a loopback address there");

    // Process 0 only listens, so the other name is never looked up or called.
    fs::write(&file, named.replace("127.0.0.1", "node1.invalid")).unwrap();
    let mut first = join("count piles:9 --patience 1", &hosts, 0);
    assert!(first.next_note().starts_with("warning: here `localhost` is the loopback address"));
    first.assert_fails("did not come within 1s; here `localhost` is the loopback address");
}

#[test]
fn a_peer_that_dies_or_freezes_fails_the_others() {
    for (signal, patience) in [(Signal::KILL, 1000), (Signal::STOP, 4)] {
        let (hosts, line) = (hosts(3), format!("{ENDLESS} --patience {patience}"));
        let [mut first, second, third] = [0, 1, 2].map(|process| join(&line, &hosts, process));
        // Past the first layer, all have met.
        let note =
            std::iter::repeat_with(|| first.next_note()).find(|note| !note.contains("layer 0"));
        assert!(note.unwrap().contains("exchanged"));
        kill_process(Pid::from_child(&second.0), signal).unwrap();
        let lines = fs::read_to_string(hosts.path().join("hosts")).unwrap();
        let lost = format!("process 1 at {} was lost", lines.lines().nth(1).unwrap());
        first.assert_fails(&lost);
        third.assert_fails(&lost);
    }
}

#[test]
fn options_that_do_not_go_together_are_refused() {
    assert_refused("count piles:5 --process 0", "--hosts");
    assert_refused("count piles:5 --hosts file", "--process");
    assert_refused(
        "count piles:5 --hosts file --process 0 --work-dir folder",
        "cannot be used with",
    );
    assert_refused("count piles:5 --work-dir folder --method recursion", "recursion");
}
