//! From bytes to one instruction.

use crate::table::{self, Form, Operand, Operands};

/// Where the processor may go after an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Next,
    Jump(u16),
    /// A jump on a condition.
    Branch(u16),
    /// A CALL, with or without a condition, or an RST.
    Call(u16),
    /// A RET with no condition, or a jump to the address in a register.
    Leave,
}

impl Flow {
    pub fn target(self) -> Option<u16> {
        match self {
            Flow::Jump(target) | Flow::Branch(target) | Flow::Call(target) => Some(target),
            Flow::Next | Flow::Leave => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    /// In capitals, as in `LD HL,$4000`.
    pub text: String,
    pub length: u16,
    /// When a condition fails or a repeat ends, and otherwise.
    pub t_states: (u8, u8),
    pub flow: Flow,
}

/// The instruction at `address`. `read` gives the byte at an address.
pub fn decode(address: u16, read: impl Fn(u16) -> u8) -> Instruction {
    let decoded = Decoded::at(address, read);
    let text = decoded.text(None).to_ascii_uppercase();
    Instruction { text, length: decoded.form.length(), t_states: decoded.form.t_states, flow: decoded.flow() }
}

/// A form with the values of its operands.
#[derive(Clone, Copy)]
pub(crate) struct Decoded {
    pub form: &'static Form,
    pub displacement: i8,
    /// Its number or address. For a relative jump, this is the target.
    pub value: u16,
}

/// A prefix does nothing when another follows it.
static LONE_PREFIX: Form = {
    let operands: Operands = [Operand::None; 3];
    Form { mnemonic: "nop", operands, prefixes: &[], opcode: 0, t_states: (4, 4), is_duplicate: true }
};

impl Decoded {
    pub fn at(address: u16, read: impl Fn(u16) -> u8) -> Decoded {
        let byte = |offset: u16| read(address.wrapping_add(offset));
        let (form, mut next) = match byte(0) {
            prefix @ (0xDD | 0xFD) if byte(1) == 0xCB => (table::by_bytes(&[prefix, 0xCB], byte(3)), 2),
            prefix @ (0xCB | 0xDD | 0xED | 0xFD) => (table::by_bytes(&[prefix], byte(1)), 2),
            opcode => (table::by_bytes(&[], opcode), 1),
        };
        let mut decoded = Decoded { form: form.unwrap_or(&LONE_PREFIX), displacement: 0, value: 0 };
        for operand in decoded.form.operands() {
            match operand {
                Operand::Indexed(_) => decoded.displacement = byte(next) as i8,
                Operand::Byte | Operand::Port => decoded.value = byte(next).into(),
                Operand::Word | Operand::Address => decoded.value = u16::from_le_bytes([byte(next), byte(next + 1)]),
                Operand::Relative => {
                    decoded.value = address.wrapping_add(next + 1).wrapping_add_signed((byte(next) as i8).into());
                }
                Operand::Constant(constant) => decoded.value = constant.into(),
                Operand::None | Operand::Name(_) | Operand::Indirect(_) => {}
            }
            next += operand.size();
        }
        decoded
    }

    pub fn flow(&self) -> Flow {
        match (self.form.mnemonic, self.form.operands[0]) {
            ("jp", Operand::Indirect(_)) | ("ret" | "reti" | "retn", Operand::None) => Flow::Leave,
            ("jp" | "jr", Operand::Name(_)) | ("djnz", _) => Flow::Branch(self.value),
            ("jp" | "jr", _) => Flow::Jump(self.value),
            ("call" | "rst", _) => Flow::Call(self.value),
            _ => Flow::Next,
        }
    }

    /// `name` is written in the place of its value.
    pub fn text(&self, name: Option<&str>) -> String {
        let number = |digits: usize| name.map_or_else(|| format!("${:0digits$X}", self.value), String::from);
        let mut text = String::from(self.form.mnemonic);
        for (at, operand) in self.form.operands().enumerate() {
            text.push(if at == 0 { ' ' } else { ',' });
            match operand {
                Operand::None => {}
                Operand::Name(name) => text += name,
                Operand::Indirect(register) => text.extend(["(", register, ")"]),
                Operand::Indexed(register) => text += &format!("({register}{:+})", self.displacement),
                Operand::Constant(constant) if self.form.mnemonic != "rst" => text += &constant.to_string(),
                Operand::Byte | Operand::Constant(_) => text += &number(2),
                Operand::Word | Operand::Relative => text += &number(4),
                Operand::Port => text.extend(["(", &number(2), ")"]),
                Operand::Address => text.extend(["(", &number(4), ")"]),
            }
        }
        text
    }
}
