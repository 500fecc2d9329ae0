//! What each step of an operation costs, in T-states. A step that a family never takes costs it 0.

use zx_model::Family;

macro_rules! steps {
    ($($step:ident: $zx81:literal $spectrum:literal $ts2068:literal)*) => {
        #[derive(Clone, Copy)]
        pub(crate) enum Step {
            $($step),*
        }

        impl Step {
            #[inline(always)]
            pub(crate) const fn cost(self, family: Family) -> u64 {
                match self {
                    $(Step::$step => match family {
                        Family::Zx81 => $zx81,
                        Family::Spectrum => $spectrum,
                        Family::Ts2068 => $ts2068,
                    }),*
                }
            }
        }
    };
}

steps! {
    //                        ZX81    48K TS2068
    // Constants.
    Zero:                      885    892    912
    One:                      1493   1502   1542
    Half:                     2101   2117   2177
    HalfPi:                   2670   2693   2773
    Ten:                      3278   3303   3403
    Pi:                        419    419    419

    // Turning a small integer into a float.
    Restack:                     0    233    233
    RestackZero:                 0    226    226
    RestackSmall:                0    284    285
    RestackBit:                  0     27     27

    // Addition. A `Bit` is one place of a shift.
    AddSmall:                    0    498    498
    AddSmallOverflow:            0    134    134
    Add:                      1252   1361   1360
    AddZero:                  1276   1386   1386
    AddTwoZeros:              4384   4493   4492
    AddNegligible:            1321   1429   1430
    AddCancelling:            4475   4583   4585
    AddNegativeOperand:        274    276    275
    AddNegativeSum:             92     92     93
    AddAlign:                   57     62     62
    AddAlignBit:                61     61     61
    AddCarry:                  160    163    164
    NormaliseBit:               99     98     98

    // Subtraction, on top of the addition. The ZX81 skips the addition for `SubtractZero`.
    Subtract:                   51    168    168
    SubtractFloat:               0     71     72
    SubtractSmall:               0    310    310
    SubtractZero:              265      0      0

    // Comparison, on top of the subtraction.
    Equal:                     428    452    452
    NotEqual:                  658    706    706
    Greater:                   210    354    354
    LessOrEqual:               433    606    605
    Less:                      569    714    713
    GreaterOrEqual:            791    964    964
    CompareSign:               224    132    132

    // Multiplication and division.
    MultiplySmall:               0   1680   1680
    MultiplySmallBit:            0      7      7
    MultiplySmallOverflow:       0    970    999
    Multiply:                 4476   4790   4789
    MultiplySetBit:             30     30     30
    MultiplyZero:              312    530    530
    MultiplyByZero:            732   1048   1048
    Divide:                   6070   6350   6363
    DivideClearBit:             41     41     42
    DivideSmaller:             105    105    119
    DivideZero:                419    709    709

    // Signs.
    Negate:                    270    424    424
    NegateSmall:                 0    665    665
    NegateZero:                233    354    354
    Abs:                       248    307    307
    AbsSmall:                    0    548    548
    Sgn:                       507    553    553
    SgnZero:                   307    354    354

    // Whole numbers.
    Integer:                  1375    789    809
    IntegerNotZero:             93      0      0
    IntegerBit:                 39      0      0
    Truncate:                  356    392    392
    TruncateByte:               27     28     28
    TruncateMask:               16     11     11
    TruncateMaskBit:            21     25     25
    TruncateSmall:               0    233    233
    TruncateLarge:             255    295    295
    TruncateToZero:            471    480    480
    TruncateToSmall:             0    568    568
    TruncateShiftBit:            0     29     29
    Int:                      1833   1790   1810
    IntNegative:              5000   5025   5103
    Round:                     619   1273   1273
    RoundPositive:               0   5720   5801
    RoundFloat:                109    397    398
    RoundShiftBit:              32      0      0
    RoundUp:                    21      0      0
    RoundTooBig:                36      0      0
    Modulo:                   5274   5321   5434

    // The whole of RND.
    Random:                  38126  46080  46348
    RandomLowSeed:           31731  41390  41727
    RandomSeedBit:              54    120    137

    // Functions: the stack shuffling, tests and jumps between the operations that count for themselves.
    Series:                   4166   4225   4324
    SeriesTerm:               5140   5157   5279
    Power:                    2212   2192   2227
    PowerOfZero:              6154   6304   6364
    PowerZeroToZero:          5738   5835   5915
    Sqr:                      1540   1656   1709
    SqrZero:                  1896   1940   1960
    Exp:                      3894   3937   4049
    ExpUnderflow:             1429   1412   1452
    Ln:                      10080  10146  10309
    LnDoubling:               1237   1300   1302
    ReduceAngle:              5500   5604   5749
    ReflectAngle:             1062    987    991
    Sin:                      2224   2240   2309
    Cos:                      3372   3408   3489
    Tan:                      1643   1686   1705
    Atn:                      3676   3552   3619
    AtnInverting:             1689   1535   1576
    Asn:                      2505   2371   2324
    Acs:                       447    634    627

    // Reading and printing, likewise.
    Read:                     1451   1486   1505
    ReadDigit:                1150   1142   1143
    ReadPoint:                2971   3139   3209
    ReadFractionDigit:        2017   2147   2179
    ReadExponent:             3123   1876   1968
    Scale:                    3996   1310   1292
    ScaleOnce:                6407   2955   2998
    ScaleSevenfold:           7916      0      0
    ScaleSquaring:               0    866    887
    PrintZero:                2913   3022   3062
    PrintPositive:           20309  14514  14740
    PrintNegative:           19448  13614  13825
    PrintLarge:                  0   5686   6006
    PrintSmall:                  0   3059   3382
    PrintWholeBit:               0    283    279
    PrintFractionDigit:          0    714    719
    PrintCharacter:             27     19     18
}
