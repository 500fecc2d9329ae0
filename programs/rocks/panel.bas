# The panel to the right of the field. The graphics \a to \l are the logo.
#const SHIP = "\m"
#const CRYSTAL = "\n"
#const SIDES = "\o      \o"
#const SHELF = "\q\p\p\p\p\p\p\q"

@panel:
INK 1
FOR y=1 TO 21: PRINT AT y,24;@SIDES: NEXT y
FOR y=0 TO 20 STEP 5: PRINT AT y,24;@SHELF: NEXT y
INK 7
# The last two rows of the screen belong to stream 1.
PRINT #1;AT 0,24; BRIGHT 1; INK 1;@SIDES;AT 1,24;@SHELF;
PRINT AT 2,25; INK 6;"\a\b\c\d\e\f";AT 3,25; INK 2;"\g\h\i\j\k\l"
PRINT INK 5;AT 6,25;"SCORE";AT 11,25;"GEMS";AT 16,25;"SHIPS";AT 21,25;"BEST"
PRINT #1;AT 0,25; BRIGHT 1;p$(1, TO 6);
RETURN

@status:
# There is room for six digits, six crystals and six ships.
PRINT AT 8,25;"000000";AT 8,31-LEN STR$ score;score;AT 18,25;"      "
FOR n=1 TO 6: PRINT AT 13,24+n; INK 1+3*(n<=wanted);@CRYSTAL: NEXT n
FOR n=1 TO lives: PRINT AT 18,24+n;@SHIP: NEXT n
RETURN
