//! Connects every pair of processes, and checks that they have one key and one job. `timely` can
//! connect them too, but it lets anyone in, waits for ever and writes to standard output.

use std::io::{self, ErrorKind as IoKind, Read, Write};
use std::net::{IpAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::handshake::{self, Listener};
use super::hosts::Cluster;
use super::key::Key;
use crate::budget::Budget;
use crate::engines::long::Warn;
use crate::engines::long::job::Job;
use crate::error::{Error, Result, quoted};

const MOST_HELLO_BYTES: u64 = 64 << 20;
const PAUSE: Duration = Duration::from_millis(20);
/// For one attempt to connect, and for a caller that has proved itself to say who it is.
const ATTEMPT: Duration = Duration::from_secs(2);
const ADVICE: &str = "list the hosts by their addresses on the network";

/// What each end says of itself, after the handshake.
#[derive(Serialize, Deserialize)]
struct Hello {
    process: usize,
    version: String,
    hosts: Vec<String>,
    job: Job,
    depth: Option<u64>,
}

impl Hello {
    fn send(&self, stream: &mut TcpStream) -> io::Result<()> {
        let json = serde_json::to_vec(self)?;
        stream.set_write_timeout(Some(ATTEMPT))?;
        stream.write_all(&[&(json.len() as u64).to_le_bytes()[..], &json].concat())
    }

    fn receive(stream: &mut TcpStream, wait: Duration) -> io::Result<Self> {
        stream.set_read_timeout(Some(wait.max(PAUSE)))?;
        let mut length = [0; 8];
        stream.read_exact(&mut length)?;
        let mut json = Vec::new();
        stream.take(u64::from_le_bytes(length).min(MOST_HELLO_BYTES)).read_to_end(&mut json)?;
        Ok(serde_json::from_slice(&json)?)
    }

    /// Why `other` cannot work with this process.
    fn objection(&self, other: &Self) -> Option<String> {
        if self.version != other.version {
            Some(format!("runs version {} of playcount", quoted(&other.version)))
        } else if self.hosts != other.hosts {
            Some("has another list of hosts".into())
        } else if self.depth != other.depth {
            Some("has another job, with another depth".into())
        } else {
            self.job.contrast(&other.job).map(|job| format!("has another job, {job}"))
        }
    }
}

/// A stream to each other process. Each calls those before it, and is called by those after it.
pub(super) fn meet(
    cluster: &Cluster,
    job: Job,
    depth: Option<u64>,
    budget: &Budget,
    warn: Warn<'_>,
) -> Result<Vec<Option<TcpStream>>> {
    let (own, hosts) = (cluster.process, &cluster.hosts);
    let version = env!("CARGO_PKG_VERSION").into();
    let hello = Hello { process: own, version, hosts: hosts.clone(), job, depth };
    let deadline = Instant::now() + cluster.patience;
    let key = Key::load(cluster.key_file.as_deref())?;
    let cannot_listen = |error| cluster.blame(own, format_args!("cannot listen there: {error}"));
    let socket = TcpListener::bind(&hosts[own]).map_err(cannot_listen)?;
    let loopback = socket.local_addr().ok().map(|at| at.ip()).filter(IpAddr::is_loopback);
    let mut listener = Listener::new(socket, &key, own).map_err(cannot_listen)?;
    // Why `peer`, which calls this process, may be unable to.
    let out_of_reach = |peer: usize| {
        let ip = loopback.filter(|_| peer > own && cluster.may_be_remote(peer))?;
        let host = quoted(cluster.host(own));
        Some(format!(
            "here {host} is the loopback address {ip}, which no other machine can reach; {ADVICE}"
        ))
    };
    (0..hosts.len()).find_map(out_of_reach).inspect(|cause| warn(cause));

    let mut streams: Vec<Option<TcpStream>> = hosts.iter().map(|_| None).collect();
    // The meeting goes on after an objection, so that every process hears of it.
    let mut objection: Option<Error> = None;
    // A wrong key does not end the meeting, since it may be a stranger's. It is told at the deadline.
    let wrong_key = format!(
        "has another key or another order of hosts; give every machine a copy of {}",
        key.path.display()
    );
    let mut has_another_key = None;
    while let Some(absent) = (0..hosts.len()).find(|&peer| peer != own && streams[peer].is_none()) {
        budget.check_cancelled()?;
        let met = if absent < own {
            connect(&hosts[absent]).and_then(|mut stream| {
                if !handshake::call(&mut stream, &key, absent, deadline, budget)? {
                    if has_another_key.replace(absent) != Some(absent) {
                        warn(&cluster.blame(absent, &wrong_key).to_string());
                    }
                    return Err(IoKind::WouldBlock.into());
                }
                hello.send(&mut stream)?;
                let wait = deadline.saturating_duration_since(Instant::now());
                Hello::receive(&mut stream, wait).map(|other| (stream, other))
            })
        } else {
            answer(&mut listener, &hello)
        };
        match met {
            Ok((stream, other)) => {
                let peer = if absent < own { absent } else { other.process };
                let is_expected = peer == other.process
                    && peer != own
                    && streams.get(peer).is_some_and(Option::is_none);
                let fault = hello.objection(&other);
                if !is_expected {
                    let fault = fault.unwrap_or_else(|| "was started twice".into());
                    let fault = format_args!("met a process {} that {fault}", other.process);
                    return Err(cluster.blame(own, fault));
                }
                objection = objection.or(fault.map(|fault| cluster.blame(peer, fault)));
                streams[peer] = Some(stream);
            }
            Err(error) if Instant::now() >= deadline => {
                let mut fault = format!("did not come within {:?}", cluster.patience);
                if error.kind() != IoKind::WouldBlock {
                    fault += &format!(": {error}");
                }
                if has_another_key == Some(absent) {
                    fault += &format!("; it {wrong_key}");
                } else if listener.has_seen_wrong_key {
                    fault += &format!("; a process that called {wrong_key}");
                } else if let Some(cause) = out_of_reach(absent) {
                    fault += &format!("; {cause}");
                } else if error.kind() == IoKind::ConnectionRefused
                    && cluster.ip(absent).is_none()
                    && cluster.host(absent) != cluster.host(own)
                {
                    fault += &format!(
                        "; if it is running, its name may be a loopback address there, such as \
                         Ubuntu's 127.0.1.1; {ADVICE}"
                    );
                }
                return Err(objection.unwrap_or_else(|| cluster.blame(absent, fault)));
            }
            Err(_) => std::thread::sleep(PAUSE),
        }
    }
    objection.map_or(Ok(streams), Err)
}

fn connect(address: &str) -> io::Result<TcpStream> {
    let mut stream = Err(io::Error::other("its name has no address"));
    for address in address.to_socket_addrs()? {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&address, ATTEMPT));
    }
    let stream = stream?;
    if stream.local_addr()? == stream.peer_addr()? {
        // TCP joins a socket to itself if it happens to be given the port that it calls.
        return Err(IoKind::ConnectionRefused.into());
    }
    Ok(stream)
}

fn answer(listener: &mut Listener<'_>, hello: &Hello) -> io::Result<(TcpStream, Hello)> {
    let mut stream = listener.next_proved().ok_or(IoKind::WouldBlock)?;
    let other = Hello::receive(&mut stream, ATTEMPT)?;
    hello.send(&mut stream)?;
    Ok((stream, other))
}
