//! The globe beside a model. Nothing here knows of the browser, so it would run in a terminal too.

use std::time::Duration;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Block, Paragraph, Wrap};
use ratatui_viewport3d::globe::{Globe, Marker, Route};
use ratatui_viewport3d::{Glyphs, Input, Limits, Loader, Screen, Viewport3D};

const CITIES: [(&str, (f64, f64)); 6] = [
    ("Lisbon", (38.7, -9.1)),
    ("Toronto", (43.7, -79.4)),
    ("São Paulo", (-23.5, -46.6)),
    ("Nairobi", (-1.3, 36.8)),
    ("Singapore", (1.35, 103.8)),
    ("Tokyo", (35.7, 139.7)),
];
const FIRST_MODEL: &[u8] = include_bytes!("../../../assets/models/gears.glb");
const HELP: &str = "Drag to turn. Scroll to zoom. Drop an OBJ, STL, PLY or GLB file to see it.";

/// The loader's own limits allow more than WebAssembly's 4 GB of memory.
const MOST_ELEMENTS: u64 = 10_000_000;
const MOST_UNPACKED_BYTES: u64 = 1 << 30;
const MOST_TEXTURE_PIXELS: u64 = 8192 * 8192;

/// In radians per second: slow enough to read the labels.
const SPIN: f32 = 0.2;
/// The frame time that is shown is an average of about this many frames, so that its digits keep still.
const AVERAGED_FRAMES: f32 = 30.0;
const BORDER_COLOR: Color = Color::Rgb(90, 100, 120);
const WARNING_COLOR: Color = Color::Rgb(240, 200, 100);
const ERROR_COLOR: Color = Color::Rgb(255, 120, 110);

pub struct App {
    globe: Globe,
    view: Viewport3D,
    model_name: String,
    message: Line<'static>,
    frame_milliseconds: f32,
}

impl App {
    pub fn new() -> Self {
        let screen = Screen::default().with_glyphs(Glyphs::Octant).with_backdrop(Color::Rgb(0, 0, 0));
        let (_, hub) = CITIES[0];
        let mut globe = Globe::new().with_screen(screen).with_center((20, -10)).with_spin(SPIN);
        for (name, place) in CITIES {
            globe.add(Marker::new(place).with_label(name));
        }
        for (_, place) in &CITIES[1..] {
            globe.add(Route::between(hub, *place));
        }
        let view = Viewport3D::new().with_screen(screen);
        let mut app =
            Self { globe, view, model_name: String::new(), message: Line::default(), frame_milliseconds: 0.0 };
        app.open("gears.glb", FIRST_MODEL);
        app
    }

    /// Shows a file in place of the model. If it cannot be read, the model stays.
    pub fn open(&mut self, name: &str, bytes: &[u8]) {
        let limits = Limits::default()
            .with_elements(MOST_ELEMENTS)
            .with_unpacked_bytes(MOST_UNPACKED_BYTES)
            .with_texture_pixels(MOST_TEXTURE_PIXELS);
        let model = match Loader::new().with_limits(limits).load_bytes(bytes, name) {
            Ok(model) => model,
            Err(error) => return self.show_error(error.to_string()),
        };
        self.message = match model.warnings_with_kinds().next() {
            Some(warning) => Line::from(warning.to_string()).fg(WARNING_COLOR),
            None => Line::default(),
        };
        self.model_name = name.to_owned();
        self.view.set_model(model);
        self.view.reset_camera();
        self.view.camera_mut().set_spin(SPIN);
    }

    pub fn show_error(&mut self, error: String) {
        self.message = Line::from(error).fg(ERROR_COLOR);
    }

    /// Each widget takes the mouse only over its own pane, so both get all of it.
    pub fn handle_input(&mut self, input: Input) {
        if self.globe.handle_input(input) {
            self.globe.set_spin(0.0);
        }
        if self.view.handle_input(input) {
            self.view.camera_mut().set_spin(0.0);
        }
    }

    pub fn advance(&mut self, elapsed: Duration) {
        self.globe.advance(elapsed);
        self.view.advance(elapsed);
    }

    pub fn note_frame_time(&mut self, time: Duration) {
        let milliseconds = 1000.0 * time.as_secs_f32();
        self.frame_milliseconds += (milliseconds - self.frame_milliseconds) / AVERAGED_FRAMES;
    }

    pub fn draw(&self, frame: &mut Frame) {
        let [panes, footer] = frame.area().layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(3)]));
        let [left, right] = panes.layout(&Layout::horizontal([Constraint::Fill(1); 2]));
        frame.render_widget(self.globe.in_block(border("Earth")), left);
        let speed = format!(" {} cells in {:.1} ms ", frame.area().as_size(), self.frame_milliseconds);
        let block = border(&self.model_name).title_bottom(Line::from(speed).gray().right_aligned());
        frame.render_widget(self.view.in_block(block), right);
        let lines = vec![Line::from(HELP).gray(), self.message.clone()];
        frame.render_widget(Paragraph::new(lines).centered().wrap(Wrap { trim: true }), footer);
    }
}

fn border(title: &str) -> Block<'static> {
    Block::bordered().border_style(BORDER_COLOR).title(format!(" {title} ").white())
}
