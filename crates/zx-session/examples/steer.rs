//! Plays a game live, and shows the controls that are found for it:
//! `cargo run --example steer -- FILE PRESSES FRAMES HELD PICTURES [ROM]`.
//!
//! PRESSES get the game going, and are written as for `--press`. After FRAMES, each of the five is held for HELD frames
//! on a copy. The pictures go to PICTURES-0.ppm, in which nothing is pressed, and on to PICTURES-5.ppm.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use zx_machine::{Key, Limit, Rom, Stop};
use zx_media::Picture;
use zx_session::{Action, Config, Control, Controls, Roms, Session, parse_presses};

fn in_words(controls: &Controls) -> String {
    let five = Control::FIVE.map(|control| controls.get(control).map_or("-", |binding| &binding.label));
    let buttons = Vec::from_iter(controls.buttons.iter().map(|binding| &*binding.label));
    format!("{:?}: {} [{}]", controls.source, five.join(" "), buttons.join(" "))
}

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [file, presses, frames, held, pictures, rom @ ..] = &arguments[..] else {
        bail!("give FILE PRESSES FRAMES HELD PICTURES, and perhaps a ROM")
    };
    let mut config = Config { is_live: true, allows_stand_in_bytes: true, seed: Some(1), ..Config::default() };
    if let [name] = rom {
        config.roms = Some(Roms::one(name.clone(), Rom::new(&std::fs::read(name)?)?));
    }
    let mut session = Session::of_bytes(file, std::fs::read(file)?, &config)?;
    let presses = parse_presses(presses)?;
    let period = Duration::from_secs_f64(session.machine().frame() as f64 / session.machine().hertz() as f64);
    let (mut shown, mut longest, mut total) = (String::new(), Duration::ZERO, Duration::ZERO);
    for frame in 0..frames.parse::<u32>()? {
        for (frames, key) in &presses {
            if frames.start == u64::from(frame) {
                session.act(Action::Press(*key));
            } else if frames.end == u64::from(frame) {
                session.act(Action::Release(*key));
            }
        }
        // The waits between the frames are skipped, and the work within each is timed.
        let began = Instant::now();
        session.tick(&|| period * frame + began.elapsed());
        longest = longest.max(session.time_finding());
        total += session.time_finding();
        let now = in_words(&session.controls());
        if now != shown {
            println!("frame {frame}: {now}");
            shown = now;
        }
    }
    println!("finding took {total:.1?} in all, and at most {longest:.1?} in a tick");

    let controls = session.controls();
    let keys = Control::FIVE.map(|control| controls.get(control).map(|binding| binding.key));
    for (number, key) in [None].into_iter().chain(keys).enumerate() {
        let mut copy = session.machine().clone();
        if let Some(key) = key {
            copy.press(if key == Key::Char(' ') { Key::HarmlessSpace } else { key });
        }
        let time = copy.time() + held.parse::<u64>()? * copy.frame();
        while copy.time() < time && copy.run_without_saving(Limit { time, ..Limit::NONE }) == Stop::Time {}
        let (width, height) = Picture::SIZE;
        let palette = Picture::palette();
        let mut bytes = format!("P6 {width} {height} 255\n").into_bytes();
        bytes.extend(Picture::of(&copy).numbers().into_iter().flat_map(|it| &palette[3 * usize::from(it)..][..3]));
        std::fs::write(format!("{pictures}-{number}.ppm"), bytes)?;
    }
    Ok(())
}
