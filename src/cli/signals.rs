//! Turns Ctrl-C and SIGTERM into a request to stop.

use std::{future, io, thread};

use tokio::sync::oneshot;

use super::failure::{Failure, Outcome};
use crate::{Stop, StopReason};

/// Runs `job` while listening for signals. If it `must_wind_down`, a signal asks it to stop and
/// it is waited for; otherwise it is left behind at once.
pub fn supervise(
    must_wind_down: bool,
    job: impl FnOnce(&Stop) -> Outcome + Send + 'static,
) -> Outcome {
    let cannot_listen =
        |error| Failure::failed(miette::miette!("cannot listen for signals: {error}"));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build();
    runtime.map_err(cannot_listen)?.block_on(async {
        // Listening starts before the job, so that no signal can find a machine unguarded.
        let signal = listen().map_err(cannot_listen)?;
        let stop = Stop::default();
        let (sender, finished) = oneshot::channel();
        let job_stop = stop.clone();
        thread::spawn(move || sender.send(job(&job_stop)));

        let interruption = async {
            let reason = signal.await;
            stop.request(reason);
            if must_wind_down { future::pending().await } else { reason }
        };
        tokio::select! {
            outcome = finished => outcome.unwrap_or(Err(Failure::silent(1))),
            reason = interruption => Err(Failure::silent(Failure::status_after(reason))),
        }
    })
}

#[cfg(unix)]
fn listen() -> io::Result<impl Future<Output = StopReason>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut hang_up = signal(SignalKind::hangup())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => StopReason::Interrupt,
            _ = terminate.recv() => StopReason::Terminate,
            _ = hang_up.recv() => StopReason::Terminate,
        }
    })
}

#[cfg(windows)]
fn listen() -> io::Result<impl Future<Output = StopReason>> {
    use tokio::signal::windows::{ctrl_c, ctrl_close};
    let (mut interrupt, mut close) = (ctrl_c()?, ctrl_close()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => StopReason::Interrupt,
            _ = close.recv() => StopReason::Terminate,
        }
    })
}
