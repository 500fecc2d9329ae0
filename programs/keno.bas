#machine ts2068
# A reconstruction of Keno, adapted by Bob Howard from Creative Games by R. Maunder.
10 BORDER 1: PAPER 1: INK 7: CLS
15 DIM l(81): DIM c(81): DIM m(10): DIM r(20)
20 FOR i=1 TO 81: READ l(i),c(i): NEXT i
30 DATA 2,4,2,7,2,10,2,13,2,16,2,19,2,22,2,25,2,28,4,4,4,6,4,9,4,12,4,15,4,18,4,21,4,24,4,27,6,3,6,6,6,9,6,12,6,15,6,18,6,21,6,24,6,27,8,3,8,6,8,9,8,12,8,15,8,18,8,21,8,24,8,27,10,3,10,6,10,9,10,12,10,15,10,18,10,21,10,24,10,27,12,3,12,6,12,9,12,12,12,15,12,18,12,21,12,24,12,27,14,3,14,6,14,9,14,12,14,15,14,18,14,21,14,24,14,27,16,3,16,6,16,9,16,12,16,15,16,18,16,21,16,24,16,27,18,3,18,6,18,9,18,12,18,15,18,18,18,21,18,24,18,27
300 LET m=20: GO SUB 800: INPUT "Instructions? (y/n) "; LINE Y$: RANDOMIZE: IF Y$="y" OR Y$="Y" THEN GO SUB 700
305 CLS: PRINT PAPER 2; INK 6;TAB 8;"*  K  E  N  O  *";TAB 31;" ": GO SUB 850
310 FOR i=1 TO 81: PRINT AT l(i),c(i); INK 5;i-1
320 NEXT i
330 LET b=0: LET z=0: GO SUB 900: INPUT "Your bet: $";b
340 IF b>m OR b<>INT b OR b<1 THEN INPUT ;(b);" is invalid... Bet: $";b: GO TO 340
350 LET m=m-b: GO SUB 900
360 FOR i=1 TO 10
370 INPUT ("Enter marker no.";i;": ");m(i)
375 IF m(i)<>INT m(i) OR m(i)<0 OR m(i)>80 THEN INPUT "Whole numbers, 0 to 80: ";m(i): GO TO 375
380 IF i=1 THEN GO TO 410
390 FOR j=1 TO i-1: IF m(j)=m(i) THEN INPUT (m(i);" is marked. Another: ");m(i): GO TO 375
400 NEXT j
410 PRINT AT l(m(i)+1),c(m(i)+1); PAPER 2; INK 6;m(i): BEEP .03,12
420 NEXT i
430 PRINT AT 21,10;"Drawing"
440 FOR n=1 TO 20
450 LET r(n)=INT (81*RND)
460 IF n=1 THEN GO TO 485
470 FOR j=1 TO n-1: IF r(j)=r(n) THEN GO TO 450
480 NEXT j
485 PRINT AT 21,18;n;" of 20"
490 FOR i=0 TO r(n): LET o$="__": IF i<10 THEN LET o$="_"
495 PRINT PAPER 8; INK 8; OVER 1;AT l(i+1),c(i+1);o$: PRINT PAPER 8; INK 8; OVER 1;AT l(i+1),c(i+1);o$: NEXT i
500 PRINT AT l(r(n)+1),c(r(n)+1); INK 8; INVERSE 1;r(n): BEEP .05,0
510 FOR j=1 TO 10: IF m(j)=r(n) THEN LET z=z+1: GO SUB 900: BEEP .2,12+z
520 NEXT j
530 NEXT n
540 GO SUB 930: IF z<4 THEN LET p=0: PRINT "You lose $";b;".";: BEEP .4,-12: GO TO 560
550 LET p=b*10^(z-4): PRINT INK 6;"You win $";p;"!";: FOR i=0 TO 12 STEP 4: BEEP .1,12+i: NEXT i
560 LET m=m+p: GO SUB 900: IF m<1 THEN GO SUB 930: PRINT "You are broke. Bye!";: STOP
570 INPUT "Play again? (y/n) "; LINE z$: IF z$<>"n" AND z$<>"N" THEN GO TO 305
580 GO SUB 930: PRINT "Thanks for playing.";: STOP
600 SAVE "KENO" LINE 0
610 STOP
700 CLS: PRINT PAPER 2; INK 6;TAB 10;"HOW TO PLAY";TAB 31;" "
710 PRINT '" You start with $20. Bet whole"'" dollars, then put markers on"'" ten numbers from 0 to 80."
720 PRINT '" The house draws twenty. Each"'" one that you marked is a hit."
730 PRINT '"   "; PAPER 2; INK 6;"17"; PAPER 1; INK 7;" your marker"''"   "; INK 5; INVERSE 1;"42"; INVERSE 0; INK 7;" drawn"''"   "; INK 6; INVERSE 1;"17"; INVERSE 0; INK 7;" a hit"
740 PRINT '" 5 hits pay even money, and"'" the odds climb from there:"'" all 10 pay "; INK 6;"1,000,000 to 1."
750 PRINT AT 21,9; INK 5;"Press any key": PAUSE 4E4: RETURN
800 REM Title
810 PRINT AT 5,3; INK 6;"\::   \::  \::\::\::\::\::  \::   \::   \::\::\:: "
812 PRINT AT 6,3; INK 6;"\::  \::   \::      \::\::  \::  \::   \::"
814 PRINT AT 7,3; INK 6;"\::\::\::    \::\::\::\::   \:: \:: \::  \::   \::"
816 PRINT AT 8,3; INK 6;"\::  \::   \::      \::  \::\::  \::   \::"
818 PRINT AT 9,3; INK 6;"\::   \::  \::\::\::\::\::  \::   \::   \::\::\:: "
820 PRINT AT 12,5;"The casino number game"
830 PRINT INK 5;AT 16,5;"Adapted by Bob Howard";AT 17,6;"from Creative Games";AT 18,9;"by R. Maunder"
840 RETURN
850 REM Rule the board
860 INK 4: FOR i=0 TO 9: PLOT 20,164-16*i: DRAW 216,0: PLOT 20+24*i,164: DRAW 0,-144: NEXT i: INK 7
870 RETURN
900 REM Cash, bet and hits
910 PRINT AT 20,2;"Cash $";INT (m+.5);TAB 31;AT 20,17;"Bet $";b;AT 21,2;"Hits ";z;AT 0,0;
920 RETURN
930 REM Make room for a message
940 PRINT AT 21,10;TAB 31;AT 21,10;: RETURN
