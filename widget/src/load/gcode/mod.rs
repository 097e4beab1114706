//! G-code as a toolpath: what a printer lays down, or what a mill or a laser cuts. Travel is left out.

mod binary;
mod comments;
mod curve;
mod extruder;
mod gaps;
mod machine;
mod meatpack;
mod modes;
mod offsets;
mod priming;
mod program;
mod toolpath;
mod words;

use self::comments::Remark;
use self::extruder::{Extruder, Signs};
use self::gaps::Gaps;
use self::machine::Machine;
use self::offsets::Offsets;
use self::program::Program;
use self::toolpath::Toolpath;
use self::words::Words;
use super::context::Context;
use super::error::{LoadError, LoadErrorKind, Result};
use super::parse::numbers;

const REPORT_EVERY: usize = 1 << 14;

pub(super) fn read(bytes: &[u8], context: &mut Context) -> Result<()> {
    let unpacked = bytes.starts_with(binary::MAGIC).then(|| binary::unpack(bytes, context)).transpose()?;
    let text = &*numbers::text(unpacked.as_deref().unwrap_or(bytes));
    if text.bytes().take(2048).any(|byte| byte == 0) {
        // NetCDF shares the extension `.nc`.
        return Err(LoadError::new(LoadErrorKind::NotAModel, "this is binary data, not G-code"));
    }
    let mut signs = Signs::default();
    let (mut toolpath, mut gaps) = run(text, Extruder::new(b"E"), &mut signs, context)?;
    if signs.say_a_extrudes() {
        (toolpath, gaps) = run(text, Extruder::new(b"AB"), &mut signs, context)?;
    }
    let has_codes = toolpath.move_count() > 0 || signs.has_g_codes;
    gaps.report(if has_codes { toolpath.move_count() } else { usize::MAX }, toolpath.is_print(), context)?;
    if toolpath.move_count() == 0 {
        return Err(LoadError::new(LoadErrorKind::NotAModel, "this G-code has no move that prints or cuts"));
    }
    toolpath.finish(context)
}

fn run(text: &str, extruder: Extruder, signs: &mut Signs, context: &mut Context) -> Result<(Toolpath, Gaps)> {
    let mut program = Program::new(text);
    let mut machine = Machine::new(extruder, Offsets::for_program(text));
    let mut toolpath = Toolpath::default();
    let mut words = Words::default();
    let mut lines = 0;
    while program.advance(&mut words, &mut machine.gaps)? {
        lines += 1;
        if lines % REPORT_EVERY == 0 {
            context.progress(program.offset(), text.len())?;
        }
        match words.lone_comment.and_then(comments::read) {
            Some(Remark::Layer) => {
                toolpath.mark_layer();
                signs.note_layer();
            }
            Some(Remark::Feature(name)) => toolpath.set_feature(name),
            Some(Remark::Volumetric(diameter)) => machine.extruder.set_diameter(diameter),
            Some(Remark::PrintTime(time)) => toolpath.print_time = Some(time),
            None => {}
        }
        if words.is_empty() {
            continue;
        }
        let before = machine.position;
        machine.run(&words, &mut |step| toolpath.add(step, context))?;
        signs.note(&words, &machine.modes, (machine.position - before).truncate().length());
    }
    Ok((toolpath, machine.gaps))
}
