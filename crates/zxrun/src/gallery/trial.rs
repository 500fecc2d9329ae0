//! What an entry takes from its program's run.

use anyhow::Result;
use zx_machine::{Machine, sv};

use super::assets::Assets;
use super::entry::{Entry, Kind, Run};
use super::listing::UDGS;
use super::play::Played;
use super::verdict::{self, Verdict};
use crate::captures::screenshot;

/// Gives an entry its screenshots and its verdict. Returns the rows of its screens.
pub fn record(entry: &mut Entry, assets: &Assets, played: &Played) -> Result<Vec<String>> {
    let machine = played.session.machine();
    let shown = played.earlier.as_ref().unwrap_or(machine);
    let caption = if entry.kind == Kind::Picture { "The picture" } else { "As it runs" };
    entry.screenshot = Some(entry.add_picture(assets, caption, &screenshot::png(shown)?)?);
    let last = played.earlier.as_ref().map(|_| machine).filter(|last| !last.is_blank());
    for (caption, other) in [("At its start", played.opening.as_ref()), ("At its end", last)] {
        if let Some(other) = other {
            entry.add_picture(assets, caption, &screenshot::png(other)?)?;
        }
    }
    let stand_in = machine.first_stand_in().map(|read| read.address);
    let stand_in = stand_in.map(|at| format!("it was given stand-ins for the ROM's own bytes, first at {at}"));
    entry.warnings.extend(stand_in.clone());
    entry.own_warnings.extend(stand_in);
    let (verdict, outcome) = match entry.kind {
        Kind::Picture => (Verdict::Finished, "a picture".to_owned()),
        _ => Verdict::of(played),
    };
    entry.verdict = verdict;
    entry.outcome = outcome;
    entry.family = Some(machine.family());
    entry.run = Some(Run {
        ending: played.ending,
        hardware: machine.computer().hardware,
        need: verdict::need_of(played),
        steps: machine.steps(),
        seconds: (machine.time() - machine.loading_time()) as f64 / machine.hertz() as f64,
        screen: shown.screen_text(),
    });
    let mut rows = played.opening.as_ref().map(Machine::screen_text).unwrap_or_default();
    let later = Vec::from_iter(shown.screen_text().into_iter().filter(|row| !rows.contains(row)));
    rows.extend(later);
    Ok(rows)
}

/// The user-defined graphics as the run left them.
pub fn graphics_in(machine: &Machine) -> Vec<[u8; 8]> {
    let memory = machine.memory();
    let start = u16::from_le_bytes([sv::UDG, sv::UDG + 1].map(|address| memory[usize::from(address)]));
    let byte = |offset: usize| memory[usize::from(start.wrapping_add(offset as u16))];
    (0..usize::from(UDGS)).map(|index| std::array::from_fn(|row| byte(8 * index + row))).collect()
}
