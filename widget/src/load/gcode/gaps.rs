//! Words that would move the tool and are not followed, and how much of the path depends on them.

use crate::load::context::Context;
use crate::load::error::{LoadError, LoadErrorKind, Result};
use crate::model::warning::WarningKind;

/// Text that is no G-code has a new word on each line.
const MOST_NAMES: usize = 20;

struct Gap {
    name: String,
    /// The moves that depend on it, and those of them that extrude.
    moves: usize,
    extruding: usize,
}

#[derive(Default)]
pub(super) struct Gaps {
    list: Vec<Gap>,
    /// Warnings of what shifts moves that are shown all the same.
    doubts: Vec<&'static str>,
}

impl Gaps {
    /// Counts one move that is left out because of `name`.
    pub fn add(&mut self, name: &str, extrudes: bool) {
        let known = self.list.iter().position(|gap| gap.name == name);
        if known.is_none() && self.list.len() < MOST_NAMES {
            self.list.push(Gap { name: name.to_owned(), moves: 0, extruding: 0 });
        }
        let place = known.unwrap_or(self.list.len() - 1);
        self.list[place].moves += 1;
        self.list[place].extruding += usize::from(extrudes);
    }

    pub fn doubt(&mut self, warning: &'static str) {
        self.doubts.extend((!self.doubts.contains(&warning)).then_some(warning));
    }

    /// Warns of each, or refuses the file if they outweigh the moves that are `shown`. A print shows only
    /// what is extruded, so its homing, levelling and macros do not count.
    pub fn report(&self, shown: usize, is_print: bool, context: &mut Context) -> Result<()> {
        let weight = |gap: &Gap| if is_print { gap.extruding } else { gap.moves };
        let gaps = || self.list.iter().filter(|gap| weight(gap) > 0);
        if let Some(worst) = gaps().max_by_key(|gap| weight(gap)).filter(|_| gaps().map(weight).sum::<usize>() > shown)
        {
            let cause = format_args!("{} is not supported, and most of the path depends on it", worst.name);
            return Err(LoadError::new(LoadErrorKind::Unsupported, cause));
        }
        for gap in gaps() {
            context.omit(
                WarningKind::Unsupported,
                format_args!("{} is not supported, so some moves are left out", gap.name),
            );
        }
        self.doubts.iter().for_each(|doubt| context.omit(WarningKind::Unsupported, doubt));
        Ok(())
    }
}
