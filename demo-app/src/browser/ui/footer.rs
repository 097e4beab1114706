//! What lies under the model: the key to its colours, remarks, and a bar.

use ratatui::Frame;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};
use ratatui_viewport3d::ColorLegend;

use super::theme::Theme;
use crate::browser::layout::footer::{Bar, Footer};
use crate::browser::state::State;

pub fn draw(frame: &mut Frame, State { viewer, .. }: &State, theme: &Theme, footer: &Footer) {
    frame.render_widget(ColorLegend::new(viewer.key(), &viewer.view), footer.legend);
    let (area, remarks) = &footer.remarks;
    let lines = remarks.iter().map(|remark| Line::styled(format!("! {}", remark.text), theme.tone(remark.tone)));
    frame.render_widget(Paragraph::new(lines.collect::<Vec<_>>()).wrap(Wrap { trim: true }), *area);
    if let Some(Bar { share, texts: [before, after], title, track, tail, .. }) = &footer.bar {
        frame.render_widget(Span::raw(before), *title);
        frame.render_widget(share.map(|share| theme.gauge("", share)), *track);
        frame.render_widget(Span::styled(after, theme.muted), *tail);
    }
}
