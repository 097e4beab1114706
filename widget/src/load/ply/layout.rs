//! Which of an element's properties mean what.

use serde_ply::{ElementDef, PropertyType, ScalarType};

use super::rows::Row;
use crate::load::parse::numbers::channel_byte;

/// The number of the first scalar or list property that has one of `names`.
pub(super) fn find(element: &ElementDef, names: &[&str], list: bool) -> Option<usize> {
    let is_list = |index: &usize| matches!(element.properties[*index].property_type, PropertyType::List { .. });
    let named = |name: &&str| element.properties.iter().position(|property| property.name.eq_ignore_ascii_case(name));
    names.iter().filter_map(named).find(|index| is_list(index) == list)
}

/// The numbers of the first set of scalar properties that the element has in full.
pub(super) fn find_set<const N: usize>(element: &ElementDef, sets: &[[&str; N]]) -> Option<[usize; N]> {
    sets.iter().find_map(|names| {
        let found: Option<Vec<usize>> = names.iter().map(|name| find(element, &[name], false)).collect();
        found?.try_into().ok()
    })
}

/// The scalar properties of a vertex that are not its place, normal, colour or texture coordinate, or the
/// shape of a splat.
pub(super) fn attributes(element: &ElementDef) -> impl Iterator<Item = (usize, &str)> {
    const NAMES: [&str; 17] =
        ["x", "y", "z", "nx", "ny", "nz", "s", "t", "u", "v", "red", "green", "blue", "alpha", "r", "g", "b"];
    const STARTS: [&str; 7] = ["normal_", "texture_", "diffuse_", "f_dc_", "f_rest_", "scale_", "rot_"];
    let scalars = element
        .properties
        .iter()
        .enumerate()
        .filter(|(_, property)| matches!(property.property_type, PropertyType::Scalar(_)));
    // Without its partner, `t` is a time.
    let has_time = find(element, &["s"], false).is_none();
    let is_free = move |name: String| {
        name == "t" && has_time || !NAMES.contains(&&*name) && !STARTS.iter().any(|start| name.starts_with(start))
    };
    let named = scalars
        .map(|(number, property)| (number, &*property.name))
        .filter(move |(_, name)| is_free(name.to_ascii_lowercase()));
    // CloudCompare puts this before the name of each of its fields.
    named.map(|(number, name)| (number, name.strip_prefix("scalar_").unwrap_or(name)))
}

/// Colours as they were read, since floats may count to 1 or to 255.
pub(super) struct Colors {
    properties: [usize; 3],
    scale: f32,
    offset: f32,
    may_count_bytes: bool,
    values: Vec<[u8; 4]>,
    as_bytes: Vec<[u8; 4]>,
    counts_bytes: bool,
}

impl Colors {
    pub fn of(element: &ElementDef) -> Option<Self> {
        /// The constant spherical harmonic, which Gaussian splats store their base colour in.
        const HARMONIC: f32 = 0.282_094_8;
        let plain = find_set(
            element,
            &[["red", "green", "blue"], ["r", "g", "b"], ["diffuse_red", "diffuse_green", "diffuse_blue"]],
        );
        let properties = plain.or_else(|| find_set(element, &[["f_dc_0", "f_dc_1", "f_dc_2"]]))?;
        let (scale, offset, may_count_bytes) = match element.properties[properties[0]].property_type {
            _ if plain.is_none() => (HARMONIC, 0.5, false),
            PropertyType::Scalar(ScalarType::F32 | ScalarType::F64) => (1.0, 0.0, true),
            PropertyType::Scalar(ScalarType::U16) => (1.0 / 255.0, 0.0, true),
            _ => (1.0 / 255.0, 0.0, false),
        };
        Some(Self {
            properties,
            scale,
            offset,
            may_count_bytes,
            values: Vec::new(),
            as_bytes: Vec::new(),
            counts_bytes: false,
        })
    }

    /// Values far over the expected range show that the channel counts 255 times as far.
    #[inline]
    pub fn push(&mut self, row: &Row) {
        let [red, green, blue] =
            self.properties.map(|property| row.scalars[property] as f32 * self.scale + self.offset);
        self.values.push([channel_byte(red), channel_byte(green), channel_byte(blue), 255]);
        if self.may_count_bytes {
            self.counts_bytes |= red.max(green).max(blue) > 1.5;
            self.as_bytes.push([red, green, blue, 255.0].map(|channel| channel_byte(channel / 255.0)));
        }
    }

    pub fn finish(self) -> Vec<[u8; 4]> {
        if self.counts_bytes { self.as_bytes } else { self.values }
    }
}
