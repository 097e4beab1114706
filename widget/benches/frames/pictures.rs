//! What detail levels cost the picture.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui_viewport3d::{Lod, Viewport3D};

use crate::contenders::{half_fast, ours, view};
use crate::paint::{decibels, squared_error};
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
