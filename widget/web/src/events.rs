//! Turns the browser's mouse events into the widgets' `Input`, and hands dropped files to the app.

use std::cell::RefCell;
use std::rc::Rc;

use ratatui::layout::Position;
use ratatui_viewport3d::{Button, Input};
use ratzilla::WebRenderer;
use ratzilla::event::{MouseButton, MouseEvent, MouseEventKind};
use wasm_bindgen::convert::FromWasmAbi;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::js_sys::Uint8Array;
use web_sys::{DragEvent, Event, File, WheelEvent, Window};

use crate::app::App;

/// The pixels of scrolling that make one step of zoom. A wheel's notch has more, and a touchpad sends a few at a time.
const SCROLL_STEP: f64 = 40.0;
/// WebAssembly has at most 4 GB of memory, and a model takes several times the size of its file.
const MOST_MEGABYTES: u32 = 200;

/// ratzilla reports no drags and no wheel, so this remembers what it takes to tell them.
#[derive(Default)]
struct Mouse {
    cell: Position,
    held: Option<Button>,
    scrolled_pixels: f64,
}

impl Mouse {
    fn press_or_move(&mut self, event: &MouseEvent) -> Option<Input> {
        self.cell = Position::new(event.col, event.row);
        match (event.kind, self.held) {
            (MouseEventKind::ButtonDown(button), _) => {
                self.held = widget_button(button);
                Some(Input::Press(self.held?, self.cell))
            }
            (MouseEventKind::Moved, Some(button)) => Some(Input::Drag(button, self.cell)),
            (MouseEventKind::Moved, None) => Some(Input::Hover(self.cell)),
            _ => None,
        }
    }

    fn release(&mut self) -> Option<Input> {
        Some(Input::Release(self.held.take()?, self.cell))
    }

    fn scroll(&mut self, pixels: f64) -> Option<Input> {
        self.scrolled_pixels += pixels;
        if self.scrolled_pixels.abs() < SCROLL_STEP {
            return None;
        }
        let is_up = self.scrolled_pixels < 0.0;
        self.scrolled_pixels = 0.0;
        Some(if is_up { Input::ScrollUp(self.cell) } else { Input::ScrollDown(self.cell) })
    }
}

fn widget_button(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Button::Left),
        MouseButton::Middle => Some(Button::Middle),
        MouseButton::Right => Some(Button::Right),
        _ => None,
    }
}

/// Passes the mouse to the app.
pub fn take_mouse(terminal: &mut impl WebRenderer, window: &Window, app: &Rc<RefCell<App>>) -> Result<(), JsValue> {
    let mouse = Rc::new(RefCell::new(Mouse::default()));
    let app = Rc::clone(app);
    let on_move = move |read: &dyn Fn(&mut Mouse) -> Option<Input>| {
        if let Some(input) = read(&mut mouse.borrow_mut()) {
            app.borrow_mut().handle_input(input);
        }
    };
    let on_release = on_move.clone();
    let on_wheel = on_move.clone();
    terminal.on_mouse_event(move |event| on_move(&|mouse| mouse.press_or_move(&event))).map_err(JsError::from)?;
    // Unlike ratzilla's canvas, the window also hears of a button that comes up outside it.
    listen(window, "mouseup", move |_: Event| on_release(&Mouse::release))?;
    listen(window, "wheel", move |event: WheelEvent| on_wheel(&|mouse| mouse.scroll(event.delta_y())))?;
    // The right button slides the view.
    listen(window, "contextmenu", |event: Event| event.prevent_default())
}

/// Opens each file that is dropped on the page.
pub fn take_files(window: &Window, app: &Rc<RefCell<App>>) -> Result<(), JsValue> {
    let app = Rc::clone(app);
    // Unless both events are prevented, the browser opens the file itself.
    listen(window, "dragover", |event: Event| event.prevent_default())?;
    listen(window, "drop", move |event: DragEvent| {
        event.prevent_default();
        let files = event.data_transfer().and_then(|transfer| transfer.files());
        if let Some(file) = files.and_then(|files| files.get(0)) {
            wasm_bindgen_futures::spawn_local(open(file, Rc::clone(&app)));
        }
    })
}

async fn open(file: File, app: Rc<RefCell<App>>) {
    let name = file.name();
    if file.size() > f64::from(MOST_MEGABYTES) * 1e6 {
        return app.borrow_mut().show_error(format!("{name}: this page takes files of up to {MOST_MEGABYTES} MB"));
    }
    match JsFuture::from(file.array_buffer()).await {
        Ok(buffer) => app.borrow_mut().open(&name, &Uint8Array::new(&buffer).to_vec()),
        Err(_) => app.borrow_mut().show_error(format!("{name}: the browser could not read it as a file")),
    }
}

/// Calls `handle` for as long as the page is open.
fn listen<E: FromWasmAbi + 'static>(
    window: &Window,
    name: &str,
    handle: impl FnMut(E) + 'static,
) -> Result<(), JsValue> {
    let callback = Closure::<dyn FnMut(E)>::new(handle).into_js_value();
    window.add_event_listener_with_callback(name, callback.unchecked_ref())
}
