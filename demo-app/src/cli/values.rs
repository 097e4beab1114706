//! The kinds of value that options take, and their parsers.

use std::fmt::Display;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};

/// Width and height.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Size(pub u16, pub u16);

/// A value, or `None` for "auto".
#[derive(Debug, Clone, Copy, Default)]
pub struct Auto<T>(pub Option<T>);

pub(super) fn one_of<T>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err: std::error::Error + Send + Sync> + Copy + Send + Sync,
{
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(|word| word.parse::<T>())
}

pub(super) fn auto_or<T>(all: &'static [T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = Auto<T>>
where
    T: FromStr + Copy + Send + Sync,
{
    PossibleValuesParser::new(["auto"].into_iter().chain(all.iter().copied().map(name)))
        .map(|word| Auto(word.parse().ok()))
}

pub(super) fn within(least: f32, most: f32) -> impl Fn(&str) -> Result<f32, String> + Clone {
    fn expected(range: impl Display) -> String {
        format!("expected a number{range}")
    }
    move |word| match word.parse() {
        Ok(number) if (least..=most).contains(&number) => Ok(number),
        _ if least == f32::MIN => Err(expected("")),
        _ => Err(expected(format_args!(" from {least:?} to {most:?}"))),
    }
}

pub(super) fn size(text: &str) -> Result<Size, String> {
    let side = |word: &str| word.trim().parse().ok().filter(|side| (1..=8192).contains(side));
    let sides = text.split_once(['x', 'X']).and_then(|(width, height)| Some(Size(side(width)?, side(height)?)));
    sides.ok_or_else(|| "expected a width and a height from 1 to 8192, such as 80x24".into())
}

pub(super) fn folder(text: &str) -> Result<std::path::PathBuf, &'static str> {
    Some(std::path::PathBuf::from(text)).filter(|path| path.is_dir()).ok_or("there is no such folder")
}
