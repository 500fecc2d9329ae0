//! The inner loop's arithmetic. Only small whole numbers are worked in place: with the rest out of line, the loop's own
//! state stays in the host's registers.

use zx_board::Memory;
use zx_float::{Calculator, Comparison, Fault, Number};
use zx_model::Family;
use zx_syntax::Word;

use super::inner_loop::InnerLoop;
use crate::basic::index::SlotId;
use crate::basic::variables::assign::has_passed;
use crate::memory::BasicMemory;
use crate::report::{Error, Flow};

/// In the time that comes back from out of line, this bit stands for a number too big. A result then fits in two registers.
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

impl<const FAMILY: usize> InnerLoop<'_, FAMILY> {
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

    #[inline(always)]
    pub fn power(&mut self, base: Number, exponent: Number) -> Flow<Number> {
        self.series(Word::Power, base, exponent)
    }

    #[inline(always)]
    pub fn random(&mut self) -> Number {
        let (seed, value) = self.calculator.random(self.memory.word(Self::LAYOUT.seed));
        self.memory.set_word(Self::LAYOUT.seed, seed);
        value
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

    /// The address of a loop's variable.
    #[inline(always)]
    pub fn find_loop(&mut self, slot: SlotId) -> Flow<usize> {
        let name = self.find(slot)?;
        if self.memory.byte(name as u16) & 0x80 == 0 {
            std::hint::cold_path();
            return Err(Error::NEXT_WITHOUT_FOR);
        }
        Ok(name)
    }

    /// Steps a loop, and gives the address of its variable back if it goes on.
    #[inline(always)]
    pub fn step_loop(&mut self, name: usize) -> Flow<Option<usize>> {
        #[inline(never)]
        fn general<const FAMILY: usize>(memory: &mut Memory, name: u16) -> (bool, u64) {
            apart::<FAMILY, _>(|calculator| {
                let limit = memory.field(name, 6);
                let step = memory.field(name, 11);
                let value = calculator.add(memory.field(name, 1), step)?;
                memory.set_field(name, 1, value);
                has_passed(calculator, value, limit, step)
            })
        }
        let passed = general::<FAMILY>(self.memory, name as u16);
        Ok((!self.take(passed)?).then_some(name))
    }

    /// As [`Self::step_loop`], but in place where the value, limit and step are small integers that are not negative.
    #[inline(always)]
    pub fn step_integer_loop(&mut self, slot: SlotId) -> Flow<Option<usize>> {
        let name = self.find_loop(slot)?;
        // Such an integer is two zeros, its word, and a byte that counts for nothing. The value is read just as it was
        // written, which lets the host forward the store.
        let long = |offset: usize| u32::from_le_bytes(*self.memory.record(name as u16, offset));
        let [first] = *self.memory.record(name as u16, 1);
        let rest = long(2);
        let limit = long(6);
        let step = long(11);
        let is_natural = (first | rest as u8) == 0 && (limit | step) as u16 == 0;
        if !Self::ZX81
            && is_natural
            && limit > 0
            && let Some(stepped) = (rest << 8).checked_add(step)
        {
            *self.memory.record_mut(name as u16, 2) = (rest + (step >> 8)).to_le_bytes();
            if stepped < limit {
                self.calculator.t_states += Self::time_of_natural_step(1, 2);
                return Ok(Some(name));
            }
            let at_limit = Self::time_of_natural_step(2, 2);
            let past_limit = Self::time_of_natural_step(3, 2);
            self.calculator.t_states += if stepped == limit { at_limit } else { past_limit };
            return Ok((stepped == limit).then_some(name));
        }
        if !Self::ZX81 {
            std::hint::cold_path();
        }
        self.step_loop(name)
    }

    /// The time depends only on whether the value is under, at or over a limit other than 0, so any example gives it.
    #[inline(always)]
    fn time_of_natural_step(value: u8, limit: u8) -> u64 {
        let mut calculator = Calculator::new(Self::FAMILY);
        let [value, limit] = [value, limit].map(|it| Number::from_bytes([0, 0, it, 0, 0]));
        calculator.add_naturals(Number::ZERO, value);
        calculator.compare_naturals(Comparison::Greater, value, limit);
        calculator.t_states
    }
}
