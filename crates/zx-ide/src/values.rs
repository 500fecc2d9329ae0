//! What a name after an `@` comes to.

use zx_listing::{Linked, ReadOptions};

use crate::document::Document;
use crate::names::Meaning;

impl Document {
    /// The BASIC that stands for a name, which is a number wherever that can be worked out from the text.
    pub fn value(&self, name: &str) -> Option<String> {
        match self.names().find(name)?.meaning {
            Meaning::Constant(_) => self.constant_value(name),
            _ => self.plain_value(name).map(|value| if value < 0 { format!("({value})") } else { value.to_string() }),
        }
    }

    /// The line that a label is at, or whose number a constant holds.
    pub fn line_named(&self, name: &str) -> Option<u16> {
        match self.names().find(name)?.meaning {
            Meaning::Line(line) => Some(line),
            Meaning::Constant(_) => {
                self.value(name)?.parse().ok().filter(|&line| self.outline.line_from(line).is_some())
            }
            Meaning::Address(_) | Meaning::Value(_) | Meaning::Part | Meaning::LineAddress(_) => None,
        }
    }

    fn plain_value(&self, name: &str) -> Option<i32> {
        match self.names().find(name)?.meaning {
            Meaning::Line(line) => Some(line.into()),
            Meaning::Address(value) | Meaning::Value(value) => Some(value),
            Meaning::Part | Meaning::LineAddress(_) => {
                let linked = self.listing.options.linked.as_ref().and_then(|linked| linked.symbols.get(name).copied());
                linked.or_else(|| self.assemblies.first()?.evaluate(name).ok())
            }
            Meaning::Constant(_) => None,
        }
    }

    /// The reader writes the constant out, in a listing that has only the constants and one use of it.
    fn constant_value(&self, name: &str) -> Option<String> {
        let files = self.files();
        let rows =
            self.listing.constants.iter().map(|it| format!("#const {} = {}\n", &files[it.name], &files[it.value]));
        let text = format!("{}1 PRINT @{name}\n2 POKE @{name},0\n", String::from_iter(rows));
        let symbols = self.names().all.iter().filter_map(|it| Some((it.text.clone(), self.plain_value(&it.text)?)));
        let linked = Linked { symbols: symbols.collect(), ..Linked::default() };
        let options = ReadOptions { linked: Some(linked.into()), ..Some(self.family()).into() };
        let trial = Document::new(&text, &options).ok()?;
        let number = trial.outline.accesses.last().and_then(|access| access.address.constant);
        let listed = zx_listing::list(self.family(), &trial.listing.program());
        let written = listed.first()?.text.strip_prefix("PRINT ")?;
        let has_fault = trial.listing.errors().any(|error| error.row == trial.listing.lines[0].row);
        match number.filter(|number| number.fract() == 0.0 && (0.0..1e8).contains(number)) {
            _ if has_fault => None,
            Some(number) => Some(number.to_string()),
            None => Some(written.to_owned()),
        }
    }
}
