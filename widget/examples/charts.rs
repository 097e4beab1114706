//! A live scatter, a surface and bars. Drag to turn a chart, and point at data to read it.

mod shell;

use ratatui::layout::Constraint::Fill;
use ratatui::layout::Layout;
use ratatui::widgets::Block;
use ratatui_viewport3d::{Axis, ColorMap, Plot3D, Series, TerminalProfile};

fn main() -> std::io::Result<()> {
    let screen = TerminalProfile::detect().screen();
    let chart = |title: &str| Plot3D::new().with_screen(screen).with_block(Block::bordered().title(title.to_owned()));

    let steps: Vec<f64> = (-30..=30).map(|step| f64::from(step) / 10.0).collect();
    let hill = |x: f64, y: f64| (-x * x - y * y).exp();
    let ground = |x, y| 80.0 * hill(x + 1.0, y - 1.0) + 45.0 * hill(x - 1.4, y - 0.6) - 30.0 * hill(x, y + 1.4);
    let terrain = chart(" Terrain: drag to turn, q quits ")
        .with_axes(["east (km)", "north (km)", "m"])
        .with_series(Series::surface_from_fn(&steps, &steps, ground));

    let probes = chart(" Probes ")
        .with_axes([Axis::new("time (s)"), Axis::new("depth (m)").with_range(0.0..=40.0), Axis::new("pH")])
        .with_series(Series::live_scatter(150).with_color_map(ColorMap::plasma).with_color_axis("°C"));

    let [quarters, sites] =
        [&["Q1", "Q2", "Q3", "Q4"][..], &["hill", "coast"]].map(|names| Axis::new("").with_categories(names));
    let output = chart(" Output ")
        .with_axes([quarters, sites, Axis::new("GWh")])
        .with_series(Series::bars_from_rows([[9.0, 21.0, 26.0, 12.0]]).with_name("sun"))
        .with_series(Series::bars([[0., 1., 38.], [1., 1., 30.], [2., 1., 27.], [3., 1., 36.]]).with_name("wind"));

    let mut charts = [terrain, probes, output];
    let mut seconds = 10.0;
    let mut samples = 0u32;
    shell::run(|frame, events, elapsed| {
        seconds += elapsed.as_secs_f64();
        while f64::from(samples) / 15.0 < seconds {
            let time = f64::from(samples) / 15.0;
            let depth = 20.0 + 18.0 * (f64::from(samples) * 2.4).sin();
            charts[1].push(0, [time, depth, 7.4 + depth / 80.0 + 0.12 * time.sin(), 24.0 - depth / 3.0]);
            samples += 1;
        }
        let [left, right] = Layout::horizontal([Fill(1); 2]).areas(frame.area());
        let [top, bottom] = Layout::vertical([Fill(1); 2]).areas(right);
        for (chart, area) in charts.iter_mut().zip([left, top, bottom]) {
            events.iter().for_each(|event| _ = chart.handle_event(event));
            frame.render_widget(chart, area);
        }
    })
}
