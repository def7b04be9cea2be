//! A submission has one set of weights. This writes it out, and drops the branches that it rules
//! out.

use std::collections::BTreeMap;

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{parse_quote, BinOp, Block, Expr, Lit, Member, Stmt, UnOp};

use crate::bot::weights::{Kind, Weights, TABLE};

/// What stands in for `bot/weights/table.rs`, and for the methods that read the table.
pub fn table(weights: &Weights) -> TokenStream {
    let mut fields = Vec::new();
    let mut values = Vec::new();
    for spec in TABLE {
        let name = format_ident!("{}", spec.name);
        let number = spec.value_in(weights);
        let (kind, value) = match spec.kind {
            Kind::Real => (quote!(f64), Literal::f64_unsuffixed(number).to_string()),
            Kind::Whole => (quote!(usize), number.to_string()),
            Kind::Switch => (quote!(bool), (number != 0.0).to_string()),
        };
        let value: TokenStream = value.parse().unwrap_or_default();
        fields.push(quote!(pub #name: #kind));
        values.push(quote!(#name: #value));
    }
    let needs_forecast = weights.needs_forecast();
    let changes = weights.changes_from_classic().into_iter().map(|(name, value)| {
        let value = Literal::f64_unsuffixed(value);
        quote!((#name, #value))
    });
    quote! {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Weights { #(#fields),* }

        impl Weights {
            pub const CHOSEN: Self = Self { #(#values),* };

            pub fn needs_forecast(&self) -> bool { #needs_forecast }

            pub fn changes_from_classic(&self) -> Vec<(&'static str, f64)> { vec![#(#changes),*] }
        }
    }
}

/// Decides each `if` whose condition depends on `weights` alone, and keeps the branch that is
/// taken.
pub fn drop_switched_off(program: &mut syn::File, weights: &Weights) {
    let mut search = OtherWeights { found: false };
    search.visit_file(program);
    if !search.found {
        let values = TABLE.iter().map(|spec| (spec.name, spec.value_in(weights))).collect();
        Folder { values, needs_forecast: weights.needs_forecast() }.visit_file_mut(program);
    }
}

/// Looks for code that may make other weights than the chosen ones. No branch is then certain.
struct OtherWeights {
    found: bool,
}

impl Visit<'_> for OtherWeights {
    fn visit_expr(&mut self, expression: &Expr) {
        self.found |= match expression {
            Expr::Struct(built) => is_named(&built.path, "Weights"),
            Expr::MethodCall(call) => call.method == "clone" && is_weights(&call.receiver),
            Expr::Reference(borrow) => borrow.mutability.is_some() && is_in_weights(&borrow.expr),
            Expr::Assign(assignment) => is_in_weights(&assignment.left),
            Expr::Binary(binary) => assigns(binary.op) && is_in_weights(&binary.left),
            _ => false,
        };
        visit::visit_expr(self, expression);
    }
}

struct Folder {
    values: BTreeMap<&'static str, f64>,
    needs_forecast: bool,
}

impl VisitMut for Folder {
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        visit_mut::visit_expr_mut(self, expression);
        let Expr::If(branch) = expression else { return };
        let Some(holds) = self.truth(&branch.cond) else { return };
        let then = &branch.then_branch;
        *expression = match &branch.else_branch {
            _ if holds => parse_quote!(#then),
            Some((_, otherwise)) => (**otherwise).clone(),
            None => parse_quote!({}),
        };
    }

    /// What follows an early return that is always taken is dropped too.
    fn visit_block_mut(&mut self, block: &mut Block) {
        visit_mut::visit_block_mut(self, block);
        if let Some(place) = block.stmts.iter().position(always_returns) {
            let rest = block.stmts.split_off(place + 1);
            block.stmts.extend(rest.into_iter().filter(|later| matches!(later, Stmt::Item(_))));
        }
    }
}

impl Folder {
    fn truth(&self, condition: &Expr) -> Option<bool> {
        match condition {
            Expr::Paren(inner) => self.truth(&inner.expr),
            Expr::Unary(syn::ExprUnary { op: UnOp::Not(_), expr, .. }) => Some(!self.truth(expr)?),
            Expr::Binary(binary) => self.truth_of_pair(&binary.left, binary.op, &binary.right),
            Expr::Field(_) => Some(self.number(condition)? != 0.0),
            Expr::MethodCall(call) if call.method == "needs_forecast" => Some(self.needs_forecast),
            _ => None,
        }
    }

    /// The left side is always evaluated, so nothing is known unless that side is.
    fn truth_of_pair(&self, left: &Expr, operator: BinOp, right: &Expr) -> Option<bool> {
        Some(match operator {
            BinOp::And(_) => self.truth(left)? && self.truth(right)?,
            BinOp::Or(_) => self.truth(left)? || self.truth(right)?,
            BinOp::Eq(_) => self.number(left)? == self.number(right)?,
            BinOp::Ne(_) => self.number(left)? != self.number(right)?,
            BinOp::Gt(_) => self.number(left)? > self.number(right)?,
            BinOp::Lt(_) => self.number(left)? < self.number(right)?,
            _ => return None,
        })
    }

    fn number(&self, expression: &Expr) -> Option<f64> {
        match expression {
            Expr::Field(syn::ExprField { base, member: Member::Named(name), .. })
                if is_weights(base) =>
            {
                self.values.get(name.to_string().as_str()).copied()
            }
            Expr::Lit(syn::ExprLit { lit: Lit::Float(number), .. }) => number.base10_parse().ok(),
            Expr::Lit(syn::ExprLit { lit: Lit::Int(number), .. }) => number.base10_parse().ok(),
            _ => None,
        }
    }
}

fn always_returns(statement: &Stmt) -> bool {
    match statement {
        Stmt::Expr(Expr::Return(_), _) => true,
        Stmt::Expr(Expr::Block(inner), _) if inner.label.is_none() => {
            inner.block.stmts.last().is_some_and(always_returns)
        }
        _ => false,
    }
}

/// Whether this is `weights` or `something.weights`.
fn is_weights(expression: &Expr) -> bool {
    match expression {
        Expr::Path(variable) => is_named(&variable.path, "weights"),
        Expr::Field(field) => matches!(&field.member, Member::Named(name) if name == "weights"),
        _ => false,
    }
}

/// Whether this is the weights, or one of them.
fn is_in_weights(expression: &Expr) -> bool {
    is_weights(expression) || matches!(expression, Expr::Field(field) if is_weights(&field.base))
}

fn is_named(path: &syn::Path, name: &str) -> bool {
    path.segments.last().is_some_and(|last| last.ident == name)
}

fn assigns(operator: BinOp) -> bool {
    let symbol = quote!(#operator).to_string();
    symbol.ends_with('=') && !["==", "!=", "<=", ">="].contains(&symbol.as_str())
}
