//! Colours, and maps from numbers to colours.
//!
//! Whatever takes a colour takes an [`Rgb`] or ratatui's `Color`. `Color::Reset` is [no colour](OptionalColor). A
//! [`ColorMap`] turns a reading into a colour.
//!
//! ```
//! use ratatui_viewport3d::color::ColorMap;
//!
//! let heat = ColorMap::heat(20.0..=90.0);
//! assert_ne!(heat.color(25.0), heat.color(85.0));
//! ```

pub(crate) mod map;
#[cfg(any(feature = "backend", feature = "pixels"))]
pub(crate) mod sgr;

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use glam::{Vec3, Vec4};
use ratatui_core::style::Color;

pub use self::map::ColorMap;

/// An sRGB colour: red, green and blue.
///
/// Whatever takes one takes ratatui's `Color` too. A named colour becomes a value in the middle of
/// what themes give it, since it must be lit and blended. `Color::Reset` is [no colour](OptionalColor). Where
/// there must be one, as for a vertex, it is the light grey of a vertex that has none.
///
/// ```
/// # use ratatui_viewport3d::Rgb;
/// assert_eq!("#ff8000".parse(), Ok(Rgb(255, 128, 0)));
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Rgb(pub u8, pub u8, pub u8);

/// Text that is not a colour.
///
/// ```
/// # use ratatui_viewport3d::Rgb;
/// assert_eq!("#ff8000".parse(), Ok(Rgb(255, 128, 0)));
/// assert!("#ff80".parse::<Rgb>().is_err());
/// ```
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("a colour is written as '#rrggbb', not {0:?}")]
pub struct ParseColorError(String);

impl Rgb {
    /// No light.
    pub const BLACK: Self = Self(0, 0, 0);
    /// Full light.
    pub const WHITE: Self = Self(255, 255, 255);
    /// For a vertex without a colour, among some that have one.
    pub(crate) const UNCOLORED: Self = Self(210, 210, 210);
    /// For a backdrop that is not known. Most terminals are dark.
    pub(crate) const LIKELY_BACKDROP: Self = Self(24, 24, 28);

    /// Whether dark text would read better on this colour than light text.
    #[must_use]
    pub fn is_light(self) -> bool {
        luminance(self.to_linear()) > 0.2
    }

    /// Black or white, whichever reads better on this colour.
    pub(crate) fn ink(self) -> Self {
        if self.is_light() { Self::BLACK } else { Self::WHITE }
    }

    /// The contrast ratio of WCAG 2, from 1 to 21.
    pub(crate) fn contrast(self, other: Self) -> f32 {
        let [own, other] = [self, other].map(|color| luminance(color.to_linear()) + 0.05);
        own.max(other) / own.min(other)
    }

    pub(crate) fn to_linear(self) -> Vec3 {
        decode([self.0, self.1, self.2, 255]).truncate()
    }

    pub(crate) fn from_linear(light: Vec3) -> Self {
        let [red, green, blue, _] = encode(light.extend(1.0));
        Self(red, green, blue)
    }

    /// The channels as they are stored, from 0 to 255.
    pub(crate) fn levels(self) -> Vec3 {
        Vec3::new(self.0.into(), self.1.into(), self.2.into())
    }

    pub(crate) fn from_levels(levels: Vec3) -> Self {
        let rounded = levels + 0.5;
        Self(rounded.x as u8, rounded.y as u8, rounded.z as u8)
    }

    pub(crate) const fn opaque(self) -> [u8; 4] {
        [self.0, self.1, self.2, 255]
    }
}

impl From<[u8; 3]> for Rgb {
    fn from([red, green, blue]: [u8; 3]) -> Self {
        Self(red, green, blue)
    }
}

impl From<(u8, u8, u8)> for Rgb {
    fn from((red, green, blue): (u8, u8, u8)) -> Self {
        Self(red, green, blue)
    }
}

impl From<Rgb> for [u8; 3] {
    fn from(Rgb(red, green, blue): Rgb) -> Self {
        [red, green, blue]
    }
}

/// Of x, y and z.
pub(crate) const AXIS_COLORS: [Rgb; 3] = [Rgb(226, 84, 84), Rgb(84, 178, 88), Rgb(84, 138, 240)];

/// Themes differ, so these are middling values.
pub(crate) const NAMED_COLORS: [(Color, Rgb); 16] = [
    (Color::Black, Rgb(0, 0, 0)),
    (Color::Red, Rgb(195, 30, 30)),
    (Color::Green, Rgb(30, 180, 40)),
    (Color::Yellow, Rgb(200, 180, 20)),
    (Color::Blue, Rgb(25, 70, 210)),
    (Color::Magenta, Rgb(185, 40, 190)),
    (Color::Cyan, Rgb(20, 180, 190)),
    (Color::Gray, Rgb(205, 205, 205)),
    (Color::DarkGray, Rgb(112, 112, 112)),
    (Color::LightRed, Rgb(250, 70, 65)),
    (Color::LightGreen, Rgb(70, 245, 70)),
    (Color::LightYellow, Rgb(252, 248, 70)),
    (Color::LightBlue, Rgb(85, 125, 255)),
    (Color::LightMagenta, Rgb(248, 75, 250)),
    (Color::LightCyan, Rgb(65, 245, 250)),
    (Color::White, Rgb(255, 255, 255)),
];

impl From<Color> for Rgb {
    fn from(color: Color) -> Self {
        let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
        match color {
            Color::Rgb(red, green, blue) => Self(red, green, blue),
            Color::Indexed(index @ ..16) => NAMED_COLORS[usize::from(index)].1,
            Color::Indexed(index @ 16..232) => [36, 6, 1].map(|place| level((index - 16) / place % 6)).into(),
            Color::Indexed(index) => [8 + 10 * (index - 232); 3].into(),
            _ => NAMED_COLORS.iter().find(|(name, _)| *name == color).map_or(Self::UNCOLORED, |named| named.1),
        }
    }
}

/// A colour or none: an [`Rgb`], an `Option<Rgb>`, three bytes, or ratatui's `Color`.
///
/// `Color::Reset` is always none, as in ratatui: it leaves the colour to what lies beneath. So a background is then
/// the terminal's own, and an object has its model's.
///
/// ```
/// # use ratatui_viewport3d::{Rgb, Viewport3D};
/// # use ratatui::style::Color;
/// let mut view = Viewport3D::new().with_background(Rgb(20, 20, 30));
/// view.set_background(Color::Reset);
/// assert_eq!(view.background(), None);
/// ```
pub trait OptionalColor {
    /// The colour, if there is one.
    fn into_rgb(self) -> Option<Rgb>;
}

impl OptionalColor for Color {
    fn into_rgb(self) -> Option<Rgb> {
        (self != Self::Reset).then(|| self.into())
    }
}

impl OptionalColor for Rgb {
    fn into_rgb(self) -> Option<Rgb> {
        Some(self)
    }
}

impl OptionalColor for Option<Rgb> {
    fn into_rgb(self) -> Option<Rgb> {
        self
    }
}

impl OptionalColor for [u8; 3] {
    fn into_rgb(self) -> Option<Rgb> {
        Some(self.into())
    }
}

impl OptionalColor for (u8, u8, u8) {
    fn into_rgb(self) -> Option<Rgb> {
        Some(self.into())
    }
}

impl From<Rgb> for Color {
    fn from(color: Rgb) -> Self {
        Self::Rgb(color.0, color.1, color.2)
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}

impl FromStr for Rgb {
    type Err = ParseColorError;

    fn from_str(text: &str) -> Result<Self, ParseColorError> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let well_formed = digits.len() == 6 && digits.bytes().all(|b| b.is_ascii_hexdigit());
        match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
            Ok([_, red, green, blue]) if well_formed => Ok(Self(red, green, blue)),
            _ => Err(ParseColorError(text.to_owned())),
        }
    }
}

static LINEAR_OF_LEVEL: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|level| match level as f32 / 255.0 {
        dark if dark <= 0.04045 => dark / 12.92,
        bright => ((bright + 0.055) / 1.055).powf(2.4),
    })
});

/// The sRGB curve above its linear toe, as a polynomial in the square root of the light,
/// lowest power first. It gives levels from 0 to 255 to within a third of a level.
pub(crate) const LEVEL_OF_ROOT: [f32; 5] = [-9.063_628, 363.708_54, -219.364_88, 184.351_82, -64.754_07];
/// The inverse, as a polynomial in the level over 255. It is right to within a sixth of a level.
pub(crate) const LIGHT_OF_LEVEL: [f32; 5] = [0.001_134_766, 0.026_604_857, 0.569_171_2, 0.512_666_34, -0.110_203_36];
/// Light below this is on the toe of the curve, where the level is `TOE_SLOPE` times the light.
pub(crate) const TOE_END: f32 = 0.003_130_8;
pub(crate) const TOE_SLOPE: f32 = 12.92 * 255.0;

/// Stored sRGB and alpha to linear light and alpha from 0 to 1.
#[inline]
pub(crate) fn decode([red, green, blue, alpha]: [u8; 4]) -> Vec4 {
    let table = &*LINEAR_OF_LEVEL;
    let light = |level: u8| table[usize::from(level)];
    Vec4::new(light(red), light(green), light(blue), f32::from(alpha) / 255.0)
}

/// The inverse of [`decode`]; values out of range are clamped.
#[inline]
pub(crate) fn encode(color: Vec4) -> [u8; 4] {
    let light = color.max(Vec4::ZERO).min(Vec4::ONE);
    let root = light.map(f32::sqrt);
    let curve = LEVEL_OF_ROOT.iter().rfold(Vec4::ZERO, |sum, &term| sum * root + term);
    let levels = Vec4::select(light.cmplt(Vec4::splat(TOE_END)), light * TOE_SLOPE, curve);
    (levels.with_w(light.w * 255.0) + 0.5).to_array().map(|level| level as u8)
}

/// How bright a colour looks, by the weights of Rec. 709.
#[inline]
pub(crate) fn luminance(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.2126, 0.7152, 0.0722))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_survives_the_trip_through_linear_light() {
        for level in 0..=255 {
            assert_eq!(encode(decode([level; 4])), [level; 4]);
        }
    }

    #[test]
    fn only_six_hex_digits_make_a_colour() {
        for text in ["#fff", "+12345", "#12345g", "", "#1234567"] {
            assert!(text.parse::<Rgb>().is_err(), "{text}");
        }
    }
}
