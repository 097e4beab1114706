//! What detail levels and the low-bandwidth setting cost the picture.

use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui_viewport3d::{Lod, Quality, Rgb, Viewport3D};

use crate::contenders::{half_fast, ours, view};
use crate::paint::{self, CELL, decibels, squared_error};
use crate::subject::Subject;
use crate::timing::{Contender, PANE};

fn picture(draw: &mut Contender, frame: u32, pane: Rect) -> Buffer {
    let mut buffer = Buffer::empty(pane);
    draw(frame, &mut buffer);
    buffer
}

/// The PSNR in the worst of twelve views, for `half`, `fast` and for the default picture.
pub fn nearness_to_full_detail(view: &Viewport3D, pane: Rect) -> [f64; 2] {
    [half_fast, |view| view].map(|style| {
        let [mut auto, mut full] = [Lod::Auto, Lod::Off].map(|lod| ours(style(view.clone()).with_lod(lod)));
        let error = |frame| squared_error(&picture(&mut auto, frame, pane), &picture(&mut full, frame, pane));
        decibels((0..180).step_by(15).map(error).fold(0.0, f64::max))
    })
}

pub fn detail(subjects: &[Subject]) {
    println!("| Model | View | `half`, `fast` | `blocks`, `balanced` |\n| --- | --- | --- | --- |");
    for subject in subjects.iter().skip(1) {
        for fov in [60.0, 30.0, 8.0] {
            let [fast, balanced] = nearness_to_full_detail(&view(subject, fov), PANE);
            println!("| {} | {fov}° | {fast:.1} dB | {balanced:.1} dB |", subject.name);
        }
    }
}

/// The bytes of a frame, and its PSNR against a pixel render.
pub fn bytes(subjects: &[Subject]) {
    ratatui::crossterm::style::force_color_output(true);
    println!("| Model | Default | Low bandwidth |\n| --- | --- | --- |");
    for subject in subjects {
        let view = || view(subject, 60.0).with_background(Rgb::BLACK);
        let [(all, good), (few, worse)] = [false, true].map(|low| spin(ours(view().with_low_bandwidth(low)), view()));
        let name = &subject.name;
        let share = 100.0 * few / all;
        println!("| {name} | {all:.0} B, {good:.1} dB | {few:.0} B ({share:.0}%), {worse:.1} dB |");
    }
}

fn spin(mut draw: Contender, truth: Viewport3D) -> (f64, f64) {
    const FRAMES: u32 = 90;
    const CHECKS: u32 = 6;
    let mut truth = truth.with_quality(Quality::Best).with_lod(Lod::Off);
    let mut shown = picture(&mut draw, 0, PANE);
    let mut sent = Vec::new();
    let mut error = 0.0;
    for frame in 1..=FRAMES {
        let next = picture(&mut draw, frame, PANE);
        CrosstermBackend::new(&mut sent).draw(shown.diff(&next).into_iter()).expect("a vector takes all bytes");
        shown = next;
        if frame % (FRAMES / CHECKS) == 0 {
            crate::contenders::aim(&mut truth, frame);
            error += error_against(&shown, &mut truth);
        }
    }
    (sent.len() as f64 / f64::from(FRAMES), decibels(error / f64::from(CHECKS)))
}

/// Against a render with 8x16 pixels for each cell.
fn error_against(cells: &Buffer, truth: &mut Viewport3D) -> f64 {
    let image = truth.render_image(u32::from(PANE.width) * 8, u32::from(PANE.height) * 16);
    let mut total = 0.0;
    for at in PANE.positions() {
        for (pixel, color) in paint::pixels(&cells[at]).enumerate() {
            let x = usize::from(at.x) * 8 + pixel % CELL[0];
            let y = usize::from(at.y) * 16 + (2 * (pixel / CELL[0]) + 1) * 8 / CELL[1];
            let channels = color.unwrap_or_default().into_iter().zip(&image.rgba[4 * (y * image.width as usize + x)..]);
            total += channels.map(|(shown, &wanted)| f64::from(shown.abs_diff(wanted)).powi(2)).sum::<f64>();
        }
    }
    total / (cells.content.len() * CELL[0] * CELL[1] * 3) as f64
}
