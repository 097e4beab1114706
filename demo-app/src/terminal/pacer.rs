//! Keeps frames from piling up in front of the answer to a key.

use std::time::{Duration, Instant};

use ratatui_viewport3d::TerminalProfile;
use ratatui_viewport3d::terminal::Link;

use super::throughput::{ASSUMED_RATE, Allowance, Throughput};

pub const FRAME: Duration = Duration::from_millis(33);
const LOW_BANDWIDTH_FRAME: Duration = Duration::from_millis(66);
/// On a slow link a finer picture holds up the next key, so it waits until the user has paused this long.
const REST: Duration = Duration::from_millis(400);
/// A multiplexer writes a picture anew, in up to this many times our bytes.
const MULTIPLEXER_GROWTH: f64 = 1.2;
/// zellij also sends the rest of each changed row: up to this many times our bytes, and so many for each cell of the window.
const ZELLIJ_GROWTH: usize = 8;
const ZELLIJ_BYTES_PER_CELL: usize = 5;
/// The share of the time for which unasked motion leaves an unmeasurable link idle.
const IDLE_SHARE: f64 = 0.1;

/// A terminal that has not reported its cursor in time is asked again after this long. Each miss costs two
/// seconds, so the wait grows fourfold with each in a row.
const FIRST_RETRY: Duration = Duration::from_secs(1);

/// Why a frame is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reason {
    /// The user or a worker changed something.
    Change,
    Motion,
    /// Nothing changed, but the last frame can be bettered.
    Refinement,
}

/// A frame that has been written.
pub struct SentFrame {
    pub start: Instant,
    /// When its cells were ready, and the sending began.
    pub drawn: Instant,
    pub bytes: usize,
    pub window_cells: usize,
    pub is_in_pixels: bool,
    /// Whether the user has asked for pixels, and so vouches for the link.
    pub insists_on_pixels: bool,
    pub saves_bytes: bool,
}

pub struct Pacer {
    throughput: Throughput,
    next_frame: Instant,
    next_change: Instant,
    /// When the terminal is next asked whether it has taken a frame; `None` if it cannot tell. A write returns long
    /// before that: ssh buffers megabytes, and xterm reads no key while it has output left.
    next_question: Option<Instant>,
    retry: Duration,
    is_in_zellij: bool,
    /// The quickest answer so far.
    round_trip: Option<Duration>,
}

impl Pacer {
    pub fn new(profile: &TerminalProfile) -> Self {
        let mut pacer = Self::for_link(profile.link());
        pacer.follow(profile);
        pacer
    }

    fn for_link(link: Link) -> Self {
        let now = Instant::now();
        let throughput = Throughput::new(link);
        Self {
            throughput,
            next_frame: now,
            next_change: now,
            next_question: None,
            retry: FIRST_RETRY,
            is_in_zellij: false,
            round_trip: None,
        }
    }

    /// Starts over if the link is another.
    pub fn follow(&mut self, profile: &TerminalProfile) {
        if profile.link() != self.throughput.link() {
            *self = Self::for_link(profile.link());
        }
        self.is_in_zellij = profile.name() == "zellij";
        if profile.reports_cursor() && self.next_question.is_none() {
            let start = Instant::now();
            self.next_question = Some(start);
            self.round_trip = self.await_answer().then(|| start.elapsed());
        }
    }

    pub fn allowance(&self) -> Allowance {
        self.throughput.allowance()
    }

    /// A change that the user made may be drawn sooner than the next frame of a spin.
    pub fn wait(&self, reason: Reason) -> Duration {
        let due = match reason {
            Reason::Change => self.next_change,
            Reason::Refinement if self.allowance().saves_bytes => self.next_frame + REST,
            Reason::Motion | Reason::Refinement => self.next_frame,
        };
        due.saturating_duration_since(Instant::now())
    }

    /// Waits until the terminal has taken the frame, if it can tell, and sets when the next is due.
    pub fn await_receipt(&mut self, frame: &SentFrame) {
        if self.await_answer() {
            let took = frame.drawn.elapsed();
            self.round_trip = Some(self.round_trip.map_or(took, |least| least.min(took)));
        }
        self.record(frame, Instant::now());
    }

    /// The terminal reports its cursor only after it has taken all that came before.
    fn await_answer(&mut self) -> bool {
        if self.next_question.is_none_or(|due| due > Instant::now()) {
            return false;
        }
        let has_answered = crossterm::cursor::position().is_ok();
        if has_answered {
            self.retry = FIRST_RETRY;
        } else {
            self.next_question = Some(Instant::now() + self.retry);
            self.retry = 4 * self.retry;
        }
        has_answered
    }

    /// About what a multiplexer makes of the frame.
    fn bytes_passed_on(&self, frame: &SentFrame) -> f64 {
        let whole_rows = (ZELLIJ_GROWTH * frame.bytes).min(ZELLIJ_BYTES_PER_CELL * frame.window_cells);
        MULTIPLEXER_GROWTH * frame.bytes as f64 + if self.is_in_zellij { whole_rows as f64 } else { 0.0 }
    }

    fn record(&mut self, frame: &SentFrame, received: Instant) {
        let round_trip = self.round_trip.unwrap_or_default();
        self.throughput.record(frame.bytes, (received - frame.drawn).saturating_sub(round_trip), frame.is_in_pixels);
        let interval = if frame.saves_bytes { LOW_BANDWIDTH_FRAME } else { FRAME };
        // The link and the terminal are left idle half the time, so that a key mostly finds them free.
        let idle = (received - frame.start).saturating_sub(round_trip);
        self.next_frame = (frame.start + interval).max(received + idle);
        self.next_change = frame.start + FRAME / 3;
        if self.throughput.link() == Link::Unmeasurable && !(frame.is_in_pixels && frame.insists_on_pixels) {
            let sending = Duration::from_secs_f64(self.bytes_passed_on(frame) / ASSUMED_RATE);
            self.next_frame = self.next_frame.max(frame.drawn + sending.div_f64(1.0 - IDLE_SHARE));
            self.next_change = self.next_change.max(frame.drawn + sending);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// When the next frame of a spin and the next change are due, in milliseconds after a frame's start.
    fn due_after(link: Link, bytes: usize, milliseconds: u64) -> [u128; 2] {
        let start = Instant::now();
        let mut pacer = Pacer::for_link(link);
        let frame = SentFrame {
            start,
            drawn: start,
            bytes,
            window_cells: 12_000,
            is_in_pixels: false,
            insists_on_pixels: false,
            saves_bytes: false,
        };
        pacer.record(&frame, start + Duration::from_millis(milliseconds));
        [pacer.next_frame, pacer.next_change].map(|due| (due - start).as_millis())
    }

    #[test]
    fn a_measured_link_is_left_idle_half_the_time() {
        assert_eq!(due_after(Link::Remote, 10_000, 100), [200, 11]);
        assert_eq!(due_after(Link::Local, 10_000, 2), [33, 11]);
    }

    #[test]
    fn an_unmeasurable_link_is_never_sent_more_than_it_is_assumed_to_take() {
        let [motion, change] = due_after(Link::Unmeasurable, 20_000, 1);
        assert!(change >= 200 && motion > change, "{motion} and {change} ms for 20 kB");
    }
}
