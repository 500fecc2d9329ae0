//! What each operation costs, in T-states of the ROM's code. Arithmetic prices itself, in `zx-float`.

use std::ops::Index;

use zx_model::Family;

macro_rules! costs {
    ($($name:ident $zx81:literal $spectrum:literal $ts2068:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Cost { $($name,)* }

        const TABLE: &[[u32; 3]] = &[$([$zx81, $spectrum, $ts2068],)*];
        #[cfg(feature = "fitting")]
        const NAMES: &[&str] = &[$(stringify!($name),)*];
    };
}

// The columns are the ZX81, the Spectrum and the TS2068.
// The example `fit` rewrites the numbers: see docs/reference/timing.md.
// Rows that always come together share their sum as the fit pleases, so no single one is a measurement.
costs! {
    // Time over work, in thousandths: see `meter`.
    Stretch 3923 1037 1105,
    // Added where CLEAR has put the machine stack in contended memory. The TS2068's is always there.
    LowStackStretch 0 42 0,

    // Finding the next statement.
    Statement 436 727 882,
    Line 0 317 339,
    Blank 60 174 190,
    EmptyStatement 0 464 437,
    Jump 0 663 889,
    LinePassed 265 262 263,
    StatementPassed 0 262 259,
    BytePassed 0 135 133,
    LiteralPassed 0 47 45,
    LineSearched 426 292 328,

    // Finding a variable, for each one passed.
    NumberPassed 285 282 282,
    NamePassed 30 30 29,
    StringPassed 248 242 245,

    // Operands.
    Literal 1270 2264 2347,
    Digit 135 11 6,
    SavedByPoint 0 449 533,
    Default 2111 1321 1389,
    Text 699 1620 1460,
    TextByte 134 119 116,
    Variable 1916 3037 3153,
    LongName 177 302 304,
    NameByte 239 366 362,
    StringVariable 1433 3146 3070,
    SlicedVariable 1768 3284 3314,
    Array 3088 4339 4468,
    Subscript 1417 1722 1614,
    Slice 201 266 394,
    SliceFromStart 416 653 583,
    SliceToEnd 449 735 660,
    Index 915 1499 1417,
    IndexBeforeComma 1087 1371 1439,
    IndexBeforeTo 600 1251 1235,
    SliceTo 548 1084 1045,
    Bracket 571 1443 1418,

    // Operators, which the Spectrum finds by searching a table.
    Negate 1177 1762 1833,
    Add 595 428 440,
    Subtract 569 479 471,
    Multiply 592 464 414,
    Divide 569 501 190,
    Power 428 171 187,
    Equal 643 691 714,
    Greater 561 712 734,
    Less 609 816 832,
    LessOrEqual 617 885 898,
    GreaterOrEqual 632 928 937,
    NotEqual 612 1018 1024,
    Or 1105 1510 1488,
    And 902 1434 1418,
    StringAnd 899 1318 1359,
    Not 1659 2326 2400,

    // Functions.
    Function 1383 1379 293,
    Int 1301 1954 2018,
    Abs 1286 1926 1974,
    Sgn 1282 1922 1976,
    Len 2415 2465 2736,
    Code 2422 2503 2765,
    UdgAddress 1400 2635 2913,
    Rnd 887 1094 533,
    Pi 896 1544 1621,
    Inkey 1215 2263 2177,
    Peek 1612 2273 2375,
    In 1100 2282 2405,
    Point 0 3140 3147,
    Attr 0 2875 2939,
    Screen 0 3832 3341,
    GlyphTried 0 129 135,
    Val 2822 3626 3818,
    ValByte 91 2 0,
    Str 1217 3113 3098,
    Chr 1479 2598 2546,
    Fn 0 2791 2865,
    Argument 0 416 343,
    Concatenate 2304 1783 2122,
    CompareStrings 3729 2719 3160,
    ByteCompared 156 136 139,

    // The check of syntax with which VAL and INPUT begin.
    CheckedLiteral 579 1483 1560,
    CheckedText 0 1478 1491,
    CheckedVariable 797 2080 2132,
    CheckedNameByte 87 329 360,
    CheckedString 986 2089 2143,
    CheckedArray 904 2479 2568,
    CheckedSubscript 836 1236 1326,
    CheckedBracket 348 1442 1453,
    CheckedNegation 359 1120 1248,
    CheckedOperator 411 316 370,
    CheckedCondition 450 684 748,
    CheckedKeyword 194 1017 1121,
    CheckedFunction 563 1334 1424,

    // Memory.
    MakeRoom 1648 2340 3054,
    Reclaim 1164 629 2301,
    Reserve 1661 2295 3007,
    ByteMoved 21 20 19,
    ByteContended 0 3 3,
    // Sinclair's ROMs count from the start of the gap, and so move that much more than they need to.
    ByteReclaimed 21 23 0,
    NewVariable 2481 716 396,
    AssignString 2198 265 185,
    AssignSlice 2198 322 866,

    // Commands.
    Command 899 4743 6443,
    Let 302 347 247,
    Target 2376 2903 2973,
    TargetString 1267 4165 3958,
    TargetElement 541 0 0,
    TargetSlice 0 185 15,
    If 1510 1777 1687,
    For 11427 13382 13409,
    Next 8625 8371 8322,
    GoTo 900 318 55,
    GoSub 1027 728 166,
    Return 963 0 0,
    Rem 714 246 146,
    Poke 1037 1399 1309,
    Out 0 1265 1273,
    Randomize 562 706 644,
    Pause 953 657 957,
    Cls 2400 1230 527,
    Scroll 1554 0 0,
    PictureStarted 1769 0 0,
    Border 0 1102 1011,
    Beep 0 8858 8735,
    Restore 0 862 871,
    Data 0 643 580,
    ReadStatement 0 521 442,
    Read 0 0 0,
    Dim 0 2800 2357,
    Dimension 1226 1808 1711,
    Print 935 772 851,
    PrintNumber 49 779 691,
    PrintString 803 894 1059,
    Stream 500 913 964,
    Comma 2106 626 517,
    Semicolon 198 337 369,
    NewLine 0 465 670,
    At 952 1720 1827,
    Tab 996 664 725,
    InkOrPaper 0 1336 1426,
    OtherColour 0 1127 1233,
    PermanentColour 0 209 181,
    Plot 1442 1797 1774,
    Draw 0 2227 2104,
    Arc 0 26397 17898,
    Circle 0 6280 4648,
    InputStatement 566 5144 5022,
    Input 957 3925 1292,

    // Output.
    Glyph 297 1395 1432,
    TextGlyph 107 154 189,
    BlockGlyph 0 398 383,
    Filling 21 193 229,
    RowStart 60 754 628,
    Control 200 380 372,
    TokenPassed 110 143 144,
    Channel 0 536 545,
    Locate 347 0 0,
    ByteSearched 25 0 0,
    ColumnSearched 14 0 0,
    RowCleared 0 6872 6648,
    BufferCleared 117 8731 8053,
    RowScrolled 0 6963 6726,
    Pixel 0 653 634,
    LineDrawn 0 0 0,
    ArcStep 0 14545 14574,
    ByteListed 414 567 682,
    KeyTyped 0 1423 2666,

    // What machine code asks of the ROM, beyond the work that it shares with statements.
    // Contention is in thousandths of a service's work. `Service` is for those with no row of their own.
    ServiceContention 0 13 71,
    Service 123 146 150,
    CallPrint 0 123 167,
    CallPrintOut 0 0 0,
    CallPrintString 1 36 41,
    CallPrintMessage 0 219 223,
    MessageGlyph 0 219 261,
    CallPrintLineNumber 517 984 1124,
    CallPrintNumber 57 908 1139,
    CallOpen 0 0 0,
    CallPosition 0 332 336,
    CallColours 0 142 136,
    CallClear 0 2179 2125,
    CallClearRows 60 1301 1351,
    CallScroll 1884 1919 2044,
    CallBorder 0 69 66,
    CallPixelAddress 0 131 125,
    CallPlot 174 0 265,
    SavedByLonePixel 0 132 397,
    CallPoint 0 271 287,
    CallAttribute 0 99 109,
    CallDraw 0 0 0,
    CallDrawAndRestore 0 170 430,
    CallBeeper 0 262 264,
    CallBeep 0 7007 12987,
    CallStackInteger 0 16 33,
    CallStackFive 328 323 354,
    CallUnstackFive 106 116 110,
    CallRound 0 13 24,
    CallRoundAndTest 68 58 111,
    CallRoundToByte 130 133 182,
    CallClearStack 79 96 95,
    CallCharacter 36 83 85,
    CallBreakKey 79 33 36,
    CallKeyDecode 337 120 120,
    CallKeyboard 0 700 678,
    CallSpeed 172 0 0,
    Interrupt 0 875 865,
    KeyScan 760 506 481,

    // RST 28 and its literals, beyond their arithmetic.
    Calculator 392 395 415,
    Calculation 0 0 0,
    CalculatorConstant 0 0 53,
    CalculatorCopy 506 535 548,
    CalculatorMemory 674 693 728,
    CalculatorDelete 240 249 241,
    CalculatorExchange 594 559 534,
    CalculatorTest 480 441 439,
    CalculatorJump 284 294 301,
    CalculatorData 697 721 748,
    CalculatorSign 0 4 9,
}

/// One machine's column of the table.
#[derive(Clone)]
pub struct Costs([u32; TABLE.len()]);

impl Costs {
    pub fn of(family: Family) -> Costs {
        Costs(std::array::from_fn(|row| TABLE[row][family as usize]))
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
