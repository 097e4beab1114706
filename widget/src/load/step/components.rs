//! Reads a file, and the files that it names, into components: bodies, and placed uses of other components.

use std::rc::Rc;

use glam::DAffine3;
use rustc_hash::{FxHashMap, FxHashSet};

use super::body::{Body, Form};
use super::effort::Effort;
use super::exchange::{self, Entity, Exchange, Id};
use super::geometry::space::Space;
use super::products::{self, Occurrence, Structure};
use super::styles::{Paint, Styles};
use super::wires;
use crate::load::error::{LoadError, LoadErrorKind, Result};
use crate::load::limits::check;
use crate::model::warning::WarningKind;

/// The steps that looking at a representation or an item takes.
const COST_OF_AN_ITEM: usize = 200;

/// A part or a subassembly. It is meshed once, however often it is used.
#[derive(Default)]
pub(super) struct Component {
    pub name: String,
    pub bodies: Vec<(Form, Body)>,
    pub children: Vec<Child>,
}

#[derive(Clone)]
pub(super) struct Child {
    pub component: Rc<Component>,
    pub transform: DAffine3,
    /// Of this instance alone.
    pub paint: Option<Paint>,
}

impl Child {
    fn in_place(component: Rc<Component>) -> Self {
        Self { component, transform: DAffine3::IDENTITY, paint: None }
    }
}

/// What lasts from file to file.
pub(super) struct Library<'c, 'a> {
    pub effort: Effort<'c, 'a>,
    /// `None` while a file is being read, and if it could not be.
    files: FxHashMap<String, Option<Rc<Component>>>,
    depth: u64,
}

impl<'c, 'a> Library<'c, 'a> {
    pub fn new(effort: Effort<'c, 'a>) -> Self {
        Self { effort, files: FxHashMap::default(), depth: 0 }
    }

    /// A component without a name that holds all of a file. `folder` leads to that file from the first.
    pub fn read(&mut self, bytes: &[u8], folder: &str) -> Result<Component> {
        let text = exchange::unwrapped(bytes);
        let exchange = &Exchange::index(&text, self.effort.context)?;
        self.effort.faces += exchange.all(&["ADVANCED_FACE", "FACE_SURFACE"]).len();
        let structure = &Structure::read(exchange, self.effort.context)?;
        let styles = &Styles::read(exchange, self.effort.context)?;
        let (components, bodies, mapped) = Default::default();
        File { library: self, exchange, structure, styles, folder, components, bodies, mapped }.read()
    }

    fn companion(&mut self, name: &str) -> Result<Option<Rc<Component>>> {
        if let Some(known) = self.files.get(name) {
            return Ok(known.clone());
        }
        self.files.insert(name.to_owned(), None);
        let bytes = self.effort.context.companion(name).map_err(|cause| LoadError::new(LoadErrorKind::Io, cause));
        let folder = name.trim_end_matches(|character| character != '/' && character != '\\');
        let outcome = bytes.and_then(|bytes| self.read(&bytes, folder));
        // The error stands alone if no other part is left, so it has the name.
        let outcome = outcome.map_err(|error| error.within(name));
        let component = self.effort.context.salvage("a part", outcome)?.map(Rc::new);
        self.files.insert(name.to_owned(), component.clone());
        Ok(component)
    }
}

struct File<'f, 'c, 'a> {
    library: &'f mut Library<'c, 'a>,
    exchange: &'f Exchange<'f>,
    structure: &'f Structure,
    styles: &'f Styles,
    folder: &'f str,
    /// By product or representation; `None` while one is being read.
    components: FxHashMap<Id, Option<Rc<Component>>>,
    bodies: FxHashMap<Id, Option<Body>>,
    /// The products that mapped items place.
    mapped: FxHashSet<Id>,
}

impl<'f> File<'f, '_, '_> {
    fn read(mut self) -> Result<Component> {
        let mut roots = Vec::new();
        for product in self.structure.roots() {
            let outcome = self.component(product, true);
            roots.extend(self.salvage("a part", outcome)?.map(|component| (product, component)));
        }
        roots.retain(|(product, _)| !self.mapped.contains(product));
        let mut whole = Component::default();
        whole.children.extend(roots.into_iter().map(|(_, component)| Child::in_place(component)));
        if self.bodies.is_empty() {
            self.add_loose_shapes(&mut whole)?;
        }
        Ok(whole)
    }

    /// For a file whose shapes belong to no product.
    fn add_loose_shapes(&mut self, whole: &mut Component) -> Result<()> {
        let kinds = [
            "ADVANCED_BREP_SHAPE_REPRESENTATION",
            "FACETED_BREP_SHAPE_REPRESENTATION",
            "MANIFOLD_SURFACE_SHAPE_REPRESENTATION",
            "TESSELLATED_SHAPE_REPRESENTATION",
            "GEOMETRICALLY_BOUNDED_WIREFRAME_SHAPE_REPRESENTATION",
            "SHAPE_REPRESENTATION",
        ];
        self.add_shapes(whole, &self.exchange.all(&kinds))?;
        if self.bodies.is_empty() {
            for id in self.exchange.all(&["MANIFOLD_SOLID_BREP", "BREP_WITH_VOIDS", "SHELL_BASED_SURFACE_MODEL"]) {
                self.add_body(whole, Space::plain(self.exchange), &self.exchange.get(id)?, None)?;
            }
        }
        Ok(())
    }

    fn salvage<T>(&mut self, piece: &str, outcome: Result<T>) -> Result<Option<T>> {
        self.library.effort.context.salvage(piece, outcome)
    }

    /// That of a product, or else of a representation that belongs to none.
    fn component(&mut self, id: Id, is_product: bool) -> Result<Rc<Component>> {
        if let Some(known) = self.components.get(&id) {
            return known
                .clone()
                .ok_or_else(|| LoadError::invalid(format_args!("{id} is damaged, or contains itself")));
        }
        self.components.insert(id, None);
        self.library.depth += 1;
        check(self.library.depth, self.library.effort.context.limits.depth, "levels of assemblies")?;
        let outcome = if is_product { self.product(id) } else { self.representation(id) };
        self.library.depth -= 1;
        let component = Rc::new(outcome?);
        self.components.insert(id, Some(component.clone()));
        Ok(component)
    }

    fn representation(&mut self, id: Id) -> Result<Component> {
        let mut component = Component { name: self.exchange.get(id)?.text(0), ..Component::default() };
        self.add_shapes(&mut component, &self.structure.with_linked(&[id], None))?;
        Ok(component)
    }

    fn product(&mut self, id: Id) -> Result<Component> {
        let name = self.library.effort.context.salvage_extra("a name", products::name_of(self.exchange, id))?;
        let mut component = Component { name: name.unwrap_or_default(), ..Component::default() };
        let shapes = self.structure.shapes_of(id);
        self.add_shapes(&mut component, &shapes)?;
        let by_mapped_items: FxHashSet<_> =
            component.children.iter().map(|child| Rc::as_ptr(&child.component)).collect();
        for &occurrence in self.structure.occurrences_in(id) {
            let outcome = self.children_for(occurrence, &shapes);
            let children = self.salvage("a part", outcome)?.unwrap_or_default();
            let is_new = |child: &Child| !by_mapped_items.contains(&Rc::as_ptr(&child.component));
            component.children.extend(children.into_iter().filter(is_new));
        }
        if component.bodies.is_empty() && component.children.is_empty() {
            self.add_shapes(&mut component, self.structure.aspects_of(id))?;
            self.add_files(&mut component, id)?;
        }
        Ok(component)
    }

    fn add_files(&mut self, component: &mut Component, product: Id) -> Result<()> {
        for name in self.structure.files_of(product, self.exchange)? {
            let Some(file) = self.library.companion(&[self.folder, &name].concat())? else { continue };
            // The file's one product is this one again, and needs no second name.
            let content = if let [only] = &file.children[..] { &only.component } else { &file };
            self.library.effort.spend(COST_OF_AN_ITEM * (content.bodies.len() + content.children.len()))?;
            component.bodies.extend_from_slice(&content.bodies);
            component.children.extend_from_slice(&content.children);
        }
        Ok(())
    }

    /// An occurrence is placed by a transformation, by mapped items of its own, or not at all.
    fn children_for(&mut self, occurrence: Occurrence, shapes_of_parent: &[Id]) -> Result<Vec<Child>> {
        let own_shapes = self.structure.shapes_of(occurrence.id);
        let placement = self.structure.placement_of(occurrence.id);
        let mut mapped = Component::default();
        if placement.is_none() {
            self.add_shapes(&mut mapped, &own_shapes)?;
        }
        if !mapped.children.is_empty() {
            return Ok(mapped.children);
        }
        let transform = placement.map(|relationship| self.transform(relationship, shapes_of_parent)).transpose()?;
        let mut stand_ins = own_shapes.into_iter().chain(placement).chain([occurrence.id]);
        Ok(vec![Child {
            component: self.component(occurrence.product, true)?,
            transform: transform.unwrap_or(DAffine3::IDENTITY),
            paint: stand_ins.find_map(|id| self.styles.paint(id)).cloned(),
        }])
    }

    /// From a part to its assembly. The relationship should name the part first, but not all programs do.
    fn transform(&self, relationship: Id, shapes_of_parent: &[Id]) -> Result<DAffine3> {
        let relationship = self.exchange.get(relationship)?;
        let Some(operator) = relationship.optional_id(4) else { return Ok(DAffine3::IDENTITY) };
        let operator = self.exchange.get(operator)?;
        let shapes = [self.exchange.follow(&relationship, 2)?, self.exchange.follow(&relationship, 3)?];
        let spaces = [Space::of(self.exchange, &shapes[0])?, Space::of(self.exchange, &shapes[1])?];
        let transform = if operator.is("ITEM_DEFINED_TRANSFORMATION") {
            let mut items = [operator.id(2)?, operator.id(3)?];
            let holds = |shape: usize, item: Id| shapes[shape].ids().contains(&item);
            if holds(0, items[1]) && holds(1, items[0]) && !holds(0, items[0]) {
                items.reverse();
            }
            spaces[1].placement(items[1])? * spaces[0].placement(items[0])?.inverse()
        } else {
            spaces[1].placement(operator.owner)?
        };
        Ok(if shapes_of_parent.contains(&shapes[0].owner) { transform.inverse() } else { transform })
    }

    fn add_shapes(&mut self, component: &mut Component, representations: &[Id]) -> Result<()> {
        let mut seen = FxHashSet::default();
        let mut items = Vec::new();
        for &id in representations {
            let outcome = self.list_items(id, &mut seen, &mut items);
            self.salvage("a shape", outcome)?;
        }
        // Triangles beside exact faces are a copy of those.
        let has_faces = items.iter().any(|(_, item, _)| Form::of(item) == Some(Form::Faces));
        for (space, item, representation) in items {
            if item.is("MAPPED_ITEM") {
                let outcome = self.mapped_item(space, &item);
                component.children.extend(self.salvage("an instance", outcome)?);
            } else if !(has_faces && Form::of(&item) == Some(Form::Triangles)) {
                self.add_body(component, space, &item, self.styles.paint(representation))?;
            }
        }
        Ok(())
    }

    /// Adds a representation's items that have not been `seen`, each with its units and the representation.
    fn list_items(
        &mut self,
        id: Id,
        seen: &mut FxHashSet<Id>,
        items: &mut Vec<(Space<'f, 'f>, Entity<'f>, Id)>,
    ) -> Result<()> {
        let representation = self.exchange.get(id)?;
        let space = Space::of(self.exchange, &representation)?;
        for item in representation.list(1)?.ids() {
            self.library.effort.spend(COST_OF_AN_ITEM)?;
            if seen.insert(item) && !self.styles.is_hidden(item) {
                items.extend(self.salvage("a body", self.exchange.get(item))?.map(|item| (space, item, id)));
            }
        }
        Ok(())
    }

    fn mapped_item(&mut self, space: Space, item: &Entity) -> Result<Child> {
        let map = self.exchange.follow(item, 1)?;
        let source = self.exchange.follow(&map, 1)?;
        let origin = Space::of(self.exchange, &source)?.placement(map.id(0)?)?;
        let product = self.structure.owner_of(source.owner);
        self.mapped.extend(product);
        Ok(Child {
            component: self.component(product.unwrap_or(source.owner), product.is_some())?,
            transform: space.placement(item.id(2)?)? * origin.inverse(),
            paint: self.styles.paint(item.owner).cloned(),
        })
    }

    fn add_body(
        &mut self,
        component: &mut Component,
        space: Space,
        item: &Entity,
        paint: Option<&Paint>,
    ) -> Result<()> {
        let effort = &mut self.library.effort;
        let Some(form) = Form::of(item) else {
            if ["SOLID", "_WIREFRAME_MODEL"].iter().any(|kind| item.is_like(kind)) {
                effort.context.salvage::<()>("a body", Err(item.unsupported()))?;
            }
            return Ok(());
        };
        if !self.bodies.contains_key(&item.owner) {
            if form == Form::Wires && wires::has_surfaces(space, item) {
                effort.context.omit(WarningKind::Unsupported, "surfaces that are in no face are left out");
            }
            let outcome = Body::read(space, item, self.styles, paint, effort);
            self.bodies.insert(item.owner, effort.context.salvage("a body", outcome)?.flatten());
        }
        component.bodies.extend(self.bodies[&item.owner].clone().map(|body| (form, body)));
        Ok(())
    }
}
