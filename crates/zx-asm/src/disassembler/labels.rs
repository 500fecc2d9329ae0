//! Names for the addresses that the code refers to.

use std::collections::{BTreeMap, HashSet};

use super::block::{Block, Cell};
use crate::decode::{Decoded, Flow};
use crate::syntax::keyword::keyword;
use crate::table::Operand;

/// In a block that wraps, the name of what is taken from a label to give the address at which it runs.
pub const SHIFT: &str = "wrap_shift";
const RAM: u16 = 0x4000;
const LONGEST_NAME: usize = 60;

/// From the least telling to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    Data,
    Jump,
    Call,
    Entry,
}

pub struct Labels {
    /// For each byte, the start of the instruction or include that holds it.
    anchors: Vec<usize>,
    uses: Vec<Option<Use>>,
    /// The names of addresses outside the block.
    pub outside: BTreeMap<u16, String>,
}

/// The address that an instruction refers to, and how. A number that is loaded may or may not be an address.
fn reference(decoded: &Decoded) -> Option<(u16, Use)> {
    let form = decoded.form;
    let value = decoded.value;
    let is_port = form.operands[0] == Operand::Name("bc") && matches!(value as u8, 0xFD | 0xFE);
    match decoded.flow() {
        _ if form.mnemonic == "rst" || !form.is_portable() => None,
        Flow::Call(target) => Some((target, Use::Call)),
        Flow::Jump(target) | Flow::Branch(target) => Some((target, Use::Jump)),
        _ if form.operands.contains(&Operand::Address) => Some((value, Use::Data)),
        // A small number is a count, and a very large one is a step back.
        _ if form.operands[1] == Operand::Word && (RAM..0xFFC0).contains(&value) && !is_port => {
            Some((value, Use::Data))
        }
        _ => None,
    }
}

impl Labels {
    pub fn new(block: &Block, cells: &[Cell]) -> Labels {
        let mut anchors: Vec<usize> = Vec::with_capacity(cells.len());
        for (offset, &cell) in cells.iter().enumerate() {
            anchors.push(if cell == Cell::Within { anchors[offset - 1] } else { offset });
        }
        let mut labels = Labels { anchors, uses: vec![None; cells.len()], outside: BTreeMap::new() };
        let instructions = (0..cells.len()).filter(|&offset| cells[offset] == Cell::Instruction);
        let references = instructions.filter_map(|offset| reference(&block.decode(offset)));
        let entries = block.entries.iter().filter(|&&entry| block.offset(entry).is_some());
        let mut taken = HashSet::new();
        for (address, how) in references.chain(entries.map(|&entry| (entry, Use::Entry))) {
            if let Some(offset) = block.offset(address) {
                let anchor = labels.anchors[offset];
                let is_code = cells[anchor] == Cell::Instruction;
                let how = if is_code { how.max(Use::Jump) } else { Use::Data };
                labels.uses[anchor] = labels.uses[anchor].max(Some(how));
            } else if !labels.outside.contains_key(&address)
                && let Some(name) = (block.names)(address)
            {
                labels.outside.insert(address, identifier(&name, address, &mut taken));
            }
        }
        labels
    }

    pub fn is_at(&self, offset: usize) -> bool {
        self.uses[offset].is_some()
    }

    /// Whether a routine begins at a place.
    pub fn is_routine(&self, offset: usize) -> bool {
        self.uses[offset] >= Some(Use::Call)
    }

    /// The label that is defined at a place.
    pub fn at(&self, block: &Block, offset: usize) -> Option<String> {
        let kind = match self.uses[offset]? {
            Use::Data => "data",
            Use::Jump => "at",
            Use::Call => "sub",
            Use::Entry => "start",
        };
        Some(format!("{kind}_{:04X}", block.address(offset)))
    }

    /// What to write for an instruction's address, if there is something better than its number.
    pub fn operand(&self, block: &Block, decoded: &Decoded) -> Option<String> {
        let (address, _) = reference(decoded)?;
        let Some(offset) = block.offset(address) else { return self.outside.get(&address).cloned() };
        let anchor = self.anchors[offset];
        let mut text = self.at(block, anchor)?;
        if offset > anchor {
            text += &format!("+{}", offset - anchor);
        }
        if block.wraps() && !decoded.form.operands.contains(&Operand::Relative) {
            text += &format!("-{SHIFT}");
        }
        Some(text)
    }
}

/// Makes a name valid, and unlike any keyword, label or other name.
fn identifier(name: &str, address: u16, taken: &mut HashSet<String>) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut identifier = Vec::from_iter(words).join("_");
    identifier.truncate(LONGEST_NAME);
    let is_like_label = ["data_", "at_", "sub_", "start_", SHIFT].iter().any(|start| identifier.starts_with(start));
    if is_like_label || !identifier.starts_with(|c: char| c.is_ascii_alphabetic()) {
        identifier.insert_str(0, "X_");
    }
    while keyword(&identifier).is_some() || !taken.insert(identifier.clone()) {
        identifier += &format!("_{address:04X}");
    }
    identifier
}
