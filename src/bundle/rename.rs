//! Gives short names to what the bot declares, the shortest to the most used.
//!
//! No list of the names in `std` is needed, because a name is replaced only in a role that is the
//! bot's own. Only types could tell whose method is called, so methods keep their names. A name has
//! one short form everywhere, so scopes need not be resolved.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{Ident, ImplItem, Item, UseTree};

use super::dead_code::declared_name;
use super::imports::is_from_std;
use super::tokens::{names, replace_names, Role};

/// The language itself gives these a meaning: the entry point, and the fields of `a..b`.
const BUILT_IN: [&str; 3] = ["main", "start", "end"];

pub fn shorten_names(program: &syn::File) -> TokenStream {
    let tokens = program.to_token_stream();
    let uses = names(tokens.clone());
    let mut declared = Declared::default();
    declared.visit_file(program);
    declared.keep_unclear(&uses);
    let short_names = declared.short_names(&uses);
    replace_names(tokens, &mut |name, role| {
        if !declared.is_replaced(name, &role) {
            return None;
        }
        short_names.get(name).cloned()
    })
}

/// The names that a program declares, by their kind.
#[derive(Default)]
struct Declared {
    /// Modules, types, constants and free functions.
    items: BTreeSet<String>,
    /// Variants, and the constants of a type.
    members: BTreeSet<String>,
    methods: BTreeSet<String>,
    fields: BTreeSet<String>,
    variables: BTreeSet<String>,
    /// Names that may mean something foreign, in a role in which they would be replaced.
    kept: BTreeSet<String>,
}

impl Declared {
    fn is_replaced(&self, name: &str, role: &Role) -> bool {
        let is_item = self.items.contains(name);
        let has_path = is_item || self.members.contains(name);
        let is_own = match role {
            Role::Method | Role::Captured | Role::Fixed => false,
            Role::Field => self.fields.contains(name),
            Role::Function | Role::PathRoot => is_item,
            Role::InPath { root } => has_path && self.is_own_root(root.as_deref()),
            Role::Plain => has_path || self.fields.contains(name) || self.variables.contains(name),
        };
        is_own && !self.kept.contains(name)
    }

    fn is_own_root(&self, root: Option<&str>) -> bool {
        root.is_some_and(|root| {
            ["crate", "super", "self", "Self"].contains(&root) || self.items.contains(root)
        })
    }

    /// Keeps the names whose role does not say what they mean.
    fn keep_unclear(&mut self, uses: &[(String, Role)]) {
        self.kept.extend(BUILT_IN.map(str::to_owned));
        for (name, role) in uses {
            let is_unclear = match role {
                Role::Captured => true,
                Role::InPath { root: None } => self.members.contains(name),
                // `Type::name` may be a method, a derived one too, although an item has that name.
                Role::InPath { root: Some(root) } => is_capitalised(root) && !is_capitalised(name),
                Role::Function => self.methods.contains(name),
                _ => false,
            };
            let has_path = self.items.contains(name) || self.members.contains(name);
            if is_unclear && (has_path || *role == Role::Captured) {
                self.kept.insert(name.clone());
            }
        }
    }

    fn short_names<'a>(&self, uses: &'a [(String, Role)]) -> BTreeMap<&'a str, String> {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        let mut taken = BTreeSet::new();
        for (name, role) in uses {
            if self.is_replaced(name, role) {
                *counts.entry(name).or_default() += 1;
            } else {
                taken.insert(name.clone());
            }
        }
        let mut most_used_first: Vec<&str> = counts.keys().copied().collect();
        most_used_first.sort_by_key(|name| Reverse(counts[name]));
        let unused = short_words().filter(|word| !taken.contains(word));
        most_used_first.into_iter().zip(unused).collect()
    }

    fn keep(&mut self, name: &Ident) {
        self.kept.insert(name.to_string());
    }

    fn keep_all_in(&mut self, node: &impl ToTokens) {
        self.kept.extend(names(node.to_token_stream()).into_iter().map(|(name, _)| name));
    }

    /// Keeps the names that an import brings into scope.
    fn keep_imported(&mut self, parent: Option<&Ident>, tree: &UseTree) {
        match tree {
            UseTree::Path(path) => self.keep_imported(Some(&path.ident), &path.tree),
            UseTree::Name(leaf) if leaf.ident == "self" => self.keep(parent.unwrap_or(&leaf.ident)),
            UseTree::Name(leaf) => self.keep(&leaf.ident),
            UseTree::Rename(leaf) => self.keep(&leaf.rename),
            UseTree::Group(group) => {
                for member in &group.items {
                    self.keep_imported(parent, member);
                }
            }
            UseTree::Glob(_) => {}
        }
    }

    /// A variant may share its name with a type or a variant of the prelude, and a variable with a
    /// primitive type. Those need no path.
    fn keep_prelude_names(&mut self, program: &syn::File) {
        let mut search = BareNames::default();
        search.visit_file(program);
        self.kept.extend(search.0.difference(&self.items).cloned());
    }
}

impl Visit<'_> for Declared {
    fn visit_file(&mut self, program: &syn::File) {
        visit::visit_file(self, program);
        self.keep_prelude_names(program);
    }

    fn visit_item(&mut self, item: &Item) {
        self.items.extend(declared_name(item).map(Ident::to_string));
        match item {
            Item::Macro(call) => self.keep_all_in(call),
            Item::Use(import) if is_from_std(&import.tree) => {
                self.keep_imported(None, &import.tree)
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_item_impl(&mut self, block: &syn::ItemImpl) {
        for item in &block.items {
            match item {
                ImplItem::Const(constant) if block.trait_.is_none() => {
                    self.members.insert(constant.ident.to_string());
                }
                ImplItem::Const(constant) => self.keep(&constant.ident),
                ImplItem::Type(alias) => self.keep(&alias.ident),
                ImplItem::Fn(method) => {
                    self.methods.insert(method.sig.ident.to_string());
                }
                _ => {}
            }
        }
        visit::visit_item_impl(self, block);
    }

    fn visit_trait_item_fn(&mut self, method: &syn::TraitItemFn) {
        self.methods.insert(method.sig.ident.to_string());
        visit::visit_trait_item_fn(self, method);
    }

    fn visit_assoc_type(&mut self, binding: &syn::AssocType) {
        self.keep(&binding.ident);
        visit::visit_assoc_type(self, binding);
    }

    fn visit_variant(&mut self, variant: &syn::Variant) {
        self.members.insert(variant.ident.to_string());
        visit::visit_variant(self, variant);
    }

    fn visit_field(&mut self, field: &syn::Field) {
        self.fields.extend(field.ident.as_ref().map(Ident::to_string));
        visit::visit_field(self, field);
    }

    fn visit_pat_ident(&mut self, binding: &syn::PatIdent) {
        let name = binding.ident.to_string();
        // `None` is parsed as a binding too.
        if !is_capitalised(&name) {
            self.variables.insert(name);
        }
        visit::visit_pat_ident(self, binding);
    }
}

/// Collects the names of types, traits and variants that are used without a path.
#[derive(Default)]
struct BareNames(BTreeSet<String>);

impl Visit<'_> for BareNames {
    fn visit_path(&mut self, path: &syn::Path) {
        let root = path.segments[0].ident.to_string();
        // Of the functions in the prelude, this is the one that is also an ordinary word.
        if is_capitalised(&root) || root == "drop" {
            self.0.insert(root);
        }
        visit::visit_path(self, path);
    }

    fn visit_type_path(&mut self, path: &syn::TypePath) {
        self.0.extend(path.path.get_ident().map(Ident::to_string));
        visit::visit_type_path(self, path);
    }
}

fn is_capitalised(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

/// Words of one letter, then of two. No keyword has a capital letter, and `Ok` is the prelude's.
fn short_words() -> impl Iterator<Item = String> {
    let letters: Vec<char> = ('A'..='Z').chain('a'..='z').collect();
    let mut words: Vec<String> = letters.iter().map(char::to_string).collect();
    for first in &letters {
        words.extend(letters.iter().map(|second| format!("{first}{second}")));
    }
    words.retain(|word| word.len() == 1 || word.contains(char::is_uppercase) && word != "Ok");
    words.into_iter()
}
