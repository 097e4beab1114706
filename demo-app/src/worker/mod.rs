//! Work that must not hold up the keys: loading, thumbnails and searching, each on its own thread.

pub mod cache;
pub mod loading;
pub mod stamp;
pub mod thumbnails;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use ratatui_viewport3d::Model;

use self::loading::{Failure, Job, Loaded};
use self::thumbnails::{Order, Thumbnail};
use crate::catalog::{Entry, Lister, Source};
use crate::coloring::Coloring;
use crate::converters::Converters;

pub enum Message {
    Progress(f32),
    /// With the model in the colours that were asked for, or why it cannot have them.
    Loaded(Arc<Loaded>, Result<Model, String>),
    Failed(Failure),
    /// Nothing more will come of the last load.
    LoadEnded,
    Thumbnail(Source, Thumbnail),
    Found(Vec<Entry>),
    SearchEnded,
}

/// Stands for one request. A newer request of the same kind makes it stale.
#[derive(Clone, Default)]
pub struct Ticket {
    number: u64,
    latest: Arc<AtomicU64>,
}

impl Ticket {
    fn renew(&mut self) -> Self {
        self.number = self.latest.fetch_add(1, Ordering::Relaxed) + 1;
        self.clone()
    }

    pub fn is_current(&self) -> bool {
        self.number == self.latest.load(Ordering::Relaxed)
    }
}

/// Where a thread sends what came of one request.
#[derive(Clone)]
pub struct Reply {
    pub ticket: Ticket,
    sender: Sender<(Ticket, Message)>,
}

impl Reply {
    pub fn send(&self, message: Message) {
        // The receiver goes only when the program ends.
        let _ = self.sender.send((self.ticket.clone(), message));
    }
}

pub struct Workers {
    sender: Sender<(Ticket, Message)>,
    receiver: Receiver<(Ticket, Message)>,
    loads: Sender<(Job, Coloring, Reply)>,
    orders: Sender<(Order, Reply)>,
    load_ticket: Ticket,
    order_ticket: Ticket,
    search_ticket: Ticket,
}

impl Workers {
    pub fn start(converters: &Arc<Converters>) -> Self {
        let ((sender, receiver), (loads, load_queue), (orders, order_queue)) =
            (mpsc::channel(), mpsc::channel(), mpsc::channel());
        let [for_loads, for_orders] = [converters; 2].map(Arc::clone);
        std::thread::spawn(move || loading::serve(&load_queue, &for_loads));
        std::thread::spawn(move || thumbnails::serve(&order_queue, &for_orders));
        let [load_ticket, order_ticket, search_ticket] = std::array::from_fn(|_| Ticket::default());
        Self { sender, receiver, loads, orders, load_ticket, order_ticket, search_ticket }
    }

    /// Loads a model, in place of any that is still loading.
    pub fn load(&mut self, job: Job, coloring: Coloring) {
        let _ =
            self.loads.send((job, coloring, Reply { ticket: self.load_ticket.renew(), sender: self.sender.clone() }));
    }

    /// Draws thumbnails, in place of any that are still to do.
    pub fn draw(&mut self, order: Order) {
        let _ = self.orders.send((order, Reply { ticket: self.order_ticket.renew(), sender: self.sender.clone() }));
    }

    pub fn search(&mut self, folder: PathBuf, lister: Lister) {
        let reply = Reply { ticket: self.search_ticket.renew(), sender: self.sender.clone() };
        std::thread::spawn(move || {
            let (mut batch, mut sent) = (Vec::new(), Instant::now());
            for entry in lister.search(&folder, || reply.ticket.is_current()) {
                batch.push(entry);
                if sent.elapsed() > Duration::from_millis(200) {
                    reply.send(Message::Found(std::mem::take(&mut batch)));
                    sent = Instant::now();
                }
            }
            reply.send(Message::Found(batch));
            reply.send(Message::SearchEnded);
        });
    }

    pub fn stop_searching(&mut self) {
        self.search_ticket.renew();
    }

    /// The next message that is not stale.
    pub fn receive(&self) -> Option<Message> {
        self.receiver.try_iter().find(|(ticket, _)| ticket.is_current()).map(|(_, message)| message)
    }
}
