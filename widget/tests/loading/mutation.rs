//! Damaged files give a model that can be drawn, or an error; never a panic.
//!
//! For a long run, set `MUTATION_ROUNDS`.

use fastrand::Rng;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;
use ratatui_viewport3d::{ColorMap, Format, Limits};

use crate::*;

const NUMBERS: [&str; 12] =
    ["0", "1", "2", "3", "7", "-1", "255", "65536", "4294967295", "1e39", "1e-45", "18446744073709551615"];

fn mutated(random: &mut Rng, original: &[u8]) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..random.usize(1..4) {
        let start = random.usize(..=bytes.len());
        let end = bytes.len().min(start + random.usize(..24));
        match random.u8(..10) {
            0 => bytes.truncate(start),
            1 => drop(bytes.drain(start..end)),
            2 => drop(bytes.splice(start..start, bytes[start..end].to_vec())),
            3 | 4 => bytes[start..end].iter_mut().take(random.usize(1..5)).for_each(|byte| *byte = random.u8(..)),
            // Most damage that gets past a parser is a wrong number.
            _ => {
                let first = start + bytes[start..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
                let last = first + bytes[first..].iter().take_while(|byte| byte.is_ascii_digit()).count();
                bytes.splice(first..last, NUMBERS[random.usize(..NUMBERS.len())].bytes());
            }
        }
    }
    bytes
}

/// Returns whether it loaded.
fn survives(name: &str, bytes: &[u8], library: &[u8], seed: u64) -> bool {
    let read = |name: &str| Ok(if name.ends_with("png") { png(PATTERN) } else { library.to_vec() });
    match Loader::new()
        .with_limits(Limits::default().with_elements(100_000))
        .with_companions(read)
        .load_bytes(bytes, name)
    {
        Ok(model) => {
            assert!(!model.is_watertight() || model.facts().triangles > 1, "{name}, seed {seed}");
            let attribute = model.attributes().last().map_or("", |attribute| attribute.name());
            let model = model
                .colored_by(attribute, ColorMap::viridis)
                .or(model.colored_by_height(Up::Z, ColorMap::turbo))
                .ok()
                .filter(|_| seed.is_multiple_of(4))
                .unwrap_or(model);
            let mut view = Viewport3D::new().with_shading(Shading::ALL[seed as usize % Shading::ALL.len()]);
            let id = view.scene_mut().add(model);
            view.scene_mut().set_animation(id, 0, 0.7);
            let area = Rect::new(0, 0, 12, 4);
            view.render(area, &mut Buffer::empty(area));
            true
        }
        Err(error) => {
            assert!(!error.message().contains("panicked"), "{name}, seed {seed}");
            false
        }
    }
}

#[track_caller]
fn assert_survives(name: &str, mut attempt: impl FnMut(&mut Rng) -> (Vec<u8>, Vec<u8>)) {
    let rounds = std::env::var("MUTATION_ROUNDS").map_or(2000, |rounds| rounds.parse().unwrap());
    let loads = |&seed: &u64| {
        let (bytes, library) = attempt(&mut Rng::with_seed(seed));
        survives(name, &bytes, &library, seed)
    };
    assert!((0..rounds).filter(loads).count() > 10, "too few mutations of {name} got past the parser");
}

const LIBRARY: &[u8] = b"newmtl paint\nKd 1 0.5 0\nNs 20\nd 0.5\nmap_Kd -o 0 1 -s 2 2 a.png\n";

#[test]
fn every_format_survives() {
    for (format, bytes) in any_format::one_of_each().into_iter().filter(|(format, _)| *format != Format::ThreeMf) {
        assert_survives(&format!("a.{format}"), |random| (mutated(random, &bytes), LIBRARY.into()));
    }
}

#[test]
fn material_libraries_survive() {
    assert_survives("a.obj", |random| (obj::TEXTURED.into(), mutated(random, LIBRARY)));
}

#[test]
fn a_3mf_survives_inside_and_outside_its_archive() {
    for xml in [threemf::colored(), threemf::layered(), threemf::lattice()] {
        assert_survives("a.3mf", |random| (threemf::package(mutated(random, xml.as_bytes())), Vec::new()));
    }
    let archive = threemf::package(threemf::colored());
    assert_survives("a.3mf", |random| (mutated(random, &archive), Vec::new()));
}

#[test]
fn zip_files_and_long_runs_of_obj_lines_survive() {
    let archive = zips::download();
    let strip = obj::strip(6);
    assert_survives("a.zip", |random| (mutated(random, &archive), LIBRARY.into()));
    assert_survives("a.obj", |random| (mutated(random, strip.as_bytes()), LIBRARY.into()));
}
