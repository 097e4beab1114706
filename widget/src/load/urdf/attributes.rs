//! The numbers in a URDF's attributes, and the templates that pose as them.

use glam::{DAffine3, DQuat, DVec4, EulerRot};

use crate::load::error::{LoadError, LoadErrorKind, Result};
use crate::load::xml::Element;

pub(super) fn xacro() -> LoadError {
    let cause = "this is a xacro template, not yet a URDF: run `xacro FILE -o robot.urdf`, and open that";
    LoadError::new(LoadErrorKind::Unsupported, cause)
}

/// The element and the text of its attribute; `None` if either is missing or empty.
fn text<'a>(element: Option<Element<'a>>, name: &str) -> Result<Option<(Element<'a>, &'a str)>> {
    match element.and_then(|element| Some((element, element.attribute(name)?))) {
        None | Some((_, "")) => Ok(None),
        Some((_, text)) if text.contains("${") || text.contains("$(") => Err(xacro()),
        found => Ok(found),
    }
}

/// `None` if the element or its attribute is missing or empty.
pub(super) fn numbers<const N: usize>(element: Option<Element>, name: &str) -> Result<Option<[f64; N]>> {
    text(element, name)?.map(|(element, text)| element.array(text)).transpose()
}

/// As many numbers as there are, which may be infinite.
pub(super) fn any_numbers(element: Option<Element>, name: &str) -> Result<Vec<f64>> {
    text(element, name)?.map_or(Ok(Vec::new()), |(element, text)| element.numbers(text))
}

pub(super) fn required<const N: usize>(element: Element, name: &str) -> Result<[f64; N]> {
    numbers(Some(element), name)?.ok_or_else(|| element.invalid(format_args!("has no {name}")))
}

/// From a joint or a visual to the link that holds it.
pub(super) fn origin(of: Element) -> Result<DAffine3> {
    let origin = of.child("origin");
    let position = numbers(origin, "xyz")?;
    let [roll, pitch, yaw] = numbers(origin, "rpy")?.unwrap_or_default();
    let rotation = match numbers(origin, "quat_xyzw")? {
        Some(quaternion) => DQuat::from_vec4(DVec4::from(quaternion).normalize_or(DVec4::W)),
        None => DQuat::from_euler(EulerRot::ZYX, yaw, pitch, roll),
    };
    Ok(DAffine3::from_rotation_translation(rotation, position.unwrap_or_default().into()))
}
