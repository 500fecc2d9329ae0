//! What an editor waits for after each edit of a listing of 2,000 lines: `cargo bench -p zx-ide`.

use std::time::Instant;

use zx_ide::Document;
use zx_listing::{Memo, ReadOptions};

const LINES: usize = 2000;
/// It is typed a key at a time, and so is mostly faulty.
const TYPED: &str = "9000 LET bonus=INT (RND*9): PRINT AT 3,4;\"Bonus \";bonus";

fn line(index: usize) -> String {
    let (number, next) = (4 * index + 4, 4 * (index * 7 % LINES) + 4);
    match index % 5 {
        0 => format!("{number} FOR i=1 TO 10: LET total=total+a(i)*{index}: NEXT i\n"),
        1 => format!("{number} PRINT AT 3,4; INK 2;\"Score \";total;TAB 20;n$(1 TO 3)\n"),
        2 => format!("{number} IF INKEY$=\"q\" AND total>{index} THEN GO SUB {next}\n"),
        3 => format!("{number} LET v{}=INT (RND*32)+SIN (total/2): DIM a(10)\n", index % 97),
        _ => format!("{number} LET n$=\"name\": LET total=0: IF v3<2 THEN RETURN\n"),
    }
}

fn main() {
    let listing: String = (0..LINES).map(line).collect();
    for (name, header) in [("with #machine", "#machine spectrum\n"), ("without", "")] {
        let (mut memo, options) = (Memo::default(), ReadOptions::default());
        let mut time = |typed: &str| {
            let (text, began) = ([header, &listing, typed].concat(), Instant::now());
            let listing = zx_listing::read_text(&text, &options, Some(&mut memo)).expect("it is a listing");
            std::hint::black_box(Document::of(listing).lint());
            began.elapsed().as_secs_f64() * 1000.0
        };
        let opening = time("");
        let mut keys: Vec<f64> = (1..=TYPED.len()).map(|length| time(&TYPED[..length])).collect();
        keys.sort_by(f64::total_cmp);
        let [median, most] = [keys[keys.len() / 2], keys[keys.len() - 1]];
        println!("{name:14} opening {opening:5.1} ms; a key {median:5.1} ms, and at most {most:5.1} ms");
    }
}
