//! Models in zip files.

use ratatui_viewport3d::load::LoadErrorKind::*;
use ratatui_viewport3d::{Archive, Format, Limits};

use crate::*;

fn saved(files: &[(&str, &[u8])]) -> (tempfile::TempDir, std::path::PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Pack.ZIP");
    std::fs::write(&path, threemf::zipped(files)).unwrap();
    (folder, path)
}

pub fn download() -> Vec<u8> {
    let library = b"newmtl paint\nmap_Kd C:\\art\\tiles.png";
    threemf::zipped(&[
        ("source/a.obj", obj::TEXTURED.as_bytes()),
        ("source/A.MTL", library),
        ("Textures/tiles.png", &png(PATTERN)),
    ])
}

#[test]
fn a_path_goes_through_a_zip_file_and_finds_its_companions_there() {
    let (folder, path) = saved(&[]);
    std::fs::write(&path, download()).unwrap();
    for model in [Model::load(path.join("source/a.obj")), Model::load(&path), Model::from_bytes(download())] {
        assert_eq!(quarters(model.unwrap()), PATTERN);
    }
    assert_eq!(Model::load(path.join("b.obj")).unwrap_err().kind(), Io);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1, "nothing is unpacked");
}

#[test]
fn nothing_in_a_zip_file_leads_out_of_it() {
    let text = obj::TEXTURED.replace("a.mtl", "../outside.mtl");
    let (folder, path) = saved(&[("../../a.obj", text.as_bytes()), ("__MACOSX/._a.obj", b"")]);
    std::fs::write(folder.path().join("outside.mtl"), "newmtl paint\nKd 1 0 0").unwrap();
    let names: Vec<_> = Archive::open(&path).unwrap().files().iter().map(|file| file.path.clone()).collect();
    assert_eq!(names, [std::path::Path::new("a.obj")]);
    assert_warns(&Model::load(path.join("a.obj")).unwrap(), "outside.mtl is left out");
}

#[test]
fn the_main_model_is_a_robot_or_the_largest_of_the_outermost() {
    let robot = r#"<robot name="r"><link name="l"><visual><geometry><mesh filename="package://kit/meshes/a.stl"/></geometry></visual></link></robot>"#;
    let mesh = stl::TEXT.as_bytes();
    let square = off::SQUARE.as_bytes();
    let (_folder, path) = saved(&[("kit-main/meshes/a.stl", mesh), ("kit-main/urdf/r.urdf", robot.as_bytes())]);
    let model = Model::load(path).unwrap();
    assert_eq!((model.format(), model.facts().triangles), (Some(Format::Urdf), 1));
    let model = Model::from_bytes(threemf::zipped(&[("a.off", square), ("b.stl", mesh), ("c/d.stl", &mesh.repeat(2))]))
        .unwrap();
    assert_warns(&model, "3 models, and this is b.stl");
    assert_refused("a.zip", threemf::zipped(&[("notes.txt", b"hello")]), NotAModel, "without a model");
}

#[test]
fn a_zip_file_that_holds_only_another_shows_that_ones_model() {
    let (_folder, path) = saved(&[("source/inner.zip", &download())]);
    for model in [Model::load(&path), Model::from_bytes(std::fs::read(&path).unwrap())] {
        assert_eq!(quarters(model.unwrap()), PATTERN);
    }
}

#[test]
fn sizes_are_checked_before_anything_is_unpacked() {
    let (_folder, path) = saved(&[("a.obj", &vec![b' '; 1 << 20])]);
    for limits in [Limits::default().with_file_bytes(100_000), Limits::default().with_unpacked_bytes(100_000)] {
        assert_eq!(Loader::new().with_limits(limits).load(path.join("a.obj")).unwrap_err().kind(), TooLarge);
    }
}
