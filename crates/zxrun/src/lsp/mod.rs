//! `zxrun lsp`: the Language Server Protocol on standard input and output.

mod buffers;
mod built;
mod diagnostics;
mod requests;
mod server;
mod view;
mod workspace;

pub use server::run;
