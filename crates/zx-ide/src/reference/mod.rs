//! What each keyword, system variable and report means. Hover, completion and the manual's reference all come from here.
//!
//! The records are the text files beside this one. Their last fields, where there are any, are the ZX81's own.

use zx_model::Family;
use zx_syntax::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keyword {
    pub word: Word,
    /// How it is written, with its operands in small letters. The keyword itself is spelt as on the Spectrum.
    pub form: &'static str,
    /// This is Markdown.
    pub meaning: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SystemVariable {
    pub address: u16,
    /// As in the machine's manual, with an underscore for any space.
    pub name: &'static str,
    pub size: u16,
    pub meaning: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    pub code: char,
    /// The Spectrum's words. The ZX81 shows none.
    pub message: &'static str,
    pub meaning: &'static str,
}

fn records(table: &'static str) -> impl Iterator<Item = Vec<&'static str>> {
    table.lines().map(|record| record.split(" | ").collect())
}

pub fn keywords(family: Family) -> impl Iterator<Item = Keyword> {
    records(include_str!("keywords.txt")).filter_map(move |fields| {
        let word = Word::all().find(|word| word.text(Family::Spectrum) == fields[0] && word.code(family).is_some())?;
        let own = if family.is_zx81() { fields.len() - 2 } else { 1 };
        Some(Keyword { word, form: fields[own], meaning: fields[own + 1] })
    })
}

impl Keyword {
    /// [`Keyword::form`], as a machine spells it.
    pub fn form_on(&self, family: Family) -> String {
        self.form.replace(self.word.text(Family::Spectrum), self.word.text(family))
    }
}

pub fn system_variables(family: Family) -> impl Iterator<Item = SystemVariable> {
    let tables = match family {
        Family::Zx81 => [include_str!("zx81.txt"), ""],
        Family::Spectrum => [include_str!("spectrum.txt"), ""],
        Family::Ts2068 => [include_str!("spectrum.txt"), include_str!("ts2068.txt")],
    };
    tables.into_iter().flat_map(records).filter_map(|fields| {
        let [address, name, size, meaning, ..] = fields[..] else { return None };
        Some(SystemVariable { address: address.parse().ok()?, name, size: size.parse().ok()?, meaning })
    })
}

pub fn reports(family: Family) -> impl Iterator<Item = Report> {
    records(include_str!("reports.txt")).filter_map(move |fields| {
        let meaning = Some(fields[if family.is_zx81() { fields.len() - 1 } else { 2 }]).filter(|&it| it != "-")?;
        Some(Report { code: fields[0].chars().next()?, message: fields[1], meaning })
    })
}
