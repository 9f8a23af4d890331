//! What is being counted, in enough detail that two different jobs are never mixed.

use std::fmt::Write;

use serde::{Deserialize, Serialize};

use super::record::{Codec, checksum};
use crate::engines::path::play_listed;
use crate::engines::ranked::Effect;
use crate::engines::sweep::{Encoding, Goal, Request, State};
use crate::error::{Error, Result, quoted};
use crate::position::Position;

/// A request, but for its depth, as a work folder names it.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum StoredQuestion {
    Count,
    CountMod(u64),
    Census,
    CanonicalCensus,
    CensusMod {
        modulus: u64,
        canonical: bool,
    },
    Distances {
        canonical: bool,
    },
    /// `ends` is a checksum of the starts and the goal.
    Paths {
        modulus: Option<u64>,
        canonical: bool,
        by_statistic: bool,
        ends: u64,
    },
}

impl StoredQuestion {
    pub fn new<P, S: State>(
        request: &Request<P>,
        encoding: &Encoding<P, S>,
        codec: &dyn Codec<S>,
    ) -> Result<Self> {
        let (canonical, reading) = (request.merging.by_canonical, request.reading);
        Ok(match request.modulus {
            _ if reading.first_visits => Self::Distances { canonical },
            modulus if !reading.paths => modulus.map_or(Self::Count, Self::CountMod),
            None if reading.ended && canonical => Self::CanonicalCensus,
            None if reading.ended => Self::Census,
            Some(modulus) if reading.ended => Self::CensusMod { modulus, canonical },
            modulus => {
                // A sum does not depend on the order.
                let sum = |seed, positions: &[P]| {
                    encoding.keys(positions)?.iter().try_fold(seed, |sum: u64, state| {
                        Ok::<_, Error>(sum.wrapping_add(checksum(seed, &codec.checked(state)?)))
                    })
                };
                let goal = match &request.goal {
                    None => 0,
                    Some(Goal::Positions(positions)) => sum(1, positions)?,
                    Some(Goal::Bounds { regions, .. }) => {
                        let bounds = |effect: &Effect| (effect.place, effect.least, effect.most);
                        let lists =
                            regions.iter().map(|it| it.iter().map(bounds).collect::<Vec<_>>());
                        checksum(
                            2,
                            serde_json::json!(lists.collect::<Vec<_>>()).to_string().as_bytes(),
                        )
                    }
                    Some(Goal::Test(_)) => unreachable!("a long run refuses a closure"),
                };
                let ends = sum(0, &request.starts)?.wrapping_add(goal);
                Self::Paths { modulus, canonical, by_statistic: encoding.carry.by_statistic, ends }
            }
        })
    }

    pub fn wants_rows(self) -> bool {
        !matches!(self, Self::Count | Self::CountMod(_))
    }

    pub fn is_of_first_visits(self) -> bool {
        matches!(self, Self::Distances { .. })
    }

    fn in_words(self) -> String {
        let (what, modulus, canonical) = match self {
            Self::Count => ("count", None, false),
            Self::CountMod(modulus) => ("count", Some(modulus), false),
            Self::Census => ("census", None, false),
            Self::CanonicalCensus => ("census", None, true),
            Self::CensusMod { modulus, canonical } => ("census", Some(modulus), canonical),
            Self::Distances { canonical } => ("distances", None, canonical),
            Self::Paths { modulus, canonical, .. } => ("paths", modulus, canonical),
        };
        let modulo = modulus.map(|modulus| format!(" modulo {modulus}")).unwrap_or_default();
        format!("the {}{what}{modulo}", if canonical { "canonical " } else { "" })
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Job {
    /// The user's name for the rules.
    rules: String,
    pub question: StoredQuestion,
    /// The starting position as postcard writes it, in hexadecimal.
    start: String,
    /// See [`probe`].
    probe: String,
    /// The starting position for messages. It is no part of the identity.
    shown: String,
}

impl Job {
    /// `start` is the first of the request's starts, as it serialises.
    pub fn new<P: Position, S: State>(
        rules: &str,
        request: &Request<P>,
        start: &[u8],
        encoding: &Encoding<P, S>,
        codec: &dyn Codec<S>,
    ) -> Result<Self> {
        let mut hexadecimal = String::new();
        start.iter().for_each(|byte| _ = write!(hexadecimal, "{byte:02x}"));
        Ok(Self {
            rules: rules.into(),
            question: StoredQuestion::new(request, encoding, codec)?,
            start: hexadecimal,
            probe: format!("{:016x}", probe(request, encoding, codec)?),
            shown: format!("{:?}", request.starts[0]).trim_matches('`').chars().take(200).collect(),
        })
    }

    /// A checksum of the identity.
    pub fn id(&self) -> u64 {
        let identity = serde_json::json!([self.rules, self.question, self.start, self.probe]);
        checksum(0, identity.to_string().as_bytes())
    }

    /// `other` in words, unless it is this same job.
    pub fn contrast(&self, other: &Self) -> Option<String> {
        let (theirs, ours) = (other.question.in_words(), self.question.in_words());
        let mut job = format!("{theirs} of {}", quoted(&other.shown));
        if theirs == ours && self.start == other.start && self.question != other.question {
            job += " with other starts, another goal or another statistic";
        }
        if self.rules != other.rules {
            Some(format!("{job} under the rules {}", quoted(&other.rules)))
        } else if (self.question, &self.start) != (other.question, &other.start) {
            Some(job)
        } else {
            (self.probe != other.probe).then(|| format!("{job} under rules that play differently"))
        }
    }
}

/// A checksum of the positions beside a few fixed plays, which shows most changes to the rules even
/// if their name stays. It also tries the codec on them. Stored folders depend on every detail.
fn probe<P: Position, S: State>(
    request: &Request<P>,
    encoding: &Encoding<P, S>,
    codec: &dyn Codec<S>,
) -> Result<u64> {
    const PLAYS: usize = 4;
    const MOVES: usize = 128;
    const CHILDREN: usize = 16;

    let mut sum = 0;
    for _ in 0..PLAYS {
        let mut position = request.starts[0].clone();
        for _ in 0..MOVES {
            let child = |mv| play_listed(&position, &mv).map(|child| request.merging.key(child));
            let mut children: Vec<P> =
                position.moves().take(CHILDREN).map(child).collect::<Result<_>>()?;
            for child in &children {
                let Some(state) = encoding.view.hold(child) else { continue };
                sum = checksum(sum, &codec.checked(&state)?);
            }
            let Some(choice) = sum.checked_rem(children.len() as u64) else { break };
            position = children.swap_remove(choice as usize);
        }
    }
    Ok(sum)
}
