//! Charts with live data, beside a cloud that is replaced in each frame.

use ratatui::layout::Rect;
use ratatui::widgets::Widget;
use ratatui_viewport3d::{Plot3D, Series, Viewport3D};

use crate::contenders::half_fast;
use crate::costs::live_cloud;
use crate::timing::{Contender, race};

const PANE: Rect = Rect::new(0, 0, 100, 40);
const POINTS: usize = 100_000;
const PUSHED: usize = 100;
const SIDE: usize = 200;

fn turning<'a>(series: Series, mut change: impl FnMut(usize, &mut Series) + 'a) -> Contender<'a> {
    let mut chart = Plot3D::new().with_series(series);
    Box::new(move |frame, buffer| {
        change(frame as usize, &mut chart.series_mut()[0]);
        chart.camera_mut().orbit(2f32.to_radians(), 0.0);
        chart.render(PANE, buffer);
    })
}

pub fn live() {
    let mut random = fastrand::Rng::with_seed(1);
    // Time stamps along x, so that a push moves that axis.
    let mut reading = move |number: usize| [1.7e9 + number as f64 / 1e3, random.f64(), random.f64(), random.f64()];
    let points: &Vec<[f64; 4]> = &(0..POINTS).map(&mut reading).collect();
    let steps: Vec<f64> = (0..SIDE).map(|step| step as f64 / 20.0).collect();
    let wave = |phase: f64| {
        steps.iter().flat_map(|y| steps.iter().map(move |x| (x + phase).sin() * y.cos() + phase)).collect()
    };
    let waves: [Vec<f64>; 4] = [0.0, 0.4, 0.8, 1.2].map(wave);
    let surface = |frame: usize| Series::surface(&steps, &steps, &waves[frame % 4]).expect("each point has a height");
    let mut count = POINTS;
    let times = race([
        live_cloud(half_fast(Viewport3D::new())),
        turning(Series::scatter(points), |_, series| series.set_data(points)),
        turning(Series::scatter(points).with_history(POINTS), |_, series| {
            series.extend((count..count + PUSHED).map(&mut reading));
            count += PUSHED;
        }),
        turning(surface(0), |frame, series| *series = surface(frame)),
    ]);
    let names = [
        "The cloud of the section `live`, `half` and `fast`, at 200x60",
        "100,000 points, all replaced",
        "100,000 points, 100 pushed",
        "A 200x200 surface, replaced",
    ];
    println!("| In each frame | Time | Over the first |\n| --- | --- | --- |");
    for (name, time) in names.into_iter().zip(times) {
        println!("| {name} | {time:.2} ms | {:.2} |", time / times[0]);
    }
}
