//! MTL material libraries, through tobj.

use std::collections::{HashMap, HashSet};
use std::fmt::Write as _;

use glam::{Affine2, Vec2, Vec3};

use super::bump;
use super::statements::{Statements, without_comment, without_remark};
use crate::basics::text::printable;
use crate::color::Rgb;
use crate::load::context::Context;
use crate::load::parse::numbers;
use crate::material::texture::{Content, Texture, TextureMap, Wrap};
use crate::material::{Alpha, Material, ScaledMap, fraction};
use crate::mesh::geometry::Vertices;
use crate::model::warning::WarningKind;

#[derive(Default)]
pub(super) struct Library {
    /// Each with whether its colours are in linear light, as Blender writes them, and not sRGB.
    materials: HashMap<String, (tobj::Material, bool)>,
    /// The full name of each that may end in a comment.
    full_names: HashMap<String, String>,
    /// If some library is missing, so may any material be, and that needs no second warning.
    is_complete: bool,
    /// By the identity of the bump map, which many materials may share.
    normal_maps: HashMap<usize, Texture>,
}

impl Library {
    /// Each line is one name, which may hold spaces, or else several.
    pub fn read(lines: &[String], context: &mut Context) -> Self {
        let mut library = Self { is_complete: true, ..Self::default() };
        let mut seen = HashSet::new();
        for line in lines.iter().map(|line| without_remark(line).trim_matches('"')).filter(|&line| seen.insert(line)) {
            let words: Vec<&str> = line.split_ascii_whitespace().map(|word| word.trim_matches('"')).collect();
            let is_list = words.len() > 1 && words.iter().all(|word| word.to_ascii_lowercase().ends_with(".mtl"));
            for name in if is_list { words } else { vec![line] } {
                match context.companion(name) {
                    Ok(bytes) => library.add(name, &crate::load::parse::numbers::text(&bytes), context),
                    Err(cause) => {
                        library.is_complete = false;
                        context.warn(
                            WarningKind::MissingMaterial,
                            format_args!("material library {name} is left out: {cause}"),
                        );
                    }
                }
            }
        }
        let maps =
            library.materials.values().flat_map(|(material, _)| [&material.diffuse_texture, &material.normal_texture]);
        context.expect_textures(maps.flatten().collect::<HashSet<_>>().len());
        library
    }

    fn add(&mut self, file: &str, text: &str, context: &mut Context) {
        let tidy =
            tidied(text, |line, fault| context.warn(WarningKind::Damaged, format_args!("{file}:{line}: {fault}")));
        match tobj::load_mtl_buf(&mut tidy.as_bytes()) {
            Ok((materials, _)) => {
                let mut header = numbers::lines(text)
                    .map(|(_, line)| line.trim())
                    .take_while(|line| line.is_empty() || line.starts_with('#'));
                let is_linear = header.any(|line| line.contains("Blender"));
                for material in materials {
                    self.full_names.entry(without_comment(&material.name).into()).or_insert(material.name.clone());
                    self.materials.insert(material.name.clone(), (material, is_linear));
                }
            }
            Err(cause) => {
                context.warn(WarningKind::MissingMaterial, format_args!("material library {file} is left out: {cause}"))
            }
        }
    }

    pub fn material(&mut self, name: Option<&str>, vertices: &Vertices, context: &mut Context) -> Material {
        let named = Material { name: printable(name.unwrap_or_default()), ..Material::default() };
        // Scanners write one textured material and no `usemtl`.
        let only = self
            .materials
            .values()
            .next()
            .filter(|(only, _)| self.materials.len() == 1 && only.diffuse_texture.is_some());
        let by_name = |name: &str| {
            let short = without_comment(name);
            let in_full = || self.materials.get(self.full_names.get(name)?);
            self.materials.get(name).or_else(|| self.materials.get(short)).or_else(in_full)
        };
        let Some((source, is_linear)) = name.map_or(only, by_name) else {
            if let Some(name) = name.filter(|name| self.is_complete && !["(null)", "None"].contains(name)) {
                context
                    .warn(WarningKind::MissingMaterial, format_args!("material {name} is not defined in any library"));
            }
            return named;
        };
        let number = |key: &str| source.unknown_param.get(key).and_then(|value| value.parse::<f32>().ok());
        // `Tr 1` alone is how scan tools write "opaque".
        let opacity = source.dissolve.or(number("Tr").filter(|&clear| clear < 1.0).map(|clear| 1.0 - clear));
        let from_shininess = source.shininess.map(|exponent| (2.0 / (exponent.max(0.0) + 2.0)).powf(0.25).max(0.35));
        let diffuse = source.diffuse.map(Vec3::from).filter(|color| color.is_finite());
        let mut material = Material {
            color: diffuse.map(|color| linear_color(color, *is_linear)),
            written_color: diffuse,
            roughness: fraction(number("Pr").or(from_shininess).unwrap_or(named.roughness), named.roughness),
            metallic: fraction(number("Pm").unwrap_or(0.0), 0.0),
            emissive: source
                .emissive
                .map(Vec3::from)
                .filter(|color| color.is_finite())
                .map_or(Vec3::ZERO, |glow| linear_color(glow.min(Vec3::ONE), *is_linear)),
            ..named
        }
        .with_opacity(opacity.unwrap_or(1.0));

        let mut map = |statement: Option<&String>, content| {
            texture_map(statement?, content, context).filter(|_| !vertices.uvs.is_empty())
        };
        material.color_map = map(source.diffuse_texture.as_ref(), Content::Color).map(|scaled| scaled.map);
        material.emissive_map = map(source.unknown_param.get("map_Ke"), Content::Color).map(|scaled| scaled.map);
        material.normal_map = map(source.unknown_param.get("norm"), Content::Data).or_else(|| {
            let mut bump = map(source.normal_texture.as_ref(), Content::Data)?;
            let image = &mut bump.map.texture;
            *image = self.normal_maps.entry(image.identity()).or_insert_with(|| bump::normal_map(image)).clone();
            Some(bump)
        });
        if source.unknown_param.contains_key("map_Ke")
            && (material.emissive_map.is_none() || material.emissive == Vec3::ZERO)
        {
            material.emissive = if material.emissive_map.is_some() { Vec3::ONE } else { Vec3::ZERO };
        }
        // Exporters write a black or grey Kd beside a texture that is meant to stand alone.
        if material.color.is_some_and(|color| color == Vec3::ZERO) && source.diffuse_texture.is_some() {
            material.color = None;
        }
        if source.dissolve_texture.is_some() {
            if source.dissolve_texture == source.diffuse_texture {
                material.alpha = Alpha::Blend;
            } else {
                context.warn(
                    WarningKind::Unsupported,
                    format_args!("material {}: an opacity map (map_d) of its own is not applied", material.name),
                );
            }
        }
        material
    }
}

/// Some files count colours to 255.
fn linear_color(color: Vec3, is_linear: bool) -> Vec3 {
    let light = match color.max_element() > 2.0 {
        true => Rgb::from_levels(color).to_linear(),
        false if is_linear => color,
        false => Rgb::from_levels(color * 255.0).to_linear(),
    };
    light.clamp(Vec3::ZERO, Vec3::ONE)
}

/// The statements that are used, in the one form that tobj reads without failing.
fn tidied(text: &str, mut warn: impl FnMut(usize, String)) -> String {
    const NAMED: [&str; 7] = ["newmtl", "map_Kd", "map_Ke", "map_d", "map_bump", "bump", "norm"];
    const NUMERIC: [&str; 7] = ["Kd", "Ke", "Ns", "d", "Tr", "Pr", "Pm"];
    let mut tidy = String::new();
    for statement in Statements::new(text) {
        let Some(&keyword) = NAMED.iter().chain(&NUMERIC).find(|known| known.eq_ignore_ascii_case(statement.keyword))
        else {
            continue;
        };
        let is_name = NAMED.contains(&keyword);
        let rest = if is_name { without_remark(&statement.rest) } else { without_comment(&statement.rest) }.trim();
        let values: Option<Vec<f64>> =
            rest.split_ascii_whitespace().filter(|&word| word != "-halo").map(numbers::parse).collect();
        let _ = match (keyword, values.as_deref()) {
            ("newmtl", _) if rest.is_empty() => writeln!(tidy, "newmtl (unnamed)"),
            _ if rest.is_empty() => Ok(()),
            _ if is_name => {
                writeln!(tidy, "{keyword} {rest}")
            }
            ("Kd" | "Ke", Some([grey])) => writeln!(tidy, "{keyword} {grey:e} {grey:e} {grey:e}"),
            ("Kd" | "Ke", Some([red, green, blue, ..])) => writeln!(tidy, "{keyword} {red:e} {green:e} {blue:e}"),
            ("Ns" | "d" | "Tr" | "Pr" | "Pm", Some([value, ..])) => writeln!(tidy, "{keyword} {value:e}"),
            _ => {
                warn(statement.line, format!("{keyword} {rest:?} is not understood, and is left out"));
                Ok(())
            }
        };
    }
    tidy
}

/// Reads the options before a texture's file name, and then the image. The scale is that of `-bm`.
fn texture_map(statement: &str, content: Content, context: &mut Context) -> Option<ScaledMap> {
    let mut relief = 1.0;
    let mut rest = statement;
    let mut offset = Vec2::ZERO;
    let mut scale = Vec2::ONE;
    let mut wrap = Wrap::Repeat;
    let split = |text| str::split_once(text, char::is_whitespace).map(|(word, later)| (word, later.trim_start()));
    while let Some((option, later)) = split(rest) {
        let (most, numeric) = match option {
            "-o" | "-s" | "-t" => (3, true),
            "-mm" => (2, true),
            "-bm" | "-boost" | "-texres" | "-blendu" | "-blendv" | "-cc" | "-clamp" | "-imfchan" | "-type"
            | "-colorspace" => (1, false),
            _ => break,
        };
        rest = later;
        for place in 0..most {
            let Some((word, later)) = split(rest).filter(|(word, _)| !numeric || numbers::parse(word).is_some()) else {
                break;
            };
            rest = later;
            match (option, place, numbers::parse(word)) {
                ("-o", 0 | 1, Some(value)) => offset[place] = value as f32,
                ("-s", 0 | 1, Some(value)) => scale[place] = value as f32,
                ("-bm", _, Some(value)) if value.is_finite() => relief = value as f32,
                ("-clamp", ..) if word == "on" => wrap = Wrap::Clamp,
                _ => {}
            }
        }
    }
    let name = rest.trim_matches('"');
    let texture = context.texture(name, content, |context| context.companion(name))?;
    // The options speak of coordinates whose v runs upward.
    let transform = Affine2::from_scale_angle_translation(scale, 0.0, Vec2::new(offset.x, 1.0 - scale.y - offset.y));
    Some(ScaledMap { map: TextureMap { transform, wrap: [wrap; 2], ..TextureMap::new(texture) }, scale: relief })
}
