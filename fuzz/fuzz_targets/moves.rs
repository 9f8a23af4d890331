//! A move that parses also round-trips, and is accepted just when it is listed.
#![no_main]

use playcount::Position;
use playcount::games::{self, AnyPosition, fusion::Ballot};

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = text.parse::<Ballot>();
    for game in games::all() {
        let start: AnyPosition = game.example().parse().unwrap();
        let Ok(mv) = start.parse_move(text) else { continue };
        assert_eq!(start.parse_move(&mv.to_string()), Ok(mv.clone()));
        assert_eq!(start.play(&mv).is_ok(), start.moves().any(|legal| legal == mv));
    }
});
