//! Times several things in turns, so that a noisy machine slows them all alike.

use std::hint::black_box;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

pub const PANE: Rect = Rect::new(0, 0, 200, 60);

/// Draws the frame with this number into the buffer.
pub type Contender<'a> = Box<dyn FnMut(u32, &mut Buffer) + 'a>;

/// A full turn at 2 degrees a frame is this many rounds of this many frames.
const ROUNDS: u32 = 18;
const FRAMES_IN_A_ROUND: u32 = 10;
/// A slow contender draws fewer frames in each round.
const ROUND: Duration = Duration::from_millis(60);

pub fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let result = black_box(work());
    let elapsed = start.elapsed();
    drop(result);
    elapsed.as_secs_f64() * 1000.0
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// The median frame of each contender, in milliseconds.
pub fn race<const N: usize>(mut contenders: [Contender; N]) -> [f64; N] {
    let mut buffer = Buffer::empty(PANE);
    let mut times = [const { Vec::new() }; N];
    for round in 0..ROUNDS {
        for (draw, times) in contenders.iter_mut().zip(&mut times) {
            let start = Instant::now();
            for frame in (0..FRAMES_IN_A_ROUND).take_while(|&frame| frame == 0 || start.elapsed() < ROUND) {
                buffer.reset();
                times.push(milliseconds(|| draw(round * FRAMES_IN_A_ROUND + frame, &mut buffer)));
            }
        }
    }
    times.map(median)
}
