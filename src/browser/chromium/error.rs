use std::path::PathBuf;
use std::time::Duration;

use miette::Diagnostic;
use thiserror::Error;

/// Why the browser did not do what it was asked. Each kind's `help` says what to try next.
#[derive(Debug, Clone, PartialEq, Error, Diagnostic)]
pub enum BrowserError {
    #[error("neither Chromium nor Chrome was found")]
    #[diagnostic(help(
        "install one (on Debian, `sudo apt install chromium`), or set PLOTLE_BROWSER to its path"
    ))]
    NotFound,

    #[error("PLOTLE_BROWSER is {}, and there is no such program", .0.display())]
    #[diagnostic(help("set it to the path of Chromium or Chrome, or unset it"))]
    NoSuchProgram(PathBuf),

    #[error("{} did not start: {reason}", program.display())]
    #[diagnostic(help(
        "check that it starts by hand, that no other window uses its profile, and that there is a \
         display if it is to be shown"
    ))]
    CannotStart { program: PathBuf, reason: String },

    #[error("the browser was closed, or it crashed")]
    #[diagnostic(help("try again; if nobody closed it, check that there is memory to spare"))]
    Died,

    #[error("the page was closed, or it crashed")]
    #[diagnostic(help("try again; if nobody closed it, check that there is memory to spare"))]
    PageGone,

    #[error("cannot load {url}: {reason}")]
    #[diagnostic(help("check the address, and that it opens in your own browser"))]
    CannotLoad { url: String, reason: String },

    #[error("the browser did not answer {method} within {patience:?}")]
    #[diagnostic(help("the page may be stuck in a script or a dialog, or the computer too busy"))]
    Silent { method: String, patience: Duration },

    #[error("the wait for the browser was interrupted")]
    Interrupted,

    #[error("the browser refused {method}: {reason}")]
    #[diagnostic(help("update the browser; if it recurs, report it with the browser's version"))]
    Refused { method: String, reason: String },
}
