//! The system variables, under their names in the manuals.

use zx_machine::Machine;
use zx_model::Model;

/// One system variable, as it now stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SystemVariable {
    /// As in the manual.
    pub name: &'static str,
    /// Of its first byte.
    pub address: u16,
    /// Of all its bytes, low byte first.
    pub value: u32,
}

/// Each table follows on from a first address, as names and sizes. A dash passes over bytes that hold no one number.
const ZX81: (u16, &str) = (
    16384,
    "ERR_NR 1 FLAGS 1 ERR_SP 2 RAMTOP 2 MODE 1 PPC 2 VERSN 1 E_PPC 2 D_FILE 2 DF_CC 2 VARS 2 DEST 2 E_LINE 2 CH_ADD 2 \
     X_PTR 2 STKBOT 2 STKEND 2 BERG 1 MEM 2 - 1 DF_SZ 1 S_TOP 2 LAST_K 2 DEBOUNCE 1 MARGIN 1 NXTLIN 2 OLDPPC 2 FLAGX 1 \
     STRLEN 2 T_ADDR 2 SEED 2 FRAMES 2 COORDS_X 1 COORDS_Y 1 PR_CC 1 S_POSN_COLUMN 1 S_POSN_ROW 1 CDFLAG 1",
);
const SPECTRUM: (u16, &str) = (
    23560,
    "LAST_K 1 REPDEL 1 REPPER 1 DEFADD 2 K_DATA 1 TVDATA 2 - 38 CHARS 2 RASP 1 PIP 1 ERR_NR 1 FLAGS 1 TV_FLAG 1 ERR_SP 2 \
     LIST_SP 2 MODE 1 NEWPPC 2 NSPPC 1 PPC 2 SUBPPC 1 BORDCR 1 E_PPC 2 VARS 2 DEST 2 CHANS 2 CURCHL 2 PROG 2 NXTLIN 2 \
     DATADD 2 E_LINE 2 K_CUR 2 CH_ADD 2 X_PTR 2 WORKSP 2 STKBOT 2 STKEND 2 BREG 1 MEM 2 FLAGS2 1 DF_SZ 1 S_TOP 2 \
     OLDPPC 2 OSPPC 1 FLAGX 1 STRLEN 2 T_ADDR 2 SEED 2 FRAMES 3 UDG 2 COORDS_X 1 COORDS_Y 1 P_POSN 1 PR_CC 2 ECHO_E 2 \
     DF_CC 2 DF_CCL 2 S_POSN_COLUMN 1 S_POSN_ROW 1 S_POSNL 2 SCR_CT 1 ATTR_P 1 MASK_P 1 ATTR_T 1 MASK_T 1 P_FLAG 1 \
     - 30 NMIADD 2 RAMTOP 2 P_RAMT 2",
);
const TIMEX: (u16, &str) = (23734, "ERRLN 2 ERRC 2 ERRS 1 ERRT 1 SYSCON 2 MAXBNK 1 CRCBN 1 MSTBOT 2 VIDMOD 1");

/// In the order of their addresses.
pub fn system_variables(machine: &Machine) -> Vec<SystemVariable> {
    let tables: &[(u16, &'static str)] = match machine.model() {
        Model::Zx81 => &[ZX81],
        Model::Spectrum => &[SPECTRUM],
        Model::Ts2068 => &[SPECTRUM, TIMEX],
    };
    let mut found = Vec::new();
    for &(mut address, table) in tables {
        let mut words = table.split_whitespace();
        while let (Some(name), Some(Ok(size))) = (words.next(), words.next().map(str::parse::<u16>)) {
            let bytes = &machine.memory()[address.into()..][..size.into()];
            let value = bytes.iter().rev().fold(0, |value: u32, &byte| value << 8 | u32::from(byte));
            found.extend((name != "-").then_some(SystemVariable { name, address, value }));
            address += size;
        }
    }
    found
}
