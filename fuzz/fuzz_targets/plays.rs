//! A play that is read and ranked comes back from its rank.
#![no_main]

use playcount::games::AnyPosition;
use playcount::typed;

const STARTS: &str = "piles:5 distinct-piles:3,2 distinct-chips:4 merge:4 chocolate:2x2 sprouts:4 \
    mozes:-1,3,-1 fusion:2,4 trivial:7 nim:2,3 wythoff:2,3 grundy:6 footsteps:3";

libfuzzer_sys::fuzz_target!(|text: &str| {
    for start in STARTS.split_whitespace() {
        let start: AnyPosition = start.parse().unwrap();
        let Ok(play) = typed::play(&start, text) else { continue };
        if let Ok(rank) = playcount::rank(&start, &play) {
            assert_eq!(playcount::unrank(&start, &rank), Ok(play));
        }
    }
});
