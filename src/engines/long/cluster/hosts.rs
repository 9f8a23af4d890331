//! The processes of a cluster.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use crate::error::{Error, ErrorKind, Result, quoted};

const MAX_PROCESSES: usize = 1024;

/// The processes that share a [`LongRun`](crate::LongRun), and which of them this one is.
///
/// Each listens only on its own address, and only until all have met. It ignores any connection
/// whose other end cannot prove that it knows the cluster's secret key. The key is made on first
/// use, as `playcount/cluster.key` in the user's data folder or in a [file that you
/// name](Self::with_key_file). Machines that do not share that file each need a copy of it.
///
/// After that proof the traffic is neither signed nor encrypted, so whoever controls the network
/// between two processes can still read or change it.
///
/// ```no_run
/// use playcount::{Cluster, LongRun, games::piles::Piles};
///
/// let process = std::env::var("SLURM_PROCID")?.parse()?;
/// let cluster = Cluster::new(&std::fs::read_to_string("hosts.txt")?, process)?;
/// let plays = LongRun::on_cluster(cluster, "piles").count(&"piles:90".parse::<Piles>()?)?;
/// if process == 0 {
///     println!("{plays}");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cluster {
    pub(super) hosts: Vec<String>,
    pub(super) process: usize,
    pub(super) patience: Duration,
    /// `None` for the one in the user's data folder.
    pub(super) key_file: Option<PathBuf>,
}

impl Cluster {
    /// `hosts` has one `host:port` a line, and this is the process on line `process`, from 0. Blank
    /// lines, and comments from a `#` on, do not count.
    ///
    /// # Errors
    /// If a line is no address or repeats one, past 1,024 lines, or if there is no such process.
    pub fn new(hosts: &str, process: usize) -> Result<Self> {
        let mut addresses: Vec<String> = Vec::new();
        let lines = (1usize..).zip(hosts.lines());
        for (number, line) in lines.flat_map(|(n, line)| line.split('\r').map(move |it| (n, it))) {
            let address = line.split('#').next().unwrap_or(line).trim().to_lowercase();
            if address.is_empty() {
                continue;
            }
            let fault = if !is_address(&address) {
                "is not `host:port`, with a port from 1 to 65535"
            } else if addresses.contains(&address) {
                "is there twice; each process needs its own port"
            } else if addresses.len() == MAX_PROCESSES {
                "is past the limit of 1,024 processes"
            } else {
                addresses.push(address);
                continue;
            };
            return Err(Error::invalid(format_args!(
                "line {number}: {} {fault}",
                quoted(&address)
            )));
        }
        match addresses.len().checked_sub(1) {
            None => Err(Error::invalid("there is no `host:port` in the list of hosts")),
            Some(last) if process > last => Err(Error::out_of_range(format_args!(
                "the hosts are processes 0 to {last}, so there is no process {process}"
            ))),
            Some(_) => Ok(Self {
                hosts: addresses,
                process,
                patience: Duration::from_secs(60),
                key_file: None,
            }),
        }
    }

    /// How long to wait for the others to start, and for a word from one that falls silent. It is a
    /// minute by default, and is kept between a second and a week. A busy process is not silent.
    #[must_use]
    pub fn with_patience(mut self, patience: Duration) -> Self {
        self.patience = patience.clamp(Duration::from_secs(1), Duration::from_secs(7 * 86_400));
        self
    }

    /// Keeps the secret key in `path`, in place of the user's data folder. A missing file is made
    /// when the run begins. One that exists must have at least 32 characters, and on Unix no other
    /// user may have access to it.
    #[must_use]
    pub fn with_key_file(mut self, path: impl Into<PathBuf>) -> Self {
        self.key_file = Some(path.into());
        self
    }

    /// The line of `process`, without its port.
    pub(super) fn host(&self, process: usize) -> &str {
        self.hosts[process].rsplit_once(':').map_or("", |(host, _)| host)
    }

    /// The address of `process`, unless its line has a name.
    pub(super) fn ip(&self, process: usize) -> Option<IpAddr> {
        self.hosts[process].parse().ok().as_ref().map(SocketAddr::ip)
    }

    /// Whether the line of `process` may name another machine than this one.
    pub(super) fn may_be_remote(&self, process: usize) -> bool {
        !["localhost", self.host(self.process)].contains(&self.host(process))
            && !self.ip(process).is_some_and(|ip| ip.is_loopback())
    }

    pub(super) fn blame(&self, process: usize, fault: impl std::fmt::Display) -> Error {
        let message = format_args!("process {process} at {} {fault}", self.hosts[process]);
        Error::new(ErrorKind::Network, message)
    }
}

fn is_address(text: &str) -> bool {
    let is_name = |host: &str| {
        !host.is_empty() && host.chars().all(|c| c.is_ascii_alphanumeric() || "-._".contains(c))
    };
    text.rsplit_once(':').is_some_and(|(host, port)| {
        port.parse::<std::num::NonZeroU16>().is_ok()
            && (is_name(host) || text.parse::<SocketAddr>().is_ok())
    })
}
