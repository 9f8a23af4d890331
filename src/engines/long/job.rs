//! What is being counted, in enough detail that two different jobs are never mixed.

use std::fmt::Write;

use num_traits::One;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::record::{Postcard, checksum};
use crate::engines::path::play_listed;
use crate::engines::ranked::Effect;
use crate::engines::sweep::{Codec, Encoding, Goal, LayerKey, Request};
use crate::error::{Result, quoted};
use crate::position::Position;

/// A request, but for its depth, as a work folder names it. The names and the order of the fields
/// are part of the stored format.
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
    fn new<P: Position, S: LayerKey>(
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
                let goal = match &request.goal {
                    None => 0,
                    Some(Goal::Positions(positions)) => {
                        // A sum does not depend on the order.
                        let mut sum = 1u64;
                        for state in encoding.keys(positions)? {
                            sum = sum.wrapping_add(checksum(1, &codec.checked(&state)?));
                        }
                        sum
                    }
                    Some(Goal::Bounds { regions, .. }) => {
                        let bounds = |effect: &Effect| (effect.place, effect.least, effect.most);
                        let lists =
                            regions.iter().map(|it| it.iter().map(bounds).collect::<Vec<_>>());
                        checksum(2, to_json(&lists.collect::<Vec<_>>()).as_bytes())
                    }
                    Some(Goal::Test(_)) => unreachable!("a long run refuses a closure"),
                };
                let ends = starts_checksum(request, encoding, codec)?.wrapping_add(goal);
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

/// Compact JSON, with fields in the order of their declaration. Nothing stored may go through
/// `serde_json::Value`, whose order of keys depends on a Cargo feature that any crate can turn on.
fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a job has only strings for keys")
}

/// A checksum of the starts and their multiplicities, whatever their order.
fn starts_checksum<P: Position, S: LayerKey>(
    request: &Request<P>,
    encoding: &Encoding<P, S>,
    codec: &dyn Codec<S>,
) -> Result<u64> {
    let mut sum = 0u64;
    for (state, times) in encoding.graph(request)?.starts {
        let own = checksum(0, &codec.checked(&state)?);
        sum = sum.wrapping_add(if times.is_one() {
            own
        } else {
            checksum(own, &times.to_bytes_le())
        });
    }
    Ok(sum)
}

/// Reads a serialised start, and prints it with `Debug`.
type PrintStart = fn(&[u8]) -> Option<String>;

/// The first start of a request, as it serialises.
pub(crate) struct Start {
    bytes: Vec<u8>,
    print: PrintStart,
}

impl Start {
    pub fn new<T: LayerKey + Serialize + DeserializeOwned>(start: &T) -> Result<Self> {
        let print =
            |bytes: &[u8]| postcard::from_bytes::<T>(bytes).ok().map(|it| format!("{it:?}"));
        Ok(Self { bytes: Postcard.checked(start)?, print })
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Job {
    /// The user's name for the rules.
    rules: String,
    pub question: StoredQuestion,
    /// The first start as postcard writes it, in hexadecimal.
    start: String,
    /// A checksum of all the starts, for a census or distances that have more than the first one
    /// once. For paths, it is part of the question.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    starts: Option<u64>,
    /// See [`probe`].
    probe: String,
    /// The beginning of the first start's `Debug` text, for messages. It is no part of the identity.
    shown: String,
    /// `None` in a job that was read from a folder or from another process.
    #[serde(skip)]
    print_start: Option<PrintStart>,
}

impl Job {
    pub fn new<P: Position, S: LayerKey>(
        rules: &str,
        request: &Request<P>,
        start: Start,
        encoding: &Encoding<P, S>,
        codec: &dyn Codec<S>,
    ) -> Result<Self> {
        let mut hexadecimal = String::new();
        start.bytes.iter().for_each(|byte| _ = write!(hexadecimal, "{byte:02x}"));
        let question = StoredQuestion::new(request, encoding, codec)?;
        let needs_starts = !matches!(question, StoredQuestion::Paths { .. })
            && (request.starts.len() > 1 || !request.multiplicities.iter().all(One::is_one));
        Ok(Self {
            rules: rules.into(),
            question,
            start: hexadecimal,
            starts: needs_starts.then(|| starts_checksum(request, encoding, codec)).transpose()?,
            probe: format!("{:016x}", probe(request, encoding, codec)?),
            shown: format!("{:?}", request.starts[0]).trim_matches('`').chars().take(200).collect(),
            print_start: Some(start.print),
        })
    }

    /// The checksum that names this job's files in a new folder.
    pub fn id(&self) -> u64 {
        self.id_with(&to_json(&self.question))
    }

    /// The checksum that names its files in a folder from the Python package or the library of
    /// release 0.3.0, which sorted the question's keys. The program of that release did not.
    pub fn id_with_sorted_keys(&self) -> u64 {
        self.id_with(&match self.question {
            StoredQuestion::CensusMod { modulus, canonical } => {
                format!(r#"{{"census-mod":{{"canonical":{canonical},"modulus":{modulus}}}}}"#)
            }
            StoredQuestion::Paths { modulus, canonical, by_statistic, ends } => format!(
                r#"{{"paths":{{"by_statistic":{by_statistic},"canonical":{canonical},"ends":{ends},"modulus":{}}}}}"#,
                to_json(&modulus)
            ),
            one_key_at_most => to_json(&one_key_at_most),
        })
    }

    fn id_with(&self, question: &str) -> u64 {
        let [rules, start, probe] = [&self.rules, &self.start, &self.probe].map(to_json);
        let identity = format!("[{rules},{question},{start},{probe}]");
        checksum(self.starts.unwrap_or(0), identity.as_bytes())
    }

    /// `other` in words, unless it is this same job.
    pub fn contrast(&self, other: &Self) -> Option<String> {
        let (theirs, ours) = (other.question.in_words(), self.question.in_words());
        let difference = if self.rules != other.rules {
            format!(" under the rules {}", quoted(&other.rules))
        } else if self.start != other.start && self.start_prints_like(other) {
            ", which has the same start but other rules".into()
        } else if self.start != other.start || theirs != ours {
            String::new()
        } else if (self.question, self.starts) != (other.question, other.starts) {
            " with other starts, another goal or another statistic".into()
        } else if self.probe != other.probe {
            " under rules that play differently".into()
        } else {
            return None;
        };
        Some(format!("{theirs} of {}{difference}", quoted(&other.shown)))
    }

    /// Whether the two starts look alike, in full. A token game serialises with its rules and prints
    /// without them, so two that look alike and serialise differently have different rules.
    fn start_prints_like(&self, other: &Self) -> bool {
        let print = |job: &Self| {
            let byte = |at| u8::from_str_radix(job.start.get(at..at + 2)?, 16).ok();
            let bytes: Option<Vec<u8>> = (0..job.start.len()).step_by(2).map(byte).collect();
            self.print_start?(&bytes?)
        };
        print(self).is_some_and(|own| Some(own) == print(other))
    }
}

/// A checksum of the positions beside a few fixed plays, which shows most changes to the rules even
/// if their name stays. It also tries the codec on them. Stored folders depend on every detail.
fn probe<P: Position, S: LayerKey>(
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
