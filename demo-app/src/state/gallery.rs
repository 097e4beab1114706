//! The thumbnails that have been drawn, and those that are on order.

use std::collections::HashMap;

use ratatui::buffer::Buffer;

use crate::catalog::Source;
use crate::worker::Workers;
use crate::worker::thumbnails::{Order, Style, Thumbnail};

/// Beyond this, those that are off the screen are forgotten.
const MOST_THUMBNAILS: usize = 500;

#[derive(Default)]
pub struct Gallery {
    thumbnails: HashMap<Source, Thumbnail>,
    style: Option<Style>,
    visible: Vec<Source>,
    on_order: Vec<Source>,
    /// The tiles in a row, at the last frame.
    pub columns: usize,
    /// The first row of tiles that is on the screen.
    pub scroll: usize,
}

impl Gallery {
    pub fn get(&self, source: &Source) -> Option<&Result<Buffer, String>> {
        self.thumbnails.get(source).map(|thumbnail| &thumbnail.picture)
    }

    pub fn is_waiting(&self) -> bool {
        !self.on_order.is_empty()
    }

    pub fn insert(&mut self, source: Source, thumbnail: Thumbnail) {
        self.on_order.retain(|ordered| *ordered != source);
        self.thumbnails.insert(source, thumbnail);
    }

    pub fn forget(&mut self) {
        self.thumbnails.clear();
    }

    /// Forgets the thumbnails on the screen whose files have changed, and says whether any had.
    pub fn follow_files(&mut self) -> bool {
        let before = self.thumbnails.len();
        self.thumbnails.retain(|source, thumbnail| !(self.visible.contains(source) && thumbnail.watch.has_changed()));
        self.thumbnails.len() < before
    }

    /// Orders those of `visible` that are missing, and cancels all others.
    pub fn want(&mut self, visible: Vec<Source>, style: Style, workers: &mut Workers) {
        let restyled = self.style.replace(style) != Some(style);
        if restyled || self.thumbnails.len() > MOST_THUMBNAILS {
            self.thumbnails.retain(|source, _| !restyled && visible.contains(source));
        }
        self.visible.clone_from(&visible);
        let missing: Vec<Source> = visible.into_iter().filter(|source| !self.thumbnails.contains_key(source)).collect();
        if restyled || missing != self.on_order {
            self.on_order.clone_from(&missing);
            workers.draw(Order { style, sources: missing });
        }
    }

    pub fn stop(&mut self, workers: &mut Workers) {
        if let Some(style) = self.style {
            self.want(Vec::new(), style, workers);
        }
    }
}
