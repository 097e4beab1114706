//! The globe and a model in a web page. Run `trunk serve` in this folder; `docs/web.md` tells the rest.

mod app;
mod events;
mod font;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use ratatui::Terminal;
use ratzilla::backend::webgl2::WebGl2BackendOptions;
use ratzilla::{FontAtlasConfig, WebGl2Backend, WebRenderer};
use wasm_bindgen::{JsError, JsValue};

use crate::app::App;

fn main() {
    // A page has no standard error.
    std::panic::set_hook(Box::new(|panic| replace_page(&panic.to_string())));
    if let Err(error) = start() {
        web_sys::console::error_1(&error);
        replace_page("This page could not start. It needs WebGL 2; the browser's console tells more.");
    }
}

fn replace_page(text: &str) {
    if let Some(body) = web_sys::window().and_then(|window| window.document()?.body()) {
        body.set_text_content(Some(text));
    }
}

fn start() -> Result<(), JsValue> {
    let window = web_sys::window().ok_or("there is no window")?;
    let clock = window.performance().ok_or("the browser has no clock")?;
    let options = WebGl2BackendOptions::new()
        .fallback_glyph("?")
        .disable_auto_css_resize()
        .font_atlas_config(FontAtlasConfig::Static(font::atlas()?));
    let backend = WebGl2Backend::new_with_options(options).map_err(JsError::from)?;
    let mut terminal = Terminal::new(backend).map_err(JsError::from)?;

    let app = Rc::new(RefCell::new(App::new()));
    events::take_mouse(&mut terminal, &window, &app)?;
    events::take_files(&window, &app)?;

    // `Instant::now` panics in a browser.
    let now = move || Duration::from_secs_f64(clock.now() / 1000.0);
    let mut last_start = now();
    terminal.draw_web(move |frame| {
        let start = now();
        let mut app = app.borrow_mut();
        app.advance(start.saturating_sub(last_start));
        app.draw(frame);
        app.note_frame_time(now().saturating_sub(start));
        last_start = start;
    });
    Ok(())
}
