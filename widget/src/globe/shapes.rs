//! The meshes and labels that stand for the Earth and for features. The Earth has a radius of 1.

use std::sync::LazyLock;

use glam::DVec3;

use super::feature::{Feature, Route};
use super::night;
use super::place::Place;
use crate::color::Rgb;
use crate::material::Material;
use crate::material::texture::Texture;
use crate::mesh::Mesh;
use crate::mesh::shapes::sphere;
use crate::model::Model;
use crate::scene::label::{Label, WhenHidden};

/// Steps around the Earth. The twilight is some three of them wide.
const AROUND: u32 = 96;
/// The longest straight piece of a route, in radians.
const PIECE: f64 = 1.5f64.to_radians();
/// A route's pieces are chords, and this keeps them above the ground.
const LOWEST_ROUTE: f64 = 1.002;

pub(super) fn earth(map: &Texture, toward_sun: Option<DVec3>) -> Model {
    static BALL: LazyLock<Mesh> = LazyLock::new(|| Mesh::solid(sphere(1.0, AROUND)));
    let mesh = match toward_sun {
        Some(sun) => {
            let shades = BALL.positions().map(|direction| night::shade(direction.into(), sun).opaque());
            BALL.clone().recolored(shades.collect())
        }
        None => BALL.clone(),
    };
    Model::new(mesh, Material::matte(Rgb::WHITE).with_texture(map.clone()))
}

/// What has been travelled, and the rest. That runs back from the end, so that its dashes hold still.
pub(super) fn lines(route: &Route) -> [Mesh; 2] {
    let (travelled, mut rest) = match route.progress.and_then(|share| route.place_at(share)) {
        Some((leg, place)) => {
            let (before, after) = route.places.split_at(leg + 1);
            ([before, &[place]].concat(), [&[place], after].concat())
        }
        None => (route.places.clone(), Vec::new()),
    };
    rest.reverse();
    [travelled, rest].map(|places| Mesh::polyline(great_circles(&places)))
}

fn great_circles(places: &[Place]) -> Vec<DVec3> {
    let point = |place: Place| place.direction() * place.radius().max(LOWEST_ROUTE);
    let mut points = Vec::new();
    for (number, &to) in places.iter().enumerate() {
        if let Some(&from) = places[..number].last().filter(|from| from.is_valid() && to.is_valid()) {
            let pieces = (from.angle_to(to) / PIECE).ceil() as u32;
            points.extend((1..pieces).map(|piece| point(from.toward(to, f64::from(piece) / f64::from(pieces)))));
        }
        points.push(if to.is_valid() { point(to) } else { DVec3::NAN });
    }
    points
}

/// A feature's dot and text.
pub(super) fn label(feature: &Feature, color: Rgb) -> Option<Label> {
    let has_dot = !matches!(feature, Feature::Route(Route { progress: None, .. }));
    let label = feature.label().cloned().or_else(|| has_dot.then(|| Label::new("")))?;
    Some(Label {
        has_marker: has_dot && label.has_marker,
        marker_color: label.marker_color.or(Some(color)),
        ..on_the_near_side(label).with_anchor(feature.focus()?.point())
    })
}

pub(super) fn on_the_near_side(label: Label) -> Label {
    Label { horizon: Some(1.0), ..label.with_when_hidden(WhenHidden::Hide) }
}
