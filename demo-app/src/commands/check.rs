//! `viewport3d check`: whether models are sound, and where they are not.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ratatui_viewport3d::Inspector;
use ratatui_viewport3d::inspect::{Defect, Report};
use ratatui_viewport3d::model::Unit;
use serde_json::{Value, json};

use super::input;
use super::kit::Kit;
use super::output::{Status, complain, print, table};
use crate::cli::ReadOptions;
use crate::subject::findings::Criteria;
use crate::subject::units::Units;
use crate::subject::{Subject, findings};
use crate::text::{self, count, printable};

/// A scan may have thousands. The counts tell of all, and the browser goes to each.
const MOST_IN_TEXT: usize = 10;
const MOST_IN_JSON: usize = 1000;
/// The keys that add up over several models.
const COUNTS: [&str; 8] = [
    "open_edges",
    "holes",
    "non_manifold_edges",
    "misoriented_edges",
    "degenerate_triangles",
    "self_intersections",
    "empty_shells",
    "shells",
];

/// What is found in one file.
struct Verdict {
    status: Status,
    json: Value,
    text: String,
}

/// A file that cannot be read does not keep the others from being checked.
pub fn run(files: &[PathBuf], as_json: bool, criteria: Criteria, options: &ReadOptions) -> Result<Status> {
    let mut status = Status::Success;
    for (number, file) in files.iter().enumerate() {
        let verdict = check(file, criteria, options).unwrap_or_else(|error| Verdict::unread(&name(file), &error));
        let text = match as_json {
            true => format!("{}\n", verdict.json),
            false if verdict.text.is_empty() => String::new(),
            false => "\n".repeat(number.min(1)) + &verdict.text,
        };
        status = status.max(verdict.status).max(print(text)?);
    }
    Ok(status)
}

fn check(file: &Path, criteria: Criteria, options: &ReadOptions) -> Result<Verdict> {
    let entry = input::entry(file)?;
    let reader = input::reader_for(file, options)?;
    let Some(mut kit) = Kit::open(file, &entry, &reader).filter(|kit| kit.models.len() > 1) else {
        let subject = Subject::new(input::load_entry(file, &entry, &reader)?);
        return Verdict::of(&name(file), &subject, criteria).with_context(|| name(file));
    };
    let mut verdicts = Vec::new();
    for (_, path) in kit.models.clone() {
        if !kit.is_covered(&path) {
            let name = name(&file.join(&path));
            let verdict = kit.load(&path).and_then(|subject| Verdict::of(&name, &subject, criteria));
            verdicts.push(verdict.unwrap_or_else(|error| Verdict::unread(&name, &error.context(name.clone()))));
        }
    }
    Ok(Verdict::of_all(&name(file), verdicts))
}

impl Verdict {
    fn of(name: &str, subject: &Subject, criteria: Criteria) -> Result<Self> {
        let report = criteria.check(Inspector::new(), &subject.model)?;
        let status = match report.is_sound() {
            true => Status::Success,
            false if findings::is_incomplete(&report) => Status::Failure,
            false => Status::Found,
        };
        Ok(Self { status, json: to_json(name, subject, &report), text: to_text(name, subject, &report) })
    }

    fn unread(name: &str, error: &anyhow::Error) -> Self {
        complain(&format!("viewport3d: {}", text::error(error)));
        let json = json!({ "file": name, "error": text::error(error) });
        Self { status: Status::Failure, json, text: String::new() }
    }

    /// For a zip file. As within any one file, a defect outranks what could not be read.
    fn of_all(name: &str, mut models: Vec<Self>) -> Self {
        let count_of = |status: Status| models.iter().filter(|model| model.status == status).count();
        let (status, summary) = match [Status::Found, Status::Failure].map(count_of) {
            [0, 0] => (Status::Success, "sound".to_owned()),
            [0, unread] => (Status::Failure, format!("{unread} of {} could not be checked whole", models.len())),
            [found, _] => (Status::Found, format!("{found} of {} not sound", models.len())),
        };
        let sections = models.iter().filter(|model| !model.text.is_empty()).map(|model| format!("{}\n", model.text));
        let text = format!("{}{name}: {summary}\n", sections.collect::<String>());
        let json = totals(name, models.iter_mut().map(|model| model.json.take()).collect());
        Self { status, json, text }
    }
}

/// The same keys for several models together, with each one's own under `models`.
fn totals(name: &str, models: Vec<Value>) -> Value {
    let values = |key: &'static str| models.iter().map(move |model| &model[key]);
    let mut json = json!({
        "file": name,
        "sound": values("sound").all(|value| value == true),
        "watertight": values("watertight").all(|value| value == true),
        "inside_out": values("inside_out").any(|value| value == true),
    });
    for key in COUNTS {
        json[key] = values(key).filter_map(Value::as_u64).sum::<u64>().into();
    }
    json["thin_walls"] = values("thin_walls").filter_map(Value::as_u64).reduce(|sum, more| sum + more).into();
    // These cannot be added up, and are the main model's.
    for key in ["overhang_area", "unit", "size", "defects"] {
        json[key] = models[0][key].clone();
    }
    for key in ["omissions", "warnings"] {
        let of_model = |model: &Value| {
            let own = model[key].as_array().into_iter().flatten().filter_map(Value::as_str);
            let named = own.map(|text| format!("{}: {text}", model["file"].as_str().unwrap_or_default()));
            named.chain(model["error"].as_str().map(str::to_owned)).collect::<Vec<_>>()
        };
        json[key] = models.iter().flat_map(of_model).collect();
    }
    json["models"] = models.into();
    json
}

fn name(file: &Path) -> String {
    printable(&file.to_string_lossy())
}

fn to_json(name: &str, subject: &Subject, report: &Report) -> Value {
    let defect = |defect: &Defect| json!({ "kind": defect.kind.name(), "count": defect.count, "holes": defect.holes, "center": defect.center, "size": defect.size, "thickness": defect.thickness, "thinnest_point": defect.thinnest_point });
    json!({
        "file": name,
        "sound": report.is_sound(),
        "watertight": report.watertight,
        "open_edges": report.open_edges,
        "holes": report.holes,
        "non_manifold_edges": report.non_manifold_edges,
        "misoriented_edges": report.misoriented_edges,
        "degenerate_triangles": report.degenerate_triangles,
        "inside_out": report.inside_out,
        "self_intersections": report.self_intersections,
        "empty_shells": report.empty_shells,
        "thin_walls": report.thin_walls,
        "shells": report.shells,
        "overhang_area": report.overhang_area,
        "unit": subject.model.unit().map(Unit::name),
        "size": subject.size(),
        "defects": report.defects().iter().take(MOST_IN_JSON).map(defect).collect::<Vec<_>>(),
        "omissions": report.omissions(),
        "warnings": subject.warnings(),
    })
}

fn to_text(name: &str, subject: &Subject, report: &Report) -> String {
    let units = Units::of_check(subject.model.unit());
    let mut rows = vec![("size".to_owned(), units.lengths(subject.size(), " x ", 6))];
    rows.extend(subject.model.unit().is_none().then(|| ("unit".into(), "not in the file; slicers take mm".into())));
    rows.extend(findings::rows(report, units).into_iter().map(|(name, value, _)| (name.to_lowercase(), value)));
    let listed = report.defects().iter().take(MOST_IN_TEXT).zip(1..);
    rows.extend(listed.map(|(defect, number)| (format!("#{number}"), findings::describe(defect, units))));
    let more = report.defects().len().checked_sub(MOST_IN_TEXT).filter(|&more| more > 0);
    rows.extend(more.map(|more| ("and".into(), format!("{} more", count(more)))));
    rows.extend(report.omissions().iter().map(|omission| ("not checked".into(), omission.clone())));
    let warnings = subject.warnings().into_iter().filter(|warning| !report.omissions().contains(warning));
    rows.extend(warnings.map(|warning| ("warning".into(), warning.clone())));
    let indented: String = table(&rows).lines().map(|line| format!("  {line}\n")).collect();
    format!("{name}: {}\n{indented}", findings::verdict(report))
}
