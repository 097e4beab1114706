//! PCD, LAS, LAZ, XYZ and PTS.

use std::io::Cursor;

use ratatui_viewport3d::Limits;
use ratatui_viewport3d::load::LoadErrorKind::*;
use ratatui_viewport3d::model::Attribute;

use crate::*;

/// In the middles of the unit square's quarters, from the top left. They have the colours of [`PAINTS`].
const PLACES: [[f64; 3]; 4] = [[0.25, 0.75, 0.0], [0.75, 0.75, 0.0], [0.25, 0.25, 0.0], [0.75, 0.25, 0.0]];
const PAINTS: [[u8; 4]; 4] = [RED, LIME, BLUE, WHITE];

fn rows(row: impl Fn([f64; 3], [u8; 4], usize) -> String) -> String {
    (0..4).map(|point| row(PLACES[point], PAINTS[point], 10 * point) + "\n").collect()
}

fn attributes(model: &Model) -> Vec<(&str, [f64; 2])> {
    let described = |attribute| (Attribute::name(attribute), attribute.range().into_inner().into());
    model.attributes().iter().map(described).collect()
}

#[track_caller]
fn assert_is_the_cloud(model: &Model) {
    assert_eq!((model.facts().points, model.facts().bounds), (4, Some([[0.25, 0.25, 0.0], [0.75, 0.75, 0.0]])));
    assert_eq!(attributes(model)[0], ("intensity", [0.0, 30.0]));
    assert_eq!(dots(model.clone()), PAINTS);
}

pub fn pts() -> String {
    "4\n".to_owned()
        + &rows(|[x, y, z], [red, green, blue, _], level| format!("{x} {y} {z} {level} {red} {green} {blue}"))
}

#[test]
fn columns_of_text_are_told_by_their_names_or_their_values() {
    let named =
        rows(|[x, y, z], [red, green, blue, _], level| format!("{level}, {red}, {green}, {blue}, {x}, {y}, {z}"));
    let texts = [
        format!("A survey\n//intensity,R,G,B,X,Y,Z\n{named}"),
        pts().replace(' ', ";").replace('.', ","),
        pts().replace(' ', "\t").replace("4\n", "# no count\n"),
        pts().replace("4\n", "2\n").replace("0.25 0.25", "2\n0.25 0.25"),
        pts().replace('\n', " 0 0.6 0.8\n").replace("4 0 0.6 0.8", "4"),
        rows(|[x, y, z], color, level| {
            let [red, green, blue, _] = color.map(|channel| f32::from(channel) / 255.0);
            format!("{x:e},{y},{z},{level},{red},{green},{blue}")
        }),
    ];
    for bytes in texts.map(Vec::from).into_iter().chain(savings(&pts())) {
        assert_is_the_cloud(&load("a.pts", bytes));
    }
}

#[test]
fn labels_row_numbers_empty_fields_and_alpha_leave_places_and_colours_alone() {
    let row = |start: &str, end: &str| {
        rows(|[x, y, z], [red, green, blue, _], _| format!("{start}{x},{y},{z},{red},{green},{blue}{end}"))
    };
    for text in
        [",x,y,z,r,g,b\n".to_owned() + &row("7,", ""), row("", ",oak"), row("P1,", ""), row("", ",,3"), row("", ",255")]
    {
        assert_eq!(dots(load("a.xyz", &text)), PAINTS, "{text}");
    }
}

#[test]
fn damaged_text_costs_its_points_and_a_molecule_is_called_one() {
    let model = load_among("a.pts", pts().replace("0.25 0.25", "0.25 x"), &[]).unwrap();
    assert_warns(&model, "line 4: this line lacks one");
    assert_warns(&model, "3 of 4 points");
    assert_refused("a.pts", &pts()[..pts().len() - 9], Truncated, "a.pts:5");
    assert_refused("a.xyz", "2\n\nH 0 0 0\nH 0 0 0.74\n", Unsupported, "molecule");
}

fn pcd_header(encoding: &str) -> String {
    format!(
        "# .PCD v0.7\nFIELDS x y z _ rgb intensity\nSIZE 4 8 4 1 4 2\nTYPE F F F U F I\nCOUNT 1 1 1 2 1 1\n\
         WIDTH 5\nHEIGHT 1\nPOINTS 5\nDATA {encoding}\n"
    )
}

fn packed([red, green, blue, _]: [u8; 4]) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

pub fn pcd_text() -> String {
    pcd_header("ascii")
        + "nan nan nan 0 0 0 99\n"
        + &rows(|[x, y, z], color, level| format!("{x} {y} {z} 0 0 {} {level}", packed(color)))
}

pub fn pcd_binary(is_compressed: bool) -> Vec<u8> {
    let fields = |point: usize| {
        let [x, y, z] = *PLACES.get(point).unwrap_or(&[f64::NAN; 3]);
        let color = packed(PAINTS[point % 4]);
        let single = |number: f64| (number as f32).to_le_bytes().to_vec();
        [
            single(x),
            y.to_le_bytes().into(),
            single(z),
            vec![0; 2],
            color.to_le_bytes().into(),
            vec![10 * point as u8, 0],
        ]
    };
    if !is_compressed {
        return [pcd_header("binary").into(), (0..5).flat_map(fields).collect::<Vec<_>>().concat()].concat();
    }
    let by_field: Vec<u8> =
        (0..6).flat_map(|field| (0..5).flat_map(move |point| fields(point)[field].clone())).collect();
    let literals: Vec<u8> = by_field.chunks(32).flat_map(|run| [&[run.len() as u8 - 1], run].concat()).collect();
    let sizes = [literals.len(), by_field.len()].map(|size| (size as u32).to_le_bytes());
    [pcd_header("binary_compressed").as_bytes(), sizes.as_flattened(), &literals].concat()
}

#[test]
fn pcd_is_read_in_each_encoding_without_its_missing_returns() {
    let as_floats =
        rows(|[x, y, z], color, level| format!("{x} {y} {z} 0 0 {:e} {level}", f32::from_bits(packed(color))));
    let others = [pcd_binary(false), pcd_binary(true), (pcd_header("ascii") + &as_floats + "nan 0 0 0 0 0 0\n").into()];
    for bytes in savings(&pcd_text()).into_iter().chain(others) {
        let model = load("a.pcd", bytes);
        assert_is_the_cloud(&model);
        assert_eq!(model.up(), Up::Z);
    }
    assert_eq!(load("a.pcd", pcd_text().replace("5 0 0 0", "5 2 0 0")).up(), Up::NegativeY, "as a camera sees");
    for bytes in [pcd_text().into(), pcd_binary(false), pcd_binary(true)] {
        assert_refused("a.pcd", &bytes[..bytes.len() - 14], Truncated, "truncated");
    }
}

#[test]
fn a_nameless_cloud_is_told_with_any_line_ends() {
    let pcd = pcd_text().replace("# .PCD v0.7", "# a scan\nVERSION 0.7");
    let xyz = "# site\n# day\n# scanner\n".to_owned() + &pts();
    for bytes in [pcd, xyz].iter().flat_map(|text| savings(text)) {
        assert_is_the_cloud(&Model::from_bytes(bytes).unwrap());
    }
}

/// LAS 1.2 with point format 3, or 1.4 with format 7. Each has one extra byte, called `depth`.
pub fn las(is_wide: bool, is_compressed: bool, full_color: u16) -> Vec<u8> {
    let put = |bytes: &mut [u8], at: usize, value: &[u8]| bytes[at..at + value.len()].copy_from_slice(value);
    let (format, size, [class_at, time_at, color_at]) =
        if is_wide { (7, 37, [16, 22, 30]) } else { (3, 35, [15, 20, 28]) };
    let mut points = vec![0; 4 * size];
    for (number, point) in points.chunks_mut(size).enumerate() {
        put(point, 0, PLACES[number].map(|value| ((value * 4.0) as i32 - 8).to_le_bytes()).as_flattened());
        point[12] = 10 * number as u8;
        point[14] = 0x11;
        point[class_at] = [2, 2, 6, 9][number];
        point[size - 1] = number as u8;
        put(point, time_at, &(3e8 + number as f64 / 8.0).to_le_bytes());
        put(
            point,
            color_at,
            &PAINTS[number].map(|level| (u16::from(level) * (full_color / 255)).to_le_bytes()).as_flattened()[..6],
        );
    }
    let record = |owner: &str, number: u16, data: &[u8]| {
        [
            &[0; 2],
            format!("{owner:\0<16}").as_bytes(),
            &number.to_le_bytes(),
            &(data.len() as u16).to_le_bytes(),
            &[0; 32],
            data,
        ]
        .concat()
    };
    let mut depth = [0; 192];
    put(&mut depth, 2, b"\x01\x08depth");
    put(&mut depth, 112, &0.5f64.to_le_bytes());
    let laz = laz::LazVlr::from_laz_items(laz::LazItemRecordBuilder::default_for_point_format_id(format, 1).unwrap());
    let mut description = Vec::new();
    laz.write_to(&mut description).unwrap();

    let header_size: u16 = if is_wide { 375 } else { 227 };
    let mut file =
        [vec![0; header_size.into()], record("LASF_Spec", 4, &depth), record("laszip encoded", 22_204, &description)]
            .concat();
    let first_point = file.len() as u32;
    put(&mut file, 0, b"LASF");
    put(&mut file, 24, &[1, if is_wide { 4 } else { 2 }]);
    put(&mut file, 94, &[&header_size.to_le_bytes()[..], &first_point.to_le_bytes()].concat());
    put(&mut file, 104, &[format | u8::from(is_compressed) << 7, size as u8]);
    put(&mut file, 131, [0.25f64, 0.25, 0.25, 2.0, 2.0, 2.0].map(f64::to_le_bytes).as_flattened());
    file[if is_wide { 247 } else { 107 }] = 4;
    if !is_compressed {
        return [file, points].concat();
    }
    let mut file = Cursor::new(file);
    file.set_position(first_point.into());
    laz::compress_buffer(&mut file, &points, laz).unwrap();
    file.into_inner()
}

#[test]
fn lidar_has_its_colours_and_attributes_in_each_version() {
    for (is_wide, is_compressed, full_color) in
        [(false, false, 65_535), (false, true, 255), (true, false, 255), (true, true, 65_535)]
    {
        let bytes = las(is_wide, is_compressed, full_color);
        let model = load("a.las", &bytes);
        assert_is_the_cloud(&model);
        for wanted in [("classification", [2.0, 9.0]), ("gps_time", [3e8, 3e8 + 0.375]), ("depth", [0.0, 1.5])] {
            assert!(attributes(&model).contains(&wanted), "{wanted:?} in {:?}", model.attributes());
        }
        assert!(load_among("a.las", &bytes[..bytes.len() - 60], &[]).is_err());
    }
}

#[test]
fn a_count_that_the_file_cannot_hold_takes_no_memory() {
    let mut claimed = las(false, false, 255);
    claimed[107..111].copy_from_slice(&90_000_000u32.to_le_bytes());
    assert_refused("a.las", claimed, Truncated, "4 of 90000000");
    assert_refused("a.pcd", pcd_text().replace("POINTS 5", "POINTS 900000000"), TooLarge, "limit");
    let mut loader = Loader::new().with_limits(Limits::default().with_unpacked_bytes(50));
    assert_eq!(loader.load_bytes(pcd_binary(true), "").unwrap_err().kind(), TooLarge);
}

#[test]
fn a_float_that_happens_to_be_whole_is_still_the_bits_of_a_colour() {
    let as_floats = rows(|[x, y, z], color, level| {
        format!("{x} {y} {z} 0 0 {:e} {level}", f32::from_bits(0x4b00_0000 | packed(color)))
    });
    assert_is_the_cloud(&load("a.pcd", pcd_header("ascii") + &as_floats + "nan 0 0 0 0 0 0\n"));
}

#[test]
fn a_viewpoint_puts_the_points_into_the_world() {
    let seen_from =
        |viewpoint: &str| load("a.pcd", pcd_text().replace("POINTS", &format!("VIEWPOINT {viewpoint}\nPOINTS")));
    assert_eq!(seen_from("10 20 30 0 0 0 1").facts().bounds, Some([[9.25, 19.25, 30.0], [9.75, 19.75, 30.0]]));
    let upright = seen_from("0 0 0 0 1 0 0");
    assert_eq!((upright.up(), upright.facts().bounds), (Up::NegativeY, Some([[0.25, 0.25, 0.0], [0.75, 0.75, 0.0]])));
}

#[test]
fn laz_without_chunks_is_read() {
    let mut file = las(false, true, 255);
    let first_point = u32::from_le_bytes(file[96..100].try_into().unwrap()) as usize;
    let description = file.windows(14).position(|window| window == b"laszip encoded").unwrap() + 52;
    file[description] = 1;
    // There is no table of chunks either, nor its offset.
    file.drain(first_point..first_point + 8);
    for chunk_size in [0, u32::MAX] {
        file[description + 12..][..4].copy_from_slice(&chunk_size.to_le_bytes());
        assert_is_the_cloud(&load("a.laz", &file));
    }
}
