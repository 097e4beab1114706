//! The thread that draws the gallery's still pictures.

use std::sync::mpsc::Receiver;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::widgets::Widget;
use ratatui_viewport3d::{Lod, Rgb, Screen, Up, Viewport3D};

use super::stamp::Watch;
use super::{Message, Reply, loading};
use crate::catalog::Source;
use crate::config::Settings;
use crate::converters::Converters;

pub struct Thumbnail {
    /// The cells, or why there are none.
    pub picture: Result<Buffer, String>,
    pub watch: Watch,
}

/// All that a thumbnail depends on, beside its model.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Style {
    pub size: Size,
    pub screen: Screen,
    pub settings: Settings,
    pub background: Option<Rgb>,
    pub up: Option<Up>,
}

pub struct Order {
    pub style: Style,
    pub sources: Vec<Source>,
}

pub(super) fn serve(orders: &Receiver<(Order, Reply)>, converters: &Converters) {
    for (Order { style, sources }, reply) in orders {
        for source in sources.into_iter().take_while(|_| reply.ticket.is_current()) {
            let (picture, stamp) = match loading::read(&source, converters, false, &reply.ticket, |_| {}) {
                Ok(loaded) => (Ok(draw(loaded.model, &style)), loaded.stamp),
                Err(failure) => (Err(failure.cause), failure.stamp),
            };
            reply.send(Message::Thumbnail(source, Thumbnail { picture, watch: Watch::new(stamp) }));
        }
    }
}

fn draw(model: ratatui_viewport3d::Model, style: &Style) -> Buffer {
    let mut view = Viewport3D::new().with_screen(style.screen).with_background(style.background);
    style.settings.style(&mut view);
    // For one frame, building detail levels costs more than it saves.
    view.set_lod(Lod::Off);
    view.camera_mut().set_up(style.up.unwrap_or(model.up()));
    let id = view.scene_mut().add(model);
    view.scene_mut().set_animation(id, 0, 0.0);
    view.prepare();
    let mut buffer = Buffer::empty(Rect::from(style.size));
    view.render(buffer.area, &mut buffer);
    buffer
}
