//! Positions and the values of flags, as people type them.

use playcount::games::{self, AnyPosition};
pub use playcount::typed::{natural, notation, number, play, tidy};
use playcount::{Error, ErrorKind, sequences};

/// [`playcount::typed::position`], which points to `table` if it is given the name of a sequence.
pub fn position(text: &str) -> playcount::Result<AnyPosition> {
    playcount::typed::position(text).map_err(|error| {
        let (name, index) = text.split_once(':').unwrap_or((text, ""));
        let name = tidy(name);
        if sequences::find(&name).is_err() || games::all().any(|game| game.name() == name) {
            return error;
        }
        let range = number::<u64>(index).map_or(String::new(), |n| format!(" --from {n} --to {n}"));
        let hint =
            format!("`{name}` is a sequence, not a game; use `playcount table {name}{range}`");
        Error::new(ErrorKind::Invalid, hint)
    })
}

/// A [`number`] that is at least 1.
pub fn positive(text: &str) -> Result<u64, String> {
    match number(text).map_err(|error| error.to_string())? {
        0 => Err("it must be at least 1".into()),
        value => Ok(value),
    }
}

/// A number of bytes, with an optional unit: `512M` and `1.5GiB` are binary, and `2GB` is decimal.
pub fn bytes(text: &str) -> Result<u64, String> {
    let plain = notation(text).map_err(|error| error.to_string())?;
    let units = parse_size::Config::new();
    let units = if plain.ends_with('b') { units.with_decimal() } else { units.with_binary() };
    let bytes = units.parse_size(plain).ok().filter(|&bytes| bytes > 0);
    bytes.ok_or_else(|| "write a size like 512MiB or 4GiB".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_have_units() {
        assert_eq!(bytes("1.5 GiB"), Ok(3 << 29));
        assert_eq!(bytes("512m"), Ok(512 << 20));
        assert_eq!(bytes("1_000 KiB"), Ok(1_024_000));
        assert_eq!(bytes("2GB"), Ok(2_000_000_000));
        assert_eq!(bytes("10^6"), Ok(1_000_000));
        assert!(["0", "lots", "4 pints", "-1G"].iter().all(|bad| bytes(bad).is_err()));
    }
}
