//! What the names of columns say: which three are the position, and in what unit.

use std::collections::BTreeMap;

use crate::model::provenance::Unit;

/// Words that, beside an axis, name a position. A `t` is a pose's translation.
const OF_POSITIONS: &[&str] = &[
    "p",
    "pos",
    "position",
    "pt",
    "point",
    "points",
    "coord",
    "coords",
    "coordinate",
    "coordinates",
    "loc",
    "location",
    "t",
    "translation",
    "vertex",
    "center",
    "centre",
    "centroid",
    "world",
    "global",
    "utm",
    "grid",
];
/// And the starts of those that name some other vector.
const OF_OTHERS: &[&str] = &[
    "norm", "vel", "speed", "acc", "gyr", "mag", "ang", "rot", "orient", "quat", "euler", "force", "torque", "sig",
    "std", "sd", "err", "var", "cov", "dir", "size", "scale", "delta", "disp", "grav", "omega",
];
/// Words that show that a comment is a line of names.
const OF_COLUMNS: &[&str] = &["id", "index", "time", "timestamp", "intensity", "lat", "latitude", "lon", "longitude"];

/// One column's name, taken apart.
#[derive(Debug, Clone)]
pub(super) struct Name {
    pub written: String,
    /// In lower case, without the unit.
    words: Vec<String>,
    pub unit: Option<Unit>,
}

impl Name {
    pub fn new(written: &str) -> Self {
        let (name, brackets) = written.split_once(['(', '[']).unwrap_or((written, ""));
        let mut words = words_of(name);
        let last_word = words.last().filter(|_| words.len() > 1).and_then(|word| unit_of(word));
        words.truncate(words.len() - usize::from(last_word.is_some()));
        let in_brackets = words_of(brackets);
        // `pos[0]` and `position (x)` have their axis there.
        words.extend(in_brackets.iter().filter(|word| matches!(&***word, "0" | "1" | "2" | "x" | "y" | "z")).cloned());
        let unit =
            last_word.or_else(|| in_brackets.first().filter(|_| in_brackets.len() == 1).and_then(|it| unit_of(it)));
        Self { written: written.to_owned(), words, unit }
    }

    /// The unit that it is, in a line of units below the names.
    pub fn as_unit(&self) -> Option<Unit> {
        match &self.words[..] {
            [] => self.unit,
            [word] => unit_of(word),
            _ => None,
        }
    }

    pub fn is(&self, wanted: &str) -> bool {
        self.words.concat() == wanted
    }

    pub fn is_usual(&self) -> bool {
        let is_bare_axis = self.words.len() == 1 && self.axis().is_some_and(|(_, rest)| rest.is_empty());
        is_bare_axis || OF_COLUMNS.iter().any(|word| self.is(word))
    }

    /// Whether it counts downward, where the others count up.
    pub fn is_depth(&self) -> bool {
        self.words.iter().any(|word| word == "down")
    }

    /// The axis that it names, and its other words.
    fn axis(&self) -> Option<(usize, Vec<&str>)> {
        let mut words: Vec<&str> = self.words.iter().map(String::as_str).collect();
        let is_position = |word: &&str| OF_POSITIONS.contains(word);
        let is_alone = words.len() == 1;
        let names_a_vector =
            |word: &&str| word.len() > 1 && is_position(word) || *word == "xyz" || unit_of(word).is_some();
        let is_numbered = words.len() > 1 && words[..words.len() - 1].iter().all(names_a_vector);
        let axis_of = |word: &str| match word {
            "x" | "east" | "easting" | "eastings" => Some(0),
            "y" | "north" | "northing" | "northings" => Some(1),
            "z" | "height" | "elevation" | "elev" | "altitude" | "alt" | "up" | "down" => Some(2),
            "e" if is_alone => Some(0),
            "n" if is_alone => Some(1),
            "h" | "u" | "el" | "rl" | "level" if is_alone => Some(2),
            "0" | "1" | "2" if is_numbered => word.parse().ok(),
            _ => None,
        };
        if let Some((place, axis)) = words.iter().enumerate().find_map(|(place, word)| Some((place, axis_of(word)?))) {
            words.remove(place);
            words.retain(|word| axis_of(word) != Some(axis) && *word != "axis");
            return Some((axis, words));
        }
        // As in `posx` and `xpos`.
        let [word] = words[..] else { return None };
        let fused = |letter: &str| word.strip_suffix(letter).or(word.strip_prefix(letter)).filter(is_position);
        ["x", "y", "z"].into_iter().enumerate().find_map(|(axis, letter)| Some((axis, vec![fused(letter)?])))
    }
}

/// Parted at all but letters and digits, and where a capital follows a small letter.
fn words_of(name: &str) -> Vec<String> {
    let mut words = Vec::<String>::new();
    let mut last = ' ';
    for character in name.chars() {
        let starts_word = !last.is_alphanumeric() || last.is_lowercase() && character.is_uppercase();
        if character.is_alphanumeric() {
            words.extend(starts_word.then(String::new));
            words.last_mut().into_iter().for_each(|word| word.extend(character.to_lowercase()));
        }
        last = character;
    }
    words
}

fn unit_of(word: &str) -> Option<Unit> {
    Some(match word {
        "um" | "µm" | "μm" => Unit::Micrometer,
        "mm" => Unit::Millimeter,
        "cm" => Unit::Centimeter,
        "m" | "meter" | "meters" | "metre" | "metres" => Unit::Meter,
        "in" | "inch" | "inches" => Unit::Inch,
        "ft" | "feet" => Unit::Foot,
        _ => return None,
    })
}

/// The columns of x, y and z; `None` unless one set of three is plainly the position.
pub(super) fn position(names: &[Name]) -> Option<[usize; 3]> {
    let mut sets = BTreeMap::<Vec<&str>, [Vec<usize>; 3]>::new();
    for (column, (axis, rest)) in names.iter().enumerate().filter_map(|(column, name)| Some((column, name.axis()?))) {
        sets.entry(rest).or_default()[axis].push(column);
    }
    // The lower, the surer.
    let rank = |rest: &[&str]| match rest {
        [] => Some(0),
        _ if rest.iter().any(|word| OF_OTHERS.iter().any(|other| word.starts_with(other))) => None,
        _ if rest.iter().any(|word| OF_POSITIONS.contains(word)) => Some(1),
        [word] if word.len() == 1 => None,
        _ => Some(2),
    };
    // Of two names for one axis, such as `z` and `height`, the axis's own letter counts.
    let only = |columns: &[usize], letter: &str| match *columns {
        [only] => Some(only),
        _ => match columns
            .iter()
            .filter(|&&column| names[column].words.iter().any(|word| word == letter))
            .collect::<Vec<_>>()[..]
        {
            [&only] => Some(only),
            _ => None,
        },
    };
    // Surveyors say what kind of height it is, as in `Ortho Height`.
    let lone_heights = sets.iter().filter(|(rest, [x, y, _])| x.is_empty() && y.is_empty() && rank(rest).is_some());
    let lone_heights: Vec<usize> = lone_heights.flat_map(|(_, [.., z])| z).copied().collect();
    let complete = |(rest, [x, y, z]): (&Vec<&str>, &[Vec<usize>; 3])| {
        Some((rank(rest)?, [only(x, "x")?, only(y, "y")?, only(if z.is_empty() { &lone_heights } else { z }, "z")?]))
    };
    let mut candidates: Vec<_> = sets.iter().filter_map(complete).collect();
    candidates.sort_unstable();
    match candidates[..] {
        [(best, _), (next, _), ..] if best == next => None,
        _ => candidates.first().map(|&(_, columns)| columns),
    }
}
