//! The keys of the real keyboard.

use std::io;
use std::time::Duration;

use crossterm::event::KeyCode::{Char, Down, Esc, F, Insert, KeypadBegin, Null, Up};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Plain(KeyCode),
    /// A character, `Up` or `Down`. With any other key, Ctrl makes no difference.
    Ctrl(KeyCode),
    Alt(char),
}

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
    let key = match event.code {
        // Windows reports AltGr as Ctrl and Alt together.
        Char(_) if alt && control && cfg!(windows) => return vec![Key::Plain(event.code)],
        Char(letter) if alt && !control => return vec![Key::Alt(letter)],
        Char(_) | Up | Down if control => Some(Key::Ctrl(event.code)),
        // These do nothing, not even close a message.
        F(2..=7 | 9..) | Insert | KeypadBegin | Null => None,
        code => Some(Key::Plain(code)),
    };
    alt.then_some(Key::Plain(Esc)).into_iter().chain(key).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn alt_is_an_esc_before_any_key_but_a_letter() {
        let (alt, control) = (KeyModifiers::ALT, KeyModifiers::CONTROL);
        let read = |code, modifiers| keys(KeyEvent::new(code, modifiers));
        assert_eq!(read(KeyCode::Char('k'), alt), [Key::Alt('k')]);
        assert_eq!(read(KeyCode::Enter, alt), [Key::Plain(Esc), Key::Plain(KeyCode::Enter)]);
        assert_eq!(read(KeyCode::Char('K'), control | KeyModifiers::SHIFT), [Key::Ctrl(Char('K'))]);
        assert_eq!(read(KeyCode::F(12), KeyModifiers::NONE), []);

        let both: &[Key] = if cfg!(windows) {
            &[Key::Plain(Char('@'))]
        } else {
            &[Key::Plain(Esc), Key::Ctrl(Char('@'))]
        };
        assert_eq!(read(KeyCode::Char('@'), control | alt), both);
    }
}
