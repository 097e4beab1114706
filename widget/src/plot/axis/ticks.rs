//! Round values along an axis, and their text.

use rustc_hash::FxHashSet;

use super::clock::{Clock, Step};
use super::scale::{Scale, TOLERANCE, round_step, step_within};
use super::{Axis, ChosenTick, Naming};

/// Ticks count from an offset if their values are this many times the length of the axis.
const OFFSET_RATIO: f64 = 1e4;
/// No pane has room for more.
const MOST_TICKS: usize = 12;
/// Nor for more of the caller's own, however short they are.
const MOST_LISTED: usize = 256;
/// Numbers of these sizes are written in full.
const PLAIN: std::ops::Range<f64> = 1e-3..1e4;
/// An offset or a reading is written in full up to this, as a time stamp in milliseconds must be.
const LARGEST_IN_FULL: f64 = 1e15;

#[derive(Debug, Clone, PartialEq)]
pub(in crate::plot) struct Tick {
    /// From 0 to 1 along the axis.
    pub share: f64,
    pub text: String,
}

#[derive(Clone, Copy)]
pub(in crate::plot) struct Ruler<'a> {
    pub axis: &'a Axis,
    pub scale: &'a Scale,
}

impl Ruler<'_> {
    /// The title, with what must be added to each tick.
    pub fn title(&self) -> String {
        format!("{} {}", self.axis.title(), self.offset_text()).trim().to_owned()
    }

    /// What must be added to each tick, if anything.
    pub fn offset_text(&self) -> String {
        match self.offset() {
            0.0 => String::new(),
            offset if offset.abs() >= LARGEST_IN_FULL => format!("{offset:+e}"),
            offset => format!("{offset:+}"),
        }
    }

    /// The most ticks that `fit`: up to `most`, unless that would leave just two. Failing that, the two
    /// that are farthest apart, or one.
    pub fn ticks(&self, most: usize, fit: impl Fn(&[Tick]) -> bool) -> Vec<Tick> {
        let choices = self.choices();
        let most = if self.axis.chosen_ticks.is_some() { usize::MAX } else { most };
        let most =
            choices.iter().map(Vec::len).filter(|&count| count > 2).min().map_or(most, |fewest| fewest.max(most));
        let ends = choices
            .iter()
            .rev()
            .filter(|ticks| ticks.len() > 1)
            .map(|ticks| vec![ticks[0].clone(), ticks[ticks.len() - 1].clone()]);
        let allowed = choices.iter().filter(|ticks| ticks.len() <= most && ticks.len() > 1).cloned();
        let one = choices.last().map(|ticks| ticks[..1].to_vec());
        allowed.chain(ends).find(|ticks| fit(ticks)).or(one).unwrap_or_default()
    }

    /// All its categories or chosen ticks that are within its range. `None` if it has neither.
    pub fn listed(&self) -> Option<Vec<Tick>> {
        if let Some(chosen) = &self.axis.chosen_ticks {
            return Some(self.chosen(chosen));
        }
        let Naming::Categories(names) = &self.axis.naming else { return None };
        let (low, high) = self.scale.limits();
        let numbers = low as usize..names.len().min((high as usize).saturating_add(2));
        let stride = numbers.len().div_ceil(MOST_LISTED).max(1);
        Some(numbers.step_by(stride).filter_map(|number| self.tick(number as f64, String::new())).collect())
    }

    fn chosen(&self, ticks: &[ChosenTick]) -> Vec<Tick> {
        /// The share of its own size to which a chosen value is written.
        const PRECISION: f64 = 1e-6;
        let shown = ticks.iter().filter(|tick| self.share(tick.value).is_some());
        let shown: Vec<&ChosenTick> = shown.clone().step_by(shown.count().div_ceil(MOST_LISTED).max(1)).collect();
        let values = shown.iter().map(|tick| tick.value);
        let time = self.clock().map(|clock| (clock, clock.common_step(values.clone())));
        // The same time on two days needs its dates.
        let is_ambiguous = time.is_some_and(|(clock, step)| {
            let texts: Vec<String> = values.filter_map(|value| clock.tick_text(value, step)).collect();
            texts.iter().collect::<FxHashSet<_>>().len() < texts.len()
        });
        let tick = |&ChosenTick { value, ref name }: &ChosenTick| match (name, time) {
            (Some(name), _) => Some(Tick { share: self.share(value)?, text: name.clone() }),
            (None, Some((clock, step))) if is_ambiguous => self.tick(value, clock.dated_text(value, step)?),
            (None, Some((clock, step))) => self.tick(value, clock.tick_text(value, step)?),
            (None, None) => {
                let (power, suffix) = unit_of(value);
                let precision = value.abs().min(self.scale.length().abs()) * PRECISION;
                self.tick(value, trimmed(&written(value, precision, power)).to_owned() + &suffix)
            }
        };
        shown.into_iter().filter_map(tick).collect()
    }

    /// If its values are times that can be shown as such.
    fn clock(&self) -> Option<Clock> {
        let (low, high) = self.scale.limits();
        self.axis.clock.filter(|clock| clock.can_show(low, high))
    }

    fn times(&self, clock: Clock, step: Step) -> Vec<Tick> {
        let (low, high) = self.scale.limits();
        let times = clock.times_around(low, high, step).into_iter();
        times.filter_map(|time| self.tick(time, clock.tick_text(time, step)?)).collect()
    }

    /// A value for a tooltip, to about a thousandth of the axis.
    pub fn reading(&self, value: f64) -> String {
        let precision = if self.scale.is_log { value.abs() } else { self.scale.length().abs() } / 1e3;
        let time = || self.clock()?.reading(value, precision);
        let shown = if value.abs() < precision / 2.0 { 0.0 } else { value };
        let (power, suffix) = unit_of(if (PLAIN.start..LARGEST_IN_FULL).contains(&shown.abs()) { 1.0 } else { shown });
        let number = || trimmed(&written(shown, precision, power)).to_owned() + &suffix;
        self.axis.name_of(value).or_else(time).unwrap_or_else(number)
    }

    /// The same, after the title.
    pub fn titled_reading(&self, value: f64) -> String {
        format!("{} {}", self.axis.title(), self.reading(value)).trim_start().to_owned()
    }

    /// Sets of ticks from dense to sparse. Each has two or more, unless the axis has just one.
    fn choices(&self) -> Vec<Vec<Tick>> {
        let (low, high) = self.scale.limits();
        let mut choices: Vec<Vec<Tick>> = if let Some(chosen) = &self.axis.chosen_ticks {
            let all = self.chosen(chosen);
            let strides = (1..=MOST_TICKS).map(|factor| factor * all.len().div_ceil(MOST_TICKS));
            strides.map(|stride| all.iter().step_by(stride.max(1)).cloned().collect()).collect()
        } else if let Some(clock) = self.clock() {
            // Between two bars there is nothing to mark.
            let within_slot = Step::all().map(Step::length).rfind(|&length| length <= self.scale.slot.min(high - low));
            let lengths = within_slot.unwrap_or(0.0).max((high - low) / MOST_TICKS as f64)..=high - low;
            Step::all().filter(|step| lengths.contains(&step.length())).map(|step| self.times(clock, step)).collect()
        } else if self.scale.is_log && high - low >= 1.0 {
            let within = [&[1.0, 2.0, 5.0][..], &[1.0, 3.0]].into_iter().filter(|_| high - low < MOST_TICKS as f64);
            let whole = steps(high - low, 1.0).map(|step| self.decades(step, &[1.0]));
            within.map(|digits| self.decades(1.0, digits)).chain(whole).collect()
        } else {
            let range = self.scale.range();
            let finest = if self.scale.is_log { 0.0 } else { self.scale.slot };
            steps((range.end() - range.start()).abs(), finest).map(|step| self.multiples(step)).collect()
        };
        let fewest = choices.iter().map(Vec::len).max().unwrap_or(0).clamp(1, 2);
        choices.retain(|ticks| (fewest..=MOST_TICKS).contains(&ticks.len()));
        choices
    }

    fn multiples(&self, step: f64) -> Vec<Tick> {
        let range = self.scale.range();
        let offset = self.offset();
        let [low, high] = [range.start().min(*range.end()), range.start().max(*range.end())].map(|end| end - offset);
        let (power, suffix) = unit_of(low.abs().max(high.abs()));
        let tick = |value: f64| {
            let value = to_decimals_of(step, value);
            let text = if value == 0.0 { "0".to_owned() } else { written(value, step, power) + &suffix };
            self.tick(value + offset, text)
        };
        multiples_around(low, high, step).filter_map(tick).collect()
    }

    fn decades(&self, step: f64, digits: &[f64]) -> Vec<Tick> {
        let (low, high) = self.scale.limits();
        let tick = |value: f64| {
            let (power, suffix) = unit_of(if (1e3..1e4).contains(&value) { 1e4 } else { value });
            self.tick(value, written(value, value, power) + &suffix)
        };
        let decade = |level: f64| digits.iter().map(move |digit| digit * round_step(3 * level as i32));
        multiples_around(low, high, step).flat_map(decade).filter_map(tick).collect()
    }

    fn tick(&self, value: f64, number: String) -> Option<Tick> {
        let share = self.share(value)?;
        let text = if self.axis.naming == Naming::Numbers { number } else { self.axis.name_of(value)? };
        Some(Tick { share, text })
    }

    /// `None` if the value is not within its range.
    fn share(&self, value: f64) -> Option<f64> {
        let share = self.scale.share(value);
        (-TOLERANCE..=1.0 + TOLERANCE).contains(&share).then(|| share.clamp(0.0, 1.0))
    }

    /// The leading digits that all ticks share, if they are many, as those of time stamps are.
    fn offset(&self) -> f64 {
        let (low, high) = self.scale.limits();
        let is_plain =
            self.axis.naming == Naming::Numbers && self.axis.chosen_ticks.is_none() && self.clock().is_none();
        if self.scale.is_log || !is_plain || low.abs() < (high - low) * OFFSET_RATIO {
            return 0.0;
        }
        let unit = round_step(3 * (high - low).log10().ceil() as i32);
        to_decimals_of(unit, (low / unit).floor() * unit)
    }
}

/// Round steps for an axis of this length, from fine to coarse.
fn steps(length: f64, finest: f64) -> impl Iterator<Item = f64> {
    let last = step_within(length.max(finest));
    (step_within((length / MOST_TICKS as f64).max(finest))..=last).map(round_step)
}

/// From the last multiple at or below `low` to the first at or above `high`.
fn multiples_around(low: f64, high: f64, step: f64) -> impl Iterator<Item = f64> {
    let first = (low / step).floor();
    let count = ((high / step).ceil() - first).min(4.0 * MOST_TICKS as f64) as u32;
    (0..=count).map(move |number| (first + f64::from(number)) * step)
}

/// Takes the rounding error off a multiple of `step`, so that three tenths are 0.3.
fn to_decimals_of(step: f64, multiple: f64) -> f64 {
    let scale = 10f64.powi(decimals_of(step).into());
    if step < 1.0 { (multiple * scale).round() / scale + 0.0 } else { multiple + 0.0 }
}

fn decimals_of(step: f64) -> u16 {
    (-(step.log10() + TOLERANCE).floor()).min(300.0) as u16
}

/// The power of ten that numbers of this size are written in, and its suffix.
fn unit_of(size: f64) -> (i32, String) {
    let power = (size.abs().log10() + TOLERANCE).floor() as i32;
    match power {
        _ if size == 0.0 || !size.is_finite() || PLAIN.contains(&size.abs()) => (0, String::new()),
        3..15 => (power / 3 * 3, ["k", "M", "G", "T"][power as usize / 3 - 1].to_owned()),
        _ => (power, format!("e{power}")),
    }
}

/// `value` over ten to the `power`, with the decimals that show a change of `precision`.
fn written(value: f64, precision: f64, power: i32) -> String {
    /// More digits than this are noise in an `f64`.
    const MOST_DECIMALS: u16 = 17;
    let unit = round_step(3 * power);
    format!("{:.*}", decimals_of(precision / unit).min(MOST_DECIMALS).into(), value / unit)
}

fn trimmed(number: &str) -> &str {
    if number.contains('.') { number.trim_end_matches('0').trim_end_matches('.') } else { number }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plot::datum::Span;

    fn with_ruler<T>(axis: Axis, data: [f64; 2], read: impl FnOnce(Ruler) -> T) -> T {
        let mut span = Span::EMPTY;
        data.into_iter().for_each(|value| span.add(value));
        read(Ruler { axis: &axis, scale: &Scale::new(&axis, span, 0.0) })
    }

    fn texts(axis: Axis, data: [f64; 2], most: usize) -> String {
        with_ruler(axis, data, |ruler| {
            let ticks = ruler.ticks(most, |_| true).into_iter().map(|tick| tick.text);
            ticks.chain([ruler.title()]).collect::<Vec<_>>().join(" ")
        })
    }

    #[test]
    fn ticks_are_round_and_short() {
        for (data, most, expected) in [
            ([0.03, 9.6], 6, "0 2 4 6 8 10 t"),
            ([0.03, 9.6], 3, "0 5 10 t"),
            ([-0.29, 0.1], 5, "-0.3 -0.2 -0.1 0 0.1 t"),
            ([0.0, 2.5e6], 4, "0 1M 2M t"),
            ([1e-7, 4e-7], 4, "1e-7 2e-7 3e-7 4e-7 t"),
            ([2019.0, 2023.0], 5, "2019 2020 2021 2022 2023 t"),
            ([1_700_000_110.0, 1_700_000_130.0], 3, "10 20 30 t +1700000100"),
            ([5.0, 5.0], 3, "4.5 5.0 5.5 t"),
        ] {
            assert_eq!(texts(Axis::new("t"), data, most), expected);
        }
        assert_eq!(texts(Axis::log("f"), [0.1, 1e4], 6), "0.1 1 10 100 1k 10k f");
        assert_eq!(texts(Axis::log("f"), [1.0, 20.0], 6), "1 2 5 10 20 f");
        assert_eq!(texts(Axis::new("day").with_categories(["Mo", "Tu"]), [0.0, 0.0], 6), "Mo Tu day");
    }

    /// 2024-02-28 08:26:40 UTC, a Wednesday.
    const MORNING: f64 = 1_709_108_800.0;

    #[test]
    fn times_are_round_on_the_wall_clock() {
        for (seconds, hours_ahead, expected) in [
            (0.0, 0.0, "08:26:15 08:26:30 08:26:45 08:27:00 08:27:15 t"),
            (0.6, 0.0, "26:40.0 26:40.2 26:40.4 26:40.6 t"),
            (3600.0, 0.0, "08:30 08:45 09:00 09:15 09:30 t"),
            (4.0 * 3600.0, 5.5, "14:00 15:00 16:00 17:00 18:00 t"),
            (86_400.0, -5.0, "06:00 12:00 18:00 Feb 29 t"),
            (3.0 * 86_400.0, 0.0, "Feb 29 Mar 1 Mar 2 t"),
            (28.0 * 86_400.0, 0.0, "Feb 26 Mar 4 Mar 11 Mar 18 Mar 25 t"),
            (365.0 * 86_400.0, 0.0, "Apr Jul Oct 2025 Apr t"),
            (1200.0 * 86_400.0, 0.0, "2024 2025 2026 2027 t"),
        ] {
            let axis = Axis::time("t").with_utc_offset((hours_ahead * 3600.0) as i32);
            assert_eq!(texts(axis, [MORNING, MORNING + seconds], 5), expected);
        }
        let reading = with_ruler(Axis::time("").with_utc_offset(-9 * 3600), [0.0, MORNING], |it| it.reading(MORNING));
        assert_eq!(reading, "2024-02-27 23:26:40");
    }

    #[test]
    fn chosen_ticks_are_written_in_full() {
        let numbers = Axis::new("t").with_ticks([9.81, f64::NAN, 0.125, 0.0, 25_000.0, 9.81, 1e9]);
        assert_eq!(texts(numbers, [0.0, 3e4], 2), "0 0.125 9.81 25k t");
        assert_eq!(texts(Axis::new("t").with_named_ticks([(7, "hot"), (1, "cold")]), [0.0, 9.0], 6), "cold hot t");
        let times = Axis::time("t").with_ticks([MORNING + 20.0, MORNING + 440.0]);
        assert_eq!(texts(times, [MORNING, MORNING + 3600.0], 6), "08:27 08:34 t");
        let daily = Axis::time("t").with_ticks([MORNING + 20.0, MORNING + 86_420.0]);
        assert_eq!(texts(daily, [MORNING, MORNING + 1e5], 6), "2024-02-28 08:27 2024-02-29 08:27 t");
        assert_eq!(texts(Axis::new("t").with_ticks([0; 0]), [0.0, 9.0], 6), "t");
    }

    #[test]
    fn a_reading_keeps_the_detail_that_the_axis_shows() {
        let reading = |data, value| with_ruler(Axis::default(), data, |ruler| ruler.reading(value));
        assert_eq!(reading([1.7e9, 1.7e9 + 10.0], 1.7e9 + 1.25), "1700000001.25");
        assert_eq!(reading([0.0, 1.0], 1.0 / 3.0), "0.333");
        assert_eq!(reading([0.0, 1e-6], 2.5e-7), "2.5e-7");
        assert_eq!(reading([-1.0, 1.0], 1e-17), "0");
    }

    #[test]
    fn any_range_has_distinct_ticks_within_it() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..3000 {
            let mut size = || (random.f64() - 0.5) * 10f64.powi(random.i32(-299..300) / random.i32(1..40));
            let start = size();
            let data = [start, start + size()];
            for axis in [Axis::default(), Axis::log(""), Axis::time("")] {
                let ticks = with_ruler(axis, data, |ruler| ruler.ticks(8, |_| true));
                assert!(ticks.len() >= 2, "{data:?}");
                let differ = |pair: &[Tick]| pair[0].share < pair[1].share && pair[0].text != pair[1].text;
                assert!(ticks.windows(2).all(differ), "{data:?}: {ticks:?}");
            }
        }
    }
}
