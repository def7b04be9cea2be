//! What a row of the weight table can say, and the macro that reads the rows.

/// A heading in the weights panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Search,
    Team,
    SuperPellets,
    Rings,
    Forecast,
    Commands,
    LookAhead,
    Duel,
    Memory,
}

impl Group {
    pub fn title(self) -> &'static str {
        match self {
            Self::Search => "Search and pellets",
            Self::Team => "Team",
            Self::SuperPellets => "Super pellets",
            Self::Rings => "Enemy rings",
            Self::Commands => "Kills and abilities",
            Self::Forecast => "Hidden enemies",
            Self::LookAhead => "Look-ahead",
            Self::Duel => "Duel",
            Self::Memory => "Memory",
        }
    }

    /// Whether this group is about gathering pellets, and not about enemies or super pellets.
    pub fn shapes_routes(self) -> bool {
        matches!(self, Self::Search | Self::Team)
    }

    /// Whether observing reads this group. Editing any other group leaves the memory as it is.
    pub fn shapes_memory(self) -> bool {
        matches!(self, Self::Duel | Self::Memory)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Real,
    Whole,
    /// 0 is off and 1 is on.
    Switch,
}

/// What else a row says about its weight.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tag {
    /// Unless it is 0, the enemies' walks must be forecast.
    ReadsForecast,
    /// A quick stand-in for the bot keeps its value.
    QuickKeeps,
    /// A quick stand-in keeps its value up to this limit.
    QuickAtMost(f64),
}

/// A type that a weight can have.
pub(super) trait Value {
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

/// Turns the table into the `Weights` struct and the `TABLE` that describes it.
///
/// A row reads `name: type = classic in min..=max [tags]`, and its doc comment is its help. A
/// switch has no range, and most weights have no tags.
macro_rules! weight_table {
    ($($group:ident {
        $(
            $(#[doc = $help:literal])*
            $name:ident: $type:ty = $classic:literal
            $(in $min:literal..=$max:literal)?
            $([$($tag:expr),*])?,
        )*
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
            tags: &[$($($tag),*)?],
            read: |weights| weights.$name.to_number(),
            write: |weights, number| weights.$name = Value::from_number(number),
        },)*)*];
    };
    (@or_else $default:literal) => { $default };
    (@or_else $default:literal, $given:literal) => { $given as f64 };
    (@number $switch:literal) => { $switch as u8 as f64 };
    (@number $number:literal, $min:literal) => { $number as f64 };
}
pub(super) use weight_table;
