//! The differences that have been found, and their text.

use crossterm::style::Stylize;
use zx_listing::printable;

/// Of two long texts, only so many characters are shown on each side of what differs.
const MARGIN: usize = 60;

enum Row {
    Heading(String),
    Remark(String),
    /// A row of one file or of each, which are then two forms of one thing.
    Change([Option<String>; 2]),
}

#[derive(Default)]
pub struct Report {
    /// Whether new line numbers and a program's name count as differences.
    pub is_exact: bool,
    pub has_difference: bool,
    rows: Vec<Row>,
    /// It is shown only if something comes under it.
    heading: Option<String>,
}

impl Report {
    pub fn new(is_exact: bool) -> Report {
        Report { is_exact, ..Report::default() }
    }

    pub fn begin(&mut self, heading: String) {
        self.heading = Some(heading);
    }

    fn push(&mut self, row: Row) {
        self.rows.extend(self.heading.take().map(Row::Heading));
        self.rows.push(row);
    }

    /// Something that differs and changes nothing in the program.
    pub fn remark(&mut self, text: String) {
        self.has_difference |= self.is_exact;
        self.push(Row::Remark(text));
    }

    pub fn difference(&mut self, text: String) {
        self.has_difference = true;
        self.push(Row::Remark(text));
    }

    pub fn change(&mut self, old: Option<String>, new: Option<String>) {
        self.has_difference = true;
        self.push(Row::Change([old, new]));
    }

    pub fn text(&self, names: [&str; 2], has_colour: bool) -> String {
        if self.rows.is_empty() {
            return String::new();
        }
        let mut text = format!("--- {}\n+++ {}\n", printable(names[0]), printable(names[1]));
        for row in &self.rows {
            match row {
                Row::Heading(heading) if has_colour => text += &format!("{}\n", printable(heading).bold()),
                Row::Heading(heading) => text += &format!("{}\n", printable(heading)),
                Row::Remark(remark) => text += &format!("  {}\n", printable(remark)),
                Row::Change(forms) => text += &change_text(forms, has_colour),
            }
        }
        text
    }
}

fn change_text(forms: &[Option<String>; 2], has_colour: bool) -> String {
    let forms = forms.each_ref().map(|form| form.as_deref().map(|text| Vec::from_iter(printable(text).chars())));
    let (start, end) = match &forms {
        [Some(old), Some(new)] => shared_ends(old, new),
        _ => (0, 0),
    };
    let mut text = String::new();
    for (sign, form) in ['-', '+'].into_iter().zip(&forms) {
        let Some(form) = form else { continue };
        let before = shortened(&form[..start]);
        let middle = String::from_iter(&form[start..form.len() - end]);
        let after = shortened(&form[form.len() - end..]);
        text += &match sign {
            _ if !has_colour => format!("{sign} {before}{middle}{after}\n"),
            '-' => format!("{} {before}{}{after}\n", sign.red(), middle.red().bold()),
            _ => format!("{} {before}{}{after}\n", sign.green(), middle.green().bold()),
        };
    }
    text
}

/// How many items two rows share at their start, and how many more at their end.
pub fn shared_ends<T: PartialEq>(old: &[T], new: &[T]) -> (usize, usize) {
    let start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(old, new)| old == new).count();
    (start, end)
}

fn shortened(text: &[char]) -> String {
    if text.len() <= 3 * MARGIN {
        return String::from_iter(text);
    }
    format!("{} … {}", String::from_iter(&text[..MARGIN]), String::from_iter(&text[text.len() - MARGIN..]))
}
