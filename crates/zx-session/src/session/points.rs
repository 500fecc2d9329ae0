//! The commands that set and remove breakpoints and watches.

use zx_board::probe::AccessKind;
use zx_debug::{Expression, Mistake, Scope, Trigger};

use super::turns::Session;
use crate::console::help::Command;
use crate::console::names::Named;
use crate::console::operands::{Destination, split_condition};
use crate::wording;

type Lines = Result<Vec<String>, Mistake>;

impl Session {
    fn condition(&self, text: Option<&str>, scope: Scope) -> Result<Option<Expression>, Mistake> {
        text.map(|text| self.operands().expression(text, scope)).transpose()
    }

    /// Adds a breakpoint or a watch, and returns its number. In a condition on machine code, a name may be a register.
    pub fn add_point(&mut self, trigger: Trigger, condition: Option<&str>) -> Result<u32, Mistake> {
        let is_for_basic = match &trigger {
            Trigger::Statement(_) => true,
            Trigger::Watch(watched) => !watched.is_for_code(),
            Trigger::Address(_) | Trigger::Rows(_) | Trigger::Access(_) => false,
        };
        let condition = self.condition(condition, if is_for_basic { Scope::Basic } else { Scope::Code })?;
        self.run.debugger.add(trigger, condition)
    }

    /// The same for a place as `break` takes it.
    pub fn add_breakpoint_at(&mut self, place: &str, condition: Option<&str>) -> Result<u32, Mistake> {
        let destination = self.operands().destination(place.trim(), Command::find("break")?)?;
        self.add_breakpoint(destination, condition)
    }

    fn add_breakpoint(&mut self, destination: Destination, condition: Option<&str>) -> Result<u32, Mistake> {
        match destination {
            Destination::Code(trigger, _) => self.add_point(trigger, condition),
            Destination::Statement(Named { site, line, .. }) => {
                let id = self.add_point(Trigger::Statement(site), condition)?;
                self.run.debugger.confine(id, line);
                Ok(id)
            }
        }
    }

    pub(super) fn break_at(&mut self, text: &str, command: &Command) -> Lines {
        let machine = self.machine();
        let (place, condition) = split_condition(text);
        let destination = match (place, machine.processor()) {
            ("", Some(cpu)) => {
                let here = machine.board().locate(cpu.pc);
                Destination::Code(Trigger::Address(here), here)
            }
            ("", None) => {
                Destination::Statement(Named { site: machine.site(), line: None, row: None, suffix: String::new() })
            }
            _ => self.operands().destination(place, command)?,
        };
        let place = match &destination {
            Destination::Code(trigger, _) => wording::code_trigger(trigger, &self.run.debugger),
            Destination::Statement(Named { site, suffix, .. }) => format!("{site}{suffix}"),
        };
        let id = self.add_breakpoint(destination, condition)?;
        Ok(vec![format!("Breakpoint {id} at {place}")])
    }

    pub(super) fn add_watch(&mut self, text: &str) -> Lines {
        let (text, condition) =
            if text.to_ascii_lowercase().contains(" if ") { split_condition(text) } else { (text, None) };
        let machine = self.machine();
        let (trigger, said) = match self.operands().watch(text, AccessKind::Change).transpose()? {
            Some(watch) => {
                let is_one_byte = watch.is_on_writes() && watch.addresses.start() == watch.addresses.end();
                let now = watch
                    .locations()
                    .take(is_one_byte.into())
                    .map(|at| format!(", now {}", machine.board().read_at(at)));
                let said = wording::watch(&watch, &self.run.debugger) + &String::from_iter(now);
                (Trigger::Access(watch), said)
            }
            None => {
                let watched = self.operands().expression(text, Scope::of(machine))?;
                let said = format!("{text}, now {}", wording::reading(&watched, machine));
                (Trigger::Watch(watched), said)
            }
        };
        let id = self.add_point(trigger, condition)?;
        Ok(vec![format!("Watch {id} on {said}")])
    }

    pub(super) fn delete(&mut self, text: &str, command: &Command) -> Lines {
        let all: Vec<u32> = self.run.debugger.points().iter().map(|point| point.id).collect();
        let ids = text.split([' ', ',']).filter(|id| !id.is_empty()).map(str::parse);
        let ids: Vec<u32> = ids.collect::<Result<_, _>>().map_err(|_| command.misused())?;
        if let Some(id) = ids.iter().find(|id| !all.contains(id)) {
            return Err(Mistake(format!("there is no breakpoint or watch {id}: `info` shows their numbers")));
        }
        let deleted = (if text.is_empty() { all } else { ids }).into_iter().filter(|&id| self.run.debugger.delete(id));
        Ok(deleted.map(|id| format!("Deleted {id}")).collect())
    }
}
