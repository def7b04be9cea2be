//! A program is given its weights in environment variables, and its header shows if it took them.

use anyhow::{bail, Result};

use crate::replay::declared_weight::DeclaredWeight;
use crate::replay::read::debug_log::declared_weights;
use crate::support::process::{split_variables, CommandLine};

pub const VARIABLE_PREFIX: &str = "PAC_";

/// Rounding in print may move a value by this share of its weight's range, and no more.
const MAX_ROUNDING: f64 = 0.05;

/// The command without its `PAC_` variables, and those as `NAME=VALUE`.
pub fn split_off_settings(typed: &str) -> (String, Vec<String>) {
    let (variables, rest) = split_variables(typed);
    let mut command = String::new();
    let mut settings = Vec::new();
    for variable in variables {
        match variable.name.strip_prefix(VARIABLE_PREFIX) {
            Some(weight) => settings.push(format!("{weight}={}", variable.value)),
            None => command += &format!("{}={} ", variable.name, variable.value),
        }
    }
    (command + rest, settings)
}

/// Puts together what [`split_off_settings`] has parted.
pub fn with_settings(settings: &[String], command: &str) -> String {
    let variables = settings.iter().map(|setting| format!("{VARIABLE_PREFIX}{setting} "));
    variables.collect::<String>() + command
}

/// Fails if the header in `stderr` gives a weight another value than `line` sets.
pub fn ensure_taken(line: &CommandLine, stderr: &str) -> Result<()> {
    if !line.variables.iter().any(|(name, _)| name.starts_with(VARIABLE_PREFIX)) {
        return Ok(());
    }
    let (declared, _) = declared_weights(stderr);
    for weight in declared {
        let variable = weight.variable();
        let Some(Ok(set)) = line.variable(&variable).map(str::parse) else { continue };
        if !is_printed_form(&weight, set) {
            bail!(
                "it was given {variable}={set}, but its header says that `{}` is {}. It must read \
                 the weight from that variable, spelt just so",
                weight.name,
                weight.value
            );
        }
    }
    Ok(())
}

/// Whether the declared value is `set`, rounded to some number of digits.
fn is_printed_form(weight: &DeclaredWeight, set: f64) -> bool {
    let error = (weight.value - set).abs();
    let text = weight.value.to_string();
    let decimals = text.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    let half_of_last_digit = 0.5 / 10_f64.powi(decimals as i32);
    // This much is lost by a 32-bit float, or by printing six significant digits.
    let slack = 1e-5 * set.abs();
    error <= slack + half_of_last_digit.min(MAX_ROUNDING * (weight.max - weight.min))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_taken(set: &str, printed: &str) -> bool {
        let line = CommandLine::parse(&format!("PAC_a={set} bot")).unwrap();
        let header = format!(r#"@pac {{"weights":{{"a":{{"value":{printed},"min":0,"max":1}}}}}}"#);
        ensure_taken(&line, &header).is_ok()
    }

    #[test]
    fn only_rounding_may_part_a_declared_value_from_the_one_that_was_set() {
        assert!(is_taken("0.123456", "0.12") && is_taken("0.1", "0.10000000149011612"));
        assert!(!is_taken("1", "0") && !is_taken("0.3", "0") && !is_taken("0.87", "0.85"));
    }
}
