//! The inner loop's arithmetic. Only small whole numbers are worked in place: with the rest out of line, the loop's own
//! state stays in the host's registers.

use zx_board::Memory;
use zx_float::{Calculator, Comparison, Fault, Number};
use zx_model::Family;
use zx_syntax::Word;

use super::quick::Quick;
use crate::basic::index::SlotId;
use crate::basic::variables::assign::has_passed;
use crate::memory::values::BasicMemory;
use crate::report::{Error, Flow};

/// In the time that comes back from out of line, this bit stands for a number too big. So all fits in two registers.
const TOO_BIG: u64 = 1 << 63;

#[inline(always)]
fn apart<const FAMILY: usize, T: Default>(work: impl FnOnce(&mut Calculator) -> Result<T, Fault>) -> (T, u64) {
    let mut calculator = Calculator::new(Family::ALL[FAMILY]);
    match work(&mut calculator) {
        Ok(value) => (value, calculator.t_states),
        Err(_) => (T::default(), calculator.t_states | TOO_BIG),
    }
}

macro_rules! operations {
    ($($operation:ident $(or $naturals:ident)?),*) => {$(
        #[inline(always)]
        pub fn $operation(&mut self, a: Number, b: Number) -> Flow<Number> {
            #[inline(never)]
            fn general<const FAMILY: usize>(a: Number, b: Number) -> (Number, u64) {
                apart::<FAMILY, _>(|calculator| calculator.$operation(a, b))
            }
            $(if let Some(value) = self.calculator.$naturals(a, b) {
                return Ok(value);
            })?
            self.take(general::<FAMILY>(a, b))
        }
    )*};
}

impl<const FAMILY: usize> Quick<'_, FAMILY> {
    #[inline(always)]
    fn take<T>(&mut self, (value, t_states): (T, u64)) -> Flow<T> {
        if t_states & TOO_BIG != 0 {
            std::hint::cold_path();
            self.calculator.t_states += t_states & !TOO_BIG;
            return Err(Fault::TooBig.into());
        }
        self.calculator.t_states += t_states;
        Ok(value)
    }

    operations!(add or add_naturals, subtract or subtract_naturals, multiply, divide);

    #[inline(always)]
    pub fn holds(&mut self, how: Comparison, a: Number, b: Number) -> Flow<bool> {
        #[inline(never)]
        fn general<const FAMILY: usize>(how: Comparison, a: Number, b: Number) -> (bool, u64) {
            apart::<FAMILY, _>(|calculator| calculator.compare(how, a, b))
        }
        match self.calculator.compare_naturals(how, a, b) {
            Some(holds) => Ok(holds),
            None => self.take(general::<FAMILY>(how, a, b)),
        }
    }

    #[inline(always)]
    pub fn int(&mut self, a: Number) -> Flow<Number> {
        #[inline(never)]
        fn general<const FAMILY: usize>(a: Number) -> (Number, u64) {
            apart::<FAMILY, _>(|calculator| calculator.int(a))
        }
        self.take(general::<FAMILY>(a))
    }

    #[inline(always)]
    pub fn series(&mut self, word: Word, operand: Number, exponent: Number) -> Flow<Number> {
        let (answer, t_states) = self.memo.answer(Self::FAMILY, word, operand, exponent)?;
        self.calculator.t_states += u64::from(t_states);
        Ok(answer)
    }

    /// The nearest whole number from 0 to 65535, or else something greater.
    #[inline(always)]
    pub fn rounded(calculator: &mut Calculator, a: Number) -> usize {
        #[inline(never)]
        fn general<const FAMILY: usize>(a: Number) -> (usize, u64) {
            let mut calculator = Calculator::new(Family::ALL[FAMILY]);
            let whole = match calculator.round_to_u16(a) {
                Ok(Some((whole, false))) => whole.into(),
                Ok(_) => usize::MAX - 1,
                Err(_) => usize::MAX,
            };
            (whole, calculator.t_states)
        }
        calculator.natural(a).unwrap_or_else(|| {
            if !Self::ZX81 {
                std::hint::cold_path();
            }
            let (whole, t_states) = general::<FAMILY>(a);
            calculator.t_states += t_states;
            whole
        })
    }

    #[inline(always)]
    pub fn whole(&mut self, number: Number) -> Flow<usize> {
        match Self::rounded(&mut self.calculator, number) {
            whole @ ..=0xFFFF => Ok(whole),
            beyond => {
                std::hint::cold_path();
                Err(if beyond == usize::MAX { Fault::TooBig.into() } else { Error::OUT_OF_RANGE })
            }
        }
    }

    /// Steps a loop, and gives the address of its variable if it goes on.
    #[inline(always)]
    pub fn next(&mut self, slot: SlotId) -> Flow<Option<usize>> {
        #[inline(never)]
        fn general<const FAMILY: usize>(memory: &mut Memory, name: u16) -> (bool, u64) {
            apart::<FAMILY, _>(|calculator| {
                let (limit, step) = (memory.field(name, 6), memory.field(name, 11));
                let value = calculator.add(memory.field(name, 1), step)?;
                memory.set_field(name, 1, value);
                has_passed(calculator, value, limit, step)
            })
        }
        let name = self.find(slot)? as u16;
        if self.memory.byte(name) & 0x80 == 0 {
            std::hint::cold_path();
            return Err(Error::NEXT_WITHOUT_FOR);
        }
        // A small integer that is not negative is two zeros, its word, and a byte that counts for nothing. The value is
        // read just as it was written, which lets the host forward the store.
        let long = |offset: usize| u32::from_le_bytes(*self.memory.record(name, offset));
        let ([first], rest, limit, step) = (*self.memory.record(name, 1), long(2), long(6), long(11));
        let is_natural = (first | rest as u8) == 0 && (limit | step) as u16 == 0;
        if !Self::ZX81
            && is_natural
            && limit > 0
            && let Some(stepped) = (rest << 8).checked_add(step)
        {
            *self.memory.record_mut(name, 2) = (rest + (step >> 8)).to_le_bytes();
            if stepped < limit {
                self.calculator.t_states += Self::time_of_natural_step(1, 2);
                return Ok(Some(name.into()));
            }
            let (at_limit, past_limit) = (Self::time_of_natural_step(2, 2), Self::time_of_natural_step(3, 2));
            self.calculator.t_states += if stepped == limit { at_limit } else { past_limit };
            return Ok((stepped == limit).then_some(name.into()));
        }
        if !Self::ZX81 {
            std::hint::cold_path();
        }
        let passed = general::<FAMILY>(self.memory, name);
        Ok((!self.take(passed)?).then_some(name.into()))
    }

    /// It is the same for all such numbers that stand so to a limit other than 0.
    #[inline(always)]
    fn time_of_natural_step(value: u8, limit: u8) -> u64 {
        let (mut calculator, [value, limit]) =
            (Calculator::new(Self::FAMILY), [value, limit].map(|it| Number::from_bytes([0, 0, it, 0, 0])));
        calculator.add_naturals(Number::ZERO, value);
        calculator.compare_naturals(Comparison::Greater, value, limit);
        calculator.t_states
    }
}
