//! Text that is laid out as cards, and its sheet: ruled, tinted, and printed with every card whole.
//!
//! ```text
//! Card  1        a heading
//! 4     17  23   one or more grids of whole numbers and blanks, each followed by an empty row
//! 9         28
//!
//! Card  2        and so on, every card having the same shape
//! ```

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Worksheet, XlsxError};

use zx_project::arrays::{Cell, needs_guard};

/// From the left, and then again: red, yellow, blue, white, green, orange, violet, cyan and pink. Pale, to be written on.
const TINTS: [u32; 9] = [0xF6BDB8, 0xFFF0A8, 0xBDD7F5, 0xFFFFFF, 0xC9E8C0, 0xFFD9B0, 0xDACCF0, 0xC2ECEC, 0xF9D3E6];
/// Wider cards would print too small to read.
const MAX_COLUMNS: usize = 16;
const MAX_ROWS: usize = 40;
/// Excel takes no more page breaks than this.
const MAX_PAGES: usize = 1024;

const MARGIN_INCHES: f64 = 0.5;
// The other lengths are in pixels, at 96 to the inch, and suit both A4 and Letter.
/// Well short of the paper's, since columns grow by a third where a wider font stands in for Calibri. Fitting to the
/// page would cure that, but may override the page breaks.
const PAGE_WIDTH: usize = 504;
const PAGE_HEIGHT: usize = 940;
const WIDEST_CELL: usize = 105;
const HEADING_HEIGHT: usize = 40;
const GAP_HEIGHT: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Heading,
    Grid,
    Gap,
}

pub struct Cards<'a> {
    rows: &'a [Vec<Cell>],
    /// The role of each row of one card.
    shape: Vec<Role>,
    columns: usize,
}

impl Cards<'_> {
    /// `None` unless all the rows make cards of one shape.
    pub fn find(rows: &[Vec<Cell>]) -> Option<Cards<'_>> {
        use Role::*;
        let roles: Vec<Role> = rows.iter().map(|row| role(row)).collect::<Option<_>>()?;
        let height = 1 + roles.iter().skip(1).take_while(|&&role| role != Heading).count();
        let (shape, columns) = (roles.get(..height)?.to_vec(), rows.first()?.len());
        let [Heading, grids @ .., Gap] = &shape[..] else { return None };
        let are_cards = grids.split(|&role| role == Gap).all(|grid| grid.len() > 1)
            && roles.chunks(height).all(|card| card == shape)
            && (2..=MAX_COLUMNS).contains(&columns)
            && height <= MAX_ROWS;
        are_cards.then_some(Cards { rows, shape, columns })
    }

    pub fn write(&self, sheet: &mut Worksheet) -> Result<(), XlsxError> {
        let (width, height) = self.cell_size();
        let last_column = self.columns as u16 - 1;
        sheet.set_column_range_width_pixels(0, last_column, width as u32)?;
        for ((row, cells), place) in (0..).zip(self.rows).zip((0..self.shape.len()).cycle()) {
            sheet.set_row_height_pixels(row, row_height(self.shape[place], height) as u32)?;
            for (column, cell) in (0..).zip(cells) {
                let format = match self.shape[place] {
                    Role::Heading => heading_format(column),
                    Role::Grid => self.grid_format(place, column.into(), width.min(height)),
                    Role::Gap if place + 1 < self.shape.len() => continue,
                    Role::Gap => cutting_line(),
                };
                match (text(cell), text(cell).and_then(whole_number)) {
                    (_, Some(number)) => sheet.write_number_with_format(row, column, number, &format),
                    (Some(text), _) if needs_guard(text) => {
                        sheet.write_string_with_format(row, column, text, &format.set_quote_prefix())
                    }
                    (text, _) => sheet.write_string_with_format(row, column, text.unwrap_or_default(), &format),
                }?;
            }
        }
        let card_height: usize = self.shape.iter().map(|&role| row_height(role, height)).sum();
        let page_rows = (PAGE_HEIGHT / card_height).max(1) * self.shape.len();
        let breaks = (page_rows..self.rows.len()).step_by(page_rows).take(MAX_PAGES - 1).map(|row| row as u32);
        sheet
            .set_page_breaks(&breaks.collect::<Vec<_>>())?
            .set_margins(MARGIN_INCHES, MARGIN_INCHES, MARGIN_INCHES, MARGIN_INCHES, 0.0, 0.0)
            .set_print_center_horizontally(true)
            .set_screen_gridlines(false);
        Ok(())
    }

    /// The width and height that let a card fit a page. A cell is never taller than four fifths of its width.
    fn cell_size(&self) -> (usize, usize) {
        let width = (PAGE_WIDTH / self.columns).min(WIDEST_CELL);
        let others: usize = self.shape.iter().map(|&role| row_height(role, 0)).sum();
        let grid_rows = self.shape.iter().filter(|&&role| role == Role::Grid).count();
        (width, ((PAGE_HEIGHT - others) / grid_rows).min(width * 4 / 5))
    }

    fn grid_format(&self, place: usize, column: usize, side: usize) -> Format {
        let rule = |is_edge| if is_edge { FormatBorder::Medium } else { FormatBorder::Thin };
        Format::new()
            .set_bold()
            .set_font_size((side * 9 / 20) as f64)
            .set_shrink()
            .set_align(FormatAlign::Center)
            .set_align(FormatAlign::VerticalCenter)
            .set_background_color(TINTS[column % TINTS.len()])
            .set_border_top(rule(self.shape[place - 1] != Role::Grid))
            .set_border_bottom(rule(self.shape[place + 1] != Role::Grid))
            .set_border_left(rule(column == 0))
            .set_border_right(rule(column + 1 == self.columns))
    }
}

/// The first cell is set against the second, so that a word and its number read as one title.
fn heading_format(column: u16) -> Format {
    let side = if column == 0 { FormatAlign::Right } else { FormatAlign::Left };
    Format::new().set_bold().set_font_size(14).set_align(side).set_indent(column.min(1) as u8)
}

fn cutting_line() -> Format {
    Format::new().set_border_bottom(FormatBorder::Dashed).set_border_bottom_color(0x808080)
}

fn row_height(role: Role, cell_height: usize) -> usize {
    match role {
        Role::Heading => HEADING_HEIGHT,
        Role::Grid => cell_height,
        Role::Gap => GAP_HEIGHT,
    }
}

fn role(row: &[Cell]) -> Option<Role> {
    let texts: Vec<&str> = row.iter().map(text).collect::<Option<_>>()?;
    let is_word = |text: &&str| !text.is_empty() && whole_number(text).is_none();
    if texts.iter().all(|text| text.is_empty()) {
        Some(Role::Gap)
    } else if texts.first().is_some_and(is_word) {
        Some(Role::Heading)
    } else {
        (!texts.iter().any(is_word)).then_some(Role::Grid)
    }
}

fn text(cell: &Cell) -> Option<&str> {
    match cell {
        Cell::Text(text) => Some(text),
        Cell::Number { .. } => None,
    }
}

/// Only a text that the number would show again unchanged, so not `007` or `+7`.
fn whole_number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|number: &u32| number.to_string() == text)
}
