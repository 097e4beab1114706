//! The gallery's still pictures, of models and of what is in folders.

use std::path::Path;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::widgets::Widget;
use ratatui_viewport3d::{Fit, Glyphs, Image, Lod, Model, Rgb, Screen, Texture, Viewport3D};

use super::loaded;
use crate::figure;
use crate::files::catalog::{Entry, Lister, Sort, Target};
use crate::files::config::Settings;
use crate::files::stamp::Stamp;
use crate::subject::Subject;
use crate::subject::coloring::Coloring;
use crate::text::{counted, rough_count, width};

/// A folder's tile must not keep the models' waiting, so it is searched no longer than this.
const SEARCH_TIME: Duration = Duration::from_millis(300);
/// A smaller tile has room for only one of a folder's models.
const LEAST_FOR_FOUR: Size = Size::new(18, 6);

pub enum Picture {
    Cells(Buffer),
    Image(Texture),
}

pub struct Thumbnail {
    /// Or why there is none.
    pub picture: Result<Picture, String>,
    /// A model's size and its triangles, or how much is in a folder.
    pub captions: [String; 2],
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
    match target {
        Target::Folder(folder) => {
            let stamp = Stamp::of(folder);
            let (models, caption) = glimpse(folder, style.size, lister, go_on);
            Thumbnail { picture: picture(&models, style), captions: [caption, String::new()], stamp }
        }
        Target::Model(source) => match loaded::read(source, &lister.reader, false, &|_| go_on()) {
            Ok(loaded) => {
                let captions = captions(&loaded.subject, style.size.width.into());
                Thumbnail { picture: picture(&[loaded.subject.model], style), captions, stamp: loaded.stamp }
            }
            Err(failure) => {
                Thumbnail { picture: Err(failure.cause), captions: Default::default(), stamp: failure.stamp }
            }
        },
    }
}

/// Where three sides do not fit in so many columns, the longest stands for them.
fn captions(subject @ Subject { facts, .. }: &Subject, columns: usize) -> [String; 2] {
    let counts = [(facts.triangles, "tri"), (facts.lines, "lines"), (facts.points, "pts")];
    let (count, noun) = counts.into_iter().find(|&(count, _)| count > 0).unwrap_or(counts[0]);
    let count = format!("{} {noun}", rough_count(count));
    let sides = subject.units().lengths(subject.size(), "×", 2);
    let longest = || subject.units().lengths([subject.size().into_iter().fold(0.0, f64::max)], "", 2) + " long";
    [if width(&sides) + width(&count) < columns { sides } else { longest() }, count]
}

/// A folder's first models, and how many it has at any depth.
fn glimpse(folder: &Path, tile: Size, lister: &Lister, go_on: &dyn Fn() -> bool) -> (Vec<Model>, String) {
    let start = Instant::now();
    let mut found: Vec<Entry> = lister.search(folder, || go_on() && start.elapsed() < SEARCH_TIME).collect();
    let caption = match found.len() {
        0 if start.elapsed() < SEARCH_TIME => "no models".into(),
        count if start.elapsed() < SEARCH_TIME => counted(count, "model"),
        count => counted(count, "model") + " or more",
    };
    found.retain(|entry| lister.is_light(entry));
    Sort::Name.apply(&mut found);
    let most = if tile.width >= LEAST_FOR_FOUR.width && tile.height >= LEAST_FOR_FOUR.height { 4 } else { 1 };
    let read = |entry: &Entry| loaded::read(entry.source()?, &lister.reader, false, &|_| go_on()).ok();
    (found.iter().take(2 * most).filter_map(read).take(most).map(|loaded| loaded.subject.model).collect(), caption)
}

/// Of up to four models side by side.
fn picture(models: &[Model], style: &Style) -> Result<Picture, String> {
    let area = Rect::from(style.size);
    let panes = models.iter().zip(figure::panes(models.len(), area));
    let Some([_, row]) = style.screen.cell_size().filter(|_| style.screen.glyphs() == Glyphs::Pixels) else {
        let mut buffer = Buffer::empty(area);
        panes.for_each(|(model, pane)| view_of(model, style).render(pane, &mut buffer));
        return Ok(Picture::Cells(buffer));
    };
    // An image has square pixels, whatever the calibration says of the terminal's.
    let column = f32::from(row) / style.screen.cell_aspect().height_over_width();
    let pixels =
        |columns: u16, rows: u16| ((f32::from(columns) * column).round() as u32, u32::from(rows) * u32::from(row));
    let (width, height) = pixels(area.width, area.height);
    let mut image = Image::new(width, height, style.background);
    for (model, pane) in panes {
        let (left, top) = pixels(pane.x, pane.y);
        let (width, height) = pixels(pane.width, pane.height);
        image.paste(&view_of(model, style).render_image(width, height), left, top);
    }
    Texture::from_rgba(image.width, image.height, &image.rgba).map(Picture::Image).map_err(|error| error.to_string())
}

fn view_of(model: &Model, style: &Style) -> Viewport3D {
    let mut view = Viewport3D::new().with_screen(style.screen.without_pixels()).with_background(style.background);
    style.settings.style(&mut view);
    // For one frame, building detail levels costs more than it saves.
    view.set_lod(Lod::Off);
    view.camera_mut().set_up(style.coloring.up.unwrap_or(model.up())).set_fit(Fit::View);
    // At rest, since the fit would hold the whole of a clip.
    view.scene_mut().add(style.coloring.apply(model).unwrap_or_else(|_| model.clone()));
    view.prepare();
    view
}
