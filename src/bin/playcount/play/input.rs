//! The keys of the real keyboard.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::state::key::Key;

/// What is typed within `wait`: no key, one, or Esc and the key after it.
pub fn next_keys(wait: Duration) -> io::Result<Vec<Key>> {
    Ok(match event::poll(wait)?.then(event::read).transpose()? {
        Some(Event::Key(event)) if event.kind != KeyEventKind::Release => keys(event),
        _ => Vec::new(),
    })
}

/// A terminal sends the same bytes for Alt with a key as for Esc and then that key. The game binds
/// Alt only with letters, so with any other key it stands for an Esc.
fn keys(event: KeyEvent) -> Vec<Key> {
    let control = event.modifiers.contains(KeyModifiers::CONTROL);
    let alt = event.modifiers.contains(KeyModifiers::ALT);
    match event.code {
        // Windows reports AltGr as Ctrl and Alt together.
        KeyCode::Char(letter) if alt && control && cfg!(windows) => vec![Key::Char(letter)],
        KeyCode::Char(letter) if alt && !control => vec![Key::Alt(letter)],
        code => alt.then_some(Key::Esc).into_iter().chain(key(code, control)).collect(),
    }
}

fn key(code: KeyCode, control: bool) -> Option<Key> {
    Some(match code {
        KeyCode::Char(letter) if control => Key::Ctrl(letter),
        KeyCode::Char(letter) => Key::Char(letter),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alt_is_an_esc_before_any_key_but_a_letter() {
        let (alt, control) = (KeyModifiers::ALT, KeyModifiers::CONTROL);
        let read = |code, modifiers| keys(KeyEvent::new(code, modifiers));
        assert_eq!(read(KeyCode::Char('k'), alt), [Key::Alt('k')]);
        assert_eq!(read(KeyCode::Enter, alt), [Key::Esc, Key::Enter]);
        assert_eq!(read(KeyCode::Char('K'), control | KeyModifiers::SHIFT), [Key::Ctrl('K')]);
        assert_eq!(read(KeyCode::F(12), KeyModifiers::NONE), []);

        let both: &[Key] =
            if cfg!(windows) { &[Key::Char('@')] } else { &[Key::Esc, Key::Ctrl('@')] };
        assert_eq!(read(KeyCode::Char('@'), control | alt), both);
    }
}
