//! Makes the single file that is submitted, from the very sources that this program was built from.
//!
//! They are embedded, so no checkout is needed. Each step of [`shrink`] makes the program smaller
//! and leaves its play as it is.

mod dead_code;
mod fixed_weights;
mod imports;
mod marks;
mod print;
mod rename;
#[cfg(test)]
mod tests;
mod tokens;

use std::path::Path;

use anyhow::{ensure, Context, Result};
use include_dir::Dir;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::Item;

use crate::arena::players::engine_source::{engine_build, ENGINE_SOURCES};
use crate::bot::weights::Weights;

/// The platform's limit on a source file.
pub const MAX_CHARACTERS: usize = 100_000;

/// The module that is written afresh for each submission.
const WEIGHT_TABLE: &str = "weights/table";

/// A Rust program that plays with `weights` and writes the compact debug log. It needs `std` alone.
pub fn source(weights: &Weights) -> Result<String> {
    let code = shrink(whole_program(weights)?, weights);
    let engine = engine_build();
    let text =
        format!("// Written by pacscope {engine} (MIT licence).\n#![allow(warnings)]\n{code}\n");
    let length = text.chars().count();
    ensure!(
        length < MAX_CHARACTERS,
        "the bot has {length} characters, and the limit is {MAX_CHARACTERS}"
    );
    Ok(text)
}

fn shrink(mut program: syn::File, weights: &Weights) -> String {
    fixed_weights::drop_switched_off(&mut program, weights);
    let names = imports::declared_names(&program);
    dead_code::drop_unreachable(&mut program);
    imports::replace_with_globs(&mut program, &names);
    print::compact(rename::shorten_names(&program))
}

fn whole_program(weights: &Weights) -> Result<syn::File> {
    let engine = engine_build();
    let mut program = quote! {
        fn main() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
            bot::io::stdio::serve(
                #engine,
                bot::weights::Weights::CHOSEN,
                bot::io::debug_log::Detail::Compact,
                std::io::stdin().lock(),
                std::io::stdout(),
                std::io::stderr(),
            )
        }
    };
    for (name, sources) in &ENGINE_SOURCES {
        let name = format_ident!("{name}");
        let body = module_body(sources, Path::new(""), weights)?;
        program.extend(quote!(mod #name { #body }));
    }
    Ok(syn::parse2(program)?)
}

/// The items of the module at `path` that are not marked as needless, with its submodules written
/// in place.
fn module_body(sources: &Dir, path: &Path, weights: &Weights) -> Result<TokenStream> {
    if path == Path::new(WEIGHT_TABLE) {
        return Ok(fixed_weights::table(weights));
    }
    let mut file = parse_module(sources, path)
        .with_context(|| format!("cannot read the module {}", path.display()))?;
    marks::drop_marked(&mut file);
    let mut body = TokenStream::new();
    for item in &file.items {
        match item {
            Item::Mod(syn::ItemMod { vis, ident, content: None, .. }) => {
                let inner = module_body(sources, &path.join(ident.to_string()), weights)?;
                body.extend(quote!(#vis mod #ident { #inner }));
            }
            _ => body.extend(quote!(#item)),
        }
    }
    Ok(body)
}

fn parse_module(sources: &Dir, path: &Path) -> Result<syn::File> {
    let places = [path.with_extension("rs"), path.join("mod.rs")];
    let file = places.iter().find_map(|place| sources.get_file(place));
    let text = file.and_then(|file| file.contents_utf8()).context("it is not embedded")?;
    Ok(syn::parse_file(text)?)
}
