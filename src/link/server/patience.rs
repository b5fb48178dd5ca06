//! A deadline that progress puts off.

use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::time::{Sleep, sleep};

pub struct Patience {
    limit: Duration,
    timer: Option<Pin<Box<Sleep>>>,
}

impl Patience {
    pub fn new(limit: Duration) -> Self {
        Self { limit, timer: None }
    }

    /// Whether `poll`, and each before it, has been pending for the whole limit. The task is woken
    /// when that time comes.
    pub fn runs_out<T>(&mut self, context: &mut Context<'_>, poll: &Poll<T>) -> bool {
        if poll.is_ready() {
            self.timer = None;
            return false;
        }
        let timer = self.timer.get_or_insert_with(|| Box::pin(sleep(self.limit)));
        timer.as_mut().poll(context).is_ready()
    }
}
