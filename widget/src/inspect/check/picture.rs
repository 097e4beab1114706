//! What a check has found, as models to draw.

use std::sync::Arc;

use super::crossings::Crossing;
use super::defect::DefectKind;
use super::edges::{Edge, Edges};
use super::faces::Faces;
use super::shells::Shells;
use super::walls::ThinSpot;
use crate::color::Rgb;
use crate::inspect::surface::{Surface, model_about};
use crate::material::Material;
use crate::model::attribute::Category;
use crate::model::coloring::{ColorKey, ColorScale};
use crate::model::{Model, ModelData};

/// The paints of faces. Shells take turns at the pale ones, which leaves strong colours to mean trouble.
const PAINTS: [Rgb; 9] = [
    Rgb(240, 170, 50),
    DefectKind::InsideOut.color(),
    DefectKind::EmptyShell.color(),
    DefectKind::ThinWall.color(),
    Rgb(196, 200, 208),
    Rgb(140, 180, 214),
    Rgb(160, 200, 160),
    Rgb(206, 176, 196),
    Rgb(132, 196, 192),
];
const OVERHANG: u8 = 0;
const INSIDE_OUT: u8 = 1;
const EMPTY: u8 = 2;
const THIN: u8 = 3;
const FIRST_SHELL: u8 = 4;

#[derive(Clone)]
pub(super) struct Findings {
    subject: Model,
    surface: Arc<Surface>,
    /// For each triangle, an index into [`PAINTS`].
    paints: Vec<Option<u8>>,
    /// Lines and points, as the surface writes them.
    marks: Vec<(DefectKind, Vec<[u32; 3]>)>,
}

impl Findings {
    pub fn new(
        subject: &Model,
        mut surface: Surface,
        edges: &Edges,
        shells: &Shells,
        faces: &Faces,
        crossings: &[Crossing],
        thin_spots: &[ThinSpot],
    ) -> Self {
        let paint = |(triangle, shell): (usize, &Option<u32>)| match (*shell)? {
            _ if triangle >= surface.printed => None,
            shell if shells.list[shell as usize].is_empty(&surface) => Some(EMPTY),
            _ if shells.is_inside_out(triangle) => Some(INSIDE_OUT),
            _ if faces.overhangs[triangle] => Some(OVERHANG),
            shell => Some(FIRST_SHELL + (shell as usize % (PAINTS.len() - usize::from(FIRST_SHELL))) as u8),
        };
        let mut paints: Vec<_> = shells.of_triangle.iter().enumerate().map(paint).collect();
        for spot in thin_spots.iter().filter(|spot| spot.is_most_of_it) {
            paints[spot.triangles[0] as usize] = Some(THIN);
        }
        let first_end = surface.positions.len() as u32;
        surface.positions.extend(crossings.iter().flat_map(|crossing| crossing.ends));
        let meeting_lines = (first_end..surface.positions.len() as u32).step_by(2).map(|end| [end, end + 1, end + 1]);
        let lines =
            |edges: &[Edge]| edges.iter().map(|&Edge { ends: [from, to], .. }| [from, to, to]).collect::<Vec<_>>();
        let mut marks = vec![
            (DefectKind::Hole, lines(&edges.open)),
            (DefectKind::NonManifold, lines(&edges.non_manifold)),
            (DefectKind::Misoriented, lines(&edges.misoriented)),
            (DefectKind::Degenerate, lines(&faces.degenerate)),
            (DefectKind::SelfIntersection, meeting_lines.collect()),
        ];
        marks.retain(|(_, primitives)| !primitives.is_empty());
        Self { subject: subject.clone(), surface: Arc::new(surface), paints, marks }
    }

    pub fn faces_model(&self) -> Model {
        let has = |paint: &u8| self.paints.contains(&Some(*paint));
        let part = |paint: u8| {
            let painted = self.surface.triangles.iter().zip(&self.paints).filter(|(_, own)| **own == Some(paint));
            (self.surface.mesh(painted.map(|(&triangle, _)| triangle)).0, Material::new(PAINTS[usize::from(paint)]))
        };
        let faces: Model = (0..PAINTS.len() as u8).filter(has).map(part).collect();
        let named = [
            (INSIDE_OUT, DefectKind::InsideOut.name()),
            (EMPTY, DefectKind::EmptyShell.name()),
            (THIN, DefectKind::ThinWall.name()),
            (OVERHANG, "overhang"),
        ]
        .into_iter();
        let entries = (self.marks.iter().map(|(kind, _)| (kind.name(), kind.color())))
            .chain(named.filter(|(paint, _)| has(paint)).map(|(paint, name)| (name, PAINTS[usize::from(paint)])));
        let categories: Vec<_> =
            entries.zip(0..).map(|((name, color), value)| Category { value, name: name.into(), color }).collect();
        let color_key = Some(ColorKey { title: "check".into(), scale: ColorScale::Categories(categories), up: None });
        model_about(&self.subject, ModelData { color_key, ..faces.data().clone() })
    }

    pub fn marks_model(&self) -> Model {
        let part = |(kind, primitives): &(DefectKind, Vec<[u32; 3]>)| {
            (self.surface.mesh(primitives.iter().copied()).0, Material::new(kind.color()).with_unlit(true))
        };
        model_about(&self.subject, self.marks.iter().map(part).collect::<Model>().data().clone())
    }
}
