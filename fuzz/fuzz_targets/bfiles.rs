//! A b-file or spreadsheet that is read can be written and read again.
#![no_main]

use playcount::sequences::bfile::{self, BFile};

#[path = "../../src/bin/playcount/spreadsheet.rs"]
mod spreadsheet;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for file in [BFile::from_bytes(bytes), spreadsheet::read(bytes)].into_iter().flatten() {
        let mut clean = Vec::new();
        bfile::write(&mut clean, *file.indices().start(), file.terms().to_vec()).unwrap();
        assert_eq!(spreadsheet::read(&clean), Ok(file));
    }
});
