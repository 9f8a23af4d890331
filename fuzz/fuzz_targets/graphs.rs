//! A position on a graph that is accepted plays to its stated end without overflow, every position
//! on the way reads back, and a short game's count is that of a plain search.
#![no_main]

use playcount::games::mozes_graph::MozesGraph;
use playcount::{Position, Search, count};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(start) = format!("mozes-graph:{text}").parse::<MozesGraph>() else { return };
    let (length, mut position) = (playcount::lengths(&start).unwrap().longest(), start.clone());
    if length > 200 {
        return;
    }
    for made in 0..length as usize {
        assert_eq!(position.to_string().parse(), Ok(position.clone()));
        let moves: Vec<_> = position.moves().collect();
        position = position.play(&moves[(made + text.len()) % moves.len()]).unwrap();
    }
    assert!(position.is_finished() && playcount::ends(&start).unwrap().only() == Some(&position));
    if length <= 12 {
        assert_eq!(count(&start), count(&Search::new(start)));
    }
});
