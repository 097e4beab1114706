//! What lies under the model: the key to its colours, remarks, and a bar.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui_viewport3d::ColorLegend;

use crate::browser::action::{Action, Tool};
use crate::browser::keymap;
use crate::browser::state::State;
use crate::browser::state::page::{Notice, Tone};
use crate::browser::state::viewer::{PATIENCE, Status, Viewer};
use crate::subject::{clips, joints, layers};
use crate::{figure, text};

/// From these widths on, the bar of a print also says how thick its layer is, and names its keys.
const WIDTH_FOR_THICKNESS: u16 = 44;
const WIDTH_FOR_KEYS: u16 = 56;

#[derive(Default)]
pub struct Footer {
    pub legend: Rect,
    pub remarks: (Rect, Vec<Notice>),
    pub bar: Option<Bar>,
}

/// What a bar sets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slider {
    Timeline,
    Layers,
    Joint,
}

#[derive(Default)]
pub struct Bar {
    /// `None` if it only shows something.
    pub slider: Option<Slider>,
    pub share: Option<f32>,
    /// Before the track and after it.
    pub texts: [String; 2],
    pub title: Rect,
    pub track: Rect,
    pub tail: Rect,
}

impl Footer {
    /// Returns also what is left of `area` for the picture.
    pub fn split(state: &State, area: Rect) -> (Rect, Self) {
        let viewer = &state.viewer;
        if state.peek.is_some() {
            return (area, Self::default());
        }
        let inner = area.inner(Margin::new(1, 0));
        let remarks = remarks(state);
        let bar = Bar::of(viewer, inner.width).filter(|_| !state.is_alone);
        let rows_of = |remark: &Notice| (text::width(&remark.text) + 6).div_ceil(area.width.max(1).into());
        let remark_rows = remarks.iter().map(rows_of).sum::<usize>().min(usize::from(area.height / 6).max(1)) as u16;
        let legend = ColorLegend::new(viewer.key(), &viewer.view);
        let legend_rows = viewer.current().map_or(0, |_| figure::legend_rows(&legend, inner.as_size()));
        let rows = [Fill(1), Length(legend_rows), Length(remark_rows), Length(bar.is_some().into())];
        let [picture, legend, remarks_area, bar_area] = Layout::vertical(rows).areas(inner);
        let footer = Self { legend, remarks: (remarks_area, remarks), bar: bar.map(|bar| bar.placed(bar_area)) };
        (Rect { height: picture.height, ..area }, footer)
    }
}

/// The error of a reload, or else the warnings and what is not on show.
fn remarks(State { viewer, is_alone, .. }: &State) -> Vec<Notice> {
    let model = match (&viewer.status, viewer.subject()) {
        (Status::Failed(error), Some(_)) => return vec![Notice::new(Tone::Problem, error)],
        (_, Some(subject)) if !is_alone => &subject.model,
        _ => return Vec::new(),
    };
    let mut remarks: Vec<Notice> =
        model.warnings_with_kinds().map(|warning| Notice::new(Tone::Warning, warning.message)).collect();
    if !viewer.view.fits_outliers() && model.has_outliers() {
        let key = keymap::key_name(Action::FitOutliers);
        let remark = match model.layer_count() {
            0 => format!("A few stray parts lie far out: {key} shows them"),
            _ => format!("The priming line lies outside the print: {key} shows it"),
        };
        remarks.push(Notice::new(Tone::Quiet, remark));
    }
    if let Some(hidden) =
        Some(viewer.hidden.count(model)).filter(|&hidden| hidden > 0 && viewer.tool() != Some(Tool::Parts))
    {
        let parts = text::counted(hidden, "part");
        let key = keymap::key_name(Action::Parts);
        remarks.push(Notice::new(Tone::Quiet, format_args!("{parts} hidden: {key} lists them")));
    }
    remarks
}

impl Bar {
    fn of(viewer: &Viewer, width: u16) -> Option<Self> {
        let model = &viewer.subject()?.model;
        let short = |name: &str| text::shortened(name, usize::from(width) / 3);
        let bar = |slider, share, texts| Some(Self { slider, share: Some(share), texts, ..Self::default() });
        if let Status::Loading(share, waited) = viewer.status
            && waited > PATIENCE
        {
            bar(None, share, ["Reloading".into(), String::new()])
        } else if let Some(joint) = viewer.selected_node().and_then(|node| node.joint()) {
            let value = viewer.joint_value(joint);
            let (low, high) = joints::travel(joint).into_inner();
            let texts = [short(joint.name()), format!(" {:>8}", joints::reading(joint, value))];
            bar(Some(Slider::Joint), (value - low) / (high - low), texts)
        } else if viewer.tool() == Some(Tool::Parts) && !model.joints().is_empty() {
            // The row stays, so that the picture does not jump as the selection moves.
            Some(Self { texts: [String::new(), "Select a part with a joint to move it".into()], ..Self::default() })
        } else if viewer.tool() == Some(Tool::Materials) {
            let facts = viewer.selected_material().map(|(model, row)| row.describe(model));
            let facts = facts.unwrap_or_else(|| "Select a material or a map to see it".into());
            Some(Self { texts: [text::shortened(&facts, width.into()), String::new()], ..Self::default() })
        } else if let Some(clip) = viewer.current_clip() {
            let button = if viewer.is_playing { "▶" } else { "‖" };
            let title = format!("{button} {}", short(&clips::title(model, viewer.clip)));
            let others = match model.clips().len() {
                1 => String::new(),
                count => format!("  {} {count} clips", keymap::key_name(Action::Clips)),
            };
            let tail = format!(" {:5.2} s{others}", viewer.seconds);
            bar(Some(Slider::Timeline), viewer.seconds / clip.seconds(), [title, tail])
        } else if let last @ 1.. = viewer.last_layer() {
            let layers = model.layer_count();
            let keys = [Action::Layer(-1), Action::Layer(1), Action::OneLayer].map(keymap::key_name).join(" ");
            let keys = if width >= WIDTH_FOR_KEYS { format!("  {keys}") } else { String::new() };
            let (z, thickness) = layers::heights(model, last)?;
            let thickness = thickness.filter(|_| width >= WIDTH_FOR_THICKNESS).map(|it| format!(", {it} thick"));
            let title = format!("Layer {last:>0$}/{layers}", layers.to_string().len());
            bar(
                Some(Slider::Layers),
                last as f32 / layers as f32,
                [title, format!(" z {z}{}{keys}", thickness.unwrap_or_default())],
            )
        } else {
            None
        }
    }

    fn placed(self, row: Rect) -> Self {
        let [before, after] = self.texts.each_ref().map(|text| Length(text::width(text) as u16));
        let [title, track, tail] = Layout::horizontal([before, Fill(1), after]).areas(row);
        Self { title, track, tail, ..self }
    }
}
