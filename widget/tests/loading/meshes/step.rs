//! STEP: solids whose sizes are known by construction, and assemblies of them.

use std::f64::consts::{PI, TAU};
use std::fmt::Write;

use ratatui_viewport3d::inspect::Report;
use ratatui_viewport3d::load::LoadErrorKind::*;
use ratatui_viewport3d::model::Unit;
use ratatui_viewport3d::{Inspector, Rgb};

use crate::*;

const MILLIMETERS: &str = "(LENGTH_UNIT() NAMED_UNIT(*) SI_UNIT(.MILLI.,.METRE.))";
const UP: [f64; 3] = [0.0, 0.0, 1.0];

/// A file under construction. Each method returns the name of what it has added.
struct File {
    data: String,
    count: usize,
    context: String,
    origin: String,
}

/// A product's definition, and its representation.
type Product = [String; 2];

impl File {
    fn new() -> Self {
        let mut file = Self { data: String::new(), count: 0, context: String::new(), origin: String::new() };
        let unit = file.add(MILLIMETERS);
        file.use_unit(&unit);
        file.origin = file.placement([0.0; 3], UP);
        file
    }

    fn add(&mut self, entity: impl AsRef<str>) -> String {
        self.count += 1;
        writeln!(self.data, "#{}={};", self.count, entity.as_ref()).unwrap();
        format!("#{}", self.count)
    }

    fn use_unit(&mut self, unit: &str) {
        self.context = self.add(format!(
            "(GEOMETRIC_REPRESENTATION_CONTEXT(3) GLOBAL_UNIT_ASSIGNED_CONTEXT(({unit})) REPRESENTATION_CONTEXT('',''))"
        ));
    }

    fn point(&mut self, [x, y, z]: [f64; 3]) -> String {
        self.add(format!("CARTESIAN_POINT('',({x:?},{y:?},{z:?}))"))
    }

    fn placement(&mut self, at: [f64; 3], [x, y, z]: [f64; 3]) -> String {
        let point = self.point(at);
        let axis = self.add(format!("DIRECTION('',({x:?},{y:?},{z:?}))"));
        self.add(format!("AXIS2_PLACEMENT_3D('',{point},{axis},$)"))
    }

    /// An edge round the z axis, anticlockwise.
    fn circle(&mut self, radius: f64, z: f64) -> String {
        let placement = self.placement([0.0, 0.0, z], UP);
        let circle = self.add(format!("CIRCLE('',{placement},{radius:?})"));
        let point = self.point([radius, 0.0, z]);
        let vertex = self.add(format!("VERTEX_POINT('',{point})"));
        self.add(format!("EDGE_CURVE('',{vertex},{vertex},{circle},.T.)"))
    }

    /// Each bound is one closed edge, with `T` or `F` for its direction.
    fn face(&mut self, surface: &str, sense: char, bounds: &[(&str, char)]) -> String {
        let surface = self.add(surface);
        let mut names = Vec::new();
        for (edge, way) in bounds {
            let oriented = self.add(format!("ORIENTED_EDGE('',*,*,{edge},.{way}.)"));
            let ring = self.add(format!("EDGE_LOOP('',({oriented}))"));
            names.push(self.add(format!("FACE_BOUND('',{ring},.T.)")));
        }
        self.add(format!("ADVANCED_FACE('',({}),{surface},.{sense}.)", names.join(",")))
    }

    fn flat_face(&mut self, z: f64, sense: char, bounds: &[(&str, char)]) -> String {
        let placement = self.placement([0.0, 0.0, z], UP);
        self.face(&format!("PLANE('',{placement})"), sense, bounds)
    }

    /// A washer 10 across and 2 high, with a hole of 4: its bottom, its top, its outer wall and its bore.
    fn washer(&mut self) -> Vec<String> {
        let [outer_low, outer_high, inner_low, inner_high] =
            [(5.0, 0.0), (5.0, 2.0), (2.0, 0.0), (2.0, 2.0)].map(|(radius, z)| self.circle(radius, z));
        let [wall, bore] = [5, 2].map(|radius| format!("CYLINDRICAL_SURFACE('',{},{radius}.)", self.origin));
        vec![
            self.flat_face(0.0, 'F', &[(&outer_low, 'F'), (&inner_low, 'T')]),
            self.flat_face(2.0, 'T', &[(&outer_high, 'T'), (&inner_high, 'F')]),
            self.face(&wall, 'T', &[(&outer_low, 'T'), (&outer_high, 'F')]),
            self.face(&bore, 'F', &[(&inner_low, 'F'), (&inner_high, 'T')]),
        ]
    }

    fn solid(&mut self, faces: &[String]) -> String {
        let shell = self.add(format!("CLOSED_SHELL('',({}))", faces.join(",")));
        self.add(format!("MANIFOLD_SOLID_BREP('',{shell})"))
    }

    fn product(&mut self, name: &str, solid: Option<&str>) -> Product {
        let product = self.add(format!("PRODUCT('','{name}','',())"));
        let formation = self.add(format!("PRODUCT_DEFINITION_FORMATION('','',{product})"));
        let definition = self.add(format!("PRODUCT_DEFINITION('','',{formation},$)"));
        let shape = self.add(format!("PRODUCT_DEFINITION_SHAPE('','',{definition})"));
        let items = [Some(&*self.origin), solid].into_iter().flatten().collect::<Vec<_>>().join(",");
        let representation = self.add(format!("SHAPE_REPRESENTATION('',({items}),{})", self.context));
        self.add(format!("SHAPE_DEFINITION_REPRESENTATION({shape},{representation})"));
        [definition, representation]
    }

    fn place(&mut self, [part, part_shape]: &Product, [whole, whole_shape]: &Product, at: [f64; 3]) {
        let usage = self.add(format!("NEXT_ASSEMBLY_USAGE_OCCURRENCE('','','',{whole},{part},$)"));
        let shape = self.add(format!("PRODUCT_DEFINITION_SHAPE('','',{usage})"));
        let target = self.placement(at, UP);
        let transform = self.add(format!("ITEM_DEFINED_TRANSFORMATION('','',{},{target})", self.origin));
        let relationship = self.add(format!(
            "(REPRESENTATION_RELATIONSHIP('','',{part_shape},{whole_shape}) \
            REPRESENTATION_RELATIONSHIP_WITH_TRANSFORMATION({transform}) SHAPE_REPRESENTATION_RELATIONSHIP())"
        ));
        self.add(format!("CONTEXT_DEPENDENT_SHAPE_REPRESENTATION({relationship},{shape})"));
    }

    fn paint(&mut self, item: &str, color: &str) {
        let mut last = self.add(color);
        for wrapper in [
            "FILL_AREA_STYLE_COLOUR('',@)",
            "FILL_AREA_STYLE('',(@))",
            "SURFACE_STYLE_FILL_AREA(@)",
            "SURFACE_SIDE_STYLE('',(@))",
            "SURFACE_STYLE_USAGE(.BOTH.,@)",
            "PRESENTATION_STYLE_ASSIGNMENT((@))",
        ] {
            last = self.add(wrapper.replace('@', &last));
        }
        self.add(format!("STYLED_ITEM('',({last}),{item})"));
    }

    fn with_part(mut self, faces: &[String]) -> String {
        let solid = self.solid(faces);
        self.product("part", Some(&solid));
        self.text()
    }

    fn text(self) -> String {
        let header = "HEADER;\nFILE_SCHEMA(('AUTOMOTIVE_DESIGN'));\nENDSEC;";
        format!("ISO-10303-21;\n{header}\nDATA;\n{}ENDSEC;\nEND-ISO-10303-21;\n", self.data)
    }
}

fn part(faces: impl FnOnce(&mut File) -> Vec<String>) -> String {
    let mut file = File::new();
    let faces = faces(&mut file);
    file.with_part(&faces)
}

pub fn washer() -> String {
    part(File::washer)
}

fn check(model: &Model) -> Report {
    Inspector::new().check(model).unwrap()
}

#[track_caller]
fn assert_solid(text: &str, area: f64, volume: f64) {
    let model = load("a.step", text);
    let facts = model.facts();
    assert!((facts.area / area - 1.0).abs() < 0.01, "area {} for {area}", facts.area);
    assert!((facts.volume / volume - 1.0).abs() < 0.015, "volume {} for {volume}", facts.volume);
    assert!(check(&model).is_sound(), "{:?}", check(&model).defects());
}

#[test]
fn each_kind_of_surface_makes_a_sound_solid_of_its_true_size() {
    assert_solid(&washer(), 70.0 * PI, 42.0 * PI);
    let ball = part(|file| vec![file.face(&format!("SPHERICAL_SURFACE('',{},3.)", file.origin), 'T', &[])]);
    assert_solid(&ball, 36.0 * PI, 36.0 * PI);
    let ring = part(|file| vec![file.face(&format!("TOROIDAL_SURFACE('',{},5.,2.)", file.origin), 'T', &[])]);
    assert_solid(&ring, 10.0 * TAU * TAU, 20.0 * PI * TAU);
    let cone = part(|file| {
        let rim = file.circle(3.0, 0.0);
        let surface = format!("CONICAL_SURFACE('',{},3.,{:?})", file.origin, 0.75f64.atan());
        vec![file.face(&surface, 'T', &[(&rim, 'F')]), file.flat_face(0.0, 'T', &[(&rim, 'T')])]
    });
    assert_solid(&cone, 24.0 * PI, 12.0 * PI);
}

#[test]
fn a_face_on_a_spline_follows_it() {
    // The graph of z = x² + y² over the square from -1 to 1, cut off at a radius of 1/2.
    let bowl = part(|file| {
        let steps = [(-1.0, 1.0), (0.0, -1.0), (1.0, 1.0)];
        let rows = steps.map(|(x, a)| format!("({})", steps.map(|(y, b)| file.point([x, y, a + b])).join(",")));
        let knots = ".UNSPECIFIED.,.F.,.F.,.F.,(3,3),(3,3),(0.,1.),(0.,1.),.UNSPECIFIED.";
        let surface = format!("B_SPLINE_SURFACE_WITH_KNOTS('',2,2,({}),{knots})", rows.join(","));
        let rim = file.circle(0.5, 0.25);
        vec![file.face(&surface, 'F', &[(&rim, 'F')]), file.flat_face(0.25, 'T', &[(&rim, 'T')])]
    });
    assert_solid(&bowl, PI / 6.0 * (8f64.sqrt() - 1.0) + PI / 4.0, PI / 32.0);
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let expected = shape(&load("a.step", washer()));
    let commented = washer().replace("=", " /* a; 'b */ =\n ");
    for bytes in savings(&washer()).into_iter().chain([commented.into()]) {
        assert_eq!(shape(&load("a.stp", bytes)), expected);
    }
}

#[test]
fn inches_become_millimetres() {
    let model = load(
        "a.step",
        part(|file| {
            let length = file.add("LENGTH_MEASURE_WITH_UNIT(LENGTH_MEASURE(25.4),#1)");
            let inch = file.add(format!("(CONVERSION_BASED_UNIT('INCH',{length}) LENGTH_UNIT() NAMED_UNIT(*))"));
            file.use_unit(&inch);
            file.washer()
        }),
    );
    let top = model.facts().bounds.unwrap()[1][2];
    assert!(model.unit() == Some(Unit::Millimeter) && (top - 50.8).abs() < 1e-4, "{top}");
}

#[test]
fn an_assembly_has_its_names_instances_and_colours_and_may_have_an_empty_part() {
    let mut file = File::new();
    let faces = file.washer();
    let solid = file.solid(&faces);
    file.paint(&solid, "COLOUR_RGB('',1.,0.2,0.)");
    let washer = file.product(r"Scheibe \X2\00D8\X0\4", Some(&solid));
    let [grease, stack, whole] = ["grease", "stack", "it''s all"].map(|name| file.product(name, None));
    file.place(&washer, &stack, [0.0; 3]);
    file.place(&washer, &stack, [0.0, 0.0, 2.0]);
    file.place(&stack, &whole, [0.0, 0.0, 10.0]);
    file.place(&grease, &whole, [0.0; 3]);
    let model = load("a.step", file.text());
    let tree: Vec<_> = model.nodes().map(|node| (node.depth(), node.name())).collect();
    assert_eq!(tree[..4], [(0, "it's all"), (1, "stack"), (2, "Scheibe Ø4"), (2, "Scheibe Ø4")]);
    assert_eq!(model.facts().bounds.unwrap().map(|corner| corner[2]), [10.0, 14.0]);
    assert!(model.parts().all(|part| part.material().color() == Some(Rgb(255, 51, 0))));
    assert!(check(&model).is_sound());
}

#[test]
fn a_solid_that_does_not_close_is_shown_and_its_holes_are_the_files() {
    let report = check(&load("a.step", part(|file| file.washer()[1..].to_vec())));
    assert_eq!((report.holes, report.omissions().len()), (2, 0));
}

#[test]
fn a_face_that_cannot_be_meshed_costs_that_face_and_is_not_blamed_on_the_file() {
    let whole = load("a.step", washer());
    let model = load_among("a.step", washer().replacen("CYLINDRICAL_SURFACE", "ODD_SURFACE", 1), &[]).unwrap();
    assert_warns(&model, "ODD_SURFACE");
    assert!((model.facts().area / (50.0 * PI) - 1.0).abs() < 0.01);
    let report = check(&model);
    assert!(report.defects().is_empty() && report.omissions().len() == 1 && !report.is_sound());
    assert_eq!(Inspector::new().compare(&whole, &model).unwrap().omissions().len(), 1);
}

#[test]
fn a_garbled_statement_is_never_passed_over_in_silence() {
    let text = washer().replace("ENDSEC;\nEND-", "oops #900=NEXT_ASSEMBLY_USAGE_OCCURRENCE();\nENDSEC;\nEND-");
    assert_eq!(load_among("a.step", text, &[]).unwrap().omissions().len(), 1);
}

#[test]
fn a_part_in_another_file_is_a_companion() {
    let mut file = File::new();
    let [part, whole] = ["washer", "whole"].map(|name| file.product(name, None));
    for height in [0.0, 5.0] {
        let document = file.add("DOCUMENT_FILE('washer.stp','',$,$,'',$)");
        file.add(format!("APPLIED_DOCUMENT_REFERENCE({document},'',({}))", part[0]));
        file.place(&part, &whole, [0.0, 0.0, height]);
    }
    let assembly = file.text();
    let model = load_among("a.stp", &assembly, &[("washer.stp", washer().as_bytes())]).unwrap();
    assert_eq!((model.parts().len(), model.facts().bounds.unwrap()[1][2]), (2, 7.0));
    assert_refused("a.stp", &assembly, Io, "washer.stp");
    assert!(load_among("a.stp", &assembly, &[("washer.stp", assembly.as_bytes())]).is_err());
}

#[test]
fn a_small_file_cannot_ask_for_endless_instances() {
    let mut file = File::new();
    let faces = file.washer();
    let solid = file.solid(&faces);
    let mut inner = file.product("washer", Some(&solid));
    for _ in 0..40 {
        let outer = file.product("pair", None);
        [0.0, 1.0].into_iter().for_each(|x| file.place(&inner, &outer, [x, 0.0, 0.0]));
        inner = outer;
    }
    assert_refused("a.step", file.text(), TooLarge, "over the limit");
}

#[test]
fn a_wall_is_never_thin_through_our_own_facets() {
    let model = load("a.step", washer());
    let thin_walls = |least: f64| Inspector::new().with_min_wall(least).check(&model).unwrap().thin_walls;
    assert_eq!([2.0, 2.1].map(thin_walls), [Some(0), Some(1)]);
}
