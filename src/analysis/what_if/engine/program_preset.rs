//! A preset file for a program, whose weights are not those of the linked engine.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{bail, ensure, Context, Result};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

use super::weight_table::{Values, WeightTable};
use crate::replay::json::{JsonFile, Members};
use crate::support::text::read_text;

#[derive(Serialize, Deserialize)]
struct ProgramPreset {
    #[serde(serialize_with = "as_object")]
    params: Members<Value>,
    #[serde(flatten, skip_serializing)]
    others: BTreeMap<String, IgnoredAny>,
}

impl JsonFile for ProgramPreset {
    const KIND: &'static str = "preset";
    const VERSION: u32 = 1;
}

pub fn to_text(table: &WeightTable, values: &Values) -> Result<String> {
    let params = table.iter().map(|weight| (weight.name.clone(), weight.value_in(values).into()));
    ProgramPreset { params: Members(params.collect()), others: BTreeMap::new() }.to_pretty_json()
}

pub fn load(table: &WeightTable, path: &Path) -> Result<Values> {
    let values = read_text(path).and_then(|text| parse(table, &text));
    values.with_context(|| format!("cannot load the preset {}", path.display()))
}

fn parse(table: &WeightTable, text: &str) -> Result<Values> {
    let ProgramPreset { params, others } = ProgramPreset::from_json(text)?;
    if let Some(stray) = table.iter().find(|weight| others.contains_key(&weight.name)) {
        bail!("the weight `{}` belongs inside `params`", stray.name);
    }
    let mut values = Values::default();
    for (name, value) in params.0 {
        let weight = table.find(&name)?;
        ensure!(!values.0.contains_key(&name), "the weight `{name}` is given twice");
        values.set(weight, weight.parse(&value.to_string())?);
    }
    Ok(values)
}

fn as_object<S: Serializer>(members: &Members<Value>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(members.0.iter().map(|(name, value)| (name, value)))
}
