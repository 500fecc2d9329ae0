use rand::SeedableRng;
use zx_board::signal::Recording;
use zx_formats::{Kind, MAX_SIZE};

use super::*;

#[test]
fn a_program_has_the_header_that_save_writes() {
    let header = framed(0, b"\0demo      \x0C\0\x0A\0\x06\0");
    let data = framed(0xFF, &[SPECTRUM_LINE, &[0x61, 0, 0, 7, 0, 0]].concat());
    assert_eq!(sample().to(Format::Tap), tap(&[&header, &data]));
}

#[test]
fn random_programs_come_back_from_every_format() {
    let mut random = StdRng::seed_from_u64(1982);
    for _ in 0..200 {
        let (program, variables) = (random_bytes(&mut random, 2000), random_bytes(&mut random, 300));
        let line = random.random_bool(0.5).then(|| random.random_range(0..16384));
        let spectrum = Program::of_lines(&random_bytes(&mut random, 12), &program, &variables, line);
        let p = image(&program, &variables, false);
        let zx81 = Program::of_image(&[0x26, 0x27], &p);
        for (file, format, line) in [
            (spectrum.to(Format::Tap), Format::Tap, line),
            (spectrum.to(Format::Tzx), Format::Tzx, line),
            (zx81.to(Format::P), Format::P, None),
            (zx81.to(Format::Tzx), Format::Tzx, None),
            ([&[0x26, 0xA7], &p[..]].concat(), Format::P81, None),
        ] {
            assert_eq!(identify(&file), format);
            let tape = read(&file, format);
            assert_eq!(tape.problems, []);
            assert_eq!(basics(&tape), [(&program[..], &variables[..], line)]);
        }
    }
}

#[test]
fn a_p81_holds_several_named_programs() {
    let (first, second) = (image(ZX81_LINE, &[], true), image(&[], &[], false));
    let tape = open(&[&[0x26, 0xA7], &first[..], &[0xA8], &second, b"rubbish"].concat());
    let found: Vec<_> = tape.blocks().zip(basics(&tape)).map(|(block, (.., line))| (block.name, line)).collect();
    assert_eq!(found, [(&[0x26, 0xA7][..], Some(10)), (&[0xA8], None)]);
    assert_eq!(tape.blocks().nth(1).unwrap().offset, 2 + first.len());
    assert!(refusal(&tape, Format::P).starts_with("a .p holds one program, not 2"));
    assert!(refusal(&tape, Format::Tap).starts_with("a .tap cannot hold a ZX81 program"));
    assert!(refusal(&sample(), Format::P).starts_with("a .p holds only a ZX81 program"));
}

#[test]
fn trailing_bytes_and_empty_blocks_are_passed_over() {
    let (sample, p) = (sample(), image(ZX81_LINE, &[], false));
    let gappy = tap(&[&[], contents(&sample)[0], &[], contents(&sample)[1]]);
    for tail in [&[0x1A; 100][..], &[0; 101], &[0xFF; 9], b"\r\n", b"\n"] {
        for file in [&gappy, &sample.to(Format::Tzx)] {
            let tape = open(&[file, tail].concat());
            assert_eq!((contents(&tape), problems(&tape)), (contents(&sample), vec![]));
        }
        let tape = open(&[&p, tail].concat());
        assert_eq!((contents(&tape), problems(&tape)), (vec![&p[..]], vec![]));
    }
}

#[test]
fn long_blocks_load_if_the_checksum_stands_where_the_rom_looks() {
    let sample = sample();
    let [header, data] = [0, 1].map(|index| [contents(&sample)[index], b"extra"].concat());
    let tape = open(&tap(&[&header, &data]));
    assert_eq!((basics(&tape), problems(&tape)), (basics(&sample), vec![]));
}

#[test]
fn a_block_too_long_for_tap_fits_in_tzx() {
    let mut tape = sample();
    tape.append(Program::of_recordings(
        Family::Spectrum,
        vec![Recording::of_spectrum(framed(0xFF, &[7; 70_000]).into(), 1000).into()],
    ));
    assert!(refusal(&tape, Format::Tap).starts_with("block 3,"));
    assert_eq!(contents(&open(&tape.to(Format::Tzx))), contents(&tape));
}

#[test]
fn a_screen_is_a_picture_unless_a_program_comes_with_it() {
    let mut random = StdRng::seed_from_u64(6912);
    let plain = [0, 0x55, 0xFF].map(|pixels| [vec![pixels; 6144], vec![0x38; 768]].concat());
    for screen in plain.into_iter().chain((0..100).map(|_| (0..6912).map(|_| random.random()).collect())) {
        assert_eq!(identify(&screen), Format::Scr);
        let file = open(&screen).to(Format::Tap);
        let tape = open(&file);
        assert_eq!(
            tape.blocks().next().unwrap().header().map(|header| (header.kind, header.parameter1)),
            Some((Kind::Code, 16384))
        );
        assert_eq!(tape.picture().unwrap()[..], screen);
        assert_eq!(open(&[file, sample().to(Format::Tap)].concat()).picture(), None);
    }
}

#[test]
fn text_is_no_tape_even_at_the_size_of_a_screen() {
    let text = "10 PRINT \"▚▞ £\"\r\n".repeat(500);
    let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
    for file in [text.as_bytes().to_vec(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        for length in (0..300).chain([6912, file.len()]) {
            assert_eq!(identify(&file[..length]), Format::Listing, "{length} bytes");
        }
    }
    assert_eq!(identify(&[0; 5000]), Format::Listing);
}

#[test]
fn limits_are_kept() {
    assert_eq!(problems(&read(&vec![0; MAX_SIZE + 1], Format::Tap)), ["the file is larger than the limit of 32 MiB"]);
    let tape = read(&[1, 0, 9].repeat(70_000), Format::Tap);
    assert_eq!(tape.blocks().count(), 65536);
    assert!(problems(&tape)[0].contains("65536 blocks"));
}
