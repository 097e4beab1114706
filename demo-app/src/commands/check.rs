//! `viewport3d check`: whether models are sound, and where they are not.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ratatui_viewport3d::{Defect, Inspector, Report, Unit, Up};
use serde_json::{Value, json};

use super::input;
use super::output::{Status, complain, print, table};
use crate::findings;
use crate::subject::Subject;
use crate::text::{self, count, printable};
use crate::units::Units;

/// A scan may have thousands. The counts tell of all, and the browser goes to each.
const MOST_IN_TEXT: usize = 10;
const MOST_IN_JSON: usize = 1000;

/// A file that cannot be read does not keep the others from being checked.
pub fn run(files: &[PathBuf], as_json: bool, up: Option<Up>) -> Result<Status> {
    let mut status = Status::Success;
    for (number, file) in files.iter().enumerate() {
        let (text, own) = match check(file, up) {
            Ok((subject, report)) => {
                let text = match as_json {
                    true => format!("{}\n", to_json(file, &subject, &report)),
                    false => "\n".repeat(number.min(1)) + &to_text(file, &subject, &report),
                };
                (text, if report.is_sound() { Status::Success } else { Status::Found })
            }
            Err(error) => {
                complain(&format!("viewport3d: {}", text::error(&error)));
                let line = json!({ "file": name(file), "error": text::error(&error) });
                (if as_json { format!("{line}\n") } else { String::new() }, Status::Failure)
            }
        };
        status = status.max(own).max(print(text)?);
    }
    Ok(status)
}

fn check(file: &Path, up: Option<Up>) -> Result<(Subject, Report)> {
    let subject = input::load(file)?;
    let report = Inspector::new().with_up(up).check(&subject.model).with_context(|| name(file))?;
    Ok((subject, report))
}

fn name(file: &Path) -> String {
    printable(&file.to_string_lossy())
}

fn to_json(file: &Path, subject: &Subject, report: &Report) -> Value {
    let defect = |defect: &Defect| json!({ "kind": defect.kind.name(), "count": defect.count, "holes": defect.holes, "center": defect.center, "size": defect.size });
    json!({
        "file": name(file),
        "sound": report.is_sound(),
        "watertight": report.watertight,
        "open_edges": report.open_edges,
        "holes": report.holes,
        "non_manifold_edges": report.non_manifold_edges,
        "misoriented_edges": report.misoriented_edges,
        "degenerate_triangles": report.degenerate_triangles,
        "inside_out": report.inside_out,
        "shells": report.shells,
        "overhang_area": report.overhang_area,
        "unit": subject.model.unit().map(Unit::name),
        "size": subject.size(),
        "defects": report.defects().iter().take(MOST_IN_JSON).map(defect).collect::<Vec<_>>(),
        "warnings": subject.model.warnings(),
    })
}

fn to_text(file: &Path, subject: &Subject, report: &Report) -> String {
    let units = Units::millimeters(subject.model.unit());
    let mut rows = vec![("size".to_owned(), units.lengths(subject.size(), " x ", 6))];
    rows.extend(findings::rows(report, units).into_iter().map(|(name, value, _)| (name.to_lowercase(), value)));
    let listed = report.defects().iter().take(MOST_IN_TEXT).zip(1..);
    rows.extend(listed.map(|(defect, number)| (format!("#{number}"), findings::describe(defect, units))));
    let more = report.defects().len().checked_sub(MOST_IN_TEXT).filter(|&more| more > 0);
    rows.extend(more.map(|more| ("and".into(), format!("{} more", count(more)))));
    rows.extend(subject.model.warnings().iter().map(|warning| ("warning".into(), warning.clone())));
    let indented: String = table(&rows).lines().map(|line| format!("  {line}\n")).collect();
    format!("{}: {}\n{indented}", name(file), findings::verdict(report))
}
