//! The rows that begin with `#`, and the computer that they declare.

use zx_model::{Computer, Family, Hardware};

use crate::{FileRow, Unreadable};

/// A row that begins with `#`, which may be only a comment.
pub(crate) struct Directive<'a> {
    pub name: &'a str,
    pub assigns: bool,
    pub value: &'a str,
}

impl<'a> Directive<'a> {
    pub fn parse(row: &'a str) -> Option<Directive<'a>> {
        let text = row.trim().strip_prefix('#')?;
        let (name, rest) = text.split_at(text.find([' ', '\t', '=', '"']).unwrap_or(text.len()));
        Some(Directive { name, assigns: rest.starts_with('='), value: rest.strip_prefix('=').unwrap_or(rest).trim() })
    }

    /// Several words make it a remark, such as "#machine code follows".
    pub fn has_one_word(&self) -> bool {
        !self.value.is_empty() && !self.value.contains(char::is_whitespace)
    }

    /// The value, cut short enough to quote in a message.
    pub fn short_value(&self) -> &'a str {
        &self.value[..self.value.floor_char_boundary(40)]
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

pub(crate) fn kilobytes(size: &str) -> Option<u8> {
    size.strip_suffix(['k', 'K']).unwrap_or(size).parse().ok()
}

/// The BASIC of a family, or of one computer.
pub(crate) fn family_named(name: &str) -> Option<Family> {
    name.parse().ok().or(Hardware::named(name).map(Hardware::family))
}

/// What a text's directives say of its computer. Of each kind the first counts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Declaration {
    machine: Option<(String, FileRow)>,
    ram: Option<u8>,
    is_issue_2: bool,
    has_low_ram: bool,
}

impl Declaration {
    pub fn add(&mut self, directive: &Directive, row: FileRow) {
        if directive.is("machine") && directive.has_one_word() {
            self.machine.get_or_insert_with(|| (directive.short_value().into(), row));
        } else if directive.is("ram") {
            self.ram = self.ram.or(kilobytes(directive.value));
        } else if directive.value.is_empty() {
            self.is_issue_2 |= directive.is("issue2");
            self.has_low_ram |= directive.is("low-ram");
        }
    }

    pub fn family(&self) -> Result<Option<Family>, Unreadable> {
        let Some((name, row)) = &self.machine else { return Ok(None) };
        let names = "zx81, ts1000, spectrum, spectrum48, spectrum128 or ts2068";
        let refusal = || Unreadable::at(*row, format!("no machine is called {name:?}: choose {names}"));
        family_named(name).map(Some).ok_or_else(refusal)
    }

    pub fn names_128(&self) -> bool {
        self.machine.as_ref().is_some_and(|(name, _)| name.eq_ignore_ascii_case(Hardware::Spectrum128.name()))
    }

    /// There is none if it names only a family, or another than the one that the text was read for.
    pub fn computer(&self, family: Family) -> Option<Computer> {
        let machine = self.machine.as_ref().map(|(name, _)| name.as_str());
        if machine.is_some_and(|name| family_named(name) != Some(family)) {
            return None;
        }
        let named = machine.filter(|name| name.parse::<Family>().is_err()).and_then(Hardware::named);
        let Declaration { ram, is_issue_2, has_low_ram, .. } = *self;
        let computer = Computer { is_issue_2, has_low_ram, ..named.unwrap_or(family.hardware()).into() };
        // A 128 that is given 48K stays what it was named, and is then refused.
        let computer = if ram == Some(128) {
            computer.with_ram(ram)
        } else {
            Computer { ram: ram.unwrap_or(computer.ram), ..computer }
        };
        (named.is_some() || ram.is_some() || is_issue_2 || has_low_ram).then_some(computer)
    }
}
