//! Drawing never panics, and shows what there is to show.

use fastrand::Rng;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::{Block, Widget};
use ratatui_viewport3d::camera::Projection;
use ratatui_viewport3d::scene::Light;
use ratatui_viewport3d::screen::{CellAspect, ColorDepth};
use ratatui_viewport3d::viewport::{Coverage, Edges, Look, Sides};
use ratatui_viewport3d::*;

use crate::{draw, paint, touched};

fn rebuilt(mesh: &Mesh, place: impl Fn([f32; 3]) -> [f32; 3], order: impl Fn(usize, [u32; 3]) -> [u32; 3]) -> Mesh {
    let triangles: Vec<_> = mesh.triangles().enumerate().map(|(number, corners)| order(number, corners)).collect();
    Mesh::new(&mesh.positions().map(place).collect::<Vec<_>>(), &triangles).unwrap()
}

fn picture(mesh: Mesh) -> Buffer {
    draw(&mut Viewport3D::new().with_model(mesh), 40, 12)
}

#[test]
fn size_and_winding_do_not_change_the_picture() {
    let torus = Mesh::torus(1.0, 0.4);
    let expected = picture(rebuilt(&torus, |at| at, |_, corners| corners));
    assert!(touched(&expected).len() > 100);
    let scaled = [1e-7, 1e7].map(|scale| rebuilt(&torus, |at| at.map(|value| value * scale), |_, corners| corners));
    let flipped =
        [1, 3].map(|every| rebuilt(&torus, |at| at, |n, [a, b, c]| if n % every == 0 { [a, c, b] } else { [a, b, c] }));
    for (case, mesh) in scaled.into_iter().chain(flipped).enumerate() {
        assert!(paint::decibels(paint::squared_error(&picture(mesh), &expected)) > 40.0, "case {case}");
    }
}

#[test]
fn vertices_that_are_not_finite_cost_only_their_triangles() {
    let good = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
    let all = [good.as_slice(), &[[f32::NAN; 3], [f32::INFINITY, 0.0, 0.0]]].concat();
    let spoiled = Mesh::new(&all, &[[0, 1, 2], [0, 1, 3], [4, 1, 2]]).unwrap();
    let expected = picture(Mesh::new(&good, &[[0, 1, 2]]).unwrap());
    assert!(!touched(&expected).is_empty());
    assert_eq!(picture(spoiled), expected);
}

#[test]
fn an_empty_model_touches_no_cell() {
    assert_eq!(touched(&picture(Mesh::new([[0.0; 3]; 0], &[]).unwrap())), []);
    assert_eq!(touched(&draw(&mut Viewport3D::new(), 20, 5)), []);
}

#[test]
fn a_bad_index_is_an_error_that_names_it() {
    assert_eq!(
        Mesh::new(&[[0.0; 3]; 3], &[[0, 1, 7]]).unwrap_err().to_string(),
        "index 7 names no vertex: there are 3"
    );
    assert!(Mesh::builder(&[[0.0; 3]]).lines(&[[0, 1]]).build().is_err());
    assert!(Mesh::cube(1.0).with_colors(&[Rgb::WHITE]).is_err());
    assert!(Mesh::height_field(&[0.0; 5], 2, [1.0; 2]).is_err() && Mesh::height_field(&[], 0, [1.0; 2]).is_err());
}

#[test]
fn from_inside_the_walls_fill_the_pane() {
    let mut view = Viewport3D::new().with_model(Mesh::cube(2.0));
    view.camera_mut().set_distance(0.9).set_fov(2.0);
    for _ in 0..40 {
        view.camera_mut().orbit(0.37, 0.03);
        assert!(view.render_image(60, 40).rgba.as_chunks::<4>().0.iter().all(|pixel| pixel[3] == 255));
    }
}

#[test]
fn an_area_partly_outside_the_buffer_shows_its_part() {
    let mut view = Viewport3D::new().with_model(Mesh::sphere(1.0)).with_occlusion(false);
    let whole = draw(&mut view, 40, 12);
    let mut part = Buffer::empty(Rect::new(15, 4, 10, 20));
    view.render(whole.area, &mut part);
    let shared = whole.area.intersection(part.area);
    assert!(!touched(&part).is_empty());
    assert_eq!(touched(&part), touched(&whole).into_iter().filter(|&at| shared.contains(at)).collect::<Vec<_>>());
}

fn any<T: Copy>(random: &mut Rng, all: &[T]) -> T {
    all[random.usize(..all.len())]
}

fn number(random: &mut Rng) -> f32 {
    const ODD: [f32; 9] = [0.0, 1e-38, 1e-7, 1e7, 1e19, -3e38, 3e38, f32::INFINITY, f32::NAN];
    if random.u8(..12) == 0 { any(random, &ODD) } else { random.f32() * 4.0 - 2.0 }
}

fn point(random: &mut Rng) -> [f32; 3] {
    [(); 3].map(|()| number(random))
}

fn object(random: &mut Rng) -> Object {
    let points: Vec<[f32; 3]> = (0..9).map(|_| point(random)).collect();
    let mesh = match random.u8(..4) {
        0 => Mesh::polyline(&points),
        1 => Mesh::point_cloud(&points),
        2 => Mesh::cone(number(random), number(random)),
        _ => Mesh::new(&points, &[(); 8].map(|()| [(); 3].map(|()| random.u32(..9)))).unwrap(),
    };
    let texture = Texture::from_rgba(3, 1, &[200; 12]).unwrap();
    let material = Material::default().with_opacity(number(random).abs()).with_texture(texture);
    let pose = Pose::at(point(random)).with_scale(point(random));
    Object::new(Model::new(mesh, material))
        .with_pose(pose)
        .with_label(Label::new("模\x1b[2J").with_anchor(point(random)))
}

#[test]
fn any_scene_with_any_settings_stays_in_its_area() {
    let mut projections = 0;
    let mut hits = 0;
    for seed in 0..1500 {
        let random = &mut Rng::with_seed(seed);
        let mut view = Viewport3D::new()
            .with_glyphs(any(random, Glyphs::ALL))
            .with_color_depth(any(random, ColorDepth::ALL))
            .with_cell_aspect(CellAspect::from_height_over_width(0.5 + 3.5 * random.f32()).unwrap())
            .with_quality(any(random, Quality::ALL))
            .with_shading(any(random, Shading::ALL))
            .with_look(any(random, Look::ALL))
            .with_edges(any(random, Edges::ALL))
            .with_coverage(any(random, Coverage::ALL))
            .with_sides(any(random, Sides::ALL))
            .with_section(random.bool().then(|| Section::new(point(random), point(random))))
            .with_background(random.bool().then_some(Rgb::WHITE))
            .with_low_bandwidth(random.bool())
            .with_parallel(random.bool())
            .with_grid(random.bool())
            .with_axes(random.bool())
            .with_bounding_box(random.bool());
        view.set_block(random.bool().then(Block::bordered));
        view.scene_mut()
            .set_lights([Light::point(point(random), number(random)), Light::directional(point(random), 1.0)]);
        for _ in 0..3 {
            view.scene_mut().add(object(random));
            let camera = view.camera_mut().set_projection(any(random, Projection::ALL)).set_up(any(random, Up::ALL));
            match random.u8(..6) {
                0 => camera.orbit_about(point(random), number(random), number(random)),
                1 => camera.zoom_toward(point(random), number(random)),
                2 => camera.fly(number(random), number(random), number(random)),
                3 => camera.set_distance(number(random)).set_fov(number(random)),
                4 => camera.set_target(point(random)).pan(number(random), number(random)),
                _ => camera,
            };
            let area = Rect::new(
                random.u16(..6),
                random.u16(..4),
                any(random, &[0, 1, 2, 25, 90]),
                any(random, &[0, 1, 2, 12, 40]),
            );
            let mut buffer = Buffer::empty(Rect::new(2, 1, 30, 14));
            view.render(area, &mut buffer);
            assert!(touched(&buffer).into_iter().all(|at| area.contains(at)), "seed {seed}");
            assert!(!crate::text(&buffer).contains(char::is_control), "seed {seed}");
            let found = view.project(point(random));
            let hit = view.pick((8, 5));
            projections += usize::from(found.is_some());
            hits += usize::from(hit.is_some());
            assert!(found.is_none_or(|found| area.contains(found.cell)), "seed {seed}");
            assert!(hit.is_none_or(|hit| view.scene().get(hit.object).is_some()), "seed {seed}");
        }
    }
    assert!(projections > 100 && hits > 5, "only {projections} projections and {hits} hits were checked");
}
