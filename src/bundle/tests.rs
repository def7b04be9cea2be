//! Each step on small programs, and the size of the real one.

use std::process::Command;

use quote::quote;

use super::*;
use crate::bot::weights::presets::{Preset, PRESETS};

fn without_marked(source: &str) -> String {
    let mut file = syn::parse_file(source).unwrap();
    marks::drop_marked(&mut file);
    print::compact(quote!(#file))
}

fn folded(source: &str) -> String {
    let mut file = syn::parse_file(source).unwrap();
    fixed_weights::drop_switched_off(&mut file, &Weights::CLASSIC);
    dead_code::drop_unreachable(&mut file);
    print::compact(quote!(#file))
}

#[test]
fn what_is_marked_as_needless_is_dropped() {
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
                match e { #[cfg(test)] E::A => todo!(), E::B => S { a: 1, #[cfg(test)] b } }
            }
        }
        table! { /** Help. */ x, }";
    let expected =
        "struct S{a:u8}enum E{B}impl S{#[inline]fn new(e:E)->S{match e{E::B=>S{a:1}}}}table!{x,}";
    assert_eq!(without_marked(source), expected);
}

#[test]
fn tokens_that_would_fuse_are_kept_apart() {
    let source = "fn f<'a>(x: &'a mut V<V<u8>>) {
        'b: for c in 'a'..='z' { a < -b & &c / *d; break 'b (1,); }
    }";
    let expected =
        "fn f<'a>(x:&'a mut V<V<u8>>){'b:for c in 'a'..='z'{a< -b& &c/ *d;break 'b(1,);}}";
    assert_eq!(without_marked(source), expected);
}

#[test]
fn what_the_weights_turn_off_is_dropped_with_all_that_only_it_uses() {
    let source = "
        fn main() {
            if self.weights.guesses > 0 && track() { track(); } else { see(); }
            if see() && weights.look_ahead { see(); }
            if !weights.look_ahead { return; }
            Fight::predict();
        }
        fn track() {}
        fn see() {}
        struct Fight;
        impl Fight { fn predict() {} }";
    let expected = "fn main(){{see();}if see()&&weights.look_ahead{see();}{return;}}fn see(){}";
    assert_eq!(folded(source), expected);
}

#[test]
fn no_branch_is_dropped_from_a_bot_that_changes_its_weights() {
    for change in ["weights.guesses+=1", "f(&mut weights)", "f(Weights{guesses:1,..w})"] {
        let source = format!("fn main(){{{change};if weights.guesses>0{{g();}}}}");
        assert_eq!(folded(&source), source);
    }
}

#[test]
fn a_program_may_use_any_name_that_std_uses_too() {
    let source = r#"
        mod iter {
            pub const MAX: usize = 3;
            pub enum Item { None, Less, Box }
            pub struct Row { pub start: usize, pub count: usize }
            impl Row {
                pub fn sort_by_key(&self) -> usize { self.start + self.count }
                pub fn unused_method(&self) {}
            }
            pub fn successors(char: char) -> impl DoubleEndedIterator<Item = char> {
                std::iter::once(char)
            }
            pub fn rev() -> Option<Box<Item>> { if MAX < usize::MAX { None } else { panic!() } }
            pub fn twice() -> usize { 1 }
        }
        mod other { pub fn twice() -> usize { 2 } }
        mod user {
            use crate::iter::{rev, successors, Row};
            use crate::other::twice;
            pub fn position() -> String {
                let mut descriptive_name: Vec<char> = successors('x').rev().collect();
                descriptive_name.sort_by_key(|&len| len);
                let row = Row { start: (4..9).start, count: descriptive_name.iter().count() };
                let shown = row.sort_by_key() + twice() + crate::iter::twice();
                format!("{shown} {}", rev().is_none())
            }
        }
        fn main() { print!("{}", user::position()); }"#;
    let shrunk = shrink(syn::parse_file(source).unwrap(), &Weights::CLASSIC);
    for gone in ["descriptive_name", "successors", "position", "unused_method"] {
        assert!(!shrunk.contains(gone), "{gone} in {shrunk}");
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("bot.rs"), &shrunk).unwrap();
    let mut rustc = Command::new("rustc");
    let built = rustc.args(["--edition", "2021", "bot.rs"]).current_dir(&folder).output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let printed = Command::new(folder.path().join("bot")).output().unwrap().stdout;
    assert_eq!(String::from_utf8_lossy(&printed), "8 true");
}

#[test]
fn every_preset_leaves_room_to_work_in() {
    let length = |preset: &Preset| source(&preset.weights()).unwrap().chars().count();
    for preset in PRESETS {
        assert!(length(preset) <= MAX_CHARACTERS - 12_000, "{}", preset.name);
    }
}
