//! The thumbnails that have been drawn, and those that are on order.

use std::collections::HashMap;

use ratatui_viewport3d::{Quality, Viewport3D};

use crate::browser::worker::thumbnails::{Picture, Style, Thumbnail};
use crate::figure::flat;
use crate::files::catalog::Target;
use crate::files::stamp::Stamp;

/// Beyond this, those that are off the screen are forgotten.
const MOST_THUMBNAILS: usize = 200;

#[derive(Default)]
pub struct Gallery {
    thumbnails: HashMap<Target, Thumbnail>,
    /// For those on the screen that are images.
    views: HashMap<Target, Viewport3D>,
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

    pub fn view(&self, target: &Target) -> Option<&Viewport3D> {
        self.views.get(target)
    }

    /// Without that of a tile which the live view has `covered`.
    pub fn views(&self, covered: Option<&Target>) -> impl Iterator<Item = &Viewport3D> {
        self.views.iter().filter(move |&(target, _)| Some(target) != covered).map(|(_, view)| view)
    }

    pub fn insert(&mut self, target: Target, thumbnail: Thumbnail) {
        self.views.remove(&target);
        self.on_order.retain(|ordered| *ordered != target);
        self.thumbnails.insert(target, thumbnail);
    }

    /// Gives up on the one that is being drawn, so that the rest are ordered again.
    pub fn fail(&mut self, cause: String) {
        if let Some(target) = std::mem::take(&mut self.on_order).into_iter().next() {
            self.insert(
                target,
                Thumbnail { picture: Err(cause), captions: Default::default(), stamp: Stamp::default() },
            );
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
        self.renew_views(style);
        (std::mem::replace(&mut self.on_order, missing.clone()) != missing || restyled).then_some(missing)
    }

    fn renew_views(&mut self, style: &Style) {
        self.views.retain(|target, _| self.visible.contains(target) && self.thumbnails.contains_key(target));
        for target in &self.visible {
            if let Some(Thumbnail { picture: Ok(Picture::Image(image)), .. }) = self.thumbnails.get(target) {
                // The image is smooth already, and has one texel for each pixel.
                let view = || flat::filling_view(image.clone()).with_screen(style.screen).with_quality(Quality::Fast);
                self.views.entry(target.clone()).or_insert_with(view);
            }
        }
    }

    /// Returns whether any were on order.
    pub fn close(&mut self) -> bool {
        self.views.clear();
        self.visible.clear();
        !std::mem::take(&mut self.on_order).is_empty()
    }
}
