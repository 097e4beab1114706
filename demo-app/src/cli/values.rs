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

/// Of a wall, with or without `mm`.
pub fn thickness(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().trim_end_matches("mm").trim_end().parse::<f64>().ok();
    number.filter(|number| number.is_finite() && *number > 0.0).ok_or("expected a size over 0, such as 0.8")
}

pub fn range(text: &str) -> Result<std::ops::RangeInclusive<f64>, &'static str> {
    let number = |text: &str| text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
    match text.split_once(':').and_then(|(low, high)| number(low).zip(number(high))) {
        Some((low, high)) if low < high => Ok(low..=high),
        _ => Err("expected a lower and a higher number, such as 0:50"),
    }
}
