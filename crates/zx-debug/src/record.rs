//! The profile and the trace of a run, as it goes.

use std::sync::Arc;

use zx_board::probe::{Frame, Tally};
use zx_machine::{Machine, Site};

use crate::listed::ListedProgram;
use crate::profile::Profile;
use crate::stretches::is_before_statement;

/// Something that a run has begun.
#[derive(Clone, Debug)]
pub enum Traced {
    /// With the program that it was in.
    Statement(Arc<ListedProgram>, Site),
    /// A routine of machine code, within so many others.
    Routine(usize, Frame),
}

/// How things stood before a run of at most one statement.
pub(crate) struct Begun {
    steps: u64,
    site: Site,
    program: Option<Arc<ListedProgram>>,
}

#[derive(Default)]
pub(crate) struct Record {
    pub profile: Option<Profile>,
    pub tally: Option<Box<Tally>>,
    trace: Option<Vec<Traced>>,
    /// The program in memory and its size. It is listed again when the size changes.
    listed: Option<(Arc<ListedProgram>, usize)>,
}

impl Record {
    pub fn start_profile(&mut self) {
        self.profile.get_or_insert_default();
        self.tally.get_or_insert_default();
    }

    pub fn start_trace(&mut self) {
        self.trace.get_or_insert_default();
        self.tally.get_or_insert_default().log.get_or_insert_default();
    }

    pub fn is_kept(&self) -> bool {
        self.tally.is_some()
    }

    /// The machine is about to be replaced.
    pub fn forget_program(&mut self) {
        self.listed = None;
    }

    fn listed(&mut self, machine: &Machine) -> Arc<ListedProgram> {
        let size = machine.program().len();
        self.listed.take_if(|(_, old)| *old != size);
        self.listed.get_or_insert_with(|| (ListedProgram::of(machine).into(), size)).0.clone()
    }

    /// A run that `is_new` is no replay.
    pub fn before_run(&mut self, machine: &mut Machine, is_new: bool) -> Option<Begun> {
        if !self.is_kept() {
            return None;
        }
        let program = is_before_statement(machine).then(|| self.listed(machine));
        if is_new {
            machine.probe_mut().tally = self.tally.take();
        }
        Some(Begun { steps: machine.steps(), site: machine.site(), program })
    }

    pub fn after_run(&mut self, machine: &mut Machine, begun: Option<Begun>, is_new: bool) {
        let Some(Begun { steps, site, program }) = begun else { return };
        self.tally = machine.probe_mut().tally.take().or(self.tally.take());
        let program = (machine.steps() > steps).then(|| program.unwrap_or_else(|| self.listed(machine)));
        if let Some(trace) = &mut self.trace {
            trace.extend(program.clone().map(|program| Traced::Statement(program, site)));
            let calls = self.tally.iter_mut().flat_map(|tally| tally.log.iter_mut().flat_map(|log| log.drain(..)));
            trace.extend(calls.map(|(depth, frame)| Traced::Routine(depth, frame)));
        }
        if let Some(profile) = self.profile.as_mut().filter(|_| is_new) {
            if let Some(program) = &program {
                profile.begin(program, site);
            }
            profile.spend(machine.time());
        }
    }

    pub fn take_trace(&mut self, machine: &Machine) -> Vec<Traced> {
        let mut steps = self.trace.as_mut().map(std::mem::take).unwrap_or_default();
        // A POKE may have changed a line, and left the size as it was.
        let is_current = |(_, size): &&(_, usize)| !steps.is_empty() && *size == machine.program().len();
        if let Some((listed, _)) = self.listed.as_ref().filter(is_current) {
            let fresh = Arc::new(ListedProgram::of(machine));
            for step in &mut steps {
                if let Traced::Statement(program, _) = step
                    && Arc::ptr_eq(program, listed)
                {
                    *program = fresh.clone();
                }
            }
        }
        steps
    }
}
