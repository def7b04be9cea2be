//! Takes a bot's input out of source code, where a unit test keeps it in string literals.

/// The text of the string literals in `code`. Any other line becomes a blank one.
///
/// Literals with no `\n` in them are a list of lines.
pub fn string_literals(code: &str) -> String {
    let mut text = String::new();
    // A backslash at the end of a line carries a literal on to the next.
    for line in code.replace("\\\n", "").lines() {
        let literals = literals_on(line);
        let has_line_ends = literals.iter().any(|literal| literal.contains('\n'));
        text += &literals.join(if has_line_ends { "" } else { "\n" });
        if !text.ends_with('\n') || literals.is_empty() {
            text.push('\n');
        }
    }
    text
}

/// The contents of each pair of quotes. A quote that is not closed runs to the end of the line.
fn literals_on(line: &str) -> Vec<String> {
    let mut literals = Vec::new();
    let mut symbols = line.chars();
    while let Some(quote) = symbols.find(|symbol| matches!(symbol, '"' | '\'' | '`')) {
        let mut literal = String::new();
        while let Some(symbol) = symbols.next() {
            match symbol {
                '\\' => literal.extend(symbols.next().and_then(unescaped)),
                _ if symbol == quote => break,
                _ => literal.push(symbol),
            }
        }
        literals.push(literal);
    }
    literals
}

/// What a backslash and `symbol` stand for, if that is anything in a line of input.
fn unescaped(symbol: char) -> Option<char> {
    match symbol {
        'n' => Some('\n'),
        'r' => None,
        't' => Some('\t'),
        other => Some(other),
    }
}
