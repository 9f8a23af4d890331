//! The game's files and descriptors, with random damage: each is read or refused, and never panics.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::random::seeded;
use crate::play::formats::descriptor::{self, Descriptor};
use crate::play::formats::{Document, Hall, Save, Scheme};

const SAVE: &[u8] = include_bytes!("../../../../../tests/fixtures/stored/save-v1.json");
const HALL: &[u8] = include_bytes!("../../../../../tests/fixtures/stored/hall-of-fame-v1.json");
const SCHEME: &[u8] = include_bytes!("../../../../../tests/fixtures/stored/scheme-v1.css");

/// `sample`, with up to three short stretches replaced by bytes of its own or by any others.
fn damaged(sample: &'static [u8]) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![4 => select(sample), 1 => any::<u8>()];
    vec((any::<Index>(), 0..4usize, vec(byte, 0..4)), 0..4).prop_map(|edits| {
        let mut bytes = sample.to_vec();
        for (place, length, replacement) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + length), replacement);
        }
        bytes
    })
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_save_that_is_read_is_written_and_read_again(bytes in damaged(SAVE)) {
        if let Ok(save) = Save::read(&bytes) {
            prop_assert_eq!(Save::read(save.write().as_bytes()), Ok(save));
        }
    }

    #[test]
    fn a_hall_of_fame_that_is_read_is_written_and_read_again(bytes in damaged(HALL)) {
        if let Ok(hall) = Hall::read(&bytes) {
            prop_assert_eq!(Hall::read(hall.write().as_bytes()).unwrap().table(), hall.table());
        }
    }

    #[test]
    fn a_scheme_is_read_or_refused_with_its_line(bytes in damaged(SCHEME)) {
        if let Err(message) = Scheme::default().with_rules(&bytes) {
            prop_assert!(message.contains("line "), "{}", message);
        }
    }

    #[test]
    fn a_descriptor_that_is_read_is_unchanged_by_an_empty_part(bytes in damaged(b"+Marienbad;26;ttl")) {
        let text = String::from_utf8_lossy(&bytes);
        descriptor::is_descriptor(&text);
        if let Ok(read) = Descriptor::read(&text) {
            let first = Some(read.first.unwrap_or_default());
            prop_assert_eq!(Descriptor::read(&format!("{text};")), Ok(Descriptor { first, ..read }));
        }
    }
}
