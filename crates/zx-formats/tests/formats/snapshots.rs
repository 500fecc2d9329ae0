//! Seeded boards, written and read back, whole and damaged.

use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};
use zx_board::{Board, Page};
use zx_formats::{Format, Program, identify, read_as, write};
use zx_model::Hardware;
use zx_z80::Pair;

fn any_board(hardware: Hardware, random: &mut StdRng) -> Board {
    let mut board = Board::new(hardware.into());
    for page in 0..16 {
        // Runs, and the byte that marks one in a .z80.
        let mut bytes = [0; 8192];
        bytes
            .chunks_mut(random.random_range(1..400))
            .for_each(|run| run.fill([0xED, random.random()][random.random_range(0..2)]));
        board.fill_page(Page::Ram(page), &bytes);
    }
    board.write_port(0x7FFD, random.random());
    board.write_port(0xFE, random.random_range(0..8));
    for _ in 0..2 {
        [Pair::AF, Pair::BC, Pair::DE, Pair::HL, Pair::IX, Pair::IY]
            .into_iter()
            .for_each(|pair| board.cpu.set(pair, random.random()));
        board.cpu.exchange_pairs();
        board.cpu.exchange_af();
    }
    let cpu = &mut board.cpu;
    (cpu.pc, cpu.sp, cpu.i, cpu.r, cpu.mode) =
        (random.random(), 0x7000, random.random(), random.random(), random.random_range(0..3));
    (cpu.iff1, cpu.iff2) = [random.random(); 2].into();
    board.clock = random.random_range(0..board.spec().frame());
    board
}

fn files(random: &mut StdRng) -> Vec<(Board, Format, Vec<u8>)> {
    let computers = [Hardware::Zx81, Hardware::Ts1000, Hardware::Spectrum48, Hardware::Spectrum128, Hardware::Ts2068];
    let pairs = computers
        .into_iter()
        .flat_map(|it| [Format::Sna, Format::Z80, Format::Szx, Format::Z81].map(|format| (it, format)));
    let file = |(hardware, format)| {
        let board = any_board(hardware, random);
        write(&Program::of_state(board.clone()), format).ok().map(|file| (board, format, file.bytes))
    };
    pairs.filter_map(file).collect()
}

#[test]
fn what_is_written_is_read_back() {
    let mut random = StdRng::seed_from_u64(14);
    for (board, format, file) in (0..10).flat_map(|_| files(&mut random)) {
        assert_eq!(identify("", &file), format);
        let again = read_as(&file, format).unwrap().state().unwrap().clone();
        assert_eq!(
            (again.cpu, again.computer(), again.latches()),
            (board.cpu, board.computer(), board.latches()),
            "{format:?}"
        );
        assert!(again.clock == board.clock || matches!(format, Format::Sna | Format::Z81));
        let differing =
            (0x4000..=0xFFFF).filter(|&at| again.read(at) != board.read(at) && !(0x6FFE..0x7000).contains(&at));
        assert_eq!(differing.count(), 0, "{format:?}");
        assert!(
            board.computer().ram < 128
                || (0..16).all(|page| again.page_bytes(Page::Ram(page)) == board.page_bytes(Page::Ram(page)))
        );
    }
}

#[test]
fn a_file_that_is_cut_short_is_refused_with_an_offset() {
    let mut random = StdRng::seed_from_u64(15);
    for (_, format, file) in files(&mut random) {
        for _ in 0..20 {
            // The first few bytes of a .szx would be refused as text.
            let cut = &file[..random.random_range(8..file.len().min(49_000) / 2)];
            assert!(
                read_as(cut, format).err().unwrap().to_string().starts_with("snapshot, offset "),
                "{format:?} {}",
                cut.len()
            );
        }
    }
}
