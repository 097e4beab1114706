//! A first look through an OBJ file, for what must be known before its first line is parsed.

use glam::DVec3;

use super::groups::Groups;
use super::runs::{Run, RunKind};
use super::statements::Statements;
use crate::load::assemble::origin;
use crate::load::parse::numbers;

#[derive(Default)]
pub(super) struct Survey<'a> {
    /// Of positions, texture coordinates and normals.
    pub counts: [usize; 3],
    pub elements: usize,
    pub libraries: Vec<String>,
    /// Statements with geometry that is not read, such as free-form curves.
    pub skipped: Vec<&'a str>,
    /// The first statement that OBJ does not have, how many there are, and its line.
    pub unknown: Option<(String, usize, usize)>,
    pub has_colors: bool,
    pub origin: DVec3,
    /// Those that are opened among the leading vertices.
    pub leading_groups: Groups,
    /// ZBrush's colour for each vertex.
    pub polypaint: Vec<[u8; 3]>,
    pub last_vertex_line: usize,
    pub runs: Vec<Run>,
    /// The corners of the triangles in those.
    pub run_indices: Vec<u32>,
    /// The statements after the leading vertices, and the counts of those vertices.
    pub after_vertices: (Statements<'a>, [usize; 3]),
}

impl<'a> Survey<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut statements = Statements::new(text);
        let mut is_leading = true;
        let mut survey = Self { after_vertices: (statements.clone(), [0; 3]), ..Self::default() };
        let mut samples = Vec::new();
        loop {
            while let Some(run) = statements.peek_run(&mut survey.run_indices) {
                let (first_line, lines) = statements.take_run(run);
                if run.kind == RunKind::Vertices {
                    sample(&mut samples, lines.lines().map(|line| &line[1..]));
                }
                survey.runs.push(run);
                match run.kind {
                    RunKind::Vertices => {
                        (survey.counts[0], survey.last_vertex_line) =
                            (survey.counts[0] + run.lines, first_line + run.lines - 1)
                    }
                    RunKind::Triangles { .. } => (survey.elements, is_leading) = (survey.elements + run.lines, false),
                }
            }
            if is_leading {
                survey.after_vertices = (statements.clone(), survey.counts);
            }
            let Some(statement) = statements.next() else { break };
            let is_vertex = matches!(statement.keyword, "v" | "vt" | "vn");
            is_leading &= !matches!(statement.keyword, "f" | "l" | "p" | "usemtl");
            match statement.keyword {
                "v" => {
                    survey.counts[0] += 1;
                    sample(&mut samples, [&*statement.rest]);
                    // Six numbers need five gaps, and counting those is much quicker than splitting.
                    let gaps = statement.rest.bytes().filter(|&byte| byte <= b' ').count();
                    survey.has_colors |= gaps >= 5 && statement.rest.split_ascii_whitespace().count() >= 6;
                }
                "vt" => survey.counts[1] += 1,
                "vn" => survey.counts[2] += 1,
                "f" | "l" | "p" => survey.elements += 1,
                "mtllib" if !statement.rest.is_empty() => survey.libraries.push(statement.rest.into_owned()),
                "curv" | "curv2" | "surf" | "call" => {
                    if !survey.skipped.contains(&statement.keyword) {
                        survey.skipped.push(statement.keyword);
                    }
                }
                "o" | "g" if is_leading => survey.leading_groups.open(statement.keyword, &statement.rest, 0),
                "o" | "g" | "s" | "usemtl" | "mtllib" | "vp" | "mg" | "cstype" | "deg" | "bmat" | "step" | "parm"
                | "trim" | "hole" | "scrv" | "sp" | "end" | "con" | "bevel" | "c_interp" | "d_interp" | "lod"
                | "usemap" | "maplib" | "shadow_obj" | "trace_obj" | "ctech" | "stech" | "\u{1a}" | "\0" => {}
                other => {
                    survey.unknown.get_or_insert_with(|| (other.chars().take(24).collect(), 0, statement.line)).1 += 1
                }
            }
            if is_vertex {
                survey.last_vertex_line = statement.line;
            }
        }
        survey.origin = origin::among(samples);
        // Comments lie between the runs.
        let runs = survey.runs.iter().map(|run| (text.len() - run.remaining_bytes, run.bytes));
        let mut start = 0;
        for (end, skipped) in runs.chain([(text.len(), 0)]) {
            survey.polypaint.extend(polypaint(&text[start..end]));
            start = end + skipped;
        }
        survey.has_colors |= !survey.polypaint.is_empty();
        survey
    }
}

/// Adds the positions of some vertices, until there are enough to choose the origin by.
fn sample<'a>(samples: &mut Vec<DVec3>, vertices: impl IntoIterator<Item = &'a str>) {
    let positions = vertices.into_iter().filter_map(numbers::position).filter(origin::is_telling);
    samples.extend(positions.take(origin::SAMPLES - samples.len()));
}

/// The comments hold eight hexadecimal digits for each vertex: a mask, red, green and blue.
fn polypaint(text: &str) -> impl Iterator<Item = [u8; 3]> {
    const MARK: &str = "#MRGB ";
    let digits =
        move |start: usize| text[start + MARK.len()..].split(['\n', '\r', '#']).next().unwrap_or_default().trim();
    let entries = text
        .match_indices('#')
        .map(|(start, _)| start)
        .filter(move |&start| text[start..].starts_with(MARK))
        .flat_map(move |start| digits(start).as_bytes().as_chunks::<8>().0);
    let numbers = entries.filter_map(|entry| u32::from_str_radix(str::from_utf8(entry).ok()?, 16).ok());
    numbers.map(u32::to_be_bytes).map(|[_, red, green, blue]| [red, green, blue])
}
