//! The parts of which a report is made.

use serde::Serialize;

use crate::facts::Graphic;

/// A cross-reference is cut short after this many lines, and any other list after fewer. The values have them all.
const MOST_LINES: usize = 100;
const FEW_LINES: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Chapter {
    /// The first chapter, which sums the program up, has an empty one.
    pub heading: &'static str,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Block {
    Paragraph(Cell),
    /// Each row has a cell for each heading.
    Table {
        headings: Vec<&'static str>,
        rows: Vec<Vec<Cell>>,
    },
    /// Rows of text that must keep their places.
    Picture(Vec<String>),
    Graphics(Vec<Graphic>),
    /// The diagram of the flow goes here.
    Diagram,
}

/// Some words, as pieces that follow each other with nothing between them.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Cell(pub Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Piece {
    /// These may quote the program too.
    Words(String),
    /// BASIC.
    Code(String),
    /// The number of a line, to which a page can link.
    Line(u16),
}

impl Block {
    /// A column that is empty in every row is left out, and there is no table if there are no rows.
    pub(super) fn table<const N: usize>(
        headings: [&'static str; N],
        rows: impl Iterator<Item = [Cell; N]>,
    ) -> Option<Block> {
        let rows = Vec::from_iter(rows);
        let is_used: [bool; N] = std::array::from_fn(|column| rows.iter().any(|row| !row[column].0.is_empty()));
        let headings = headings.into_iter().zip(is_used).filter_map(|(heading, is_used)| is_used.then_some(heading));
        let kept = |row: [Cell; N]| {
            row.into_iter().zip(is_used).filter_map(|(cell, is_used)| is_used.then_some(cell)).collect()
        };
        (!rows.is_empty())
            .then(|| Block::Table { headings: headings.collect(), rows: rows.into_iter().map(kept).collect() })
    }
}

impl Cell {
    pub(super) fn words(words: impl Into<String>) -> Cell {
        Cell::default().and_words(words)
    }

    pub(super) fn code(code: impl Into<String>) -> Cell {
        Cell(Vec::from_iter(Some(code.into()).filter(|code| !code.is_empty()).map(Piece::Code)))
    }

    pub(super) fn range(first: u16, last: u16) -> Cell {
        let line = |number| Cell(vec![Piece::Line(number)]);
        if first == last { line(first) } else { line(first).and_words("–").and(line(last)) }
    }

    pub(super) fn lines(lines: &[u16]) -> Cell {
        Cell::at_most(MOST_LINES, lines)
    }

    pub(super) fn few_lines(lines: &[u16]) -> Cell {
        Cell::at_most(FEW_LINES, lines)
    }

    fn at_most(most: usize, lines: &[u16]) -> Cell {
        let shown = if lines.len() > most + 1 { &lines[..most] } else { lines };
        let cell = Cell::joined(shown.iter().map(|&line| Cell::range(line, line)), ", ");
        if shown.len() < lines.len() {
            cell.and_words(format!(" and {} more", lines.len() - shown.len()))
        } else {
            cell
        }
    }

    /// Those of some cells that are not empty.
    pub(super) fn joined(cells: impl IntoIterator<Item = Cell>, separator: &str) -> Cell {
        let cells = cells.into_iter().filter(|cell| !cell.0.is_empty());
        cells.reduce(|all, cell| all.and_words(separator).and(cell)).unwrap_or_default()
    }

    /// It stays empty if it is.
    pub(super) fn between(self, before: &str, after: &str) -> Cell {
        if self.0.is_empty() { self } else { Cell::words(before).and(self).and_words(after) }
    }

    pub(super) fn and(mut self, other: Cell) -> Cell {
        self.0.extend(other.0);
        self
    }

    pub(super) fn and_words(mut self, words: impl Into<String>) -> Cell {
        self.0.extend(Some(words.into()).filter(|words| !words.is_empty()).map(Piece::Words));
        self
    }
}

impl std::fmt::Display for Cell {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.iter().try_for_each(|piece| match piece {
            Piece::Words(text) | Piece::Code(text) => out.write_str(text),
            Piece::Line(number) => write!(out, "{number}"),
        })
    }
}
