//! The files of symbols that other assemblers write.

use std::collections::HashMap;

use zx_board::probe::Location;

use super::table::{Label, Row, SourceName, Unit};
use crate::mistake::Mistake;

/// Reads pasmo's symbols, sjasmplus's `--sym` or `--sld`, or z88dk's map. The files that it names have no text yet.
pub fn read_symbols(text: &str) -> Result<Unit, Mistake> {
    let mut reader = Reader::default();
    let is_sld = text.starts_with("|SLD.data.version|");
    for (row, number) in
        text.lines().map(|row| row.trim_matches(|it: char| it.is_whitespace() || it == '\x1A')).zip(1..)
    {
        let is_read = match row.chars().next() {
            None | Some(';' | '|') => true,
            Some(_) if is_sld => reader.read_sld(row).is_some(),
            Some(_) => reader.read_definition(row).is_some(),
        };
        if !is_read {
            return Err(Mistake(format!("row {number} is not a symbol as pasmo, sjasmplus or z88dk writes one")));
        }
    }
    if reader.unit.labels.is_empty() && reader.unit.rows.is_empty() {
        return Err("it has no symbols".into());
    }
    Ok(reader.unit)
}

#[derive(Default)]
struct Reader {
    unit: Unit,
    files: HashMap<String, usize>,
    /// sjasmplus's pages are the banks of a 128.
    has_banks: bool,
}

fn hex(digits: &str) -> Option<i32> {
    u32::from_str_radix(digits, 16).ok().map(u32::cast_signed)
}

impl Reader {
    /// `name EQU 08000H`, `name: EQU 0x00008000`, `name = $8000 ; addr, local, , module, section, file:row`, or an
    /// older z88dk's `name = 8000, G: module`.
    fn read_definition(&mut self, row: &str) -> Option<()> {
        let (definition, remark) = row.split_once(';').unwrap_or((row, ""));
        let is_old_map = definition.contains(',');
        let spaced = definition.split(',').next()?.replace('=', " = ");
        let [name, sign, value] = Vec::from_iter(spaced.split_whitespace())[..] else { return None };
        let value = value.to_ascii_lowercase();
        let value = match value.strip_prefix(['$', '#']).or(value.strip_prefix("0x")).or(value.strip_suffix('h')) {
            _ if sign != "=" && !sign.eq_ignore_ascii_case("equ") => None,
            Some(digits) => hex(digits),
            None if is_old_map => hex(&value),
            None => value.parse().ok(),
        }?;
        let fields = Vec::from_iter(remark.split(',').map(str::trim));
        // z88dk writes a bank above the address.
        let bank = u8::try_from(value >> 16).ok().filter(|bank| (1..8).contains(bank) && fields[0] == "addr");
        let value = if bank.is_some() { value & 0xFFFF } else { value };
        if name.starts_with("__C_LINE_") || name.starts_with("__ASM_LINE_") {
            let (file, number) = fields.last()?.rsplit_once(':')?;
            let file = file.split("::").next()?;
            if let (Ok(number @ 1..), Ok(address @ 1..)) = (number.parse(), u16::try_from(value)) {
                self.add_row(Location::new(address, bank), file, number);
            }
        } else if !name.starts_with("__CDBINFO__") {
            // Where the file does not say, a small number is more likely a constant than a place in the ROM.
            let is_place = fields[0] == "addr" || (fields[0] != "const" && value >= 0x4000);
            self.unit.labels.push(Label { name: name.trim_end_matches(':').to_owned(), value, bank, is_place });
        }
        Some(())
    }

    /// `file|row|macro's file|macro's row|page|value|kind|data`.
    fn read_sld(&mut self, row: &str) -> Option<()> {
        let [file, number, _, _, page, value, kind, data] = Vec::from_iter(row.splitn(8, '|'))[..] else { return None };
        let value: i32 = value.parse::<i64>().ok()? as i32;
        let bank = page.parse().ok().filter(|&page| self.has_banks && page < 8 && value >= 0xC000);
        match kind {
            "Z" => self.has_banks = data.contains("pages.size:16384,pages.count:8,"),
            "T" => self.add_row(Location::new(value as u16, bank), file, number.split(':').next()?.parse().ok()?),
            "F" | "D" => self.unit.labels.push(Label { name: data.to_owned(), value, bank, is_place: kind == "F" }),
            _ => {}
        }
        Some(())
    }

    fn add_row(&mut self, location: Location, name: &str, number: usize) {
        let files = &mut self.unit.files;
        let file = *self.files.entry(name.to_owned()).or_insert_with(|| {
            files.push(SourceName { name: name.replace('\\', "/"), text: None });
            files.len() - 1
        });
        let is_continuation = self.unit.rows.last().is_some_and(|last| (last.file, last.number) == (file, number));
        let text = String::new();
        let row =
            Row { location, length: 1, bytes: Vec::new(), is_instruction: true, is_continuation, file, number, text };
        self.unit.rows.push(row);
    }
}

impl Unit {
    /// Gives the rows of each file their text. `open` finds a file by the name that the assembler gave it, and returns
    /// a name by which the user can.
    pub fn read_sources(&mut self, open: impl Fn(&str) -> Option<(String, String)>) {
        for file in &mut self.files {
            if let Some((name, text)) = open(&file.name) {
                *file = SourceName { name, text: Some(text.into()) };
            }
        }
        let texts =
            Vec::from_iter(self.files.iter().map(|file| Vec::from_iter(file.text.iter().flat_map(|it| it.lines()))));
        for row in &mut self.rows {
            let text = row.number.checked_sub(1).and_then(|index| texts[row.file].get(index));
            row.text = text.map_or_else(String::new, |text| Vec::from_iter(text.split_whitespace()).join(" "));
        }
    }
}
