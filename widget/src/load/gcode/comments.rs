//! What slicers say in comments: where a layer starts, and what kind of path follows.

use crate::color::Rgb;

/// The diameter in millimetres.
const ULTIMAKER_FILAMENT: f64 = 2.85;

pub(super) enum Remark<'a> {
    Layer,
    Feature(&'a str),
    /// Amounts of filament of this diameter are volumes.
    Volumetric(f64),
}

/// Takes what follows a `;`. The forms are those of PrusaSlicer and OrcaSlicer, Bambu Studio, Cura and
/// ideaMaker, and Simplify3D.
pub(super) fn read(comment: &str) -> Option<Remark<'_>> {
    let comment = comment.trim();
    let is_numbered = |start: &str| {
        comment
            .strip_prefix(start)
            .is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_digit() || first == '-'))
    };
    if matches!(comment, "LAYER_CHANGE" | "CHANGE_LAYER")
        || is_numbered("LAYER:")
        || is_numbered("layer ") && comment.contains("Z =")
    {
        return Some(Remark::Layer);
    }
    if comment == "FLAVOR:UltiGCode" {
        return Some(Remark::Volumetric(ULTIMAKER_FILAMENT));
    }
    ["TYPE:", "FEATURE:", "feature "]
        .iter()
        .find_map(|start| comment.strip_prefix(start))
        .map(|name| Remark::Feature(name.trim()))
}

/// Gives the features of one file their colours.
#[derive(Default)]
pub(super) struct Palette {
    /// The colour of the kind of each feature so far.
    kinds: Vec<Rgb>,
}

impl Palette {
    /// A further feature of one kind, such as a brim after a skirt, is paler. Darker would pass for shade.
    pub fn color(&mut self, feature: &str) -> Option<Rgb> {
        /// Leaves three features of a kind well apart, and the palest still tinted.
        const TINT_KEPT: f32 = 0.55;
        let kind = color_of_kind(feature)?;
        let earlier = self.kinds.iter().filter(|&&other| other == kind).count();
        self.kinds.push(kind);
        Some(Rgb::from_levels(Rgb::WHITE.levels().lerp(kind.levels(), TINT_KEPT.powi(earlier as i32))))
    }
}

/// Each kind of path has one colour, whatever a slicer calls it. The first row with a word of the name counts.
fn color_of_kind(feature: &str) -> Option<Rgb> {
    const COLORS: [(&[&str], Rgb); 13] = [
        (&["custom"], Rgb(140, 140, 148)),
        (&["interface"], Rgb(40, 136, 96)),
        (&["support"], Rgb(110, 200, 90)),
        (&["skirt", "brim", "raft"], Rgb(40, 184, 176)),
        (&["tower", "pillar"], Rgb(170, 200, 170)),
        (&["overhang"], Rgb(80, 110, 244)),
        (&["bridge"], Rgb(100, 170, 236)),
        (&["outer", "external"], Rgb(250, 140, 56)),
        (&["wall", "perimeter"], Rgb(244, 208, 72)),
        (&["top", "ironing"], Rgb(240, 84, 92)),
        (&["gap"], Rgb(246, 160, 210)),
        (&["solid", "skin", "bottom"], Rgb(164, 104, 220)),
        (&["fill"], Rgb(186, 66, 56)),
    ];
    let feature = feature.to_lowercase();
    COLORS.iter().find(|(words, _)| words.iter().any(|word| feature.contains(word))).map(|&(_, color)| color)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn features_of_one_kind_can_be_told_apart() {
        for names in [
            ["Bottom surface", "Internal solid infill"],
            ["Top surface", "Ironing"],
            ["Skirt", "Brim"],
            ["Bridge", "Internal Bridge"],
        ] {
            let mut palette = Palette::default();
            let [first, second] = names.map(|name| palette.color(name).unwrap());
            assert_eq!(Some(first), color_of_kind(names[1]));
            assert!(first.levels().distance(second.levels()) > 60.0, "{names:?}");
        }
    }
}
