//! Gives short names to what the bot declares, the shortest to the most used.
//!
//! A name is replaced everywhere or nowhere, so scopes need not be resolved. That only goes wrong
//! for a name that also means something in `std`, and then the result fails to compile: it never
//! plays differently.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::Item;

use super::print::compact;

/// `std` has a method for most short words, so functions with names up to this length keep them.
const SHORT_FUNCTION: usize = 6;
/// Other names that `std` or the language has a use for. Add to it if the submission stops
/// compiling.
const RESERVED: &str = "as_mut as_ref as_slice as_str block capacity char clamp collect contains default derive drop \
    doc elapsed end enumerate expr from_fn from_iter from_str ident inline into_iter is_empty is_finite is_none is_some item \
    iter_mut literal partition path position product replace reserve reverse start str to_owned to_string to_vec \
    truncate ty windows with_capacity Default Err Error Item MAX MIN None Ok Output Some Target";

/// What the names in a program are used for.
#[derive(Default)]
struct NameUsage {
    uses: BTreeMap<String, usize>,
    /// Variables and fields, which cannot be confused with a method or a path of `std`.
    values: BTreeSet<String>,
    /// Functions, types, constants and modules.
    items: BTreeSet<String>,
    /// Names that are used as a method, as a macro or in a path.
    referred: BTreeSet<String>,
    kept: BTreeSet<String>,
}

pub fn shorten_names(mut program: syn::File) -> TokenStream {
    let mut usage = NameUsage::default();
    usage.kept.extend(RESERVED.split_whitespace().map(str::to_owned));
    usage.visit_file_mut(&mut program);
    usage.count(program.to_token_stream());
    replace(program.to_token_stream(), &usage.short_names())
}

impl NameUsage {
    fn short_names(&self) -> BTreeMap<&str, String> {
        let own = self.values.difference(&self.referred).chain(&self.items);
        let own: BTreeSet<&String> =
            own.filter(|name| name.len() > 2 && !self.kept.contains(*name)).collect();
        let mut own = Vec::from_iter(own);
        own.sort_by_key(|name| Reverse(self.uses.get(*name)));

        // No keyword has a capital letter.
        let letters = || ('A'..='Z').chain('a'..='z');
        let pairs =
            ('A'..='Z').flat_map(|first| letters().map(move |second| format!("{first}{second}")));
        let unused = letters().map(String::from).chain(pairs);
        let unused =
            unused.filter(|name| !self.uses.contains_key(name) && !self.kept.contains(name));
        own.into_iter().map(String::as_str).zip(unused).collect()
    }

    /// Goes through tokens rather than syntax, to see inside macro calls too.
    fn count(&mut self, tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let symbols: String = tokens.iter().map(symbol).collect();
        for (index, token) in tokens.iter().enumerate() {
            let (before, after) = (&symbols[..index], &symbols[index + 1..]);
            match token {
                TokenTree::Group(group) => self.count(group.stream()),
                TokenTree::Literal(literal) => {
                    self.kept.extend(format_arguments(&literal.to_string()))
                }
                TokenTree::Ident(name) => {
                    *self.uses.entry(name.to_string()).or_default() += 1;
                    let is_method = before.ends_with('.') && after.starts_with('(');
                    if is_method
                        || before.ends_with("::")
                        || after.starts_with("::")
                        || after.starts_with("!(")
                    {
                        self.referred.insert(name.to_string());
                    }
                }
                TokenTree::Punct(_) => {}
            }
        }
    }

    fn keep_all_in(&mut self, node: &impl ToTokens) {
        self.kept.extend(words(&compact(node.to_token_stream())));
    }
}

impl VisitMut for NameUsage {
    fn visit_item_mut(&mut self, item: &mut Item) {
        match item {
            Item::Const(syn::ItemConst { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Mod(syn::ItemMod { ident, .. })
            | Item::Struct(syn::ItemStruct { ident, .. }) => {
                drop(self.items.insert(ident.to_string()))
            }
            // A call like this may turn its words into strings, as the weight table does.
            Item::Macro(call) if call.ident.is_none() => self.keep_all_in(&call.mac.tokens),
            Item::Use(import) if import.tree.to_token_stream().to_string().starts_with("std") => {
                self.keep_all_in(import)
            }
            _ => {}
        }
        visit_mut::visit_item_mut(self, item);
    }

    fn visit_path_mut(&mut self, path: &mut syn::Path) {
        if path.segments.first().is_some_and(|root| root.ident == "std") {
            self.kept.extend(path.segments.iter().map(|segment| segment.ident.to_string()));
        }
        visit_mut::visit_path_mut(self, path);
    }

    fn visit_item_impl_mut(&mut self, block: &mut syn::ItemImpl) {
        for item in block.items.iter().filter(|_| block.trait_.is_some()) {
            if let syn::ImplItem::Fn(method) = item {
                self.kept.insert(method.sig.ident.to_string());
            }
        }
        visit_mut::visit_item_impl_mut(self, block);
    }

    fn visit_signature_mut(&mut self, signature: &mut syn::Signature) {
        let name = signature.ident.to_string();
        let names = if name.len() <= SHORT_FUNCTION { &mut self.kept } else { &mut self.items };
        names.insert(name);
        visit_mut::visit_signature_mut(self, signature);
    }

    fn visit_field_mut(&mut self, field: &mut syn::Field) {
        self.values.extend(field.ident.as_ref().map(Ident::to_string));
        visit_mut::visit_field_mut(self, field);
    }

    fn visit_pat_ident_mut(&mut self, binding: &mut syn::PatIdent) {
        self.values.insert(binding.ident.to_string());
        visit_mut::visit_pat_ident_mut(self, binding);
    }
}

/// One ASCII character for each token: punctuation as it is, and `(` for any call's brackets.
fn symbol(token: &TokenTree) -> char {
    match token {
        TokenTree::Punct(punct) => punct.as_char(),
        TokenTree::Group(group) if group.delimiter() != Delimiter::Brace => '(',
        _ => '_',
    }
}

fn words(text: &str) -> impl Iterator<Item = String> + '_ {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').map(str::to_owned)
}

/// The names that a string may capture, as in `{row:width$}`.
fn format_arguments(literal: &str) -> impl Iterator<Item = String> + '_ {
    literal.split('{').skip(1).filter_map(|rest| rest.split(['}', '"']).next()).flat_map(words)
}

fn replace(tokens: TokenStream, names: &BTreeMap<&str, String>) -> TokenStream {
    let replaced = |token| match token {
        TokenTree::Group(group) => {
            Group::new(group.delimiter(), replace(group.stream(), names)).into()
        }
        TokenTree::Ident(name) => match names.get(name.to_string().as_str()) {
            Some(short) => Ident::new(short, name.span()).into(),
            None => TokenTree::Ident(name),
        },
        other => other,
    };
    tokens.into_iter().map(replaced).collect()
}
