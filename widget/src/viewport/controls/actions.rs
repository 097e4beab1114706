//! One step of the camera for each key that an app may bind.

use crate::basics::choice::choice;
use crate::camera::{Preset, Projection};
use crate::input::{Input, Key};
use crate::viewport::Viewport3D;

const ORBIT_STEP: f32 = std::f32::consts::PI / 24.0;
const TURN_STEP: f32 = ORBIT_STEP / 3.0;
const PAN_STEP: f32 = 0.05;
const FLY_STEP: f32 = 0.1;
pub(crate) const ZOOM_STEP: f32 = 1.15;

choice! {
    /// What one press of a key does to the camera. See [`Viewport3D::apply`]. The names suit a settings file.
    ///
    /// ```
    /// # use ratatui_viewport3d::{CameraAction, Viewport3D};
    /// let bound: CameraAction = "zoom-in".parse()?;
    /// let mut view = Viewport3D::new();
    /// view.apply(bound);
    /// assert!(view.camera().magnification() > 1.0);
    /// # Ok::<(), ratatui_viewport3d::viewport::ParseChoiceError>(())
    /// ```
    CameraAction {
        /// Turns the scene to the left.
        OrbitLeft = "orbit-left",
        /// Turns the scene to the right.
        OrbitRight = "orbit-right",
        /// Tips the scene up.
        OrbitUp = "orbit-up",
        /// Tips the scene down.
        OrbitDown = "orbit-down",
        /// Slides the picture to the left.
        PanLeft = "pan-left",
        /// Slides the picture to the right.
        PanRight = "pan-right",
        /// Slides the picture up.
        PanUp = "pan-up",
        /// Slides the picture down.
        PanDown = "pan-down",
        /// Enlarges the picture.
        ZoomIn = "zoom-in",
        /// Shrinks the picture.
        ZoomOut = "zoom-out",
        /// Moves the eye and the target forward.
        FlyForward = "fly-forward",
        /// Moves them back.
        FlyBack = "fly-back",
        /// Moves them to the left.
        FlyLeft = "fly-left",
        /// Moves them to the right.
        FlyRight = "fly-right",
        /// Moves them up.
        FlyUp = "fly-up",
        /// Moves them down.
        FlyDown = "fly-down",
        /// Turns the head to the left.
        TurnLeft = "turn-left",
        /// Turns the head to the right.
        TurnRight = "turn-right",
        /// Raises the head.
        TurnUp = "turn-up",
        /// Lowers the head.
        TurnDown = "turn-down",
        /// Looks from the front.
        Front = "front",
        /// Looks from the side.
        Side = "side",
        /// Looks from above.
        Top = "top",
        /// Looks along the diagonal of a cube.
        Isometric = "isometric",
        /// Switches between perspective and orthographic.
        ToggleProjection = "toggle-projection",
        /// Does what [`Viewport3D::reset_camera`] does.
        Reset = "reset",
    }
}

impl CameraAction {
    /// The action of a standard key, as [`Viewport3D::handle_input`] lists them.
    #[must_use]
    pub(crate) fn of_input(input: Input) -> Option<Self> {
        Some(match input {
            Input::Key(Key::Left) => Self::OrbitLeft,
            Input::Key(Key::Right) => Self::OrbitRight,
            Input::Key(Key::Up) => Self::OrbitUp,
            Input::Key(Key::Down) => Self::OrbitDown,
            Input::ShiftKey(Key::Left) => Self::PanLeft,
            Input::ShiftKey(Key::Right) => Self::PanRight,
            Input::ShiftKey(Key::Up) => Self::PanUp,
            Input::ShiftKey(Key::Down) => Self::PanDown,
            Input::Key(Key::Char(character)) => match character {
                '+' | '=' => Self::ZoomIn,
                '-' | '_' => Self::ZoomOut,
                'W' => Self::FlyForward,
                'S' => Self::FlyBack,
                'A' => Self::FlyLeft,
                'D' => Self::FlyRight,
                'E' => Self::FlyUp,
                'Q' => Self::FlyDown,
                'J' => Self::TurnLeft,
                'L' => Self::TurnRight,
                'I' => Self::TurnUp,
                'K' => Self::TurnDown,
                '1' => Self::Front,
                '2' => Self::Side,
                '3' => Self::Top,
                '4' => Self::Isometric,
                '5' => Self::ToggleProjection,
                '0' => Self::Reset,
                _ => return None,
            },
            _ => return None,
        })
    }
}

/// # Keys of your own
impl Viewport3D {
    /// Moves the camera by one step, for an app that has keys of its own.
    ///
    /// ```
    /// # use ratatui_viewport3d::{CameraAction, Viewport3D};
    /// # let (mut view, key) = (Viewport3D::new(), 'h');
    /// match key {
    ///     'h' => view.apply(CameraAction::OrbitLeft),
    ///     'l' => view.apply(CameraAction::OrbitRight),
    ///     _ => {}
    /// }
    /// ```
    pub fn apply(&mut self, action: CameraAction) {
        use CameraAction as Action;
        let camera = &mut self.camera;
        match action {
            Action::OrbitLeft => camera.orbit(ORBIT_STEP, 0.0),
            Action::OrbitRight => camera.orbit(-ORBIT_STEP, 0.0),
            Action::OrbitUp => camera.orbit(0.0, -ORBIT_STEP),
            Action::OrbitDown => camera.orbit(0.0, ORBIT_STEP),
            Action::PanLeft => camera.pan(-PAN_STEP, 0.0),
            Action::PanRight => camera.pan(PAN_STEP, 0.0),
            Action::PanUp => camera.pan(0.0, PAN_STEP),
            Action::PanDown => camera.pan(0.0, -PAN_STEP),
            Action::ZoomIn => camera.zoom(ZOOM_STEP),
            Action::ZoomOut => camera.zoom(ZOOM_STEP.recip()),
            Action::FlyForward => camera.fly(FLY_STEP, 0.0, 0.0),
            Action::FlyBack => camera.fly(-FLY_STEP, 0.0, 0.0),
            Action::FlyLeft => camera.fly(0.0, -FLY_STEP, 0.0),
            Action::FlyRight => camera.fly(0.0, FLY_STEP, 0.0),
            Action::FlyUp => camera.fly(0.0, 0.0, FLY_STEP),
            Action::FlyDown => camera.fly(0.0, 0.0, -FLY_STEP),
            Action::TurnLeft => camera.turn(TURN_STEP, 0.0),
            Action::TurnRight => camera.turn(-TURN_STEP, 0.0),
            Action::TurnUp => camera.turn(0.0, TURN_STEP),
            Action::TurnDown => camera.turn(0.0, -TURN_STEP),
            Action::Front => camera.set_preset(Preset::Front),
            Action::Side => camera.set_preset(Preset::Side),
            Action::Top => camera.set_preset(Preset::Top),
            Action::Isometric => camera.set_preset(Preset::Isometric),
            Action::ToggleProjection => match camera.projection() {
                Projection::Perspective => camera.set_projection(Projection::Orthographic),
                Projection::Orthographic => camera.set_projection(Projection::Perspective),
            },
            Action::Reset => {
                self.reset_camera();
                &mut self.camera
            }
        };
    }
}
