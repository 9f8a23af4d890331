//! Output files, pipes and limits of the system. These need a Unix shell.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::{PROGRAM, Ran, output};

/// Runs a script in which `$0` is the program.
fn shell(folder: &Path, script: &str) -> Ran {
    Command::new("sh").args(["-c", script, PROGRAM]).current_dir(folder).output().unwrap().into()
}

fn with_old_table() -> (tempfile::TempDir, impl Fn(&str) -> String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().to_owned();
    fs::write(path.join("b.txt"), "old\n").unwrap();
    (folder, move |name: &str| fs::read_to_string(path.join(name)).unwrap_or_default())
}

#[test]
fn a_whole_table_replaces_its_file_through_a_link() {
    let (folder, read) = with_old_table();
    let ran = shell(
        folder.path(),
        "chmod 640 b.txt; ln -s b.txt link; $0 table catalan --to 2 -o link; ls; ls -l b.txt",
    );
    assert_eq!(read("b.txt"), "0 1\n1 1\n2 2\n");
    assert!(ran.out.starts_with("b.txt\nlink\n-rw-r-----"), "{}", ran.out);
}

#[test]
fn a_refused_table_touches_nothing() {
    let (folder, read) = with_old_table();
    let ran = shell(
        folder.path(),
        "$0 table piles --to 400 -o b.txt; $0 table piles -o .; $0 table piles -o no/b.txt; ls -A",
    );
    assert_eq!(
        (read("b.txt").as_str(), ran.out.as_str(), ran.err.lines().count()),
        ("old\n", "b.txt\n", 3)
    );
}

#[test]
fn a_full_disk_leaves_the_old_file_and_whole_terms() {
    let (folder, read) = with_old_table();
    let ran = shell(folder.path(), "ulimit -f 20; $0 table catalan --to 1000 -o b.txt");
    assert!(ran.code == 2 && ran.err.contains("b.txt.partial"), "{}", ran.err);
    let partial = read("b.txt.partial");
    assert!(
        partial.len() > 5000
            && partial.ends_with('\n')
            && output("table catalan --to 1000").starts_with(&partial)
    );

    let ran = shell(folder.path(), "mv b.txt b.svg; ulimit -f 1; $0 plot catalan --to 30 -o b.svg");
    assert_eq!((ran.code, read("b.svg").as_str()), (2, "old\n"));
}

#[test]
fn an_interrupted_table_leaves_the_old_file_and_whole_terms() {
    let (folder, read) = with_old_table();
    let arguments = ["table", "A002188", "--to", "10^8", "-o", "b.txt"];
    let mut child =
        Command::new(PROGRAM).args(arguments).current_dir(folder.path()).spawn().unwrap();
    while read("b.txt.partial").is_empty() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    // A test run in the background ignores the first signal, and so does its child.
    shell(folder.path(), &format!("kill -INT {0}; sleep 0.2; kill -TERM {0}", child.id()));
    assert_eq!((child.wait().unwrap().success(), read("b.txt").as_str()), (false, "old\n"));
    let partial = read("b.txt.partial");
    assert!(partial.starts_with("0 0\n1 0\n2 0\n3 1\n") && partial.ends_with('\n'));
}

#[test]
fn a_closed_pipe_ends_the_program_silently() {
    for arguments in [
        &["plays", "sprouts:30"][..],
        &["table", "catalan", "--to", "50000"],
        &["sample", "piles:9", "-n", "10^12"],
    ] {
        let mut child = Command::new(PROGRAM)
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        assert!(BufReader::new(child.stdout.take().unwrap()).lines().next().is_some());
        let ran = Ran::from(child.wait_with_output().unwrap());
        assert_eq!((ran.code, ran.err.as_str()), (0, ""), "{arguments:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_search_stops_before_the_system_stops_it() {
    let ran = shell(Path::new("."), "ulimit -v 524288; $0 count nim:10^18 --method search");
    assert!(ran.code == 2 && ran.err.contains("memory limit of"), "{}", ran.err);
}
