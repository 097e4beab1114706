//! `viewport3d doctor`: what was detected about the terminal, and from where.

use ratatui_viewport3d::TerminalProfile;
use ratatui_viewport3d::screen::PixelProtocol;
use ratatui_viewport3d::terminal::Link;
use serde_json::json;

use super::output::{table, widened};
use crate::text;

pub fn run(as_json: bool) -> String {
    let profile = TerminalProfile::detect();
    let screen = profile.screen();
    let name = text::printable(profile.name());
    let problem = profile.calibration_error().map(ToString::to_string);
    if as_json {
        let report = json!({
            "terminal": name,
            "cell_aspect": widened(screen.cell_aspect().height_over_width()),
            "cell_aspect_source": profile.cell_aspect_source().name(),
            "cell_aspect_confirmed": profile.is_cell_aspect_confirmed(),
            "cell_size": profile.cell_size(),
            "glyphs": screen.glyphs().name(),
            "glyphs_source": profile.glyphs_source().name(),
            "seams": screen.seams().name(),
            "wide_blocks": profile.has_wide_blocks(),
            "color": screen.color_depth().name(),
            "color_source": profile.color_depth_source().name(),
            "background": screen.backdrop().map(|color| color.to_string()),
            "pixels": screen.pixel_protocol().map(PixelProtocol::name),
            "pixel_advice": profile.pixel_advice(),
            "link": profile.link().name(),
            "calibration_file": profile.calibration_path().map(|path| text::printable(&path.to_string_lossy())),
            "calibration_error": problem,
        });
        return format!("{report:#}\n");
    }
    let unknown = || "unknown".to_owned();
    let advice = if profile.is_cell_aspect_confirmed() { "" } else { ", unconfirmed: run `viewport3d calibrate`" };
    let mut rows = vec![
        ("terminal", name),
        ("cell aspect", format!("{:.3} ({}){advice}", screen.cell_aspect(), profile.cell_aspect_source())),
        ("cell size", profile.cell_size().map_or_else(unknown, |[width, height]| format!("{width}x{height} pixels"))),
        ("glyphs", format!("{} ({})", screen.glyphs(), profile.glyphs_source())),
        (
            "blocks",
            if profile.has_wide_blocks() { "two cells wide".into() } else { format!("seams: {}", screen.seams()) },
        ),
        ("colour", format!("{} ({})", screen.color_depth(), profile.color_depth_source())),
        ("background", screen.backdrop().map_or_else(unknown, |color| color.to_string())),
        ("pixels", screen.pixel_protocol().map_or("none", PixelProtocol::name).into()),
    ];
    rows.extend(profile.pixel_advice().map(|advice| ("for pixels", advice.into())));
    let is_held_back = profile.link() == Link::Unmeasurable && screen.pixel_protocol().is_some();
    let remark = if is_held_back { ": if it is fast, `--glyphs pixels` allows large images" } else { "" };
    rows.push(("link", format!("{}{remark}", profile.link())));
    rows.push(("calibrations", profile.calibration_path().map_or_else(unknown, text::path)));
    rows.extend(problem.map(|problem| ("problem", problem)));
    table(&rows)
}
