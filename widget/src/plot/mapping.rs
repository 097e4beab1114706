//! Settles what a chart's data means on the screen: the range of each axis, and the paint of each series.

use std::sync::LazyLock;

use super::axis::Axis;
use super::axis::scale::{Scale, Scales, Zoom};
use super::datum::{Extent, Span};
use super::paint::{Paint, Ramp, Theme};
use super::series::{Kind, Series};
use super::shapes::Slots;
use crate::color::map::ColorMap;

static DEFAULT_MAP: LazyLock<ColorMap> = LazyLock::new(|| ColorMap::viridis(0.0..=1.0));

pub(super) struct Mapping {
    pub scales: Scales,
    pub slots: Slots,
    pub theme: Theme,
    /// One for each series.
    pub paints: Vec<Paint>,
    pub color_bars: Vec<ColorBar>,
}

pub(super) struct ColorBar {
    pub axis: Axis,
    pub ramp: Ramp,
    /// The numbers of the series that it speaks for.
    pub series: Vec<usize>,
}

impl Mapping {
    pub fn new(all: &[Series], axes: &[Axis; 3], zoom: Zoom, theme: Theme) -> Self {
        let extents = all.iter().map(Series::extent).collect::<Vec<_>>();
        let slots = Slots::of(all, axes);
        let Extent([x, y, mut z, _]) = extents.iter().copied().fold(Extent::EMPTY, Extent::union);
        if all.iter().any(|series| series.kind == Kind::Bars) {
            // On a logarithmic axis the least bar must still have a height.
            z.add(if axes[2].is_log() { z.least_positive / 2.0 } else { 0.0 });
        }
        let spans = [x, y, z];
        let slot = slots.size.extend(0.0);
        let scales = Scales(std::array::from_fn(|axis| Scale::new(&axes[axis], spans[axis], slot[axis]))).zoomed(zoom);

        let mut color_bars: Vec<ColorBar> = Vec::new();
        let mut paints = Vec::new();
        let mut plain = 0..;
        for (number, series) in all.iter().enumerate() {
            if !series.is_mapped() {
                let turn = plain.next().unwrap_or(0);
                let color = series.color().unwrap_or(ColorMap::category(turn));
                paints.push(Paint::Plain(theme.plain(color, turn)));
                continue;
            }
            if !color_bars.iter().any(|bar| bar.series.contains(&number)) {
                color_bars.push(ColorBar::new(series, all, &extents, &axes[2], theme));
            }
            paints.extend(
                color_bars.iter().find(|bar| bar.series.contains(&number)).map(|bar| Paint::Ramp(bar.ramp.clone())),
            );
        }
        Self { scales, slots, theme, paints, color_bars }
    }
}

impl ColorBar {
    /// The bar of `first`, and of all series that are coloured as it is.
    fn new(first: &Series, all: &[Series], extents: &[Extent], z: &Axis, theme: Theme) -> Self {
        fn coloring(series: &Series) -> (bool, bool, &ColorMap, Option<&Axis>) {
            (series.is_mapped(), series.has_values, series.color_map().unwrap_or(&DEFAULT_MAP), series.color_axis())
        }
        let (_, has_values, map, own_axis) = coloring(first);
        let series: Vec<usize> = (0..all.len()).filter(|&other| coloring(&all[other]) == coloring(first)).collect();
        let spans = series.iter().map(|&number| extents[number].0[if has_values { 3 } else { 2 }]);
        let axis = own_axis.cloned().unwrap_or_else(|| if has_values { Axis::default() } else { z.clone() });
        let scale = Scale::new(&axis, spans.fold(Span::EMPTY, Span::union), 0.0);
        Self { ramp: Ramp::new(map, scale, !has_values, theme), axis, series }
    }
}
