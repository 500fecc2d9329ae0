//! What each operation costs, in T-states of the ROM's code. Arithmetic prices itself, in `zx-float`.

use std::ops::Index;

use zx_model::Model;

macro_rules! costs {
    ($($name:ident $zx81:literal $spectrum:literal $ts2068:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Cost { $($name,)* }

        const TABLE: &[[u32; 3]] = &[$([$zx81, $spectrum, $ts2068],)*];
    };
}

// The columns are the ZX81, the Spectrum and the TS2068.
costs! {
    // Time over work, in thousandths: see `clock`.
    Stretch 3950 1045 1050,

    // Finding the next statement.
    Statement 650 760 850,
    Line 0 290 330,
    Blank 80 150 160,
    EmptyStatement 0 330 330,
    Jump 150 250 290,
    LinePassed 330 330 330,
    StatementPassed 0 200 200,
    BytePassed 0 135 135,

    // Finding a variable, for each one passed.
    NumberPassed 300 300 300,
    NamePassed 30 30 30,
    StringPassed 270 270 270,

    // Operands.
    Literal 1100 1900 2000,
    Digit 110 32 32,
    Default 800 800 800,
    Text 800 1100 1100,
    TextByte 110 100 100,
    Variable 1700 2300 2400,
    NameByte 420 480 490,
    StringVariable 1800 2400 2500,
    Array 1900 2500 2600,
    Subscript 2300 2300 2400,
    Slice 700 800 800,
    Index 1300 1300 1400,
    Bracket 650 1200 1200,

    // Operators, which the Spectrum finds by searching a table.
    Negate 800 1500 1600,
    Add 900 600 600,
    Subtract 900 650 650,
    Multiply 900 700 700,
    Divide 900 750 750,
    Power 900 800 800,
    Compare 900 950 950,
    Logic 1200 1500 1500,
    Not 1300 2100 2200,

    // Functions.
    Function 900 1700 1800,
    StringFunction 1400 2200 2300,
    Rnd 400 900 1000,
    Pi 400 900 1000,
    Inkey 1500 2000 2100,
    Peek 1100 1900 2000,
    Coordinates 0 2500 2600,
    GlyphTried 0 130 130,
    Val 3000 3500 3600,
    ValByte 700 900 900,
    Str 1500 3500 3600,
    Chr 1700 2500 2600,
    Fn 0 2500 2600,
    Argument 0 1400 1400,
    Concatenate 900 900 900,
    CompareStrings 1500 1500 1500,
    ByteCompared 110 110 110,

    // Memory.
    MakeRoom 1700 2300 2900,
    Reclaim 1500 2100 2700,
    Reserve 1900 2500 3100,
    ByteMoved 21 21 21,
    NewVariable 700 700 700,
    AssignString 700 700 700,

    // Commands.
    Command 500 600 600,
    Let 1000 1100 1100,
    Target 900 900 950,
    If 1100 1000 1000,
    For 6000 6500 6500,
    Next 4000 4500 4500,
    GoTo 650 700 700,
    GoSub 850 900 900,
    Return 400 400 400,
    Rem 50 0 50,
    Poke 1200 1300 1300,
    Read 0 1800 1900,
    Dim 1500 1500 1500,
    Print 300 900 1000,
    Item 500 1100 1100,
    Separator 150 350 350,
    At 2000 1500 1500,
    Tab 700 700 700,
    Colour 0 900 900,
    Plot 1200 1800 1800,
    Input 1000 2000 2000,

    // Output.
    Glyph 330 1650 1750,
    RowStart 60 400 400,
    Control 200 550 600,
    TokenPassed 140 150 150,
    Channel 0 550 600,
    Locate 300 0 0,
    ByteSearched 25 0 0,
    RowCleared 0 7200 7200,
    RowScrolled 0 6300 6300,
    Pixel 0 850 850,
    LineDrawn 0 500 500,
    ArcStep 0 14000 14000,
    ByteListed 250 450 500,
    KeyTyped 1500 1500 1500,

    // What machine code asks of the ROM, beyond the work that it shares with statements.
    Service 60 60 60,
    Literal28 100 100 100,
    Interrupt 0 820 850,
    KeyScan 700 520 520,
}

/// One machine's column of the table.
#[derive(Clone)]
pub struct Costs([u32; TABLE.len()]);

impl Costs {
    pub fn of(model: Model) -> Costs {
        Costs(std::array::from_fn(|row| TABLE[row][model as usize]))
    }
}

impl Index<Cost> for Costs {
    type Output = u32;

    fn index(&self, cost: Cost) -> &u32 {
        &self.0[cost as usize]
    }
}
