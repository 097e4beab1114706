//! What the columns mean. No standard says, so a line of names does, or else their number and their values.

use glam::DVec3;

use super::row::is_text;

/// The numbers of the columns.
pub(super) struct Layout {
    pub position: [usize; 3],
    /// With the value of a channel at its brightest.
    pub color: Option<([usize; 3], f64)>,
    pub attributes: Vec<(usize, String)>,
}

impl Layout {
    /// From a line such as `//X,Y,Z,R,G,B`.
    pub fn named(line: &str, width: usize, samples: &[Vec<f64>]) -> Option<Self> {
        let line = line.trim_start_matches(['/', '#', ' ']).trim_end_matches([',', ';']);
        let parting = [',', ';', '\t'].into_iter().find(|&mark| line.contains(mark)).unwrap_or(' ');
        let names: Vec<&str> = line
            .split(parting)
            .map(|name| name.trim().trim_matches('"'))
            .filter(|name| parting != ' ' || !name.is_empty())
            .collect();
        if names.len() != width {
            return None;
        }
        let find = |set: [&str; 3]| {
            let [a, b, c] = set.map(|wanted| names.iter().position(|name| name.eq_ignore_ascii_case(wanted)));
            Some([a?, b?, c?])
        };
        let position = [["x", "y", "z"], ["easting", "northing", "elevation"]].into_iter().find_map(find)?;
        let color = [["r", "g", "b"], ["red", "green", "blue"], ["rf", "gf", "bf"]].into_iter().find_map(find);
        let used = [Some(position), color, find(["nx", "ny", "nz"])];
        let others = (0..width)
            .filter(|column| !names[*column].is_empty() && !used.iter().flatten().any(|set| set.contains(column)));
        let full = |columns: [usize; 3]| {
            let brightest = samples.iter().flat_map(|row| columns.map(|column| row[column])).fold(0.0, f64::max);
            [1.0, 255.0].into_iter().find(|&full| brightest <= full).unwrap_or(65_535.0)
        };
        Some(Self {
            position,
            color: color.map(|columns| (columns, full(columns))),
            attributes: others.map(|column| (column, names[column].to_owned())).collect(),
        })
    }

    /// After the place come an intensity, a colour and a normal, each optional and in any order.
    pub fn guessed(width: usize, samples: &[Vec<f64>]) -> Self {
        let start = usize::from(samples.first().is_some_and(|row| is_text(row[0])));
        let after = start + 3;
        let triples = |first: usize| samples.iter().map(move |row| DVec3::from_slice(&row[first..]));
        let is_normal =
            |&first: &usize| triples(first).all(|triple| (triple.length() - 1.0).abs() < 0.02 || triple == DVec3::ZERO);
        let normal = (after..width.saturating_sub(2)).rev().find(is_normal);
        // PTS has its intensity before the colour, and it may count to 255 too.
        let has_alpha = [1.0, 255.0].iter().any(|full| samples.iter().all(|row| row.get(after + 3) == Some(full)));
        let is_pts =
            (width - start) % 3 == 1 && !(has_alpha && samples.iter().all(|row| (0.0..=255.0).contains(&row[after])));
        let starts = if is_pts { [1, 0, 4, 3] } else { [0, 1, 3, 4] }.map(|skipped| after + skipped);
        let starts = starts
            .into_iter()
            .filter(|&first| first + 3 <= width && normal.is_none_or(|normal| normal.abs_diff(first) >= 3));
        let color = starts.into_iter().find_map(|first| {
            let fits = |full: f64| {
                triples(first).all(|triple| {
                    triple.cmpge(DVec3::ZERO).all()
                        && triple.max_element() <= full
                        && (full == 1.0 || triple == triple.round())
                })
            };
            Some(([first, first + 1, first + 2], [1.0, 255.0].into_iter().find(|&full| fits(full))?))
        });
        let is_used = |column: &usize| {
            [normal, color.map(|(columns, _)| columns[0])]
                .iter()
                .flatten()
                .any(|&first| (first..first + 3).contains(column))
        };
        let others: Vec<usize> = (after..width).filter(|column| !is_used(column)).collect();
        let name = |column: usize| if others.len() == 1 { "intensity".into() } else { format!("column{}", column + 1) };
        Self {
            position: [start, start + 1, start + 2],
            color,
            attributes: others.iter().map(|&column| (column, name(column))).collect(),
        }
    }
}
