//! String literals and operators.

use std::cmp::Ordering;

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

    #[inline(never)]
    pub fn compare_strings(&mut self, how: Comparison) -> Flow {
        let (right, left) = (self.pop_text(), self.pop_text());
        let (left, right) = (self.map().text(left), self.map().text(right));
        let alike = left.iter().zip(right).take_while(|(a, b)| a == b).count();
        let holds = match (left.get(alike).cmp(&right.get(alike)), how) {
            (Ordering::Less, _) => matches!(how, Comparison::Less | Comparison::LessOrEqual | Comparison::NotEqual),
            (Ordering::Equal, _) => !matches!(how, Comparison::Less | Comparison::Greater | Comparison::NotEqual),
            (Ordering::Greater, _) => !matches!(how, Comparison::Less | Comparison::LessOrEqual | Comparison::Equal),
        };
        self.meter.charge_each(Cost::ByteCompared, alike as u64);
        self.push(Number::truth(self.layout.model, holds));
        Ok(())
    }
}
