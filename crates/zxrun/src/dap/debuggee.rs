//! A launched program: the requests that move it, and the events that tell where it stopped.

use anyhow::{Context, Result, bail, ensure};
use zx_debug::{Event, Input, Motion, Scope, Step, Trigger};
use zx_machine::{Machine, Stop};
use zx_session::{Ending, Reply, parse_keys, printable, wording};

use super::messages::{self, Body, Breakpoint, Cause, Stopped, THREAD};
use super::requests::{Command, Evaluate, Stepping, condition, page};
use super::sources::Sources;
use super::wire::Client;
use super::{code, references, values};
use crate::player::Player;
use crate::status::TROUBLE;

#[derive(Clone, PartialEq)]
enum State {
    /// On the way to the first statement. Until then a tape has no lines to put breakpoints on.
    Loading,
    /// At the first statement, or at the event that came instead, until `configurationDone`.
    Loaded(Event),
    Running,
    Stopped,
    /// At an error, from which the only way forwards is to end.
    Failed(Stop),
    /// The program has ended with this status, and its window shows the last screen until it is closed.
    Lingering(u8),
    Over,
}

pub struct Debuggee {
    player: Player,
    sources: Sources,
    state: State,
    stops_on_entry: bool,
    is_debugged: bool,
    is_configured: bool,
    /// The debugger's numbers for the breakpoints that are in no source.
    on_instructions: Vec<u32>,
    on_labels: Vec<u32>,
    on_data: Vec<u32>,
}

impl Debuggee {
    pub fn new(mut player: Player, sources: Sources, stops_on_entry: bool, is_debugged: bool) -> Debuggee {
        player.session.resume(Motion::Statements(0));
        Debuggee {
            player,
            sources,
            state: State::Loading,
            stops_on_entry,
            is_debugged,
            is_configured: false,
            on_instructions: Vec::new(),
            on_labels: Vec::new(),
            on_data: Vec::new(),
        }
    }

    pub fn is_running(&self) -> bool {
        matches!(self.state, State::Loading | State::Running)
    }

    /// Does about a frame's work.
    pub fn tick(&mut self, client: &mut Client) {
        if self.state == State::Over {
            return;
        }
        let event = self.player.tick();
        client.output("console", &self.player.take_messages().iter().map(ToString::to_string).collect::<Vec<_>>());
        let wants_break = std::mem::take(&mut self.player.wants_break);
        match (event, self.state.clone()) {
            _ if self.player.is_closed => self.close(client),
            (Some(event), State::Loading) => {
                self.state = State::Loaded(event);
                client.events.push(messages::Event::Initialized {});
            }
            (Some(event), _) => self.announce(event, Cause::Step, client),
            (None, State::Loaded(event)) if self.is_configured => self.begin(event, client),
            (None, State::Running) if wants_break && self.is_debugged => self.pause(client),
            _ => {}
        }
    }

    pub fn handle(&mut self, command: Command, client: &mut Client) -> Result<Body> {
        use Command::*;
        let machine = self.player.session.machine();
        match command {
            ConfigurationDone => self.is_configured = true,
            SetBreakpoints(request) if !self.is_debugged => {
                let refused = Breakpoint::refused("the program is running without debugging");
                let breakpoints = vec![refused; request.breakpoints.unwrap_or_default().len()];
                return Ok(Body::Breakpoints { breakpoints });
            }
            SetBreakpoints(request) => return self.sources.set_breakpoints(&mut self.player.session, request),
            Continue => self.go(Motion::Continue, client)?,
            Next(request) => {
                let is_by_instruction = request.granularity.as_deref() == Some("instruction");
                self.go(Motion::Steps(if is_by_instruction { Step::OverInstruction } else { Step::Over }, 1), client)?;
            }
            StepIn(request) => self.go(Motion::Steps(self.step_into(&request), 1), client)?,
            StepOut => self.go(Motion::Steps(Step::Out, 1), client)?,
            StepBack(_) | ReverseContinue => {
                ensure!(matches!(self.state, State::Lingering(_)) || self.is_stopped(), "the program is not stopped");
                let event = match command {
                    StepBack(request) => {
                        self.player.session.step_back(self.step_into(&request), 1, &|| client.is_interrupting())
                    }
                    _ => self.player.session.reverse_continue(&|| client.is_interrupting()),
                };
                self.announce(event, Cause::Step, client);
            }
            Pause => match self.state {
                State::Running => self.pause(client),
                State::Lingering(_) => self.stop(Cause::Pause, client),
                State::Loading | State::Loaded(_) => self.stops_on_entry = true,
                State::Stopped | State::Failed(_) | State::Over => {}
            },
            Terminate => self.close(client),
            StackTrace(request) => {
                let frames = self.sources.frames(machine, self.player.session.symbols());
                let total_frames = frames.len();
                let stack_frames = page(request.start_frame, request.levels, frames);
                return Ok(Body::StackTrace { stack_frames, total_frames });
            }
            Source(request) => {
                let inner = request.source.and_then(|source| source.source_reference);
                let reference = inner.or(request.source_reference).context("`sourceReference` is missing")?;
                return Ok(Body::Source { content: self.sources.text(reference, self.player.session.symbols())? });
            }
            Scopes(request) => {
                return Ok(values::scopes(&self.player.session, values::scope_in(machine, request.frame_id)));
            }
            Variables(request) => return values::variables(&self.player.session, &request),
            Disassemble(request) => return code::disassemble(&self.player.session, &self.sources, &request),
            ReadMemory(request) => return code::read_memory(&self.player.session, &request),
            WriteMemory(request) => {
                ensure!(self.is_stopped(), "the program is not stopped");
                return code::write_memory(&mut self.player.session, &request);
            }
            DataBreakpointInfo(request) => {
                return code::data_breakpoint_info(
                    &self.player.session,
                    &request,
                    values::scope_in(machine, request.frame_id),
                );
            }
            SetInstructionBreakpoints(_) | SetFunctionBreakpoints(_) | SetDataBreakpoints(_) if !self.is_debugged => {
                return Ok(Body::Breakpoints { breakpoints: Vec::new() });
            }
            SetInstructionBreakpoints(request) => {
                return Ok(code::replace(
                    &mut self.player.session,
                    &mut self.on_instructions,
                    &request.breakpoints,
                    |session, point| {
                        let at = references::location(&point.instruction_reference, point.offset)?;
                        Ok(session.add_point(Trigger::Address(at), condition(&point.condition))?)
                    },
                ));
            }
            SetFunctionBreakpoints(request) => {
                return Ok(code::replace(
                    &mut self.player.session,
                    &mut self.on_labels,
                    &request.breakpoints,
                    |session, point| Ok(session.add_breakpoint_at(&point.name, condition(&point.condition))?),
                ));
            }
            SetDataBreakpoints(request) => {
                return Ok(code::replace(
                    &mut self.player.session,
                    &mut self.on_data,
                    &request.breakpoints,
                    code::add_data_breakpoint,
                ));
            }
            SetVariable(request) => {
                let target = values::target(&self.player.session, &request)?;
                let scope = values::scope_of(request.variables_reference);
                // An editor offers the value as it was shown, which for a register is in two bases.
                let value = request
                    .value
                    .split_once(" (")
                    .filter(|_| scope == Scope::Assembler)
                    .map_or(&*request.value, |it| it.0);
                self.assign(&format!("{target}={value}"), scope)?;
                return Ok(Body::SetVariable { value: values::shown(&self.player.session, &target, scope)? });
            }
            Evaluate(request) => return self.evaluate(&request, client),
            ExceptionInfo => {
                let State::Failed(stop) = self.state else { bail!("the program is not at an error") };
                let exception_id =
                    Ending::Machine(stop).report().map_or("Error".into(), |report| format!("Report {}", report.code));
                let description = wording::stop_in_editor(stop);
                return Ok(Body::ExceptionInfo { exception_id, description, break_mode: "always" });
            }
        }
        Ok(Body::Empty {})
    }

    /// In machine code that has no source, a step is an instruction.
    fn step_into(&self, request: &Stepping) -> Step {
        let machine = self.player.session.machine();
        let symbols = self.player.session.symbols();
        let lacks_source = machine
            .processor()
            .is_some_and(|cpu| symbols.row_around(machine.board(), machine.board().locate(cpu.pc)).is_none());
        if lacks_source || request.granularity.as_deref() == Some("instruction") {
            Step::IntoInstruction
        } else {
            Step::Source
        }
    }

    fn is_stopped(&self) -> bool {
        matches!(self.state, State::Stopped | State::Failed(_))
    }

    fn begin(&mut self, event: Event, client: &mut Client) {
        // The run passed its first statement before the editor had set any breakpoints.
        match (event, self.player.session.breakpoint_here()) {
            (Event::Arrived, _) if self.stops_on_entry => self.announce(Event::Start, Cause::Entry, client),
            (Event::Arrived, Some(breakpoint)) => self.announce(breakpoint, Cause::Entry, client),
            (Event::Arrived, None) => {
                self.player.session.resume(Motion::Continue);
                self.state = State::Running;
            }
            (event, _) => self.announce(event, Cause::Entry, client),
        }
    }

    fn go(&mut self, motion: Motion, client: &mut Client) -> Result<()> {
        match self.state {
            State::Failed(stop) => self.exit(Ending::Machine(stop).status(), client),
            State::Stopped => {
                self.player.session.resume(motion);
                self.state = State::Running;
            }
            _ => bail!("the program is not stopped"),
        }
        Ok(())
    }

    fn pause(&mut self, client: &mut Client) {
        let event = self.player.session.break_in();
        self.announce(event, Cause::Pause, client);
    }

    /// `arrival` is the reason to give if the motion ended as it was meant to.
    fn announce(&mut self, event: Event, arrival: Cause, client: &mut Client) {
        match event {
            Event::Breakpoint(id) if self.on_instructions.contains(&id) => {
                self.stop(Cause::InstructionBreakpoint { hit_breakpoint_ids: [id] }, client)
            }
            Event::Breakpoint(id) if self.on_labels.contains(&id) => {
                self.stop(Cause::FunctionBreakpoint { hit_breakpoint_ids: [id] }, client)
            }
            Event::Watch { id, .. } | Event::Access { id, .. } => {
                let description = Reply::reason(&self.player.session.describe(&event));
                client.output("console", std::slice::from_ref(&description));
                self.stop(Cause::DataBreakpoint { hit_breakpoint_ids: [id], description }, client);
            }
            Event::Breakpoint(id) => self.stop(Cause::Breakpoint { hit_breakpoint_ids: [id] }, client),
            Event::Start => self.stop(Cause::Entry, client),
            Event::Cancelled if self.is_stopped() => {
                let state = self.state.clone();
                self.stop(Cause::Pause, client);
                self.state = state;
            }
            Event::Machine(stop) => self.handle_stop(stop, client),
            Event::Arrived | Event::Cancelled => self.stop(arrival, client),
        }
    }

    fn stop(&mut self, cause: Cause, client: &mut Client) {
        client.events.push(messages::Event::Stopped(Stopped {
            cause,
            thread_id: THREAD.id,
            all_threads_stopped: true,
        }));
        self.state = State::Stopped;
    }

    fn handle_stop(&mut self, stop: Stop, client: &mut Client) {
        let text = wording::stop_in_editor(stop);
        let status = Ending::Machine(stop).status();
        if !self.player.session.is_live() {
            let mut screen = self.player.session.machine().screen_text();
            while screen.pop_if(|row| row.trim().is_empty()).is_some() {}
            client.output("stdout", &screen);
        }
        client.output(if status == 0 { "console" } else { "stderr" }, std::slice::from_ref(&text));
        match stop {
            Stop::Input | Stop::Pause if !self.player.session.is_live() => {
                self.stop(Cause::Waiting { description: text }, client);
            }
            _ if status != 0 && self.is_debugged => {
                self.stop(Cause::Exception { description: text.clone(), text }, client);
                self.state = State::Failed(stop);
            }
            _ if self.player.has_window() => self.state = State::Lingering(status),
            _ => self.exit(status, client),
        }
    }

    fn close(&mut self, client: &mut Client) {
        let failure = self.player.failure.take().map(|error| format!("{error:#}"));
        client.output("stderr", failure.as_slice());
        match self.state {
            State::Over => {}
            _ if failure.is_some() => self.exit(TROUBLE, client),
            State::Lingering(status) => self.exit(status, client),
            State::Failed(stop) => self.exit(Ending::Machine(stop).status(), client),
            State::Loading | State::Loaded(_) | State::Running | State::Stopped => self.exit(0, client),
        }
    }

    fn exit(&mut self, status: u8, client: &mut Client) {
        let exit_code = if self.player.session.has_failed_to_save() { TROUBLE } else { status };
        client.events.push(messages::Event::Exited { exit_code });
        client.events.push(messages::Event::Terminated {});
        self.state = State::Over;
    }

    fn assign(&mut self, text: &str, scope: Scope) -> Result<()> {
        ensure!(self.is_stopped(), "the program is not stopped");
        Ok(self.player.session.assign(text, scope.at_once())?)
    }

    /// Only the debug console has commands: a hover or a watch must change nothing.
    fn evaluate(&mut self, request: &Evaluate, client: &mut Client) -> Result<Body> {
        let text = request.expression.trim_start();
        let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
        let is_console = request.context.as_deref() == Some("repl");
        let family = self.player.session.machine().family();
        let scope = values::scope_in(self.player.session.machine(), request.frame_id);
        match word.to_ascii_lowercase().as_str() {
            "let" if is_console => {
                self.assign(rest, scope)?;
                if client.conventions.takes_invalidated {
                    client.events.push(messages::Event::Invalidated { areas: &["variables"] });
                }
            }
            "input" if is_console => {
                ensure!(!self.player.session.is_live(), "type the answer to INPUT in the window");
                ensure!(self.is_waiting(Stop::Input), "the program is not waiting at an INPUT");
                self.player.session.answer(rest)?;
                self.carry_on(client);
            }
            // With nothing after it, this is a variable's name.
            "key" if is_console && !rest.is_empty() => {
                let keys = parse_keys(rest)?;
                let count = keys.iter().take_while(|key| key.exists_on(family)).count();
                ensure!(count == keys.len(), "the {family} has no such key as number {} of those", count + 1);
                let was_waiting = self.is_waiting(Stop::Pause);
                for key in keys {
                    self.player.session.input(Input::Tap(key));
                }
                if was_waiting {
                    self.carry_on(client);
                }
            }
            "zx" if is_console && !rest.is_empty() => return self.command(rest, client),
            "print" if is_console => return values::evaluate(&self.player.session, rest, scope),
            _ => return values::evaluate(&self.player.session, text, scope).context("cannot evaluate"),
        }
        Ok(Body::result(String::new()))
    }

    /// Does one of the console debugger's commands, and tells the editor where that has left the program.
    fn command(&mut self, text: &str, client: &mut Client) -> Result<Body> {
        ensure!(self.is_stopped(), "the program is not stopped");
        let place = |machine: &Machine| (machine.steps(), machine.time());
        let before = place(self.player.session.machine());
        match self.player.session.command(text, &|| client.is_interrupting())? {
            Reply::Say(lines) => {
                if place(self.player.session.machine()) != before {
                    self.stop(Cause::Step, client);
                } else if client.conventions.takes_invalidated {
                    client.events.push(messages::Event::Invalidated { areas: &["variables"] });
                }
                return Ok(Body::result(Vec::from_iter(lines.iter().map(|line| printable(line))).join("\n")));
            }
            Reply::Going => self.carry_on(client),
            Reply::Quit => self.close(client),
        }
        Ok(Body::result(String::new()))
    }

    fn is_waiting(&self, stop: Stop) -> bool {
        self.state == State::Stopped && self.player.session.stop() == Some(stop)
    }

    /// Goes on with the motion that the wait cut short.
    fn carry_on(&mut self, client: &mut Client) {
        client.events.push(messages::Event::Continued { thread_id: THREAD.id, all_threads_continued: true });
        self.player.session.carry_on();
        self.state = State::Running;
    }
}
