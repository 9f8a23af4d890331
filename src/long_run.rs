//! Counts that outlast a process, or outgrow a machine.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use num_bigint::BigUint;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::analysis::{Paths, plays_request};
use crate::arith::residue;
use crate::budget::Budget;
use crate::context::Context;
#[cfg(feature = "cluster")]
use crate::engines::long::cluster::{Cluster, OnCluster};
use crate::engines::long::disk::OnDisk;
use crate::engines::long::first_visits;
use crate::engines::long::job::{Job, Start};
use crate::engines::long::record::{AsPositions, Postcard};
use crate::engines::long::store::{self, Findings, LayerReport, Store};
use crate::engines::sweep::{Codec, Encoding, LayerKey, Pass, Request, Row, WithEncoding};
use crate::error::Result;
use crate::games::FnGame;
use crate::position::Position;
use crate::shortcuts::Shortcuts;

/// A count, a census, or a list of paths or distances, whose layers are in a work folder, or on a cluster.
///
/// In a folder, memory stays within the budget however wide a layer is, and the same call goes on
/// from the last whole layer after any kind of stop. It always sweeps over the moves, on rayon's
/// current pool, and uses no shortcut but canonical forms and runs.
///
/// ```
/// use playcount::{Budget, Error, LongRun, Position, Result};
///
/// /// A move takes one from either number.
/// #[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
/// struct Corner([u8; 2]);
///
/// impl Position for Corner {
///     type Move = usize;
///
///     fn moves(&self) -> impl Iterator<Item = usize> {
///         (0..2).filter(|&side| self.0[side] > 0)
///     }
///
///     fn play(&self, &side: &usize) -> Result<Self> {
///         let mut next = self.0;
///         let number = next.get_mut(side).filter(|number| **number > 0);
///         *number.ok_or_else(|| Error::illegal_move("nothing is left there"))? -= 1;
///         Ok(Self(next))
///     }
/// }
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let folder = folder.path();
/// let run = LongRun::in_folder(folder, "corner 1").with_budget(Budget::new().with_memory(64 << 20));
/// assert_eq!(run.count(&Corner([10, 10]))?, 184_756u32.into());
/// assert!(run.count(&Corner([10, 11])).is_err(), "the folder is another job's");
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct LongRun {
    rules: String,
    place: Place,
    budget: Budget,
    show: Arc<dyn Fn(LayerReport) + Send + Sync>,
    warn: Arc<dyn Fn(&str) + Send + Sync>,
}

#[derive(Clone, Debug)]
enum Place {
    Folder(PathBuf),
    #[cfg(feature = "cluster")]
    Cluster(Cluster),
}

impl LongRun {
    /// A run in `folder`, which is made if need be. `rules` is your name for the game's code: change
    /// it when the rules change, so that a folder from before is refused.
    pub fn in_folder(folder: impl Into<PathBuf>, rules: &str) -> Self {
        Self::new(rules, Place::Folder(folder.into()))
    }

    /// This process's part in a run that every process of `cluster` makes, with the same `rules`
    /// and the same question. Each gets the answer.
    #[cfg(feature = "cluster")]
    pub fn on_cluster(cluster: Cluster, rules: &str) -> Self {
        Self::new(rules, Place::Cluster(cluster))
    }

    fn new(rules: &str, place: Place) -> Self {
        let (show, warn) = (Arc::new(|_| ()), Arc::new(|_: &str| ()));
        Self { rules: rules.into(), place, budget: Budget::new(), show, warn }
    }

    /// Sets this process's memory limit, progress and cancellation.
    #[must_use]
    pub fn with_budget(mut self, budget: Budget) -> Self {
        self.budget = budget;
        self
    }

    /// Calls `show` as each layer begins. In a folder, that layer is then safely stored.
    #[must_use]
    pub fn with_report(mut self, show: impl Fn(LayerReport) + Send + Sync + 'static) -> Self {
        self.show = Arc::new(show);
        self
    }

    /// Calls `warn` with each trouble that does not stop the run: a file system that cannot lock or
    /// sync a folder, or an address that other machines cannot reach. By default they go unsaid.
    #[must_use]
    pub fn with_warnings(mut self, warn: impl Fn(&str) + Send + Sync + 'static) -> Self {
        self.warn = Arc::new(warn);
        self
    }

    /// The number of plays, as from [`count`](crate::count).
    ///
    /// # Errors
    /// Those of [`count`](crate::count), and:
    /// - [`Storage`](crate::ErrorKind::Storage) if the folder is another job's, in use, damaged or
    ///   cannot be written, or if a cluster's key cannot be made or is not private;
    /// - [`Network`](crate::ErrorKind::Network) if a process has another job or key, never comes or is lost;
    /// - [`BrokenLaw`](crate::ErrorKind::BrokenLaw) if a position is seen to change in serialising.
    pub fn count<P: Storable>(&self, start: &P) -> Result<BigUint> {
        Ok(self.ask(&plays_request(start, None))?.plays.into_count())
    }

    /// The number of plays modulo `modulus`, with one word for each position's count.
    ///
    /// # Errors
    /// Those of [`Self::count`], or if `modulus` is 0.
    pub fn count_mod<P: Storable>(&self, start: &P, modulus: u64) -> Result<u64> {
        let plays = self.ask(&plays_request(start, Some(modulus)))?.plays;
        Ok(residue(&plays.into_count(), modulus))
    }

    /// All the items of [`paths`](crate::paths), a [`census`](crate::census) or
    /// [`distances`](crate::distances), with their options, under this run's budget. A folder can be
    /// taken deeper later.
    ///
    /// For distances, each layer holds all the positions so far, so the time grows with their number
    /// times the greatest distance.
    ///
    /// ```
    /// let walk = playcount::FnGame::new(0i32, |&at| [at - 1, at + 1]);
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let folder = folder.path();
    /// let returns = playcount::paths(&walk).to(4).goal_positions([walk.at(0)]);
    /// let terms = playcount::LongRun::in_folder(folder, "walk 1").collect(returns)?;
    /// assert_eq!(terms, [1, 0, 2, 0, 6].map(Into::into));
    /// # Ok::<(), playcount::Error>(())
    /// ```
    ///
    /// # Errors
    /// Those of [`Self::count`], and [`Unsupported`](crate::ErrorKind::Unsupported) for a goal,
    /// weight or statistic that is a closure, since a folder cannot tell one from another, and for
    /// [`layers`](crate::layers).
    pub fn collect<P: Storable, C, T>(&self, question: Paths<P, C, T>) -> Result<Vec<T>> {
        question.collect_from(&self.budget, |request| self.rows(request))
    }

    fn rows<P: Storable>(&self, request: &Request<P>) -> Result<Vec<Row>> {
        let mut rows = self.ask(request)?.rows;
        // The folder may have been taken deeper.
        rows.truncate(request.depth.map_or(usize::MAX, |depth| (depth as usize).saturating_add(1)));
        for row in &mut rows {
            row.paths.reduce(request.modulus);
            row.ended.reduce(request.modulus);
        }
        Ok(rows)
    }

    fn ask<P: Storable>(&self, request: &Request<P>) -> Result<Findings> {
        let longest = request.check(&mut Context::with_budget(self.budget.clone()))?;
        Sealed::run(Asked { run: self, request, pass: Pass::new(request, longest) })
    }
}

/// A position that a [`LongRun`] can store: one that has serde's `Serialize` and `Deserialize`, or
/// an [`FnGame`] whose state has them.
#[expect(private_bounds, reason = "sealed")]
pub trait Storable: Position + Sealed {}

impl<P: Position + Serialize + DeserializeOwned> Storable for P {}

impl<S: LayerKey + Serialize + DeserializeOwned> Storable for FnGame<S> {}

trait Sealed: Position {
    fn run(asked: Asked<'_, Self>) -> Result<Findings>;
}

impl<P: Position + Serialize + DeserializeOwned> Sealed for P {
    fn run(asked: Asked<'_, P>) -> Result<Findings> {
        asked.request.starts[0].shortcuts().with_encoding(asked.request, asked)
    }
}

impl<P: Position + Serialize + DeserializeOwned> WithEncoding<P> for Asked<'_, P> {
    type Output = Findings;

    fn run<S: LayerKey>(self, encoding: Encoding<P, S>) -> Result<Findings> {
        let start = Start::new(&self.request.starts[0])?;
        let as_positions = || Arc::new(AsPositions(Arc::clone(&encoding.view))) as _;
        let codec = encoding.codec.clone().unwrap_or_else(as_positions);
        self.sweep(start, encoding, &*codec)
    }
}

impl<S: LayerKey + Serialize + DeserializeOwned> Sealed for FnGame<S> {
    fn run(asked: Asked<'_, Self>) -> Result<Findings> {
        let start = Start::new(asked.request.starts[0].state())?;
        let encoding = Self::encoding(asked.request)?;
        asked.sweep(start, encoding, &Postcard)
    }
}

struct Asked<'a, P> {
    run: &'a LongRun,
    request: &'a Request<P>,
    pass: Pass,
}

impl<P: Position> Asked<'_, P> {
    fn sweep<S: LayerKey>(
        self,
        start: Start,
        mut encoding: Encoding<P, S>,
        codec: &dyn Codec<S>,
    ) -> Result<Findings> {
        let Self { run, request, pass } = self;
        let (budget, warn) = (&run.budget.with_own_counter(run.budget.room()), &*run.warn);
        let job = Job::new(&run.rules, request, start, &encoding, codec)?;
        let question = job.question;
        if question.is_of_first_visits() {
            encoding = first_visits::encoding(encoding);
        }
        let graph = &encoding.graph(request)?;
        let mut store: Box<dyn Store> = match &run.place {
            Place::Folder(path) => Box::new(OnDisk::open(path, job, graph, codec, budget, warn)?),
            #[cfg(feature = "cluster")]
            Place::Cluster(cluster) => {
                Box::new(OnCluster::join(cluster, job, request.depth, graph, codec, budget, warn)?)
            }
        };
        store::finish(pass, &mut *store, question, budget, &*run.show)
    }
}

impl fmt::Debug for LongRun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LongRun")
            .field("rules", &self.rules)
            .field("place", &self.place)
            .field("budget", &self.budget)
            .finish_non_exhaustive()
    }
}
