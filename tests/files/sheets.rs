//! `convert` between arrays and spreadsheets.

use calamine::{Data, Reader, Xlsx, open_workbook};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use crate::support::Folder;
use crate::support::media::{block, program_tape};

fn array(kind: u8, sizes: &[u16], elements: &[u8]) -> Vec<u8> {
    let mut body = vec![sizes.len() as u8];
    body.extend(sizes.iter().flat_map(|size| size.to_le_bytes()));
    body.extend(elements);
    let name = if kind == 1 { 0x81 } else { 0xC1 };
    let header = [&[kind][..], b"out       ", &(body.len() as u16).to_le_bytes(), &[0, name, 0, 0x80]].concat();
    [block(0, &header), block(0xFF, &body)].concat()
}

fn tape_of(csv: impl AsRef<[u8]>) -> Vec<u8> {
    let folder = Folder::new();
    folder.write("a.csv", csv);
    let output = folder.zxrun(&["convert", "a.csv", "out.tap"]);
    assert_eq!(output.status, 0, "{output:?}");
    folder.read("out.tap")
}

#[test]
fn numbers_come_back_as_the_same_bytes() {
    let (folder, mut random) = (Folder::new(), StdRng::seed_from_u64(8));
    let number = |index: u32| {
        let [a, b, c, d]: [u8; 4] = random.random();
        [(index % 255 + 1) as u8, a, b, c, d | 1]
    };
    let tape = array(1, &[200, 10], &(0..2000).flat_map(number).collect::<Vec<u8>>());
    folder.write("a.tap", &tape);
    assert!(tape_of(folder.converted("a.tap", "a.csv")) == tape);
    folder.write("b.tap", tape_of("0.1,-3\n19.99,70000\n"));
    assert_eq!(folder.converted("b.tap", "b.csv"), b"0.1,-3\n19.99,70000\n");
}

#[test]
fn every_character_formula_and_blank_row_comes_back() {
    let folder = Folder::new();
    let mut codes: Vec<u8> = (0..=255).flat_map(|code| [code, b'1', b' ']).collect();
    codes.extend(b"      '=1''+");
    let tape = array(2, &[13, 10, 2, 3], &codes);
    folder.write("a.tap", &tape);
    folder.converted("a.tap", "a.csv");
    assert!(folder.text("a.csv").contains("\"'=1\"") && !folder.text("a.csv").contains("\"="));
    let output = folder.zxrun(&["convert", "a.csv", "out.tap", "--array=a$(13,10,2,3)"]);
    assert!(output.status == 0 && folder.read("out.tap") == tape, "{output:?}");
}

#[test]
fn another_reader_finds_the_cells() {
    let folder = Folder::new();
    folder.write("a.tap", [array(2, &[2, 1, 2, 4], b"=1+1    7   end "), tape_of("1.5\n-2"), tape_of("3")].concat());
    folder.converted("a.tap", "a.xlsx");
    let mut book: Xlsx<_> = open_workbook(folder.path("a.xlsx")).unwrap();
    assert_eq!(book.sheet_names(), ["out a$", "out a", "out a 2"]);
    let mut cells = |name| book.worksheet_range(name).unwrap().rows().map(<[Data]>::to_vec).collect::<Vec<_>>();
    let text = |text: &str| Data::String(text.into());
    assert_eq!(cells("out a$"), [[text("=1+1"), Data::Empty], [Data::Empty, Data::Empty], [text("7"), text("end")]]);
    assert_eq!(cells("out a"), [[Data::Float(1.5)], [Data::Float(-2.0)]]);
}

/// Converts the rows, whose cells are parted by commas, from a string array to `a.xlsx`.
fn workbook_of(rows: &[&str], options: &[&str]) -> Folder {
    let cells: String = rows.iter().flat_map(|row| row.split(',')).map(|cell| format!("{cell:4}")).collect();
    let folder = Folder::new();
    folder.write("a.tap", array(2, &[rows.len() as u16, rows[0].split(',').count() as u16, 4], cells.as_bytes()));
    let output = folder.zxrun(&[&["convert", "a.tap", "a.xlsx"], options].concat());
    assert_eq!(output.status, 0, "{output:?}");
    folder
}

fn cells_in(folder: &Folder) -> Vec<Vec<Data>> {
    let mut book: Xlsx<_> = open_workbook(folder.path("a.xlsx")).unwrap();
    book.worksheet_range_at(0).unwrap().unwrap().rows().map(<[Data]>::to_vec).collect()
}

fn xml_in(folder: &Folder, part: &str) -> String {
    let mut archive = zip::ZipArchive::new(std::io::Cursor::new(folder.read("a.xlsx"))).unwrap();
    std::io::read_to_string(archive.by_name(part).unwrap()).unwrap()
}

/// What follows each `start`, up to the next quote.
fn values<'a>(xml: &'a str, start: &str) -> Vec<&'a str> {
    xml.split(start).skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

const CARD: [&str; 4] = ["=1+1,1,,", "4,,23,70", "9,17,,0", ",,,"];

#[test]
fn cards_hold_numbers_in_ruled_and_tinted_cells() {
    let folder = workbook_of(&CARD, &[]);
    let (cells, styles) = (cells_in(&folder), xml_in(&folder, "xl/styles.xml"));
    assert_eq!(cells[0][..2], [Data::String("=1+1".into()), Data::Float(1.0)]);
    assert_eq!(cells[1], [Data::Float(4.0), Data::Empty, Data::Float(23.0), Data::Float(70.0)]);
    assert_eq!(values(&styles, "<fgColor rgb=\"FF"), ["F6BDB8", "FFF0A8", "BDD7F5", "FFFFFF"]);
    assert!(["\"thin\"", "\"medium\"", "\"dashed\"", "quotePrefix"].iter().all(|style| styles.contains(style)));
    assert!(!xml_in(&folder, "xl/worksheets/sheet1.xml").contains("<f>"));
}

#[test]
fn every_page_holds_whole_cards() {
    /// Letter's height within the margins, in points. A4 is taller.
    const PAGE: f64 = 720.0;
    for grid_rows in [2, 3, 4, 18, 38] {
        let card = [&CARD[..1], &vec![CARD[1]; grid_rows], &CARD[3..]].concat();
        let sheet = xml_in(&workbook_of(&card.repeat(11), &[]), "xl/worksheets/sheet1.xml");
        let heights: Vec<f64> = values(&sheet, " ht=\"").iter().map(|height| height.parse().unwrap()).collect();
        let breaks = values(&sheet, "<brk id=\"").into_iter().map(|row| row.parse().unwrap());
        let ends: Vec<usize> = [0].into_iter().chain(breaks).chain([11 * card.len()]).collect();
        for page in ends.windows(2) {
            assert!(page[1] % card.len() == 0 && heights[page[0]..page[1]].iter().sum::<f64>() <= PAGE, "{ends:?}");
        }
    }
}

#[test]
fn other_text_stays_plain() {
    let [heading, row, _, gap] = CARD;
    let unlike_cards: [&[&str]; 6] = [
        &[row, row, gap],
        &[heading, row, row],
        &[heading, row, gap],
        &[heading, row, "007,1,2,3", gap],
        &[heading, row, "1,x,2,3", gap],
        &[heading, row, row, gap, heading, row, row, row, gap],
    ];
    let folders = unlike_cards.map(|rows| workbook_of(rows, &[]));
    for folder in folders.iter().chain([&workbook_of(&CARD, &["--plain"])]) {
        assert_eq!(cells_in(folder)[1][0], Data::String("4".into()));
        assert!(!xml_in(folder, "xl/styles.xml").contains("fgColor"));
    }
    folders[0].zxrun(&["convert", "a.tap", "a.csv", "--plain"]).assert_refused(&["--plain", ".xlsx"]);
}

#[test]
fn saved_variables_get_a_file_each() {
    for machine in ["--machine=zx81", "--machine=spectrum"] {
        let folder =
            Folder::with_listing("10 DIM A(2)\n20 DIM B$(1,4)\n30 LET A(2)=-7\n40 LET B$(1)=\"HI\"\n50 SAVE \"X\"");
        folder.zxrun(&["a.bas", "--headless", machine]);
        let names = std::fs::read_dir(folder.path("")).unwrap().map(|entry| entry.unwrap().file_name());
        let saved = names.map(|name| name.into_string().unwrap()).find(|name| name.starts_with('X')).unwrap();
        assert!(folder.zxrun(&["convert", &saved, "o.csv"]).stderr.contains("each of 2 arrays"));
        assert_eq!((folder.text("o-1.csv"), folder.text("o-2.csv")), ("0\n-7\n".into(), "\"HI\"\n".into()));
        folder.zxrun(&["convert", &saved, "p.csv", "--array=b$"]);
        assert_eq!(folder.text("p.csv"), "\"HI\"\n");
    }
}

#[test]
fn a_csv_reads_the_same_however_it_was_saved() {
    let clean = tape_of("1.5,2\n3,4\n");
    for csv in ["1,5;2\r\n3;4", "\u{FEFF}1.5\t2\r3\t4", "sep=|\n1.5|2\n3|4", "\n\"1.5\", 2,,\n,,\n3,4\n\n"] {
        assert_eq!(tape_of(csv), clean, "{csv:?}");
    }
    assert_eq!(tape_of("\u{FEFF}1.5,2\n3,4".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), clean);
    assert_eq!(tape_of("a, \"b, c\""), array(2, &[1, 2, 4], b"a   b, c"));
    assert_eq!(tape_of(b"\xA31,b\nc"), array(2, &[2, 2, 2], b"\x601b c   "));
}

#[test]
fn a_bad_csv_is_refused_with_the_place() {
    let large = "1\n".repeat(9000);
    for (csv, words) in [
        ("1\n\n1e99", &["line 3, column 1", "too large"][..]),
        ("a\n\"b\nc", &["line 2", "quote"]),
        ("1,234\t5", &["column 1", "thousands"]),
        ("café", &["line 1", "no character"]),
        (",,\n", &["empty"]),
        (&large, &["too large"]),
    ] {
        let folder = Folder::new();
        folder.write("a.csv", csv);
        folder.zxrun(&["convert", "a.csv", "a.tap"]).assert_refused(words);
    }
}

#[test]
fn damaged_arrays_are_reported_and_the_rest_written() {
    let folder = Folder::new();
    for sizes in [&[][..], &[0], &[2], &[65535; 9]] {
        folder.write("a.tap", [array(1, sizes, &[0; 5]), tape_of("3")].concat());
        let output = folder.zxrun(&["convert", "a.tap", "a.csv"]);
        assert!(output.status == 1 && output.stderr.contains("block 1: the array is damaged"), "{output:?}");
        assert_eq!(folder.text("a.csv"), "3\n");
    }
    folder.write("b.tap", program_tape("b", "10 STOP"));
    folder.zxrun(&["convert", "b.tap", "b.xlsx"]).assert_refused(&["no array"]);
}
