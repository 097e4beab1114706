//! The widget beside ratatui-3d and ratatui-3dmesh. `docs/performance.md` explains the tables.
//!
//! `cargo bench -- [--only SECTION] [MODEL...]`

mod bytes;
mod charts;
mod contenders;
mod costs;
#[path = "../../tests/support/paint.rs"]
mod paint;
mod pictures;
#[path = "../../tests/support/replay.rs"]
mod replay;
mod scenes;
mod speed;
mod subject;
mod timing;

use std::path::Path;

use self::subject::Subject;

type Section = fn(&[Subject]);

const SECTIONS: [(&str, Section); 13] = [
    ("peers", speed::beside_peers),
    ("scenes", |_| scenes::dashboards()),
    ("dense", |_| scenes::dense()),
    ("shadows", speed::shadows),
    ("pixels", speed::pixels),
    ("threads", speed::threads),
    ("detail", pictures::detail),
    ("bytes", bytes::cells_and_pixels),
    ("loading", costs::loading),
    ("live", |_| costs::live_points()),
    ("charts", |_| charts::live()),
    ("clouds", |_| costs::thinned_clouds()),
    ("scale", |_| costs::scale()),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` runs this too, without the flag and unoptimised.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let mut only = Vec::new();
    let mut subjects = Vec::new();
    let mut words = arguments.iter().filter(|argument| *argument != "--bench");
    while let Some(word) = words.next() {
        if word == "--only" {
            let named = words.next().filter(|word| SECTIONS.iter().any(|(name, _)| name == word));
            only.push(named.ok_or(format!("--only takes one of {:?}", SECTIONS.map(|(name, _)| name)))?.as_str());
        } else {
            // Cargo has changed to the crate's folder.
            subjects.push(Subject::load(&Path::new(&std::env::var("PWD").unwrap_or_default()).join(word))?);
        }
    }
    let folder = tempfile::tempdir()?;
    if subjects.is_empty() {
        for (name, around) in [("rock-6k.obj", 80), ("rock-70k.obj", 264), ("rock-1m.obj", 1054)] {
            subject::write_obj(&subject::rock(around), &folder.path().join(name))?;
            subjects.push(Subject::load(&folder.path().join(name))?);
        }
    }
    subjects.insert(0, Subject::new("cube", ratatui_viewport3d::Mesh::cube(1.0).into()));
    for (name, run) in SECTIONS.into_iter().filter(|(name, _)| only.is_empty() || only.contains(name)) {
        println!("\n## {name}\n");
        run(&subjects);
    }
    Ok(())
}
