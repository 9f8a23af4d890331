//! A b-file that is read can be written and read again.
#![no_main]

use playcount::sequences::{Terms, bfile};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(file) = Terms::from_rows(bytes) {
        let mut clean = Vec::new();
        bfile::write(&mut clean, file.first_index().unwrap(), file.values().to_vec()).unwrap();
        assert_eq!(Terms::from_rows(&clean), Ok(file));
    }
});
