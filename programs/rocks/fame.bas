# The table of the best pilots. A row is six digits, a space and three initials.
#const PILOTS = 5

@fame:
RANDOMIZE USR @clear_field
PRINT AT 4,5; INK 4;@CRYSTAL; INK 6;" TOP PILOTS "; INK 4;@CRYSTAL
# Each lower score moves down a row, which leaves a place for the new one.
LET place=@PILOTS+1
FOR n=@PILOTS TO 1 STEP -1
IF score>VAL p$(n, TO 6) THEN LET place=n: IF n<@PILOTS THEN LET p$(n+1)=p$(n)
NEXT n
IF place<=@PILOTS THEN LET p$(place)="000000 ---": LET p$(place,7-LEN STR$ score TO 6)=STR$ score
FOR n=1 TO @PILOTS: PRINT AT 5+2*n,5; INK 3;n;"   "; INK 5+2*(n=place);p$(n): NEXT n
IF place>@PILOTS THEN GO TO @done

PRINT AT 19,3; INK 6;"TYPE YOUR INITIALS"
FOR n=8 TO 10
PRINT AT 5+2*place,8+n; FLASH 1;"-"
@initial: GO SUB @key: IF k$>="a" AND k$<="z" THEN LET k$=CHR$ (CODE k$-32)
IF k$<" " OR k$>"Z" THEN GO TO @initial
LET p$(place,n)=k$: PRINT AT 5+2*place,8+n;k$: BEEP .02,24
NEXT n

@done:
PRINT AT 19,3; INK 6;"   PRESS  ENTER   "
GO SUB @key
RETURN
