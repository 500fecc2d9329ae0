//! The flow between a program's sections, drawn as text, as SVG or for Mermaid.

mod layout;
mod mermaid;
mod svg;
mod text;

pub use mermaid::mermaid;
pub use svg::svg;
pub use text::text;
