//! The calculator's literals, which follow an RST 28h.

use zx_model::Family;

/// The literals from 0, as the Spectrum numbers them.
const NAMES: &str = "jump if true,exchange,delete,subtract,multiply,divide,power,OR,AND,<=,>=,<>,>,<,=,add,string AND,\
    string <=,string >=,string <>,string >,string <,string =,join strings,VAL$,USR of a string,read a stream,negate,\
    CODE,VAL,LEN,SIN,COS,TAN,ASN,ACS,ATN,LN,EXP,INT,SQR,SGN,ABS,PEEK,IN,USR,STR$,CHR$,NOT,duplicate,modulo,jump,\
    stack a number,count down and jump,< 0,> 0,end of the calculation,reduce an angle,truncate,the operation in B,\
    scale by ten,restack";
const CONSTANTS: [&str; 5] = ["0", "1", "1/2", "PI/2", "10"];
const END: u8 = 0x38;

pub struct Literal {
    /// As the Spectrum numbers it.
    code: u8,
    /// With its operands.
    pub length: usize,
}

impl Literal {
    /// The literal with which `bytes` begin, if there is one and it is whole.
    pub fn read(family: Family, bytes: &[u8]) -> Option<Literal> {
        let code = match *bytes.first()? {
            // The ZX81 lacks three before its negation, and IN.
            code @ 0x18..0x29 if family.is_zx81() => code + 3,
            code @ 0x29..0x7C if family.is_zx81() => code + 4,
            code => code,
        };
        let (mut length, numbers) = match code {
            0x00 | 0x33 | 0x35 => (2, 0),
            0x34 => (1, 1),
            0x80..0xA0 => (1, code & 31),
            0x3E..0x80 | 0xA5..0xC0 => return None,
            _ => (1, 0),
        };
        for _ in 0..numbers {
            // The top two bits count the bytes of the mantissa, and if the rest are 0 then an exponent follows.
            let first = bytes.get(length)?;
            length += 2 + usize::from(first >> 6) + usize::from(first & 0x3F == 0);
        }
        (length <= bytes.len()).then_some(Literal { code, length })
    }

    pub fn is_end(&self) -> bool {
        self.code == END
    }

    pub fn describe(&self) -> String {
        let low = self.code & 31;
        match self.code {
            ..0x80 => NAMES.split(',').nth(self.code.into()).unwrap_or_default().into(),
            0x80..0xA0 => format!("series of {low} terms"),
            0xA0..0xC0 => format!("stack {}", CONSTANTS[usize::from(low)]),
            0xC0..0xE0 => format!("store in memory {low}"),
            0xE0.. => format!("fetch memory {low}"),
        }
    }
}
