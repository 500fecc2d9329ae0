//! What every part of an explanation is worked out from.

use zx_formats::Basic;
use zx_listing::Variable;
use zx_model::Family;

use crate::code::{self, Code};
use crate::estimates::Estimates;
use crate::flow::Flow;
use crate::nesting::Nesting;
use crate::observation::{Observation, Stage};

pub struct Analysis<'a> {
    pub code: Code<'a>,
    pub nesting: Nesting,
    pub estimates: Estimates,
    pub flow: Flow,
    /// The variables that were saved with the program.
    pub saved: Vec<Variable>,
    /// The statements at which it can be started: its first, and that of its auto-start.
    pub starts: Vec<usize>,
    /// What a run showed of this program.
    pub stage: Option<Stage>,
}

impl Analysis<'_> {
    pub fn new<'a>(family: Family, basic: &'a Basic, observation: Option<&Observation>) -> Analysis<'a> {
        let code = code::read(family, &basic.lines);
        let saved = zx_listing::read_variables(family, &basic.variables);
        let stage = observation.and_then(|observation| observation.stage_of(&basic.lines));
        let lines = [0].into_iter().chain(basic.auto_start).filter_map(|number| code.line_from(number));
        let starts = Vec::from_iter(lines.map(|line| code.lines[line].statements.start));
        let nesting = Nesting::new(&code);
        let estimates = Estimates::new(&code, &nesting, &saved, &starts);
        let flow = Flow::new(&code, &nesting, &estimates, stage.as_ref());
        Analysis { code, nesting, estimates, flow, saved, starts, stage }
    }
}

/// Lines or bytes in order, each once.
pub fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    items.dedup();
    items
}
