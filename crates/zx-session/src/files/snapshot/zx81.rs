//! A ZX81's tape that brings back a snapshot's memory, and goes on from its line.

use zx_formats::{Basic, Program, names};
use zx_machine::sv81;
use zx_model::Family;
use zx_project::loaders::zx81::{Restoration, image_with_loader};

use super::paused::{Paused, Store, word};

/// There is none if the program alone will do, or if there is no room for a loader.
pub fn tape(paused: &Paused, basic: &Basic) -> Option<(Program, Vec<String>)> {
    let machine = &paused.machine;
    let has_own_stack = paused.zx81_stack_top() != word(&paused.fresh, sv81::RAMTOP)
        || (paused.site.is_some() && machine.calls().next().is_some());
    let has_own_characters = machine.board().cpu.i != paused.fresh.board().cpu.i;
    let needs_loader =
        has_own_stack || has_own_characters || paused.moved_ramtop().is_some() || !paused.stores().is_empty();
    let mut image = match paused.site {
        _ if needs_loader => image_with_loader(machine, basic, &restoration(paused))?,
        Some(_) if paused.is_fresh() => return None,
        Some(site) => machine.image(Some(site.line)),
        None => return None,
    };
    // An INPUT that was waiting is asked again.
    *image.get_mut(usize::from(sv81::FLAGX - sv81::VERSN))? = 0;
    Some((Program::of_image(&names::to_codes(Family::Zx81, &basic.name), &image), Vec::new()))
}

fn restoration(paused: &Paused) -> Restoration {
    let machine = &paused.machine;
    let bytes = |store: Store| (store.addresses.start, machine.memory()[store.addresses].to_vec());
    Restoration {
        stores: paused.stores().into_iter().map(bytes).collect(),
        stack_top: paused.zx81_stack_top(),
        ramtop: machine.ramtop().into(),
        returns: machine.calls().filter(|_| paused.site.is_some()).map(|call| call.line.wrapping_add(1)).collect(),
        characters: machine.board().cpu.i,
        line: paused.site.map(|site| site.line),
    }
}
