//! Charts: what they show, where their text goes, and what a cell stands for.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Modifier};
use ratatui::widgets::Widget;
use ratatui_viewport3d::camera::{Preset, Projection};
use ratatui_viewport3d::screen::ColorDepth;
use ratatui_viewport3d::*;

use crate::text;

const RED: Rgb = Rgb(255, 0, 0);
const NAN: f64 = f64::NAN;

fn draw(chart: &Plot3D, width: u16, height: u16) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    chart.render(buffer.area, &mut buffer);
    buffer
}

fn chart_of(series: Series) -> Plot3D {
    Plot3D::new().with_series(series)
}

fn seen_from(preset: Preset, mut chart: Plot3D) -> Plot3D {
    chart.camera_mut().set_preset(preset);
    chart
}

/// The cells that have some of a colour that is plainly red.
fn red_cells(buffer: &Buffer) -> Vec<Position> {
    let is_red = |color| matches!(color, Color::Rgb(red, green, _) if red > green.saturating_add(40));
    buffer.area.positions().filter(|&at| is_red(buffer[at].fg) || is_red(buffer[at].bg)).collect()
}

/// Each word, with the cell that it starts in.
fn words(buffer: &Buffer) -> Vec<(String, Position)> {
    let mut words: Vec<(String, Position)> = Vec::new();
    for at in buffer.area.positions().filter(|&at| buffer[at].symbol().chars().all(|c| c.is_ascii_graphic())) {
        match words.last_mut().filter(|(word, start)| start.y == at.y && start.x + word.len() as u16 == at.x) {
            Some((word, _)) => *word += buffer[at].symbol(),
            None => words.push((buffer[at].symbol().into(), at)),
        }
    }
    words
}

#[track_caller]
fn place_of(word: &str, buffer: &Buffer) -> Position {
    words(buffer).into_iter().find(|(found, _)| found == word).expect(word).1
}

fn picked(chart: &Plot3D, width: u16, height: u16) -> Vec<(usize, usize)> {
    let cells = draw(chart, width, height).area.positions();
    let mut hits: Vec<_> = cells.filter_map(|at| chart.pick(at)).map(|hit| (hit.series, hit.index)).collect();
    hits.sort_unstable();
    hits.dedup();
    hits
}

fn grid(count: usize) -> Vec<f64> {
    (0..count).map(|step| step as f64).collect()
}

#[test]
fn a_point_stands_at_its_ticks_on_linear_log_and_reversed_axes() {
    for (axis, z, tick) in [
        (Axis::new("").with_range(0.0..=80.0), 60.0, "60"),
        (Axis::new("").with_range(80.0..=0.0), 60.0, "60"),
        (Axis::log("").with_range(1.0..=1e4), 100.0, "100"),
    ] {
        let time = Axis::new("t").with_range(1.7e9..=1.7e9 + 4.0);
        let chart =
            chart_of(Series::scatter([[1.7e9 + 3.0, 0.0, z]]).with_color(RED)).with_axes([time, "".into(), axis]);
        let buffer = draw(&seen_from(Preset::Front, chart), 60, 20);
        let point = red_cells(&buffer)[0];
        assert!(
            point.y.abs_diff(place_of(tick, &buffer).y) <= 1 && point.x.abs_diff(place_of("3", &buffer).x) <= 1,
            "{buffer:?}"
        );
        assert!(text(&buffer).contains("t +1700000000"));
    }
}

#[test]
fn ticks_neither_touch_nor_cover_the_data_from_any_side() {
    // Each tick is one letter among marks, so that two that ran together would show.
    let axes = ['X', 'Y', 'Z'].map(|name| {
        Axis::new(name.to_string().repeat(5)).with_range(0.0..=1.0).with_format(move |_| format!("<{name}>"))
    });
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..150 {
        // One bar that is wider than the box fills it.
        let filled = Series::bars([[0.5, 0.5, 1.0], [99.0, 99.0, 1.0]]).with_color(RED);
        let mut chart = chart_of(filled).with_axes(axes.clone());
        let camera = chart.camera_mut().set_angles(random.f32() * 6.3, random.f32() * 3.1 - 1.55);
        camera.set_projection(Projection::ALL[random.usize(..2)]);
        let width = random.u16(24..120);
        let height = random.u16(9..40);
        let buffer = draw(&chart, width, height);
        let found = words(&buffer);
        assert!(found.len() >= 2 && !red_cells(&buffer).is_empty(), "{buffer:?}");
        for (word, start) in found {
            assert!(["<X>", "<Y>", "<Z>", "XXXXX", "YYYYY", "ZZZZZ"].contains(&word.as_str()), "{buffer:?}");
            assert!((0..word.len() as u16).all(|x| buffer[(start.x + x, start.y)].bg == Color::Reset), "{buffer:?}");
        }
    }
}

#[test]
fn ticks_thin_out_and_the_grid_stays_behind() {
    let chart = &mut chart_of(Series::scatter([[0.0; 3], [10.0; 3]]));
    assert!(words(&draw(chart, 120, 45)).len() > words(&draw(chart, 30, 10)).len() + 5);

    let axes = ["x", "y", "z"].map(|name| Axis::new(name).with_range(0.0..=1.0));
    let chart = &mut chart_of(Series::bars([[0.5, 0.5, 0.8]]).with_color(RED)).with_axes(axes);
    for _ in 0..8 {
        chart.camera_mut().orbit(0.8, 0.0);
        let buffer = draw(chart, 80, 30);
        let red = red_cells(&buffer);
        let is_inner = |at: &&Position| Rect::new(at.x - 1, at.y - 1, 3, 3).positions().all(|near| red.contains(&near));
        let inner: Vec<_> = red.iter().filter(is_inner).collect();
        assert!(inner.len() > 50 && inner.iter().all(|&&at| !buffer[at].symbol().chars().any(crate::is_braille)));
    }
}

#[test]
fn gaps_break_lines_and_hole_surfaces() {
    let line =
        |middle| Series::line([[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [2.0, 0.0, middle], [3.0, 0.0, 0.0], [4.0, 0.0, 0.0]]);
    let surface =
        |middle| Series::surface_from_fn(grid(5), grid(5), |x, y| if (x, y) == (2.0, 2.0) { middle } else { 0.0 });
    let area = |series: Series| {
        red_cells(&draw(&seen_from(Preset::Top, chart_of(series.with_color(RED))), 80, 40)).len() as f32
    };
    for gap in [NAN, f64::INFINITY] {
        assert!((0.45..0.6).contains(&(area(line(gap)) / area(line(0.0)))));
        assert!((0.85..0.93).contains(&(area(surface(gap)) / area(surface(0.0)))));
    }
    let with_stray = chart_of(Series::scatter([[0.0, 0.0, 1.0], [1.0, 1.0, 10.0], [500.0, NAN, 1.0]]));
    assert_eq!(with_stray.ranges()[0], 0.0..=1.0);
    let on_log = chart_of(Series::scatter([[0.0, 0.0, 1.0], [1.0, 0.0, -5.0], [2.0, 1.0, 100.0]]));
    assert_eq!(picked(&on_log.with_axes([Axis::new(""), Axis::new(""), Axis::log("")]), 40, 15), [(0, 0), (0, 2)]);
}

#[test]
fn a_fixed_range_cuts_the_data_off_at_the_box() {
    let axes = || ["x", "y", "z"].map(|name| Axis::new(name).with_range(0.0..=1.0));
    let cells = |series: Series| red_cells(&draw(&chart_of(series.with_color(RED)).with_axes(axes()), 60, 24));
    let line = |low: f64, high: f64| Series::line([[low, 0.5, 0.5], [high, 0.5, 0.5]]);
    let sheet = |low: f64, high: f64| Series::surface_from_fn([low, high], [low, high], |x, _| 0.25 + x / 2.0);
    for make in [line, sheet] {
        let within = cells(make(0.0, 1.0));
        let cut = cells(make(-3.0, 5.0));
        assert!(within.len() > 10 && cut.len().abs_diff(within.len()) <= 2 && cells(make(2.0, 3.0)).is_empty());
    }
    assert_eq!(cells(Series::scatter([[0.5; 3], [1.1, 0.5, 0.5]])), cells(Series::scatter([[0.5; 3]])));
}

#[test]
fn a_live_chart_shows_what_a_new_one_would() {
    let datum = |number: usize| [1.7e9 + number as f64 / 100.0, (number as f64 / 90.0).sin(), (number % 700) as f64];
    for make in [Series::live_line, Series::live_scatter] {
        let with_axes = |series: Series| {
            let axes = [Axis::new("t"), Axis::new("").with_range(-0.5..=2.0), Axis::new("")];
            chart_of(series.with_color(RED).with_point_size(4.0)).with_axes(axes)
        };
        let mut live = with_axes(make(3000));
        let mut count = 0;
        for added in [10, 2500, 1, 900, 1200, 40, 5000, 300] {
            live.series_mut()[0].extend((count..count + added).map(datum));
            count += added;
            let mut fresh = with_axes(make(3000));
            fresh.series_mut()[0].extend((count.saturating_sub(3000)..count).map(datum));
            let [shown, expected] = [&live, &fresh].map(|chart| draw(chart, 80, 30));
            let differing = shown.content.iter().zip(&expected.content).filter(|(one, other)| one != other);
            assert!(differing.count() <= 4 && words(&shown) == words(&expected), "after {count}");
        }
        let hit = red_cells(&draw(&live, 80, 30)).into_iter().find_map(|at| live.pick(at)).unwrap();
        assert_eq!(hit.position, datum(count - 3000 + hit.index));
    }
}

#[test]
fn a_waterfall_keeps_its_rows_whole() {
    let row = |y: usize| (0..4).map(move |x| [f64::from(x), y as f64, 0.0]);
    let mut chart = chart_of(Series::live_surface(4, 4).with_history(14));
    (0..9).for_each(|y| chart.extend(0, row(y)));
    assert!(picked(&seen_from(Preset::Top, chart), 60, 30).into_iter().map(|(_, index)| index).eq(2..14));
}

#[test]
fn every_datum_of_every_kind_can_be_picked() {
    let chart = Plot3D::new()
        .with_series(Series::scatter([[0.0, 0.0, 1.0], [NAN; 3], [2.0, 0.0, 1.0]]))
        .with_series(Series::line([[0.0, 2.0, 1.0], [2.0, 2.0, 1.0]]))
        .with_series(Series::surface([4.0, 6.0], [0.0, 2.0], [1.0; 4]).unwrap())
        .with_series(Series::bars([[0.0, 4.0, NAN], [2.0, 4.0, 1.0]]))
        .with_series(Series::bars([[2.0, 4.0, 2.0]]));
    let expected = [(0, 0), (0, 2), (1, 0), (1, 1), (2, 0), (2, 1), (2, 2), (2, 3), (3, 1), (4, 0)];
    assert_eq!(picked(&seen_from(Preset::Top, chart), 80, 40), expected);
}

#[test]
fn a_hover_and_a_click_tell_the_values_and_a_drag_does_not() {
    let series =
        Series::scatter([[1.0, 2.0, 3.0, 40.0], [5.0, 6.0, 7.0, 80.0]]).with_name("probe").with_color_axis("heat");
    let mut chart = chart_of(series.with_history(2));
    let at =
        draw(&chart, 80, 24).area.positions().find(|&at| chart.pick(at).is_some_and(|hit| hit.index == 1)).unwrap();
    assert!(!chart.needs_redraw());
    chart.handle_input(Input::Hover(at));
    assert_eq!(chart.hovered().map(|hit| (hit.position, hit.value)), Some(([5.0, 6.0, 7.0], Some(80.0))));
    assert!(chart.needs_redraw() && text(&draw(&chart, 80, 24)).contains("probe: x 5, y 6, z 7, heat 80"));

    assert!(chart.handle_input(Input::Press(Button::Left, at)) && chart.handle_input(Input::Release(Button::Left, at)));
    assert_eq!((chart.take_click().map(|hit| hit.index), chart.take_click()), (Some(1), None));
    let aside = Position::new(at.x + 1, at.y);
    for input in [Input::Press(Button::Left, aside), Input::Drag(Button::Left, at), Input::Release(Button::Left, at)] {
        chart.handle_input(input);
    }
    assert_eq!(chart.take_click(), None);

    for expected in [Some(0), None] {
        chart.push(0, [0.0; 4]);
        assert_eq!(chart.selected().map(|hit| hit.index), expected);
    }
}

#[test]
fn the_legend_and_the_tooltip_can_be_turned_off() {
    let mut chart = chart_of(Series::scatter([[1.0, 2.0, 3.0]]).with_name("probe"));
    chart.select((0, 0));
    let mentions = |chart: &Plot3D| text(&draw(chart, 80, 24)).matches("probe").count();
    assert_eq!(mentions(&chart), 2);
    let chart = chart.with_legend(false);
    assert_eq!(mentions(&chart), 1);
    assert_eq!(mentions(&chart.with_tooltip(false)), 0);
}

#[test]
fn a_clone_and_a_chart_with_new_series_show_what_a_new_one_would() {
    let bars = || Series::bars([[0.0, 0.0, 1.0], [1.0, 0.0, 2.0]]);
    let mut chart = chart_of(Series::scatter([[5.0; 3]])).with_series(bars());
    chart.select((1, 0));
    draw(&chart, 60, 20);
    chart.set_series([bars()]);
    let new = draw(&chart_of(bars()), 60, 20);
    assert_eq!(picked(&chart, 60, 20), [(0, 0), (0, 1)]);
    assert!(draw(&chart, 60, 20) == new && draw(&chart.clone(), 60, 20) == new);
}

#[test]
fn proportions_shape_the_box() {
    let width_over_height = |lengths| {
        let diagonal = Series::line([[0.0; 3], [1.0; 3]]).with_color(Rgb(255, 0, 0));
        let cells = red_cells(&draw(&seen_from(Preset::Front, chart_of(diagonal).with_proportions(lengths)), 100, 40));
        let span = |along: fn(&Position) -> u16| {
            cells.iter().map(along).max().unwrap() - cells.iter().map(along).min().unwrap()
        };
        (f32::from(span(|cell| cell.x)) / 2.0 / f32::from(span(|cell| cell.y))).round()
    };
    assert_eq!([[1.0; 3], [3.0, 1.0, 1.0]].map(width_over_height), [1.0, 3.0]);
}

#[test]
fn the_colour_bar_has_the_colour_of_a_value_at_its_tick() {
    for backdrop in [Rgb::BLACK, Rgb::WHITE] {
        let series = Series::scatter([[0.0, 0.0, 0.0, 500.0]]).with_point_size(32.0);
        let series = series.with_color_axis(Axis::new("heat").with_range(100.0..=900.0));
        let chart = chart_of(series).with_screen(Screen::default().with_backdrop(backdrop));
        let buffer = draw(&chart, 100, 24);
        let tick = place_of("500", &buffer);
        let pane = chart.viewport().area();
        let [on_bar, on_point] = [(tick.x - 2, tick.y), (pane.x + pane.width / 2, pane.y + pane.height / 2)]
            .map(|at| <[u8; 3]>::from(Rgb::from(buffer[at].bg)));
        assert!(on_bar.iter().zip(on_point).all(|(one, other)| one.abs_diff(other) < 8), "{on_bar:?} {on_point:?}");
    }
}

#[test]
fn series_are_told_apart_in_sixteen_colours_and_in_none() {
    let chart = |depth| {
        let cloud = |x: f64, name| Series::scatter([[x, 0.0, 0.0], [x, 1.0, 1.0]]).with_name(name);
        let line = Series::line([[0.0, 0.0, 0.5], [1.0, 0.0, 0.5]]).with_name("LINE");
        let chart = chart_of(cloud(0.0, "ONE")).with_series(cloud(1.0, "TWO")).with_series(line).with_axes([""; 3]);
        draw(&chart.with_screen(Screen::default().with_color_depth(depth)), 80, 24)
    };
    let buffer = chart(ColorDepth::Ansi16);
    let [one, two, line] =
        ["ONE", "TWO", "LINE"].map(|name| place_of(name, &buffer)).map(|at| buffer[(at.x - 2, at.y)].fg);
    assert!(one != two && two != line && line != one);
    assert!([one, two, line].iter().all(|&color| buffer.content[80..].iter().any(|cell| cell.fg == color)));

    let buffer = chart(ColorDepth::None);
    assert!(buffer.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
    assert_eq!(["x", "+", "LINE"].map(|mark| text(&buffer).matches(mark).count()), [4, 4, 2]);
}

#[test]
fn a_reset_goes_back_to_the_charts_own_angles() {
    let mut chart = chart_of(Series::bars_from_rows([[1.0, 2.0]]));
    let first = draw(&chart, 60, 20);
    chart.camera_mut().orbit(1.0, 0.3).zoom(2.0).set_up(Up::Y);
    chart.apply(CameraAction::ZoomIn);
    assert!(draw(&chart, 60, 20) != first);
    chart.handle_input(Input::Key(Key::Char('0')));
    assert!(draw(&chart, 60, 20) == first);
}

#[test]
fn a_zoom_narrows_the_ranges_toward_the_cursor_and_leaves_the_box() {
    let mut chart = chart_of(Series::scatter([[0.0; 3], [100.0; 3], [80.0, 20.0, 30.0]]).with_point_size(8.0));
    let cells = draw(&chart, 80, 30).area;
    let middle_of = |chart: &Plot3D| {
        let near: Vec<_> = cells.positions().filter(|&at| chart.pick(at).is_some_and(|hit| hit.index == 2)).collect();
        near[near.len() / 2]
    };
    let at = middle_of(&chart);
    let camera = chart.camera().state();
    for _ in 0..8 {
        chart.handle_input(Input::ScrollUp(at));
        draw(&chart, 80, 30);
    }
    assert!(chart.ranges().iter().all(|range| (30.0..35.0).contains(&(range.end() - range.start()))));
    assert!(
        middle_of(&chart).x.abs_diff(at.x) <= 3
            && middle_of(&chart).y.abs_diff(at.y) <= 2
            && chart.camera().state() == camera
    );
    (0..20).for_each(|_| chart.apply(CameraAction::ZoomOut));
    assert_eq!(chart.ranges(), [(); 3].map(|()| 0.0..=100.0));
}

#[test]
fn every_datum_gets_a_whole_tooltip_in_one_colour_in_any_pane() {
    let mut chart =
        chart_of(Series::surface_from_fn(grid(4), grid(4), |x, y| 1000.0 + x + 4.0 * y).with_name("the ground"));
    for (width, height) in [(16, 6), (24, 9), (30, 12), (80, 24)] {
        for index in 0..16 {
            chart.select((0, index));
            let buffer = draw(&chart, width, height);
            let tip: Vec<_> = buffer
                .content
                .iter()
                .filter(|cell| cell.modifier.contains(Modifier::REVERSED) && cell.fg == Color::Reset)
                .collect();
            assert!(
                tip.iter().map(|cell| cell.symbol()).collect::<String>().contains(&format!(" {} ", 1000 + index)),
                "{buffer:?}"
            );
            assert!(tip.iter().all(|cell| cell.bg == Color::Reset));
        }
    }
}

#[test]
fn ticks_that_count_from_an_offset_never_show_without_it() {
    let mut chart = chart_of(Series::line([[1.7e9 + 600.0, 0.0, 0.0], [1.7e9 + 800.0, 1.0, 1.0]])).with_axes([
        "a long title",
        "y",
        "z",
    ]);
    let mut with_ticks = 0;
    for (width, height) in (14..60).step_by(3).flat_map(|width| (4..16).map(move |height| (width, height))) {
        chart.camera_mut().orbit(0.4, 0.0);
        let shown = text(&draw(&chart, width, height));
        assert!(shown.contains("+1700000000") || !shown.contains("00"), "{width}x{height}");
        with_ticks += usize::from(shown.replace("+1700000000", "").contains("00"));
    }
    assert!(with_ticks > 20, "only {with_ticks} panes had such ticks");
}

#[test]
fn wrong_lengths_are_errors() {
    let message = Series::surface([0.0, 1.0], [0.0, 1.0], [0.0; 3]).unwrap_err().to_string();
    assert_eq!(message, "3 heights were given, but 4 are needed");
    let mut series = Series::scatter([[0.0; 3]; 2]).with_values([1.0, 2.0]).unwrap();
    assert!(series.set_heights([1.0]).is_err() && series.set_heights([5.0, 6.0]).is_ok());
    assert_eq!(series.get(1), Some([0.0, 0.0, 6.0, 2.0].into()));
}

#[test]
fn no_data_or_area_makes_it_panic_or_draw_outside() {
    const NUMBERS: [f64; 12] =
        [0.0, 1.0, -1.0, 2.5, 1.7e9, 1e-320, 1e-200, 1e300, -1e300, f64::MAX, NAN, f64::NEG_INFINITY];
    let mut random = fastrand::Rng::with_seed(4);
    let mut drawn = 0;
    for _ in 0..1500 {
        let number = |random: &mut fastrand::Rng| NUMBERS[random.usize(..NUMBERS.len())];
        let name =
            |random: &mut fastrand::Rng| ["", "a", "温度\x1b[2J", &"long ".repeat(40)][random.usize(..4)].to_owned();
        let axis = |random: &mut fastrand::Rng| {
            let axis = if random.bool() { Axis::new(name(random)) } else { Axis::log(name(random)) };
            let axis = if random.u8(..5) == 0 { axis.with_categories([name(random), name(random)]) } else { axis };
            axis.with_range(random.bool().then(|| number(random)..=number(random)))
        };
        let screen = Screen::default().with_color_depth(ColorDepth::ALL[random.usize(..4)]);
        let mut chart = Plot3D::new().with_screen(screen).with_axes([(); 3].map(|()| axis(&mut random)));
        for _ in 0..random.usize(..5) {
            let data: Vec<[f64; 4]> = (0..random.usize(..8)).map(|_| [(); 4].map(|()| number(&mut random))).collect();
            let series = match random.u8(..4) {
                0 => Series::scatter(data).with_color_axis(axis(&mut random)),
                1 => Series::line(data),
                2 => Series::bars(data).with_color(RED),
                _ => Series::surface_from_points(random.usize(..4), data).with_wireframe(random.bool()),
            };
            chart.add_series(series.with_name(name(&mut random)).with_history(random.usize(..9)));
        }
        chart.select((0, 0));
        chart
            .camera_mut()
            .orbit(random.f32() * 6.0, random.f32() * 3.0 - 1.5)
            .zoom([1.0, 0.01, 50.0][random.usize(..3)]);
        let mut buffer = Buffer::empty(Rect::new(3, 2, 50, 20));
        let area = Rect::new(random.u16(..12), random.u16(..8), random.u16(..70), random.u16(..30));
        chart.render(area, &mut buffer);
        assert!(crate::touched(&buffer).iter().all(|&at| area.contains(at)) && !text(&buffer).contains('\x1b'));
        drawn += usize::from(!crate::touched(&buffer).is_empty());
    }
    assert!(drawn > 750, "only {drawn} showed anything");
}

#[test]
fn a_small_pane_keeps_the_first_category() {
    let axes = [&["Q1", "Q2", "Q3", "Q4"][..], &["hill", "coast"]].map(|names| Axis::new("").with_categories(names));
    let chart = chart_of(Series::bars_from_rows([[9.0, 21.0, 26.0, 40.0]; 2]));
    let chart = chart.with_axes([axes[0].clone(), axes[1].clone(), Axis::new("GWh")]);
    for height in 9..16 {
        let shown = text(&draw(&chart, 38, height));
        assert!(shown.contains("Q1") && shown.matches('Q').count() >= 2, "{height}");
    }
}

#[test]
fn a_selection_ends_with_its_datum_and_never_moves_to_another() {
    const OTHERS: [[f64; 3]; 2] = [[7.0; 3], [8.0; 3]];
    type Change = fn(&mut Series);
    let changes: [(Change, Option<[f64; 3]>); 4] = [
        (|series| series.set_data(OTHERS), None),
        (|series| *series = Series::scatter(OTHERS), None),
        (|series| series.extend(OTHERS), Some([2.0; 3])),
        (|series| series.set_heights([5.0, 6.0]).unwrap(), Some([2.0, 2.0, 6.0])),
    ];
    for (change, expected) in changes {
        let mut chart = chart_of(Series::scatter([[1.0; 3], [2.0; 3]]));
        chart.select((0, 1));
        change(&mut chart.series_mut()[0]);
        assert_eq!(chart.selected().map(|hit| hit.position), expected);
    }
}

#[test]
fn categories_are_staggered_and_shortened_before_any_is_dropped() {
    let days = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
    let axes = [Axis::new("").with_categories(days), Axis::new(""), Axis::new("")];
    let chart = chart_of(Series::bars_from_rows([[1, 2, 3, 4, 5, 6, 7]])).with_axes(axes);
    let from_the_front = seen_from(Preset::Front, chart.clone());
    for (chart, width, height, letters) in [(&chart, 160, 48, 9), (&chart, 80, 24, 3), (&from_the_front, 60, 20, 3)] {
        let shown = text(&draw(chart, width, height));
        assert!(days.iter().all(|day| shown.contains(&day[..letters.min(day.len())])), "{width}x{height}");
    }

    let many = Axis::new("").with_categories((0..5000).map(|number| format!("n{number}")));
    let thinned = words(&draw(&chart.with_axes([many, Axis::new(""), Axis::new("")]), 80, 24));
    assert!(thinned.iter().filter(|(word, _)| word.starts_with('n')).count() >= 3);
}

#[test]
fn a_bar_is_lighter_at_its_top_than_at_its_foot() {
    let chart = seen_from(Preset::Front, chart_of(Series::bars([[0, 0, 1]]).with_color(RED)));
    let buffer = draw(&chart, 60, 30);
    let cells = red_cells(&buffer);
    let middle = cells[0].x.midpoint(cells[cells.len() - 1].x);
    let [top, foot] = [cells[0].y + 1, cells[cells.len() - 1].y - 1].map(|y| Rgb::from(buffer[(middle, y)].bg).0);
    assert!(top > foot + 40, "{top} {foot}");
}

#[test]
fn bars_on_a_time_axis_have_their_hours_even_in_a_small_pane() {
    let axes = [Axis::time("").with_utc_offset(8 * 3600), Axis::new("").with_categories(["berth"; 4]), Axis::new("")];
    let hourly = |hours: u64| Series::bars((0..hours).map(|hour| (1_798_761_600 + 3600 * hour, 0, 5)));
    let times = |hours| {
        let words = words(&draw(&chart_of(hourly(hours)).with_axes(axes.clone()), 40, 20));
        words.into_iter().map(|(word, _)| word).filter(|word| word.contains(':')).collect::<Vec<_>>()
    };
    assert_eq!(times(1), ["08:00:00"]);
    assert!(times(6).len() >= 2 && times(6).iter().all(|time| time.ends_with(":00")), "{:?}", times(6));
}

#[test]
fn a_tick_that_is_no_number_is_left_out() {
    let series = Series::scatter([[0, 0, 0, 1], [1, 1, 1, 9]]).with_color_axis(Axis::new("v").with_ticks([7.5, NAN]));
    place_of("7.5", &draw(&chart_of(series), 80, 24));
}
