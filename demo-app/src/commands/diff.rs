//! `viewport3d diff`: how far two models lie from each other, in numbers or in a picture.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, ensure};
use ratatui_viewport3d::{Comparison, Inspector, Model, Object, TerminalProfile, Unit};
use serde_json::json;

use super::output::{Status, print};
use super::picture::Destination;
use super::{input, scene};
use crate::catalog::Entry;
use crate::cli::{DiffOptions, UsageError, ViewOptions};
use crate::difference::{self, Difference};
use crate::figure::Figure;
use crate::subject::Subject;

/// The older model and the newer.
pub struct Pair {
    pub entries: [Entry; 2],
    pub before: Subject,
    after: Subject,
}

/// If nothing else is asked for and there is a terminal, `browse` shows the two.
pub fn run(diff: &DiffOptions, options: &ViewOptions, browse: impl FnOnce(Pair) -> Result<()>) -> Result<Status> {
    let dash = Path::new("-");
    ensure!(
        diff.before != dash || diff.after != dash,
        UsageError("only one model can come from standard input".into())
    );
    ensure!(!diff.json || diff.output.as_deref() != Some(dash), UsageError("--json and --output - both print".into()));
    ensure!(!options.check, UsageError("--check is for one model".into()));
    let destination = diff.output.as_deref().map(|output| Destination::new(Some(output), None, options)).transpose()?;
    let pair = Pair::load(diff, options)?;
    let status =
        |comparison: &Comparison| if diff.exit_code && !comparison.identical { Status::Found } else { Status::Success };
    if !diff.json && destination.is_none() && io::stdout().is_terminal() {
        let status = if diff.exit_code { status(&pair.compare(options)?) } else { Status::Success };
        return browse(pair).map(|()| status);
    }

    if let Some(destination) = &destination {
        destination.spare(&diff.before, &pair.before.model)?;
        destination.spare(&diff.after, &pair.after.model)?;
    }
    let comparison = pair.compare(options)?;
    if let Some(destination) = &destination {
        destination.write(pair.figure(&comparison, diff.side_by_side, options)?, options)?;
    }
    if diff.json {
        let report = json!({
            "identical": comparison.identical,
            "max_distance": comparison.max_distance,
            "mean_distance": comparison.mean_distance,
            "farthest_point": (!comparison.identical).then_some(comparison.farthest_point),
            "unit": pair.after.model.unit().map(Unit::name),
        });
        print(format!("{report:#}\n"))?;
    } else if destination.is_none() {
        print(difference::summary(&comparison, pair.after.units()) + "\n")?;
    }
    Ok(status(&comparison))
}

impl Pair {
    fn load(diff: &DiffOptions, options: &ViewOptions) -> Result<Self> {
        let entries = [input::entry(&diff.before)?, input::entry(&diff.after)?];
        let (before, after) = rayon::join(
            || input::load_entry(&diff.before, &entries[0]),
            || input::load_entry(&diff.after, &entries[1]),
        );
        let (before, after) = (before?, after?);
        // A part may be in only one of them.
        scene::verify(&after.model, options).or_else(|error| scene::verify(&before.model, options).or(Err(error)))?;
        Ok(Self { entries, before, after })
    }

    fn compare(&self, options: &ViewOptions) -> Result<Comparison> {
        Ok(Inspector::new().compare(&options.shown(&self.before.model), &options.shown(&self.after.model))?)
    }

    fn figure(&self, comparison: &Comparison, is_side_by_side: bool, options: &ViewOptions) -> Result<Figure> {
        let (screen, after) = (TerminalProfile::without_query().screen(), &self.after);
        let own_colors = options.without_lone_color_map();
        let (mut newer, newer_id) = scene::viewport(&after.model, after, &own_colors, screen)?;
        let mut figure = if is_side_by_side {
            let (mut older, older_id) =
                scene::viewport(&self.before.model.centered_like(&after.model), after, &own_colors, screen)?;
            difference::fit_alike([(&mut older, older_id), (&mut newer, newer_id)]);
            let titles = difference::titles(&self.entries[0].name, &self.entries[1].name).into();
            Figure { views: vec![older, newer.clone()], titles, ..Figure::of(newer, Model::default()) }
        } else {
            let (difference, scene) = (Difference::new(comparison.clone(), options.color_map), newer.scene_mut());
            let group = scene.add(Object::default());
            scene.set_visible(newer_id, false);
            difference.add_to(scene, group, after);
            Figure::of(newer, difference.after)
        };
        figure.caption = difference::summary(comparison, after.units());
        Ok(figure)
    }
}
