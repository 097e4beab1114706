//! Colours a model by an attribute or by height, and keeps the key to those colours.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use glam::{DVec4, Vec2};

use super::attribute::{Attribute, Category};
use super::provenance::Up;
use super::{Model, ModelData, Part, toolpath};
use crate::basics::mesh_error::MeshError;
use crate::basics::sort;
use crate::color::Rgb;
use crate::color::map::ColorMap;
use crate::material::Material;
use crate::material::texture::{Content, Texture, TextureMap, Wrap};
use crate::mesh::Mesh;

/// The share of the values at each end that may be left off the scale, and how many are looked at.
const STRAYS: f64 = 0.01;
const SAMPLES: usize = 4096;
/// Instances at different heights need meshes of their own, of at most this many vertices together.
const MOST_COPIED_VERTICES: usize = 10_000_000;
const RAMP_TEXELS: usize = 256;

/// What a model's colours stand for.
#[derive(Debug, Clone)]
pub(crate) struct ColorKey {
    pub title: String,
    pub scale: ColorScale,
    /// The axis, if the colours are heights.
    pub up: Option<Up>,
}

#[derive(Debug, Clone)]
pub(crate) enum ColorScale {
    /// The map's values count from the offset.
    Ramp {
        map: ColorMap,
        offset: f64,
    },
    Categories(Vec<Category>),
}

/// # Colouring by values
impl Model {
    /// The same model, coloured by one of its [attributes](Self::attributes), named in any letter case.
    /// A [`ColorLegend`](crate::plot::ColorLegend) explains the colours.
    ///
    /// `map` is given the range of the values, less a few that lie far out. Kinds, such as lidar classes,
    /// have colours of their own.
    ///
    /// ```
    /// # #[cfg(feature = "xyz")] {
    /// # use ratatui_viewport3d::{ColorMap, Loader};
    /// let scan = Loader::new().load_bytes("x,y,z,intensity\n0,0,0,40\n1,0,0,90\n", "scan.csv").unwrap();
    /// assert!(scan.colored_by("intensity", ColorMap::viridis).is_ok());
    /// assert!(scan.colored_by("heat", ColorMap::viridis).is_err());
    /// # }
    /// ```
    ///
    /// # Errors
    /// If the model has no such attribute.
    pub fn colored_by(&self, name: &str, map: impl FnOnce(RangeInclusive<f32>) -> ColorMap) -> Result<Self, MeshError> {
        let named = self.attributes().iter().filter(|attribute| attribute.name.eq_ignore_ascii_case(name));
        let attribute = named.min_by_key(|attribute| attribute.name != name);
        let attribute = attribute.ok_or_else(|| MeshError::UnknownAttribute { name: name.to_owned() })?;
        let mut data = self.data().clone();
        data.color_by(attribute, map);
        Ok(Self { data: data.into(), shift: self.shift })
    }

    /// The same model, coloured by how far along `up` each vertex lies at rest, in the file's coordinates.
    ///
    /// # Errors
    /// If its instances would need copies of over ten million vertices.
    pub fn colored_by_height(
        &self,
        up: Up,
        map: impl FnOnce(RangeInclusive<f32>) -> ColorMap,
    ) -> Result<Self, MeshError> {
        let mut meshes = HashSet::new();
        let mut keys = HashSet::new();
        let is_copy = |part: &&Part| keys.insert(height_key(part, up)) && !meshes.insert(part.mesh.identity());
        let found = self.data().parts.iter().filter(is_copy).map(|part| part.mesh.vertex_count()).sum();
        if found > MOST_COPIED_VERTICES {
            return Err(MeshError::TooMany { what: "vertices of instances", found, limit: MOST_COPIED_VERTICES });
        }
        self.bulk();
        let mut data = self.data().clone();
        data.color_by_height(up, map);
        Ok(Self { data: data.into(), shift: self.shift })
    }

    /// The name of the values that a colour bar stands for, such as `height`, and those at its two ends. `None` if the
    /// model has no such bar.
    #[must_use]
    pub fn color_range(&self) -> Option<(&str, RangeInclusive<f64>)> {
        let ColorKey { title, scale: ColorScale::Ramp { map, offset }, .. } = self.data.color_key.as_ref()? else {
            return None;
        };
        Some((title, offset + f64::from(*map.range().start())..=offset + f64::from(*map.range().end())))
    }

    /// The same model with its colour bar spread over another range, so that two scans can be compared by colour. A
    /// model without a [colour range](Self::color_range) stays as it is, and so does any if `range` is not finite.
    ///
    /// ```
    /// # use ratatui_viewport3d::{ColorMap, Mesh, Model, Up};
    /// let hill = Model::from(Mesh::sphere(1.0)).colored_by_height(Up::Y, ColorMap::viridis)?;
    /// assert_eq!(hill.with_color_range(0.0..=50.0).color_range(), Some(("height", 0.0..=50.0)));
    /// # Ok::<(), ratatui_viewport3d::MeshError>(())
    /// ```
    #[must_use]
    pub fn with_color_range(&self, range: RangeInclusive<f64>) -> Self {
        let key = self.data.color_key.as_ref().filter(|_| (range.end() - range.start()).is_finite());
        let Some(ColorKey { title, scale: ColorScale::Ramp { map, offset }, up }) = key else { return self.clone() };
        let map = map.clone().over((range.start() - offset) as f32..=(range.end() - offset) as f32);
        let mut data = self.data().clone();
        match (up, self.attributes().iter().find(|attribute| attribute.name == *title)) {
            (Some(up), _) => data.paint_heights(*up, map, *offset),
            (None, Some(attribute)) => data.color_by(attribute, |_| map),
            (None, None) => {}
        }
        Self { data: data.into(), shift: self.shift }
    }

    /// What a cloud, a PLY file or a toolpath says of each vertex, besides its place and colour.
    #[must_use]
    pub fn attributes(&self) -> &[Attribute] {
        &self.data.attributes
    }
}

/// Height is a linear function of a part's stored positions. These are its coefficients.
fn height_gradient(part: &Part, up: Up) -> DVec4 {
    let transform = part.rest_transform();
    let up = up.axes().y_axis;
    (transform.matrix3.transpose() * up).extend(transform.translation.dot(up))
}

/// The same for parts whose vertices lie at the same heights.
fn height_key(part: &Part, up: Up) -> (usize, [u64; 4]) {
    (part.mesh.identity(), height_gradient(part, up).to_array().map(f64::to_bits))
}

fn height_of(part: &Part, up: Up) -> impl Fn(usize) -> f64 {
    let gradient = height_gradient(part, up);
    let positions = &part.mesh.data().geometry.vertices.positions;
    move |vertex| gradient.dot(positions[vertex].as_dvec3().extend(1.0))
}

fn finite_range(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let widen = |(low, high): (f64, f64), value: f64| (low.min(value), high.max(value));
    values.into_iter().filter(|value| value.is_finite()).fold((f64::INFINITY, f64::NEG_INFINITY), widen)
}

impl ModelData {
    pub fn color_by_height(&mut self, up: Up, map: impl FnOnce(RangeInclusive<f32>) -> ColorMap) {
        let (low, high) = self.height_range(up);
        // `f32` has too few steps for a small thing at a great height.
        let offset = if low.abs() > 1000.0 * (high - low) { low } else { 0.0 };
        self.paint_heights(up, map((low - offset) as f32..=(high - offset) as f32), offset);
    }

    fn paint_heights(&mut self, up: Up, map: ColorMap, offset: f64) {
        let scale = ColorScale::Ramp { map, offset };
        let mut painted = HashMap::new();
        // The old meshes live to the end, so that no new one takes the identity of one of them.
        let paint = |part: &Part| {
            let mesh = painted.entry(height_key(part, up)).or_insert_with(|| {
                let heights =
                    (0..part.mesh.vertex_count()).map(height_of(part, up)).map(|height| (height - offset) as f32);
                scale.paint(part.mesh.clone(), &heights.collect::<Vec<_>>(), self.toolpath.is_some())
            });
            Part { mesh: mesh.clone(), ..part.clone() }
        };
        self.parts = self.parts.iter().map(paint).collect();
        self.set_key(ColorKey { title: "height".into(), scale, up: Some(up) });
    }

    /// The lowest and highest of the model's bulk, if that is known, or else of all its vertices.
    fn height_range(&self, up: Up) -> (f64, f64) {
        if let Some(bulk) = self.bulk.get().copied().flatten() {
            return finite_range([bulk.min, bulk.max].map(|corner| corner.dot(up.axes().y_axis)));
        }
        let mut keys = HashSet::new();
        let distinct = self.parts.iter().filter(|part| keys.insert(height_key(part, up)));
        finite_range(distinct.flat_map(|part| part.mesh.data().used_vertices().map(height_of(part, up))))
    }

    pub fn color_by(&mut self, attribute: &Attribute, map: impl FnOnce(RangeInclusive<f32>) -> ColorMap) {
        let scale = match attribute.categories.is_empty() {
            true => ColorScale::Ramp { map: map(usual_range(attribute)), offset: attribute.offset },
            false => ColorScale::Categories(attribute.categories.clone()),
        };
        let is_toolpath = self.toolpath.is_some();
        let paint =
            |(part, values): (Part, &Vec<f32>)| Part { mesh: scale.paint(part.mesh, values, is_toolpath), ..part };
        self.parts = std::mem::take(&mut self.parts).into_iter().zip(&*attribute.values).map(paint).collect();
        self.set_key(ColorKey { title: attribute.name.clone(), scale, up: None });
    }

    /// Gives the painted parts materials that show their paint.
    fn set_key(&mut self, key: ColorKey) {
        self.materials = vec![Material::default()];
        for part in &mut self.parts {
            part.material = usize::from(!part.mesh.data().geometry.vertices.uvs.is_empty());
        }
        if let ColorScale::Ramp { map, .. } = &key.scale
            && self.parts.iter().any(|part| part.material == 1)
        {
            let unit = map.clone().over(0.0..=1.0);
            let texels = (0..RAMP_TEXELS).map(|texel| unit.color(texel as f32 / (RAMP_TEXELS - 1) as f32).opaque());
            let ramp = TextureMap::new(Texture::new([RAMP_TEXELS, 1], texels, Content::Color));
            self.materials.push(Material {
                color_map: Some(TextureMap { wrap: [Wrap::Clamp; 2], ..ramp }),
                ..Material::default()
            });
        }
        self.color_key = Some(key);
    }
}

impl ColorScale {
    /// `values` has one for each of the mesh's own vertices.
    fn paint(&self, mesh: Mesh, values: &[f32], is_toolpath: bool) -> Mesh {
        let geometry = &mesh.data().geometry;
        let mut colors: Vec<Rgb> = match self {
            // Across a large triangle, blended colours would skip the middle of the map. A texture does not.
            Self::Ramp { map, .. }
                if geometry.triangles.len() == geometry.primitive_count()
                    && !values.iter().any(|value| value.is_nan()) =>
            {
                let uvs = values.iter().map(|&value| Vec2::new(map.share(value), 0.5)).collect();
                return mesh.repainted(Vec::new(), Some(uvs));
            }
            Self::Ramp { map, .. } => values.iter().map(|&value| map.color(value)).collect(),
            Self::Categories(categories) => {
                let find = |value: f32| categories.iter().find(|category| category.value as f32 == value);
                values.iter().map(|&value| find(value).map_or(ColorMap::UNKNOWN, |category| category.color)).collect()
            }
        };
        if is_toolpath {
            toolpath::shade_by_heading(geometry, &mut colors);
        }
        mesh.repainted(colors.into_iter().map(Rgb::opaque).collect(), Some(Vec::new()))
    }
}

/// The whole range, unless a few values take up half of it, as glints do among intensities.
fn usual_range(attribute: &Attribute) -> RangeInclusive<f32> {
    let [low, high] = [*attribute.range().start(), *attribute.range().end()].map(|end| (end - attribute.offset) as f32);
    let count: usize = attribute.values.iter().map(Vec::len).sum();
    let sampled = attribute.values.iter().flatten().step_by((count / SAMPLES) | 1);
    let mut samples: Vec<f32> = sampled.copied().filter(|value| !value.is_nan()).collect();
    sort::by_key(&mut samples, |&value| sort::rising(value));
    let strays = (samples.len() as f64 * STRAYS) as usize;
    match samples[strays..samples.len() - strays] {
        [first, .., last] if first < last && 2.0 * (last - first) < high - low => first..=last,
        _ => low..=high,
    }
}
