//! Which animation `--clip` means. Clips count from 0, on the screen as on the command line.

use std::convert::Infallible;
use std::str::FromStr;

use ratatui_viewport3d::Model;

use crate::names;
use crate::text::counted;

/// More would not be read in a message.
const MOST_NAMES: usize = 8;

#[derive(Debug, Clone, PartialEq)]
pub enum ClipChoice {
    Number(usize),
    Name(String),
}

impl FromStr for ClipChoice {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.parse().map_or_else(|_| Self::Name(text.into()), Self::Number))
    }
}

/// Such as `#2 Walk`.
pub fn title(model: &Model, number: usize) -> String {
    let name = model.clips().get(number).map(|clip| clip.name()).filter(|name| !name.is_empty());
    format!("#{number} {}", name.unwrap_or("(unnamed)"))
}

impl ClipChoice {
    /// A name may be in any case, or a part of just one clip's name. The error is for the user.
    pub fn number_in(&self, model: &Model) -> Result<usize, String> {
        let all = || model.clips().iter().map(|clip| clip.name());
        let count = counted(model.clips().len(), "animation");
        let wanted = match self {
            Self::Number(number) if *number < model.clips().len().max(1) => return Ok(*number),
            Self::Number(_) => return Err(format!("--clip counts from 0, and the model has {count}")),
            Self::Name(name) => name,
        };
        let lower = wanted.to_lowercase();
        let exact =
            all().position(|name| name == wanted).or_else(|| all().position(|name| name.to_lowercase() == lower));
        let holds_it = |name: &&str| name.to_lowercase().contains(&lower);
        let holders = all().filter(holds_it).count();
        let only = all().position(|name| holds_it(&name)).filter(|_| holders == 1);
        exact.or(only).ok_or_else(|| {
            let near = Some(names::ranked(all(), wanted)).filter(|near| !near.is_empty());
            let near = near.unwrap_or_else(|| (0..model.clips().len()).collect());
            let titles: Vec<String> = near.iter().take(MOST_NAMES).map(|&number| title(model, number)).collect();
            let examples = if titles.is_empty() { String::new() } else { format!(", such as {}", titles.join(", ")) };
            match holders {
                0 => format!("no clip is called {wanted:?}; the model has {count}{examples}"),
                _ => format!("{holders} clips have {wanted:?} in their names{examples}"),
            }
        })
    }
}
