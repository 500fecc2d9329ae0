//! A user's verbs: write a listing, run it, look at what came out.

#[cfg(target_os = "linux")]
pub mod cassette;
pub mod formats;
pub mod media;
pub mod node;

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;
use wait_timeout::ChildExt;

/// Only a hang takes this long, however busy the host is.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub const ZXRUN: &str = env!("CARGO_BIN_EXE_zxrun");

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("the crate is in crates/")
}

/// An empty folder for zxrun to work in.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    /// A folder with this listing as `a.bas`.
    pub fn with_listing(listing: impl AsRef<[u8]>) -> Folder {
        let folder = Folder::new();
        folder.write("a.bas", listing);
        folder
    }

    /// A folder with a copy of a file from `tests/faults`.
    pub fn with_fault(name: &str) -> Folder {
        let folder = Folder::new();
        folder.write(name, fs::read(repository().join("tests/faults").join(name)).unwrap());
        folder
    }

    pub fn write_zip(&self, name: &str, members: impl IntoIterator<Item = (String, Vec<u8>)>) {
        let mut archive = zip::ZipWriter::new(File::create(self.path(name)).unwrap());
        for (name, bytes) in members {
            archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            std::io::Write::write_all(&mut archive, &bytes).unwrap();
        }
        archive.finish().unwrap();
    }

    /// Runs a shell script in which `$0` is zxrun, and returns its standard output.
    pub fn shell(&self, script: &str) -> String {
        let output = self.isolate(Command::new("sh").args(["-c", script, ZXRUN])).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// zxrun with no display, sound or input. Its output goes to the files `stdout` and `stderr`.
    pub fn command(&self, arguments: &[impl AsRef<OsStr>]) -> Command {
        let mut command = Command::new(ZXRUN);
        self.isolate(&mut command).args(arguments).stdin(Stdio::null());
        command.stdout(File::create(self.path("stdout")).unwrap()).stderr(File::create(self.path("stderr")).unwrap());
        command
    }

    /// Keeps a command away from the display and the sound server of whoever runs the tests.
    pub fn isolate<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.current_dir(self.0.path()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command.env("XDG_RUNTIME_DIR", self.0.path()).env("ALSA_CONFIG_PATH", self.path("alsa.conf"));
        command.env("XDG_DATA_HOME", self.path("data")).env("XDG_DATA_DIRS", self.path("shared"));
        command.env("PULSE_COOKIE", self.path("cookie"));
        command.env("PULSE_SERVER", format!("unix:{}", self.path("pulse").display()))
    }

    /// zxrun on a pseudo-terminal of `script`'s, whose other end is the process's standard input and output.
    #[cfg(target_os = "linux")]
    pub fn in_a_terminal(&self, arguments: &str) -> Process {
        let (mut script, command) =
            (Command::new("script"), format!(r#"stty cols 80 rows 24; exec "$ZXRUN" {arguments}"#));
        self.isolate(&mut script).args(["-qc", &command, "/dev/null"]).envs([("ZXRUN", ZXRUN), ("TERM", "xterm")]);
        script.env_remove("TMUX").env_remove("NO_COLOR");
        Process::start(script.stdin(Stdio::piped()).stdout(File::create(self.path("stdout")).unwrap()))
    }

    /// Assembles a file of tests/asm, unless there is no assembler.
    #[cfg(target_os = "linux")]
    pub fn assemble(&self, name: &str) -> Option<Vec<u8>> {
        installed(&["pasmo"]).then(|| {
            let source = repository().join(format!("tests/asm/{name}.asm"));
            assert!(Command::new("pasmo").arg(source).arg(self.path("assembled")).status().unwrap().success());
            self.read("assembled")
        })
    }

    pub fn zxrun(&self, arguments: &[impl AsRef<OsStr>]) -> Output {
        self.finish(Process::start(&mut self.command(arguments)))
    }

    /// The file that `zxrun convert` writes, which it must do without complaint.
    #[track_caller]
    pub fn converted(&self, input: &str, output: &str) -> Vec<u8> {
        let outcome = self.zxrun(&["convert", input, output]);
        assert_eq!(outcome.status, 0, "{outcome:?}");
        self.read(output)
    }

    pub fn finish(&self, mut process: Process) -> Output {
        let status = process.0.wait_timeout(PATIENCE).unwrap().expect("zxrun hangs");
        let stderr = self.text("stderr");
        let status = status.code().unwrap_or_else(|| panic!("zxrun died of {status}: {stderr}"));
        Output { status, stdout: self.text("stdout"), stderr }
    }
}

/// A process that does not outlive its test.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Process {
        Process(command.spawn().unwrap())
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    /// Asked politely, a server removes its socket.
    #[cfg(target_os = "linux")]
    pub fn stop(&mut self) {
        self.signal("TERM");
        let _ = self.0.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[derive(Debug)]
pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// Whether standard output has this line, apart from the spaces around it.
    pub fn shows(&self, text: &str) -> bool {
        self.stdout.lines().any(|line| line.trim() == text)
    }

    /// Exit status 2, and one line that holds each of `words`.
    #[track_caller]
    pub fn assert_refused(&self, words: &[&str]) {
        assert_eq!((self.status, self.stderr.lines().count(), self.stdout.as_str()), (2, 1, ""), "{self:?}");
        assert!(words.iter().all(|word| self.stderr.contains(word)), "{self:?}");
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Debian's free BASIC for the Spectrum.
#[cfg(target_os = "linux")]
pub const OPENSE: &str = "/usr/share/spectrum-roms/opense.rom";

/// Whether the programs or files are installed. A test that lacks one is skipped, except in CI.
#[cfg(target_os = "linux")]
pub fn installed(programs: &[&str]) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    // Joining keeps an absolute path as it is.
    let is_missing = |program: &&&str| !std::env::split_paths(&path).any(|folder| folder.join(program).is_file());
    let Some(missing) = programs.iter().find(is_missing) else { return true };
    assert!(std::env::var_os("CI").is_none(), "{missing} is not installed");
    // Not eprintln!, which the test harness would hide.
    let _ =
        writeln!(std::io::stderr(), "skipped {}: {missing} is not installed", std::thread::current().name().unwrap());
    false
}

/// A scripted run of a file in the repository.
pub struct Run(Vec<String>);

#[derive(Debug)]
pub struct Outcome {
    pub end: String,
    pub report: Option<Report>,
    pub steps: u64,
    pub screen: Vec<String>,
    pub memory: Vec<u8>,
}

#[derive(Debug, PartialEq)]
pub struct Report {
    pub code: String,
    pub line: u32,
    pub statement: u32,
}

impl Run {
    pub fn file(path: &str) -> Run {
        Run(vec![repository().join(path).display().to_string()])
    }

    pub fn inputs(self, answers: &[&str]) -> Run {
        answers.iter().fold(self, |run, answer| run.option("input", answer))
    }

    pub fn keys(self, keys: &str) -> Run {
        self.option("keys", keys)
    }

    pub fn seed(self, seed: u16) -> Run {
        self.option("seed", seed)
    }

    pub fn steps(self, steps: u64) -> Run {
        self.option("steps", steps)
    }

    fn option(mut self, name: &str, value: impl std::fmt::Display) -> Run {
        self.0.push(format!("--{name}={value}"));
        self
    }

    pub fn outcome(mut self) -> Outcome {
        let folder = Folder::new();
        self.0.extend(["--headless", "--json", "--dump-memory=memory"].map(String::from));
        let json = folder.zxrun(&self.0).json();
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        let number = |value: &Value| value.as_u64().unwrap();
        Outcome {
            end: text(&json["end"]),
            report: json["report"].as_object().map(|report| Report {
                code: text(&report["code"]),
                line: number(&report["line"]) as u32,
                statement: number(&report["statement"]) as u32,
            }),
            steps: number(&json["steps"]),
            screen: json["screen"].as_array().unwrap().iter().map(text).collect(),
            memory: folder.read("memory"),
        }
    }
}

/// How many seeds a property is tried with. `ZXRUN_ROUNDS` asks for more.
pub fn rounds(usual: u64) -> u64 {
    std::env::var("ZXRUN_ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap())
}
