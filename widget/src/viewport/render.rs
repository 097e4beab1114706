//! The viewport as a ratatui widget, in one pane or several.

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::{Style, Styled};
use ratatui_core::widgets::Widget;
use ratatui_widgets::block::Block;

use super::Viewport3D;
use super::content::Content;
use super::text::layer::Claim;
use crate::cells::swatch::Swatches;
use crate::mesh::builds::MeshBuild;
use crate::raster::options::Lod;
use crate::raster::plan;

/// One of several places in which a viewport is drawn. See [`Viewport3D::pane`].
///
/// ```
/// # use ratatui::{buffer::Buffer, layout::Rect, widgets::Widget};
/// # use ratatui_viewport3d::{Mesh, Viewport3D};
/// # let mut buffer = Buffer::empty(Rect::new(0, 0, 60, 20));
/// let view = Viewport3D::new().with_model(Mesh::sphere(1.0));
/// view.pane(0).render(Rect::new(0, 0, 40, 20), &mut buffer);
/// view.pane(1).render(Rect::new(40, 0, 20, 10), &mut buffer);
/// assert!(view.pick((20, 10)).is_some() && view.pick((50, 5)).is_some());
/// ```
#[derive(Debug, Clone, Copy)]
#[must_use]
pub struct Pane<'a> {
    pub(super) view: &'a Viewport3D,
    pub(super) number: usize,
}

/// A widget inside a block that lasts for one frame, and so may borrow its titles. See [`Viewport3D::in_block`].
///
/// ```
/// # use ratatui::{buffer::Buffer, layout::Rect, widgets::{Block, Widget}};
/// # use ratatui_viewport3d::Viewport3D;
/// # let mut buffer = Buffer::empty(Rect::new(0, 0, 40, 12));
/// let view = Viewport3D::new();
/// let name = String::from("bracket.stl");
/// view.in_block(Block::bordered().title(name.as_str())).render(buffer.area, &mut buffer);
/// assert_eq!(view.area(), Rect::new(1, 1, 38, 10));
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct InBlock<'a, W> {
    pub(crate) widget: W,
    pub(crate) block: Block<'a>,
}

impl Widget for InBlock<'_, Pane<'_>> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let view = self.widget.view;
        let inner = view.draw_blocks(Some(&self.block), area, buffer);
        self.widget.draw(view.content(), inner, inner, buffer);
    }
}

impl<'a> Pane<'a> {
    /// The same pane, inside a block.
    pub fn in_block(self, block: Block<'a>) -> InBlock<'a, Self> {
        InBlock { widget: self, block }
    }

    /// The cells that the scene was last drawn in, without any block.
    #[must_use]
    pub fn area(self) -> Rect {
        self.view.memory.lock().panes.numbered(self.number).map_or(Rect::ZERO, |output| output.area)
    }

    /// `text_area` holds `area`.
    pub(crate) fn draw(self, content: Content, area: Rect, text_area: Rect, buffer: &mut Buffer) {
        let memory = &mut *self.view.memory.lock();
        memory.image = None;
        memory.has_new_surroundings = false;
        memory.panes.begin(self.number).draw(content, &mut memory.fitter, area, text_area, buffer);
    }
}

impl Widget for Pane<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let inner = self.view.draw_blocks(None, area, buffer);
        self.draw(self.view.content(), inner, inner, buffer);
    }
}

impl Widget for &Viewport3D {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        self.pane(0).render(area, buffer);
    }
}

impl Widget for &mut Viewport3D {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        self.pane(0).render(area, buffer);
    }
}

/// The style lies under the whole area, as that of ratatui's own widgets does. The picture blends with its
/// background. Labels take its foreground.
///
/// ```
/// # use ratatui::style::Stylize;
/// # use ratatui_viewport3d::Viewport3D;
/// let view = Viewport3D::new().yellow().on_blue();
/// ```
impl Styled for Viewport3D {
    type Item = Self;

    fn style(&self) -> Style {
        self.settings.style
    }

    fn set_style<S: Into<Style>>(self, style: S) -> Self {
        self.with_style(style)
    }
}

/// # Drawing
impl Viewport3D {
    /// The viewport as a widget for one of several panes, which all show its scene through its camera.
    ///
    /// Each number keeps a last frame of its own, and [`Self::pick`] and the mouse work in all of them. The viewport
    /// itself is drawn as pane 0. A pane is forgotten once another has been drawn twice without it.
    pub fn pane(&self, number: usize) -> Pane<'_> {
        Pane { view: self, number }
    }

    /// The viewport as a widget inside a block that may borrow its titles. [`Self::set_block`] keeps one for all frames.
    pub fn in_block<'a>(&'a self, block: Block<'a>) -> InBlock<'a, Pane<'a>> {
        self.pane(0).in_block(block)
    }

    /// Like [`Self::set_block`], for chaining.
    #[must_use]
    pub fn with_block(mut self, block: Block<'static>) -> Self {
        self.set_block(block);
        self
    }

    /// Draws inside `block` or, with `None`, in the whole area. For a title that is borrowed, see [`Self::in_block`].
    pub fn set_block(&mut self, block: impl Into<Option<Block<'static>>>) {
        let block = block.into();
        self.memory.lock().has_new_surroundings |= self.block != block;
        self.block = block;
    }

    /// The block that it is drawn inside.
    #[must_use]
    pub fn block(&self) -> Option<&Block<'static>> {
        self.block.as_ref()
    }

    /// Sets the [style](Styled) of the whole area, for chaining.
    #[must_use]
    pub fn with_style(mut self, style: impl Into<Style>) -> Self {
        self.settings.style = style.into();
        self
    }

    /// The cells that the scene was last drawn in, without the block.
    #[must_use]
    pub fn area(&self) -> Rect {
        self.pane(0).area()
    }

    /// Says that the viewport is off the screen, as on a tab that is not shown. Until it is drawn again it takes no input,
    /// nothing is picked or hovered in it, and it needs no frame.
    ///
    /// It keeps its last frame, so this is cheap. A [`Compositor`](super::Compositor) does it for all that a frame leaves out.
    pub fn hide(&mut self) {
        self.memory.lock().panes.set_hidden(true);
    }

    /// Undoes [`Self::hide`], for a widget that reads the pointer before it draws its pane.
    pub(crate) fn show(&self) {
        self.memory.lock().panes.set_hidden(false);
    }

    #[cfg(feature = "globe")]
    pub(crate) fn note_new_surroundings(&mut self) {
        self.memory.lock().has_new_surroundings = true;
    }

    pub(crate) fn is_hidden(&self) -> bool {
        self.memory.lock().panes.are_hidden()
    }

    /// Whether the next frame may differ from the last: something has been changed since, the
    /// camera [is moving](crate::Camera::is_moving), an object [glides](crate::Scene::is_gliding), or the picture [is being refined](Self::is_refining).
    ///
    /// While it is false an app can sleep until its next event. A new area is for the app to notice.
    #[must_use]
    pub fn needs_redraw(&self) -> bool {
        self.is_stale(self.content())
    }

    /// Whether a later frame will improve on the last, even if nothing changes: the last one
    /// [saved bytes](Self::set_low_bandwidth), was moving and so left its pixels jagged, or lacks
    /// edges, caps or detail levels that are still being built.
    #[must_use]
    pub fn is_refining(&self) -> bool {
        self.memory.lock().panes.open().any(|output| output.is_refining())
    }

    /// Builds now, on this thread, the detail levels and edge lists that the present scene and
    /// settings use. Call it before a single frame that must be final, such as a snapshot.
    pub fn prepare(&mut self) {
        self.memory.lock().fitter.follow(self.content());
        let options = self.settings.raster_options();
        for model in self.scene.shown().map(|shown| shown.object.model()) {
            if options.lod == Lod::Auto {
                model.prepare();
            }
            if plan::edge_style(&options).is_some() || options.section.is_some() {
                model.parts().for_each(|part| MeshBuild::EdgeLists.build(part.mesh().data()));
            }
        }
    }

    /// Why the background thread could not build something for the last frame, such as a panic.
    /// The mesh is still drawn, at full detail or without its edges.
    #[must_use]
    pub fn build_failure(&self) -> Option<String> {
        let memory = self.memory.lock();
        let frames = memory.panes.open().map(|output| &output.frame);
        memory.image.as_deref().into_iter().chain(frames).find_map(|frame| frame.builds.failure.clone())
    }

    /// The escape sequence that frees this viewport's image in kitty, if it holds one. A later frame sends
    /// the image anew. A [`Compositor`](super::Compositor) frees the images of all viewports that are hidden or dropped.
    #[must_use]
    #[cfg(feature = "pixels")]
    pub fn release_pixels(&mut self) -> Option<String> {
        let mut sequences = String::new();
        for output in self.memory.lock().panes.all_mut() {
            output.shown = None;
            sequences.extend(output.presence.image.lock().withdraw());
            output.presence.image.lock().forget();
        }
        Some(sequences).filter(|sequences| !sequences.is_empty())
    }

    /// Whether the last frame was an image. With [`Glyphs::Pixels`](crate::Glyphs::Pixels) it is not if the terminal has none,
    /// if the pane is too large for it, or while [low bandwidth](Self::set_low_bandwidth) puts it off.
    #[must_use]
    #[cfg(feature = "pixels")]
    pub fn is_in_pixels(&self) -> bool {
        self.memory.lock().panes.open().any(|output| output.presence.image.lock().format().is_some())
    }

    pub(crate) fn content(&self) -> Content<'_> {
        Content {
            scene: &self.scene,
            camera: &self.camera,
            settings: &self.settings,
            guides: &[],
            captions: &[],
            tooltip: self.tooltip.as_ref(),
        }
    }

    /// [`Self::needs_redraw`], for what a chart draws.
    pub(crate) fn is_stale(&self, content: Content) -> bool {
        let memory = self.memory.lock();
        let is_new = memory.panes.open().next().is_none();
        let has_changed = memory.has_new_surroundings || self.scene.is_gliding();
        !memory.panes.are_hidden()
            && (is_new || has_changed || memory.panes.showing().any(|output| output.is_stale(content)))
    }

    /// Draws the style, any `outer` block and its own, and returns the area inside them.
    pub(crate) fn draw_blocks(&self, outer: Option<&Block>, area: Rect, buffer: &mut Buffer) -> Rect {
        draw_surroundings(self.settings.style, [outer, self.block.as_ref()], area, buffer)
    }

    pub(crate) fn swatches(&self) -> Swatches {
        Swatches::new(self.settings.cell_screen(), self.settings.background)
    }

    pub(crate) fn has_text_at(&self, cell: Position) -> bool {
        let memory = self.memory.lock();
        memory.panes.at(cell).is_none_or(|output| output.frame.labels.layer.claim_on(cell) == Claim::Taken)
    }
}

/// Draws a style, and on it each block inside the last. Returns the area inside them.
pub(crate) fn draw_surroundings(
    style: Style,
    blocks: [Option<&Block>; 2],
    mut area: Rect,
    buffer: &mut Buffer,
) -> Rect {
    if style != Style::new() {
        buffer.set_style(area, style);
    }
    for block in blocks.into_iter().flatten() {
        block.render(area, buffer);
        area = block.inner(area);
    }
    area
}
