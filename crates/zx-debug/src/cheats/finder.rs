//! From "the lives went from 3 to 2" to the instruction or the statement that did it.

use std::collections::BTreeMap;

use zx_board::RAM;
use zx_board::probe::{Access, AccessKind, Location, Watch};
use zx_machine::{Machine, Site};

use super::pok::Poke;
use crate::debugger::Debugger;
use crate::expression::Expression;
use crate::stretches::{Place, Stretches, position};
use crate::stride::Lookout;
use crate::variables::variables;

/// The calmest of the bytes that have the right values are replayed, and the calmest of those get a POKE.
const MOST_SUSPECTS: usize = 120;
const MOST_FINDINGS: usize = 8;
/// A change to a variable is sought in this many of the last statements.
const MOST_STATEMENTS: u64 = 60_000;
const SCREEN_END: u16 = 0x5B00;

/// What holds the count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Counter {
    /// A byte, as an instruction changed it.
    Byte(Access),
    /// One of BASIC's variables, and the statement that changed it.
    Variable(String, Site),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub counter: Counter,
    /// The machine's time at the change.
    pub time: u64,
    /// With this, a replay keeps the count as it was.
    pub poke: Option<Poke>,
}

/// A byte that may hold the count.
#[derive(Clone, Copy)]
struct Suspect {
    at: Location,
    /// The last of the snapshots' stretches in which it changed.
    stretch: usize,
    /// How often it has changed before. A count of lives seldom does.
    unrest: usize,
    /// How unlikely its values are, by [`oddness`].
    oddness: usize,
}

impl Suspect {
    fn doubt(&self) -> usize {
        self.unrest + self.oddness
    }
}

/// The ways in which a byte may hold two counts, the likeliest first: as they are, counted from 0 or from one above,
/// as digits, and in packed decimal.
fn forms(machine: &Machine, counts: [u8; 2]) -> Vec<[u8; 2]> {
    let zeros: &[u8] = if machine.family().is_zx81() { &[28, 156] } else { b"0" };
    let each = |form: &dyn Fn(u8) -> Option<u8>| Some([form(counts[0])?, form(counts[1])?]);
    let mut forms = vec![Some(counts), each(&|count| Some(count.wrapping_sub(1))), each(&|count| count.checked_add(1))];
    forms.extend(zeros.iter().map(|&zero| each(&|count| Some(zero + count % 10))));
    forms.push(each(&|count| (count < 100).then_some(count / 10 % 10 * 16 + count % 10)));
    forms.into_iter().flatten().filter(|[from, to]| from != to).collect()
}

/// How unlikely a change is to be the one that was meant, if it is of one of the forms at all.
fn oddness(forms: &[[u8; 2]], change: [u8; 2]) -> Option<usize> {
    let of_form = if forms.iter().position(|&form| form == change)? == 0 { 0 } else { 2 };
    // Any flag goes from 1 to 0.
    Some(of_form + if change[1] == 0 { 3 } else { 0 })
}

/// Every byte of RAM, but for a Spectrum's screen.
fn all_ram(machine: &Machine) -> impl Iterator<Item = Location> {
    let board = machine.board();
    let first = if machine.family().is_zx81() { RAM / 2 } else { SCREEN_END };
    let fixed = (first..=if board.bank().is_some() { 0xBFFF } else { 0xFFFF }).map(Location::from);
    let banks = [0, 1, 3, 4, 6, 7].into_iter().filter(|_| board.bank().is_some());
    let banked = banks.flat_map(|bank| (0xC000..=0xFFFF).map(move |address| Location::new(address, Some(bank))));
    fixed.filter(|at| board.decode(at.address) == at.address && board.memory.is_ram(at.address)).chain(banked)
}

impl Debugger {
    /// What has gone from one count to another, and is still so. The likeliest comes first. Nothing moves.
    pub fn find_cheats(&self, from: u8, to: u8, is_cancelled: &dyn Fn() -> bool) -> Vec<Finding> {
        let mut findings = self.changed_variables(from, to, is_cancelled);
        let forms = forms(self.machine(), [from, to]);
        let mut by_stretch: BTreeMap<usize, Vec<Suspect>> = BTreeMap::new();
        for suspect in self.suspects(&forms) {
            by_stretch.entry(suspect.stretch).or_default().push(suspect);
        }
        let mut changes = Vec::new();
        for (stretch, suspects) in by_stretch.into_iter().rev().take_while(|_| !is_cancelled()) {
            changes.extend(self.changes(stretch, &suspects, &forms, is_cancelled));
        }
        changes.sort_by_key(|(suspect, ..)| suspect.doubt());
        let mut ranked = Vec::new();
        for (suspect, access, place) in changes.into_iter().take(3 * MOST_FINDINGS) {
            let Some(after) = self.replay_to_place(place, is_cancelled) else { continue };
            let patch = self.patch_for(&after.machine, access, is_cancelled);
            let finding =
                Finding { counter: Counter::Byte(access), time: after.machine.time(), poke: patch.map(|it| it.0) };
            // A copy of the count has no instruction that counts.
            let of_patch = patch.map_or(12, |(_, is_counted)| if is_counted { 0 } else { 6 });
            ranked.push(((suspect.doubt() + of_patch, u64::MAX - finding.time), finding));
        }
        ranked.sort_by_key(|(rank, _)| *rank);
        for (_, finding) in ranked {
            // A copy of the count is stopped by the same POKE, and changes a little later.
            match findings.iter_mut().find(|known| known.poke.is_some() && known.poke == finding.poke) {
                Some(known) if finding.time < known.time => *known = finding,
                Some(_) => {}
                None => findings.push(finding),
            }
        }
        findings.truncate(MOST_FINDINGS);
        findings
    }

    fn suspects(&self, forms: &[[u8; 2]]) -> Vec<Suspect> {
        let present = self.machine();
        let Some(latest) = self.history.latest_index(|machine| position(machine) < position(present)) else {
            return Vec::new();
        };
        let mut suspects = Vec::new();
        for at in all_ram(present) {
            let value = present.board().read_at(at);
            if !forms.iter().any(|[_, to]| *to == value) {
                continue;
            }
            let then = |index: usize| self.history.machine(index).board().read_at(at);
            let is_changed = |&index: &usize| {
                self.history.marks(index).is_some_and(|marks| marks.is_changed(at.address))
                    || then(index) != if index == latest { value } else { then(index + 1) }
            };
            let mut changed = (0..=latest).rev().filter(is_changed);
            let Some(stretch) = changed.next() else { continue };
            // It may have been given its first value in the same stretch.
            let oddness = oddness(forms, [then(stretch), value]).unwrap_or(8);
            suspects.push(Suspect { at, stretch, unrest: changed.count(), oddness });
        }
        suspects.sort_by_key(Suspect::doubt);
        suspects.truncate(MOST_SUSPECTS);
        suspects
    }

    /// Each suspect whose last change in a stretch was the right one, with that change and the place after it.
    fn changes(
        &self,
        index: usize,
        suspects: &[Suspect],
        forms: &[[u8; 2]],
        is_cancelled: &dyn Fn() -> bool,
    ) -> Vec<(Suspect, Access, Place)> {
        let present = self.machine();
        let end = self.history.machine_at(index + 1).filter(|it| position(it) < position(present)).unwrap_or(present);
        let Some(mut stretch) = Stretches::before(end, &self.history, is_cancelled).whole().next() else {
            return Vec::new();
        };
        stretch.cursor.machine.probe_mut().watches =
            suspects.iter().map(|it| Watch::of_byte(AccessKind::Change, it.at)).collect();
        let mut changes = vec![(0, None); suspects.len()];
        while stretch.next_stop(Lookout::default(), false).is_some() {
            let machine = &mut stretch.cursor.machine;
            let place = machine.processor().map(|_| Place::Instruction(position(machine)));
            for hit in std::mem::take(&mut machine.probe_mut().hits) {
                if let Some(index) = suspects.iter().position(|suspect| suspect.at.meets(hit.at)) {
                    changes[index] =
                        (changes[index].0 + 1, place.filter(|_| hit.by.is_some()).map(|place| (hit, place)));
                }
            }
        }
        let found = suspects.iter().zip(changes).filter_map(|(suspect, (count, last))| {
            let (access, place) = last?;
            let oddness = oddness(forms, [access.old, access.value])?;
            Some((Suspect { unrest: suspect.unrest + count - 1, oddness, ..*suspect }, access, place))
        });
        found.collect()
    }

    fn changed_variables(&self, from: u8, to: u8, is_cancelled: &dyn Fn() -> bool) -> Vec<Finding> {
        let present = self.machine();
        let values =
            |machine: &Machine| BTreeMap::from_iter(variables(machine).into_iter().map(|it| (it.name, it.summary)));
        let mut names =
            Vec::from_iter(values(present).into_iter().filter(|(_, value)| *value == to.to_string()).map(|it| it.0));
        let mut findings = Vec::new();
        let floor = present.steps().saturating_sub(MOST_STATEMENTS);
        let mut end = present.steps();
        while let Some(mut cursor) =
            end.checked_sub(1).filter(|_| end > floor && !names.is_empty()).and_then(|it| self.history.before(it))
        {
            let start = cursor.machine.steps();
            self.history.replay_to(&mut cursor, start, is_cancelled);
            // For each name, its last change here: the steps before it, and its value before.
            let mut last = BTreeMap::new();
            let mut bytes = cursor.machine.variables().to_vec();
            let mut old = values(&cursor.machine);
            for steps in (start..end).take_while(|_| !is_cancelled()) {
                let machine = self.after_statement(&mut cursor, steps, is_cancelled);
                if machine.variables() != bytes {
                    bytes = machine.variables().to_vec();
                    let before = std::mem::replace(&mut old, values(machine));
                    let changed = names.iter().filter(|name| before.get(*name) != old.get(*name));
                    last.extend(changed.map(|name| (name.clone(), (steps, before.get(name).cloned()))));
                }
            }
            names.retain(|name| !last.contains_key(name) && !is_cancelled());
            let counted = last.into_iter().filter(|(_, (_, old))| *old == Some(from.to_string()));
            findings.extend(counted.filter_map(|(name, (steps, _))| self.variable_finding(name, steps, is_cancelled)));
            end = start;
        }
        findings.sort_by_key(|finding| (finding.poke.is_none(), u64::MAX - finding.time));
        findings
    }

    fn variable_finding(&self, name: String, steps: u64, is_cancelled: &dyn Fn() -> bool) -> Option<Finding> {
        let before = self.replay_to_place(Place::Statement(steps), is_cancelled)?;
        let poke =
            self.patch_for_statement(&before, &Expression::basic(before.machine.family(), &name).ok()?, is_cancelled);
        Some(Finding { counter: Counter::Variable(name, before.machine.site()), time: before.machine.time(), poke })
    }
}
