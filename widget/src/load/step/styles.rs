//! The colours of bodies, faces and instances, and what is hidden (ISO 10303-46).

use glam::DVec3;
use rustc_hash::{FxHashMap, FxHashSet};

use super::exchange::{Entity, Exchange, Id};
use crate::color::Rgb;
use crate::load::context::Context;
use crate::load::error::Result;

/// From a styled item down to its colour there are seven steps.
const DEEPEST_STYLE: usize = 10;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Paint {
    pub name: String,
    pub color: Rgb,
    /// From 0 to 255.
    pub opacity: u8,
}

#[derive(Default)]
pub(super) struct Styles {
    /// Of items, and of whatever stands for one instance in an assembly.
    paints: FxHashMap<Id, Paint>,
    hidden: FxHashSet<Id>,
}

/// What the styles of one item have said so far.
#[derive(Default)]
struct Found {
    of_surface: Option<(String, Rgb)>,
    of_curve: Option<(String, Rgb)>,
    transparency: f64,
    /// The representation of the one instance that the style is for.
    instance: Option<Id>,
}

impl Styles {
    pub fn read(exchange: &Exchange, context: &mut Context) -> Result<Self> {
        let mut styles = Self::default();
        // An overriding style comes later, and so wins.
        let overriding = exchange.all(&["OVER_RIDING_STYLED_ITEM", "CONTEXT_DEPENDENT_OVER_RIDING_STYLED_ITEM"]);
        for id in exchange.all(&["STYLED_ITEM"]).into_iter().chain(overriding) {
            context.salvage_extra("a colour", styles.add(exchange, id))?;
        }
        for id in exchange.all(&["INVISIBILITY"]) {
            context.salvage_extra("what is hidden", styles.hide(exchange, id))?;
        }
        Ok(styles)
    }

    pub fn paint(&self, id: Id) -> Option<&Paint> {
        self.paints.get(&id)
    }

    pub fn is_hidden(&self, id: Id) -> bool {
        self.hidden.contains(&id)
    }

    fn add(&mut self, exchange: &Exchange, id: Id) -> Result<()> {
        let styled = exchange.get(id)?;
        let mut found = Found::default();
        for style in styled.list(1)?.ids() {
            found.search(exchange, style, false, 0)?;
        }
        let target = match styled.list(4).map(|instances| instances.ids()).as_deref() {
            Ok([instance]) => Some(*instance),
            // It is for an instance within one instance of a subassembly, but all of those share their parts.
            Ok(_) => None,
            Err(_) => found.instance.or(styled.optional_id(2)),
        };
        if let Some((target, (name, color))) = target.zip(found.of_surface.or(found.of_curve)) {
            let opacity = ((1.0 - found.transparency) * 255.0).round() as u8;
            self.paints.insert(target, Paint { name, color, opacity });
        }
        Ok(())
    }

    fn hide(&mut self, exchange: &Exchange, id: Id) -> Result<()> {
        for id in exchange.get(id)?.ids() {
            let hidden = exchange.get(id)?;
            if matches!(hidden.kind(), "STYLED_ITEM" | "OVER_RIDING_STYLED_ITEM") {
                self.hidden.extend(hidden.optional_id(2));
            }
        }
        Ok(())
    }
}

impl Found {
    fn search(&mut self, exchange: &Exchange, id: Id, is_of_curve: bool, depth: usize) -> Result<()> {
        let style = exchange.get(id)?;
        let mut inner = style.ids();
        match style.kind() {
            _ if depth > DEEPEST_STYLE => return Err(style.invalid("is a style that is defined by itself")),
            "COLOUR_RGB" | "DRAUGHTING_PRE_DEFINED_COLOUR" => {
                let slot = if is_of_curve { &mut self.of_curve } else { &mut self.of_surface };
                if slot.is_none() {
                    *slot = color(&style)?.map(|color| (style.text(0), color));
                }
            }
            "SURFACE_STYLE_TRANSPARENT" => self.transparency = style.number(0)?,
            "PRESENTATION_STYLE_BY_CONTEXT" => self.instance = inner.pop(),
            "SURFACE_STYLE_USAGE" if style.word(0) == "NEGATIVE" => inner.clear(),
            _ => {}
        }
        let is_of_curve = is_of_curve || style.is("CURVE_STYLE");
        inner.into_iter().try_for_each(|id| self.search(exchange, id, is_of_curve, depth + 1))
    }
}

/// CAD programs show these numbers as they are, which makes them sRGB.
fn color(color: &Entity) -> Result<Option<Rgb>> {
    if color.is("COLOUR_RGB") {
        let shares = DVec3::new(color.number(1)?, color.number(2)?, color.number(3)?);
        return Ok(Some(Rgb::from_levels(shares.clamp(DVec3::ZERO, DVec3::ONE).as_vec3() * 255.0)));
    }
    // Each bit of the index is a channel.
    let names = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];
    let name = color.text(0);
    let index = names.iter().position(|known| known.eq_ignore_ascii_case(&name));
    Ok(index.map(|index| Rgb::from([1, 2, 4].map(|bit| if index & bit == 0 { 0 } else { 255 }))))
}
