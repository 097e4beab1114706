//! Which layers of a print are shown.

use ratatui_viewport3d::Model;

use crate::text::measure;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Layers {
    /// Counted from 1; `None` for the top.
    pub last: Option<usize>,
    /// Whether those below it are left out.
    pub is_alone: bool,
}

impl Layers {
    /// 0 for a model without layers.
    pub fn last_of(self, model: &Model) -> usize {
        model.layer_count().min(self.last.unwrap_or(usize::MAX))
    }

    pub fn apply(self, model: &Model) -> Model {
        if self.is_alone { model.only_layer(self.last_of(model)) } else { model.up_to_layer(self.last_of(model)) }
    }
}

/// How high a layer lies, and how thick it is. The first of a further object, which starts on the bed again, has no thickness.
pub fn heights(model: &Model, layer: usize) -> Option<(String, Option<String>)> {
    let z = model.layer_z(layer)?;
    let thickness = z - model.layer_z(layer - 1).unwrap_or(0.0);
    Some((format!("{z:.2} mm"), (thickness > 0.0).then(|| measure((thickness * 1000.0).round() / 1000.0, 3) + " mm")))
}
