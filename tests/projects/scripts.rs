//! `--json` gives the variables.

use serde_json::json;

use super::{done, firmwares, project};

#[test]
fn every_kind_of_variable_is_given_on_each_machine() {
    let main = "10 LET Lives=-3\n20 LET h=.25\n30 LET a$=\"HI\"\n40 DIM a(2,3)\n50 LET a(2,1)=1E6\n60 DIM b$(2,3)\n\
                70 LET b$(1)=\"X\"\n80 DIM c$(2)\n90 LET e$=\"\"\n100 LET p=1/3\n110 FOR i=1 TO 3\n120 NEXT i\n\
                130 LET g$=CHR$ 3";
    let folder = project(&[("main.bas", main.as_bytes())]);
    for (machine, graphic) in [("zx81", "\\''"), ("spectrum", "\\{3}"), ("ts2068", "\\{3}")] {
        for firmware in firmwares() {
            let mut variables =
                done(&folder, &format!("game --json --machine={machine} {firmware}")).json()["variables"].take();
            let [third, quarter] = ["p", "h"].map(|name| variables[name].take().as_f64().unwrap());
            assert!((third - 1.0 / 3.0).abs() < 2e-10 && (quarter - 0.25).abs() < 2e-10, "{third} {quarter}");
            let wanted = json!({
                "lives": -3, "h": null, "a$": "HI", "a()": [[0, 0, 0], [1_000_000, 0, 0]], "b$()": ["X  ", "   "],
                "c$()": "  ", "e$": "", "p": null, "i": 4, "g$": graphic,
            });
            assert_eq!(variables, wanted, "{machine} {firmware}");
        }
    }
}

#[test]
fn memory_that_is_not_basics_has_no_variables() {
    let main =
        b"#machine spectrum\n#asm\nwreck: ld hl,0\n ld (23627),hl\n jr $\n#endasm\n10 LET a=1: RANDOMIZE USR @wreck";
    for firmware in firmwares() {
        let output = done(&project(&[("main.bas", main)]), &format!("game --json --frames=20 {firmware}"));
        assert_eq!(output.json()["variables"], json!({}));
    }
}

#[test]
fn an_array_that_belies_its_dimensions_is_left_out() {
    let main = b"#machine spectrum\n#autostart 1\n#variables 81 0A00 02 FFFF FFFF 0000010000 82 0300 01 0000 63 0000070000\n1 STOP";
    assert_eq!(done(&project(&[("main.bas", main)]), "game --json").json()["variables"], json!({"c": 7}));
}
