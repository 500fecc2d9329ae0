//! Runs that go through the debugger.

use std::time::Duration;

use anyhow::Result;

use crate::ending::Ending;
use crate::options::RunOptions;
use crate::rig::Rig;
use crate::{console, interrupt};

pub fn run(rig: &mut Rig, _: &RunOptions) -> Result<Ending> {
    while !rig.is_closed() && !interrupt::requested() && rig.tick().is_none() {
        rig.take_messages().iter().for_each(|message| console::note(message));
        if !rig.has_window() && rig.take_break_in() {
            rig.idle();
            return Ok(Ending::Interrupted);
        }
    }
    rig.idle();
    rig.take_messages().iter().for_each(|message| console::note(message));
    if !rig.has_window() {
        console::print(&console::lines(&rig.debugger.machine().screen_text()))?;
    }
    while rig.has_window() && !rig.is_closed() && !interrupt::requested() {
        rig.idle();
        std::thread::sleep(Duration::from_millis(20));
    }
    let otherwise = if interrupt::requested() { Ending::Interrupted } else { Ending::Closed };
    rig.take_failure().map_or(Ok(rig.stop().map_or(otherwise, Ending::Machine)), Err)
}
