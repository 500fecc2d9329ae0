//! The operations on two small integers that are not negative, which is most of what a Spectrum's programs ask.
//!
//! Each gives what the whole operation would, or else spends nothing and gives `None`. A caller can so keep the rest
//! out of its way.

use zx_model::Family;

use crate::arithmetic::VERDICTS;
use crate::time::Step;
use crate::{Calculator, Comparison, Number};

/// As [`VERDICTS`], with the time of the subtraction too. By family, comparison, the order of the operands (less, equal,
/// greater), and whether the lesser is zero.
static NATURAL_VERDICTS: [[[[u32; 2]; 3]; 6]; 3] = {
    let mut all = [[[[0; 2]; 3]; 6]; 3];
    let mut index = 0;
    while index < 3 * 6 * 3 * 2 {
        let family = Family::ALL[index / 36];
        let how = index / 6 % 6;
        let order = index / 2 % 3;
        let has_zero = index % 2;
        let is_swapped = how == Comparison::Less as usize || how == Comparison::GreaterOrEqual as usize;
        let sign = if order == 1 { 2 } else { ((order == 0) != is_swapped) as usize };
        let mut this = Calculator::new(family);
        // A negative difference has the greater operand taken away.
        this.spend_on_natural_difference(Number::truth(family, has_zero == 0 || sign == 1));
        all[family as usize][how][order][has_zero] = VERDICTS[family as usize][how][sign] + 2 * this.t_states as u32;
        index += 1;
    }
    all
};

impl Calculator {
    #[inline(always)]
    fn are_natural(&self, a: Number, b: Number) -> bool {
        !self.family.is_zx81() && Number::both_natural(a, b)
    }

    /// The fast path of [`Self::add`].
    #[inline(always)]
    pub fn add_naturals(&mut self, a: Number, b: Number) -> Option<Number> {
        let sum = self.are_natural(a, b).then(|| a.natural_sum(b))??;
        self.spend(Step::AddSmall);
        Some(sum)
    }

    /// The fast path of [`Self::subtract`].
    #[inline(always)]
    pub fn subtract_naturals(&mut self, a: Number, b: Number) -> Option<Number> {
        self.are_natural(a, b).then(|| {
            self.spend_on_natural_difference(b);
            a.natural_difference(b)
        })
    }

    /// The fast path of [`Self::compare`].
    #[inline(always)]
    pub fn compare_naturals(&mut self, how: Comparison, a: Number, b: Number) -> Option<bool> {
        self.are_natural(a, b).then(|| {
            let a = a.raised_word();
            let b = b.raised_word();
            let [less, equal, greater] = &NATURAL_VERDICTS[self.family as usize][how as usize];
            let verdict = if a < b {
                less[usize::from(a == 0)]
            } else if a > b {
                greater[usize::from(b == 0)]
            } else {
                equal[usize::from(b == 0)]
            };
            self.spend_t_states((verdict >> 1).into());
            verdict & 1 != 0
        })
    }
}
