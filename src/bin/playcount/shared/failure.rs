//! The ways a command ends short of success, and their exit codes.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::ExitCode;

use playcount::ErrorKind;

use super::text;

pub type Fallible<T = ()> = Result<T, Failure>;

/// Returns a failure with this message, which is formatted as by `format!`.
macro_rules! bail {
    ($($message:tt)+) => { return Err($crate::shared::Failure::new(format_args!($($message)+))) };
}
pub(crate) use bail;

#[derive(Debug)]
pub enum Failure {
    /// The answer, already printed, is no.
    SaysNo,
    /// The reader has closed the pipe, which is no fault.
    PipeClosed,
    /// Bad input, work past a limit, or trouble with a file.
    Message(String),
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self::Message(message.to_string())
    }

    /// Words an error with the file at `path`. `action` is a verb, such as "read".
    pub fn file(action: &str, path: &Path) -> impl Fn(io::Error) -> Self + Copy {
        move |error| match error.kind() {
            io::ErrorKind::BrokenPipe => Self::PipeClosed,
            _ => Self::new(format_args!("cannot {action} {}: {error}", path.display())),
        }
    }

    /// The same failure, with its message rewritten.
    pub fn reworded(self, reword: impl FnOnce(String) -> String) -> Self {
        match self {
            Self::Message(message) => Self::Message(reword(message)),
            silent => silent,
        }
    }

    pub fn report(self) -> ExitCode {
        match self {
            Self::SaysNo => ExitCode::from(1),
            Self::PipeClosed => ExitCode::SUCCESS,
            Self::Message(message) => {
                text::to_stderr(format_args!("error: {}", text::printable(&message)));
                ExitCode::from(2)
            }
        }
    }
}

impl From<playcount::Error> for Failure {
    fn from(error: playcount::Error) -> Self {
        let advice = match error.kind() {
            ErrorKind::MemoryLimit => "; ask for less, or raise --max-memory",
            ErrorKind::TooLarge if !error.to_string().contains(';') => "; ask for less",
            _ => "",
        };
        Self::new(format_args!("{error}{advice}"))
    }
}

/// An error of the output. Other files name their path, through [`Failure::file`].
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::file("write", Path::new("the output"))(error)
    }
}
