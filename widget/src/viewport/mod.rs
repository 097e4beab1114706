//! The widget that shows a scene.
//!
//! Store a [`Viewport3D`] in your app's state: it remembers the camera and the last frame. Draw it with
//! `frame.render_widget(&view, area)`. [`Shading`], [`Look`], [`Edges`] and [`Section`] change the picture. After a frame, a
//! [`Hit`] tells what a cell shows.
//!
//! ```
//! # use ratatui::{buffer::Buffer, layout::Rect, widgets::Widget};
//! # let mut buffer = Buffer::empty(Rect::new(0, 0, 40, 12));
//! use ratatui_viewport3d::viewport::Look;
//! use ratatui_viewport3d::{Mesh, Viewport3D};
//!
//! let view = Viewport3D::new().with_model(Mesh::sphere(1.0)).with_look(Look::Clay);
//! view.render(buffer.area, &mut buffer);
//! assert!(view.pick((20, 6)).is_some());
//! ```

// Each module imports only from those in the groups above it.
pub(crate) mod compositor;
pub(crate) mod controls;
pub(crate) mod hit;
mod settings;
pub(crate) mod text;
pub(crate) mod tooltip;

pub(crate) mod content;

pub(crate) mod overlays;
pub(crate) mod render;

mod frame;

mod fit;
mod image;
mod output;

mod memory;

pub(crate) mod picking;

#[cfg(test)]
mod tests;

use std::fmt;
use std::time::Duration;

use ratatui_widgets::block::Block;

pub use self::compositor::Compositor;
pub use self::controls::actions::CameraAction;
pub use self::hit::Hit;
use self::memory::Memory;
pub use self::picking::Projected;
pub use self::picking::measure::{BoltCircle, Measure, MeasureKind};
pub use self::picking::snap::{Snap, SnapKind};
pub use self::render::{InBlock, Pane};
use self::settings::{ScreenChoices, Settings};
use self::tooltip::Tooltip;
pub use crate::basics::choice::ParseChoiceError;
use crate::basics::locked::Locked;
use crate::camera::Camera;
pub use crate::canvas::Image;
use crate::model::Model;
pub use crate::raster::options::{Coverage, Edges, Lod, Look, Section, Shading, Sides};
use crate::scene::Scene;
use crate::scene::object::ObjectId;

/// A pane that shows a 3D scene. Keep one for as long as the pane lives: it owns the camera,
/// the scene and the last frame. Draw it by reference, shared or not.
///
/// ```
/// use ratatui::{buffer::Buffer, layout::Rect, widgets::Widget};
/// use ratatui_viewport3d::{Mesh, Viewport3D};
///
/// let mut view = Viewport3D::new().with_model(Mesh::torus(1.0, 0.4));
/// let mut buffer = Buffer::empty(Rect::new(0, 0, 40, 12));
///
/// // Each frame. In an app: `frame.render_widget(&view, area)`.
/// view.camera_mut().orbit(0.02, 0.0);
/// view.render(buffer.area, &mut buffer);
/// ```
///
/// Drawing does no I/O, reads no clock and never panics. Cells that the scene does not cover
/// stay as they were, unless a [background](Self::set_background) is set. At most 2048 by 1024
/// cells are drawn.
#[derive(Default)]
pub struct Viewport3D {
    scene: Scene,
    camera: Camera,
    settings: Settings,
    block: Option<Block<'static>>,
    /// The object that `set_model` made.
    main_object: Option<ObjectId>,
    screen_choices: ScreenChoices,
    pointer: controls::Pointer,
    tooltip: Option<Tooltip>,
    memory: Locked<Memory>,
}

/// # The scene and the camera
impl Viewport3D {
    /// A viewport with an empty scene.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Like [`Self::set_model`], for chaining.
    #[must_use]
    pub fn with_model(mut self, model: impl Into<Model>) -> Self {
        self.set_model(model);
        self
    }

    /// Shows `model`, in place of the one from the last such call, and returns its object.
    ///
    /// The camera is fitted to the scene and, if the model is from a file, takes its up axis. Its
    /// angles, zoom and pan stay. To swap a model without any move of the camera, use [`Scene::set_model`].
    pub fn set_model(&mut self, model: impl Into<Model>) -> ObjectId {
        let model = model.into();
        if model.format().is_some() {
            self.camera.set_up(model.up());
        }
        let id = self.model_id().unwrap_or_else(|| self.scene.add(Model::default()));
        self.scene.set_model(id, model);
        self.main_object = Some(id);
        self.refit();
        id
    }

    /// The object that [`Self::set_model`] made, while it is in the scene.
    #[must_use]
    pub fn model_id(&self) -> Option<ObjectId> {
        self.main_object.filter(|&id| self.scene.get(id).is_some())
    }

    /// Like [`Self::set_scene`], for chaining. The model from [`Self::with_model`] stays, whichever comes first.
    #[must_use]
    pub fn with_scene(mut self, mut scene: Scene) -> Self {
        if let Some(model) = self.main_object.and_then(|id| self.scene.remove(id)) {
            let is_kept = self.main_object.is_some_and(|id| scene.get(id).is_some());
            self.main_object = if is_kept { self.main_object } else { Some(scene.add(model)) };
        }
        self.set_scene(scene);
        self
    }

    /// Shows `scene` in place of the present one, and fits the camera to it.
    pub fn set_scene(&mut self, scene: Scene) {
        self.scene = scene;
        self.refit();
    }

    /// The objects and lights.
    #[must_use]
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The objects and lights, to change. The camera is fitted to the first frame that has
    /// something to show, and after that only when you [ask](Self::refit) or let the [fit grow](Self::set_fit_grows).
    pub fn scene_mut(&mut self) -> &mut Scene {
        &mut self.scene
    }

    /// The camera.
    #[must_use]
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// The camera, to move.
    pub fn camera_mut(&mut self) -> &mut Camera {
        &mut self.camera
    }

    /// Sets the camera's [spin](Camera::set_spin), in radians a second, for chaining.
    #[must_use]
    pub fn with_spin(mut self, radians_per_second: f32) -> Self {
        self.camera.set_spin(radians_per_second);
        self
    }

    /// Lets time pass for the camera's spin, and for the glides of the camera and the scene. Call it before each frame.
    pub fn advance(&mut self, elapsed: Duration) {
        self.scene.advance(elapsed);
        self.camera.advance(elapsed);
    }
}

/// The clone has the same scene, camera and settings, and has drawn nothing yet.
impl Clone for Viewport3D {
    fn clone(&self) -> Self {
        Self {
            scene: self.scene.clone(),
            camera: self.camera.clone(),
            block: self.block.clone(),
            pointer: Default::default(),
            tooltip: None,
            memory: Locked::new(Memory { fitter: self.memory.lock().fitter, ..Memory::default() }),
            ..*self
        }
    }
}

impl fmt::Debug for Viewport3D {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Viewport3D")
            .field("scene", &self.scene)
            .field("camera", &self.camera)
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }
}
