//! A report as plain text, in columns.

use super::blocks::{Block, Cell};
use super::chapters::chapters;
use crate::diagram;
use crate::facts::{Explanation, Graphic};

const WIDTH: usize = 100;
const INDENT: &str = "  ";
const GAP: &str = "  ";
const GRAPHICS_IN_A_ROW: usize = 8;

pub fn text(explanation: &Explanation) -> String {
    let mut rows = vec![explanation.name.clone(), "=".repeat(width(&explanation.name).min(WIDTH))];
    for chapter in chapters(explanation) {
        let indent = if chapter.heading.is_empty() { "" } else { INDENT };
        rows.extend([String::new(), chapter.heading.to_owned()].into_iter().filter(|_| !chapter.heading.is_empty()));
        for (index, block) in chapter.blocks.iter().enumerate() {
            rows.extend((index > 0).then(String::new));
            let drawn = match block {
                Block::Paragraph(cell) => wrapped(&cell.to_string(), WIDTH - indent.len()),
                Block::Table { headings, rows } => table(headings, rows),
                Block::Picture(rows) => rows.clone(),
                Block::Graphics(graphics) => pictures(graphics),
                Block::Diagram => diagram::text(&explanation.sections),
            };
            rows.extend(drawn.iter().map(|row| format!("{indent}{row}")));
        }
    }
    let own: String = rows.iter().map(|row| format!("{}\n", row.trim_end())).collect();
    explanation.chained.iter().fold(own, |all, chained| format!("{all}\n{}", text(chained)))
}

fn width(text: &str) -> usize {
    text.chars().count()
}

fn table(headings: &[&str], rows: &[Vec<Cell>]) -> Vec<String> {
    let mut cells = vec![Vec::from_iter(headings.iter().map(|&heading| heading.to_owned()))];
    cells.extend(rows.iter().map(|row| row.iter().map(Cell::to_string).collect()));
    let widest = |column: usize| cells.iter().map(|row| width(&row[column]).min(WIDTH)).max().unwrap_or(0);
    let mut widths = Vec::from_iter((0..headings.len()).map(widest));
    let room = WIDTH - INDENT.len() - GAP.len() * (headings.len() - 1);
    // The widest column gives way. The last counts for less, because it is the one that has prose.
    while widths.iter().sum::<usize>() > room {
        let weight = |column: &usize| widths[*column] * if column + 1 == widths.len() { 2 } else { 3 };
        let Some(column) = (0..widths.len()).max_by_key(weight) else { break };
        widths[column] -= 1;
    }
    let draw = |row: &Vec<String>| {
        let columns = Vec::from_iter(row.iter().zip(&widths).map(|(cell, &width)| wrapped(cell, width)));
        let height = columns.iter().map(Vec::len).max().unwrap_or(0);
        let line = |index: usize| {
            let padded = |(column, &width): (&Vec<String>, &usize)| {
                format!("{:<width$}", column.get(index).map_or("", String::as_str))
            };
            Vec::from_iter(columns.iter().zip(&widths).map(padded)).join(GAP)
        };
        Vec::from_iter((0..height).map(line))
    };
    cells.iter().flat_map(draw).collect()
}

/// It breaks at spaces, or else wherever a row is full.
fn wrapped(text: &str, most: usize) -> Vec<String> {
    let mut rows = Vec::new();
    let mut rest = text;
    while let Some((full, next)) = rest.char_indices().nth(most.max(1)) {
        let end = if next == ' ' { full } else { rest[..full].rfind(' ').filter(|&at| at > 0).unwrap_or(full) };
        rows.push(rest[..end].to_owned());
        rest = rest[end..].trim_start();
    }
    rows.push(rest.to_owned());
    rows
}

/// Each character holds two rows of pixels.
pub fn pictures(graphics: &[Graphic]) -> Vec<String> {
    let mut rows = Vec::new();
    for graphics in graphics.chunks(GRAPHICS_IN_A_ROW) {
        let across = |cell: &dyn Fn(&Graphic) -> String| Vec::from_iter(graphics.iter().map(cell)).join(" ");
        rows.push(across(&|graphic| format!("┌─ {} ────┐", graphic.letter)));
        for pair in 0..4 {
            rows.push(across(&|graphic| {
                let pixel = |row: usize, bit: u8| usize::from(graphic.rows[2 * pair + row] >> bit & 1);
                let pixels = (0..8).rev().map(|bit| [' ', '▀', '▄', '█'][pixel(0, bit) + 2 * pixel(1, bit)]);
                format!("│{}│", String::from_iter(pixels))
            }));
        }
        rows.push(across(&|_| "└────────┘".to_owned()));
    }
    rows
}
