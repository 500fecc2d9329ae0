//! `--printer`, and what all captures share.

use crate::support::Folder;

/// The strip's rows of 32 bytes, with a set bit for black.
fn strip(listing: &str) -> Vec<Vec<u8>> {
    let folder = Folder::with_listing(listing);
    assert_eq!(folder.zxrun(&["a.bas", "--headless", "--printer=p.png"]).status, 0);
    let mut reader = png::Decoder::new(std::io::Cursor::new(folder.read("p.png"))).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((frame.width, frame.bit_depth), (256, png::BitDepth::One));
    pixels.chunks(32).map(|row| row.iter().map(|bits| !bits).collect()).collect()
}

#[test]
fn a_strip_shows_udgs_and_copies_the_screen() {
    let rows = strip("10 FOR i=0 TO 7: POKE USR \"a\"+i,i+1: NEXT i: LPRINT \" \\a\": PLOT 255,0: COPY");
    assert_eq!(rows.len(), 8 + 176);
    assert_eq!(rows[..8].iter().map(|row| row[1]).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6, 7, 8]);
    assert_eq!((rows[183][31], rows[8..].concat().iter().map(|bits| bits.count_ones()).sum::<u32>()), (1, 1));
}

#[test]
fn a_zx81_strip_shows_graphics_and_inverse() {
    let rows = strip("#machine zx81\n10 LPRINT \"▘A%A\"");
    assert_eq!(rows.iter().map(|row| row[0]).collect::<Vec<_>>(), [0xF0, 0xF0, 0xF0, 0xF0, 0, 0, 0, 0]);
    assert!(rows.iter().all(|row| row[1] == !row[2] && row[3] == 0) && rows.iter().any(|row| row[1] != 0));
}

#[test]
fn text_takes_lprint_and_llist_and_keeps_an_earlier_file() {
    let folder = Folder::with_listing("10 LPRINT \"hi\": LLIST");
    folder.write("p.txt", "mine");
    folder.zxrun(&["a.bas", "--headless", "--printer=p.txt"]);
    assert_eq!(folder.text("p.txt"), "hi\n  10 LPRINT \"hi\": LLIST\n");
    assert_eq!(folder.text("p.txt.~first~"), "mine");
}

#[test]
fn a_capture_that_cannot_be_written_is_refused_before_the_run() {
    let folder = Folder::with_listing("10 GO TO 10");
    for option in ["--printer", "--gif", "--wav", "--screenshot"] {
        folder.zxrun(&["a.bas", "--headless", option, "none/a.png"]).assert_refused(&["none/a.png", "no such folder"]);
    }
    folder.zxrun(&["a.bas", "--headless", "--screenshot=a.jpg"]).assert_refused(&["a.jpg", ".png"]);
}
