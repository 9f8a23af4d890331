//! The line that shows how to type a move, by examples that are legal now.

use playcount::Position;
use playcount::games::{AnyMove, AnyPosition, mozes_graph, octal};
use playcount::games::{chocolate, distinct_chips, distinct_piles, merge, mozes, piles, sprouts};

use super::heaps::{Family, Heaps};
use super::{Game, Stage, bidding};

/// A game with no examples here gets those of the library's that are legal, or else its first move.
pub fn reminder(game: &Game) -> String {
    let (stage, position) = (&game.stage, &game.stage.position);
    let Some(first) = first_move(position) else { return "No move is left.".into() };
    let examples = heap_examples(stage)
        .or_else(|| bid_example(position, &first))
        .or_else(|| move_examples(&first))
        .unwrap_or_else(|| position.info().move_help().split("; ").map(String::from).collect());
    let is_legal = |typed: &str| game.read(typed).is_ok();
    let legal = |example: &&String| example.split('`').skip(1).step_by(2).all(is_legal);
    let examples: Vec<String> = examples.iter().filter(legal).cloned().collect();
    if examples.is_empty() {
        return format!("`{}` is one of the moves", stage.write(&first));
    }
    examples.join("; ")
}

fn first_move(position: &AnyPosition) -> Option<AnyMove> {
    // Listing the moves of a huge circle takes memory for each notch, and trying one takes none.
    let neighbours =
        position.downcast_ref::<sprouts::Sprouts>().and(Some(sprouts::Move { low: 1, high: 2 }));
    let neighbours = neighbours.map(AnyMove::from).filter(|mv| position.play(mv).is_ok());
    neighbours.or_else(|| position.moves().next())
}

fn heap_examples(stage: &Stage) -> Option<Vec<String>> {
    let Heaps { family, sizes } = Heaps::of(&stage.position)?;
    let taken = |size: u64| size.min(2);
    let left = |size: u64| size - taken(size);
    Some(match family {
        Family::Trivial => {
            let (taken, left) = (taken(sizes[0]), left(sizes[0]));
            vec![format!("`{taken}` or `-{taken}` takes {taken}; `={left}` leaves {left}")]
        }
        Family::Nim => {
            let row = sizes.iter().rposition(|&size| size > 0)?;
            let (taken, left) = (taken(sizes[row]), left(sizes[row]));
            let taking = format!("`{row}-{taken}` takes {taken} from row {row}");
            vec![taking, format!("`{row}={left}` leaves {left}")]
        }
        Family::Wythoff => vec![
            format!("`{}` takes from both", taken(sizes[0].min(sizes[1]))),
            format!("`A-{}` takes from A", taken(sizes[0])),
            format!("`B={0}` leaves {0} in B", left(sizes[1])),
        ],
        Family::Grundy => match stage.named.iter().find(|heap| heap.can_split())?.name.as_str() {
            "" => vec!["`1` splits one off the heap".into()],
            name => vec![format!("`{name}:1` splits one off heap {name}")],
        },
        Family::Octal => octal_examples(stage.position.downcast_ref()?),
    })
}

/// The first move, and the first that has a part.
fn octal_examples(position: &octal::Octal) -> Vec<String> {
    let parted = position.moves().take(100).skip(1).find(|mv| mv.part > 0);
    let example = |mv: octal::Move| {
        let octal::Move { heap, taken, part } = mv;
        match (position.code().has_rows(), part) {
            (true, 0) => format!("`{mv}` takes the first {taken} of row {heap}"),
            (true, _) => format!("`{mv}` takes {taken} after the first {part}"),
            (false, 0) => format!("`{mv}` takes {taken} from heap {heap}"),
            (false, _) => format!("`{mv}` takes {taken} and splits off {part}"),
        }
    };
    position.moves().take(1).chain(parted).map(example).collect()
}

fn bid_example(position: &AnyPosition, first: &AnyMove) -> Option<Vec<String>> {
    let counters = bidding::board(position)?.counters(playcount::Player::First);
    let bid = (counters / 4).max(bidding::bids(first)?[0]);
    Some(vec![format!("`{bid}` bids {bid} of your counters")])
}

fn move_examples(mv: &AnyMove) -> Option<Vec<String>> {
    if let Some(piece) = mv.downcast_ref::<chocolate::Move>().map(|mv| mv.piece) {
        return Some(vec![
            format!("`{piece}h1` breaks #{piece} below row 1"),
            format!("`{piece}v1` breaks #{piece} after column 1"),
        ]);
    }
    let effect = if let Some(piles::Move { smaller, larger }) = mv.downcast_ref() {
        format!("splits a pile of {} into {smaller} and {larger}", smaller + larger)
    } else if let Some(mv) = mv.downcast_ref::<distinct_piles::Move>() {
        format!("splits {} (at most half) off pile #{}", mv.part, mv.pile)
    } else if let Some(&[chip]) = mv.downcast_ref().map(|mv: &distinct_chips::Move| &mv.chips[..]) {
        format!("lifts chip {chip} off its pile; join more chips with +")
    } else if let Some(merge::Move { kept, removed }) = mv.downcast_ref() {
        format!("adds entry #{removed} to entry #{kept}")
    } else if let Some(sprouts::Move { low, high }) = mv.downcast_ref() {
        format!("joins ends {low} and {high}")
    } else {
        let on_ring = mv.downcast_ref::<mozes::Move>().map(|mv| mv.vertex);
        let vertex = on_ring.or(mv.downcast_ref::<mozes_graph::Move>().map(|mv| mv.vertex))?;
        format!("plays the negative number at #{vertex}")
    };
    Some(vec![format!("`{mv}` {effect}")])
}
