//! A first look through an OBJ file, for what must be known before its first line is parsed.

use std::collections::BTreeSet;

use super::statements::Statements;

#[derive(Default)]
pub(super) struct Survey<'a> {
    /// Of positions, texture coordinates and normals.
    pub counts: [usize; 3],
    pub elements: usize,
    pub libraries: Vec<String>,
    /// Statements with geometry that is not read, such as free-form curves.
    pub skipped: BTreeSet<String>,
    /// The first statement that OBJ does not have, how many there are, and its line.
    pub unknown: Option<(String, usize, usize)>,
    pub has_colors: bool,
    pub last_vertex_line: usize,
    /// The statements after the leading vertices, and the counts of those vertices.
    pub after_vertices: (Statements<'a>, [usize; 3]),
}

impl<'a> Survey<'a> {
    pub fn of(text: &'a str) -> Self {
        let (mut statements, mut is_leading) = (Statements::new(text), true);
        let mut survey = Self { after_vertices: (statements.clone(), [0; 3]), ..Self::default() };
        while let Some(statement) = statements.next() {
            let is_vertex = matches!(statement.keyword, "v" | "vt" | "vn");
            is_leading &= !matches!(statement.keyword, "f" | "l" | "p" | "usemtl");
            match statement.keyword {
                "v" => {
                    survey.counts[0] += 1;
                    // Six numbers need five gaps, and counting those is much quicker than splitting.
                    let gaps = statement.rest.bytes().filter(|&byte| byte <= b' ').count();
                    survey.has_colors |= gaps >= 5 && statement.rest.split_ascii_whitespace().count() >= 6;
                }
                "vt" => survey.counts[1] += 1,
                "vn" => survey.counts[2] += 1,
                "f" | "l" | "p" => survey.elements += 1,
                "mtllib" if !statement.rest.is_empty() => survey.libraries.push(statement.rest.into_owned()),
                "curv" | "curv2" | "surf" | "call" => drop(survey.skipped.insert(statement.keyword.to_owned())),
                "o" | "g" | "s" | "usemtl" | "mtllib" | "vp" | "mg" | "cstype" | "deg" | "bmat" | "step" | "parm"
                | "trim" | "hole" | "scrv" | "sp" | "end" | "con" | "bevel" | "c_interp" | "d_interp" | "lod"
                | "usemap" | "maplib" | "shadow_obj" | "trace_obj" | "ctech" | "stech" | "\u{1a}" => {}
                other => {
                    survey.unknown.get_or_insert_with(|| (other.chars().take(24).collect(), 0, statement.line)).1 += 1
                }
            }
            if is_vertex {
                survey.last_vertex_line = statement.line;
            }
            if is_leading {
                survey.after_vertices = (statements.clone(), survey.counts);
            }
        }
        survey
    }
}
