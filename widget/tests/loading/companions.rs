//! Which files a model may name, and how they are found.

use std::path::Path;

use crate::*;

pub fn tree(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let root = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        std::fs::create_dir_all(root.path().join(name).parent().unwrap()).unwrap();
        std::fs::write(root.path().join(name), bytes).unwrap();
    }
    root
}

/// Loads `kit/source/a.obj` with this name for its texture.
fn naming(root: &Path, texture: &[u8], mut loader: Loader) -> Model {
    let folder = root.join("kit/source");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("a.obj"), obj::TEXTURED).unwrap();
    std::fs::write(folder.join("a.mtl"), [b"newmtl paint\nmap_Kd ", texture].concat()).unwrap();
    loader.load(folder.join("a.obj")).unwrap()
}

#[test]
fn a_model_reads_from_its_own_folder_and_project() {
    for (place, name) in [("kit/source/deep/a.png", "deep/a.png"), ("kit/Textures/a.png", "../Textures/a.png")] {
        let root = tree(&[(place, &png(PATTERN))]);
        assert_eq!(naming(root.path(), name.as_bytes(), Loader::new()).facts().textures, 1, "{name}");
    }
    let package = tree(&[("kit/package.xml", b""), ("kit/looks/a.png", &png(PATTERN))]);
    assert_eq!(naming(package.path(), b"../looks/a.png", Loader::new()).facts().textures, 1);
}

#[test]
fn any_other_file_is_named_and_not_read_unless_its_folder_is_allowed() {
    let root = tree(&[("kit/private/a.png", &png(PATTERN)), ("kit/source/notes", b""), ("kit/textures/notes", b"")]);
    let secret = root.path().join("kit/private/a.png");
    let absolute = secret.to_str().unwrap();
    let url = format!("file:///{}", absolute.trim_start_matches('/').replace('\\', "/"));
    #[cfg(unix)]
    std::os::unix::fs::symlink(&secret, root.path().join("kit/source/link.png")).unwrap();
    let names = [
        "../private/a.png",
        "../textures/../private/a.png",
        absolute,
        &url,
        #[cfg(unix)]
        "link.png",
    ];
    for name in names {
        let model = naming(root.path(), name.as_bytes(), Loader::new());
        assert_eq!((model.facts().textures, model.companions().len()), (0, 1), "{name}");
        assert_warns(&model, "--allow-folder");
        assert!(model.warnings_with_kinds().all(|warning| !warning.message.contains(r"\\?\")), "{name}");
        let allowing = Loader::new().with_allowed_folder(secret.parent().unwrap());
        assert_eq!(naming(root.path(), name.as_bytes(), allowing).facts().textures, 1, "{name}");
    }
}

#[test]
fn a_folder_is_no_package_just_because_a_robot_calls_it_one() {
    for name in ["package://private/a.stl", "package://robot/../private/a.stl", "package://gone/private/a.stl"] {
        let robot = urdf::ARM.replace(r#"<sphere radius="0.1"/>"#, &format!(r#"<mesh filename="{name}"/>"#));
        let root = tree(&[("robot/a.urdf", robot.as_bytes()), ("private/a.stl", stl::TEXT.as_bytes())]);
        let model = Model::load(root.path().join("robot/a.urdf")).unwrap();
        assert!(model.companions().is_empty() && model.omissions()[0].contains("--allow-folder"), "{name}");
    }
}

#[test]
fn an_accent_is_found_however_it_is_written() {
    let [composed, apart] = ["caf\u{e9}.png", "cafe\u{301}.png"];
    for (stored, named) in [(composed, apart.as_bytes()), (apart, "CAF\u{c9}.png".as_bytes()), (apart, b"caf\xe9.png")]
    {
        let root = tree(&[(&format!("kit/source/{stored}"), &png(PATTERN))]);
        assert_eq!(naming(root.path(), named, Loader::new()).facts().textures, 1, "{named:?}");
        let library = [b"newmtl paint\nmap_Kd ", named].concat();
        let zip = threemf::zipped(&[("a.obj", obj::TEXTURED.as_bytes()), ("a.mtl", &library), (stored, &png(PATTERN))]);
        assert_eq!(Model::from_bytes(zip).unwrap().facts().textures, 1, "{named:?}");
    }
}
