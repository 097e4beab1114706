//! Sets and reads an object's marks, its highlight and its instances.

use std::sync::Arc;

use glam::DAffine3;

use crate::color::Rgb;
use crate::material::fraction;
use crate::scene::Scene;
use crate::scene::instance::Instance;
use crate::scene::marks::{Highlight, WIDEST_LINE, checked_point_size};
use crate::scene::object::{Object, ObjectId};

/// # Marks and instances
impl Object {
    /// Multiplies the opacity of its surfaces, from 0 (clear) to 1. Its lines and points fade toward the backdrop.
    #[must_use]
    pub fn with_opacity(mut self, opacity: f32) -> Self {
        self.marks.opacity = fraction(opacity, self.marks.opacity);
        self
    }

    /// Sets the size of its points, in place of the [viewport's](crate::Viewport3D::set_point_size) and in the same unit.
    #[must_use]
    pub fn with_point_size(mut self, size: impl Into<Option<f32>>) -> Self {
        self.marks.point_size = checked_point_size(size.into());
        self
    }

    /// Sets the width of its lines, from 1 to 16: in dots of a glyph, or in pixels.
    #[must_use]
    pub fn with_line_width(mut self, width: u8) -> Self {
        self.marks.line_width = width.clamp(1, WIDEST_LINE);
        self
    }

    /// With `true`, its lines are dashed. The dashes have one length on the screen, however far away they are.
    #[must_use]
    pub fn with_dashed(mut self, dashed: bool) -> Self {
        self.marks.is_dashed = dashed;
        self
    }

    /// With `true`, its lines fade into the backdrop toward their first point. A [trail](Self::trail) so fades with age.
    #[must_use]
    pub fn with_fading(mut self, fading: bool) -> Self {
        self.marks.is_fading = fading;
        self
    }

    /// With `true`, it is drawn and picked in front of all objects that are not, and casts no shadow.
    #[must_use]
    pub fn with_on_top(mut self, on_top: bool) -> Self {
        self.marks.is_on_top = on_top;
        self
    }

    /// Gives it a highlight.
    #[must_use]
    pub fn with_highlight(mut self, highlight: impl Into<Highlight>) -> Self {
        self.details_mut().highlight = Some(highlight.into());
        self
    }

    /// What multiplies the opacity of its materials.
    #[must_use]
    pub fn opacity(&self) -> f32 {
        self.marks.opacity
    }

    /// The size of its points, if it has its own.
    #[must_use]
    pub fn point_size(&self) -> Option<f32> {
        self.marks.point_size
    }

    /// The width of its lines.
    #[must_use]
    pub fn line_width(&self) -> u8 {
        self.marks.line_width
    }

    /// Whether its lines are dashed.
    #[must_use]
    pub fn is_dashed(&self) -> bool {
        self.marks.is_dashed
    }

    /// Whether its lines fade toward their first point.
    #[must_use]
    pub fn is_fading(&self) -> bool {
        self.marks.is_fading
    }

    /// Whether it is drawn in front of the rest.
    #[must_use]
    pub fn is_on_top(&self) -> bool {
        self.marks.is_on_top
    }

    /// Its highlight.
    #[must_use]
    #[inline]
    pub fn highlight(&self) -> Option<Highlight> {
        self.details.as_ref()?.highlight
    }

    /// The colour of the highlight on one part of one instance, if it reaches there.
    #[inline]
    pub(crate) fn highlight_on(&self, part: usize, instance: usize) -> Option<Rgb> {
        let highlight = self.highlight().filter(|highlight| highlight.point.is_none())?;
        let model = self.model();
        let node = |part: usize| model.data().parts.get(part)?.tree_node;
        let is_meant = |meant| meant == model.numbering(part).0 || node(meant).is_some() && node(meant) == node(part);
        let is_under =
            |meant| model.node(meant).zip(node(part)).is_some_and(|(it, own)| it.stands_for().contains(&own));
        (highlight.part.is_none_or(is_meant)
            && highlight.node.is_none_or(is_under)
            && highlight.instance.is_none_or(|meant| meant == instance))
        .then_some(highlight.color)
    }

    /// Shows the model once for each of these, in place of once at the object's origin.
    #[must_use]
    pub fn with_instances(self, instances: impl IntoIterator<Item = impl Into<Instance>>) -> Self {
        Self { instances: collected(instances), ..self }
    }

    /// Its copies, if it has been given any.
    #[must_use]
    pub fn instances(&self) -> Option<&[Instance]> {
        self.instances.as_deref()
    }

    /// How many times its model shows.
    #[inline]
    pub(crate) fn copy_count(&self) -> usize {
        self.instances().map_or(1, <[Instance]>::len)
    }

    /// From one copy of its model to the world.
    #[inline]
    pub(crate) fn copy_to_world(&self, copy: usize, to_world: &DAffine3) -> DAffine3 {
        self.instances().map_or(*to_world, |instances| *to_world * instances[copy].pose.transform())
    }

    /// The colour that stands in for the model's own in one copy.
    #[inline]
    pub(crate) fn copy_color(&self, copy: usize) -> Option<Rgb> {
        self.instances().and_then(|instances| instances[copy].color).or(self.color)
    }
}

/// # Marks and instances
impl Scene {
    /// Sets an object's [opacity](Object::with_opacity).
    pub fn set_opacity(&mut self, id: ObjectId, opacity: f32) {
        if !opacity.is_nan() {
            self.assign(id, opacity.clamp(0.0, 1.0), |object| &mut object.marks.opacity);
        }
    }

    /// Sets the [size of an object's points](Object::with_point_size).
    pub fn set_point_size(&mut self, id: ObjectId, size: impl Into<Option<f32>>) {
        self.assign(id, checked_point_size(size.into()), |object| &mut object.marks.point_size);
    }

    /// Sets the [width of an object's lines](Object::with_line_width).
    pub fn set_line_width(&mut self, id: ObjectId, width: u8) {
        self.assign(id, width.clamp(1, WIDEST_LINE), |object| &mut object.marks.line_width);
    }

    /// Sets whether an object's lines are [dashed](Object::with_dashed).
    pub fn set_dashed(&mut self, id: ObjectId, dashed: bool) {
        self.assign(id, dashed, |object| &mut object.marks.is_dashed);
    }

    /// Sets whether an object's lines [fade](Object::with_fading).
    pub fn set_fading(&mut self, id: ObjectId, fading: bool) {
        self.assign(id, fading, |object| &mut object.marks.is_fading);
    }

    /// Sets whether an object is [in front of the rest](Object::with_on_top).
    pub fn set_on_top(&mut self, id: ObjectId, on_top: bool) {
        self.assign(id, on_top, |object| &mut object.marks.is_on_top);
    }

    /// Gives an object a highlight, in place of any that it has.
    pub fn set_highlight(&mut self, id: ObjectId, highlight: impl Into<Highlight>) {
        self.put_highlight(id, Some(highlight.into()));
    }

    /// Removes an object's highlight.
    pub fn clear_highlight(&mut self, id: ObjectId) {
        self.put_highlight(id, None);
    }

    fn put_highlight(&mut self, id: ObjectId, highlight: Option<Highlight>) {
        if self.get(id).is_some_and(|object| object.highlight() != highlight) {
            self.restyle(id, |object| {
                object.details_mut().highlight = highlight;
                true
            });
        }
    }

    /// Replaces all of an object's [instances](Object::with_instances).
    pub fn set_instances(&mut self, id: ObjectId, instances: impl IntoIterator<Item = impl Into<Instance>>) {
        self.assign(id, collected(instances), |object| &mut object.instances);
    }

    /// Shows an object's model once again, at its origin.
    pub fn clear_instances(&mut self, id: ObjectId) {
        self.assign(id, None, |object| &mut object.instances);
    }
}

fn collected(instances: impl IntoIterator<Item = impl Into<Instance>>) -> Option<Arc<[Instance]>> {
    Some(instances.into_iter().map(Into::into).collect())
}
