//! What a tournament came to.

use std::cmp::Reverse;
use std::fmt;

/// Expected figures that agree to nine decimals count as equal, so that rounding breaks no tie.
fn comparable(figure: f64) -> i64 {
    (figure * 1e9).round() as i64
}

/// The result of [`Arena::tournament`](crate::games::footsteps::Arena::tournament).
///
/// Entrants go by their place in the list of entries, from 0. Figures are whole numbers in a
/// sampled tournament, and means in an expected one.
///
/// ```
/// use playcount::{Context, games::footsteps::{Arena, FootSteps, Format}};
///
/// // Three scripts that beat each other in a circle, like rock, paper and scissors.
/// let entrants = [
///     "script:10,10,10,10,10".parse()?,
///     "script:20,5,5,5,5,5,5".parse()?,
///     "script:15,15,15,1,1".parse()?,
/// ];
/// let arena = Arena::new(FootSteps::new(50, 50)?).with_last_step(false);
/// let tournament = arena.tournament(&entrants, Format::expected(1), &mut Context::new())?;
/// assert!(tournament.triples().eq([[0, 1, 2]]));
/// assert_eq!(tournament.points_against(2, 0), Some(1.0));
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Tournament {
    /// The matches, in order of the first entrant and then the second. With elimination, those of
    /// the first round.
    pub matches: Vec<Match>,
    pub(super) standings: Vec<Standing>,
}

impl Tournament {
    /// The entrants from first to last: by points, then by games won, then in order of entry.
    ///
    /// With elimination they are in reverse order of dropping out, each with the figures of the
    /// last round that it played.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    /// The point that `entrant` took from its match with `other`, or its chance of taking it. `None`
    /// if there was no such match.
    pub fn points_against(&self, entrant: usize, other: usize) -> Option<f64> {
        let (first, second, size) = (entrant.min(other), entrant.max(other), self.standings.len());
        if first == second || second >= size {
            return None;
        }
        let earlier = first * (2 * size - first - 1) / 2;
        Some(self.matches.get(earlier + second - first - 1)?.points[usize::from(entrant == second)])
    }

    /// The non-transitive triples: each beats the next, and the last beats the first. To beat is to
    /// take more [points](Self::points_against) than one gives. Each triple comes once, with its
    /// earliest entrant in front. Time O(n³) for n entrants.
    pub fn triples(&self) -> impl Iterator<Item = [usize; 3]> {
        let size = self.standings.len();
        let points = move |a, b| self.points_against(a, b).map(comparable);
        let beats = move |a, b| points(a, b) > points(b, a);
        (0..size).flat_map(move |a| {
            (a + 1..size).filter(move |&b| beats(a, b)).flat_map(move |b| {
                (a + 1..size).filter(move |&c| beats(b, c) && beats(c, a)).map(move |c| [a, b, c])
            })
        })
    }
}

/// One entrant's line in the [standings](Tournament::standings).
///
/// ```
/// use playcount::{Context, games::footsteps::{Arena, FootSteps, Format}};
///
/// // The higher bid wins all four games of each match.
/// let entrants = ["constant:2".parse()?, "constant:4".parse()?, "constant:3".parse()?];
/// let arena = Arena::new(FootSteps::new(50, 50)?);
/// let tournament = arena.tournament(&entrants, Format::sampled(4, 1), &mut Context::new())?;
/// let lines = tournament.standings().iter().map(|line| (line.entrant, line.points, line.wins));
/// assert!(lines.eq([(1, 2.0, 8.0), (2, 1.0, 4.0), (0, 0.0, 0.0)]));
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    /// Its place in the list of entries.
    pub entrant: usize,
    /// The matches that it won.
    pub points: f64,
    /// The games that it won.
    pub wins: f64,
}

impl Standing {
    /// The standings of `entrants`, which rise, after `matches` among them.
    pub(super) fn ranked(entrants: &[usize], matches: &[Match]) -> Vec<Self> {
        let mut standings: Vec<Self> =
            entrants.iter().map(|&entrant| Self { entrant, points: 0.0, wins: 0.0 }).collect();
        for played in matches {
            for (side, entrant) in played.entrants.into_iter().enumerate() {
                let standing = &mut standings[entrants.partition_point(|&other| other < entrant)];
                standing.points += played.points[side];
                standing.wins += played.wins[side];
            }
        }
        crate::sort::by_key(&mut standings, |line| {
            Reverse([line.points, line.wins].map(comparable))
        });
        standings
    }

    /// Its place in the list of entries.
    pub fn entrant(&self) -> usize {
        self.entrant
    }

    /// The matches that it won.
    pub fn points(&self) -> f64 {
        self.points
    }
}

/// The games of one pair. It displays as a line of the match log:
/// `number;first's wins;second's wins;draws;turns;`, numbered from 1.
///
/// ```
/// use playcount::{Context, games::footsteps::{Arena, FootSteps, Format}};
///
/// // The second player wins each of four games in three turns.
/// let entrants = ["constant:2".parse()?, "constant:3".parse()?];
/// let arena = Arena::new(FootSteps::new(50, 50)?);
/// let tournament = arena.tournament(&entrants, Format::sampled(4, 1), &mut Context::new())?;
/// let played = &tournament.matches[0];
/// assert_eq!((played.wins, played.points, played.turns), ([0.0, 4.0], [0.0, 1.0], 12.0));
/// assert_eq!(played.to_string(), "1;0;4;0;12;");
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Match {
    /// Its number in the log, from 1.
    pub number: usize,
    /// The first and the second player.
    pub entrants: [usize; 2],
    /// The point of each: 1 for winning more games than the other.
    pub points: [f64; 2],
    /// The games that each won.
    pub wins: [f64; 2],
    /// The games that no one won.
    pub draws: f64,
    /// The turns of all its games together.
    pub turns: f64,
}

impl fmt::Display for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { wins: [first, second], draws, turns, .. } = *self;
        write!(f, "{};", self.number)?;
        let figures = [first, second, draws, turns].map(|figure| (figure * 1e9).round() / 1e9);
        figures.iter().try_for_each(|figure| write!(f, "{figure};"))
    }
}
