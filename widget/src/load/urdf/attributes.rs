//! The numbers in a URDF's attributes, and the templates that pose as them.

use glam::{DAffine3, DQuat, EulerRot};

use crate::load::error::{LoadError, LoadErrorKind, Result};
use crate::load::xml::Element;

pub(super) fn xacro() -> LoadError {
    let cause = "this is a xacro template, not yet a URDF: run `xacro FILE -o robot.urdf`, and open that";
    LoadError::new(LoadErrorKind::Unsupported, cause)
}

/// `None` if the element or its attribute is missing or empty.
pub(super) fn numbers<const N: usize>(element: Option<Element>, name: &str) -> Result<Option<[f64; N]>> {
    match element.and_then(|element| Some((element, element.attribute(name)?))) {
        None | Some((_, "")) => Ok(None),
        Some((_, text)) if text.contains("${") || text.contains("$(") => Err(xacro()),
        Some((element, text)) => element.array(text).map(Some),
    }
}

pub(super) fn required<const N: usize>(element: Element, name: &str) -> Result<[f64; N]> {
    numbers(Some(element), name)?.ok_or_else(|| element.invalid(format_args!("has no {name}")))
}

/// From a joint or a visual to the link that holds it.
pub(super) fn origin(of: Element) -> Result<DAffine3> {
    let origin = of.child("origin");
    let ([roll, pitch, yaw], position) = (numbers(origin, "rpy")?.unwrap_or_default(), numbers(origin, "xyz")?);
    let rotation = DQuat::from_euler(EulerRot::ZYX, yaw, pitch, roll);
    Ok(DAffine3::from_rotation_translation(rotation, position.unwrap_or_default().into()))
}
