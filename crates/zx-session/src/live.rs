//! Keeping a machine in pace with the front end's clock.

use std::ops::Range;
use std::time::Duration;

use zx_debug::{Debugger, Event, Input};
use zx_machine::{Limit, Machine, Sound, Sounds};

use crate::audio::Audio;
use crate::pace::{Pace, Speed};

/// The front end's time, from any fixed moment.
pub type Clock<'a> = &'a dyn Fn() -> Duration;

pub struct Live {
    /// Compute at full speed, whatever the chosen one.
    pub is_turbo: bool,
    pub is_muted: bool,
    pub speed: Speed,
    /// What a machine that runs flat out leaves of each frame, for other work.
    pub reserve: Duration,
    pace: Pace,
    last_tick: Option<Duration>,
    frame: Duration,
    cues: Vec<(Sound, f64)>,
}

fn frame_of(machine: &Machine) -> Duration {
    Duration::from_secs_f64(machine.frame() as f64 / machine.hertz() as f64)
}

impl Live {
    pub fn new(machine: &Machine, speed: Speed, is_muted: bool) -> Live {
        Live {
            is_turbo: false,
            is_muted,
            speed,
            reserve: Duration::ZERO,
            pace: Pace::new(machine.hertz()),
            last_tick: None,
            frame: frame_of(machine),
            cues: Vec::new(),
        }
    }

    /// Lets the machine catch up with the clock, and adds to what has been `heard`. It takes about a frame at most.
    pub fn tick(&mut self, debugger: &mut Debugger, clock: Clock, heard: &mut Sounds) -> Option<Event> {
        let now = clock();
        self.pace.grant(now.saturating_sub(self.last_tick.replace(now).unwrap_or(now)));
        self.cues.clear();
        let speed = if self.is_turbo { Speed::MAX } else { self.speed };
        debugger.input(Input::Speed(speed.factor()));
        let reserve = if self.speed == Speed::MAX && !self.is_turbo { self.reserve } else { Duration::ZERO };
        while let Some(budget) = self.pace.budget(speed, debugger.machine().is_idle()) {
            if let Some(event) = self.run(debugger, budget, speed, heard) {
                return Some(event);
            }
            if self.time_to_next_tick(clock()) <= reserve {
                self.pace.drop_backlog();
                break;
            }
        }
        None
    }

    /// Takes the pace of another machine, which may be of another make.
    pub fn follow(&mut self, machine: &Machine) {
        self.frame = frame_of(machine);
        self.pace.set_hertz(machine.hertz());
    }

    pub fn drop_sound(&mut self) {
        self.cues.clear();
    }

    /// The time since the last tick is not made up for.
    pub fn hold_still(&mut self, now: Duration) {
        self.last_tick = Some(now);
    }

    /// The next tick is due a television frame after the last.
    pub fn time_to_next_tick(&self, now: Duration) -> Duration {
        self.last_tick.map_or(Duration::ZERO, |last| (last + self.frame).saturating_sub(now))
    }

    pub fn take_audio(&mut self) -> Audio {
        Audio { cues: std::mem::take(&mut self.cues), now: self.pace.granted(), is_muted: self.is_muted }
    }

    fn run(&mut self, debugger: &mut Debugger, budget: u64, speed: Speed, heard: &mut Sounds) -> Option<Event> {
        let time = debugger.machine().time();
        let idle = debugger.machine().idle_time();
        let loading = debugger.machine().loading_time();
        let event = debugger.run(Limit { time: time + budget, ..Limit::NONE });
        let loading = debugger.machine().loading_time().saturating_sub(loading);
        let now = debugger.machine().time();
        let idle = debugger.machine().idle_time().saturating_sub(idle);
        let began = self.pace.clock_before(0);
        self.pace.spend(now.saturating_sub(time).saturating_sub(idle + loading), idle, speed);

        let mut sounds = debugger.take_sounds();
        sounds.retain(|&(at, sound)| at >= time || matches!(sound, Sound::Tone(_) | Sound::Registers(_)));
        self.play(&sounds, time..now, began);
        heard.extend(sounds);
        event
    }

    /// Plays the sounds of a span of the machine's time, which `began` at that many real seconds and has just ended.
    fn play(&mut self, sounds: &Sounds, span: Range<u64>, began: f64) {
        let ended = self.pace.clock_before(0);
        let length = span.end.saturating_sub(span.start).max(1) as f64;
        for &(time, sound) in sounds {
            let at = match sound {
                Sound::Tone(_) => self.pace.clock_before(span.end.saturating_sub(time)),
                // These come from computing, so they are spread over the real time that this took, whatever the speed.
                Sound::Edge(_) | Sound::Register { .. } => {
                    began + (time - span.start) as f64 / length * (ended - began)
                }
                Sound::Registers(_) => ended,
            };
            self.cues.push((sound, at));
        }
    }
}
