//! The product structure of a file (ISO 10303-44): which parts there are, which shapes they have, and how they are
//! put together.

use rustc_hash::{FxHashMap, FxHashSet};

use super::exchange::{Entity, Exchange, Id};
use crate::load::context::Context;
use crate::load::error::Result;

/// One use of a product in an assembly.
#[derive(Clone, Copy)]
pub(super) struct Occurrence {
    pub id: Id,
    pub product: Id,
}

/// Products go by the numbers of their definitions.
#[derive(Default)]
pub(super) struct Structure {
    products: Vec<Id>,
    /// The representations that a product or an occurrence has directly.
    shapes: FxHashMap<Id, Vec<Id>>,
    /// Those of a product's shape aspects, where some programs put its solids.
    aspects: FxHashMap<Id, Vec<Id>>,
    /// Representations that are parts of one shape, both ways.
    links: FxHashMap<Id, Vec<Id>>,
    /// The product that has each representation directly.
    owners: FxHashMap<Id, Id>,
    occurrences: FxHashMap<Id, Vec<Occurrence>>,
    /// For an occurrence, the relationship that has its transformation.
    placements: FxHashMap<Id, Id>,
    /// For a product, the documents that may hold its shape.
    documents: FxHashMap<Id, Vec<Id>>,
    file_names: FxHashMap<Id, String>,
}

type Reader = fn(&mut Structure, &Exchange, &Entity) -> Result<()>;

const READERS: [(&[&str], Reader); 7] = [
    (&["PRODUCT_DEFINITION", "PRODUCT_DEFINITION_WITH_ASSOCIATED_DOCUMENTS"], Structure::add_product),
    (&["SHAPE_DEFINITION_REPRESENTATION"], Structure::add_shape),
    (&["SHAPE_REPRESENTATION_RELATIONSHIP"], Structure::add_link),
    (&["NEXT_ASSEMBLY_USAGE_OCCURRENCE"], Structure::add_occurrence),
    (&["CONTEXT_DEPENDENT_SHAPE_REPRESENTATION"], Structure::add_placement),
    (&["APPLIED_DOCUMENT_REFERENCE"], Structure::add_document),
    (&["APPLIED_EXTERNAL_IDENTIFICATION_ASSIGNMENT"], Structure::add_file_name),
];

fn listed<T>(map: &FxHashMap<Id, Vec<T>>, key: Id) -> &[T] {
    map.get(&key).map_or(&[], Vec::as_slice)
}

impl Structure {
    pub fn read(exchange: &Exchange, context: &mut Context) -> Result<Self> {
        let mut structure = Self::default();
        for (kinds, add) in READERS {
            context.go_on()?;
            for id in exchange.all(kinds) {
                let outcome = exchange.get(id).and_then(|entity| add(&mut structure, exchange, &entity));
                context.salvage("a piece of the assembly", outcome)?;
            }
        }
        Ok(structure)
    }

    fn add_product(&mut self, _: &Exchange, definition: &Entity) -> Result<()> {
        self.products.push(definition.owner);
        if let Ok(documents) = definition.list(4) {
            self.documents.insert(definition.owner, documents.ids());
        }
        Ok(())
    }

    fn add_shape(&mut self, exchange: &Exchange, shape: &Entity) -> Result<()> {
        let Some(representation) = shape.optional_id(1) else { return Ok(()) };
        let property = exchange.follow(shape, 0)?;
        let Some(subject) = property.optional_id(2) else { return Ok(()) };
        let entity = exchange.get(subject)?;
        if entity.is("SHAPE_ASPECT") {
            let product = exchange.follow(&entity, 2)?.id(2)?;
            self.aspects.entry(product).or_default().push(representation);
        } else {
            self.shapes.entry(subject).or_default().push(representation);
            if !entity.is_like("_USAGE") {
                self.owners.entry(representation).or_insert(subject);
            }
        }
        Ok(())
    }

    fn add_link(&mut self, _: &Exchange, link: &Entity) -> Result<()> {
        if let (Some(one), Some(other), None) = (link.optional_id(2), link.optional_id(3), link.optional_id(4)) {
            self.links.entry(one).or_default().push(other);
            self.links.entry(other).or_default().push(one);
        }
        Ok(())
    }

    fn add_occurrence(&mut self, _: &Exchange, usage: &Entity) -> Result<()> {
        self.occurrences.entry(usage.id(3)?).or_default().push(Occurrence { id: usage.owner, product: usage.id(4)? });
        Ok(())
    }

    fn add_placement(&mut self, exchange: &Exchange, shape: &Entity) -> Result<()> {
        self.placements.insert(exchange.follow(shape, 1)?.id(2)?, shape.id(0)?);
        Ok(())
    }

    fn add_document(&mut self, _: &Exchange, reference: &Entity) -> Result<()> {
        for product in reference.list(2)?.ids() {
            self.documents.entry(product).or_default().push(reference.id(0)?);
        }
        Ok(())
    }

    fn add_file_name(&mut self, _: &Exchange, assignment: &Entity) -> Result<()> {
        let name = assignment.text(0);
        if let Some(&document) = assignment.list(3)?.ids().first().filter(|_| !name.is_empty()) {
            self.file_names.insert(document, name);
        }
        Ok(())
    }

    /// The products that no assembly uses.
    pub fn roots(&self) -> Vec<Id> {
        let used: FxHashSet<Id> = self.occurrences.values().flatten().map(|occurrence| occurrence.product).collect();
        self.products.iter().copied().filter(|product| !used.contains(product)).collect()
    }

    pub fn occurrences_in(&self, product: Id) -> &[Occurrence] {
        listed(&self.occurrences, product)
    }

    pub fn placement_of(&self, occurrence: Id) -> Option<Id> {
        self.placements.get(&occurrence).copied()
    }

    pub fn owner_of(&self, representation: Id) -> Option<Id> {
        self.owners.get(&representation).copied()
    }

    pub fn aspects_of(&self, product: Id) -> &[Id] {
        listed(&self.aspects, product)
    }

    /// The representations of a product or an occurrence, with those that are linked to them.
    pub fn shapes_of(&self, subject: Id) -> Vec<Id> {
        self.with_linked(listed(&self.shapes, subject), Some(subject))
    }

    /// A link into the shape of another product than `owner` is not followed.
    pub fn with_linked(&self, representations: &[Id], owner: Option<Id>) -> Vec<Id> {
        let mut seen = FxHashSet::default();
        let mut found: Vec<Id> = representations.iter().copied().filter(|&id| seen.insert(id)).collect();
        let mut next = 0;
        while let Some(&representation) = found.get(next) {
            let is_ours = |id: &Id| self.owner_of(*id).is_none_or(|other| Some(other) == owner);
            found.extend(
                listed(&self.links, representation).iter().copied().filter(is_ours).filter(|&id| seen.insert(id)),
            );
            next += 1;
        }
        found
    }

    /// The names of the other files that may hold a product's shape.
    pub fn files_of(&self, product: Id, exchange: &Exchange) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for &id in listed(&self.documents, product) {
            let document = exchange.get(id)?;
            if document.is("DOCUMENT_FILE") {
                names.push(self.file_names.get(&id).cloned().unwrap_or_else(|| document.text(0)));
            }
        }
        // Some programs name the file again for each use of the product.
        let mut seen = FxHashSet::default();
        names.retain(|name| seen.insert(name.clone()));
        Ok(names)
    }
}

/// A product's name or, without one, its part number.
pub(super) fn name_of(exchange: &Exchange, definition: Id) -> Result<String> {
    let formation = exchange.follow(&*exchange.get(definition)?, 2)?;
    let product = exchange.follow(&formation, 2)?;
    let name = product.text(1);
    Ok(if name.trim().is_empty() { product.text(0) } else { name })
}
