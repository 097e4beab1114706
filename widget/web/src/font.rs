//! Paints a font for the backend: text in the browser's monospace, and mosaics as exact rectangles.
//!
//! Few fonts have the 2x4 mosaics called octants, and the blocks of most leave hairlines between cells.

use beamterm_data::{CellSize, FontAtlasData, FontStyle, Glyph, LineDecoration};
use ratatui::symbols::braille::BRAILLE;
use ratatui::symbols::pixel::OCTANTS;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::js_sys::JSON;
use web_sys::{OffscreenCanvas, OffscreenCanvasRenderingContext2d as Pen};

/// A cell, in pixels. Its eighths are whole pixels, and it is twice as high as wide, as the widgets assume.
const WIDTH: f64 = 8.0;
const HEIGHT: f64 = 16.0;
/// The largest whole size at which monospace letters fit that cell, and the row of pixels that they stand on.
const FONT_SIZE: f32 = 13.0;
const BASELINE: f64 = 12.0;

/// The backend keeps each glyph in a slot with an empty border.
const SLOT_WIDTH: i32 = WIDTH as i32 + 2 * FontAtlasData::PADDING;
const SLOT_HEIGHT: i32 = HEIGHT as i32 + 2 * FontAtlasData::PADDING;
const SLOT_BYTES: usize = (4 * SLOT_WIDTH * SLOT_HEIGHT) as usize;
/// It expects this many slots for each of plain, bold, italic and both.
const SLOTS: u16 = Glyph::BOLD_FLAG;
const STYLES: usize = 4;

/// Every character that the page can show, with its picture.
pub fn atlas() -> Result<FontAtlasData, JsValue> {
    // The slot of an ASCII character must be its code.
    let latin = '\0'..='ÿ';
    let boxes_and_blocks = '─'..='▕';
    let signs = "•…◆○●".chars();
    let characters = latin.chain(boxes_and_blocks).chain(signs).chain(BRAILLE).chain(OCTANTS[1..].iter().copied());

    let canvas = OffscreenCanvas::new(SLOT_WIDTH as u32, SLOT_HEIGHT as u32)?;
    // Otherwise each glyph may be read back from the graphics card.
    let options = JSON::parse(r#"{ "willReadFrequently": true }"#)?;
    let context = canvas.get_context_with_context_options("2d", &options)?;
    let pen: Pen = context.ok_or("the browser has no 2D canvas")?.dyn_into()?;
    pen.set_font(&format!("{FONT_SIZE}px monospace"));
    pen.translate(FontAtlasData::PADDING.into(), FontAtlasData::PADDING.into())?;

    let mut glyphs = Vec::new();
    let mut pixels = Vec::new();
    for (slot, character) in (0..SLOTS).zip(characters) {
        pen.clear_rect(-WIDTH, -HEIGHT, 3.0 * WIDTH, 3.0 * HEIGHT);
        paint(&pen, character)?;
        let image = pen.get_image_data(0.0, 0.0, SLOT_WIDTH.into(), SLOT_HEIGHT.into())?;
        pixels.extend_from_slice(&image.data());
        glyphs.push(Glyph::new_with_id(slot, &character.to_string(), FontStyle::Normal, (0, 0)));
    }
    pixels.resize(usize::from(SLOTS) * SLOT_BYTES, 0);

    let layers = i32::from(SLOTS) * STYLES as i32 / FontAtlasData::CELLS_PER_SLICE;
    let texture_size = (SLOT_WIDTH, SLOT_HEIGHT * FontAtlasData::CELLS_PER_SLICE, layers);
    let slot_size = CellSize::new(SLOT_WIDTH, SLOT_HEIGHT);
    let underline = LineDecoration::new(0.9, 0.05);
    let strikethrough = LineDecoration::new(0.5, 0.05);
    // All styles look plain.
    let texture = pixels.repeat(STYLES);
    let name = "monospace".into();
    Ok(FontAtlasData::new(name, FONT_SIZE, SLOTS, texture_size, slot_size, underline, strikethrough, glyphs, texture))
}

fn paint(pen: &Pen, character: char) -> Result<(), JsValue> {
    let eighths_past = |empty: char| f64::from(u32::from(character).abs_diff(empty.into())) / 8.0;
    if let Some(pattern) = OCTANTS.iter().position(|&octant| octant == character) {
        paint_dots(pen, pattern, 0.0);
    } else if let Some(pattern) = BRAILLE.iter().position(|&braille| braille == character) {
        paint_dots(pen, pattern, 1.0);
    } else {
        match character {
            '▁'..='▇' => pen.fill_rect(0.0, HEIGHT, WIDTH, -HEIGHT * eighths_past('▀')),
            '▉'..='▏' => pen.fill_rect(0.0, 0.0, WIDTH * eighths_past('▐'), HEIGHT),
            '▔' => pen.fill_rect(0.0, 0.0, WIDTH, HEIGHT / 8.0),
            '▕' => pen.fill_rect(WIDTH, 0.0, -WIDTH / 8.0, HEIGHT),
            '─' | '│' | '┌' | '┐' | '└' | '┘' => paint_border(pen, character),
            _ => pen.fill_text(&character.to_string(), 0.0, BASELINE)?,
        }
    }
    Ok(())
}

/// The bits of `pattern` are 2x4 dots, row by row. Each keeps `margin` pixels clear around it.
fn paint_dots(pen: &Pen, pattern: usize, margin: f64) {
    let dot_width = WIDTH / 2.0;
    let dot_height = HEIGHT / 4.0;
    for dot in (0..8).filter(|dot| pattern >> dot & 1 == 1) {
        let left = f64::from(dot % 2) * dot_width;
        let top = f64::from(dot / 2) * dot_height;
        pen.fill_rect(left + margin, top + margin, dot_width - 2.0 * margin, dot_height - 2.0 * margin);
    }
}

/// A font's own strokes are blurred, and may stop short of the next cell.
fn paint_border(pen: &Pen, character: char) {
    let x = WIDTH / 2.0;
    let y = HEIGHT / 2.0;
    if "─┐┘".contains(character) {
        pen.fill_rect(0.0, y, x + 1.0, 1.0);
    }
    if "─┌└".contains(character) {
        pen.fill_rect(x, y, WIDTH - x, 1.0);
    }
    if "│└┘".contains(character) {
        pen.fill_rect(x, 0.0, 1.0, y);
    }
    if "│┌┐".contains(character) {
        pen.fill_rect(x, y, 1.0, HEIGHT - y);
    }
}
