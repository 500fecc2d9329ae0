//! The terminal host, in a tmux of its own.

use std::process::Command;

use crate::support::{Folder, ZXRUN, installed, wait_until};

struct Terminal(Folder);

impl Terminal {
    /// Runs the listing, then says how it exited and whether the terminal's settings survived.
    fn run(listing: &str) -> Terminal {
        let terminal = Terminal(Folder::with_listing(listing));
        let script = r#"before=$(stty -g); "$0" a.bas; status=$?
            [ "$before" = "$(stty -g)" ] && echo "restored after exit $status"; read -r _"#;
        terminal.tmux(&["new-session", "-d", "-x", "80", "-y", "40", "sh", "-c", script, ZXRUN]);
        terminal
    }

    fn tmux(&self, arguments: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        let output = self.0.isolate(&mut tmux).args(["-f", "/dev/null", "-S", "socket"]).args(arguments).output();
        String::from_utf8_lossy(&output.unwrap().stdout).into_owned()
    }

    #[track_caller]
    fn wait_for(&self, text: &str) {
        wait_until(&format!("{text:?} shows"), || self.tmux(&["capture-pane", "-p"]).contains(text));
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
fn a_program_is_played_and_its_last_screen_stays() {
    if !installed(&["tmux"]) {
        return;
    }
    let terminal = Terminal::run("10 INPUT \"Name? \";n$: PRINT \"Hello, \";n$;\"!\"\n20 GO TO 20");
    terminal.wait_for("Name?");
    terminal.tmux(&["send-keys", "Annx", "BSpace", "Enter"]);
    terminal.wait_for("Hello, Ann!");
    terminal.tmux(&["send-keys", "Escape"]);
    for text in ["restored after exit 1", "running in the terminal", "Hello, Ann!", "L BREAK into program"] {
        terminal.wait_for(text);
    }
}

#[test]
fn ctrl_c_breaks_in_to_a_prompt_with_history() {
    if !installed(&["tmux"]) {
        return;
    }
    let terminal =
        Terminal::run("#speed max\n10 LET a=1000: PRINT \"busy\"\n20 IF a<1002 THEN GO TO 20\n30 INPUT \"More? \";b");
    terminal.wait_for("busy");
    terminal.tmux(&["send-keys", "C-c"]);
    terminal.wait_for("(zx)");
    terminal.tmux(&["send-keys", "let a=a+1", "Enter"]);
    terminal.wait_for("a = 1001\n(zx)");
    terminal.tmux(&["send-keys", "Up", "Enter"]);
    terminal.wait_for("a = 1002\n(zx)");
    terminal.tmux(&["send-keys", "c", "Enter"]);
    terminal.wait_for("More?");
    terminal.tmux(&["send-keys", "C-c"]);
    terminal.wait_for("30:1 => INPUT \"More? \";b\n(zx)");
    terminal.tmux(&["send-keys", "C-d"]);
    terminal.wait_for("restored after exit 0");
}

#[test]
fn a_live_load_finds_a_file_in_the_folder() {
    if !installed(&["tmux"]) {
        return;
    }
    let terminal = Terminal::run("10 INPUT \"Name? \";n$: LOAD n$ CODE: PRINT \"got \";PEEK 40000");
    terminal.0.write("level.tap", crate::media::code("level", 40000, &[77]));
    terminal.wait_for("Name?");
    terminal.tmux(&["send-keys", "level", "Enter"]);
    for text in ["restored after exit 0", "got 77"] {
        terminal.wait_for(text);
    }
}
