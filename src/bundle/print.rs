//! Prints tokens with no more space than keeps their meaning, and without docs or lint attributes.

use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};

/// A line ends at the first statement's end past this length, so that the site's editor can cope.
const LINE_LENGTH: usize = 200;
/// Pairs of punctuation that would read as one token. `>>` is absent, as it may also close two
/// lists.
const FUSING: &str = ":: -> => <- == != <= >= && || << .. += -= *= /= %= ^= &= |= // /*";

pub fn compact(tokens: TokenStream) -> String {
    let mut printer = Printer::default();
    printer.stream(tokens);
    printer.text
}

#[derive(Default)]
struct Printer {
    text: String,
    line_start: usize,
    /// Whether the next token continues the last, as in `::` or a lifetime.
    is_joined: bool,
}

impl Printer {
    fn stream(&mut self, tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let mut rest = &tokens[..];
        while let Some((token, after)) = rest.split_first() {
            if let Some(after) = after_needless_attribute(rest) {
                rest = after;
                continue;
            }
            match token {
                TokenTree::Group(group) => self.group(group),
                token => self.token(&token.to_string()),
            }
            self.is_joined =
                matches!(token, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint);
            rest = after;
        }
    }

    fn group(&mut self, group: &Group) {
        let (open, close) = match group.delimiter() {
            Delimiter::Brace => ("{", "}"),
            Delimiter::Bracket => ("[", "]"),
            Delimiter::Parenthesis | Delimiter::None => ("(", ")"),
        };
        self.token(open);
        self.stream(group.stream());
        self.token(close);
    }

    fn token(&mut self, token: &str) {
        let edges = self.text.chars().next_back().zip(token.chars().next());
        let needs_space = edges.is_some_and(|(last, next)| would_fuse(last, next));
        if needs_space && !self.is_joined {
            self.text.push(' ');
        }
        self.text += token;
        if matches!(token, ";" | "}") && self.text.len() - self.line_start > LINE_LENGTH {
            self.text.push('\n');
            self.line_start = self.text.len();
        }
    }
}

fn would_fuse(last: char, next: char) -> bool {
    let is_wordy = |c: char| c.is_alphanumeric() || "_'\"#".contains(c);
    is_wordy(last) && is_wordy(next) || FUSING.split(' ').any(|pair| pair.chars().eq([last, next]))
}

/// If `tokens` begin with an attribute that changes nothing in the program, the tokens after it.
fn after_needless_attribute(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    let (body, after) = match tokens {
        [TokenTree::Punct(hash), TokenTree::Group(body), after @ ..]
        | [TokenTree::Punct(hash), TokenTree::Punct(_), TokenTree::Group(body), after @ ..]
            if hash.as_char() == '#' =>
        {
            (body.stream().to_string().replace(' ', ""), after)
        }
        _ => return None,
    };
    // A macro's pattern for a doc comment has no string, and must stay.
    let starts = ["doc=\"", "allow(", "expect(", "must_use", "rustfmt::", "cfg(submission)"];
    let is_needless = starts.iter().any(|start| body.starts_with(start));
    is_needless.then_some(after)
}
