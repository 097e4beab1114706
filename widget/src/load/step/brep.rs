//! The boundary representation of a body: faces on surfaces, bounded by loops of edges between vertices.

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::effort::Effort;
use super::exchange::{Entity, Id};
use super::geometry::curve::Curve;
use super::geometry::space::Space;
use super::geometry::surface::Surface;
use crate::load::error::{LoadError, Result};

/// The steps that reading an instance takes, and the few that it refers to.
const COST_OF_READING: usize = 500;

/// Two faces share it, and with it their mesh's vertices.
pub(super) struct Edge {
    pub ends: [u32; 2],
    /// `None` for a straight one.
    pub curve: Option<Curve>,
    /// Whether the curve runs from the first end to the second.
    pub follows_curve: bool,
}

pub(super) struct Bound {
    /// Each edge's number, and whether the loop runs from its first end. The face lies to the left.
    pub edges: Vec<(usize, bool)>,
    pub is_outer: bool,
}

pub(super) struct Face {
    pub id: Id,
    pub shell: Id,
    /// `None` for a polygon that lies in the plane of its corners.
    pub surface: Option<Surface>,
    /// Whether it looks the way that the surface's normal does.
    pub follows_normal: bool,
    pub bounds: Vec<Bound>,
    /// Whether the body uses it the other way round, as for a cavity.
    pub is_reversed: bool,
    /// Why it cannot be meshed. It then has the bounds that could be read.
    pub fault: Option<LoadError>,
}

#[derive(Default)]
pub(super) struct Brep {
    pub vertices: Vec<DVec3>,
    pub edges: Vec<Edge>,
    pub faces: Vec<Face>,
}

impl Brep {
    /// Whether an item of a representation is one.
    pub fn is_one(item: &Entity) -> bool {
        let kinds = ["_BREP", "BREP_", "_BASED_SURFACE_MODEL"];
        kinds.iter().any(|part| item.is_like(part)) || is_shell(item) || is_face(item)
    }

    pub fn read(space: Space, item: &Entity, effort: &mut Effort) -> Result<Self> {
        let mut reader = Reader {
            space,
            brep: Self::default(),
            vertices: FxHashMap::default(),
            edges: FxHashMap::default(),
            surfaces: FxHashMap::default(),
        };
        if is_face(item) {
            reader.add_face(item.owner, item.owner, false, effort)?;
        } else {
            let shells = if is_shell(item) { vec![item.owner] } else { item.ids() };
            shells.into_iter().try_for_each(|shell| reader.add_shell(shell, effort))?;
        }
        Ok(reader.brep)
    }
}

fn is_shell(item: &Entity) -> bool {
    matches!(item.kind(), "CLOSED_SHELL" | "OPEN_SHELL" | "CONNECTED_FACE_SET")
}

fn is_face(item: &Entity) -> bool {
    matches!(item.kind(), "ADVANCED_FACE" | "FACE_SURFACE" | "FACE")
}

struct Reader<'e, 'a> {
    space: Space<'e, 'a>,
    brep: Brep,
    vertices: FxHashMap<Id, u32>,
    edges: FxHashMap<Id, usize>,
    surfaces: FxHashMap<Id, Surface>,
}

impl<'a> Reader<'_, 'a> {
    /// An oriented shell or face stands for another, and may turn it round.
    fn unwrapped(&self, id: Id) -> Result<(Entity<'a>, bool)> {
        let entity = self.space.exchange.get(id)?;
        if !entity.is_like("ORIENTED_") {
            return Ok((entity, false));
        }
        Ok((self.space.exchange.follow(&entity, 2)?, !entity.flag(3)))
    }

    fn add_shell(&mut self, id: Id, effort: &mut Effort) -> Result<()> {
        let (shell, is_reversed) = self.unwrapped(id)?;
        shell.list(1)?.ids().into_iter().try_for_each(|face| self.add_face(face, shell.owner, is_reversed, effort))
    }

    fn add_face(&mut self, id: Id, shell: Id, is_reversed: bool, effort: &mut Effort) -> Result<()> {
        effort.spend(COST_OF_READING)?;
        let mut face =
            Face { id, shell, surface: None, follows_normal: true, bounds: Vec::new(), is_reversed, fault: None };
        match self.fill_in(&mut face, effort) {
            Err(error) if error.is_fatal() => return Err(error),
            outcome => face.fault = outcome.err(),
        }
        self.brep.faces.push(face);
        Ok(())
    }

    fn fill_in(&mut self, face: &mut Face, effort: &mut Effort) -> Result<()> {
        let (entity, is_reversed) = self.unwrapped(face.id)?;
        if !is_face(&entity) {
            return Err(entity.unsupported());
        }
        face.is_reversed ^= is_reversed;
        face.follows_normal = entity.flag(3);
        for id in entity.list(1)?.ids() {
            let bound = self.space.exchange.get(id)?;
            let mut edges = self.edges_of(&self.space.exchange.follow(&bound, 1)?, effort)?;
            if !bound.flag(2) {
                edges.reverse();
                edges.iter_mut().for_each(|(_, is_forward)| *is_forward = !*is_forward);
            }
            face.bounds.extend((!edges.is_empty()).then(|| Bound { edges, is_outer: bound.is("FACE_OUTER_BOUND") }));
        }
        if let Some(id) = entity.optional_id(2) {
            if !self.surfaces.contains_key(&id) {
                self.surfaces.insert(id, Surface::read(self.space, id, effort)?);
            }
            face.surface = Some(self.surfaces[&id].clone());
        }
        Ok(())
    }

    fn edges_of(&mut self, ring: &Entity, effort: &mut Effort) -> Result<Vec<(usize, bool)>> {
        let mut edges = Vec::new();
        match ring.kind() {
            // It marks a pole, or a surface that is used whole.
            "VERTEX_LOOP" => {}
            "EDGE_LOOP" => {
                for id in ring.list(1)?.ids() {
                    effort.spend(COST_OF_READING)?;
                    let oriented = self.space.exchange.get(id)?;
                    edges.push((self.edge(oriented.id(3)?, effort)?, oriented.flag(4)));
                }
            }
            "POLY_LOOP" => {
                let corners = ring.list(1)?.ids();
                for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                    effort.spend(COST_OF_READING)?;
                    let ends = [self.vertex(from)?, self.vertex(to)?];
                    edges.push((self.brep.edges.len(), true));
                    self.brep.edges.push(Edge { ends, curve: None, follows_curve: true });
                }
            }
            _ => return Err(ring.unsupported()),
        }
        Ok(edges)
    }

    fn edge(&mut self, id: Id, effort: &mut Effort) -> Result<usize> {
        if let Some(&known) = self.edges.get(&id) {
            return Ok(known);
        }
        let edge = self.space.exchange.get(id)?;
        let ends = [self.vertex(edge.id(1)?)?, self.vertex(edge.id(2)?)?];
        let curve = edge.optional_id(3).map(|curve| Curve::read(self.space, curve)).transpose()?;
        effort.spend(curve.as_ref().map_or(0, Curve::cost_of_reading))?;
        let curve = curve.filter(|curve| !matches!(curve, Curve::Line { .. }));
        self.edges.insert(id, self.brep.edges.len());
        self.brep.edges.push(Edge { ends, curve, follows_curve: edge.flag(4) });
        Ok(self.brep.edges.len() - 1)
    }

    /// A vertex, or a polygon's corner.
    fn vertex(&mut self, id: Id) -> Result<u32> {
        if let Some(&known) = self.vertices.get(&id) {
            return Ok(known);
        }
        let point = self.space.exchange.get(id)?.optional_id(1).unwrap_or(id);
        let number = self.brep.vertices.len() as u32;
        self.brep.vertices.push(self.space.point(point)?);
        self.vertices.insert(id, number);
        Ok(number)
    }
}
