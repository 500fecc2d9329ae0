//! Instructions as text.
//!
//! Each is first a pattern, in which `n` stands for a byte, `w` for a word, `e` for a relative jump and `m` for (HL).

const REGISTERS: [&str; 8] = ["B", "C", "D", "E", "h", "l", "m", "A"];
const PAIRS: [&str; 4] = ["BC", "DE", "x", "SP"];
const STACKED: [&str; 4] = ["BC", "DE", "x", "AF"];
const CONDITIONS: [&str; 8] = ["NZ", "Z", "NC", "C", "PO", "PE", "P", "M"];
const ARITHMETIC: [&str; 8] = ["ADD A,", "ADC A,", "SUB ", "SBC A,", "AND ", "XOR ", "OR ", "CP "];
const SHIFTS: [&str; 8] = ["RLC", "RRC", "RL", "RR", "SLA", "SRA", "SLL", "SRL"];

fn fields(opcode: u8) -> (u8, usize, usize) {
    (opcode >> 6, usize::from(opcode >> 3 & 7), usize::from(opcode & 7))
}

fn main_pattern(opcode: u8) -> String {
    let (x, y, z) = fields(opcode);
    let (register, pair, condition) = (REGISTERS[y], PAIRS[y / 2], CONDITIONS[y]);
    match (x, z, y) {
        (0, 0, ..4) => ["NOP", "EX AF,AF'", "DJNZ e", "JR e"][y].into(),
        (0, 0, _) => format!("JR {},e", CONDITIONS[y - 4]),
        (0, 1, 0 | 2 | 4 | 6) => format!("LD {pair},w"),
        (0, 1, _) => format!("ADD x,{pair}"),
        (0, 2, _) => format!("LD {}", ["(BC),A", "A,(BC)", "(DE),A", "A,(DE)", "(w),x", "x,(w)", "(w),A", "A,(w)"][y]),
        (0, 3, _) => format!("{} {pair}", ["INC", "DEC"][y % 2]),
        (0, 4 | 5, _) => format!("{} {register}", ["INC", "DEC"][z - 4]),
        (0, 6, _) => format!("LD {register},n"),
        (0, _, _) => ["RLCA", "RRCA", "RLA", "RRA", "DAA", "CPL", "SCF", "CCF"][y].into(),
        (1, 6, 6) => "HALT".into(),
        (1, _, _) => format!("LD {register},{}", REGISTERS[z]),
        (2, _, _) => format!("{}{}", ARITHMETIC[y], REGISTERS[z]),
        (_, 0, _) => format!("RET {condition}"),
        (_, 1, 0 | 2 | 4 | 6) => format!("POP {}", STACKED[y / 2]),
        (_, 1, _) => ["RET", "EXX", "JP (x)", "LD SP,x"][y / 2].into(),
        (_, 2, _) => format!("JP {condition},w"),
        (_, 3, _) => ["JP w", "", "OUT (n),A", "IN A,(n)", "EX (SP),x", "EX DE,HL", "DI", "EI"][y].into(),
        (_, 4, _) => format!("CALL {condition},w"),
        (_, 5, 0 | 2 | 4 | 6) => format!("PUSH {}", STACKED[y / 2]),
        (_, 5, _) => "CALL w".into(),
        (_, 6, _) => format!("{}n", ARITHMETIC[y]),
        _ => format!("RST ${:02X}", 8 * y),
    }
}

fn bits_pattern(opcode: u8, is_indexed: bool) -> String {
    let (x, y, z) = fields(opcode);
    let operand = match REGISTERS[z] {
        "m" => "m".into(),
        _ if is_indexed && x == 1 => "m".into(),
        register if is_indexed => format!("m,{register}"),
        register => register.into(),
    };
    if x == 0 {
        format!("{} {operand}", SHIFTS[y])
    } else {
        format!("{} {y},{operand}", ["BIT", "RES", "SET"][usize::from(x) - 1])
    }
}

fn extended_pattern(opcode: u8) -> String {
    let (x, y, z) = fields(opcode);
    let pair = PAIRS[y / 2];
    match (x, z, y) {
        (1, 0, _) => format!("IN {},(C)", REGISTERS[y].replace('m', "F")),
        (1, 1, _) => format!("OUT (C),{}", REGISTERS[y].replace('m', "0")),
        (1, 2, _) => format!("{} HL,{pair}", ["SBC", "ADC"][y % 2]),
        (1, 3, 0 | 2 | 4 | 6) => format!("LD (w),{pair}"),
        (1, 3, _) => format!("LD {pair},(w)"),
        (1, 4, _) => "NEG".into(),
        (1, 5, _) => if y == 1 { "RETI" } else { "RETN" }.into(),
        (1, 6, _) => format!("IM {}", (y & 3).saturating_sub(1)),
        (1, 7, ..6) => ["LD I,A", "LD R,A", "LD A,I", "LD A,R", "RRD", "RLD"][y].into(),
        (2, ..4, 4..) => {
            ["LD", "CP", "IN", if y < 6 { "OUT" } else { "OT" }][z].to_owned() + ["I", "D", "IR", "DR"][y - 4]
        }
        _ => "NOP".into(),
    }
}

/// The instruction at `address`, and its length. `read` gives the byte at an address.
pub fn disassemble(address: u16, read: impl Fn(u16) -> u8) -> (String, u16) {
    let (index, prefix) = match (read(address), read(address.wrapping_add(1))) {
        (0xDD | 0xFD, 0xDD | 0xED | 0xFD) => return ("NOP".into(), 1),
        (0xDD, _) => ("IX", 1),
        (0xFD, _) => ("IY", 1),
        _ => ("HL", 0),
    };
    let byte = |offset: u16| read(address.wrapping_add(offset));
    let (pattern, mut length, trailing) = match byte(prefix) {
        0xCB if prefix == 1 => (bits_pattern(byte(3), true), 2, 1),
        0xCB => (bits_pattern(byte(1), false), 2, 0),
        0xED => (extended_pattern(byte(1)), 2, 0),
        opcode => (main_pattern(opcode), prefix + 1, 0),
    };
    let mut text = String::new();
    for mark in pattern.chars() {
        let (next, signed) = (byte(length), byte(length) as i8);
        let (part, used) = match mark {
            'n' => (format!("${next:02X}"), 1),
            'w' => (format!("${:02X}{next:02X}", byte(length + 1)), 2),
            'e' => (format!("${:04X}", address.wrapping_add(length + 1).wrapping_add_signed(signed.into())), 1),
            'm' if prefix == 1 => (format!("({index}{signed:+})"), 1),
            'm' => ("(HL)".into(), 0),
            'x' => (index.into(), 0),
            'h' | 'l' if prefix == 1 && !pattern.contains('m') => (format!("{index}{}", mark.to_ascii_uppercase()), 0),
            _ => (mark.to_ascii_uppercase().into(), 0),
        };
        text += &part;
        length += used;
    }
    (text, length + trailing)
}
