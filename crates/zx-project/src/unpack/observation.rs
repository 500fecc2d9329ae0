//! What a short run shows of a program: which bytes are instructions, and where its blocks and its font go.

use std::collections::{BTreeSet, HashMap};

use zx_machine::{Key, Limit, Machine, Stop, sv};
use zx_model::Family;

/// How long the program is watched once it has loaded, and how long it may take to load.
const SECONDS: u64 = 12;
const LOADING_SECONDS: u64 = 20 * 60;
/// These get past most titles and menus. One is pressed every half second.
const KEYS: &str = " 1\n0s2y p5q8o 6a7m\n0n3 z";
const MOST_MEMORIES: usize = 24;
/// Bytes that begin more instructions than this say nothing of where a block is.
const MOST_PLACES: usize = 4;
/// The instructions that must agree on a block's origin, and those that must if its header gives another.
const FEWEST_VOTES: usize = 10;
const VOTES_AGAINST_HEADER: usize = 40;
const PROBE: usize = 32;

/// The four bytes from where an instruction begins.
type Opening = [u8; 4];

pub struct Observation {
    /// The BASIC of the computer that ran it.
    pub(super) family: Family,
    executed: BTreeSet<(u16, Opening)>,
    places: HashMap<Opening, Vec<u16>>,
    /// All of memory, after each of the first blocks had loaded and at the end.
    memories: Vec<Vec<u8>>,
    /// Where a Spectrum has found its space character, and its graphics.
    pub(super) fonts: BTreeSet<u16>,
    pub(super) graphics: BTreeSet<u16>,
}

impl Observation {
    /// For a program that cannot be run.
    pub fn none(family: Family) -> Observation {
        let (fonts, graphics) = Default::default();
        Observation { family, executed: BTreeSet::new(), places: HashMap::new(), memories: Vec::new(), fonts, graphics }
    }

    /// Plays a machine that is about to start. While it reads its tape, only the end of each frame is looked at.
    pub fn of(mut machine: Machine, is_cancelled: &dyn Fn() -> bool) -> Observation {
        let mut observation = Observation::none(machine.family());
        let key = |key: char| if key == '\n' { Key::Enter } else { Key::Char(key) };
        machine
            .hold_keys(&Vec::from_iter((1..).zip(KEYS.chars()).map(|(turn, it)| (25 * turn..25 * turn + 6, key(it)))));
        machine.outlast_program();
        let mut latest = vec![None; 1 << 16];
        let mut position = machine.board().deck.position();
        let mut is_loading = false;
        let hertz = machine.hertz();
        while machine.time() - machine.loading_time() < SECONDS * hertz
            && machine.loading_time() < LOADING_SECONDS * hertz
            && !is_cancelled()
        {
            let (time, loading_time) = (machine.time() + machine.frame(), machine.loading_time());
            let stop = loop {
                let instructions = if is_loading { u64::MAX } else { machine.instructions() + 1 };
                let stop = machine.run_without_saving(Limit { time, instructions, ..Limit::NONE });
                observation.note_instruction(&machine, &mut latest);
                if stop != Stop::Instruction {
                    break stop;
                }
            };
            is_loading = machine.loading_time() > loading_time + machine.frame() / 2;
            observation.note_pointers(&machine);
            let has_moved = std::mem::replace(&mut position, machine.board().deck.position()) != position;
            if has_moved && observation.memories.len() < MOST_MEMORIES {
                observation.memories.push(machine.memory().to_vec());
            }
            match stop {
                Stop::Time => {}
                Stop::Input => machine.answer(&Vec::from_iter(zx_syntax::code_of(machine.family(), '1'))),
                _ => break,
            }
        }
        observation.memories.push(machine.memory().to_vec());
        observation
    }

    fn note_instruction(&mut self, machine: &Machine, latest: &mut [Option<Opening>]) {
        let Some(pc) = machine.processor().filter(|cpu| !cpu.is_halted).map(|cpu| cpu.pc) else { return };
        let opening = *machine.board().memory.record(pc, 0);
        // Code that changes its own operands is noted once.
        let is_new = latest[usize::from(pc)].replace(opening).is_none_or(|old| old[0] != opening[0]);
        if is_new && self.executed.insert((pc, opening)) {
            self.places.entry(opening).or_default().push(pc);
        }
    }

    fn note_pointers(&mut self, machine: &Machine) {
        let memory = &machine.board().memory;
        if machine.family().is_zx81() {
            self.fonts.insert(u16::from(machine.board().cpu.i & 0xFE) << 8);
        } else if machine.has_basic() {
            self.fonts.insert(memory.word(sv::CHARS).wrapping_add(256));
            self.graphics.insert(memory.word(sv::UDG));
        }
    }

    /// The addresses at which the run began one of these bytes' instructions.
    pub(super) fn executed_in(&self, bytes: &[u8], origin: u16) -> BTreeSet<u16> {
        let last = origin.saturating_add(bytes.len().saturating_sub(1).min(u16::MAX.into()) as u16);
        let is_own = |&&(pc, opening): &&(u16, Opening)| {
            let own = bytes.iter().skip(usize::from(pc - origin));
            let mut matches = own.zip(opening).map(|(&own, seen)| own == seen);
            matches.next() == Some(true) && (matches.len() < 3 || matches.any(|is_same| is_same))
        };
        self.executed.range((origin, [0; 4])..=(last, [u8::MAX; 4])).filter(is_own).map(|&(pc, _)| pc).collect()
    }

    /// Where a block runs, or else where its header puts it, or else where it was seen in memory.
    pub(super) fn origin_of(&self, bytes: &[u8], claimed: Option<u16>) -> Option<u16> {
        let mut votes: HashMap<u16, usize> = HashMap::new();
        for (offset, opening) in bytes.windows(4).enumerate() {
            for pc in self.places.get(opening).filter(|places| places.len() <= MOST_PLACES).into_iter().flatten() {
                *votes.entry(pc.wrapping_sub(offset as u16)).or_default() += 1;
            }
        }
        let needed = match claimed {
            Some(claimed) => VOTES_AGAINST_HEADER.max(4 * votes.get(&claimed).unwrap_or(&0)),
            None => FEWEST_VOTES,
        };
        let best =
            votes.into_iter().max_by_key(|&(origin, count)| (count, origin)).filter(|&(_, count)| count >= needed);
        best.map(|(origin, _)| origin).or(claimed).or_else(|| self.place_in_memory(bytes))
    }

    fn place_in_memory(&self, bytes: &[u8]) -> Option<u16> {
        let is_varied = |probe: &&[u8]| BTreeSet::from_iter(*probe).len() > PROBE / 4;
        let (index, probe) = bytes.chunks_exact(PROBE).enumerate().find(|(_, probe)| is_varied(probe))?;
        let found = self
            .memories
            .iter()
            .find_map(|memory| memory.windows(PROBE).position(|it| it[0] == probe[0] && it == probe))?;
        u16::try_from(found.checked_sub(index * PROBE)?).ok()
    }
}
