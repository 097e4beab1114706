//! The numbers and points that the API takes, in whatever form an app holds them.
//!
//! There is nothing here to import. These traits only say what may be passed: see [`Point`] and [`Number`].

use glam::DVec3;

/// A float or an integer, or a reference to one.
///
/// ```
/// # use ratatui_viewport3d::Series;
/// let readings: Vec<[f32; 3]> = vec![[0.0, 5.0, 7.9], [60.0, 20.0, 7.6]];
/// let probes = Series::scatter(&readings).with_values([18, 12])?;
/// # Ok::<(), ratatui_viewport3d::mesh::MeshError>(())
/// ```
pub trait Number: Copy {
    /// The nearest `f64`.
    fn to_f64(self) -> f64;
}

macro_rules! numbers {
    ($($type:ty)+) => {$(
        impl Number for $type {
            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }
        }
    )+};
}

numbers!(f32 f64 i8 i16 i32 i64 isize u8 u16 u32 u64 usize);

impl<N: Number> Number for &N {
    #[inline]
    fn to_f64(self) -> f64 {
        (*self).to_f64()
    }
}

/// A position or a direction: whatever converts to an array of three [numbers](Number), or a reference to that.
/// So arrays and tuples fit, and the vectors of any version of glam or nalgebra.
///
/// `Form` is that array, or a reference to it. The compiler finds it, so it is never written. A scene keeps its
/// points in `f32`.
///
/// ```
/// # use ratatui_viewport3d::{Mesh, Scene};
/// let track: Vec<(f64, f64, f64)> = vec![(0.0, 0.0, 0.0), (1.0, 0.5, 0.0)];
/// let mut scene = Scene::new();
/// let line = scene.add(Mesh::polyline(&track));
/// scene.add(Mesh::point_cloud((0..10).map(|step| [step, 0, 0])));
/// scene.set_position(line, track[1]);
/// ```
pub trait Point<Form> {
    /// Its x, y and z.
    fn coordinates(self) -> [f64; 3];
}

impl<N: Number, P: Into<[N; 3]>> Point<[N; 3]> for P {
    #[inline]
    fn coordinates(self) -> [f64; 3] {
        let [x, y, z] = self.into();
        [x.to_f64(), y.to_f64(), z.to_f64()]
    }
}

impl<'a, N: Number, P: Copy + Into<[N; 3]>> Point<&'a [N; 3]> for &'a P {
    #[inline]
    fn coordinates(self) -> [f64; 3] {
        Point::<[N; 3]>::coordinates(*self)
    }
}

/// A factor on a size: one [number](Number) for all axes, or [one for each](Point).
///
/// ```
/// # use ratatui_viewport3d::{Mesh, Object};
/// let large = Object::new(Mesh::sphere(1.0)).with_scale(2.0);
/// let flat = Object::new(Mesh::sphere(1.0)).with_scale([1.0, 0.2, 1.0]);
/// ```
pub trait Scale<Form> {
    /// Along x, y and z.
    fn factors(self) -> [f64; 3];
}

impl<N: Number> Scale<()> for N {
    fn factors(self) -> [f64; 3] {
        [self.to_f64(); 3]
    }
}

impl<Form, P: Point<Form>> Scale<(Form,)> for P {
    fn factors(self) -> [f64; 3] {
        self.coordinates()
    }
}

/// A point as a scene keeps it.
#[inline]
pub(crate) fn vector<Form>(point: impl Point<Form>) -> glam::Vec3 {
    DVec3::from(point.coordinates()).as_vec3()
}

pub(crate) fn collected(numbers: impl IntoIterator<Item = impl Number>) -> Vec<f64> {
    numbers.into_iter().map(Number::to_f64).collect()
}
