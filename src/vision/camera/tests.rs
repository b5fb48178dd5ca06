//! Each kind of source, against servers on loopback and files of the tests' own.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU8};

use image::codecs::jpeg::JpegEncoder;

use super::*;
use crate::StopReason;

const BRIEFLY: Duration = Duration::from_secs(1);

fn jpeg(level: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    JpegEncoder::new(&mut bytes)
        .encode_image(&RgbImage::from_pixel(32, 32, [level; 3].into()))
        .unwrap();
    bytes
}

fn level_of(camera: &mut LiveCamera) -> u8 {
    camera.frame().unwrap()[(0, 0)][0].saturating_add(5) / 10 * 10
}

/// Serves each connection with its number and its request's head, and gives the server's address.
fn serve(
    mut answer: impl FnMut(usize, &str, &mut TcpStream) -> std::io::Result<()> + Send + 'static,
) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    thread::spawn(move || {
        for (number, mut stream) in listener.incoming().flatten().enumerate().take(100_000) {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head: String = lines.take_while(|line| !line.is_empty()).collect();
            answer(number, &head, &mut stream).ok();
        }
    });
    address
}

fn reply(stream: &mut TcpStream, status: u16, kind: &str, body: &[u8]) -> std::io::Result<()> {
    write!(stream, "HTTP/1.0 {status} \r\nContent-Type: {kind}\r\nConnection: close\r\n\r\n")?;
    stream.write_all(body)
}

#[test]
fn snapshots_skip_black_and_torn_frames_and_are_never_old() {
    let level = Arc::new(AtomicU8::new(100));
    let shown = level.clone();
    let server = serve(move |number, _, stream| match number {
        0..3 => reply(stream, 200, "image/jpeg", &jpeg(0)),
        3 => reply(stream, 200, "image/jpeg", &jpeg(250)[..620]),
        4 => reply(stream, 503, "text/plain", b""),
        _ => reply(stream, 200, "image/jpeg", &jpeg(shown.load(SeqCst))),
    });
    let mut camera =
        LiveCamera::open(&format!("http://{server}/shot.jpg"), &Stop::default()).unwrap();
    assert_eq!(level_of(&mut camera), 100);
    level.store(200, SeqCst);
    assert_eq!(level_of(&mut camera), 200);
}

#[test]
fn a_stream_is_connected_again_after_a_drop() {
    let server = serve(|number, _, stream| {
        reply(stream, 200, "multipart/x-mixed-replace; boundary=b", b"")?;
        for _ in 0..if number == 0 { 4 } else { 2000 } {
            stream.write_all(
                &[b"--b\r\n\r\n", &jpeg(if number == 0 { 100 } else { 200 })[..]].concat(),
            )?;
            thread::sleep(Duration::from_millis(5));
        }
        Ok(())
    });
    let mut camera = LiveCamera::open(&format!("http://{server}/video"), &Stop::default()).unwrap();
    assert!((0..4).any(|_| level_of(&mut camera) == 200));
}

#[test]
fn snapshots_that_lag_by_a_request_or_two_are_never_old() {
    for buffers in 1..=2 {
        let level = Arc::new(AtomicU8::new(100));
        let (shown, mut queue) = (level.clone(), VecDeque::from(vec![50; buffers]));
        let server = serve(move |_, _, stream| {
            queue.push_back(shown.load(SeqCst));
            reply(stream, 200, "image/jpeg\r\nX-Timestamp: 1.0", &jpeg(queue.pop_front().unwrap()))
        });
        let mut camera =
            LiveCamera::connect(&format!("http://{server}"), &Stop::default()).unwrap();
        camera.wait_until_working().unwrap();
        assert_eq!(level_of(&mut camera), 100);
        level.store(150, SeqCst);
        camera.prepare();
        assert_eq!(level_of(&mut camera), 150);
        level.store(200, SeqCst);
        thread::sleep(IDLE);
        assert_eq!(level_of(&mut camera), 200);
    }
}

#[test]
fn a_stream_is_known_by_its_content_and_a_still_with_a_second_picture_is_none() {
    for (kind, between) in [
        ("application/octet-stream", "--ffmpeg\r\nContent-type: image/jpeg\r\n\r\n"),
        ("image/jpeg", ""),
        ("text/html\r\nContent-Length: 9999999999", ""),
    ] {
        let server = serve(move |_, _, stream| {
            reply(stream, 200, kind, b"")?;
            loop {
                stream.write_all(&[between.as_bytes(), &jpeg(100)].concat())?;
                thread::sleep(Duration::from_millis(5));
            }
        });
        let mut camera = LiveCamera::open(&format!("http://{server}"), &Stop::default()).unwrap();
        assert_eq!(level_of(&mut camera), 100, "{kind}");
    }
    let server =
        serve(|_, _, stream| reply(stream, 200, "image/jpeg", &[jpeg(100), jpeg(200)].concat()));
    let mut camera = LiveCamera::open(&format!("http://{server}"), &Stop::default()).unwrap();
    assert_eq!(level_of(&mut camera), 100);
}

fn challenge(stream: &mut TcpStream, challenges: &str) -> std::io::Result<()> {
    reply(stream, 401, &format!("text/html\r\nWWW-Authenticate: {challenges}"), b"")
}

#[test]
fn digest_is_preferred_and_outlives_its_nonce_and_basic_is_never_offered() {
    // MD5 of `me:cam:secret`, the nonce and `GET:/shot?a=b`, as RFC 2069 joins them.
    let responses = ["9bc2bf525b21fff986afc5818d62fc15", "34d16e8ec0f64a309901b9d4e524fd06"];
    let has_leaked = Arc::new(AtomicBool::new(false));
    let leak = has_leaked.clone();
    let server = serve(move |number, head, stream| {
        leak.fetch_or(head.contains("Basic"), SeqCst);
        let nonce = usize::from(number > 4);
        if number > 20 {
            challenge(stream, "Basic realm=\"cam\"")
        } else if head.contains(responses[nonce]) {
            reply(stream, 200, "image/jpeg", &jpeg(100))
        } else {
            challenge(
                stream,
                &format!("Basic realm=\"cam\", Digest realm=\"cam\", nonce=\"n{nonce}\""),
            )
        }
    });
    let address = format!("http://me:secret@{server}/shot?a=b");
    let mut camera = LiveCamera::open(&address, &Stop::default()).unwrap();
    assert!((0..4).all(|_| level_of(&mut camera) == 100));
    let refusal = (0..30).find_map(|_| camera.frame().err());
    assert!(matches!(refusal, Some(CameraError::Rejected { status: 401, .. })));
    assert!(!has_leaked.load(SeqCst));
}

#[test]
fn a_password_goes_unasked_only_on_request_and_never_to_another_server() {
    let has_leaked = Arc::new(AtomicBool::new(false));
    let leak = has_leaked.clone();
    let other = serve(move |_, head, stream| {
        leak.fetch_or(head.contains("Basic"), SeqCst);
        challenge(stream, "Basic realm=\"cam\"")
    });
    let server = serve(move |_, head, stream| match head.split(' ').nth(1) {
        Some("/away") => {
            reply(stream, 302, &format!("text/html\r\nLocation: http://{other}/"), b"")
        }
        _ => {
            reply(stream, if head.contains("Basic") { 200 } else { 403 }, "image/jpeg", &jpeg(100))
        }
    });
    let opens = |path| {
        LiveCamera::open(&format!("http://me:secret@{server}{path}"), &Stop::default()).is_ok()
    };
    assert_eq!(["/", "/#basic", "/away", "/away#basic"].map(opens), [false, true, false, false]);
    assert!(!has_leaked.load(SeqCst));
}

#[test]
fn a_password_is_sent_and_kept_out_of_errors() {
    let server = serve(|_, head, stream| {
        if head.contains("Basic bWU6c2VjcmV0") {
            reply(stream, 200, "image/jpeg", &jpeg(100))
        } else {
            challenge(stream, "basic realm=caméra")
        }
    });
    let open = |password| {
        LiveCamera::open(&format!("http://me:{password}@{server}/?key=hidden"), &Stop::default())
    };
    assert!(open("secret").is_ok());
    assert_eq!(
        open("wrong").err(),
        Some(CameraError::Rejected { address: format!("http://{server}"), status: 401 })
    );
}

#[test]
fn a_source_with_no_good_picture_is_given_up_with_the_cause() {
    for (kind, body, cause) in [
        ("image/jpeg", jpeg(0), "black"),
        ("text/html", b"<html>".to_vec(), "a web page"),
        ("image/png", b"nonsense".to_vec(), "not a PNG"),
    ] {
        let server = serve(move |_, _, stream| reply(stream, 200, kind, &body));
        let error =
            LiveCamera::open_within(&format!("http://{server}"), &Stop::default(), 3 * BRIEFLY)
                .err()
                .unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_frame_past_the_limit_is_refused_without_another_try() {
    let huge = vec![0; MAX_FRAME_BYTES + 1];
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("frame.jpg");
    std::fs::write(&path, &huge).unwrap();
    let server = serve(move |number, _, stream| match number {
        0 => reply(stream, 200, "image/jpeg", &huge),
        _ => reply(stream, 200, "image/jpeg", &jpeg(100)),
    });
    for source in [&format!("http://{server}"), path.to_str().unwrap()] {
        assert_eq!(LiveCamera::open(source, &Stop::default()).err(), Some(CameraError::TooLarge));
    }
}

#[test]
fn a_stop_ends_the_wait_for_a_silent_camera() {
    let stop = Stop::default();
    let user = stop.clone();
    let server = serve(move |_, _, _| {
        user.request(StopReason::Interrupt);
        thread::sleep(BRIEFLY);
        Ok(())
    });
    let error = LiveCamera::open(&format!("http://{server}"), &stop).err();
    assert_eq!(error, Some(CameraError::Stopped(StopReason::Interrupt)));
}

#[test]
fn a_file_counts_only_while_it_is_being_rewritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("frame.jpg");
    let name = path.to_str().unwrap();
    std::fs::write(&path, jpeg(100)).unwrap();
    assert!(LiveCamera::open_within(name, &Stop::default(), BRIEFLY).is_err());

    let done = AtomicBool::new(false);
    let level = thread::scope(|scope| {
        scope.spawn(|| {
            while !done.load(SeqCst) {
                std::fs::write(&path, jpeg(200)).unwrap();
                thread::sleep(Duration::from_millis(20));
            }
        });
        let frame = LiveCamera::open(name, &Stop::default()).and_then(|mut camera| camera.frame());
        done.store(true, SeqCst);
        frame.unwrap()[(0, 0)][0]
    });
    assert!(level.abs_diff(200) < 3);
}

#[test]
fn ffmpeg_relays_its_own_test_source() {
    let folder = tempfile::tempdir().unwrap();
    let video = folder.path().join("test.avi");
    let mut make = Command::new("ffmpeg");
    make.args("-loglevel error -f lavfi -i testsrc=duration=5:size=160x120".split(' ')).arg(&video);
    if make.status().is_err() {
        assert!(std::env::var_os("CI").is_none(), "CI needs ffmpeg");
        writeln!(std::io::stderr(), "SKIPPED the ffmpeg camera: ffmpeg is not installed").unwrap();
        return;
    }
    let mut camera = LiveCamera::open(video.to_str().unwrap(), &Stop::default()).unwrap();
    let [first, second] = [(); 2].map(|()| camera.frame().unwrap());
    assert!(first.dimensions() == (160, 120) && first != second);

    let bytes = std::fs::read(&video).unwrap();
    let server = serve(move |_, _, stream| reply(stream, 200, "application/octet-stream", &bytes));
    assert!(LiveCamera::open(&format!("http://{server}"), &Stop::default()).is_ok());

    let broken = folder.path().join("broken.mp4");
    std::fs::write(&broken, b"\0\0\0\x14ftypisom\0\0\0\0isom").unwrap();
    let error =
        LiveCamera::open_within(broken.to_str().unwrap(), &Stop::default(), 3 * BRIEFLY).err();
    let said = error.unwrap().to_string();
    assert!(said.contains("moov atom not found") && said.contains("Invalid data"), "{said}");
}
