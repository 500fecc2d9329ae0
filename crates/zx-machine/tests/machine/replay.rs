//! How a host slices a run changes nothing.

use rand::{Rng, SeedableRng, rngs::StdRng};
use zx_machine::{Key, Limit, Stop};
use zx_model::Family;

use crate::running;

const SOURCE: &str = "10 DIM A(9)\n15 LET A$=\"\"\n20 FOR I=1 TO 9\n30 LET A(I)=RND*I+PEEK 16436+PEEK 23672\n40 GOSUB 100\n\
    50 NEXT I\n60 PAUSE 3\n70 CLS\n80 GOTO 15\n100 LET A$=A$+STR$ INT A(I)+INKEY$\n110 IF I>4 THEN PRINT VAL \"I*2\";A$\n120 RETURN";

#[test]
fn slices_of_any_size_reach_the_same_state() {
    let mut random = StdRng::seed_from_u64(1);
    for family in Family::ALL {
        let mut whole = running(family, SOURCE);
        whole.script(&[Key::Char('a'), Key::Char('7')]);
        let mut sliced = whole.clone();
        assert_eq!(whole.run(Limit { steps: 2000, ..Limit::NONE }), Stop::Steps);
        loop {
            let steps = (sliced.steps() + random.random_range(1..30)).min(2000);
            if sliced.run(Limit { steps, time: sliced.time() + random.random_range(1..200_000), ..Limit::NONE })
                == Stop::Steps
                && steps == 2000
            {
                break;
            }
        }
        assert_eq!(sliced.time(), whole.time(), "{family}");
        assert_eq!(sliced.memory().iter().zip(whole.memory()).position(|(a, b)| a != b), None, "{family}");
    }
}
