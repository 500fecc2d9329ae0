//! Finishing PRINT-FP, once it has its digits and has begun to print them.

use zx_z80::Pair::HL;
use zx_z80::Register::{A, B, C, D};

use super::stack_trace::StackTrace;
use super::unwind::{Stopped, Taken};
use crate::basic::interpreter::Interpreter;

/// Ends a ZX81's digits, which run down through memory.
const NO_DIGIT: u8 = 0x80;

fn exponent(power: u8) -> Vec<u8> {
    format!("E{:+}", power as i8).into_bytes()
}

impl Interpreter<'_> {
    /// A Spectrum has C digits from HL. B counts those before the point, and then the zeros after it.
    pub(super) fn finish_number(&mut self, trace: &StackTrace) -> Taken {
        let pc = trace.pc();
        let [a, b, c, d] = [A, B, C, D].map(|register| trace.cpu[register]);
        let start = trace.pair(HL).wrapping_sub((pc == 0x2F58).into());
        let digits = self.board.memory.bytes(start, c.into()).iter().map(|digit| digit.wrapping_add(b'0'));
        let digits: Vec<u8> = digits.collect();
        let zeros = |count: u8| vec![b'0'; count.into()];
        let fraction = |leading: u8, digits: &[u8]| match digits {
            [] => Vec::new(),
            _ => [b".", &zeros(leading)[..], digits].concat(),
        };
        let whole = |count: u8| {
            let (before, after) = digits.split_at(digits.len().min(count.into()));
            [before, &zeros(count - before.len() as u8), &fraction(0, after)].concat()
        };
        let text = match pc {
            0x2DF1 => Vec::new(),
            0x2F4A..=0x2F4F if b as i8 > 0 => whole(b),
            0x2F4A..=0x2F4F => fraction(b.wrapping_neg(), &digits),
            0x2F50 | 0x2F5E..=0x2F61 => fraction(b, &digits),
            0x2F52..=0x2F58 => whole(b),
            0x2F59 => [vec![a.wrapping_add(b'0')], whole(b.wrapping_sub(1))].concat(),
            0x2F5C => whole(b.wrapping_sub(1)),
            0x2F62 => fraction(b.wrapping_sub(1), &digits),
            0x2F64 => [vec![a], zeros(b.wrapping_sub(1)), digits].concat(),
            0x2F65..=0x2F67 => [zeros(b.wrapping_sub(1)), digits].concat(),
            0x2F69..=0x2F6A => digits,
            0x2F73..=0x2F75 => exponent(d),
            0x2F76..=0x2F85 => exponent(d).split_off(1),
            0x2F86..=0x2F88 => exponent(d).split_off(2),
            _ => return Err(Stopped::Declined),
        };
        self.print_for_caller(&text)
    }

    /// A ZX81 has its digits from HL down. B counts those before the point or the zeros after it, or is the exponent.
    pub(super) fn finish_number_zx81(&mut self, trace: &StackTrace) -> Taken {
        let pc = trace.cpu.pc;
        let b = trace.cpu[B];
        let mut at = trace.pair(HL);
        // It tests for the end by decrementing a digit for a moment.
        if matches!(pc, 0x16C3 | 0x16C9) {
            self.board.write(at, self.board.read(at).wrapping_add(1));
        }
        let mut text = Vec::new();
        let (before_point, has_point, has_fraction) = match pc {
            0x15E9 | 0x16B1 | 0x16D7 => (0, false, false),
            0x167B => (b, true, true),
            0x167E => (b.wrapping_sub(1), true, true),
            0x1680 | 0x16C2..=0x16C7 | 0x1686 => (0, true, true),
            0x16C8..=0x16CE | 0x16BD => (0, false, true),
            0x16B8..=0x16BB => {
                text = vec![b'0'; b.wrapping_sub((pc == 0x16BB).into()).into()];
                (0, false, true)
            }
            0x16D0..=0x16D3 => (1, false, false),
            0x16D6 => {
                at = at.wrapping_sub(1);
                (0, false, false)
            }
            0x1689..=0x1691 => {
                text = exponent(b).split_off((pc > 0x168B).into());
                (0, false, false)
            }
            _ => return Err(Stopped::Declined),
        };
        let mut take = |text: &mut Vec<u8>| {
            text.push(b'0' + (self.board.read(at) & 0x0F));
            at = at.wrapping_sub(1);
            self.board.read(at)
        };
        let mut next = self.board.read(trace.pair(HL));
        for _ in 0..before_point {
            next = take(&mut text);
        }
        if has_point && next != NO_DIGIT {
            text.push(b'.');
        }
        while has_fraction && next != NO_DIGIT && text.len() < usize::from(u8::MAX) {
            next = take(&mut text);
        }
        if pc == 0x1686 {
            text.extend(exponent(b));
        }
        let codes: Vec<u8> = text.into_iter().map(|ascii| self.layout.code_of_ascii(ascii)).collect();
        self.output_zx81().print_codes(&codes)?;
        self.board.cpu.set(HL, at);
        self.return_past(0)
    }
}
