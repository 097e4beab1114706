//! `viewport3d render`: one frame. As a previewer it must leave the terminal alone.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use ratatui_viewport3d::{Fit, Glyphs, TerminalProfile};

use super::{UsageError, checked_cells, viewport};
use crate::cli::{Size, ViewOptions};
use crate::export;

/// So small a picture has no cells to spare for a turn that it never makes.
const MOST_ROWS_FOR_VIEW_FIT: u16 = 16;

/// Returns what to print.
pub fn run(file: &Path, output: Option<&Path>, options: &ViewOptions) -> Result<String> {
    let screen = TerminalProfile::without_query().screen();
    let text = || {
        let Size(width, height) = checked_cells(options.size.unwrap_or_else(default_cells))?;
        let mut view = viewport(file, options, screen)?;
        if options.fit.is_none() && height <= MOST_ROWS_FOR_VIEW_FIT {
            view.camera_mut().set_fit(Fit::View);
        }
        if options.glyphs.0 == Some(Glyphs::Pixels) {
            let glyphs = view.screen().without_pixels().glyphs();
            let _ = writeln!(
                io::stderr(),
                "viewport3d: text has no pixels, so this is in {glyphs}; --output NAME.png has them"
            );
        }
        anyhow::Ok(export::ansi(&mut view, width, height))
    };
    let Some(output) = output else { return text() };
    let bytes = match output.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
        Some("png") => {
            let Size(width, height) = options.size.unwrap_or(Size(1024, 768));
            export::png(&mut viewport(file, options, screen)?, width.into(), height.into())?
        }
        Some("ans" | "txt") => text()?.into_bytes(),
        _ => bail!(UsageError("--output must end in .png, .ans or .txt".into())),
    };
    std::fs::write(output, bytes).with_context(|| format!("{} cannot be written", output.display()))?;
    Ok(String::new())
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
