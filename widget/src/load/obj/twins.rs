//! Notices when two of a file's positions have become one vertex, as where two solids touch. Only then do the
//! file's own numbers tell more than the mesh does.

pub(super) struct Twins {
    /// For each material slot, the number of the position that each vertex was first made from.
    sources: Vec<Vec<u32>>,
    pub are_found: bool,
}

impl Twins {
    pub fn new(slots: usize) -> Self {
        Self { sources: vec![Vec::new(); slots], are_found: false }
    }

    /// Takes the vertex of each of some corners, and the number of its position.
    pub fn note(&mut self, slot: usize, vertices: &[u32], position_numbers: &[u32]) {
        /// The file counts from 1.
        const UNKNOWN: u32 = 0;
        let sources = &mut self.sources[slot];
        for (&vertex, &number) in vertices.iter().zip(position_numbers) {
            sources.resize(sources.len().max(vertex as usize + 1), UNKNOWN);
            let source = std::mem::replace(&mut sources[vertex as usize], number);
            self.are_found |= source != UNKNOWN && source != number;
        }
    }
}
