//! Runs the tests that are written for Node.js.

use std::fs::File;
use std::io::Write;
use std::process::Command;

use wait_timeout::ChildExt;

use crate::support::{Folder, PATIENCE, Process, ZXRUN, repository};

/// A folder with a package.json, and the programs that its tests need.
pub type Package = (&'static str, &'static [&'static str]);

pub const EDITORS: Package = ("tests/editors", &["node"]);
pub const OTHER_BROWSERS: Package = ("web", &["node", "firefox-esr", "geckodriver", "WebKitWebDriver", "Xvfb"]);
pub const WEB: Package = ("web", &["node", "chromium"]);

/// Runs a script of the package's in `folder`, or says why it cannot.
pub fn test(folder: &Folder, (package, programs): Package, script: &str) {
    let is_installed = |program: &&str| Command::new(program).arg("--version").output().is_ok();
    if !programs.iter().all(is_installed) || !repository().join(package).join("node_modules").is_dir() {
        let lack = format!("it needs {}, and `npm ci` in {package}", programs.join(" and "));
        assert!(std::env::var_os("CI").is_none(), "{lack}");
        // Not eprintln!, which the test harness would hide.
        let _ = writeln!(std::io::stderr(), "skipped {}: {lack}", std::thread::current().name().unwrap());
        return;
    }
    let mut node = Command::new("node");
    folder.isolate(&mut node).arg(repository().join(package).join(script)).env("ZXRUN", ZXRUN);
    node.stdout(File::create(folder.path("stdout")).unwrap()).stderr(File::create(folder.path("stderr")).unwrap());
    // One script holds many tests.
    let status = Process::start(&mut node).0.wait_timeout(10 * PATIENCE).unwrap();
    let (stdout, stderr) = (folder.text("stdout"), folder.text("stderr"));
    assert!(status.is_some_and(|status| status.success()) && stdout.contains("fail 0"), "{stdout}{stderr}");
}
