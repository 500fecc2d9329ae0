//! The entry points of the ROMs at which zxrun stands in for a routine.

/// The machine has no such entry. No ROM reaches this address.
pub const NONE: u16 = u16::MAX;

macro_rules! services {
    ($($(#[$doc:meta])* $name:ident $zx81:tt $spectrum:tt $ts2068:tt,)*) => {
        /// What machine code can ask of a ROM.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Service { $($(#[$doc])* $name,)* }

        pub const ENTRIES: &[(Service, [u16; 3])] = &[$((Service::$name, [$zx81, $spectrum, $ts2068]),)*];
    };
}

// The columns are the addresses on the ZX81, the Spectrum and the TS2068.
services! {
    /// Starts the machine again: the run ends as `reset`.
    Reset 0x0000 0x0000 0x0000,
    /// NEW, which ends the run in the same way.
    New 0x03C3 0x11B7 0x0D1D,
    /// The last part of starting up, which ends the run in the same way.
    LateReset 0x03E5 0x125C NONE,
    /// Gives the report whose code follows the RST.
    Error 0x0008 0x0008 0x0008,
    /// Gives the report whose code is in L.
    ErrorInL 0x0058 0x0055 0x0055,
    /// Where ERR SP leads: the report in ERR NR, or on the ZX81 the next line.
    Report 0x0676 0x1303 0x0E8D,
    /// Back to the editor, with report 0.
    Editor 0x0419 0x12A2 0x0E28,
    /// The same, a few bytes on.
    EditorCleared 0x0413 0x12A9 0x0E2F,
    /// Goes on with the next statement.
    StatementDone NONE 0x1B76 0x1AB9,
    /// The same, with no test for BREAK.
    StatementDoneUnbroken NONE 0x1B7D 0x1AC0,
    /// Where USR returns to BASIC.
    CalculatorAgain 0x19A7 0x3365 0x3724,
    /// A RET.
    Return 0x002F 0x0052 0x0052,
    /// Another RET.
    OtherReturn NONE 0x007C 0x007C,
    /// EI and RET.
    EnableAndReturn NONE 0x0051 0x0051,
    /// JP (HL).
    JumpToHl NONE 0x162C 0x1264,
    /// Another JP (HL).
    OtherJumpToHl NONE 0x006F 0x006F,
    /// Counts FRAMES and reads the keyboard.
    Interrupt NONE 0x0038 0x0038,
    /// Prints A.
    Print 0x0010 0x0010 0x0010,
    /// The same, past the restart.
    PrintThroughChannel 0x07F1 0x15F2 0x11ED,
    /// Prints A, leaving the flag for leading spaces.
    PrintKeepingFlag 0x07F5 NONE NONE,
    /// Prints A as the screen's channel does.
    PrintOut 0x0808 0x09F4 0x0500,
    /// Prints the digit whose value is in A.
    PrintDigit 0x07EB 0x15EF 0x11EA,
    /// Prints BC characters from DE.
    PrintString 0x0B6B 0x203C 0x21DB,
    /// Prints message A of the table at DE.
    PrintMessage NONE 0x0C0A 0x073F,
    /// Prints keyword A.
    PrintKeyword 0x094B 0x0C10 0x0745,
    /// Prints BC, up to 9999.
    PrintLineNumber 0x0A98 0x1A1B 0x1788,
    /// Prints the top of the calculator stack.
    PrintNumber 0x15DB 0x2DE3 0x31A1,
    /// Lists the line at HL.
    PrintLine 0x0745 0x1855 0x15A1,
    /// Starts a new row after row B.
    NewLine NONE 0x0A4F 0x0566,
    /// AT B,C.
    PrintAt 0x08F5 0x0A9B 0x05B2,
    /// Stores the print position in BC and HL.
    StorePosition NONE 0x0ADC 0x05F3,
    /// Fetches it.
    FetchPosition NONE 0x0B03 0x061A,
    /// Moves to the position in BC.
    SetPosition 0x0918 0x0DD9 0x0914,
    /// Colours the cell that holds the pixels at HL.
    Paint NONE 0x0BDB 0x0710,
    /// Scrolls if row B needs it.
    TestScroll NONE 0x0C55 0x0790,
    /// Drops the temporary colours.
    PermanentColours NONE 0x0D4D 0x0888,
    /// Makes stream A current.
    OpenStream NONE 0x1601 0x1230,
    /// Makes the channel at HL current.
    SelectChannel NONE 0x1615 0x1248,
    /// CLS.
    Cls 0x0A2A 0x0D6B 0x08A6,
    /// Clears the lower screen.
    ClearLower NONE 0x0D6E 0x08A9,
    /// Clears the screen and opens its channel.
    ClearAll NONE 0x0DAF 0x08EA,
    /// Clears the bottom B rows.
    ClearRows 0x0A2C 0x0E44 0x097F,
    /// Scrolls the screen by a row.
    Scroll 0x0C0E 0x0DFE 0x0939,
    /// Scrolls the bottom B rows.
    ScrollRows NONE 0x0E00 0x093B,
    /// Scrolls as printing does.
    ScrollUpper NONE 0x0CD2 0x080D,
    /// The same, from the middle of an instruction: USR 3280.
    ScrollUpperEarly NONE 0x0CD0 0x080B,
    /// The address of row B.
    RowAddress NONE 0x0E9B 0x09D6,
    /// COPY.
    Copy 0x0869 0x0EAC 0x0A02,
    /// Copies B lines of pixels.
    CopyRows NONE 0x0EAF 0x0A05,
    /// The same, from HL.
    CopyRowsFrom NONE 0x0EB2 0x0A08,
    /// Prints the printer's buffer.
    FlushPrinter 0x0871 0x0ECD 0x0A23,
    /// Clears it.
    ClearPrinter 0x08E2 0x0EDF 0x0A35,
    /// BORDER, from the calculator stack.
    BorderFromStack NONE 0x2294 0x243E,
    /// BORDER A.
    BorderTested NONE 0x2297 0x2441,
    /// BORDER A, with no test of its range.
    Border NONE 0x229B 0x2445,
    /// The address of the pixel at C,B.
    PixelAddress NONE 0x22AA 0x2603,
    /// The same, with the top line's height in A.
    PixelAddressUnder NONE 0x22AC 0x2605,
    /// The same, A lines from the top.
    PixelAddressDown NONE 0x22B0 0x2609,
    /// The same, with the line in both A and B.
    PixelAddressDownInB NONE 0x22B1 0x260A,
    /// POINT, from the calculator stack.
    PointFromStack NONE 0x22CB 0x2624,
    /// POINT C,B onto the calculator stack.
    Point NONE 0x22CE 0x2627,
    /// PLOT, from the calculator stack.
    PlotFromStack 0x0BAF 0x22DC 0x2635,
    /// PLOT C,B, and then drops the temporary colours.
    PlotAndRestore NONE 0x22DF 0x2638,
    /// PLOT C,B. On the ZX81, T ADDR chooses between PLOT and UNPLOT.
    Plot 0x0BB2 0x22E5 0x263E,
    /// DRAW, from the calculator stack, and then drops the temporary colours.
    DrawAndRestore NONE 0x2477 0x27D0,
    /// DRAW, from the calculator stack.
    DrawFromStack NONE 0x24B7 0x2810,
    /// DRAW C,B with their signs in E and D.
    Draw NONE 0x24BA 0x2813,
    /// DRAW with an angle, from the calculator stack.
    Arc NONE 0x2394 0x26ED,
    /// CIRCLE, from the calculator stack.
    Circle NONE 0x232D 0x2686,
    /// SCREEN$, from the calculator stack.
    ScreenFromStack NONE 0x2535 0x288E,
    /// SCREEN$ (C,B) onto the calculator stack.
    Screen NONE 0x2538 0x2891,
    /// ATTR, from the calculator stack.
    AttributeFromStack NONE 0x2580 0x28D7,
    /// ATTR (C,B) onto the calculator stack.
    Attribute NONE 0x2583 0x28DA,
    /// Scans the keyboard, into DE or on the ZX81 HL.
    KeyScan 0x02BB 0x028E 0x02B0,
    /// Reads the keyboard into LAST K.
    Keyboard NONE 0x02BF 0x02E1,
    /// The main code of the key in DE.
    KeyTest NONE 0x031E 0x035C,
    /// The code of a scanned key.
    KeyDecode 0x07BD 0x0333 0x0371,
    /// A new key in A, if there is one.
    KeyInput NONE 0x10A8 0x0C0E,
    /// Waits for a key.
    WaitKey NONE 0x15D4 0x11CF,
    /// Resets the carry if BREAK is down.
    BreakKey 0x0F46 0x1F54 0x2009,
    /// PAUSE BC.
    Pause 0x0F35 0x1F3D 0x1FF2,
    /// Sounds DE cycles of pitch HL.
    Beeper NONE 0x03B5 0x03F3,
    /// BEEP, from the calculator stack.
    Beep NONE 0x03F8 0x0436,
    /// FAST.
    Fast 0x0F23 NONE NONE,
    /// SLOW.
    Slow 0x0F2B NONE NONE,
    /// Stops the picture for a while.
    FastForNow 0x02E7 NONE NONE,
    /// Starts it again, in SLOW.
    RestoreSpeed 0x0207 NONE NONE,
    /// Loads or verifies DE bytes at IX.
    LoadBlock NONE 0x0556 NONE,
    /// The same, with the flag and the carry in AF'.
    LoadBlockLater NONE 0x0562 NONE,
    /// The same, with report R if it fails.
    LoadBlockOrFail NONE 0x0802 NONE,
    /// Saves DE bytes from IX.
    SaveBlock NONE 0x04C2 NONE,
    /// The same, a few bytes on.
    SaveBlockLater NONE 0x04C6 NONE,
    /// Restores the border and the interrupts.
    TapeDone NONE 0x053F NONE,
    /// Runs the calculator's literals that follow the RST.
    Calculator 0x0028 0x0028 0x0028,
    /// Puts A on the calculator stack.
    StackA 0x151D 0x2D28 0x30E6,
    /// Puts BC on the calculator stack.
    StackBc 0x1520 0x2D2B 0x30E9,
    /// Puts A, E, D, C and B on the calculator stack.
    StackFive 0x12C3 0x2AB6 0x2E74,
    /// The same, for a string.
    StackString NONE 0x2AB2 0x2E70,
    /// The same, with A as 0.
    StackSlice 0x12C2 0x2AB1 0x2E6F,
    /// Puts the number at HL on the calculator stack.
    StackFromHl NONE 0x33B4 0x3773,
    /// Takes the top value into A, E, D, C and B.
    UnstackFive 0x13F8 0x2BF1 0x2FAF,
    /// Rounds the top value into A.
    RoundToA 0x15CD 0x2DD5 0x3193,
    /// Rounds the top value into BC.
    RoundToBc 0x158A 0x2DA2 0x3160,
    /// The same into A, with report B if it does not fit.
    WholeToA NONE 0x1E94 0x1F1E,
    /// The same into BC.
    WholeToBc 0x0EA7 0x1E99 0x1F23,
    /// Takes a size into A and its sign into C.
    SignedToA 0x0C02 0x2314 0x266D,
    /// Takes two sizes into C and B, and their signs into E and D.
    SignedToBc 0x0BF5 0x2307 0x2660,
    /// Sets the carry if the number at HL is 0.
    TestZero NONE 0x34E9 0x3904,
    /// HL times DE.
    Multiply NONE 0x30A9 0x3468,
    /// The character at CH ADD.
    ThisCharacter 0x0018 0x0018 0x0018,
    /// The next character.
    NextCharacter 0x0020 0x0020 0x0020,
    /// Works out the expression at CH ADD.
    Evaluate 0x0F55 0x24FB 0x2854,
    /// The same, for a number.
    EvaluateNumber 0x0D92 0x1C82 0x1BE5,
    /// The same, for a string.
    EvaluateString NONE 0x1C8C 0x1BEF,
    /// The same, for two numbers.
    EvaluatePair NONE 0x1C7A 0x1BDD,
    /// The same, after the next character.
    EvaluateNextPair NONE 0x1C79 0x1BDC,
    /// Resets the carry if A is a digit.
    IsDigit NONE 0x2D1B 0x30D9,
    /// Sets the carry if A is a letter.
    IsLetter 0x14CE 0x2C8D 0x304B,
    /// Sets the carry if A is either.
    IsLetterOrDigit 0x14D2 0x2C88 0x3046,
    /// The address of line HL.
    LineAddress 0x09D8 0x196E 0x16D6,
    /// The address and the size of the line or variable after HL.
    NextItem 0x09F2 0x19B8 0x1720,
    /// Makes BC bytes of workspace.
    Reserve 0x0030 0x0030 0x0030,
    /// Makes room for one byte at HL.
    MakeOne 0x099B 0x1652 0x12B8,
    /// Makes room for BC bytes at HL.
    MakeRoom 0x099E 0x1655 0x12BB,
    /// Reclaims from DE up to HL.
    ReclaimBetween 0x0A5D 0x19E5 0x174D,
    /// Reclaims BC bytes at HL.
    Reclaim 0x0A60 0x19E8 0x1750,
    /// Empties the workspace.
    ClearWorkspace 0x14A3 0x16BF 0x134E,
    /// Empties the calculator stack.
    ClearStack 0x14BC 0x16C5 0x1354,
    /// Gives report 4 unless BC bytes are free.
    TestRoom 0x0EC5 0x1F05 0x1FBB,
    /// 65536 less the free memory: USR 7962.
    MemoryUsed NONE 0x1F1A NONE,
    /// Prints A as a character.
    PrintCharacter NONE 0x0AD9 0x05F0,
    /// Prints ENTER.
    PrintEnter 0x0B84 0x1FF5 0x2194,
    /// The same, a few bytes on.
    PrintEnterLater NONE 0x1FF8 0x2197,
    /// Prints the line number at HL, four columns wide.
    PrintPadded 0x0AA5 0x1A28 0x1795,
    /// Prints HL in four columns, padded with E unless that is FF.
    PrintPaddedWithE NONE 0x1A30 0x179D,
    /// Prints how often -BC goes into HL, or the padding in E.
    PrintPlace 0x07E1 0x192A 0x1676,
    /// Notes the control code in A, and sends the channel's next code to DE.
    AwaitOperand NONE 0x0A7D 0x0594,
    /// Sends the channel's next code to DE.
    SetOutput NONE 0x0A80 0x0597,
    /// Obeys the colour control code in A, with its value in D.
    SetColour NONE 0x2211 0x23BB,
    /// Makes the temporary colours permanent.
    MakePermanent NONE 0x1CAD 0x1C18,
    /// Sets the flags for the lower screen.
    UseLowerScreen NONE 0x1634 0x129A,
    /// Sets the flags for the upper screen.
    UseUpperScreen NONE 0x1642 0x12A8,
    /// The address of row A, from the top.
    RowAddressFromTop NONE 0x0E9E 0x09D9,
    /// PAUSE, from the calculator stack.
    PauseFromStack 0x0F32 0x1F3A 0x1FEF,
    /// Saves the header at IX and its data from HL, with no message.
    SaveFile NONE 0x0970 NONE,
    /// The same, with the data's address on the machine stack.
    SaveFileAtOnce NONE 0x0984 NONE,
    /// The calculator, past the restart.
    CalculatorCalled 0x199D 0x335B 0x371A,
    /// The next byte at CH ADD, blank or not.
    NextByte 0x0049 0x0074 0x0074,
    /// Resets the zero flag, since the program is running.
    IsChecking 0x0DA6 0x2530 0x2889,
    /// Returns, for the same reason.
    LeaveIfChecking 0x0AC5 0x1FC3 0x214F,
    /// Sets the zero flag if A is a colon or ENTER.
    IsStatementEnd NONE 0x2048 0x21E7,
    /// Empties the edit line and the workspace.
    ClearEditing NONE 0x16B0 0x133F,
    /// Runs the statement that follows the character at CH ADD.
    StatementLoop NONE 0x1B28 0x1A44,
    /// Gives the report whose code follows the call.
    ErrorCalled 0x0056 0x0053 0x0053,
    /// Gives report 4.
    OutOfMemory 0x0ED3 0x1F15 0x1FCF,
    /// Gives a report of its own, which [`Service::report_at`] tells.
    Complaint NONE NONE NONE,
    /// One of the calculator's operations, whose literal [`Service::literal_at`] tells.
    Operation NONE NONE NONE,
    /// Somewhere within the interrupt routine, with what that has pushed so far.
    InterruptPart NONE 0x0039 0x0039,
    /// The editor, with the screen as it is.
    EditorWaiting 0x04C1 0x12AC 0x0E32,
    /// Checks the edit line, and hides its numbers.
    CheckEditLine NONE 0x1B17 0x1A27,
    /// The same, and then enters or runs it.
    TakeEditLine NONE 0x12B4 0x0E3A,
    /// Enters or runs an edit line that has been checked.
    TakeCheckedLine NONE 0x12CF 0x0E55,
    /// Runs the edit line from the statement in NSPPC.
    RunEditLine NONE 0x1B8A 0x1AD8,
    /// Runs line HL from the statement in NSPPC.
    RunLine NONE 0x1B9E 0x1AEC,
    /// Runs the line at HL from statement A.
    RunLineAt NONE 0x1BBF 0x1B15,
    /// Goes on with the next line.
    LineDone NONE 0x1BB3 0x1B09,
    /// The same, as REM does.
    Remark 0x0D6A 0x1BB2 0x1B00,
    /// Goes on from the separator at CH ADD.
    StatementNext NONE 0x1BF4 0x1B4A,
    /// Runs the statement at CH ADD.
    StatementStart NONE 0x1B29 0x1A45,
    /// Returns, since the program is running and its statement's end needs no check.
    CheckEnd 0x0D1D 0x1BEE 0x1B44,
    /// Returns through HL, for the same reason.
    ReturnThroughHl 0x0AC8 0x1FC6 0x2152,
    /// GO TO, from the calculator stack.
    GoTo 0x0E81 0x1E67 0x1EF1,
    /// GO TO HL.
    GoToHl 0x0E86 0x1E6C 0x1EF6,
    /// Asks for a jump to statement D of line HL.
    SetJump NONE 0x1E73 0x1EFD,
    /// CONTINUE.
    Continue 0x0E7C 0x1E5F 0x1EE4,
    /// RUN, from the calculator stack.
    Run 0x0EAF 0x1EA1 0x1F2B,
    /// CLEAR, from the calculator stack but on the ZX81.
    Clear 0x149A 0x1EAC 0x1F36,
    /// CLEAR BC.
    ClearBc NONE 0x1EAF 0x1F39,
    /// GO SUB, from the calculator stack.
    GoSub 0x0EB5 0x1EED 0x1F99,
    /// RETURN.
    ReturnFromGoSub 0x0ED8 0x1F23 0x1FD4,
    /// RESTORE, from the calculator stack.
    Restore NONE 0x1E42 0x1E9D,
    /// RESTORE BC.
    RestoreBc NONE 0x1E45 0x1ECA,
    /// RANDOMIZE, from the calculator stack.
    Randomize 0x0E6C 0x1E4F 0x1ED4,
    /// RANDOMIZE BC.
    RandomizeBc 0x0E6F 0x1E52 0x1ED7,
    /// POKE, from the calculator stack.
    Poke 0x0E92 0x1E80 0x1F0A,
    /// OUT, from the calculator stack.
    Out NONE 0x1E7A 0x1F04,
    /// Takes their operands into BC and A.
    AddressAndByte NONE 0x1E85 0x1F0F,
    /// OPEN #, from the calculator stack.
    Open NONE 0x1736 0x1433,
    /// CLOSE #, from the calculator stack.
    Close NONE 0x16E5 0x139F,
    /// Lists the program from line HL.
    ListFrom NONE 0x182D 0x1579,
    /// Lists it from the line at HL.
    ListAt 0x073E 0x1833 0x157F,
    /// Clears the screen, and lists what fits.
    ListAutomatically NONE 0x1795 0x14E1,
    /// PRINT, with its items at CH ADD.
    PrintStatement 0x0ACF 0x1FCD 0x2159,
    /// The same, to the current channel.
    PrintItems NONE 0x1FDF 0x217E,
    /// Obeys the colour keyword in A, with its value at CH ADD.
    ColourItem NONE 0x21FC 0x23A6,
    /// Finds the variable whose name is at CH ADD.
    FindVariable 0x111C 0x28B2 0x2C70,
    /// Finds it as the target of an assignment.
    FindTarget 0x0D3C 0x1C1F 0x1B82,
    /// Gives that target the top value.
    Assign 0x1321 0x2AFF 0x2EBD,
    /// The same, with the expression at CH ADD.
    EvaluateAndAssign NONE 0x1C56 0x1BB9,
    /// Works out a number at CH ADD, or else stacks 0.
    EvaluateOrZero NONE 0x1CDE 0x1C49,
    /// Stacks 0.
    StackZero NONE 0x1CE6 0x1C51,
    /// Reads the number at CH ADD onto the calculator stack.
    ReadNumber 0x14D9 0x2C9B 0x3059,
    /// The same, for digits alone.
    ReadDigits 0x1548 0x2D3B 0x30F9,
    /// Stacks the digit in A, or sets the carry.
    StackDigit 0x1514 0x2D22 0x30E0,
    /// Multiplies the top value by ten to the power of A.
    ScaleByTen NONE 0x2D4F 0x310D,
    /// The small integer at HL, into DE with its sign in C.
    FetchInteger NONE 0x2D7F 0x313D,
    /// Stores it there.
    StoreInteger NONE 0x2D8E 0x314C,
    /// The same, with no sign.
    StoreNatural NONE 0x2D8C 0x314A,
    /// Gives report 4 unless there is room for a value.
    TestRoomForValue 0x19EB 0x33A9 0x3768,
    /// Copies a value from HL to DE.
    MoveValue 0x19F6 0x33C0 0x377F,
    /// Adds five times A to HL.
    LocateValue 0x1A3C 0x3406 0x37C5,
    /// Points HL at the top value, and DE past it.
    PointAtStack 0x1B85 0x35BF 0x39DA,
    /// Cuts an arc into chords: their count into B, and their angle into the calculator's memories.
    CutArc NONE 0x247D 0x27D6,
    /// HL times DE, with report 4 if that is too big.
    MultiplyOrFail 0x1305 0x2AF4 0x2EB2,
    /// The word after DE, into DE.
    WordAfter 0x12FF 0x2AEE 0x2EAC,
    /// Moves CH ADD to just after HL.
    PlaceAfterHl 0x004C 0x0077 0x0077,
    /// Moves it to HL.
    PlaceAtHl 0x004D 0x0078 0x0078,
    /// Sets the zero flag if A is a closing bracket, a colon or ENTER.
    IsItemsEnd NONE 0x2045 0x21E4,
    /// Moves HL past a hidden number, if A marks one.
    SkipNumber 0x07B4 0x18B6 0x1602,
    /// Moves HL on to what is next in a DEF FN.
    SkipInDefinition NONE 0x28AB 0x2C69,
    /// Compares the number of the line at HL with BC.
    CompareLines 0x09EA 0x1980 0x16E8,
    /// The number of the line at HL or else at DE, into DE.
    LineNumber 0x05BB 0x1695 0x1324,
    /// HL less DE, into BC.
    Difference 0x0A17 0x19DD 0x1745,
    /// Moves CH ADD from HL to statement D, or to one that begins with E.
    FindStatement NONE 0x198B 0x16F3,
    /// Searches the program from HL for a statement that begins with E.
    FindKeyword NONE 0x1D86 0x1D28,
    /// The number that begins the edit line, into BC.
    EditLineNumber 0x0A73 0x19FB 0x1768,
    /// Adds BC to the pointers that are above HL.
    MovePointers 0x09AD 0x1664 0x12CA,
    /// Moves CH ADD past the next quote, and counts the bytes in BC. The zero flag says that another follows.
    PassQuote NONE 0x250F 0x2868,
    /// Passes the character in C, or gives report C if another stands there.
    PassSeparator NONE 0x1B6F 0x1AB2,
    /// Looks for C in the table of pairs at HL.
    LookUp NONE 0x16DC 0x136B,
    /// Finds message A in the table at DE.
    FindMessage NONE 0x0C41 0x077C,
    /// Prints A, keeping every pair of registers.
    PrintSaving NONE 0x0C3B 0x0776,
    /// Draws the character A at the position in BC and HL.
    DrawCharacter NONE 0x0B24 0x0659,
    /// The same, always from the font.
    DrawFromFont NONE 0x0B65 0x069A,
    /// The same, from the font at BC, with the position on the machine stack.
    DrawFromOwnFont NONE 0x0B6A 0x069F,
    /// Draws the eight bytes at DE there.
    DrawGlyph NONE 0x0B7F 0x06B4,
    /// Makes the block graphic B in the calculator's memories.
    MakeBlock NONE 0x0B38 0x066D,
    /// Moves left from the position in BC.
    MoveLeft NONE 0x0A23 0x053A,
    /// Moves right.
    MoveRight NONE 0x0A3D 0x0554,
    /// Prints spaces up to the next half of the row.
    PrintComma 0x0B8B 0x0A5F 0x0576,
    /// Prints spaces up to column A.
    PrintTab NONE 0x0AC3 0x05DA,
    /// Prints A flashing.
    PrintFlashing NONE 0x18C1 0x160D,
    /// Prints A as a listing does.
    ListCharacter NONE 0x1937 0x1683,
    /// Scrolls the screen if the zero flag is set: USR 3190.
    ScrollIfZero NONE 0x0C76 0x07B1,
    /// Grows the lower screen to row A: USR 3330.
    GrowLowerScreen NONE 0x0D02 0x083D,
    /// Opens the lower screen's channel afresh.
    ResetLowerChannel NONE 0x0D94 0x08CF,
    /// The attributes of C rows from the pixels at HL: their address into DE, and their count into BC.
    AttributesOfRows NONE 0x0E88 0x09C3,
    /// HL times 32, into BC too.
    TimesThirtyTwo NONE 0x0E93 0x09CE,
    /// Makes current the channel that is DE less 1 from the first.
    OpenOffset NONE 0x1610 0x1243,
    /// The same, at DE from the first.
    OpenExactOffset NONE 0x1611 0x1244,
    /// Sets the flag for the printer.
    UsePrinter NONE 0x164D 0x12B3,
    /// Calls the current channel's routine for input.
    CallInput NONE 0x15E6 0x11E1,
    /// Calls the routine whose address is at HL, as a channel's.
    CallChannel NONE 0x15F7 0x11FB,
    /// Where that returns to.
    ChannelDone NONE 0x15FE 0x1202,
    /// Turns the caps lock on or off: USR 4317.
    ToggleCapsLock NONE 0x10DD 0x0C43,
    /// Makes DE the keyboard channel's routine for input.
    SetInput NONE 0x1113 0x0C79,
    /// Edits the line that is being typed, until ENTER.
    EditLine NONE 0x0F2C 0x0A82,
    /// Puts A in it, at the cursor.
    AddCharacter NONE 0x0F81 0x0AE7,
    /// Shows it.
    ShowEditLine NONE 0x111D 0x0C83,
    /// Empties it.
    EmptyEditLine NONE 0x1097 0x0BFD,
    /// Loads a block as the later entry does, with the border's colour in C.
    LoadBlockInC NONE 0x056A NONE,
    /// The same, from the wait for a leader.
    LoadBlockAtLeader NONE 0x056C NONE,
    /// Loads the bytes that follow a block's sync pulses.
    LoadAfterSync NONE 0x059F NONE,
    /// Stores the byte in L, and goes on loading.
    LoadStoring NONE 0x05A9 NONE,
    /// Loads a byte into L, and goes on.
    LoadByte NONE 0x05C8 NONE,
    /// Loads bits into L until a 1 comes out of it, and goes on.
    LoadBits NONE 0x05CA NONE,
    /// Counts in B until the tape's level has changed twice.
    TwoEdges NONE 0x05E3 NONE,
    /// The same, once.
    OneEdge NONE 0x05E7 NONE,
    /// The same, with the length of the first wait in A.
    OneEdgeAfterWait NONE 0x05E9 NONE,
    /// The same, with no such wait.
    OneEdgeAtOnce NONE 0x05ED NONE,
    /// Loads or verifies DE bytes of data at HL, as T ADDR says, with report R if that fails.
    LoadData NONE 0x07F4 NONE,
    /// The same at IX, as the carry says.
    LoadDataAtIx NONE 0x0800 NONE,
    /// Gives report R unless the carry is set.
    LoadChecked NONE 0x0805 NONE,
    /// Does the tape command in T ADDR for bytes at BC, with the rest of the header at IX.
    TapeCommandForCode NONE 0x0708 NONE,
    /// The same, for the header at IX and the data at HL.
    TapeCommand NONE 0x075A NONE,
    /// The same, for any but SAVE.
    LoadFile NONE 0x0761 NONE,
    /// Loads the ZX81 program whose name is at DE, or with the carry any.
    LoadImage 0x0343 NONE NONE,
    /// Loads any: USR 836.
    LoadAnyImage 0x0344 NONE NONE,
    /// Saves the program under the name at DE.
    SaveImage 0x02FB NONE NONE,
    /// The same, from the middle of an instruction: USR 757.
    SaveImageEarly 0x02F5 NONE NONE,
    /// Gives report D unless D is 0: USR 930.
    BreakInLoading 0x03A2 NONE NONE,
    /// Marks that no key is down.
    ForgetKey 0x0F4B NONE NONE,
    /// Counts a line of a ZX81's margin, and at its end waits for the next.
    MarginLine 0x0066 NONE NONE,
    /// Stops the NMIs, and goes to the picture's routine at IX.
    MarginDone 0x007A NONE NONE,
    /// Ends a scan line of the picture.
    ScanLineDone 0x0038 NONE NONE,
    /// Starts one at HL, with R from A.
    ScanLine 0x0041 NONE NONE,
    /// Saves the main registers, and begins a frame.
    FrameSaving 0x0220 NONE NONE,
    /// Begins a frame: counts FRAMES, and goes on to the sync pulse.
    Frame 0x0229 NONE NONE,
    /// Reads the keyboard during the sync pulse, and goes on to the top margin.
    FrameSync 0x023E NONE NONE,
    /// Ends that pulse, and goes on.
    FrameSyncEnd 0x0277 NONE NONE,
    /// Starts the top margin.
    TopMargin 0x0279 NONE NONE,
    /// Shows the display file.
    DisplayFile 0x0281 NONE NONE,
    /// Starts the bottom margin.
    DisplayFileDone 0x028B NONE NONE,
    /// What follows it: the next frame.
    BottomMarginDone 0x028F NONE NONE,
    /// Starts a margin, in which the program runs, and afterwards returns.
    Margin 0x0292 NONE NONE,
    /// The same, with A lines and the way on in IX.
    MarginOfA 0x029E NONE NONE,
    /// The same, with the NMI's own count in A.
    MarginCounted 0x02A1 NONE NONE,
    /// The same, with that in AF'.
    MarginReady 0x02A2 NONE NONE,
    /// Restores the main registers, and returns to the program.
    BackToProgram 0x02A4 NONE NONE,
    /// Ends a margin in FAST.
    FastMarginDone 0x02B0 NONE NONE,
    /// Shows B rows from HL, the first of C lines.
    Rows 0x02B5 NONE NONE,
    /// Calls the service whose number is on a TS2068's machine stack.
    Dispatch NONE NONE 0x6200,
    /// Pages in the chunks that C has a 0 for, of bank B.
    EnableBank NONE NONE 0x6499,
    /// Jumps to the address and the bank on the machine stack.
    GoToBank NONE NONE 0x6572,
    /// Calls them.
    CallBank NONE NONE 0x65D0,
    /// Where that returns to.
    BankDone NONE NONE 0x663C,
    /// Sets a TS2068's video mode to A, and opens or closes the second display file.
    SetVideoMode NONE NONE NONE,
    /// Swaps the 128's ROMs.
    SwapRoms NONE 0x5B00 NONE,
    /// Calls the routine of the 128's second ROM whose address follows the RST.
    CallBasicRom NONE NONE NONE,
    /// Where that returns to.
    BasicRomDone NONE 0x5B14 NONE,
    /// Ends a control code that has had its operands: the last in A, and the rest in TVDATA.
    FinishControl NONE 0x0A8D 0x05A4,
    /// The same, with the rest in HL.
    FinishControlInHl NONE 0x0A90 0x05A7,
    /// The same as the first, and makes the channel print again.
    LastOperand NONE 0x0A87 0x059E,
    /// Keeps the first of two operands.
    FirstOperand NONE 0x0A6D 0x0584,
    /// Awaits the two operands of the control code in A.
    AwaitTwoOperands NONE 0x0A75 0x058C,
    /// Awaits its one.
    AwaitOneOperand NONE 0x0A7A 0x0591,
    /// Draws the eight bytes at DE, with no test for the end of the row.
    DrawGlyphHere NONE 0x0B99 0x06CE,
    /// The same, with their address on the machine stack.
    DrawStackedGlyph NONE 0x0B98 0x06CD,
    /// Stacks the string of the one character A.
    StackCharacter 0x1B96 0x35D0 0x39EB,
    /// The address of keyword A, into BC.
    FindKeywordText 0x0975 NONE NONE,
    /// Starts a margin of MARGIN lines, with the way on in IX.
    MarginKept 0x0294 NONE NONE,
    /// The same for C lines.
    MarginOfC 0x0297 NONE NONE,
    /// The same, as in FAST if the zero flag is set.
    MarginTested 0x029B NONE NONE,
    /// The same, as in SLOW.
    SlowMargin 0x029D NONE NONE,
    /// A new key in A, if there is one, with no showing of the edit line.
    KeyInputAtOnce NONE 0x10AF 0x0C15,
    /// Prints the rest of a message from DE, with a word to drop from the machine stack.
    PrintRestOfMessage NONE 0x0C22 0x075D,
    /// Drops that word.
    MessageDone NONE 0x0C2D 0x0768,
    /// Returns if a channel's routine has given a key, and otherwise waits on.
    KeyTested NONE 0x15E1 0x11DC,
    /// Goes on with the message after the character at DE, unless that was its last.
    MessageGoesOn NONE 0x0C28 0x0763,
    /// Restores the registers that [`Service::PrintSaving`] has kept.
    PrintSaved NONE 0x0C3E 0x0779,
    /// After a scroll, the upper screen's last row trades colours with the bottom row.
    TradeColours NONE 0x0CD5 0x0810,
    /// Ends [`Service::GrowLowerScreen`], with the colours and BC on the machine stack.
    LowerScreenGrown NONE 0x0D34 0x086F,
    /// Gives the channel at HL the lower screen's routines, and goes to its first position.
    SetLowerChannel NONE 0x0D9C 0x08D7,
    /// The same, with the routine for output in DE.
    SetLowerChannelToDe NONE 0x0D9F 0x08DA,
    /// As [`Service::SetPosition`] in the lower screen, with the row in A.
    SetLowerRow NONE 0x0DE9 0x0924,
    /// The same, with A counted in the whole screen.
    SetRow NONE 0x0DEE 0x0929,
    /// The same, with the row's address in HL.
    SetColumn NONE 0x0DF4 0x092F,
    /// As [`Service::Plot`], but leaves COORDS.
    PlotUnrecorded NONE 0x22E9 0x2642,
    /// Plots pixel A of the byte at HL.
    PlotAtAddress NONE 0x22EC 0x2645,
    /// Plots the pixels that are clear in A, once it has been turned B places.
    PlotByRotation NONE 0x22F0 0x2649,
    /// Plots the pixels that are clear in A.
    PlotByMask NONE 0x22F3 0x264C,
    /// As [`Service::WordAfter`], from HL.
    WordAfterHl NONE 0x2AEF 0x2EAD,
    /// [`Service::Beeper`], after its first instruction.
    BeeperWithInterrupts NONE 0x03B6 0x03F4,
    /// Its loop, which may also be entered at the three addresses before.
    BeeperLoop NONE 0x03D4 0x0412,
    /// [`Service::LoadBlockAtLeader`], if the zero flag is set.
    LoadUnlessBroken NONE 0x056B NONE,
    /// Obeys the editing key in A, for a program's own loop of [`Service::EditLine`].
    EditingKey NONE 0x0F92 0x0AF8,
    /// That loop, once the program has set ERR SP for it.
    EditLoop NONE 0x0F38 0x0A8E,
    /// [`Service::DrawCharacter`], for a user-defined graphic or a keyword.
    DrawGraphic NONE 0x0B52 0x0687,
    /// Ends [`Service::PrintPaddedWithE`], with the units in A.
    PrintLastDigit NONE 0x1A42 0x17AF,
    /// Ends [`Service::KeyInput`], with the key on the machine stack.
    KeyTaken NONE 0x10C4 0x0C2A,
    /// [`Service::OneEdgeAtOnce`], from one instruction before.
    OneEdgeAfterDelay NONE 0x05EC NONE,
    /// Ends [`Service::PrintLine`], with HL in the line's number and its marker in D.
    ListAfterNumber NONE 0x1871 0x15BD,
    /// Lists the text at HL.
    ListText NONE 0x187D 0x15C9,
    /// As [`Service::EditingKey`], for any key.
    AnyEditedKey NONE 0x0F4C 0x0AB2,
    /// Prints AT, with the row in C and the column in B.
    PrintAtBc NONE 0x200A 0x21A9,
    /// Prints TAB, with the column in BC.
    PrintTabBc NONE 0x201C 0x21BB,
    /// Prints A, C and B.
    PrintControl NONE 0x201E 0x21BD,
    /// Clears the carry if CAPS SHIFT is down.
    CapsShift NONE 0x1F5A NONE,
    /// Moves the line number at HL on to the next line's.
    StepLineNumber NONE 0x190F 0x165B,
    /// The same, with the number in DE and HL at its high byte.
    StepLineNumberInDe NONE 0x1912 0x165E,
    /// [`Service::SaveBlockLater`], with the length of the leader in HL.
    SaveBlockWithLeader NONE 0x04D0 NONE,
}
