//! A template that parses also round-trips, and gives a position at its offset.
#![no_main]

use playcount::sequences::Template;

libfuzzer_sys::fuzz_target!(|input: (u64, u64, &str)| {
    let (m, n, body) = input;
    // These games hold a huge position in a few words, so no size makes them slow.
    for game in ["chocolate", "footsteps", "piles", "wythoff"] {
        let Ok(template) = format!("{game}:{body}").parse::<Template>() else { continue };
        assert!(template.position(template.offset(), template.offset()).is_ok());
        if let Ok(position) = template.position(m, n) {
            assert_eq!(position.to_string().parse(), Ok(position));
        }
        assert_eq!(template.to_string().parse(), Ok(template));
    }
});
