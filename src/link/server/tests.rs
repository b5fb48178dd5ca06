use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::sync::mpsc;

use axum::body::Bytes;
use axum::extract::WebSocketUpgrade;
use axum::routing::{get, post};
use rustls::pki_types::PrivatePkcs8KeyDer;

use super::*;

const DEADLINE: Duration = Duration::from_secs(60);
/// No deadline does the work that a test expects of a limit.
const SMALL: Limits =
    Limits { connections: 8, upload_bytes: 250_000, patience: Duration::from_secs(3600) };
const HASTY: Limits = Limits { patience: Duration::from_millis(50), ..SMALL };
const UPGRADE: &str = "GET /socket HTTP/1.1\r\nConnection: upgrade\r\nUpgrade: websocket\r\n\
    Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
const HELLO: &str = "GET / HTTP/1.1\r\n\r\n";

fn routes() -> Router {
    // It never looks at its socket, so only the pool can close that.
    let deaf = async |upgrade: WebSocketUpgrade| {
        upgrade.on_upgrade(async |_socket| std::future::pending().await)
    };
    Router::new().route("/", get(async || ()).post(async |_: Bytes| ())).route("/socket", get(deaf))
}

fn start(router: Router, tls: Option<Arc<ServerConfig>>, limits: Limits) -> Server {
    Listener::bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap().start(router, tls, limits).unwrap()
}

fn upload(path: &str, sent: usize, whole: usize) -> String {
    format!("POST {path} HTTP/1.1\r\nContent-Length: {whole}\r\n\r\n{}", " ".repeat(sent))
}

struct Client(BufReader<TcpStream>);

impl Client {
    fn new(server: &Server, text: &str) -> Self {
        let stream = TcpStream::connect(server.address).unwrap();
        stream.set_read_timeout(Some(DEADLINE)).unwrap();
        let mut client = Self(BufReader::new(stream));
        client.send(text);
        client
    }

    /// A refusal may come before it has all been sent.
    fn send(&mut self, text: &str) -> &mut Self {
        self.0.get_mut().write_all(text.as_bytes()).ok();
        self
    }

    /// Reads the head of the next reply.
    #[track_caller]
    fn status(&mut self) -> u16 {
        let lines = (&mut self.0).lines().map(Result::unwrap);
        let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        head[0][9..12].parse().unwrap()
    }

    #[track_caller]
    fn await_close(&mut self) {
        if let Err(error) = self.0.read_to_end(&mut Vec::new()) {
            assert_eq!(error.kind(), ErrorKind::ConnectionReset);
        }
    }
}

#[test]
fn no_crowd_keeps_a_newcomer_out_or_pushes_a_guest_out() {
    for (text, status) in [
        ("", None),
        ("GET / HT", None),
        (&upload("/", 1, 2), None),
        ("GET /secret HTTP/1.1\r\n\r\n", Some(404)),
        (UPGRADE, Some(101)),
    ] {
        let server = start(routes(), None, SMALL);
        let mut guest = Client::new(&server, HELLO);
        assert_eq!(guest.status(), 200);
        let join = |_| {
            let mut client = Client::new(&server, text);
            assert_eq!(status.map(|_| client.status()), status);
            client
        };
        let mut crowd: Vec<_> = (0..3 * SMALL.connections).map(join).collect();
        assert_eq!(Client::new(&server, HELLO).status(), 200, "{text}");
        assert_eq!(guest.send(HELLO).status(), 200, "{text}");
        crowd[..SMALL.connections].iter_mut().for_each(Client::await_close);
    }
}

#[test]
fn a_request_is_heard_with_a_crowd_queued_behind_it() {
    let listener = Listener::bind((Ipv4Addr::LOCALHOST, 0).into()).unwrap();
    let unstarted = Server { address: listener.address, scheme: "http", running: None };
    let mut first = Client::new(&unstarted, HELLO);
    let _crowd: Vec<_> = (0..5 * SMALL.connections).map(|_| Client::new(&unstarted, "")).collect();
    let _server = listener.start(routes(), None, SMALL).unwrap();
    assert_eq!(first.status(), 200);
}

#[test]
fn a_client_that_falls_silent_at_any_point_is_let_go() {
    let server = start(routes(), None, HASTY);
    for text in ["", "GET / HT", HELLO] {
        Client::new(&server, text).await_close();
    }
    let mut stalled = Client::new(&server, &upload("/", 1, 2));
    assert_eq!(stalled.status(), 408);
    stalled.await_close();

    let rcgen::CertifiedKey { cert, signing_key } = rcgen::generate_simple_self_signed([]).unwrap();
    let key = PrivatePkcs8KeyDer::from(signing_key.serialize_der());
    let tls = ServerConfig::builder_with_provider(crate::support::net::cryptography().into())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_no_client_auth()
        .with_single_cert(vec![cert.into()], key.into());
    Client::new(&start(routes(), Some(tls.unwrap().into()), HASTY), "").await_close();
}

#[test]
fn a_slow_route_is_waited_for_and_a_client_that_reads_nothing_is_not() {
    let (tell, failures) = mpsc::channel();
    let chatter = async move |upgrade: WebSocketUpgrade| {
        upgrade.on_upgrade(async move |mut socket| {
            while socket.send(vec![0; 1 << 16].into()).await.is_ok() {}
            tell.send(()).unwrap();
        })
    };
    let slow = async || tokio::time::sleep(Duration::from_millis(1500)).await;
    let router = Router::new().route("/", get(slow)).route("/socket", get(chatter));
    let server = start(router, None, Limits { patience: Duration::from_secs(1), ..SMALL });
    let _deaf = Client::new(&server, UPGRADE);
    assert_eq!(Client::new(&server, HELLO).status(), 200);
    failures.recv_timeout(DEADLINE).unwrap();
}

#[test]
fn a_stalled_upload_gives_way_to_a_new_one() {
    let (tell, arrivals) = mpsc::channel();
    let count = async move |mut body: axum::body::Body| {
        use axum::body::HttpBody;
        while let Some(Ok(frame)) =
            std::future::poll_fn(|it| std::pin::Pin::new(&mut body).poll_frame(it)).await
        {
            tell.send(frame.into_data().unwrap().len()).unwrap();
        }
    };
    let server = start(routes().route("/count", post(count)), None, SMALL);
    let mut stalled = Client::new(&server, &upload("/count", 200_000, 200_001));
    let mut arrived = 0;
    while arrived < 200_000 {
        arrived += arrivals.recv_timeout(DEADLINE).unwrap();
    }
    assert_eq!(Client::new(&server, &upload("/", 200_000, 200_000)).status(), 200);
    assert_eq!(stalled.status(), 503);
}

#[test]
fn a_whole_body_counts_until_it_is_answered_and_a_small_one_always_has_room() {
    let (tell, arrivals) = mpsc::channel();
    let release = Arc::new(tokio::sync::Notify::new());
    let released = release.clone();
    let hold = async move |_: Bytes| {
        tell.send(()).unwrap();
        released.notified().await;
    };
    let server = start(routes().route("/hold", post(hold)), None, SMALL);
    let send = |bytes| Client::new(&server, &upload("/", bytes, bytes)).status();
    let mut held = Client::new(&server, &upload("/hold", 240_000, 240_000));
    arrivals.recv_timeout(DEADLINE).unwrap();
    assert_eq!([send(66_000), send(60_000)], [503, 200]);
    release.notify_one();
    assert_eq!([held.status(), send(240_000)], [200, 200]);
}
