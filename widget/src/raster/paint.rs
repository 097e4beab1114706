//! Gathers what a run of samples is made of: normals, colours and textures, ready for lighting.

use glam::{Vec2, Vec4};

use super::canvas::Sample;
use super::draw::Finish;
use super::facet::{Facet, Facets};
use crate::model::material::Material;

/// The most samples that are lit in one go.
pub(crate) const RUN: usize = 64;

/// Neighbouring samples in one row that belong to one draw. Each array has four numbers a sample.
#[derive(Debug, Clone)]
#[repr(align(32))]
pub(crate) struct Run {
    pub normals: [[f32; 4]; RUN],
    /// Only filled in for a painted draw.
    pub colors: [[f32; 4]; RUN],
    /// Only filled in for a textured draw.
    pub glows: [[f32; 4]; RUN],
    /// Metallic, then roughness. Only filled in for a textured draw.
    pub finishes: [[f32; 4]; RUN],
}

impl Default for Run {
    fn default() -> Self {
        let zeros = [[0.0; 4]; RUN];
        Self { normals: zeros, colors: zeros, glows: zeros, finishes: zeros }
    }
}

impl Run {
    /// Takes the normals of the first of `tags` and those after it that have the same draw.
    /// Returns how many there are.
    #[inline(always)]
    pub fn gather_normals(&mut self, facets: &Facets, draw: u32, tags: &[Sample], start: Vec2) -> usize {
        let (mut count, mut at) = (0, start);
        for (normal, &tag) in self.normals.iter_mut().zip(tags) {
            match facets.list.get(tag.wrapping_sub(1) as usize) {
                Some(facet) if facet.draw == draw => *normal = facet.normal.at(at - facet.origin).into(),
                _ => break,
            }
            count += 1;
            at.x += 1.0;
        }
        count
    }

    pub fn gather_paint(
        &mut self,
        facets: &Facets,
        finish: &Finish,
        material: &Material,
        tags: &[Sample],
        start: Vec2,
    ) {
        for (index, &tag) in tags.iter().enumerate().take(RUN) {
            let (facet, at) = (&facets.list[tag as usize - 1], start + Vec2::X * index as f32);
            self.colors[index] = base_color(facets, facet, finish, material, at).into();
            if finish.textured {
                let footprint = || facets.paints[facet.paint as usize].footprint(at - facet.origin);
                let glow = material.emissive_map.as_ref().map_or(Vec4::ONE, |map| map.color(&footprint()));
                let scale = material.finish_map.as_ref().map_or(Vec4::ONE, |map| map.levels(&footprint()) / 255.0);
                self.glows[index] = (glow * finish.emissive.extend(0.0)).into();
                self.finishes[index] = [finish.metallic * scale.z, finish.roughness * scale.y, 0.0, 0.0];
            }
        }
    }
}

/// The material's colour times the vertex colour and the texture, in linear light, with alpha.
#[inline]
pub(crate) fn base_color(facets: &Facets, facet: &Facet, finish: &Finish, material: &Material, at: Vec2) -> Vec4 {
    let mut color = finish.color;
    if finish.is_painted() {
        let (paint, offset) = (&facets.paints[facet.paint as usize], at - facet.origin);
        if finish.vertex_colors {
            color *= paint.vertex_color(offset);
        }
        if let Some(map) = material.color_map.as_ref().filter(|_| finish.textured) {
            color *= map.color(&paint.footprint(offset));
        }
    }
    color
}
