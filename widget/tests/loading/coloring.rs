//! Colouring by attributes and by height, and the legend.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;
use ratatui_viewport3d::{ColorLegend, ColorMap, Mesh, MeshError, Rgb};

use crate::*;

fn red_to_blue(range: std::ops::RangeInclusive<f32>) -> ColorMap {
    ColorMap::from_stops(range, &[Rgb(255, 0, 0), Rgb(0, 255, 0), Rgb(255, 255, 255), Rgb(0, 0, 255)])
}

/// Its words, without the swatches.
pub fn legend(model: &Model, columns: u16) -> String {
    let legend = ColorLegend::new(model, &Viewport3D::new());
    let mut buffer = Buffer::empty(Rect::new(3, 2, columns, legend.height(columns)));
    legend.render(buffer.area, &mut buffer);
    let text: String = buffer
        .content
        .chunks(columns.into())
        .flat_map(|row| row.iter().map(|cell| cell.symbol()).chain([" "]))
        .collect();
    text.split(|glyph: char| !glyph.is_ascii_graphic()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

#[test]
fn an_attribute_spans_the_map_even_if_it_is_a_time() {
    let scan = load("a.las", clouds::las(true, false, 255));
    for name in ["Intensity", "gps_time"] {
        assert_eq!(dots(scan.colored_by(name, red_to_blue).unwrap()), [RED, GREEN, WHITE, BLUE], "{name}");
    }
    assert_eq!(legend(&scan.colored_by("intensity", red_to_blue).unwrap(), 40), "intensity 0 10 20 30");
    assert!(
        matches!(scan.colored_by("mass", red_to_blue), Err(MeshError::UnknownAttribute { name, .. }) if name == "mass")
    );
    assert_eq!(legend(&scan, 40), "");
}

#[test]
fn classes_have_names_and_colours_of_their_own() {
    let classes = load("a.las", clouds::las(false, false, 255)).colored_by("classification", red_to_blue).unwrap();
    let [ground, more_ground, building, water] = dots(classes.clone());
    assert!(ground == more_ground && building[0] > building[2] && water[2] > water[0]);
    for columns in [16, 80] {
        assert_eq!(legend(&classes, columns), "classification ground building water");
    }
    (1..16).for_each(|columns| _ = legend(&classes, columns));
}

#[test]
fn a_few_glints_do_not_take_up_the_scale() {
    let text: String =
        (0..1000).map(|point| format!("{point} 0 0 {}\n", if point == 500 { 60_000 } else { point % 100 })).collect();
    let mut given = 0.0..=0.0;
    let remember = |range: std::ops::RangeInclusive<f32>| red_to_blue(std::mem::replace(&mut given, range));
    load("a.xyz", text).colored_by("intensity", remember).unwrap();
    assert!(*given.start() <= 1.0 && (98.0..=99.0).contains(given.end()), "{given:?}");
}

#[test]
fn height_runs_through_the_whole_map_across_one_triangle() {
    let wall =
        Mesh::new(&[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]], &[[0, 1, 2], [0, 2, 3]])
            .unwrap();
    let three = |range| ColorMap::from_stops(range, &[Rgb(255, 0, 0), Rgb(0, 255, 0), Rgb(0, 0, 255)]);
    for (up, [top, bottom]) in [(Up::Y, [2, 0]), (Up::NegativeY, [0, 2])] {
        let image = facing(Model::from(wall.clone()).colored_by_height(up, three).unwrap()).render_image(41, 41);
        for (row, channel) in [(0, top), (20, 1), (40, bottom)] {
            assert!(image.rgba[4 * (41 * row + 20) + channel] > 235, "row {row} with {up} up");
        }
    }
}

#[test]
fn a_held_range_gives_one_value_one_colour_in_each_file() {
    let scan = |values: [u32; 4]| {
        let places = ["0.25,0.75", "0.75,0.75", "0.25,0.25", "0.75,0.25"];
        let rows = places.iter().zip(values).map(|(place, value)| format!("{place},0,{}\n", 1_700_000_000 + value));
        let model = load("a.csv", format!("x,y,z,time\n{}", rows.collect::<String>()));
        model.colored_by("time", ratatui_viewport3d::ColorMap::viridis).unwrap()
    };
    let [wide, narrow] = [scan([0, 40, 60, 100]), scan([40, 50, 55, 60])];
    let held = narrow.with_color_range(wide.color_range().unwrap().1);
    assert_eq!(held.color_range(), wide.color_range());
    assert_ne!(dots(narrow)[0], dots(wide.clone())[1]);
    assert_eq!(dots(held)[0], dots(wide)[1]);
}

#[test]
fn a_legend_is_empty_while_the_view_shows_other_colours() {
    use ratatui_viewport3d::viewport::Look;
    use ratatui_viewport3d::{ColorLegend, ColorMap, Mesh};
    let model = Model::from(Mesh::sphere(1.0)).colored_by_height(Up::Y, ColorMap::viridis).unwrap();
    for (&shading, &look) in Shading::ALL.iter().flat_map(|shading| Look::ALL.iter().map(move |look| (shading, look))) {
        let mut view = Viewport3D::new().with_model(model.clone()).with_shading(shading).with_look(look);
        let has_legend = ColorLegend::new(&model, &view).height(60) > 0;
        let image = view.render_image(64, 64);
        let other = model.colored_by_height(Up::X, ColorMap::viridis).unwrap();
        assert_eq!(has_legend, view.with_model(other).render_image(64, 64) != image, "{shading}, {look}");
    }
}

#[test]
fn a_map_has_its_name_and_size_and_can_be_shown_alone() {
    use ratatui_viewport3d::material::MapKind;
    let files = [("a.mtl", &b"newmtl m\nKd 1 0 0\nnorm bumps.png\n"[..]), ("bumps.png", &png(PATTERN))];
    let square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";
    let model = load_among("a.obj", format!("mtllib a.mtl\nusemtl m\n{square}"), &files).unwrap();
    let material = &model.materials()[0];
    let map = material.map(MapKind::Normal).unwrap();
    assert_eq!((map.name(), map.original_size()), ("bumps.png", [2, 2]));
    assert!(material.showing_map(MapKind::Color).is_none());
    assert_eq!(quarters(model.with_materials(|_, own| own.showing_map(MapKind::Normal).unwrap())), PATTERN);
}
