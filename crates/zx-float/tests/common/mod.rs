//! Operations written as text: a name, then operands. A number is ten hex digits.

use zx_float::{Calculator, Comparison, Constant, Fault, Number};

fn parse(hex: &str) -> Number {
    let [_, _, _, bytes @ ..] = u64::from_str_radix(hex, 16).expect("a number in hex").to_be_bytes();
    Number::from_bytes(bytes)
}

fn hex(number: Number) -> String {
    number.to_bytes().iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Does an operation such as `add 8100000000 0000010000`. Several results are joined by commas.
pub fn perform(calculator: &mut Calculator, operation: &str) -> String {
    let words: Vec<&str> = operation.split(' ').collect();
    match dispatch(calculator, words[0], &words[1..]) {
        Ok(result) => result,
        Err(Fault::TooBig) => "too_big".into(),
        Err(Fault::InvalidArgument) => "invalid".into(),
    }
}

fn dispatch(calculator: &mut Calculator, name: &str, operands: &[&str]) -> Result<String, Fault> {
    let a = || parse(operands[0]);
    let b = || parse(operands[1]);
    Ok(match name {
        "add" => hex(calculator.add(a(), b())?),
        "subtract" => hex(calculator.subtract(a(), b())?),
        "multiply" => hex(calculator.multiply(a(), b())?),
        "divide" => hex(calculator.divide(a(), b())?),
        "power" => hex(calculator.power(a(), b())?),
        "eq" => calculator.compare(Comparison::Equal, a(), b())?.to_string(),
        "ne" => calculator.compare(Comparison::NotEqual, a(), b())?.to_string(),
        "lt" => calculator.compare(Comparison::Less, a(), b())?.to_string(),
        "le" => calculator.compare(Comparison::LessOrEqual, a(), b())?.to_string(),
        "gt" => calculator.compare(Comparison::Greater, a(), b())?.to_string(),
        "ge" => calculator.compare(Comparison::GreaterOrEqual, a(), b())?.to_string(),
        "negate" => hex(calculator.negate(a())),
        "abs" => hex(calculator.abs(a())),
        "sgn" => hex(calculator.sgn(a())),
        "truncate" => hex(calculator.truncate(a())),
        "restack" => hex(calculator.restack(a())),
        "int" => hex(calculator.int(a())?),
        "sqr" => hex(calculator.sqr(a())?),
        "exp" => hex(calculator.exp(a())?),
        "ln" => hex(calculator.ln(a())?),
        "sin" => hex(calculator.sin(a())?),
        "cos" => hex(calculator.cos(a())?),
        "tan" => hex(calculator.tan(a())?),
        "asn" => hex(calculator.asn(a())?),
        "acs" => hex(calculator.acs(a())?),
        "atn" => hex(calculator.atn(a())?),
        "zero" => hex(calculator.constant(Constant::Zero)),
        "one" => hex(calculator.constant(Constant::One)),
        "half" => hex(calculator.constant(Constant::Half)),
        "half_pi" => hex(calculator.constant(Constant::HalfPi)),
        "ten" => hex(calculator.constant(Constant::Ten)),
        "pi" => hex(calculator.pi()),
        "integer" => hex(calculator.integer(operands[0].parse().expect("a word"))),
        "read" => hex(calculator.read_decimal(operands[0].as_bytes())?),
        "scale" => hex(calculator.scale_by_ten(a(), operands[1].parse().expect("a signed byte"))?),
        "series" => hex(calculator.series(a(), &operands[1..].iter().copied().map(parse).collect::<Vec<_>>())?),
        "round" => match calculator.round_to_u16(a())? {
            Some((magnitude, negative)) => format!("{}{magnitude}", if negative { "-" } else { "" }),
            None => "none".into(),
        },
        "random" => {
            let (seed, value) = calculator.random(operands[0].parse().expect("a word"));
            format!("{seed},{}", hex(value))
        }
        "modulo" => {
            let (remainder, quotient) = calculator.modulo(a(), b())?;
            format!("{},{}", hex(remainder), hex(quotient))
        }
        "reduce_angle" => {
            let (angle, flag) = calculator.reduce_angle(a())?;
            format!("{},{flag}", hex(angle))
        }
        "print" => {
            let printed = calculator.print(a())?;
            let stray = printed.left_on_stack().map(|stray| format!(",{}", hex(stray)));
            format!("{}{}", printed.text().escape_ascii(), stray.unwrap_or_default())
        }
        _ => panic!("no operation is called {name}"),
    })
}
