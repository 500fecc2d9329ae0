//! The processor's registers and flags, by name.

use zx_z80::{Cpu, Pair, flag};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Word {
    Pair(Pair),
    Alternate(Pair),
    Sp,
    Pc,
    /// I and R.
    Refresh,
    /// IM, with IFF1 and IFF2 in the high byte.
    Interrupts,
}

/// Some bits of one of the processor's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register {
    word: Word,
    mask: u16,
    /// It is 1 when its flag is clear, as NZ is.
    is_inverse: bool,
}

const HIGH: u16 = 0xFF00;
const LOW: u16 = 0x00FF;
const WHOLE: u16 = 0xFFFF;

fn exchange(cpu: &mut Cpu) {
    cpu.exchange_pairs();
    cpu.exchange_af();
}

impl Register {
    /// The name may be in either case.
    pub fn named(name: &str) -> Option<Register> {
        use Pair::{AF, BC, DE, HL, IX, IY};
        let name = name.to_ascii_uppercase();
        let plain = name.strip_suffix('\'').unwrap_or(&name);
        let of_flag = |bit: u8| (Word::Pair(AF), u16::from(bit));
        let (word, mask) = match plain {
            "AF" => (Word::Pair(AF), WHOLE),
            "BC" => (Word::Pair(BC), WHOLE),
            "DE" => (Word::Pair(DE), WHOLE),
            "HL" => (Word::Pair(HL), WHOLE),
            "IX" => (Word::Pair(IX), WHOLE),
            "IY" => (Word::Pair(IY), WHOLE),
            "A" => (Word::Pair(AF), HIGH),
            "F" => (Word::Pair(AF), LOW),
            "B" => (Word::Pair(BC), HIGH),
            "C" => (Word::Pair(BC), LOW),
            "D" => (Word::Pair(DE), HIGH),
            "E" => (Word::Pair(DE), LOW),
            "H" => (Word::Pair(HL), HIGH),
            "L" => (Word::Pair(HL), LOW),
            "IXH" => (Word::Pair(IX), HIGH),
            "IXL" => (Word::Pair(IX), LOW),
            "IYH" => (Word::Pair(IY), HIGH),
            "IYL" => (Word::Pair(IY), LOW),
            "SP" => (Word::Sp, WHOLE),
            "PC" => (Word::Pc, WHOLE),
            "I" => (Word::Refresh, HIGH),
            "R" => (Word::Refresh, LOW),
            "IM" => (Word::Interrupts, 3),
            "IFF1" => (Word::Interrupts, 0x100),
            "IFF2" => (Word::Interrupts, 0x200),
            "SF" => of_flag(flag::SIGN),
            "ZF" | "Z" | "NZ" => of_flag(flag::ZERO),
            "HF" => of_flag(flag::HALF),
            "PF" | "PE" | "PO" => of_flag(flag::PARITY),
            "NF" => of_flag(flag::SUBTRACT),
            "CF" | "CARRY" | "NC" => of_flag(flag::CARRY),
            _ => return None,
        };
        let word = match word {
            _ if plain == name => word,
            Word::Pair(pair @ (AF | BC | DE | HL)) => Word::Alternate(pair),
            _ => return None,
        };
        Some(Register { word, mask, is_inverse: matches!(plain, "NZ" | "NC" | "PO") })
    }

    /// A name that [`Register::named`] takes for it.
    pub fn name(self) -> String {
        const NAMES: &str =
            "AF BC DE HL IX IY A F B C D E H L IXH IXL IYH IYL SP PC I R IM IFF1 IFF2 SF ZF HF PF NF CF NZ NC PO";
        let mut names = NAMES.split(' ').flat_map(|name| [name.to_owned(), format!("{name}'")]);
        names.find(|name| Register::named(name) == Some(self)).unwrap_or_default()
    }

    /// The most that it can hold.
    pub fn most(self) -> u16 {
        if (self.word, self.mask) == (Word::Interrupts, 3) { 2 } else { self.mask >> self.mask.trailing_zeros() }
    }

    /// Whether it names memory when it stands in brackets, as in `(HL)`.
    pub(super) fn is_pointer(self) -> bool {
        self.mask == WHOLE && self.word != Word::Pair(Pair::AF)
    }

    pub(super) fn is_index(self) -> bool {
        self.mask == WHOLE && matches!(self.word, Word::Pair(Pair::IX | Pair::IY))
    }

    fn whole(self, mut cpu: Cpu) -> u16 {
        match self.word {
            Word::Pair(pair) => cpu.get(pair),
            Word::Alternate(pair) => {
                exchange(&mut cpu);
                cpu.get(pair)
            }
            Word::Sp => cpu.sp,
            Word::Pc => cpu.pc,
            Word::Refresh => u16::from_be_bytes([cpu.i, cpu.r]),
            Word::Interrupts => u16::from_be_bytes([u8::from(cpu.iff1) | u8::from(cpu.iff2) << 1, cpu.mode]),
        }
    }

    pub fn read(self, cpu: &Cpu) -> u16 {
        (self.whole(*cpu) & self.mask) >> self.mask.trailing_zeros() ^ u16::from(self.is_inverse)
    }

    pub fn write(self, cpu: &mut Cpu, value: u16) {
        let bits = (value ^ u16::from(self.is_inverse)) << self.mask.trailing_zeros();
        let whole = self.whole(*cpu) & !self.mask | bits & self.mask;
        let [high, low] = whole.to_be_bytes();
        match self.word {
            Word::Pair(pair) => cpu.set(pair, whole),
            Word::Alternate(pair) => {
                exchange(cpu);
                cpu.set(pair, whole);
                exchange(cpu);
            }
            Word::Sp => cpu.sp = whole,
            Word::Pc => {
                cpu.pc = whole;
                cpu.is_halted = false;
            }
            Word::Refresh => [cpu.i, cpu.r] = [high, low],
            Word::Interrupts => {
                cpu.mode = low;
                cpu.iff1 = high & 1 != 0;
                cpu.iff2 = high & 2 != 0;
            }
        }
    }
}
