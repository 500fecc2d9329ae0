//! A program crosses from one form to another, and stays the same.

mod chains;
mod computers;
mod damage;
#[cfg(target_os = "linux")]
mod fuse;
mod given_back;
mod live;
mod pieces;
mod signals;
mod snapshots;

use std::fs;

use serde_json::{Value, json};

use crate::support::{Folder, Output, repository, rounds};

/// The options for each computer, and whether it is a ZX81.
const COMPUTERS: [(&str, bool); 9] = [
    ("--machine=zx81", true),
    ("--machine=ts1000", true),
    ("--machine=ts1000 --ram=2", true),
    ("--machine=zx81 --ram=48", true),
    ("--machine=spectrum", false),
    ("--machine=spectrum --ram=16", false),
    ("--machine=spectrum --issue2", false),
    ("--machine=spectrum128", false),
    ("--machine=ts2068", false),
];

/// A folder with a copy of a file from `inputs`.
fn with_input(name: &str) -> Folder {
    let folder = Folder::new();
    folder.write(name, fs::read(repository().join("tests/forms/inputs").join(name)).unwrap());
    folder
}

/// Runs zxrun with a command line that has no spaces within its arguments.
fn zxrun(folder: &Folder, line: &str) -> Output {
    folder.zxrun(&Vec::from_iter(line.split_whitespace()))
}

/// The same for a command that must succeed.
#[track_caller]
fn done(folder: &Folder, line: &str) -> Output {
    let output = zxrun(folder, line);
    assert_eq!(output.status, 0, "{line}: {output:?}");
    output
}

/// What a user sees of a run.
#[track_caller]
fn outcome(folder: &Folder, line: &str) -> Value {
    let all = zxrun(folder, &format!("{line} --json")).json();
    json!([all["hardware"], all["end"], all["report"], all["border"], all["screen"], all["printer"]])
}
