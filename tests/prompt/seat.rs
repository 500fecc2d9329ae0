//! One set of verbs for the terminal, under tmux, and the window, under Xvfb.

use std::process::Command;
use std::time::{Duration, Instant};

#[cfg(feature = "window")]
use crate::frontends::window::Desktop;
use crate::support::{Folder, ZXRUN, installed};

/// Only a failure takes this long.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Clone, Copy)]
pub enum Frontend {
    Terminal,
    #[cfg(feature = "window")]
    Window,
}

pub enum Seat {
    Terminal(Tmux),
    #[cfg(feature = "window")]
    Window(Box<Desktop>, zx_model::Family),
}

pub struct Tmux(Folder);

impl Tmux {
    fn run(&self, arguments: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        let output = self.0.isolate(&mut tmux).args(["-u", "-f", "/dev/null", "-S", "socket"]).args(arguments).output();
        String::from_utf8_lossy(&output.unwrap().stdout).into_owned()
    }
}

impl Drop for Tmux {
    fn drop(&mut self) {
        self.run(&["kill-server"]);
    }
}

impl Seat {
    /// `None` skips the test.
    pub fn take(frontend: Frontend, machine: &str, folder: Folder, arguments: &[&str]) -> Option<Seat> {
        let arguments = [&["--machine", machine], arguments].concat();
        match frontend {
            Frontend::Terminal => installed(&["tmux"]).then(|| {
                let script = r#""$0" --terminal "$@"; echo "exit $?"; read -r _"#;
                let session = ["new-session", "-d", "-x", "80", "-y", "30", "sh", "-c", script, ZXRUN];
                let tmux = Tmux(folder);
                tmux.run(&[&session[..], &arguments].concat());
                let seat = Seat::Terminal(tmux);
                // Keys sent before zxrun has the terminal would be cooked.
                seat.wait_until("zxrun draws", || !seat.screen().trim().is_empty());
                seat
            }),
            #[cfg(feature = "window")]
            Frontend::Window => {
                let family = if machine == "zx81" { zx_model::Family::Zx81 } else { zx_model::Family::Spectrum };
                let desktop = installed(&["xclip"]).then(|| Desktop::open(folder, &arguments))??;
                Some(Seat::Window(Box::new(desktop), family))
            }
        }
    }

    pub fn folder(&self) -> &Folder {
        match self {
            Seat::Terminal(tmux) => &tmux.0,
            #[cfg(feature = "window")]
            Seat::Window(desktop, _) => &desktop.folder,
        }
    }

    /// Empty until there is such a file.
    pub fn text_of(&self, name: &str) -> String {
        std::fs::read_to_string(self.folder().path(name)).unwrap_or_default()
    }

    /// Keys by their X names.
    pub fn press(&self, keys: &[&str]) {
        for &key in keys {
            match self {
                Seat::Terminal(tmux) => {
                    let names = [
                        ("Return", "Enter"),
                        ("BackSpace", "BSpace"),
                        ("Delete", "DC"),
                        ("Prior", "PPage"),
                        ("ctrl+s", "C-s"),
                    ];
                    tmux.run(&["send-keys", names.iter().find(|name| name.0 == key).map_or(key, |name| name.1)])
                }
                #[cfg(feature = "window")]
                Seat::Window(desktop, _) => desktop.xdotool(&["key", key]),
            };
        }
    }

    pub fn write(&self, text: &str) {
        match self {
            Seat::Terminal(tmux) => tmux.run(&["send-keys", "-l", text]),
            #[cfg(feature = "window")]
            Seat::Window(desktop, _) => desktop.type_text(text),
        };
    }

    pub fn enter(&self, line: &str) {
        self.write(line);
        self.press(&["Return"]);
    }

    pub fn paste(&self, text: &str) {
        self.folder().write("clipboard", text);
        match self {
            Seat::Terminal(tmux) => drop(tmux.run(&["load-buffer", "clipboard", ";", "paste-buffer", "-p", "-r"])),
            #[cfg(feature = "window")]
            Seat::Window(desktop, _) => {
                desktop.copy("clipboard");
                self.press(&["shift+Insert"]);
            }
        }
    }

    /// Closes zxrun as its user would, and gives what it said.
    pub fn close(&self) -> String {
        match self {
            Seat::Terminal(_) => {
                self.press(&["C-q"]);
                self.wait_for("EXIT ");
                self.screen()
            }
            #[cfg(feature = "window")]
            Seat::Window(desktop, _) => desktop.close().stderr,
        }
    }

    pub fn screen(&self) -> String {
        match self {
            Seat::Terminal(tmux) => tmux.run(&["capture-pane", "-p", "-J"]),
            #[cfg(feature = "window")]
            Seat::Window(desktop, family) => desktop.text(*family),
        }
    }

    #[track_caller]
    pub fn wait_until(&self, what: &str, condition: impl Fn() -> bool) {
        let start = Instant::now();
        while !condition() {
            assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}:\n{}", self.screen().trim_end());
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// The screen is read in capitals, so that one text serves both machines.
    #[track_caller]
    pub fn wait_for(&self, text: &str) {
        self.wait_until(&format!("{text:?} shows"), || self.screen().to_uppercase().contains(text));
    }

    #[track_caller]
    pub fn wait_for_notice(&self, text: &str) {
        self.wait_until(&format!("{text:?} is said"), || match self {
            Seat::Terminal(_) => self.screen().contains(text),
            #[cfg(feature = "window")]
            Seat::Window(desktop, _) => desktop.title().contains(text),
        });
    }

    /// Waits until the listing has just these lines, apart from directives and letter case.
    #[track_caller]
    pub fn wait_for_lines(&self, name: &str, wanted: &[&str]) {
        let lines = || -> Vec<String> {
            let text = self.text_of(name);
            text.lines().filter(|line| !line.starts_with('#')).map(|line| line.trim().to_uppercase()).collect()
        };
        let wanted: Vec<String> = wanted.iter().map(|line| line.to_uppercase()).collect();
        let start = Instant::now();
        self.wait_until("the file is saved", || lines() == wanted || start.elapsed() > PATIENCE / 2);
        assert_eq!(lines(), wanted, "{name}");
    }
}
