//! A FootSteps strategy that parses also round-trips, and can play a game.
#![no_main]

use playcount::Context;
use playcount::games::footsteps::{Arena, Entrant, FootSteps};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(entrant) = text.parse::<Entrant>() else { return };
    assert_eq!(entrant.name().parse::<Entrant>().unwrap().name(), entrant.name());
    _ = Arena::new(FootSteps::new(4, 4).unwrap()).duel(&entrant, &entrant, &mut Context::new());
});
