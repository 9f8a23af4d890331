//! The real terminal: taking it over, reading its keys, and always giving it back.

use std::io::{self, stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::crossterm::{cursor, execute, terminal};

use super::driver::Driver;
use super::state::key::Key;
use super::view::{self, Abilities};

/// Often enough for the clock and the flames.
const FRAME: Duration = Duration::from_millis(200);
/// An answer that comes this soon is drawn together with the key that asked for it.
const BLINK: Duration = Duration::from_millis(30);
const INTERRUPTED: i32 = 130;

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
        // The handler exits by itself, since after a hang-up the wait for a key never returns.
        // If it cannot be set the game still plays, and only a signal leaves the terminal raw.
        let _ = ctrlc::set_handler(|| {
            let _no_more_frames = stdout().lock();
            restore();
            std::process::exit(INTERRUPTED);
        });
        terminal::enable_raw_mode()?;
        IS_TAKEN.store(true, Ordering::SeqCst);
        let screen = Self;
        execute!(stdout(), terminal::EnterAlternateScreen)?;
        Ok(screen)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        // If these fail the terminal is gone, and nobody is left to tell.
        let _ = execute!(stdout(), terminal::LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

pub fn play(driver: &mut Driver, abilities: Abilities) -> io::Result<()> {
    let _screen = FullScreen::enter()?;
    let mut terminal = Terminal::new(CrosstermBackend::new(stdout()))?;
    let mut last_tick = Instant::now();
    while !driver.has_quit {
        driver.listen(BLINK);
        terminal.draw(|frame| {
            driver.app.size = (frame.area().width, frame.area().height);
            view::draw(frame, &driver.app, &driver.scheme, abilities);
        })?;
        let has_event = event::poll(if driver.expects_answers() { BLINK } else { FRAME })?;
        driver.app.tick(std::mem::replace(&mut last_tick, Instant::now()).elapsed());
        if has_event
            && let Event::Key(event) = event::read()?
            && let Some(key) = translate(event)
        {
            driver.press(key);
        }
    }
    Ok(())
}

fn translate(event: KeyEvent) -> Option<Key> {
    let control = event.modifiers.contains(KeyModifiers::CONTROL);
    let alt = event.modifiers.contains(KeyModifiers::ALT);
    Some(match event.code {
        _ if event.kind == KeyEventKind::Release => return None,
        // Windows reports AltGr as both.
        KeyCode::Char(letter) if control == alt => Key::Char(letter),
        KeyCode::Char(letter) if control => Key::Ctrl(letter),
        KeyCode::Char(letter) => Key::Alt(letter),
        KeyCode::Up if control => Key::CtrlUp,
        KeyCode::Down if control => Key::CtrlDown,
        KeyCode::Up => Key::Up,
        KeyCode::Down => Key::Down,
        KeyCode::Left => Key::Left,
        KeyCode::Right => Key::Right,
        KeyCode::Enter => Key::Enter,
        KeyCode::Esc => Key::Esc,
        KeyCode::Tab => Key::Tab,
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::F(1) => Key::F1,
        KeyCode::F(8) => Key::F8,
        _ => return None,
    })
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
