//! Recovering programs from worn cassettes.

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use crate::support::cassette::{Sound, record};
use crate::support::{Folder, installed, rounds};

const LINES: usize = 30;
const MACHINES: [(&str, &str); 3] = [("spectrum", "tap"), ("zx81", "p"), ("ts2068", "tap")];

fn listing(machine: &str, name: &str) -> String {
    let line = |index: usize| format!("{} PRINT \"{name} {}\";{}\n", 10 * index + 10, index * index * 37, index + 3);
    format!("#machine {machine}\n#name \"{name}\"\n{}", String::from_iter((0..LINES).map(line)))
}

/// A folder with a.bas, its sound, and a time that is a share of the way through its lines.
fn cassette(machine: &str) -> (Folder, Sound, impl Fn(f32) -> f32) {
    let folder = Folder::with_listing(listing(machine, "ONE"));
    let sound = Sound::of(&folder, "a.bas");
    let (start, length) = if machine == "zx81" { (8.5, 14.0) } else { (8.3, 3.0) };
    (folder, sound, move |share| start + share * length)
}

#[track_caller]
fn assert_whole(folder: &Folder, name: &str, what: &str) {
    let output = folder.zxrun(&["diff", "a.bas", name]);
    assert_eq!((output.status, &*output.stdout, &*output.stderr), (0, "", ""), "{what}");
}

fn kept_lines(folder: &Folder, name: &str) -> usize {
    let listed = folder.zxrun(&["list", name]);
    assert_eq!(listed.status, 1, "{listed:?}");
    folder.text("a.bas").lines().filter(|line| !line.starts_with('#') && listed.shows(line)).count()
}

#[test]
fn every_line_comes_through_hum_hiss_fading_wow_and_a_poor_head() {
    type Wear = fn(Sound) -> Sound;
    let kinds: [(&str, Wear); 6] = [
        ("hum", Sound::with_hum),
        ("hiss", |sound| sound.with_hiss(0.3, 2)),
        ("fading", Sound::fading),
        ("wow", Sound::with_wow),
        ("muffled", |sound| sound.muffled(1500.0).muffled(1500.0)),
        ("thin", |sound| sound.thinned(2500.0)),
    ];
    for (machine, _) in &MACHINES[..2] {
        let (folder, sound, _) = cassette(machine);
        for (kind, wear) in kinds {
            record(&folder, "worn.wav", &[&wear(sound.clone()).with_hiss(0.01, 1)]);
            assert_whole(&folder, "worn.wav", &format!("{machine}, {kind}"));
        }
    }
}

#[test]
fn a_dropout_costs_only_its_own_line_and_is_told_by_time_and_line() {
    for (machine, _) in MACHINES {
        let (folder, sound, at) = cassette(machine);
        record(&folder, "worn.wav", &[&sound.with_dropout(at(0.3), 20.0).with_dropout(at(0.7), 20.0)]);
        assert!((LINES - 4..LINES).contains(&kept_lines(&folder, "worn.wav")), "{machine}");
        let report = folder.zxrun(&["recover", "worn.wav"]);
        assert_eq!(report.status, 1);
        let captions = Vec::from_iter(report.stdout.lines().filter_map(|row| row.trim().strip_prefix("At 0:")));
        assert_eq!(captions.len(), 2, "{report:?}");
        for (caption, time) in captions.into_iter().zip([at(0.3), at(0.7)]) {
            assert!((caption[..5].parse::<f32>().unwrap() - time).abs() < 0.03, "{caption} at {time}");
            assert!(caption.contains("in line"), "{caption}");
        }
        assert!(report.stdout.contains('▁') && report.stdout.contains('^'), "{report:?}");
    }
}

#[test]
fn wherever_three_dropouts_fall_the_lines_between_and_after_them_are_kept() {
    for (machine, _) in &MACHINES[..2] {
        let (folder, sound, at) = cassette(machine);
        for seed in 0..rounds(12) {
            let mut random = StdRng::seed_from_u64(seed);
            let drop = |sound: Sound, _| sound.with_dropout(at(random.random()), random.random_range(10.0..60.0));
            record(&folder, "worn.wav", &[&(0..3).fold(sound.clone(), drop)]);
            assert!(kept_lines(&folder, "worn.wav") >= LINES - 6, "{machine}, seed {seed}");
        }
    }
}

#[test]
fn a_guess_stays_marked_in_every_file_until_it_is_accepted() {
    for (machine, extension) in MACHINES {
        let (folder, sound, at) = cassette(machine);
        record(&folder, "worn.wav", &[&sound.with_dropout(at(0.5), 8.0)]);
        for name in [&format!("b.{extension}"), "b.tzx", "b.wav"] {
            assert_eq!(folder.zxrun(&["convert", "worn.wav", name]).status, 1);
            assert_eq!(folder.zxrun(&["list", name]).status, 1, "{machine}, {name}");
        }
        assert!(folder.zxrun(&["list", "worn.wav"]).stdout.contains("# Damaged at 0:"));
        let accepted = format!("c.{extension}");
        assert_eq!(folder.zxrun(&["recover", "worn.wav", "-o", &accepted, "--accept"]).status, 1);
        assert_eq!(folder.zxrun(&["list", &accepted]).status, 0, "{machine}");
    }
}

#[test]
fn two_channels_two_saves_or_two_files_make_one_good_copy() {
    for (machine, _) in MACHINES {
        let (folder, sound, at) = cassette(machine);
        let first = sound.clone().with_dropout(at(0.2), 60.0).with_dropout(at(0.8), 300.0).with_hiss(0.05, 1);
        let second = sound.with_dropout(at(0.5), 200.0).with_hiss(0.05, 2);
        record(&folder, "stereo.wav", &[&first, &second]);
        assert_whole(&folder, "stereo.wav", machine);
        record(&folder, "twice.wav", &[&first.clone().then(second.clone().with_wow())]);
        assert_whole(&folder, "twice.wav", machine);
        record(&folder, "first.wav", &[&first]);
        record(&folder, "second.wav", &[&second.with_wow()]);
        let report = folder.zxrun(&["recover", "first.wav", "second.wav", "-o", "both.tzx"]);
        assert!(report.status == 0 && report.stdout.contains("joined with its copy"), "{report:?}");
        assert_whole(&folder, "both.tzx", machine);
    }
}

#[test]
fn two_versions_of_a_program_are_not_taken_for_copies() {
    for (machine, _) in &MACHINES[..2] {
        let (folder, sound, at) = cassette(machine);
        folder.write("b.bas", folder.text("a.bas").replace(";2", ";7"));
        record(&folder, "worn.wav", &[&sound.with_dropout(at(0.3), 40.0).then(Sound::of(&folder, "b.bas"))]);
        let report = folder.zxrun(&["recover", "worn.wav"]);
        assert!(report.status == 1 && report.stdout.contains("with 2 programs"), "{report:?}");
    }
}

#[test]
fn a_click_that_makes_one_bit_of_two_costs_only_its_line() {
    let (folder, mut sound, at) = cassette("spectrum");
    let edges = Vec::from_iter((1..sound.0.len()).filter(|&at| (sound.0[at] > 0.0) != (sound.0[at - 1] > 0.0)));
    let is_two_zeros = |edges: &&[usize]| edges[0] as f32 > at(0.4) * 44_100.0 && edges[5] - edges[0] < 60;
    let edges = edges.windows(6).filter(is_two_zeros).nth(20).unwrap();
    for sample in &mut sound.0[edges[1]..edges[3]] {
        *sample = -*sample;
    }
    record(&folder, "worn.wav", &[&sound]);
    assert!((LINES - 2..LINES).contains(&kept_lines(&folder, "worn.wav")));
    assert!(folder.zxrun(&["recover", "worn.wav"]).stdout.contains("in line"));
}

#[test]
fn a_side_is_split_into_its_programs_under_their_names() {
    for (machine, extension) in &MACHINES[..2] {
        let (folder, first, at) = cassette(machine);
        folder.write("b.bas", listing(machine, "../<B>"));
        let second = Sound::of(&folder, "b.bas").with_dropout(at(0.5), 30.0);
        record(&folder, "side.wav", &[&first.then(second).with_hum().with_hiss(0.03, 1)]);
        let report = folder.zxrun(&["recover", "side.wav", "-o", "out"]);
        assert!(report.status == 1 && report.stdout.contains("with 2 programs"), "{report:?}");
        assert_whole(&folder, &format!("out/01-ONE.{extension}"), machine);
        assert_whole(&folder, "out/01-ONE.bas", machine);
        assert_eq!(std::fs::read_dir(folder.path("out")).unwrap().count(), 5);
        let page = folder.text("out/faults.html");
        assert!(page.contains("<svg") && page.contains("../&lt;B&gt;") && !page.contains("<B>"), "{page}");
    }
}

#[test]
fn a_side_that_two_machines_have_used_gives_the_programs_of_both() {
    for [(first, one), (second, other)] in [[MACHINES[0], MACHINES[1]], [MACHINES[1], MACHINES[0]]] {
        let (folder, sound, _) = cassette(first);
        folder.write("b.bas", listing(second, "TWO"));
        record(&folder, "side.wav", &[&sound.then(Sound::of(&folder, "b.bas")).with_hiss(0.03, 1)]);
        assert_eq!(folder.zxrun(&["recover", "side.wav", "-o", "out"]).status, 0);
        assert_whole(&folder, &format!("out/01-ONE.{one}"), first);
        assert_eq!(folder.zxrun(&["diff", "b.bas", &format!("out/02-TWO.{other}")]).status, 0);
        let listed = folder.zxrun(&["list", "side.wav"]);
        assert!(listed.status == 1 && listed.stderr.contains("also holds programs for the"), "{listed:?}");
    }
}

#[test]
fn aiff_flac_mp3_and_ogg_are_read_and_a_spoilt_one_is_told() {
    if !installed(&["sox", "lame"]) {
        return;
    }
    for (machine, _) in &MACHINES[..2] {
        let (folder, sound, _) = cassette(machine);
        record(&folder, "a.wav", &[&sound]);
        folder.shell("sox a.wav a.aiff && sox a.wav a.flac && sox a.wav a.ogg && lame --quiet a.wav a.mp3");
        for name in ["a.aiff", "a.flac", "a.ogg", "a.mp3"] {
            assert_whole(&folder, name, machine);
            let bytes = folder.read(name);
            folder.write(name, &bytes[..bytes.len() * 3 / 4]);
            assert_ne!(folder.zxrun(&["list", name]).status, 0, "{machine}, {name}");
            folder.write(name, &bytes[..20]);
            folder.zxrun(&["list", name]).assert_refused(&[name]);
        }
    }
}

#[test]
fn a_recording_of_noise_has_no_program() {
    let (folder, sound, _) = cassette("spectrum");
    record(&folder, "hiss.wav", &[&Sound(vec![0.0; sound.0.len()]).with_hiss(0.5, 1).with_hum()]);
    folder.zxrun(&["recover", "hiss.wav", "-o", "out"]).assert_refused(&["hiss.wav", "no program"]);
    assert!(!folder.path("out").exists());
}
