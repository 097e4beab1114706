//! Estimates how fast the terminal takes bytes, and from that what it may be sent.

use std::time::Duration;

use ratatui_viewport3d::terminal::Link;

/// In bytes a second, as all rates here. It is assumed of a far terminal until it has been measured, and for good if it cannot be.
pub const ASSUMED_RATE: f64 = 100e3;
/// Below this a moving image takes over 150 ms, and even cells hold up the keys.
const SLOW_RATE: f64 = 500e3;
/// A key waits for the image that is on its way, and should show its effect within half a second.
const IMAGE_SECONDS: f64 = 0.3;
/// The time of a smaller frame is mostly noise.
const LEAST_CELL_BYTES: usize = 2_000;
/// A smaller frame may be only text, with an image that went as a file or not at all.
const LEAST_IMAGE_BYTES: usize = 16_000;
/// What a frame of cells still counts after the next.
const DECAY: f64 = 0.9;
/// The rate in force changes only when the estimate is off by this factor, since a new limit sends the image again.
const HYSTERESIS: f64 = 1.5;

/// What a frame may cost.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Allowance {
    /// Whether what moves is to be in cells, with low bandwidth.
    pub saves_bytes: bool,
    pub image_bytes: Option<usize>,
}

pub struct Throughput {
    link: Link,
    /// Decaying sums, over frames of cells.
    cell_bytes: f64,
    cell_seconds: f64,
    /// Of the last images. A terminal may be quick with text and slow with these, so cells never make up for them.
    image_rates: [Option<f64>; 3],
    rate_in_force: f64,
}

impl Throughput {
    pub fn new(link: Link) -> Self {
        let rate_in_force = if link == Link::Local { f64::INFINITY } else { ASSUMED_RATE };
        Self { link, cell_bytes: 0.0, cell_seconds: 0.0, image_rates: [None; 3], rate_in_force }
    }

    pub fn link(&self) -> Link {
        self.link
    }

    /// `took` is without the time of a round trip.
    pub fn record(&mut self, bytes: usize, took: Duration, has_image: bool) {
        let least_bytes = if has_image { LEAST_IMAGE_BYTES } else { LEAST_CELL_BYTES };
        if bytes < least_bytes || self.link == Link::Unmeasurable {
            return;
        }
        let seconds = took.as_secs_f64().max(1e-3);
        if has_image {
            // A terminal may take a while over any image, as xterm does over its first, which makes a small one look slow.
            let is_harmless = self.allowance().image_bytes.is_none() && seconds <= IMAGE_SECONDS;
            self.image_rates.rotate_left(1);
            self.image_rates[2] = Some(if is_harmless { f64::INFINITY } else { bytes as f64 / seconds });
        } else {
            self.cell_bytes = DECAY * self.cell_bytes + bytes as f64;
            self.cell_seconds = DECAY * self.cell_seconds + seconds;
        }
        let estimate = self.estimate();
        if estimate > self.rate_in_force * HYSTERESIS || estimate < self.rate_in_force / HYSTERESIS {
            self.rate_in_force = estimate;
        }
    }

    /// The best of the last images, so that one hiccup costs nothing. Until there are enough, a first guess stands among them.
    fn estimate(&self) -> f64 {
        let first_guess = match self.link {
            Link::Local => f64::INFINITY,
            _ if self.cell_seconds > 0.0 => self.cell_bytes / self.cell_seconds,
            _ => ASSUMED_RATE,
        };
        self.image_rates.iter().map(|rate| rate.unwrap_or(first_guess)).fold(0.0, f64::max)
    }

    pub fn allowance(&self) -> Allowance {
        let saves_bytes = self.rate_in_force < SLOW_RATE;
        // On this machine a busy terminal is better served by fewer frames.
        let is_limited = saves_bytes || self.link != Link::Local;
        Allowance { saves_bytes, image_bytes: is_limited.then_some((self.rate_in_force * IMAGE_SECONDS) as usize) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn send(throughput: &mut Throughput, kilobytes: usize, milliseconds: u64, has_image: bool) -> Allowance {
        throughput.record(kilobytes * 1000, Duration::from_millis(milliseconds), has_image);
        throughput.allowance()
    }

    #[test]
    fn a_far_terminal_is_slow_until_its_cells_show_otherwise() {
        let throughput = &mut Throughput::new(Link::Remote);
        let slow = Allowance { saves_bytes: true, image_bytes: Some(30_000) };
        assert_eq!(throughput.allowance(), slow);
        assert_eq!(send(throughput, 12, 100, false), slow);
        assert!(!send(&mut Throughput::new(Link::Remote), 12, 4, false).saves_bytes);
        assert_eq!(send(&mut Throughput::new(Link::Unmeasurable), 12, 4, false), slow);
    }

    #[test]
    fn text_beside_an_image_in_a_file_says_nothing_of_the_link() {
        let throughput = &mut Throughput::new(Link::Local);
        assert!((0..10).all(|_| !send(throughput, 4, 20, true).saves_bytes));
    }

    #[test]
    fn a_local_terminal_keeps_its_pixels_while_they_come_in_time() {
        let throughput = &mut Throughput::new(Link::Local);
        assert!((0..10).all(|_| send(throughput, 20, 200, true) == Allowance::default()));
        assert!(send(&mut Throughput::new(Link::Remote), 20, 200, true).saves_bytes);
    }

    #[test]
    fn a_terminal_that_is_slow_with_images_is_not_tried_again_because_cells_are_quick() {
        let throughput = &mut Throughput::new(Link::Local);
        let spin =
            [900, 900, 20, 900, 900, 900].map(|milliseconds| send(throughput, 90, milliseconds, true).saves_bytes);
        assert_eq!(spin, [false, false, false, false, false, true]);
        for _ in 0..1000 {
            assert_eq!(send(throughput, 20, 1, false), Allowance { saves_bytes: true, image_bytes: Some(30_000) });
        }
        assert!(send(throughput, 25, 250, true).saves_bytes, "an image that was cut to come in time proves nothing");
        assert!(!send(throughput, 25, 5, true).saves_bytes, "a small image has come quickly");
    }
}
