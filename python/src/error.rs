//! The library's errors as the exceptions of `playcount._errors`.

use playcount::{Error, ErrorKind};
use pyo3::prelude::*;

pub fn exception(error: Error) -> PyErr {
    let class = match error.kind() {
        ErrorKind::Invalid => "InvalidError",
        ErrorKind::IllegalMove => "IllegalMoveError",
        ErrorKind::UnfinishedPlay => "UnfinishedPlayError",
        ErrorKind::OutOfRange => "OutOfRangeError",
        ErrorKind::TooLarge => "TooLargeError",
        ErrorKind::MemoryLimit => "MemoryLimitError",
        ErrorKind::Cancelled => "CancelledError",
        ErrorKind::Cycle => "CycleError",
        ErrorKind::Unsupported => "UnsupportedError",
        ErrorKind::BrokenLaw => "BrokenLawError",
        ErrorKind::Storage => "StorageError",
        _ => "Error",
    };
    let advice =
        if error.kind() == ErrorKind::MemoryLimit { "; raise it with memory=" } else { "" };
    Python::attach(|py| {
        let class = py.import("playcount._errors").and_then(|errors| errors.getattr(class));
        let made = class.and_then(|class| class.call1((format!("{error}{advice}"),)));
        made.map_or_else(|failure| failure, PyErr::from_value)
    })
}

pub fn invalid(message: impl std::fmt::Display) -> PyErr {
    exception(Error::new(ErrorKind::Invalid, message))
}

/// For the `value` of a weight or a statistic that could not be read. If it has another type, Python
/// may ask again for fractions or for tuples.
#[cold]
pub fn not_an_integer(name: &str, value: &Bound<'_, PyAny>, cause: PyErr) -> PyErr {
    let py = value.py();
    if !cause.is_instance_of::<pyo3::exceptions::PyTypeError>(py) {
        return cause;
    }
    let class = py.import("playcount._weights").and_then(|it| it.getattr("NotAnInteger"));
    class.and_then(|class| class.call1((name, value))).map_or_else(|it| it, PyErr::from_value)
}

pub fn needs_moves_made() -> PyErr {
    let why = "among solutions with `moves`, a position may come after several numbers of moves, \
        so it cannot be looked up or started from";
    exception(Error::new(ErrorKind::Unsupported, why))
}
