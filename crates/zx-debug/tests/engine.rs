//! The debugger, forwards and backwards.

use rand::{Rng, SeedableRng, rngs::StdRng};
use zx_board::probe::{AccessKind, Watch};
use zx_debug::{Debugger, Event, Expression, Input, Motion, Scope, Step, Subject, Trigger, show};
use zx_machine::{Key, Limit, Machine, Site, Stop};
use zx_model::Family;

fn started(family: Family, source: &str, keys: Option<&[Key]>) -> Machine {
    let mut machine = Machine::new(family);
    keys.inspect(|keys| machine.script(keys));
    for line in zx_listing::read(source.as_bytes(), Some(family)).unwrap().lines {
        machine.enter_line(line.number, &line.tokens).unwrap();
    }
    machine.start();
    machine
}

fn debugger(family: Family, source: &str) -> Debugger {
    let mut debugger = Debugger::new(started(family, source, Some(&[])));
    assert_eq!(go(&mut debugger, Motion::Statements(0)), Event::Arrived);
    debugger
}

fn go(debugger: &mut Debugger, motion: Motion) -> Event {
    debugger.resume(motion);
    run(debugger)
}

fn run(debugger: &mut Debugger) -> Event {
    std::iter::repeat_with(|| debugger.run(Limit::NONE)).flatten().next().unwrap()
}

fn expression(debugger: &Debugger, text: &str) -> Expression {
    Expression::basic(debugger.machine().family(), text).unwrap()
}

fn print(debugger: &Debugger, text: &str) -> String {
    let value = expression(debugger, text).evaluate(debugger.machine());
    value.map_or_else(|mistake| mistake.0, |value| show(debugger.machine().family(), &value))
}

fn at(debugger: &Debugger) -> String {
    debugger.machine().site().to_string()
}

fn first_difference(a: &Machine, b: &Machine) -> Option<usize> {
    a.memory().iter().zip(b.memory()).position(|(a, b)| a != b)
}

const BUSY: &str = "10 DIM A(9)\n15 LET A$=\"\"\n20 FOR I=1 TO 9\n30 LET A(I)=RND*I+PEEK 16436+PEEK 23672\n40 GOSUB 100\n\
    50 NEXT I\n55 IF RND<.1 THEN INPUT B$\n60 PAUSE 2\n70 CLS\n80 GOTO 15\n100 LET A$=A$+STR$ INT A(I)+INKEY$\n\
    110 IF I>4 THEN PRINT VAL \"I*2\";A$\n120 RETURN";

/// With a table of no costs, only arithmetic takes any time.
const TIMELESS: &str = "10 LET Z=0\n20 REM\n30 LET Y=Z\n40 REM\n50 REM\n60 LET X=Y\n70 LET Z=Z+1\n80 GOTO 20";

/// Moves at random, and assigns on the way. A `let` in the past drops those that came after it.
fn wander(random: &mut StdRng, fresh: &Machine, counts: &[u64]) {
    let family = fresh.family();
    let answer = zx_listing::encode_answer(family, "7").unwrap();
    let mut debugger = Debugger::new(fresh.clone());
    go(&mut debugger, Motion::Statements(0));
    let mut wanted = 0u64;
    let mut lets = Vec::new();
    for turn in 0..80 {
        let count = counts[random.random_range(0..counts.len())];
        match random.random_range(0..10) {
            _ if turn % 8 == 0 => {
                debugger.assign(&format!("Z={turn}"), Scope::Basic).unwrap();
                lets.retain(|&(steps, _)| steps <= wanted);
                lets.push((wanted, zx_listing::encode_answer(family, &format!("Z={turn}")).unwrap()));
            }
            ..5 if wanted < 40_000 => {
                wanted += count;
                debugger.resume(Motion::Statements(count));
                while run(&mut debugger) == Event::Machine(Stop::Input) {
                    debugger.input(Input::Answer(answer.clone()));
                }
            }
            _ => {
                wanted = wanted.saturating_sub(count / 2 + 1);
                debugger.back(count / 2 + 1, &|| false);
            }
        }
        let mut straight = fresh.clone();
        let lets = lets.iter().filter(|(steps, _)| *steps <= wanted).map(|(steps, tokens)| (*steps, Some(tokens)));
        for (steps, tokens) in lets.chain([(wanted, None)]) {
            while straight.run(Limit { steps, ..Limit::NONE }) == Stop::Input {
                straight.answer(&answer);
            }
            tokens.inspect(|tokens| straight.assign(tokens).unwrap());
        }
        assert_eq!((debugger.machine().steps(), debugger.machine().time()), (wanted, straight.time()), "{family}");
        assert_eq!(first_difference(debugger.machine(), &straight), None, "{family} at step {wanted}");
    }
}

#[test]
fn any_mix_of_steps_and_lets_reaches_the_memory_of_a_straight_run() {
    let mut random = StdRng::seed_from_u64(4);
    for family in Family::ALL {
        wander(&mut random, &started(family, BUSY, Some(&[Key::Char('a'); 500])), &[1, 3, 50, 15_000]);
    }
}

#[test]
fn so_it_does_when_statements_take_no_time() {
    let mut random = StdRng::seed_from_u64(6);
    for family in Family::ALL {
        let mut fresh = started(family, TIMELESS, Some(&[]));
        fresh.set_costs(
            &fresh.costs().iter().map(|&(name, cost)| cost * u32::from(name == "Stretch")).collect::<Vec<_>>(),
        );
        let time_at = |steps| {
            let mut machine = fresh.clone();
            machine.run(Limit { steps, ..Limit::NONE });
            machine.time()
        };
        assert!((1..8).filter(|&steps| time_at(steps) == time_at(steps + 1)).count() >= 4, "{family}");
        wander(&mut random, &fresh, &[1, 2, 3, 7, 15_000]);
    }
}

#[test]
fn live_keys_replay_as_they_came() {
    let mut random = StdRng::seed_from_u64(5);
    for family in Family::ALL {
        let mut debugger = Debugger::new(started(family, BUSY, None));
        let mut marks = Vec::new();
        for _ in 0..1500 {
            let key = [Key::Char('1'), Key::Enter][random.random_range(0..2)];
            match random.random_range(0..30) {
                0 => debugger.input(Input::Press(key)),
                1..4 => debugger.input(Input::Release(key)),
                4 => debugger.input(Input::Speed(random.random_range(1..4))),
                _ => {}
            }
            debugger.run(Limit { time: debugger.machine().time() + random.random_range(1..400_000), ..Limit::NONE });
            if debugger.machine().is_between_statements() && debugger.machine().steps() > 0 {
                marks.push(debugger.machine().clone());
                debugger.run(Limit { time: debugger.machine().time() + 1, ..Limit::NONE });
            }
        }
        assert!(marks.len() > 100, "{family}: {}", marks.len());
        for mark in marks.iter().rev().step_by(40) {
            debugger.back(debugger.machine().steps() - mark.steps(), &|| false);
            assert_eq!(debugger.machine().time(), mark.time(), "{family}");
            assert_eq!(first_difference(debugger.machine(), mark), None, "{family}");
        }
    }
}

const LOOP: &str = "10 LET t=0\n20 FOR i=1 TO 5: GO SUB 100: PRINT AT 2,i;i: NEXT i\n30 PRINT 1/(t-15)\n\
    100 LET t=t+i: GO SUB 200: RETURN\n200 RETURN";

#[test]
fn next_finish_and_until() {
    let mut debugger = debugger(Family::Spectrum, LOOP);
    go(&mut debugger, Motion::Until(Site { line: 200, statement: 1 }));
    assert_eq!(debugger.machine().calls().map(|site| site.to_string()).collect::<Vec<_>>(), ["100:2", "20:2"]);
    for (motion, site) in [
        (Motion::Steps(Step::Out, 1), "100:3"),
        (Motion::Steps(Step::Over, 1), "20:3"),
        (Motion::Statements(2), "20:2"),
        (Motion::Steps(Step::Over, 1), "30:1"),
    ] {
        assert_eq!((go(&mut debugger, motion), at(&debugger)), (Event::Arrived, site.into()));
    }
}

#[test]
fn breakpoints_and_watches_stop_in_both_directions() {
    let mut debugger = debugger(Family::Spectrum, LOOP);
    let even = Some(expression(&debugger, "i=2 or i=4"));
    let id = debugger.add(Trigger::Statement(Site { line: 100, statement: 2 }), even).unwrap();
    for total in ["3", "10"] {
        assert_eq!((go(&mut debugger, Motion::Continue), print(&debugger, "t")), (Event::Breakpoint(id), total.into()));
    }
    assert!(matches!(go(&mut debugger, Motion::Continue), Event::Machine(Stop::Report(report)) if report.code == '6'));
    for total in ["10", "3"] {
        assert_eq!(
            (debugger.reverse_continue(&|| false), print(&debugger, "t")),
            (Event::Breakpoint(id), total.into())
        );
    }
    assert!(debugger.delete(id));
    debugger.add(Trigger::Watch(expression(&debugger, "t>5")), None).unwrap();
    assert!(matches!(go(&mut debugger, Motion::Continue), Event::Watch { .. }));
    assert_eq!((at(&debugger), print(&debugger, "t")), ("100:2".into(), "6".into()));
    assert!(matches!(debugger.reverse_continue(&|| false), Event::Watch { .. }));
    assert_eq!((at(&debugger), print(&debugger, "t")), ("100:1".into(), "3".into()));
    assert_eq!(debugger.reverse_continue(&|| true), Event::Cancelled);
}

#[test]
fn who_finds_the_statement() {
    let mut debugger = debugger(Family::Spectrum, LOOP);
    go(&mut debugger, Motion::Continue);
    assert!(debugger.author(&Subject::Cell { row: 9, column: 9 }, &|| false).is_none());
    debugger.go_to_author(&debugger.author(&Subject::Cell { row: 2, column: 3 }, &|| false).unwrap());
    assert_eq!((at(&debugger), print(&debugger, "i")), ("20:3".into(), "3".into()));
    debugger.go_to_author(&debugger.author(&Subject::Value(expression(&debugger, "t")), &|| false).unwrap());
    assert_eq!((at(&debugger), print(&debugger, "t")), ("100:1".into(), "3".into()));
}

#[test]
fn print_disturbs_nothing_and_let_replaces_the_future() {
    let mut debugger = debugger(Family::Spectrum, LOOP);
    go(&mut debugger, Motion::Continue);
    debugger.back(1, &|| false);
    let before = debugger.machine().clone();
    assert_eq!(print(&debugger, "rnd"), print(&debugger, "RND"));
    assert_eq!(print(&debugger, "\"a\"+str$ t"), "a15");
    assert_eq!(print(&debugger, "q"), "2 Variable not found");
    for wrong in ["t=", "t=1/0", "t=1: STOP", "t$=1"] {
        assert!(debugger.assign(wrong, Scope::Basic).is_err(), "{wrong}");
    }
    assert_eq!(first_difference(debugger.machine(), &before), None);
    debugger.assign("t=17", Scope::Basic).unwrap();
    go(&mut debugger, Motion::Statements(2));
    debugger.back(1, &|| false);
    assert_eq!(debugger.machine().screen_text()[3], "0.5");
}

#[test]
fn a_replayed_save_writes_nothing() {
    let mut debugger = debugger(Family::Spectrum, "10 SAVE \"a\": PRINT 1: SAVE \"b\": STOP");
    let mut names = Vec::new();
    for steps in [2, 4, 4] {
        go(&mut debugger, Motion::Statements(steps));
        debugger.back(9, &|| false);
        names.extend(debugger.take_saved().into_iter().map(|saved| saved.name));
    }
    assert_eq!(names, ["a", "b"]);
}

#[test]
fn the_profile_counts_statements_and_all_the_time() {
    let mut debugger = Debugger::new(started(Family::Spectrum, LOOP, Some(&[])));
    debugger.start_profile();
    debugger.start_trace();
    run(&mut debugger);
    let statements = &debugger.profile().unwrap().0.programs[0].statements;
    let in_line = |line: u16| statements.range(Site { line, statement: 0 }..=Site { line, statement: u8::MAX });
    assert_eq!(in_line(200).map(|(_, statement)| statement.entries).sum::<u64>(), 5);
    assert_eq!(in_line(100).map(|(_, statement)| statement.count).sum::<u64>(), 15);
    assert_eq!(statements.values().map(|statement| statement.t_states).sum::<u64>(), debugger.machine().time());
    assert_eq!(debugger.take_trace().len() as u64, debugger.machine().steps());
}

#[test]
fn views_of_source_variables_and_system() {
    let mut debugger =
        debugger(Family::Ts2068, "10 ::DIM a(2,2): DIM b$(2,3)\n20 IF 1 THEN LET a(2,1)=5: LET b$(2)=\":\"");
    let source = zx_debug::ListedProgram::of(debugger.machine());
    let line = source.line(20).unwrap();
    let texts: Vec<&str> = line.statements.iter().map(|(_, range)| &line.text[range.clone()]).collect();
    assert_eq!(texts, ["IF 1 THEN", "LET a(2,1)=5", "LET b$(2)=\":\""]);
    assert_eq!(source.resolve(10, None), Ok(debugger.machine().site()));
    assert_eq!(source.resolve(15, None).unwrap_err().0, "there is no line 15: the next is 20");

    go(&mut debugger, Motion::Steps(Step::Over, 1));
    let before = zx_debug::variables(debugger.machine());
    go(&mut debugger, Motion::Continue);
    assert_eq!(zx_debug::changes(&before, &zx_debug::variables(debugger.machine())), ["a(2,1) = 5", "b$(2) = \":  \""]);
    let system = zx_debug::system_variables(debugger.machine());
    let found =
        |name| system.iter().find(|variable| variable.name == name).map(|variable| (variable.address, variable.value));
    assert_eq!(
        [found("PPC"), found("RAMTOP"), found("MSTBOT")],
        [Some((23621, 20)), Some((23730, 65367)), Some((23744, 0x6200))]
    );
}

#[test]
fn machine_code_is_stepped_through_and_back_across() {
    // LD BC,7; INC BC; LD (40000),BC; RET
    let code = "1 REM \\{1}\\{7}\\{0}\\{3}\\{237}\\{67}\\{64}\\{156}\\{201}";
    let mut debugger = debugger(Family::Spectrum, &format!("{code}\n10 LET a=USR 23760: GO TO 10"));
    let pc = |debugger: &Debugger| debugger.machine().processor().map(|cpu| cpu.pc);
    for (count, wanted) in [(1, None), (1, Some(23760)), (2, Some(23764)), (9, None)] {
        assert_eq!(
            (go(&mut debugger, Motion::Steps(Step::Instruction, count)), pc(&debugger)),
            (Event::Arrived, wanted)
        );
    }
    assert_eq!((at(&debugger), print(&debugger, "a+PEEK 40000")), ("10:2".into(), "16".into()));
    debugger.back(1, &|| false);
    assert_eq!(
        (at(&debugger), print(&debugger, "PEEK 40000"), print(&debugger, "USR 23760")),
        ("10:1".into(), "0".into(), "8".into())
    );
    let id = debugger.add(Trigger::Address(23763.into()), None).unwrap();
    for steps in [2, 4] {
        assert_eq!(go(&mut debugger, Motion::Continue), Event::Breakpoint(id));
        assert_eq!((debugger.machine().steps(), pc(&debugger)), (steps, Some(23763)));
    }
}

/// Counts in BC for ever, and in the byte at 50000 each time that BC comes round. The loop is at 40000.
const COUNTER: &str = "10 FOR a=40000 TO 40010: READ b: POKE a,b: NEXT a: RANDOMIZE USR 40000\n\
    20 DATA 3,120,177,32,251,33,80,195,52,24,245";

fn run_for_seconds(debugger: &mut Debugger, seconds: u64) {
    debugger.resume(Motion::Continue);
    for frame in 1..=50 * seconds {
        assert_eq!(debugger.run(Limit { time: frame * debugger.machine().frame(), ..Limit::NONE }), None);
    }
}

#[test]
fn history_covers_machine_code_by_time_and_by_instruction() {
    let mut debugger = debugger(Family::Spectrum, COUNTER);
    run_for_seconds(&mut debugger, 5);
    let late = debugger.machine().clone();
    let mut direct = started(Family::Spectrum, COUNTER, Some(&[]));
    debugger.back_to_time(10_000_000);
    direct.run(Limit { time: 10_000_000, ..Limit::NONE });
    assert_eq!((debugger.machine().processor(), debugger.machine().time()), (direct.processor(), direct.time()));

    debugger.step_back(Step::Instruction, 7, &|| false);
    assert_eq!(debugger.machine().instructions(), direct.instructions() - 7);
    assert_eq!(
        go(&mut debugger, Motion::Steps(Step::Instruction, 7 + late.instructions() - direct.instructions())),
        Event::Arrived
    );
    assert_eq!((debugger.machine().processor(), first_difference(debugger.machine(), &late)), (late.processor(), None));
}

#[test]
fn addresses_and_bytes_stop_machine_code_in_both_directions() {
    let mut debugger = debugger(Family::Spectrum, COUNTER);
    run_for_seconds(&mut debugger, 5);
    let count = debugger.machine().board().read(50000);
    let state =
        |debugger: &Debugger| (debugger.machine().processor().unwrap().pc, debugger.machine().board().read(50000));
    let watch = debugger.add(Trigger::Access(Watch::of_byte(AccessKind::Change, 50000.into())), None).unwrap();
    for undone in 1..=3 {
        assert!(matches!(debugger.reverse_continue(&|| false), Event::Access { id, .. } if id == watch));
        assert_eq!(state(&debugger), (40008, count - undone));
    }
    assert!(matches!(go(&mut debugger, Motion::Continue), Event::Access { .. }));
    assert_eq!(state(&debugger), (40009, count - 2));

    debugger.delete(watch);
    let point = Event::Breakpoint(debugger.add(Trigger::Address(40005.into()), None).unwrap());
    for undone in 3..=count {
        assert_eq!((debugger.reverse_continue(&|| false), state(&debugger)), (point.clone(), (40005, count - undone)));
    }
    assert_eq!(debugger.reverse_continue(&|| false), Event::Start);
    assert_eq!((go(&mut debugger, Motion::Continue), state(&debugger)), (point, (40005, 0)));
}

#[test]
fn seeking_goes_both_ways_and_an_author_is_found_without_moving() {
    let mut debugger = debugger(Family::Spectrum, "10 PRINT 1\n20 FOR i=1 TO 98\n30 NEXT i\n40 STOP");
    assert_eq!(go(&mut debugger, Motion::Statements(100)), Event::Arrived);
    let author = |row| debugger.author(&Subject::Cell { row, column: 0 }, &|| false).map(|it| it.machine.site());
    assert_eq!((author(0), author(5)), (Some(Site { line: 10, statement: 1 }), None));
    assert_eq!((at(&debugger).as_str(), debugger.progress()), ("40:1", 1.0));
    for (progress, steps) in [(0.25, 25), (0.0, 0), (0.5, 50), (1.0, 100)] {
        debugger.seek(progress, &|| false);
        assert_eq!((debugger.machine().steps(), debugger.progress()), (steps, progress));
    }
}
