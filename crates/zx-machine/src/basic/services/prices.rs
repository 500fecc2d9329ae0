//! What a service costs beyond the work that it shares with statements.

use zx_roms_free::Service;

use crate::basic::cost::Cost;

pub fn service_cost(service: Service) -> Cost {
    use Service::*;
    match service {
        Interrupt | InterruptPart => Cost::Interrupt,
        Print | PrintThroughChannel | PrintKeepingFlag | PrintDigit | PrintEnter | PrintEnterLater => Cost::CallPrint,
        PrintOut | PrintCharacter => Cost::CallPrintOut,
        PrintString => Cost::CallPrintString,
        PrintMessage => Cost::CallPrintMessage,
        PrintLineNumber | PrintPadded | PrintPaddedWithE => Cost::CallPrintLineNumber,
        PrintNumber => Cost::CallPrintNumber,
        OpenStream | SelectChannel => Cost::CallOpen,
        SetPosition | PrintAt => Cost::CallPosition,
        PermanentColours => Cost::CallColours,
        PlotAndRestore | DrawAndRestore => Cost::CallDrawAndRestore,
        Cls | ClearAll | ClearLower => Cost::CallClear,
        ClearRows => Cost::CallClearRows,
        Scroll | ScrollRows | ScrollUpper | ScrollUpperEarly => Cost::CallScroll,
        Border | BorderTested | BorderFromStack => Cost::CallBorder,
        PixelAddress | PixelAddressUnder | PixelAddressDown | PixelAddressDownInB => Cost::CallPixelAddress,
        Plot | PlotFromStack => Cost::CallPlot,
        Point | PointFromStack => Cost::CallPoint,
        Attribute | AttributeFromStack => Cost::CallAttribute,
        Draw | DrawFromStack => Cost::CallDraw,
        Beeper => Cost::CallBeeper,
        Beep => Cost::CallBeep,
        StackA | StackBc => Cost::CallStackInteger,
        StackFive | StackString | StackSlice | StackFromHl => Cost::CallStackFive,
        UnstackFive => Cost::CallUnstackFive,
        RoundToBc => Cost::CallRound,
        RoundToA | WholeToBc => Cost::CallRoundAndTest,
        WholeToA | SignedToA | SignedToBc => Cost::CallRoundToByte,
        ClearStack | ClearWorkspace => Cost::CallClearStack,
        ThisCharacter | NextCharacter => Cost::CallCharacter,
        BreakKey => Cost::CallBreakKey,
        KeyScan => Cost::KeyScan,
        KeyTest | KeyDecode => Cost::CallKeyDecode,
        Keyboard => Cost::CallKeyboard,
        Fast | Slow | FastForNow | RestoreSpeed => Cost::CallSpeed,
        Calculator | CalculatorCalled => Cost::Calculator,
        _ => Cost::Service,
    }
}

pub fn literal_cost(literal: u8) -> Cost {
    match literal {
        0x00 | 0x33 | 0x35 => Cost::CalculatorJump,
        0x01 => Cost::CalculatorExchange,
        0x02 => Cost::CalculatorDelete,
        0x07 | 0x08 | 0x30 | 0x36 | 0x37 => Cost::CalculatorTest,
        0x1B | 0x29 | 0x2A => Cost::CalculatorSign,
        0x31 => Cost::CalculatorCopy,
        0x34 => Cost::CalculatorData,
        0xA0..0xC0 => Cost::CalculatorConstant,
        0xC0.. => Cost::CalculatorMemory,
        _ => Cost::Calculation,
    }
}
