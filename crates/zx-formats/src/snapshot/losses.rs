//! What a format cannot hold.

use zx_board::{Board, Page, SoundChip};
use zx_model::Hardware;

use crate::format::Format;

/// The register that turns each voice on and off.
const MIXER: usize = 7;
const MIC_AND_SPEAKER: u8 = 0x18;

/// The parts of this machine that the format cannot hold, each as words that can follow "leaves out".
pub fn losses(board: &Board, format: Format) -> Vec<String> {
    let computer = board.computer();
    let is_sna = format == Format::Sna;
    let is_partial = is_sna || format == Format::Z80;
    let own_rom = board.own_rom.as_ref();
    let hears_own_output = computer.is_issue_2 && board.latches().ula & MIC_AND_SPEAKER != 0;
    let parts = [
        (is_sna && computer.sound_box.is_some(), "the add-on with its sound chip"),
        (
            is_sna && computer.sound_box.is_none() && is_set_to_sound(&board.sound_chip),
            "what the sound chip is playing",
        ),
        (is_sna && computer.ram == 16, "the limit of 16K on its memory"),
        (is_sna && computer.is_issue_2, "the issue 2 keyboard"),
        (format == Format::Z80 && hears_own_output, "the MIC bit, by which an issue 2 keyboard reads 255"),
        (is_partial && computer.has_late_timings, "the ULA's late timings"),
        (is_partial && has_dock_cartridge(board), "the cartridge"),
        (is_partial && own_rom.is_some_and(|rom| rom.is_cartridge), "the Interface 2 cartridge"),
        (is_partial && own_rom.is_some_and(|rom| !rom.is_cartridge), "the ROM that came with the snapshot"),
    ];
    let lost = parts.into_iter().filter(|&(is_lost, _)| is_lost);
    lost.map(|(_, words)| format!("{words}, which a .szx would hold")).collect()
}

/// A ROM sets the mixer as it starts, and that alone makes no sound.
fn is_set_to_sound(chip: &SoundChip) -> bool {
    (0..zx_board::VOICE_REGISTERS).any(|register| register != MIXER && chip.registers[register] != 0)
}

fn has_dock_cartridge(board: &Board) -> bool {
    let is_filled = |chunk| board.page_bytes(Page::Dock(chunk)).iter().any(|&byte| byte != 0xFF);
    board.computer().hardware == Hardware::Ts2068 && (board.dock_ram() != 0 || (0..8).any(is_filled))
}
