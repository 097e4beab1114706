//! Servers on a globe, coloured by their latency, with traffic between them. Drag to turn it, and click anywhere.

mod shell;

use ratatui_viewport3d::globe::{Globe, Marker, Route};
use ratatui_viewport3d::{Axis, TerminalProfile};

const SERVERS: [(&str, (f64, f64), u32); 7] = [
    ("Frankfurt", (50.1, 8.7), 12),
    ("Virginia", (39.0, -77.5), 88),
    ("São Paulo", (-23.5, -46.6), 196),
    ("Cape Town", (-33.9, 18.4), 154),
    ("Mumbai", (19.1, 72.9), 121),
    ("Tokyo", (35.7, 139.7), 228),
    ("Sydney", (-33.9, 151.2), 275),
];

fn main() -> std::io::Result<()> {
    let mut globe = Globe::new().with_screen(TerminalProfile::detect().screen()).with_center((18, -4));
    globe = globe.with_color_axis(Axis::new("latency (ms)").with_range(0.0..=300.0));
    let mut packets = Vec::new();
    for (name, place, latency) in SERVERS {
        globe.add(Marker::new(place).with_label(name).with_value(latency));
        let route = Route::between(SERVERS[0].1, place).with_line_width(2);
        packets.push((globe.add(route.clone()), route, f64::from(latency)));
    }
    let mut seconds = 0.0;
    shell::run(|frame, events, elapsed| {
        for event in events {
            globe.handle_event(event);
        }
        if let Some(hit) = globe.take_click() {
            globe.turn_to(hit.place);
        }
        seconds += elapsed.as_secs_f64();
        for (id, route, latency) in &packets[1..] {
            globe.set(*id, route.clone().with_progress((20.0 * seconds / latency).fract()));
        }
        // From an afternoon in May 2026, five minutes pass in each second.
        globe.set_night(1_777_651_200.0 + 300.0 * seconds);
        globe.advance(elapsed);
        frame.render_widget(&globe, frame.area());
    })
}
