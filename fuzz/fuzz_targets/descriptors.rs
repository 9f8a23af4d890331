//! The descriptors of the terminal game.
#![no_main]

#[allow(dead_code)]
#[path = "../../src/bin/playcount/play/formats/mod.rs"]
mod formats;

use formats::descriptor::{self, Descriptor};

libfuzzer_sys::fuzz_target!(|text: &str| {
    descriptor::is_descriptor(text);
    if let Ok(read) = Descriptor::read(text, |size| size.parse().map_err(|_| String::new())) {
        assert_eq!(Descriptor::default().merge(read.clone()), Ok(read));
    }
});
