//! A state from any moment goes on as the unbroken run does, and a replay comes to the same end as its run.

use std::path::Path;

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use zx_model::Hardware;
use zx_session::{Action, Config, Memory, Mode, Replay, Roms};

use super::live::{Game, Live, difference, run_on};
use crate::machine_code::generator;
use crate::resuming::runs::{COMPUTERS, listing, programs};
use crate::support::{Folder, repository, rounds};

/// Plays the replay of a run as a script would. Returns how it differs from that run.
fn replay_differs(game: &Game, live: &Live) -> Option<String> {
    let text = live.session.replay().ok()?;
    let plain = Config { spare_roms: game.config.roms.clone(), ..Config::default() };
    let config = Replay::new(Path::new("a.zxr"), text.as_bytes()).unwrap().config(&plain).unwrap();
    let mut again = Game { config, ..game.clone() }.open();
    again.session.run();
    let verdict = (again.session.has_parted() != Some(false)).then(|| again.said());
    verdict.or_else(|| difference(live.session.machine(), again.session.machine()))
}

/// Saves at several moments. Half of the times the run then goes on from the state, so that states follow states.
fn check(game: &Game, seed: u64, moments: u32, most_ticks: u32) -> Result<u32, String> {
    let mut random = StdRng::seed_from_u64(seed);
    let Ok(mut live) = game.try_to_open() else { return Ok(0) };
    for moment in 0..moments {
        live.play(random.random_range(0..most_ticks), &mut random);
        if random.random_ratio(1, 8) && live.session.mode() == Mode::Running {
            live.session.act(Action::Rewind(true));
            live.session.act(Action::Rewind(false));
        }
        let fault = |what: &str, how: String| format!("seed {seed}, moment {moment}, {what}: {how}");
        if let Some(how) = replay_differs(game, &live) {
            return Err(fault("the replay", how));
        }
        if live.session.mode() != Mode::Running {
            return Ok(moment);
        }
        let name = live.save();
        let mut restored = game.open();
        restored.session.restore_state(&name).map_err(|error| fault("restoring", format!("{error:#}")))?;
        for frames in [0, 100] {
            let [one, other] = [&live, &restored].map(|it| run_on(it.session.machine(), frames, random.clone()));
            if let Some(how) = difference(&one, &other) {
                return Err(fault(&format!("{frames} frames on"), how));
            }
        }
        if random.random() {
            live = restored;
        }
    }
    Ok(moments)
}

/// Returns how many states were compared.
fn check_listing(text: &str, hardware: Hardware, seed: u64, most_ticks: u32) -> u32 {
    let games = Game::new("a.bas", text, Memory::ByHand).on(hardware);
    let checked = games.iter().map(|game| {
        check(game, seed, 6, most_ticks)
            .unwrap_or_else(|fault| panic!("{hardware}, ROM {}, {fault}\n{text}", game.config.roms.is_some()))
    });
    checked.sum()
}

#[test]
fn generated_basic_goes_on_exactly() {
    for hardware in COMPUTERS {
        let check = |seed| check_listing(&zx_cases::generate_unruly(seed, hardware), hardware, seed, 8);
        assert!((0..rounds(12)).map(check).sum::<u32>() > 10);
    }
}

#[test]
fn generated_machine_code_goes_on_exactly() {
    for (computer, hardware) in ["zx81", "spectrum", "spectrum128", "ts2068"].into_iter().zip(COMPUTERS) {
        let endless = |seed| generator::program(computer, seed).replace("40 STOP", "40 GOTO 10");
        assert!((0..rounds(4)).map(|seed| check_listing(&endless(seed), hardware, seed, 60)).sum::<u32>() > 10);
    }
}

#[test]
fn every_kind_of_wait_goes_on_exactly() {
    for hardware in COMPUTERS {
        let cases = programs(hardware).into_iter().flat_map(|name| (0..rounds(1)).map(move |seed| (name, seed)));
        assert!(cases.map(|(name, seed)| check_listing(&listing(name), hardware, seed, 20)).sum::<u32>() > 10);
    }
}

/// Each call lasts for some seconds, within a function, a subscript or VAL, and the statement has more to do after it.
#[test]
fn a_statement_that_waits_for_machine_code_goes_on_exactly() {
    const CODE: &str = "#asm\nslow: ld de,3\n.outer: ld hl,50000\n.inner: dec hl\n ld a,h\n or l\n jr nz,.inner\n \
        dec e\n jr nz,.outer\n ld a,r\n ld c,a\n ld b,0\n ret\n#endasm\n";
    let common = "10 DIM A(9)\n20 LET A(1+INT (RND*9))=RND+USR @slow*USR @slow\n30 PRINT A(3);USR @slow;RND\n";
    let more = "40 DEF FN f(x)=x+USR @slow: PRINT AT 0,0;FN f(1)+FN f(2);VAL (\"2*\"+CHR$ 192+STR$ @slow)\n";
    for hardware in COMPUTERS {
        let text = format!("{CODE}{common}{}50 GOTO 20\n", if hardware.is_zx81() { "" } else { more });
        assert!((0..rounds(2)).map(|seed| check_listing(&text, hardware, seed, 250)).sum::<u32>() >= 12);
    }
}

#[test]
fn a_font_keeps_the_glyphs_that_it_took_from_a_snapshot_s_screen() {
    let folder = Folder::with_listing("10 PRINT \"written in another font\"\n20 PRINT AT 9,0;\"a font\";RND: GO TO 20");
    folder.zxrun(&["a.bas", "--machine=spectrum", "--font=typewriter", "--steps=1", "--snapshot=a.szx"]);
    assert_eq!(check(&Game::new("a.szx", folder.read("a.szx"), Memory::ByHand), 1, 2, 20), Ok(2));
}

#[test]
fn a_tape_that_is_playing_keeps_its_place() {
    let folder = Folder::new();
    for (name, tape) in [("rocks", "rocks.tzx"), ("spinner.bas", "spinner.p")] {
        let bytes = folder.converted(repository().join("programs").join(name).to_str().unwrap(), tape);
        let mut game = Game::new(tape, bytes, Memory::ByHand);
        game.config.loads_at_real_speed = true;
        for game in game.on(if tape.ends_with(".p") { Hardware::Zx81 } else { Hardware::Spectrum48 }) {
            assert_eq!(check(&game, 1, 5, 500), Ok(5));
        }
    }
}

/// `ZXRUN_GAMES` names a folder of other people's programs.
#[test]
#[ignore = "needs ZXRUN_GAMES"]
fn real_games_go_on_exactly() {
    let files = std::fs::read_dir(std::env::var_os("ZXRUN_GAMES").unwrap()).unwrap();
    let roms = COMPUTERS.into_iter().filter_map(crate::resuming::runs::rom);
    let roms = Some(Vec::from_iter(roms)).filter(|roms| !roms.is_empty()).map(|roms| Roms::among("roms".into(), roms));
    let (mut states, mut faults) = (0, Vec::new());
    for (path, seed) in files.map(|file| file.unwrap().path()).zip(0..) {
        let mut game =
            Game::new(path.file_name().unwrap().to_str().unwrap(), std::fs::read(&path).unwrap(), Memory::ByHand);
        game.config.roms = roms.clone();
        match check(&game, seed, 5, 300) {
            Ok(count) => states += count,
            Err(fault) => faults.push(format!("{}: {fault}", game.name)),
        }
    }
    println!("{states} states were compared");
    assert!(faults.is_empty() && states > 0, "{}", faults.join("\n"));
}
