//! What `--color-by`, `--color-map` and `--color-range` ask for.

use std::ops::RangeInclusive;

use ratatui_viewport3d::model::Attribute;
use ratatui_viewport3d::{ColorMap, MeshError, Model, Up};

/// Every model can be coloured by it.
const HEIGHT: &str = "height";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum MapName {
    #[default]
    Viridis,
    Plasma,
    Inferno,
    Magma,
    Cividis,
    Turbo,
    Heat,
    Ocean,
    Diverging,
}

impl MapName {
    pub fn over(self, range: RangeInclusive<f32>) -> ColorMap {
        match self {
            Self::Viridis => ColorMap::viridis(range),
            Self::Plasma => ColorMap::plasma(range),
            Self::Inferno => ColorMap::inferno(range),
            Self::Magma => ColorMap::magma(range),
            Self::Cividis => ColorMap::cividis(range),
            Self::Turbo => ColorMap::turbo(range),
            Self::Heat => ColorMap::heat(range),
            Self::Ocean => ColorMap::ocean(range),
            Self::Diverging => ColorMap::diverging(range),
        }
    }

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Coloring {
    /// `None` leaves the model's own colours.
    pub by: Option<String>,
    pub map: MapName,
    /// The values, such as `height`, whose colours are held at the ends of a range.
    pub held: Option<(String, RangeInclusive<f64>)>,
    /// In place of the model's own up axis.
    pub up: Option<Up>,
}

impl Coloring {
    /// A map or a range alone is for heights.
    pub fn new(by: Option<&str>, map: Option<MapName>, range: Option<RangeInclusive<f64>>, up: Option<Up>) -> Self {
        let by = by.or((map.is_some() || range.is_some()).then_some(HEIGHT)).map(str::to_owned);
        Self { held: by.clone().zip(range), by, map: map.unwrap_or_default(), up }
    }

    /// The error is for the user.
    pub fn apply(&self, model: &Model) -> Result<Model, String> {
        let painted = self.paint(model)?;
        Ok(match self.held.as_ref().zip(painted.color_range()) {
            Some(((held, range), (shown, _))) if held.eq_ignore_ascii_case(shown) => {
                painted.with_color_range(range.clone())
            }
            _ => painted,
        })
    }

    fn paint(&self, model: &Model) -> Result<Model, String> {
        let (Some(name), map) = (&self.by, |range| self.map.over(range)) else { return Ok(model.clone()) };
        match model.colored_by(name, map) {
            Err(MeshError::UnknownAttribute { .. }) if name.eq_ignore_ascii_case(HEIGHT) => model
                .colored_by_height(self.up.unwrap_or(model.up()), map)
                .map_err(|error| format!("it cannot be coloured by height: {error}")),
            other => other.map_err(|error| format!("{error}; it has {}", choices(model).join(", "))),
        }
    }
}

/// What a model can be coloured by.
pub fn choices(model: &Model) -> Vec<&str> {
    [HEIGHT].into_iter().chain(model.attributes().iter().map(Attribute::name).filter(|&name| name != HEIGHT)).collect()
}
