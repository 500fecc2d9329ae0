//! What the live hosts share: keeping a machine in pace with the wall clock, and its sound.

mod pace;
#[cfg(feature = "sound")]
mod sound;

use std::time::{Duration, Instant};

use zx_debug::{Debugger, Event, Input};
use zx_machine::{Limit, Machine, Sounds};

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
    is_muted: bool,
    /// What the last tick played.
    heard: Sounds,
    #[cfg(feature = "sound")]
    speaker: sound::Speaker,
}

impl Session {
    pub fn start(ready: Ready, options: &RunOptions) -> (Session, Machine) {
        let Ready { mut machine, start, speed, .. } = ready;
        match options.seed {
            Some(seed) => machine.set_seed(seed),
            // A real machine has been on for a while, which is what makes each game different.
            None => machine.age(rand::random(), rand::random()),
        }
        machine.stop_after_saves();
        start.apply(&mut machine);
        let model = machine.model();
        let session = Session {
            turbo: false,
            speed: options.speed.or(speed).unwrap_or(Speed::ORIGINAL),
            pace: Pace::new(model.hertz()),
            last_tick: Instant::now(),
            frame: Duration::from_secs_f64(model.frame() as f64 / model.hertz() as f64),
            is_muted: options.mute,
            heard: Sounds::default(),
            #[cfg(feature = "sound")]
            speaker: sound::Speaker::new(model),
        };
        (session, machine)
    }

    /// Lets the machine catch up with the wall clock. It returns after about a frame at most.
    pub fn tick(&mut self, debugger: &mut Debugger) -> Option<Event> {
        self.heard = Sounds::default();
        let event = self.catch_up(debugger);
        #[cfg(feature = "sound")]
        self.speaker.flush(self.pace.granted(), self.is_muted);
        event
    }

    /// What the last tick played, muted or not.
    pub fn take_heard(&mut self) -> Sounds {
        std::mem::take(&mut self.heard)
    }

    /// Returns whether the sound is now off.
    pub fn toggle_mute(&mut self) -> bool {
        self.is_muted = !self.is_muted;
        self.is_muted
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

        let mut sounds = debugger.take_sounds();
        sounds.edges.retain(|edge| edge.time >= time);
        sounds.writes.retain(|write| write.time >= time);
        #[cfg(feature = "sound")]
        self.play(&sounds, time..now, began);
        self.heard.append(sounds);
        event
    }

    /// Plays the sounds of a span of the machine's time, which `began` at that many real seconds and has just ended.
    #[cfg(feature = "sound")]
    fn play(&mut self, sounds: &Sounds, span: std::ops::Range<u64>, began: f64) {
        use sound::Cue;

        let ended = self.pace.clock_before(0);
        for &tone in &sounds.tones {
            self.speaker.push(Cue::Tone(tone), self.pace.clock_before(span.end.saturating_sub(tone.start)));
        }
        // The rest come from computing, so they are spread over the real time that this took, whatever the speed.
        let length = span.end.saturating_sub(span.start).max(1) as f64;
        let spread = |time: u64| began + (time - span.start) as f64 / length * (ended - began);
        sounds.edges.iter().for_each(|edge| self.speaker.push(Cue::Edge(edge.is_high), spread(edge.time)));
        sounds.writes.iter().for_each(|&write| self.speaker.push(Cue::Write(write), spread(write.time)));
        if let Some(registers) = sounds.registers {
            self.speaker.push(Cue::Registers(registers), ended);
        }
    }
}
