//! A boron nitride nanotube in balls and sticks, with depth fog. Point at an atom, and click to label it.

mod shell;

use std::f32::consts::PI;

use ratatui_viewport3d::{Highlight, Mesh, Object, Rgb, TerminalProfile, Viewport3D};

const ELEMENTS: [(&str, Rgb); 2] = [("B", Rgb(255, 160, 140)), ("N", Rgb(70, 120, 255))];
/// The atoms in each ring, the rings, and the length of a bond in ångströms.
const AROUND: usize = 8;
const RINGS: usize = 12;
const BOND: f32 = 1.45;

/// Rings of boron and nitrogen take turns, and each pair is turned by half a step.
fn atom(number: usize) -> [f32; 3] {
    let ring = number / AROUND;
    let angle = (2 * (number % AROUND) + ring.div_ceil(2)) as f32 * PI / AROUND as f32;
    let radius = AROUND as f32 * BOND * 3f32.sqrt() / (2.0 * PI);
    [(ring / 2 * 3 + ring % 2) as f32 * BOND / 2.0, radius * angle.sin(), radius * angle.cos()]
}

fn main() -> std::io::Result<()> {
    let numbers = 0..AROUND * RINGS;
    let element = |number: usize| ELEMENTS[number / AROUND % 2];
    let name = |number: usize| format!("{}{}", element(number).0, number + 1);
    let pairs = numbers.clone().flat_map(|one| (0..one).map(move |other| (atom(one), atom(other))));
    let bonds = pairs.filter(|(a, b)| (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f32>().sqrt() < 1.1 * BOND);

    let mut view = Viewport3D::new().with_screen(TerminalProfile::detect().screen()).with_fog(0.85).with_spin(0.15);
    view.camera_mut().set_fov(0.3).zoom(1.1);
    let scene = view.scene_mut();
    let atoms = scene.add(Object::new(Mesh::sphere(0.42)).with_instances(numbers.map(|it| (atom(it), element(it).1))));
    scene.add(Object::new(Mesh::sticks(bonds, 0.16)).with_color(Rgb(190, 190, 200)).with_pickable(false));
    scene.set_instance_label(atoms, 77, name(77));

    shell::run(|frame, events, elapsed| {
        for event in events {
            view.handle_event(event);
        }
        if let Some(number) = view.take_click().and_then(|cell| view.pick(cell)?.instance) {
            view.scene_mut().set_highlight(atoms, Highlight::default().with_instance(number));
            view.scene_mut().set_instance_label(atoms, number, name(number));
        }
        view.set_tooltip(view.hovered(), |hit| {
            hit.instance.map(|number| format!("{} at {:.2?} Å", name(number), atom(number))).unwrap_or_default()
        });
        view.advance(elapsed);
        frame.render_widget(&view, frame.area());
    })
}
