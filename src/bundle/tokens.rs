//! Tells from its neighbours what a name is used as.
//!
//! This works on tokens and not on syntax, so it sees inside macro calls too.

use proc_macro2::{Delimiter, Group, Ident, Spacing, TokenStream, TokenTree};

#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    /// `value.name(…)`
    Method,
    /// `value.name`
    Field,
    /// `fn name`
    Function,
    /// `name::…`
    PathRoot,
    /// `root::…::name`. There is no root after a type's arguments, as in `Vec::<u8>::new`.
    InPath { root: Option<String> },
    /// `"{name}"`
    Captured,
    /// `name!`, `'name` or `#[name]`
    Fixed,
    /// A variable, a type, a constant or a free function, where it is declared or used.
    Plain,
}

/// Every name in `tokens`, with its role.
pub fn names(tokens: TokenStream) -> Vec<(String, Role)> {
    let mut found = Vec::new();
    replace_names(tokens, &mut |name, role| {
        found.push((name.to_owned(), role));
        None
    });
    found
}

/// Replaces each name for which `replace` gives another. A captured name is never replaced.
pub fn replace_names(
    tokens: TokenStream,
    replace: &mut impl FnMut(&str, Role) -> Option<String>,
) -> TokenStream {
    replace_within(tokens, None, replace)
}

/// All the names inside an attribute, or inside the braces of an import, have the `outer` role.
fn replace_within(
    tokens: TokenStream,
    outer: Option<Role>,
    replace: &mut impl FnMut(&str, Role) -> Option<String>,
) -> TokenStream {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut replaced = tokens.clone();
    for (index, token) in tokens.iter().enumerate() {
        let before = &tokens[..index];
        match token {
            TokenTree::Group(group) => {
                let role = outer.clone().or_else(|| role_of_group(before));
                let inner = replace_within(group.stream(), role, replace);
                replaced[index] = Group::new(group.delimiter(), inner).into();
            }
            TokenTree::Ident(name) => {
                let role = outer.clone().unwrap_or_else(|| role_of(before, &tokens[index + 1..]));
                if let Some(other) = replace(&name.to_string(), role) {
                    replaced[index] = Ident::new(&other, name.span()).into();
                }
            }
            TokenTree::Literal(literal) => {
                for name in captured_names(&literal.to_string()) {
                    replace(name, Role::Captured);
                }
            }
            TokenTree::Punct(_) => {}
        }
    }
    replaced.into_iter().collect()
}

fn role_of_group(before: &[TokenTree]) -> Option<Role> {
    if ends_with(before, "#") {
        Some(Role::Fixed)
    } else if ends_with(before, "::") {
        Some(Role::InPath { root: path_root(before) })
    } else {
        None
    }
}

fn role_of(before: &[TokenTree], after: &[TokenTree]) -> Role {
    let is_macro = starts_with(after, "!") && matches!(after.get(1), Some(TokenTree::Group(_)));
    let has_arguments = matches!(
        after.first(),
        Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Parenthesis
    );
    let follows_dot = ends_with(before, ".") && !ends_with(before, "..");
    if is_macro || ends_with(before, "'") {
        Role::Fixed
    } else if follows_dot && (has_arguments || starts_with(after, "::")) {
        Role::Method
    } else if follows_dot {
        Role::Field
    } else if ends_with(before, "::") {
        Role::InPath { root: path_root(before) }
    } else if matches!(before.last(), Some(TokenTree::Ident(word)) if word == "fn") {
        Role::Function
    } else if starts_with(after, "::") {
        Role::PathRoot
    } else {
        Role::Plain
    }
}

/// The first name of the path that `tokens` end in, with a `::`.
fn path_root(tokens: &[TokenTree]) -> Option<String> {
    match &tokens[..tokens.len() - 2] {
        [before @ .., TokenTree::Ident(_)] if ends_with(before, "::") => path_root(before),
        [.., TokenTree::Ident(root)] => Some(root.to_string()),
        _ => None,
    }
}

fn starts_with(tokens: &[TokenTree], operator: &str) -> bool {
    tokens.get(..operator.len()).is_some_and(|start| spells(start, operator))
}

fn ends_with(tokens: &[TokenTree], operator: &str) -> bool {
    tokens.len() >= operator.len() && spells(&tokens[tokens.len() - operator.len()..], operator)
}

fn spells(tokens: &[TokenTree], operator: &str) -> bool {
    tokens.iter().zip(operator.chars()).enumerate().all(|(index, (token, symbol))| {
        let TokenTree::Punct(punct) = token else { return false };
        let is_last = index + 1 == operator.len();
        punct.as_char() == symbol && (is_last || punct.spacing() == Spacing::Joint)
    })
}

/// The names that a string may capture, as in `{row:width$}`.
fn captured_names(literal: &str) -> impl Iterator<Item = &str> {
    let placeholders = literal.split('{').skip(1).filter_map(|rest| rest.split(['}', '"']).next());
    placeholders.flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'))
}
