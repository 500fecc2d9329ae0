# Rocks: fly through the rocks, and collect the crystals.
#machine spectrum
#name "Rocks"
#const LIVES = 3
#const SECTORS = 6
#const TITLE_COPY = 40000
#screen "title.png"
#font "font.png"
#udg "icons.png"
# A sector has a name, a speed, a number of crystals, and two inks for its rocks.
#array "sectors.csv" as s$()
#array "pilots.csv" as p$()
# The course starts a page of memory, so that one byte can count round it.
#code "course.txt" at 32768
#code "flight.asm"

#asm
; The title is on the tape only once, so the game keeps a copy of it.
keep_title:
        ld hl,16384
        ld de,TITLE_COPY
        jr move_screen
show_title:
        ld hl,TITLE_COPY
        ld de,16384
move_screen:
        ld bc,6912
        ldir
        ret
#endasm

BORDER 0: PAPER 0: INK 7: BRIGHT 1
RANDOMIZE USR @keep_title

@title:
RANDOMIZE USR @show_title
PRINT #1;AT 0,1; BRIGHT 1; INK 5;"O LEFT  P RIGHT  "; INK 6;"ENTER TO FLY";
GO SUB @key
LET score=0: LET lives=@LIVES: LET level=0
CLS : GO SUB @panel

@sector:
# The last sector repeats.
LET level=level+1: LET s=level: IF s>@SECTORS THEN LET s=@SECTORS
POKE @speed,VAL s$(s,2): LET wanted=VAL s$(s,3)
POKE @inks,VAL s$(s,4): POKE @inks+1,VAL s$(s,5)

@launch:
RANDOMIZE USR @clear_field: GO SUB @status
PRINT AT 9,8; INK 5;"SECTOR ";level;AT 11,6; INK 6;s$(s,1)
FOR n=0 TO 12 STEP 4: BEEP .15,n: NEXT n: BEEP .4,19
RANDOMIZE USR @clear_field

@flight:
# The flight stands still while BASIC runs, so this loop does very little.
IF USR @fly<>CODE "*" THEN GO TO @crash
LET score=score+25*s: LET wanted=wanted-1
PRINT AT 8,31-LEN STR$ score;score;AT 13,25+wanted; INK 1;@CRYSTAL
IF wanted THEN GO TO @flight
FOR n=12 TO 36 STEP 2: BEEP .02,n: NEXT n
LET score=score+50*lives
GO TO @sector

@crash:
RANDOMIZE USR @explode
LET lives=lives-1: IF lives THEN GO TO @launch
GO SUB @status
PRINT AT 11,6; PAPER 2;" GAME  OVER "
FOR n=7 TO -8 STEP -3: BEEP .3,n: NEXT n
GO SUB @fame
GO TO @title

@key:
# A key that is still down from steering must not count.
IF INKEY$<>"" THEN GO TO @key
@press: LET k$=INKEY$: IF k$="" THEN GO TO @press
RETURN

#include "panel.bas"
#include "fame.bas"
