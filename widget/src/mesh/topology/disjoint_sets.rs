//! Groups of numbers that are joined in pairs (union-find).

pub(crate) struct DisjointSets(Vec<u32>);

impl DisjointSets {
    /// Each number under `count` is alone.
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// The least number of the group.
    pub fn root(&mut self, mut number: u32) -> u32 {
        while self.0[number as usize] != number {
            let grandparent = self.0[self.0[number as usize] as usize];
            self.0[number as usize] = grandparent;
            number = grandparent;
        }
        number
    }

    pub fn join(&mut self, one: u32, other: u32) {
        let one = self.root(one);
        let other = self.root(other);
        self.0[one.max(other) as usize] = one.min(other);
    }
}
