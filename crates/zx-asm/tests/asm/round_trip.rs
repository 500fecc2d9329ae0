//! Any block comes back from its disassembly.

use std::collections::BTreeSet;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use zx_asm::{Block, disassemble};
use zx_model::Family;

use crate::support::{assemble_at, binary, loader, pasmo};

/// A mixture of noise, runs, text, restarts and references to itself.
fn random_bytes(random: &mut StdRng, family: Family, origin: u16, length: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while bytes.len() < length {
        let [low, high] = origin.wrapping_add(random.random_range(0..length) as u16).to_le_bytes();
        match random.random_range(0..12) {
            0 => bytes.extend(vec![*[0, 0xFF, low].choose(random).unwrap(); random.random_range(1..40)]),
            1 if family.is_zx81() => bytes.extend(zx_listing::encode_answer(family, "PRESS %A%N%Y KEY: £5;").unwrap()),
            1 => bytes.extend(br#"Press "any" key; \ isn't one"#),
            2..5 => bytes.extend([*[0xCD, 0xCA, 0x21, 0x32].choose(random).unwrap(), low, high]),
            5 => bytes.push(*[0xCF, 0xEF, 0x18, 0x10, 0xDD, 0xED, 0xFD].choose(random).unwrap()),
            _ => bytes.extend(random.random::<[u8; 5]>()),
        }
    }
    bytes.truncate(length);
    bytes
}

fn awkward_name(address: u16) -> Option<String> {
    let names = ["PRINT-A", "hl", "", "3 of them", "sub_8000", "end", "xh", "é\n;", "wrap_shift", ".byte"];
    names.get(usize::from(address % 16)).map(|&name| name.into())
}

#[test]
fn ten_thousand_random_blocks_come_back_from_their_disassembly() {
    let random = &mut StdRng::seed_from_u64(26);
    let mut has_pasmo = true;
    for round in 0..10_000 {
        let length = match round % 1000 {
            0 => 0x10000,
            1 => random.random_range(1..0x10000),
            _ => random.random_range(1..[8, 80, 500][round % 3]),
        };
        let last_that_fits = (0x10000 - length) as u16;
        let origin = *[0, 16514, last_that_fits, 0xFFF0, random.random(), random.random()].choose(random).unwrap();
        let family = *Family::ALL.choose(random).unwrap();
        let bytes = &random_bytes(random, family, origin, length);
        let counts = [*[0, 1, length / 3].choose(random).unwrap(), random.random_range(0..3)];
        let mut address = || origin.wrapping_add(random.random_range(0..length + 2) as u16);
        let [executed, entries] = counts.map(|count| Vec::from_iter((0..count).map(|_| address())));
        let executed = &BTreeSet::from_iter(executed);
        let start = random.random_range(0..length);
        let picture = start..random.random_range(start..=length);
        let includes = [(picture.clone(), "a picture.bin".to_owned())];
        let includes = &includes[..usize::from(round % 7 == 3)];
        let writes_org = round % 5 != 4;
        let entries = &entries;
        let text = disassemble(&Block {
            family,
            bytes,
            origin,
            writes_org,
            executed,
            entries,
            names: &awkward_name,
            includes,
        });

        let mut loader = loader(&text, &[("a picture.bin", &bytes[picture])]);
        let assembly = assemble_at(family, if writes_org { 1 } else { origin }, &mut loader);
        assert!(binary(&assembly, &loader) == *bytes, "round {round}:\n{text}");
        assert_eq!(assembly.diagnostics, [], "round {round}");
        if round % 20 == 0 && has_pasmo && !text.contains("zxtext") && includes.is_empty() {
            let theirs = pasmo(&text);
            has_pasmo = theirs.is_some();
            assert!(theirs.is_none_or(|theirs| theirs == *bytes), "round {round}:\n{text}");
        }
    }
}
