//! ufbx's small types, and its errors, as ours.

use glam::{DAffine3, DVec3};
use ufbx::ErrorType;

use crate::load::error::{LoadError, LoadErrorKind};

/// Its place in the scene's list of its kind.
pub(super) fn id(element: &ufbx::Element) -> usize {
    element.typed_id as usize
}

pub(super) fn vector(ufbx::Vec3 { x, y, z }: ufbx::Vec3) -> DVec3 {
    DVec3::new(x, y, z)
}

pub(super) fn quaternion(ufbx::Quat { x, y, z, w }: ufbx::Quat) -> [f32; 4] {
    [x, y, z, w].map(|part| part as f32)
}

pub(super) fn affine(m: &ufbx::Matrix) -> DAffine3 {
    DAffine3::from_cols_array(&[m.m00, m.m10, m.m20, m.m01, m.m11, m.m21, m.m02, m.m12, m.m22, m.m03, m.m13, m.m23])
}

pub(super) fn allocator(bytes: u64) -> ufbx::AllocatorOpts {
    ufbx::AllocatorOpts { memory_limit: bytes.clamp(1, usize::MAX as u64) as usize, ..Default::default() }
}

pub(super) fn error(cause: ufbx::Error) -> LoadError {
    let said = &*cause.description;
    match cause.type_ {
        ErrorType::TruncatedFile => LoadError::truncated("the FBX data ends early"),
        ErrorType::MemoryLimit | ErrorType::OutOfMemory | ErrorType::NodeDepthLimit => {
            LoadError::new(LoadErrorKind::TooLarge, format_args!("the FBX data is over a limit: {said}"))
        }
        _ => LoadError::invalid(format_args!("the FBX data is damaged or cut off: {said}")),
    }
}
