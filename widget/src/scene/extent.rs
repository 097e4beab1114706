//! The room that a scene takes, now or over the whole of its animations.

use glam::{DAffine3, DVec3};

use super::object::ObjectId;
use super::{Scene, ShownObject};
use crate::bounds::Bounds;
use crate::camera::framing::Framing;
use crate::camera::view_fit::ViewFit;
use crate::mesh::geometry::Vertices;
use crate::model::Part;
use crate::model::parts::ModelNode;
use crate::model::rig::Posture;

/// Poses of a playing clip that the framing covers.
const POSES: usize = 24;

/// Something that grows to hold points.
pub(crate) trait Hull {
    fn add(&mut self, point: DVec3);
    /// Whether no point of this ball would make it grow. Most clusters are passed over so.
    fn holds(&self, center: DVec3, radius: f64) -> bool;
}

impl Hull for Bounds {
    fn add(&mut self, point: DVec3) {
        Bounds::add(self, point);
    }

    fn holds(&self, center: DVec3, radius: f64) -> bool {
        (center - radius).cmpge(self.min).all() && (center + radius).cmple(self.max).all()
    }
}

impl Hull for Framing {
    fn add(&mut self, point: DVec3) {
        Framing::add(self, point);
    }

    fn holds(&self, center: DVec3, radius: f64) -> bool {
        self.holds_ball(center, radius)
    }
}

impl Hull for ViewFit {
    fn add(&mut self, point: DVec3) {
        ViewFit::add(self, point);
    }

    fn holds(&self, center: DVec3, radius: f64) -> bool {
        self.holds_ball(center, radius)
    }
}

/// What of a scene is measured.
#[derive(Clone, Copy)]
pub(crate) struct Scope {
    pub holds_outliers: bool,
    /// Whether a playing clip counts in all its poses, or only in the present one.
    pub whole_clips: bool,
    /// Just this object, and of that just what a node stands for.
    pub only: Option<(ObjectId, Option<usize>)>,
}

impl Scene {
    /// The lowest and highest corner of the box in the world around an object as it is posed now, or around
    /// one [node](crate::Model::nodes) of its model. Its children and its outliers are left out. `None` if
    /// nothing of it is shown.
    #[must_use]
    pub fn bounds(&self, id: ObjectId, node: impl Into<Option<usize>>) -> Option<[[f32; 3]; 2]> {
        // A node may be one of the outliers itself.
        let node = node.into();
        let mut bounds = Bounds::EMPTY;
        grow(&mut bounds, self, Scope { holds_outliers: node.is_some(), whole_clips: false, only: Some((id, node)) });
        (!bounds.is_empty()).then(|| [bounds.min, bounds.max].map(|corner| corner.as_vec3().into()))
    }
}

/// Grows `hull` to hold the scene.
pub(crate) fn grow(hull: &mut dyn Hull, scene: &Scene, scope: Scope) {
    let mut posture = Posture::default();
    let mut moved = Vertices::default();
    for ShownObject { id, object, .. } in scene.shown() {
        let node = match scope.only {
            Some((only, _)) if only != id => continue,
            Some((_, node)) => node,
            None => None,
        };
        let model = object.model();
        let to_world = scene.transform(object);
        let nodes = node.map(|node| model.node(node).map_or(0..0, ModelNode::stands_for));
        let is_meant =
            |part: &Part| nodes.as_ref().is_none_or(|nodes| part.tree_node.is_some_and(|own| nodes.contains(&own)));
        let bulk = if scope.holds_outliers { None } else { model.bulk() };
        // A little wider, for rounding.
        let bulk = bulk.map(|bulk| bulk.grown(1e-6 * bulk.radius()));
        let playing = object.animation().and_then(|(clip, _)| Some((clip, model.clips().get(clip)?.seconds())));
        let playing = playing.filter(|_| scope.whole_clips);
        for pose in 0..if playing.is_some() { POSES + 1 } else { 1 } {
            let moment = playing.map(|(clip, seconds)| (clip, seconds * (pose as f32 / POSES as f32)));
            posture.set(&model.data().rig, moment.or(object.animation()), object.joint_values());
            for copy in 0..object.copy_count() {
                let copy_to_world = object.copy_to_world(copy, &to_world);
                for (number, part) in model.data().parts.iter().enumerate() {
                    if !is_meant(part) || object.part_style(number).is_hidden {
                        continue;
                    }
                    let transform = copy_to_world * model.place(part, &mut posture, Some(&mut moved));
                    grow_by_part(hull, part, &moved, &transform, bulk);
                }
            }
        }
    }
}

/// `moved` are the part's vertices if it is deformed. Those that lie outside the `bulk` at rest are left out.
fn grow_by_part(hull: &mut dyn Hull, part: &Part, moved: &Vertices, transform: &DAffine3, bulk: Option<Bounds>) {
    let mesh = part.mesh.data();
    let vertices = if part.deformer.is_some() { moved } else { &mesh.geometry.vertices };
    let at_rest = part.rest_transform();
    // No length grows by more than this.
    let stretch = transform.matrix3.to_cols_array().iter().map(|entry| entry * entry).sum::<f64>().sqrt();
    for clusters in [&mesh.triangles, &mesh.lines, &mesh.points] {
        for cluster in &clusters.list {
            let center = transform.transform_point3(cluster.center.into());
            if part.deformer.is_none() && hull.holds(center, stretch * f64::from(cluster.radius)) {
                continue;
            }
            for &vertex in clusters.vertices(cluster).as_flattened() {
                let position = vertices.positions[vertex as usize].into();
                if bulk.is_none_or(|bulk| bulk.contains(Bounds::around([at_rest.transform_point3(position)]))) {
                    hull.add(transform.transform_point3(position));
                }
            }
        }
    }
}
