//! A material as one frame shows it: after the object's own colour and the look.

use glam::{Vec3, Vec4};

use super::cap::Cap;
use super::instances::Instance;
use crate::color::{self, Rgb, luminance};
use crate::material::texture::TextureMap;
use crate::material::{Alpha, DIELECTRIC_SPECULAR};
use crate::raster::plan::MaterialOverride;

/// Terracotta, in linear light.
const CLAY_COLOR: Vec4 = Vec4::new(0.72, 0.36, 0.22, 1.0);
const MATTE_ROUGHNESS: f32 = 0.85;
/// Hatching keeps this share of its cap's light. On a cap that is darker than this, it is lighter instead.
const HATCHING_SHADE: f32 = 0.42;
const DARK_CAP: f32 = 0.05;
/// The shares of a highlight's colour in the paint and in the glow. More glow would flatten the shading.
const HIGHLIGHT_TINT: f32 = 0.7;
const HIGHLIGHT_GLOW: f32 = 0.25;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct DrawMaterial {
    /// Linear light and opacity.
    pub color: Vec4,
    pub emissive: Vec3,
    pub metallic: f32,
    pub roughness: f32,
    pub specular: Vec3,
    pub unlit: bool,
    pub alpha: Alpha,
    pub vertex_colors: bool,
    /// An instance whose material has the textures, if any are used.
    pub textures_of: Option<u32>,
    /// Whether the colour map and the others are used, not only the normal map.
    pub shows_finish: bool,
    /// Whether the normal and occlusion maps are used.
    pub shows_relief: bool,
    /// Whether it may show any map but that of its colour.
    pub has_other_maps: bool,
}

impl DrawMaterial {
    /// `number` is that of `instance`.
    pub fn new(instance: &Instance, number: u32, replacement: MaterialOverride) -> Self {
        let material = instance.material();
        let vertices = &instance.data().geometry.vertices;
        let vertex_colors = !vertices.colors.is_empty();
        let has_uvs = !vertices.uvs.is_empty();
        let shows_texture = has_uvs && instance.tint.is_none();
        let map_count = if has_uvs { material.maps().count() } else { 0 };
        let has_color_map = map_count > 0 && material.color_map.is_some();
        let own = Self {
            color: material.base_color(vertex_colors || has_color_map),
            emissive: material.emissive,
            metallic: material.metallic,
            roughness: material.roughness,
            specular: material.specular,
            shows_finish: true,
            has_other_maps: map_count > usize::from(has_color_map),
            shows_relief: map_count > 0 && material.has_relief() && replacement != MaterialOverride::Unlit,
            unlit: material.unlit || replacement == MaterialOverride::Unlit,
            alpha: match material.alpha {
                _ if replacement == MaterialOverride::Opaque => Alpha::Ignored,
                Alpha::Ignored if shows_texture => material.texture_alpha,
                alpha => alpha,
            },
            vertex_colors,
            textures_of: (map_count > 0).then_some(number),
        };
        let styled = match (replacement, instance.tint) {
            (MaterialOverride::XRay, _) => own.clay(Alpha::Blend),
            (_, Some(tint)) => Self {
                vertex_colors: vertex_colors && material.has_baked_shading,
                ..own.plain(tint.to_linear().extend(own.color.w))
            },
            (MaterialOverride::Clay, None) => own.clay(Alpha::Ignored),
            (MaterialOverride::Normals, None) => Self {
                textures_of: own.textures_of.filter(|_| own.shows_relief),
                shows_relief: own.shows_relief,
                ..own.clay(Alpha::Ignored)
            },
            _ => own,
        };
        let lit_up = instance.highlight.map_or(styled, |highlight| styled.highlighted(highlight.to_linear()));
        match instance.marks.opacity {
            opacity if opacity == 1.0 || replacement == MaterialOverride::Opaque => lit_up,
            opacity => Self { color: lit_up.color * Vec3::ONE.extend(opacity), alpha: Alpha::Blend, ..lit_up },
        }
    }

    /// It takes on some of the colour, and glows with it so that dark paint shows it too.
    fn highlighted(self, color: Vec3) -> Self {
        let tinted = self.color.truncate().lerp(color, HIGHLIGHT_TINT) * (1.0 - HIGHLIGHT_GLOW);
        Self { color: tinted.extend(self.color.w), emissive: color * HIGHLIGHT_GLOW, metallic: 0.0, ..self }
    }

    /// How its lines and points are coloured.
    pub fn pen(&self, instance: &Instance, backdrop: Rgb) -> Pen {
        let color = self.color.truncate();
        let opacity = instance.marks.opacity;
        let pen = Pen { color, opacity, backdrop, plain: None };
        Pen { plain: instance.highlight.or_else(|| (!self.vertex_colors).then(|| pen.of_light(Vec3::ONE))), ..pen }
    }

    /// The map of its colour, if that is shown. `instances` are those of the frame.
    #[inline]
    pub fn color_map<'a>(&self, instances: &'a [Instance]) -> Option<&'a TextureMap> {
        let owner = self.textures_of.filter(|_| self.shows_finish)?;
        instances[owner as usize].material().color_map.as_ref()
    }

    /// Its mean colour, without any vertex colours.
    pub fn mean_color(&self, instance: &Instance) -> Vec3 {
        let map = instance.material().color_map.as_ref().filter(|_| self.textures_of.is_some() && self.shows_finish);
        (self.color * map.map_or(Vec4::ONE, |map| map.texture.mean())).truncate()
    }

    /// The materials of a cut through it, and of the hatching on that.
    pub fn of_cap(self, instance: &Instance, cap: &Cap) -> [Self; 2] {
        let color = self.mean_color(instance) * cap.vertex_color().filter(|_| self.vertex_colors).unwrap_or(Vec3::ONE);
        let hatching = if luminance(color) < DARK_CAP { color + DARK_CAP } else { color * HATCHING_SHADE };
        [color, hatching].map(|color| self.plain(color.extend(1.0)).matte())
    }

    /// In one colour, without any map.
    fn plain(self, color: Vec4) -> Self {
        let shows_finish = false;
        let shows_relief = false;
        Self {
            color,
            emissive: Vec3::ZERO,
            vertex_colors: false,
            textures_of: None,
            shows_finish,
            shows_relief,
            ..self
        }
    }

    fn matte(self) -> Self {
        Self { metallic: 0.0, roughness: MATTE_ROUGHNESS, specular: DIELECTRIC_SPECULAR, ..self }
    }

    fn clay(self, alpha: Alpha) -> Self {
        Self { unlit: false, alpha, ..self.plain(CLAY_COLOR).matte() }
    }

    /// Whether the colour varies across a triangle.
    #[inline]
    pub fn is_painted(&self) -> bool {
        self.vertex_colors || self.textures_of.is_some()
    }
}

/// The colours of lines and points, which are not blended: they fade toward the backdrop instead.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pen {
    /// The colour of all, unless each vertex has its own.
    pub plain: Option<Rgb>,
    color: Vec3,
    opacity: f32,
    backdrop: Rgb,
}

impl Pen {
    #[inline]
    pub fn of_vertex(&self, own @ [red, green, blue, _]: [u8; 4]) -> Rgb {
        if self.color == Vec3::ONE && self.opacity == 1.0 {
            return Rgb(red, green, blue);
        }
        self.of_light(color::decode(own).truncate())
    }

    fn of_light(&self, light: Vec3) -> Rgb {
        Rgb::from_levels(self.backdrop.levels().lerp(Rgb::from_linear(light * self.color).levels(), self.opacity))
    }
}
