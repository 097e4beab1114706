//! `viewport3d bench`: the time and the bytes of a spinning model's frames.

use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;
use ratatui_viewport3d::Screen;
use serde_json::json;

use super::output::table;
use super::picture::checked_cells;
use super::{input, scene};
use crate::cli::{Size, ViewOptions};

const WARM_UP_FRAMES: u32 = 3;

/// It ignores the terminal that it runs in, so that figures compare.
pub fn run(file: &Path, frames: u32, threads: u16, as_json: bool, options: &ViewOptions) -> Result<String> {
    let Size(width, height) = checked_cells(options.size.unwrap_or(Size(200, 60)))?;
    rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
    crossterm::style::force_color_output(true);
    let mut view = scene::figure(&input::load(file, &options.read)?, options, Screen::default())?
        .views
        .remove(0)
        .with_parallel(threads > 1);
    view.prepare();

    let area = Rect::new(0, 0, width, height);
    let mut shown = Buffer::empty(area);
    let mut next = Buffer::empty(area);
    let mut milliseconds = Vec::new();
    let mut bytes = 0;
    let mut sent = Vec::new();
    for frame in 0..WARM_UP_FRAMES + frames {
        next.reset();
        view.camera_mut().orbit(2f32.to_radians(), 0.0);
        let start = Instant::now();
        view.render(area, &mut next);
        let elapsed = start.elapsed();
        sent.clear();
        CrosstermBackend::new(&mut sent).draw(shown.diff(&next).into_iter())?;
        std::mem::swap(&mut shown, &mut next);
        if frame >= WARM_UP_FRAMES {
            milliseconds.push(elapsed.as_secs_f64() * 1000.0);
            bytes += sent.len();
        }
    }

    milliseconds.sort_by(f64::total_cmp);
    let percentile = |percent: usize| milliseconds[(milliseconds.len() * percent).div_ceil(100) - 1];
    let median = percentile(50);
    let p99 = percentile(99);
    let bytes = bytes / frames as usize;
    Ok(match as_json {
        true => format!(
            "{:#}\n",
            json!({ "frames": frames, "threads": threads, "median_ms": median, "p99_ms": p99, "bytes_per_frame": bytes })
        ),
        false => table(&[
            ("frames", format!("{frames} of {width}x{height} cells, {threads} thread(s)")),
            ("median", format!("{median:.3} ms")),
            ("99th percentile", format!("{p99:.3} ms")),
            ("bytes per frame", crate::text::count(bytes)),
        ]),
    })
}
