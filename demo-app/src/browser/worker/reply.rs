//! The way back from one job.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::mpsc::Sender;

use super::message::{JobKind, Message};

/// Stands for one job. A newer job of its kind makes it stale.
#[derive(Clone, Default)]
pub(super) struct Ticket {
    number: u64,
    latest: Arc<AtomicU64>,
}

impl Ticket {
    pub fn renew(&mut self) -> Self {
        self.number = self.latest.fetch_add(1, Ordering::Relaxed) + 1;
        self.clone()
    }

    pub fn is_current(&self) -> bool {
        self.number == self.latest.load(Ordering::Relaxed)
    }
}

pub(super) struct Reply {
    kind: JobKind,
    ticket: Ticket,
    sender: Sender<(Ticket, Message)>,
    percent: AtomicU32,
}

impl Reply {
    pub fn new(kind: JobKind, ticket: Ticket, sender: Sender<(Ticket, Message)>) -> Self {
        Self { kind, ticket, sender, percent: AtomicU32::new(0) }
    }

    pub fn is_wanted(&self) -> bool {
        self.ticket.is_current()
    }

    pub fn send(&self, message: Message) {
        // The receiver goes only when the program ends.
        let _ = self.sender.send((self.ticket.clone(), message));
    }

    /// Passes on each new whole percent, and returns whether the job is still wanted.
    pub fn progress(&self, share: f32) -> bool {
        let percent = (share * 100.0) as u32;
        if self.percent.fetch_max(percent, Ordering::Relaxed) < percent {
            self.send(Message::Progress(self.kind, share));
        }
        self.is_wanted()
    }

    /// Does the job unless it is stale already. However it ends, that is reported, and the thread lives on.
    pub fn run(self, job: impl FnOnce(&Self)) {
        if self.is_wanted()
            && let Err(panic) = catch_unwind(AssertUnwindSafe(|| job(&self)))
        {
            let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            self.send(Message::Panicked(self.kind, message.unwrap_or("no message").to_owned()));
        }
        self.send(Message::Ended(self.kind));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_reported_and_ends_the_job() {
        let (sender, receiver) = std::sync::mpsc::channel();
        Reply::new(JobKind::Search, Ticket::default(), sender).run(|_| panic!("index {} is out of range", 7));
        let messages: Vec<Message> = receiver.iter().map(|(_, message)| message).collect();
        assert!(
            matches!(&messages[..], [Message::Panicked(JobKind::Search, why), Message::Ended(_)] if why.contains('7'))
        );
    }
}
