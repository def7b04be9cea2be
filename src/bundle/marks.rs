//! Drops whatever is marked `cfg(test)` or `cfg(not(submission))`.

use proc_macro2::TokenTree;
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};

const MARKS: [&str; 2] = ["cfg(test)", "cfg(not(submission))"];

pub fn drop_marked(file: &mut syn::File) {
    Pruner.visit_file_mut(file);
}

struct Pruner;

/// Writes the visitor's method for each kind of node that has a list of things that can be marked.
macro_rules! prune {
    ($($visit:ident: $node:ident.$list:ident),* $(,)?) => {$(
        fn $visit(&mut self, node: &mut syn::$node) {
            node.$list = std::mem::take(&mut node.$list).into_iter().filter(is_needed).collect();
            visit_mut::$visit(self, node);
        }
    )*};
}

impl VisitMut for Pruner {
    prune! {
        visit_block_mut: Block.stmts,
        visit_expr_match_mut: ExprMatch.arms,
        visit_fields_named_mut: FieldsNamed.named,
        visit_file_mut: File.items,
        visit_item_enum_mut: ItemEnum.variants,
        visit_item_impl_mut: ItemImpl.items,
        visit_item_trait_mut: ItemTrait.items,
    }

    fn visit_expr_struct_mut(&mut self, node: &mut syn::ExprStruct) {
        node.fields = std::mem::take(&mut node.fields).into_iter().filter(is_needed).collect();
        if node.rest.is_some() && !node.fields.is_empty() {
            node.fields.push_punct(Default::default());
        }
        visit_mut::visit_expr_struct_mut(self, node);
    }
}

/// Whether none of the attributes that `node` begins with is a mark.
fn is_needed(node: &impl ToTokens) -> bool {
    let mut tokens = node.to_token_stream().into_iter();
    while let (Some(TokenTree::Punct(hash)), Some(TokenTree::Group(body))) =
        (tokens.next(), tokens.next())
    {
        let attribute = body.stream().to_string().replace(' ', "");
        if hash.as_char() == '#' && MARKS.contains(&attribute.as_str()) {
            return false;
        }
    }
    true
}
