//! The projection: from camera space to the samples of the canvas.

use glam::{DAffine3, DMat4, DVec2, DVec4, IVec2, Vec2, Vec3A};

use super::canvas::Dots;
use crate::bounds::Bounds;
use crate::camera::lens::Lens;

/// What a frame is drawn into.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Target {
    /// The size of the pane, in tiles.
    pub pane: IVec2,
    /// The first tile of the pane that is wanted, and how many.
    pub offset: IVec2,
    pub size: IVec2,
    pub samples_per_tile: IVec2,
    /// The dots of lines that stand alone, and of those drawn over a surface.
    pub ink: Dots,
    pub fine: Dots,
    /// The dots that points are made of.
    pub splat: Dots,
    /// The height in samples of the smallest detail that must look right.
    pub grain: f32,
    /// Whether the steps in cavity shading from only a few neighbours would show.
    pub shows_bands: bool,
}

impl Target {
    /// The share of a grain or a dot that detail levels may use. In a small pane more of the
    /// picture is outline, where errors show, so it gets the levels of one that is
    /// `FULL_LEEWAY` grains across.
    pub fn leeway(&self) -> f32 {
        let side = (self.pane * self.samples_per_tile).as_vec2().element_product().sqrt();
        (side / (FULL_LEEWAY * self.grain)).min(1.0)
    }
}

const FULL_LEEWAY: f32 = 115.0;

/// The projection for one frame. Camera space is divided by the distance to the target, so the
/// numbers are near 1 for a model of any size.
#[derive(Debug, Clone, Copy)]
pub(crate) struct View {
    pub lens: Lens,
    /// Samples for each unit of camera space, at the target. The cell aspect is in here.
    pub focal: Vec2,
    /// Where the line of sight meets the canvas.
    pub center: Vec2,
    /// The change in depth, as a share of the distance, for each unit of nearness at the target.
    pub depth_span: f32,
    pub near_w: f32,
    /// How far a ray leans aside for each sample from the centre; 0 without perspective.
    lean: Vec2,
    world_to_clip: DMat4,
}

impl View {
    /// `corner` is the pane's tile at which the canvas starts. `scene` holds all that is drawn.
    pub fn new(lens: &Lens, target: &Target, corner: IVec2, scene: &Bounds) -> Self {
        let half_pane = (target.pane * target.samples_per_tile).as_dvec2() / 2.0;
        let focal = half_pane / lens.spread;
        // Samples are the centres of their little squares.
        let center = half_pane - (corner * target.samples_per_tile).as_dvec2() - 0.5;
        let (w, nearness, depth_span) = if lens.perspective {
            (DVec4::NEG_Z, DVec4::W, 1.0)
        } else {
            let reach = (scene.center().distance(lens.eye) + scene.radius()) / lens.distance + 1.0;
            (DVec4::W, DVec4::new(0.0, 0.0, 0.25 / reach, 1.0 + 0.25 / reach), 4.0 * reach)
        };
        let x = DVec4::X * focal.x + w * center.x;
        let y = DVec4::NEG_Y * focal.y + w * center.y;
        let projection = DMat4::from_cols(x, y, nearness, w).transpose();
        let scale = DMat4::from_scale(glam::DVec3::splat(lens.distance.recip()));
        Self {
            lens: *lens,
            focal: focal.as_vec2(),
            center: center.as_vec2(),
            depth_span: depth_span as f32,
            near_w: (lens.near() / lens.distance).max(1e-9) as f32,
            lean: if lens.perspective { focal.recip().as_vec2() * Vec2::new(-1.0, 1.0) } else { Vec2::ZERO },
            world_to_clip: projection * scale * DMat4::from(lens.world_to_camera()),
        }
    }

    /// Composed in double precision, so that large coordinates cancel before they are rounded.
    pub fn to_clip(self, to_world: &DAffine3) -> DMat4 {
        self.world_to_clip * DMat4::from(*to_world)
    }

    /// The direction from a sample toward the eye, in camera space. It is not normalised.
    #[inline(always)]
    pub fn toward_eye(&self, sample: Vec2) -> Vec3A {
        ((sample - self.center) * self.lean).extend(1.0).into()
    }

    /// Times a relative change in nearness over a number of rows, this gives the true slope.
    pub fn slope_scale(&self) -> f32 {
        self.focal.y * self.depth_span
    }

    /// Times `nearness - 1`, about how far in front of the target a sample is, in scene radii.
    pub fn relief_scale(&self) -> f32 {
        (self.lens.distance / self.lens.scene_radius).min(8.0) as f32 * self.depth_span
    }
}

/// The tiles of the pane that a box can touch, as a start and an end.
pub(crate) fn footprint(lens: &Lens, pane: IVec2, bounds: &Bounds, to_world: &DAffine3) -> [DVec2; 2] {
    let (mut start, mut end) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
    for corner in 0..8 {
        let Some((normalised, _)) = lens.project(to_world.transform_point3(bounds.corner(corner))) else {
            return [DVec2::ZERO, pane.as_dvec2()];
        };
        let tile = (normalised * DVec2::new(0.5, -0.5) + 0.5) * pane.as_dvec2();
        (start, end) = (start.min(tile), end.max(tile));
    }
    [start, end]
}
