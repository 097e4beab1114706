//! Where the scene is seen from.
//!
//! Each viewport has one [`Camera`]. It circles a target: the *yaw* turns it around the up axis, and the *pitch* raises it.
//! The viewport fits it to the scene, as its [`Fit`] says, and zoom and pan count from there. So the same calls suit a
//! screw and a city.
//!
//! ```
//! use ratatui_viewport3d::camera::{Preset, Projection};
//! # let mut view = ratatui_viewport3d::Viewport3D::new();
//!
//! view.camera_mut().set_preset(Preset::Isometric).set_projection(Projection::Orthographic).zoom(1.5);
//! let saved = view.camera().state();
//! ```
//!
//! A [`CameraState`] copies a view to another camera, or to a file as text.

pub(crate) mod framing;
pub(crate) mod lens;
mod motion;
pub(crate) mod state;
mod steering;
pub(crate) mod view_fit;

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use glam::{DMat3, DVec2, DVec3};

pub use self::framing::Fit;
use self::framing::Framing;
use self::lens::Lens;
use self::motion::Glide;
pub use self::state::{CameraState, ParseCameraError};
use self::view_fit::{Sight, ViewFit};
use crate::basics::angle::wrapped;
use crate::basics::choice::choice;
use crate::basics::locked::Locked;
use crate::model::provenance::Up;
use crate::numbers::{Point, vector};

/// Beyond these, `f32` vertices no longer make a picture.
const ZOOM_RANGE: (f64, f64) = (1e-3, 1e5);
const FOV_RANGE: (f64, f64) = (0.1f64.to_radians(), 170f64.to_radians());

choice! {
    /// How depth affects size.
    ///
    /// ```
    /// # use ratatui_viewport3d::camera::Projection;
    /// # use ratatui_viewport3d::Viewport3D;
    /// let mut view = Viewport3D::new();
    /// view.camera_mut().set_projection(Projection::Orthographic);
    /// ```
    #[derive(Default)]
    Projection {
        /// Far things look smaller.
        #[default]
        Perspective = "perspective",
        /// Parallel lines stay parallel, as in a technical drawing.
        Orthographic = "orthographic",
    }
}

choice! {
    /// A standard direction to look from.
    ///
    /// ```
    /// # use ratatui_viewport3d::camera::Preset;
    /// # use ratatui_viewport3d::Camera;
    /// let mut camera = Camera::default();
    /// camera.set_preset(Preset::Front);
    /// assert_eq!((camera.yaw(), camera.pitch()), (0.0, 0.0));
    /// ```
    Preset {
        /// Yaw 0, pitch 0.
        Front = "front",
        /// From +X.
        Side = "side",
        /// From straight above.
        Top = "top",
        /// Along the diagonal of a cube, so that its three edges look equally long.
        Isometric = "isometric",
    }
}

/// An eye that orbits a target, fitted to the scene unless told otherwise.
///
/// Angles are in radians. At yaw 0 and pitch 0 the eye is on +Z, with +X to the right. Positive
/// yaw moves the eye toward +X and positive pitch toward +Y. ([`Up`] gives the front and
/// the top for other up axes.) Every method ignores NaN and infinite arguments.
///
/// ```
/// # use ratatui_viewport3d::camera::Preset;
/// # use ratatui_viewport3d::Viewport3D;
/// let mut view = Viewport3D::new();
/// view.camera_mut().set_preset(Preset::Front).orbit(0.5, 0.2).zoom(1.5);
/// assert_eq!(view.camera().yaw(), 0.5);
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Camera {
    stance: Stance,
    /// The yaw and the pitch that a reset goes back to.
    home: (f64, f64),
    /// What `stance.offset` starts from; the centre of the scene if `None`.
    anchor: Option<DVec3>,
    range: Range,
    fov: f64,
    projection: Projection,
    up: Up,
    fit: Fit,
    spin: f64,
    glide: Option<Glide>,
    pub(crate) fitting: Locked<Fitting>,
}

/// What the scene and the pane tell the camera. Drawing brings it up to date.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Fitting {
    pub framing: Framing,
    /// The last that was made, for [`Fit::View`].
    pub view_fit: Option<ViewFit>,
    /// The width of the last pane over its height, in true lengths.
    pub pane_shape: f64,
}

/// The part of a camera that moves smoothly.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Stance {
    yaw: f64,
    pitch: f64,
    /// Divides the distance.
    zoom: f64,
    /// Of the target, in radii of the scene, so that it suits the next scene too.
    offset: DVec3,
}

/// The distance before zooming.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Range {
    Fitted,
    Radii(f64),
    Units(f64),
}

impl Stance {
    const HOME: Self = Self { yaw: PI / 6.0, pitch: PI / 9.0, zoom: 1.0, offset: DVec3::ZERO };
}

/// Yaw 30°, pitch 20°, a field of view of 35°, fitted.
impl Default for Camera {
    fn default() -> Self {
        Self {
            stance: Stance::HOME,
            home: (Stance::HOME.yaw, Stance::HOME.pitch),
            anchor: None,
            range: Range::Fitted,
            fov: 35f64.to_radians(),
            projection: Projection::default(),
            up: Up::default(),
            fit: Fit::default(),
            spin: 0.0,
            glide: None,
            fitting: Locked::new(Fitting { framing: Framing::default(), view_fit: None, pane_shape: 1.0 }),
        }
    }
}

fn finite(value: f32) -> Option<f64> {
    value.is_finite().then_some(value.into())
}

fn finite_point<Form>(point: impl Point<Form>) -> Option<DVec3> {
    Some(vector(point).as_dvec3()).filter(|point| point.is_finite())
}

impl Camera {
    /// The angle about the up axis, from -π to π.
    #[must_use]
    pub fn yaw(&self) -> f32 {
        self.stance.yaw as f32
    }

    /// The angle above the horizon, from -π/2 to π/2.
    #[must_use]
    pub fn pitch(&self) -> f32 {
        self.stance.pitch as f32
    }

    /// Sets the yaw and the pitch.
    pub fn set_angles(&mut self, yaw: f32, pitch: f32) -> &mut Self {
        let Stance { yaw: old_yaw, pitch: old_pitch, .. } = self.stance;
        self.face(finite(yaw).unwrap_or(old_yaw), finite(pitch).unwrap_or(old_pitch))
    }

    /// Looks from a standard direction. The projection stays as it is.
    pub fn set_preset(&mut self, preset: Preset) -> &mut Self {
        match preset {
            Preset::Front => self.face(0.0, 0.0),
            Preset::Side => self.face(FRAC_PI_2, 0.0),
            Preset::Top => self.face(0.0, FRAC_PI_2),
            Preset::Isometric => self.face(FRAC_PI_4, 0.5f64.sqrt().atan()),
        }
    }

    /// The point that the camera looks at and orbits.
    #[must_use]
    pub fn target(&self) -> [f32; 3] {
        self.precise_target().as_vec3().into()
    }

    /// Looks at a world point, from the same direction and distance. Call it each tick to follow
    /// an object.
    pub fn set_target<Form>(&mut self, point: impl Point<Form>) -> &mut Self {
        if let Some(point) = finite_point(point) {
            self.anchor = Some(point);
            self.stance.offset = DVec3::ZERO;
            self.glide.iter_mut().for_each(Glide::drop_offset);
        }
        self
    }

    /// Stands at `eye` and looks at `target`, upright, until [`Self::reset`]. Nothing changes if
    /// they are the same point.
    pub fn look_at<A, B>(&mut self, eye: impl Point<A>, target: impl Point<B>) -> &mut Self {
        let Some((eye, target)) = finite_point(eye).zip(finite_point(target)) else { return self };
        let back = self.up.axes().transpose() * (eye - target);
        if !(back.length() as f32).is_normal() {
            return self;
        }
        let level = back.x.hypot(back.z);
        let yaw = if level > 0.0 { back.x.atan2(back.z) } else { self.stance.yaw };
        self.face(yaw, back.y.atan2(level)).set_target(target.as_vec3()).set_distance(back.length() as f32)
    }

    /// How much [`Self::zoom`] has enlarged the picture since the last reset or set distance.
    #[must_use]
    pub fn magnification(&self) -> f32 {
        self.stance.zoom as f32
    }

    /// Where the eye is.
    #[must_use]
    pub fn eye(&self) -> [f32; 3] {
        self.lens().eye.as_vec3().into()
    }

    /// From the eye to the target, in world units. A fitted distance follows the last pane.
    #[must_use]
    pub fn distance(&self) -> f32 {
        self.precise_distance() as f32
    }

    /// Stands at this positive distance from the target, whatever the pane, until [`Self::reset`].
    pub fn set_distance(&mut self, distance: f32) -> &mut Self {
        if distance.is_normal() && distance > 0.0 {
            self.range = Range::Units(distance.into());
            self.steer().zoom = 1.0;
        }
        self
    }

    /// The vertical field of view.
    #[must_use]
    pub fn fov(&self) -> f32 {
        self.fov as f32
    }

    /// Sets the vertical field of view, kept within 0.1° to 170°. A fitted camera steps back
    /// or forward to keep the scene the same size.
    pub fn set_fov(&mut self, fov: f32) -> &mut Self {
        self.fov = finite(fov).unwrap_or(self.fov).clamp(FOV_RANGE.0, FOV_RANGE.1);
        self
    }

    /// How depth affects size.
    #[must_use]
    pub fn projection(&self) -> Projection {
        self.projection
    }

    /// Sets how depth affects size.
    pub fn set_projection(&mut self, projection: Projection) -> &mut Self {
        self.projection = projection;
        self
    }

    /// The world axis that points up.
    #[must_use]
    pub fn up(&self) -> Up {
        self.up
    }

    /// Sets the world axis that points up.
    pub fn set_up(&mut self, up: Up) -> &mut Self {
        self.up = up;
        self
    }

    /// Which motions the fitted view leaves room for.
    #[must_use]
    pub fn fit(&self) -> Fit {
        self.fit
    }

    /// Sets which motions the fitted view leaves room for.
    pub fn set_fit(&mut self, fit: Fit) -> &mut Self {
        self.fit = fit;
        self
    }

    /// Goes back to the first angles and the fitted view. The lens, up axis and spin stay.
    pub fn reset(&mut self) -> &mut Self {
        *self.steer() = Stance { yaw: self.home.0, pitch: self.home.1, ..Stance::HOME };
        self.anchor = None;
        self.range = Range::Fitted;
        self
    }

    pub(crate) fn set_home(&mut self, angles: (f64, f64)) {
        self.home = angles;
        self.reset();
    }

    /// The stance, to be changed at once: that ends any glide.
    fn steer(&mut self) -> &mut Stance {
        self.glide = None;
        &mut self.stance
    }

    fn face(&mut self, yaw: f64, pitch: f64) -> &mut Self {
        let stance = self.steer();
        stance.yaw = wrapped(yaw);
        stance.pitch = pitch.clamp(-FRAC_PI_2, FRAC_PI_2);
        self
    }

    /// Goes back to the pane that it had `before`, after a frame of another shape. A new framing stays.
    pub(crate) fn return_to_pane(&self, before: Fitting) {
        let framing = self.framing();
        let view_fit = before.view_fit.filter(|_| before.framing == framing);
        self.fitting.set(Fitting { framing, view_fit, ..before });
    }

    /// Whether the two would show the same in one pane, whichever panes they were last fitted to.
    pub(crate) fn shows_the_same_as(&self, other: &Self) -> bool {
        let own = self.fitting.get();
        let others = other.fitting.get();
        own.view_fit.is_some() == others.view_fit.is_some()
            && *self == Self { fitting: Locked::new(Fitting { framing: others.framing, ..own }), ..other.clone() }
    }

    /// The outline of what the camera was fitted to.
    pub(crate) fn framing(&self) -> Framing {
        self.fitting.lock().framing
    }

    fn scene_radius(&self) -> f64 {
        self.fitting.lock().framing.radius
    }

    fn axes(&self) -> DMat3 {
        self.up.axes() * DMat3::from_rotation_y(self.stance.yaw) * DMat3::from_rotation_x(-self.stance.pitch)
    }

    fn spread(&self) -> DVec2 {
        DVec2::new(self.fitting.lock().pane_shape, 1.0) * (self.fov / 2.0).tan()
    }

    /// What [`Fit::View`] needs a new fit for, if it does.
    pub(crate) fn unfitted_sight(&self) -> Option<Sight> {
        let center = self.framing().bounds.center();
        let perspective = self.projection == Projection::Perspective;
        let sight =
            (self.fit == Fit::View).then(|| Sight { center, axes: self.axes(), spread: self.spread(), perspective });
        sight.filter(|&sight| self.fitting.get().view_fit.is_none_or(|fit| fit.sight != sight))
    }

    /// The offset from the centre and the distance that [`Fit::View`] asks for, if it is in force.
    fn view_stand(&self) -> Option<(DVec3, f64)> {
        let Fitting { view_fit, framing, .. } =
            (self.fit == Fit::View && self.range == Range::Fitted).then(|| self.fitting.get())?;
        view_fit?.stand(framing.radius)
    }

    fn precise_target(&self) -> DVec3 {
        let center = self.framing().bounds.center() + self.view_stand().map_or(DVec3::ZERO, |(offset, _)| offset);
        self.anchor.unwrap_or(center) + self.stance.offset * self.scene_radius()
    }

    fn precise_distance(&self) -> f64 {
        let perspective = self.projection == Projection::Perspective;
        let unzoomed = match (self.range, self.view_stand()) {
            (_, Some((_, distance))) => distance,
            (Range::Fitted, None) => {
                self.scene_radius() * self.framing().distance(self.fit, self.stance.pitch, self.spread(), perspective)
            }
            (Range::Radii(radii), None) => self.scene_radius() * radii,
            (Range::Units(units), None) => units,
        };
        unzoomed / self.stance.zoom
    }

    pub(crate) fn lens(&self) -> Lens {
        let axes = self.axes();
        let distance = self.precise_distance();
        Lens {
            eye: self.precise_target() + axes.z_axis * distance,
            axes,
            distance,
            spread: self.spread(),
            perspective: self.projection == Projection::Perspective,
            scene_radius: self.scene_radius(),
        }
    }
}
