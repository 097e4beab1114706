//! Round times and dates, and their text, for values that are seconds since 1970.

use time::{Date, Month, UtcDateTime};

const MINUTE: f64 = 60.0;
const HOUR: f64 = 60.0 * MINUTE;
const DAY: f64 = 24.0 * HOUR;
const WEEK: f64 = 7.0 * DAY;
/// On average, in the Gregorian calendar.
const MONTH: f64 = 365.2425 / 12.0 * DAY;
/// 5 January 1970.
const FIRST_MONDAY: f64 = 4.0 * DAY;
const SHORTEST_AXIS: f64 = 0.002;

/// The time from one tick to the next.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Step {
    Seconds(f64),
    Months(i32),
}

impl Step {
    /// From fine to coarse.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        let fractions = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5];
        let of_sixty = |unit: f64| [1.0, 2.0, 5.0, 10.0, 15.0, 30.0].map(|count| count * unit);
        let hours = [1.0, 2.0, 3.0, 6.0, 12.0].map(|count| count * HOUR);
        let days = [DAY, 2.0 * DAY, WEEK, 2.0 * WEEK];
        let seconds = fractions.into_iter().chain(of_sixty(1.0)).chain(of_sixty(MINUTE)).chain(hours).chain(days);
        let years = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000].map(|count| 12 * count);
        seconds.map(Self::Seconds).chain([1, 2, 3, 6].into_iter().chain(years).map(Self::Months))
    }

    /// In seconds, on average.
    pub fn length(self) -> f64 {
        match self {
            Self::Seconds(seconds) => seconds,
            Self::Months(months) => f64::from(months) * MONTH,
        }
    }
}

/// The time of day at one offset from UTC.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Clock {
    /// In seconds, positive to the east.
    pub utc_offset: i32,
}

impl Clock {
    /// Whether all between two times has a date in the years 0 to 9999, and is long enough for ticks.
    pub fn can_show(self, low: f64, high: f64) -> bool {
        self.local(low).is_some_and(|first| first.year() >= 0)
            && self.local(high).is_some()
            && high - low >= SHORTEST_AXIS
    }

    /// The round times from the last at or before `low` to the first at or after `high`.
    pub fn times_around(self, low: f64, high: f64, step: Step) -> Vec<f64> {
        let offset = f64::from(self.utc_offset);
        let mut times = Vec::new();
        for number in 0.. {
            let local = match step {
                Step::Seconds(seconds) => {
                    let origin = if seconds >= WEEK { FIRST_MONDAY } else { 0.0 };
                    Some(origin + (((low + offset - origin) / seconds).floor() + f64::from(number)) * seconds)
                }
                Step::Months(months) => {
                    self.month_of(low).and_then(|first| start_of_month((first.div_euclid(months) + number) * months))
                }
            };
            times.extend(local.map(|local| local - offset));
            if local.is_none_or(|local| local - offset >= high) {
                break;
            }
        }
        times
    }

    /// As much as tells a tick from the next. Midnight has its date, and New Year its year.
    pub fn tick_text(self, time: f64, step: Step) -> Option<String> {
        let local = self.local(time)?;
        let (hour, minute, second, millisecond) = local.as_hms_milli();
        let month = &local.month().to_string()[..3];
        let is_midnight = local.time() == time::Time::MIDNIGHT;
        Some(match step {
            Step::Seconds(..1.0) => {
                let digits = (-step.length().log10().floor()) as usize;
                format!("{minute:02}:{second:02}.{}", &format!("{millisecond:03}")[..digits.min(3)])
            }
            Step::Seconds(..MINUTE) => format!("{hour:02}:{minute:02}:{second:02}"),
            Step::Seconds(..DAY) if !is_midnight => format!("{hour:02}:{minute:02}"),
            Step::Seconds(_) => format!("{month} {}", local.day()),
            Step::Months(_) if local.month() == Month::January => local.year().to_string(),
            Step::Months(_) => month.to_owned(),
        })
    }

    /// The date and the time, with milliseconds if `precision` is under a second.
    pub fn reading(self, time: f64, precision: f64) -> Option<String> {
        let local = self.local(time)?;
        let (hour, minute, second, millisecond) = local.as_hms_milli();
        let fraction = if precision < 1.0 && millisecond > 0 { format!(".{millisecond:03}") } else { String::new() };
        Some(format!("{} {hour:02}:{minute:02}:{second:02}{fraction}", local.date()))
    }

    /// The date, and as much of the time as `step` needs.
    pub fn dated_text(self, time: f64, step: Step) -> Option<String> {
        let local = self.local(time)?;
        match step {
            Step::Seconds(..MINUTE) => self.reading(time, 0.0),
            Step::Seconds(..DAY) => Some(format!("{} {:02}:{:02}", local.date(), local.hour(), local.minute())),
            _ => Some(local.date().to_string()),
        }
    }

    /// The coarsest step on whose round times all of these lie.
    pub fn common_step(self, times: impl Iterator<Item = f64> + Clone) -> Step {
        /// Half the millisecond to which times are rounded.
        const NOISE: f64 = 5e-4;
        let is_round = |time: f64, step| self.times_around(time, time, step).iter().any(|it| (it - time).abs() < NOISE);
        let is_common = |&step: &Step| times.clone().all(|time| is_round(time, step));
        Step::all().rfind(is_common).unwrap_or(Step::Seconds(0.001))
    }

    /// What a wall clock shows, to the millisecond.
    fn local(self, time: f64) -> Option<UtcDateTime> {
        let milliseconds = ((time + f64::from(self.utc_offset)) * 1e3).round() as i64;
        UtcDateTime::from_unix_timestamp_nanos(i128::from(milliseconds) * 1_000_000).ok()
    }

    /// Counted from January of the year 0.
    fn month_of(self, time: f64) -> Option<i32> {
        let local = self.local(time)?;
        Some(12 * local.year() + i32::from(u8::from(local.month())) - 1)
    }
}

fn start_of_month(number: i32) -> Option<f64> {
    let month = Month::January.nth_next(number.rem_euclid(12) as u8);
    let date = Date::from_calendar_date(number.div_euclid(12), month, 1).ok()?;
    Some(date.midnight().as_utc().unix_timestamp() as f64)
}
