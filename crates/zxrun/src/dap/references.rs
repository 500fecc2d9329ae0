//! The protocol's references to memory.

use anyhow::{Context, Result};
use zx_board::probe::Location;

/// A 128's bank is written above the address, since an editor takes a reference for one number.
const BANK_SHIFT: u32 = 16;

pub fn reference(at: Location) -> String {
    format!("0x{:04X}", u32::from(at.address) + at.bank.map_or(0, |bank| (u32::from(bank) + 1) << BANK_SHIFT))
}

/// The address that a reference and an offset come to, which may be outside memory, and its bank.
pub fn address(reference: &str, offset: Option<i64>) -> Result<(i64, Option<u8>)> {
    let number =
        reference.strip_prefix("0x").map_or_else(|| reference.parse(), |digits| u32::from_str_radix(digits, 16));
    let number = number.ok().filter(|number| number >> BANK_SHIFT <= 8).context("`memoryReference` is no address")?;
    let bank = (number >> BANK_SHIFT).checked_sub(1).map(|bank| bank as u8);
    Ok((i64::from(number as u16).saturating_add(offset.unwrap_or(0)), bank))
}

pub fn location(reference: &str, offset: Option<i64>) -> Result<Location> {
    let (address, bank) = address(reference, offset)?;
    Ok(Location::new(address.try_into().context("an address is from 0 to 65535")?, bank))
}
