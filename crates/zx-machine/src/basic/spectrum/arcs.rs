//! CIRCLE and DRAW with an angle: chords, each turned from the last, with every rounding that the ROM makes.

use zx_float::{Calculator, Constant, Number};

use super::screen::Screen;
use crate::basic::cost::Cost;
use crate::memory::{BasicMemory, sv};
use crate::report::Flow;

type Pair = (Number, Number);

/// How a curve is cut into chords.
struct Turn {
    chords: u8,
    angle: Number,
    sin: Number,
    cos: Number,
    half_sin: Number,
}

/// The ROM judges sizes by the exponent alone: 0x81 is 1 and 0x80 a half. A small integer's is 0.
fn exponent(number: Number) -> u8 {
    number.to_bytes()[0]
}

fn with_exponent(number: Number, exponent: u8) -> Number {
    let [_, a, b, c, d] = number.to_bytes();
    Number::from_bytes([exponent, a, b, c, d])
}

fn cut(c: &mut Calculator, size: Number, whole_angle: Number) -> Flow<Turn> {
    let root = c.sqr(size)?;
    let per_chord = c.divide(with_exponent(Number::ZERO, 0x82), root)?;
    let count = c.divide(whole_angle, per_chord)?;
    let count = c.abs(count);
    let count = c.round_to_u16(count)?.map_or(u16::MAX, |(count, _)| count);
    let chords = (count.min(248) as u8 & !3) + 4;
    let count = c.integer(chords.into());
    let angle = c.divide(whole_angle, count)?;
    let sin = c.sin(angle)?;
    let half_sin = halved(c, angle).and_then(|half| Ok(c.sin(half)?))?;
    let square = c.multiply(half_sin, half_sin)?;
    let twice = c.add(square, square)?;
    let one = c.constant(Constant::One);
    let cos = c.subtract(twice, one)?;
    Ok(Turn { chords, angle, sin, cos: c.negate(cos), half_sin })
}

fn halved(c: &mut Calculator, number: Number) -> Flow<Number> {
    let half = c.constant(Constant::Half);
    Ok(c.multiply(number, half)?)
}

#[inline(always)]
fn products(c: &mut Calculator, first: Pair, second: Pair) -> Flow<Pair> {
    Ok((c.multiply(first.0, first.1)?, c.multiply(second.0, second.1)?))
}

fn sum_of_sizes(c: &mut Calculator, (x, y): Pair) -> Flow<Number> {
    let (x, y) = (c.abs(x), c.abs(y));
    Ok(c.add(x, y)?)
}

#[inline(always)]
fn rotate(c: &mut Calculator, (x, y): Pair, turn: &Turn) -> Flow<Pair> {
    let across = products(c, (x, turn.cos), (y, turn.sin))?;
    let up = products(c, (x, turn.sin), (y, turn.cos))?;
    Ok((c.subtract(across.0, across.1)?, c.add(up.0, up.1)?))
}

/// The first chord of an arc, unless a straight line will do.
fn first_chord(c: &mut Calculator, (x, y): Pair, angle: Number) -> Flow<Option<(Pair, Turn)>> {
    let half_sin = halved(c, angle).and_then(|half| Ok(c.sin(half)?))?;
    if half_sin.is_zero() {
        return Ok(None);
    }
    let size = sum_of_sizes(c, (x, y)).and_then(|sum| Ok(c.divide(sum, half_sin)?))?;
    let size = c.abs(size);
    let size = c.restack(size);
    if exponent(size) < 0x81 {
        return Ok(None);
    }
    let turn = cut(c, size, angle)?;
    let scale = c.divide(turn.half_sin, half_sin)?;
    let (x, y) = products(c, (x, scale), (y, scale))?;
    let lean = c.subtract(angle, turn.angle)?;
    let lean = halved(c, lean)?;
    let sin = c.sin(lean)?;
    let cos = c.cos(lean)?;
    let across = products(c, (y, sin), (cos, x))?;
    let up = products(c, (y, cos), (x, sin))?;
    let chord = (c.add(across.0, across.1)?, c.subtract(up.0, up.1)?);
    Ok((exponent(sum_of_sizes(c, (chord.1, chord.0))?) >= 0x81).then_some((chord, turn)))
}

impl Screen<'_> {
    /// CD-PRMS1 (247D). Returns the count of chords for the size on the stack and the angle in the sixth memory, and
    /// leaves the rest in the others.
    pub fn cut_for_code(&mut self) -> Flow<u8> {
        let size = self.workspace().pop();
        let memories = self.memory.word(sv::MEM);
        self.workspace().push(size);
        let angle = self.memory.number(memories.wrapping_add(25));
        let turn = self.meter.calculate(|c| cut(c, size, angle))?;
        for (index, value) in [(0, turn.angle), (1, turn.half_sin), (3, turn.cos), (4, turn.sin)] {
            self.memory.set_number(memories.wrapping_add(5 * index), value);
        }
        Ok(turn.chords)
    }

    /// CIRCLE (2320). With `left`, it finishes a circle that lacks only that many chords and the closing one.
    pub fn circle(&mut self, left: Option<u8>) -> Flow {
        let radius = self.workspace().pop();
        let y = self.workspace().pop();
        let x = self.workspace().pop();
        let plan = self.meter.calculate(|c| -> Flow<_> {
            let radius = c.abs(radius);
            let radius = c.restack(radius);
            if exponent(radius) < 0x81 {
                return Ok(None);
            }
            let full_turn = with_exponent(c.constant(Constant::HalfPi), 0x83);
            let turn = cut(c, radius, full_turn)?;
            let half_chord = c.multiply(radius, turn.half_sin)?;
            if exponent(half_chord) < 0x80 {
                return Ok(None);
            }
            let start = (c.add(x, radius)?, c.subtract(y, half_chord)?);
            Ok(Some((start, with_exponent(half_chord, exponent(half_chord).wrapping_add(1)), turn)))
        })?;
        let Some((start, chord, turn)) = plan else { return self.plot_numbers(x, y) };
        self.workspace().push(start.1);
        self.workspace().push(start.0);
        let coordinates = [self.workspace().pop_byte()?, self.workspace().pop_byte()?];
        if left.is_none() {
            self.memory.write(sv::COORDS, &coordinates);
        }
        self.draw_chords(start, start, (Number::ZERO, chord), &turn, left.unwrap_or(u8::MAX))
    }

    /// DR-3-PRMS (238D).
    pub fn draw_arc(&mut self) -> Flow {
        let angle = self.workspace().pop();
        let y = self.workspace().pop();
        let x = self.workspace().pop();
        match self.meter.calculate(|c| first_chord(c, (x, y), angle))? {
            None => self.draw_numbers(x, y)?,
            Some((chord, turn)) => {
                let start = self.last_point();
                let end = self.meter.calculate(|c| -> Flow<_> { Ok((c.add(x, start.0)?, c.add(y, start.1)?)) })?;
                self.draw_chords(start, end, chord, &turn, u8::MAX)?;
            }
        }
        self.use_permanent_colours();
        Ok(())
    }

    /// The same where all has been drawn but some chords and the last, which goes to `end`.
    pub fn finish_arc(&mut self, left: u8, end: Pair) -> Flow {
        let angle = self.workspace().pop();
        let y = self.workspace().pop();
        let x = self.workspace().pop();
        let Some((chord, turn)) = self.meter.calculate(|c| first_chord(c, (x, y), angle))? else { return Ok(()) };
        let start = self.meter.calculate(|c| -> Flow<_> { Ok([c.subtract(end.0, x)?, c.subtract(end.1, y)?]) })?;
        let across = self.workspace().round(start[0])?.0;
        let up = self.workspace().round(start[1])?.0;
        let start = self.meter.calculate(|c| (c.integer(across), c.integer(up)));
        self.draw_chords(start, end, chord, &turn, left)
    }

    #[inline(always)]
    fn last_point(&mut self) -> Pair {
        let [x, y] = self.memory.word(sv::COORDS).to_le_bytes();
        self.meter.calculate(|c| (c.integer(x.into()), c.integer(y.into())))
    }

    /// Of the chords before the last, at most the final `left` are drawn.
    fn draw_chords(&mut self, mut at: Pair, end: Pair, mut chord: Pair, turn: &Turn, left: u8) -> Flow {
        for done in 0..turn.chords - 1 {
            if done > 0 {
                chord = self.meter.calculate(|c| rotate(c, chord, turn))?;
            }
            at = self.meter.calculate(|c| -> Flow<_> { Ok((c.add(at.0, chord.0)?, c.add(at.1, chord.1)?)) })?;
            if turn.chords - 1 - done <= left {
                self.draw_to(at)?;
            }
        }
        self.draw_to(end)
    }

    fn draw_to(&mut self, to: Pair) -> Flow {
        let from = self.last_point();
        let (x, y) =
            self.meter.calculate(|c| -> Flow<_> { Ok((c.subtract(to.0, from.0)?, c.subtract(to.1, from.1)?)) })?;
        self.meter.charge(Cost::ArcStep);
        self.draw_numbers(x, y)
    }
}
