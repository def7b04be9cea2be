//! Replaces most imports with globs: the root sees every public item, and each module sees the
//! root.
//!
//! An import stays if a glob would not do: its name is foreign, private or declared twice.

use std::collections::BTreeMap;

use syn::{parse_quote, Item, UseTree, Visibility};

use super::dead_code::declared_name;

/// For each name of an item in a module, whether each item of that name is public.
pub type Declarations = BTreeMap<String, Vec<bool>>;

pub fn declared_names(program: &syn::File) -> Declarations {
    let mut declarations = Declarations::new();
    add_declarations(&program.items, &mut declarations);
    declarations
}

/// `before` has the names that the program had before its dead code was dropped.
pub fn replace_with_globs(program: &mut syn::File, before: &Declarations) {
    let now = declared_names(program);
    let is_needed = |name: &str| match now.get(name) {
        Some(publicity) => publicity != &[true],
        None => !before.contains_key(name),
    };
    replace_in(&mut program.items, &is_needed);
}

fn add_declarations(items: &[Item], declarations: &mut Declarations) {
    for item in items {
        if let Some(name) = declared_name(item) {
            declarations.entry(name.to_string()).or_default().push(is_public(item));
        }
        if let Item::Mod(syn::ItemMod { content: Some((_, inner)), .. }) = item {
            add_declarations(inner, declarations);
        }
    }
}

fn is_public(item: &Item) -> bool {
    let visibility = match item {
        Item::Const(item) => &item.vis,
        Item::Enum(item) => &item.vis,
        Item::Fn(item) => &item.vis,
        Item::Mod(item) => &item.vis,
        Item::Static(item) => &item.vis,
        Item::Struct(item) => &item.vis,
        Item::Trait(item) => &item.vis,
        Item::Type(item) => &item.vis,
        _ => return false,
    };
    matches!(visibility, Visibility::Public(_))
}

fn replace_in(items: &mut Vec<Item>, is_needed: &impl Fn(&str) -> bool) {
    let mut globs: Vec<Item> = Vec::new();
    items.retain_mut(|item| match item {
        Item::Use(import) => is_from_std(&import.tree) || trim(&mut import.tree, is_needed),
        Item::Mod(syn::ItemMod { ident, content: Some((_, inner)), .. }) => {
            replace_in(inner, is_needed);
            inner.push(parse_quote!(
                use crate::*;
            ));
            globs.push(parse_quote!(pub use #ident::*;));
            true
        }
        _ => true,
    });
    items.extend(globs);
}

pub fn is_from_std(tree: &UseTree) -> bool {
    matches!(tree, UseTree::Path(path) if path.ident == "std" || path.ident == "core")
}

/// Removes the names that are not needed, and says whether any is left.
fn trim(tree: &mut UseTree, is_needed: &impl Fn(&str) -> bool) -> bool {
    match tree {
        UseTree::Path(path) => trim(&mut path.tree, is_needed),
        UseTree::Name(leaf) => is_needed(&leaf.ident.to_string()),
        UseTree::Group(group) => {
            for mut member in std::mem::take(&mut group.items) {
                if trim(&mut member, is_needed) {
                    group.items.push(member);
                }
            }
            !group.items.is_empty()
        }
        UseTree::Rename(_) | UseTree::Glob(_) => true,
    }
}
