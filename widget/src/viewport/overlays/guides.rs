//! The ground grid, the bounding box and the axis gizmo, as lines in the world.

use glam::{DVec2, DVec3, Vec3};

use crate::bounds::Bounds;
use crate::camera::Camera;
use crate::camera::framing::Framing;
use crate::camera::lens::Lens;
use crate::color::{AXIS_COLORS, Rgb};
use crate::raster::Ground;
use crate::raster::lines::{Guide, Layer};
use crate::viewport::settings::Settings;

/// The grid reaches this many radii of the scene from its centre.
const GRID_REACH: f64 = 1.25;
/// The levels that the ground adds to a dark backdrop, and the share of the levels that a shadow keeps.
const GROUND_ON_DARK: Vec3 = Vec3::new(34.0, 36.0, 40.0);
const SHADOW_ON_DARK: f32 = 0.55;
const SHADOW_ON_LIGHT: f32 = 0.74;
/// The length of the gizmo's arms, in rows of cells.
const ARM_ROWS: f64 = 2.0;

pub(in crate::viewport) fn collect(
    settings: &Settings,
    camera: &Camera,
    scene: &Bounds,
    pane_rows: f64,
    guides: &mut Vec<Guide>,
) {
    guides.clear();
    if settings.grid {
        add_grid(settings, &camera.framing(), guides);
    }
    if settings.bounding_box && !scene.is_empty() {
        for (corner, axis) in
            (0..8).flat_map(|corner| [1, 2, 4].map(|axis| (corner, axis))).filter(|(corner, axis)| corner & axis == 0)
        {
            guides.push(Guide {
                ends: [scene.corner(corner), scene.corner(corner | axis)],
                color: Rgb(196, 150, 48),
                layer: Layer::Scene,
            });
        }
    }
    if settings.axes
        && let Some(gizmo) = Gizmo::new(&camera.lens(), pane_rows)
    {
        let arm = |(axis, color)| Guide { ends: [gizmo.origin, gizmo.point(axis, 1.0)], color, layer: Layer::Top };
        guides.extend(DVec3::AXES.into_iter().zip(AXIS_COLORS).map(arm));
    }
}

fn floor_center(framing: &Framing) -> DVec3 {
    let up = framing.up.axes().y_axis;
    framing.bounds.center() - up * up.abs().dot(framing.bounds.size()) / 2.0
}

/// The disc under the grid, if shadows fall on it.
pub(in crate::viewport) fn ground(settings: &Settings, framing: &Framing) -> Option<Ground> {
    let options = Some(settings.raster_options()).filter(|options| settings.grid && options.has_shadows())?;
    let levels = options.backdrop.levels();
    // A shadow cannot show on a dark backdrop, so there the ground around it is lit.
    let (color, shadow) = match options.backdrop.is_light() {
        true => (None, levels * SHADOW_ON_LIGHT),
        false => (
            Some(Rgb::from_levels(levels + GROUND_ON_DARK)),
            levels * SHADOW_ON_DARK + GROUND_ON_DARK * SHADOW_ON_DARK / 2.0,
        ),
    };
    let center = floor_center(framing);
    let up = framing.up.axes().y_axis;
    let radius = GRID_REACH * framing.radius;
    Some(Ground { center, up, radius, color, shadow: Rgb::from_levels(shadow) })
}

/// The side of a grid square, as a digit (1, 2 or 5) and a power of ten.
pub(in crate::viewport) fn grid_step(framing: &Framing) -> (u8, i32) {
    let wanted = framing.radius / 2.2;
    let power = wanted.log10().floor();
    let digit = [5, 2].into_iter().find(|&digit| f64::from(digit) * 10f64.powf(power) <= wanted);
    (digit.unwrap_or(1), power as i32)
}

/// A disc of squares that fades toward its rim.
fn add_grid(settings: &Settings, framing: &Framing, guides: &mut Vec<Guide>) {
    let (digit, power) = grid_step(framing);
    let step = f64::from(digit) * 10f64.powi(power);
    let axes = framing.up.axes();
    let behind = ground(settings, framing).and_then(|ground| ground.color).or(settings.behind());
    let center = axes.transpose() * floor_center(framing);
    let floor = center.y;
    let center = DVec2::new(center.x, center.z);
    let reach = GRID_REACH * framing.radius;
    let middle = (center / step).round();
    let squares = (reach / step).ceil() as i32 + 1;
    for (column, row) in (-squares..=squares).flat_map(|column| (-squares..=squares).map(move |row| (column, row))) {
        let from = (middle + DVec2::new(column.into(), row.into())) * step;
        for to in [from + DVec2::X * step, from + DVec2::Y * step] {
            let outward = from.midpoint(to).distance(center) / reach;
            if outward <= 1.0 {
                const GREY: Rgb = Rgb(122, 128, 140);
                let fade = |behind: Rgb| {
                    Rgb::from_levels(GREY.levels().lerp(behind.levels(), 0.1 + 0.55 * (outward * outward) as f32))
                };
                let ends = [from, to].map(|ground| axes * DVec3::new(ground.x, floor, ground.y));
                guides.push(Guide { ends, color: behind.map_or(GREY, fade), layer: Layer::Ground });
            }
        }
    }
}

/// Three arms in the lower left corner, laid flat so that perspective does not bend them.
pub(in crate::viewport) struct Gizmo {
    origin: DVec3,
    forward: DVec3,
    arm: f64,
}

impl Gizmo {
    /// `None` if the pane is too small for it.
    pub fn new(lens: &Lens, pane_rows: f64) -> Option<Self> {
        let half = lens.half_extent(lens.distance);
        let row = 2.0 * half.y / pane_rows;
        let inset = (ARM_ROWS + 1.1) * row;
        let origin = lens.eye + lens.axes * (inset - half).extend(-lens.distance);
        (inset < 0.75 * half.min_element()).then_some(Self { origin, forward: lens.axes.z_axis, arm: ARM_ROWS * row })
    }

    /// The point at a share of the way along an arm.
    pub fn point(&self, axis: DVec3, share: f64) -> DVec3 {
        self.origin + axis.reject_from_normalized(self.forward) * self.arm * share
    }
}
