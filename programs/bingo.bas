#machine ts2068
#speed max
10 REM BINGO, after the Genstat procedure by R.W. Payne

# The subroutines' lines. Those that run most come first, because the machine looks for a line from the top.
20 LET pick=100: LET share=150: LET mark=200: LET cell=300: LET show=400: LET say=500: LET page=550
30 LET ask=600: LET whole=650: LET word=700: LET ticks=750: LET shape=800: LET rank=850
40 LET menu=1000: LET form=3000: LET supply=3500: LET store=3700: LET sheet=3800: LET write=4000: LET play=5000
50 GO TO 900

100 REM Pick: take a random byte x out of b$
110 LET x=INT (RND*LEN b$)+1: LET x$=b$(x): LET b$=b$( TO x-1)+b$(x+1 TO ): LET x=CODE x$: RETURN

# Each column c still owes w(v,c) numbers to the remaining turns. Laying the debts end to end, and taking a column at
# every multiple of the turns, gives each turn an equal share and never leaves a debt that cannot be paid.
150 REM Share: set u(c) for the columns that get a number this turn
160 LET b$=n$( TO 9): LET sum=INT (RND*turns)
170 FOR j=1 TO 9: GO SUB pick: LET sum=sum+w(v,x): LET u(x)=sum>=turns
180 LET sum=sum-turns*u(x): LET w(v,x)=w(v,x)-u(x): NEXT j: RETURN

200 REM Mark the ball on card k. t(k,z) is how many numbers the card needs for prize z
210 LET p=CODE m$(k,ball): IF NOT p THEN RETURN
220 IF balls<90 THEN LET t(k,3)=t(k,3)-1: RETURN
230 LET r=INT ((p-1)/9)+1: LET l(k,r)=l(k,r)-1: IF l(k,r)<t(k,1) THEN LET t(k,1)=l(k,r)
240 LET s=3*INT ((r-1)/3): LET sum=l(k,s+1)+l(k,s+2)+l(k,s+3): IF sum<t(k,3) THEN LET t(k,3)=sum
250 FOR j=s+1 TO s+3: IF sum-l(k,j)<t(k,2) THEN LET t(k,2)=sum-l(k,j)
260 NEXT j: RETURN

300 REM Cell: plot place p of card k. Called numbers are magenta
310 LET r=INT ((p-1)/cols): LET c=p-r*cols: LET x=CODE c$(k,p): LET hue=7
320 IF balls=80 THEN LET hue=VAL "2617"(c)
330 IF balls=90 THEN LET hue=VAL "666555"(r-6*INT (r/6)+1)
340 IF x THEN IF g$(x)="*" THEN LET hue=3
350 IF balls=90 THEN PRINT AT r+2,3*c-1; PAPER hue; INK 9; BRIGHT r+c=2*INT ((r+c)/2);" ";f$(x+1): RETURN
360 PRINT PAPER hue; INK 9; BRIGHT r+c=2*INT ((r+c)/2);AT 2*r+2,4*c+12-2*cols;"    ";AT 2*r+3,4*c+12-2*cols;" ";f$(x+1);" ": RETURN

400 REM Show card k on a new page
410 GO SUB page: PRINT AT 1,12;"Card ";k
420 FOR p=1 TO size: GO SUB cell: NEXT p: LET row=12+9*(balls=90): RETURN

500 REM Say t$, on a new page if this one is full
510 IF row<21 THEN GO TO 540
520 LET q$="ENTER: more": IF method=2 THEN GO SUB ask
530 GO SUB page
540 PRINT AT row,0;t$: LET row=row+1: LET stale=1: RETURN
550 REM Page: clear the screen, and head it with h$
560 CLS : LET row=2: LET stale=1
570 PRINT AT 0,0; PAPER 2; BRIGHT 1;(h$+s$)( TO 32): RETURN

# Cursor-down stops an INPUT LINE, so errors are trapped. AT 0,0 keeps a long answer from scrolling the screen.
600 REM Ask q$. The answer is e$ as typed, and a$ in small letters
610 PRINT AT 0,0;: ON ERR GO TO 610: INPUT (q$);" "; LINE e$: ON ERR RESET
620 IF LEN e$>40 THEN GO TO 610
630 LET a$=e$: FOR j=1 TO LEN a$: IF a$(j)>="A" AND a$(j)<="Z" THEN LET a$(j)=CHR$ (CODE a$(j)+32)
640 NEXT j: RETURN

650 REM Whole: x is the number in a$, or -1
660 GO SUB word: LET x=-1: IF w$="" OR LEN w$>5 OR a$<>"" THEN RETURN
670 FOR j=1 TO LEN w$: IF w$(j)<"0" OR w$(j)>"9" THEN RETURN
680 NEXT j: LET x=VAL w$: RETURN

700 REM Word: move the first word of a$ to w$
710 LET w$=""
720 IF a$="" THEN RETURN
730 LET x$=a$(1): LET a$=a$(2 TO ): IF x$<>" " AND x$<>"," THEN LET w$=w$+x$: GO TO 720
740 IF w$="" THEN GO TO 720
745 RETURN

750 REM Ticks: t$ has a 1 for each of the words o$(from) to o$(last) that a$ names. It is empty if a$ names another
760 LET t$="0000"( TO last-from+1): IF a$="none" THEN RETURN
770 GO SUB word: IF w$="" THEN RETURN
780 FOR j=from TO last: IF (o$(j)+s$)( TO LEN w$)=w$ THEN LET t$(j-from+1)="1": GO TO 770
790 NEXT j: LET t$="": RETURN

800 REM Shape of a card, and how many fit in memory along with their spreadsheet
810 LET cols=3+(balls=80)+6*(balls=90): LET rows=cols+9*(balls=90): LET size=rows*cols
820 LET fit=INT (room/(7*size+balls+5*rows+8*cols+20)): IF fit>99 THEN LET fit=99
830 RETURN

850 REM Rank: b$ holds the cards that have the prize
860 LET b$="": FOR k=1 TO cards: IF NOT t(k,prize) THEN LET b$=b$+CHR$ k
870 NEXT k: RETURN

900 REM Tables: n$ is the bytes 1 to 90, f$ their figures, o$ the options' words, z$ the prizes
910 DIM s$(42): DIM f$(91,2): DIM o$(9,9): DIM z$(3,10): DIM u(9): DIM w(2,9): DIM i(9)
920 LET n$="": FOR i=1 TO 90: LET n$=n$+CHR$ i: LET f$(i+1)=(" " AND i<10)+STR$ i: NEXT i
930 FOR i=1 TO 9: READ o$(i): NEXT i: FOR i=1 TO 3: READ z$(i): NEXT i
940 DATA "cards","mycard","scores","status","cards","game","automatic","save","load","Line","Two lines","Full house"
950 LET balls=90: LET method=2: LET cards=5: LET mine=1: LET seed=0: LET p$="0000": LET v$="11"
960 LET tape=0: LET j$="cards": LET export=0: LET y$="sheet": LET room=FREE -3000
970 BORDER 0: PAPER 0: INK 7

1000 REM Menu
1010 GO SUB shape: IF cards>fit THEN LET cards=fit
1020 IF mine>cards AND tape<>2 THEN LET mine=1
1030 LET h$="           B I N G O": GO SUB page
1040 PRINT '" 1 NBALLS";TAB 15; INK 6;balls
1050 PRINT " 2 METHOD";TAB 15; INK 6;o$(method+4)
1060 PRINT " 3 NCARDS";TAB 15; INK 6;cards; INK 5;" (";fit;" fit)"
1070 PRINT " 4 MYCARD";TAB 15; INK 6;mine
1080 PRINT " 5 SEED";TAB 15; INK 6;"none" AND NOT seed;: IF seed THEN PRINT INK 6;seed;
1085 PRINT
1090 PRINT " 6 PRINT";: LET t$=p$: GO SUB 1200
1100 PRINT " 7 PLOT";: LET t$=v$: GO SUB 1200
1110 PRINT " 8 CARDS";TAB 15; INK 6;"none" AND NOT tape;"save " AND tape=1;"load " AND tape=2;j$ AND tape
1120 PRINT " 9 SPREADSHEET";TAB 15; INK 6;"cards" AND export;"none" AND NOT export
1130 PRINT "10 OUTFILENAME";TAB 15; INK 6;y$
1140 PRINT ' INK 5;"Type a number to change its"'"option, or Q to quit."
1150 LET q$="Option, or ENTER to start:": GO SUB ask: IF e$="" THEN GO TO 2500
1160 IF a$="q" THEN BORDER 7: PAPER 7: INK 0: CLS : GO TO 9999
1170 GO SUB whole: IF x<1 OR x>10 THEN BEEP .1,-12: GO TO 1150
1180 LET option=1200+100*x: GO TO option
1200 FOR i=1 TO LEN t$: IF t$(i)="1" THEN PRINT TAB 15; INK 6;o$(i)
1210 NEXT i: IF NOT VAL t$ THEN PRINT TAB 15; INK 6;"none"
1220 RETURN
1250 REM A wrong entry is asked for again. ENTER alone leaves the option as it was
1260 IF e$="" THEN GO TO menu
1270 BEEP .1,-12: GO TO option

1300 LET q$="NBALLS: 40, 80 or 90?": GO SUB ask: GO SUB whole: IF x<>40 AND x<>80 AND x<>90 THEN GO TO 1250
1310 LET balls=x: GO TO menu
1400 LET q$="METHOD: cards, game or          automatic?": GO SUB ask: IF a$="automaticgame" THEN LET a$="a"
1410 LET from=5: LET last=7: GO SUB ticks: IF t$="" OR t$="000" OR t$="011" OR t$="111" THEN GO TO 1250
1420 LET method=1+(t$(2)="1")+2*(t$(3)="1"): GO TO menu
1500 LET q$="NCARDS: 1 to "+STR$ fit+"?": GO SUB ask: GO SUB whole: IF x<1 OR x>fit THEN GO TO 1250
1510 LET cards=x: GO TO menu
1600 LET last=cards: IF tape=2 THEN LET last=99
1610 LET q$="MYCARD: 1 to "+STR$ last+"?": GO SUB ask: GO SUB whole: IF x<1 OR x>last THEN GO TO 1250
1620 LET mine=x: GO TO menu
1700 LET q$="SEED: 1 to 65535, or none?": GO SUB ask: IF a$="none" THEN LET a$="0"
1710 GO SUB whole: IF x<0 OR x>65535 THEN GO TO 1250
1720 LET seed=x: GO TO menu
1800 LET q$="PRINT: none, or any of cards,   mycard, scores, status?": GO SUB ask
1810 LET from=1: LET last=4: GO SUB ticks: IF t$="" OR e$="" THEN GO TO 1250
1820 LET p$=t$: GO TO menu
1900 LET q$="PLOT: none, or any of cards,    mycard?": GO SUB ask
1910 LET from=1: LET last=2: GO SUB ticks: IF t$="" OR e$="" THEN GO TO 1250
1920 LET v$=t$: GO TO menu
2000 LET q$="CARDS: none, save or load?": GO SUB ask: LET from=8: LET last=9: GO SUB ticks
2010 IF t$="" OR t$="11" OR e$="" THEN GO TO 1250
2020 LET tape=(t$="10")+2*(t$="01"): LET option=2030: IF NOT tape THEN GO TO menu
2030 LET q$="Name on tape, 1 to 10 letters   ("+j$+")?": GO SUB ask: IF e$="" OR LEN e$>10 THEN GO TO 1250
2040 LET j$=e$: GO TO menu
2100 LET q$="SPREADSHEET: cards or none?": GO SUB ask: LET from=1: LET last=1: GO SUB ticks: IF t$="" OR e$="" THEN GO TO 1250
2110 LET export=t$="1": GO TO menu
2200 LET q$="OUTFILENAME, 1 to 10 letters?": GO SUB ask: IF e$="" OR LEN e$>10 THEN GO TO 1250
2210 LET y$=e$: LET export=1: GO TO menu

# c$(k) is card k, row by row: a byte for each number, and 0 for a blank. g$ has a * for each called number.
2500 REM Start. The last game's arrays are given up first
2510 DIM m$(1): DIM l(1): DIM t(1): DIM g$(90): GO SUB page: RANDOMIZE seed
2520 IF tape<>2 THEN GO SUB form
2530 IF tape=2 THEN GO SUB supply: IF NOT ok THEN LET q$="Those are not bingo cards, or   too many. ENTER: menu": GO SUB ask: GO TO menu
2540 IF tape=1 THEN GO SUB store
2550 IF export THEN GO SUB sheet
2560 IF p$(1)="1" THEN FOR k=1 TO cards: GO SUB write: NEXT k
2570 IF v$(1)="0" THEN GO TO 2620
2580 FOR k=1 TO cards: LET h$=" "+STR$ cards+" cards for "+STR$ balls+" balls": GO SUB show
2590 IF method=3 THEN PAUSE 40: GO TO 2610
2600 LET q$="ENTER: next, S: skip": GO SUB ask: IF a$="s" THEN LET k=cards
2610 NEXT k
2620 IF method>1 THEN GO SUB play
2630 LET q$="ENTER: menu": GO SUB ask: GO TO menu

3000 REM Form the cards
3010 DIM c$(cards,size): FOR k=1 TO cards: PRINT AT 10,8;"Forming card ";k
3020 IF balls=40 THEN LET b$=n$( TO 40): FOR p=1 TO 9: GO SUB pick: LET c$(k,p)=x$: NEXT p
3030 IF balls=80 THEN FOR c=1 TO 4: LET b$=n$(20*c-19 TO 20*c): FOR p=c TO 16 STEP 4: GO SUB pick: LET c$(k,p)=x$: NEXT p: NEXT c
3040 IF balls=90 THEN GO SUB 3100
3050 NEXT k: RETURN
# Every sub-card has a number in each column. The other four of a column's ten are shared among the six sub-cards.
3100 REM Six sub-cards. d$ holds each column's numbers, shuffled
3110 LET d$="": FOR c=1 TO 9: LET b$=n$(10*c-9 TO 10*c): FOR i=1 TO 10: GO SUB pick: LET d$=d$+x$: NEXT i
3120 LET w(1,c)=4: LET i(c)=10*c-9: NEXT c
3130 FOR s=0 TO 5: LET v=1: LET turns=6-s: GO SUB share
3140 FOR c=1 TO 9: LET w(2,c)=1+u(c): LET i=i(c)
3150 IF u(c) THEN IF d$(i)>d$(i+1) THEN LET d$(i TO i+1)=d$(i+1)+d$(i)
3160 NEXT c
3170 FOR r=0 TO 2: LET v=2: LET turns=3-r: GO SUB share
3180 FOR c=1 TO 9: LET c$(k,27*s+9*r+c)=CHR$ 0: IF u(c) THEN LET c$(k,27*s+9*r+c)=d$(i(c)): LET i(c)=i(c)+1
3190 NEXT c: NEXT r: NEXT s: RETURN

# On tape, row 1 of d() starts with NBALLS and NCARDS, and each further row is a card.
3500 REM Supply the cards from tape. Any fault goes to 3600
3510 LET ok=0: LET old=balls: PRINT AT 3,0;"Play the tape """;j$;""""
3520 ON ERR GO TO 3600: LOAD j$ DATA d(): LET balls=d(1,1)
3530 GO SUB shape: IF balls<>40 AND balls<>80 AND balls<>90 OR d(1,2)<1 OR d(1,2)>fit THEN GO TO 3600
3540 DIM c$(INT d(1,2),size): FOR k=1 TO INT d(1,2): DIM m$(balls): LET sum=0
3550 FOR p=1 TO size: LET x=d(k+1,p): LET c$(k,p)=CHR$ x: IF NOT x THEN GO TO 3580
3560 IF m$(x)="*" THEN GO TO 3600
3570 LET m$(x)="*": LET sum=sum+1
3580 NEXT p: IF sum<>size-72*(balls=90) THEN GO TO 3600
3590 NEXT k: LET cards=INT d(1,2): LET ok=1: IF mine>cards THEN LET mine=1
3600 ON ERR RESET : DIM d(1): IF NOT ok THEN LET balls=old
3610 RETURN

3700 REM Store the cards on tape
3710 DIM d(cards+1,size): LET d(1,1)=balls: LET d(1,2)=cards
3720 FOR k=1 TO cards: FOR p=1 TO size: LET d(k+1,p)=CODE c$(k,p): NEXT p: NEXT k
3730 SAVE j$ DATA d(): DIM d(1): RETURN

3800 REM Sheet: the cards as cells of text, each under a heading, with a gap after each sub-card
3810 DIM u$(cards*(rows+2+5*(balls=90)),cols,4): LET i=0
3820 FOR k=1 TO cards: LET i=i+1: LET u$(i,1)="Card": LET u$(i,2)=STR$ k
3830 FOR r=1 TO rows: LET i=i+1
3840 FOR c=1 TO cols: LET x=CODE c$(k,(r-1)*cols+c): IF x THEN LET u$(i,c)=STR$ x
3850 NEXT c: IF r=rows OR balls=90 AND r=3*INT (r/3) THEN LET i=i+1
3860 NEXT r: NEXT k: SAVE y$ DATA u$(): DIM u$(1): RETURN

# The TS2068 prints a bar as STICK, so the rules are exclamation marks.
4000 REM Write card k on the printer
4010 LET d$="+": FOR c=1 TO cols: LET d$=d$+"--+": NEXT c: LPRINT "Card ";k: LPRINT d$
4020 FOR r=1 TO rows: LPRINT "!";: FOR c=1 TO cols: LPRINT f$(CODE c$(k,(r-1)*cols+c)+1);"!";: NEXT c: LPRINT
4030 IF balls<90 OR r=3*INT (r/3) THEN LPRINT d$
4040 NEXT r: LPRINT : RETURN

# m$(k,ball) is the ball's place on card k, and l(k,r) counts the numbers left in a row.
# r(z,1) is the winner of prize z, r(z,2) the count of calls, and r(z,3) the count of cards that had it.
5000 REM Play. The calls have a seed of their own, so that supplied cards get the same game
5010 DIM m$(cards,balls): DIM l(cards,rows): DIM t(cards,3): DIM r(3,3): LET d$="": FOR i=1 TO balls: LET d$=d$+CHR$ 0: NEXT i
5020 FOR k=1 TO cards: LET m$(k)=d$: FOR r=1 TO rows: FOR p=r*cols-cols+1 TO r*cols
5030 IF CODE c$(k,p) THEN LET m$(k,CODE c$(k,p))=CHR$ p: LET l(k,r)=l(k,r)+1
5040 NEXT p: NEXT r: LET t(k,1)=5: LET t(k,2)=10: LET t(k,3)=size-147*(balls=90): NEXT k
5050 IF seed THEN RANDOMIZE 65536-seed: LET x=RND+RND
5060 LET b$=n$( TO balls): LET d$="": FOR i=1 TO balls: GO SUB pick: LET d$=d$+x$: NEXT i
5070 LET prize=3-2*(balls=90): LET calls=0: LET stale=1

5100 REM Call the next ball
5110 LET calls=calls+1: LET ball=CODE d$(calls): LET g$(ball)="*"
5120 FOR k=1 TO cards: GO SUB mark: NEXT k: BEEP .08,ball/5
5130 GO SUB 6000: IF method=3 THEN PAUSE 15: GO TO 5200
5135 PRINT AT 21,0; INK 5;"Type a card's number to see it. "
5140 LET q$="ENTER: Continue, H: House!": GO SUB ask
5150 IF a$="h" OR a$="house" OR a$="house!" OR calls=balls THEN GO TO 5200
5160 IF a$="" OR a$="c" OR a$="continue" THEN GO TO 5100
5170 GO SUB whole: IF x>=1 AND x<=cards THEN LET k=x: GO SUB show: LET q$="ENTER: back": GO SUB ask: GO TO 5130
5180 BEEP .1,-12: GO TO 5140

5200 REM Check the claim. A tie is drawn at random
5210 GO SUB rank: IF b$="" AND method=3 THEN GO TO 5100
5220 IF b$="" THEN PRINT AT 21,0; PAPER 2; FLASH 1;"   False call! No card has it.  ": BEEP .4,-10: BEEP .6,-17: GO TO 5140
5230 LET r(prize,2)=calls: LET r(prize,3)=LEN b$: GO SUB pick: LET r(prize,1)=x: LET k=x
5240 LET h$=" "+z$(prize)+" Card "+STR$ k+" wins!": GO SUB show
5250 IF r(prize,3)>1 THEN PRINT AT 21,0; INK 6;"Drawn from a tie of ";r(prize,3);" cards"
5260 FOR i=1 TO prize: BEEP .1,0: BEEP .1,4: BEEP .1,7: NEXT i: BEEP .4,12
5270 IF method=3 THEN PAUSE 150
5280 IF method=2 THEN LET q$="ENTER: go on": GO SUB ask
5290 LET prize=prize+1: IF prize<4 THEN GO TO 5130

5300 REM Results
5310 LET h$=" Results": GO SUB page: PRINT ' INK 5;"Prize      Card  Calls  Tied"
5320 FOR i=1 TO 3: IF r(i,1) THEN PRINT INK 6;z$(i);TAB 11;r(i,1);TAB 17;r(i,2);TAB 24;r(i,3)
5330 NEXT i: PRINT ' INK 5;"The calls"
5340 FOR i=1 TO calls: PRINT f$(CODE d$(i)+1);" ";: IF i=10*INT (i/10) THEN PRINT
5350 NEXT i: RETURN

6000 REM The table: my card or the caller's board. Only the new ball is plotted, unless the screen is stale
6010 LET h$=" BALL "+f$(ball+1)+"   Call "+f$(calls+1)+"   "+z$(prize): LET k=mine
6020 IF stale AND v$(2)="1" THEN GO SUB show: GO TO 6070
6030 IF stale THEN GO SUB page: FOR x=1 TO balls: GO SUB 6500: NEXT x: LET row=12: GO TO 6070
6040 GO SUB 570
6050 IF v$(2)="0" THEN LET x=ball: GO SUB 6500
6060 IF v$(2)="1" THEN LET p=CODE m$(k,ball): IF p THEN GO SUB cell
6070 LET stale=0: IF p$(2)="0" THEN GO TO 6200
6100 REM PRINT mycard, with called numbers crossed off
6110 LET t$="My card": GO SUB say: FOR r=1 TO rows: LET t$=""
6120 FOR p=r*cols-cols+1 TO r*cols: LET x=CODE c$(mine,p): LET t$=t$+" "+f$(x+1)
6130 IF x THEN IF g$(x)="*" THEN LET t$(LEN t$-1 TO )="XX"
6140 NEXT p: GO SUB say: NEXT r
6200 REM PRINT scores
6210 IF p$(3)="1" THEN FOR k=1 TO cards: LET t$="Card "+STR$ k+" needs "+STR$ t(k,prize): GO SUB say: NEXT k
6300 REM PRINT status
6310 IF p$(4)="0" THEN RETURN
6320 FOR k=1 TO cards: LET t$=f$(k+1)+":": FOR i=1 TO balls: IF g$(i)="*" OR NOT CODE m$(k,i) THEN GO TO 6350
6330 IF LEN t$>29 THEN GO SUB say: LET t$="   "
6340 LET t$=t$+" "+f$(i+1)
6350 NEXT i: GO SUB say: NEXT k: RETURN
6500 REM Number x on the caller's board
6510 LET r=INT ((x-1)/10): PRINT AT r+2,3*(x-10*r)-2; PAPER 3*(g$(x)="*"); INK 9;" ";f$(x+1): RETURN
9999 REM The end
