//! The Earth, with markers and routes.
//!
//! Store a [`Globe`] in your app's state, and add [markers](Marker) and [routes](Route) by latitude and longitude. Its map
//! is made with [Natural Earth](https://www.naturalearthdata.com), whose data is in the public domain.
//!
//! ```
//! use ratatui_viewport3d::globe::{Globe, Marker, Route};
//!
//! let mut globe = Globe::new().with_night(1_800_000_000);
//! let oslo = globe.add(Marker::at(59.9, 10.7).with_label("osl-1"));
//! globe.add(Route::between((59.9, 10.7), (1.35, 103.8)).with_progress(0.4));
//! globe.turn_to(oslo);
//! ```

// Each module imports only from those in the groups above it.
mod earth;
mod place;

mod feature;
mod night;

mod shapes;

mod controls;
mod pointing;
mod render;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use glam::DVec3;

pub use self::controls::Destination;
pub use self::feature::{Feature, FeatureId, Marker, Route};
pub use self::place::Place;
pub use self::pointing::GlobeHit;
use crate::camera::{Fit, Projection};
use crate::color::Rgb;
use crate::color::map::ColorMap;
use crate::material::texture::Texture;
use crate::model::Model;
use crate::numbers::Number;
use crate::plot::axis::Axis;
use crate::plot::legend::value_colors::ValueColors;
use crate::raster::options::Lod;
use crate::scene::light::Light;
use crate::scene::object::{Object, ObjectId};
use crate::viewport::Viewport3D;

/// From here four continents show.
const HOME: Place = Place { latitude: 20.0, longitude: 10.0, height: 0.0 };
/// Mostly from all around, so that the rim stays bright enough to read, and the night is not taken for a shadow.
const AMBIENT: f32 = 0.62;
const KEY_LIGHT: ([f32; 3], f32) = ([-0.2, 0.25, 1.0], 0.6);
/// Both show on land, on sea, and on a dark or a light terminal.
const MARKER_COLOR: Rgb = Rgb(255, 72, 64);
const ROUTE_COLOR: Rgb = Rgb(255, 110, 225);
/// From low values to high. Each is bright enough to show at sea.
const VALUE_COLORS: [Rgb; 3] = [Rgb(80, 226, 255), Rgb(255, 238, 96), Rgb(255, 72, 64)];
/// The night is laid anew only when the sun has moved this far, in radians, which takes it a minute.
const LEAST_SUN_STEP: f64 = 0.25f64.to_radians();

/// The Earth as a widget. Store it in your app's state, and draw it with `frame.render_widget(&globe, area)`.
///
/// Markers, labels and routes on the far side are hidden. The view leaves room for the highest of them.
///
/// ```
/// use ratatui::{buffer::Buffer, layout::Rect, widgets::Widget};
/// use ratatui_viewport3d::globe::{Globe, Marker};
///
/// let mut globe = Globe::new().with_center((-1.3, 36.8));
/// let nairobi = globe.add(Marker::at(-1.3, 36.8).with_label("Nairobi"));
/// let mut buffer = Buffer::empty(Rect::new(0, 0, 41, 13));
/// globe.render(buffer.area, &mut buffer);
/// assert_eq!(globe.pick((20, 6)).unwrap().feature, Some(nairobi));
/// ```
#[derive(Debug, Clone)]
pub struct Globe {
    view: Viewport3D,
    earth: ObjectId,
    /// The user's own, in place of the built-in map.
    image: Option<Texture>,
    toward_sun: Option<DVec3>,
    features: BTreeMap<FeatureId, Entry>,
    colors: ValueColors,
    /// The radius of the ball that the camera is fitted to.
    reach: f64,
    has_legend: bool,
    has_tooltip: bool,
    selected: Option<GlobeHit>,
    clicked: Option<GlobeHit>,
}

/// A feature's own object has its label and a route's solid line. A child of that has the dashed one.
#[derive(Debug, Clone)]
struct Entry {
    feature: Feature,
    dashed: Option<ObjectId>,
}

impl Default for Globe {
    fn default() -> Self {
        let mut view = Viewport3D::new().with_lod(Lod::Off).with_occlusion(false);
        let camera = view.camera_mut().set_projection(Projection::Orthographic).set_fit(Fit::Sphere);
        camera.set_home(controls::angles_above(HOME));
        let key_light = Light::directional(KEY_LIGHT.0, KEY_LIGHT.1).following_camera();
        view.scene_mut().set_lights([Light::ambient(AMBIENT), key_light]);
        let earth = view.scene_mut().add(shapes::earth(&earth::MAP, None));
        let mut globe = Self {
            view,
            earth,
            image: None,
            toward_sun: None,
            features: BTreeMap::new(),
            colors: ValueColors::new(&ColorMap::from_stops(0.0..=1.0, &VALUE_COLORS)),
            reach: 1.0,
            has_legend: true,
            has_tooltip: true,
            selected: None,
            clicked: None,
        };
        globe.fit(1.0);
        globe
    }
}

/// # The Earth
impl Globe {
    /// The Earth by day, with nothing on it.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Shows an image of your own in place of the built-in map. It must be equirectangular: from 180° W to 180° E, and
    /// from pole to pole with north at the top.
    #[must_use]
    pub fn with_image(mut self, image: Texture) -> Self {
        self.image = Some(image);
        self.paint_earth();
        self
    }

    /// Like [`Self::set_night`], for chaining.
    #[must_use]
    pub fn with_night(mut self, unix_seconds: impl Number) -> Self {
        self.set_night(unix_seconds);
        self
    }

    /// Darkens the side on which it is night at this time, in seconds since 1970. It is cheap enough to call for each frame.
    pub fn set_night(&mut self, unix_seconds: impl Number) {
        let toward_sun = night::subsolar_point(unix_seconds.to_f64()).direction();
        if toward_sun.is_finite() && self.toward_sun.is_none_or(|last| last.distance(toward_sun) >= LEAST_SUN_STEP) {
            self.toward_sun = Some(toward_sun);
            self.paint_earth();
        }
    }

    /// Makes it day everywhere again.
    pub fn clear_night(&mut self) {
        if self.toward_sun.take().is_some() {
            self.paint_earth();
        }
    }

    fn paint_earth(&mut self) {
        let model = shapes::earth(self.image.as_ref().unwrap_or(&earth::MAP), self.toward_sun);
        self.view.scene_mut().set_model(self.earth, model);
    }

    fn fit(&mut self, reach: f64) {
        self.reach = reach;
        // The camera holds the ball through the corners of this cube.
        let half_side = reach / 3f64.sqrt();
        self.view.fit_to_box([-half_side; 3], [half_side; 3]);
    }
}

/// # Markers and routes
impl Globe {
    /// Adds a [`Marker`] or a [`Route`].
    pub fn add(&mut self, feature: impl Into<Feature>) -> FeatureId {
        let id = FeatureId(self.view.scene_mut().add(Object::default()));
        self.put(id, Entry { feature: feature.into(), dashed: None });
        id
    }

    /// Replaces a marker or a route, to move it or give it a new value. It does nothing if that has been removed.
    pub fn set(&mut self, id: FeatureId, feature: impl Into<Feature>) {
        let feature = feature.into();
        if let Some(entry) = self.features.get(&id).filter(|entry| entry.feature != feature) {
            self.put(id, Entry { feature, dashed: entry.dashed });
        }
    }

    /// A marker or a route, unless it has been removed.
    #[must_use]
    pub fn get(&self, id: FeatureId) -> Option<&Feature> {
        self.features.get(&id).map(|entry| &entry.feature)
    }

    /// Removes a marker or a route, and returns it.
    pub fn remove(&mut self, id: FeatureId) -> Option<Feature> {
        let entry = self.features.remove(&id)?;
        self.view.scene_mut().remove(id.0);
        Some(entry.feature)
    }

    /// Removes all markers and routes. The fit and the colour bar no longer leave room for them.
    pub fn clear(&mut self) {
        let features = std::mem::take(&mut self.features);
        self.view.scene_mut().remove_where(&|id, _| features.contains_key(&FeatureId(id)));
        self.colors.clear();
        self.fit(1.0);
    }

    /// Sets the colours of [values](Marker::with_value), such as `ColorMap::viridis`. At first they run from
    /// cyan through yellow to red. Dark ones are made lighter, to show at sea.
    #[must_use]
    pub fn with_color_map(mut self, map: impl FnOnce(RangeInclusive<f32>) -> ColorMap) -> Self {
        self.colors.set_map(&map(0.0..=1.0).over(0.0..=1.0));
        self.paint_values();
        self
    }

    /// Sets the title, the range and the scale of the colour bar. Without a range, it holds all values that it has seen.
    #[must_use]
    pub fn with_color_axis(mut self, axis: impl Into<Axis>) -> Self {
        self.colors.set_axis(axis.into());
        self.paint_values();
        self
    }

    fn put(&mut self, id: FeatureId, mut entry: Entry) {
        let scene = self.view.scene_mut();
        let [solid, dashed] = match &entry.feature {
            Feature::Route(route) => {
                entry.dashed.get_or_insert_with(|| scene.add(Object::default().with_parent(id.0).with_dashed(true)));
                scene.set_line_width(id.0, route.line_width);
                shapes::lines(route).map(Model::from)
            }
            Feature::Marker(_) => Default::default(),
        };
        if let Some(child) = entry.dashed {
            scene.set_model(id.0, solid);
            scene.set_model(child, dashed);
        }
        let places = entry.feature.places().iter().filter(|place| place.is_valid());
        let reach = places.map(|place| place.radius()).fold(self.reach, f64::max);
        if reach > self.reach {
            self.fit(reach);
        }
        let has_new_range = entry.feature.value().is_some_and(|value| self.colors.add(value));
        entry.paint(id, &self.colors, &mut self.view);
        self.features.insert(id, entry);
        if has_new_range {
            self.view.note_new_surroundings();
            self.paint_values();
        }
    }

    fn paint_values(&mut self) {
        for (&id, entry) in self.features.iter().filter(|(_, entry)| entry.feature.value().is_some()) {
            entry.paint(id, &self.colors, &mut self.view);
        }
    }
}

impl Entry {
    fn paint(&self, FeatureId(id): FeatureId, colors: &ValueColors, view: &mut Viewport3D) {
        let look = self.feature.look();
        let plain = if matches!(self.feature, Feature::Route(_)) { ROUTE_COLOR } else { MARKER_COLOR };
        let color = look.color.or(look.value.map(|value| colors.color(value))).unwrap_or(plain);
        let scene = view.scene_mut();
        [id].into_iter().chain(self.dashed).for_each(|id| scene.set_color(id, color));
        match shapes::label(&self.feature, color) {
            Some(label) => scene.set_label(id, label),
            None => scene.clear_label(id),
        }
    }
}
