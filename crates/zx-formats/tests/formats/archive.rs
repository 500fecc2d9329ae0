use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;
use zx_formats::{MAX_SIZE, Problem};

use super::*;

fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in members {
        writer.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        writer.write_all(content).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn unzip(file: &[u8]) -> Result<Vec<(String, Vec<u8>)>, Problem> {
    zx_formats::unzip(file)?.into_iter().map(|member| Ok((member.name, member.content?))).collect()
}

#[test]
fn files_come_out_with_printable_names() {
    let file = zipped(&[("games/", b""), ("games/a.tap", b"one"), ("__MACOSX/._a.tap", b"x"), ("\x1B[2J", b"two")]);
    assert_eq!(identify(&file), Format::Zip);
    assert_eq!(unzip(&file).unwrap(), [("games/a.tap".into(), b"one".to_vec()), ("?[2J".into(), b"two".to_vec())]);
    assert!(unzip(&file[..file.len() / 2]).unwrap_err().to_string().contains("cut short"));
}

#[test]
fn the_limit_holds_for_all_members_together() {
    let half = vec![0; MAX_SIZE / 2 + 1];
    let problem = unzip(&zipped(&[("a", &half), ("b", &half)])).unwrap_err();
    assert_eq!(problem.to_string(), "the zip archive's content is larger than the limit of 32 MiB");
}
