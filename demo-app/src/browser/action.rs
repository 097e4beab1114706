//! What the user can ask for. Keys and menus become these before anything acts on them.

use ratatui_viewport3d::camera::Preset;
use ratatui_viewport3d::{CameraAction, Key};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Action {
    Quit,
    Suspend,
    /// Leaves whatever is open: a tool, a filter, a search, a screen.
    Back,
    OpenMenu,
    Help,
    Palette,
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
    Samples,
    CycleSort,
    AllFiles,
    Reload,
    SavePng,
    SaveText,

    Spin,
    SpinAtStart,
    Steer(CameraAction),
    GlideTo(Preset),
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
    HoldColorRange,
    /// So many steps larger.
    PointSize(isize),
    CycleGlyphs,
    CycleColorDepth,
    CycleQuality,
    CycleCoverage,
    CycleLod,
    Occlusion,
    Shadows,
    LowBandwidth,
    ResetStyle,

    Grid,
    Axes,
    BoundingBox,
    CycleSection,
    MoveSection(f64),
    Play,
    Scrub(f32),
    CycleClip(isize),
    Clips,
    ShowClip(usize),
    /// Shows this many layers of a toolpath more.
    Layer(isize),
    OneLayer,

    Check,
    ThinWalls,
    Parts,
    Materials,
    Compare,
    Measure,
    Dimensions,
    Labels,
    /// Flies to the next or the previous defect, or to the greatest difference.
    Visit(isize),
    HidePart,
    IsolatePart,
    FitPart,
    ShowAllParts,
    SideBySide,
    MapAlone,
    /// Of the ruler, by a cell.
    MoveCursor(Key),
    /// Aims the ruler at the next or the previous circle that shows.
    NextCircle(isize),
    PickPoint,
    ClearRuler,

    Gallery,
    FourViews,
    Dashboard,
    NextPane,
    Alone,
    List,
    Stats,
}

/// A tool with a panel, and with some keys of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Check,
    Parts,
    Materials,
    Compare,
}

/// "Auto", and then each value in turn.
pub fn next_or_auto<T: Copy + PartialEq>(all: impl IntoIterator<Item = T>, current: Option<T>) -> Option<T> {
    next(&[None].into_iter().chain(all.into_iter().map(Some)).collect::<Vec<_>>(), current)
}

/// The value after `current` in `all`, round and round.
pub fn next<T: Copy + PartialEq>(all: &[T], current: T) -> T {
    all[all.iter().position(|&value| value == current).map_or(0, |place| (place + 1) % all.len())]
}
