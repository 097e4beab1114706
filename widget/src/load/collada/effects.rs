//! A `<material>` and the effect of its common profile, to a material.

use glam::{Vec3, Vec4};
use percent_encoding::percent_decode_str;

use super::library::Library;
use crate::basics::text::printable;
use crate::color::{Rgb, luminance};
use crate::load::context::Context;
use crate::load::xml::Element;
use crate::material::texture::{Content, Texture};
use crate::material::{Material, fraction};
use crate::model::warning::WarningKind;

/// With `is_linear` the file's colours are linear light, and otherwise sRGB.
pub(super) fn material(source: Element, library: &Library, is_linear: bool, context: &mut Context) -> Material {
    let name = printable(source.attribute("name").or(source.attribute("id")).unwrap_or_default());
    let effect = source.child("instance_effect").and_then(|instance| library.follow(instance, "url", "effect"));
    let profile = effect.and_then(|effect| effect.child("profile_COMMON"));
    let is_shader = |shader: &Element| matches!(shader.name(), "phong" | "blinn" | "lambert" | "constant");
    let technique = profile.and_then(|profile| profile.child("technique"));
    let scopes = [source.child("instance_effect"), technique, profile, effect];
    let Some(shader) = technique.and_then(|technique| technique.children().find(is_shader)) else {
        context.warn(WarningKind::MissingMaterial, format_args!("material {name} has no effect of the common profile"));
        return Material { name, ..Material::default() };
    };
    let shader = Shader { element: shader, scopes };
    let light = |color: Vec3| if is_linear { color } else { Rgb::from_levels(color * 255.0).to_linear() };
    let unlit = shader.element.name() == "constant";
    let paint = if unlit { "emission" } else { "diffuse" };
    let written_color = color(shader, paint).map(Vec4::truncate);
    let plain = Material::default();
    let from_shininess = number(shader, "shininess").map(|exponent| (2.0 / (exponent.max(0.0) + 2.0)).powf(0.25));
    let material = Material {
        name,
        unlit,
        written_color,
        color: written_color.map(light),
        emissive: color(shader, "emission").filter(|_| !unlit).map_or(Vec3::ZERO, |glow| light(glow.truncate())),
        roughness: from_shininess.map_or(plain.roughness, |roughness| fraction(roughness, 1.0).max(plain.roughness)),
        ..plain
    }
    .with_opacity(opacity(shader));
    let sampler = shader.element.descend(&[paint, "texture"]).and_then(|texture| texture.attribute("texture"));
    match sampler.and_then(|sampler| texture(sampler, shader, library, context)) {
        // The image's alpha counts only if the effect says that something is see-through.
        Some(texture) if shader.element.descend(&["transparent", "texture"]).is_some() => {
            material.with_texture(texture)
        }
        Some(texture) => Material { texture_alpha: material.texture_alpha, ..material.with_texture(texture) },
        None => material,
    }
}

/// The name that a material's texture gives its coordinates, for an instance to bind to a set.
pub(super) fn coordinates_name<'a>(source: Element, library: &Library<'a>) -> Option<&'a str> {
    let effect = library.follow(source.child("instance_effect")?, "url", "effect")?;
    let shaders = effect.descend(&["profile_COMMON", "technique"])?.children();
    let paints = shaders.flat_map(|shader| ["diffuse", "emission"].map(|paint| shader.descend(&[paint, "texture"])));
    paints.flatten().next()?.attribute("texcoord")
}

#[derive(Clone, Copy)]
struct Shader<'a> {
    element: Element<'a>,
    /// Where its parameters may be set. The first counts.
    scopes: [Option<Element<'a>>; 4],
}

impl<'a> Shader<'a> {
    fn parameter(self, id: &str) -> Option<Element<'a>> {
        let is_it = |parameter: &Element| match parameter.name() {
            "newparam" => parameter.attribute("sid") == Some(id),
            "setparam" => parameter.attribute("ref") == Some(id),
            _ => false,
        };
        self.scopes.into_iter().flatten().flat_map(Element::children).find(is_it)
    }

    /// The element with the numbers of one of its inputs, which may be those of a parameter.
    fn value(self, name: &str) -> Option<Element<'a>> {
        let input = self.element.child(name)?;
        let holder = input.child("param").map_or(Some(input), |param| self.parameter(param.attribute("ref")?))?;
        holder.children().find(|value| matches!(value.name(), "color" | "float" | "float3" | "float4"))
    }
}

fn color(shader: Shader, name: &str) -> Option<Vec4> {
    let numbers: Vec<f64> =
        shader.value(name)?.text().split_ascii_whitespace().map_while(crate::load::parse::numbers::parse).collect();
    let (&[red, green, blue], alpha) = numbers.split_first_chunk()?;
    Some(Vec4::from(
        [red, green, blue, alpha.first().copied().unwrap_or(1.0)].map(|channel| fraction(channel as f32, 1.0)),
    ))
}

fn number(shader: Shader, name: &str) -> Option<f32> {
    crate::load::parse::numbers::parse(shader.value(name)?.text()).map(|number| number as f32)
}

fn opacity(shader: Shader) -> f32 {
    let Some((filter, transparent)) = color(shader, "transparent").zip(shader.element.child("transparent")) else {
        return 1.0;
    };
    let factor = number(shader, "transparency").unwrap_or(1.0);
    let opacity = match transparent.attribute("opaque") {
        Some("RGB_ZERO") => 1.0 - luminance(filter.truncate()) * factor,
        Some("RGB_ONE") => luminance(filter.truncate()) * factor,
        Some("A_ZERO") => 1.0 - filter.w * factor,
        _ => filter.w * factor,
    };
    // Many exporters have the scale the wrong way round, and none means a surface that cannot be seen.
    if opacity > 0.0 { opacity } else { 1.0 }
}

/// A sampler names a surface, which names an image. Version 1.5, and some exporters, skip steps.
fn texture(sampler: &str, shader: Shader, library: &Library, context: &mut Context) -> Option<Texture> {
    let parameter = |id: &str| shader.parameter(id);
    let by_surface = |sampler: Element| parameter(sampler.child("source")?.text())?.descend(&["surface", "init_from"]);
    let image = parameter(sampler).and_then(|parameter| {
        let sampler = parameter.child("sampler2D")?;
        by_surface(sampler).map(Element::text).or_else(|| sampler.child("instance_image")?.attribute("url"))
    });
    let Some(file) = library.find("image", image.unwrap_or(sampler)).and_then(|image| image.child("init_from")) else {
        context
            .warn(WarningKind::MissingTexture, format_args!("texture {sampler} is left out: it names no image file"));
        return None;
    };
    let name = &percent_decode_str(file.child("ref").unwrap_or(file).text()).decode_utf8_lossy();
    context.texture(name, Content::Color, |context| context.companion(name))
}
