//! The terminal host, in a tmux of its own.

use std::io::Write;
use std::process::Command;

use crate::support::{Folder, Run, ZXRUN, installed, repository, wait_until};

/// Runs zxrun, then says how it exited and whether the terminal's settings survived.
const SCRIPT: &str = r#"trap : HUP; before=$(stty -g)
    sh -c 'echo $$ >pid; exec "$@"' sh "$@"; status=$?; echo $status >status
    [ "$before" = "$(stty -g)" ] && echo "restored after exit $status"; read -r _"#;

struct Terminal(Folder);

impl Terminal {
    /// A terminal of 80 by 24. `None` if there is no tmux.
    fn open(listing: impl AsRef<[u8]>, environment: &[&str], options: &[&str]) -> Option<Terminal> {
        let terminal = installed(&["tmux"]).then(|| Terminal(Folder::with_listing(listing)))?;
        let session = ["new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", SCRIPT, "sh"];
        let plain = ["env", "-u", "NO_COLOR", "-u", "COLORTERM"];
        terminal.tmux(&[&session[..], &plain, environment, &[ZXRUN, "a.bas"], options].concat());
        Some(terminal)
    }

    fn run(listing: impl AsRef<[u8]>) -> Option<Terminal> {
        Terminal::open(listing, &[], &["--terminal", "--seed=7"])
    }

    fn at_full_speed(program: &str) -> Option<Terminal> {
        let listing = std::fs::read(repository().join(program)).unwrap();
        Terminal::open(listing, &[], &["--terminal", "--seed=7", "--speed=max"])
    }

    fn tmux(&self, arguments: &[&str]) -> String {
        let mut tmux = Command::new("tmux");
        self.0.isolate(&mut tmux).args(["-u", "-f", "/dev/null", "-S", "socket"]).args(arguments);
        String::from_utf8_lossy(&tmux.output().unwrap().stdout).into_owned()
    }

    fn send(&self, keys: &[&str]) {
        self.tmux(&[&["send-keys"], keys].concat());
    }

    fn resize(&self, columns: &str, rows: &str) {
        self.tmux(&["resize-window", "-x", columns, "-y", rows]);
    }

    #[track_caller]
    fn wait_for_pane(&self, flags: &str, what: &str, is_right: impl Fn(&str) -> bool) {
        struct Last(String);
        impl Drop for Last {
            fn drop(&mut self) {
                // The harness shows this only if the test fails.
                println!("{}", self.0);
            }
        }
        let mut last = Last(String::new());
        wait_until(what, || {
            last.0 = self.tmux(&["capture-pane", flags]);
            is_right(&last.0)
        });
    }

    #[track_caller]
    fn wait_for(&self, text: &str) {
        self.wait_for_pane("-p", &format!("{text:?} shows"), |pane| pane.contains(text));
    }

    /// As [`Terminal::wait_for`], with the escape codes for colours in the text.
    #[track_caller]
    fn wait_for_styled(&self, text: &str) {
        self.wait_for_pane("-pe", &format!("{text:?} shows"), |pane| pane.contains(text));
    }

    /// Waits for all 24 rows, inside the border. `▒` stands for any character.
    #[track_caller]
    fn wait_for_screen(&self, screen: &[String]) {
        let is_row = |(shown, wanted): (&str, &String)| {
            let mut pairs = shown.chars().chain([' '; 34]).skip(2).zip(wanted.chars().chain([' '; 32])).take(32);
            pairs.all(|(shown, wanted)| shown == wanted || wanted == '▒')
        };
        self.wait_for_pane("-p", &screen.join("\n"), |pane| {
            pane.lines().count() == 24 && pane.lines().zip(screen).all(is_row)
        });
    }

    #[track_caller]
    fn wait_until_restored(&self, status: u8) {
        self.wait_for(&format!("restored after exit {status}"));
        assert_eq!(self.tmux(&["display-message", "-p", "#{alternate_on} #{cursor_flag} #{wrap_flag}"]), "0 1 1\n");
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
fn with_no_display_a_program_is_played_and_its_last_screen_stays() {
    let listing = "10 INPUT \"Name? \";n$: PRINT AT 15,0;\"Hello, \";n$;\"!\"\n20 GO TO 20";
    let Some(terminal) = Terminal::open(listing, &[], &[]) else { return };
    terminal.resize("80", "40");
    terminal.wait_for("Name?");
    terminal.send(&["Annx", "BSpace", "Enter"]);
    terminal.wait_for("Hello, Ann!");
    terminal.send(&["Escape"]);
    terminal.wait_for("history");
    terminal.send(&["C-d"]);
    terminal.wait_until_restored(1);
    for text in ["running in the terminal", "Hello, Ann!", "L BREAK into program"] {
        terminal.wait_for(text);
    }
}

#[test]
fn a_round_of_keno_is_played() {
    let Some(terminal) = Terminal::at_full_speed("programs/keno.bas") else { return };
    terminal.wait_for("Instructions?");
    terminal.send(&["n", "Enter"]);
    terminal.wait_for("Your bet:");
    terminal.wait_for("┼──┼──┼");
    let answers = ["n", "11", "1", "22", "33", "44", "55", "66", "77", "8", "9", "10"];
    terminal.send(&Vec::from_iter(answers[1..].iter().flat_map(|answer| [answer, "Enter"])));
    terminal.wait_for("Play again?");
    let mut screen = Run::file("programs/keno.bas").seed(7).inputs(&answers).outcome().screen;
    assert!(screen[20].contains("Bet $11"), "{screen:?}");
    // A scripted run has no cursor.
    screen[23] = "▒".repeat(32);
    terminal.wait_for_screen(&screen);
}

#[test]
fn spinner_is_played() {
    let Some(terminal) = Terminal::at_full_speed("programs/spinner.bas") else { return };
    let after = |keys: &str| Run::file("programs/spinner.bas").keys(keys).steps(2000).outcome().screen;
    terminal.wait_for_screen(&after(""));
    for (key, before, keys) in [("w", "", "W"), ("s", "W", "WS"), ("s", "WS", "WSS")] {
        assert_ne!(after(before), after(keys));
        terminal.send(&[key]);
        terminal.wait_for_screen(&after(keys));
    }
}

#[test]
fn a_key_stays_down_until_its_reported_release() {
    let listing = "10 PRINT \"ready\"\n20 IF INKEY$<>\"a\" THEN GO TO 20\n\
        30 FOR i=1 TO 60: IF INKEY$=\"a\" THEN NEXT i: PRINT \"held\"\n40 IF INKEY$=\"a\" THEN GO TO 40\n50 PRINT \"let go\"";
    let Some(terminal) = Terminal::run(listing) else { return };
    terminal.wait_for("ready");
    terminal.send(&["-l", "\x1b[120;1:3ua"]);
    terminal.wait_for("held");
    terminal.send(&["-l", "\x1b[97;1:3u"]);
    terminal.wait_for("let go");
}

#[test]
fn the_first_key_is_held_too_in_a_terminal_that_says_it_reports_releases() {
    if !installed(&["script"]) {
        return;
    }
    let folder = Folder::with_listing(
        "10 PRINT \"ready\"\n20 IF INKEY$=\"\" THEN GO TO 20\n\
        30 FOR i=1 TO 60: IF INKEY$=\"a\" THEN NEXT i: PRINT \"held\"\n40 PRINT \"done\": GO TO 50\n50 GO TO 50",
    );
    let (mut run, mut answered) = (folder.in_a_terminal("a.bas --terminal"), 0);
    let shown = || String::from_utf8_lossy(&folder.read("stdout")).into_owned();
    let mut send = |bytes: &[u8]| run.0.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    wait_until("the program runs", || {
        // As kitty answers a query of its flags and attributes.
        while answered < shown().matches("\x1b[?u\x1b[c").count() {
            send(b"\x1b[?7u\x1b[?62;c");
            answered += 1;
        }
        shown().contains("ready")
    });
    send(b"a");
    wait_until("the loop ends", || shown().contains("done"));
    assert!(shown().contains("held"));
}

#[test]
fn udgs_are_told_apart_and_keep_their_characters() {
    // A heart, a ball, and a ball with a pixel less.
    let listing = "10 FOR i=0 TO 23: READ b: POKE USR \"a\"+i,b: NEXT i\n\
        20 DATA 0,102,255,255,126,60,24,0, 60,126,255,255,255,255,126,60, 60,126,255,239,255,255,126,60\n\
        30 PRINT \"<\";CHR$ 144;CHR$ 145;CHR$ 146;\">\": INPUT a$: CLS : PRINT \"[\";CHR$ 146;\"]\": PAUSE 0";
    let Some(terminal) = Terminal::run(listing) else { return };
    terminal.wait_for_pane("-p", "the UDGs show", |pane| pane.contains("<♥●") && pane.contains('>'));
    let third = terminal.tmux(&["capture-pane", "-p"]).split_once("<♥●").unwrap().1.chars().next().unwrap();
    assert!(!" ♥●".contains(third), "{third}");
    terminal.send(&["Enter"]);
    terminal.wait_for(&format!("[{third}]"));
}

#[test]
fn a_gentle_slope_is_all_dots_and_a_level_line_is_ruled() {
    let listing = "10 PLOT 0,175: DRAW 63,-3: PLOT 0,163: DRAW 63,0: PRINT AT 2,0;\"drawn\": PAUSE 0";
    let Some(terminal) = Terminal::run(listing) else { return };
    terminal.wait_for("drawn");
    let pane = terminal.tmux(&["capture-pane", "-p"]);
    let rows: Vec<String> = pane.lines().map(|row| row.chars().skip(2).take(8).collect()).collect();
    assert_eq!(rows[..2], ["⠉⠉⠉⠉⠒⠒⠒⠒", "────────"]);
}

#[test]
fn a_paste_answers_an_input() {
    let Some(terminal) = Terminal::run("10 INPUT \"Two? \";a;b: PRINT \"sum \";a+b") else { return };
    terminal.wait_for("Two?");
    terminal.tmux(&["set-buffer", "1000\n22\n", ";", "paste-buffer", "-p"]);
    terminal.wait_for("sum 1022");
}

const COLOURS: &str = "10 BORDER 1: PRINT INK 2; PAPER 6;\"dim\"; BRIGHT 1;\"lit\"; BRIGHT 0; INK 0; PAPER 7;\" \"; \
    FLASH 1;\"on\"; FLASH 0; INK 7;\"secret\": PAUSE 0";

#[test]
fn colours_bright_flash_and_the_border_show() {
    let Some(terminal) = Terminal::run(COLOURS) else { return };
    terminal.wait_for_styled("\x1b[48;5;20m  \x1b[38;5;160m\x1b[48;5;184mdim\x1b[38;5;196m\x1b[48;5;226mlit");
    terminal.wait_for_styled("\x1b[38;5;188m\x1b[48;5;16mon");
    terminal.wait_for_styled("\x1b[48;5;188m on");
    assert!(!terminal.tmux(&["capture-pane", "-p"]).contains("secret"));
}

#[test]
fn true_colour_is_used_where_it_is_offered() {
    let Some(terminal) = Terminal::open(COLOURS, &["COLORTERM=truecolor"], &["--terminal"]) else { return };
    terminal.wait_for_styled("\x1b[38;2;215;0;0m\x1b[48;2;215;215;0mdim");
}

#[test]
fn no_color_leaves_only_reverse_video() {
    let Some(terminal) = Terminal::open(COLOURS, &["NO_COLOR=1"], &["--terminal"]) else { return };
    terminal.wait_for_styled("\x1b[7mdimlit");
    terminal.wait_for_styled("\x1b[7mon");
    assert!(!terminal.tmux(&["capture-pane", "-pe"]).contains("8;"));
}

#[test]
fn a_resize_is_followed_up_to_every_pixel() {
    let listing = "10 PLOT 0,175: PLOT 1,174: PLOT 2,175: PRINT AT 1,0;\"top\";#1;\"bottom\": PAUSE 0";
    let Some(terminal) = Terminal::run(listing) else { return };
    terminal.wait_for("bottom");
    terminal.resize("256", "96");
    terminal.wait_for_pane("-p", "pixels show", |pane| pane.starts_with("▀▄▀\n"));
    terminal.resize("1", "1");
    terminal.resize("32", "10");
    terminal.wait_for_pane("-p", "the bottom shows", |pane| pane.ends_with("\nbottom\n") && !pane.contains("top"));
    terminal.resize("80", "24");
    terminal.wait_for("  top");
    terminal.wait_for("Esc     BREAK");
}

#[test]
fn a_programs_bytes_are_not_escape_codes() {
    let listing = "10 LET e$=CHR$ 27+\"]2;pwn\"+CHR$ 7: PRINT e$: SAVE e$ CODE 0,1: PAUSE 0";
    let Some(terminal) = Terminal::run(listing) else { return };
    terminal.wait_for("?]2;pwn?");
    wait_until("the file is saved", || {
        terminal.send(&["x"]);
        terminal.tmux(&["capture-pane", "-p"]).contains("saved")
    });
    terminal.send(&["C-d"]);
    terminal.wait_for("restored after exit");
    assert!(!terminal.tmux(&["display-message", "-p", "#{pane_title}"]).contains("pwn"));
}

#[test]
fn signals_restore_the_terminal_in_a_program_and_at_the_prompt() {
    for (signal, listing, sign) in [("TERM", "10 GO TO 10", "running"), ("HUP", "10 REM", "history")] {
        let Some(terminal) = Terminal::run(listing) else { return };
        terminal.wait_for(sign);
        let kill = format!("kill -{signal} {}", terminal.0.text("pid"));
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        terminal.wait_until_restored(if signal == "TERM" { 130 } else { 0 });
    }
}

#[test]
fn a_vanished_terminal_ends_the_run_even_with_no_signal() {
    // The shell takes the hang-up, and does not pass it on.
    let Some(terminal) = Terminal::run("10 GO TO 10") else { return };
    terminal.wait_for("running");
    terminal.tmux(&["kill-server"]);
    wait_until("zxrun ends", || std::fs::read(terminal.0.path("status")).is_ok_and(|status| !status.is_empty()));
    assert_ne!(terminal.0.text("status"), "101\n", "it panicked");
}

#[test]
fn ctrl_c_breaks_in_to_a_prompt_with_history() {
    let listing = "#speed max\n10 LET a=1000: PRINT \"busy\"\n20 IF a<1002 THEN GO TO 20\n30 INPUT \"More? \";b";
    let Some(terminal) = Terminal::run(listing) else { return };
    terminal.wait_for("busy");
    terminal.send(&["C-c"]);
    terminal.wait_for("(zx)");
    terminal.send(&["let a=a+1", "Enter"]);
    terminal.wait_for("a = 1001\n(zx)");
    terminal.send(&["Up", "Enter"]);
    terminal.wait_for("a = 1002\n(zx)");
    terminal.send(&["c", "Enter"]);
    terminal.wait_for("More?");
    terminal.send(&["C-c"]);
    terminal.wait_for("30:1 => INPUT \"More? \";b\n(zx)");
    terminal.send(&["C-d"]);
    terminal.wait_until_restored(0);
}

#[test]
fn a_live_load_finds_a_file_in_the_folder() {
    let Some(terminal) = Terminal::run("10 INPUT \"Name? \";n$: LOAD n$ CODE: PRINT \"got \";PEEK 40000") else {
        return;
    };
    terminal.0.write("level.tap", crate::support::media::code("level", 40000, &[77]));
    terminal.wait_for("Name?");
    terminal.send(&["level", "Enter"]);
    terminal.wait_for("got 77");
}

#[test]
fn a_live_run_names_files_for_its_printer_and_its_capture_keys() {
    let Some(terminal) = Terminal::run("10 LPRINT \"one\"\n20 PRINT AT 0,0;RND: GO TO 20") else { return };
    terminal.wait_for("a-printer.txt");
    assert_eq!(terminal.0.text("a-printer.txt"), "one\n");
    terminal.send(&["F7", "F8", "F8"]);
    terminal.wait_for("a-1.gif");
    assert!(terminal.0.read("a-1.png").starts_with(b"\x89PNG") && terminal.0.read("a-1.gif").starts_with(b"GIF89a"));
}

#[test]
fn load_at_the_prompt_first_keeps_unsaved_lines() {
    let Some(terminal) = Terminal::run("10 STOP") else { return };
    terminal.wait_for("9 STOP");
    terminal.send(&["20 cls", "Enter", "load \"b\"", "Enter"]);
    terminal.wait_for("LOAD found no \"b\"");
    assert!(terminal.0.text("a-recovered.bas").ends_with("10 STOP\n20 CLS\n"));
}
