//! What holds for every format.

use std::ops::ControlFlow;

use ratatui_viewport3d::load::LoadErrorKind::*;
use ratatui_viewport3d::{Format, Limits};

use crate::{warnings, *};

pub fn one_of_each() -> [(Format, Vec<u8>); 24] {
    [
        (Format::Obj, obj::TEXTURED.into()),
        (Format::Stl, stl::TEXT.into()),
        (Format::Stl, stl::binary("", 1, 0)),
        (Format::Ply, ply::square().into()),
        (Format::Ply, ply::binary(false)),
        (Format::Gltf, gltf::Document::rich().text().into()),
        (Format::Gltf, gltf::Document::rich().glb()),
        (Format::ThreeMf, threemf::package(threemf::colored())),
        (Format::Collada, collada::square().into()),
        (Format::Urdf, urdf::ARM.into()),
        (Format::Gltf, gltf_extensions::meshopt().glb()),
        (Format::Fbx, fbx::skinned().into()),
        (Format::Draco, draco::square(true)),
        (Format::Off, off::SQUARE.into()),
        (Format::Pcd, clouds::pcd_text().into()),
        (Format::Pcd, clouds::pcd_binary(false)),
        (Format::Pcd, clouds::pcd_binary(true)),
        (Format::Las, clouds::las(true, false, 255)),
        (Format::Las, clouds::las(false, true, 255)),
        (Format::Xyz, clouds::pts().into()),
        (Format::Xyz, tables::PTX.into()),
        (Format::Gcode, gcode::PRINT.into()),
        (Format::Gcode, gcode::binary(false)),
        (Format::Step, step::washer().into()),
    ]
}

#[test]
fn the_format_is_told_from_the_bytes() {
    for (format, bytes) in one_of_each() {
        assert_eq!(Model::from_bytes(bytes).unwrap().format(), Some(format));
    }
}

#[test]
fn impostors_are_called_what_they_are() {
    for name in Format::ALL.iter().map(|format| format!("a.{format}")) {
        assert_refused(&name, "", NotAModel, "empty");
        assert_refused(
            &name,
            "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n",
            NotAModel,
            "Git LFS",
        );
        assert_refused(&name, "<!DOCTYPE html><html></html>", NotAModel, "web page");
    }
    assert_refused("a.obj", b"\x64\x86\x03\0\0\0\0\0.text\0\0\0", NotAModel, "compiler");
}

#[test]
fn limits_and_cancelling_hold() {
    for (format, bytes) in one_of_each() {
        for limits in [Limits::default().with_file_bytes(20), Limits::default().with_elements(0)] {
            assert_eq!(
                Loader::new().with_limits(limits).load_bytes(&bytes, "").unwrap_err().kind(),
                TooLarge,
                "{format}"
            );
        }
        let cancelled = Loader::new().with_progress(|_| ControlFlow::Break(())).load_bytes(&bytes, "");
        assert_eq!(cancelled.unwrap_err().kind(), Cancelled, "{format}");
    }
    let mut loader = Loader::new().with_limits(Limits::default().with_texture_pixels(3));
    assert_warns(&loader.load_bytes(gltf::Document::rich().glb(), "").unwrap(), "4 pixels");
}

#[test]
fn bytes_touch_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let library = folder.path().join("a.mtl");
    std::fs::write(&library, "newmtl paint\nKd 1 0 0\n").unwrap();
    let text = obj::TEXTURED.replace("a.mtl", &library.to_string_lossy());
    let path = folder.path().join("a.obj");
    std::fs::write(&path, &text).unwrap();
    assert!(Model::load(&path).unwrap().materials()[0].color().is_some(), "the library is there to be found");
    let model = Loader::new().load_bytes(text, path).unwrap();
    assert_eq!((model.materials()[0].color(), model.companions().len()), (None, 0));
}

#[test]
fn a_path_that_is_no_file_is_an_error_with_its_name() {
    let folder = tempfile::tempdir().unwrap();
    for path in [folder.path().to_owned(), folder.path().join("gone.obj")] {
        let error = Model::load(&path).unwrap_err();
        assert_eq!((error.kind(), error.path()), (Io, Some(path.as_path())));
    }
}

#[test]
fn text_from_files_cannot_act_on_a_terminal() {
    let model =
        load_among("a.obj", obj::TEXTURED.replace("paint", "\x1b[2J").replace("a.mtl", "\x1b]0;x\u{9c}"), &[]).unwrap();
    let error = load_among("\x1b[2J.obj", "v \u{9b}2J 0 0\n", &[]).unwrap_err();
    for text in [warnings(&model)[0], model.materials()[0].name(), &error.to_string()] {
        assert!(text.contains('\u{fffd}') && !text.contains(char::is_control), "{text:?}");
    }
}

#[test]
fn a_decoders_words_are_told_once_and_tell_errors_apart() {
    use std::error::Error;

    let broken = r#"{"asset": {"version": "2.0"}, "nodes": ]}"#;
    let error = load_among("a.gltf", broken, &[]).unwrap_err();
    assert!(error.to_string().contains("expected value") && error.source().is_none(), "{error}");
    assert_eq!(error, load_among("a.gltf", broken, &[]).unwrap_err());
    assert_ne!(error, load_among("a.gltf", r#"{"asset": {"version": "2.0"} "nodes": []}"#, &[]).unwrap_err());
}

#[test]
fn text_that_is_padded_to_a_block_reads_as_without() {
    for (format, mut bytes) in one_of_each().into_iter().filter(|(_, bytes)| !bytes.contains(&0)) {
        let clean = Model::from_bytes(&bytes).unwrap();
        bytes.resize((bytes.len() + 1).next_multiple_of(4096), 0);
        let padded = Model::from_bytes(&bytes).unwrap();
        assert_eq!((padded.facts(), warnings(&padded)), (clean.facts(), warnings(&clean)), "{format}");
    }
}

#[test]
fn a_stray_vertex_costs_a_survey_no_detail() {
    for stray in ["0 0 0", "1 2 3"] {
        let rows = [stray, "600000.01 7000000.01 9", "600000.11 7000000.01 9", "600000.01 7000000.21 9"];
        let lines = |start: &str| rows.map(|row| format!("{start}{row}\n")).concat();
        let ply = "ply\nformat ascii 1.0\nelement vertex 4\nproperty double x\nproperty double y\nproperty double z\n\
                   element face 1\nproperty list uchar int vertex_indices\nend_header\n";
        for (name, text) in [
            ("a.obj", lines("v ") + "f 2 3 4\n"),
            ("a.off", format!("OFF\n4 1 0\n{}3 1 2 3\n", lines(""))),
            ("a.ply", format!("{ply}{}3 1 2 3\n", lines(""))),
        ] {
            assert_eq!(shape(&load(name, text)).1, 0.01, "{name} after {stray}");
        }
        let clouds = [lines(""), lines("").replace(".11", ".31")].map(|text| load("a.xyz", text));
        let distance = ratatui_viewport3d::Inspector::new().compare(&clouds[0], &clouds[1]).unwrap().max_distance;
        assert!((distance - 0.2).abs() < 1e-6, "{distance}");
    }
}
