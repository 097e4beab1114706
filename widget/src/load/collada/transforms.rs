//! Where nodes and skins are.

use std::collections::HashMap;

use glam::{DAffine3, DMat4, DVec3};

use super::library::Library;
use crate::load::error::Result;
use crate::load::xml::Element;

/// From a node to its parent. The steps are written outermost first.
pub(super) fn of_node(node: Element) -> Result<DAffine3> {
    node.children().try_fold(DAffine3::IDENTITY, |outer, step| {
        let inner = match step.name() {
            "matrix" => of_rows(step.array(step.text())?),
            "translate" => DAffine3::from_translation(step.array(step.text())?.into()),
            "scale" => DAffine3::from_scale(step.array(step.text())?.into()),
            "rotate" => {
                let [x, y, z, degrees] = step.array(step.text())?;
                let axis = DVec3::new(x, y, z).try_normalize();
                axis.map_or(DAffine3::IDENTITY, |axis| DAffine3::from_axis_angle(axis, degrees.to_radians()))
            }
            "lookat" => {
                let numbers: [f64; 9] = step.array(step.text())?;
                let [eye, target, up] = [0, 3, 6].map(|first| DVec3::from_slice(&numbers[first..]));
                let back = (eye - target).normalize_or(DVec3::Z);
                let right = up.cross(back).normalize_or(back.any_orthonormal_vector());
                DAffine3::from_cols(right, back.cross(right), back, eye)
            }
            "skew" if step.array::<7>(step.text())?[0] != 0.0 => return Err(step.invalid("is not supported")),
            _ => DAffine3::IDENTITY,
        };
        Ok(outer * inner)
    })
}

/// From a skin's mesh to the scene. In the bind pose all joints agree, so the first speaks for them.
/// Without one in `placed`, or for a morph, the mesh goes where `instanced` puts it.
pub(super) fn of_skin(
    skin: Element,
    instanced: DAffine3,
    placed: &HashMap<&str, DAffine3>,
    library: &Library,
) -> Result<DAffine3> {
    let bind_shape = skin.child("bind_shape_matrix").map(|matrix| matrix.array(matrix.text())).transpose()?;
    let words = |semantic: &str| {
        let input = skin.child("joints")?.all("input").find(|input| input.attribute("semantic") == Some(semantic))?;
        let array =
            library.follow(input, "source", "source")?.children().find(|child| child.name().ends_with("_array"))?;
        Some(array.text().split_ascii_whitespace())
    };
    let by_joint = || {
        let numbers: Vec<f64> =
            words("INV_BIND_MATRIX")?.take(16).map_while(crate::load::parse::numbers::parse).collect();
        Some(*placed.get(words("JOINT")?.next()?)? * of_rows(numbers.try_into().ok()?))
    };
    Ok(by_joint().unwrap_or(instanced) * bind_shape.map_or(DAffine3::IDENTITY, of_rows))
}

fn of_rows(numbers: [f64; 16]) -> DAffine3 {
    DAffine3::from_mat4(DMat4::from_cols_array(&numbers).transpose())
}
