//! The typed forms of numbers agree with each other, and plain notation stays as it is.
#![no_main]

use playcount::typed;

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = (typed::number::<i64>(text), playcount::sequences::find(text));
    if let Ok(plain) = typed::notation(text) {
        assert_eq!(typed::notation(&plain), Ok(plain));
    }
    if let Ok(number @ 1..) = typed::number::<u64>(text) {
        assert_eq!(typed::natural(text), Ok(number.into()));
    }
});
