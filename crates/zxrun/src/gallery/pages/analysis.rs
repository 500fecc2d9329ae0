//! A program's analysis, with each line's number as a link into the listing.

use std::collections::HashMap;
use std::io;

use maud::{Markup, PreEscaped, html};
use zx_explain::{Block, Cell, Chapter, Explanation, Graphic, Piece};
use zx_ide::outline::{Namespace, Symbol};

use super::listing::pixels;
use crate::gallery::section::Section;

const VARIABLES: &str = "Variables";
/// The page has a fuller section of its own for these.
const PARTS: &str = "Parts";
/// A chapter with more rows than this starts folded.
const LONG_CHAPTER: usize = 40;

pub struct Analysis<'a> {
    explanation: &'a Explanation,
    chapters: Vec<Chapter>,
    /// Those of the listing, in order.
    lines: Vec<u16>,
    /// The row of each variable in its table.
    variables: HashMap<String, usize>,
}

impl<'a> Analysis<'a> {
    pub fn new(explanation: &'a Explanation, lines: &[u16]) -> Analysis<'a> {
        let mut chapters = explanation.chapters();
        chapters.retain(|chapter| chapter.heading != PARTS);
        let mut lines = lines.to_vec();
        lines.sort_unstable();
        let names = explanation.variables.iter().map(|variable| anchor(&Symbol::stored(&variable.name)));
        // A string and an array of strings share a name, and the first has the anchor.
        let variables = names.enumerate().rev().map(|(row, anchor)| (anchor, row)).collect();
        Analysis { explanation, chapters, lines, variables }
    }

    /// Where the page explains a variable or a function, if it does.
    pub fn anchor_of(&self, symbol: &Symbol) -> Option<String> {
        if symbol.namespace != Namespace::Function {
            return Some(anchor(symbol)).filter(|anchor| self.variables.contains_key(anchor));
        }
        let name = symbol.to_string();
        let function = self.explanation.functions.iter().find(|it| it.name.eq_ignore_ascii_case(&name))?;
        Some(format!("L{}", function.line))
    }

    /// The user-defined graphics are pictures, so they have a section of their own before the listing.
    pub fn graphics(&self) -> io::Result<Option<Section>> {
        let chapter = self.chapters.iter().find(|chapter| has_graphics(chapter));
        chapter.map(|chapter| Section::new("graphics", "Graphics", self.blocks(chapter))).transpose()
    }

    pub fn section(&self) -> io::Result<Section> {
        let body = html! {
            @for chapter in self.chapters.iter().filter(|chapter| !has_graphics(chapter)) {
                @if chapter.heading.is_empty() {
                    (self.blocks(chapter))
                } @else {
                    details.chapter open[chapter.heading == VARIABLES || self.rows_in(chapter) <= LONG_CHAPTER] {
                        summary { h3 { (chapter.heading) } }
                        (self.blocks(chapter))
                    }
                }
            }
        };
        Section::new("analysis", "Analysis", body)
    }

    fn rows_in(&self, chapter: &Chapter) -> usize {
        let rows = |block: &Block| match block {
            Block::Table { rows, .. } => rows.len(),
            Block::Picture(rows) => rows.len(),
            Block::Diagram => self.explanation.sections.len(),
            Block::Paragraph(_) | Block::Graphics(_) => 1,
        };
        chapter.blocks.iter().map(rows).sum()
    }

    fn blocks(&self, chapter: &Chapter) -> Markup {
        html! {
            @for block in &chapter.blocks {
                @match block {
                    Block::Paragraph(cell) => p { (self.cell(cell)) },
                    Block::Table { headings, rows } => (self.table(headings, rows, chapter.heading == VARIABLES)),
                    Block::Picture(rows) => pre { "\n" (rows.join("\n")) },
                    Block::Graphics(graphics) => ul.udgs { @for graphic in graphics { (picture(graphic)) } },
                    Block::Diagram => div.diagram { (PreEscaped(self.explanation.to_svg())) },
                }
            }
        }
    }

    fn table(&self, headings: &[&str], rows: &[Vec<Cell>], is_of_variables: bool) -> Markup {
        let id = |row: usize| {
            let variable = self.explanation.variables.get(row).filter(|_| is_of_variables)?;
            Some(anchor(&Symbol::stored(&variable.name))).filter(|anchor| self.variables.get(anchor) == Some(&row))
        };
        html! {
            table.stacks[headings.len() > 2] {
                thead { tr { @for heading in headings { th { (heading) } } } }
                tbody {
                    @for (index, row) in rows.iter().enumerate() {
                        tr id=[id(index)] {
                            @for (cell, heading) in row.iter().zip(headings) {
                                td data-label=(heading) { (self.cell(cell)) }
                            }
                        }
                        "\n"
                    }
                }
            }
        }
    }

    fn cell(&self, cell: &Cell) -> Markup {
        html! {
            @for piece in &cell.0 {
                @match piece {
                    Piece::Words(words) => (words),
                    Piece::Code(code) => code { (code) },
                    // A jump to a line that is not there leads to the next.
                    Piece::Line(number) => @match self.lines.get(self.lines.partition_point(|line| line < number)) {
                        Some(line) => a href={ "#L" (line) } { (number) },
                        None => (number),
                    },
                }
            }
        }
    }
}

fn has_graphics(chapter: &Chapter) -> bool {
    chapter.blocks.iter().any(|block| matches!(block, Block::Graphics(_)))
}

/// The machines ignore the case of a name, and any spaces in it.
fn anchor(symbol: &Symbol) -> String {
    let name = symbol.name.to_ascii_lowercase().replace(|character: char| !character.is_ascii_alphanumeric(), "");
    match symbol.namespace {
        Namespace::Array => format!("array-{name}"),
        Namespace::Text => format!("string-{name}"),
        _ => format!("number-{name}"),
    }
}

fn picture(graphic: &Graphic) -> Markup {
    html! {
        li {
            svg viewBox="0 0 8 8" role="img" aria-label={ "UDG " (graphic.letter) } {
                path d=(pixels(&graphic.rows)) {}
            }
            (graphic.letter)
        }
    }
}
