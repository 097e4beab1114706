//! The time of a frame.

use ratatui_viewport3d::{Lod, Quality};

use crate::contenders::{half_fast, ours, ratatui_3d, ratatui_3dmesh, view};
use crate::subject::Subject;
use crate::timing::race;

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
            let (name, triangles) = (&subject.name, subject.triangles);
            println!("| {name}{case} | {triangles} | {peer:.2} ms | {other_peer:.2} ms | {fast} | {balanced} |");
        }
    }
}

pub fn threads(subjects: &[Subject]) {
    if !cfg!(feature = "threads") {
        return println!("This needs the `threads` feature.");
    }
    println!("| Model | Quality | One thread | All threads |\n| --- | --- | --- | --- |");
    for subject in subjects {
        for quality in [Quality::Balanced, Quality::Best] {
            let contender = |parallel| ours(view(subject, 60.0).with_quality(quality).with_parallel(parallel));
            let [one, all] = race([false, true].map(contender));
            println!("| {} | {quality} | {one:.2} ms | {all:.2} ms, {:.2}x |", subject.name, one / all);
        }
    }
}
