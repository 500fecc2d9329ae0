//! Making a snapshot or a cartridge of whatever a file holds, for `zxrun convert`.

use std::path::Path;

use anyhow::{Context, Result, bail};
use zx_formats::{Format, Output, Program};
use zx_machine::{Limit, Machine, Stop};
use zx_project::loaders;
use zx_session::Config;
use zx_session::files::{self, Chosen};

use crate::disk::Disk;

/// How long a program is watched for a LOAD, loading apart.
const LOADING_SECONDS: u64 = 120;

pub fn encode(chosen: &Chosen, config: &Config, format: Format, path: &Path) -> Result<Output> {
    let write = |program: &Program| zx_formats::write(program, format).with_context(|| files::name(path));
    if chosen.item.program.board().is_some() {
        return write(&chosen.item.program);
    }
    if format == Format::Dck {
        format.check(chosen.family.hardware()).with_context(|| files::name(path))?;
        let mut program = chosen.program();
        if let Some(basic) = program.basic_mut() {
            basic.auto_start = config.start.or(basic.auto_start);
        }
        return write(&loaders::cartridge(&program).with_context(|| chosen.item.name.clone())?);
    }
    let machine = loaded(chosen, config)?;
    let (board, unplaced) = machine.board_to_resume();
    let mut output = write(&Program::of_state(board))?;
    output.losses.extend(unloaded(chosen, config, &machine).or(unplaced.map(str::to_owned)));
    Ok(output)
}

/// The machine before the first statement.
pub fn at_start(chosen: &Chosen, config: &Config) -> Result<Machine> {
    let mut session = Disk::ReadOnly.session(Some(chosen), &Config { steps: Some(0), ..config.clone() })?;
    session.set_time_limit(1);
    session.run();
    Ok(session.machine().clone())
}

/// The machine before the first statement, or if the program loads more, just after it last does.
fn loaded(chosen: &Chosen, config: &Config) -> Result<Machine> {
    let mut best = at_start(chosen, config)?;
    if best.board().deck.is_finished() {
        return Ok(best);
    }

    let end = best.board().deck.recordings().len();
    let mut session = Disk::ReadOnly.session(Some(chosen), config)?;
    let mut before = best.clone();
    let frame = best.frame();
    for time in (frame..LOADING_SECONDS * best.hertz()).step_by(frame as usize) {
        session.set_time_limit(time);
        let ending = session.run();
        let now = session.machine();
        if position(now) > position(&best) {
            best = just_after_loading(before, now);
        }
        // Whatever is after the end has been saved since.
        if position(now) >= end {
            break;
        }
        match ending.complaint() {
            Some(complaint) if has_own_blocks_left(chosen, now) => bail!("{}: {complaint}", chosen.item.name),
            _ if session.stop() == Some(Stop::Time) => before = now.clone(),
            _ => break,
        }
    }
    Ok(best)
}

fn position(machine: &Machine) -> usize {
    machine.board().deck.position()
}

/// Goes through a frame again by statements, since a program can do much in the rest of it, and even end.
fn just_after_loading(mut before: Machine, after: &Machine) -> Machine {
    while position(&before) < position(after) {
        if before.run(Limit { steps: before.steps() + 1, time: after.time(), ..Limit::NONE }) != Stop::Steps {
            return after.clone();
        }
    }
    before
}

fn has_own_blocks_left(chosen: &Chosen, machine: &Machine) -> bool {
    let tape = &chosen.item.program;
    let own = tape.recordings().take(tape.recordings_before(chosen.own_parts().end));
    own.skip(position(machine)).any(|recording| recording.bytes.is_some())
}

/// A snapshot has no tape. The programs after one that was picked are not wanted.
fn unloaded(chosen: &Chosen, config: &Config, machine: &Machine) -> Option<String> {
    let is_whole = machine.board().deck.is_finished() || chosen.choice.as_ref().is_some_and(|it| it.is_picture);
    let is_missed = !is_whole && (config.program.is_none() || has_own_blocks_left(chosen, machine));
    is_missed.then(|| "the rest of the tape, which the program had not loaded by itself".into())
}
