//! Keys, free of any terminal library.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Alt(char),
    Ctrl(char),
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Left,
    Right,
    Up,
    Down,
    CtrlUp,
    CtrlDown,
    PageUp,
    PageDown,
    Home,
    End,
    F1,
    F8,
}
