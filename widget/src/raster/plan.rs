//! Options and a size in, the list of passes and their settings out. No pass looks at the options.

use glam::Vec3;

use super::options::{Coverage, Edges, Lod, Look, Options, Section, Shading, Sides};
use super::parallel::Threads;
use super::target::{ShadingRate, Target, Tile};
use crate::color::Rgb;

/// How strongly hollows darken.
const STUDIO_CAVITIES: f32 = 2.2;
const CLAY_CAVITIES: f32 = 3.2;
/// Facets share a shade unless their normals differ by more than this in x or y. Smooth ones
/// part well before the angle of a crease; flat ones wherever the step could be seen.
const SMOOTH_NORMAL_TOLERANCE: f32 = 0.3;
const SMALL_PANE_NORMAL_TOLERANCE: f32 = 0.1;
const FLAT_NORMAL_TOLERANCE: f32 = 0.04;

/// The drawn part of a band of this many samples about fits in a core's own cache.
const SAMPLES_PER_BAND: usize = 1 << 19;

/// A pass that writes depth. These all end before any [`ColorPass`] starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum VisibilityPass {
    Opaque,
    /// Small ready-made spheres.
    Impostors,
    /// Surfaces with an alpha mask.
    Cutouts,
    /// Of the solids that the section plane cuts.
    Caps,
    Clouds,
    /// The vertices of surfaces, as points.
    Vertices,
}

/// A pass that reads the finished depth and writes colours.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ColorPass {
    /// It goes first, while points are the only colours.
    LightPoints,
    ShadeSamples,
    /// Shades once for each surface in 2x2 samples.
    ShadeQuads,
    /// The ground that takes shadows.
    Ground,
    /// Replaces surfaces with their outlines.
    Contours,
    /// The meshes' own line segments.
    Lines,
    Edges(EdgeStyle),
    CapOutlines,
    Fog,
    Guides,
    Transparency,
}

/// How the edges of meshes are drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct EdgeStyle {
    /// In place of the surface, not over it.
    pub alone: bool,
    /// Polygon edges as well as creases.
    pub polygons: bool,
}

/// How a surface's colour is found.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum ShadingModel {
    /// The material under the lights or, if it is unlit, as it is.
    Material,
    Toon,
    Normals,
    /// One colour, more opaque where the surface turns away.
    XRay {
        glow: Vec3,
        least_alpha: f32,
    },
}

/// What the look does to materials.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum MaterialOverride {
    None,
    Unlit,
    /// Matte, except that an object's own colour stays.
    Clay,
    /// Only the shape counts, and that includes a normal map.
    Normals,
    /// Everything is see-through.
    XRay,
    /// Every surface hides what is behind it.
    Opaque,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Plan {
    pub target: Target,
    visibility: [Option<VisibilityPass>; 6],
    color: [Option<ColorPass>; 9],
    pub threads: Threads,
    pub band_count: usize,
    pub section: Option<Section>,
    pub backdrop: Rgb,
    pub coverage: Coverage,
    pub culls_back_faces: bool,
    pub uses_levels: bool,
    pub materials: MaterialOverride,
    pub shading_model: ShadingModel,
    pub flat_normals: bool,
    pub normal_tolerance: f32,
    /// 0 if hollows are not shaded.
    pub cavity_strength: f32,
    pub has_cavity_map: bool,
    pub outlines: bool,
    pub has_shadows: bool,
    pub fog: f32,
    /// No facets are needed, since nothing is shaded.
    pub is_depth_only: bool,
    pub point_size: Option<f32>,
    /// Of the objects that have their own. It is known only once the instances are.
    pub largest_own_point_size: Option<f32>,
}

impl Plan {
    pub fn new(options: &Options, target: &Target) -> Self {
        let Options { shading, look, .. } = *options;
        let has_surfaces = shading != Shading::Points;
        let is_wireframe = shading == Shading::Wireframe;
        let has_colors = has_surfaces && !is_wireframe;
        let surfaces = if is_wireframe { ColorPass::Contours } else { shading_pass(options, target) };
        let flat_normals = shading == Shading::Flat;
        let threads = Threads::new(options.parallel);
        let has_impostors = has_colors && !flat_normals && options.coverage == Coverage::Exact;
        let has_caps = has_surfaces && options.section.is_some() && !options.has_look(Look::XRay);
        let cavity_strength = match look {
            _ if !options.occlusion || !options.is_lit() => 0.0,
            Look::Studio => STUDIO_CAVITIES,
            Look::Clay => CLAY_CAVITIES,
            Look::Toon | Look::XRay => 0.0,
        };
        Self {
            target: *target,
            visibility: [
                has_surfaces.then_some(VisibilityPass::Opaque),
                has_impostors.then_some(VisibilityPass::Impostors),
                has_colors.then_some(VisibilityPass::Cutouts),
                has_caps.then_some(VisibilityPass::Caps),
                Some(VisibilityPass::Clouds),
                (!has_surfaces).then_some(VisibilityPass::Vertices),
            ],
            color: [
                Some(ColorPass::LightPoints),
                has_surfaces.then_some(surfaces),
                options.has_shadows().then_some(ColorPass::Ground),
                // In cells an outline would bury the hatching of a thin wall.
                (has_caps && (is_wireframe || target.tile == Tile::Pixel)).then_some(ColorPass::CapOutlines),
                Some(ColorPass::Lines),
                edge_style(options).map(ColorPass::Edges),
                (options.fog > 0.0).then_some(ColorPass::Fog),
                Some(ColorPass::Guides),
                has_colors.then_some(ColorPass::Transparency),
            ],
            threads,
            band_count: threads.band_count().max(bands_for_the_cache(options, target)),
            section: options.section,
            backdrop: options.backdrop,
            coverage: options.coverage,
            culls_back_faces: options.sides == Sides::Front,
            uses_levels: options.lod == Lod::Auto,
            materials: material_override(options),
            shading_model: shading_model(options),
            flat_normals,
            normal_tolerance: match flat_normals {
                true => FLAT_NORMAL_TOLERANCE,
                false if target.is_small_pane() => SMALL_PANE_NORMAL_TOLERANCE,
                false => SMOOTH_NORMAL_TOLERANCE,
            },
            cavity_strength,
            has_cavity_map: cavity_strength > 0.0 && target.tile == Tile::Pixel,
            outlines: options.has_outlines(),
            has_shadows: options.has_shadows(),
            fog: options.fog,
            is_depth_only: false,
            point_size: options.point_size,
            largest_own_point_size: None,
        }
    }

    pub fn with_largest_own_point_size(self, largest_own_point_size: Option<f32>) -> Self {
        Self { largest_own_point_size, ..self }
    }

    /// The plan for the main light's view of the same scene.
    pub fn for_shadow_map(&self, target: Target) -> Self {
        let casts = |pass: &VisibilityPass| !matches!(pass, VisibilityPass::Caps | VisibilityPass::Clouds);
        Self {
            target,
            visibility: self.visibility.map(|pass| pass.filter(casts)),
            color: Default::default(),
            band_count: self.threads.band_count(),
            // Levels that exist are used in any case, since a shadow shows no more than its outline.
            uses_levels: true,
            is_depth_only: true,
            ..*self
        }
    }

    /// The section plane, if its cuts get caps.
    pub fn capped_section(&self) -> Option<Section> {
        self.section.filter(|_| self.visibility.contains(&Some(VisibilityPass::Caps)))
    }

    pub fn visibility_passes(&self) -> impl Iterator<Item = VisibilityPass> {
        self.visibility.into_iter().flatten()
    }

    pub fn color_passes(&self) -> impl Iterator<Item = ColorPass> {
        self.color.into_iter().flatten()
    }

    /// Whether surfaces are drawn as their vertices.
    pub fn shows_vertices(&self) -> bool {
        self.visibility.contains(&Some(VisibilityPass::Vertices))
    }

    /// Whether opaque surfaces are drawn as such.
    pub fn has_opaque_surfaces(&self) -> bool {
        !self.shows_vertices() && self.materials != MaterialOverride::XRay
    }

    pub fn has_impostors(&self) -> bool {
        self.visibility.contains(&Some(VisibilityPass::Impostors))
    }

    pub fn edge_style(&self) -> Option<EdgeStyle> {
        self.color_passes().find_map(|pass| if let ColorPass::Edges(style) = pass { Some(style) } else { None })
    }
}

/// Outlines and the bands of the toon look are edges that shading makes, so they need every sample.
fn shading_pass(options: &Options, target: &Target) -> ColorPass {
    match target.shading_rate {
        ShadingRate::Quads if !options.has_outlines() => ColorPass::ShadeQuads,
        ShadingRate::Quads | ShadingRate::Samples => ColorPass::ShadeSamples,
    }
}

/// A band that was just cleared is still in the cache when it is filled. But each band looks at
/// every edge of a mesh, which would cost more than that saves.
fn bands_for_the_cache(options: &Options, target: &Target) -> usize {
    if edge_style(options).is_some() { 1 } else { target.samples().element_product() as usize / SAMPLES_PER_BAND }
}

pub(crate) fn edge_style(options: &Options) -> Option<EdgeStyle> {
    match options.shading {
        Shading::Points => None,
        Shading::Wireframe => Some(EdgeStyle { alone: true, polygons: true }),
        _ if options.edges == Edges::Polygons => Some(EdgeStyle { alone: false, polygons: true }),
        _ => options.has_outlines().then_some(EdgeStyle { alone: false, polygons: false }),
    }
}

fn material_override(options: &Options) -> MaterialOverride {
    match options.shading {
        Shading::Wireframe | Shading::Points => MaterialOverride::Opaque,
        Shading::Unlit => MaterialOverride::Unlit,
        Shading::Normals => MaterialOverride::Normals,
        Shading::Smooth | Shading::Flat => match options.look {
            Look::Studio | Look::Toon => MaterialOverride::None,
            Look::Clay => MaterialOverride::Clay,
            Look::XRay => MaterialOverride::XRay,
        },
    }
}

fn shading_model(options: &Options) -> ShadingModel {
    /// Dark on light needs more opacity to show than light on dark.
    const X_RAY_ON_LIGHT: ShadingModel = ShadingModel::XRay { glow: Vec3::new(0.0, 0.07, 0.3), least_alpha: 0.16 };
    const X_RAY_ON_DARK: ShadingModel = ShadingModel::XRay { glow: Vec3::new(0.3, 0.72, 1.0), least_alpha: 0.035 };
    match options.shading {
        Shading::Unlit | Shading::Wireframe | Shading::Points => ShadingModel::Material,
        Shading::Normals => ShadingModel::Normals,
        Shading::Smooth | Shading::Flat => match options.look {
            Look::Studio | Look::Clay => ShadingModel::Material,
            Look::Toon => ShadingModel::Toon,
            Look::XRay if options.backdrop.is_light() => X_RAY_ON_LIGHT,
            Look::XRay => X_RAY_ON_DARK,
        },
    }
}
