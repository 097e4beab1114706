//! A simulated drone flight, which shows viewports living among other widgets.

use std::f32::consts::TAU;
use std::time::Duration;

use glam::{Quat, Vec3, vec3};
use ratatui::layout::Position;
use ratatui_viewport3d::camera::CameraState;
use ratatui_viewport3d::{
    Axis, ColorMap, Fit, Label, Material, Mesh, Model, Object, ObjectId, Plot3D, Pose, Rgb, Rotation, Scene, Series,
    Viewport3D,
};

pub const MOTORS: [&str; 4] = ["Front left", "Front right", "Rear right", "Rear left"];
pub const TEMPERATURES: std::ops::RangeInclusive<f32> = 30.0..=90.0;
/// How far back the trail and the chart reach.
pub const HISTORY_SECONDS: f32 = 12.0;
const STEP_SECONDS: f32 = 0.05;
/// In radians a second.
const WORLD_SPIN: f32 = 0.08;

struct Drone {
    body: ObjectId,
    motors: [ObjectId; 4],
    rotors: [ObjectId; 4],
}

/// A part of the dashboard that has a camera.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pane {
    Flight,
    Track,
    Attitude,
    /// The browser's own model.
    Payload,
}

impl Pane {
    pub const ALL: [Self; 4] = [Self::Flight, Self::Track, Self::Attitude, Self::Payload];
}

pub struct Dashboard {
    pub world: Viewport3D,
    pub track: Plot3D,
    pub attitude: Viewport3D,
    /// The pane that the camera keys steer.
    pub in_use: Pane,
    /// Where the cameras of the first three panes start.
    homes: [CameraState; 3],
    pub seconds: f32,
    pub selected: usize,
    /// Time and position, oldest first.
    pub history: Vec<(f32, Vec3)>,
    drones: [Drone; 2],
    trail: ObjectId,
}

fn position(seconds: f32) -> Vec3 {
    let angle = seconds * 0.45;
    vec3(3.4 * angle.sin(), 2.3 + 0.55 * (angle * 3.0 + 1.0).sin(), 2.3 * (2.0 * angle).sin())
}

/// It faces where it goes, and leans into its acceleration.
fn orientation(seconds: f32) -> Quat {
    let [before, now, after] = [-0.1, 0.0, 0.1].map(|offset| position(seconds + offset));
    let velocity = after - before;
    let acceleration = (after + before - 2.0 * now) * 100.0;
    Quat::from_rotation_arc(Vec3::Y, (acceleration + Vec3::Y * 4.5).normalize())
        * Quat::from_rotation_y(velocity.x.atan2(velocity.z))
}

impl Drone {
    fn add_to(scene: &mut Scene) -> Self {
        let part = |mesh: Mesh, color: Rgb| Object::new(Model::new(mesh, Material::new(color)));
        let body = scene.add(part(Mesh::cuboid([0.36, 0.18, 0.62]), Rgb(200, 206, 216)));
        scene.add(part(Mesh::sphere(0.13), Rgb(70, 160, 255)).with_parent(body).with_position([0.0, -0.01, 0.34]));
        for angle in [TAU / 8.0, -TAU / 8.0] {
            let pose = Pose::default().with_rotation(Rotation::from_axis_angle(Vec3::Y, angle));
            scene.add(part(Mesh::cuboid([0.09, 0.06, 1.5]), Rgb(120, 128, 144)).with_parent(body).with_pose(pose));
        }
        let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
        let motors = corners.map(|(x, z)| {
            scene.add(Object::new(Mesh::cylinder(0.12, 0.2)).with_parent(body).with_position([
                0.53 * x,
                0.04,
                0.53 * z,
            ]))
        });
        let rotor = |motor| {
            part(Mesh::cuboid([0.72, 0.025, 0.09]), Rgb(150, 190, 220))
                .with_parent(motor)
                .with_position([0.0, 0.13, 0.0])
        };
        Self { body, motors, rotors: motors.map(|motor| scene.add(rotor(motor))) }
    }
}

fn terrain() -> Option<Mesh> {
    const SIDE: usize = 40;
    let height = |index: usize| {
        let x = (index % SIDE) as f32 * 0.24;
        let z = (index / SIDE) as f32 * 0.24;
        0.42 * (x.sin() * (z * 0.8 + 1.0).cos() + 0.35 * (x * 2.1 + z * 1.7).sin())
    };
    let heights: Vec<f32> = (0..SIDE * SIDE).map(height).collect();
    Mesh::height_field(&heights, SIDE, [8.0, 6.0])
        .and_then(|mesh| mesh.with_values(&heights, &ColorMap::ocean(-0.55..=0.7)))
        .ok()
}

fn track() -> Plot3D {
    let [east, north] = [("east", 4.0), ("north", 3.0)].map(|(name, reach)| Axis::new(name).with_range(-reach..=reach));
    let line = Series::live_line((HISTORY_SECONDS / STEP_SECONDS) as usize);
    Plot3D::new()
        .with_axes([east, north, Axis::new("up").with_range(1.0..=3.0)])
        .with_series(line.with_color_axis(Axis::new("m/s").with_range(0.0..=3.0)))
}

impl Dashboard {
    pub fn new() -> Self {
        let mut world = Viewport3D::new();
        let mut attitude = Viewport3D::new().with_axes(true);
        let drones = [Drone::add_to(world.scene_mut()), Drone::add_to(attitude.scene_mut())];
        world.scene_mut().add(terrain().map_or_else(Model::default, Model::from));
        let trail = world.scene_mut().add(Object::default().with_pickable(false));
        world.camera_mut().set_angles(0.4, 0.45).zoom(1.1);
        attitude.camera_mut().set_fit(Fit::Sphere).set_angles(0.5, 0.5).zoom(1.1);
        attitude.refit();
        let track = track();
        let homes = [world.camera(), track.camera(), attitude.camera()].map(|camera| camera.state());
        let in_use = Pane::Flight;
        let history = Vec::new();
        let mut dashboard =
            Self { world, track, attitude, in_use, homes, seconds: 0.0, selected: 0, history, drones, trail };
        dashboard.advance(Duration::from_secs_f32(HISTORY_SECONDS));
        dashboard
    }

    /// The viewports of the first three panes.
    pub fn views(&self) -> [&Viewport3D; 3] {
        [&self.world, self.track.viewport(), &self.attitude]
    }

    pub fn views_mut(&mut self) -> [&mut Viewport3D; 3] {
        [&mut self.world, self.track.viewport_mut(), &mut self.attitude]
    }

    /// The viewport in use and where its camera starts, unless that is the payload's.
    pub fn view_in_use(&mut self) -> Option<(&mut Viewport3D, CameraState)> {
        let homes = self.homes;
        let number = self.in_use as usize;
        self.views_mut().into_iter().zip(homes).nth(number)
    }

    /// Moves the cameras, which may glide while the flight is paused.
    pub fn advance_cameras(&mut self, elapsed: Duration, is_paused: bool) {
        self.world.camera_mut().set_spin(if is_paused { 0.0 } else { WORLD_SPIN });
        self.views_mut().into_iter().for_each(|view| view.advance(elapsed));
    }

    pub fn is_moving(&self) -> bool {
        self.views().iter().any(|view| view.camera().is_moving())
    }

    /// In degrees Celsius.
    pub fn temperature(&self, motor: usize) -> f32 {
        60.0 + 24.0 * (self.seconds * 0.35 + motor as f32 * 1.7).sin()
    }

    pub fn advance(&mut self, elapsed: Duration) {
        let steps = |seconds: f32| (seconds / STEP_SECONDS) as u32;
        let before = steps(self.seconds);
        self.seconds += elapsed.as_secs_f32();
        for time in (before..steps(self.seconds)).map(|step| (step + 1) as f32 * STEP_SECONDS) {
            let point = position(time);
            let last = position(time - STEP_SECONDS);
            self.track.push(0, [point.x, -point.z, point.y, point.distance(last) / STEP_SECONDS].map(f64::from));
        }
        let start = self.seconds - HISTORY_SECONDS;
        let times = (0..=(HISTORY_SECONDS / STEP_SECONDS) as usize).map(|step| start + step as f32 * STEP_SECONDS);
        self.history = times.map(|time| (time, position(time))).collect();
        let (times, points): (Vec<f32>, Vec<Vec3>) = self.history.iter().copied().unzip();
        if let Ok(trail) =
            Mesh::polyline(&points).with_values(&times, &ColorMap::heat(start - 3.0..=self.seconds + 1.0))
        {
            self.world.scene_mut().set_model(self.trail, trail);
        }

        let seconds = self.seconds;
        let temperatures = [0, 1, 2, 3].map(|motor| self.temperature(motor));
        for (drone, view) in self.drones.iter().zip([&mut self.world, &mut self.attitude]) {
            let scene = view.scene_mut();
            scene.set_rotation(drone.body, Rotation::from_xyzw(orientation(seconds)));
            for (motor, temperature) in temperatures.into_iter().enumerate() {
                scene.set_color(drone.motors[motor], ColorMap::heat(TEMPERATURES).color(temperature));
                scene.set_rotation(
                    drone.rotors[motor],
                    Rotation::from_axis_angle(Vec3::Y, seconds * [9.0, -9.0][motor % 2]),
                );
            }
        }
        let [flying, close_up] = &self.drones;
        self.world.scene_mut().set_position(flying.body, position(seconds));
        self.world
            .scene_mut()
            .set_label(flying.body, Label::new(format!("{:.1} m", position(seconds).y)).with_anchor([0.0, 0.75, 0.0]));
        for (motor, &id) in close_up.motors.iter().enumerate() {
            let label = Label::new(format!("{:.0} °C", temperatures[motor])).with_anchor([0.0, 0.3, 0.0]);
            match motor == self.selected {
                true => self.attitude.scene_mut().set_label(id, label),
                false => self.attitude.scene_mut().clear_label(id),
            }
        }
    }

    /// Selects the motor under `cell`, if there is one.
    pub fn click(&mut self, cell: Position) {
        for (drone, view) in self.drones.iter().zip([&self.world, &self.attitude]) {
            let is_hit = |&motor: &usize| {
                view.pick(cell).is_some_and(|hit| [drone.motors[motor], drone.rotors[motor]].contains(&hit.object))
            };
            self.selected = (0..4).find(is_hit).unwrap_or(self.selected);
        }
        self.advance(Duration::ZERO);
    }
}
