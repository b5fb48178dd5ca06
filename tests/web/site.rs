//! A web site of one page, on a port of loopback and so an origin of its own.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;

/// Gives the address. `/hang-up` and `/never` do as they say, and every other path is `html`.
pub fn serve(html: &'static str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            thread::spawn(move || answer(&stream, html));
        }
    });
    url
}

fn answer(mut stream: &TcpStream, html: &str) {
    let mut lines = BufReader::new(stream).lines().map_while(Result::ok);
    let head: Vec<String> = lines.by_ref().take_while(|line| !line.is_empty()).collect();
    match head.first().and_then(|line| line.split(' ').nth(1)) {
        None | Some("/hang-up") => {}
        Some("/never") => lines.for_each(drop),
        Some(_) => {
            let head = "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nConnection: close";
            let _ = write!(stream, "{head}\r\n\r\n<!doctype html>{html}");
        }
    }
}
