//! Names and numbers as they are shown.

use std::error::Error;
use std::path::Path;
use std::time::Duration;

use ratatui::text::Span;
use ratatui_viewport3d::LoadError;
use ratatui_viewport3d::terminal::CalibrationFileError;

/// The share of a number that a long calculation in `f64` may get wrong.
const ROUNDING: f64 = 1e-12;

/// `text` with control characters and direction overrides replaced by `�`.
pub fn printable(text: &str) -> String {
    let is_override = |c: char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|c: char| c.is_control() || is_override(c), "\u{fffd}")
}

/// A path, printable, with `~` for the home folder.
pub fn path(path: &Path) -> String {
    let short = dirs::home_dir().and_then(|home| Some(Path::new("~").join(path.strip_prefix(home).ok()?)));
    printable(&short.as_deref().unwrap_or(path).to_string_lossy())
}

/// An error and its causes, printable.
pub fn error(error: &anyhow::Error) -> String {
    let quotes_its_source = |link: &(dyn Error + 'static)| link.is::<LoadError>() || link.is::<CalibrationFileError>();
    let links = error.chain().position(quotes_its_source).map_or(usize::MAX, |last| last + 1);
    printable(&error.chain().take(links).map(ToString::to_string).collect::<Vec<_>>().join(": "))
}

/// With commas between the thousands.
pub fn count(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// Such as `1 hole` or `2 holes`.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// To about `digits` significant digits.
pub fn measure(value: f64, digits: usize) -> String {
    let power = value.abs().log10().floor();
    if value == 0.0 {
        "0".into()
    } else if !(-4.0..7.0).contains(&power) {
        format!("{value:.*e}", digits - 1)
    } else {
        let text = format!("{value:.*}", (digits as f64 - 1.0 - power).max(0.0) as usize);
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
    }
}

/// The sides of a box or the coordinates of a point. One that is only the rounding of the others is 0.
pub fn measures(values: &[f64], separator: &str, digits: usize) -> String {
    let rounding = ROUNDING * values.iter().fold(0.0, |largest, value| value.abs().max(largest));
    let rounded = values.iter().map(|&value| if value.abs() < rounding { 0.0 } else { value });
    rounded.map(|value| measure(value, digits)).collect::<Vec<_>>().join(separator)
}

pub fn bytes(size: u64) -> String {
    let step = (size.max(1).ilog10() / 3).min(4);
    let scaled = size as f64 / 1000f64.powi(step as i32);
    format!("{scaled:.*}{}", usize::from(step > 0 && scaled < 9.95), ["B", "k", "M", "G", "T"][step as usize])
}

/// In a few characters, such as `980`, `12k` or `1.1M`.
pub fn rough_count(number: usize) -> String {
    bytes(number as u64).trim_end_matches('B').into()
}

/// Such as `2 h 05 min`.
pub fn duration(time: Duration) -> String {
    match time.as_secs().saturating_add(30) / 60 {
        _ if time.as_secs() < 60 => format!("{} s", time.as_secs()),
        minutes @ ..60 => format!("{minutes} min"),
        minutes => format!("{} h {:02} min", minutes / 60, minutes % 60),
    }
}

pub fn width(text: &str) -> usize {
    Span::raw(text).width()
}

/// At most `columns` wide, with `…` in place of the middle, since names differ at both ends.
pub fn shortened(text: &str, columns: usize) -> String {
    if width(text) <= columns {
        return text.into();
    }
    let boundaries = || text.char_indices().map(|(index, _)| index);
    let tail = boundaries()
        .rev()
        .take_while(|&start| width(&text[start..]) <= columns.saturating_sub(1) / 2)
        .last()
        .unwrap_or(text.len());
    let head = boundaries().take_while(|&end| width(&text[..end]) + 1 + width(&text[tail..]) <= columns).last();
    head.map_or_else(String::new, |head| format!("{}…{}", &text[..head], &text[tail..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well_at_any_size() {
        assert_eq!(count(1_111_216), "1,111,216");
        assert_eq!([0.155_62, 1200.0, 2.5e-7, -3.0].map(|value| measure(value, 3)), ["0.156", "1200", "2.50e-7", "-3"]);
        assert_eq!(measures(&[4e6, -5e-14, 0.003], ", ", 3), "4000000, 0, 0.003");
        assert_eq!([0, 999, 2400, 48_000_000].map(bytes), ["0B", "999B", "2.4k", "48M"]);
        assert_eq!([45, 95, 7490].map(Duration::from_secs).map(duration), ["45 s", "2 min", "2 h 05 min"]);
    }

    #[test]
    fn long_names_keep_both_ends_and_fit() {
        assert_eq!(shortened("stanford-bunny.obj", 11), "stanf…y.obj");
        for columns in 0..12 {
            // A wide character that does not fit leaves a column free, at each end.
            let used = width(&shortened("模型模型模型.obj", columns));
            assert!((columns.saturating_sub(2)..=columns).contains(&used), "{used} of {columns}");
        }
    }
}
