//! Where a command's picture goes, and at what size.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use ratatui_viewport3d::terminal::replace_file;
use ratatui_viewport3d::{Archive, Fit, Glyphs, Model};

use super::output::{Status, complain, print};
use crate::cli::{Size, UsageError, ViewOptions};
use crate::export::{self, ImageFormat};
use crate::figure::Figure;
use crate::files::stamp;

/// So small a picture has no cells to spare for a turn that it never makes.
const MOST_ROWS_FOR_VIEW_FIT: u16 = 16;
const DEFAULT_PIXELS: Size = Size(1024, 768);

pub struct Destination<'a> {
    /// `None` for standard output.
    path: Option<&'a Path>,
    /// `None` for text.
    format: Option<ImageFormat>,
    size: Size,
    frames: u16,
}

impl<'a> Destination<'a> {
    pub fn new(output: Option<&'a Path>, turntable: Option<u16>, options: &ViewOptions) -> Result<Self> {
        let path = output.filter(|&output| output != Path::new("-"));
        let extension = path.map(|path| path.extension().unwrap_or_default().to_string_lossy().to_lowercase());
        let format = match extension.as_deref() {
            None => output.and(Some(ImageFormat::Png)),
            Some("png") => Some(ImageFormat::Png),
            Some("gif") => Some(ImageFormat::Gif),
            Some("ans" | "txt") => None,
            Some(_) => bail!(UsageError("--output must end in .png, .gif, .ans or .txt, or be -".into())),
        };
        let garbles_terminal = path.is_none() && format.is_some() && io::stdout().is_terminal();
        ensure!(!garbles_terminal, UsageError("--output - prints a PNG: send it to a file or a pipe".into()));
        ensure!(format.is_some() || turntable.is_none(), UsageError("--turntable needs a .gif or a .png".into()));
        options.suit_a_picture(format.is_some())?;
        let size = match format {
            Some(_) => options.size.unwrap_or(DEFAULT_PIXELS),
            None => checked_cells(options.size.unwrap_or_else(default_cells))?,
        };
        Ok(Self { path, format, size, frames: turntable.unwrap_or(1) })
    }

    /// Refuses to write over a model's file, or over one of its textures.
    pub fn spare(&self, file: &Path, model: &Model) -> Result<()> {
        let mut inputs = model.companions().iter().map(|path| &**path).chain([file]).chain(Archive::root_of(file));
        match self.path.filter(|path| inputs.any(|input| stamp::is_same_file(input, path))) {
            Some(path) => bail!(UsageError(format!("--output would overwrite {}, which is an input", path.display()))),
            None => Ok(()),
        }
    }

    pub fn write(&self, mut figure: Figure, options: &ViewOptions) -> Result<Status> {
        let bytes = match self.format {
            Some(format) => export::image(figure, self.size, format, self.frames)?,
            None => {
                if options.fit.is_none() && self.size.1 <= MOST_ROWS_FOR_VIEW_FIT {
                    figure.views.iter_mut().for_each(|view| _ = view.camera_mut().set_fit(Fit::View));
                }
                if options.glyphs.0 == Some(Glyphs::Pixels) {
                    let glyphs = figure.views[0].screen().without_pixels().glyphs();
                    complain(&format!(
                        "viewport3d: text has no pixels, so this is in {glyphs}; --output NAME.png has them"
                    ));
                }
                export::text(figure, self.size).into_bytes()
            }
        };
        let Some(path) = self.path else { return print(bytes) };
        replace_file(path, bytes).with_context(|| format!("{} cannot be written", path.display()))?;
        Ok(Status::Success)
    }
}

pub fn checked_cells(size: Size) -> Result<Size> {
    ensure!(size.0 <= 2048 && size.1 <= 1024, UsageError("--size is at most 2048x1024 in cells".into()));
    Ok(size)
}

/// fzf's preview pane, or the terminal less a row for the prompt, or 80x24.
fn default_cells() -> Size {
    let variable = |name: &str| std::env::var(name).ok()?.parse::<u16>().ok();
    let preview = variable("FZF_PREVIEW_COLUMNS").zip(variable("FZF_PREVIEW_LINES"));
    // On Unix, `size` would run `tput` if there is no terminal.
    let terminal = || match cfg!(unix) {
        true => crossterm::terminal::window_size().ok().map(|window| (window.columns, window.rows)),
        false => crossterm::terminal::size().ok(),
    };
    let size = preview.or_else(|| terminal().map(|(columns, rows)| (columns, rows.saturating_sub(1))));
    size.filter(|&(columns, rows)| columns > 0 && rows > 0)
        .map_or(Size(80, 24), |(columns, rows)| Size(columns.min(2048), rows.min(1024)))
}
