//! A small web site, on a port of loopback and so an origin of its own.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

/// A reply's status and body.
pub type Reply = (u16, Vec<u8>);

pub struct Site {
    pub url: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Site {
    /// `/hang-up` and `/never` do as they say, and `reply` answers every other path.
    pub fn new(reply: impl Fn(&str) -> Reply + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let site = Self { url, requests: Arc::default() };
        let (requests, reply) = (site.requests.clone(), Arc::new(reply));
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (requests, reply) = (requests.clone(), reply.clone());
                thread::spawn(move || answer(&stream, &requests, &*reply));
            }
        });
        site
    }

    /// Every path is `html`.
    pub fn of_page(html: &'static str) -> Self {
        Self::new(move |_| (200, format!("<!doctype html>{html}").into()))
    }

    /// Serves the files in `folder`.
    pub fn of_folder(folder: impl Into<std::path::PathBuf>) -> Self {
        let folder = folder.into();
        Self::new(move |path| {
            let name = path.split('?').next().unwrap_or_default().trim_start_matches('/');
            let file =
                std::fs::read(folder.join(if name.is_empty() { "index.html" } else { name }));
            file.map_or((404, b"Not found".into()), |bytes| (200, bytes))
        })
    }

    /// The paths that were asked for so far. Any body follows its path, after a space.
    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}

fn answer(mut stream: &TcpStream, requests: &Mutex<Vec<String>>, reply: &dyn Fn(&str) -> Reply) {
    let mut reader = BufReader::new(stream);
    let lines = (&mut reader).lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let Some(path) = head.first().and_then(|line| line.split(' ').nth(1)) else { return };
    let length = |line: &String| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok();
    let body = io::read_to_string((&mut reader).take(head.iter().find_map(length).unwrap_or(0)));
    requests.lock().unwrap().push(format!("{path} {}", body.unwrap_or_default()).trim().into());
    match path.split('?').next().unwrap_or_default() {
        "/hang-up" => {}
        "/never" => reader.lines().map_while(Result::ok).for_each(drop),
        _ => {
            let (status, body) = reply(path);
            let kind = match path.split('?').next().and_then(|path| path.rsplit('.').next()) {
                Some("js") => "text/javascript",
                Some("css") => "text/css",
                Some("svg") => "image/svg+xml",
                _ => "text/html; charset=utf-8",
            };
            let head =
                format!("HTTP/1.1 {status} -\r\nContent-Type: {kind}\r\nConnection: close\r\n\r\n");
            let _ = stream.write_all(&[head.into_bytes(), body].concat());
        }
    }
}
