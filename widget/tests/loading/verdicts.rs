//! A check or a comparison covers the whole file, and speaks of objects, not of numbers.

use ratatui_viewport3d::inspect::{Comparison, Report};
use ratatui_viewport3d::{Archive, Inspector};

use crate::*;

const FACES: [[usize; 4]; 6] = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3]];

pub fn check(model: &Model) -> Report {
    Inspector::new().check(model).unwrap()
}

fn compare(before: &Model, after: &Model) -> Comparison {
    Inspector::new().compare(before, after).unwrap()
}

/// The corners and the triangles of cubes, each with its least corner and its side.
fn cubes(cubes: &[([f64; 3], f64)]) -> (Vec<[f64; 3]>, Vec<[usize; 3]>) {
    let corner = |(low, side): ([f64; 3], f64), number: usize| {
        [0, 1, 2].map(|axis| low[axis] + side * (number >> axis & 1) as f64)
    };
    let triangles = |cube: usize| {
        FACES.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).map(move |it| it.map(|it| 8 * cube + it))
    };
    (
        cubes.iter().flat_map(|&cube| (0..8).map(move |number| corner(cube, number))).collect(),
        (0..cubes.len()).flat_map(triangles).collect(),
    )
}

fn object(id: u32, solids: &[([f64; 3], f64)]) -> String {
    let (corners, triangles) = cubes(solids);
    let vertices: String = corners.iter().map(|[x, y, z]| format!("<vertex x='{x}' y='{y}' z='{z}'/>")).collect();
    let triangles: String =
        triangles.iter().map(|[a, b, c]| format!("<triangle v1='{a}' v2='{b}' v3='{c}'/>")).collect();
    format!("<object id='{id}'><mesh><vertices>{vertices}</vertices><triangles>{triangles}</triangles></mesh></object>")
}

fn threemf(unit: &str, objects: &str, config: (&str, &str)) -> Model {
    let text = threemf::model(unit, objects, "<item objectid='1'/>");
    load_among("a.3mf", threemf::zipped(&[("3D/3dmodel.model", text.as_bytes()), (config.0, config.1.as_bytes())]), &[])
        .unwrap()
}

fn obj(solids: &[([f64; 3], f64)]) -> String {
    let (corners, triangles) = cubes(solids);
    let vertices = corners.iter().map(|[x, y, z]| format!("v {x} {y} {z}\n"));
    vertices.chain(triangles.iter().map(|[a, b, c]| format!("f {} {} {}\n", a + 1, b + 1, c + 1))).collect()
}

const CUBE: ([f64; 3], f64) = ([0.0; 3], 1.0);
const NO_CONFIG: (&str, &str) = ("notes", "");

#[test]
fn nothing_with_a_piece_left_out_is_sound_or_identical() {
    let cube = obj(&[CUBE]);
    let damaged = object(1, &[CUBE]) + &object(2, &[CUBE]).replace("v1='0'", "v1='99'");
    let robot = urdf::ARM.replace(r#"<sphere radius="0.1"/>"#, r#"<mesh filename="gone.stl"/>"#);
    let kit = threemf::zipped(&[("a.obj", cube.repeat(2).as_bytes()), ("lid.obj", cube.as_bytes())]);
    for (model, piece) in [
        (threemf("meter", &damaged, NO_CONFIG), "vertex 99"),
        (load_among("a.urdf", robot, &[]).unwrap(), "gone.stl"),
        (load_among("a.obj", cube.clone() + "surf 0 1 0 1 1 2 3 4\n", &[]).unwrap(), "surf"),
        (load_among("a.zip", kit, &[]).unwrap(), "lid.obj"),
    ] {
        let report = check(&model);
        let comparison = compare(&model, &model);
        assert!(!report.is_sound() && report.omissions()[0].contains(piece), "{piece}");
        assert!(!comparison.identical && !comparison.differs() && comparison.omissions()[1].contains(piece), "{piece}");
    }
    let unpainted = load_among("a.obj", format!("mtllib gone.mtl\n{cube}"), &[]).unwrap();
    assert!(
        unpainted.warnings_with_kinds().len() == 1
            && check(&unpainted).is_sound()
            && compare(&unpainted, &unpainted).identical
    );
}

#[test]
fn a_zip_file_lists_its_models_and_no_other_text() {
    let cube = obj(&[CUBE]);
    let files: [(&str, &[u8]); 4] = [
        ("read me.txt", b"Print 2 of 3 at 0.2"),
        ("scan.csv", b"x,y,z\n1,2,3\n"),
        ("a.obj", cube.as_bytes()),
        (".b.obj", b""),
    ];
    let archive = Archive::from_bytes(threemf::zipped(&files), "kit.zip").unwrap();
    let models = archive.models().into_iter().map(|file| Loader::new().load_archived(&archive, &file.path).unwrap());
    assert!(models.map(|model| shape(&model).0).eq([[12, 0, 0], [0, 0, 1]]));
}

#[test]
fn units_and_up_axes_that_both_files_state_are_brought_together() {
    let sized = |unit: &str, side: f64| threemf(unit, &object(1, &[([0.0; 3], side)]), NO_CONFIG);
    let inch = sized("inch", 1.0);
    let millimeter = sized("millimeter", 1.0);
    assert!(compare(&inch, &sized("millimeter", 25.4)).identical);
    assert!((compare(&millimeter, &inch).max_distance - 24.4 * 3f64.sqrt()).abs() < 1e-4);
    assert!(compare(&inch, &load("a.obj", obj(&[CUBE]))).identical, "OBJ states neither");

    let lying = load("a.dae", collada::square());
    let y_up = collada::square().replace("Z_UP", "Y_UP");
    assert!(compare(&lying, &load("a.dae", &y_up)).differs());
    assert!(compare(&lying, &load("a.dae", y_up.replace("1 1 0 0 1 0<", "1 0 -1 0 0 -1<"))).identical);

    let skinned = load("a.fbx", fbx::skinned()).at_time(0, 1.0).converted_like(&millimeter);
    assert!((skinned.facts().bounds.unwrap()[1][0] - 50.8).abs() < 1e-4, "a skin goes along");
}

#[test]
fn negative_volumes_are_compared_and_checked_but_not_drawn() {
    let solids = |x: f64| [([0.0; 3], 9.0), ([x, 1.0, 8.5], 1.0)];
    let prusa = |x: f64, kind: &str| {
        let config = format!(
            "<config><object id='1'><volume firstid='12' lastid='23'><metadata key='modifier' value='{}'/>\
             <metadata key='volume_type' value='{kind}'/></volume></object></config>",
            u8::from(kind != "ModelPart")
        );
        threemf("meter", &object(1, &solids(x)), ("Metadata/Slic3r_PE_model.config", &config))
    };
    let bambu = |edit: (&str, &str)| {
        let group =
            "<object id='1'><components><component objectid='2'/><component objectid='3'/></components></object>";
        let objects = object(2, &solids(1.0)[..1]) + &object(3, &solids(1.0)[1..]).replace(edit.0, edit.1) + group;
        let config = "<config><object id='1'><part id='3' subtype='negative_part'/></object></config>";
        threemf("meter", &objects, ("Metadata/model_settings.config", config))
    };
    let pocket = prusa(1.0, "NegativeVolume");
    assert!(pocket.facts().triangles == 12 && check(&pocket).is_sound() && check(&pocket).size == [9.0; 3]);
    assert!(compare(&pocket, &bambu(("?", "?"))).identical);
    for other in [prusa(5.0, "NegativeVolume"), prusa(1.0, "ModelPart"), prusa(1.0, "SupportBlocker")] {
        assert!(compare(&pocket, &other).differs());
    }
    assert_eq!(check(&bambu(("<triangle v1='0' v2='4' v3='6'/>", ""))).holes, 1);
}

#[test]
fn solids_with_vertices_of_their_own_may_touch() {
    for place in [[1.0, 1.0, 0.0], [1.0, 0.0, 0.0]] {
        let solids = [CUBE, (place, 1.0)];
        let (corners, triangles) = cubes(&solids);
        let rows = corners.iter().map(|[x, y, z]| format!("{x} {y} {z}\n"));
        let off: String = rows.chain(triangles.iter().map(|[a, b, c]| format!("3 {a} {b} {c}\n"))).collect();
        let colors = "<m:colorgroup id='5'><m:color color='#FF0000'/></m:colorgroup>";
        let partly_painted =
            object(1, &solids).replace("v3='7'", "v3='7' pid='5' p1='0'").replace("v3='8'", "v3='8' pid='5' p1='0'");
        for model in [
            threemf("meter", &object(1, &solids), NO_CONFIG),
            threemf("meter", &(colors.to_owned() + &partly_painted), NO_CONFIG),
            load("a.obj", obj(&solids)),
            load("a.off", format!("OFF\n16 24 0\n{off}")),
        ] {
            assert!(check(&model).is_sound() && check(&model).shells == 2, "{model:?} at {place:?}");
        }
    }
    let sharing = object(1, &[CUBE, ([1.0, 1.0, 0.0], 1.0)]).replace("='8'", "='3'").replace("='12'", "='7'");
    assert_eq!(check(&threemf("meter", &sharing, NO_CONFIG)).non_manifold_edges, 1);
}

#[test]
fn a_small_file_of_nested_instances_is_refused() {
    let pair = |id: u32| {
        let component = format!("<component objectid='{}'/>", id + 1);
        format!("<object id='{id}'><components>{component}{component}</components></object>")
    };
    let model = threemf("meter", &((1..16).map(pair).collect::<String>() + &object(16, &[CUBE; 8])), NO_CONFIG);
    let error = Inspector::new().compare(&model, &model).unwrap_err();
    assert!(error.to_string().starts_with("3145728 triangles"), "{error}");
}
