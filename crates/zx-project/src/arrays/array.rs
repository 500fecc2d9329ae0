//! The arrays in a file, and how they are laid out as cells.

use anyhow::{Context, Result, ensure};
use zx_formats::{Block, Header, Kind, Program, names};
use zx_model::Family;

use super::number;

pub enum Cell {
    /// A Spectrum stores a small whole number in either of two forms.
    Number {
        value: f64,
        is_floating: bool,
    },
    Text(String),
}

pub struct Array {
    /// `a` or `a$`.
    pub variable: String,
    /// The name of its block or program.
    pub saved_as: String,
    family: Family,
    sizes: Vec<usize>,
    elements: Vec<u8>,
}

/// The rows, the columns and the rows in each block, for the dimensions that count cells.
pub fn layout(sizes: &[usize]) -> (usize, usize, usize) {
    match sizes {
        [] => (1, 1, 1),
        &[rows] => (rows, 1, rows),
        [outer @ .., rows, columns] => (outer.iter().product::<usize>() * rows, *columns, *rows),
    }
}

pub fn declaration(variable: &str, sizes: &[usize]) -> String {
    format!("{variable}({})", Vec::from_iter(sizes.iter().map(usize::to_string)).join(","))
}

impl Array {
    /// In the order of the tape. A damaged array is an error.
    pub fn all_in(program: &Program) -> Vec<Result<Array>> {
        let family = program.family;
        let is_array = |header: &Header| matches!(header.kind, Kind::Numbers | Kind::Characters);
        let mut arrays = Vec::new();
        let mut block_number = 1;
        for part in program.parts() {
            if let Some(basic) = part.basic() {
                for variable in zx_listing::read_variables(family, &basic.variables) {
                    let Some(name) = variable.name.strip_suffix("()") else { continue };
                    let array = Array::read(family, name.to_lowercase(), basic.name.clone(), &variable.bytes[3..]);
                    arrays.push(array.with_context(|| format!("{name}() is damaged")));
                }
            } else if let Some(header) = part.blocks().next().and_then(Block::header).filter(is_array) {
                let array = Array::of_block(family, &header, part.blocks().nth(1).map(Block::data));
                arrays.push(array.with_context(|| format!("block {block_number}: the array is damaged")));
            }
            block_number += part.blocks().count();
        }
        arrays
    }

    pub fn of_block(family: Family, header: &Header, data: Option<&[u8]>) -> Result<Array> {
        let data = data.context("its data is missing")?;
        let [name, _] = header.parameter1.to_be_bytes();
        let letter = Some(char::from(0x60 | name & 0x1F)).filter(char::is_ascii_lowercase).unwrap_or('a');
        let saved_as = names::to_text(family, &header.name);
        if header.kind == Kind::Numbers {
            return Array::read(family, letter.to_string(), saved_as, data);
        }
        let variable = format!("{letter}$");
        // SAVE DATA also takes a plain string, and writes it without dimensions.
        if name >> 5 == 0b010 && Array::read(family, variable.clone(), String::new(), data).is_err() {
            return Ok(Array { variable, saved_as, family, sizes: vec![data.len().max(1)], elements: data.to_vec() });
        }
        Array::read(family, variable, saved_as, data)
    }

    fn read(family: Family, variable: String, saved_as: String, body: &[u8]) -> Result<Array> {
        let (&count, rest) = body.split_first().filter(|(count, _)| **count > 0).context("it has no dimensions")?;
        let (sizes, elements) =
            rest.split_at_checked(2 * usize::from(count)).context("its dimensions are cut short")?;
        let sizes: Vec<usize> = sizes.chunks(2).map(|size| u16::from_le_bytes([size[0], size[1]]).into()).collect();
        let unit: usize = if variable.ends_with('$') { 1 } else { 5 };
        let length = sizes.iter().try_fold(unit, |length, &size| length.checked_mul(size));
        ensure!(!sizes.contains(&0), "it has a dimension of 0");
        ensure!(length == Some(elements.len()), "its dimensions do not fit its {} bytes", elements.len());
        Ok(Array { variable, saved_as, family, sizes, elements: elements.to_vec() })
    }

    pub fn is_text(&self) -> bool {
        self.variable.ends_with('$')
    }

    /// As DIM would make it, such as `a$(3,10)`.
    pub fn declaration(&self) -> String {
        declaration(&self.variable, &self.sizes)
    }

    /// The row between two blocks has no cells.
    pub fn rows(&self) -> Vec<Vec<Cell>> {
        let is_text = self.is_text();
        let (width, sizes) = match self.sizes.split_last() {
            Some((&width, outer)) if is_text => (width, outer),
            _ => (5, &self.sizes[..]),
        };
        let (_, columns, block) = layout(sizes);
        let space = zx_syntax::code_of(self.family, ' ');
        let cell = |bytes: &[u8]| match bytes.try_into() {
            Ok(number) if !is_text => Cell::Number { value: number::shortest(number), is_floating: number[0] != 0 },
            _ => {
                let end = bytes.iter().rposition(|&code| Some(code) != space).map_or(0, |last| last + 1);
                Cell::Text(zx_listing::write_text(self.family, &bytes[..end]))
            }
        };
        let mut rows = Vec::new();
        for (index, row) in self.elements.chunks(width * columns).enumerate() {
            if index > 0 && index % block == 0 {
                rows.push(Vec::new());
            }
            rows.push(row.chunks(width).map(cell).collect());
        }
        rows
    }
}
