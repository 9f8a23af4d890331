//! The real terminal: taking it over, drawing on it, and always giving it back.

use std::io::{self, stdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crossterm::{cursor, execute, terminal};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::driver::Driver;
use super::input;
use super::view::{self, Abilities};
use crate::shared::signals;

/// Often enough for the clock and the flames.
const FRAME: Duration = Duration::from_millis(200);
/// An answer that comes this soon is drawn together with the key that asked for it.
const BLINK: Duration = Duration::from_millis(30);

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Holds the terminal in raw mode on its alternate screen, until it is dropped or any thread
/// panics.
struct FullScreen;

impl FullScreen {
    fn enter() -> io::Result<Self> {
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
        let screen = Self;
        take()?;
        Ok(screen)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}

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

pub fn play(driver: &mut Driver, abilities: Abilities) -> io::Result<()> {
    let _screen = FullScreen::enter()?;
    let blank = || Terminal::new(CrosstermBackend::new(stdout()));
    let mut terminal = blank()?;
    let was_stopped = Arc::new(AtomicBool::new(false));
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGCONT, Arc::clone(&was_stopped))?;
    let mut last_tick = Instant::now();
    while !driver.has_quit {
        driver.listen(BLINK);
        terminal.draw(|frame| {
            driver.app.size = (frame.area().width, frame.area().height);
            driver.app.window = view::draw(frame, &driver.app, &driver.scheme, abilities);
        })?;
        let keys = input::next_keys(if driver.expects_answers() { BLINK } else { FRAME })?;
        let passed = std::mem::replace(&mut last_tick, Instant::now()).elapsed();
        if !was_stopped.load(Ordering::SeqCst) {
            driver.app.tick(passed);
        }
        keys.into_iter().for_each(|key| driver.press(key));
        let suspends = std::mem::take(&mut driver.wants_suspending);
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
            let _screen = super::FullScreen::enter().unwrap();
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
