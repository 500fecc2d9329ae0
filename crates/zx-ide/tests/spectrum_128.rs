//! PLAY and SPECTRUM are keywords at the start of a Spectrum's statement, and names anywhere else.

use zx_ide::{Colour, Document, apply};
use zx_listing::FileId;

fn read(text: &str) -> Document {
    Document::new(text, &Default::default()).unwrap()
}

const BOTH: &str = "10 LET play=1: play \"c\",\"e\": IF play THEN spectrum\n20 PRINT \"a:\\u\";\\u";

#[test]
fn only_the_keywords_have_a_keywords_hover_and_colour() {
    let document = read(BOTH);
    let hover = |text: &str| document.hover(FileId::MAIN.at(BOTH.rfind(text).unwrap())).map(|(_, said)| said);
    assert!(hover("play \"").unwrap().starts_with("    PLAY voice,voice,voice\n"));
    assert!(hover("spectrum").unwrap().contains("48K BASIC"));
    assert!(hover("play THEN").unwrap().starts_with("`play` is first set in row 1"));
    assert_eq!([hover("\\u"), hover("\\u\"")], [None, None]);

    let keywords = document.colours().into_iter().filter(|&(_, colour)| colour == Colour::Keyword);
    assert_eq!(
        Vec::from_iter(keywords.map(|(span, _)| &BOTH[span.range()])),
        ["LET", "play", "IF", "THEN", "spectrum", "PRINT"]
    );
}

#[test]
fn the_signature_follows_the_voices() {
    let signature = read(BOTH).signature(FileId::MAIN.at(BOTH.find("\"e\"").unwrap())).unwrap();
    assert_eq!((&*signature.form, signature.active), ("PLAY voice,voice,voice", 1));
}

#[test]
fn they_are_offered_only_where_they_can_stand() {
    for (text, is_offered) in [
        ("#machine spectrum\n10 pl", true),
        ("#machine spectrum128\n10 IF 1 THEN pl", true),
        ("#machine spectrum\n10 PRINT pl", false),
        ("#machine spectrum48\n10 pl", false),
        ("#machine spectrum\n#dialect zxrun\n10 PL", false),
        ("#machine ts2068\n10 pl", false),
        ("#machine zx81\n10 PL", false),
    ] {
        let (_, offers) = read(text).completions(FileId::MAIN.at(text.len()));
        let has = |word: &str| offers.iter().any(|offer| offer.text == word);
        assert_eq!([has("PLAY"), has("SPECTRUM")], [is_offered; 2], "{text}");
    }
}

#[test]
fn formatting_leaves_the_name_in_small_letters() {
    let text = "10 let play=1:play\"c\":if play then spectrum";
    assert_eq!(apply(text, &read(text).format()), "10 LET play=1: PLAY \"c\": IF play THEN SPECTRUM");
}

#[test]
fn a_variable_can_be_renamed_from_and_to_either() {
    let text = |name: &str| format!("10 LET {name}=1: PLAY \"c\": PRINT {name}");
    for (old, new) in [("play", "a"), ("a", "play"), ("PLAY", "SPECTRUM")] {
        let edits = read(&text(old)).rename(FileId::MAIN.at("10 LET ".len()), new).unwrap();
        assert_eq!(apply(&text(old), &edits), text(new));
    }
}
