//! Keeps frames from piling up in front of the answer to a key, and tells when pixels are too slow to move.

use std::time::{Duration, Instant};

pub const FRAME: Duration = Duration::from_millis(33);
const LOW_BANDWIDTH_FRAME: Duration = Duration::from_millis(66);
/// The link is slow once this many images in a row have each taken this long to send. Over ssh one is enough.
const SLOW_IMAGES: u8 = 3;
const SLOW_IMAGE: Duration = Duration::from_millis(150);
/// On a slow link an image holds up the next key, so it waits until the user has paused this long.
const REST: Duration = Duration::from_millis(400);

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
    pub reason: Reason,
    pub start: Instant,
    /// When its cells were ready, and the sending began.
    pub drawn: Instant,
    pub is_in_pixels: bool,
    pub saves_bytes: bool,
}

pub struct Pacer {
    next_frame: Instant,
    next_change: Instant,
    /// ssh buffers megabytes, so a write returns long before the frame is seen.
    /// Over ssh this is when the terminal is next asked whether it has taken a frame.
    next_question: Option<Instant>,
    retry: Duration,
    slow_images: u8,
}

impl Pacer {
    pub fn new() -> Self {
        let now = Instant::now();
        let next_question = std::env::var_os("SSH_TTY").and(Some(now));
        Self { next_frame: now, next_change: now, next_question, retry: FIRST_RETRY, slow_images: 0 }
    }

    pub fn is_link_slow(&self) -> bool {
        self.slow_images >= SLOW_IMAGES
    }

    /// A change that the user made may be drawn sooner than the next frame of a spin.
    pub fn wait(&self, reason: Reason) -> Duration {
        let due = match reason {
            Reason::Change => self.next_change,
            Reason::Refinement if self.is_link_slow() => self.next_frame + REST,
            Reason::Motion | Reason::Refinement => self.next_frame,
        };
        due.saturating_duration_since(Instant::now())
    }

    /// Sets when the next frame is due. Over ssh it first waits until the terminal has taken this one.
    pub fn await_receipt(&mut self, frame: &SentFrame) {
        let is_asked = self.next_question.is_some_and(|due| due <= Instant::now());
        // The terminal reports its cursor only after it has taken the frame.
        let has_answered = is_asked && crossterm::cursor::position().is_ok();
        if has_answered {
            self.retry = FIRST_RETRY;
        } else if is_asked {
            self.next_question = Some(Instant::now() + self.retry);
            self.retry = 4 * self.retry;
        }
        self.record(frame, Instant::now(), is_asked);
    }

    /// `is_confirmed` if the frame was `received` by the terminal, and not just by a buffer on the way.
    fn record(&mut self, frame: &SentFrame, received: Instant, is_confirmed: bool) {
        let interval = if frame.saves_bytes { LOW_BANDWIDTH_FRAME } else { FRAME };
        // A slow link is left idle half the time, so that a key mostly finds it free.
        self.next_frame = frame.start + interval.max(2 * (received - frame.start));
        self.next_change = frame.start + FRAME / 3;
        if frame.is_in_pixels && received - frame.drawn >= SLOW_IMAGE {
            self.slow_images = self.slow_images.saturating_add(if is_confirmed { SLOW_IMAGES } else { 1 });
        } else if frame.is_in_pixels && frame.reason != Reason::Change {
            // A change may have left the image as it was, and so proves nothing.
            self.slow_images = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn send(pacer: &mut Pacer, reason: Reason, is_in_pixels: bool, milliseconds: u64) -> bool {
        let start = Instant::now();
        let frame = SentFrame { reason, start, drawn: start, is_in_pixels, saves_bytes: false };
        pacer.record(&frame, start + Duration::from_millis(milliseconds), pacer.next_question.is_some());
        pacer.is_link_slow()
    }

    #[test]
    fn a_link_is_slow_after_several_slow_images_and_until_a_quick_one() {
        let pacer = &mut Pacer { next_question: None, ..Pacer::new() };
        let spin = [400, 400, 20, 400, 400, 400].map(|milliseconds| send(pacer, Reason::Motion, true, milliseconds));
        assert_eq!(spin, [false, false, false, false, false, true]);
        assert!(send(pacer, Reason::Motion, false, 5), "cells say nothing of images");
        assert!(send(pacer, Reason::Change, true, 5), "nor does an image that was not sent again");
        assert!(!send(pacer, Reason::Refinement, true, 20));
    }

    #[test]
    fn over_ssh_one_slow_image_is_enough() {
        assert!(send(&mut Pacer { next_question: Some(Instant::now()), ..Pacer::new() }, Reason::Change, true, 400));
    }
}
