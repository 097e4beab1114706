//! Checking, comparing, the tree of parts, and the list of materials.

use glam::{DVec3, Vec3};
use ratatui::layout::Position;
use ratatui_viewport3d::Model;

use crate::browser::action::{Action, Tool};
use crate::browser::effect::Effect;
use crate::browser::state::State;
use crate::browser::state::inspection::{Baseline, Inspection, Work};
use crate::browser::state::page::{Page, Tone};
use crate::browser::state::ruler::Ruler;
use crate::browser::state::viewer::{GLIDE, Viewer};
use crate::browser::worker::message::{Job, JobKind};
use crate::subject::difference::Difference;
use crate::subject::findings::{self, Criteria, Findings};
use crate::subject::parts::Hidden;
use crate::subject::units::Units;
use crate::subject::{joints, materials};

/// A visit shows this many times the width of what it is to, and at least this share of the model, so that
/// the user can still tell where that is.
const SURROUNDINGS: f64 = 2.2;
const LEAST_SHARE_IN_VIEW: f64 = 0.12;

/// Opens a tool, or closes it if it is the one that is open.
pub(super) fn toggle(state: &mut State, tool: Tool) {
    let inspection = match (tool, state.viewer.subject()) {
        _ if state.tool() == Some(tool) => None,
        (Tool::Check, _) => Some(Inspection::check()),
        (Tool::Parts, _) => Some(Inspection::Parts(None)),
        (Tool::Materials, _) => Some(Inspection::Materials(Default::default())),
        (Tool::Compare, _) if state.given_baseline.is_some() => {
            state.given_baseline.clone().map(|it| Inspection::compare(it, false))
        }
        (Tool::Compare, Some(subject)) => {
            let Viewer { hidden, name, wanted, .. } = &state.viewer;
            let baseline = Baseline {
                model: hidden.apply(&subject.model),
                name: name.clone(),
                source: wanted.clone(),
                remarks: Vec::new(),
            };
            Some(Inspection::compare(baseline, false))
        }
        (Tool::Compare, None) => return state.tell(Tone::Plain, "There is no model to compare with"),
    };
    switch(state, inspection);
}

pub(super) fn switch(state: &mut State, inspection: Option<Inspection>) {
    state.ask(Effect::Cancel(JobKind::Inspection));
    if inspection.is_some() {
        show_model(state);
        state.viewer.come_to_rest();
    }
    let viewer = &mut state.viewer;
    let old = std::mem::replace(&mut viewer.inspection, inspection);
    viewer.compose();
    // A comparison is fitted to both models.
    if matches!(old, Some(Inspection::Compare(_))) || viewer.tool() == Some(Tool::Compare) {
        viewer.refit();
    }
}

/// Turns to a page on which a tool can be used.
pub(super) fn show_model(state: &mut State) {
    if !matches!(state.page, Page::Model | Page::FourViews(_)) {
        state.turn_to(Page::Model);
    }
}

/// Starts the work that a tool is missing.
pub(super) fn start_work(state: &mut State) {
    let viewer = &mut state.viewer;
    let map = state.distance_map;
    let Some(model) = viewer.subject().map(|subject| subject.model.clone()) else { return };
    let inspected = |viewer: &Viewer, model: &Model| viewer.posed(&state.options.at_time(model));
    let job = match &viewer.inspection {
        Some(Inspection::Check(check)) if matches!(check.work, Work::Due) => Job::Check(
            inspected(viewer, &viewer.hidden.apply(&model)),
            Criteria { up: viewer.up, ..state.options.criteria() },
        ),
        Some(Inspection::Compare(compare)) if matches!(compare.work, Work::Due) => {
            // The result is drawn in the coordinates of the model on show.
            let before = inspected(viewer, &compare.baseline.model.converted_like(&model));
            Job::Compare { before, after: inspected(viewer, &viewer.hidden.apply(&model)), map }
        }
        _ => return,
    };
    match &mut viewer.inspection {
        Some(Inspection::Check(check)) => check.work = Work::Running(0.0),
        Some(Inspection::Compare(compare)) => compare.work = Work::Running(0.0),
        _ => {}
    }
    state.ask(Effect::Start(job));
}

pub(super) fn show_progress(state: &mut State, share: f32) {
    if let Some(done) = state.viewer.inspection.as_mut().and_then(Inspection::progress_mut) {
        *done = share;
    }
}

pub(super) fn show_findings(state: &mut State, outcome: Result<Box<Findings>, String>) {
    if let Some(Inspection::Check(check)) = &mut state.viewer.inspection {
        check.work = outcome.into();
        let is_visit_due = check.is_visit_due;
        state.viewer.annotate();
        if is_visit_due {
            visit(state, 1);
        }
    }
}

pub(super) fn show_difference(state: &mut State, outcome: Result<Box<Difference>, String>) {
    if let Some(Inspection::Compare(compare)) = &mut state.viewer.inspection {
        compare.work = outcome.into();
        state.viewer.annotate();
    }
}

pub(super) fn toggle_side_by_side(state: &mut State) {
    state.turn_to(Page::Model);
    if let Some(Inspection::Compare(compare)) = &mut state.viewer.inspection {
        compare.is_side_by_side ^= true;
        state.viewer.refit();
    }
}

/// Goes so many defects on, round and round, or to the greatest difference.
pub(super) fn visit(state: &mut State, steps: isize) {
    if let Some(Inspection::Check(check)) = &mut state.viewer.inspection {
        check.is_visit_due = check.work.result().is_none();
    }
    match &state.viewer.inspection {
        Some(Inspection::Check(check)) => {
            match check.work.result().map(|findings| findings.report.defects().len() as isize) {
                None => {}
                Some(0) => state.tell(Tone::Plain, "There is no defect to go to"),
                Some(count) => {
                    let next = check.current.map_or(steps.min(0), |current| current as isize + steps);
                    visit_defect(state, next.rem_euclid(count) as usize);
                }
            }
        }
        Some(Inspection::Compare(compare)) => match compare.work.result().map(|difference| &difference.comparison) {
            None => {}
            Some(comparison) if !comparison.differs() => state.tell(Tone::Plain, "There is no difference to go to"),
            Some(comparison) => fly(state, comparison.farthest_point, 2.0 * comparison.max_distance, None),
        },
        _ => {}
    }
}

fn visit_defect(state: &mut State, number: usize) {
    let Some((units, Inspection::Check(check))) =
        state.viewer.subject().map(|it| Units::of_check(it.model.unit())).zip(state.viewer.inspection.as_mut())
    else {
        return;
    };
    let Some(&defect) = check.work.result().and_then(|findings| findings.report.defects().get(number)) else { return };
    check.current = Some(number);
    state.viewer.annotate();
    fly(state, defect.center, DVec3::from(defect.size).length(), Some(defect.facing.into()));
    state.tell(Tone::Plain, findings::describe(&defect, units));
}

/// `point` is in the file's coordinates. Without a direction, it is seen from outside the model.
fn fly(state: &mut State, point: [f64; 3], width: f64, facing: Option<Vec3>) {
    let Some(subject) = state.viewer.subject() else { return };
    let [min, max] = subject.extent().map(DVec3::from);
    let whole = min.distance(max);
    let outward = (DVec3::from(point) - min.midpoint(max)).as_vec3().try_normalize();
    let radius = (SURROUNDINGS * width).min(whole).max(width).max(LEAST_SHARE_IN_VIEW * whole) / 2.0;
    let center = subject.to_world(point).into();
    if matches!(state.page, Page::FourViews(_)) {
        state.turn_to(Page::Model);
    }
    state.viewer.fly_to(center, radius as f32, facing.or(outward));
}

/// Takes the row of the tool's list at this place.
pub(super) fn choose_row(state: &mut State, place: usize) {
    match state.tool() {
        Some(Tool::Parts) => select_part(&mut state.viewer, Some(place)),
        Some(Tool::Materials) => select_material(&mut state.viewer, place),
        _ => visit_defect(state, place),
    }
}

/// Moves so many rows through the tool's list.
pub(super) fn step_rows(state: &mut State, steps: isize) {
    let viewer = &mut state.viewer;
    let Some(model) = viewer.subject().map(|subject| &subject.model) else { return };
    let stepped = |selected: Option<usize>, count: usize| {
        Some(selected.map_or(0, |place| place.saturating_add_signed(steps)).min(count.checked_sub(1)?))
    };
    match &viewer.inspection {
        Some(Inspection::Parts(selected)) => {
            let place = stepped(*selected, model.nodes().len());
            select_part(viewer, place);
        }
        Some(Inspection::Materials(list)) => {
            if let Some(place) = stepped(list.selected, materials::rows(model).len()) {
                select_material(viewer, place);
            }
        }
        Some(Inspection::Check(_)) => visit(state, steps),
        _ => {}
    }
}

fn select_part(viewer: &mut Viewer, node: Option<usize>) {
    viewer.inspection = Some(Inspection::Parts(node));
    viewer.annotate();
}

pub(super) fn act_on_part(state: &mut State, action: Action) {
    let viewer = &mut state.viewer;
    let model = viewer.subject().map_or_else(Model::default, |subject| subject.model.clone());
    let node = viewer.selected_node().and_then(|node| model.node(node.index()));
    let is_isolated = node.is_some_and(|node| viewer.hidden.isolates(&model, node.index()));
    let fitted = match (action, node) {
        (Action::HidePart, Some(node)) => {
            viewer.hidden.set(&model, node, !viewer.hidden.is_hidden(&model, node));
            return viewer.compose();
        }
        (Action::FitPart, Some(node)) => {
            if viewer.hidden.is_hidden(&model, node) {
                viewer.hidden.set(&model, node, false);
            }
            Some(node)
        }
        (Action::IsolatePart, Some(node)) if !is_isolated => {
            viewer.hidden = Hidden::isolating(&model, node);
            Some(node)
        }
        (Action::IsolatePart, Some(_)) | (Action::ShowAllParts, _) => {
            viewer.hidden = Hidden::default();
            None
        }
        _ => return state.tell(Tone::Plain, "Select a part first, with ↓ or a click"),
    };
    viewer.compose();
    // The four views follow the fit.
    viewer.fits += 1;
    match fitted.and_then(|node| viewer.view.scene().bounds(viewer.object, node.index())).map(|it| it.map(Vec3::from)) {
        Some([min, max]) => viewer.fly_to(min.midpoint(max), min.distance(max) / 2.0, None),
        None => {
            viewer.refit();
            let yaw = viewer.view.camera().yaw();
            let pitch = viewer.view.camera().pitch();
            viewer.view.camera_mut().glide(GLIDE, |camera| _ = camera.reset().set_angles(yaw, pitch));
        }
    }
}

/// Sets the joint of the selected part to what `value` makes of its present value, its travel and its step.
/// Returns whether there is such a joint.
pub(super) fn move_joint(viewer: &mut Viewer, value: impl FnOnce(f32, [f32; 2], f32) -> f32) -> bool {
    let Some(joint) = viewer.selected_node().and_then(|node| node.joint()).cloned() else { return false };
    let value = value(viewer.joint_value(&joint), joints::travel(&joint).into_inner().into(), joints::step(&joint));
    viewer.view.scene_mut().set_joint(viewer.object, joint.name(), value);
    viewer.ruler.iter_mut().for_each(Ruler::clear);
    viewer.annotate();
    true
}

/// In the tree of parts, a click on a picture selects one.
pub(super) fn click(state: &mut State, cell: Position) {
    let Some(view) = state.model_views().into_iter().find(|view| view.area().contains(cell)) else { return };
    if state.tool() == Some(Tool::Parts) {
        let node = view
            .pick(cell)
            .and_then(|hit| Some(view.scene().get(hit.object)?.model().parts().nth(hit.part)?.node()?.index()));
        select_part(&mut state.viewer, node);
    }
}

fn select_material(viewer: &mut Viewer, place: usize) {
    if let Some(Inspection::Materials(materials)) = &mut viewer.inspection {
        materials.selected = Some(place);
        viewer.compose();
    }
}

pub(super) fn toggle_map_alone(state: &mut State) {
    if state.viewer.selected_material().is_none_or(|(model, row)| row.texture(model).is_none()) {
        return state.tell(Tone::Plain, "Select a map first, with ↓ or a click");
    }
    state.turn_to(Page::Model);
    if let Some(Inspection::Materials(materials)) = &mut state.viewer.inspection {
        materials.is_alone ^= true;
        state.viewer.compose();
    }
}
