//! A live run outside the debugger: the program and the BASIC prompt take turns, and `--watch` reloads the file.

use zx_debug::{Event, Motion};

use super::Console;
use crate::{console, interrupt, open};

impl Console<'_> {
    /// Goes on until the debugger is wanted, with the reason, or until the whole run is to end.
    pub(super) fn sit(&mut self, is_running: bool) -> Option<Event> {
        self.is_sitting = true;
        let event = self.take_turns(is_running);
        self.is_sitting = false;
        self.rig.idle();
        event
    }

    fn take_turns(&mut self, mut is_running: bool) -> Option<Event> {
        if !is_running {
            self.editor.begin(self.rig);
        }
        while !self.is_over() {
            self.mind_watched_file();
            if std::mem::take(&mut self.wants_reload) {
                is_running = self.reload().unwrap_or(is_running);
            } else if is_running {
                match self.travel(Motion::Continue) {
                    Some(Event::Machine(_)) => {
                        self.editor.begin(self.rig);
                        is_running = false;
                    }
                    Some(event) => return Some(event),
                    None => {}
                }
            } else if interrupt::wants_break() {
                // Ctrl-C in the shell that opened the window.
                return None;
            } else if self.rig.take_break_in() && self.can_prompt {
                return Some(self.rig.stop().map_or(Event::Arrived, Event::Machine));
            } else {
                is_running = self.editor.tick(self.rig);
            }
            self.tell();
        }
        None
    }

    /// Returns whether the new version is running, or nothing if it cannot be read.
    fn reload(&mut self) -> Option<bool> {
        let opened = match open::quietly(self.options.file.as_deref()?, self.options) {
            Ok(opened) => opened,
            Err(error) => {
                self.editor.say(format!("{error:#}"));
                self.rig.tell(format!("{error:#}"));
                return None;
            }
        };
        self.editor.rescue().into_iter().for_each(|message| self.rig.tell(message));
        if self.rig.has_window() {
            console::print_aside(&opened.warnings);
        }
        let mut ready = opened.ready;
        self.editor.directives = ready.directives.clone();
        let Some((line, complaint)) = opened.first_error else {
            self.rig.reopen(ready, self.options);
            return Some(true);
        };
        ready.start = open::Start::Prompt;
        self.rig.reopen(ready, self.options);
        self.editor.begin(self.rig);
        line.into_iter().for_each(|line| self.editor.point_at(line));
        self.editor.say(complaint);
        Some(false)
    }
}
