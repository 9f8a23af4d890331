//! Which game is played, and how a descriptor changes that.

use playcount::games::{self, AnyPosition, fusion::Fusion};
use playcount::{Context, Player, Position, Shortcuts};

use super::{bidding, heaps};
use crate::play::formats::descriptor::{Descriptor, GameChoice, sized, variant};
use crate::play::formats::{Goal, Side, quoted};
use crate::shared::typed;

#[derive(Clone, Debug)]
pub struct Setup {
    pub start: AnyPosition,
    /// The start in notation, as the bar, saves and the hall of fame have it.
    pub title: String,
    pub goal: Goal,
    pub first: Side,
    /// The computer's strategy: always there in FootSteps, and never elsewhere.
    pub against: Option<String>,
    /// Whether the winner is fixed from the start, whatever is played.
    pub has_no_strategy: bool,
}

/// The length of every play from here, if the library knows at once that they all have the same.
pub fn fixed_length(position: &AnyPosition, context: &mut Context) -> Option<u128> {
    let lengths = position.shortcuts().lengths(context).ok()??;
    (lengths.shortest() == lengths.longest()).then_some(lengths.longest())
}

impl Setup {
    pub fn new(
        start: &str,
        goal: Goal,
        first: Side,
        against: Option<&str>,
    ) -> Result<Self, String> {
        let is_marienbad = start.trim().to_lowercase().starts_with("marienbad");
        let start = typed::notation(start).and_then(|text| typed::position(&text));
        let start = start.map_err(|error| error.to_string())?;
        heaps::check_size(&start)?;
        let title = match heaps::Heaps::of(&start) {
            // The library writes it out as the heaps of a game of Nim.
            Some(rows) if is_marienbad => sized("marienbad", rows.sizes.len() as u64),
            _ => start.to_string(),
        };
        let against = bidding::opponent(&start, against)?;
        // FootSteps has no mode, and nobody moves first in it.
        let (goal, first) = if against.is_some() { Default::default() } else { (goal, first) };
        let has_no_strategy =
            against.is_none() && fixed_length(&start, &mut Context::new()).is_some();
        Ok(Self { start, title, goal, first, against, has_no_strategy })
    }

    /// The game that `text` describes. What it leaves out is as `before`, or else the default.
    pub fn described(text: &str, before: Option<&Self>) -> Result<Self, String> {
        let wanted = Descriptor::read(text)?;
        let start = start(&wanted, before)?;
        let goal = wanted.goal.or(before.map(|before| before.goal)).unwrap_or_default();
        let first = wanted.first.or(before.map(|before| before.first)).unwrap_or_default();
        let kept = before.and_then(|before| before.against.clone());
        let kept = kept.filter(|_| start.to_lowercase().starts_with("footsteps"));
        let setup = Self::new(&start, goal, first, wanted.against.or(kept).as_deref())?;
        if setup.against.is_some() && wanted.goal == Some(Goal::LetTheLast) {
            return Err("FootSteps has no ltl mode: the ball decides who wins".into());
        }
        Ok(setup)
    }

    fn name(&self) -> &str {
        self.title.split(':').next().unwrap_or_default()
    }

    pub fn rules(&self) -> &'static str {
        games::all().find(|game| game.name() == self.name()).unwrap_or(self.start.info()).rules()
    }

    /// The one number that gives the start, if it is one of the four variants.
    fn size(&self) -> Option<u64> {
        let size = self.title.rsplit([':', ',']).next()?.parse().ok()?;
        (sized(variant(self.name()).ok()?, size) == self.title).then_some(size)
    }

    pub fn mode_name(&self) -> &str {
        self.against.as_deref().unwrap_or(self.goal.name())
    }

    /// How the game is won, as one sentence without its full stop.
    pub fn aim(&self) -> String {
        let is_normal = self.goal == Goal::TakeTheLast;
        match self.start.downcast_ref::<Fusion>() {
            _ if self.against.is_some() => "Bring the ball to your end".into(),
            Some(board) => {
                let is_first = (self.first == Side::Person) == (board.turn() == Player::First);
                format!("You win if the last digit is {}", u8::from(is_first != is_normal))
            }
            None if is_normal => "The last move wins".into(),
            None => "The last move loses".into(),
        }
    }
}

/// The starting position, in notation.
fn start(wanted: &Descriptor, before: Option<&Setup>) -> Result<String, String> {
    let usual = |name: &str| if name == "marienbad" { 4 } else { 16 };
    Ok(match (&wanted.game, wanted.size, before) {
        (Some(GameChoice::Position(text)), Some(size), _) => {
            return Err(format!("{} has its own size: leave out the {size}", quoted(text)));
        }
        (Some(GameChoice::Position(text)), None, _) => text.clone(),
        (Some(GameChoice::Name(name)), None, _) if variant(name).is_ok() => {
            sized(name, before.and_then(Setup::size).unwrap_or(usual(name)))
        }
        (Some(GameChoice::Name(name)), Some(size), _) => sized(name, size),
        // With an unknown name, the library's error suggests the nearest.
        (Some(GameChoice::Name(name)), None, _) => games::all()
            .find(|game| game.name() == name)
            .map_or_else(|| sized(name, 1), |game| game.example().into()),
        (None, Some(size), Some(before)) => sized(before.name(), size),
        (None, None, Some(before)) if wanted.against.is_none() || before.against.is_some() => {
            before.title.clone()
        }
        (None, size, _) if wanted.against.is_some() => sized("footsteps", size.unwrap_or(50)),
        (None, size, _) => sized("trivial", size.unwrap_or(usual("trivial"))),
    })
}
