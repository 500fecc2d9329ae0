//! Every form of instruction, found by its bytes or by its text.

mod rows;

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use rows::{FIELDS, Row};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    None,
    /// A register or a condition.
    Name(&'static str),
    /// A register in brackets.
    Indirect(&'static str),
    /// An index register and a displacement, in brackets.
    Indexed(&'static str),
    Byte,
    Word,
    Relative,
    /// A number that is part of the opcode.
    Constant(u8),
    /// A byte in brackets.
    Port,
    /// A word in brackets.
    Address,
}

impl Operand {
    fn parse(text: &'static str) -> Operand {
        match text {
            "N" => Operand::Byte,
            "NN" => Operand::Word,
            "E" => Operand::Relative,
            "(N)" => Operand::Port,
            "(NN)" => Operand::Address,
            _ if text.starts_with('(') => Operand::Indirect(text.trim_matches(['(', ')'])),
            _ => text.parse().map_or(Operand::Name(text), Operand::Constant),
        }
    }

    /// As much as its text shows: any number looks like a word, and any in brackets like an address.
    pub fn shape(self) -> Operand {
        match self {
            Operand::Byte | Operand::Relative | Operand::Constant(_) => Operand::Word,
            Operand::Port => Operand::Address,
            other => other,
        }
    }

    pub fn size(self) -> u16 {
        match self {
            Operand::Indexed(_) | Operand::Byte | Operand::Relative | Operand::Port => 1,
            Operand::Word | Operand::Address => 2,
            Operand::None | Operand::Name(_) | Operand::Indirect(_) | Operand::Constant(_) => 0,
        }
    }
}

pub type Operands = [Operand; 3];

#[derive(Clone, Copy, Debug)]
pub struct Form {
    pub mnemonic: &'static str,
    pub operands: Operands,
    /// After two prefixes, the opcode follows the displacement.
    pub prefixes: &'static [u8],
    pub opcode: u8,
    pub t_states: (u8, u8),
    /// Whether its text assembles to other bytes.
    pub is_duplicate: bool,
}

impl Form {
    pub fn operands(&self) -> impl Iterator<Item = Operand> {
        self.operands.into_iter().take_while(|&operand| operand != Operand::None)
    }

    pub fn length(&self) -> u16 {
        self.prefixes.len() as u16 + 1 + self.operands().map(Operand::size).sum::<u16>()
    }

    /// Whether pasmo assembles its text to its bytes.
    pub fn is_portable(&self) -> bool {
        let is_lacking =
            self.operands[2] != Operand::None || matches!((self.prefixes, self.opcode), ([0xED], 0x70 | 0x71));
        !self.is_duplicate && !is_lacking
    }

    fn slower(self, t_states: u8) -> Form {
        Form { t_states: (self.t_states.0 + t_states, self.t_states.1 + t_states), ..self }
    }
}

/// The prefixes of each page of 256 opcodes.
const PAGES: [&[u8]; 7] = [&[], &[0xCB], &[0xED], &[0xDD], &[0xFD], &[0xDD, 0xCB], &[0xFD, 0xCB]];
/// Each index register and its halves.
const INDEXES: [[&str; 3]; 2] = [["ix", "ixh", "ixl"], ["iy", "iyh", "iyl"]];

struct Table {
    by_bytes: Vec<Option<Form>>,
    by_text: FxHashMap<(&'static str, Operands), Vec<Form>>,
}

static TABLE: LazyLock<Table> = LazyLock::new(Table::new);

fn slot(prefixes: &[u8], opcode: u8) -> Option<usize> {
    Some(256 * PAGES.iter().position(|&page| page == prefixes)? + usize::from(opcode))
}

impl Table {
    fn new() -> Table {
        let mut table = Table { by_bytes: vec![None; 256 * PAGES.len()], by_text: FxHashMap::default() };
        let main = expand(&[], rows::MAIN);
        let bits = expand(&[0xCB], rows::BITS);
        let unlisted = Vec::from_iter((0..=255).map(rows::unlisted));
        for form in [&main[..], &bits, &expand(&[0xED], rows::EXTENDED), &expand(&[0xED], &unlisted)].concat() {
            table.add(form);
        }
        for (at, index) in INDEXES.into_iter().enumerate() {
            for &form in &main {
                table.add(indexed(Form { prefixes: PAGES[3 + at], ..form }, index));
            }
            for &form in bits.iter().filter(|form| form.opcode & 7 == 6) {
                table.add_indexed_bits(Form { prefixes: PAGES[5 + at], ..form }, index[0]);
            }
        }
        table
    }

    fn add(&mut self, mut form: Form) {
        let slot = slot(form.prefixes, form.opcode).expect("every form is on a page");
        if self.by_bytes[slot].is_some() {
            return;
        }
        let alike = self.by_text.entry((form.mnemonic, form.operands.map(Operand::shape))).or_default();
        form.is_duplicate = alike.iter().any(|other| other.operands == form.operands);
        if !form.is_duplicate {
            alike.push(form);
        }
        self.by_bytes[slot] = Some(form);
    }

    /// With an index, every opcode after CB works on memory. One that names a register also copies its result there.
    fn add_indexed_bits(&mut self, form: Form, index: &'static str) {
        let mut form = form.slower(8);
        let last = form.operands().count() - 1;
        form.operands[last] = Operand::Indexed(index);
        self.add(form);
        for (code, register) in (0..).zip(FIELDS[1].2) {
            let mut copying = Form { opcode: form.opcode & !7 | code, ..form };
            if form.mnemonic != "bit" {
                copying.operands[last + 1] = Operand::Name(register);
            }
            self.add(copying);
        }
    }
}

/// A form for each value of the fields in each row.
fn expand(prefixes: &'static [u8], rows: &[Row]) -> Vec<Form> {
    let mut forms = Vec::new();
    for &(opcode, text, untaken, taken) in rows {
        let mut choices = vec![(opcode, Vec::new())];
        for word in text.split([' ', ',']) {
            let plain = [word];
            let field = FIELDS.iter().find(|field| field.0 == word);
            let (shift, values) = field.map_or((0, &plain[..]), |field| (field.1, field.2));
            let mut longer = Vec::new();
            for (opcode, words) in &choices {
                for (code, &value) in (0..).zip(values).filter(|(_, value)| !value.is_empty()) {
                    longer.push((opcode | code << shift, [&words[..], &[value]].concat()));
                }
            }
            choices = longer;
        }
        for (opcode, words) in choices {
            let operands = [1, 2, 3].map(|at| words.get(at).map_or(Operand::None, |word| Operand::parse(word)));
            let t_states = (untaken, taken);
            forms.push(Form { mnemonic: words[0], operands, prefixes, opcode, t_states, is_duplicate: false });
        }
    }
    forms
}

/// What the prefix DD or FD makes of a main form.
fn indexed(form: Form, [index, high, low]: [&'static str; 3]) -> Form {
    const EX_DE_HL: u8 = 0xEB;
    let has_displacement = form.operands.contains(&Operand::Indirect("hl")) && form.mnemonic != "jp";
    let operands = form.operands.map(|operand| match operand {
        Operand::Indirect("hl") if has_displacement => Operand::Indexed(index),
        _ if has_displacement || form.opcode == EX_DE_HL => operand,
        Operand::Indirect("hl") => Operand::Indirect(index),
        Operand::Name("hl") => Operand::Name(index),
        Operand::Name("h") => Operand::Name(high),
        Operand::Name("l") => Operand::Name(low),
        _ => operand,
    });
    let delay = match has_displacement {
        // The byte is read while the displacement is added.
        true if operands[1] == Operand::Byte => 9,
        true => 12,
        false => 4,
    };
    Form { operands, ..form }.slower(delay)
}

/// There is none for an opcode that is itself a prefix.
pub fn by_bytes(prefixes: &[u8], opcode: u8) -> Option<&'static Form> {
    TABLE.by_bytes[slot(prefixes, opcode)?].as_ref()
}

/// The forms that are written alike, and so differ only in a constant.
pub fn by_text(mnemonic: &'static str, shapes: Operands) -> &'static [Form] {
    TABLE.by_text.get(&(mnemonic, shapes)).map_or(&[], Vec::as_slice)
}

/// Every form that the assembler gives, in the order of their bytes.
pub fn forms() -> impl Iterator<Item = &'static Form> {
    TABLE.by_bytes.iter().flatten().filter(|form| !form.is_duplicate)
}
