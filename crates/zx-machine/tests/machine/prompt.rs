use zx_machine::{Machine, Stop};
use zx_model::Family;

use crate::{report_code, run_frames, running};

fn command(machine: &mut Machine, text: &str) -> Stop {
    let listing = zx_listing::read(format!("1 {text}").as_bytes(), Some(machine.family())).unwrap();
    machine.command(&listing.lines[0].tokens);
    run_frames(machine, 500)
}

#[test]
fn commands_see_the_variables_and_continue_the_program() {
    for family in Family::ALL {
        let mut machine = running(family, "10 LET A=2\n20 STOP\n30 PRINT A;B$");
        assert_eq!(report_code(run_frames(&mut machine, 100)), Some('9'));
        machine.list_automatically();
        assert_eq!(report_code(command(&mut machine, "LET B$=\"X\"+STR$ (A*3)")), Some('0'));
        assert_eq!(report_code(command(&mut machine, "CONT")), Some('0'));
        assert_eq!(machine.screen_text()[0], "2X6", "{family}");
        assert_eq!(command(&mut machine, "NEW"), Stop::Reset);
        machine.renew();
        assert_eq!((machine.program(), machine.variables()), (&[][..], &[][..]));
        assert_eq!(report_code(command(&mut machine, "PRINT A")), Some('2'));
    }
}

#[test]
fn a_command_can_loop_and_call_the_program() {
    let mut machine = running(Family::Spectrum, "10 STOP\n20 LET a$=a$+\"x\": RETURN");
    run_frames(&mut machine, 100);
    command(&mut machine, "LET a$=\"\": FOR i=1 TO 3: GO SUB 20: PRINT a$;\"-\";: NEXT i");
    assert_eq!((machine.screen_text()[0].as_str(), machine.screen_text()[23].as_str()), ("x-xx-xxx-", "0 OK, 0:5"));
}

#[test]
fn the_listing_follows_its_cursor_above_the_edit_line() {
    for family in Family::ALL {
        let mut machine = running(family, &(1..=60).map(|line| format!("{line} REM A\n")).collect::<String>());
        run_frames(&mut machine, 500);
        machine.list_automatically();
        assert_eq!(machine.screen_text()[21], "  60>REM A", "{family}");
        machine.move_current_line(-30);
        machine.list_automatically();
        machine.show_edit_line(
            zx_machine::KeyMode::Letters,
            &zx_listing::encode_answer(family, "5 AB").unwrap(),
            3,
            Some(4),
        );
        let screen = machine.screen_text();
        assert_eq!((machine.current_line(), screen[0].as_str()), (Some(30), "  30>REM A"));
        assert_eq!(screen[23], if family.is_zx81() { "5 ALBS" } else { "5 ALB?" });
    }
}

#[test]
fn new_keeps_the_ram_disk_of_a_128() {
    let mut machine = Machine::new(zx_model::Hardware::Spectrum128);
    let run = |machine: &mut Machine, line: &str| {
        let listing = zx_listing::read(format!("10 {line}").as_bytes(), Some(Family::Spectrum)).unwrap();
        machine.command(&listing.lines[0].tokens);
        crate::report_code(crate::run_frames(machine, 50))
    };
    assert_eq!(run(&mut machine, "SAVE !\"kept\" SCREEN$"), Some('0'));
    machine.renew();
    assert_eq!(run(&mut machine, "LOAD !\"kept\" SCREEN$"), Some('0'));
}
