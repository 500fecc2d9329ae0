//! Other spellings of instructions, and sjasmplus's "fake" ones, each of which stands for several.

use super::operand::Argument;
use crate::table::Operand::{self, Indexed, Indirect, Name};

pub type Step<'t> = (&'static str, Vec<Argument<'t>>);

fn halves(pair: &str) -> Option<[Argument<'static>; 2]> {
    let halves = match pair {
        "bc" => ["b", "c"],
        "de" => ["d", "e"],
        "hl" => ["h", "l"],
        "ix" => ["ixh", "ixl"],
        "iy" => ["iyh", "iyl"],
        _ => return None,
    };
    Some(halves.map(register))
}

fn register(name: &'static str) -> Argument<'static> {
    Argument::of(Name(name))
}

/// The instructions that are meant by one that the Z80 lacks.
pub fn expand<'t>(mnemonic: &'static str, arguments: &[Argument<'t>]) -> Option<Vec<Step<'t>>> {
    let shapes = Vec::from_iter(arguments.iter().map(|argument| argument.shape));
    let one = |mnemonic, arguments: &[Argument<'t>]| Some(vec![(mnemonic, arguments.to_vec())]);
    let each = |count: usize| Some(arguments.chunks(count).map(|chunk| (mnemonic, chunk.to_vec())).collect());
    match (mnemonic, &shapes[..]) {
        ("exa", []) | ("ex", [Name("af")] | [Name("af"), Name("af")]) => one("ex", &[register("af"), register("af'")]),
        ("exd", []) | ("ex", [Name("hl"), Name("de")]) => one("ex", &[register("de"), register("hl")]),
        ("ex", [Name(_), Indirect("sp")]) => one("ex", &[arguments[1], arguments[0]]),
        ("jp", &[Name(pair)]) => one("jp", &[Argument::of(Indirect(pair))]),
        ("in", [Indirect("c")]) => one("in", &[register("f"), arguments[0]]),
        ("add" | "adc" | "sbc", [_]) => one(mnemonic, &[register("a"), arguments[0]]),
        ("sub" | "and" | "xor" | "or" | "cp", [Name("a"), _]) => one(mnemonic, &arguments[1..]),
        ("neg" | "cpl", [Name("a")]) => one(mnemonic, &[]),
        ("sub", [Name("hl"), Name(_)]) => Some(vec![("or", vec![register("a")]), ("sbc", arguments.to_vec())]),
        ("push" | "pop" | "inc" | "dec", [_, _, ..]) => each(1),
        ("ld" | "add" | "adc" | "sbc", [_, _, _, _, ..]) => each(2),
        ("ld", [_, _]) => load_pair(arguments[0], arguments[1]),
        ("ldi" | "ldd", [_, _]) => load_and_step(mnemonic == "ldi", arguments[0], arguments[1]),
        ("sla", [Name("hl")]) => one("add", &[register("hl"), register("hl")]),
        ("rl" | "sla" | "sll", &[Name(pair @ ("bc" | "de" | "hl"))]) => {
            halves(pair).map(|[high, low]| vec![(mnemonic, vec![low]), ("rl", vec![high])])
        }
        ("rr" | "sra" | "srl", &[Name(pair @ ("bc" | "de" | "hl"))]) => {
            halves(pair).map(|[high, low]| vec![(mnemonic, vec![high]), ("rr", vec![low])])
        }
        _ => None,
    }
}

fn load_pair<'t>(to: Argument<'t>, from: Argument<'t>) -> Option<Vec<Step<'t>>> {
    let load = |to, from| ("ld", vec![to, from]);
    let next = |indexed: Argument<'t>| Argument { value: indexed.value.map(|value| value.wrapping_add(1)), ..indexed };
    let [to, from] = [to, from].map(|argument| match argument.shape {
        Indirect(index @ ("ix" | "iy")) => Argument { shape: Indexed(index), ..argument },
        _ => argument,
    });
    match (to.shape, from.shape) {
        // H and L cannot be named in an instruction with the half of an index register.
        (Name(a @ ("hl" | "ix" | "iy")), Name(b @ ("hl" | "ix" | "iy"))) if a != b => {
            Some(vec![("push", vec![from]), ("pop", vec![to])])
        }
        (Name(to), Name(from)) => {
            Some(halves(to)?.into_iter().zip(halves(from)?).map(|(to, from)| load(to, from)).collect())
        }
        (Name(pair), Indexed(_)) => halves(pair).map(|[high, low]| vec![load(low, from), load(high, next(from))]),
        (Indexed(_), Name(pair)) => halves(pair).map(|[high, low]| vec![load(to, low), load(next(to), high)]),
        (Indirect("hl"), _) | (_, Indirect("hl")) => {
            let mut steps = load_in_halves(to, from)?;
            steps.push(("dec", vec![register("hl")]));
            Some(steps)
        }
        _ => None,
    }
}

/// Moves a pair to or from memory, and leaves the register that holds the address at the second byte.
fn load_in_halves<'t>(to: Argument<'t>, from: Argument<'t>) -> Option<Vec<Step<'t>>> {
    let (pair, pointer) = match (to.shape, from.shape) {
        (Name(pair), Indirect(pointer) | Indexed(pointer)) | (Indirect(pointer) | Indexed(pointer), Name(pair)) => {
            (pair, pointer)
        }
        _ => return None,
    };
    let load = |half| ("ld", if to.shape == Name(pair) { vec![half, from] } else { vec![to, half] });
    let [high, low] = halves(pair).filter(|_| pair != pointer)?;
    Some(vec![load(low), ("inc", vec![register(pointer)]), load(high)])
}

/// A load, after which the register that held the address goes up or down.
fn load_and_step<'t>(is_up: bool, to: Argument<'t>, from: Argument<'t>) -> Option<Vec<Step<'t>>> {
    let pointer = |shape: Operand| if let Indirect(pair) | Indexed(pair) = shape { Some(pair) } else { None };
    let pointer = register(pointer(to.shape).or(pointer(from.shape))?);
    let mut steps = load_in_halves(to, from).filter(|_| is_up).unwrap_or_else(|| vec![("ld", vec![to, from])]);
    steps.push((if is_up { "inc" } else { "dec" }, vec![pointer]));
    Some(steps)
}
