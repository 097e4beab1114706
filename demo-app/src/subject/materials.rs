//! A model's materials and their maps as a list, and how one of them is shown.

use ratatui_viewport3d::material::MapKind;
use ratatui_viewport3d::{Material, Model, Rgb, Texture, WarningKind};

/// Of the materials that are not the one being looked at.
const BYSTANDER: Rgb = Rgb(96, 100, 108);

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Row<'a> {
    /// With the warning.
    Missing(&'a str),
    /// With its number in the model.
    Material(usize),
    Map(usize, MapKind),
}

/// What is missing comes first, and each material is followed by its maps.
pub fn rows(model: &Model) -> Vec<Row<'_>> {
    let is_loss = |kind| matches!(kind, WarningKind::MissingTexture | WarningKind::MissingMaterial);
    let missing = model.warnings_with_kinds().filter(|warning| is_loss(warning.kind));
    let mut rows: Vec<Row> = missing.map(|warning| Row::Missing(warning.message)).collect();
    for (number, material) in model.materials().iter().enumerate() {
        rows.push(Row::Material(number));
        rows.extend(maps(material).map(|(kind, _)| Row::Map(number, kind)));
    }
    rows
}

pub fn maps(material: &Material) -> impl Iterator<Item = (MapKind, &Texture)> {
    MapKind::ALL.iter().filter_map(|&kind| Some((kind, material.map(kind)?)))
}

pub fn name(material: &Material) -> &str {
    if material.name().is_empty() { "(unnamed)" } else { material.name() }
}

/// Such as `1024×512`.
pub fn size(texture: &Texture) -> String {
    texture.original_size().map(|side| side.to_string()).join("×")
}

impl Row<'_> {
    pub fn texture(self, model: &Model) -> Option<&Texture> {
        let Self::Map(number, kind) = self else { return None };
        model.materials()[number].map(kind)
    }

    /// The model with just this material or map, and the rest in grey.
    pub fn on(self, model: &Model) -> Model {
        let (chosen, shown) = match self {
            Self::Missing(_) => return model.clone(),
            Self::Material(number) => (number, Some(model.materials()[number].clone())),
            Self::Map(number, kind) => (number, model.materials()[number].showing_map(kind)),
        };
        let bystander = Material::new(BYSTANDER).with_roughness(1.0);
        model.with_materials(|number, _| shown.as_ref().filter(|_| number == chosen).unwrap_or(&bystander).clone())
    }

    /// All that there is to say of it, in a line.
    pub fn describe(self, model: &Model) -> String {
        match (self, self.texture(model)) {
            (Self::Missing(warning), _) => warning.into(),
            (Self::Map(_, kind), Some(texture)) => format!("{kind} map, {}: {}", size(texture), texture.name()),
            (Self::Material(number) | Self::Map(number, _), _) => {
                let material = &model.materials()[number];
                let color = material.color().map_or_else(String::new, |color| format!("{color}, "));
                let finish = format!("metal {:.2}, rough {:.2}", material.metallic(), material.roughness());
                format!("{}: {color}{finish}, opacity {:.2}", name(material), material.opacity())
            }
        }
    }
}
