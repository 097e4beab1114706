//! Where labels go, and what they leave of the picture.

use ratatui::style::{Color, Modifier, Style};
use ratatui_viewport3d::scene::{LabelSide, WhenHidden};
use ratatui_viewport3d::*;

use crate::{draw, head_on, square, text, unlit};

fn labelled(labels: impl IntoIterator<Item = Label>) -> Viewport3D {
    let mut view = head_on();
    labels.into_iter().for_each(|label| _ = view.scene_mut().add(Object::default().with_label(label)));
    view
}

#[test]
fn a_label_takes_its_side_and_style_and_counts_wide_characters() {
    for (side, start) in [(LabelSide::Right, (22, 10)), (LabelSide::Left, (15, 10)), (LabelSide::Above, (18, 9))] {
        let label = Label::new("温度").with_side(side).with_style(Style::new().fg(Color::Cyan).bold());
        let buffer = draw(&mut labelled([label.with_anchor([0.01, -0.01, 0.0])]), 40, 20);
        let first = &buffer[start];
        assert_eq!((first.symbol(), first.fg, first.modifier), ("温", Color::Cyan, Modifier::BOLD), "{side}");
        assert_eq!([&buffer[(start.0 + 2, start.1)], &buffer[(20, 10)]].map(|cell| cell.symbol()), ["度", "●"]);
    }
}

#[test]
fn the_picture_stays_behind_the_letters_and_they_stay_readable() {
    for (wall, letters) in [(Rgb(0, 0, 120), Rgb::WHITE), (Rgb(250, 250, 200), Rgb::BLACK)] {
        let view = &mut labelled([Label::new("a").with_anchor([0.01, -0.01, 0.5])]);
        view.scene_mut().add(unlit(square(1.0, 0.0), wall));
        let cell = &draw(view, 40, 20)[(22, 10)];
        assert_eq!((cell.symbol(), cell.fg, cell.bg), ("a", letters.into(), wall.into()));
    }
}

#[test]
fn a_crowd_gets_leaders_and_the_least_are_dropped() {
    let label = |number: i32| {
        Label::new(format!("<{number:02}>")).with_priority(number).with_anchor([number as f32 / 20.0 - 0.49, 0.0, 0.0])
    };
    let shown = text(&draw(&mut labelled((0..20).map(label)), 40, 20));
    let count = shown.matches('<').count();
    assert!(
        (5..20).contains(&count)
            && shown.contains("<19>")
            && shown.contains("<18>")
            && shown.contains(['╭', '╮', '╰', '╯'])
    );
    assert_eq!([shown.matches('>').count(), shown.matches('●').count()], [count; 2]);
}

#[test]
fn behind_a_surface_it_hides_dims_or_shows() {
    for (when, expected) in
        [(WhenHidden::Hide, None), (WhenHidden::Dim, Some(Modifier::DIM)), (WhenHidden::Show, Some(Modifier::empty()))]
    {
        let view = &mut labelled([Label::new("a").with_anchor([0.0, 0.0, -0.5]).with_when_hidden(when)]);
        view.scene_mut().add(square(1.0, 0.0));
        assert_eq!(
            draw(view, 40, 20).content.iter().find(|cell| cell.symbol() == "a").map(|cell| cell.modifier),
            expected
        );
    }
}

#[test]
fn nothing_hides_the_label_of_what_is_on_top() {
    let view = &mut labelled([]);
    view.scene_mut().add(square(1.0, 0.0));
    view.scene_mut()
        .add(Object::new(square(0.1, 0.0)).with_position([0.0, 0.0, -0.5]).with_on_top(true).with_label("a"));
    assert!(text(&draw(view, 40, 20)).contains('●'));
}
