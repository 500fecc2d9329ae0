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
    Zero:                        0      0      0
    One:                         0      0      0
    Half:                        0      0      0
    HalfPi:                      0      0      0
    Ten:                         0      0      0
    Pi:                          0      0      0

    // Turning a small integer into a float.
    Restack:                     0      0      0
    RestackZero:                 0      0      0
    RestackSmall:                0      0      0
    RestackBit:                  0      0      0

    // Addition. A `Bit` is one place of a shift.
    AddSmall:                    0      0      0
    AddSmallOverflow:            0      0      0
    Add:                         0      0      0
    AddZero:                     0      0      0
    AddTwoZeros:                 0      0      0
    AddNegligible:               0      0      0
    AddCancelling:               0      0      0
    AddNegativeOperand:          0      0      0
    AddNegativeSum:              0      0      0
    AddAlign:                    0      0      0
    AddAlignBit:                 0      0      0
    AddCarry:                    0      0      0
    NormaliseBit:                0      0      0

    // Subtraction, on top of the addition. The ZX81 skips the addition for `SubtractZero`.
    Subtract:                    0      0      0
    SubtractFloat:               0      0      0
    SubtractSmall:               0      0      0
    SubtractZero:                0      0      0

    // Comparison, on top of the subtraction.
    Equal:                       0      0      0
    NotEqual:                    0      0      0
    Greater:                     0      0      0
    LessOrEqual:                 0      0      0
    Less:                        0      0      0
    GreaterOrEqual:              0      0      0
    CompareSign:                 0      0      0

    // Multiplication and division.
    MultiplySmall:               0      0      0
    MultiplySmallBit:            0      0      0
    MultiplySmallOverflow:       0      0      0
    Multiply:                    0      0      0
    MultiplySetBit:              0      0      0
    MultiplyZero:                0      0      0
    MultiplyByZero:              0      0      0
    Divide:                      0      0      0
    DivideClearBit:              0      0      0
    DivideSmaller:               0      0      0
    DivideZero:                  0      0      0

    // Signs.
    Negate:                      0      0      0
    NegateSmall:                 0      0      0
    NegateZero:                  0      0      0
    Abs:                         0      0      0
    AbsSmall:                    0      0      0
    Sgn:                         0      0      0
    SgnZero:                     0      0      0

    // Whole numbers.
    Integer:                     0      0      0
    IntegerNotZero:              0      0      0
    IntegerBit:                  0      0      0
    Truncate:                    0      0      0
    TruncateByte:                0      0      0
    TruncateMask:                0      0      0
    TruncateMaskBit:             0      0      0
    TruncateSmall:               0      0      0
    TruncateLarge:               0      0      0
    TruncateToZero:              0      0      0
    TruncateToSmall:             0      0      0
    TruncateShiftBit:            0      0      0
    Int:                         0      0      0
    IntNegative:                 0      0      0
    Round:                       0      0      0
    RoundWhole:                  0      0      0
    RoundFloat:                  0      0      0
    RoundShiftBit:               0      0      0
    RoundUp:                     0      0      0
    RoundTooBig:                 0      0      0
    Modulo:                      0      0      0

    // The whole of RND.
    Random:                      0      0      0
    RandomLowSeed:               0      0      0
    RandomSeedBit:               0      0      0
    RandomLeadingZero:           0      0      0

    // Functions: the stack shuffling, tests and jumps between the operations that count for themselves.
    Series:                      0      0      0
    SeriesTerm:                  0      0      0
    Power:                       0      0      0
    PowerOfZero:                 0      0      0
    PowerZeroToZero:             0      0      0
    Sqr:                         0      0      0
    SqrZero:                     0      0      0
    Exp:                         0      0      0
    ExpUnderflow:                0      0      0
    Ln:                          0      0      0
    LnDoubling:                  0      0      0
    ReduceAngle:                 0      0      0
    ReflectAngle:                0      0      0
    Sin:                         0      0      0
    Cos:                         0      0      0
    Tan:                         0      0      0
    Atn:                         0      0      0
    AtnInverting:                0      0      0
    Asn:                         0      0      0
    Acs:                         0      0      0

    // Reading and printing, likewise.
    Read:                        0      0      0
    ReadDigit:                   0      0      0
    ReadPoint:                   0      0      0
    ReadFractionDigit:           0      0      0
    ReadExponent:                0      0      0
    Scale:                       0      0      0
    ScaleOnce:                   0      0      0
    ScaleSevenfold:              0      0      0
    ScaleSquaring:               0      0      0
    PrintZero:                   0      0      0
    PrintPositive:               0      0      0
    PrintNegative:               0      0      0
    PrintLarge:                  0      0      0
    PrintSmall:                  0      0      0
    PrintWholeBit:               0      0      0
    PrintFraction:               0      0      0
    PrintFractionDigit:          0      0      0
    PrintCharacter:              0      0      0
}
