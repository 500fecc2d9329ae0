//! Trainers, and the .pok files that hold them.
//!
//! A trainer is a row of `N` and its name, and then a row for each POKE: `M`, or `Z` for the last, with the bank, the
//! address, the value and the byte that was there. Bank 8 is none, and value 256 is the player's to choose. `Y` ends the file.

use std::fmt;

use zx_board::probe::Location;

use crate::mistake::Mistake;

const NO_BANK: u32 = 8;
const PLAYERS_CHOICE: u32 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Poke {
    pub at: Location,
    /// With none, the player is to choose it.
    pub value: Option<u8>,
    /// What it replaces. A file has 0 where that is not known.
    pub original: u8,
}

impl fmt::Display for Poke {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bank = self.at.bank.map_or_else(String::new, |bank| format!("{bank}:"));
        let value = self.value.map_or_else(|| "?".to_owned(), |value| value.to_string());
        write!(out, "POKE {bank}{},{value}", self.at.address)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trainer {
    pub name: String,
    pub pokes: Vec<Poke>,
}

impl Trainer {
    pub fn needs_value(&self) -> bool {
        self.pokes.iter().any(|poke| poke.value.is_none())
    }

    /// With the player's choice, wherever it asks for one.
    pub fn with_value(mut self, value: u8) -> Trainer {
        for poke in &mut self.pokes {
            poke.value.get_or_insert(value);
        }
        self
    }
}

fn read_poke(fields: &str) -> Result<Poke, &'static str> {
    let numbers: Result<Vec<u32>, _> =
        fields.split([' ', '\t', ',']).filter(|it| !it.is_empty()).map(str::parse).collect();
    let (bank, address, value, original) = match numbers.as_deref() {
        Ok(&[bank, address, value]) => (bank, address, value, 0),
        Ok(&[bank, address, value, original]) => (bank, address, value, original),
        _ => return Err("a POKE has a bank, an address, a value and the original byte, all in decimal"),
    };
    let address = u16::try_from(address).map_err(|_| "an address is at most 65535")?;
    let value = match value {
        PLAYERS_CHOICE => None,
        _ => Some(u8::try_from(value).map_err(|_| "a value is at most 255, or 256 for the player's choice")?),
    };
    let bank = (bank & NO_BANK == 0).then_some(bank as u8 & 7);
    let address = if bank.is_some() && address < 0x4000 { address | 0xC000 } else { address };
    Ok(Poke { at: Location::new(address, bank), value, original: original as u8 })
}

pub fn read_pok(text: &str) -> Result<Vec<Trainer>, Mistake> {
    let mut trainers: Vec<Trainer> = Vec::new();
    for (row, number) in text.lines().map(str::trim).zip(1..).filter(|(row, _)| !row.is_empty()) {
        let fault = |reason: &str| Mistake(format!("row {number}: {reason}"));
        let mut rest = row.chars();
        match (rest.next().map(|mark| mark.to_ascii_uppercase()), trainers.last_mut()) {
            (Some('N'), _) => trainers.push(Trainer { name: rest.as_str().trim().to_owned(), pokes: Vec::new() }),
            (Some('M' | 'Z'), Some(trainer)) => trainer.pokes.push(read_poke(rest.as_str()).map_err(fault)?),
            (Some('M' | 'Z'), None) => return Err(fault("a POKE comes before the first trainer's name")),
            (Some('Y' | '\x1A'), _) => break,
            _ => return Err(fault("a row of a .pok file begins with N, M, Z or Y")),
        }
    }
    trainers.retain(|trainer| !trainer.pokes.is_empty());
    Ok(trainers)
}

pub fn write_pok(trainers: &[Trainer]) -> String {
    let mut text = String::new();
    for trainer in trainers {
        text += &format!("N{}\n", trainer.name.replace(char::is_control, " "));
        for (index, Poke { at, value, original }) in trainer.pokes.iter().enumerate() {
            let mark = if index + 1 == trainer.pokes.len() { 'Z' } else { 'M' };
            let bank = at.bank.map_or(NO_BANK, u32::from);
            let value = value.map_or(PLAYERS_CHOICE, u32::from);
            text += &format!("{mark} {bank:2} {:5} {value:3} {original:3}\n", at.address);
        }
    }
    text + "Y\n"
}
