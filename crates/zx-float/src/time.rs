//! What each step of an operation costs, in T-states. A step that a model never takes costs it 0.

use zx_model::Model;

macro_rules! steps {
    ($($step:ident: $zx81:literal $spectrum:literal $ts2068:literal)*) => {
        #[derive(Clone, Copy)]
        pub(crate) enum Step {
            $($step),*
        }

        impl Step {
            #[inline(always)]
            pub(crate) const fn cost(self, model: Model) -> u64 {
                match self {
                    $(Step::$step => match model {
                        Model::Zx81 => $zx81,
                        Model::Spectrum => $spectrum,
                        Model::Ts2068 => $ts2068,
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
    RestackSmall:                0    285    284
    RestackBit:                  0     27     27

    // Addition. A `Bit` is one place of a shift.
    AddSmall:                    0    498    498
    AddSmallOverflow:            0    129    130
    Add:                      1257   1365   1371
    AddZero:                  1275   1385   1385
    AddTwoZeros:              4384   4540      0
    AddNegligible:            1320   1429   1429
    AddCancelling:            4415   4092   4583
    AddNegativeOperand:        276    277    277
    AddNegativeSum:             92     93     94
    AddAlign:                   54     57     57
    AddAlignBit:                61     61     61
    AddCarry:                  155    158    154
    NormaliseBit:               89     97     84

    // Subtraction, on top of the addition. The ZX81 skips the addition for `SubtractZero`.
    Subtract:                   50    168    169
    SubtractFloat:               0     79     70
    SubtractSmall:               0    310    310
    SubtractZero:              265      0      0

    // Comparison, on top of the subtraction.
    Equal:                     429    452    450
    NotEqual:                  658    706    705
    Greater:                   209    390    347
    LessOrEqual:               433    643    599
    Less:                      566    752    707
    GreaterOrEqual:            790   1003    957
    CompareSign:               226     90    137

    // Multiplication and division.
    MultiplySmall:               0   1678   1681
    MultiplySmallBit:            0      7      7
    MultiplySmallOverflow:       0    935   1002
    Multiply:                 4484   4790   4801
    MultiplySetBit:             30     30     29
    MultiplyZero:              312    530    530
    MultiplyByZero:            732   1048   1048
    Divide:                   6069   6349   6362
    DivideClearBit:             41     41     42
    DivideSmaller:             104    105    121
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
    Truncate:                  355    376      0
    TruncateByte:               28     44     46
    TruncateMask:               15      5    370
    TruncateMaskBit:            21     29     32
    TruncateSmall:               0    233    233
    TruncateLarge:             255    295    295
    TruncateToZero:            471    480    481
    TruncateToSmall:             0    568    568
    TruncateShiftBit:            0     29     29
    Int:                      1832   1790   1810
    IntNegative:              5041   5058   5112
    Round:                     619   1273   1273
    RoundWhole:                  0   5720   5800
    RoundFloat:                109    399    398
    RoundShiftBit:              32      0      0
    RoundUp:                    21      0      0
    RoundTooBig:                36      0      0
    Modulo:                   5284   5341   5453

    // The whole of RND.
    Random:                  38012  45934  46449
    RandomLowSeed:           31657  41290  41802
    RandomSeedBit:              66    139    124
    RandomLeadingZero:           0      0      0

    // Functions: the stack shuffling, tests and jumps between the operations that count for themselves.
    Series:                   4156   4232   4302
    SeriesTerm:               5145   5151   5293
    Power:                    2138   2247   2318
    PowerOfZero:              6154   6304   6364
    PowerZeroToZero:          5738   5835   5915
    Sqr:                      1650   1703   1570
    SqrZero:                  1896   1940   1960
    Exp:                      3824   3913   3979
    ExpUnderflow:             1602   1573   1749
    Ln:                      10066  10147  10270
    LnDoubling:               1280   1415   1293
    ReduceAngle:              5530   5619   5790
    ReflectAngle:             1084    965   1026
    Sin:                      2159   2231   2237
    Cos:                      3337   3384   3444
    Tan:                      1685   1684   1689
    Atn:                      3610   3565   3471
    AtnInverting:             1612   1526   1543
    Asn:                      2286   2506   2454
    Acs:                       596    650    617

    // Reading and printing, likewise.
    Read:                     1452   1475   1505
    ReadDigit:                1150   1150   1142
    ReadPoint:                2969   3121   3216
    ReadFractionDigit:        2010   2151   2177
    ReadExponent:             3083   1934   1916
    Scale:                    4001   1301   1312
    ScaleOnce:                6448   2956   3009
    ScaleSevenfold:           7916      0      0
    ScaleSquaring:               0    870    879
    PrintZero:                2913   3022   3062
    PrintPositive:           20660  14690  14789
    PrintNegative:           19754  13787  13879
    PrintLarge:                  0   5998   6385
    PrintSmall:                  0   3186   3356
    PrintWholeBit:               0    291    282
    PrintFraction:               0      0      0
    PrintFractionDigit:          0    693    705
    PrintCharacter:             88      6     27
}
