//! The viewport widget.

pub(crate) mod actions;
mod aim;
mod builds;
mod changes;
pub(crate) mod content;
mod controls;
mod dimensions;
mod fit;
mod fitter;
mod frame;
mod guides;
mod image;
pub(crate) mod labels;
mod memory;
mod output;
#[cfg(feature = "pixels")]
mod pixels;
pub(crate) mod placement;
pub(crate) mod query;
pub(crate) mod render;
mod settings;
pub(crate) mod snap;
#[cfg(test)]
mod tests;
pub(crate) mod text_layer;

use std::fmt;
use std::time::Duration;

use ratatui_widgets::block::Block;

use self::memory::Memory;
use self::settings::{ScreenChoices, Settings};
use crate::camera::Camera;
use crate::locked::Locked;
use crate::model::Model;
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

    /// Lets time pass for the camera's spin and glides. Call it before each frame.
    pub fn advance(&mut self, elapsed: Duration) {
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
