//! The settings that persist between runs.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use ratatui_viewport3d::camera::Projection;
use ratatui_viewport3d::viewport::{Coverage, Edges, Look};
use ratatui_viewport3d::{Lod, Quality, Shading, Viewport3D};
use toml_edit::{DocumentMut, Item, value};

use super::catalog::Sort;
use super::converters::Converters;
use crate::cli::ViewOptions;

const VERSION: i64 = 1;

/// Declares the settings, each stored under its own name as a TOML string or boolean.
macro_rules! settings {
    ($($name:ident: $type:ty = $default:expr,)+) => {
        #[derive(Debug, Clone, Copy, PartialEq)]
        pub struct Settings {
            $(pub $name: $type,)+
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($name: $default,)+ }
            }
        }

        impl Settings {
            /// A value that this version does not know leaves the default.
            fn from_document(document: &DocumentMut) -> Self {
                Self { $($name: word(document.get(stringify!($name))).and_then(|word| word.parse().ok()).unwrap_or($default),)+ }
            }

            fn write_changes(&self, before: &Self, document: &mut DocumentMut) {
                $(if self.$name != before.$name {
                    let word = self.$name.to_string();
                    document[stringify!($name)] = word.parse::<bool>().map_or_else(|_| value(word), value);
                })+
            }
        }
    };
}

settings! {
    shading: Shading = Shading::Smooth,
    look: Look = Look::Studio,
    edges: Edges = Edges::None,
    quality: Quality = Quality::Balanced,
    coverage: Coverage = Coverage::Exact,
    lod: Lod = Lod::Auto,
    projection: Projection = Projection::Perspective,
    occlusion: bool = true,
    shadows: bool = false,
    low_bandwidth: bool = false,
    grid: bool = false,
    axes: bool = false,
    bounding_box: bool = false,
    dimensions: bool = false,
    labels: bool = false,
    list: bool = true,
    stats: bool = true,
    keep_camera: bool = false,
    spin: bool = true,
    sort: Sort = Sort::Name,
    all_files: bool = false,
    calibration_suggested: bool = false,
}

fn word(item: Option<&Item>) -> Option<String> {
    item?.as_str().map(str::to_owned).or(item?.as_bool().map(|flag| flag.to_string()))
}

impl Settings {
    /// With the options that were given on the command line in place of their settings.
    pub fn overridden(self, options: &ViewOptions) -> Self {
        Self {
            shading: options.shading.unwrap_or(self.shading),
            look: options.look.unwrap_or(self.look),
            edges: options.edges.unwrap_or(self.edges),
            quality: options.quality.unwrap_or(self.quality),
            coverage: options.coverage.unwrap_or(self.coverage),
            lod: options.lod.unwrap_or(self.lod),
            projection: options.projection.unwrap_or(self.projection),
            occlusion: options.cavity.unwrap_or(self.occlusion),
            shadows: options.shadows || self.shadows,
            grid: options.grid || self.grid,
            axes: options.axes || self.axes,
            bounding_box: options.bounding_box || self.bounding_box,
            dimensions: options.dimensions || self.dimensions,
            labels: options.labels || self.labels,
            low_bandwidth: options.low_bandwidth || self.low_bandwidth,
            ..self
        }
    }

    /// Sets how `view` draws its model.
    pub fn style(&self, view: &mut Viewport3D) {
        view.set_shading(self.shading);
        view.set_look(self.look);
        view.set_edges(self.edges);
        view.set_quality(self.quality);
        view.set_coverage(self.coverage);
        view.set_lod(self.lod);
        view.set_occlusion(self.occlusion);
        view.set_shadows(self.shadows);
        view.camera_mut().set_projection(self.projection);
    }

    /// Only what [`Self::style`] reads, so that another change does not make a picture stale.
    pub fn of_style(&self) -> Self {
        let Self { shading, look, edges, quality, coverage, lod, occlusion, shadows, projection, .. } = *self;
        Self { shading, look, edges, quality, coverage, lod, occlusion, shadows, projection, ..Self::default() }
    }

    /// With all that changes the picture as it is at first.
    pub fn with_default_style(self) -> Self {
        let Self { low_bandwidth, list, stats, keep_camera, spin, sort, all_files, calibration_suggested, .. } = self;
        Self {
            low_bandwidth,
            list,
            stats,
            keep_camera,
            spin,
            sort,
            all_files,
            calibration_suggested,
            ..Self::default()
        }
    }

    /// Sets what is drawn around the model.
    pub fn set_guides(&self, view: &mut Viewport3D) {
        view.set_grid(self.grid);
        view.set_axes(self.axes);
        view.set_bounding_box(self.bounding_box);
        view.set_dimensions(self.dimensions);
    }

    /// Stores what differs from `before`. So options of one run stay out of the file, and two
    /// programs do not undo each other's changes.
    pub fn save_changes(&self, before: &Self, path: &Path) -> Result<()> {
        let failed = || format!("{} cannot be saved", path.display());
        // The file itself is replaced by each save, so the lock is on another.
        let lock =
            fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| File::create(path.with_extension("lock")));
        let _lock = lock.and_then(|lock| lock.lock().map(|()| lock)).with_context(failed)?;
        let mut document = open(path)?;
        self.write_changes(before, &mut document);
        ratatui_viewport3d::terminal::replace_file(path, document.to_string()).with_context(failed)
    }
}

pub fn default_path() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("viewport3d").join("settings.toml"))
}

/// The settings in a file, and the converters that it names.
pub fn load(path: &Path) -> Result<(Settings, Converters)> {
    open(path).map(|document| (Settings::from_document(&document), Converters::from_settings(&document, path)))
}

/// Those that the user's settings name.
pub fn converters() -> Result<Converters> {
    let path = default_path().context("there is no folder for settings")?;
    load(&path).map(|(_, converters)| converters)
}

fn open(path: &Path) -> Result<DocumentMut> {
    let text = path.exists().then(|| fs::read_to_string(path)).transpose();
    let text =
        text.with_context(|| format!("{} cannot be read", path.display()))?.filter(|text| !text.trim().is_empty());
    let text = text.unwrap_or_else(|| format!("version = {VERSION}\n"));
    let document: DocumentMut = text.parse().ok().unwrap_or_default();
    match document.get("version").and_then(Item::as_integer) {
        Some(VERSION) => Ok(document),
        Some(newer) if newer > VERSION => bail!("{} is from a newer version, and is left alone", path.display()),
        _ => bail!("{} is damaged, and is left alone: mend or delete it", path.display()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Version 1, which every later release must open.
    const VERSION_1: &str = "version = 1\nshading = \"flat\"\nlook = \"x-ray\"\nedges = \"outlines\"\nquality = \"best\"\n\
        coverage = \"inclusive\"\nlod = \"off\"\nprojection = \"orthographic\"\nocclusion = false\nlow_bandwidth = true\n\
        grid = true\naxes = true\nbounding_box = true\nlist = false\nstats = false\nkeep_camera = true\nsort = \"size\"\n\
        calibration_suggested = true\n";

    /// The keys that 0.1.1 added to it.
    const LATER_KEYS: &str = "version = 1\nshadows = true\ndimensions = true\nlabels = true\nall_files = true\n";

    #[test]
    fn version_1_opens_whole() {
        for text in [VERSION_1, LATER_KEYS] {
            let folder = tempfile::tempdir().unwrap();
            let old = folder.path().join("old.toml");
            let new = folder.path().join("new.toml");
            std::fs::write(&old, text).unwrap();
            load(&old).unwrap().0.save_changes(&Settings::default(), &new).unwrap();
            assert_eq!(std::fs::read_to_string(new).unwrap(), text);
        }
    }

    #[test]
    fn saves_at_the_same_moment_all_survive() {
        let changes: [fn(&mut Settings) -> &mut bool; 4] =
            [|it| &mut it.grid, |it| &mut it.axes, |it| &mut it.shadows, |it| &mut it.labels];
        for _ in 0..10 {
            let folder = tempfile::tempdir().unwrap();
            let path = &folder.path().join("new/settings.toml");
            std::thread::scope(|scope| {
                for change in changes {
                    let mut changed = Settings::default();
                    *change(&mut changed) = true;
                    scope.spawn(move || changed.save_changes(&Settings::default(), path).unwrap());
                }
            });
            let mut saved = load(path).unwrap().0;
            assert_eq!(changes.map(|change| *change(&mut saved)), [true; 4]);
        }
    }

    #[test]
    fn unknown_keys_survive_and_bad_files_are_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("settings.toml");
        let changed = Settings { grid: true, ..Settings::default() };
        for (before, after) in [
            ("version = 1\nx = 2\n", "version = 1\nx = 2\ngrid = true\n"),
            ("version = 2", "version = 2"),
            ("[[", "[["),
        ] {
            std::fs::write(&file, before).unwrap();
            assert_eq!(changed.save_changes(&Settings::default(), &file).is_ok(), before != after);
            assert_eq!(std::fs::read_to_string(&file).unwrap(), after);
        }
    }
}
