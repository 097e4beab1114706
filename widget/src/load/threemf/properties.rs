//! The groups of colours, materials and texture coordinates that a 3MF's triangles refer to.

use std::collections::HashMap;
use std::str::FromStr;

use glam::{Vec2, Vec4};

use super::xml::Tag;
use crate::color::{self, Rgb};
use crate::load::error::Result;
use crate::material::texture::Wrap;

pub(super) enum Group {
    /// Names, and colours with alpha. Composite materials are mixed into such.
    Materials(Vec<(String, [u8; 4])>),
    Colors(Vec<[u8; 4]>),
    Coordinates {
        texture: u32,
        uvs: Vec<Vec2>,
    },
    /// Several groups, each laid over those before it.
    Layers(Layers),
    Texture {
        path: String,
        wrap: [Wrap; 2],
    },
}

pub(super) struct Layers {
    pub groups: Vec<u32>,
    /// For each group after the first.
    pub multiplies: Vec<bool>,
    /// An entry of each group, or of the first few.
    pub entries: Vec<Vec<u32>>,
}

#[derive(Default)]
pub(super) struct Properties {
    pub groups: HashMap<u32, Group>,
    /// The id of the group whose children are being read.
    open: u32,
    /// The colours that the open group of composite materials mixes.
    constituents: Vec<[u8; 4]>,
}

impl Properties {
    pub fn take(&mut self, tag: &Tag) -> Result<()> {
        let wrap = |name: &str| match tag.text(name) {
            Some("mirror") => Wrap::Mirror,
            Some("clamp" | "none") => Wrap::Clamp,
            _ => Wrap::Repeat,
        };
        let group = match tag.name {
            "basematerials" => Group::Materials(Vec::new()),
            "compositematerials" => {
                let Some(Group::Materials(bases)) = self.groups.get(&tag.required("matid")?) else {
                    return Err(tag.malformed("matid"));
                };
                let colors = list(tag, "matindices")?.into_iter().map(|index: usize| Some(bases.get(index)?.1));
                self.constituents = colors.collect::<Option<_>>().ok_or_else(|| tag.malformed("matindices"))?;
                Group::Materials(Vec::new())
            }
            "colorgroup" => Group::Colors(Vec::new()),
            "texture2dgroup" => Group::Coordinates { texture: tag.required("texid")?, uvs: Vec::new() },
            "multiproperties" => {
                let methods = tag.text("blendmethods").unwrap_or_default().split_ascii_whitespace();
                Group::Layers(Layers {
                    groups: list(tag, "pids")?,
                    multiplies: methods.map(|method| method == "multiply").collect(),
                    entries: Vec::new(),
                })
            }
            "texture2d" => {
                Group::Texture { path: tag.required("path")?, wrap: [wrap("tilestyleu"), wrap("tilestylev")] }
            }
            // The entries after a faulty one would be out of step.
            _ => return self.take_entry(tag).inspect_err(|_| _ = self.groups.remove(&self.open)),
        };
        self.open = tag.required("id")?;
        self.groups.insert(self.open, group);
        Ok(())
    }

    fn take_entry(&mut self, tag: &Tag) -> Result<()> {
        match (tag.name, self.groups.get_mut(&self.open)) {
            ("base", Some(Group::Materials(list))) => {
                list.push((tag.optional("name")?.unwrap_or_default(), color(tag, "displaycolor")?))
            }
            ("composite", Some(Group::Materials(mixtures))) => {
                mixtures.push((String::new(), mixture(&self.constituents, &list(tag, "values")?)))
            }
            ("color", Some(Group::Colors(list))) => list.push(color(tag, "color")?),
            ("tex2coord", Some(Group::Coordinates { uvs, .. })) => {
                uvs.push(Vec2::new(tag.required("u")?, 1.0 - tag.required::<f32>("v")?))
            }
            ("multi", Some(Group::Layers(layers))) => layers.entries.push(list(tag, "pindices")?),
            _ => {}
        }
        Ok(())
    }
}

fn list<T: FromStr>(tag: &Tag, name: &str) -> Result<Vec<T>> {
    let parse = |text: &str| text.split_ascii_whitespace().map(|word| word.parse().ok()).collect();
    tag.text(name).and_then(parse).ok_or_else(|| tag.malformed(name))
}

/// In linear light. If all shares are 0, they are equal.
fn mixture(colors: &[[u8; 4]], shares: &[f32]) -> [u8; 4] {
    let total: f32 = shares.iter().take(colors.len()).sum();
    let share = |number: usize| {
        if total > 0.0 { shares.get(number).unwrap_or(&0.0) / total } else { 1.0 / colors.len() as f32 }
    };
    color::encode(colors.iter().enumerate().map(|(number, &color)| color::decode(color) * share(number)).sum())
}

/// One layer over another, in linear light.
pub(super) fn blend(below: [u8; 4], above: [u8; 4], multiplies: bool) -> [u8; 4] {
    let [below, above] = [below, above].map(color::decode);
    color::encode(if multiplies { below * above } else { below.lerp(above, above.w) }.with_w(1.0).min(Vec4::ONE))
}

/// `#RRGGBB` or `#RRGGBBAA`.
fn color(tag: &Tag, name: &str) -> Result<[u8; 4]> {
    let parse = |text: &str| {
        let Rgb(red, green, blue) = text.get(..7)?.parse().ok()?;
        Some([red, green, blue, if text.len() == 7 { 255 } else { u8::from_str_radix(&text[7..], 16).ok()? }])
    };
    tag.text(name).and_then(parse).ok_or_else(|| tag.malformed(name))
}
