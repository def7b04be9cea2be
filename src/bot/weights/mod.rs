//! Every number and switch of the engine.
//!
//! Each weight is declared once, in `table.rs`. Sliders, `--set`, presets, the log header, the
//! tuner and the reference page are all generated from [`TABLE`].
//!
//! The submission has no table. `bundle` writes it a `Weights` of its own, with the chosen values.

#[cfg(not(submission))]
pub mod presets;
#[cfg(not(submission))]
mod row;
mod table;

#[cfg(not(submission))]
pub use row::{Kind, Tag};
pub use table::Weights;
#[cfg(not(submission))]
pub use table::{WeightSpec, TABLE};

#[cfg(not(submission))]
impl Weights {
    /// The classic weights with some values replaced. Unknown names are passed over.
    pub fn classic_with(values: &[(&str, f64)]) -> Self {
        let mut weights = Self::CLASSIC;
        for &(name, value) in values {
            if let Some(spec) = WeightSpec::named(name) {
                spec.set_in(&mut weights, value);
            }
        }
        weights
    }

    /// The weights whose value is not that in `base`, with their value here.
    pub fn differences<'a>(
        &'a self,
        base: &'a Self,
    ) -> impl Iterator<Item = (&'static WeightSpec, f64)> + 'a {
        let values = TABLE.iter().map(|spec| (spec, spec.value_in(self)));
        values.filter(|(spec, value)| *value != spec.value_in(base))
    }

    /// Whether any term or rule that is switched on reads the forecast of the enemies.
    pub fn needs_forecast(&self) -> bool {
        let mut readers = TABLE.iter().filter(|spec| spec.tags.contains(&Tag::ReadsForecast));
        readers.any(|spec| spec.value_in(self) != 0.0)
    }

    /// The name and value of each weight that is not classic.
    pub fn changes_from_classic(&self) -> Vec<(&'static str, f64)> {
        self.differences(&Self::CLASSIC).map(|(spec, value)| (spec.name, value)).collect()
    }

    /// The weights of a stand-in that is many times faster. It has the same taste in routes, but
    /// searches less deeply and tracks nobody.
    ///
    /// It has no look-ahead either. If this bot has one, the stand-in fights as `classic` does.
    pub fn quick(&self) -> Self {
        let mut quick = if self.look_ahead { Self::CLASSIC } else { self.clone() };
        for spec in TABLE {
            let own = spec.value_in(self);
            for &tag in spec.tags {
                match tag {
                    Tag::QuickKeeps => spec.set_in(&mut quick, own),
                    Tag::QuickAtMost(limit) => spec.set_in(&mut quick, own.min(limit)),
                    Tag::ReadsForecast => {}
                }
            }
        }
        quick
    }

    /// Whether both build the same memory from the same match.
    pub fn remembers_like(&self, other: &Self) -> bool {
        self.differences(other).all(|(spec, _)| !spec.group.shapes_memory())
    }
}
