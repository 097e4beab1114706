//! Chooses colours in which text can be read.

use ratatui_core::style::{Color, Modifier, Style};

use crate::cells::write::Writer;
use crate::color::{OptionalColor, Rgb};

/// A colour moves toward another in so many steps, until it has enough contrast.
const STEPS: u8 = 12;
/// A named colour is the theme's to choose, and only guessed here. So it gives way only if it is far off.
const CONTRAST_OF_NAMED_COLORS: f32 = 2.5;

/// How some text looks.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Ink {
    pub style: Style,
    /// For text whose style has no colour. It is matched to the terminal's palette when written.
    pub color: Option<Rgb>,
}

impl Ink {
    /// The colour that is asked for, if any.
    pub(super) fn wanted(self) -> Option<Color> {
        self.style.fg.or(self.color.map(Color::from)).filter(|&color| color != Color::Reset)
    }
}

/// What some text is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Words,
    /// A marker or a leader, which need only be seen.
    Mark,
}

impl Role {
    /// The contrast that its plate aims for, and the least that it takes before its own colour gives way. WCAG asks for
    /// 4.5 of text.
    fn contrasts(self) -> [f32; 2] {
        match self {
            Self::Words => [7.0, 4.5],
            Self::Mark => [2.0, 1.4],
        }
    }
}

/// What text is written against.
#[derive(Clone, Copy)]
pub(in crate::viewport) struct Paper<'a> {
    pub writer: &'a Writer,
    /// The colour behind the scene, if it is known.
    pub behind: Option<Rgb>,
    /// The colour of text that asks for none, if the terminal's own will not do.
    pub default_ink: Option<Color>,
}

impl Paper<'_> {
    pub(super) fn backdrop(&self) -> Rgb {
        self.behind.unwrap_or(Rgb::LIKELY_BACKDROP)
    }

    fn rgb_of(&self, ink: Ink) -> Rgb {
        ink.wanted().or(self.default_ink).into_iter().find_map(Color::into_rgb).unwrap_or(self.backdrop().ink())
    }

    /// The even background of text over the picture: the picture's colour, faded until `ink` can be read on it. Fading the
    /// plate, and not flipping the ink, keeps a label the same while the model turns under it.
    pub(super) fn plate(&self, picture: Rgb, ink: Ink, role: Role) -> Rgb {
        // Dim text has no contrast to spare.
        if role == Role::Words && ink.style.add_modifier.contains(Modifier::DIM) {
            return self.backdrop();
        }
        let ink = self.rgb_of(ink);
        let goal = if role == Role::Words { self.backdrop() } else { ink.ink() };
        moved_toward(picture, goal, ink, role.contrasts()[0])
    }

    /// The colour to write `ink` in, on a plate or beside the picture. `None` leaves it to the cell.
    pub(super) fn letters(&self, ink: Ink, plate: Option<Rgb>, role: Role) -> Option<Color> {
        let wanted = ink.wanted().or(self.default_ink);
        let is_rgb = matches!(wanted, Some(Color::Rgb(..)));
        // Beside the picture, the terminal's theme has seen to its named colours.
        let Some(against) = plate.or(self.behind.filter(|_| is_rgb)) else {
            return wanted.map(|color| self.matched(color));
        };
        let own = self.rgb_of(ink);
        let least = role.contrasts()[1];
        let least = if wanted.is_some() && !is_rgb { least.min(CONTRAST_OF_NAMED_COLORS) } else { least };
        let legible = moved_toward(own, against.ink(), against, least);
        Some(self.matched(wanted.filter(|_| legible == own).unwrap_or(legible.into())))
    }

    /// A colour that the terminal has.
    pub(super) fn matched(&self, color: Color) -> Color {
        if let Color::Rgb(red, green, blue) = color { self.writer.color(Rgb(red, green, blue)) } else { color }
    }
}

/// `color`, moved toward `goal` until it has some contrast with `other`.
fn moved_toward(color: Rgb, goal: Rgb, other: Rgb, contrast: f32) -> Rgb {
    let step = |step: u8| Rgb::from_levels(color.levels().lerp(goal.levels(), f32::from(step) / f32::from(STEPS)));
    (0..STEPS).map(step).find(|moved| moved.contrast(other) >= contrast).unwrap_or(goal)
}
