//! The Point Cloud Library's PCD: text, binary, and binary compressed with LZF.

mod header;

use glam::{DAffine3, DVec3};

use self::header::{Field, Header};
use super::context::Context;
use super::context::cloud::Cloud;
use super::error::{LoadError, Result};
use super::parse::numbers::{self, bytes_at};
use super::parse::scalar::Scalar;
use crate::model::attribute::Column;
use crate::model::provenance::Up;
use crate::model::warning::WarningKind;

const REPORT_EVERY: usize = 1 << 15;
/// LZF copies at most 264 bytes for three.
const MOST_GROWTH: u64 = 88;
/// A depth camera sees no further to the side than this, for each step ahead.
const WIDEST_VIEW: f64 = 1.5;

/// The fields that are used, by their numbers.
struct Reader {
    position: [usize; 3],
    color: Option<usize>,
    attributes: Vec<usize>,
    to_world: DAffine3,
    /// Whether all points so far lie ahead of the sensor, as a depth camera's do.
    are_in_view: bool,
    cloud: Cloud,
}

pub(super) fn read(bytes: &[u8], context: &mut Context) -> Result<()> {
    // Only text starts with a byte-order mark.
    let text = encoding_rs::Encoding::for_bom(bytes).map(|_| encoding_rs::UTF_8.decode(bytes).0);
    let (header, body) = Header::read(text.as_deref().map_or(bytes, str::as_bytes))?;
    let mut reader = Reader::new(&header, body.len(), context)?;
    let size = (header.points as u64).saturating_mul(header.record_size as u64);
    match header.encoding.as_str() {
        "ascii" => reader.read_text(&header, &numbers::text(body), context)?,
        "binary" if (body.len() as u64) < size => {
            return Err(LoadError::truncated(format_args!(
                "it holds {} of {} points",
                body.len() / header.record_size,
                header.points
            )));
        }
        "binary" => {
            reader.read_binary(&header, body, |field, point| point * header.record_size + field.offset, context)?
        }
        "binary_compressed" => {
            // All the values of one field come together.
            let place = |field: &Field, point| field.offset * header.points + point * field.scalar.size() * field.count;
            reader.read_binary(&header, &decompress(body, size, context)?, place, context)?;
        }
        other => {
            return Err(
                LoadError::invalid(format_args!("DATA {other:?} is not one that PCD defines")).at_line(header.lines)
            );
        }
    }
    // A camera's frame has z ahead and y down. Other clouds, such as a lidar's, have z up.
    if reader.are_in_view || turns_camera_upright(header.viewpoint) {
        let up = reader.to_world.transform_vector3(DVec3::NEG_Y);
        let is_nearer = |a: &Up, b: &Up| a.axes().y_axis.dot(up).total_cmp(&b.axes().y_axis.dot(up));
        context.model.provenance.up = Up::ALL.iter().copied().max_by(is_nearer).unwrap_or(Up::NegativeY);
    }
    reader.cloud.finish(context)
}

/// PCL's camera drivers write a half turn about x, only so that its viewer shows y upward. Here the up axis does
/// that, and the points keep the camera's coordinates.
fn turns_camera_upright(viewpoint: DAffine3) -> bool {
    viewpoint == DAffine3::from_scale(DVec3::new(1.0, -1.0, -1.0))
}

fn decompress(body: &[u8], size: u64, context: &mut Context) -> Result<Vec<u8>> {
    let [packed, unpacked] = [0, 4].map(|at| bytes_at(body, at).map(u32::from_le_bytes));
    let packed = packed.and_then(|length| body.get(8..)?.get(..length as usize));
    let packed = packed.ok_or_else(|| LoadError::truncated("it ends inside the compressed points"))?;
    if unpacked.map(u64::from) != Some(size) || size > MOST_GROWTH * packed.len() as u64 {
        return Err(LoadError::invalid("the size of the compressed points does not fit the header"));
    }
    context.spend_unpacked(size)?;
    lzf_rust::decompress_into_vec(packed, size as usize)
        .map_err(|cause| LoadError::invalid(format_args!("the compressed points are damaged: {cause}")))
}

impl Reader {
    fn new(header: &Header, body_bytes: usize, context: &mut Context) -> Result<Self> {
        let single = || header.fields.iter().enumerate().filter(|(_, field)| field.count == 1);
        let find =
            |name: &str| single().find(|(_, field)| field.name.eq_ignore_ascii_case(name)).map(|(number, _)| number);
        let [Some(x), Some(y), Some(z)] = ["x", "y", "z"].map(find) else {
            return Err(LoadError::invalid("the points have no x, y and z"));
        };
        let color = find("rgb").or(find("rgba")).filter(|&field| header.fields[field].scalar.size() == 4);
        // `_` is padding.
        let is_attribute = |number: usize, name: &str| {
            ![x, y, z].contains(&number) && Some(number) != color && name != "_" && !name.starts_with("normal_")
        };
        let attributes: Vec<usize> =
            single().filter(|(number, field)| is_attribute(*number, &field.name)).map(|(number, _)| number).collect();
        let columns = attributes.iter().map(|&field| Column::new(&header.fields[field].name)).collect();
        let to_world = if turns_camera_upright(header.viewpoint) { DAffine3::IDENTITY } else { header.viewpoint };
        let room = if header.encoding == "binary_compressed" { usize::MAX } else { body_bytes };
        let cloud = Cloud::new(header.points as u64, room, columns, context)?;
        Ok(Self { position: [x, y, z], color, attributes, to_world, are_in_view: true, cloud })
    }

    /// A colour is the bits of a number: blue lowest, then green and red.
    #[inline]
    fn push(&mut self, value: impl Fn(usize) -> f64, color_bits: impl Fn(usize) -> u32) {
        let color = self
            .color
            .map(|field| color_bits(field).to_le_bytes())
            .map(|[blue, green, red, _]| [red, green, blue, 255]);
        let seen = DVec3::from(self.position.map(&value));
        self.are_in_view &= !seen.is_finite() || seen.x.abs().max(seen.y.abs()) <= WIDEST_VIEW * seen.z;
        self.cloud.push(self.to_world.transform_point3(seen), color, self.attributes.iter().map(|&field| value(field)));
    }

    fn read_binary(
        &mut self,
        header: &Header,
        body: &[u8],
        place: impl Fn(&Field, usize) -> usize,
        context: &mut Context,
    ) -> Result<()> {
        for point in 0..header.points {
            if point % REPORT_EVERY == 0 {
                context.progress(point, header.points)?;
            }
            let read = |field: usize, scalar: Scalar| scalar.read(body, place(&header.fields[field], point));
            self.push(
                |field| read(field, header.fields[field].scalar),
                |field| read(field, Scalar::Unsigned(4)) as u32,
            );
        }
        Ok(())
    }

    fn read_text(&mut self, header: &Header, body: &str, context: &mut Context) -> Result<()> {
        let width = header.fields.last().map_or(0, |last| last.word.saturating_add(last.count));
        let has_float_colors = self.color.is_some_and(|field| is_written_as_float(&header.fields[field], body));
        let mut lines = numbers::lines(body).filter(|(_, line)| !line.trim().is_empty());
        let mut values = Vec::new();
        for point in 0..header.points {
            if point % REPORT_EVERY == 0 {
                context.progress(point, header.points)?;
            }
            let cut_off = || LoadError::truncated(format_args!("it holds {point} of {} points", header.points));
            let (number, line) = lines.next().ok_or_else(cut_off)?;
            values.clear();
            values.extend(line.split_ascii_whitespace().map_while(numbers::parse));
            if values.len() < width {
                let invalid =
                    |_| LoadError::invalid(format_args!("a point needs {width} numbers, but has {}", values.len()));
                return Err(lines.next().map_or_else(cut_off, invalid).at_line(header.lines + number));
            }
            let value = |field: usize| values[header.fields[field].word];
            self.push(value, |field| match has_float_colors {
                true => (value(field) as f32).to_bits(),
                false => value(field) as i64 as u32,
            });
        }
        if lines.next().is_some() {
            context.omit(WarningKind::Damaged, "there are more points than the header lists, which are left out");
        }
        Ok(())
    }
}

/// PCL writes the bits of a colour as a whole number, and once wrote them as a float, such as `4.2108e+06`.
fn is_written_as_float(field: &Field, body: &str) -> bool {
    let mut words = numbers::lines(body).filter_map(|(_, line)| line.split_ascii_whitespace().nth(field.word));
    matches!(field.scalar, Scalar::F32) && words.any(|word| word.contains(['.', 'e', 'E']))
}
