//! What the fitted view holds.

use ratatui_viewport3d::camera::Projection;
use ratatui_viewport3d::*;

use crate::*;

/// `mesh`, and one more triangle.
fn with_triangle(mesh: &Mesh, corners: [[f32; 3]; 3]) -> Model {
    let extra = Mesh::new(&corners, &[[0, 1, 2]]).unwrap();
    Model::from_iter([mesh.clone(), extra].map(|mesh| (mesh, Material::default())))
}

fn distance(model: Model, fits_outliers: bool) -> f32 {
    Viewport3D::new().with_model(model).with_fits_outliers(fits_outliers).camera().distance()
}

#[test]
fn stray_points_change_neither_the_fit_nor_the_shading_until_they_are_asked_for() {
    let clean = sphere_points(5000);
    let strayed =
        Mesh::point_cloud(&[&clean[..], &[[0.0, 400.0, 0.0], [-30.0, 9.0, 2.0], [0.0, -9.0, -90.0]]].concat());
    let [one, other] =
        [Mesh::point_cloud(&clean), strayed.clone()].map(|mesh| draw(&mut Viewport3D::new().with_model(mesh), 60, 20));
    assert!(paint::decibels(paint::squared_error(&one, &other)) > 35.0);
    assert!(distance(strayed.clone().into(), true) > 100.0 * distance(strayed.into(), false));
}

#[test]
fn a_sliver_or_a_speck_is_an_outlier_but_a_floor_is_not() {
    for mesh in [Mesh::cube(1.0), Mesh::torus(0.5, 0.2)] {
        let sliver = with_triangle(&mesh, [[0.0; 3], [0.0, 0.01, 0.0], [500.0, 0.0, 0.0]]);
        let speck = with_triangle(&mesh, [[90.0, 0.0, 0.0], [90.0, 0.1, 0.0], [90.1, 0.0, 0.0]]);
        for model in [sliver, speck] {
            assert!(model.has_outliers() && distance(model, false) < 1.1 * distance(mesh.clone().into(), false));
        }
        assert!(!with_triangle(&mesh, [[-30.0, 0.0, -30.0], [0.0, 0.0, 40.0], [30.0, 0.0, -30.0]]).has_outliers());
    }
}

#[test]
fn a_far_object_or_a_second_cluster_is_no_outlier() {
    let mut view = Viewport3D::new();
    view.scene_mut().add(hills(60));
    view.scene_mut().add(Object::new(Mesh::cube(0.1)).with_position([50.0, 0.0, 0.0]));
    draw(&mut view, 60, 20);
    assert!(view.project([50.0, 0.0, 0.0]).is_some());

    let mut points = sphere_points(1000);
    points[..60].iter_mut().for_each(|point| point[0] += 200.0);
    assert!(!Model::from(Mesh::point_cloud(&points)).has_outliers());
}

#[test]
fn each_up_axis_points_to_the_top_of_the_pane() {
    let axes =
        [[0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0], [-1.0, 0.0, 0.0], [0.0, -1.0, 0.0], [0.0, 0.0, -1.0]];
    assert_eq!(Up::ALL.iter().map(|up| up.name()).collect::<Vec<_>>(), ["y", "z", "x", "-x", "-y", "-z"]);
    for (&up, axis) in Up::ALL.iter().zip(axes) {
        let mut view = Viewport3D::new().with_model(Mesh::sphere(1.0));
        view.camera_mut().set_up(up);
        draw(&mut view, 41, 20);
        let top = view.project(axis).unwrap();
        assert!(top.cell.x == 20 && top.cell.y <= 2 && !top.hidden, "{up}: {top:?}");
    }
}

#[test]
fn a_fit_to_the_view_fills_a_small_pane_from_any_angle() {
    for (projection, [width, height]) in [(Projection::Perspective, [20, 8]), (Projection::Orthographic, [40, 12])] {
        let mut view = Viewport3D::new().with_model(Mesh::cuboid([3.0, 1.0, 0.5]));
        view.camera_mut().set_fit(Fit::View).set_projection(projection);
        for step in 0..12u8 {
            view.camera_mut().set_angles(f32::from(step) * 0.55, f32::from(step) * 0.12);
            let [across, down] = painted_size(&draw(&mut view, width, height));
            let filled = (across / f32::from(width)).max(down / f32::from(height));
            assert!(filled > 0.88, "{projection} {step}: {filled}");
            let corners = (0..8u8).map(|corner| {
                [(1, 1.5), (2, 0.5), (4, 0.25)].map(|(bit, half)| if corner & bit == 0 { -half } else { half })
            });
            assert!(corners.into_iter().all(|corner| view.project(corner).is_some()), "{projection} {step}");
        }
    }
}

#[test]
fn a_rod_belongs_to_the_model_and_a_spike_does_not() {
    let ball = (0..=60u8).map(|ring| (f32::from(ring) * 0.05).sin_cos().into());
    let with_end = |end: &[[f32; 2]]| Model::from(lathe(&ball.clone().chain(end.iter().copied()).collect::<Vec<_>>()));
    assert!(!with_end(&[[0.1, -20.0]]).has_outliers());

    let (mut positions, triangles) = lathe_parts(&ball.clone().collect::<Vec<_>>());
    positions[1500] = [300.0, 0.0, 0.0];
    let bulk = Model::from(Mesh::new(&positions, &triangles).unwrap()).bulk_bounds().unwrap();
    assert!(bulk[1][0] < 1.01, "{bulk:?}");
}
