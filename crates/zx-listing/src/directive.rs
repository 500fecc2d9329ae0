//! The rows that begin with `#`, and the computer that they declare.

use zx_model::{Computer, Family, Hardware};

use crate::{FileRow, Unreadable, part};

/// The directives that take one word. Those in `BARE` take none.
const WITH_VALUE: [&str; 7] = ["machine", "autostart", "dialect", "speed", "variables", "bytes", "ram"];
const BARE: [&str; 3] = ["exact", "low-ram", "issue2"];
/// The directives that are followed by text in quotes.
const QUOTING: [&str; 9] = ["include", "name", "screen", "font", "udg", "code", "array", "system", "snapshot"];

const CONSTANT: &str = "#const LIVES = 3";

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

    /// A reason and a hint, if it was probably meant to do something and does nothing.
    pub fn near_miss(&self) -> Option<(String, String)> {
        let ignored = |hint: String| Some((format!("this #{} is taken for a comment", self.name), hint));
        let first_word = self.value.split_whitespace().next().unwrap_or_default();
        if self.name.len() > 12 {
            return None;
        }
        if let Some(hint) = self.hint_for_project() {
            return ignored(hint);
        }
        if self.assigns && (self.is("sysvars") || self.is("d_file")) {
            return ignored("if they matter, run the .p, or make a project of it with `zxrun unpack`".into());
        }
        if self.is("machine") && !self.has_one_word() && family_named(first_word).is_some() {
            let joined: String = self.value.split_whitespace().collect();
            let name = Hardware::named(joined.trim_end_matches(['k', 'K'])).map_or(first_word, |it| it.name());
            return ignored(format!("did you mean #machine {name}? Give the memory on a #ram line"));
        }
        if self.is("autostart") && !self.assigns && !self.has_one_word() && first_word.parse::<u16>().is_ok() {
            return ignored(format!("did you mean #autostart {first_word}?"));
        }
        if self.is("ram") && self.value.starts_with(|c: char| c.is_ascii_digit()) && kilobytes(self.value).is_none() {
            return ignored("did you mean a size such as #ram 16K?".into());
        }
        let names: &[&str] = match self.value {
            "" => &BARE,
            _ if self.has_one_word() => &WITH_VALUE,
            _ => &[],
        };
        let written = self.name.to_ascii_lowercase();
        let (distance, nearest) = names.iter().map(|name| (strsim::osa_distance(&written, name), name)).min()?;
        let is_near = (1..=nearest.len() / 4).contains(&distance) && !WITH_VALUE.contains(&&*written);
        if is_near { ignored(format!("did you mean #{nearest}?")) } else { None }
    }

    /// How to write it, if it comes near to one of a project's directives.
    fn hint_for_project(&self) -> Option<String> {
        let mut words = self.value.split_whitespace();
        let first_word = words.next().unwrap_or_default();
        let is_file = |word: &str| {
            let has_extension = |(stem, end): (&str, &str)| !stem.is_empty() && (2..=4).contains(&end.len());
            word.rsplit_once('.').is_some_and(has_extension) && word.ends_with(|c: char| c.is_ascii_alphanumeric())
        };
        let names_file = first_word.starts_with(['"', '\'', '<']) || is_file(first_word);
        let written = self.name.to_ascii_lowercase();
        let is_near = |name: &str| strsim::osa_distance(&written, name) <= usize::from(name.len() > 2);
        let example = match written.as_str() {
            "asm" if self.value.is_empty() => return Some("end its assembler with a row of #endasm".into()),
            "endasm" if self.value.is_empty() => return Some("begin its assembler with a row of #asm".into()),
            "asm" if matches!(first_word, "at" | "in" | "bank") => "#asm at 50000, and end it with #endasm",
            "incbin" if names_file || self.has_one_word() => part::example("code")?,
            "include" if self.has_one_word() => "#include \"sprites.bas\"",
            "tape" if words.next().is_some_and(|word| word.starts_with('"') || is_file(word)) => part::example("tape")?,
            "const" if words.clone().count() == 1 && self.value.ends_with(|c: char| c.is_ascii_digit()) => CONSTANT,
            _ if is_near("const") && self.value.contains('=') => CONSTANT,
            _ if names_file => match *QUOTING.iter().find(|name| is_near(name))? {
                "include" => "#include \"sprites.bas\"",
                "name" => "#name \"Rocks\"",
                name => part::example(name)?,
            },
            _ => return None,
        };
        Some(format!("write it as {example}"))
    }
}

fn kilobytes(size: &str) -> Option<u8> {
    size.strip_suffix(['k', 'K']).unwrap_or(size).parse().ok()
}

/// The BASIC of a family, or of one computer.
fn family_named(name: &str) -> Option<Family> {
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
