//! What is to be the same on two machines where they meet.

use std::collections::HashSet;

use zx_debug::ListedProgram;
use zx_machine::{Machine, Site, Stop, sv, sv81};
use zx_session::Ending;

use super::side::Place;

const SCREEN_SIZE: usize = 6912;
const NUMBER_MARKER: u8 = 14;

/// How far from SP the working of the ROM, and the registers that it leaves, are to be found.
const STACK_REACH: usize = 128;

fn word(machine: &Machine, address: u16) -> usize {
    machine.board().memory.word(address).into()
}

pub fn display(machine: &Machine) -> &[u8] {
    if machine.family().is_zx81() {
        machine.memory().get(word(machine, sv81::D_FILE)..word(machine, sv81::VARS)).unwrap_or_default()
    } else {
        &machine.board().display_files()[0][..SCREEN_SIZE]
    }
}

/// A POKE can put RAMTOP under the workspace, and then it sets nothing apart.
fn above_ramtop(machine: &Machine) -> usize {
    let (start, stack_end) = match machine.family().is_zx81() {
        true => (word(machine, sv81::RAMTOP), word(machine, sv81::STKEND)),
        false => (word(machine, sv::RAMTOP) + 1, word(machine, sv::STKEND)),
    };
    if machine.has_basic() && start < stack_end + STACK_REACH / 2 { machine.memory().len() } else { start }
}

/// Three of the 128's banks bring the ROM's scratch to the top: the system variables, the stack and the editor's own.
fn end_of_own_memory(machine: &Machine) -> usize {
    match machine.board().latches().paging & 7 {
        2 | 5 => 0xC000,
        7 => 0xDB00,
        _ => machine.memory().len(),
    }
}

/// The memory above RAMTOP. When that moves down it leaves the machine's stack there, which only a ROM fills.
#[derive(Default)]
pub struct Upper {
    start: usize,
    /// Each such byte that has differed.
    leftovers: HashSet<usize>,
}

impl Upper {
    fn first_difference(&mut self, machines: [&Machine; 2]) -> Option<(usize, [u8; 2])> {
        let end = end_of_own_memory(machines[1]);
        let (start, [own, original]) = (above_ramtop(machines[1]), machines.map(|machine| &machine.memory()[..end]));
        if start > end {
            return None;
        }
        if start == self.start && own[start..] == original[start..] {
            return None;
        }
        let differing =
            (start..own.len()).filter(|&at| own[at] != original[at]).map(|at| (at, [own[at], original[at]]));
        if std::mem::replace(&mut self.start, start) != start {
            self.leftovers = differing.map(|(at, _)| at).collect();
            return None;
        }
        // The ROM's routines leave their working on a machine stack, wherever the program has put that.
        let stack = usize::from(machines[1].board().cpu.sp);
        let (on_stack, others): (Vec<_>, Vec<_>) = differing.partition(|(at, _)| at.abs_diff(stack) < STACK_REACH);
        self.leftovers.extend(on_stack.into_iter().map(|(at, _)| at));
        others.into_iter().find(|(at, _)| !self.leftovers.contains(at))
    }
}

pub fn statement(machine: &Machine, site: Site) -> String {
    let source = ListedProgram::of(machine);
    let text = source.line(site.line).and_then(|line| {
        line.text.get(line.statements.iter().find(|(number, _)| *number == site.statement)?.1.clone())
    });
    format!("{site} {}", text.unwrap_or_default().trim())
}

fn outlook(machine: &Machine, place: Place) -> String {
    match place {
        Place::Statement => machine.site().to_string(),
        Place::Code(address) => format!("machine code at {address}"),
        Place::OutOfTime => "more of the same statement".into(),
        Place::End(Ending::Machine(Stop::Report(at))) => format!("report {} at {}:{}", at.code, at.line, at.statement),
        Place::End(ending @ Ending::Machine(Stop::Needs(_))) => {
            format!("a stop ({})", ending.explanation(machine).unwrap_or_default())
        }
        Place::End(ending) => format!("the end, as `{}`", ending.name()),
    }
}

fn contrast<T: PartialEq + ToString>(what: &str, [own, original]: [T; 2]) -> Option<String> {
    (own != original)
        .then(|| format!("  {what}: {} with no ROM, and {} on the ROM", own.to_string(), original.to_string()))
}

fn contrast_bytes(what: &str, areas: [&[u8]; 2], is_scratch: impl Fn(usize) -> bool) -> Option<String> {
    let differs = |&at: &usize| areas[0].get(at) != areas[1].get(at) && !is_scratch(at);
    let at = (areas[0] != areas[1]).then(|| (0..areas[0].len().max(areas[1].len())).find(differs))??;
    contrast(&format!("byte {at} of {what}"), areas.map(|area| area.get(at).map_or("none".into(), u8::to_string)))
}

/// Whether two runs have come to the same place.
pub fn ends(own: (&Machine, Place), original: (&Machine, Place)) -> Vec<String> {
    let is_same = own.1 == original.1 && (own.1 != Place::Statement || own.0.site() == original.0.site());
    let outlooks = (!is_same).then(|| [own, original].map(|(machine, place)| outlook(machine, place)));
    Vec::from_iter(outlooks.and_then(|outlooks| contrast("what comes next", outlooks)))
}

/// The first machine has no ROM. The system variables and the stacks are left out, for they hold the ROM's scratch.
pub fn differences(machines: [&Machine; 2], places: [Place; 2], upper: &mut Upper) -> Vec<String> {
    let mut lines = ends((machines[0], places[0]), (machines[1], places[1]));
    let (is_in_code, has_read_rom) = (machines[0].is_in_own_code(), machines[0].first_stand_in().is_some());
    let is_zx81 = machines[0].family().is_zx81();
    let is_comparable = match places {
        [Place::OutOfTime, _] => is_in_code && (has_read_rom || !is_zx81),
        [Place::End(Ending::Machine(Stop::Reset | Stop::Needs(_))), _] => false,
        _ => true,
    };
    if !is_comparable || places[1] == Place::End(Ending::Machine(Stop::Reset)) {
        return lines;
    }
    if places == [Place::OutOfTime; 2] && !is_zx81 {
        lines.extend(contrast("the processor's address", machines.map(|machine| machine.board().cpu.pc)));
    }
    lines.extend(contrast("the border", machines.map(|machine| machine.board().video.border())));
    lines.extend(in_printers(machines));
    // Machine code often stores registers in which a routine has left its scratch, and never reads them.
    if !is_in_code || has_read_rom {
        lines.extend(in_memory(machines, upper));
    }
    lines.extend(contrast_bytes("the display", machines.map(display), |_| false));
    lines
}

fn in_printers(machines: [&Machine; 2]) -> Option<String> {
    let last_lines = machines.map(|machine| machine.board().paper.last_line());
    contrast("the printer's lines", machines.map(|machine| machine.board().paper.lines().len())).or_else(|| {
        let text = |machine: &Machine| format!("{:?}", machine.display().printer_text().pop().unwrap_or_default());
        (last_lines[0] != last_lines[1]).then(|| contrast("the printer's last line", machines.map(text)))?
    })
}

fn in_memory(machines: [&Machine; 2], upper: &mut Upper) -> Vec<String> {
    let mut lines = Vec::new();
    let above = upper.first_difference(machines);
    lines.extend(above.and_then(|(at, bytes)| contrast(&format!("the byte at {at}"), bytes)));
    if !machines[1].has_basic() {
        return lines;
    }
    if machines[0].variables() != machines[1].variables() {
        let [own, original] = machines.map(zx_debug::variables);
        for (own, original) in own.iter().zip(&original).filter(|(own, original)| own.name == original.name) {
            lines.extend(contrast(&own.name, [&own.summary, &original.summary]));
        }
    }
    // DEF FN keeps a string argument as five bytes, of which nothing ever reads the first.
    let program = machines[1].program();
    let is_unused = |at: usize| program.get(..at).is_some_and(|before| before.ends_with(&[b'$', NUMBER_MARKER]));
    lines.extend(contrast_bytes("the program", machines.map(Machine::program), is_unused));
    lines.extend(contrast_bytes("the variables", machines.map(Machine::variables), |_| false));
    lines
}
