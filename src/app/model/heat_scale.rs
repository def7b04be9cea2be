//! The steps of the heat's colours, fitted to a bot's own values.

/// On each side of 0.
const MOST_STEPS: usize = 4;
/// The weakest step has this share of the strongest one's colour.
const WEAKEST_LEVEL: f32 = 0.25;
/// The steps cover the sizes between these two quantiles, so that a few outliers do not set them.
const QUANTILES: [f64; 2] = [0.25, 0.99];
/// A value below this share of the first step is barely tinted.
const FAINT_SHARE: f64 = 1.0 / 3.0;

#[derive(Clone, Debug, PartialEq)]
pub struct HeatScale {
    /// From the lowest value up. A cell takes the colour of the nearest.
    pub steps: Vec<Step>,
    /// Whether the steps are evenly spaced, and not in even ratios.
    is_even: bool,
    /// Labels are counted from here, where the values lie close together and far from 0.
    base: f64,
    /// Labels are in units of ten to this power.
    exponent: i32,
    /// The least number of decimals that tells two even steps apart.
    decimals: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub value: f64,
    /// From -1 for the strongest loss to 1 for the strongest gain.
    pub level: f32,
}

impl HeatScale {
    pub fn fitting(values: impl Iterator<Item = f64>) -> Self {
        let mut values: Vec<f64> = values.filter(|value| value.is_normal()).collect();
        values.sort_by(f64::total_cmp);
        let (Some(&lowest), Some(&highest)) = (values.first(), values.last()) else {
            return Self::in_ratios(&[1.0], false, true);
        };
        let is_narrow = highest - lowest < lowest.abs().min(highest.abs());
        if lowest < highest && is_narrow {
            return Self::even(lowest, highest);
        }
        let mut sizes: Vec<f64> = values.iter().map(|value| value.abs()).collect();
        sizes.sort_by(f64::total_cmp);
        let [small, large] = QUANTILES.map(|share| sizes[(share * sizes.len() as f64) as usize]);
        let mut steps = Vec::new();
        for index in 0..MOST_STEPS {
            let share = index as f64 / (MOST_STEPS - 1) as f64;
            steps.push(round_size(small.powf(1.0 - share) * large.powf(share)));
        }
        steps.dedup();
        Self::in_ratios(&steps, lowest < 0.0, highest > 0.0)
    }

    /// For chances, which run from 0 to 1.
    pub fn of_chances() -> Self {
        let steps = [0.0, 0.25, 0.5, 0.75, 1.0].map(|value| Step { value, level: value as f32 });
        Self { steps: steps.into(), is_even: true, base: 0.0, exponent: 0, decimals: 2 }
    }

    fn in_ratios(sizes: &[f64], has_losses: bool, has_gains: bool) -> Self {
        let gains: Vec<Step> = (0..)
            .zip(sizes)
            .map(|(index, &value)| Step { value, level: level(index, sizes.len()) })
            .collect();
        let mut steps = Vec::new();
        if has_losses {
            steps.extend(
                gains.iter().rev().map(|gain| Step { value: -gain.value, level: -gain.level }),
            );
        }
        steps.push(Step { value: 0.0, level: 0.0 });
        if has_gains {
            steps.extend(gains);
        }
        Self { steps, is_even: false, base: 0.0, exponent: exponent_for(sizes[0]), decimals: 0 }
    }

    /// For values that all have one sign.
    fn even(lowest: f64, highest: f64) -> Self {
        let gap = round_size((highest - lowest) / MOST_STEPS as f64);
        let first = (lowest / gap).round();
        let count = ((highest / gap).round() - first) as usize + 1;
        let mut steps = Vec::new();
        for index in 0..count {
            let level =
                if lowest > 0.0 { level(index, count) } else { -level(count - 1 - index, count) };
            steps.push(Step { value: (first + index as f64) * gap, level });
        }
        let exponent = exponent_for(gap);
        let decimals = (f64::from(exponent) - gap.log10().floor()).max(0.0) as usize;
        let base = if first.abs() >= 10_000.0 { first * gap } else { 0.0 };
        Self { steps, is_even: true, base, exponent, decimals }
    }

    pub fn level(&self, value: f64) -> f32 {
        if value == 0.0 || value.is_nan() {
            return 0.0;
        }
        let same_sign = self.steps.iter().filter(|step| self.is_even || step.value * value > 0.0);
        let distance = |step: &&Step| match self.is_even {
            true => (value - step.value).abs(),
            false => (value / step.value).ln().abs(),
        };
        match same_sign.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            Some(step) if !self.is_even && value / step.value < FAINT_SHARE => {
                step.level.signum() * WEAKEST_LEVEL * FAINT_SHARE as f32
            }
            Some(step) => step.level,
            // An edit has given values of a sign that the match never had.
            None => WEAKEST_LEVEL.copysign(value as f32),
        }
    }

    /// A value in a few characters.
    pub fn label(&self, value: f64) -> String {
        let shown = (value - self.base) / 10f64.powi(self.exponent);
        let size = shown.abs();
        let digits = if self.is_even { trimmed(size, self.decimals) } else { short(size) };
        let sign = if shown < 0.0 && digits != "0" { "−" } else { "" };
        format!("{sign}{digits}")
    }

    /// How to read the labels, if they are not simply the values.
    pub fn unit(&self) -> Option<String> {
        let mut parts = Vec::new();
        if self.base != 0.0 {
            parts.push(format!("above {}", self.base));
        }
        if self.exponent != 0 {
            parts.push(format!("in units of 10^{}", self.exponent));
        }
        (!parts.is_empty()).then(|| parts.join(", "))
    }
}

/// The level of the step at `index` among `count`, from the weakest up.
fn level(index: usize, count: usize) -> f32 {
    if count == 1 {
        return 2.0 * WEAKEST_LEVEL;
    }
    egui::lerp(WEAKEST_LEVEL..=1.0, index as f32 / (count - 1) as f32)
}

/// The nearest of 1, 2, 3 and 5 times a power of ten.
fn round_size(size: f64) -> f64 {
    let power = 10f64.powf(size.log10().floor());
    let digit = match size / power {
        ..1.42 => 1.0,
        ..2.45 => 2.0,
        ..3.88 => 3.0,
        ..7.08 => 5.0,
        _ => 10.0,
    };
    digit * power
}

fn exponent_for(smallest_step: f64) -> i32 {
    match smallest_step {
        0.001..1e9 => 0,
        _ => smallest_step.log10().floor() as i32,
    }
}

/// About two digits, with a letter for thousands and more.
fn short(size: f64) -> String {
    if size >= 1e15 {
        return format!("10^{:.0}", size.log10());
    }
    for (unit, letter) in [(1e12, 'T'), (1e9, 'B'), (1e6, 'M'), (1e3, 'k')] {
        if size >= unit {
            return format!("{}{letter}", short(size / unit));
        }
    }
    let decimals = match size {
        9.95.. => 0,
        0.995.. => 1,
        0.0995.. => 2,
        _ => 3,
    };
    trimmed(size, decimals)
}

fn trimmed(size: f64, decimals: usize) -> String {
    let text = format!("{size:.decimals$}");
    match decimals {
        0 => text,
        _ => text.trim_end_matches('0').trim_end_matches('.').to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::HeatScale;

    fn legend(values: &[f64]) -> String {
        let scale = HeatScale::fitting(values.iter().copied());
        let labels: Vec<String> = scale.steps.iter().map(|step| scale.label(step.value)).collect();
        [labels, Vec::from_iter(scale.unit())].concat().join(" ")
    }

    #[test]
    fn the_steps_fit_values_of_any_size() {
        assert_eq!(legend(&[1.0, 1.0, 1.0, -3.0, -15.0, 30.0]), "−30 −10 −3 −1 0 1 3 10 30");
        assert_eq!(
            legend(&[-0.04, 0.01, 0.01, 0.04]),
            "−0.05 −0.03 −0.02 −0.01 0 0.01 0.02 0.03 0.05"
        );
        assert_eq!(legend(&[1.0, 1.0, 2048.0]), "0 1 10 200 2k");
        assert_eq!(legend(&[1e-9, 1e-9, 3e-8]), "0 1 3 10 30 in units of 10^-9");
        assert_eq!(legend(&[1000.0, 1001.0, 1004.0]), "1000 1001 1002 1003 1004");
        assert_eq!(legend(&[1e6, 1e6 + 2.0]), "0 0.5 1 1.5 2 above 1000000");
        assert_eq!(legend(&[0.0, f64::NAN]), "0 1");
    }

    #[test]
    fn close_values_far_from_zero_get_different_colours() {
        let scale = HeatScale::fitting([-1004.0, -1000.0].into_iter());
        assert_eq!([-1004.0, -1000.0, 0.0].map(|value| scale.level(value)), [-1.0, -0.25, 0.0]);
    }
}
