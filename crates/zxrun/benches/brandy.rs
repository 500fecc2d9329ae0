//! The command beside Matrix Brandy, a native BASIC: `cargo bench -p zxrun --bench brandy`. A path after `--` names
//! another build of zxrun to time instead.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

/// A run must outlast its start-up by so many seconds.
const LONG_RUN: f64 = 0.3;
const ROUNDS: usize = 21;
/// Brandy ends with this status only if it reaches the last line.
const FINISHED: i32 = 42;

/// What Brandy spells otherwise, in these programs.
const BRANDY_SPELLINGS: [(&str, &str); 5] =
    [("s$(i TO i+l-1)", "MID$(s$,i,l)"), ("a$(i)", "MID$(a$,i,1)"), ("GO ", "GO"), ("CODE", "ASC"), (" (", "(")];

/// Runs a program for so many repetitions.
type Runner<'a> = &'a dyn Fn(u64) -> Result<()>;

fn seconds(run: Runner, repetitions: u64) -> Result<f64> {
    let start = Instant::now();
    run(repetitions)?;
    Ok(start.elapsed().as_secs_f64())
}

fn repetitions_of_long_run(run: Runner) -> Result<u64> {
    let (start_up, mut repetitions) = (seconds(run, 1)?, 2);
    while seconds(run, repetitions)? - start_up < LONG_RUN {
        repetitions *= 2;
    }
    Ok(repetitions)
}

/// The median microseconds of one repetition in each runner, less the start-up. They take turns, so that a change in
/// the host's load falls on all alike.
fn times_of<const N: usize>(runners: [Runner; N]) -> Result<[f64; N]> {
    let lengths = runners.into_iter().map(repetitions_of_long_run).collect::<Result<Vec<u64>>>()?;
    let mut times = [[0.0; ROUNDS]; N];
    for round in 0..ROUNDS {
        for ((run, &repetitions), times) in runners.into_iter().zip(&lengths).zip(&mut times) {
            times[round] = (seconds(run, repetitions)? - seconds(run, 1)?) * 1e6 / (repetitions - 1) as f64;
        }
    }
    Ok(times.map(|mut times| *times.select_nth_unstable_by(ROUNDS / 2, f64::total_cmp).1))
}

fn run_zxrun(zxrun: &str, program: &Path, repetitions: u64) -> Result<()> {
    let options = ["--headless", "--machine", "spectrum", "--input", &repetitions.to_string()];
    let output =
        Command::new(zxrun).arg(program).args(options).output().with_context(|| format!("cannot run {zxrun}"))?;
    ensure!(String::from_utf8_lossy(&output.stdout).contains("0 OK"), "zxrun did not finish {}", program.display());
    Ok(())
}

fn run_brandy(source: &str, repetitions: u64) -> Result<()> {
    let lines: String = source.lines().filter(|line| !line.starts_with('#')).flat_map(|line| [line, "\n"]).collect();
    let text = BRANDY_SPELLINGS.iter().fold(lines, |text, (ours, theirs)| text.replace(ours, theirs));
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, text.replace("INPUT n", &format!("n={repetitions}")) + &format!("10000 QUIT {FINISHED}\n"))?;
    let status = Command::new("brandy")
        .arg("-quit")
        .arg(file.path())
        .envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")])
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()
        .context("cannot run Matrix Brandy: on Debian, install the package `brandy`")?;
    ensure!(status.code() == Some(FINISHED), "Brandy did not finish:\n{text}");
    Ok(())
}

fn main() -> Result<()> {
    let zxrun = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    let zxrun = zxrun.as_deref().unwrap_or(env!("CARGO_BIN_EXE_zxrun"));
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/benchmarks"))?;
    let mut programs = folder.map(|entry| Ok(entry?.path())).collect::<Result<Vec<PathBuf>>>()?;
    programs.sort();
    println!("{:12}{:>10}{:>10}{:>8}", "microseconds", "zxrun", "Brandy", "ratio");
    let mut ratios: Vec<f64> = Vec::new();
    for program in programs {
        let (name, source) =
            (program.file_stem().unwrap_or_default().to_string_lossy(), std::fs::read_to_string(&program)?);
        let in_zxrun = |repetitions: u64| run_zxrun(zxrun, &program, repetitions);
        // Brandy has another screen, so drawing on it is not the same work.
        if source.contains("CIRCLE") {
            let [ours] = times_of([&in_zxrun])?;
            println!("{name:12}{ours:10.1}");
            continue;
        }
        let [ours, theirs] = times_of([&in_zxrun, &|repetitions| run_brandy(&source, repetitions)])?;
        println!("{name:12}{ours:10.1}{theirs:10.1}{:8.2}", theirs / ours);
        ratios.push(theirs / ours);
    }
    println!(
        "geometric mean: {:.2} times Brandy's speed",
        ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64)
    );
    Ok(())
}
