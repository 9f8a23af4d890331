//! Both ends of a connection prove that they know the cluster's key, before anything else is read.
//!
//! | from | bytes |
//! | --- | --- |
//! | the listener | [`MAGIC`], and a random challenge |
//! | the caller | [`MAGIC`], a random challenge of its own, and its proof |
//! | the listener | its proof, or zeros if the caller's is wrong |
//!
//! A proof is the HMAC-SHA-256 of the prover's role, the listener's process number, and both
//! challenges. The challenges make a recorded proof useless, the role keeps one from being sent back
//! to its maker, and the number keeps one from being passed on to another process. The caller goes
//! first, so whoever merely connects to a port learns nothing that depends on the key.
//!
//! What follows on the connection is neither signed nor encrypted.

use std::collections::VecDeque;
use std::io::{self, ErrorKind as IoKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::{Duration, Instant};

use super::key::{Key, random_bytes};
use crate::budget::Budget;

const MAGIC: &[u8; 16] = b"playcount prove\n";
/// The length of a challenge, and of a proof.
const FIELD: usize = 32;
/// The most connections that wait to be proved. Each holds a file descriptor.
const MOST_WAITING: usize = 128;
/// The most that are taken in at one look, so that each has a few looks before newer ones push it out.
const MOST_ACCEPTED: usize = 32;
/// How often a caller that waits looks at the clock and for cancellation.
const WAKE: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
enum Role {
    Caller,
    Listener,
}

/// What `prover` signs. The listener's challenge comes first.
fn statement(prover: Role, listener: usize, challenges: [&[u8]; 2]) -> Vec<u8> {
    let number = (listener as u64).to_le_bytes();
    [&MAGIC[..], &[prover as u8], &number, challenges[0], challenges[1]].concat()
}

/// The caller's half, on a connection to process `listener`. `false` if the other end does not have
/// the key.
pub(super) fn call(
    stream: &mut TcpStream,
    key: &Key,
    listener: usize,
    deadline: Instant,
    budget: &Budget,
) -> io::Result<bool> {
    if read_by::<{ MAGIC.len() }>(stream, deadline, budget)? != *MAGIC {
        return Err(io::Error::other("another program answers there"));
    }
    let (theirs, own) = (read_by::<FIELD>(stream, deadline, budget)?, random_bytes()?);
    let proof = key.sign(&statement(Role::Caller, listener, [&theirs, &own]));
    stream.write_all(&[&MAGIC[..], &own, &proof].concat())?;
    let answer = read_by::<FIELD>(stream, deadline, budget)?;
    Ok(key.verifies(&statement(Role::Listener, listener, [&theirs, &own]), &answer))
}

/// Reads `N` bytes. Unlike a socket's own time limit, `deadline` holds however slowly they trickle in.
fn read_by<const N: usize>(
    stream: &mut TcpStream,
    deadline: Instant,
    budget: &Budget,
) -> io::Result<[u8; N]> {
    stream.set_read_timeout(Some(WAKE))?;
    let (mut bytes, mut filled) = ([0; N], 0);
    loop {
        match stream.read(&mut bytes[filled..]) {
            Ok(0) => return Err(io::Error::other("the connection was closed")),
            Ok(more) if filled + more == N => return Ok(bytes),
            Ok(more) => filled += more,
            Err(error) if is_temporary(&error) => {}
            Err(error) => return Err(error),
        }
        if Instant::now() >= deadline || budget.check_cancelled().is_err() {
            return Err(IoKind::WouldBlock.into());
        }
    }
}

fn is_temporary(error: &io::Error) -> bool {
    matches!(error.kind(), IoKind::WouldBlock | IoKind::TimedOut | IoKind::Interrupted)
}

/// The listener's half. It never waits for any one connection, so a stranger who is silent or slow
/// holds up nobody. Under a flood, the oldest connections are dropped, and a real caller tries again.
pub(super) struct Listener<'a> {
    socket: TcpListener,
    key: &'a Key,
    process: usize,
    /// The connections that have not yet answered, each with its challenge, oldest first.
    waiting: VecDeque<(TcpStream, [u8; FIELD])>,
    /// Whether some caller has followed the protocol, but with a wrong proof.
    pub has_seen_wrong_key: bool,
}

impl<'a> Listener<'a> {
    pub fn new(socket: TcpListener, key: &'a Key, process: usize) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        Ok(Self { socket, key, process, waiting: VecDeque::new(), has_seen_wrong_key: false })
    }

    /// A connection whose caller has proved itself, if there is one by now.
    pub fn next_proved(&mut self) -> Option<TcpStream> {
        let mut reply = [0; MAGIC.len() + 2 * FIELD];
        for _ in 0..self.waiting.len() {
            let (stream, challenge) = self.waiting.pop_front()?;
            // Peeking leaves a partial reply with the system, until the rest has come.
            match stream.peek(&mut reply) {
                Ok(length) if length == reply.len() => {
                    if let Ok(Some(stream)) = self.judge(stream, &challenge) {
                        return Some(stream);
                    }
                }
                Ok(1..) => self.waiting.push_back((stream, challenge)),
                Err(error) if is_temporary(&error) => self.waiting.push_back((stream, challenge)),
                // The other end has gone.
                Ok(0) | Err(_) => {}
            }
        }
        // An error ends this look only: it is that nobody else is there, or about one connection.
        _ = (0..MOST_ACCEPTED).try_for_each(|_| self.accept());
        None
    }

    /// Takes in a connection, and sends it a challenge.
    fn accept(&mut self) -> io::Result<()> {
        let (mut stream, _) = self.socket.accept()?;
        let challenge = random_bytes()?;
        stream.set_nonblocking(true)?;
        if stream.write_all(&[&MAGIC[..], &challenge].concat()).is_ok() {
            if self.waiting.len() == MOST_WAITING {
                self.waiting.pop_front();
            }
            self.waiting.push_back((stream, challenge));
        }
        Ok(())
    }

    /// Reads a reply that has come whole, and gives the connection back if the proof is right.
    fn judge(&mut self, mut stream: TcpStream, own: &[u8]) -> io::Result<Option<TcpStream>> {
        let mut reply = [0; MAGIC.len() + 2 * FIELD];
        stream.read_exact(&mut reply)?;
        let Some(fields) = reply.strip_prefix(MAGIC) else { return Ok(None) };
        let (theirs, proof) = fields.split_at(FIELD);
        if !self.key.verifies(&statement(Role::Caller, self.process, [own, theirs]), proof) {
            self.has_seen_wrong_key = true;
            return stream.write_all(&[0; FIELD]).map(|()| None);
        }
        let answer = self.key.sign(&statement(Role::Listener, self.process, [own, theirs]));
        stream.write_all(&answer)?;
        stream.set_nonblocking(false)?;
        Ok(Some(stream))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn new_key() -> Key {
        Key::load(Some(&tempfile::tempdir().unwrap().path().join("key"))).unwrap()
    }

    /// Runs `caller` on a connection to `listener`. Gives its result, and whether it was let in.
    fn visit<T: Send>(
        listener: &mut Listener<'_>,
        caller: impl FnOnce(TcpStream) -> T + Send,
    ) -> (T, bool) {
        let stream = TcpStream::connect(listener.socket.local_addr().unwrap()).unwrap();
        std::thread::scope(|scope| {
            let (caller, mut proved) = (scope.spawn(|| caller(stream)), None);
            while !caller.is_finished() {
                proved = proved.or_else(|| listener.next_proved());
                std::thread::sleep(Duration::from_millis(1));
            }
            (caller.join().unwrap(), proved.is_some())
        })
    }

    fn call_to(process: usize, key: &Key, mut stream: TcpStream) -> bool {
        let deadline = Instant::now() + Duration::from_secs(100);
        call(&mut stream, key, process, deadline, &Budget::new()).unwrap()
    }

    #[test]
    fn only_a_fresh_proof_of_the_key_for_this_process_lets_a_caller_in() {
        let (key, other) = (new_key(), new_key());
        let listener =
            &mut Listener::new(TcpListener::bind("127.0.0.1:0").unwrap(), &key, 3).unwrap();
        assert_eq!(visit(listener, |stream| call_to(3, &key, stream)), (true, true));
        assert!(!listener.has_seen_wrong_key);
        assert_eq!(visit(listener, |stream| call_to(3, &other, stream)), (false, false));
        assert!(listener.has_seen_wrong_key);
        assert_eq!(visit(listener, |stream| call_to(2, &key, stream)), (false, false));

        // One reply is sent twice, each time in two pieces.
        let mut recorded = None;
        for is_fresh in [true, false] {
            let (answer, is_let_in) = visit(listener, |mut stream| {
                let (mut greeting, mut answer) = ([0; MAGIC.len() + FIELD], [0; FIELD]);
                stream.read_exact(&mut greeting).unwrap();
                let challenges = [&greeting[MAGIC.len()..], &[7; FIELD]];
                let proof = key.sign(&statement(Role::Caller, 3, challenges));
                let reply = recorded.get_or_insert([&MAGIC[..], challenges[1], &proof].concat());
                for piece in reply.chunks(50) {
                    stream.write_all(piece).unwrap();
                    std::thread::sleep(Duration::from_millis(20));
                }
                stream.read_exact(&mut answer).map(|()| answer).unwrap()
            });
            assert_eq!((is_let_in, answer != [0; FIELD]), (is_fresh, is_fresh));
        }
    }

    #[test]
    fn a_caller_does_not_take_its_own_proof_for_an_answer() {
        let socket = TcpListener::bind("127.0.0.1:0").unwrap();
        let stream = TcpStream::connect(socket.local_addr().unwrap()).unwrap();
        let caller = std::thread::spawn(|| call_to(0, &new_key(), stream));
        let (mut stream, mut reply) = (socket.accept().unwrap().0, [0; MAGIC.len() + 2 * FIELD]);
        stream.write_all(&[&MAGIC[..], &[0; FIELD]].concat()).unwrap();
        stream.read_exact(&mut reply).unwrap();
        stream.write_all(&reply[MAGIC.len() + FIELD..]).unwrap();
        assert!(!caller.join().unwrap());
    }
}
