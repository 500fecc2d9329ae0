# The same functions, on operands that never come again, so that no result is remembered.
10 INPUT n
20 FOR r=1 TO n: FOR k=1+r/65536 TO 51
30 LET a=k^2: LET b=LN (k): LET c=SIN (k)
40 NEXT k: NEXT r
50 PRINT a+b+c
