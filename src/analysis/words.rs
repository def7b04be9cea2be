//! Small pieces of English that every explanation shares.

use crate::bot::weights::Weights;

/// A value in about three digits, however large or small it is.
pub fn number(value: f64) -> String {
    let size = value.abs();
    if size >= 1e5 || (0.0 < size && size < 0.005) {
        return format!("{value:.1e}");
    }
    let decimals = [100.0, 10.0].iter().filter(|&&limit| size < limit).count();
    let text = format!("{:.decimals$}", value + 0.0);
    if decimals == 0 {
        return text;
    }
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// `1 turn`, `2 turns`.
pub fn count(amount: usize, noun: &str) -> String {
    format!("{amount} {noun}{}", if amount == 1 { "" } else { "s" })
}

/// The items with commas between them, and `last_link` before the last.
pub fn listed(items: &[String], last_link: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{}{last_link}{last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// The weights in which `edited` is not `base`: `predator_3 -3 to 0, duel 1 to 0`.
pub fn differences(base: &Weights, edited: &Weights) -> String {
    let changes = edited
        .differences(base)
        .map(|(spec, to)| format!("{} {} to {}", spec.name, number(spec.value_in(base)), number(to)));
    changes.collect::<Vec<_>>().join(", ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_short_at_every_size() {
        let texts = [0.0, -0.0, -7.5, 2.928_9, 30.0, 100.0, 1234.5, 2f64.powi(100), 1e-4].map(super::number);
        assert_eq!(texts, ["0", "0", "-7.5", "2.93", "30", "100", "1234", "1.3e30", "1.0e-4"]);
    }
}
