//! The options that say how a model is shown, which the browser and several commands share.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};
use ratatui_viewport3d::camera::Projection;
use ratatui_viewport3d::screen::{CellAspect, ColorDepth};
use ratatui_viewport3d::viewport::{Coverage, Edges, Look};
use ratatui_viewport3d::{Fit, Glyphs, Lod, Model, Quality, Rgb, Screen, Shading, Up, Viewport3D};

use super::values::{Auto, Size, auto_or, folder, one_of, range, size, thickness, within};
use crate::subject::clips::ClipChoice;
use crate::subject::coloring::{Coloring, MapName};
use crate::subject::findings::Criteria;
use crate::subject::joints::JointSetting;
use crate::subject::layers::Layers;
use crate::subject::parts::{self, Hidden};
use crate::subject::section::Cut;

#[derive(Debug, Clone, Args)]
pub struct ReadOptions {
    /// Let models use textures and other files from below this folder, besides their own project; may be repeated
    #[arg(long = "allow-folder", value_name = "FOLDER", value_hint = ValueHint::DirPath, value_parser = folder)]
    pub allowed_folders: Vec<PathBuf>,
}

#[derive(Debug, Clone, Args)]
#[command(next_help_heading = "View options")]
pub struct ViewOptions {
    /// In cells; in square pixels for a PNG
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<Size>,
    /// The characters of the picture; auto is pixels in a browser whose terminal has them
    #[arg(long, default_value = "auto", value_parser = auto_or(Glyphs::ALL, Glyphs::name))]
    pub glyphs: Auto<Glyphs>,
    /// How many colours
    #[arg(long, default_value = "auto", value_parser = auto_or(ColorDepth::ALL, ColorDepth::name))]
    pub color: Auto<ColorDepth>,
    /// How finely cells are sampled [default: balanced]
    #[arg(long, value_parser = one_of(Quality::ALL, Quality::name))]
    pub quality: Option<Quality>,
    /// A cell's height over its width, in place of detection and the saved calibration
    #[arg(long, value_name = "R")]
    pub cell_aspect: Option<CellAspect>,
    /// What is drawn of the mesh [default: smooth]
    #[arg(long, value_parser = one_of(Shading::ALL, Shading::name))]
    pub shading: Option<Shading>,
    /// The style of lit surfaces [default: studio]
    #[arg(long, value_parser = one_of(Look::ALL, Look::name))]
    pub look: Option<Look>,
    /// Lines over the surface [default: none]
    #[arg(long, value_parser = one_of(Edges::ALL, Edges::name))]
    pub edges: Option<Edges>,
    /// Whether holes and creases are darkened [default: on]
    #[arg(long, value_name = "SWITCH", value_parser = PossibleValuesParser::new(["on", "off"]).map(|word| word == "on"))]
    pub cavity: Option<bool>,
    /// Cast shadows from the main light, also on the ground under the grid
    #[arg(long)]
    pub shadows: bool,
    /// Show the ground grid
    #[arg(long)]
    pub grid: bool,
    /// Show the directions of the axes
    #[arg(long)]
    pub axes: bool,
    /// Show the size along each axis
    #[arg(long)]
    pub dimensions: bool,
    /// Show the box around the model
    #[arg(long)]
    pub bounding_box: bool,
    /// Show the names of the parts
    #[arg(long)]
    pub labels: bool,
    /// Show defects, shells and overhangs, as `check` finds them
    #[arg(long)]
    pub check: bool,
    /// With --check, also show walls thinner than this, in millimetres, or in the units of a file that names none
    #[arg(long, value_name = "SIZE", requires = "check", value_parser = thickness)]
    pub min_wall: Option<f64>,
    /// Show only this part; may be repeated
    #[arg(long, value_name = "NAME")]
    pub only: Vec<String>,
    /// Hide this part; may be repeated
    #[arg(long, value_name = "NAME")]
    pub hide: Vec<String>,
    /// Keep what is below a plane: z=12.5 in the file's coordinates, or z=50%
    #[arg(long, value_name = "AXIS=VALUE")]
    pub section: Option<Cut>,
    /// The diameter of points, in eighths of a cell's width, or in pixels of a PNG [default: by their density]
    #[arg(long, value_name = "N", value_parser = within(0.1, 64.0))]
    pub point_size: Option<f32>,
    /// Colour by height, or by one of the attributes that `info` lists
    #[arg(long, value_name = "NAME")]
    pub color_by: Option<String>,
    /// The colours for --color-by [default: viridis], or for the distances of `diff`
    #[arg(long, value_name = "NAME")]
    pub color_map: Option<MapName>,
    /// The values at the ends of the colour map, the same for each file [default: each file's own]
    #[arg(long, value_name = "LOW:HIGH", allow_hyphen_values = true, value_parser = range)]
    pub color_range: Option<RangeInclusive<f64>>,
    /// Show G-code up to this layer, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub layer: Option<u32>,
    /// Show that layer alone
    #[arg(long, requires = "layer")]
    pub one_layer: bool,
    /// Inclusive keeps thin parts in a tiny pane [default: exact]
    #[arg(long, value_parser = one_of(Coverage::ALL, Coverage::name))]
    pub coverage: Option<Coverage>,
    /// Around the up axis [default: 30]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = within(f32::MIN, f32::MAX))]
    pub yaw: Option<f32>,
    /// Above the horizon [default: 20]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = within(-90.0, 90.0))]
    pub pitch: Option<f32>,
    /// The vertical field of view [default: 35]
    #[arg(long, value_name = "DEGREES", value_parser = within(0.1, 170.0))]
    pub fov: Option<f32>,
    /// From the eye to the centre, in model units [default: fitted]
    #[arg(long, value_name = "D", value_parser = within(1e-30, 1e30))]
    pub distance: Option<f32>,
    /// Which motions the fitted view leaves room for [default: turntable; view for `render` in up to 16 rows]
    #[arg(long, value_parser = one_of(Fit::ALL, Fit::name))]
    pub fit: Option<Fit>,
    /// Fit the view to everything, even a few stray points far from the rest
    #[arg(long)]
    pub fit_outliers: bool,
    /// How depth affects size [default: perspective]
    #[arg(long, value_parser = one_of(Projection::ALL, Projection::name))]
    pub projection: Option<Projection>,
    /// The axis that points up [default: the file's own, or the custom of its format]
    #[arg(long, allow_hyphen_values = true, value_parser = one_of(Up::ALL, Up::name))]
    pub up: Option<Up>,
    /// [default: the terminal's own]
    #[arg(long, value_name = "'#rrggbb'")]
    pub background: Option<Rgb>,
    /// Whether coarser copies stand in for large meshes [default: auto]
    #[arg(long, value_parser = one_of(Lod::ALL, Lod::name))]
    pub lod: Option<Lod>,
    /// The position in the animation
    #[arg(long, value_name = "SECONDS", value_parser = within(0.0, 1e9))]
    pub time: Option<f32>,
    /// Which animation: its name, or its number from 0 as `info` lists it
    #[arg(long, value_name = "NAME|N", default_value = "0")]
    pub clip: ClipChoice,
    /// Set a robot's joint, in degrees, or metres if it slides; may be repeated
    #[arg(long = "joint", value_name = "NAME=VALUE")]
    pub joints: Vec<JointSetting>,
    /// Send far fewer bytes, for slow links
    #[arg(long)]
    pub low_bandwidth: bool,
    #[command(flatten)]
    pub read: ReadOptions,
    /// The long names of those that are on the command line.
    #[arg(skip)]
    pub(super) given: Vec<String>,
}

impl ViewOptions {
    /// `detected`, with what was asked for instead. A named glyph set is kept to strictly.
    pub fn screen(&self, detected: Screen) -> Screen {
        detected
            .with_glyphs(self.glyphs.0.unwrap_or(detected.glyphs()))
            .with_fine_lines(detected.fine_lines() && self.glyphs.0.is_none())
            .with_color_depth(self.color.0.unwrap_or(detected.color_depth()))
            .with_cell_aspect(self.cell_aspect.unwrap_or(detected.cell_aspect()))
    }

    pub fn coloring(&self) -> Coloring {
        Coloring::new(self.color_by.as_deref(), self.color_map, self.color_range.clone(), self.up)
    }

    pub fn layers(&self) -> Layers {
        Layers { last: self.layer.map(|layer| layer as usize), is_alone: self.one_layer }
    }

    pub fn criteria(&self) -> Criteria {
        Criteria { up: self.up, min_wall: self.min_wall }
    }

    /// The first, if the model lacks the one that was asked for.
    pub fn clip_in(&self, model: &Model) -> usize {
        self.clip.number_in(model).unwrap_or(0)
    }

    /// For a comparison, in which a map alone is for the distances and not for heights.
    pub fn without_lone_color_map(&self) -> Self {
        Self { color_map: self.color_map.filter(|_| self.color_by.is_some()), ..self.clone() }
    }

    pub fn names_parts(&self) -> bool {
        !self.only.is_empty() || !self.hide.is_empty()
    }

    pub fn hidden(&self, model: &Model) -> Hidden {
        Hidden::by_names(model, &self.only, &self.hide)
    }

    /// What `--only` and `--hide` leave of a model.
    pub fn shown(&self, model: &Model) -> Model {
        self.hidden(model).apply(model)
    }

    /// A model as a check or a comparison takes it: with the parts, layers and pose that were asked for.
    pub fn inspected(&self, model: &Model) -> Model {
        let model = self.layers().apply(&self.shown(model));
        self.joints.iter().fold(self.at_time(&model), |model, joint| joint.pose(&model))
    }

    /// At rest, unless `--clip` or `--time` was given.
    pub fn at_time(&self, model: &Model) -> Model {
        match self.given.iter().any(|name| name == "clip" || name == "time") {
            true => model.at_time(self.clip_in(model), self.time.unwrap_or(0.0)),
            false => model.clone(),
        }
    }

    /// The first joint or part that is named and that a model lacks.
    pub fn mistake_for(&self, model: &Model) -> Option<String> {
        let of_joints = self.joints.iter().find_map(|joint| joint.mistake_for(model));
        of_joints.or_else(|| parts::mistake_for(model, self.only.iter().chain(&self.hide)))
    }

    /// Sets the camera options that were given.
    pub fn aim(&self, view: &mut Viewport3D) {
        view.set_fits_outliers(self.fit_outliers);
        let camera = view.camera_mut();
        camera.set_fit(self.fit.unwrap_or(camera.fit()));
        let radians = |degrees: Option<f32>, otherwise| degrees.map_or(otherwise, f32::to_radians);
        camera.set_angles(radians(self.yaw, camera.yaw()), radians(self.pitch, camera.pitch()));
        camera.set_fov(radians(self.fov, camera.fov()));
        if let Some(distance) = self.distance {
            camera.set_distance(distance);
        }
    }
}
