//! The time of a frame, for the kinds of scene that dashboards hold.

use std::f32::consts::TAU;

use glam::Vec3;
use ratatui::widgets::Widget;
use ratatui_viewport3d::globe::{Globe, Marker, Route};
use ratatui_viewport3d::{ColorMap, Material, Mesh, Model, Object, Rgb, Texture, Viewport3D};

use crate::contenders::{aim, half_fast, ours};
use crate::timing::{Contender, race};

type Stage = fn(Viewport3D) -> Contender<'static>;

/// Each is about 2 units across.
const SCENES: [(&str, Stage); 5] = [
    ("A textured torus", textured),
    ("5,000 cubes, each moved in each frame", moving_cubes),
    ("3,000 spheres", spheres),
    ("A path of a million segments", toolpath),
    ("100 see-through sheets", sheets),
];

pub fn dashboards() {
    println!("| Scene | `half`, `fast` | Default picture |\n| --- | --- | --- |");
    for (name, scene) in SCENES {
        let [fast, balanced] = race([scene(half_fast(view())), scene(view())]);
        println!("| {name} | {fast:.2} ms | {balanced:.2} ms |");
    }
}

pub fn dense() {
    let names = [
        "3,000 spheres",
        "The same, 200 of them with a label",
        "5,000 balls in three colours, 4,999 sticks and fog",
        "A globe with the night, 200 named markers and 50 routes",
    ];
    let times = race([spheres(view()), labelled_spheres(view()), molecule(view()), globe()]);
    println!("| Scene | Time | Over the first |\n| --- | --- | --- |");
    for (name, time) in names.into_iter().zip(times) {
        println!("| {name} | {time:.2} ms | {:.2} |", time / times[0]);
    }
}

fn view() -> Viewport3D {
    let mut view = Viewport3D::new();
    view.camera_mut().set_fov(60f32.to_radians()).set_distance(3.2);
    view
}

fn scattered(count: usize) -> Vec<Vec3> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..count).map(|_| Vec3::from([(); 3].map(|()| 2.0 * random.f32() - 1.0))).collect()
}

fn textured(view: Viewport3D) -> Contender<'static> {
    const SIDE: u32 = 1024;
    let texels: Vec<[u8; 4]> =
        (0..SIDE * SIDE).map(|at| [at as u8, (at / SIDE) as u8, (at ^ (at / SIDE)) as u8, 255]).collect();
    let texture = Texture::from_rgba(SIDE, SIDE, texels.as_flattened()).expect("there is a texel for each place");
    ours(view.with_model(Model::new(Mesh::torus(0.9, 0.45), Material::default().with_texture(texture))))
}

fn moving_cubes(mut view: Viewport3D) -> Contender<'static> {
    let cubes: Vec<_> =
        scattered(5000).into_iter().map(|home| (view.scene_mut().add(Mesh::cube(0.05)), home)).collect();
    view.fit_to_box([-1.0; 3], [1.0; 3]);
    Box::new(move |frame, buffer| {
        for &(id, home) in &cubes {
            view.scene_mut().set_position(id, home * (1.0 + 0.001 * (frame % 50) as f32));
        }
        aim(&mut view, frame);
        view.render(buffer.area, buffer);
    })
}

fn balls() -> impl Iterator<Item = Object> {
    scattered(3000).into_iter().map(|place| Object::new(Mesh::sphere(0.03 + 0.01 * place.y)).with_position(place))
}

fn spheres(mut view: Viewport3D) -> Contender<'static> {
    balls().for_each(|ball| _ = view.scene_mut().add(ball));
    ours(view)
}

fn labelled_spheres(mut view: Viewport3D) -> Contender<'static> {
    for (number, ball) in balls().enumerate() {
        view.scene_mut().add(if number < 200 { ball.with_label(format!("C{number}")) } else { ball });
    }
    ours(view)
}

/// Each atom is bound to the nearest of those before it.
fn molecule(mut view: Viewport3D) -> Contender<'static> {
    let atoms = scattered(5000);
    let bonds = atoms.iter().enumerate().filter_map(|(number, &atom)| {
        let nearest = atoms[..number].iter().min_by(|a, b| a.distance(atom).total_cmp(&b.distance(atom)))?;
        Some((atom, *nearest))
    });
    let colored = atoms.iter().enumerate().map(|(number, atom)| (atom.to_array(), ColorMap::category(number % 3)));
    view.scene_mut().add(Object::new(Mesh::sphere(0.03)).with_instances(colored));
    view.scene_mut().add(Mesh::sticks(bonds, 0.01));
    ours(view.with_fog(0.8))
}

fn globe() -> Contender<'static> {
    let places: Vec<_> = scattered(200).into_iter().map(|place| (70.0 * place.x, 180.0 * place.y)).collect();
    let mut globe = Globe::new().with_night(0);
    for (number, place) in places.iter().enumerate() {
        globe.add(Marker::new(place).with_label(format!("node {number}")).with_value(number));
    }
    for ends in places.windows(2).take(50) {
        globe.add(Route::through(ends).with_progress(0.5));
    }
    Box::new(move |frame, buffer| {
        aim(globe.viewport_mut(), frame);
        globe.render(buffer.area, buffer);
    })
}

/// A vase, printed in one spiral.
fn toolpath(view: Viewport3D) -> Contender<'static> {
    const SEGMENTS: u32 = 1_000_000;
    const LAYERS: f32 = 400.0;
    let point = |number: u32| {
        let along = number as f32 / SEGMENTS as f32;
        let (sine, cosine) = ((along * LAYERS).fract() * TAU).sin_cos();
        let radius = 0.65 + 0.3 * (5.0 * along).sin();
        [radius * cosine, 2.0 * along - 1.0, radius * sine]
    };
    ours(view.with_model(Mesh::polyline(&(0..=SEGMENTS).map(point).collect::<Vec<_>>())))
}

fn sheets(mut view: Viewport3D) -> Contender<'static> {
    let sheet = Model::new(Mesh::plane(2.0, 2.0), Material::new(Rgb(240, 170, 60)).with_opacity(0.25));
    for number in 0..100u8 {
        view.scene_mut().add(Object::new(sheet.clone()).with_position([0.0, f32::from(number) / 100.0, 0.0]));
    }
    ours(view)
}
