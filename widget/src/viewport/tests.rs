//! Tests that reach into a viewport.

/// Only x86 has instructions beyond its baseline to choose from.
#[cfg(all(target_arch = "x86_64", not(target_feature = "avx2")))]
mod instruction_sets {
    use fearless_simd::Level;

    use crate::mesh::Mesh;
    use crate::raster::options::Look;
    use crate::viewport::Viewport3D;

    /// Only fused multiply-adds in the shading may differ between processors.
    #[test]
    fn wider_instructions_draw_what_the_plainest_do() {
        let widest = Level::new();
        let avx2 = Level::Avx2(widest.as_avx2().expect("there is nothing to compare the baseline with"));
        for look in [Look::Studio, Look::Clay, Look::XRay] {
            let draw = |level| {
                let mut view = Viewport3D::new().with_model(Mesh::torus(1.0, 0.4)).with_look(look);
                view.memory.lock().image.get_or_insert_default().rasterizer.level = level;
                view.render_image(90, 60).rgba
            };
            let plainest = draw(Level::baseline());
            assert!(plainest.iter().any(|&byte| byte > 0));
            for level in [avx2, widest] {
                assert!(draw(level).iter().zip(&plainest).all(|(one, other)| one.abs_diff(*other) <= 1), "{look}");
            }
        }
    }
}

mod builds {
    use ratatui_core::buffer::Buffer;
    use ratatui_core::layout::Rect;
    use ratatui_core::widgets::Widget;

    use crate::mesh::Mesh;
    use crate::mesh::builds::MeshBuild;
    use crate::raster::options::Shading;
    use crate::viewport::Viewport3D;
    use crate::viewport::frame::builds::FRAMES_BEFORE_LEVELS;

    #[test]
    fn a_large_mesh_gets_its_levels_even_if_the_scene_is_made_anew_for_each_frame() {
        let mesh = Mesh::height_field(&vec![0.0; 300 * 300], 300, [1.0; 2]).unwrap();
        let mut view = Viewport3D::new();
        let mut buffer = Buffer::empty(Rect::new(0, 0, 20, 8));
        for _ in 0..=FRAMES_BEFORE_LEVELS {
            view.scene_mut().clear();
            view.scene_mut().add(mesh.clone());
            view.render(buffer.area, &mut buffer);
        }
        assert!(!MeshBuild::DetailLevels.status(mesh.data()).claim(), "they were not asked for");
    }

    #[test]
    fn a_failed_build_is_reported_and_not_waited_for() {
        let mesh = Mesh::torus(1.0, 0.3);
        let mut buffer = Buffer::empty(Rect::new(0, 0, 20, 8));
        MeshBuild::EdgeLists.status(mesh.data()).failure.set("no luck".into()).unwrap();
        let mut view = Viewport3D::new().with_model(mesh).with_shading(Shading::Wireframe);
        view.render(buffer.area, &mut buffer);
        assert_eq!((view.build_failure(), view.needs_redraw()), (Some("no luck".into()), false));
        view.set_model(Mesh::cube(1.0));
        view.render(buffer.area, &mut buffer);
        assert_eq!(view.build_failure(), None);
    }
}
