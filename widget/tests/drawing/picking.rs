//! From cells to the world and back.

use ratatui_viewport3d::camera::Projection;
use ratatui_viewport3d::screen::CellAspect;
use ratatui_viewport3d::viewport::Sides;
use ratatui_viewport3d::*;

use crate::{draw, head_on, square, touched, unlit};

#[test]
fn a_ray_along_a_shared_edge_hits_and_project_undoes_pick() {
    let mut view = head_on().with_cell_aspect(CellAspect::from_height_over_width(1.0).unwrap());
    view.scene_mut().add(square(1.0, 0.0));
    for cell in draw(&mut view, 16, 16).area.positions() {
        let hit = view.pick(cell).unwrap();
        let center = [f32::from(cell.x) - 7.5, 7.5 - f32::from(cell.y), 0.0].map(|offset| offset / 8.0);
        assert!(glam::Vec3::from(hit.point).abs_diff_eq(center.into(), 1e-5), "{cell}");
        assert!(cell.x + cell.y == 15 || hit.triangle == Some(usize::from(cell.x + cell.y < 15)));
        assert_eq!(view.project(hit.point).map(|found| (found.cell, found.hidden)), Some((cell, false)));
    }
    assert!(view.project([0.0, 0.0, -0.5]).unwrap().hidden);
    assert_eq!((view.project([5.0, 0.0, 0.0]), view.pick((16, 0))), (None, None));
}

#[test]
fn a_section_opens_the_model_for_the_eye_and_for_picking() {
    let mut view = head_on().with_section(Section::new([0.0; 3], [1.0, 0.0, 0.0]));
    view.scene_mut().add(unlit(square(1.0, 0.0), Rgb::WHITE));
    let shown = touched(&draw(&mut view, 20, 10));
    assert!(shown.len() == 100 && shown.iter().all(|at| at.x < 10));
    assert!(view.pick((5, 5)).is_some() && view.pick((15, 5)).is_none());
}

#[test]
fn picking_looks_through_what_is_not_pickable() {
    let mut view = head_on();
    let wall = view.scene_mut().add(Model::from_iter([0.0, 0.1].map(|z| (square(1.0, z), Material::default()))));
    let trail = view.scene_mut().add(Mesh::polyline(&[[-1.0, -0.1, 0.5], [1.0, -0.1, 0.5]]));
    for (pickable, expected) in [(true, (trail, 0)), (false, (wall, 1))] {
        view.scene_mut().set_pickable(trail, pickable);
        draw(&mut view, 20, 10);
        assert_eq!(view.pick((10, 5)).map(|hit| (hit.object, hit.part)), Some(expected));
    }
}

#[test]
fn pick_and_project_speak_of_the_last_frame_whatever_has_changed_since() {
    let mut view = Viewport3D::new().with_model(Mesh::cube(1.0));
    draw(&mut view, 40, 12);
    let answers = |view: &Viewport3D| (view.pick((17, 5)).unwrap(), view.project([-0.4, -0.4, -0.5]).unwrap());
    let shown = answers(&view);

    let cube = shown.0.object;
    view.camera_mut().orbit(2.0, 0.3).zoom(0.7);
    view.scene_mut().set_position(cube, [0.1, 0.0, 0.0]);
    view.set_section(Section::new([0.0; 3], [0.0, 0.0, 1.0]));
    view.prepare();
    let _ = view.render_image(20, 20);
    assert_eq!(answers(&view), shown);

    draw(&mut view, 40, 12);
    assert_ne!(view.pick((17, 5)), Some(shown.0));
}

#[test]
fn a_culled_face_is_not_hit_and_hides_nothing() {
    for (scale, is_hit) in [([1.0; 3], true), ([-1.0, 1.0, 1.0], true), ([-1.0, 1.0, -1.0], false)] {
        let mut view = head_on().with_sides(Sides::Front);
        view.scene_mut().add(Object::new(square(1.0, 0.0)).with_pose(Pose::default().with_scale(scale)));
        let is_drawn = !touched(&draw(&mut view, 20, 10)).is_empty();
        assert_eq!(
            [is_drawn, view.pick((10, 5)).is_some(), view.project([0.0, 0.0, -0.5]).unwrap().hidden],
            [is_hit; 3]
        );
    }
}

#[test]
fn a_click_goes_through_a_hole_in_a_texture() {
    for solid in [255, 100] {
        let texture =
            Texture::from_rgba(4, 1, [solid, solid, 0, 0].map(|alpha| [9, 9, 9, alpha]).as_flattened()).unwrap();
        let mut view = head_on();
        let wall = view.scene_mut().add(square(1.0, 0.0));
        let fence = view.scene_mut().add(Model::new(square(1.0, 0.5), Material::default().with_texture(texture)));
        draw(&mut view, 20, 10);
        assert_eq!([5, 15].map(|column| view.pick((column, 5)).unwrap().object), [fence, wall]);
    }
}

#[test]
fn each_point_of_a_cloud_is_found_in_its_cell() {
    let points: Vec<[f32; 3]> = crate::hills(40).positions().collect();
    for &projection in Projection::ALL {
        let mut view = Viewport3D::new();
        view.scene_mut()
            .add(Object::new(Mesh::point_cloud(&points)).with_pose(Pose::default().with_scale([1.0, 2.0, 1.0])));
        view.camera_mut().set_projection(projection);
        view.prepare();
        draw(&mut view, 200, 60);
        for &[x, y, z] in points.iter().step_by(7) {
            let projected = view.project([x, 2.0 * y, z]).unwrap();
            assert!(view.pick(projected.cell).unwrap().depth <= projected.depth + 1e-5, "{projection}");
        }
    }
}
