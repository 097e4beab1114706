//! For each sample, a linked list of the see-through fragments over it (an A-buffer).
//!
//! A list runs from far to near. Clusters come from near to far, so most fragments go straight to
//! its head. Once a sample is as good as opaque, it turns away whatever lies behind.

use crate::raster::buffers::Band;
use crate::raster::buffers::sample::Sample;
use crate::raster::visibility::facets::Facets;
use crate::simd::lanes::LANES;

/// A fragment behind this many others is dropped.
const MOST_LAYERS: u16 = 24;
/// A sample is opaque once its fragments have halved the light this often. What then comes through
/// is under 1%.
const OPAQUE_HALVINGS: f32 = 7.0;
/// Room is kept for this many fragments for each sample: the two sides of one object.
const USUAL_LAYERS: usize = 2;
/// Fragments of one draw that are this close are the same surface: a doubled face, or an inclusive
/// outline on a seam.
const SAME_DEPTH: f32 = 1e-6;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Node {
    pub depth: f32,
    pub facet: Sample,
    /// The next nearer fragment. Node 0 ends every list.
    pub nearer: u32,
}

#[derive(Debug, Clone, Copy, Default)]
struct Tally {
    layers: u16,
    absorbance: u16,
}

/// The logarithm of the light that a fragment lets through, scaled so that a sum saturates at opaque.
pub(super) fn absorbance(alpha: f32) -> u16 {
    (-(1.0 - alpha).log2() / OPAQUE_HALVINGS * f32::from(u16::MAX)) as u16
}

/// The lists of one band. Between frames, all are empty.
#[derive(Debug, Default)]
pub(crate) struct FragmentLists {
    pub(super) nodes: Vec<Node>,
    farthest: Vec<u32>,
    tallies: Vec<Tally>,
    /// The nearness behind which nothing more is wanted; 0 while the sample takes all.
    cutoffs: Vec<f32>,
}

impl FragmentLists {
    pub(super) fn reset(&mut self, band: &Band) {
        let samples = band.samples.len();
        if self.farthest.len() != samples {
            self.farthest = vec![0; samples];
            self.tallies = vec![Tally::default(); samples];
            self.cutoffs = vec![0.0; samples];
        }
        self.nodes.clear();
        self.nodes.reserve(USUAL_LAYERS * samples);
        self.nodes.push(Node::default());
    }

    /// The nearness behind which each sample wants nothing more.
    #[inline(always)]
    pub(super) fn cutoffs(&self) -> &[f32] {
        &self.cutoffs
    }

    /// Empties the lists of sixteen samples in a row, unless all are empty. Returns the head of each,
    /// and a bit for each that is opaque.
    #[inline(always)]
    pub(super) fn take(&mut self, index: usize) -> Option<([u32; LANES], u64)> {
        let heads = self.farthest[index..].first_chunk_mut().filter(|heads| **heads != [0; LANES])?;
        let tallies = &mut self.tallies[index..index + LANES];
        let opaque = tallies.iter().rfold(0, |bits, tally| bits << 1 | u64::from(tally.absorbance == u16::MAX));
        tallies.fill(Tally::default());
        self.cutoffs[index..index + LANES].fill(0.0);
        Some((std::mem::take(heads), opaque))
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, index: usize, mut node: Node, absorbance: u16, facets: &Facets) {
        let mut farther = 0;
        let draw_of = |node: &Node| facets.list[node.facet as usize].draw();
        node.nearer = self.farthest[index];
        while node.nearer != 0 {
            let other = &self.nodes[node.nearer as usize];
            if (other.depth - node.depth).abs() <= SAME_DEPTH * node.depth && draw_of(other) == draw_of(&node) {
                return;
            } else if other.depth >= node.depth {
                break;
            }
            farther = node.nearer;
            node.nearer = other.nearer;
        }
        let added = self.nodes.len() as u32;
        self.nodes.push(node);
        match farther {
            0 => self.farthest[index] = added,
            _ => self.nodes[farther as usize].nearer = added,
        }
        let tally = &mut self.tallies[index];
        *tally = Tally { layers: tally.layers + 1, absorbance: tally.absorbance.saturating_add(absorbance) };
        if tally.layers > MOST_LAYERS {
            tally.layers = MOST_LAYERS;
            self.drop_farthest(index);
        }
        if self.tallies[index].layers == MOST_LAYERS || self.tallies[index].absorbance == u16::MAX {
            self.cutoffs[index] = self.nodes[self.farthest[index] as usize].depth;
        }
    }

    /// Its node takes over the one just added, so memory is bounded whatever the order.
    #[cold]
    fn drop_farthest(&mut self, index: usize) {
        let freed = self.farthest[index];
        let added = self.nodes.len() as u32 - 1;
        let mut link = self.nodes[freed as usize].nearer;
        self.nodes.swap_remove(freed as usize);
        self.farthest[index] = if link == added { freed } else { link };
        while freed != added && link != added {
            let nearer = &mut self.nodes[link as usize].nearer;
            link = std::mem::replace(nearer, if *nearer == added { freed } else { *nearer });
        }
    }
}
