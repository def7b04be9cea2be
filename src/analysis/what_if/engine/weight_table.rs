//! The weights that an engine has, and values for them by name.

use std::collections::BTreeMap;
use std::fmt;

use anyhow::{anyhow, ensure, Context, Result};
use serde::{Deserialize, Serialize};

use crate::bot::weights::{Kind, Weights, TABLE};
use crate::replay::preset::default_weights;
use crate::support::label::label;

/// One number or switch of an engine.
#[derive(Clone, Debug, PartialEq)]
pub struct Weight {
    pub name: String,
    pub group: String,
    pub kind: Kind,
    pub min: f64,
    pub max: f64,
    /// Its value when none is given.
    pub default: f64,
    pub help: String,
}

/// An engine's weights, group by group.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WeightTable(pub Vec<Weight>);

/// Values by name. A weight that is left out has its default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Values(pub BTreeMap<String, f64>);

/// The error for a name that no weight has.
#[derive(Debug)]
pub struct UnknownWeight {
    name: String,
    /// The most similar name, if there is any weight at all.
    nearest: Option<String>,
}

impl Weight {
    /// Its value among `values`. One from before a rebuild is brought into today's range.
    pub fn value_in(&self, values: &Values) -> f64 {
        values.0.get(&self.name).map_or(self.default, |&value| self.nearest(value))
    }

    /// The allowed value nearest to `value`.
    pub fn nearest(&self, value: f64) -> f64 {
        let value = if self.kind == Kind::Real { value } else { value.round() };
        if value.is_nan() {
            return self.default;
        }
        // Adding zero turns -0 into 0, which is how it should be written.
        value.clamp(self.min, self.max) + 0.0
    }

    pub fn span(&self) -> f64 {
        self.max - self.min
    }

    /// `value`, if this weight can have it.
    pub fn checked(&self, value: f64) -> Result<f64> {
        let nearest = self.nearest(value);
        if nearest != value {
            return Err(self.refusal(&value.to_string()));
        }
        Ok(nearest)
    }

    /// The value that `text` gives, if this weight can have it.
    pub fn parse(&self, text: &str) -> Result<f64> {
        match (text.trim(), self.kind) {
            ("on" | "true", Kind::Switch) => Ok(1.0),
            ("off" | "false", Kind::Switch) => Ok(0.0),
            (text, _) => match text.parse() {
                Ok(value) => self.checked(value),
                Err(_) => Err(self.refusal(&format!("{:?}", label(text)))),
            },
        }
    }

    fn refusal(&self, value: &str) -> anyhow::Error {
        let Self { name, min, max, .. } = self;
        match self.kind {
            Kind::Switch => anyhow!("`{name}` is 0 (off) or 1 (on), not {value}"),
            Kind::Whole => anyhow!("`{name}` is a whole number from {min} to {max}, not {value}"),
            Kind::Real => anyhow!("`{name}` is a number from {min} to {max}, not {value}"),
        }
    }
}

impl WeightTable {
    pub fn iter(&self) -> std::slice::Iter<'_, Weight> {
        self.0.iter()
    }

    /// The weight called `name`. The error is an [`UnknownWeight`].
    pub fn find(&self, name: &str) -> Result<&Weight> {
        if let Some(weight) = self.iter().find(|weight| weight.name == name) {
            return Ok(weight);
        }
        let name = label(name);
        let nearest = self.iter().min_by_key(|weight| strsim::levenshtein(&weight.name, &name));
        Err(UnknownWeight { name, nearest: nearest.map(|weight| weight.name.clone()) }.into())
    }

    /// Applies `NAME=VALUE`.
    pub fn assign(&self, values: &mut Values, assignment: &str) -> Result<()> {
        let (name, text) = assignment
            .split_once('=')
            .with_context(|| format!("`{assignment}` is not NAME=VALUE"))?;
        let weight = self.find(name.trim())?;
        values.set(weight, weight.parse(text)?);
        Ok(())
    }

    /// Fails if there is nothing to vary.
    pub fn ensure_any(&self) -> Result<()> {
        ensure!(!self.0.is_empty(), "the bot declares no weights in its header record");
        Ok(())
    }

    /// `values` with every weight written out.
    pub fn complete(&self, values: &Values) -> Values {
        Values(self.iter().map(|weight| (weight.name.clone(), weight.value_in(values))).collect())
    }

    /// The weights whose value in `edited` is not that in `base`, each with the old and the new
    /// one.
    pub fn differences(&self, base: &Values, edited: &Values) -> Vec<(&Weight, f64, f64)> {
        let all =
            self.iter().map(|weight| (weight, weight.value_in(base), weight.value_in(edited)));
        all.filter(|(_, from, to)| from != to).collect()
    }
}

impl Values {
    /// Sets `weight` to the allowed value nearest to `value`.
    pub fn set(&mut self, weight: &Weight, value: f64) {
        self.0.insert(weight.name.clone(), weight.nearest(value));
    }

    /// A copy with one weight set.
    pub fn with(&self, weight: &Weight, value: f64) -> Self {
        let mut values = self.clone();
        values.set(weight, value);
        values
    }

    /// These values, with `edits` laid over them.
    pub fn overlaid(&self, edits: &Self) -> Self {
        Self(self.0.clone().into_iter().chain(edits.0.clone()).collect())
    }

    /// The linked engine's values in a stored file, where a weight that is left out has its classic
    /// value.
    pub fn as_stored(&self) -> Self {
        Self::from(&Weights::CLASSIC).overlaid(self)
    }

    /// The same values in the form that the linked engine reads.
    pub fn to_weights(&self) -> Weights {
        let mut weights = default_weights();
        for spec in TABLE {
            if let Some(&value) = self.0.get(spec.name) {
                spec.set_in(&mut weights, value);
            }
        }
        weights
    }
}

impl From<&Weights> for Values {
    fn from(weights: &Weights) -> Self {
        Self(TABLE.iter().map(|spec| (spec.name.to_owned(), spec.value_in(weights))).collect())
    }
}

impl fmt::Display for UnknownWeight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "there is no weight `{}`", self.name)?;
        match &self.nearest {
            Some(nearest) => write!(f, "; did you mean `{nearest}`?"),
            None => f.write_str(": the bot declares none in its header record"),
        }
    }
}

impl std::error::Error for UnknownWeight {}
