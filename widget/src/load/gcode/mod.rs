//! G-code as a toolpath: what a printer lays down, or what a mill or a laser cuts. Travel is left out.

mod arc;
mod binary;
mod comments;
mod machine;
mod meatpack;
mod toolpath;
mod words;

use self::comments::Remark;
use self::machine::Machine;
use self::toolpath::Toolpath;
use self::words::Words;
use super::context::Context;
use super::error::{LoadError, LoadErrorKind, Result};
use super::numbers;
use crate::model::warning::WarningKind;

const REPORT_EVERY: usize = 1 << 14;

pub(super) fn read(bytes: &[u8], context: &mut Context) -> Result<()> {
    let unpacked = bytes.starts_with(binary::MAGIC).then(|| binary::unpack(bytes, context)).transpose()?;
    let text = &*encoding_rs::UTF_8.decode(unpacked.as_deref().unwrap_or(bytes)).0;
    if text.bytes().take(2048).any(|byte| byte == 0) {
        // NetCDF shares the extension `.nc`.
        return Err(LoadError::new(LoadErrorKind::NotAModel, "this is binary data, not G-code"));
    }
    let (mut machine, mut toolpath, mut words) = (Machine::default(), Toolpath::default(), Words::default());
    for (number, line) in numbers::lines(text) {
        if number % REPORT_EVERY == 0 {
            context.progress(numbers::offset_in(text, line), text.len())?;
        }
        let (code, comment) = line.split_once(';').unwrap_or((line, ""));
        match comments::read(comment).filter(|_| code.trim().is_empty()) {
            Some(Remark::Layer) => toolpath.mark_layer(),
            Some(Remark::Feature(name)) => toolpath.set_feature(name),
            None => {}
        }
        words.read(code);
        if words.has_expressions {
            context.warn(
                WarningKind::Unsupported,
                "variables and expressions are not worked out, so some moves are left out",
            );
        }
        if let Some(step) = machine.run(&words) {
            toolpath.add(&step);
            context.expect_elements(toolpath.segment_count() as u64, "lines")?;
        }
    }
    if toolpath.segment_count() == 0 {
        return Err(LoadError::new(LoadErrorKind::NotAModel, "this G-code has no move that prints or cuts"));
    }
    toolpath.finish(context)
}
