//! Makes the single file that is submitted, from the very sources that this program was built from.
//!
//! They are embedded, so no checkout is needed. They are pruned, renamed and printed tightly, to
//! fit the limit.

mod print;
mod prune;
mod rename;

use std::path::Path;

use anyhow::{ensure, Context, Result};
use include_dir::Dir;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::visit_mut::VisitMut;
use syn::Item;

use crate::arena::players::builds::ENGINE_SOURCES;
use crate::bot::io::debug_log::ENGINE_VERSION;
use crate::bot::weights::Weights;
use print::compact;
use prune::Pruner;
use rename::shorten_names;

/// The platform's limit on a source file.
pub const MAX_CHARACTERS: usize = 100_000;

/// A Rust program that plays with `params` and writes the compact debug log. It needs `std` alone.
pub fn source(weights: &Weights) -> Result<String> {
    let mut program = main_function(weights);
    for (name, sources) in &ENGINE_SOURCES {
        let (name, body) = (format_ident!("{name}"), module_body(sources, Path::new(""))?);
        program.extend(quote!(mod #name { #body }));
    }
    let code = compact(shorten_names(syn::parse2(program)?));
    let text = format!(
        "// Written by pacscope {ENGINE_VERSION} (MIT licence).\n#![allow(warnings)]\n{code}\n"
    );
    let length = text.chars().count();
    ensure!(
        length < MAX_CHARACTERS,
        "the bot has {length} characters, and the limit is {MAX_CHARACTERS}"
    );
    Ok(text)
}

fn main_function(weights: &Weights) -> TokenStream {
    let (names, values): (Vec<_>, Vec<_>) =
        weights.differences(&Weights::CLASSIC).map(|(spec, value)| (spec.name, value)).unzip();
    quote! {
        fn main() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
            let weights = bot::weights::Weights::classic_with(&[#((#names, #values)),*]);
            let (input, output, log) = (std::io::stdin().lock(), std::io::stdout(), std::io::stderr());
            bot::io::stdio::serve(weights, bot::io::debug_log::Detail::Compact, input, output, log)
        }
    }
}

/// The items of the module at `path` that the submission needs, with its submodules written in
/// place.
fn module_body(sources: &Dir, path: &Path) -> Result<TokenStream> {
    let file = sources
        .get_file(path.with_extension("rs"))
        .or_else(|| sources.get_file(path.join("mod.rs")));
    let text = file.and_then(|file| file.contents_utf8());
    let text = text.with_context(|| format!("the module {} is not embedded", path.display()))?;
    let mut file = syn::parse_file(text)
        .with_context(|| format!("cannot parse the module {}", path.display()))?;
    Pruner.visit_file_mut(&mut file);
    let write = |item: &Item| match item {
        Item::Mod(module) if module.content.is_none() => {
            let (visibility, name) = (&module.vis, &module.ident);
            let body = module_body(sources, &path.join(name.to_string()))?;
            Ok(quote!(#visibility mod #name { #body }))
        }
        item => Ok(quote!(#item)),
    };
    file.items.iter().map(write).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shrunk(source: &str) -> String {
        let mut file = syn::parse_file(source).unwrap();
        Pruner.visit_file_mut(&mut file);
        compact(quote!(#file))
    }

    #[test]
    fn what_the_submission_does_not_need_is_dropped() {
        let source = "
            //! Module.
            #[cfg(test)] mod tests {}
            /// Help.
            struct S { a: u8, #[cfg(not(submission))] b: u8 }
            enum E { #[cfg(test)] A, B, }
            impl S {
                #[cfg(not(submission))] fn gone() {}
                #[must_use] #[inline] fn new(e: E) -> S {
                    #[cfg(test)] let b = 1;
                    match e { #[cfg(test)] E::A => todo!(), E::B => S { a: 1, #[cfg(not(submission))] b } }
                }
            }
            table! { /** Help. */ x, }";
        let expected =
            "struct S{a:u8}enum E{B}impl S{#[inline]fn new(e:E)->S{match e{E::B=>S{a:1}}}}table!{x,}";
        assert_eq!(shrunk(source), expected);
    }

    #[test]
    fn only_names_that_mean_nothing_to_std_are_shortened() {
        let source = r#"fn longest(words: V, count: u8, shown: u8) { f!("{shown}", words.count(), words, count); }"#;
        let expected = r#"fn B(A:V,count:u8,shown:u8){f!("{shown}",A.count(),A,count);}"#;
        assert_eq!(compact(shorten_names(syn::parse_str(source).unwrap())), expected);
    }

    #[test]
    fn tokens_that_would_fuse_are_kept_apart() {
        let source =
            "fn f<'a>(x: &'a mut V<V<u8>>) { 'b: for c in 'a'..='z' { a < -b & &c / *d; break 'b (1,); } }";
        let expected =
            "fn f<'a>(x:&'a mut V<V<u8>>){'b:for c in 'a'..='z'{a< -b& &c/ *d;break 'b(1,);}}";
        assert_eq!(shrunk(source), expected);
    }
}
