//! Where the system variables stand, under their names in the manuals.

/// One bit of a system variable.
#[derive(Clone, Copy)]
pub struct Flag(pub u16, pub u8);

/// The Spectrum's and the TS2068's.
pub mod sv {
    use super::Flag;

    pub const SCREEN: u16 = 0x4000;
    pub const ATTRIBUTES: u16 = 0x5800;
    pub const PRINTER_BUFFER: u16 = 0x5B00;
    /// In the ROM's range: the main code of each key, by its number.
    pub const KEY_TABLE: u16 = 0x0205;
    pub const KSTATE: u16 = 23552;
    pub const LAST_K: u16 = 23560;
    pub const REPDEL: u16 = 23561;
    pub const REPPER: u16 = 23562;
    pub const DEFADD: u16 = 23563;
    pub const TVDATA: u16 = 23566;
    pub const STRMS: u16 = 23568;
    pub const CHARS: u16 = 23606;
    pub const RASP: u16 = 23608;
    pub const PIP: u16 = 23609;
    pub const ERR_NR: u16 = 23610;
    pub const FLAGS: u16 = 23611;
    pub const TV_FLAG: u16 = 23612;
    pub const ERR_SP: u16 = 23613;
    pub const LIST_SP: u16 = 23615;
    pub const MODE: u16 = 23617;
    pub const NEWPPC: u16 = 23618;
    pub const NSPPC: u16 = 23620;
    pub const PPC: u16 = 23621;
    pub const SUBPPC: u16 = 23623;
    pub const BORDCR: u16 = 23624;
    pub const E_PPC: u16 = 23625;
    pub const VARS: u16 = 23627;
    pub const DEST: u16 = 23629;
    pub const CHANS: u16 = 23631;
    pub const CURCHL: u16 = 23633;
    pub const PROG: u16 = 23635;
    pub const NXTLIN: u16 = 23637;
    pub const DATADD: u16 = 23639;
    pub const E_LINE: u16 = 23641;
    pub const K_CUR: u16 = 23643;
    pub const CH_ADD: u16 = 23645;
    pub const X_PTR: u16 = 23647;
    pub const WORKSP: u16 = 23649;
    pub const STKBOT: u16 = 23651;
    pub const STKEND: u16 = 23653;
    pub const BREG: u16 = 23655;
    pub const MEM: u16 = 23656;
    pub const FLAGS2: u16 = 23658;
    pub const DF_SZ: u16 = 23659;
    pub const S_TOP: u16 = 23660;
    pub const OLDPPC: u16 = 23662;
    pub const OSPPC: u16 = 23664;
    pub const FLAGX: u16 = 23665;
    pub const STRLEN: u16 = 23666;
    pub const T_ADDR: u16 = 23668;
    pub const SEED: u16 = 23670;
    pub const FRAMES: u16 = 23672;
    pub const UDG: u16 = 23675;
    pub const COORDS: u16 = 23677;
    pub const P_POSN: u16 = 23679;
    pub const PR_CC: u16 = 23680;
    pub const ECHO_E: u16 = 23682;
    pub const DF_CC: u16 = 23684;
    pub const DF_CCL: u16 = 23686;
    pub const S_POSN: u16 = 23688;
    pub const S_POSNL: u16 = 23690;
    pub const SCR_CT: u16 = 23692;
    pub const ATTR_P: u16 = 23693;
    pub const ATTR_T: u16 = 23695;
    pub const MASK_T: u16 = 23696;
    pub const P_FLAG: u16 = 23697;
    pub const MEMBOT: u16 = 23698;
    pub const RAMTOP: u16 = 23730;
    pub const P_RAMT: u16 = 23732;

    pub const NO_LEADING_SPACE: Flag = Flag(FLAGS, 0);
    pub const TO_PRINTER: Flag = Flag(FLAGS, 1);
    pub const LISTING_LETTERS: Flag = Flag(FLAGS, 2);
    pub const TYPING_LETTERS: Flag = Flag(FLAGS, 3);
    pub const NEW_KEY: Flag = Flag(FLAGS, 5);
    pub const NUMERIC_RESULT: Flag = Flag(FLAGS, 6);
    pub const RUNNING: Flag = Flag(FLAGS, 7);
    pub const TO_LOWER_SCREEN: Flag = Flag(TV_FLAG, 0);
    pub const LISTING_AUTOMATICALLY: Flag = Flag(TV_FLAG, 4);
    pub const CLEAR_LOWER_ON_KEY: Flag = Flag(TV_FLAG, 5);
    pub const SHOWS_LISTING: Flag = Flag(FLAGS2, 0);
    pub const PRINTER_BUFFER_USED: Flag = Flag(FLAGS2, 1);
    pub const IN_QUOTES: Flag = Flag(FLAGS2, 2);
    pub const CAPS_LOCK: Flag = Flag(FLAGS2, 3);
    pub const KEYBOARD_CHANNEL: Flag = Flag(FLAGS2, 4);
    pub const NEW_VARIABLE: Flag = Flag(FLAGX, 1);
    pub const INPUTTING: Flag = Flag(FLAGX, 5);
    pub const INPUT_LINE: Flag = Flag(FLAGX, 7);
}

/// The Spectrum 128's own, in what is otherwise the printer's buffer.
pub mod sv128 {
    use super::Flag;

    /// The routines of the serial port's channel, POUT and PIN.
    pub const SERIAL_OUTPUT: u16 = 0x5B34;
    pub const SERIAL_INPUT: u16 = 0x5B2F;
    /// Where a call of the second ROM is to return.
    pub const RETADDR: u16 = 0x5B5A;
    /// A copy of the paging port.
    pub const BANKM: u16 = 0x5B5C;
    /// For the serial port: the length of a bit, the printer's column and width, and the operands still to come.
    pub const BAUD: u16 = 0x5B5F;
    pub const COL: u16 = 0x5B63;
    pub const WIDTH: u16 = 0x5B64;
    pub const TVPARS: u16 = 0x5B65;
    /// The RAM disk's next entry, and its free bytes.
    pub const SFNEXT: u16 = 0x5B83;
    pub const SFSPACE: u16 = 0x5B85;

    pub const PAGING_PORT: u16 = 0x7FFD;
    /// Bits of that port.
    pub const BASIC_ROM: u8 = 0x10;
    pub const LOCK: u8 = 0x20;

    /// The first ROM's own MAIN-4.
    pub const REPORT_ROUTINE: u16 = 0x0321;

    /// In FLAGS3: a command has been entered, and has yet to give its report.
    pub const IS_RUNNING: Flag = Flag(0x5B66, 0);
    pub const IS_128_BASIC: Flag = Flag(super::sv::FLAGS, 4);
}

/// The TS2068's own.
pub mod timex {
    use super::Flag;

    pub const ERRLN: u16 = 23734;
    pub const ERRC: u16 = 23736;
    pub const ERRS: u16 = 23738;
    pub const ERRT: u16 = 23739;
    pub const SYSCON: u16 = 23740;
    pub const MSTBOT: u16 = 23744;
    pub const VIDMOD: u16 = 23746;

    pub const BANK_PORT: u16 = 0xF4;
    pub const CONTROL_PORT: u16 = 0xFF;

    /// Codes 12, 123, 125 and 127 print as characters, not keywords.
    pub const PLAIN_CODES: Flag = Flag(super::sv::FLAGS, 4);
    pub const HANDLING_ERROR: Flag = Flag(ERRLN + 1, 6);
    pub const TRAPPING_ERRORS: Flag = Flag(ERRLN + 1, 7);
}

/// The ZX81's.
pub mod sv81 {
    use super::Flag;

    /// In the ROM's range: the code of each key, unshifted and then shifted.
    pub const KEY_TABLE: u16 = 0x007E;
    pub const KEYWORDS: u16 = 0x0111;
    pub const ERR_NR: u16 = 16384;
    pub const FLAGS: u16 = 16385;
    pub const ERR_SP: u16 = 16386;
    pub const RAMTOP: u16 = 16388;
    pub const MODE: u16 = 16390;
    pub const PPC: u16 = 16391;
    pub const VERSN: u16 = 16393;
    pub const E_PPC: u16 = 16394;
    pub const D_FILE: u16 = 16396;
    pub const DF_CC: u16 = 16398;
    pub const VARS: u16 = 16400;
    pub const DEST: u16 = 16402;
    pub const E_LINE: u16 = 16404;
    pub const CH_ADD: u16 = 16406;
    pub const X_PTR: u16 = 16408;
    pub const STKBOT: u16 = 16410;
    pub const STKEND: u16 = 16412;
    pub const BERG: u16 = 16414;
    pub const MEM: u16 = 16415;
    pub const DF_SZ: u16 = 16418;
    pub const S_TOP: u16 = 16419;
    pub const LAST_K: u16 = 16421;
    pub const DEBOUNCE: u16 = 16423;
    pub const MARGIN: u16 = 16424;
    pub const NXTLIN: u16 = 16425;
    pub const OLDPPC: u16 = 16427;
    pub const FLAGX: u16 = 16429;
    pub const STRLEN: u16 = 16430;
    pub const T_ADDR: u16 = 16432;
    pub const SEED: u16 = 16434;
    pub const FRAMES: u16 = 16436;
    pub const COORDS: u16 = 16438;
    pub const PR_CC: u16 = 16440;
    pub const S_POSN: u16 = 16441;
    pub const CDFLAG: u16 = 16443;
    pub const PRBUFF: u16 = 16444;
    pub const MEMBOT: u16 = 16477;
    pub const PROGRAM: u16 = 16509;

    /// FLAGS as PEEK sees it in a run.
    pub const FLAGS_IN_A_RUN: u8 = 0xC0;
    pub const NO_LEADING_SPACE: Flag = Flag(FLAGS, 0);
    pub const TO_PRINTER: Flag = Flag(FLAGS, 1);
    pub const LETTER_CURSOR: Flag = Flag(FLAGS, 2);
    pub const NUMERIC_RESULT: Flag = Flag(FLAGS, 6);
    pub const NEW_VARIABLE: Flag = Flag(FLAGX, 1);
    pub const INPUTTING: Flag = Flag(FLAGX, 5);
    pub const NEW_KEY: Flag = Flag(CDFLAG, 0);
    pub const WANTS_SLOW: Flag = Flag(CDFLAG, 6);
    pub const IS_SLOW: Flag = Flag(CDFLAG, 7);
    pub const PRINTER_BUFFER_EMPTY: Flag = Flag(PR_CC, 7);
}

/// PPC in a direct command.
pub const DIRECT: u16 = 0xFFFE;
/// GO TO refuses a line from here up.
pub const FIRST_BAD_LINE: u16 = 0xF000;
/// Stands in the place of a line number's high byte, under the last GO SUB.
pub const STACK_END_MARKER: u8 = 0x3E;
