//! Turns Ctrl-C and SIGTERM into a request to stop.

use std::sync::atomic::{AtomicBool, Ordering};
use std::{future, io, thread};

use tokio::sync::oneshot;

use super::failure::{Failure, Outcome};
use crate::{Stop, StopReason};

static MUST_WIND_DOWN: AtomicBool = AtomicBool::new(false);

/// From here on the job holds a machine or unsaved work, so a signal waits for it to be made safe.
pub fn wind_down_from_now() {
    MUST_WIND_DOWN.store(true, Ordering::SeqCst);
}

/// Runs `job` while listening for signals. One leaves the job behind at once, unless it has
/// called [`wind_down_from_now`].
pub fn supervise(
    may_drive_a_machine: bool,
    job: impl FnOnce(&Stop) -> Outcome + Send + 'static,
) -> Outcome {
    let cannot_listen =
        |error| Failure::failed(miette::miette!("cannot listen for signals: {error}"));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build();
    runtime.map_err(cannot_listen)?.block_on(async {
        // Listening starts before the job, so that no signal can find a machine unguarded.
        let signal = listen(may_drive_a_machine).map_err(cannot_listen)?;
        let stop = Stop::default();
        let (sender, finished) = oneshot::channel();
        let job_stop = stop.clone();
        thread::spawn(move || sender.send(job(&job_stop)));

        let interruption = async {
            let reason = signal.await;
            stop.request(reason);
            if MUST_WIND_DOWN.load(Ordering::SeqCst) { future::pending().await } else { reason }
        };
        tokio::select! {
            outcome = finished => outcome.unwrap_or(Err(Failure::silent(1))),
            reason = interruption => Err(Failure::silent(Failure::status_after(reason))),
        }
    })
}

#[cfg(unix)]
fn listen(may_drive_a_machine: bool) -> io::Result<impl Future<Output = StopReason>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut kinds = vec![
        (SignalKind::interrupt(), StopReason::Interrupt),
        (SignalKind::terminate(), StopReason::Terminate),
        (SignalKind::hangup(), StopReason::Terminate),
    ];
    if may_drive_a_machine {
        // Ctrl-\ and Ctrl-Z would stop the motors dead, perhaps with the stylus down.
        let suspend = SignalKind::from_raw(rustix::process::Signal::TSTP.as_raw());
        kinds.extend([SignalKind::quit(), suspend].map(|kind| (kind, StopReason::Terminate)));
    }
    let listeners = kinds.into_iter().map(|(kind, reason)| Ok((signal(kind)?, reason)));
    let mut listeners = listeners.collect::<io::Result<Vec<_>>>()?;
    Ok(future::poll_fn(move |context| {
        let heard = listeners
            .iter_mut()
            .find_map(|(signal, reason)| signal.poll_recv(context).is_ready().then_some(*reason));
        heard.map_or(std::task::Poll::Pending, std::task::Poll::Ready)
    }))
}

#[cfg(windows)]
fn listen(_may_drive_a_machine: bool) -> io::Result<impl Future<Output = StopReason>> {
    use tokio::signal::windows::{ctrl_c, ctrl_close};
    let (mut interrupt, mut close) = (ctrl_c()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => StopReason::Interrupt,
            _ = close.recv() => StopReason::Terminate,
        }
    })
}
