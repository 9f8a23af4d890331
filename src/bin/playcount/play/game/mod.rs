//! One game between the person and the computer. Every rule comes from the library.

pub mod bidding;
pub mod heaps;
mod reminder;
mod setup;
mod stage;

use std::collections::BTreeMap;
use std::time::Duration;

use playcount::games::AnyMove;
use playcount::{Mode, Player, Position};

use super::formats::{Goal, Save, Side, Win};
pub use reminder::reminder;
pub use setup::{Setup, fixed_length};
pub use stage::{Stage, Step};

#[derive(Clone, Debug)]
pub struct Turn {
    /// A turn in which both bid counts as the person's.
    pub side: Side,
    pub text: String,
    pub mv: AnyMove,
}

/// How it ended for the person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Lost,
    Drawn,
}

/// What the person typed, found legal.
pub enum Entered {
    Move(Step),
    /// Half a move: the computer has yet to bid.
    Bid(u64),
}

#[derive(Clone, Debug)]
pub struct Game {
    pub setup: Setup,
    pub elapsed: Duration,
    pub helped: bool,
    /// Decides the computer's free choices.
    pub seed: u64,
    /// What this game last read or wrote under each name: saving may replace just that.
    pub stored: BTreeMap<String, Save>,
    /// The turns played, then those undone.
    turns: Vec<Turn>,
    played: usize,
    pub stage: Stage,
    /// The stage before the last turn, or the start. Earlier ones are found by replaying.
    pub previous: Stage,
    /// A game enters the hall of fame once, however often its last move is made again.
    is_claimed: bool,
}

impl Game {
    pub fn new(setup: Setup) -> Self {
        let stage = Stage::new(setup.start.clone());
        Self {
            setup,
            elapsed: Duration::ZERO,
            helped: false,
            seed: 0,
            stored: BTreeMap::new(),
            turns: Vec::new(),
            played: 0,
            previous: stage.clone(),
            stage,
            is_claimed: false,
        }
    }

    pub fn turns(&self) -> &[Turn] {
        &self.turns[..self.played]
    }

    pub fn own_moves(&self) -> u64 {
        self.turns().iter().filter(|turn| turn.side == Side::Person).count() as u64
    }

    pub fn milliseconds(&self) -> u64 {
        self.elapsed.as_millis().try_into().unwrap_or(u64::MAX)
    }

    pub fn mode(&self) -> Mode {
        match self.setup.goal {
            Goal::TakeTheLast => Mode::Normal,
            Goal::LetTheLast => Mode::Misere,
        }
    }

    fn next_side(&self) -> Side {
        match self.turns().last() {
            _ if self.setup.against.is_some() => Side::Person,
            Some(Turn { side: Side::Person, .. }) => Side::Computer,
            Some(_) => Side::Person,
            None => self.setup.first,
        }
    }

    pub fn to_move(&self) -> Option<Side> {
        (!self.stage.position.is_finished()).then(|| self.next_side())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let position = &self.stage.position;
        if !position.is_finished() {
            return None;
        }
        let person_wins = match bidding::board(position).map(|board| board.winner()) {
            Some(None) => return Some(Outcome::Drawn),
            Some(Some(winner)) => winner == Player::First,
            None => {
                let next_wins = playcount::winner(position, self.mode()) == Ok(Player::First);
                next_wins == (self.next_side() == Side::Person)
            }
        };
        Some(if person_wins { Outcome::Won } else { Outcome::Lost })
    }

    pub fn read(&self, text: &str) -> Result<Entered, String> {
        match bidding::read_bid(&self.stage.position, text) {
            Some(bid) => bid.map(Entered::Bid),
            None => self.stage.read(text).map(Entered::Move),
        }
    }

    /// Plays a step that was read from the present stage.
    pub fn play(&mut self, step: Step) {
        let turn = Turn { side: self.next_side(), text: step.text, mv: step.mv };
        self.turns.truncate(self.played);
        self.turns.push(turn);
        self.played += 1;
        self.previous = std::mem::replace(&mut self.stage, step.after);
    }

    /// Plays the computer's move, or its bid together with the person's sealed one.
    pub fn reply(&mut self, text: &str, sealed: Option<u64>) -> Result<(), String> {
        let text = sealed.map_or_else(|| text.into(), |own| format!("{own}-{text}"));
        self.stage.read(&text).map(|step| self.play(step))
    }

    /// Takes back up to `count` of the person's moves, with their replies. Returns how many.
    pub fn undo(&mut self, count: usize) -> usize {
        let stops = (0..self.played).rev().filter(|&place| self.turns[place].side == Side::Person);
        let done = self.go_to_last(stops.take(count).collect());
        self.helped |= done > 0;
        done
    }

    pub fn redo(&mut self, count: usize) -> usize {
        let is_stop =
            |&place: &usize| self.turns.get(place).is_none_or(|it| it.side == Side::Person);
        self.go_to_last((self.played + 1..=self.turns.len()).filter(is_stop).take(count).collect())
    }

    fn go_to_last(&mut self, stops: Vec<usize>) -> usize {
        let Some(&played) = stops.last() else { return 0 };
        self.played = played;
        self.stage = Stage::new(self.setup.start.clone());
        self.previous = self.stage.clone();
        for turn in &self.turns[..played] {
            let step = self.stage.read(&turn.text).expect("it was legal when first played");
            self.previous = std::mem::replace(&mut self.stage, step.after);
        }
        stops.len()
    }

    /// The entry for the hall of fame, the first time that the person has played and won.
    pub fn claim_win(&mut self) -> Option<Win> {
        if self.is_claimed || self.own_moves() == 0 || self.outcome() != Some(Outcome::Won) {
            return None;
        }
        self.is_claimed = true;
        let Save { start, mode, first, against, milliseconds, helped, .. } = self.to_save();
        Some(Win { start, mode, first, against, milliseconds, moves: self.own_moves(), helped })
    }

    pub fn to_save(&self) -> Save {
        Save {
            start: self.setup.title.clone(),
            mode: self.setup.goal,
            first: self.setup.first,
            against: self.setup.against.clone(),
            moves: self.turns().iter().map(|turn| turn.text.clone()).collect(),
            milliseconds: self.milliseconds(),
            helped: self.helped,
        }
    }

    /// Replays a save through the rules.
    pub fn restore(save: &Save) -> Result<Self, String> {
        let mut game =
            Self::new(Setup::new(&save.start, save.mode, save.first, save.against.as_deref())?);
        for (number, text) in (1..).zip(&save.moves) {
            game.play(game.stage.read(text).map_err(|fault| format!("move {number}: {fault}"))?);
        }
        game.elapsed = Duration::from_millis(save.milliseconds);
        game.helped = save.helped;
        game.is_claimed = game.outcome() == Some(Outcome::Won);
        Ok(game)
    }
}
