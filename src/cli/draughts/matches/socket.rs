//! Connections to a DXP program.

use std::io::{self, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use boardcount::protocol::dxp::{Event, Link};
use boardcount::{Error, Result};

use crate::cli::child::ChildProcess;
use crate::cli::session::Session;

/// How long a refused connection is tried again, and how long a peer may leave our messages unread.
const TIMEOUT: Duration = Duration::from_secs(5);
/// How long a program that was started here may take to connect or to listen.
const TIME_TO_LOAD: Duration = Duration::from_secs(60);
const RETRY_INTERVAL: Duration = Duration::from_millis(20);

pub fn parse_address(text: &str) -> Result<String, &'static str> {
    let (host, port) = text.rsplit_once(':').unwrap_or(("", text));
    let port: u16 = port.parse().map_err(|_| "write a port from 0 to 65535, like 27531 or 127.0.0.1:27531")?;
    Ok(format!("{}:{port}", if host.is_empty() { "127.0.0.1" } else { host }))
}

/// Where the other program is met.
pub struct Endpoint {
    address: String,
    /// Set if the other program calls.
    listener: Option<TcpListener>,
}

impl Endpoint {
    /// Starts to listen on the first address, or else remembers the second as the one to call.
    pub fn new(listen: Option<String>, connect: Option<String>, session: &Session) -> Result<Self> {
        let Some(address) = listen else { return Ok(Self { address: connect.unwrap_or_default(), listener: None }) };
        // A wait for a connection cannot be given a time limit, so the listener is polled.
        let bind = || {
            let listener = TcpListener::bind(&address)?;
            listener.set_nonblocking(true).and_then(|()| Ok((listener.local_addr()?.to_string(), listener)))
        };
        let (address, listener) = bind().map_err(|cause| Error::io(Path::new(&address), cause))?;
        session.tell(format_args!("listening on {address}"));
        Ok(Self { address, listener: Some(listener) })
    }

    pub fn is_listening(&self) -> bool {
        self.listener.is_some()
    }

    /// The port, which is the system's choice if 0 was asked for.
    pub fn port(&self) -> &str {
        self.address.rsplit(':').next().unwrap_or_default()
    }

    /// The next connection. It ends when the link is dropped, and so does `program` if it was started for it.
    pub fn link<'a>(
        &self,
        mut program: Option<ChildProcess>,
        observer: impl FnMut(Event<'_>) -> Result<()> + 'a,
        session: &Session,
    ) -> Result<Link<'a>> {
        let halves = |stream: TcpStream| {
            stream.set_nonblocking(false)?;
            stream.set_nodelay(true)?;
            stream.set_write_timeout(Some(TIMEOUT))?;
            Ok((stream.try_clone()?, stream))
        };
        let connected = self.stream(program.as_mut(), session).and_then(halves);
        session.control().check()?;
        let (input, stream) = connected.map_err(|cause| Error::io(Path::new(&self.address), cause))?;
        Link::owning(input, session.watchdog().watch(Connection { stream, _program: program }), observer)
    }

    /// Waits for the other program, or calls it again and again, since both are often started together.
    fn stream(&self, mut program: Option<&mut ChildProcess>, session: &Session) -> io::Result<TcpStream> {
        let (started, control) = (Instant::now(), session.control());
        let patience = if program.is_some() { Some(TIME_TO_LOAD) } else { (!self.is_listening()).then_some(TIMEOUT) };
        loop {
            control.check().map_err(io::Error::other)?;
            let has_ended = program.as_mut().is_some_and(|program| program.has_ended());
            let attempt = match &self.listener {
                Some(listener) => listener.accept().map(|(stream, _)| stream),
                None => session.watchdog().wait_on(|| TcpStream::connect(&self.address)),
            };
            let is_late = patience.is_some_and(|patience| started.elapsed() >= patience);
            match attempt.as_ref().map_err(io::Error::kind) {
                Err(io::ErrorKind::WouldBlock | io::ErrorKind::ConnectionRefused) if has_ended => {
                    return Err(io::Error::other("the engine ended before it was connected"));
                }
                Err(io::ErrorKind::WouldBlock) if is_late => {
                    return Err(io::Error::other("the engine did not connect"));
                }
                Err(io::ErrorKind::WouldBlock | io::ErrorKind::ConnectionRefused) if !is_late => {
                    thread::sleep(RETRY_INTERVAL);
                }
                _ => return attempt,
            }
        }
    }
}

struct Connection {
    stream: TcpStream,
    _program: Option<ChildProcess>,
}

impl Write for Connection {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

impl Drop for Connection {
    /// This ends the thread that reads the other half.
    fn drop(&mut self) {
        let _ = self.stream.shutdown(Shutdown::Both);
    }
}
