//! Finds the points of a cloud that can be seen from outside it.
//!
//! Where points fill a volume, thinning them roughens the depth that the shading reads. So the
//! outer ones are kept one level finer, and those go that are behind several others from every side.

use std::collections::VecDeque;

use glam::UVec3;

use crate::mesh::morton::{by_cube, cube};

/// A point covers at least one and a half cubes. So this many for each cube, one behind another,
/// leave under one dot in a hundred open.
const OPAQUE: u8 = 4;

/// A grid with more cubes than this for each point is too empty to bury any.
const MOST_CUBES_PER_POINT: usize = 8;

/// Those of the sorted `keys` that can be seen, if a good share cannot. The grid ends at
/// `last_cube`, and is halved so many times.
pub(super) fn of(keys: &[u64], halvings: u32, last_cube: UVec3) -> Option<Vec<u64>> {
    let size = |halvings: u32| (last_cube >> halvings) + 1;
    // Where cubes hold only a point or so, the empty ones join into tunnels. Larger cubes do not.
    let is_dense = |&(halvings, _): &(u32, u8)| {
        size(halvings).element_product() as usize / MOST_CUBES_PER_POINT <= keys.len()
            && 2 * by_cube(keys, halvings).count() <= keys.len()
    };
    let (halvings, opaque) = [(halvings, OPAQUE), (halvings + 1, 4 * OPAQUE)].into_iter().find(is_dense)?;
    let place = |points: &[u64]| cube(points[0]) >> halvings;
    let is_exposed = flood(by_cube(keys, halvings).map(|points| (place(points), points.len())), size(halvings), opaque);
    let outer: Vec<u64> =
        by_cube(keys, halvings).filter(|points| is_exposed(place(points))).flatten().copied().collect();
    (outer.len() * 4 <= keys.len() * 3).then_some(outer)
}

/// Says for each cube whether some way from outside reaches it past fewer than `opaque` points.
/// `cubes` are the places and point counts of those that are not empty, in a grid of `size`.
fn flood(cubes: impl Iterator<Item = (UVec3, usize)>, size: UVec3, opaque: u8) -> impl Fn(UVec3) -> bool {
    const REACHED: u8 = u8::MAX;
    // An empty layer lets the flood go round the cloud, and a wall outside that stops it.
    let [width, height, depth] = (size + 4).to_array().map(|side| side as usize);
    let steps = [1, width, width * height];
    let index = move |at: UVec3| (0..3).map(|axis| (at[axis] as usize + 2) * steps[axis]).sum::<usize>();
    let mut grid = vec![REACHED; width * height * depth];
    for z in 1..depth - 1 {
        for y in 1..height - 1 {
            grid[z * steps[2] + y * width..][1..width - 1].fill(0);
        }
    }
    for (at, count) in cubes {
        grid[index(at)] = count.min(opaque.into()) as u8;
    }

    // The cubes to go on from, by how many points lie on the clearest way through them.
    let mut fronts = vec![VecDeque::new(); opaque.into()];
    fronts[0].push_back(steps.iter().sum::<usize>());
    for passed in 0..fronts.len() {
        while let Some(cube) = fronts[passed].pop_front() {
            for next in steps.into_iter().flat_map(|step| [cube - step, cube + step]) {
                let count = std::mem::replace(&mut grid[next], REACHED);
                if let Some(front) = fronts.get_mut(passed + usize::from(count)) {
                    front.push_back(next);
                }
            }
        }
    }
    move |at| grid[index(at)] == REACHED
}

#[cfg(test)]
mod tests {
    use glam::{DVec3, Vec3};

    use super::*;
    use crate::bounds::Bounds;
    use crate::mesh::morton::{self, Curve};

    /// The cubes that stay, when those of a block of 32 a side that `is_filled` hold `count` points.
    fn kept(count: usize, is_filled: impl Fn(UVec3) -> bool) -> Vec<UVec3> {
        let curve = Curve::through(&Bounds::around([DVec3::ZERO, DVec3::splat(1024.0)]));
        let cubes =
            (0..32 * 32 * 32).map(|at| UVec3::new(at % 32, at / 32 % 32, at / 1024)).filter(|&at| is_filled(at));
        let mut keys: Vec<u64> =
            cubes.flat_map(|at| vec![curve.key(at.as_vec3() + Vec3::splat(0.5), 0); count]).collect();
        morton::sort(&mut keys);
        by_cube(&of(&keys, 0, UVec3::splat(31)).unwrap(), 0).map(|points| cube(points[0])).collect()
    }

    #[test]
    fn a_thinner_cloud_keeps_more_layers() {
        for (count, layers) in [(9, 1), (2, 2), (1, 4)] {
            assert_eq!(kept(count, |_| true).len(), 32usize.pow(3) - (32usize - 2 * layers).pow(3), "{count} a cube");
        }
    }

    #[test]
    fn the_end_of_a_bent_tunnel_stays_and_a_sealed_room_goes() {
        let is_tunnel = |at: UVec3| at.z == 8 && (at.y == 8 && at.x <= 20 || at.x == 20 && (8..=20).contains(&at.y));
        let kept = kept(9, |at| !is_tunnel(at) && at != UVec3::splat(24));
        assert!(kept.contains(&UVec3::new(20, 21, 8)));
        assert!(!kept.contains(&UVec3::new(24, 24, 25)));
    }
}
