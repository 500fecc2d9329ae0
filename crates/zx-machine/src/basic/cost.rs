//! What each operation costs, in T-states of the ROM's code. Arithmetic prices itself, in `zx-float`.

use std::ops::Index;

use zx_model::Model;

macro_rules! costs {
    ($($name:ident $zx81:literal $spectrum:literal $ts2068:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Cost { $($name,)* }

        const TABLE: &[[u32; 3]] = &[$([$zx81, $spectrum, $ts2068],)*];
        #[cfg(feature = "fitting")]
        const NAMES: &[&str] = &[$(stringify!($name),)*];
    };
}

// The columns are the ZX81, the Spectrum and the TS2068. The example `fit` rewrites the numbers: see docs/timing.md.
// Rows that always come together share their sum as the fit pleases, so no single one is a measurement.
costs! {
    // Time over work, in thousandths: see `meter`.
    Stretch 3909 1032 1089,

    // Finding the next statement.
    Statement 0 607 759,
    Line 0 285 356,
    Blank 72 185 169,
    EmptyStatement 0 448 454,
    Jump 449 423 806,
    LinePassed 266 263 266,
    StatementPassed 0 258 284,
    BytePassed 0 135 134,
    LiteralPassed 0 48 46,
    LineSearched 428 311 315,

    // Finding a variable, for each one passed.
    NumberPassed 285 283 286,
    NamePassed 30 30 29,
    StringPassed 247 247 253,

    // Operands.
    Literal 1313 2211 2325,
    Digit 142 17 18,
    Default 2104 1283 1379,
    Text 1609 1597 1723,
    TextByte 136 120 117,
    Variable 1895 3033 3176,
    LongName 268 294 326,
    NameByte 245 368 366,
    StringVariable 2349 3120 3319,
    SlicedVariable 2538 3298 3632,
    Array 3094 4419 4584,
    Subscript 1487 1732 1689,
    Slice 91 331 492,
    SliceFromStart 480 653 601,
    SliceToEnd 515 722 661,
    Index 999 1435 1375,
    IndexBeforeComma 1097 1447 1494,
    IndexBeforeTo 651 1202 1193,
    SliceTo 597 1066 1044,
    Bracket 609 1440 1442,

    // Operators, which the Spectrum finds by searching a table.
    Negate 1263 1759 1915,
    Add 634 440 454,
    Subtract 628 498 520,
    Multiply 652 500 489,
    Divide 645 533 323,
    Power 637 703 1628,
    Equal 1033 732 766,
    Greater 635 737 791,
    Less 679 833 894,
    LessOrEqual 702 914 964,
    GreaterOrEqual 711 954 1002,
    NotEqual 719 1035 1081,
    Or 1183 1530 1536,
    And 980 1453 1465,
    StringAnd 785 1359 1411,
    Not 1716 2332 2441,

    // Functions.
    Function 1509 2512 3604,
    Int 1376 1977 2097,
    Abs 1347 1938 2022,
    Sgn 1333 1933 2024,
    Len 1633 2526 2582,
    Code 1584 2524 2581,
    UdgAddress 1400 2658 2726,
    Rnd 780 1307 1415,
    Pi 969 1528 1675,
    Inkey 2137 2215 2391,
    Peek 1602 2322 2400,
    In 1100 2313 2461,
    Point 0 3176 3294,
    Attr 0 2909 3064,
    Screen 0 3234 3321,
    GlyphTried 0 133 139,
    Val 3466 4922 5235,
    ValByte 344 161 157,
    Str 2893 2056 2643,
    Chr 3156 2032 2442,
    Fn 0 2749 2910,
    Argument 0 510 448,
    Concatenate 2348 1330 1516,
    CompareStrings 1817 2773 2721,
    ByteCompared 157 137 141,

    // Memory.
    MakeRoom 1683 2248 3029,
    Reclaim 1967 2286 3952,
    Reserve 723 2849 3387,
    ByteMoved 21 21 20,
    ByteContended 0 2 3,
    // Sinclair's ROMs count from the start of the gap, and so move that much more than they need to.
    ByteReclaimed 21 24 0,
    NewVariable 2186 1278 781,
    AssignString 866 1012 904,
    AssignSlice 1155 48 81,

    // Commands.
    Command 1330 1033 2001,
    Let 881 491 345,
    Target 2216 2947 3046,
    TargetString 1054 1382 1138,
    TargetElement 427 0 0,
    TargetSlice 145 52 85,
    If 1625 1926 1856,
    For 12009 13697 13825,
    Next 8672 8828 8645,
    GoTo 812 783 299,
    GoSub 977 1627 594,
    Return 986 0 11,
    Rem 1191 383 274,
    Poke 1475 1612 1511,
    Out 0 1543 1517,
    Randomize 1015 927 842,
    Pause 0 759 811,
    Cls 603 306 360,
    Scroll 1300 0 0,
    PictureStarted 3950 0 0,
    Border 0 1282 1188,
    Beep 0 9100 9317,
    Restore 0 1072 1053,
    Data 0 810 704,
    ReadStatement 0 648 574,
    Read 0 0 0,
    Dim 0 865 417,
    Dimension 1171 1824 1818,
    Print 1193 0 0,
    PrintNumber 823 750 952,
    PrintString 244 905 828,
    Stream 500 311 278,
    Comma 1788 597 632,
    Semicolon 0 360 384,
    NewLine 0 374 387,
    At 1219 1202 1203,
    Tab 930 131 84,
    InkOrPaper 0 964 994,
    OtherColour 0 796 817,
    PermanentColour 0 380 308,
    Plot 1931 2038 2024,
    Draw 0 2008 2054,
    Arc 0 21959 12252,
    Circle 0 4053 4486,
    InputStatement 903 2611 2547,
    Input 2191 3589 2661,

    // Output.
    Glyph 322 1470 1522,
    TextGlyph 46 86 108,
    BlockGlyph 0 404 406,
    Filling 0 128 160,
    RowStart 60 681 690,
    Control 200 574 625,
    TokenPassed 105 141 142,
    Channel 0 1453 1513,
    Locate 203 0 0,
    ByteSearched 26 0 0,
    ColumnSearched 1 0 0,
    RowCleared 0 6896 6688,
    BufferCleared 349 8766 8460,
    RowScrolled 0 7022 6847,
    Pixel 0 654 639,
    LineDrawn 0 369 370,
    ArcStep 0 15093 16281,
    ByteListed 414 487 624,
    KeyTyped 0 2054 2738,

    // What machine code asks of the ROM, beyond the work that it shares with statements.
    Service 60 119 60,
    Literal28 100 100 100,
    Interrupt 0 925 850,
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

#[cfg(feature = "fitting")]
impl Costs {
    pub fn by_name(&self) -> Vec<(&'static str, u32)> {
        NAMES.iter().copied().zip(self.0).collect()
    }

    pub fn replace(&mut self, column: &[u32]) {
        self.0.copy_from_slice(column);
    }
}
