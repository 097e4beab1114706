//! What the user can ask for. Keys and menus become these before anything acts on them.

use ratatui_viewport3d::{Key, Preset};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Action {
    Quit,
    Suspend,
    /// Leaves whatever is open: a tool, a filter, a search, a screen.
    Back,
    OpenMenu,
    Help,
    Calibrate,

    /// Moves the selection by this many entries.
    Step(isize),
    /// The same, by pages.
    Page(isize),
    /// An arrow key, whose meaning depends on what is shown.
    Arrow(Key),
    Enter,
    GoUp,
    Filter,
    Search,
    GoTo,
    CycleSort,
    AllFiles,
    Reload,
    SavePng,
    SaveText,

    Spin,
    /// A key of the widget's own.
    Steer(Key),
    Pan(Key),
    Look(Preset),
    ResetCamera,
    CycleProjection,
    CycleUp,
    FitOutliers,
    KeepCamera,

    CycleShading,
    CycleLook,
    CycleEdges,
    CycleColorBy,
    CycleColorMap,
    CycleGlyphs,
    CycleColor,
    CycleQuality,
    CycleCoverage,
    CycleLod,
    Occlusion,
    Shadows,
    LowBandwidth,

    Grid,
    Axes,
    BoundingBox,
    CycleSection,
    MoveSection(f64),
    Measure,
    Play,
    Scrub(f32),
    CycleClip(isize),
    /// Shows this many layers of a toolpath more.
    Layer(isize),

    Gallery,
    FourViews,
    Dashboard,
    NextPane,
    Alone,
    List,
    Stats,
}

/// The value after `current` in `all`, round and round.
pub fn next<T: Copy + PartialEq>(all: &[T], current: T) -> T {
    all[all.iter().position(|&value| value == current).map_or(0, |place| (place + 1) % all.len())]
}
