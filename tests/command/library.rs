//! zxrun as a library.

use zxrun::{Config, Ending, Stop};

use crate::support::Folder;

#[test]
fn a_listing_or_a_tape_is_run_answered_and_read() {
    let folder = Folder::with_listing("10 INPUT a: LET b$=STR$ (2*a): PRINT b$");
    folder.converted("a.bas", "a.tap");
    for name in ["a.bas", "a.tap"] {
        let mut session = zxrun::open(folder.path(name), &Config::default()).unwrap();
        assert_eq!(session.run(), Ending::Machine(Stop::Input));
        session.answer("21").unwrap();
        assert_eq!(session.run().report().map(|report| report.code), Some('0'));
        assert_eq!(session.machine().screen_text()[0], "42");
        assert_eq!((session.evaluate("a").unwrap(), session.evaluate("b$").unwrap()), ("21".into(), "42".into()));
        assert!(session.evaluate("c").is_err());
    }
}
