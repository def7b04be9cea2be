//! Weights outside the engine: checked assignment by name, and the preset file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{anyhow, bail, Context, Result};
use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use super::json::{JsonFile, Members};
use crate::bot::weights::presets::{Preset, PRESETS};
use crate::bot::weights::{Kind, WeightSpec, Weights, TABLE};
use crate::support::text::read_text;

/// A file of weight values. Those that it leaves out have their classic value.
#[derive(Serialize, Deserialize)]
#[serde(try_from = "StoredPreset")]
pub struct PresetFile {
    #[serde(rename = "params")]
    pub weights: Weights,
}

#[derive(Deserialize)]
struct StoredPreset {
    params: Option<Weights>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

impl TryFrom<StoredPreset> for PresetFile {
    type Error = anyhow::Error;

    fn try_from(StoredPreset { params, others }: StoredPreset) -> Result<Self> {
        if let Some(name) = others.keys().find(|name| WeightSpec::named(name).is_some()) {
            bail!("the weight `{name}` belongs inside `params`");
        }
        Ok(Self { weights: params.context("it has no `params`")? })
    }
}

impl JsonFile for PresetFile {
    const KIND: &'static str = "preset";
    const VERSION: u32 = 1;
}

/// The weights that play when none are named, and that look at another bot's match.
pub fn default_weights() -> Weights {
    Preset::named("champion").map_or(Weights::CLASSIC, Preset::weights)
}

/// The weights of a built-in preset, or else of the preset file at that path.
pub fn load_preset(name_or_path: &str) -> Result<Weights> {
    if let Some(preset) = Preset::named(name_or_path) {
        return Ok(preset.weights());
    }
    let path = Path::new(name_or_path);
    if !path.exists() {
        let names: Vec<&str> = PRESETS.iter().map(|preset| preset.name).collect();
        bail!("`{name_or_path}` is neither a preset ({}) nor a file", names.join(", "));
    }
    read_preset(path)
}

pub fn read_preset(path: &Path) -> Result<Weights> {
    let file = read_text(path).and_then(|text| PresetFile::from_json(&text));
    Ok(file.with_context(|| format!("cannot load the preset {}", path.display()))?.weights)
}

/// The weight called `name`. The error suggests the most similar one.
pub fn find_weight(name: &str) -> Result<&'static WeightSpec> {
    WeightSpec::named(name).ok_or_else(|| {
        let distance =
            |spec: &&WeightSpec| strsim::levenshtein(spec.name, name.get(..64).unwrap_or(name));
        let nearest = TABLE.iter().min_by_key(distance).map_or("", |spec| spec.name);
        anyhow!("there is no weight `{name}`; did you mean `{nearest}`?")
    })
}

/// Sets one weight from a JSON number or boolean, refusing a value that it cannot have.
pub fn set_weight(weights: &mut Weights, name: &str, value: &Value) -> Result<()> {
    let spec = find_weight(name)?;
    spec.set_in(weights, checked_value(spec, value)?);
    Ok(())
}

/// `value` as a number, if the weight can have it.
pub fn checked_value(spec: &WeightSpec, value: &Value) -> Result<f64> {
    let number = match value {
        Value::Bool(is_on) if spec.kind == Kind::Switch => Some(f64::from(*is_on)),
        _ => value.as_f64(),
    };
    let allowed = number.filter(|&number| spec.nearest(number) == number);
    allowed.with_context(|| format!("`{}` is {}, not {value}", spec.name, allowed_values(spec)))
}

/// The values that a weight can have, in words.
pub fn allowed_values(spec: &WeightSpec) -> String {
    match spec.kind {
        Kind::Switch => "0 (off) or 1 (on)".to_owned(),
        Kind::Whole => format!("a whole number from {} to {}", spec.min, spec.max),
        Kind::Real => format!("a number from {} to {}", spec.min, spec.max),
    }
}

/// A JSON number without a needless `.0`.
fn plain_number(number: f64) -> Value {
    let whole = number as i64;
    if whole as f64 == number {
        whole.into()
    } else {
        number.into()
    }
}

/// Every value is written, so that a file shows all that can be edited.
impl Serialize for Weights {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .collect_map(TABLE.iter().map(|spec| (spec.name, plain_number(spec.value_in(self)))))
    }
}

impl<'de> Deserialize<'de> for Weights {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut weights = Self::CLASSIC;
        let Members(members) = Members::deserialize(deserializer)?;
        let mut names = BTreeSet::new();
        for (name, value) in &members {
            if !names.insert(name) {
                return Err(D::Error::custom(format!("the weight `{name}` is given twice")));
            }
            set_weight(&mut weights, name, value).map_err(D::Error::custom)?;
        }
        Ok(weights)
    }
}
