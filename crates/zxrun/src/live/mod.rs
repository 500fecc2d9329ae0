//! What the live hosts share: keeping a machine in pace with the wall clock, and its sound.

mod pace;
#[cfg(feature = "sound")]
mod sound;

use std::time::{Duration, Instant};

use zx_debug::{Debugger, Event, Input};
use zx_machine::{Limit, Machine};

use self::pace::Pace;
pub use self::pace::Speed;
use crate::open::Ready;
use crate::options::RunOptions;

pub struct Session {
    /// Compute at full speed, whatever the chosen one.
    pub turbo: bool,
    speed: Speed,
    pace: Pace,
    last_tick: Instant,
    frame: Duration,
    #[cfg(feature = "sound")]
    speaker: sound::Speaker,
}

impl Session {
    pub fn start(ready: Ready, options: &RunOptions) -> (Session, Machine) {
        let Ready { mut machine, start, speed } = ready;
        match options.seed {
            Some(seed) => machine.set_seed(seed),
            // A real machine has been on for a while, which is what makes each game different.
            None => machine.age(rand::random(), rand::random()),
        }
        start.apply(&mut machine);
        let model = machine.model();
        let session = Session {
            turbo: false,
            speed: options.speed.or(speed).unwrap_or(Speed::ORIGINAL),
            pace: Pace::new(model.hertz()),
            last_tick: Instant::now(),
            frame: Duration::from_secs_f64(model.frame() as f64 / model.hertz() as f64),
            #[cfg(feature = "sound")]
            speaker: sound::Speaker::new(model),
        };
        (session, machine)
    }

    /// Lets the machine catch up with the wall clock. It returns after about a frame at most.
    pub fn tick(&mut self, debugger: &mut Debugger) -> Option<Event> {
        let event = self.catch_up(debugger);
        #[cfg(feature = "sound")]
        self.speaker.flush();
        event
    }

    fn catch_up(&mut self, debugger: &mut Debugger) -> Option<Event> {
        let now = Instant::now();
        self.pace.grant(now - std::mem::replace(&mut self.last_tick, now));
        let speed = if self.turbo { Speed::MAX } else { self.speed };
        debugger.input(Input::Speed(speed.factor()));
        while let Some(budget) = self.pace.budget(speed, debugger.machine().is_idle()) {
            if let Some(event) = self.run(debugger, budget, speed) {
                return Some(event);
            }
            if self.time_to_next_tick().is_zero() {
                self.pace.forgive();
                break;
            }
        }
        None
    }

    /// Takes the place of a tick while the machine is held still.
    pub fn skip_tick(&mut self) {
        self.last_tick = Instant::now();
    }

    /// How long the host may sleep: the rest of the television frame.
    pub fn time_to_next_tick(&self) -> Duration {
        self.frame.saturating_sub(self.last_tick.elapsed())
    }

    fn run(&mut self, debugger: &mut Debugger, budget: u64, speed: Speed) -> Option<Event> {
        let (time, idle) = (debugger.machine().time(), debugger.machine().idle_time());
        let event = debugger.run(Limit { time: time + budget, ..Limit::NONE });
        let (now, idle) = (debugger.machine().time(), debugger.machine().idle_time().saturating_sub(idle));
        #[cfg(feature = "sound")]
        let began = self.pace.clock_before(0);
        self.pace.spend(now.saturating_sub(time).saturating_sub(idle), idle, speed);

        let (tones, edges) = (debugger.take_tones(), debugger.take_edges());
        #[cfg(feature = "sound")]
        for tone in tones {
            self.speaker.play(tone, self.pace.clock_before(now.saturating_sub(tone.start)));
        }
        // Edges come from computing, so they are spread over the real time that this took, whatever the speed.
        #[cfg(feature = "sound")]
        for edge in edges.into_iter().filter(|edge| edge.time >= time) {
            let share = (edge.time - time) as f64 / now.saturating_sub(time).max(1) as f64;
            self.speaker.push_edge(edge.is_high, began + share * (self.pace.clock_before(0) - began));
        }
        #[cfg(not(feature = "sound"))]
        drop((tones, edges));
        event
    }
}
