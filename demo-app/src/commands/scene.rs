//! A viewport that follows the command line alone.

use anyhow::{Result, bail, ensure};
use ratatui_viewport3d::{Inspector, Model, Object, ObjectId, Screen, Viewport3D};

use crate::cli::{UsageError, ViewOptions};
use crate::figure::Figure;
use crate::files::config::Settings;
use crate::subject::findings::{self, Findings};
use crate::subject::{Subject, parts};

/// Refuses options that do not suit the model.
pub fn verify(model: &Model, options: &ViewOptions) -> Result<()> {
    let clips = model.clips().len();
    let mistakes = [
        (options.layer.is_some() && model.layer_count() == 0)
            .then(|| "--layer is for a printer's G-code, and this model has no layers".into()),
        options.clip.number_in(model).err(),
        (options.time.is_some() && clips == 0).then(|| "--time is for an animation, and this model has none".into()),
        options.mistake_for(model),
    ];
    if let Some(mistake) = mistakes.into_iter().flatten().next() {
        bail!(UsageError(mistake));
    }
    ensure!(options.shown(model).parts().len() > 0, UsageError("--only and --hide leave nothing to show".into()));
    Ok(())
}

/// Shows `model` in its chosen colours and pose. The section and the up axis are those of `subject`.
pub fn viewport(
    model: &Model,
    subject: &Subject,
    options: &ViewOptions,
    screen: Screen,
) -> Result<(Viewport3D, ObjectId)> {
    let painted = options.coloring().apply(&options.shown(model)).map_err(UsageError)?;
    let model = options.layers().apply(&painted);
    let clip = options.clip_in(&model);
    let mut view = Viewport3D::new().with_screen(options.screen(screen)).with_background(options.background);
    let settings = Settings::default().overridden(options);
    settings.style(&mut view);
    view.set_low_bandwidth(settings.low_bandwidth);
    settings.set_guides(&mut view);
    view.set_point_size(options.point_size);
    view.set_section(options.section.map(|cut| cut.plane(subject)));
    view.camera_mut().set_up(options.up.unwrap_or(subject.model.up()));
    options.aim(&mut view);
    let scene = view.scene_mut();
    let id = scene.add(model);
    scene.set_animation(id, clip, options.time.unwrap_or(0.0));
    options.joints.iter().for_each(|joint| joint.apply(scene, id));
    if options.labels {
        let labels = scene.add(Object::default());
        parts::add_labels(scene, id, labels);
    }
    Ok((view, id))
}

/// The one view of a model or, with `--check`, of its defects.
pub fn figure(subject: &Subject, options: &ViewOptions, screen: Screen) -> Result<Figure> {
    options.suit_one_model()?;
    verify(&subject.model, options)?;
    let (mut view, id) = viewport(&subject.model, subject, options, screen)?;
    let shown = view.scene().get(id).map(Object::model).cloned().unwrap_or_default();
    if !options.check {
        return Ok(Figure::of(view, shown));
    }
    let findings = Findings::new(options.criteria().check(Inspector::new(), &options.inspected(&subject.model))?);
    view.set_screen(view.screen().with_fine_lines(false));
    let scene = view.scene_mut();
    let caption = findings::verdict(&findings.report);
    let group = scene.add(Object::default());
    scene.set_visible(id, findings.faces.parts().len() == 0);
    findings.add_to(scene, group, subject, None);
    Ok(Figure { caption, ..Figure::of(view, findings.faces) })
}
