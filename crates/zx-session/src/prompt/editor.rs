//! What each key does at the prompt.

use std::collections::VecDeque;
use std::time::Duration;

use zx_formats::names;
use zx_listing::stored;
use zx_machine::{Key, KeyMode, Machine, Stop};
use zx_model::Family;
use zx_syntax::Word;

use super::entry::{self, Entry, Fault, LAST_LINE};
use super::help;
use super::history::History;
use super::line::Line;
use super::program::{Directives, EditedProgram};
use crate::action::{Action, Edit};
use crate::ending::Ending;
use crate::run::Run;
use crate::typing::command::{Command, QUOTE_IMAGE_ZX81};
use crate::typing::repeat::Repeat;
use crate::typing::typist::{Cursor, Stroke, Typist};

/// Pasted characters taken in a frame, which keeps the window alive through a long paste.
const PASTE_BATCH: usize = 2000;
const READY: &str = "ready";

pub struct Editor {
    pub program: EditedProgram,
    /// The program's machine with the edit line drawn, which may have scrolled the screen. None while a report is up.
    shown: Option<Machine>,
    /// What `help` has put over the listing.
    page: Option<Machine>,
    line: Line,
    /// Where the marker stands.
    fault: Option<usize>,
    /// The rest of a paste waits until a faulty line has been mended or given up.
    is_paste_held: bool,
    pasted: VecDeque<char>,
    /// Letters, extended or graphics.
    mode: KeyMode,
    history: History,
    notice: String,
    /// The latest notice that told of a failure.
    complaint: Option<String>,
    /// The line as it was brought down or numbered, which is no one's typing until it is changed.
    fetched: String,
    /// The step between the numbers that `auto` gives.
    auto_step: Option<u16>,
}

impl Editor {
    pub fn new(run: &mut Run, program: EditedProgram) -> Editor {
        run.tell(program.offer());
        Editor {
            program,
            shown: None,
            page: None,
            line: Line::default(),
            fault: None,
            is_paste_held: false,
            pasted: VecDeque::new(),
            mode: KeyMode::Letters,
            history: History::default(),
            notice: String::new(),
            complaint: None,
            fetched: String::new(),
            auto_step: None,
        }
    }

    /// Takes over the run's machine. Its report stays up until a key is pressed.
    pub fn begin(&mut self, run: &mut Run) {
        let program = &mut self.program;
        program.machine = run.debugger.machine().clone();
        self.shown = None;
        self.page = None;
        self.notice = run.state();
        run.keys.repeat = Repeat::default();
        self.complaint = run.stop().filter(|&stop| Ending::Machine(stop).status() != 0).map(|_| self.notice.clone());
        if run.stop() == Some(Stop::Reset) {
            program.machine.renew();
            run.debugger.restart(program.machine.clone());
            program.directives = Directives::default();
        }
        if let Some(lines) = run.folders.saved_lines.take() {
            program.autosave.note_saved_on_tape(&lines);
        }
        if program.autosave.is_displaced_in(&program.machine) {
            program.autosave.set_aside(&mut run.messages);
        }
        if matches!(run.stop(), None | Some(Stop::Reset)) {
            self.notice = program.offer().unwrap_or(READY.to_owned());
            program.machine.list_automatically();
            self.redraw(&run.keys.typist);
        }
    }

    /// Brings down a line that the editor would refuse, with its marker.
    pub fn point_at(&mut self, number: u16, typist: &Typist) {
        self.fetch(Some(number), typist);
        self.fault = entry::read(self.family(), &self.line).err().map(|fault| fault.at);
        self.redraw(typist);
    }

    pub fn complain(&mut self, complaint: String) {
        self.notice = self.complaint.insert(complaint).clone();
    }

    /// Keeps any unsaved lines in a file, empties the edit line, and says where they went.
    pub fn save_unsaved_lines(&mut self, run: &mut Run) {
        self.note_unfinished();
        self.line = Line::default();
        self.fault = None;
        self.auto_step = None;
        self.program.autosave.set_aside(&mut run.messages);
    }

    fn note_unfinished(&mut self) {
        self.program.autosave.note_unfinished(if self.line.text() == self.fetched { "" } else { self.line.text() });
    }

    pub fn shown(&self) -> &Machine {
        self.shown.as_ref().unwrap_or(&self.program.machine)
    }

    /// The latest notice, and the modes that are on.
    pub fn state(&self, typist: &Typist) -> String {
        let modes = [
            (self.mode == KeyMode::Graphics, " [graphics]"),
            (typist.is_inverse, " [inverse]"),
            (self.mode == KeyMode::Extended, " [extended]"),
            (self.program.machine.has_caps_lock(), " [caps lock]"),
        ];
        self.notice.clone() + &String::from_iter(modes.into_iter().filter_map(|(is_on, name)| is_on.then_some(name)))
    }

    pub fn is_at_fault(&self) -> bool {
        self.complaint.as_ref() == Some(&self.notice)
    }

    pub fn key_mode(&self, typist: &Typist) -> KeyMode {
        let (codes, cursor) = self.line.codes(self.family());
        self.mode_after(&codes[..cursor], typist.has_keyword_entry)
    }

    /// The same for a click, which gives a keyword whenever a command is due.
    pub fn click_mode(&self) -> KeyMode {
        let (codes, cursor) = self.line.codes(self.family());
        self.mode_after(&codes[..cursor], true)
    }

    fn mode_after(&self, before: &[u8], takes_keywords: bool) -> KeyMode {
        match self.mode {
            KeyMode::Letters if takes_keywords && self.line.is_spelled() && self.line.follows_then() => {
                KeyMode::Keywords
            }
            KeyMode::Letters if takes_keywords => KeyMode::after(self.family(), before),
            mode => mode,
        }
    }

    /// Takes the keys that have come. Returns whether there is now a command to run.
    pub fn tick(&mut self, run: &mut Run, now: Duration) -> bool {
        let is_started = self.take_keys(run, now);
        // The lines are written before they are shown as taken, and before any command can replace them.
        run.tell(self.program.autosave.flush());
        is_started
    }

    fn take_keys(&mut self, run: &mut Run, now: Duration) -> bool {
        let mut has_changed = false;
        let mut allowance = PASTE_BATCH;
        while allowance > 0 {
            let keys = &mut run.keys;
            let is_started = if !self.is_paste_held
                && let Some(character) = self.pasted.pop_front()
            {
                allowance -= 1;
                has_changed = true;
                self.paste(character, run)
            } else if let Some(action) = keys.waiting.pop_front().or_else(|| keys.repeat.due(now)) {
                keys.repeat.observe(action, now);
                let fault = self.fault.take();
                let mode = self.mode;
                let is_started = self.take_action(action, run);
                // A report or a marker stays up for a shift alone, and for the release of the key that ran the program.
                let is_silent = matches!(action, Action::Release(_) | Action::Press(Key::CapsShift | Key::SymbolShift));
                self.fault = self.fault.or(fault.filter(|_| is_silent));
                has_changed |= !is_silent || self.mode != mode;
                is_started
            } else {
                break;
            };
            if is_started {
                return true;
            }
        }
        if has_changed {
            self.redraw(&run.keys.typist);
        }
        false
    }

    fn family(&self) -> Family {
        self.program.machine.family()
    }

    fn redraw(&mut self, typist: &Typist) {
        let (codes, cursor) = self.line.shown(self.family());
        let mode = self.key_mode(typist);
        let mut shown = self.page.as_ref().unwrap_or(&self.program.machine).clone();
        shown.set_caps_lock(self.program.machine.has_caps_lock());
        self.shown.insert(shown).show_edit_line(mode, &codes, cursor, self.fault);
    }

    fn paste(&mut self, character: char, run: &mut Run) -> bool {
        match character {
            '\n' | '\r' if self.line.text().is_empty() => {}
            '\n' | '\r' => return self.enter(run),
            '\t' => self.line.spell(" "),
            _ if character.is_control() => {}
            _ => self.line.spell(character.encode_utf8(&mut [0; 4])),
        }
        false
    }

    fn take_action(&mut self, action: Action, run: &mut Run) -> bool {
        let family = self.family();
        match action {
            Action::Paste(character) => self.pasted.push_back(character),
            Action::Edit(Edit::Erase) => self.line.delete(family, Line::right),
            Action::Edit(Edit::Home) => self.line.home(),
            Action::Edit(Edit::End) => self.line.end(),
            Action::Press(Key::Break) => {
                self.pasted.clear();
                self.clear_line(&mut run.keys.typist);
                self.mode = KeyMode::Letters;
                self.auto_step = None;
                self.page = None;
            }
            Action::Edit(Edit::PageUp) => self.move_in_listing(-1),
            Action::Edit(Edit::PageDown) => self.move_in_listing(1),
            Action::Edit(Edit::Save) => {
                self.notice = self.program.save().unwrap_or_else(|error| format!("{error:#}"));
                run.tell([self.notice.clone()]);
            }
            Action::Release(_) => run.keys.typist.observe(action),
            _ => return self.type_key(action, run),
        }
        false
    }

    fn type_key(&mut self, action: Action, run: &mut Run) -> bool {
        let family = self.family();
        let typist = &mut run.keys.typist;
        let (codes, place) = self.line.codes(family);
        let mode = self.mode_after(&codes[..place], typist.has_keyword_entry || matches!(action, Action::Click(_)));
        let has_caps_lock = self.program.machine.has_caps_lock();
        let strokes = typist.strokes(action, Cursor { family, mode, has_caps_lock, before: &codes[..place] });
        let is_keyed = typist.has_keyword_entry;
        // At the K cursor, the TS2068's own DELETE key gives its keyword.
        let is_delete_a_keyword = typist.is_shifted() && mode == KeyMode::Keywords && family == Family::Ts2068;
        for stroke in strokes {
            if !is_keyed && let Stroke::Text(typed) = stroke {
                self.line.spell(typed.encode_utf8(&mut [0; 4]));
            } else if let Some(code) = stroke.code(family) {
                let command = match Command::of(family, code) {
                    Command::Editing(Key::Delete) if is_delete_a_keyword => Command::Store(code),
                    command => command,
                };
                if self.obey(command, run) {
                    return true;
                }
            }
        }
        false
    }

    fn obey(&mut self, command: Command, run: &mut Run) -> bool {
        let family = self.family();
        let typist = &run.keys.typist;
        let is_keyed = typist.has_keyword_entry;
        let machine = &mut self.program.machine;
        self.mode = command.mode_after(family, self.mode);
        match command {
            Command::Editing(Key::Enter) => return self.enter(run),
            Command::Editing(Key::Delete) if is_keyed => self.line.delete_one_code(family),
            Command::Editing(Key::Delete) => self.line.delete(family, Line::left),
            Command::Editing(Key::Left) => self.line.left(family),
            Command::Editing(Key::Right) => self.line.right(family),
            Command::Editing(key @ (Key::Up | Key::Down)) => match if key == Key::Up { -1 } else { 1 } {
                by if is_keyed || typist.is_shifted() => self.move_in_listing(by),
                by => self.history.recall(by, &mut self.line),
            },
            Command::Editing(_) => self.fetch(None, typist),
            Command::CapsLock => machine.set_caps_lock(!machine.has_caps_lock()),
            Command::Mode(_) => {}
            Command::Colour(codes) => self.line.insert_codes(family, &codes),
            Command::Store(code) if is_keyed => self.line.insert_codes(family, &[code]),
            Command::Store(QUOTE_IMAGE_ZX81) if family.is_zx81() => self.line.spell("\"\""),
            Command::Store(code) => match Word::from_code(family, code) {
                Some(word) if !self.line.is_in_quotes() => self.line.spell_word(family, word),
                _ => self.line.spell(&zx_listing::write_text(family, &[code])),
            },
        }
        false
    }

    fn move_in_listing(&mut self, by: isize) {
        self.program.machine.move_current_line(by);
        self.program.machine.list_automatically();
        self.page = None;
    }

    fn fetch(&mut self, number: Option<u16>, typist: &Typist) {
        let family = self.family();
        let machine = &self.program.machine;
        let wanted = number.or(machine.current_line());
        // Even if there is no such line, the manuals give EDIT as the way to empty the edit line.
        self.line = Line::default();
        let Some((number, bytes)) = stored::whole_lines(machine.program()).find(|line| Some(line.0) == wanted) else {
            self.notice = "there is no such line to edit".to_owned();
            return;
        };
        if typist.has_keyword_entry {
            // The original leaves the cursor after the number.
            self.line.insert_codes(family, &as_typed(family, bytes));
            self.line.home();
            self.line.insert_codes(family, &names::to_codes(family, &format!("{number:4}")));
        } else if let Some(listed) = zx_listing::list(family, bytes).first() {
            self.line.spell(&format!("{number} {}", listed.text));
        }
        self.fetched = self.line.text().to_owned();
    }

    /// Starts a line for `auto`, or ends that past the last number.
    fn offer_number(&mut self, number: u16, step: u16, typist: &Typist) {
        self.auto_step = (number <= LAST_LINE).then_some(step);
        if self.auto_step.is_some() {
            match typist.has_keyword_entry {
                true => self.line.insert_codes(self.family(), &names::to_codes(self.family(), &number.to_string())),
                false => self.line.spell(&format!("{number} ")),
            }
            self.fetched = self.line.text().to_owned();
            self.notice = match self.program.numbers().any(|old| old == number) {
                true => format!("this will replace line {number}: Enter or Esc keeps it, and ends AUTO"),
                false => "Enter on an empty line, or Esc, ends AUTO".to_owned(),
            };
        }
    }

    fn clear_line(&mut self, typist: &mut Typist) {
        self.line = Line::default();
        self.fault = None;
        typist.is_inverse = false;
        self.is_paste_held = false;
        self.notice = READY.to_owned();
        // The original stays in graphics mode.
        if !typist.has_keyword_entry {
            self.mode = KeyMode::Letters;
        }
        self.history.end_recall();
        self.note_unfinished();
    }

    fn read(&mut self) -> Result<Entry, Fault> {
        if self.auto_step.is_some() && self.line.text() == self.fetched {
            return Ok(Entry::Nothing);
        }
        let entry = entry::read(self.family(), &self.line)?;
        if let Entry::Line(number, tokens) = &entry {
            let entered = self.program.machine.enter_line(*number, tokens);
            entered.map_err(|no_room| Fault { at: 0, reason: no_room.to_string() })?;
        }
        Ok(entry)
    }

    /// Returns whether the line was a command, which the run is now to run.
    fn enter(&mut self, run: &mut Run) -> bool {
        let entry = match self.read() {
            Ok(entry) => entry,
            Err(fault) => {
                self.fault = Some(fault.at);
                self.is_paste_held = true;
                self.complain(fault.reason);
                self.note_unfinished();
                return false;
            }
        };
        if entry != Entry::Nothing {
            self.history.add(&self.line);
        }
        self.clear_line(&mut run.keys.typist);
        let auto_step = self.auto_step.take();
        let is_command = matches!(entry, Entry::Command(_));
        self.page = None;
        if let Err(error) = self.carry_out(entry, auto_step, run) {
            self.complain(format!("{error:#}"));
        }
        is_command
    }

    fn carry_out(&mut self, entry: Entry, auto_step: Option<u16>, run: &mut Run) -> anyhow::Result<()> {
        let family = self.family();
        let program = &mut self.program;
        match entry {
            Entry::Nothing => program.machine.list_automatically(),
            Entry::Edit(number) => self.fetch(number, &run.keys.typist),
            Entry::Recover => {
                self.line = Line::of(program.recover(run)?);
                self.note_unfinished();
            }
            Entry::Renumber((first, step)) => self.notice = program.renumber(first.unwrap_or(10), step, run)?,
            Entry::Delete(range) => self.notice = program.delete(range, run)?,
            Entry::Auto((first, step)) => {
                let next = (program.numbers().max().unwrap_or(0) / step + 1) * step;
                self.offer_number(first.unwrap_or(next), step, &run.keys.typist);
            }
            Entry::Help(topic) => {
                let page = help::page(family, &topic).map_err(anyhow::Error::msg)?;
                self.page = Some(help::shown(&program.machine, &page));
            }
            Entry::Line(number, _) => {
                program.note_change([number], run);
                if let Some(step) = auto_step {
                    self.offer_number(number + step, step, &run.keys.typist);
                }
            }
            Entry::Command(tokens) => {
                if Word::from_code(family, tokens[0]) == Some(Word::Load) {
                    program.directives = Directives::default();
                }
                program.machine.command(&tokens);
                run.debugger.restart(program.machine.clone());
            }
        }
        Ok(())
    }
}

/// A line as it was typed: with no number, hidden numbers or ENTER.
fn as_typed(family: Family, line: &[u8]) -> Vec<u8> {
    let mut rest = line.get(4..line.len() - 1).unwrap_or_default();
    let mut codes = Vec::new();
    while let Some(&code) = rest.split_off_first() {
        match code == zx_syntax::number_marker(family) {
            true => rest = rest.get(5..).unwrap_or_default(),
            false => codes.push(code),
        }
    }
    codes
}
