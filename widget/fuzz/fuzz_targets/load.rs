//! Loads any bytes as each format, and draws what loads. libFuzzer also stops on a caught panic.

#![no_main]

use std::io::{Cursor, Write};

use ratatui_viewport3d::{ColorMap, Limits, Loader, Shading, Viewport3D};

const NAMES: [&str; 15] = [
    "a.obj", "a.stl", "a.ply", "a.gltf", "a.3mf", "a.dae", "a.urdf", "a.fbx", "a.drc", "a.off", "a.pcd", "a.las",
    "a.xyz", "a.gcode", "a.step",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let name = NAMES[bytes.len() % NAMES.len()];
    // Mutating an archive would test little but its checksums.
    let packed = (name == "a.3mf").then(|| package(bytes).expect("memory takes all bytes"));
    let limits = Limits::default().with_elements(20_000).with_instances(500).with_unpacked_bytes(4 << 20);
    // An OBJ file is its own material library, so one input reaches both parsers.
    let mut loader = Loader::new().with_limits(limits).with_companions(|_| Ok(bytes.to_vec()));
    if let Ok(model) = loader.load_bytes(packed.as_deref().unwrap_or(bytes), name) {
        let _ = (model.facts(), model.is_watertight());
        let attribute = model.attributes().first().map_or("", |attribute| attribute.name());
        let model = model.colored_by(attribute, ColorMap::viridis).unwrap_or(model.up_to_layer(2));
        let mut view = Viewport3D::new().with_shading(Shading::ALL[bytes.len() / NAMES.len() % Shading::ALL.len()]);
        let id = view.scene_mut().add(model);
        view.scene_mut().set_animation(id, 0, 0.7);
        let _ = view.render_image(8, 6);
    }
});

fn package(xml: &[u8]) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    archive.start_file("3D/3dmodel.model", stored)?;
    archive.write_all(xml)?;
    // The same input is the slicer's own file too.
    archive.start_file("Metadata/model_settings.config", stored)?;
    archive.write_all(xml)?;
    Ok(archive.finish()?.into_inner())
}
