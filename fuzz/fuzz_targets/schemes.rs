//! A colour scheme is read, or refused with its line.
#![no_main]

#[allow(dead_code)]
#[path = "../../src/bin/playcount/play/formats/mod.rs"]
mod formats;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Err(message) = formats::scheme::Scheme::default().with_rules(bytes) {
        assert!(message.contains("line "), "{message}");
    }
});
