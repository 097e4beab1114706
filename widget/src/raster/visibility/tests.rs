//! Properties of coverage, and the numbers that `docs/math.md` works through.

use fastrand::Rng;
use fearless_simd::Level;
use glam::{DVec3, IVec2, Vec2, Vec3, Vec4, ivec2};

use super::backs::Backs;
use super::batch::TriangleBatch;
use super::bresenham::Line;
use super::sink::{DepthTest, Sink};
use super::spans::Spans;
use super::triangle::{Triangle, edge_function};
use crate::raster::buffers::{Layout, SampleBuffers};
use crate::raster::geometry::clip::{ClipVertex, ClipVolume};
use crate::raster::geometry::transform::{Footprint, ScreenVertices};
use crate::raster::geometry::vertex::{ONE, ScreenVertex};
use crate::raster::options::Coverage;
use crate::raster::target::Region;
use crate::simd::dispatch;
use crate::simd::lanes::LANES;

const SIDE: i32 = 48;
const SCREEN: Region = Region { start: IVec2::ZERO, end: IVec2::splat(SIDE) };

fn triangle(corners: [IVec2; 3]) -> Triangle {
    Triangle::new(corners.map(|at| ScreenVertex { at, depth: 1.0 }))
}

fn covered(triangle: &Triangle, rule: Coverage) -> Vec<IVec2> {
    let mut spans = Spans::default();
    spans.find(triangle, rule, SCREEN);
    spans.samples().collect()
}

fn samples(triangle: &Triangle) -> impl Iterator<Item = usize> {
    covered(triangle, Coverage::Exact).into_iter().map(|at| (at.y * SIDE + at.x) as usize)
}

/// Splits a square that reaches `reach` past the screen, again and again, at a point inside a
/// triangle or on its edge. Points on samples and on corners give ties, slivers and no area.
fn tiling(random: &mut Rng, reach: i32) -> Vec<[IVec2; 3]> {
    let low = -reach * ONE;
    let high = (SIDE + reach) * ONE;
    let [a, b, c, d] = [ivec2(low, low), ivec2(high, low), ivec2(high, high), ivec2(low, high)];
    let mut triangles = vec![[a, b, c], [a, c, d]];
    for _ in 0..150 {
        let step = [1, ONE / 2, ONE, 4 * ONE][random.usize(..4)];
        let point = ivec2(random.i32(0..=SIDE * ONE), random.i32(0..=SIDE * ONE)) / step * step;
        let holds = |&[a, b, c]: &[IVec2; 3]| {
            edge_function(a, b, c) > 0
                && [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| edge_function(from, to, point) >= 0)
        };
        let [a, b, c] = triangles.swap_remove(triangles.iter().position(holds).unwrap());
        triangles.extend([[a, b, point], [b, c, point], [c, a, point]]);
    }
    triangles
}

#[test]
fn a_tiling_covers_each_sample_once() {
    for seed in 0..200 {
        let mut counts = [0; (SIDE * SIDE) as usize];
        for (number, mut corners) in tiling(&mut Rng::with_seed(seed), 1).into_iter().enumerate() {
            corners.swap(0, number % 2);
            samples(&triangle(corners)).for_each(|sample| counts[sample] += 1);
        }
        assert!(counts.iter().all(|&count| count == 1), "seed {seed}");
    }
}

/// Snapping can fold a sliver over, so a sample counts against it if it has turned round.
#[test]
fn a_clipped_tiling_covers_each_sample_once() {
    for seed in 0..200 {
        let mut random = Rng::with_seed(seed);
        let mut counts = [0; (SIDE * SIDE) as usize];
        // A tilted plane. Its corners are behind the eye or outside the guard band, and the volume's
        // sides, just outside the screen, cut the rest.
        let tilt = Vec2::new(random.f32() - 0.5, random.f32() - 0.5) * 0.008;
        let volume = ClipVolume { near_w: 0.01, min: Vec2::splat(-0.3), max: Vec2::splat(SIDE as f32 / 2.0 - 0.7) };
        let vertex = |at: IVec2| {
            let at = at.as_vec2() / ONE as f32;
            ClipVertex::new(at.extend(1.0).extend(1.0 + tilt.dot(at)), 1.0, DVec3::ZERO)
        };
        for corners in tiling(&mut random, [40, 2000, 100_000][seed as usize % 3]) {
            volume.triangle(corners.map(vertex), |corners, _| {
                let piece = Triangle::new(corners);
                samples(&piece).for_each(|sample| counts[sample] += piece.area.signum())
            });
        }
        for (sample, count) in (0..).zip(counts) {
            assert_eq!(count, i64::from(sample % SIDE < SIDE / 2 && sample / SIDE < SIDE / 2), "seed {seed}");
        }
    }
}

/// The samples that the vector code fills, with their depths.
fn filled_by_vectors(level: Level, triangle: &Triangle, lane: usize, is_plain: bool) -> Vec<(usize, f32)> {
    let mut vertices = ScreenVertices::default();
    let mut triangles = [[0; 3]; LANES];
    for (slot, corner) in triangle.corners.iter().enumerate() {
        vertices.set(slot as u8, *corner, 0);
    }
    triangles[lane] = [0, 1, 2];
    let mut buffers = SampleBuffers::default();
    let mut spans = Spans::default();
    buffers.reshape(Layout::new(SCREEN.end, 0));
    let (mut band, depth) = buffers.bands_with_depth(SIDE as usize).next().unwrap();
    spans.find(triangle, Coverage::Exact, SCREEN);
    dispatch!(level, simd => {
        let batch = TriangleBatch::new(simd, &vertices, &triangles, SCREEN, Backs { sign: 1, are_culled: false, setback: [0.0; 2] });
        let small = batch.small.to_bitmask();
        let large = batch.large.to_bitmask();
        assert_eq!((small | large) & !(1 << lane), 0);
        if is_plain && batch.tiny.any_true() {
            batch.fill_tiny(simd, &mut band, depth, 1);
        } else if is_plain && small != 0 {
            batch.fill_columns(batch.small, &mut band, depth, 1);
        } else if small != 0 {
            batch.in_blocks(SCREEN).fill(simd, lane, &mut DepthTest::new(&mut band, depth), 1);
        } else if large != 0 {
            spans.fill(simd, triangle, &mut DepthTest::new(&mut band, depth), 1);
        }
    });
    let written = (0..band.samples.len()).filter(|&index| band.samples[index] == 1);
    written.map(|index| (index / band.stride * SIDE as usize + index % band.stride, depth[index])).collect()
}

#[test]
fn vector_coverage_matches_the_plain_spans() {
    let mut random = Rng::with_seed(1);
    for round in 0..6000 {
        let size = [2, 5, 20, 96, 200][round % 5] * ONE;
        let step = [1, ONE / 2, ONE][round % 3];
        let center = ivec2(random.i32(0..SIDE * ONE), random.i32(0..SIDE * ONE));
        let triangle = Triangle::new(std::array::from_fn(|_| {
            let at = (center + ivec2(random.i32(-size..size), random.i32(-size..size)) / 2) / step * step;
            ScreenVertex { at, depth: 1.0 + random.f32() }
        }));
        for (level, is_plain) in [(Level::new(), true), (Level::new(), false), (Level::baseline(), true)] {
            let filled = filled_by_vectors(level, &triangle, round % LANES, is_plain);
            assert!(filled.iter().map(|&(sample, _)| sample).eq(samples(&triangle)), "{triangle:?}");
            for (sample, depth) in filled {
                let plain = triangle.depth_plane().at(sample as i32 % SIDE, sample as i32 / SIDE);
                assert!((depth - plain).abs() < 1e-4, "{triangle:?}");
            }
        }
    }
}

#[test]
fn a_footprint_is_hidden_unless_it_holds_a_gap() {
    let mut random = Rng::with_seed(3);
    let mut buffers = SampleBuffers::default();
    buffers.reshape(Layout::new(SCREEN.end, 0));
    let (mut band, depth) = buffers.bands_with_depth(SIDE as usize).next().unwrap();
    for _ in 0..3000 {
        let [gap, a, b] = [(); 3].map(|()| ivec2(random.i32(0..SIDE), random.i32(0..SIDE)));
        let footprint = Footprint { region: Region { start: a.min(b), end: a.max(b) + 1 }, nearest: 1.0 };
        // The margin stays empty, as in a frame.
        depth.chunks_mut(band.stride).for_each(|row| row[..SIDE as usize].fill(2.0));
        depth[band.index(gap)] = 0.5;
        let is_hidden =
            dispatch!(Level::new(), simd => DepthTest::new(&mut band, depth).hides(simd, SCREEN, &footprint));
        assert_eq!(is_hidden, gap.clamp(a.min(b), a.max(b)) != gap, "{gap} and {footprint:?}");
    }
}

#[test]
fn a_line_has_one_sample_for_each_step_and_reaches_both_ends() {
    let mut random = Rng::with_seed(2);
    for _ in 0..3000 {
        let [from, to] = [(); 2].map(|()| ivec2(random.i32(-20..20), random.i32(-20..20)));
        let points: Vec<IVec2> = Line::new(from, to).collect();
        let along: IVec2 = to - from;
        let major = usize::from(along.y.abs() > along.x.abs());
        let steps = along.abs().max_element();
        assert_eq!((points[0], points[points.len() - 1], points.len()), (from, to, steps as usize + 1));
        for (step, point) in (0..).zip(&points) {
            assert_eq!(point[major], from[major] + step * along[major].signum());
            assert!(2 * along.perp_dot(point - from).abs() <= steps, "{point} is over half a sample off");
        }
        assert!(Line::new(to, from).eq(points.into_iter().rev()));
    }
}

#[test]
fn inclusive_coverage_holds_the_outline_even_without_area() {
    let mut random = Rng::with_seed(3);
    for round in 0..500 {
        let [a, b, c] = [(); 3].map(|()| ivec2(random.i32(0..SIDE), random.i32(0..SIDE)));
        let c = if round % 4 == 0 { a } else { c };
        let covered = covered(&triangle([a, b, c].map(|at| at * ONE)), Coverage::Inclusive);
        for point in Line::new(a, b).chain(Line::new(b, c)).chain(Line::new(c, a)) {
            assert!(covered.contains(&point));
        }
    }
}

#[test]
fn worked_edge_values_and_weights() {
    let [a, b, c] = [ivec2(0, 0), ivec2(8, 0), ivec2(0, 8)];
    let values = |point| [(a, b), (b, c), (c, a)].map(|(from, to)| edge_function(from, to, point));
    assert_eq!(values(ivec2(2, 2)), [16, 32, 16]);
    assert_eq!(values(ivec2(6, 6)), [48, -32, 48]);
    let [ab, bc, ca] = values(ivec2(2, 2)).map(|value| value as f32 / edge_function(a, b, c) as f32);
    assert_eq!([bc, ca, ab], [0.5, 0.25, 0.25]);

    // The renderer's own interpolation gives each corner that weight.
    let weight = |heavy: IVec2| {
        let corner = |at: IVec2| ScreenVertex { at: at * ONE, depth: f32::from(at == heavy) };
        Triangle::new([a, b, c].map(corner)).depth_plane().at(2, 2)
    };
    assert_eq!([a, b, c].map(weight), [0.5, 0.25, 0.25]);
}

#[test]
fn worked_coverage_counts() {
    let triangle = triangle([ivec2(1, 1), ivec2(9, 1), ivec2(1, 9)].map(|at| at * ONE));
    assert_eq!(samples(&triangle).count(), 36);
    assert_eq!(covered(&triangle, Coverage::Inclusive).len(), 45);
}

#[test]
fn worked_line() {
    assert_eq!(Line::new(ivec2(0, 0), ivec2(5, 2)).map(|point| point.y).collect::<Vec<_>>(), [0, 0, 1, 1, 2, 2]);
}

#[test]
fn worked_clip() {
    let ends =
        [(Vec3::X * 6.0, 3.0), (Vec3::X * 2.0, -1.0)].map(|(at, w)| ClipVertex::new(at.extend(w), 1.0, DVec3::ZERO));
    let [_, cut] = ClipVolume::guard_band(1.0).segment(ends).unwrap();
    assert_eq!(cut.clip.as_vec4(), Vec4::new(4.0, 0.0, 0.0, 1.0));
}
