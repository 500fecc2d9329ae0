//! What the live hosts share: a machine that keeps pace with the wall clock, and its sound.

mod pace;
#[cfg(feature = "sound")]
mod sound;

use std::time::{Duration, Instant};

use zx_machine::{Limit, Machine, Stop};

use self::pace::Pace;
pub use self::pace::Speed;
use crate::folders::Folders;
use crate::open::Ready;
use crate::options::RunOptions;

pub struct Session {
    pub machine: Machine,
    /// Compute at full speed, whatever the chosen one.
    pub turbo: bool,
    speed: Speed,
    pace: Pace,
    last_tick: Instant,
    stop: Option<Stop>,
    /// LOAD has run off the tape, and the folders have not been searched yet.
    wants_file: bool,
    #[cfg(feature = "sound")]
    speaker: sound::Speaker,
}

impl Session {
    pub fn start(ready: Ready, options: &RunOptions) -> Session {
        let Ready { mut machine, start, speed } = ready;
        match options.seed {
            Some(seed) => machine.set_seed(seed),
            // A real machine has been on for a while, which is what makes each game different.
            None => machine.age(rand::random(), rand::random()),
        }
        start.apply(&mut machine);
        Session {
            turbo: false,
            speed: options.speed.or(speed).unwrap_or(Speed::ORIGINAL),
            pace: Pace::new(machine.model().hertz()),
            last_tick: Instant::now(),
            stop: None,
            wants_file: false,
            #[cfg(feature = "sound")]
            speaker: sound::Speaker::new(machine.model()),
            machine,
        }
    }

    /// Why the program ended, once it has.
    pub fn stop(&self) -> Option<Stop> {
        self.stop
    }

    /// Writes what the program has saved, finds what it wants to load, and returns the messages about both.
    pub fn serve(&mut self, folders: &mut Folders) -> Vec<String> {
        let mut messages = folders.save(&mut self.machine);
        if std::mem::take(&mut self.wants_file)
            && let Some(message) = folders.load(&mut self.machine)
        {
            messages.push(message);
            self.stop = None;
        }
        messages
    }

    /// Lets the machine catch up with the wall clock. It returns after about a frame at most.
    pub fn tick(&mut self) {
        let now = Instant::now();
        self.pace.grant(now - std::mem::replace(&mut self.last_tick, now));
        let speed = if self.turbo { Speed::MAX } else { self.speed };
        self.machine.set_speed(speed.factor());
        while self.stop.is_none()
            && let Some(budget) = self.pace.budget(speed, self.machine.is_idle())
        {
            self.run(budget, speed);
            if self.time_to_next_tick().is_zero() {
                self.pace.forgive();
                break;
            }
        }
    }

    /// Takes the place of a tick while the host holds the machine still.
    #[cfg(feature = "window")]
    pub fn skip_tick(&mut self) {
        self.last_tick = Instant::now();
    }

    /// How long the host may sleep: the rest of the television frame.
    pub fn time_to_next_tick(&self) -> Duration {
        self.frame().saturating_sub(self.last_tick.elapsed())
    }

    pub fn frame(&self) -> Duration {
        let model = self.machine.model();
        Duration::from_secs_f64(model.frame() as f64 / model.hertz() as f64)
    }

    fn run(&mut self, budget: u64, speed: Speed) {
        let (time, idle) = (self.machine.time(), self.machine.idle_time());
        let stop = self.machine.run(Limit { time: time + budget, ..Limit::NONE });
        let idle = self.machine.idle_time() - idle;
        self.pace.spend((self.machine.time() - time).saturating_sub(idle), idle, speed);
        self.stop = (stop != Stop::Time).then_some(stop);
        self.wants_file = stop == Stop::Tape;

        let tones = self.machine.take_tones();
        #[cfg(feature = "sound")]
        for tone in tones {
            self.speaker.play(tone, self.pace.clock_before(self.machine.time().saturating_sub(tone.start)));
        }
        #[cfg(not(feature = "sound"))]
        drop(tones);
    }
}
