//! The keys that matter most, or every key in as many columns as fit.

use ratatui::layout::Constraint::Length;
use ratatui::layout::{Margin, Rect};

use crate::browser::action::Action;
use crate::browser::keymap::{GROUPS, Scope, key_name};

const COLUMN: u16 = 31;
const SHORT_HELP_WIDTH: u16 = 50;
const MOUSE: [(&str, &str); 3] = [("Drag", "Orbit"), ("Right drag", "Pan"), ("Wheel", "Zoom to the cursor")];

#[derive(Clone)]
pub enum Row {
    Blank,
    Heading(&'static str),
    /// The keys, and what they do.
    Keys(String, &'static str),
}

pub struct Help {
    pub area: Rect,
    pub columns: Vec<(Rect, Vec<Row>)>,
    pub scroll: u16,
    pub can_scroll: bool,
    pub shows_all: bool,
}

impl Help {
    pub fn of(window: Rect, scroll: u16, shows_all: bool) -> Self {
        let (column_width, sections) =
            if shows_all { (COLUMN, sections().collect()) } else { (SHORT_HELP_WIDTH, vec![essentials()]) };
        // Each section goes to the column that is shortest so far.
        let mut columns = vec![
            Vec::new();
            usize::from(window.width.saturating_sub(4) / column_width)
                .clamp(1, sections.len().min(4))
        ];
        for section in sections {
            if let Some(column) = columns.iter_mut().min_by_key(|column| column.len()) {
                column.extend((!column.is_empty()).then_some(Row::Blank).into_iter().chain(section));
            }
        }
        let rows = columns.iter().map(Vec::len).max().unwrap_or(0) as u16;
        // Slivers of the panels behind it would only be clutter.
        let width = Some(columns.len() as u16 * column_width + 4).filter(|width| width + 24 <= window.width);
        let area = window.centered(Length(width.unwrap_or(window.width)), Length(rows + 2));
        let inner = area.inner(Margin::new(2, 1));
        let hidden = rows.saturating_sub(inner.height);
        let places = (0..4).map(|number| {
            Rect { x: inner.x + number * column_width, width: column_width, ..inner }.intersection(inner)
        });
        Self {
            area,
            columns: places.zip(columns).collect(),
            scroll: scroll.min(hidden),
            can_scroll: hidden > 0,
            shows_all,
        }
    }
}

/// Enough for a first minute.
fn essentials() -> Vec<Row> {
    let row = |actions: &[Action], label| {
        Row::Keys(actions.iter().map(|&it| key_name(it)).collect::<Vec<_>>().join(" "), label)
    };
    vec![
        Row::Keys("↑ ↓".into(), "Select a model"),
        row(&[Action::Enter, Action::GoUp], "Open a folder, go up"),
        row(&[Action::Filter], "Filter the list"),
        row(&[Action::Gallery], "Gallery"),
        Row::Blank,
        Row::Keys("Drag, ← →".into(), "Turn the model"),
        Row::Keys("Wheel, + -".into(), "Zoom"),
        row(&[Action::Spin], "Stop or start the spin"),
        row(&[Action::ResetCamera, Action::ResetStyle], "Reset the camera, the style"),
        Row::Blank,
        row(&[Action::Measure], "Measure"),
        row(&[Action::Check], "Check for defects"),
        row(&[Action::Palette], "Find any command by typing"),
        row(&[Action::Back, Action::Quit], "Back, quit"),
    ]
}

/// What no menu lists comes first.
fn sections() -> impl Iterator<Item = Vec<Row>> {
    let mut groups: Vec<_> = GROUPS.iter().collect();
    groups.sort_by_key(|group| group.scope != Scope::Always);
    let keys = groups.into_iter().map(|group| {
        let rows = group.commands.iter().map(|command| Row::Keys(command.keys(), command.label));
        [Row::Heading(group.title)].into_iter().chain(rows).collect()
    });
    let mouse = MOUSE.map(|(keys, label)| Row::Keys(keys.into(), label));
    keys.chain([[Row::Heading("Mouse")].into_iter().chain(mouse).collect()])
}
