//! Clients that connect to a test's own server, and then do nothing.

use std::io::Write;
use std::net::TcpStream;

use rustix::process::{Pid, Resource, Rlimit, prlimit};

use crate::server::Server;

pub const WEBSOCKET: &[u8] = b"GET /api/live HTTP/1.1\r\nHost: localhost\r\n\
    Connection: upgrade\r\nUpgrade: websocket\r\n\
    Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

/// A picture that lacks its last byte.
pub fn stalled_upload(bytes: usize) -> Vec<u8> {
    let head = format!(
        "POST /api/read HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n",
        bytes + 1
    );
    [head.into_bytes(), vec![1; bytes]].concat()
}

/// As `ulimit -n` would.
pub fn limit_open_files(server: &Server, count: u64) {
    let limit = Rlimit { current: Some(count), maximum: Some(count) };
    prlimit(Some(Pid::from_child(&server.child)), Resource::Nofile, limit).unwrap();
}

/// Each sends `request`, or as much of it as the server takes.
pub fn gather(server: &Server, count: usize, request: &[u8]) -> Vec<TcpStream> {
    let join = |_| {
        let mut stream = TcpStream::connect(server.url("").trim_start_matches("http://")).unwrap();
        stream.write_all(request).ok();
        stream
    };
    (0..count).map(join).collect()
}
