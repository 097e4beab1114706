//! Leica's PTX: scans as grids of points, each in its scanner's frame and with that one's pose.

use glam::{DAffine3, DMat4, DVec3};

use crate::load::context::Context;
use crate::load::context::cloud::Cloud;
use crate::load::error::{LoadError, Result};
use crate::load::parse::numbers::{self, channel_byte};
use crate::model::attribute::Column;

const REPORT_EVERY: usize = 1 << 14;
/// How many numbers the lines of a scan's header have: its columns, its rows, the scanner's place and three
/// axes, and the four rows of the transform.
const HEADER: [usize; 10] = [1, 1, 3, 3, 3, 3, 4, 4, 4, 4];

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    numbers::lines(text).filter(|(_, line)| !line.trim().is_empty())
}

pub(super) fn is_ptx(text: &str) -> bool {
    let count = |(_, line): (usize, &str)| line.split_ascii_whitespace().map_while(numbers::parse).count();
    lines(text).take(HEADER.len()).map(count).eq(HEADER)
}

pub(super) fn read(text: &str, context: &mut Context) -> Result<()> {
    let mut lines = lines(text).peekable();
    let mut cloud = Cloud::new(lines.clone().count() as u64, text.len(), vec![Column::new("intensity")], context)?;
    let mut values = Vec::new();
    while lines.peek().is_some() {
        let mut read_line = |least: usize, values: &mut Vec<f64>| {
            let (number, line) = lines.next().ok_or_else(|| LoadError::truncated("it ends inside a scan"))?;
            if number % REPORT_EVERY == 0 {
                context.progress(numbers::offset_in(text, line), text.len())?;
            }
            let before = values.len();
            values.extend(line.split_ascii_whitespace().map_while(numbers::parse));
            match values.len() - before {
                found if found < least => {
                    Err(LoadError::invalid(format_args!("{least} numbers are needed, not {found}")).at_line(number))
                }
                _ => Ok(()),
            }
        };
        let mut header = Vec::new();
        for count in HEADER {
            let end = header.len() + count;
            read_line(count, &mut header)?;
            header.truncate(end);
        }
        // The rows are the images of the axes, and then of the origin.
        let pose = DAffine3::from_mat4(DMat4::from_cols_slice(&header[header.len() - 16..]));
        for _ in 0..(header[0] * header[1]) as u64 {
            values.clear();
            read_line(3, &mut values)?;
            let seen = DVec3::from_slice(&values);
            // A beam that never came back.
            if seen == DVec3::ZERO {
                continue;
            }
            // A scan without colours is black, and a cloud that is all black has none.
            let levels = values.get(4..7).map_or(DVec3::ZERO, DVec3::from_slice).extend(255.0);
            let color = levels.to_array().map(|level| channel_byte((level / 255.0) as f32));
            cloud.push(pose.transform_point3(seen), Some(color), [values.get(3).copied().unwrap_or(f64::NAN)]);
        }
    }
    cloud.finish(context)
}
