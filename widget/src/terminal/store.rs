//! The per-user file of calibrations, which every app that embeds the widget shares.

use std::error::Error;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::{fmt, io};

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, value};

use super::safe_write::replace_file;
use crate::basics::text::printable;
use crate::screen::aspect::CellAspect;
use crate::screen::{Glyphs, Seams};

const VERSION: i64 = 1;

/// Why the file of calibrations could not be read or written. It is never changed in that case.
///
/// ```no_run
/// # use ratatui_viewport3d::TerminalProfile;
/// if let Some(error) = TerminalProfile::without_query().calibration_error() {
///     eprintln!("no saved calibration is used: {error}");
/// }
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CalibrationFileError {
    path: PathBuf,
    cause: String,
}

impl CalibrationFileError {
    pub(super) fn new(path: &Path, cause: impl fmt::Display) -> Self {
        Self { path: path.to_owned(), cause: printable(&cause.to_string()) }
    }

    /// The file.
    #[must_use]
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl fmt::Display for CalibrationFileError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", printable(&self.path.to_string_lossy()), self.cause)
    }
}

impl Error for CalibrationFileError {}

/// One `[[terminal]]` table.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Record {
    pub name: String,
    /// What the environment called the terminal, for programs that send no query.
    pub environment_name: String,
    pub cell_size: Option<[u16; 2]>,
    pub cell_aspect: CellAspect,
    /// `None` leaves the choice to each app. So does a set that this version does not know.
    pub glyphs: Option<Glyphs>,
    pub seams: Seams,
}

pub(super) fn default_path() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("ratatui-viewport3d").join("calibration.toml"))
}

/// The records, oldest first. A missing file has none.
pub(super) fn read(path: &Path) -> Result<Vec<Record>, CalibrationFileError> {
    open(path).map(|(_, records)| records)
}

fn open(path: &Path) -> Result<(DocumentMut, Vec<Record>), CalibrationFileError> {
    let damaged =
        |cause: &str| CalibrationFileError::new(path, format_args!("the file is damaged ({cause}); mend or delete it"));
    let text = match fs::read_to_string(path) {
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => String::new(),
        other => other.map_err(|error| CalibrationFileError::new(path, &error))?,
    };
    let text = if text.trim().is_empty() { format!("version = {VERSION}\n") } else { text };
    let document: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| {
        let line =
            error.span().map_or(1, |span| 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count());
        damaged(&format!("line {line}: {}", error.message()))
    })?;
    match document.get("version").and_then(Item::as_integer) {
        Some(VERSION) => {}
        Some(newer) if newer > VERSION => {
            return Err(CalibrationFileError::new(
                path,
                format_args!("version {newer} is newer than this program reads"),
            ));
        }
        _ => return Err(damaged("it has no valid version")),
    }
    let tables = document
        .get("terminal")
        .map(|item| item.as_array_of_tables().ok_or_else(|| damaged("terminal is not a list of tables")))
        .transpose()?;
    let records: Option<Vec<Record>> = tables.into_iter().flatten().map(record).collect();
    let records = records.ok_or_else(|| damaged("a terminal has no valid name, cell_size or cell_aspect"))?;
    Ok((document, records))
}

fn record(table: &Table) -> Option<Record> {
    let text = |key: &str| table.get(key).and_then(Item::as_str);
    let ratio =
        table.get("cell_aspect").and_then(|item| item.as_float().or(item.as_integer().map(|whole| whole as f64)))?;
    let size = |item: &Item| {
        let (width, height) = item.as_str()?.split_once('x')?;
        Some([width.parse().ok()?, height.parse().ok()?])
    };
    Some(Record {
        name: text("name")?.to_owned(),
        environment_name: text("environment").unwrap_or_default().to_owned(),
        cell_size: table.get("cell_size").map_or(Some(None), |item| size(item).map(Some))?,
        cell_aspect: CellAspect::from_height_over_width(ratio as f32).ok()?,
        glyphs: text("glyphs").and_then(|name| name.parse().ok()),
        seams: text("seams").and_then(|name| name.parse().ok()).unwrap_or_default(),
    })
}

/// Adds or updates one record, and returns all. Other records, unknown keys and comments stay.
pub(super) fn save(path: &Path, new: &Record) -> Result<Vec<Record>, CalibrationFileError> {
    let failed = |error: io::Error| CalibrationFileError::new(path, format_args!("cannot be saved: {error}"));
    fs::create_dir_all(path.parent().unwrap_or(Path::new("."))).map_err(failed)?;
    // The file itself is replaced by each save, so the lock is on another.
    let lock = File::create(path.with_extension("lock")).map_err(failed)?;
    lock.lock().map_err(failed)?;

    let (mut document, mut records) = open(path)?;
    let tables = document.entry("terminal").or_insert(ArrayOfTables::new().into());
    let tables = tables
        .as_array_of_tables_mut()
        .ok_or_else(|| CalibrationFileError::new(path, "terminal is not a list of tables"))?;
    let place =
        records.iter().position(|old| (&old.name, old.cell_size) == (&new.name, new.cell_size)).unwrap_or_else(|| {
            tables.push(Table::new());
            records.push(new.clone());
            records.len() - 1
        });
    records[place] = new.clone();
    tables.iter_mut().skip(place).take(1).for_each(|table| fill(table, new));

    replace_file(path, document.to_string()).map_err(failed)?;
    Ok(records)
}

fn fill(table: &mut Table, record: &Record) {
    table["name"] = value(&record.name);
    table["environment"] = value(&record.environment_name);
    if let Some([width, height]) = record.cell_size {
        table["cell_size"] = value(format!("{width}x{height}"));
    }
    table["cell_aspect"] = value((f64::from(record.cell_aspect.height_over_width()) * 1e5).round() / 1e5);
    if let Some(glyphs) = record.glyphs {
        table["glyphs"] = value(glyphs.name());
    }
    match record.seams {
        Seams::None => _ = table.remove("seams"),
        seams => table["seams"] = value(seams.name()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn record(name: &str, ratio: f32) -> Record {
        let cell_aspect = CellAspect::from_height_over_width(ratio).unwrap();
        Record {
            name: name.into(),
            environment_name: "xterm".into(),
            cell_size: Some([8, 17]),
            cell_aspect,
            glyphs: Some(Glyphs::Octant),
            seams: Seams::None,
        }
    }

    /// Version 1, which every later release must open.
    const VERSION_1: &str = "# mine\nversion = 1\nextra = true\n\n[[terminal]]\nname = \"foot\"\nenvironment = \"xterm\"\n\
                             cell_size = \"8x17\"\ncell_aspect = 2.125\nglyphs = \"octant\"\nfuture = 3\n";

    #[test]
    fn version_1_opens_and_keeps_what_it_does_not_know() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("calibration.toml");
        fs::write(&path, VERSION_1).unwrap();
        assert_eq!(read(&path), Ok(vec![record("foot", 2.125)]));
        save(&path, &record("foot", 2.3)).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), VERSION_1.replace("2.125", "2.3"));
    }

    #[test]
    fn damaged_and_newer_files_are_reported_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("calibration.toml");
        for (text, word) in [
            ("version = [", "damaged"),
            ("version = 2", "newer"),
            ("a = 1", "version"),
            (&VERSION_1.replace("2.125", "9"), "cell_aspect"),
        ] {
            fs::write(&path, text).unwrap();
            assert!(save(&path, &record("foot", 2.0)).unwrap_err().to_string().contains(word), "{text}");
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }

    #[test]
    fn a_failure_of_the_system_is_told_once() {
        let folder = tempfile::tempdir().unwrap();
        let error = read(folder.path()).unwrap_err();
        let cause = fs::read_to_string(folder.path()).unwrap_err();
        assert!(error.to_string().ends_with(&cause.to_string()) && error.source().is_none(), "{error}");
    }

    #[test]
    fn saves_at_the_same_time_all_survive() {
        let folder = tempfile::tempdir().unwrap();
        let path = &folder.path().join("new/calibration.toml");
        std::thread::scope(|scope| {
            for number in 0..12 {
                scope.spawn(move || save(path, &record(&format!("terminal {number}"), 2.0)).unwrap());
            }
        });
        assert_eq!(read(path).unwrap().len(), 12);
    }

    #[cfg(unix)]
    #[test]
    fn a_save_keeps_the_mode_and_a_dangling_link() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("calibration.toml");
        let real = folder.path().join("real.toml");
        symlink(&real, &link).unwrap();
        save(&link, &record("foot", 2.0)).unwrap();
        fs::set_permissions(&real, PermissionsExt::from_mode(0o664)).unwrap();
        save(&link, &record("kitty", 2.0)).unwrap();
        assert!(link.is_symlink());
        assert_eq!((read(&real).unwrap().len(), real.metadata().unwrap().permissions().mode() & 0o777), (2, 0o664));
    }

    #[test]
    fn a_folder_that_cannot_be_made_costs_only_the_saving() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let path = file.path().join("calibration.toml");
        assert_eq!(read(&path), Ok(Vec::new()));
        assert!(save(&path, &record("foot", 2.0)).unwrap_err().to_string().contains("cannot be saved"));
    }
}
