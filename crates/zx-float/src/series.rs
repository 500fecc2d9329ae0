//! The Chebyshev series behind EXP, LN, SIN and ATN. All three families share the coefficients.

use zx_model::Family;

use crate::float::Float;
use crate::time::Step;
use crate::{Calculator, Fault, Number};

pub(crate) const EXP: [Number; 8] = [
    Number::new(0x63, 0x3600_0000),
    Number::new(0x68, 0x6566_0000),
    Number::new(0x6D, 0x7865_4000),
    Number::new(0x72, 0x6032_C900),
    Number::new(0x77, 0x21F7_AF24),
    Number::new(0x7B, 0x2FB0_B014),
    Number::new(0x7E, 0x7EBB_9458),
    Number::new(0x81, 0x3A7E_F8CF),
];

pub(crate) const LN: [Number; 12] = [
    Number::new(0x61, 0xAC00_0000),
    Number::new(0x64, 0x0900_0000),
    Number::new(0x66, 0xDAA5_0000),
    Number::new(0x69, 0x30C5_0000),
    Number::new(0x6C, 0x90AA_0000),
    Number::new(0x6E, 0x706F_6100),
    Number::new(0x71, 0xCBDA_9600),
    Number::new(0x74, 0x319F_B400),
    Number::new(0x77, 0xA0FE_5CFC),
    Number::new(0x7A, 0x1B43_CA36),
    Number::new(0x7D, 0xA79C_7E5E),
    Number::new(0x80, 0x6E23_8093),
];

pub(crate) const SIN: [Number; 6] = [
    Number::new(0x64, 0xE600_0000),
    Number::new(0x6C, 0x1F0B_0000),
    Number::new(0x73, 0x8F38_EE00),
    Number::new(0x79, 0x1563_BB23),
    Number::new(0x7E, 0x920D_CDED),
    Number::new(0x81, 0x235D_1BEA),
];

pub(crate) const ATN: [Number; 12] = [
    Number::new(0x60, 0xB200_0000),
    Number::new(0x63, 0x0E00_0000),
    Number::new(0x65, 0xE48D_0000),
    Number::new(0x68, 0x39BC_0000),
    Number::new(0x6B, 0x98FD_0000),
    Number::new(0x6E, 0x0036_7500),
    Number::new(0x70, 0xDBE8_B400),
    Number::new(0x73, 0x42C4_0000),
    Number::new(0x76, 0xB509_36BE),
    Number::new(0x79, 0x3673_1B5D),
    Number::new(0x7C, 0xD8DE_63BE),
    Number::new(0x80, 0x61A1_B30C),
];

impl Calculator {
    /// The series generator, with its coefficients from the highest order down.
    #[inline]
    pub fn series(&mut self, a: Number, constants: &[Number]) -> Result<Number, Fault> {
        self.apart(move |this| {
            this.spend(Step::Series);
            this.repeat(Step::SeriesTerm, constants.len() as u32);
            let doubled = this.add(a, a)?;
            // The last three terms of the recurrence, newest first.
            let mut terms = [Number::ZERO; 3];
            for (done, &constant) in constants.iter().enumerate() {
                // The first two rounds work on zeros. After them, all is nearly always plain floats.
                if done == 2
                    && let Some(sum) = this.finish_in_floats(doubled, terms, &constants[2..])
                {
                    return sum.pack();
                }
                let product = this.multiply(terms[0], doubled)?;
                let difference = this.subtract(product, terms[1])?;
                terms = [this.add(difference, constant)?, terms[0], terms[1]];
            }
            this.subtract(terms[0], terms[2])
        })
    }

    /// Spends nothing and gives `None` if it meets a zero, a small integer, an underflow or an overflow.
    fn finish_in_floats(&mut self, doubled: Number, terms: [Number; 3], constants: &[Number]) -> Option<Float> {
        // A copy of the loop for each family has its costs as constants.
        let (sum, t_states) = match self.family {
            Family::Zx81 => float_rounds(Family::Zx81, doubled, terms, constants),
            Family::Spectrum => float_rounds(Family::Spectrum, doubled, terms, constants),
            Family::Ts2068 => float_rounds(Family::Ts2068, doubled, terms, constants),
        }?;
        self.spend_t_states(t_states);
        Some(sum)
    }
}

#[inline(always)]
fn float_rounds(family: Family, doubled: Number, terms: [Number; 3], constants: &[Number]) -> Option<(Float, u64)> {
    let plain = |float: Float| float.in_range().then_some(float);
    let mut calculator = Calculator::new(family);
    let doubled = plain(Float::unpack(doubled))?;
    let mut newest = plain(Float::unpack(terms[0]))?;
    let mut older = plain(Float::unpack(terms[1]))?;
    let mut oldest = older;
    for &constant in constants {
        let product = plain(calculator.product(newest, doubled))?;
        let difference = plain(calculator.sum(product, older.negated()))?;
        let term = plain(calculator.sum(difference, plain(Float::unpack(constant))?))?;
        oldest = older;
        older = newest;
        newest = term;
    }
    let subtractions = constants.len() as u32 + 1;
    calculator.repeat(Step::Subtract, subtractions);
    calculator.repeat(Step::SubtractFloat, subtractions);
    Some((calculator.sum(newest, oldest.negated()), calculator.t_states))
}
