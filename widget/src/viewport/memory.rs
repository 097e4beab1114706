//! All that a viewport keeps between frames, under its one lock.

use ratatui_core::layout::Position;

use super::frame::Frame;
use super::frame::fitter::Fitter;
use super::output::Output;

#[derive(Default)]
pub(super) struct Memory {
    pub fitter: Fitter,
    pub panes: Panes,
    /// Of the last image, which must not disturb picking. The next frame in a pane lets go of it.
    pub image: Option<Box<Frame>>,
    /// Whether what is around the picture, such as the block, has been changed since the last frame.
    pub has_new_surroundings: bool,
}

/// The outputs of the panes that a viewport is drawn in.
#[derive(Default)]
pub(super) struct Panes {
    /// With their numbers, in the order that they were last drawn in.
    list: Vec<(usize, Box<Output>)>,
    /// So many at the start of the list are no longer drawn.
    closed: usize,
    /// Whether the viewport was hidden before it had any.
    are_hidden: bool,
}

impl Panes {
    /// The output of a pane that is about to be drawn. Those that were not drawn since its last frame are closed.
    pub fn begin(&mut self, number: usize) -> &mut Output {
        match self.list.iter().position(|&(other, _)| other == number) {
            Some(place) => {
                if place < self.closed {
                    self.closed -= 1;
                } else {
                    self.list[self.closed..place].iter_mut().for_each(|(_, output)| output.close());
                    self.closed = place;
                }
                self.list[place..].rotate_left(1);
            }
            None => self.list.push((number, Box::default())),
        }
        let last = self.list.len() - 1;
        &mut self.list[last].1
    }

    pub fn set_hidden(&mut self, are_hidden: bool) {
        self.are_hidden = are_hidden;
        self.open().for_each(|output| output.presence.set_hidden(are_hidden));
    }

    pub fn are_hidden(&self) -> bool {
        if self.list.is_empty() { self.are_hidden } else { self.showing().next().is_none() }
    }

    /// Those that are on the screen, the latest first.
    pub fn showing(&self) -> impl Iterator<Item = &Output> {
        self.open().filter(|output| !output.presence.is_hidden())
    }

    /// Those that are still drawn, the latest first.
    pub fn open(&self) -> impl Iterator<Item = &Output> {
        self.list[self.closed..].iter().rev().map(|(_, output)| &**output)
    }

    pub fn numbered(&self, number: usize) -> Option<&Output> {
        self.list[self.closed..].iter().find(|&&(other, _)| other == number).map(|(_, output)| &**output)
    }

    /// The topmost at a cell.
    pub fn at(&self, cell: Position) -> Option<&Output> {
        self.showing().find(|output| output.area.contains(cell))
    }

    /// The closed ones too, which may still hold an image in the terminal.
    #[cfg(feature = "pixels")]
    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Output> {
        self.list.iter_mut().map(|(_, output)| &mut **output)
    }
}
