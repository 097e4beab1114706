//! How each instance is drawn in this frame: its matrices, material and detail.

use glam::{DMat4, Mat3A, Mat4, Vec3, Vec4};

use super::detail::{Detail, DetailChooser};
use super::instances::Instance;
use super::material::DrawMaterial;
use super::view::View;
use crate::material::Alpha;
use crate::mesh::clusters::Cluster;
use crate::raster::options::{Coverage, Section};
use crate::raster::plan::Plan;
use crate::raster::target::Target;

/// In fewer dots across than this, an instance is too small for its normal and occlusion maps to show.
const FEWEST_DOTS_FOR_RELIEF: f64 = 14.0;

#[derive(Debug, Clone)]
pub(crate) struct Draw {
    pub to_clip: Mat4,
    /// Takes normals to camera space.
    pub normal_matrix: Mat3A,
    /// The section plane in the mesh's space; negative where it cuts away.
    section: Vec4,
    pub instance: u32,
    pub material: u32,
    /// A triangle shows its back if its area times this is positive.
    pub back_sign: i8,
    pub culls_backs: bool,
    pub detail: Detail,
}

impl Draw {
    #[inline]
    pub fn section_distance(&self, position: Vec3) -> f32 {
        self.section.dot(position.extend(1.0))
    }

    /// Whether the section plane may cut away some of a cluster.
    #[inline]
    pub fn cuts(&self, instance: &Instance, cluster: &Cluster) -> bool {
        self.section != Vec4::W && (instance.is_deformed() || self.section_distance(cluster.center) < cluster.radius)
    }
}

/// One draw for each instance that has something to show.
#[derive(Debug, Default)]
pub(crate) struct Draws {
    pub list: Vec<Draw>,
    /// Draws in a row that look alike share one.
    pub materials: Vec<DrawMaterial>,
    /// From small to large, so that a part within another shows.
    pub caps: Vec<CapDraw>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct CapDraw {
    pub draw: u32,
    /// That of the cap, and that of its hatching.
    pub materials: [u32; 2],
}

impl Draws {
    pub fn update(&mut self, instances: &[Instance], view: &View, target: &Target, plan: &Plan) {
        self.list.clear();
        self.materials.clear();
        let chooser = DetailChooser::new(view, target, plan);
        let to_camera = view.lens.axes.transpose().as_mat3();
        let mut before: Option<&Instance> = None;
        let shows = |Instance { bounds, marks, .. }: &Instance| {
            !(bounds.is_empty() || marks.opacity == 0.0 || marks.is_on_top && plan.is_depth_only)
        };
        for (number, instance) in (0..).zip(instances).filter(|(_, instance)| shows(instance)) {
            let is_twin = |other: &Instance| {
                let paint = |of: &Instance| (of.part, of.tint, of.highlight, of.marks.opacity);
                other.model.is_same(&instance.model) && paint(other) == paint(instance)
            };
            if !before.replace(instance).is_some_and(is_twin) {
                let mut material = DrawMaterial::new(instance, number, plan.materials);
                if material.shows_relief {
                    let rows = 2.0 * instance.radius * view.rows_per_unit_at_center(instance);
                    material.shows_relief = rows >= FEWEST_DOTS_FOR_RELIEF * f64::from(target.edge_dots.size.y);
                    // A twin may be of another size.
                    before = None;
                }
                self.materials.extend((self.materials.last() != Some(&material)).then_some(material));
            }
            let material = self.materials.len() - 1;

            let to_clip = view.to_clip(&instance.to_world);
            let is_seen_from_outside = plan.section.is_none()
                && !instance.marks.is_on_top
                && view.distance_ahead(instance.bounds.center()) - instance.bounds.radius() > view.lens.near();
            let detail = chooser.choose(instance, &self.materials[material], &to_clip, is_seen_from_outside);
            let hides_back_faces = is_seen_from_outside
                && (instance.data().is_solid || detail.is_closed(instance))
                && self.materials[material].alpha == Alpha::Ignored
                && plan.coverage == Coverage::Exact;
            self.list.push(Draw {
                to_clip: if instance.marks.is_on_top { view.lifted(to_clip) } else { to_clip },
                normal_matrix: Mat3A::from(to_camera) * instance.normal_matrix,
                section: plan.section.map_or(Vec4::W, |section| section_in_mesh(section, instance)),
                instance: number,
                material: material as u32,
                back_sign: if instance.mirrored { -1 } else { 1 },
                culls_backs: plan.culls_back_faces || hides_back_faces || !instance.shows_backs(plan.section.is_some()),
                detail,
            });
        }
        self.caps.clear();
        if plan.capped_section().is_some() {
            self.add_caps(instances);
        }
    }

    fn add_caps(&mut self, instances: &[Instance]) {
        for (number, draw) in (0..).zip(&self.list) {
            let instance = &instances[draw.instance as usize];
            if let Some(cap) = &instance.cap {
                let first = self.materials.len() as u32;
                self.materials.extend(self.materials[draw.material as usize].of_cap(instance, cap));
                self.caps.push(CapDraw { draw: number, materials: [first, first + 1] });
            }
        }
        let radius = |cap: &CapDraw| instances[self.list[cap.draw as usize].instance as usize].radius;
        self.caps.sort_unstable_by(|a, b| radius(a).total_cmp(&radius(b)).then(a.draw.cmp(&b.draw)));
    }
}

/// In dots. A print's lines are as thick as its layers, so that its walls are closed.
pub(crate) fn line_width(instance: &Instance, view: &View, target: &Target) -> u8 {
    /// A line costs the square of its width.
    const THICKEST_LAYER: u8 = 8;
    let Some(toolpath) = instance.model.data().toolpath else { return instance.marks.line_width };
    let rows = toolpath.layer_height * instance.to_world.z_axis.length() * view.rows_per_unit_at_center(instance);
    let dots = rows / f64::from(target.line_dots.size.y);
    (dots.ceil() as u8).min(THICKEST_LAYER).max(instance.marks.line_width)
}

fn section_in_mesh(section: Section, instance: &Instance) -> Vec4 {
    let plane = DMat4::from(instance.to_world).transpose() * section.0;
    (plane / plane.truncate().length().max(1e-30)).as_vec4()
}
