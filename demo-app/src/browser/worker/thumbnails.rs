//! The gallery's still pictures, of models and of what is in folders.

use std::path::Path;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::widgets::Widget;
use ratatui_viewport3d::{Fit, Lod, Model, Rgb, Screen, Viewport3D};

use super::loaded;
use crate::figure;
use crate::files::catalog::{Entry, Lister, Sort, Source, Target};
use crate::files::config::Settings;
use crate::files::stamp::Stamp;
use crate::subject::coloring::Coloring;
use crate::text::counted;

/// A folder's tile must not keep the models' waiting: it shows no file larger than this, and is searched no longer.
const LARGEST_SAMPLE: u64 = 16 << 20;
const SEARCH_TIME: Duration = Duration::from_millis(300);
/// A smaller tile has room for only one of a folder's models.
const LEAST_FOR_FOUR: Size = Size::new(18, 6);

pub struct Thumbnail {
    /// The cells, or why there are none.
    pub picture: Result<Buffer, String>,
    /// For a folder, how much is in it.
    pub caption: String,
    pub stamp: Stamp,
}

/// All that a thumbnail depends on, beside its model.
#[derive(Debug, Clone, PartialEq)]
pub struct Style {
    pub size: Size,
    pub screen: Screen,
    pub settings: Settings,
    pub background: Option<Rgb>,
    pub coloring: Coloring,
}

pub(super) fn draw(target: &Target, style: &Style, lister: &Lister, go_on: &dyn Fn() -> bool) -> Thumbnail {
    let mut buffer = Buffer::empty(Rect::from(style.size));
    let source = match target {
        Target::Model(source) => source,
        Target::Folder(folder) => {
            let stamp = Stamp::of(folder);
            let caption = draw_folder(folder, style, lister, go_on, &mut buffer);
            return Thumbnail { picture: Ok(buffer), caption, stamp };
        }
    };
    let (picture, stamp) = match loaded::read(source, &lister.reader, false, &|_| go_on()) {
        Ok(loaded) => {
            draw_model(&loaded.subject.model, style, buffer.area, &mut buffer);
            (Ok(buffer), loaded.stamp)
        }
        Err(failure) => (Err(failure.cause), failure.stamp),
    };
    Thumbnail { picture, caption: String::new(), stamp }
}

/// Draws its first models, and returns how many it has at any depth.
fn draw_folder(folder: &Path, style: &Style, lister: &Lister, go_on: &dyn Fn() -> bool, buffer: &mut Buffer) -> String {
    let start = Instant::now();
    let mut found: Vec<Entry> = lister.search(folder, || go_on() && start.elapsed() < SEARCH_TIME).collect();
    let caption = match found.len() {
        0 if start.elapsed() < SEARCH_TIME => "no models".into(),
        count if start.elapsed() < SEARCH_TIME => counted(count, "model"),
        count => counted(count, "model") + " or more",
    };
    found.retain(|entry| {
        let needs_converter =
            matches!(entry.source(), Some(Source::File(path)) if lister.reader.converters.takes(path));
        entry.size.is_some_and(|size| size <= LARGEST_SAMPLE) && !needs_converter
    });
    Sort::Name.apply(&mut found);
    let most =
        if style.size.width >= LEAST_FOR_FOUR.width && style.size.height >= LEAST_FOR_FOUR.height { 4 } else { 1 };
    let read = |entry: &Entry| loaded::read(entry.source()?, &lister.reader, false, &|_| go_on()).ok();
    let samples: Vec<_> = found.iter().take(2 * most).filter_map(read).take(most).collect();
    for (loaded, area) in samples.iter().zip(figure::panes(samples.len(), buffer.area)) {
        draw_model(&loaded.subject.model, style, area, buffer);
    }
    caption
}

fn draw_model(model: &Model, style: &Style, area: Rect, buffer: &mut Buffer) {
    let mut view = Viewport3D::new().with_screen(style.screen).with_background(style.background);
    style.settings.style(&mut view);
    // For one frame, building detail levels costs more than it saves.
    view.set_lod(Lod::Off);
    view.camera_mut().set_up(style.coloring.up.unwrap_or(model.up())).set_fit(Fit::View);
    // At rest, since the fit would hold the whole of a clip.
    view.scene_mut().add(style.coloring.apply(model).unwrap_or_else(|_| model.clone()));
    view.prepare();
    view.render(area, buffer);
}
