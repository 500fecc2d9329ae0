#machine ts2068
10 REM CARILLON: a round on the TS2068's three voices, with a bar of colour for each note
20 BORDER 0: PAPER 0: INK 7: BRIGHT 1: CLS : DIM n(32): DIM p(13): DIM h(3)
30 PRINT AT 0,12; INK 6;"CARILLON";AT 21,3; INK 5;"SOUND, in a round of three"
40 FOR i=1 TO 32: READ n(i): NEXT i
# A voice's pitch is 110250 Hz over its period.
50 FOR i=1 TO 13: LET p(i)=INT (110250/(330*2^((i-1)/12))+.5): NEXT i
# Tones on and noise off, and an envelope that dies away like a bell.
60 SOUND 7,56;11,0;12,24

100 FOR t=0 TO 47: FOR v=0 TO 2: LET beat=t-8*v+1
110 IF beat<1 OR beat>32 THEN SOUND 8+v,0: LET top=0: GO SUB 200: GO TO 140
120 LET top=n(beat): LET period=p(top)*(1+(v=2)): LET high=INT (period/256)
130 SOUND 2*v,period-256*high;2*v+1,high;8+v,16: GO SUB 200
140 NEXT v: SOUND 13,0: BORDER 1+t-3*INT (t/3): PAUSE 6: NEXT t
150 PAUSE 40: SOUND 8,0;9,0;10,0: BORDER 0: STOP

200 REM Move the bar of voice v from its height h(v+1) to top
210 FOR y=h(v+1)+1 TO top: PRINT AT 18-y,3+9*v; PAPER 7-INT ((y+1)/2.5);"        ": NEXT y
220 FOR y=top+1 TO h(v+1): PRINT AT 18-y,3+9*v;"        ": NEXT y
230 LET h(v+1)=top: RETURN

300 REM The tune, after Frere Jacques, in semitones
310 DATA 4,6,8,4,4,6,8,4,8,9,11,11,8,9,11,11,11,13,11,9,8,8,4,4,4,6,8,6,4,4,4,4
