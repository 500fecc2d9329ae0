//! The sound of a tape, to be worn as cassettes are.

use std::f32::consts::TAU;

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use super::Folder;

const RATE: f32 = 44_100.0;

#[derive(Clone)]
pub struct Sound(pub Vec<f32>);

impl Sound {
    /// What `zxrun convert` makes of a file, with its edges rounded as a recorder rounds them.
    pub fn of(folder: &Folder, name: &str) -> Sound {
        folder.converted(name, "clean.wav");
        let samples = hound::WavReader::open(folder.path("clean.wav")).unwrap().into_samples::<i8>().flatten();
        std::fs::remove_file(folder.path("clean.wav")).unwrap();
        Sound(samples.map(|sample| f32::from(sample) / 128.0).collect()).muffled(6000.0).thinned(100.0)
    }

    fn map(self, mut change: impl FnMut(f32, f32) -> f32) -> Sound {
        Sound(self.0.into_iter().enumerate().map(|(at, sample)| change(at as f32 / RATE, sample)).collect())
    }

    pub fn muffled(self, hertz: f32) -> Sound {
        let mut level = 0.0;
        self.map(|_, sample| {
            level += (sample - level) * (1.0 - (-TAU * hertz / RATE).exp());
            level
        })
    }

    pub fn thinned(self, hertz: f32) -> Sound {
        let low = self.clone().muffled(hertz);
        Sound(self.0.iter().zip(low.0).map(|(sample, low)| sample - low).collect())
    }

    pub fn with_hum(self) -> Sound {
        self.map(|time, sample| sample + 1.5 * (TAU * 50.0 * time).sin())
    }

    pub fn with_hiss(self, level: f32, seed: u64) -> Sound {
        let mut random = StdRng::seed_from_u64(seed);
        self.map(|_, sample| sample + random.random_range(-level..level) + random.random_range(-level..level))
    }

    /// It falls to a tenth of its level every three seconds.
    pub fn fading(self) -> Sound {
        self.map(|time, sample| sample * (0.55 + 0.45 * (TAU * time / 3.0).cos()))
    }

    /// It plays 8% fast, and wavers by 4% about that.
    pub fn with_wow(self) -> Sound {
        let places = (0..).scan(0.0, |place: &mut f64, at: u32| {
            *place += 1.08 + 0.04 * (f64::from(at) / 5000.0).sin();
            Some(*place as usize)
        });
        Sound(places.map_while(|place| self.0.get(place).copied()).collect())
    }

    pub fn with_dropout(self, second: f32, milliseconds: f32) -> Sound {
        self.map(|time, sample| if (second..second + milliseconds / 1000.0).contains(&time) { 0.0 } else { sample })
    }

    pub fn then(self, other: Sound) -> Sound {
        Sound([self.0, vec![0.0; 2 * RATE as usize], other.0].concat())
    }
}

/// Writes a .wav that has a channel for each sound.
pub fn record(folder: &Folder, name: &str, channels: &[&Sound]) {
    let spec = hound::WavSpec {
        channels: channels.len() as u16,
        sample_rate: RATE as u32,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut writer = hound::WavWriter::create(folder.path(name), spec).unwrap();
    for at in 0..channels[0].0.len() {
        for channel in channels {
            writer.write_sample((channel.0[at] * 9000.0) as i16).unwrap();
        }
    }
}
