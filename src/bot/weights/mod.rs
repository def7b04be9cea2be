//! Every number and switch of the engine.
//!
//! Each weight is declared once, in `table.rs`. Sliders, `--set`, presets, the log header, the
//! tuner and the reference page are all generated from [`TABLE`].

#[cfg(not(submission))]
pub mod presets;
mod table;

pub use table::{Group, Weights, TABLE};

/// One row of the weight table.
#[derive(Debug)]
pub struct WeightSpec {
    pub name: &'static str,
    pub group: Group,
    pub kind: Kind,
    pub min: f64,
    pub max: f64,
    /// The value in the write-up's bot, and of any weight that a file leaves out.
    pub classic: f64,
    pub help: &'static str,
    read: fn(&Weights) -> f64,
    write: fn(&mut Weights, f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Real,
    Whole,
    /// 0 is off and 1 is on.
    Switch,
}

impl WeightSpec {
    pub fn named(name: &str) -> Option<&'static Self> {
        TABLE.iter().find(|spec| spec.name == name)
    }

    pub fn value_in(&self, weights: &Weights) -> f64 {
        (self.read)(weights)
    }

    /// The allowed value nearest to `value`.
    pub fn nearest(&self, value: f64) -> f64 {
        let value = if self.kind == Kind::Real { value } else { value.round() };
        if value.is_nan() {
            return self.classic;
        }
        // Adding zero turns -0 into 0, which is how it should be written.
        value.clamp(self.min, self.max) + 0.0
    }

    /// Sets this weight to the allowed value nearest to `value`.
    pub fn set_in(&self, weights: &mut Weights, value: f64) {
        (self.write)(weights, self.nearest(value));
    }
}

impl PartialEq for WeightSpec {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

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
        self.look_ahead
            || self.super_race
            || [self.rival, self.contest, self.too_late, self.danger, self.ambush, self.can_wait]
                != [0.0; 6]
    }

    /// Whether both build the same memory from the same match.
    #[cfg(not(submission))]
    pub fn remembers_like(&self, other: &Self) -> bool {
        self.differences(other).all(|(spec, _)| !spec.group.shapes_memory())
    }
}

/// A type that a weight can have.
trait Value {
    const KIND: Kind;
    fn from_number(number: f64) -> Self;
    fn to_number(&self) -> f64;
}

impl Value for f64 {
    const KIND: Kind = Kind::Real;

    fn from_number(number: f64) -> Self {
        number
    }

    fn to_number(&self) -> f64 {
        *self
    }
}

impl Value for usize {
    const KIND: Kind = Kind::Whole;

    fn from_number(number: f64) -> Self {
        number as Self
    }

    fn to_number(&self) -> f64 {
        *self as f64
    }
}

impl Value for bool {
    const KIND: Kind = Kind::Switch;

    fn from_number(number: f64) -> Self {
        number != 0.0
    }

    fn to_number(&self) -> f64 {
        f64::from(*self)
    }
}

/// Turns the table into the `Params` struct and the `TABLE` that describes it.
///
/// A row reads `name: type = classic in min..=max`, and its doc comment is its help. A switch has
/// no range.
macro_rules! weight_table {
    ($($group:ident {
        $($(#[doc = $help:literal])* $name:ident: $type:ty = $classic:literal $(in $min:literal..=$max:literal)?,)*
    })*) => {
        /// A value for every weight.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Weights {
            $($($(#[doc = $help])* pub $name: $type,)*)*
        }

        impl Weights {
            /// The write-up's bot, as published.
            pub const CLASSIC: Self = Self { $($($name: $classic,)*)* };
        }

        /// Every weight, group by group.
        pub static TABLE: &[WeightSpec] = &[$($(WeightSpec {
            name: stringify!($name),
            group: Group::$group,
            kind: <$type>::KIND,
            min: weight_table!(@or_else 0.0 $(, $min)?),
            max: weight_table!(@or_else 1.0 $(, $max)?),
            classic: weight_table!(@number $classic $(, $min)?),
            help: concat!($($help),*).trim_ascii(),
            read: |weights| weights.$name.to_number(),
            write: |weights, number| weights.$name = Value::from_number(number),
        },)*)*];
    };
    (@or_else $default:literal) => { $default };
    (@or_else $default:literal, $given:literal) => { $given as f64 };
    (@number $switch:literal) => { $switch as u8 as f64 };
    (@number $number:literal, $min:literal) => { $number as f64 };
}
use weight_table;
