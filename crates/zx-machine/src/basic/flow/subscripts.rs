//! Elements and slices, a subscript at a time, which is how the ROM finds and tests them.

use zx_float::Number;
use zx_syntax::Follows;

use super::inner_loop::InnerLoop;
use crate::basic::cost::Cost;
use crate::basic::index::SlotId;
use crate::basic::variables::arrays::Subscripts;
use crate::memory::{BasicMemory, Text};
use crate::report::{Error, Flow};

impl<const FAMILY: usize> InnerLoop<'_, FAMILY> {
    #[inline(always)]
    fn take_subscripts(&mut self) -> Flow<Subscripts> {
        self.subscripts.pop().ok_or(Error::NONSENSE)
    }

    /// As [`InnerLoop::find`], but a search that fails takes its time too.
    #[inline(always)]
    pub fn search(&mut self, slot: SlotId) -> Flow<u16> {
        let found = self.find(slot);
        if found.is_err() {
            self.calculator.t_states += u64::from(self.order.cost);
        }
        Ok(found? as u16)
    }

    #[inline(always)]
    pub fn open_array(&mut self, slot: SlotId) -> Flow {
        let at = self.search(slot)?;
        let size_at = at.wrapping_add(4);
        let wanted = self.memory.byte_at(at, 3);
        self.subscripts.push(Subscripts { size_at, wanted, ..Subscripts::default() });
        Ok(())
    }

    /// Returns the innermost subscripts, with one more taken.
    #[inline(always)]
    fn next_subscript(&mut self, number: Number) -> Flow<Subscripts> {
        let index = (self.whole(number)? as u16).wrapping_sub(1);
        let subscripts = self.subscripts.last_mut().ok_or(Error::NONSENSE)?;
        let size = self.memory.word(subscripts.size_at);
        if index >= size {
            return Err(Error::SUBSCRIPT);
        }
        subscripts.element = subscripts.element.checked_mul(size).ok_or(Error::OUT_OF_MEMORY)?.wrapping_add(index);
        subscripts.size_at = subscripts.size_at.wrapping_add(2);
        subscripts.wanted = subscripts.wanted.wrapping_sub(1);
        if subscripts.wanted == 0 {
            subscripts.text =
                Text { start: subscripts.size_at.wrapping_add(2), length: self.memory.word(subscripts.size_at) };
        }
        Ok(*subscripts)
    }

    #[inline(always)]
    pub fn subscript(&mut self, number: Number, follows: Follows) -> Flow {
        match (self.next_subscript(number)?.wanted, follows) {
            (0, Follows::Close) | (1.., Follows::Comma) => Ok(()),
            _ => Err(Error::SUBSCRIPT),
        }
    }

    /// The address just before the element.
    #[inline(always)]
    pub fn close_array(&mut self) -> Flow<usize> {
        let subscripts = self.take_subscripts()?;
        let offset = subscripts.element.checked_mul(5).ok_or(Error::OUT_OF_MEMORY)?;
        Ok(subscripts.size_at.wrapping_add(offset).wrapping_sub(1).into())
    }

    #[inline(always)]
    pub fn open_string(&mut self, slot: SlotId) -> Flow {
        let at = self.search(slot)?;
        let size_at = at.wrapping_add(4);
        let wanted = self.memory.byte_at(at, 3).wrapping_sub(1);
        self.subscripts.push(match self.memory.whole_string(at) {
            Some(text) => Subscripts { text, ..Subscripts::default() },
            None => Subscripts { size_at, wanted, ..Subscripts::default() },
        });
        Ok(())
    }

    #[inline(always)]
    pub fn open_slice(&mut self, text: Text) {
        self.subscripts.push(Subscripts { text, ..Subscripts::default() });
    }

    /// A number in a string's brackets: a subscript while any is wanted, and then the start of a slice. It gives a
    /// string if the brackets close.
    #[inline(always)]
    pub fn index(&mut self, number: Number, follows: Follows) -> Flow<Text> {
        if self.subscripts.last().is_some_and(|subscripts| subscripts.wanted == 0) {
            let from = self.whole(number)? as u16;
            return match (follows, self.subscripts.last_mut()) {
                (Follows::To, Some(subscripts)) => {
                    subscripts.from = from;
                    Ok(Text::default())
                }
                (Follows::Close, _) => slice(self.take_subscripts()?.text, from, from),
                _ => Err(Error::NONSENSE),
            };
        }
        self.calculator.t_states += self.cost(Cost::Subscript);
        let Subscripts { wanted, element, mut text, .. } = self.next_subscript(number)?;
        if wanted == 0 {
            text.start = text.start.wrapping_add(element.checked_mul(text.length).ok_or(Error::OUT_OF_MEMORY)?);
        }
        match (wanted, follows, self.subscripts.last_mut()) {
            (_, Follows::Comma, Some(subscripts)) => subscripts.text = text,
            (0, Follows::Close, _) => _ = self.subscripts.pop(),
            _ => return Err(Error::SUBSCRIPT),
        }
        Ok(text)
    }

    #[inline(always)]
    pub fn slice_from_start(&mut self) -> Flow {
        self.subscripts.last_mut().filter(|subscripts| subscripts.wanted == 0).ok_or(Error::NONSENSE)?.from = 1;
        Ok(())
    }

    #[inline(always)]
    pub fn slice_to(&mut self, number: Number) -> Flow<Text> {
        let Subscripts { text, from, .. } = self.take_subscripts()?;
        slice(text, from, self.whole(number)? as u16)
    }

    #[inline(always)]
    pub fn slice_to_end(&mut self) -> Flow<Text> {
        let Subscripts { text, from, .. } = self.take_subscripts()?;
        slice(text, from, text.length)
    }
}

/// A slice that ends before it starts is empty, wherever that is.
#[inline(always)]
pub fn slice(text: Text, from: u16, to: u16) -> Flow<Text> {
    if from <= to && (from == 0 || to > text.length) {
        std::hint::cold_path();
        return Err(Error::SUBSCRIPT);
    }
    Ok(Text {
        start: text.start.wrapping_add(from).wrapping_sub(1),
        length: if from <= to { to - from + 1 } else { 0 },
    })
}
