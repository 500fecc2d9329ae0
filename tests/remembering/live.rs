//! A live session in this process, on a clock that moves only when it is told to.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rand::Rng;
use rand::rngs::StdRng;
use zx_board::Page;
use zx_machine::{Key, Limit, Machine};
use zx_model::Hardware;
use zx_session::files::Chosen;
use zx_session::{Action, Config, Memory, MemoryStorage, Roms, Session, StateKind, Storage};

use crate::resuming::runs::rom;

const KEYS: &str = "12056789qaopmsy \n";

#[derive(Clone)]
pub struct Game {
    pub name: String,
    pub bytes: Vec<u8>,
    pub config: Config,
    pub storage: Arc<dyn Storage>,
}

pub struct Live {
    pub session: Session,
    now: Duration,
    held: Vec<Key>,
}

impl Game {
    pub fn new(name: &str, bytes: impl Into<Vec<u8>>, memory: Memory) -> Game {
        let config = Config {
            is_live: true,
            memory,
            memory_folder: "memory".into(),
            date: 1_800_000_000,
            entropy: 0x1234_5678,
            ..Config::default()
        };
        Game { name: name.into(), bytes: bytes.into(), config, storage: Arc::new(MemoryStorage::default()) }
    }

    /// The same on a computer, with no ROM, and on its ROM if ZXRUN_ROMS has one.
    pub fn on(&self, hardware: Hardware) -> Vec<Game> {
        let on = |roms| {
            let config = Config { machine: Some(hardware), roms, ..self.config.clone() };
            Game { config, storage: Arc::new(MemoryStorage::default()), ..self.clone() }
        };
        [on(None)].into_iter().chain(rom(hardware).map(|rom| on(Some(Roms::one("rom".into(), rom))))).collect()
    }

    /// Where its states are.
    pub fn folder(&self) -> PathBuf {
        let config = Config { memory: Memory::ByHand, ..self.config.clone() };
        Game { config, ..self.clone() }.open().session.state_folder().unwrap().to_owned()
    }

    pub fn try_to_open(&self) -> Result<Live, zx_session::Error> {
        let chosen = Chosen::new(Path::new(&self.name), self.bytes.clone(), &self.config)?;
        let session = Session::new(Some(&chosen), &self.config, self.storage.clone())?;
        Ok(Live { session, now: Duration::ZERO, held: Vec::new() })
    }

    pub fn open(&self) -> Live {
        self.try_to_open().unwrap()
    }

    /// A minute later.
    pub fn open_later(&mut self) -> Live {
        self.config.date += 60;
        self.open()
    }
}

impl Live {
    pub fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.pass(20_000);
        }
    }

    /// The clock stands still within a tick, and then says that the tick's time is up.
    fn pass(&mut self, microseconds: u64) {
        self.now += Duration::from_micros(microseconds);
        let now = self.now;
        self.session.tick(&|| now);
    }

    pub fn tap(&mut self, key: Key) {
        self.session.act(Action::Press(key));
        self.wait(5);
        self.session.act(Action::Release(key));
        self.wait(10);
    }

    /// Presses and releases keys at random, at uneven ticks.
    pub fn play(&mut self, ticks: u32, random: &mut StdRng) {
        for _ in 0..ticks {
            if random.random_ratio(1, 6) {
                if self.held.len() > 1 || (!self.held.is_empty() && random.random_ratio(3, 4)) {
                    self.session.act(Action::Release(self.held.remove(0)));
                } else if self.session.mode() == zx_session::Mode::Running {
                    let key = random_key(self.session.machine(), random);
                    self.held.push(key);
                    self.session.act(Action::Press(key));
                }
            }
            self.pass(random.random_range(1000..40_000));
        }
    }

    /// Returns the state's name.
    pub fn save(&mut self) -> String {
        let earlier = self.names(StateKind::Saved);
        self.session.save_state().unwrap();
        self.names(StateKind::Saved).into_iter().find(|name| !earlier.contains(name)).unwrap()
    }

    pub fn names(&self, kind: StateKind) -> Vec<String> {
        self.session.states().into_iter().filter(|state| state.kind == kind).map(|state| state.name).collect()
    }

    pub fn said(&mut self) -> String {
        Vec::from_iter(self.session.take_messages().iter().map(ToString::to_string)).join("\n")
    }
}

/// SPACE is BREAK to a ZX81, and to a tape that is playing.
fn random_key(machine: &Machine, random: &mut StdRng) -> Key {
    match KEYS.as_bytes()[random.random_range(0..KEYS.len())] {
        b' ' if machine.family().is_zx81() || machine.board().hears_tape => Key::Enter,
        b'\n' => Key::Enter,
        typed => Key::Char(typed.into()),
    }
}

/// Runs a copy on for some frames, with the same keys whichever machine it is.
pub fn run_on(machine: &Machine, frames: u64, mut random: StdRng) -> Machine {
    let mut copy = machine.clone();
    copy.disarm();
    copy.release_all();
    let start = copy.time();
    for frame in (10..=frames).step_by(10) {
        let time = start + frame * copy.frame();
        while copy.time() < time && copy.run_without_saving(Limit { time, ..Limit::NONE }) == zx_machine::Stop::Time {}
        if frame % 20 == 0 { copy.release_all() } else { copy.press(random_key(machine, &mut random)) }
    }
    copy
}

/// The first way in which two machines differ.
pub fn difference(one: &Machine, other: &Machine) -> Option<String> {
    let counts = |it: &Machine| (it.steps(), it.time(), it.board().deck.position(), it.processor().copied());
    let address = (0..=0xFFFF).find(|&at| one.memory()[at] != other.memory()[at]);
    let bank = (0..16).map(Page::Ram).find(|&page| one.board().page_bytes(page) != other.board().page_bytes(page));
    let counted = (counts(one) != counts(other)).then(|| format!("{:?} and {:?}", counts(one), counts(other)));
    counted.or(address.map(|at| format!("memory at {at}"))).or(bank.map(|page| format!("{page:?}")))
}
