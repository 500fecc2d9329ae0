//! What the window knows of the session.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use zx_machine::KeyMode;
use zx_model::Hardware;
use zx_session::{CheatsView, Controls, Mode, Session, Settings, StateView, TapeView};

/// Drawing starts again whenever this changes.
#[derive(Clone, PartialEq)]
pub struct View {
    pub mode: Mode,
    pub state: Option<String>,
    pub is_at_fault: bool,
    pub hardware: Hardware,
    pub key_mode: KeyMode,
    pub settings: Settings,
    pub is_turbo: bool,
    /// The program is in INPUT, PAUSE or the like.
    pub is_waiting: bool,
    /// Kept from the last view until the tape moves, since it may be long.
    pub tape: Rc<TapeView>,
    deck: (usize, usize),
    pub cheats: CheatsView,
    pub is_paused: bool,
    pub controls: Controls,
    pub state_folder: Option<PathBuf>,
    /// Where an earlier run was left.
    pub offer: Option<Rc<StateView>>,
}

impl View {
    pub fn of(session: &Session, earlier: Option<&View>) -> View {
        let board = session.machine().board();
        let deck = (board.deck.position(), board.deck.recordings().len());
        View {
            mode: session.mode(),
            state: session.state(),
            is_at_fault: session.is_at_fault(),
            hardware: board.computer().hardware,
            key_mode: session.key_mode(),
            settings: session.settings(),
            is_turbo: session.is_turbo(),
            is_waiting: session.is_debugging() && session.machine().is_idle(),
            tape: earlier.filter(|it| it.deck == deck).map_or_else(|| Rc::new(session.tape()), |it| it.tape.clone()),
            deck,
            cheats: session.cheats(),
            is_paused: session.is_paused(),
            controls: session.controls(),
            state_folder: session.state_folder().map(Path::to_owned),
            offer: session.offer().map(|offer| {
                earlier
                    .and_then(|it| it.offer.clone())
                    .filter(|it| **it == *offer)
                    .unwrap_or_else(|| offer.clone().into())
            }),
        }
    }
}
