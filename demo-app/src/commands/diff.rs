//! `viewport3d diff`: how far two models lie from each other, in numbers or in a picture.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use ratatui_viewport3d::inspect::Comparison;
use ratatui_viewport3d::model::Unit;
use ratatui_viewport3d::{Model, Object, TerminalProfile};
use serde_json::{Value, json};

use super::output::{Status, complain, print};
pub use super::pairs::Pair;
use super::pairs::{Named, Outcome, Pairs};
use super::picture::Destination;
use super::scene;
use crate::cli::{DiffOptions, UsageError, ViewOptions};
use crate::figure::Figure;
use crate::subject::difference::{self, Difference};

const NOTHING_TO_SHOW: &str = "the zip files have no model of the same name that can be shown";

/// If nothing else is asked for and there is a terminal, `browse` shows the two.
pub fn run(diff: &DiffOptions, options: &ViewOptions, browse: impl FnOnce(Pair) -> Result<()>) -> Result<Status> {
    let is_browsed = !diff.json && diff.output.is_none() && io::stdout().is_terminal();
    verify_usage(diff, options, is_browsed)?;
    let destination = diff.output.as_deref().map(|output| Destination::new(Some(output), None, options)).transpose()?;
    let mut pairs = Pairs::load(diff, options)?;
    if let Some((destination, (pair, _))) = destination.as_ref().zip(pairs.shown.as_ref()) {
        destination.spare(&diff.before, &pair.before.model)?;
        destination.spare(&diff.after, &pair.after.model)?;
    }
    // The browser compares by itself, and shows its progress.
    if let Some((pair, comparison @ None)) = pairs.shown.as_mut().filter(|_| !is_browsed || diff.exit_code) {
        *comparison = Some(pair.compare(options)?);
    }
    let status = match pairs.differ() {
        true if diff.exit_code => Status::Found,
        _ if !pairs.omissions.is_empty() => Status::Failure,
        _ => Status::Success,
    };
    if let Some((pair, _)) = pairs.shown.take_if(|_| is_browsed) {
        return browse(pair).map(|()| status);
    }
    if let Some(destination) = &destination {
        let (pair, comparison) = pairs.compared().context(NOTHING_TO_SHOW)?;
        destination.write(pair.figure(comparison, diff.side_by_side, options)?, options)?;
    }
    match &destination {
        _ if diff.json => _ = print(format!("{:#}\n", pairs.to_json()))?,
        None => _ = print(pairs.to_text())?,
        Some(_) => pairs.omissions.iter().for_each(|omission| complain(&format!("viewport3d: {omission}"))),
    }
    Ok(status)
}

fn verify_usage(diff: &DiffOptions, options: &ViewOptions, is_browsed: bool) -> Result<()> {
    let dash = Path::new("-");
    let has_picture = is_browsed || diff.output.is_some();
    ensure!(
        diff.before != dash || diff.after != dash,
        UsageError("only one model can come from standard input".into())
    );
    ensure!(!diff.json || diff.output.as_deref() != Some(dash), UsageError("--json and --output - both print".into()));
    ensure!(has_picture || !diff.side_by_side, UsageError("--side-by-side is for a picture: add --output".into()));
    let is_map_idle = diff.side_by_side && !is_browsed && options.color_map.is_some() && options.color_by.is_none();
    ensure!(!is_map_idle, UsageError("--color-map needs --color-by: side by side, no distance is coloured".into()));
    Ok(options.suit_a_comparison(has_picture, is_browsed || diff.side_by_side)?)
}

impl Pairs {
    fn compared(&self) -> Option<(&Pair, &Comparison)> {
        self.shown.as_ref().and_then(|(pair, comparison)| Some((pair, comparison.as_ref()?)))
    }

    fn differ(&self) -> bool {
        self.compared().is_some_and(|(_, comparison)| comparison.differs()) || self.named.iter().any(Named::differs)
    }

    fn to_json(&self) -> Value {
        let comparison = self.compared().map(|(_, comparison)| comparison);
        let unit = self.compared().and_then(|(pair, _)| pair.after.model.unit().or(pair.before.model.unit()));
        let mut json = json!({
            "identical": !self.differ() && self.omissions.is_empty(),
            "max_distance": comparison.map(|it| it.max_distance),
            "mean_distance": comparison.map(|it| it.mean_distance),
            "farthest_point": comparison.filter(|it| it.differs()).map(|it| it.farthest_point),
            "unit": unit.map(Unit::name),
            "omissions": self.omissions,
            "warnings": self.warnings,
        });
        let model = |Named { name, outcome }: &Named| match outcome {
            Outcome::Compared { identical, max_distance, .. } => {
                json!({ "name": name, "identical": identical, "max_distance": max_distance })
            }
            Outcome::OnlyIn(side) => json!({ "name": name, "identical": false, "only_in": side }),
            Outcome::Unread(error) => json!({ "name": name, "identical": false, "error": error }),
        };
        if !self.named.is_empty() {
            json["models"] = self.named.iter().map(model).collect();
        }
        json
    }

    fn to_text(&self) -> String {
        let mut lines: Vec<String> = self.named.iter().filter(|it| it.differs()).filter_map(Named::remark).collect();
        match self.compared() {
            Some((pair, comparison)) if self.named.is_empty() => {
                lines.push(difference::summary(comparison, pair.after.units()))
            }
            _ if !lines.is_empty() => {}
            _ => lines.push(if self.omissions.is_empty() { "identical" } else { difference::INCOMPLETE }.into()),
        }
        lines.extend(self.omissions.iter().map(|omission| format!("not compared: {omission}")));
        lines.join("\n") + "\n"
    }
}

impl Pair {
    fn figure(&self, comparison: &Comparison, is_side_by_side: bool, options: &ViewOptions) -> Result<Figure> {
        let screen = TerminalProfile::without_query().screen();
        let after = &self.after;
        let own_colors = options.without_lone_color_map();
        let (mut newer, newer_id) = scene::viewport(&after.model, after, &own_colors, screen)?;
        let mut figure = if is_side_by_side {
            let (mut older, older_id) =
                scene::viewport(&self.before.model.centered_like(&after.model), after, &own_colors, screen)?;
            difference::fit_alike([(&mut older, older_id), (&mut newer, newer_id)]);
            let titles = difference::titles(&self.entries[0].name, &self.entries[1].name).into();
            Figure { views: vec![older, newer.clone()], titles, ..Figure::of(newer, Model::default()) }
        } else {
            let difference = Difference::new(comparison.clone(), options.color_map);
            let scene = newer.scene_mut();
            let group = scene.add(Object::default());
            scene.set_visible(newer_id, false);
            difference.add_to(scene, group, after);
            Figure::of(newer, difference.after)
        };
        figure.caption = match &self.remarks[..] {
            [] => difference::summary(comparison, after.units()),
            remarks => remarks.join("; "),
        };
        Ok(figure)
    }
}
