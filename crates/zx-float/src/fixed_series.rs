//! The series generator in fixed point, for the ROMs' own coefficients and an argument from -1 to 1.
//!
//! Each coefficient is several times the one before. So what a round adds to its coefficient is under half of it, and
//! the term has the coefficient's sign, its last place, and its exponent give or take one.

use std::hint::{cold_path, select_unpredictable};

use zx_model::Family;

use crate::fixed::{Fixed, SUM_TIMES, SumTimes, require, round_by};
use crate::time::Step;
use crate::{Calculator, Number, series};

/// Each round moves the point so that this is the highest bit of the coefficient of the round before.
const TOP: u8 = 52;
/// That coefficient's lowest bit.
const LAST_PLACE: u8 = TOP - 31;
const MOST_ROUNDS: usize = 12;

pub(crate) static EXP: Plan = Plan::new(&series::EXP);
pub(crate) static LN: Plan = Plan::new(&series::LN);
pub(crate) static SIN: Plan = Plan::new(&series::SIN);
pub(crate) static ATN: Plan = Plan::new(&series::ATN);

/// All that the coefficients alone decide.
pub(crate) struct Plan {
    /// The first round works on zeros, and leaves this magnitude.
    first: u64,
    /// The rounds after the first, for a positive argument and for a negative one.
    rounds: [[Round; MOST_ROUNDS]; 2],
    length: usize,
    /// The point that makes [`TOP`] the highest bit of the last coefficient.
    point: i32,
    /// By family and by whether the argument is negative: the time that needs no counting.
    t_states: [[u64; 2]; 3],
}

/// A term is kept as a count of its coefficient's last places, and a *rank*: 0, 1 or 2 as that has 31, 32 or 33 bits.
#[derive(Clone, Copy)]
struct Round {
    /// Turns the count of the term before last into minus its value.
    older_factor: i64,
    /// The highest bit of that value, at rank 0.
    older_top: u8,
    /// Half its last place, likewise.
    older_half: i64,
    /// This coefficient's lowest bit.
    last_place: u8,
    /// All ones if negative.
    product_sign: i64,
    sign: i64,
    /// The coefficient and half its last place. A negative one is a place lower, so that the total's complement,
    /// rounded down, is the magnitude of the term.
    addend: i64,
    /// What rounds the count after a carry: halves go upwards, and so towards zero if negative.
    carry_addend: u64,
    /// Whether the coefficient is near enough to a power of two for the term to reach that. If not, a carry gives up.
    may_carry: bool,
}

const fn sign(constant: Number) -> i64 {
    constant.mantissa() as i32 as i64 >> 31
}

impl Round {
    /// For any `index` but 0.
    const fn new(constants: &[Number], index: usize, argument_sign: i64) -> Round {
        let last = constants[index - 1];
        let constant = constants[index];
        let (older_factor, older_top) = if index == 1 {
            // Zero, at a place that leaves it negligible.
            (0, 0)
        } else {
            let older = constants[index - 2];
            let fall = last.exponent() - older.exponent();
            (-(sign(older) | 1) << (LAST_PLACE - fall), TOP - 1 - fall)
        };
        let last_place = LAST_PLACE + (constant.exponent() - last.exponent());
        let product_sign = sign(last) ^ argument_sign;
        let sign = sign(constant);
        let addend = ((constant.magnitude() as i64 ^ sign) << last_place) + (1 << (last_place - 1));
        let older_half = 1 << older_top >> 32;
        let most_added = (5 * last.magnitude() as u64 / 2) >> (last_place - LAST_PLACE);
        Round {
            older_factor,
            older_top,
            older_half,
            last_place,
            product_sign,
            sign,
            addend,
            carry_addend: (sign + 1) as u64,
            may_carry: constant.magnitude() as u64 + most_added > u32::MAX as u64,
        }
    }
}

impl Plan {
    const fn new(constants: &[Number]) -> Plan {
        let length = constants.len() - 1;
        let mut rounds = [[Round::new(constants, 1, 0); MOST_ROUNDS]; 2];
        let mut index = 0;
        while index < length {
            rounds[0][index] = Round::new(constants, index + 1, 0);
            rounds[1][index] = Round::new(constants, index + 1, -1);
            index += 1;
        }
        let mut t_states = [[0; 2]; 3];
        let mut index = 0;
        while index < 3 * 2 {
            let family = Family::ALL[index / 2];
            t_states[family as usize][index % 2] = known_time(family, constants, index as u32 % 2);
            index += 1;
        }
        let point = TOP as i32 + 0x81 - constants[length].exponent() as i32;
        Plan { first: constants[0].magnitude() as u64, rounds, length, point, t_states }
    }
}

/// The time of the rounds, less what [`run`] counts. `negative` is 1 for a negative argument.
const fn known_time(family: Family, constants: &[Number], negative: u32) -> u64 {
    let mut this = Calculator::new(family);
    this.spend(Step::Series);
    // The first round multiplies zero, subtracts zero, and adds its coefficient to zero.
    this.repeat(Step::RestackZero, 2);
    this.spend(Step::MultiplyZero);
    this.spend(if family.is_zx81() { Step::SubtractZero } else { Step::Subtract });
    this.spend(Step::AddSmall);
    this.spend(Step::AddZero);
    let mut index = 0;
    let mut counted = Calculator::new(family);
    while index < constants.len() {
        let negatives = constants[index].mantissa() >> 31;
        this.spend(Step::SeriesTerm);
        this.repeat(Step::AddNegativeOperand, negatives);
        this.repeat(Step::AddNegativeSum, negatives);
        if index > 0 {
            let negative_product = constants[index - 1].mantissa() >> 31 ^ negative;
            this.spend(Step::Multiply);
            this.repeat(Step::AddAlignBit, (constants[index].exponent() - constants[index - 1].exponent()) as u32);
            if index == 1 {
                // The second round subtracts zero, which is counted as a negligible operand.
                this.spend_on_subtracting_zero(negative_product);
                counted.spend(Step::AddNegligible);
                counted.repeat(Step::AddNegativeSum, negative_product);
            } else {
                this.spend(Step::Subtract);
                this.spend(Step::SubtractFloat);
                this.repeat(Step::AddNegativeOperand, negative_product + (!constants[index - 2].mantissa() >> 31));
            }
        }
        index += 1;
    }
    this.t_states - counted.t_states
}

/// The costs that a round looks up.
struct Tables {
    sum: SumTimes,
    /// The time of aligning a difference with the coefficient of the round before, which wraps if negative.
    aligning: [u64; 64],
    /// By twice a term's rank, plus 1 if its product needs no normalising: the time of normalising both, and of the
    /// term's 33rd bit as a multiplier.
    normalising: [u64; 8],
    negative_difference: u64,
}

static TABLES: [Tables; 3] = [Tables::new(Family::Zx81), Tables::new(Family::Spectrum), Tables::new(Family::Ts2068)];

impl Tables {
    const fn new(family: Family) -> Tables {
        let shift = Step::NormaliseBit.cost(family);
        let set_bit = Step::MultiplySetBit.cost(family);
        let carry = Step::AddCarry.cost(family) + set_bit;
        let mut tables = Tables {
            sum: SUM_TIMES[family as usize],
            aligning: [0; 64],
            normalising: [2 * shift, shift, shift, 0, carry + shift, carry, 0, 0],
            negative_difference: Step::AddNegativeSum.cost(family) + Step::AddNegativeOperand.cost(family),
        };
        let mut top = 0;
        while top < 62 {
            let shifting = (TOP as i64 - top as i64) * Step::AddAlignBit.cost(family) as i64;
            tables.aligning[top] = (Step::Add.cost(family) + Step::AddAlign.cost(family)).wrapping_add_signed(shifting);
            top += 1;
        }
        tables
    }
}

impl Calculator {
    /// As [`Self::series`]. The point of `a` is 60, and that of the result is 60 or 61.
    #[inline(always)]
    pub(crate) fn fixed_series(&mut self, a: Fixed, plan: &Plan) -> Option<Fixed> {
        // A smaller argument would push products off the low end.
        require(a.top >= a.point - 18)?;
        let doubled = self.twice(a);
        let family = self.family as usize;
        let side = a.negatives() as usize;
        let rounds = &plan.rounds[side][..plan.length];
        let mut counts = [0; MOST_ROUNDS];
        let (count, t_states) =
            run(&TABLES[family], rounds, plan.first, doubled.magnitude() << 2, doubled.top as u8, &mut counts);
        require(count != 0)?;
        self.spend_t_states(plan.t_states[family][side] + t_states);
        // Two at a time, since the host may have no instruction for it.
        let pairs = counts[..plan.length.next_multiple_of(2)].chunks_exact(2);
        let set_bits = pairs.map(|pair| (pair[0] << 32 | u64::from(pair[1] as u32)).count_ones());
        self.repeat(Step::MultiplySetBit, set_bits.sum());

        // Every series ends with a positive coefficient.
        let term = |count: u64, factor: i64, top: u8| Fixed {
            value: count as i64 * factor,
            sign: factor >> 63,
            top: i32::from(top) + (count >> 31) as i32,
            point: plan.point,
        };
        let newest = term(count, 1 << LAST_PLACE, TOP - 1);
        self.repeat(Step::NormaliseBit, (count >> 31 == 0).into());
        self.repeat(Step::AddCarry, (count >> 32) as u32);
        let last = plan.rounds[0][plan.length - 1];
        let fall = last.last_place - LAST_PLACE;
        let oldest = term(counts[plan.length - 2], last.older_factor >> fall, last.older_top - fall);
        self.spend(Step::Subtract);
        self.spend(Step::SubtractFloat);
        Some(self.fixed_sum(newest, oldest)?.with_point(plan.point + 60 - i32::from(TOP)))
    }
}

/// Gives the count of the last term, or 0 to give up, and the time. The counts before it go in `counts`. The point of
/// `doubled` is 62, but its top is given for 60. One short loop suits the processor better than unrolled copies do.
#[inline(never)]
fn run(
    tables: &Tables,
    rounds: &[Round],
    mut count: u64,
    doubled: u64,
    doubled_top: u8,
    counts: &mut [u64; MOST_ROUNDS],
) -> (u64, u64) {
    let top_at_rank_0 = usize::from(doubled_top + TOP - 1 - 60);
    let half_at_rank_0 = 1i64 << (top_at_rank_0 - 32);
    let mut older = 0u64;
    let mut t_states = 0u64;
    // Each step waits for the last, so both outcomes of a choice are worked out while it is being made.
    for (round, kept) in rounds.iter().zip(counts) {
        *kept = count;
        let rank = (count >> 31) as usize;
        let older_rank = (older >> 31) as usize;
        // The bits that the product drops lie below the half that is added, so they cannot change its rounding.
        let size = ((u128::from(count << (LAST_PLACE + 2)) * u128::from(doubled)) >> 64) as i64;
        let short_half = half_at_rank_0 << rank;
        let is_long = size >= short_half << 33;
        let product = select_unpredictable(is_long, round_by(2 * short_half, size), round_by(short_half, size));

        let older_half = round.older_half << older_rank;
        let half = select_unpredictable(is_long, 2 * short_half, short_half).max(older_half);
        let raised = (product ^ round.product_sign) + (older as i64 * round.older_factor - round.product_sign) + half;
        let difference = raised & (-2 * half);
        debug_assert!(half < 1 << (round.last_place - 1) && difference.abs() < (round.addend / 2).abs());

        // After a carry the difference is rounded a place higher. The rounding to the coefficient is higher still,
        // and clears the bits for all three.
        let carried = (raised + (half << 33)) as u64 >= (half << 34) as u64;
        let total = raised + round.addend;
        let total = select_unpredictable(carried, total + 2 * half, total);
        older = count;
        count = (total ^ round.sign) as u64 >> round.last_place;
        let is_over = count > u32::MAX.into();
        if round.may_carry {
            count = select_unpredictable(is_over, (count + round.carry_addend) & !1, count);
        } else if is_over {
            cold_path();
            return (0, 0);
        }

        // The product may have rounded up to a power of two, or the difference be negligible beside the coefficient.
        let distance = select_unpredictable(difference < 0, -difference, difference) as u64;
        if (product ^ size > size) | (distance < 1 << 30) {
            cold_path();
            return (0, 0);
        }
        let product_top = top_at_rank_0 + rank + usize::from(is_long);
        let older_top = usize::from(round.older_top) + older_rank;
        let difference_top = distance.ilog2() as usize;
        t_states = t_states
            .wrapping_add(tables.normalising[(2 * rank + usize::from(is_long)) % 8])
            .wrapping_add(tables.sum.aligning[product_top.wrapping_sub(older_top) % 256])
            .wrapping_add(tables.sum.normalising[product_top.max(older_top).wrapping_sub(difference_top) % 256])
            .wrapping_add(tables.aligning[difference_top])
            .wrapping_add(select_unpredictable(difference < 0, tables.negative_difference, 0));
    }
    (count, t_states)
}
