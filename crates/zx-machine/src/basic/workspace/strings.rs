//! String literals and operators.

use std::cmp::Ordering;

use zx_board::Memory;
use zx_float::{Comparison, Number};

use super::room::Workspace;
use crate::basic::cost::Cost;
use crate::basic::memory::Text;
use crate::report::Flow;

impl Workspace<'_> {
    #[inline(never)]
    pub fn push_literal(&mut self, text: Text, doubled: bool) -> Flow {
        if !doubled {
            self.push(text);
            return Ok(());
        }
        let (mut single, mut codes) = (Vec::new(), self.map().text(text).iter());
        while let Some(&code) = codes.next() {
            single.push(code);
            if code == b'"' {
                codes.next();
            }
        }
        // The ROM copies the closing quote too.
        single.push(b'"');
        let copy = self.reserve(single.len())?;
        self.memory.write(copy.start, &single);
        self.push(Text { length: copy.length - 1, ..copy });
        Ok(())
    }

    #[inline(never)]
    pub fn concatenate(&mut self) -> Flow {
        let (right, left) = (self.pop_text(), self.pop_text());
        let both = self.reserve(usize::from(left.length) + usize::from(right.length))?;
        self.memory.copy(left.start, both.start, left.length);
        self.memory.copy(right.start, both.start.wrapping_add(left.length), right.length);
        self.meter.charge_move(both.start, both.length);
        self.push(both);
        Ok(())
    }

    pub fn string_and(&mut self) -> Flow {
        let (condition, text) = (self.pop(), self.pop_text());
        self.push(if condition.is_zero() { Text { length: 0, ..text } } else { text });
        Ok(())
    }

    pub fn compare_strings(&mut self, how: Comparison) {
        let (right, left) = (self.pop_text(), self.pop_text());
        let (holds, alike) = compare(self.memory, how, left, right);
        self.meter.charge_each(Cost::ByteCompared, alike);
        self.push(Number::truth(self.layout.model, holds));
    }
}

/// Whether the comparison holds, and how many bytes are alike at the start.
#[inline(never)]
pub fn compare(memory: &Memory, how: Comparison, left: Text, right: Text) -> (bool, u64) {
    let (left, right) = (memory.bytes(left.start, left.length), memory.bytes(right.start, right.length));
    let alike = left.iter().zip(right).take_while(|(a, b)| a == b).count();
    let holds = match left.get(alike).cmp(&right.get(alike)) {
        Ordering::Less => matches!(how, Comparison::Less | Comparison::LessOrEqual | Comparison::NotEqual),
        Ordering::Equal => !matches!(how, Comparison::Less | Comparison::Greater | Comparison::NotEqual),
        Ordering::Greater => !matches!(how, Comparison::Less | Comparison::LessOrEqual | Comparison::Equal),
    };
    (holds, alike as u64)
}
