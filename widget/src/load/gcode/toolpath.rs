//! Collects the moves that print or cut, and makes a part of each layer.

use std::ops::Range;
use std::time::Duration;

use glam::Vec3;

use super::comments::Palette;
use super::machine::Step;
use super::priming;
use crate::basics::text::printable;
use crate::bounds::Bounds;
use crate::color::Rgb;
use crate::color::map::ColorMap;
use crate::load::context::Context;
use crate::load::error::Result;
use crate::load::limits::check;
use crate::material::Material;
use crate::mesh::Mesh;
use crate::mesh::geometry::{Geometry, Vertices};
use crate::model::attribute::Column;
use crate::model::provenance::{Unit, Up};
use crate::model::{self, Part};

/// Where a path turns by more than 25 degrees it gets a second vertex, since each side has its own shade.
const CORNER_COSINE: f32 = 0.9;
/// Heights that differ by less than this many millimetres are one layer.
const LEAST_LAYER_HEIGHT: f64 = 0.005;
/// Stands in for the height of a spiral's turn, where no flat layer has shown it.
const USUAL_LAYER_HEIGHT: f64 = 0.2;
/// No slicer has more. Further names count as the last.
const MOST_FEATURES: usize = 30;
/// From low to high. Unlike the ends of the usual maps, each shows on dark and on light.
const HEIGHT_COLORS: [Rgb; 4] = [Rgb(80, 130, 244), Rgb(40, 190, 170), Rgb(232, 200, 64), Rgb(246, 104, 56)];
/// Each part takes some kilobytes. No printer has more layers, so beyond this many, several share a part.
const MOST_PARTS: usize = 32_768;
const UNNAMED_FEATURE: &str = "other";

#[derive(Clone, Copy, PartialEq)]
struct Values {
    feature: u8,
    tool: u8,
    speed: f32,
}

#[derive(Default)]
pub(super) struct Toolpath {
    positions: Vec<Vec3>,
    values: Vec<Values>,
    /// The first vertex of each segment, which ends at the next.
    segments: Vec<u32>,
    moves: usize,
    /// Until something is extruded, every feed move is taken as a cut.
    filament_mm: Option<f64>,
    /// Those that comments have named. Feature 0 is for paths before the first.
    features: Vec<String>,
    feature: u8,
    /// The first segments of the layers, as comments mark them and as heights show them.
    marked_layers: Vec<usize>,
    layers_by_height: Vec<usize>,
    /// The heights of the last two of those, and of the last move that printed.
    layer_heights: [f64; 2],
    last_height: f64,
    starts_layer: bool,
    pub print_time: Option<Duration>,
}

impl Toolpath {
    /// A curve is one, however many segments it has.
    pub fn move_count(&self) -> usize {
        self.moves
    }

    pub fn is_print(&self) -> bool {
        self.filament_mm.is_some()
    }

    pub fn mark_layer(&mut self) {
        if self.marked_layers.last() != Some(&self.segments.len()) {
            self.marked_layers.push(self.segments.len());
        }
        self.starts_layer = true;
    }

    pub fn set_feature(&mut self, name: &str) {
        let name = printable(name);
        let known = self.features.iter().position(|known| *known == name);
        if known.is_none() && self.features.len() < MOST_FEATURES {
            self.features.push(name);
        }
        self.feature = known.map_or(self.features.len(), |known| known + 1) as u8;
    }

    pub fn add(&mut self, step: &Step, context: &Context) -> Result<()> {
        let [mut from, end] = step.ends.map(|end| step.to_machine.transform_point3(end));
        if step.extruded > 0.0 {
            if self.filament_mm.is_none() {
                (self.positions, self.values, self.segments, self.moves) = Default::default();
                self.marked_layers.truncate(1);
                self.marked_layers.fill(0);
            }
            *self.filament_mm.get_or_insert(0.0) += step.extruded;
            self.follow_height(from.z, end.z);
        } else if self.is_print() {
            return Ok(());
        }
        let values = Values { feature: self.feature, tool: step.tool as u8, speed: step.millimeters_per_second as f32 };
        let chords = step.curve.as_ref().map_or(1, |curve| curve.chords());
        context.expect_elements(chords.saturating_add(self.segments.len() as u64), "lines")?;
        let corners = (1..chords).filter_map(|chord| Some(step.curve.as_ref()?.at(chord as f64 / chords as f64)));
        for to in corners.map(|corner| step.to_machine.transform_point3(corner)).chain([end]) {
            self.add_segment(from.as_vec3(), to.as_vec3(), values);
            from = to;
        }
        self.moves += 1;
        Ok(())
    }

    /// A layer starts where the nozzle has gone to another height, or has spiralled up by a layer's worth.
    fn follow_height(&mut self, from: f64, to: f64) {
        let [below, layer] = self.layer_heights;
        let turn = Some(layer - below).filter(|&height| height > LEAST_LAYER_HEIGHT).unwrap_or(USUAL_LAYER_HEIGHT);
        let has_jumped = (from - self.last_height).abs() > LEAST_LAYER_HEIGHT;
        if has_jumped || self.layers_by_height.is_empty() || to - layer > LEAST_LAYER_HEIGHT {
            let is_spiral = !has_jumped && !self.layers_by_height.is_empty();
            self.layer_heights = [layer, if is_spiral { layer + turn } else { from }];
            self.layers_by_height.push(self.segments.len());
            self.starts_layer = true;
        }
        self.last_height = to;
    }

    fn add_segment(&mut self, from: Vec3, to: Vec3, values: Values) {
        let goes_on = match self.positions[..] {
            [.., before, last] if last == from && self.values.last() == Some(&values) => {
                (last - before).normalize_or_zero().dot((to - from).normalize_or_zero()) > CORNER_COSINE
            }
            _ => false,
        };
        if std::mem::take(&mut self.starts_layer) || !goes_on {
            self.positions.push(from);
        }
        self.segments.push(self.positions.len() as u32 - 1);
        self.positions.push(to);
        self.values.resize(self.positions.len(), values);
    }

    /// The first segments of the layers, if comments mark any.
    fn marks(&self) -> Option<&Vec<usize>> {
        Some(&self.marked_layers).filter(|marks| marks.first().is_some_and(|&first| first < self.segments.len()))
    }

    /// The segments of each layer. Those before `print_start` prime the nozzle, and belong to the first.
    fn layers(&self, print_start: usize) -> Vec<Range<usize>> {
        let starts =
            self.marks().unwrap_or(&self.layers_by_height).iter().copied().filter(|&start| start > print_start);
        let ends: Vec<usize> = starts.filter(|_| self.filament_mm.is_some()).chain([self.segments.len()]).collect();
        [0].iter().chain(&ends).zip(&ends).map(|(&start, &end)| start..end).filter(|layer| !layer.is_empty()).collect()
    }

    fn vertices_of(&self, segments: &Range<usize>) -> Range<usize> {
        self.segments[segments.start] as usize..self.segments[segments.end - 1] as usize + 2
    }

    /// The median rise from the end of one layer to the end of the next.
    fn layer_height(&self, layers: &[Range<usize>]) -> f64 {
        let height = |layer: &Range<usize>| self.positions[self.vertices_of(layer).end - 1].z;
        let mut rises: Vec<f32> = layers.windows(2).map(|pair| height(&pair[1]) - height(&pair[0])).collect();
        rises.sort_unstable_by(f32::total_cmp);
        rises.get(rises.len() / 2).map_or(0.0, |&rise| rise.into())
    }

    pub fn finish(self, context: &mut Context) -> Result<()> {
        let material = context.add_material(Material::default());
        let print_start = self.print_start();
        let all_layers = self.layers(print_start);
        check(all_layers.len() as u64, context.limits.instances, "layers")?;
        let layers_per_part = all_layers.len().div_ceil(MOST_PARTS);
        let join = |run: &[Range<usize>]| run[0].start..run[run.len() - 1].end;
        let layers: Vec<Range<usize>> = all_layers.chunks(layers_per_part).map(join).collect();
        for layer in &layers {
            let first = self.segments[layer.start];
            let geometry = Geometry {
                vertices: Vertices {
                    positions: self.positions[self.vertices_of(layer)].to_vec(),
                    ..Vertices::default()
                },
                lines: self.segments[layer.clone()].iter().map(|&start| [start - first, start - first + 1]).collect(),
                ..Geometry::default()
            };
            let mesh = context.mesh(geometry, Mesh::from_geometry)?;
            context.add_part(Part::new(mesh, material))?;
        }
        let attribute = |name: &str, value: fn(&Values) -> f64| {
            let mut column = Column::new(name);
            self.values.iter().for_each(|values| column.push(value(values)));
            column.finish(|all| layers.iter().map(|layer| all[self.vertices_of(layer)].to_vec()).collect())
        };
        let mut feature = attribute("feature", |values| values.feature.into()).filter(|_| !self.features.is_empty());
        let mut palette = Palette::default();
        for category in feature.iter_mut().flat_map(|feature| &mut feature.categories) {
            category.name =
                (category.value as usize).checked_sub(1).map_or(UNNAMED_FEATURE, |named| &self.features[named]).into();
            category.color = palette.color(&category.name).unwrap_or(category.color);
        }
        let has_tools = self.values.iter().any(|values| values.tool != self.values[0].tool);
        let tool = has_tools.then(|| attribute("tool", |values| values.tool.into())).flatten();

        let data = &mut context.model;
        data.attributes =
            feature.iter().cloned().chain(attribute("speed", |values| values.speed.into())).chain(tool).collect();
        let print_bounds = self.print_bounds(print_start);
        data.toolpath = Some(model::toolpath::Toolpath {
            filament_mm: self.filament_mm,
            layer_height: self.layer_height(&all_layers),
            layer_count: all_layers.len(),
            layers_per_part,
            print_bounds,
            print_time: self.print_time,
        });
        data.provenance.unit = Some(Unit::Millimeter);
        data.bulk = print_bounds.into();
        match feature {
            Some(feature) => data.color_by(&feature, ColorMap::viridis),
            None => data.color_by_height(Up::Z, |range| ColorMap::from_stops(range, &HEIGHT_COLORS)),
        }
        Ok(())
    }

    /// The first segment that does not prime the nozzle.
    fn print_start(&self) -> usize {
        match self.marks().map_or(0, |marks| marks[0]) {
            _ if !self.is_print() => 0,
            0 => priming::segment_count(&self.positions, &self.segments),
            first_mark => first_mark,
        }
    }

    /// Around the print itself, if start or end code extrudes outside of that.
    fn print_bounds(&self, print_start: usize) -> Option<Bounds> {
        if !self.is_print() {
            return None;
        }
        let is_custom: Vec<bool> = [UNNAMED_FEATURE]
            .into_iter()
            .chain(self.features.iter().map(String::as_str))
            .map(|name| name == "Custom" || name == UNNAMED_FEATURE && !self.features.is_empty())
            .collect();
        let vertices = self.positions.iter().zip(&self.values).skip(self.segments[print_start] as usize);
        let printed = vertices.filter(|(_, values)| !is_custom[usize::from(values.feature)]);
        let print = Bounds::around(printed.map(|(position, _)| position.as_dvec3()));
        let whole = Bounds::around(self.positions.iter().map(|position| position.as_dvec3()));
        Some(print).filter(|print| !print.is_empty() && *print != whole)
    }
}
