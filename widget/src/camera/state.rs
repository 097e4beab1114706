//! A camera's own choices, apart from its scene and its pane: to save, restore and copy.

use std::fmt;
use std::str::FromStr;

use glam::DVec3;

use super::framing::Fit;
use super::{Camera, FOV_RANGE, Projection, Range, Stance, ZOOM_RANGE};
use crate::model::provenance::Up;

/// Where a [`Camera`] stands and how it sees. Zoom and pan are relative to the fit, so a state
/// suits another pane or another model too.
///
/// It is written as one line of `name=value` words, which `parse` reads back exactly. Names that
/// are missing take their defaults, and unknown ones are passed over.
///
/// ```
/// # use ratatui_viewport3d::Viewport3D;
/// let (mut left, mut right) = (Viewport3D::new(), Viewport3D::new());
/// left.camera_mut().orbit(1.0, 0.2).zoom(2.0);
/// right.camera_mut().set_state(left.camera().state());
///
/// let saved = left.camera().state().to_string();
/// assert_eq!(saved.parse(), Ok(right.camera().state()));
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct CameraState {
    stance: Stance,
    anchor: Option<DVec3>,
    range: Range,
    fov: f64,
    projection: Projection,
    up: Up,
    fit: Fit,
}

/// Text that is not a [`CameraState`].
///
/// ```
/// # use ratatui_viewport3d::camera::CameraState;
/// let error = "yaw=left".parse::<CameraState>().unwrap_err();
/// assert!(error.to_string().contains("yaw=left"));
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a camera's name=value, such as yaw=0.5")]
pub struct ParseCameraError(String);

impl Camera {
    /// Its angles, zoom, target, lens, up axis and fit. The spin is no part of it.
    #[must_use]
    pub fn state(&self) -> CameraState {
        let Self { stance, anchor, range, fov, projection, up, fit, .. } = *self;
        CameraState { stance, anchor, range, fov, projection, up, fit }
    }

    /// Takes a state that this camera or another had. Inside [`Self::glide`] it eases there.
    pub fn set_state(&mut self, state: CameraState) -> &mut Self {
        let CameraState { stance, anchor, range, fov, projection, up, fit } = state;
        *self.steer() = stance;
        self.anchor = anchor;
        self.range = range;
        self.fov = fov;
        self.set_projection(projection).set_up(up).set_fit(fit)
    }
}

impl fmt::Display for CameraState {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { stance: Stance { yaw, pitch, zoom, offset }, fov, projection, up, fit, .. } = self;
        write!(formatter, "yaw={yaw} pitch={pitch} zoom={zoom} pan={},{},{}", offset.x, offset.y, offset.z)?;
        if let Some(DVec3 { x, y, z }) = self.anchor {
            write!(formatter, " target={x},{y},{z}")?;
        }
        match self.range {
            Range::Fitted => {}
            Range::Radii(radii) => write!(formatter, " radii={radii}")?,
            Range::Units(units) => write!(formatter, " distance={units}")?,
        }
        write!(formatter, " fov={fov} projection={projection} up={up} fit={fit}")
    }
}

impl FromStr for CameraState {
    type Err = ParseCameraError;

    fn from_str(text: &str) -> Result<Self, ParseCameraError> {
        let mut camera = Camera::default();
        for word in text.split_whitespace() {
            read_word(&mut camera, word).ok_or_else(|| ParseCameraError(word.to_owned()))?;
        }
        Ok(camera.state())
    }
}

fn read_word(camera: &mut Camera, word: &str) -> Option<()> {
    let (name, value) = word.split_once('=')?;
    let number = |text: &str| text.parse().ok().filter(|&number: &f64| (number as f32).is_finite());
    let positive = || number(value).filter(|&number| (number as f32).is_normal() && number > 0.0);
    let point = || <[f64; 3]>::try_from(value.split(',').map(number).collect::<Option<Vec<_>>>()?).ok();
    match name {
        "yaw" => _ = camera.face(number(value)?, camera.stance.pitch),
        "pitch" => _ = camera.face(camera.stance.yaw, number(value)?),
        "zoom" => camera.stance.zoom = positive()?.clamp(ZOOM_RANGE.0, ZOOM_RANGE.1),
        "pan" => camera.stance.offset = point()?.into(),
        "target" => camera.anchor = Some(point()?.into()),
        "radii" => camera.range = Range::Radii(positive()?),
        "distance" => camera.range = Range::Units(positive()?),
        "fov" => camera.fov = positive()?.clamp(FOV_RANGE.0, FOV_RANGE.1),
        "projection" => camera.projection = value.parse().ok()?,
        "up" => camera.up = value.parse().ok()?,
        "fit" => camera.fit = value.parse().ok()?,
        _ => {}
    }
    Some(())
}
