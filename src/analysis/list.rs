//! The plays, one after another.

use std::iter::FusedIterator;

use num_bigint::BigUint;
use num_traits::Zero;

use crate::budget::Budget;
use crate::context::Context;
use crate::engines::path::{SHALLOW, cycle, find_again, place_in_run, play_listed};
use crate::error::{ErrorKind, Result};
use crate::position::{Lengths, Position};
use crate::shortcuts::Shortcuts;

/// The most moves of one position that are buffered at a time.
const CHUNK: usize = 256;
/// Past this many moves in one descent, a position buffers only the move that is played.
const LONG_DESCENT: usize = 1024;
/// Past this many bytes, the earlier half of the turns is dropped, to be played again when needed.
const WINDOW_BYTES: u64 = 8 << 20;

/// Every play from `position`, lazily, in the order of their [ranks](crate::rank).
///
/// It counts nothing, and holds only one play and the last positions along it. An item is an error, and the
/// last, if the game repeats a position or a single play is past the memory limit.
///
/// ```
/// # use playcount::games::piles::Piles;
/// let mut lines = Vec::new();
/// for play in playcount::list(&Piles::new([4])?) {
///     lines.push(play?.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "));
/// }
/// assert_eq!(lines, ["1+3 1+2 1+1", "2+2 1+1 1+1"]);
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn list<P: Position>(position: &P) -> Plays<P> {
    let lengths = position.shortcuts().lengths(&mut Context::new()).ok().flatten();
    Plays::new(position, Vec::new(), lengths, Budget::new())
}

/// The plays from the one numbered `rank` on. Starting costs one [`unrank`](crate::unrank), or
/// nothing at rank 0.
///
/// # Errors
/// Those of [`unrank`](crate::unrank).
pub fn list_from<P: Position>(position: &P, rank: &BigUint) -> Result<Plays<P>> {
    Context::new().list_from(position, rank)
}

impl Context {
    /// [`list_from`], with this context's budget and tables.
    ///
    /// # Errors
    /// Those of [`Context::unrank`].
    pub fn list_from<P: Position>(&mut self, position: &P, rank: &BigUint) -> Result<Plays<P>> {
        // Listing can do without lengths that are too much work to find. Where the count is past
        // every limit too, the refusal stands, since one play is then likely to be.
        let lengths = position.shortcuts().lengths(self).or_else(|error| {
            let is_limit = matches!(error.kind(), ErrorKind::TooLarge | ErrorKind::MemoryLimit);
            if is_limit && self.check_count_size(position).is_ok() { Ok(None) } else { Err(error) }
        })?;
        if let Some(lengths) = lengths {
            let moves = lengths.shortest() as f64;
            self.budget().check_memory(moves * Plays::<P>::MOVE_BYTES as f64, "one play")?;
            self.budget().check_steps(moves * position.heap_bytes() as f64, "one play")?;
        }
        let first = if rank.is_zero() { Vec::new() } else { self.unrank(position, rank)? };
        Ok(Plays::new(position, first, lengths, self.budget().clone()))
    }
}

/// The iterator of [`list`] and [`list_from`].
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Plays<P: Position> {
    start: P,
    has_begun: bool,
    /// The position before each move of `play`, except the first `dropped` and a forced last one.
    turns: Vec<Turn<P>>,
    dropped: usize,
    play: Vec<P::Move>,
    /// The buffered moves of every turn, end to end.
    moves: Vec<P::Move>,
    /// A play of this length is whole, so its last position need not be made.
    longest: usize,
    budget: Budget,
}

#[derive(Clone, Debug)]
struct Turn<P> {
    position: P,
    /// Where this turn's buffered moves begin, and the next one to try.
    first: usize,
    next: usize,
    /// Whether more moves may follow the buffered ones.
    partial: bool,
    /// The memory held by this turn and those before it.
    bytes: u64,
}

impl<P: Position> Plays<P> {
    /// Buffers double, so a move takes up to twice its size.
    const MOVE_BYTES: usize = 2 * size_of::<P::Move>();

    /// The first play will begin with `opening`.
    fn new(start: &P, opening: Vec<P::Move>, lengths: Option<Lengths>, budget: Budget) -> Self {
        Self {
            start: start.clone(),
            has_begun: false,
            turns: Vec::new(),
            dropped: 0,
            play: opening,
            moves: Vec::new(),
            longest: lengths.and_then(|all| all.longest().try_into().ok()).unwrap_or(usize::MAX),
            budget,
        }
    }

    /// The next play, lent instead of copied: a faster [`Iterator::next`].
    ///
    /// # Errors
    /// As for the items of [`list`].
    ///
    /// ```
    /// # use playcount::games::sprouts::Sprouts;
    /// let mut plays = playcount::list(&Sprouts::new(5)?);
    /// let mut moves = 0;
    /// while let Some(play) = plays.next_play()? {
    ///     moves += play.len();
    /// }
    /// assert_eq!(moves, 125 * 4);
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn next_play(&mut self) -> Result<Option<&[P::Move]>> {
        let found = if std::mem::replace(&mut self.has_begun, true) {
            self.advance()
        } else {
            self.replay().and_then(|position| self.descend(position)).map(|()| true)
        };
        if found.is_err() {
            self.turns.clear();
            self.dropped = 0;
        }
        Ok(found?.then_some(&self.play))
    }

    /// Makes the turns of `play` from the start, and gives the position that it reaches.
    #[cold]
    fn replay(&mut self) -> Result<P> {
        let mut position = self.start.clone();
        self.dropped = 0;
        for turn in 0..self.play.len() {
            let child = position.play(&self.play[turn])?;
            self.push_turn(position, 0, 0, true)?;
            position = child;
        }
        Ok(position)
    }

    /// Backs up to the last turn that has another move, and goes on from there.
    fn advance(&mut self) -> Result<bool> {
        self.budget.check_cancelled()?;
        self.play.truncate(self.dropped + self.turns.len());
        while let (Some(turn), Some(last)) = (self.turns.last_mut(), self.play.pop()) {
            if turn.next == self.moves.len() && turn.partial {
                self.moves.truncate(turn.first);
                append_moves_after(&turn.position, &last, &mut self.moves)?;
                turn.next = turn.first;
                turn.partial = self.moves.len() - turn.first == CHUNK;
            }
            if let Some(mv) = self.moves.get(turn.next) {
                turn.next += 1;
                self.play.push(mv.clone());
                if self.play.len() < self.longest {
                    let child = play_listed(&turn.position, mv)?;
                    if !self.finish_if_forced(&child) {
                        self.descend(child)?;
                    }
                }
                return Ok(true);
            }
            self.moves.truncate(turn.first);
            self.turns.truncate(self.turns.len() - 1);
            if self.turns.is_empty() && self.dropped > 0 {
                self.replay()?;
            }
        }
        Ok(false)
    }

    /// Plays a last move that is the only one. It needs no turn, and in many games that is half of
    /// all the work (bench `list/sprouts:8`).
    #[inline(always)]
    fn finish_if_forced(&mut self, position: &P) -> bool {
        if self.play.len() + 1 != self.longest {
            return false;
        }
        let mut moves = position.moves();
        let (Some(only), None) = (moves.next(), moves.next()) else { return false };
        self.play.push(only);
        true
    }

    /// Takes first moves from `position` to the end.
    fn descend(&mut self, mut position: P) -> Result<()> {
        let (mut steps, mut landmark) = (0usize, None);
        loop {
            let (first, chunk) = (self.moves.len(), if steps < LONG_DESCENT { CHUNK } else { 1 });
            position.moves().take(chunk).for_each(|mv| self.moves.push(mv));
            let Some(mv) = self.moves.get(first) else { return Ok(()) };
            let child = play_listed(&position, mv)?;
            self.play.push(mv.clone());
            self.push_turn(position, first, first + 1, self.moves.len() - first == chunk)?;
            if self.finish_if_forced(&child) {
                return Ok(());
            }
            steps += 1;
            if steps >= SHALLOW {
                self.watch_descent(steps, &mut landmark, &child)?;
            }
            position = child;
        }
    }

    /// Reports a long descent, and compares it with a landmark that moves at each power of two.
    #[cold]
    fn watch_descent(&self, steps: usize, landmark: &mut Option<P>, next: &P) -> Result<()> {
        if landmark.as_ref() == Some(next) {
            return Err(cycle(next));
        }
        if steps.is_power_of_two() {
            *landmark = Some(next.clone());
        }
        if steps < LONG_DESCENT {
            return Ok(());
        }
        let longest = Some(self.longest as u64).filter(|_| self.longest < usize::MAX);
        self.budget.report(self.play.len() as u64, longest)
    }

    #[inline(always)]
    fn push_turn(&mut self, position: P, first: usize, next: usize, partial: bool) -> Result<()> {
        let buffered = (self.moves.len() - first) * Self::MOVE_BYTES;
        let own = 2 * size_of::<Turn<P>>() + position.heap_bytes() + buffered;
        let bytes = self.turns.last().map_or(0, |turn| turn.bytes).saturating_add(own as u64);
        let beside = self.budget.used() + (self.play.len() * Self::MOVE_BYTES) as u64;
        if bytes.saturating_add(beside) > self.budget.memory() {
            return Err(self.budget.exhausted());
        }
        self.turns.push(Turn { position, first, next, partial, bytes });
        if bytes > WINDOW_BYTES && self.turns.len() > 1 {
            self.drop_earlier_turns();
        }
        self.budget.check_cancelled()
    }

    #[cold]
    fn drop_earlier_turns(&mut self) {
        let half = self.turns.len() / 2;
        let (bytes, moves) = (self.turns[half - 1].bytes, self.turns[half].first);
        self.turns.drain(..half);
        self.moves.drain(..moves);
        self.dropped += half;
        for turn in &mut self.turns {
            (turn.first, turn.next) = (turn.first - moves, turn.next - moves);
            turn.bytes -= bytes;
        }
    }
}

/// Appends up to a chunk of the moves that follow `mv`. It goes by runs, since there may be very
/// many moves before it.
fn append_moves_after<P: Position>(
    position: &P,
    mv: &P::Move,
    moves: &mut Vec<P::Move>,
) -> Result<()> {
    let (first, index) = place_in_run(position, mv)?;
    let runs = find_again(position, || {
        let mut runs =
            position.shortcuts().runs().skip_while(|run| *run.first() != first).peekable();
        runs.peek().is_some().then_some(runs)
    })?;
    let (mut index, end) = (&index + 1u32, moves.len() + CHUNK);
    for run in runs {
        while index < *run.length() && moves.len() < end {
            moves.push(find_again(position, || {
                position.shortcuts().move_in_run(run.first(), &index)
            })?);
            index += 1u32;
        }
        if moves.len() == end {
            break;
        }
        index.set_zero();
    }
    Ok(())
}

impl<P: Position> Iterator for Plays<P> {
    type Item = Result<Vec<P::Move>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_play().map(|play| play.map(<[_]>::to_vec)).transpose()
    }
}

impl<P: Position> FusedIterator for Plays<P> {}
