//! The thumbnails that have been drawn, and those that are on order.

use std::collections::HashMap;

use crate::browser::worker::thumbnails::{Style, Thumbnail};
use crate::files::catalog::Target;
use crate::files::stamp::Stamp;

/// Beyond this, those that are off the screen are forgotten.
const MOST_THUMBNAILS: usize = 500;

#[derive(Default)]
pub struct Gallery {
    thumbnails: HashMap<Target, Thumbnail>,
    style: Option<Style>,
    visible: Vec<Target>,
    on_order: Vec<Target>,
    /// The first row of tiles that is on the screen.
    pub scroll: usize,
}

impl Gallery {
    pub fn get(&self, target: &Target) -> Option<&Thumbnail> {
        self.thumbnails.get(target)
    }

    pub fn insert(&mut self, target: Target, thumbnail: Thumbnail) {
        self.on_order.retain(|ordered| *ordered != target);
        self.thumbnails.insert(target, thumbnail);
    }

    /// Gives up on the one that is being drawn, so that the rest are ordered again.
    pub fn fail(&mut self, cause: String) {
        if let Some(target) = std::mem::take(&mut self.on_order).into_iter().next() {
            self.insert(target, Thumbnail { picture: Err(cause), caption: String::new(), stamp: Stamp::default() });
        }
    }

    pub fn forget(&mut self, target: &Target) {
        self.thumbnails.remove(target);
    }

    pub fn forget_all(&mut self) {
        self.thumbnails.clear();
    }

    /// Those of the thumbnails that are on the screen.
    pub fn stamps(&self) -> impl Iterator<Item = (&Target, &Stamp)> {
        self.visible.iter().filter_map(|target| Some((target, &self.get(target)?.stamp)))
    }

    /// Returns those of `visible` that are missing, if they are not what is on order already.
    pub fn want(&mut self, visible: Vec<Target>, style: &Style) -> Option<Vec<Target>> {
        let restyled = self.style.replace(style.clone()).as_ref() != Some(style);
        if restyled || self.thumbnails.len() > MOST_THUMBNAILS {
            self.thumbnails.retain(|target, _| !restyled && visible.contains(target));
        }
        let missing: Vec<Target> =
            visible.iter().filter(|target| !self.thumbnails.contains_key(target)).cloned().collect();
        self.visible = visible;
        (std::mem::replace(&mut self.on_order, missing.clone()) != missing || restyled).then_some(missing)
    }

    /// Returns whether any were on order.
    pub fn close(&mut self) -> bool {
        self.visible.clear();
        !std::mem::take(&mut self.on_order).is_empty()
    }
}
