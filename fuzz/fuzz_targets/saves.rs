//! A saved game or hall of fame that is read can be written and read again.
#![no_main]

#[allow(dead_code)]
#[path = "../../src/bin/playcount/play/formats/mod.rs"]
mod formats;

use formats::fame::Hall;
use formats::save::Save;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(save) = Save::read(bytes) {
        assert_eq!(Save::read(save.write().as_bytes()), Ok(save));
    }
    if let Ok(hall) = Hall::read(bytes) {
        assert_eq!(Hall::read(hall.write().as_bytes()).unwrap().table(), hall.table());
    }
});
