//! Walls that are thinner than asked for.

use ratatui_viewport3d::Inspector;

use crate::*;

/// The thickness of each thin place, in hundredths.
fn thin(triangles: &[Triangle], least: f64) -> Vec<f64> {
    let report = Inspector::new().with_min_wall(least).check(&model(&[triangles])).unwrap();
    let found: Vec<f64> =
        report.defects().iter().filter_map(|defect| Some((100.0 * defect.thickness?).round())).collect();
    assert_eq!(report.thin_walls, Some(found.len()));
    found
}

#[test]
fn a_wall_of_just_the_least_thickness_passes() {
    let sheet = cuboid([0.0; 3], [20.0, 0.8, 20.0]);
    assert_eq!([0.8, 0.81].map(|least| thin(&sheet, least)), [vec![], vec![80.0]]);
    assert_eq!(thin(&flipped(&sheet), 0.81), [80.0]);
    assert_eq!(Inspector::new().check(&model(&[&sheet])).unwrap().thin_walls, None);
}

#[test]
fn a_cavity_makes_a_wall_but_a_gap_and_an_overlap_do_not() {
    let hollow = [cube(10.0), flipped(&cuboid([3.0, 3.0, 0.3], [4.0; 3]))].concat();
    assert_eq!(thin(&hollow, 1.0), [30.0]);
    for start in [10.2, 9.8] {
        assert_eq!(thin(&[cube(10.0), cuboid([start, 1.0, 1.0], [20.0, 9.0, 9.0])].concat(), 1.0), [0.0; 0]);
    }
}

#[test]
fn two_channels_that_cross_are_found_far_from_any_vertex() {
    let along_x = cuboid([2.0, 70.0, 10.0], [98.0, 73.0, 14.0]);
    let along_y = cuboid([20.0, 2.0, 14.4], [23.0, 98.0, 18.0]);
    let block = model(&[&[cube(100.0), flipped(&along_x), flipped(&along_y)].concat()]);
    let report = Inspector::new().with_min_wall(1.0).check(&block).unwrap();
    let [defect] = report.defects() else { panic!("{:?}", report.defects()) };
    assert_eq!(defect.center.map(|at| (10.0 * at).round()), [215.0, 715.0, 142.0]);
    assert!(!report.is_sound());
}

#[test]
fn a_round_solid_is_as_thick_as_it_is_wide() {
    assert_eq!(thin(&sphere(), 1.9), [0.0; 0]);
    assert_eq!(thin(&sphere(), 2.1).len(), 1);
}

#[test]
fn a_wall_that_tapers_to_an_edge_has_no_thickness_there() {
    let [left, right, low, high] = [[0.0, 0.0, 0.0], [0.0, 0.0, 40.0], [20.0, -1.0, 20.0], [20.0, 1.0, 20.0]];
    let blade = model(&[&[[left, right, high], [right, left, low], [left, high, low], [right, low, high]]]);
    for least in [0.01, 0.8] {
        let report = Inspector::new().with_min_wall(least).check(&blade).unwrap();
        let [defect] = report.defects() else { panic!("{:?}", report.defects()) };
        assert_eq!(defect.thickness, Some(0.0));
        assert!(defect.thinnest_point.unwrap()[0] < 0.01, "{defect:?}");
    }
}
