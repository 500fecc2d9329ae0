# Change anything, and press Run.
# Click beside a row for a breakpoint.
# Click the picture to see what drew it.
10 BORDER 0: PAPER 0: BRIGHT 1: CLS
20 FOR i=0 TO 11
30 FOR c=0 TO 3
40 READ k: PRINT AT 15-i,4+i+c*3; PAPER k;"   "
50 NEXT c: RESTORE
60 NEXT i
70 DATA 2,6,4,5
80 INK 7: PRINT AT 18,2;"Sinclair BASIC, with no ROM"
