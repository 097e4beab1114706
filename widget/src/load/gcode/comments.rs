//! What slicers say in comments: where a layer starts, what kind of path follows, and how long it all takes.

use std::time::Duration;

use crate::color::Rgb;

/// The diameter in millimetres.
const ULTIMAKER_FILAMENT: f64 = 2.85;

pub(super) enum Remark<'a> {
    Layer,
    Feature(&'a str),
    /// Amounts of filament of this diameter are volumes.
    Volumetric(f64),
    PrintTime(Duration),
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
    if let Some(time) = print_time(comment) {
        return Some(Remark::PrintTime(time));
    }
    ["TYPE:", "FEATURE:", "feature "]
        .iter()
        .find_map(|start| comment.strip_prefix(start))
        .map(|name| Remark::Feature(name.trim()))
}

/// Such as `estimated printing time (normal mode) = 1h 2m 3s`, `Build time: 1 hour 2 minutes`, or `TIME:3723`.
fn print_time(comment: &str) -> Option<Duration> {
    const STARTS: [&str; 8] = [
        "estimated printing time (normal mode)",
        "estimated printing time",
        "total estimated time",
        "TIME",
        "PRINT.TIME",
        "Print Time",
        "Build time",
        "Build Time",
    ];
    // Bambu Studio gives the time without the start code first.
    let comment =
        comment.strip_prefix("model printing time").and_then(|rest| rest.split(';').nth(1)).unwrap_or(comment);
    let value = |start: &&str| comment.trim_start().strip_prefix(start)?.trim_start().strip_prefix([':', '=']);
    let mut rest = STARTS.iter().find_map(value)?.trim();
    let mut seconds = None;
    while !rest.is_empty() {
        let (number, after) =
            rest.split_at(rest.find(|it: char| !it.is_ascii_digit() && it != '.').unwrap_or(rest.len()));
        let after = after.trim_start();
        let unit = match after.chars().next() {
            Some('d') => 86_400.0,
            Some('h') => 3600.0,
            Some('m') => 60.0,
            Some('s') | None => 1.0,
            Some(_) => return None,
        };
        *seconds.get_or_insert(0.0) += unit * number.parse::<f64>().ok()?;
        rest = after.trim_start_matches(|it: char| it.is_ascii_alphabetic() || it == ' ');
    }
    Duration::try_from_secs_f64(seconds?).ok()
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
    fn each_slicers_time_is_read() {
        for (comment, expected) in [
            ("estimated printing time (normal mode) = 1d 1h 2m 3s", Some(90_123)),
            ("estimated printing time (normal mode)=2m 3s", Some(123)),
            ("estimated printing time (silent mode) = 2m 9s", None),
            ("model printing time: 1m 1s; total estimated time: 7m 3s", Some(423)),
            ("Build time: 1 hour 2 minutes", Some(3720)),
            ("TIME:3723", Some(3723)),
            ("TIME_ELAPSED:12.5", None),
            ("TIME:12:30", None),
            ("Print Time: soon", None),
        ] {
            assert_eq!(print_time(comment).map(|time| time.as_secs()), expected, "{comment}");
        }
    }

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
