//! Work that must not hold up the keys. Each kind of job runs apart from the others.

mod cache;
mod jobs;
pub mod loaded;
pub mod message;
mod reply;
pub mod thumbnails;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use self::jobs::Desk;
use self::message::{Job, JobKind, Message};
use self::reply::{Reply, Ticket};
use crate::files::reader::Reader;

const JOB_KINDS: usize = JobKind::Search as usize + 1;
/// Jobs of the first kinds hold whole models, so each such kind has one thread and a queue. Any other job gets a
/// thread of its own, since a folder on a lost network drive may never answer.
const QUEUED_KINDS: usize = JobKind::Inspection as usize + 1;

pub struct Workers {
    sender: Sender<(Ticket, Message)>,
    receiver: Receiver<(Ticket, Message)>,
    reader: Arc<Reader>,
    queues: [Sender<(Job, Reply)>; QUEUED_KINDS],
    tickets: [Ticket; JOB_KINDS],
    is_busy: [bool; JOB_KINDS],
}

impl Workers {
    pub fn new(reader: Arc<Reader>) -> Self {
        let (sender, receiver) = mpsc::channel();
        let queues = std::array::from_fn(|_| start_thread(&reader));
        Self { sender, receiver, reader, queues, tickets: Default::default(), is_busy: [false; JOB_KINDS] }
    }

    /// Cancels any job of its kind.
    pub fn start(&mut self, job: Job) {
        let kind = job.kind();
        let reply = Reply::new(kind, self.tickets[kind as usize].renew(), self.sender.clone());
        let queue = self.queues.get(kind as usize).cloned().unwrap_or_else(|| start_thread(&self.reader));
        self.is_busy[kind as usize] = queue.send((job, reply)).is_ok();
    }

    pub fn cancel(&mut self, kind: JobKind) {
        self.tickets[kind as usize].renew();
        self.is_busy[kind as usize] = false;
    }

    /// Whether a message is to be expected.
    pub fn is_busy(&self) -> bool {
        self.is_busy.contains(&true)
    }

    /// The next message that is not stale.
    pub fn receive(&mut self) -> Option<Message> {
        let (_, message) = self.receiver.try_iter().find(|(ticket, _)| ticket.is_current())?;
        if let Message::Ended(kind) = message {
            self.is_busy[kind as usize] = false;
        }
        Some(message)
    }
}

/// It ends when its queue is dropped and empty.
fn start_thread(reader: &Arc<Reader>) -> Sender<(Job, Reply)> {
    let (queue, jobs) = mpsc::channel::<(Job, Reply)>();
    let mut desk = Desk::new(Arc::clone(reader));
    std::thread::spawn(move || jobs.into_iter().for_each(|(job, reply)| reply.run(|reply| desk.work(job, reply))));
    queue
}
