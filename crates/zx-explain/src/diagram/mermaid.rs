//! The diagram in the language of Mermaid, which many sites draw from Markdown.

use super::layout::Graph;
use crate::facts::{LinkKind, Section, SectionKind};

/// By default, Mermaid refuses a diagram with more edges or characters than these.
const MOST_EDGES: usize = 500;
const MOST_CHARACTERS: usize = 50_000;

/// There is none of a program that is too big for Mermaid to draw.
pub fn mermaid(sections: &[Section]) -> Option<String> {
    let graphs = [false, true].into_iter().map(|joins_subroutines| Graph::new(sections, joins_subroutines));
    let texts = graphs.filter(|graph| graph.edges.len() <= MOST_EDGES).map(|graph| write(&graph));
    texts.into_iter().find(|text| text.len() <= MOST_CHARACTERS)
}

fn write(graph: &Graph) -> String {
    let mut text = "flowchart TD\n".to_owned();
    for (index, node) in graph.nodes.iter().enumerate() {
        let label = format!("\"{}<br>{}\"", node.lines(), escaped(&node.label));
        text += &match node.kind {
            SectionKind::Subroutine => format!("    n{index}[[{label}]]\n"),
            _ => format!("    n{index}[{label}]\n"),
        };
    }
    for edge in &graph.edges {
        let arrow = match (edge.kind, edge.is_doubtful) {
            (LinkKind::Next, _) => "==>",
            (LinkKind::Jump, false) => "-->",
            (LinkKind::Jump, true) => "-->|perhaps|",
            (LinkKind::Call, false) => "-.->",
            (LinkKind::Call, true) => "-.->|perhaps|",
        };
        text += &format!("    n{} {arrow} n{}\n", edge.from, edge.to);
    }
    text
}

/// A label is read as HTML and as Markdown, so each sign is given by its number.
fn escaped(label: &str) -> String {
    let is_plain = |c: char| !c.is_ascii() || c.is_ascii_alphanumeric() || " ,?".contains(c);
    label.chars().map(|c| if is_plain(c) { c.to_string() } else { format!("#{};", u32::from(c)) }).collect()
}
