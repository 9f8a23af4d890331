//! The real terminal: taking it over, drawing on it, and always giving it back.

use std::io::{self, stdout};
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crossterm::{cursor, execute, terminal};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::view::{self, Abilities};
use super::{input, state::App};
use crate::shared::signals;

/// Often enough for the clock and the flames.
const FRAME: Duration = Duration::from_millis(200);
/// An answer that comes this soon is drawn together with the key that asked for it.
const BLINK: Duration = Duration::from_millis(30);

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Gives the terminal back if any thread panics, or a signal ends the game.
fn restore_on_a_sudden_end() {
    // The hook runs first, so that the message of the panic lands on the normal screen.
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        report(panic);
    }));
    signals::tidy_before_dying(|| {
        let no_more_frames = stdout().lock();
        restore();
        no_more_frames
    });
}

/// Puts the terminal in raw mode, on its alternate screen.
fn take() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    execute!(stdout(), terminal::EnterAlternateScreen, terminal::Clear(terminal::ClearType::All))
}

fn restore() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        // If these fail the terminal is gone, and nobody is left to tell.
        let _ = execute!(stdout(), terminal::LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// Stops the whole job, with any script around the game, until the shell resumes it. Where there is
/// no shell that could, the system ignores the signal.
fn suspend() {
    #[cfg(unix)]
    let _ = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
}

/// To touch the terminal from the background would stop the game again, before `kill %1` ends it.
fn wait_for_the_foreground() {
    #[cfg(unix)]
    while rustix::termios::tcgetpgrp(stdout())
        .is_ok_and(|group| group != rustix::process::getpgrp())
    {
        std::thread::sleep(FRAME);
    }
}

pub fn play(app: &mut App, abilities: Abilities) -> io::Result<()> {
    restore_on_a_sudden_end();
    let played = take().and_then(|()| draw_and_read_keys(app, abilities));
    restore();
    played
}

fn draw_and_read_keys(app: &mut App, abilities: Abilities) -> io::Result<()> {
    // Dropping a `Terminal` shows the cursor, and panics if the real terminal has closed.
    let blank = || Terminal::new(CrosstermBackend::new(stdout())).map(ManuallyDrop::new);
    let mut terminal = blank()?;
    let was_stopped = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGCONT, Arc::clone(&was_stopped))?;
    let mut last_tick = Instant::now();
    while !app.has_quit {
        app.listen(BLINK);
        terminal.draw(|frame| {
            app.size = (frame.area().width, frame.area().height);
            app.window = view::draw(frame, app, abilities);
        })?;
        let keys = input::next_keys(if app.thinker.is_busy() { BLINK } else { FRAME })?;
        let passed = std::mem::replace(&mut last_tick, Instant::now()).elapsed();
        if !was_stopped.load(Ordering::SeqCst) {
            app.tick(passed);
        }
        keys.into_iter().for_each(|key| app.press(key));
        let suspends = std::mem::take(&mut app.wants_suspending);
        // However it was stopped, the shell has had the screen since.
        if suspends || was_stopped.load(Ordering::SeqCst) {
            restore();
            if suspends {
                suspend();
            }
            wait_for_the_foreground();
            take()?;
            was_stopped.store(false, Ordering::SeqCst);
            (terminal, last_tick) = (blank()?, Instant::now());
        }
    }
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    /// Runs itself again in a pseudo-terminal, where it panics while holding the screen.
    #[test]
    fn a_panic_restores_the_terminal_before_its_message() {
        const INNER: &str = "PLAYCOUNT_TEST_PANIC";
        if std::env::var_os(INNER).is_some() {
            super::restore_on_a_sudden_end();
            super::take().unwrap();
            panic!("on purpose");
        }
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let settings = pair.master.get_termios();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_restores_the_terminal", "--nocapture"]);
        command.env(INNER, "1");
        let mut child = pair.slave.spawn_command(command).unwrap();
        drop(pair.slave);
        let mut output = Vec::new();
        pair.master.try_clone_reader().unwrap().read_to_end(&mut output).unwrap();
        assert!(!child.wait().unwrap().success());

        let [rows, columns] = [200u16, 80].map(|length| length.try_into().unwrap());
        let mut screen = vt100::Parser::new(rows, columns, 0);
        screen.process(&output);
        assert!(!screen.screen().alternate_screen());
        assert!(screen.screen().contents().contains("on purpose"));
        assert_eq!(pair.master.get_termios(), settings);
    }
}
