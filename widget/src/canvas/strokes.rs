//! One character as pen strokes in the pixels of its cell.

use glam::{Vec2, vec2};

use crate::basics::font::{self, CAP_HEIGHT};

/// In heights of a cell, from its top: the baseline, and how high a capital is.
const BASELINE: f32 = 0.76;
const CAPITAL: f32 = 0.54;
/// The centre lines of a letter span no more than this share of its cell's width.
const WIDEST: f32 = 0.68;

pub(super) struct Strokes {
    segments: Vec<[Vec2; 2]>,
    /// Half their width.
    pen: f32,
    /// Whether it is a box line, which joins those of the next cells.
    pub is_rule: bool,
}

impl Strokes {
    pub fn new(character: char, corner: Vec2, size: Vec2, pen: f32) -> Self {
        let middle = corner + size / 2.0;
        if let Some(arms) = arms(character) {
            // On the middle of a pixel, a hairline stays sharp.
            let middle = middle.floor() + 0.5;
            let segments = arms.iter().map(|&arm| [middle, middle + arm * size / 2.0]).collect();
            return Self { segments, pen: (pen * 0.6).max(0.5), is_rule: true };
        }
        let (segments, pen) = match character {
            '●' => (vec![[middle; 2]], 0.4 * size.x),
            '○' => {
                let rim =
                    |step: u8| middle + Vec2::from_angle(f32::from(step) * std::f32::consts::FRAC_PI_6) * 0.32 * size.x;
                ((0..12).map(|step| [rim(step), rim(step + 1)]).collect(), pen)
            }
            _ => (letter(character, corner, size), pen),
        };
        Self { segments, pen, is_rule: false }
    }

    /// The corners of a box that holds the strokes, if they are `wider` by so much.
    pub fn reach(&self, wider: f32) -> [Vec2; 2] {
        let ends = self.segments.as_flattened().iter().copied();
        let margin = self.pen + wider + 1.0;
        [ends.clone().fold(Vec2::MAX, Vec2::min) - margin, ends.fold(Vec2::MIN, Vec2::max) + margin]
    }

    /// About how much of the pixel around a point they cover.
    pub fn coverage(&self, at: Vec2, wider: f32) -> f32 {
        (self.pen + wider + 0.5 - font::distance(at, &self.segments)).clamp(0.0, 1.0)
    }
}

/// The directions in which a box line leaves the middle of its cell.
fn arms(character: char) -> Option<&'static [Vec2]> {
    Some(match character {
        '─' => &[Vec2::NEG_X, Vec2::X],
        '│' => &[Vec2::NEG_Y, Vec2::Y],
        '╭' | '┌' => &[Vec2::X, Vec2::Y],
        '╮' | '┐' => &[Vec2::NEG_X, Vec2::Y],
        '╰' | '└' => &[Vec2::X, Vec2::NEG_Y],
        '╯' | '┘' => &[Vec2::NEG_X, Vec2::NEG_Y],
        _ => return None,
    })
}

/// The font is proportional, so each letter is centred in its cell, and a wide one is narrowed.
fn letter(character: char, corner: Vec2, size: Vec2) -> Vec<[Vec2; 2]> {
    let frame = [vec2(0.0, 0.0), vec2(5.0, 0.0), vec2(5.0, CAP_HEIGHT), vec2(0.0, CAP_HEIGHT)];
    let mut segments =
        font::segments(character).unwrap_or_else(|| (0..4).map(|side| [frame[side], frame[(side + 1) % 4]]).collect());
    let xs = segments.as_flattened().iter().map(|end| end.x);
    let left = xs.clone().fold(f32::MAX, f32::min);
    let right = xs.fold(f32::MIN, f32::max);
    let scale = CAPITAL * size.y / CAP_HEIGHT;
    let scale = vec2(scale.min(WIDEST * size.x / (right - left)), -scale);
    let origin = vec2(corner.x + size.x / 2.0, (corner.y + BASELINE * size.y).floor() + 0.5);
    segments
        .as_flattened_mut()
        .iter_mut()
        .for_each(|end| *end = origin + (*end - Vec2::X * left.midpoint(right)) * scale);
    segments
}
