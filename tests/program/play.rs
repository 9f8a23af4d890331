//! `playcount play`, as a real program in a pseudo-terminal.

use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_playcount");
const HOME_VARIABLES: [&str; 4] = ["HOME", "APPDATA", "XDG_DATA_HOME", "XDG_CONFIG_HOME"];

fn without_terminal(home: &TempDir, arguments: &[&str]) -> (Option<i32>, String, String) {
    let mut command = std::process::Command::new(PROGRAM);
    command.arg("play").args(arguments).envs(HOME_VARIABLES.map(|name| (name, home.path())));
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

#[test]
fn with_no_terminal_or_a_bad_game_it_says_so_and_exits_2() {
    let home = TempDir::new().unwrap();
    for (arguments, words) in [
        (&[][..], "needs a terminal"),
        (&["-wythoff;8;ttl"], "needs a terminal"),
        (&["chocolate:0x5"], "at least 1"),
    ] {
        let (code, output, error) = without_terminal(&home, arguments);
        assert_eq!((code, output.as_str()), (Some(2), ""));
        assert!(error.contains(words), "{error}");
    }
    let (code, output, _) = without_terminal(&home, &["--hall-of-fame"]);
    assert!(code == Some(0) && output.starts_with("No wins yet"), "{output}");
}

#[test]
fn it_tells_its_version() {
    let version = format!("playcount {}\n", env!("CARGO_PKG_VERSION"));
    for flag in ["--version", "-V"] {
        let (code, output, _) = without_terminal(&TempDir::new().unwrap(), &[flag]);
        assert_eq!((code, &output), (Some(0), &version));
    }
}

#[cfg(unix)]
mod in_a_terminal {
    use std::fs;
    use std::io::{Read, Write};
    use std::os::unix::fs::PermissionsExt;
    use std::sync::mpsc::{Receiver, channel};
    use std::time::Duration;

    use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

    use super::*;

    /// Only a failing test waits this long.
    const PATIENCE: Duration = Duration::from_secs(60);

    struct Session {
        child: Box<dyn Child + Send + Sync>,
        terminal: Box<dyn MasterPty + Send>,
        keyboard: Box<dyn Write + Send>,
        output: Receiver<Vec<u8>>,
        screen: vt100::Parser,
        settings_before: String,
    }

    fn size(cols: u16, rows: u16) -> PtySize {
        PtySize { rows, cols, ..PtySize::default() }
    }

    fn blank_screen(columns: u16, rows: u16) -> vt100::Parser {
        vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0)
    }

    impl Session {
        /// Runs a line of shell, in which `play` starts the game.
        fn start(home: &TempDir, line: &str) -> Self {
            let pair = native_pty_system().openpty(size(80, 24)).unwrap();
            let mut command = CommandBuilder::new("/bin/sh");
            command.env_clear();
            command.args([
                "-c",
                &format!("play() {{ exec \"$0\" play \"$@\"; }}; {line}"),
                PROGRAM,
            ]);
            HOME_VARIABLES.iter().for_each(|name| command.env(name, home.path()));
            command.env("TERM", "xterm-256color");
            let settings_before = format!("{:?}", pair.master.get_termios());
            let child = pair.slave.spawn_command(command).unwrap();
            let mut reader = pair.master.try_clone_reader().unwrap();
            let (sender, output) = channel();
            std::thread::spawn(move || {
                let mut bytes = [0; 4096];
                while let Ok(count @ 1..) = reader.read(&mut bytes)
                    && sender.send(bytes[..count].to_vec()).is_ok()
                {}
            });
            let (keyboard, screen) = (pair.master.take_writer().unwrap(), blank_screen(80, 24));
            Self { child, terminal: pair.master, keyboard, output, screen, settings_before }
        }

        /// Types the keys, then waits until the screen shows the words.
        #[track_caller]
        fn step(&mut self, keys: &str, words: &str) -> &mut Self {
            self.keyboard.write_all(keys.as_bytes()).unwrap();
            let start = std::time::Instant::now();
            while !self.screen.screen().contents().contains(words) {
                match self.output.recv_timeout(PATIENCE) {
                    Ok(bytes) if start.elapsed() < PATIENCE => self.screen.process(&bytes),
                    _ => panic!("no {words:?} in\n{}", self.screen.screen().contents()),
                }
            }
            self
        }

        /// Waits for the exit, checks that the terminal is as it was, and gives the exit code.
        #[track_caller]
        fn end(&mut self, keys: &str) -> u32 {
            assert!(self.screen.screen().alternate_screen());
            self.keyboard.write_all(keys.as_bytes()).unwrap();
            while let Ok(bytes) = self.output.recv_timeout(PATIENCE) {
                self.screen.process(&bytes);
            }
            let screen = self.screen.screen();
            assert!(!screen.alternate_screen() && !screen.hide_cursor());
            assert_eq!(screen.contents().trim(), "");
            assert_eq!(format!("{:?}", self.terminal.get_termios()), self.settings_before);
            self.child.wait().unwrap().exit_code()
        }
    }

    impl Drop for Session {
        fn drop(&mut self) {
            if let Ok(None) = self.child.try_wait() {
                let _ = self.child.kill();
            }
        }
    }

    /// A home in which the tutorial has been seen.
    fn used_home() -> TempDir {
        let home = TempDir::new().unwrap();
        fs::create_dir(home.path().join("playcount")).unwrap();
        fs::write(home.path().join("playcount/tutorial-seen"), "").unwrap();
        home
    }

    #[test]
    fn first_run_save_quit_open_win_and_hall_of_fame() {
        let home = TempDir::new().unwrap();
        let mut first = Session::start(&home, "play -n 5");
        first.step("", "Tutorial 1/").step("1\r", "Tutorial 2/").step("\x1b", "trivial:5");
        first.step("1\r", "The computer played").step(":w mine\r", "Saved as mine");
        assert_eq!(first.end("ZZ"), 0);

        let mut second = Session::start(&home, "play");
        assert!(!second.step("", "ZZ quit").screen.screen().contents().contains("Tutorial"));
        second.step(":o mine\r", "Opened mine").step("=0\r", "hall of fame").step("", "YOU WIN");
        assert_eq!(second.end(":q\r"), 0);

        let (code, table, _) = without_terminal(&home, &["--hall-of-fame"]);
        assert_eq!(code, Some(0));
        assert!(
            table.starts_with("trivial:5 ttl\n  1. ") && table.ends_with("2 moves\n"),
            "{table}"
        );
        assert_eq!(Session::start(&home, "play --tutor").step("", "Tutorial 1/").end("\x03"), 0);
    }

    #[test]
    fn special_keys_and_resizing_reach_the_game() {
        let home = used_home();
        let mut session = Session::start(&home, "play '+Marienbad;4;ltl'");
        session.step("", "marienbad:4").step("\x1b[19~", "2 2 4");
        session.step(":\t", "▶new").step("\n", "▶saveas").step("\x1b[1;5B", "▶open");
        session.step("\x0b", "▶saveas").step("\x1b[1;5A", "▶new").step("\r", "ZZ quit");
        session.terminal.resize(size(40, 12)).unwrap();
        let screen = session.step("", "╯\n marienbad:4              │ ltl │").screen.screen();
        assert_eq!(screen.contents().trim_end().lines().count(), 12);
        assert_eq!(session.end("ZZ"), 0);
    }

    #[test]
    fn an_esc_in_one_read_with_the_next_key_is_not_lost() {
        let home = used_home();
        let mut session = Session::start(&home, "play marienbad");
        session.step("", "ZZ quit").step("0-1\x1b\ru", "nothing to undo");
        session.step(":he\x1b:help\r", "Commands").step("\x1b?", "2 2 4");
        assert_eq!(session.end("\x1b[67;6u"), 0, "Ctrl with a capital C");
    }

    #[test]
    fn a_paste_longer_than_one_read_arrives_whole() {
        let paste = format!(":{}\x1b:help\r", "\t\x7f".repeat(600));
        Session::start(&used_home(), "play").step("", "ZZ quit").step(&paste, "Commands");
    }

    #[test]
    fn the_game_ends_when_its_terminal_closes_even_under_nohup() {
        let (home, pair) = (used_home(), native_pty_system().openpty(size(80, 24)).unwrap());
        let mut command = CommandBuilder::new("/bin/sh");
        command.args(["-c", "trap '' HUP; exec \"$0\" play", PROGRAM]);
        HOME_VARIABLES.iter().for_each(|name| command.env(name, home.path()));
        let mut child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, mut screen) =
            (pair.master.try_clone_reader().unwrap(), blank_screen(80, 24));
        while !screen.screen().contents().contains("ZZ quit") {
            let mut bytes = [0; 4096];
            let count = reader.read(&mut bytes).unwrap();
            screen.process(&bytes[..count]);
        }
        drop((reader, pair));
        let start = std::time::Instant::now();
        while child.try_wait().unwrap().is_none() && start.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_millis(10));
        }
        let status = child.try_wait().unwrap();
        if status.is_none() {
            _ = std::process::Command::new("kill")
                .args(["-9", &child.process_id().unwrap().to_string()])
                .status();
        }
        assert_eq!(status.map(|status| status.exit_code()), Some(2));
    }

    #[test]
    fn ctrl_z_hands_the_terminal_to_the_shell_until_fg() {
        let home = used_home();
        let line = r#"set -m; (play -n 9); echo "stopped $?"; read line; fg"#;
        let mut session = Session::start(&home, line);
        session.step("", "ZZ quit").step("1\r", "The computer played").step("\x1a", "stopped 1");
        assert!(!session.screen.screen().alternate_screen());
        assert_eq!(format!("{:?}", session.terminal.get_termios()), session.settings_before);
        session.step("\r", "The computer played").step("u", "9 left");

        let line = r#"set -m; (play); kill %1; bg; wait %1; echo "ended $?""#;
        Session::start(&home, line).step("", "ZZ quit").step("\x1a", "ended 143");

        // With no shell to go back to, the game goes on.
        Session::start(&home, "play").step("", "ZZ quit").step("\x1au", "nothing to undo");
    }

    #[test]
    fn wq_saves_into_private_folders() {
        let home = TempDir::new().unwrap();
        let mut session = Session::start(&home, "umask 022; XDG_DATA_HOME=$HOME/new; play");
        assert_eq!(session.step("", "Tutorial 1/").end("\x1b:wq\r"), 0);
        assert!(home.path().join("new/playcount/saves/game.json").exists());
        for folder in ["new", "new/playcount", "new/playcount/saves"] {
            let mode = fs::metadata(home.path().join(folder)).unwrap().permissions().mode();
            assert_eq!(mode & 0o777, 0o700, "{folder}");
        }
    }

    #[test]
    fn no_color_and_a_plain_locale_are_honoured() {
        let home = used_home();
        let mut session = Session::start(&home, "export NO_COLOR=1 LC_ALL=C; play -c molokai");
        let screen = session.step("", "| ttl |").screen.screen();
        assert!(screen.contents().is_ascii());
        for cell in (0..24 * 80).filter_map(|place| screen.cell(place / 80, place % 80)) {
            assert_eq!([cell.fgcolor(), cell.bgcolor()], [vt100::Color::Default; 2]);
        }
    }

    #[test]
    fn a_signal_restores_the_terminal_and_then_kills() {
        let home = used_home();
        // One signal that is ignored, as under nohup, must not cost the others their handler.
        for (signal, line) in [("INT", "play"), ("HUP", "play"), ("TERM", "trap '' HUP; play")] {
            let mut session = Session::start(&home, line);
            let id = session.step("", "ZZ quit").child.process_id().unwrap();
            let kill = format!("kill -{signal} {id}");
            assert!(
                std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success()
            );
            session.end("");
            assert!(session.child.wait().unwrap().signal().is_some(), "{signal}");
        }
    }

    #[test]
    fn a_full_disk_gives_a_message_and_loses_nothing() {
        let home = used_home();
        let mut session = Session::start(&home, "play -n 5");
        session.step("", "ZZ quit").step(":w\r", "Saved as game").end("ZZ");
        let saves = home.path().join("playcount/saves");
        let before = fs::read(saves.join("game.json")).unwrap();

        // As on a full disk, files can be made but not a byte can be written to them.
        let mut session = Session::start(&home, "trap '' XFSZ; ulimit -f 0; play -n 5");
        session
            .step("", "ZZ quit")
            .step("1\r", "The computer played")
            .step(":w!\r", "not saved: cannot write");
        session.step("=0\r", "not recorded").step("", "YOU WIN").end("ZZ");
        assert_eq!(fs::read(saves.join("game.json")).unwrap(), before);
        assert_eq!(fs::read_dir(saves).unwrap().count(), 1);
    }
}
