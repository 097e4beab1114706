//! The caps of a section.

use ratatui_viewport3d::camera::Preset;
use ratatui_viewport3d::*;

use crate::*;

const RED: Rgb = Rgb(255, 0, 0);
const BLUE: Rgb = Rgb(0, 0, 255);
const TUBE: [[f32; 2]; 5] = [[0.3, -0.5], [0.3, 0.5], [0.8, 0.5], [0.8, -0.5], [0.3, -0.5]];

/// Looks straight at the cut at z = 0.
fn cut(models: impl IntoIterator<Item = Model>) -> Viewport3D {
    showing(models).with_section(Section::new([0.0; 3], [0.0, 0.0, 1.0]))
}

/// The z of what shows at a place.
fn depth_at(view: &mut Viewport3D, [x, y]: [f32; 2]) -> Option<f32> {
    draw(view, 80, 40);
    view.pick((((x + 1.0) * 40.0) as u16, ((1.0 - y) * 20.0) as u16)).map(|hit| (hit.point[2] * 100.0).round() / 100.0)
}

/// The colours in a small square, of which a hatched cap has two.
fn colors_around(view: &mut Viewport3D, [x, y]: [f32; 2]) -> Vec<[u8; 4]> {
    let image = view.render_image(200, 200);
    let mut colors: Vec<_> = (0..100u8)
        .map(|step| pixel_at(&image, [x + f32::from(step % 10) / 100.0, y + f32::from(step / 10) / 100.0]))
        .collect();
    colors.sort_unstable();
    colors.dedup();
    colors
}

fn is_capped(view: &mut Viewport3D, place: [f32; 2], color: Rgb) -> bool {
    let colors = colors_around(view, place);
    let is_drawn = colors.len() == 2 && colors[1] == [color.0, color.1, color.2, 255];
    assert_eq!(is_drawn, depth_at(view, place) == Some(0.0), "the picture and the pick agree: {colors:?}");
    is_drawn
}

#[test]
fn a_solid_gets_a_hatched_cap_in_its_colour_and_a_hole_stays_a_hole() {
    let view = &mut cut([unlit(lathe(&TUBE), RED)]);
    assert!(is_capped(view, [0.5, 0.0], RED) && is_capped(view, [-0.1, -0.6], RED));
    assert_eq!(colors_around(view, [-0.05, -0.05]), [[0; 4]]);
    assert_eq!(depth_at(view, [0.0; 2]), None);
}

#[test]
fn an_open_mesh_gets_no_cap_even_where_its_cut_is_a_closed_loop() {
    let cup = [[0.0, -0.5], [0.8, -0.5], [0.8, 0.5]];
    let view = &mut cut([unlit(lathe(&cup), RED)]);
    assert!(!is_capped(view, [0.2, 0.0], RED) && depth_at(view, [0.2, 0.0]) == Some(-0.5));

    // A closed shell in the same mesh keeps its own.
    let (mut positions, mut triangles) = lathe_parts(&cup);
    let (core, core_triangles) = lathe_parts(&[[0.0, 0.3], [0.3, 0.3], [0.3, -0.3], [0.0, -0.3]]);
    triangles.extend(core_triangles.iter().map(|triangle| triangle.map(|vertex| vertex + positions.len() as u32)));
    positions.extend(core);
    let view = &mut cut([unlit(Mesh::new(&positions, &triangles).unwrap(), RED)]);
    assert!(is_capped(view, [0.0, 0.0], RED) && !is_capped(view, [0.5, 0.0], RED));
}

#[test]
fn a_solid_is_capped_however_it_is_wound_or_split_among_materials() {
    let (positions, mut triangles) = lathe_parts(&TUBE);
    let part = |triangles: &[[u32; 3]], color| {
        (Mesh::new(&positions, triangles).unwrap(), Material::new(color).with_unlit(true))
    };
    let (bore, rest) = triangles.split_at(96);
    let view = &mut cut([Model::from_iter([part(bore, RED), part(rest, RED)])]);
    assert!(is_capped(view, [0.5, 0.0], RED) && depth_at(view, [0.0; 2]).is_none());

    let mut random = fastrand::Rng::with_seed(3);
    triangles.iter_mut().filter(|_| random.bool()).for_each(|triangle| triangle.reverse());
    let view = &mut cut([Model::from_iter([part(&triangles, RED)])]);
    assert!(is_capped(view, [0.5, 0.0], RED) && colors_around(view, [-0.05, -0.05]) == [[0; 4]]);
}

#[test]
fn a_part_within_another_has_its_own_cap() {
    let [outer, inner] = [unlit(Mesh::cube(1.6), RED), unlit(Mesh::sphere(0.4), BLUE)];
    for models in [[outer.clone(), inner.clone()], [inner, outer]] {
        let view = &mut cut(models);
        assert!(is_capped(view, [0.0, 0.0], BLUE) && is_capped(view, [0.6, 0.0], RED));
    }
}

#[test]
fn a_slanted_cap_is_flat_and_whole_even_where_it_passes_the_eye() {
    let mut view =
        Viewport3D::new().with_model(Mesh::cube(20.0)).with_shading(Shading::Normals).with_quality(Quality::Fast);
    view.set_section(Section::new([0.0; 3], [0.0, 1.0, 0.5]));
    view.camera_mut().set_preset(Preset::Front).set_distance(2.0);
    let image = view.render_image(64, 64);
    let is_the_plane =
        |pixel: &&[u8; 4]| pixel.iter().zip([128, 242, 185, 255]).all(|(level, wanted)| level.abs_diff(wanted) <= 2);
    assert_eq!(image.rgba.as_chunks().0.iter().filter(is_the_plane).count(), 64 * 64);
}

#[test]
fn the_cap_follows_the_plane_and_the_object() {
    let view = &mut cut([unlit(Mesh::cube(0.6), RED)]);
    assert!(is_capped(view, [0.0; 2], RED));
    let id = view.scene().iter().next().unwrap().0;
    view.scene_mut().set_position(id, [0.6, 0.0, 0.0]);
    assert!(!is_capped(view, [0.0; 2], RED) && is_capped(view, [0.6, 0.0], RED));
    view.set_section(None);
    assert_eq!(depth_at(view, [0.6, 0.0]), Some(0.3));
}

#[test]
fn corners_that_differ_only_by_rounding_still_close_a_solid_but_a_crack_does_not() {
    for (gap, is_closed) in [(2e-7, true), (1e-3, false)] {
        let (mut positions, triangles) = lathe_parts(&TUBE);
        positions[..48].iter_mut().for_each(|position| position[2] += gap);
        let model = unlit(Mesh::new(&positions, &triangles).unwrap(), RED);
        assert_eq!([model.is_watertight(), is_capped(&mut cut([model]), [0.5, 0.0], RED)], [is_closed; 2]);
    }
}

#[test]
fn a_sliver_whose_corners_differ_only_by_rounding_is_no_solid() {
    let sliver = Mesh::new(&[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 2e-7, 0.0]], &[[0, 1, 2]]).unwrap();
    assert!(!unlit(sliver, RED).is_watertight());
}

#[test]
fn a_solid_with_a_t_junction_is_capped() {
    // A tetrahedron, one of whose faces is split in the middle of an edge.
    let corners = [[-0.9, -0.9, -0.5], [0.9, -0.9, -0.5], [0.0, 0.9, -0.5], [0.0, 0.0, 0.9], [0.0, -0.9, -0.5]];
    let mesh = Mesh::new(&corners, &[[0, 2, 1], [0, 4, 3], [4, 1, 3], [1, 2, 3], [2, 0, 3]]).unwrap();
    assert!(is_capped(&mut cut([unlit(mesh, RED)]), [-0.05, -0.2], RED));
}

#[test]
fn of_single_sided_meshes_a_solid_is_capped_a_room_is_not_and_an_open_one_shows_its_inside() {
    let single = |profile: &[[f32; 2]]| {
        cut([Model::new(lathe(profile), Material::new(RED).with_unlit(true).with_double_sided(false))])
    };
    let solid = [[0.0, 0.5], [0.8, 0.5], [0.8, -0.5], [0.0, -0.5]];
    assert!(is_capped(&mut single(&solid), [0.2, 0.0], RED));
    let room: Vec<_> = solid.into_iter().rev().collect();
    assert_eq!([&room, &solid[1..]].map(|profile| depth_at(&mut single(profile), [0.2, 0.0])), [Some(-0.5); 2]);
}
