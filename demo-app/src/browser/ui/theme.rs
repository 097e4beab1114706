//! The colours of the chrome. Text keeps the terminal's own, so that any theme reads.

use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, LineGauge};
use ratatui_viewport3d::screen::ColorDepth;
use ratatui_viewport3d::{Rgb, Screen};

use crate::browser::state::page::Tone;
use crate::text;

#[derive(Debug, Clone, Copy)]
pub struct Theme {
    pub accent: Style,
    pub border: Style,
    pub muted: Style,
    pub selected: Style,
    /// The strips at the top and the bottom.
    pub bar: Style,
    pub warning: Style,
    pub error: Style,
    pub has_true_color: bool,
}

impl Theme {
    pub fn new(screen: &Screen) -> Self {
        let plain = Style::new();
        let has_true_color = screen.color_depth() == ColorDepth::TrueColor;
        let colorless = Self {
            accent: plain.bold(),
            border: plain.dim(),
            muted: plain.fg(Color::Reset).dim(),
            selected: plain.reversed(),
            bar: plain,
            warning: plain,
            error: plain.bold(),
            has_true_color,
        };
        let is_light = screen.backdrop().is_some_and(Rgb::is_light);
        match screen.backdrop().filter(|_| has_true_color) {
            _ if screen.color_depth() == ColorDepth::None => colorless,
            None => Self {
                accent: if is_light { plain.blue() } else { plain.cyan() },
                border: plain.dark_gray(),
                warning: if is_light { plain.magenta() } else { plain.yellow() },
                error: plain.light_red(),
                ..colorless
            },
            Some(paper) => {
                let pick = |dark: Rgb, light: Rgb| if is_light { light } else { dark };
                let ink = pick(Rgb(226, 232, 244), Rgb(20, 26, 40));
                let accent = pick(Rgb(108, 182, 255), Rgb(16, 98, 200));
                Self {
                    accent: plain.fg(accent.into()),
                    border: plain.fg(mix(paper, ink, 0.26)),
                    muted: plain.fg(mix(paper, ink, 0.62)),
                    selected: plain.bg(mix(paper, accent, 0.26)).bold(),
                    bar: plain.bg(mix(paper, ink, 0.1)),
                    warning: plain.fg(pick(Rgb(240, 190, 90), Rgb(150, 96, 0)).into()),
                    error: plain.fg(pick(Rgb(255, 120, 110), Rgb(196, 36, 36)).into()),
                    has_true_color,
                }
            }
        }
    }

    pub fn tone(&self, tone: Tone) -> Style {
        match tone {
            Tone::Quiet => self.muted,
            Tone::Plain => Style::new(),
            Tone::Warning => self.warning,
            Tone::Problem => self.error,
        }
    }

    /// Text in the colour of something in the picture, or else as a warning.
    pub fn tinted(&self, color: Rgb) -> Style {
        if self.has_true_color { Style::new().fg(color.into()) } else { self.warning }
    }

    /// A bordered panel for `area`, with `title` shortened to fit.
    pub fn panel(&self, title: &str, area: Rect) -> Block<'static> {
        let block = Block::bordered().border_type(BorderType::Rounded).border_style(self.border);
        let title = text::shortened(title, usize::from(area.width).saturating_sub(4));
        block.title(Span::styled(format!(" {title} "), Style::reset().bold()))
    }

    /// A name on the left and its value on the right, `width` in all.
    pub fn pair(&self, name: &str, value: &str, width: u16) -> Line<'static> {
        let value = text::shortened(value, usize::from(width).saturating_sub(text::width(name) + 1));
        let gap = usize::from(width).saturating_sub(text::width(name) + text::width(&value));
        Line::from(vec![Span::styled(name.to_owned(), self.muted), " ".repeat(gap).into(), value.into()])
    }

    pub fn gauge<'a>(&self, label: impl Into<Line<'a>>, share: f32) -> LineGauge<'a> {
        let share = if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.0 };
        LineGauge::default()
            .label(label)
            .ratio(share.into())
            .filled_symbol("━")
            .filled_style(self.accent)
            .unfilled_style(self.border)
    }
}

fn mix(from: Rgb, to: Rgb, share: f32) -> Color {
    let channel = |from: u8, to: u8| (f32::from(from) + (f32::from(to) - f32::from(from)) * share) as u8;
    Color::Rgb(channel(from.0, to.0), channel(from.1, to.1), channel(from.2, to.2))
}
