//! The Windows build, run under Wine. `ZXRUN_EXE` names it, and `.ci/windows` makes it.

mod scripts;
#[cfg(feature = "window")]
mod window;

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::support::{Folder, Output, Process, installed};

/// Where Debian's wine64 puts them.
const WINE: &str = "/usr/lib/wine/wine64";
const WINESERVER: &str = "/usr/lib/wine/wineserver";

/// The use of the tests' Wine prefix. One test has it at a time, because a prefix serves only one display.
struct Wine {
    executable: PathBuf,
    prefix: PathBuf,
    _lock: File,
}

impl Wine {
    /// `None` skips the test.
    fn start() -> Option<Wine> {
        if !installed(&[WINE, WINESERVER]) {
            return None;
        }
        let executable = windows_build()?;
        let prefix = Path::new(env!("CARGO_TARGET_TMPDIR")).join("wine");
        fs::create_dir_all(&prefix).unwrap();
        let lock = File::create(prefix.join("lock")).unwrap();
        lock.lock().unwrap();
        let wine = Wine { executable, prefix, _lock: lock };
        wine.install();
        Some(wine)
    }

    /// Wine would fill the prefix by itself, but would say so on zxrun's standard error.
    fn install(&self) {
        let marker = self.prefix.join("installed");
        if !marker.exists() {
            let folder = Folder::new();
            let mut wineboot = self.in_prefix(WINE);
            folder.isolate(&mut wineboot).arg("wineboot").stderr(File::create(folder.path("log")).unwrap());
            assert!(wineboot.status().unwrap().success(), "{}", folder.text("log"));
            self.stop();
            File::create(marker).unwrap();
        }
    }

    fn in_prefix(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("WINEPREFIX", &self.prefix).env("HOME", &self.prefix).env("WINEDEBUG", "-all");
        // Wine reads the names of files in the locale's encoding.
        command.env("LC_ALL", "C.UTF-8");
        // These would offer to download Mono and Gecko, and add entries to the desktop's menus.
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
        command
    }

    /// As [`Folder::command`], for the Windows build.
    fn command(&self, folder: &Folder, arguments: &[&str]) -> Command {
        let mut command = self.in_prefix(WINE);
        folder.isolate(&mut command).arg(&self.executable).args(arguments).stdin(Stdio::null());
        command.stdout(File::create(folder.path("stdout")).unwrap());
        command.stderr(File::create(folder.path("stderr")).unwrap());
        command
    }

    fn zxrun(&self, folder: &Folder, arguments: &[&str]) -> Output {
        folder.finish(Process::start(&mut self.command(folder, arguments)))
    }

    /// Ends the prefix's server and services, which would outlive the test.
    fn stop(&self) {
        for option in ["--kill", "--wait"] {
            // It fails if they have ended by themselves.
            let _ = self.in_prefix(WINESERVER).arg(option).status();
        }
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        self.stop();
    }
}

/// A test that lacks it is skipped, except in CI.
fn windows_build() -> Option<PathBuf> {
    let executable = std::env::var_os("ZXRUN_EXE").map(PathBuf::from);
    if executable.is_none() {
        let reason = "ZXRUN_EXE does not name the Windows build";
        assert!(std::env::var_os("CI").is_none(), "{reason}");
        // Not eprintln!, which the test harness would hide.
        let _ = writeln!(std::io::stderr(), "skipped {}: {reason}", std::thread::current().name().unwrap());
    }
    executable
}
