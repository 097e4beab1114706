//! Detail levels stand in for large meshes without showing.

use ratatui_viewport3d::camera::Projection;
use ratatui_viewport3d::*;

use crate::{draw, hills, paint};

/// Fails unless a level was used at some zoom, and the picture stayed within 35 dB at all.
fn assert_faithful(model: impl Into<Model>) {
    let model = model.into();
    let mut was_used = false;
    model.prepare();
    for zoom in [0.25, 0.5, 1.0, 2.0, 8.0] {
        let view = |lod| {
            let mut view = Viewport3D::new().with_model(model.clone()).with_lod(lod);
            view.camera_mut().zoom(zoom);
            view
        };
        let [coarse, full] = [Lod::Auto, Lod::Off].map(|lod| draw(&mut view(lod), 80, 24));
        let decibels = paint::decibels(paint::squared_error(&coarse, &full));
        assert!(decibels >= 35.0, "{decibels} dB at zoom {zoom}");
        was_used |= coarse != full;
        #[cfg(feature = "threads")]
        assert!(
            crate::draw_on_threads(3, view(Lod::Auto), 80, 24) == coarse,
            "threads change the cells at zoom {zoom}"
        );
    }
    assert!(was_used);
}

#[test]
fn a_smooth_surface_and_its_colours_survive() {
    let stripe = |[x, ..]: [f32; 3]| if (x * 4.0).rem_euclid(1.0) < 0.2 { Rgb(255, 40, 40) } else { Rgb(60, 120, 220) };
    assert_faithful(hills(260).with_colors(&hills(260).positions().map(stripe).collect::<Vec<_>>()).unwrap());
}

#[test]
fn creases_and_thin_parts_survive() {
    let height = |index: usize| match (index % 240, index / 240) {
        (60..62, 30..200) => 0.5,
        (120..200, 80..160) => 0.25,
        _ => 0.0,
    };
    assert_faithful(Mesh::height_field(&(0..240 * 240).map(height).collect::<Vec<_>>(), 240, [2.0; 2]).unwrap());
}

#[test]
fn a_texture_and_its_seam_survive() {
    // Each half of the surface has its own copy of the vertices, and its own half of the image.
    let plain = hills(200);
    let positions: Vec<[f32; 3]> = plain.positions().chain(plain.positions()).collect();
    let half_uvs = |left: f32| plain.positions().map(move |[x, _, z]| [left + 0.15 * (x + 1.0), 0.5 + z / 2.0]);
    let uvs: Vec<[f32; 2]> = half_uvs(0.1).chain(half_uvs(0.6)).collect();
    let first_vertex = |number: usize| (2 * number / plain.triangle_count() * plain.vertex_count()) as u32;
    let triangles: Vec<[u32; 3]> =
        plain.triangles().enumerate().map(|(number, corners)| corners.map(|at| at + first_vertex(number))).collect();
    let texels: Vec<[u8; 4]> =
        (0..1024).map(|at| [if at % 32 < 16 { 250 } else { 30 }, (at / 32 * 8) as u8, 90, 255]).collect();
    let material = Material::default().with_texture(Texture::from_rgba(32, 32, texels.as_flattened()).unwrap());
    assert_faithful(Model::new(Mesh::builder(&positions).triangles(&triangles).uvs(&uvs).build().unwrap(), material));
}

#[test]
fn a_crowd_of_ready_made_shapes_survives() {
    let shapes: [fn(f32) -> Mesh; 3] =
        [Mesh::sphere, |size| Mesh::cylinder(size, 3.0 * size), |size| Mesh::cone(size, size)];
    for (number, shape) in shapes.into_iter().enumerate() {
        for &projection in Projection::ALL {
            let [coarse, full] = [Lod::Auto, Lod::Off].map(|lod| {
                let mut random = fastrand::Rng::with_seed(3);
                let mut view = Viewport3D::new().with_lod(lod);
                for _ in 0..300 {
                    let place = [(); 3].map(|()| random.f32() * 2.0 - 1.0);
                    view.scene_mut().add(Object::new(shape(0.03 + 0.07 * random.f32())).with_position(place));
                }
                view.camera_mut().set_projection(projection).set_fov(1.0);
                draw(&mut view, 120, 40)
            });
            let decibels = paint::decibels(paint::squared_error(&coarse, &full));
            assert!(decibels >= 35.0 && coarse != full, "{decibels} dB for shape {number}, {projection}");
        }
    }
}

#[test]
fn a_cloud_survives() {
    assert_faithful(Mesh::point_cloud(&hills(1400).positions().collect::<Vec<_>>()));
}

#[test]
fn a_cloud_that_fills_a_volume_survives_whole_and_cut_open() {
    let mut random = fastrand::Rng::with_seed(1);
    let points: Vec<[f32; 3]> = (0..3_000_000).map(|_| [(); 3].map(|()| random.f32() - 0.5)).collect();
    let color = |at: &[f32; 3]| if at.iter().all(|at| at.abs() < 0.3) { Rgb(255, 40, 40) } else { Rgb(240, 240, 240) };
    let model =
        Model::from(Mesh::point_cloud(&points).with_colors(&points.iter().map(color).collect::<Vec<_>>()).unwrap());
    model.prepare();
    for section in [None, Some(Section::new([0.0; 3], [0.0, 0.0, 1.0]))] {
        for zoom in [0.3, 0.6] {
            let [coarse, full] = [Lod::Auto, Lod::Off].map(|lod| {
                let view =
                    Viewport3D::new().with_glyphs(Glyphs::Half).with_quality(Quality::Fast).with_section(section);
                let mut view = view.with_model(model.clone()).with_lod(lod);
                view.camera_mut().zoom(zoom);
                draw(&mut view, 120, 60)
            });
            let decibels = paint::decibels(paint::squared_error(&coarse, &full));
            assert!(decibels >= 35.0, "{decibels} dB at zoom {zoom} with {section:?}");
            assert!(section.is_some() || coarse != full, "no level was used at zoom {zoom}");
        }
    }
}

#[test]
fn picking_speaks_of_the_original_mesh() {
    let mesh = hills(200);
    let mut view = Viewport3D::new().with_model(mesh.clone());
    view.prepare();
    draw(&mut view, 20, 8);
    let hit = view.pick((10, 4)).unwrap();
    let corner = mesh.positions().nth(mesh.triangles().nth(hit.triangle.unwrap()).unwrap()[0] as usize).unwrap();
    assert!(glam::Vec3::from(corner).distance(hit.point.into()) < 0.02);
}
