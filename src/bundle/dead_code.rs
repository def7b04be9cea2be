//! Drops the items and methods that `main` cannot reach.
//!
//! It goes by names alone: all items of one name stay, if any code that stays has that name in it.

use std::collections::BTreeSet;

use quote::ToTokens;
use syn::{Ident, ImplItem, Item, ItemImpl, Type};

use super::tokens::{names, Role};

pub fn drop_unreachable(program: &mut syn::File) {
    let mut reached = Reached::default();
    reached.items.insert("main".to_owned());
    loop {
        let before = reached.clone();
        let mut items = program.items.clone();
        before.retain(&mut items);
        reached.add_mentions(&items);
        if reached == before {
            program.items = items;
            return;
        }
    }
}

#[derive(Clone, Default, PartialEq)]
struct Reached {
    items: BTreeSet<String>,
    methods: BTreeSet<String>,
}

impl Reached {
    fn retain(&self, items: &mut Vec<Item>) {
        items.retain_mut(|item| match item {
            Item::Mod(syn::ItemMod { content: Some((_, inner)), .. }) => {
                self.retain(inner);
                true
            }
            Item::Impl(block) => self.retain_methods(block),
            // A trait is used without being named.
            Item::Trait(_) => true,
            _ => declared_name(item).is_none_or(|name| self.items.contains(&name.to_string())),
        });
    }

    /// Says whether anything of the block is needed.
    fn retain_methods(&self, block: &mut ItemImpl) -> bool {
        let is_reached = match &*block.self_ty {
            Type::Path(own) if own.path.segments.len() == 1 => {
                self.items.contains(&own.path.segments[0].ident.to_string())
            }
            _ => true,
        };
        if block.trait_.is_some() {
            return is_reached;
        }
        block.items.retain(|item| match item {
            ImplItem::Fn(method) => self.methods.contains(&method.sig.ident.to_string()),
            _ => true,
        });
        is_reached && !block.items.is_empty()
    }

    fn add_mentions(&mut self, items: &[Item]) {
        for item in items {
            match item {
                Item::Mod(syn::ItemMod { content: Some((_, inner)), .. }) => {
                    self.add_mentions(inner);
                }
                // Being imported is no use, unless it is under another name.
                Item::Use(_) if !has_word(item, "as") => {}
                _ => self.add_names_in(item),
            }
        }
    }

    fn add_names_in(&mut self, item: &Item) {
        for (name, role) in names(item.to_token_stream()) {
            if matches!(role, Role::Method | Role::InPath { .. }) {
                self.methods.insert(name.clone());
            }
            if !matches!(role, Role::Method | Role::Field | Role::Function) {
                self.items.insert(name);
            }
        }
    }
}

fn has_word(item: &Item, word: &str) -> bool {
    names(item.to_token_stream()).iter().any(|(name, _)| name == word)
}

/// The name that `item` gives to something in its module.
pub fn declared_name(item: &Item) -> Option<&Ident> {
    match item {
        Item::Const(item) => Some(&item.ident),
        Item::Enum(item) => Some(&item.ident),
        Item::Fn(item) => Some(&item.sig.ident),
        Item::Mod(item) => Some(&item.ident),
        Item::Static(item) => Some(&item.ident),
        Item::Struct(item) => Some(&item.ident),
        Item::Trait(item) => Some(&item.ident),
        Item::Type(item) => Some(&item.ident),
        _ => None,
    }
}
