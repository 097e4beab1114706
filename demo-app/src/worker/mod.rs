//! Work that must not hold up the keys. Each kind has a lane of its own.

mod cache;
mod jobs;
pub mod loaded;
pub mod message;
mod reply;
pub mod thumbnails;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use self::jobs::Desk;
use self::message::{Job, Lane, Message};
use self::reply::{Reply, Ticket};
use crate::converters::Converters;

const LANES: usize = Lane::Search as usize + 1;
/// The first lanes hold whole models, so each does one job after another. A job in any other gets a thread of
/// its own, since a folder on a lost network drive may never answer.
const QUEUED_LANES: usize = Lane::Inspection as usize + 1;

pub struct Workers {
    sender: Sender<(Ticket, Message)>,
    receiver: Receiver<(Ticket, Message)>,
    converters: Arc<Converters>,
    queues: [Sender<(Job, Reply)>; QUEUED_LANES],
    tickets: [Ticket; LANES],
    is_busy: [bool; LANES],
}

impl Workers {
    pub fn new(converters: Arc<Converters>) -> Self {
        let (sender, receiver) = mpsc::channel();
        let queues = std::array::from_fn(|_| start_thread(&converters));
        Self { sender, receiver, converters, queues, tickets: Default::default(), is_busy: [false; LANES] }
    }

    /// Cancels the job that is in its lane.
    pub fn start(&mut self, job: Job) {
        let lane = job.lane();
        let reply = Reply::new(lane, self.tickets[lane as usize].renew(), self.sender.clone());
        let queue = self.queues.get(lane as usize).cloned().unwrap_or_else(|| start_thread(&self.converters));
        self.is_busy[lane as usize] = queue.send((job, reply)).is_ok();
    }

    pub fn cancel(&mut self, lane: Lane) {
        self.tickets[lane as usize].renew();
        self.is_busy[lane as usize] = false;
    }

    /// Whether a message is to be expected.
    pub fn is_busy(&self) -> bool {
        self.is_busy.contains(&true)
    }

    /// The next message that is not stale.
    pub fn receive(&mut self) -> Option<Message> {
        let (_, message) = self.receiver.try_iter().find(|(ticket, _)| ticket.is_current())?;
        if let Message::Ended(lane) = message {
            self.is_busy[lane as usize] = false;
        }
        Some(message)
    }
}

/// It ends when its queue is dropped and empty.
fn start_thread(converters: &Arc<Converters>) -> Sender<(Job, Reply)> {
    let ((queue, jobs), mut desk) = (mpsc::channel::<(Job, Reply)>(), Desk::new(Arc::clone(converters)));
    std::thread::spawn(move || jobs.into_iter().for_each(|(job, reply)| reply.run(|reply| desk.work(job, reply))));
    queue
}
