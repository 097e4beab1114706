//! The cost of loading, of data that changes each tick, and of very large models.

use glam::Vec3;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;
use ratatui_viewport3d::{ColorMap, Format, Mesh, Model, Viewport3D};

use crate::contenders::{half_fast, ours, view};
use crate::pictures::nearness_to_full_detail;
use crate::subject::{Subject, rock, rock_point};
use crate::timing::{Contender, PANE, median, milliseconds, race};

pub fn loading(subjects: &[Subject]) {
    println!("| Model | ratatui-3d | `Model::load` | Detail levels, if not in the load |\n| --- | --- | --- | --- |");
    for (subject, path) in subjects.iter().filter_map(|subject| Some((subject, subject.path.as_ref()?))) {
        let mut times = [const { Vec::new() }; 3];
        for _ in 0..7 {
            let mut model = Model::default();
            times[0].push(milliseconds(|| ratatui_3d::loader::obj::load_obj(path)));
            times[1].push(milliseconds(|| model = Model::load(path).expect("it has loaded before")));
            times[2].push(milliseconds(|| model.prepare()));
        }
        let [peer, load, detail] = times.map(median);
        let (peer, ratio) = match subject.model.format() {
            Some(Format::Obj) => (format!("{peer:.0} ms"), format!(", {:.2} times as long", load / peer)),
            _ => Default::default(),
        };
        println!("| {} | {peer} | {load:.0} ms{ratio} | {detail:.0} ms |", subject.name);
    }
}

/// Points in no order, as a scanner's would be after filtering.
fn scan(count: usize) -> Vec<Vec3> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..count).map(|_| rock_point(random.f32(), (1.0 - 2.0 * random.f32()).acos() / std::f32::consts::PI)).collect()
}

/// 100,000 coloured points, replaced in each frame.
pub fn live_cloud(mut view: Viewport3D) -> Contender<'static> {
    let points = scan(100_000);
    let heights: Vec<f32> = points.iter().map(|point| point.y).collect();
    let id = view.set_model(Mesh::point_cloud(&points));
    Box::new(move |_, buffer| {
        let cloud = Mesh::point_cloud(&points).with_values(&heights, &ColorMap::heat(-1.0..=1.0));
        view.scene_mut().set_model(id, cloud.expect("there is a height for each point"));
        view.render(buffer.area, buffer);
    })
}

pub fn live_points() {
    let [fast, balanced] = race([live_cloud(half_fast(Viewport3D::new())), live_cloud(Viewport3D::new())]);
    println!("100,000 coloured points, replaced and drawn: {fast:.2} ms fast, {balanced:.2} ms by default.");
}

/// Points that fill a volume, each coordinate being the sum of so many even draws. One gives a
/// cube, and four a blob that fades out.
fn swarm(count: usize, draws: usize) -> Mesh {
    let mut random = fastrand::Rng::with_seed(1);
    let point = |_| [(); 3].map(|()| (0..draws).map(|_| random.f32()).sum());
    Mesh::point_cloud(&(0..count).map(point).collect::<Vec<[f32; 3]>>())
}

pub fn scale() {
    const COUNT: usize = 10_000_000;
    println!("| Model | `half`, `fast` | Default picture | Bytes for each |\n| --- | --- | --- | --- |");
    let names = ["triangles", "points on a surface", "points that fill a cube", "points in a blob"];
    let makers =
        [|| rock(COUNT.isqrt() as u32), || Mesh::point_cloud(&scan(COUNT)), || swarm(COUNT, 1), || swarm(COUNT, 4)];
    for (name, make) in names.into_iter().zip(makers) {
        let subject = Subject::new(name, make().into());
        let times = race([ours(half_fast(view(&subject, 60.0))), ours(view(&subject, 60.0))]);
        let decibels = nearness_to_full_detail(&view(&subject, 60.0), PANE);
        let [fast, balanced] = [0, 1].map(|style| format!("{:.2} ms, {:.1} dB", times[style], decibels[style]));
        println!("| Ten million {name} | {fast} | {balanced} | {} |", subject.model.memory_bytes() / COUNT);
    }
}

/// What thinning costs the picture of a million points that fill the pane.
pub fn thinned_clouds() {
    const COUNT: usize = 1_000_000;
    println!("| Points | 20x8 | 40x12 | 80x24 | 200x60 |\n| --- | --- | --- | --- | --- |");
    let plate: Vec<_> = swarm(COUNT, 1).positions().map(|[x, _, z]| [x, 0.0, z]).collect();
    let clouds = [
        ("On a surface", Mesh::point_cloud(&scan(COUNT))),
        ("On a flat square", Mesh::point_cloud(&plate)),
        ("In a cube", swarm(COUNT, 1)),
        ("In a blob", swarm(COUNT, 4)),
    ];
    for (name, cloud) in clouds {
        let view = Viewport3D::new().with_model(Subject::new(name, cloud.into()).model);
        let cells = [(20, 8), (40, 12), (80, 24), (200, 60)].map(|(columns, rows)| {
            let [fast, balanced] = nearness_to_full_detail(&view, Rect::new(0, 0, columns, rows));
            format!("{fast:.0}, {balanced:.0} dB")
        });
        println!("| {name} | {} |", cells.join(" | "));
    }
}
