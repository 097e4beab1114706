//! The time of a frame.

use std::hint::black_box;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui_viewport3d::screen::PixelProtocol;
use ratatui_viewport3d::{Glyphs, Lod, Quality, Screen, Viewport3D};

use crate::contenders::{aim, half_fast, ours, ratatui_3d, ratatui_3dmesh, view};
use crate::subject::Subject;
use crate::timing::{Contender, PANE, race};

/// A model of this many triangles is also drawn in full, and zoomed in.
const LARGE: usize = 500_000;

pub fn beside_peers(subjects: &[Subject]) {
    println!("| Model | Triangles | ratatui-3d | ratatui-3dmesh | `half`, `fast` | `blocks`, `balanced` |");
    println!("| --- | --- | --- | --- | --- | --- |");
    for subject in subjects {
        let cases = [("", 60.0, Lod::Auto), (", `--lod off`", 60.0, Lod::Off), (", 8° of view", 8.0, Lod::Auto)];
        for (case, fov, lod) in cases.into_iter().take(if subject.triangles >= LARGE { 3 } else { 1 }) {
            let view = || view(subject, fov).with_lod(lod);
            let [peer, other_peer, fast, balanced] =
                race([ratatui_3d(subject, fov), ratatui_3dmesh(subject, fov), ours(half_fast(view())), ours(view())]);
            let [fast, balanced] = [fast, balanced].map(|time| format!("{time:.2} ms, {:.1}x", peer / time));
            let name = &subject.name;
            let triangles = subject.triangles;
            println!("| {name}{case} | {triangles} | {peer:.2} ms | {other_peer:.2} ms | {fast} | {balanced} |");
        }
    }
}

/// The time with shadows, over that without.
pub fn shadows(subjects: &[Subject]) {
    println!("| Model | Default picture | With the grid | `half`, `fast` | `render_image` | With the grid |");
    println!("| --- | --- | --- | --- | --- | --- |");
    let kinds: [fn(Viewport3D) -> Contender<'static>; 5] = [
        ours,
        |view| ours(view.with_grid(true)),
        |view| ours(half_fast(view)),
        image,
        |view| image(view.with_grid(true)),
    ];
    for subject in subjects {
        let costs = kinds.map(|contender| {
            let [without, with] =
                race([false, true].map(|shadows| contender(view(subject, 60.0).with_shadows(shadows))));
            format!("{:.2}x", with / without)
        });
        println!("| {} | {} |", subject.name, costs.join(" | "));
    }
}

/// Pixels for the cells of the usual pane.
const CELL: [u16; 2] = [8, 16];

fn in_pixels(view: Viewport3D, protocol: PixelProtocol) -> Viewport3D {
    view.with_screen(Screen::default().with_glyphs(Glyphs::Pixels).with_pixels(protocol, CELL))
}

fn image(mut view: Viewport3D) -> Contender<'static> {
    Box::new(move |frame, _| {
        aim(&mut view, frame);
        black_box(view.render_image((PANE.width * CELL[0]).into(), (PANE.height * CELL[1]).into()));
    })
}

pub fn pixels(subjects: &[Subject]) {
    println!("| Model | `render_image` | kitty | Sixel | iTerm2 |\n| --- | --- | --- | --- | --- |");
    for subject in subjects {
        let [kitty, sixel, iterm2] = [PixelProtocol::Kitty, PixelProtocol::Sixel, PixelProtocol::Iterm2]
            .map(|protocol| ours(in_pixels(view(subject, 60.0), protocol)));
        let times = race([image(view(subject, 60.0)), kitty, sixel, iterm2]);
        println!("| {} | {} |", subject.name, times.map(|time| format!("{time:.1} ms")).join(" | "));
    }
}

pub fn threads(subjects: &[Subject]) {
    println!("| Model | Default picture | `best` | 400x120 cells | `render_image` |\n| --- | --- | --- | --- | --- |");
    let best = |view: Viewport3D| ours(view.with_quality(Quality::Best));
    let large = |view: Viewport3D| -> Contender {
        let mut draw = ours(view);
        let mut buffer = Buffer::empty(Rect::new(0, 0, 2 * PANE.width, 2 * PANE.height));
        Box::new(move |frame, _| draw(frame, &mut buffer))
    };
    for subject in subjects {
        let gains = [ours, best, large, image].map(|contender| {
            let [one, all] = race([false, true].map(|parallel| contender(view(subject, 60.0).with_parallel(parallel))));
            format!("{all:.2} ms, {:.2}x", one / all)
        });
        println!("| {} | {} |", subject.name, gains.join(" | "));
    }
}
