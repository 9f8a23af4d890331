//! Piles of chips, and rows of tiles with numbers on them.

use playcount::games::{distinct_chips, distinct_piles, fusion, merge, piles};

use super::{Picture, Role, Scene, piece_role};

struct Pile {
    size: u64,
    /// What a move calls it, if not its size.
    name: Option<usize>,
    /// How many chips the move being typed takes off it.
    lifted: u64,
}

pub fn piles(scene: &Scene) -> Option<Picture> {
    let sizes = scene.visible(scene.position::<piles::Piles>()?.sizes());
    let (part, other) =
        scene.previewed::<piles::Move>().map_or((0, 0), |mv| (mv.smaller, mv.larger));
    let chosen = sizes.iter().position(|&size| size == part + other);
    let lifted = |place| if chosen == Some(place) { part } else { 0 };
    let pile = |(place, size)| Pile { size, name: None, lifted: lifted(place) };
    stacks(scene, sizes.into_iter().enumerate().map(pile).collect())
}

pub fn distinct_piles(scene: &Scene) -> Option<Picture> {
    let sizes = scene.visible(scene.position::<distinct_piles::DistinctPiles>()?.sizes());
    let mv = scene.previewed::<distinct_piles::Move>();
    let pile = |(place, size)| {
        let lifted = mv.filter(|mv| mv.pile == place).map_or(0, |mv| mv.part);
        Pile { size, name: Some(place), lifted }
    };
    stacks(scene, sizes.into_iter().enumerate().map(pile).collect())
}

fn stacks(scene: &Scene, piles: Vec<Pile>) -> Option<Picture> {
    let drawn = |(chip, across, gap)| {
        scene.arranged(piles.iter().map(|pile| stack(scene, pile, chip, across)), gap)
    };
    let scales =
        [("▆▆▆▆", 1, 3), ("▆▆", 1, 2), ("●", 2, 3), ("●", 5, 3), ("●", 10, 3), ("●", 20, 3)];
    scene.scales(scales).find_map(drawn).or_else(|| {
        scene.listed(piles.iter().map(|pile| {
            let name = pile.name.map_or(String::new(), |name| format!("#{name} "));
            let role = piece_role(pile.lifted > 0, pile.size > 1, Role::Chip);
            (format!("{name}({})", pile.size), role)
        }))
    })
}

fn stack(scene: &Scene, pile: &Pile, chip: &str, across: u64) -> Option<Picture> {
    let rows =
        usize::try_from(pile.size.div_ceil(across)).ok().filter(|&rows| rows < scene.height)?;
    let mut picture = Picture::default();
    for index in 0..pile.size {
        let role = piece_role(index >= pile.size - pile.lifted, pile.size > 1, Role::Chip);
        let (column, level) = ((index % across) as usize, (index / across) as usize);
        picture.put(2 * column, rows - 1 - level, chip, role);
    }
    let mut label = Picture::of_text(&pile.size.to_string(), Role::Body);
    if let Some(name) = pile.name {
        label = label.above(0, &Picture::of_text(&format!("#{name}"), Role::Key));
    }
    Some(scene.labelled(&picture, &label))
}

/// Words in a rounded frame.
fn tile(words: &[(String, Role)], frame: Role) -> Picture {
    let mut picture = Picture::default();
    let mut x = 2;
    for (word, role) in words {
        picture.put(x, 1, word, *role);
        x += word.len() + 1;
    }
    let edge = "─".repeat(x - 1);
    picture.put(0, 0, &format!("╭{edge}╮\n│\n╰{edge}╯"), frame);
    picture.set(x, 1, '│', frame);
    picture
}

pub fn distinct_chips(scene: &Scene) -> Option<Picture> {
    let piles = scene.visible(scene.position::<distinct_chips::DistinctChips>()?.piles());
    let lifted = scene.previewed::<distinct_chips::Move>().map_or(&[][..], |mv| &mv.chips);
    let role =
        |pile: &[u64], chip| piece_role(lifted.contains(chip), pile.len() > 1, Role::Takeable);
    let tiles = piles.iter().map(|pile| {
        let chips = scene.visible(pile.iter().map(|chip| (chip.to_string(), role(pile, chip))));
        let tile = tile(&chips, if pile.len() > 1 { Role::Chip } else { Role::Ghost });
        // A long pile reads better in words, which wrap.
        Some(tile).filter(|tile| tile.width() <= scene.line)
    });
    let words = piles.iter().flat_map(|pile| {
        pile.iter().map(move |chip| {
            let open = if pile.first() == Some(chip) { "{" } else { "" };
            let close = if pile.last() == Some(chip) { "}" } else { "" };
            (format!("{open}{chip}{close}"), role(pile, chip))
        })
    });
    scene.arranged(tiles, 1).or_else(|| scene.listed(words))
}

pub fn merge(scene: &Scene) -> Option<Picture> {
    let entries = scene.visible((1..).zip(scene.position::<merge::Merge>()?.entries()));
    let chosen = scene.previewed::<merge::Move>().map_or([0; 2], |mv| [mv.kept, mv.removed]);
    let role = |number, plain| piece_role(chosen.contains(&number), true, plain);
    let tiles = entries.iter().map(|&(number, entry)| {
        let tile =
            tile(&[(entry.to_string(), role(number, Role::Takeable))], role(number, Role::Chip));
        Some(tile.above(0, &Picture::of_text(&format!("#{number}"), Role::Key)))
    });
    let word = |&(number, entry): &_| (format!("#{number}:{entry}"), role(number, Role::Chip));
    let words = entries.iter().map(word);
    scene.arranged(tiles, 1).or_else(|| scene.listed(words))
}

pub fn fusion(scene: &Scene) -> Option<Picture> {
    let board = scene.position::<fusion::Fusion>()?;
    let digits = |digit: &str, count: u64, role| {
        let tile = tile(&[(digit.into(), role)], role);
        let small = Picture::of_text(digit, role);
        [tile, small].map(|one| scene.arranged((0..count).map(|_| Some(one.clone())), 1))
    };
    let zeros = digits("0", board.zeros(), Role::Chip);
    let ones = digits("1", board.ones(), Role::Takeable);
    let tally = format!("zeros: {}   ones: {}", board.zeros(), board.ones());
    let tally = Picture::of_text(&tally, Role::Muted);
    let both = |(zeros, ones): (Option<Picture>, Option<Picture>)| {
        Some(zeros?.above(0, &ones?).above(1, &tally))
    };
    // The tally says all that there is to say, so the digits are not worth scrolling through.
    let mut drawings = zeros.into_iter().zip(ones).filter_map(both);
    Some(drawings.find(|it| scene.fits(it)).unwrap_or_else(|| tally.clone()))
}
