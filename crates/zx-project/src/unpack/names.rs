//! The names of the ROM's routines and of the system variables.

use std::collections::HashMap;

use zx_ide::reference::system_variables;
use zx_model::Family;
use zx_roms_free::Service;

/// Each row is an address in hex, and the label by which programmers know it.
fn routines(table: &'static str) -> impl Iterator<Item = (u16, &'static str)> {
    table.lines().filter_map(|row| {
        let (address, name) = row.split_once(' ')?;
        Some((u16::from_str_radix(address, 16).ok()?, name))
    })
}

/// The TS2068's routines take the names that they have on the Spectrum.
pub fn names(family: Family) -> HashMap<u16, &'static str> {
    let spectrum = routines(include_str!("names/spectrum.txt"));
    let on_timex = |(address, name)| Some((Service::at(Family::Spectrum, address)?.address(family)?, name));
    let mut names: HashMap<u16, &str> = match family {
        Family::Zx81 => routines(include_str!("names/zx81.txt")).collect(),
        Family::Spectrum => spectrum.collect(),
        Family::Ts2068 => spectrum.filter_map(on_timex).collect(),
    };
    names.extend(system_variables(family).map(|variable| (variable.address, variable.name)));
    names
}
