//! Choosing a front end, and winding up afterwards.

use std::path::Path;

use anyhow::{Result, bail};
use zx_model::Family;
use zx_session::{Action, Config, Edit, Ending, Memory};

use super::main_loop::{MainLoop, print_messages};
use super::{outcome, replays};
use crate::captures::{self, Captures};
use crate::disk::Disk;
use crate::frontends::{self, Frontend, Owner, terminal};
use crate::options::RunOptions;
use crate::player::Player;
use crate::status::{FAULTY, TROUBLE};
use crate::{console, interrupt, memory, opening, output, roms};

/// Runs the file in the best front end to be had, and returns the exit status.
pub fn run(options: &RunOptions) -> Result<u8> {
    let (file, mut config) = replays::resolve(options, Config { entropy: rand::random(), ..options.config()? })?;
    let file = file.as_deref();
    let chosen = file.map(|path| opening::choose(path, &config)).transpose()?;
    if let Some(chosen) = &chosen {
        opening::warn(&chosen.item);
    }
    captures::check(&options.captures, file)?;
    // Ctrl-C is caught only from here on: opening a pipe can block, and Ctrl-C must then end the process at once.
    interrupt::listen(terminal::restore)?;
    let family = chosen.as_ref().map(|chosen| chosen.family).or(config.family()).unwrap_or(Family::Spectrum);
    let (frontend, note) = frontend(frontends::title(file.unwrap_or(Path::new("BASIC")), family), options);
    match frontend {
        None if file.is_none() && config.roms.is_none() && config.replay.is_none() => {
            bail!("no file to run, and the prompt needs a window or a terminal: see --help")
        }
        None if options.watch => bail!("--watch needs a window or a terminal, and no option of a scripted run"),
        _ => config.is_live = frontend.is_some(),
    }
    if let Some(folder) = memory::folder().filter(|_| config.is_live && !options.forget) {
        // A file that is being written is another program at each change.
        config.memory = if options.watch { Memory::ByHand } else { Memory::Offers };
        (config.memory_folder, config.date) = (folder, memory::date());
    }
    config.spare_roms = (config.is_live && config.roms.is_none()).then(roms::found);
    let mut session = Disk::Writable.session(chosen.as_ref(), &config)?;
    if options.keywords && config.is_live {
        session.act(Action::Edit(Edit::Keywords));
    }
    if let Some(note) = &note {
        console::note(note);
    }
    let captures = Captures::new(&options.captures, file, &config, session.machine())?;
    let mut player = Player::new(session, frontend, captures);
    let played = MainLoop::new(&mut player, options, file, config).run();
    player.session.remember();
    player.session.keep_typing();
    let rescued = player.session.take_messages();
    let ending = finish(&mut player, options, played);
    // These come after the last screen, which would scroll them away.
    print_messages(rescued);
    let ending = ending?;
    // A live session has already said what the program needs.
    let is_explained = player.session.is_live() && player.session.machine().need().is_some();
    if !is_explained && let Some(explanation) = ending.explanation(player.session.machine()) {
        console::note(&explanation);
    }
    // It may have run another program than the one that was meant.
    let least = if chosen.is_some_and(|chosen| chosen.skips_damage()) { FAULTY } else { 0 };
    Ok(match player.session.has_parted() {
        _ if player.session.has_failed_to_save() => TROUBLE,
        Some(has_parted) if !player.session.is_live() && ending != Ending::Interrupted => u8::from(has_parted),
        _ => ending.status().max(least),
    })
}

/// Opens the best front end to be had, with a note if that is not the one that was wanted.
fn frontend(title: String, options: &RunOptions) -> (Option<Box<dyn Frontend>>, Option<String>) {
    if options.script.any_given() {
        return (None, None);
    }
    if let Some(window) = (!options.terminal).then(|| frontends::window(&title, Owner::User)).flatten() {
        return (Some(window), None);
    }
    let lack =
        (!options.terminal).then_some(if cfg!(feature = "window") { "no display" } else { "built without a window" });
    if terminal::is_available() {
        let note = lack.map(|lack| format!("{lack}: running in the terminal"));
        return (Some(Box::new(terminal::Terminal::new(title, options.graphics))), note);
    }
    let lack = lack.map(|lack| format!("{lack} and ")).unwrap_or_default();
    (None, Some(format!("{lack}no terminal: running as with --headless")))
}

/// `played` is whether the run came to the debugger's prompt.
fn finish(player: &mut Player, options: &RunOptions, played: Result<bool>) -> Result<Ending> {
    let has_prompted = matches!(played, Ok(true));
    let is_interrupted = interrupt::requested() || interrupt::wants_break();
    let has_window = player.has_window();
    player.close_frontend();
    print_messages(player.take_messages());
    let session = &player.session;
    let record = |path| output::write(path, session.replay()?.as_bytes()).map(output::tell);
    let recorded = options.captures.record.as_deref().map_or(Ok(()), record);
    let captured = player.captures.finish(session.machine()).and(recorded);
    played?;
    player.failure.take().map_or(Ok(()), Err)?;
    let otherwise = if is_interrupted { Ending::Interrupted } else { Ending::Closed };
    let ending = session.stop().filter(|_| !is_interrupted || session.is_live()).map_or(otherwise, Ending::Machine);
    outcome::report(session, ending, &options.script, !has_prompted && !has_window)?;
    if !has_prompted && !has_window {
        outcome::show_failure(session);
    }
    if let Some(table) = &session.profile() {
        console::print_aside(&console::lines(table));
    }
    captured.map(|()| ending)
}
