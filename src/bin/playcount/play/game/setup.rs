//! Which game is played, and how a descriptor changes that.

use playcount::games::{self, AnyPosition, fusion::Fusion};
use playcount::{Context, Player, Position, Shortcuts};

use super::{bidding, heaps};
use crate::play::formats::descriptor::{Descriptor, GameChoice, Variant};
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

pub fn read_size(text: &str) -> Result<u64, String> {
    typed::number(text)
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
        against: Option<String>,
    ) -> Result<Self, String> {
        let is_marienbad = start.trim().to_lowercase().starts_with(Variant::Marienbad.name());
        let start = typed::position(&typed::notation(start)?).map_err(|error| error.to_string())?;
        heaps::check_size(&start)?;
        let title = match heaps::Heaps::of(&start) {
            // The library writes it out as the heaps of a game of Nim.
            Some(rows) if is_marienbad => Variant::Marienbad.position(rows.sizes.len() as u64),
            _ => start.to_string(),
        };
        if let Some(name) = bidding::opponent(&start, against.as_deref())? {
            let (goal, first) = Default::default();
            return Ok(Self {
                start,
                title,
                goal,
                first,
                against: Some(name),
                has_no_strategy: false,
            });
        }
        let has_no_strategy = fixed_length(&start, &mut Context::new()).is_some();
        Ok(Self { start, title, goal, first, against: None, has_no_strategy })
    }

    pub fn described(text: &str) -> Result<Self, String> {
        Self::resolve(Descriptor::read(text, read_size)?, None)
    }

    /// This setup, but for what the text says.
    pub fn changed(&self, text: &str) -> Result<Self, String> {
        Self::resolve(Descriptor::read(text, read_size)?, Some(self))
    }

    pub fn resolve(wanted: Descriptor, before: Option<&Self>) -> Result<Self, String> {
        let start = start(&wanted, before)?;
        let goal = wanted.goal.or(before.map(|before| before.goal)).unwrap_or_default();
        let first = wanted.first.or(before.map(|before| before.first)).unwrap_or_default();
        let kept = before.and_then(|before| before.against.clone());
        let kept = kept.filter(|_| start.to_lowercase().starts_with("footsteps"));
        let setup = Self::new(&start, goal, first, wanted.against.or(kept))?;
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
        (Variant::read(self.name()).ok()?.position(size) == self.title).then_some(size)
    }

    pub fn mode_name(&self) -> &str {
        self.against.as_deref().unwrap_or(self.goal.name())
    }

    /// How the game is won, as one sentence without its full stop.
    pub fn aim(&self) -> String {
        let is_normal = self.goal == Goal::TakeTheLast;
        let aim = match self.start.downcast_ref::<Fusion>() {
            _ if self.against.is_some() => "Bring the ball to your end",
            Some(board) => {
                let is_first_player =
                    (self.first == Side::Person) == (board.turn() == Player::First);
                match is_first_player == is_normal {
                    true => "You win if the last digit is 0",
                    false => "You win if the last digit is 1",
                }
            }
            None if is_normal => "The last move wins",
            None => "The last move loses",
        };
        format!("{aim}{}", if self.has_no_strategy { "; no move matters" } else { "" })
    }
}

/// The starting position, in notation.
fn start(wanted: &Descriptor, before: Option<&Setup>) -> Result<String, String> {
    let sized = |name: &str, size| match Variant::read(name) {
        Ok(variant) => variant.position(size),
        Err(_) => format!("{name}:{size}"),
    };
    Ok(match (&wanted.game, wanted.size, before) {
        (Some(GameChoice::Position(text)), Some(size), _) => {
            return Err(format!("{} has its own size: leave out the {size}", quoted(text)));
        }
        (Some(GameChoice::Position(text)), None, _) => text.clone(),
        (Some(GameChoice::Variant(variant)), size, _) => {
            variant.position(size.or(before.and_then(Setup::size)).unwrap_or(variant.usual_size()))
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
        (None, size, _) => Variant::Trivial.position(size.unwrap_or(Variant::Trivial.usual_size())),
    })
}
