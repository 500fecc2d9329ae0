//! A report as GitHub's Markdown, with a Mermaid diagram.

use super::blocks::{Block, Cell, Piece};
use super::chapters::chapters;
use super::text::pictures;
use crate::diagram;
use crate::facts::Explanation;

pub fn markdown(explanation: &Explanation) -> String {
    let mut blocks = vec![format!("# {}", escaped(&explanation.name))];
    for chapter in chapters(explanation) {
        blocks.extend((!chapter.heading.is_empty()).then(|| format!("## {}", chapter.heading)));
        blocks.extend(chapter.blocks.iter().map(|block| match block {
            Block::Paragraph(words) => cell(words),
            Block::Table { headings, rows } => table(headings, rows),
            Block::Picture(rows) => fenced("text", &rows.join("\n")),
            Block::Graphics(graphics) => fenced("text", &pictures(graphics).join("\n")),
            Block::Diagram => match diagram::mermaid(&explanation.sections) {
                Some(diagram) => fenced("mermaid", diagram.trim_end()),
                None => fenced("text", &diagram::text(&explanation.sections).join("\n")),
            },
        }));
    }
    explanation.chained.iter().fold(blocks.join("\n\n") + "\n", |all, chained| format!("{all}\n{}", markdown(chained)))
}

/// None of the machines has a backtick, so nothing in a picture can close its fence.
fn fenced(language: &str, text: &str) -> String {
    format!("```{language}\n{text}\n```")
}

fn table(headings: &[&str], rows: &[Vec<Cell>]) -> String {
    let rule = format!("|{}", "---|".repeat(headings.len()));
    let rows = rows.iter().map(|row| format!("| {} |", Vec::from_iter(row.iter().map(cell)).join(" | ")));
    Vec::from_iter([format!("| {} |", headings.join(" | ")), rule].into_iter().chain(rows)).join("\n")
}

fn cell(cell: &Cell) -> String {
    let piece = |piece: &Piece| match piece {
        Piece::Words(words) => escaped(words),
        // Within backticks, neither sign has an escape on which all readers of Markdown agree.
        Piece::Code(code) if code.contains(['|', '`']) => format!("<code>{}</code>", escaped(code)),
        Piece::Code(code) => format!("`{code}`"),
        Piece::Line(number) => number.to_string(),
    };
    cell.0.iter().map(piece).collect()
}

fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '<' | '&' | '|' | '@' => format!("&#{};", u32::from(c)),
        '\\' | '`' | '*' | '_' | '[' | ']' | '~' | '$' | '#' => format!("\\{c}"),
        _ => c.to_string(),
    };
    // GitHub would make a link of an address.
    text.chars().map(escape).collect::<String>().replace("://", "\\://").replace("www.", "www\\.")
}
